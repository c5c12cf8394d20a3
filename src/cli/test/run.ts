/** Runs `roomwright test`: replays transcripts and compares them with what the games print now. */

import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { decodeText } from '../../read/decode.js';
import { GAME_NAME } from '../../read/source.js';
import { InputError, inputError } from '../../world/source.js';
import { printable } from '../../world/text.js';
import { bundledGames, resolveGame } from '../bundled.js';
import { paintFor } from '../colour.js';
import { describeFailure } from '../describe-failure.js';
import { diffLines } from '../diff.js';
import { aboutFile, BAD_INPUT, fileError, ifReadable } from '../failure.js';
import { expandWildcards, MEGABYTE, readInput } from '../input.js';
import { type LoadedWorld, loadWorld } from '../load.js';
import { writeAtomically } from '../output.js';
import { forReading } from '../play/open.js';
import { Coverage } from './coverage.js';
import { readTranscript, replay, type Settings, transcriptText } from './transcript.js';

const LARGEST_TRANSCRIPT = 8 * MEGABYTE;

/** The flags of `roomwright test`. */
export interface TestOptions {
  readonly update?: boolean;
  readonly coverage?: boolean;
}

type Result = 'passed' | 'failed' | 'updated' | 'unreadable';

/** Replays the transcripts that the arguments name. One that cannot be read does not stop the others. */
export async function runTest(typed: readonly string[], options: TestOptions): Promise<void> {
  const paths = typed.flatMap(expandWildcards);
  const { transcripts, games } = findTargets(paths);
  const tester = new Tester(games, options);
  for (const game of games) await tester.open(game, {});
  const results: Result[] = [];
  for (const file of transcripts) {
    try {
      const result = await tester.test(file, paths.includes(file));
      if (result) results.push(result);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      process.stderr.write(`${await describeFailure(error)}\n`);
      results.push('unreadable');
    }
  }
  if (results.length === 0) {
    throw inputError(
      'there is no transcript to replay',
      'record one: roomwright play game.yaml --record winning.transcript',
    );
  }

  if (options.coverage) tester.printCoverage();
  const count = (result: Result): number => results.filter((each) => each === result).length;
  const shown = (['passed', 'failed', 'updated', 'unreadable'] as const).filter(
    (result, at) => at < 2 || count(result) > 0,
  );
  print(`\n${shown.map((result) => `${count(result)} ${result}`).join(', ')}`);
  if (count('failed') > 0) print('If the changes are meant, accept them with --update.');
  if (count('failed') + count('unreadable') > 0) process.exitCode = count('unreadable') > 0 ? BAD_INPUT : 1;
}

/** A transcript that went through a web page or an e-mail has no-break spaces, which no diff could show. */
function isSameText(a: string, b: string): boolean {
  return a.replaceAll('\u00a0', ' ') === b.replaceAll('\u00a0', ' ');
}

function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Keeps each game, and its coverage, from one transcript to the next. With any `games`, only theirs are run. */
class Tester {
  private readonly opened = new Map<string, { loaded: LoadedWorld; coverage: Coverage }>();

  constructor(
    private readonly games: readonly string[],
    private readonly options: TestOptions,
  ) {}

  /** Returns nothing for a transcript that was only found in a folder, and is of a game that was not asked for. */
  async test(file: string, wasNamed: boolean): Promise<Result | undefined> {
    const bytes = await readInput(file, LARGEST_TRANSCRIPT);
    const text = aboutFile(file, undefined, () => decodeText(bytes));
    const { settings, header, commands, body } = aboutFile(file, text, () => readTranscript(text));
    const game = this.gameOf(file, settings, wasNamed);
    if (game === undefined) return undefined;

    const { loaded, coverage } = await this.open(game, settings);
    const now = await replay(loaded, settings, commands, coverage.watchers);
    const result = isSameText(now, body) ? 'passed' : this.options.update ? 'updated' : 'failed';
    const paint = paintFor(process.stdout);
    print(`${paint(result === 'failed' ? 'red' : 'green', result.padEnd(8))}${printable(file)}`);
    if (result !== 'passed')
      print(diffLines(transcriptText(header, body), transcriptText(header, now), paint).join('\n'));
    if (result === 'updated') await writeAtomically(file, transcriptText(header, now));
    return result;
  }

  async open(game: string, settings: Settings): Promise<{ loaded: LoadedWorld; coverage: Coverage }> {
    const path = resolve(resolveGame(game));
    const key = JSON.stringify([path, GAME_NAME.test(path) || [settings.start, settings.villain, settings.needed]]);
    const loaded = this.opened.get(key)?.loaded ?? (await forReading(await loadWorld(game, settings)));
    const entry = this.opened.get(key) ?? { loaded, coverage: new Coverage(loaded.world) };
    this.opened.set(key, entry);
    return entry;
  }

  printCoverage(): void {
    for (const { loaded, coverage } of this.opened.values())
      print(`\n${printable(coverage.report(loaded.name).join('\n'))}`);
  }

  private gameOf(file: string, { game }: Settings, wasNamed: boolean): string | undefined {
    // A transcript named beside one game is played on that game, whatever it was recorded with.
    if (this.games.length === 1 && (wasNamed || game === undefined)) return this.games[0];
    if (game === undefined) {
      throw fileError(file, 'this transcript names no game', 'start it with a line such as "# game: game.yaml"');
    }
    const beside = isAbsolute(game) ? game : join(dirname(file), game);
    const path = !existsSync(beside) && bundledGames().has(game) ? game : beside;
    const isAskedFor =
      this.games.length === 0 || this.games.some((each) => resolve(each) === resolve(resolveGame(path)));
    return isAskedFor ? path : undefined;
  }
}

/** A folder stands for the `.transcript` files in it. With no transcript or folder named, the games' folders are searched. */
function findTargets(paths: readonly string[]): { transcripts: string[]; games: string[] } {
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
