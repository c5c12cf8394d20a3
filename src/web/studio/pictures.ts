/** Matches the pictures that a game names with those that the studio has. */
import { imagesOf, type Pictures } from '../../read/pictures.js';
import type { Problem } from '../../world/source.js';
import type { World } from '../../world/world.js';
import type { GameFiles } from './use-game-files.js';
import { NOT_IN_THE_BROWSER } from './work.js';

/** Those that the game still names, in its order. */
export function picturesUsed(world: World, pictures: Pictures): Pictures {
  return Object.fromEntries(imagesOf(world).flatMap(({ path }) => (pictures[path] ? [[path, pictures[path]]] : [])));
}

/** Why each of the others is not at hand. */
export function missingPictures(world: World, { work, pictures }: Pick<GameFiles, 'work' | 'pictures'>): Problem[] {
  const { message, remedy } = work.unreadable ? NOT_YET : NOT_IN_THE_BROWSER;
  return imagesOf(world)
    .filter(({ path }) => !pictures[path])
    .map(({ path }) => work.unreadable?.[path] ?? { message: `"${path}" cannot be read: ${message}`, remedy });
}

const NOT_YET: Problem = { message: 'the game is not saved yet', remedy: 'wait until it is' };
