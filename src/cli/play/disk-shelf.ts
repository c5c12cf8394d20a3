/** Keeps saves in named slots in the user's data folder. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import envPaths from 'env-paths';
import type { Game } from '../../engine/model.js';
import { restore } from '../../engine/restore.js';
import { readSave } from '../../engine/save.js';
import { decodeText } from '../../read/decode.js';
import { InputError, inputError } from '../../world/source.js';
import { listOf } from '../../world/text.js';
import { packagePath } from '../bundled.js';
import { errorCode } from '../failure.js';
import { filesIn, MEGABYTE } from '../input.js';
import { writeAtomically } from '../output.js';
import { isFileName, type SaveShelf } from './shelf.js';

const LARGEST_SAVE = 16 * MEGABYTE;

/** The slots of one game. A name that ends in `.json` is a path instead, which is how saves travel to and from the browser. */
export class DiskShelf implements SaveShelf {
  private readonly game: Game;
  private readonly gameName: string;
  private readonly root = process.env.ROOMWRIGHT_SAVES || join(envPaths('roomwright', { suffix: '' }).data, 'saves');
  private readonly folder: string;

  /** Half a class calls its file `game.yaml`, so the folder also depends on where the file is. */
  constructor(game: Game, gamePath: string) {
    const home = dirname(existsSync(gamePath) && statSync(gamePath).isFile() ? realpathSync(gamePath) : gamePath);
    const where =
      home === realpathSync(packagePath('games'))
        ? 'bundled'
        : createHash('sha256').update(home).digest('hex').slice(0, 8);
    this.game = game;
    this.gameName = parse(gamePath).name;
    this.folder = join(this.root, `${this.gameName}-${where}`);
  }

  async put(name: string, json: string): Promise<string> {
    const path = this.pathOf(name);
    const isPrecious = existsSync(path) && !this.fits(path);
    if (isPrecious && isFileName(name))
      throw inputError(`${name} exists, and is not a save of this game`, 'choose another name');
    const keptAs = withFileErrors(() => {
      if (!isFileName(name)) mkdirSync(this.folder, { recursive: true });
      return isPrecious ? this.setAside(name) : undefined;
    });
    await writeAtomically(path, json);
    return `It is in ${path}.${keptAs ? ` The save that was there does not fit this game, and is kept as "${keptAs}".` : ''}`;
  }

  take(name: string): string {
    const path = existsSync(this.pathOf(name)) || isFileName(name) ? this.pathOf(name) : this.findElsewhere(name);
    if (path && existsSync(path)) return readText(path);
    const slots = filesIn(this.folder)
      .filter(isFileName)
      .map((file) => `"${parse(file).name}"`);
    throw inputError(
      `there is no save called "${name}"`,
      slots.length > 0 ? `load ${listOf(slots, 'or')}` : 'type "save" to make one',
    );
  }

  private pathOf(name: string): string {
    return isFileName(name) ? name : join(this.folder, `${name}.json`);
  }

  private fits(path: string, alsoTitle = false): boolean {
    try {
      const save = readSave(readText(path));
      restore(this.game, save);
      return !alsoTitle || save.title === this.game.world.title;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  /** A save that cannot be loaded now may load again with another version of the game, so it is never replaced. */
  private setAside(name: string): string {
    let count = 1;
    while (existsSync(this.pathOf(`${name}-old-${count}`))) count++;
    renameSync(this.pathOf(name), this.pathOf(`${name}-old-${count}`));
    return `${name}-old-${count}`;
  }

  /** The newest fitting save made before the game's file was moved or renamed. */
  private findElsewhere(name: string): string | undefined {
    const isNamesake = (path: string): boolean => basename(dirname(path)).replace(/-\w+$/, '') === this.gameName;
    return filesIn(this.root)
      .map((folder) => join(this.root, folder, `${name}.json`))
      .filter((path) => existsSync(path) && this.fits(path, !isNamesake(path)))
      .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
  }
}

function readText(path: string): string {
  return withFileErrors(() => {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > LARGEST_SAVE) throw inputError(`${path} is not a save`, 'load another');
    return decodeText(readFileSync(path));
  });
}

function withFileErrors<T>(use: () => T): T {
  try {
    return use();
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    throw inputError(
      `the saves cannot be reached (${code})`,
      'check the folder’s permissions, or set ROOMWRIGHT_SAVES to another',
    );
  }
}
