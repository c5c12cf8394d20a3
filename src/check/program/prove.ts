/** Hands a program's graph to the proof as a model, and replays on a plain machine each play that is to be shown. */

import type { Model } from '../../proof/model.js';
import { searchStates } from '../../proof/states/search.js';
import type { Program, Turn } from '../../python/machine/machine.js';
import { playThrough } from '../../python/machine/run.js';
import type { Guesses } from '../../python/machine/state-key.js';
import type { CheckOptions } from '../report.js';
import { type FoundEnding, findEndings, lacksWin, offersAnotherGame } from './endings.js';
import { explorePlays, type Graph, type Move, playTo, type Stop } from './graph.js';
import { isPrinted, kindByWords } from './phrases.js';
import { ProgramText } from './text.js';

/** How to check a program. */
export interface ProgramOptions extends CheckOptions {
  /** The line of the message that tells the player that they have won. */
  readonly winLine?: number | undefined;
  /** Shown each proof that a report rests on: first that of the program as it is, and then those of fixes that are tried. */
  readonly onProof?: ((proof: ProgramProof) => void) | undefined;
}

/** The lines of a play, and the results of its rolls if it has any. */
export interface Script {
  readonly typed: readonly string[];
  readonly rolls?: readonly number[];
}

/** All that running a program has shown. */
export interface ProgramProof {
  readonly program: Program;
  readonly text: ProgramText;
  readonly graph: Graph;
  /** Whether every way to play was tried. */
  readonly isComplete: boolean;
  readonly endings: readonly FoundEnding[];
  /** Whether it is shown that no ending is a win, reached or not. */
  readonly hasNoWin: boolean;
  /** A shortest play that wins, in plain words if any does. */
  readonly win: Script | undefined;
  /** Plays whose last move leaves the player to wander with no win left. */
  readonly traps: readonly (readonly Move[])[];
  /** Whether some move leaves no win while play goes on, if only as far as a losing end. */
  readonly canLoseWin?: boolean;
}

/** Plays a program in every way. */
export function proveProgram(program: Program, options: ProgramOptions = {}, guesses?: Guesses): ProgramProof {
  const text = new ProgramText(program);
  const graph = explorePlays(program, text, options, guesses);
  const isComplete = !graph.gaveUp && graph.gaps.length === 0;
  const endings = findEndings(graph, text, isComplete, options.winLine);
  const reached = endings.filter(({ kind, moves }) => kind === 'win' && moves.length > 0);
  const plainest = reached.filter((each) => kindByWords([each.text])?.isPlain);
  const wins = (plainest.length > 0 ? plainest : reached)
    .flatMap(({ moves }) => moves)
    .sort((a, b) => a.from.id - b.from.id);
  const proof = { program, text, graph, isComplete, endings, hasNoWin: isComplete && lacksWin(graph, endings, text) };
  const win = wins[0] && scriptOf(proof, [...naturalPlayTo(graph, wins[0]), ...untilTold(wins[0], endings)]);
  if (!win || !isComplete) return { ...proof, win, traps: [] };
  // An unclear ending may be a win, so it keeps a state from being called a trap, and the game from being called sound.
  const { traps, canLoseWin } = trapsOf(graph, endings, ['win', 'unclear']);
  const unclear = endings.find(({ kind }) => kind === 'unclear');
  if (traps.length > 0 || !unclear || trapsOf(graph, endings, ['win']).traps.length === 0)
    return { ...proof, win, traps, canLoseWin };
  const at = unclear.line === undefined ? undefined : { file: unclear.file ?? program.file, line: unclear.line };
  const gaps = [{ what: 'a player can be left with only an ending that may not be a win', at }];
  return { ...proof, graph: { ...graph, gaps }, isComplete: false, win, traps };
}

/** The moves after the one that decides a win, such as a press of Enter, up to the one that tells of it. */
function untilTold(deciding: Move, endings: readonly FoundEnding[]): Move[] {
  const line = endings.find(({ moves }) => moves.includes(deciding))?.line;
  const rest = new Set<Move>();
  for (let move = deciding; move.to && !move.said.some((each) => each.line === line); ) {
    const [only, other] = move.to.moves ?? [];
    if (!only || other || rest.has(only) || offersAnotherGame(move.to)) break;
    rest.add(only);
    move = only;
  }
  return [...rest];
}

