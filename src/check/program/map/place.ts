/**
 * Finds what stands for where the player is: a variable, a pair of coordinates, the function that is
 * waiting, or else the line that is. It is whichever the commands change most like a map.
 */
import { FRAME, type Frame } from '../../../python/machine/interpreter.js';
import { Collection, PyClass, type PyValue } from '../../../python/machine/values.js';
import { everyNode } from '../../../python/syntax/tree.js';
import type { Table } from '../../../read/python/table.js';
import { callsOf, cellAt, nameIn, type Path } from '../../../read/python/values.js';
import { directionIn, directionTyped, suggestsPlace, suggestsVillain } from '../../../read/python/words.js';
import type { Written } from '../../../read/python/written.js';
import type { Stop } from '../graph.js';
import type { Sample, Variable } from './variables.js';

/** A way to tell the room from a state. */
export interface Place {
  readonly kind: 'variable' | 'coordinates' | 'function' | 'prompt';
  readonly path?: Path;
  readonly read: (top: Frame) => string | undefined;
}

/** The place of a program that has a table, and never gets as far as to be in one of its rooms. */
export const NOWHERE: Place = { kind: 'variable', read: () => undefined };

const MOST_CANDIDATES = 30;
const COORDINATE = /(?:^|_)(?:[xy]|row|col|column)(?:_|$)|[a-z][XY]$/;
const ENDING_NAME =
  /(?:^|_)(?:lose|lost|dead|death|die|game_?over|win|victory|quit|exit|end|again|restart|replay)(?:_?game)?$/i;

/** The place of a program, which has no rooms if it has only one prompt and nothing else stands for them. */
export function findPlace(sample: Sample, table: Table | undefined, written: Written): Place {
  const varying = sample.variables.filter(
    ({ changes, matters, value }) => changes && (matters || table?.names.has(value)) && typeof value !== 'boolean',
  );
  // Of two that always agree, one is a copy, and the first in this order is taken.
  const rankOf = ({ name, value, matters }: Variable): number =>
    4 * Number(table?.names.has(value) ?? 0) + 2 * Number(matters) + Number(suggestsPlace(name));
  const candidates = [
    ...varying
      .toSorted((a, b) => rankOf(b) - rankOf(a))
      .slice(0, MOST_CANDIDATES)
      .map((each) => variablePlace(each, table)),
    ...coordinates(sample.variables),
    functionPlace(written),
  ];
  const scores = sample
    .read(candidates, (place, top) => place.read(top))
    .map((rooms, at) => scoreOf(candidates[at] as Place, rooms, sample, table));
  const best = Math.max(...scores);
  if (best > 0) return candidates[scores.indexOf(best)] as Place;
  // In a game in which nobody can move, the room is still in some variable.
  const still = sample.variables.findLast(
    ({ name, value, keys }) =>
      keys.length < 3 &&
      suggestsPlace(name) &&
      !suggestsVillain(name) &&
      !/start|end|exit|final|win/i.test(name) &&
      table?.names.has(value),
  );
  return still ? variablePlace(still, table) : { kind: 'prompt', read: promptOf };
}

/** Each exit counts, the more if it is written down or is a direction. A command that leads now here and now there counts against. */
function scoreOf(
  { kind, path }: Place,
  rooms: ReadonlyMap<Stop, string | undefined>,
  { moves }: Sample,
  table: Table | undefined,
): number {
  const exits = new Map<string, { to: Set<string>; isWritten: boolean; isDirection: boolean }>();
  for (const move of moves) {
    const [from, to, line = ''] = [rooms.get(move.from), rooms.get(move.to), move.line?.text.toLowerCase()];
    if (from === undefined || to === undefined || from === to) continue;
    const isWritten = table?.rooms.get(from)?.exits.some((exit) => exit.to.toLowerCase() === to.toLowerCase()) === true;
    // What only keeps the last command is no place.
    if (!isWritten && kind === 'variable' && (directionIn(to) || to.toLowerCase() === line)) continue;
    const exit = exits.get(`${from}\n${line}`) ?? {
      to: new Set(),
      isWritten,
      isDirection: directionTyped(line) !== undefined,
    };
    exits.set(`${from}\n${line}`, exit);
    exit.to.add(to);
  }
  const all = [...exits.values()];
  const isNumber = [...rooms.values()].every((room) => room === undefined || /^-?\d+$/.test(room));
  const isPlausible =
    kind !== 'variable' ||
    suggestsPlace(String(path?.keys.at(-1))) ||
    all.filter(({ isWritten }) => isWritten).length > all.length / 2 ||
    (!isNumber && all.filter(({ isDirection }) => isDirection).length >= 2);
  const worth = all.map(
    ({ to, isWritten, isDirection }) => (to.size > 1 ? 0.1 : 1) * (0.2 + Number(isDirection) + 3 * Number(isWritten)),
  );
  // A direction that changes something, but not this, tells against it.
  const idle = moves.filter(
    ({ from, to, line }) => rooms.get(from) === rooms.get(to) && directionTyped(line?.text ?? ''),
  );
  // The room that was last tried is not yet set when the main prompt first comes up.
  const isLate = moves.some(
    ({ from, to }) =>
      rooms.get(from) === undefined && rooms.get(to) !== undefined && from.state?.site === to.state?.site,
  );
  return isPlausible
    ? worth.reduce((sum, each) => sum + each, 0) *
        (isLate ? 0.5 : 1) *
        (1 - (0.9 * idle.length) / Math.max(1, moves.length))
    : 0;
}

