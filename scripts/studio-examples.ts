/** The examples that the studio's first screen offers. */
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { MAIN_FILE } from '../src/cli/bundled.js';
import { folderOf } from '../src/cli/game-folder.js';
import { readPictures } from '../src/read/pictures.js';
import { readGameFile } from '../src/read/yaml/read-game.js';
import type { Example } from '../src/web/studio/assets.js';

const EXAMPLES = [
  ['examples/starter.yaml', 'A new game', 'A small one, with comments, to grow your own from.'],
  ['examples/draft.py', 'A Python draft', 'See its holes, then convert it and mend them.'],
  ['examples/holes.yaml', 'A game with holes', 'Three to find on the map and fix.'],
  ['games/maze.txt', 'A maze', 'One hero, three monsters and a televised battle.'],
  ['games/dragon.yaml', 'The Baker and the Dragon', 'A grid, a sword and a loaf.'],
  ['games/timeline.yaml', 'The Better Timeline', 'Gather five friends before the way out.'],
  ['games/cloak.yaml', 'Cloak of Darkness', 'The classic three-room exercise.'],
  ['games/showcase.yaml', 'The Night the Tide Stayed Out', 'A full-length story.'],
  ['games/fibbing/game.yaml', 'Little Fibbing', 'A large game in several files, with pictures.'],
] as const;

/** Each example, without the comments that are of use only in a terminal or another editor. */
export function studioExamples(): Example[] {
  return EXAMPLES.map(([path, title, blurb]) => {
    const text = readFileSync(path, 'utf8').replace(/^#(?: yaml-language-server.*| +roomwright .*|)\n/gm, '');
    if (basename(path) !== MAIN_FILE) return { name: basename(path), title, blurb, text };
    const { world, parts } = readGameFile(text, folderOf(path));
    return {
      name: `${basename(dirname(path))}.yaml`,
      title,
      blurb,
      text,
      parts,
      pictures: readPictures(world, folderOf(path)),
    };
  });
}
