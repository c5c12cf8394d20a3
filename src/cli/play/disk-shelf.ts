/** Keeps saves in named slots in the user's data folder. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import envPaths from 'env-paths';
import type { Game } from '../../engine/model.js';
import { restore, seemsForeign } from '../../engine/restore.js';
import { previousName, readSave, type Save } from '../../engine/save.js';
import { decodeText } from '../../read/decode.js';
import { type Language, languageOf } from '../../world/language/language.js';
import { InputError, inputError } from '../../world/source.js';
import { bundledName } from '../bundled.js';
import { errorCode } from '../failure.js';
import { filesIn, MEGABYTE } from '../input.js';
import { writeAtomically } from '../output.js';
import { renameFile } from '../replace-file.js';
import { isFileName, type SaveShelf } from './shelf.js';

const LARGEST_SAVE = 16 * MEGABYTE;

/**
 * The slots of one game. A name that ends in `.json` is a path instead, which is how saves travel to
 * and from the browser.
 */
export class DiskShelf implements SaveShelf {
  private readonly game: Game;
  private readonly language: Language;
  private readonly gameName: string;
  private readonly root = process.env.ROOMWRIGHT_SAVES || join(envPaths('roomwright', { suffix: '' }).data, 'saves');
  private readonly folder: string;

  /** Half a class calls its file `game.yaml`, so the folder also depends on where the file is. */
  constructor(game: Game, gamePath: string) {
    const home = dirname(existsSync(gamePath) && statSync(gamePath).isFile() ? realpathSync(gamePath) : gamePath);
    const bundled = bundledName(gamePath);
    const where = bundled ? 'bundled' : createHash('sha256').update(home).digest('hex').slice(0, 8);
    this.game = game;
    this.language = languageOf(game.world);
    this.gameName = bundled ?? parse(gamePath).name;
    this.folder = join(this.root, `${this.gameName}-${where}`);
  }

  async put(name: string, json: string): Promise<string> {
    if (!isFileName(name)) withFileErrors(this.language, () => mkdirSync(this.folder, { recursive: true }));
    const notes = [this.language.say('saved-where', { path: this.pathOf(name) }), ...this.makeRoom(name)];
    const old = this.find(name);
    const replaced = old === undefined ? json : readText(this.language, old);
    // Saving twice in one place must not push out the save before.
    if (replaced !== json) {
      const previous = previousName(name);
      notes.push(...this.makeRoom(previous), this.language.say('saved-over', { name: previous }));
      await writeAtomically(this.pathOf(previous), replaced);
    }
    await writeAtomically(this.pathOf(name), json);
    return notes.join(' ');
  }

  take(name: string): string {
    const path = this.find(name);
    if (path) return readText(this.language, path);
    const slots = filesIn(this.folder)
      .filter(isFileName)
      .map((file) => `"${parse(file).name}"`);
    const { say, list } = this.language;
    const remedy = say(slots.length > 0 ? 'save-others-remedy' : 'save-missing-remedy', { names: list(slots, 'or') });
    throw inputError(say('save-missing', { name }), remedy);
  }

  private pathOf(name: string): string {
    return isFileName(name) ? name : join(this.folder, `${name}.json`);
  }

  private find(name: string): string | undefined {
    if (existsSync(this.pathOf(name))) return this.pathOf(name);
    return isFileName(name) ? undefined : this.findElsewhere(name);
  }

  /** The save in a file, if this game can load it. */
  private fitting(path: string): Save | undefined {
    try {
      const save = readSave(readText(this.language, path));
      restore(this.game, save);
      return save;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /**
   * What this game cannot load may be of use to another game or version, so it is never replaced. A
   * slot is renamed, which the result tells of, and a file is refused.
   */
  private makeRoom(name: string): string[] {
    if (!existsSync(this.pathOf(name))) return [];
    const save = this.fitting(this.pathOf(name));
    if (save && !seemsForeign(this.game, save)) return [];
    if (isFileName(name)) throw this.language.problem('save-occupied', { name });
    const spareName = (count: number): string => `${name.replace('.', '-')}-old-${count}`;
    let count = 1;
    while (existsSync(this.pathOf(spareName(count)))) count++;
    withFileErrors(this.language, () => renameFile(this.pathOf(name), this.pathOf(spareName(count))));
    return [this.language.say('saved-aside', { name, spare: spareName(count) })];
  }

  /** The newest fitting save made before the game's file was moved or renamed. */
  private findElsewhere(name: string): string | undefined {
    const isNamesake = (path: string): boolean => basename(dirname(path)).replace(/-\w+$/, '') === this.gameName;
    const isOurs = (path: string): boolean => {
      const save = existsSync(path) ? this.fitting(path) : undefined;
      return save !== undefined && (isNamesake(path) || save.title === this.game.world.title);
    };
    return filesIn(this.root)
      .map((folder) => join(this.root, folder, `${name}.json`))
      .filter(isOurs)
      .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
  }
}

function readText(language: Language, path: string): string {
  return withFileErrors(language, () => {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > LARGEST_SAVE) throw language.problem('save-no-file', { path });
    return decodeText(readFileSync(path));
  });
}

function withFileErrors<T>(language: Language, use: () => T): T {
  try {
    return use();
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    throw language.problem('save-unreachable', { code });
  }
}