function variablePlace({ code, keys }: Path, table: Table | undefined): Place {
  const roomOf = (value: PyValue | undefined): string | undefined => {
    if (value instanceof Collection && value.data.length > 1 && value.data.every((each) => typeof each === 'number'))
      return table?.names.get(value) ?? `(${value.data.join(', ')})`;
    const name = table?.names.get(value ?? null) ?? (value instanceof PyClass ? value.name : nameIn(value));
    return name || undefined;
  };
  return { kind: 'variable', path: { code, keys }, read: (top) => roomOf(cellAt(top, { code, keys })?.value) };
}

function coordinates(variables: readonly Variable[]): Place[] {
  const axes = variables.filter(({ name, value }) => typeof value === 'number' && COORDINATE.test(name)).slice(0, 2);
  const read = (top: Frame): string | undefined => {
    const values = axes.map((axis) => cellAt(top, axis)?.value);
    return values.every((each) => typeof each === 'number') ? `(${values.join(', ')})` : undefined;
  };
  return axes.length === 2 && axes.some(({ changes }) => changes) ? [{ kind: 'coordinates', read }] : [];
}

function functionPlace(written: Written): Place {
  const helpers = helpersIn(written);
  const read = (top: Frame): string | undefined =>
    callsOf(top).find(
      ({ scope: { code } }) => code.kind === 'function' && !helpers.has(code.name) && !ENDING_NAME.test(code.name),
    )?.scope.code.name;
  return { kind: 'function', read };
}

/** The functions that serve rooms and are none: one whose result is used, that is given words to say, or that asks on behalf of many. */
function helpersIn(written: Written): Set<string> {
  const calls = written.all('call').flatMap((call) => {
    const around = written.around(call);
    const name = 'name' in call.callee ? call.callee.name : undefined;
    return name
      ? { call, name, parent: around[0]?.kind, caller: around.find((each) => each.kind === 'def')?.name }
      : [];
  });
  const asking = new Set(calls.flatMap(({ name, caller }) => (name === 'input' ? (caller ?? []) : [])));
  const helpers = written.all('def').filter(({ name, body }) => {
    const own = calls.filter((call) => call.name === name);
    const isLeaf =
      asking.has(name) && !calls.some((call) => call.caller === name && call.name !== name && asking.has(call.name));
    return (
      (own.some(({ parent }) => parent !== 'expression' && parent !== 'return') &&
        everyNode(body).some((node) => node.kind === 'return')) ||
      own.some(
        ({
          call: {
            args: [first],
          },
        }) => first?.kind === 'joined' || (first?.kind === 'constant' && typeof first.value === 'string'),
      ) ||
      (isLeaf && new Set(own.map(({ caller }) => caller)).size > 2)
    );
  });
  return new Set(helpers.map(({ name }) => name));
}

function promptOf(top: Frame): string | undefined {
  // A helper that asks is passed over for the line that called it.
  const calls = callsOf(top);
  const frame = calls.find(({ scope }) => scope.code.parameters.length === 0) ?? calls[0];
  const line = frame?.scope.code.instructions[(frame.data[FRAME.next] as number) - 1]?.line;
  return line === undefined ? undefined : `line ${line}`;
}
