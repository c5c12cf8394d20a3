/** The other files of the game that the studio has open. Only those that the game names now can be read or saved. */
import { statSync } from 'node:fs';
import { type Pictures, tryPictures } from '../../read/pictures.js';
import { GAME_NAME, looksLikeGame } from '../../read/source.js';
import { readGame } from '../../read/yaml/read-game.js';
import { problemsOf } from '../../web/studio/problems.js';
import type { StudioFile, StudioFolder } from '../../web/studio-file.js';
import { InputError, inputError, type Problem, pathBeside } from '../../world/source.js';
import { EMPTY_WORLD } from '../../world/world.js';
import { ifReadable } from '../failure.js';
import { folderOf, includedBy, realPathOf, stampOf } from '../game-folder.js';
import { OpenFile, versionOf } from './file.js';

/** What the files named when they were last gone through. `stamp` differs once one of them has changed. */
interface Survey extends Pick<StudioFolder, 'unreadable' | 'picturesVersion'> {
  readonly pictures: Pictures;
  readonly parts: readonly string[];
  readonly named: readonly string[];
  readonly stamp: string;
}

/** The folder of an open file. */
export class OpenFolder {
  /** By where each really is. */
  private readonly opened = new Map<string, OpenFile>();
  private last: Survey | undefined;

  constructor(readonly main: OpenFile) {}

  /** The main file, with the rest of the game. */
  async readWhole(): Promise<StudioFile> {
    const file = await this.main.read();
    const folder = await this.read();
    const versions = [file, ...folder.parts].map(({ version }) => version).join();
    // A copy is known by its version, so that must cover all of it.
    const version = file.isWritable || folder.parts.length === 0 ? file.version : versionOf(versions);
    return { ...file, version, folder };
  }

  /** The files as they are now, without the pictures if the page has them at this version. */
  async read(picturesVersion?: string): Promise<StudioFolder> {
    const survey = await this.survey();
    const parts: StudioFile[] = [];
    const unreadable = { ...survey.unreadable };
    for (const path of survey.parts) {
      try {
        // This says what is wrong as every other command would.
        if (folderOf(this.main.path)?.(path)) parts.push({ ...(await this.open(path).read()), name: path, part: path });
      } catch (error) {
        unreadable[path] = problemsOf(error)[0] as Problem;
      }
    }
    const pictures = picturesVersion === survey.picturesVersion ? undefined : survey.pictures;
    return { included: survey.parts, parts, unreadable, pictures, picturesVersion: survey.picturesVersion };
  }

  /** An included file, or undefined if the game includes none at this path. */
  async part(path: string): Promise<OpenFile | undefined> {
    const isOffered = (await this.survey()).parts.includes(path) && (await this.main.read()).isWritable;
    return isOffered ? this.open(path) : undefined;
  }

  private open(path: string): OpenFile {
    // A file may have become a link since it was last used.
    const isThere = ifReadable(() => statSync(pathBeside(this.main.path, path)));
    if (!isThere) throw inputError('the file has been moved or deleted', 'put it back, or download your text');
    const real = realPathOf(this.main.path, path);
    const file = this.opened.get(real) ?? new OpenFile(real);
    this.opened.set(real, file);
    return file;
  }

  private async survey(): Promise<Survey> {
    const { path: main } = this.main;
    const stampFor = (paths: readonly string[]): string =>
      JSON.stringify([undefined, ...paths].map((path) => stampOf(pathBeside(main, path))));
    const stamp = stampFor(this.last?.named ?? []);
    if (this.last?.stamp === stamp) return this.last;
    const parts = await includedBy(main);
    const named = [...parts];
    // While the game has a slip in it, the pictures stay as they were.
    let { pictures = {}, unreadable = {} } = this.last ?? {};
    try {
      const readFile = folderOf(main);
      const { text } = await this.main.read();
      const world = GAME_NAME.test(main) || looksLikeGame(text) ? readGame(text, { readFile }) : EMPTY_WORLD;
      const tried = tryPictures(world, (path) => {
        named.push(path);
        return readFile?.(path);
      });
      pictures = tried.pictures;
      unreadable = tried.unreadable;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    // With new names the stamp will not match, so a change made meanwhile is seen next time.
    this.last = { parts, named, stamp, pictures, unreadable, picturesVersion: versionOf(JSON.stringify(pictures)) };
    return this.last;
  }
}
