/** Runs `roomwright solve`. Only the commands go to standard output, so that they can be piped into `play`. */

import { solveWorld } from '../../check/check-world.js';
import { theEnding } from '../../check/endings.js';
import { refuseUndefinedRooms } from '../../engine/start.js';
import type { Corrections } from '../../world/draft.js';
import { printable } from '../../world/text.js';
import { aboutFile, HAS_HOLES, UNDECIDED } from '../failure.js';
import {
  isMaplessProgram,
  type Loaded,
  load,
  loadMapped,
  printNotes,
  programOf,
  refuseEnding,
  toWorld,
} from '../load.js';
import { printAside } from '../output.js';
import { withinSeconds } from '../stopwatch.js';
import { readWalkthrough } from '../walkthrough.js';

/** The flags of `roomwright solve`. */
export interface SolveCommandOptions extends Corrections {
  /** In seconds. */
  readonly timeLimit: number;
  readonly typed?: boolean;
  /** The path of a walkthrough. */
  readonly walkthrough?: string;
  readonly seed?: number;
  readonly ending?: string;
}

/** Prints a walkthrough of a path, a bundled name or `-`. */
export async function runSolve(argument: string, options: SolveCommandOptions): Promise<void> {
  const file = await (options.typed ? load(argument) : loadMapped(argument, options));
  const given = await readWalkthrough(options, file);
  refuseEnding(file, options);
  if (options.typed || isMaplessProgram(file)) return solveProgram(file, options);
  const loaded = await toWorld(file, options);
  const { name, text, world } = loaded;
  const { ending } = options;
  printNotes(loaded);
  // A draft's start has been corrected already.
  const start = loaded.kind === 'draft' ? undefined : options.start;
  const solution = aboutFile(name, text, () => {
    // `play` refuses such a game, so a walkthrough of it would be of no use.
    refuseUndefinedRooms(world);
    return withinSeconds(options.timeLimit, (limits) => solveWorld(world, { ...limits, ...given, start, ending }));
  });

  const from = world.starts.length > 1 ? ` from ${solution.start}` : '';
  if (solution.winnable) {
    const needs = [
      from && start === undefined && ['the game has several starts', `--start ${solution.start}`],
      solution.seed !== undefined &&
        options.seed === undefined && ['dice are rolled on the way', `--seed ${solution.seed}`],
    ].filter((need) => Array.isArray(need));
    if (needs.length > 0)
      printAside(
        `note: ${needs.map(([why]) => why).join(', and ')}; play this with ${needs.map(([, flag]) => flag).join(' ')}`,
      );
    process.stdout.write(printable(solution.commands.map((command) => `${command}\n`).join('')));
  } else if (solution.winnable === false) {
    const trouble = solution.shadowed
      ? `A win of ${name}${from} needs "${solution.shadowed}", and those words do something else.`
      : `${name} ${ending === undefined ? 'cannot be won' : `never comes to ${theEnding(world, ending)}`}${from}.`;
    printAside(
      `${trouble} "roomwright check${ending === undefined ? '' : ` --ending ${ending}`}" says what blocks the win.`,
    );
    process.exitCode = HAS_HOLES;
  } else if (solution.isUnlucky) {
    const seeds = given.seed === undefined ? 'any seed that was tried' : `seed ${given.seed}`;
    printAside(`${name} can be won${from} with luck, but no win was found with ${seeds}.`);
    process.exitCode = UNDECIDED;
  } else {
    const advice = solution.gaveUp === 'time' ? ' A longer --time-limit may help.' : '';
    printAside(`The search ran out of ${solution.gaveUp} before it found a way to win ${name}${from}.${advice}`);
    process.exitCode = UNDECIDED;
  }
}

/** Prints the lines that win a Python program, as `check` found them. */
async function solveProgram(loaded: Loaded, options: SolveCommandOptions): Promise<void> {
  const { name, text } = loaded;
  const program = programOf(loaded);
  const { checkerOf } = await import('../../check/check-source.js');
  const check = await checkerOf(loaded.kind === 'draft' ? { ...loaded, program } : loaded);
  const { walkthroughs, winnable, summary } = aboutFile(name, text, () =>
    withinSeconds(options.timeLimit, (limits) => check(options, limits, 0)),
  );
  const { typed, rolls } = walkthroughs[0] ?? {};
  if (typed) {
    if (rolls) printAside('note: this way to win also takes luck, so these lines may not win every time');
    process.stdout.write(printable(typed.map((line) => `${line}\n`).join('')));
    return;
  }
  const isLost = winnable === false;
  printAside(isLost ? `${name} cannot be won. "roomwright check" says what blocks the win.` : `${name}: ${summary}`);
  process.exitCode = isLost ? HAS_HOLES : UNDECIDED;
}
