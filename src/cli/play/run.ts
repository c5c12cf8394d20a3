/** Runs `roomwright play`. */
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { GameEvent } from '../../engine/events.js';
import { adventureTelevision } from '../../television/adventure-console.js';
import { jsonLine, jsonTelevision } from '../../television/json.js';
import type { Television } from '../../television/television.js';
import type { Corrections } from '../../world/draft.js';
import { inputError } from '../../world/source.js';
import { printable } from '../../world/text.js';
import { paintFor } from '../colour.js';
import { FileError } from '../failure.js';
import {
  isMaplessProgram,
  type LoadedWorld,
  loadMapped,
  printNotes,
  refuseOverwritingInput,
  toWorld,
} from '../load.js';
import { refuseExisting } from '../output.js';
import { Host } from './host.js';
import { forReading, openSession } from './open.js';
import { transcriptShelf } from './shelf.js';
import { playAtTerminal, playPiped } from './sitting.js';

/** Longer lines are hard to read, however wide the terminal. */
const WIDEST_TEXT = 100;

const MAP_FLAGS = ['tv', 'merciful', 'record', 'start', 'villain', 'needed'] as const;

/** The flags of `roomwright play`. */
export interface PlayOptions extends Corrections {
  readonly seed?: number;
  readonly tv?: 'console' | 'json';
  readonly merciful?: boolean;
  readonly record?: string;
  readonly force?: boolean;
}

/** Plays a file or a bundled game, with commands from standard input. */
export async function runPlay(game: string, options: PlayOptions = {}): Promise<void> {
  if (game === '-')
    throw inputError('play reads commands from standard input, so the game cannot come from there', 'name its file');
  const file = await loadMapped(game, options);
  if (isMaplessProgram(file)) {
    const flag = MAP_FLAGS.find((each) => options[each] !== undefined && options[each] !== 'console');
    if (flag === undefined) return (await import('../run/run.js')).playProgram(file, options);
    const message = `--${flag} needs a map of rooms, and I found none in the program`;
    throw new FileError(file.name, [{ message, remedy: 'leave it out, to play the program itself' }]);
  }
  const loaded = await toWorld(file, options);
  if (options.record !== undefined) refuseUnsafeRecording(options.record, loaded, options.force);
  const seed = options.seed ?? Math.floor(Math.random() * 2 ** 32);
  const isJson = options.tv === 'json';
  const session = openSession(isJson ? loaded : await forReading(loaded), { ...options, seed });
  printNotes(loaded);

  const isAtTerminal = process.stdin.isTTY && process.stdout.isTTY && !isJson;
  const host = new Host(session, {
    television: isJson ? jsonTelevision(writeLine) : await screenTelevision(),
    merciful: options.merciful,
    screen: process.stdout.isTTY ? process.stdout : undefined,
    async openShelf() {
      const shelf = new (await import('./disk-shelf.js')).DiskShelf(session.game, loaded.path);
      return options.record === undefined ? shelf : transcriptShelf(session.language, shelf);
    },
  });
  host.begin();
  if (isAtTerminal) host.tell(session.language.say('welcome'));

  const commands: string[] = [];
  await (isAtTerminal ? playAtTerminal : playPiped)(host, (line) => {
    if (options.record !== undefined) commands.push(line);
    if (!isAtTerminal) writeLine(isJson ? jsonLine({ kind: 'command', text: line }) : `\n> ${printable(line)}`);
  });
  if (options.record !== undefined) {
    const { record } = await import('../test/record.js');
    await record(options.record, await forReading(loaded), { ...options, seed }, commands);
  }
}

/** A recording is written when play ends, which is too late to find that it has nowhere to go. */
function refuseUnsafeRecording(file: string, loaded: LoadedWorld, force: boolean | undefined): void {
  refuseOverwritingInput(loaded, file, '--record');
  if (!existsSync(dirname(file))) {
    throw new FileError(file, [{ message: 'the file cannot be written', remedy: 'make its folder first' }]);
  }
  refuseExisting(file, force);
}

function writeLine(line: string): void {
  process.stdout.write(`${line}\n`);
}

async function screenTelevision(): Promise<Television<GameEvent>> {
  if (!process.stdout.isTTY) return adventureTelevision(writeLine);
  const { default: wrapAnsi } = await import('wrap-ansi');
  const wrap = (text: string): string =>
    wrapAnsi(text, Math.min(process.stdout.columns || 80, WIDEST_TEXT), { hard: true });
  return adventureTelevision(writeLine, { wrap, paint: paintFor(process.stdout) });
}
