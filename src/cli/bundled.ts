/** Finds the files that ship with the package. */
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path inside the package. This file is two folders down, both as source and once built. */
export function packagePath(...parts: string[]): string {
  return join(fileURLToPath(new URL('../..', import.meta.url)), ...parts);
}

/** The main file of a game that is a folder. */
export const MAIN_FILE = 'game.yaml';

/** The bundled games by name: each `.yaml` adventure, `.txt` maze and folder with a main file in `games/`. */
export function bundledGames(): Map<string, string> {
  const paths = readdirSync(packagePath('games'))
    .sort()
    .map(
      (name) => [parse(name).name, packagePath('games', name, /\.(yaml|txt)$/.test(name) ? '' : MAIN_FILE)] as const,
    );
  return new Map(paths.filter(([, path]) => existsSync(path)));
}

/** The name of the bundled game at this path, if it is one. */
export function bundledName(path: string): string | undefined {
  const real = existsSync(path) && statSync(path).isFile() && realpathSync(path);
  return [...bundledGames()].find(([, each]) => realpathSync(each) === real)?.[0];
}

/** The file that an argument means: itself if it exists, or else the bundled game of that name. */
export function resolveGame(argument: string): string {
  return existsSync(argument) ? argument : (bundledGames().get(argument) ?? argument);
}