/** A play that ends with this move and has as few odd lines as can be, and then as few lines. */
export function naturalPlayTo({ stops }: Graph, last: Move): Move[] {
  const vias = new Map<Stop, Move | undefined>([[stops[0] as Stop, undefined]]);
  for (const stop of vias.keys()) {
    if (stop === last.from) break;
    // Where any line will do, as for a name, an odd one is the only way on.
    const plain = stop.moves?.filter(({ line, to }) => to && (line?.oddness ?? 0) <= 1) ?? [];
    for (const move of plain.length > 0 ? plain : (stop.moves ?? []))
      if (move.to && !vias.has(move.to)) vias.set(move.to, move);
  }
  if (!vias.has(last.from)) return playTo(last);
  const moves: Move[] = [];
  for (let move: Move | undefined = last; move; move = vias.get(move.from)) moves.push(move);
  return moves.reverse();
}

/** What to type for a play, once a machine that leaves nothing out has ended it in the same way. */
export function scriptOf(
  { program, graph }: Pick<ProgramProof, 'program' | 'graph'>,
  moves: readonly Move[],
): Script | undefined {
  const lines = moves.flatMap(({ line }) => line?.text ?? []);
  const rolls = moves.flatMap((move) => move.rolls);
  const { end, to, said } = moves.at(-1) as Move;
  const isSame = (turn: Turn): boolean => {
    if (!said.every(({ text }) => isPrinted(text, turn.output))) return false;
    // The search may pause between rolls, where a plain run goes on.
    if (to?.state?.waitsFor === 'luck') return true;
    return (
      turn.end === (end?.end ?? 'waiting') &&
      (!end ||
        !('exception' in end) ||
        ('exception' in turn && turn.exception === end.exception && turn.at?.line === end.at?.line))
    );
  };
  const typed = [graph.vocabulary.plainly(lines), graph.vocabulary.plainlyInPlace(lines), lines].find((each) => {
    const turns = playThrough(program, each, rolls);
    return turns.length === each.length + 1 && isSame(turns.at(-1) as Turn);
  });
  return typed && { typed, ...(rolls.length > 0 && { rolls }) };
}

/** A wrong choice that can only lead on to an ending is the author's. One after which the player can wander, or only quit, is a trap. */
function trapsOf(
  { stops }: Graph,
  endings: readonly FoundEnding[],
  winning: readonly string[],
): { traps: Move[][]; canLoseWin: boolean } {
  const kinds = new Map(endings.flatMap(({ kind, moves }) => moves.map((move) => [move, kind] as const)));
  const playsOn = endings.some((ending) => ending.playsOn);
  const origins = stops.filter((stop) => stop.id === 0 || offersAnotherGame(stop));
  const model: Model<Stop, Move, never> = {
    origins,
    actions: (stop) => stop.moves ?? [],
    next: (stop, move) => ({
      outcome:
        winning.includes(kinds.get(move) ?? '') || (playsOn && move.to?.winsInPlace)
          ? 'won'
          : move.to && !kinds.has(move)
            ? 'turn'
            : 'lost',
      state: move.to ?? stop,
    }),
    key: ({ id }) => String(id),
  };
  const found = searchStates(model, { shouldStop: () => false });
  const onward = (stop: Stop): Stop[] =>
    (stop.moves ?? []).flatMap((move) => (move.to && !kinds.has(move) ? [move.to] : []));
  const fates = new Map<Stop, boolean | 'open'>();
  const canWander = (stop: Stop, depth = 0): boolean => {
    const fate = fates.get(stop);
    if (fate !== undefined || depth > 2000)
      return fate !== false && (fate !== 'open' || stop.state?.waitsFor === 'line');
    fates.set(stop, 'open');
    const isStuck = stop.canStay === true && (stop.moves ?? []).every((move) => kinds.get(move) === 'quit');
    fates.set(stop, isStuck || onward(stop).some((next) => canWander(next, depth + 1)));
    return fates.get(stop) === true;
  };
  const secondGames = origins
    .filter((_, at) => found.origins[at]?.winnable === false)
    .flatMap((stop) => stop.moves ?? []);
  const traps = [...found.traps.map(({ action }) => action), ...secondGames]
    .filter(({ to }) => to && canWander(to))
    .map((move) => playTo(move));
  return { traps, canLoseWin: traps.length > 0 || found.traps.length > 0 };
}
