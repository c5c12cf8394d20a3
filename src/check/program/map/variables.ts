/** Finds the variables that differ between the states that a search has met, from a sample of them. */
import type { Frame } from '../../../python/machine/interpreter.js';
import { HeapObject, PyDict, type PyValue } from '../../../python/machine/values.js';
import { cellsOf, type Path, reachedFrom, scopesOf } from '../../../read/python/values.js';
import type { Graph, Move, Stop } from '../graph.js';

/** A variable, an attribute or an entry of a dict, with what the sample shows of it. */
export interface Variable extends Path {
  /** Its last key. */
  readonly name: string;
  /** Its first value that is not `None`. */
  value: PyValue;
  /** It is given other values. */
  changes: boolean;
  /** What its value holds changes. */
  fills: boolean;
  /** The search found that it makes a difference, unlike the last command. */
  matters: boolean;
}

const STATES_LISTED = 24;
const STATES_SAMPLED = 60;
const DEEPEST = 3;

/** The first half of `count` things, and as many from all over the rest. */
export function spread<Each>(all: readonly Each[], count: number): Each[] {
  const step = Math.ceil(all.length / (count / 2));
  return all.filter((_, at) => at < count / 2 || at % step === 0);
}

/** A part of a graph that is small enough to read each variable in. */
export class Sample {
  readonly moves: readonly (Move & { readonly to: Stop })[];
  readonly variables: readonly Variable[];
  readonly stops: readonly Stop[];

  constructor(
    private readonly graph: Graph,
    playing: readonly Stop[],
    isEnding: (move: Move) => boolean,
  ) {
    this.moves = spread(playing, STATES_SAMPLED).flatMap(({ moves = [] }) =>
      moves.filter((move): move is Move & { to: Stop } => move.to !== undefined && !isEnding(move)).slice(0, 12),
    );
    this.stops = [...new Set(this.moves.flatMap(({ from, to }) => [from, to]))];
    const found = new Map<string, Variable & { size: number }>();
    for (const { state } of spread(playing, STATES_LISTED)) {
      if (!state) continue;
      for (const { path, cell } of reachedFrom(scopesOf(graph.machine.visit(state)), DEEPEST)) {
        const { owner, at, key, value } = cell;
        // Of lists, only a short one in a variable can be a record, as in `player = ['Hall', 0]`.
        if (path.keys.some((each) => typeof each !== 'string') && (path.keys.length > 2 || owner.data.length > 4))
          continue;
        const id = `${path.code.name}\n${path.keys.join('\n')}`;
        const size =
          value instanceof HeapObject
            ? cellsOf(value).filter((each) => each.value || !(value instanceof PyDict)).length
            : 0;
        const known = found.get(id) ?? {
          ...path,
          name: String(key),
          value,
          size,
          changes: false,
          fills: false,
          matters: true,
        };
        found.set(id, known);
        known.changes ||= known.value !== value;
        known.fills ||= known.size !== size;
        known.value ??= value;
        known.matters &&= !state.values.some(
          (left) => left[0] === owner && left[1] === at && left[2].level !== 'capped',
        );
      }
    }
    this.variables = [...found.values()];
  }

  /** What each of several readers makes of each state. */
  read<Reader, Result>(readers: readonly Reader[], read: (reader: Reader, top: Frame) => Result): Map<Stop, Result>[] {
    const results = readers.map(() => new Map<Stop, Result>());
    for (const stop of this.stops) {
      const top = stop.state && this.graph.machine.visit(stop.state);
      if (top) for (const [at, reader] of readers.entries()) results[at]?.set(stop, read(reader, top));
    }
    return results;
  }
}
