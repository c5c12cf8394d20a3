/** Finds the files that ship with the package. */
import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path inside the package. This file is two folders down, both as source and once built. */
export function packagePath(...parts: string[]): string {
  return join(fileURLToPath(new URL('../..', import.meta.url)), ...parts);
}

/** The bundled games by name: each `.yaml` adventure and `.txt` maze in `games/`. */
export function bundledGames(): Map<string, string> {
  const files = readdirSync(packagePath('games')).filter((file) => /\.(yaml|txt)$/.test(file));
  return new Map(files.sort().map((file) => [parse(file).name, packagePath('games', file)]));
}

/** The file that an argument means: itself if it exists, or else the bundled game of that name. */
export function resolveGame(argument: string): string {
  return existsSync(argument) ? argument : (bundledGames().get(argument) ?? argument);
}
