/** Hands a program's graph to the proof as a model, and replays on a plain machine each play that is to be shown. */

import type { Model } from '../../proof/model.js';
import { searchStates } from '../../proof/states/search.js';
import type { Program, Turn } from '../../python/machine/machine.js';
import { playThrough } from '../../python/machine/run.js';
import type { Guesses } from '../../python/machine/state-key.js';
import type { CheckOptions } from '../report.js';
import { type FoundEnding, findEndings, offersAnotherGame } from './endings.js';
import { explorePlays, type Graph, isPrinted, type Move, playTo, type Stop } from './graph.js';
import { ProgramText } from './text.js';

/** How to check a program. */
export interface ProgramOptions extends CheckOptions {
  /** The line of the message that tells the player that they have won. */
  readonly winLine?: number | undefined;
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
  /** A shortest play that wins. */
  readonly win: Script | undefined;
  /** Plays whose last move leaves the player to wander with no win left. */
  readonly traps: readonly (readonly Move[])[];
}

/** Plays a program in every way. */
export function proveProgram(program: Program, options: ProgramOptions = {}, guesses?: Guesses): ProgramProof {
  const text = new ProgramText(program);
  const graph = explorePlays(program, text, options, guesses);
  const isComplete = !graph.gaveUp && graph.gaps.length === 0;
  const endings = findEndings(graph, text, isComplete, options.winLine);
  const wins = endings
    .flatMap(({ kind, moves }) => (kind === 'win' ? moves : []))
    .sort((a, b) => a.from.id - b.from.id);
  const proof = { program, text, graph, isComplete, endings };
  const win = wins[0] && scriptOf(proof, naturalPlayTo(graph, wins[0]));
  return { ...proof, win, traps: win && isComplete ? trapsOf(graph, endings) : [] };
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
  const typed = [graph.vocabulary.plainly(lines), lines].find((each) => {
    const turns = playThrough(program, each, rolls);
    return turns.length === each.length + 1 && isSame(turns.at(-1) as Turn);
  });
  return typed && { typed, ...(rolls.length > 0 && { rolls }) };
}

/** A wrong choice that can only lead on to an ending is the author's. One after which the player can wander, or only quit, is a trap. */
function trapsOf({ stops }: Graph, endings: readonly FoundEnding[]): Move[][] {
  const kinds = new Map(endings.flatMap(({ kind, moves }) => moves.map((move) => [move, kind] as const)));
  const origins = stops.filter((stop) => stop.id === 0 || offersAnotherGame(stop));
  const model: Model<Stop, Move, never> = {
    origins,
    actions: (stop) => stop.moves ?? [],
    // An unclear ending may be a win, so it keeps a state from being called a trap.
    next: (stop, move) => ({
      outcome: ['win', 'unclear'].includes(kinds.get(move) ?? '')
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
  return [...found.traps.map(({ action }) => action), ...secondGames]
    .filter(({ to }) => to && canWander(to))
    .map((move) => playTo(move));
}
