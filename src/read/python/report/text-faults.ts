/** The faults that show in the text of the code, without following its logic. */
import type { DraftFault } from '../../../world/draft.js';
import type { Table } from '../game/tables.js';
import { entriesOf, isBox } from '../logic/values.js';
import type { Source } from '../source.js';
import type { Program } from '../syntax/parse.js';
import { type Expression, expressionsOf, type Pair, statementsIn } from '../syntax/tree.js';
import { directionIn, suggestsItems } from '../words.js';
import { fault } from './fault.js';

/** Python stops at the first slip, and later ones are often its echoes. */
const MOST_SLIPS = 5;

/** The slips that stop Python from starting the game, one a line. */
export function syntaxFaults({ slips }: Program, source: Source): DraftFault[] {
  const firsts = slips.filter(
    (slip, place) => place === 0 || source.line(slip) !== source.line(slips[place - 1] ?? slip),
  );
  return firsts
    .slice(0, MOST_SLIPS)
    .map(({ from, to, message, fix, why }) =>
      fault(source, 'syntax-error', { from, to }, { message: `Python cannot start this file: ${message}`, fix, why }),
    );
}

/** Keys written twice in one dict. Only in the map, and with different values, is that an error. */
export function duplicateKeys({ body }: Program, table: Table | undefined, source: Source): DraftFault[] {
  const owners = new Map<number, string | undefined>();
  for (const { name, record } of table?.rooms.values() ?? []) {
    for (const box of [record, ...entriesOf(record).map(({ value }) => value)])
      if (isBox(box)) owners.set(box.at.from, name);
  }
  if (table?.box) owners.set(table.box.at.from, undefined);
  const dicts = statementsIn(body)
    .flatMap(expressionsOf)
    .filter((expression) => expression.kind === 'dict');
  return dicts.flatMap((dict) => {
    const seen = new Map<string, Pair>();
    return dict.pairs.flatMap((pair) => {
      const key = pair.key.kind === 'literal' ? pair.key.value : undefined;
      if (typeof key !== 'string') return [];
      const first = seen.get(key);
      seen.set(key, pair);
      const isAboutRooms = owners.has(dict.from) || table?.rooms.has(key);
      return first && isAboutRooms
        ? [duplicate(source, key, first, pair, owners.get(dict.from), owners.has(dict.from))]
        : [];
    });
  });
}

function duplicate(
  source: Source,
  key: string,
  first: Pair,
  second: Pair,
  room: string | undefined,
  inMap: boolean,
): DraftFault {
  const [lost, kept, written] = [source.quote(first.value), source.quote(second.value), source.quote(second.key)];
  const isHarmless = lost === kept;
  const direction = directionIn(key);
  const isItem = suggestsItems(key) && first.value.kind === 'literal';
  const fix = isItem
    ? `keep one ${written} here, and move ${lost} to a room that has none`
    : direction
      ? 'give one of the two exits another direction, or remove it'
      : `rename one of the two, or merge them into one ${written}`;
  return fault(source, 'duplicate-key', second.key, {
    message: `${written} is written twice${room ? ` in ${room}` : ''}${isHarmless ? '' : `, so ${lost} is lost`}`,
    label: `this replaces the ${written} on line ${source.line(first.key)}`,
    fix: isHarmless ? 'remove one of the two' : fix,
    why: 'A dict holds one value for each key, and Python keeps the last one without a word.',
    ...((isHarmless || !inMap) && { severity: 'warning' }),
    ...(room !== undefined && { room }),
    ...(isItem && !isHarmless && first.value.kind === 'literal' && { item: String(first.value.value) }),
    ...(room !== undefined && direction && !isHarmless && { exit: { room, direction } }),
  });
}

/** Lines such as `room == 'Hall'`, which compare where they were meant to assign. */
export function idleComparisons({ body }: Program, source: Source, stopsMoves: boolean): DraftFault[] {
  return statementsIn(body).flatMap((statement) => {
    const value: Expression | undefined = statement.kind === 'expression' ? statement.value : undefined;
    const [target, given] = value?.kind === 'operation' && value.operator === '==' ? value.operands : [];
    if (!target || !given || !['name', 'index', 'attribute'].includes(target.kind)) return [];
    const isMove = stopsMoves && given.kind === 'index';
    return fault(source, 'comparison-as-assignment', statement, {
      message: isMove
        ? 'this line only compares, so the move never happens'
        : `did you mean to change ${source.quote(target)} here? This line only compares`,
      fix: `write ${source.quote(target)} = ${source.quote(given)}`,
      why: 'Two equals signs ask whether values are equal. One stores a value.',
      ...(!isMove && { severity: 'warning' }),
    });
  });
}
