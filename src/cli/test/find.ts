/** Sorts the arguments of `roomwright test` into transcripts and games. */

import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GAME_NAME } from '../../read/source.js';
import { bundledGames, resolveGame } from '../bundled.js';
import { ifReadable } from '../failure.js';

/** What the arguments name. */
export interface Targets {
  readonly transcripts: readonly string[];
  /** Paths of the games named. With any, only their transcripts are run. */
  readonly games: readonly string[];
}

/** A folder stands for the `.transcript` files in it. With no transcript or folder named, the games' folders are searched. */
export function findTargets(paths: readonly string[]): Targets {
  const isGame = (path: string): boolean => GAME_NAME.test(path) || (!existsSync(path) && bundledGames().has(path));
  const games = paths.filter(isGame).map(resolveGame);
  const named = paths.filter((path) => !isGame(path));
  const places = named.length > 0 ? named : games.length > 0 ? games.map(dirname) : ['.'];
  const transcripts = places.flatMap((path) =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory() ? walk(path) : [path],
  );
  return { games, transcripts: [...new Set(transcripts)] };
}

/** Links to folders are not followed, so a loop of them does no harm. */
function walk(folder: string): string[] {
  return (ifReadable(() => readdirSync(folder, { withFileTypes: true })) ?? [])
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((entry) => {
      if (entry.isDirectory()) return walk(join(folder, entry.name));
      return entry.name.endsWith('.transcript') ? [join(folder, entry.name)] : [];
    })
    .sort();
}
