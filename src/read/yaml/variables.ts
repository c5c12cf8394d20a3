/** Reads the variables: the author's own, the score, and the player's figures. */
import type { FindingCode } from '../../world/finding.js';
import type { Effect } from '../../world/rule.js';
import type { Position } from '../../world/source.js';
import type { Thing, Variable } from '../../world/world.js';
import { LIMITS } from './limits.js';
import type { NameReader } from './names.js';
import { type Entry, isEmpty, type Node } from './tree.js';
import { defined, type Fields, flagNamed, numberNamed } from './values.js';

/** One of the player's figures, with only the bounds that the author wrote. */
export interface Figure {
  readonly id: 'health' | 'attack' | 'speed';
  readonly start: number;
  readonly min: number | undefined;
  readonly max: number | undefined;
  readonly show: boolean;
  readonly allow: readonly FindingCode[] | undefined;
  readonly at: Position;
}

/** Reads one entry of `vars`. */
export function readVariable(names: NameReader, entry: Entry): Variable | undefined {
  const { key: id, at, value } = entry;
  names.checkId(entry);
  if (value.kind !== 'mapping') return readBareFlag(names, entry);

  const fields = names.fields(value, 'variable', at);
  const common = defined({ id, at, show: names.flag(fields.get('show')) ?? false, allow: names.allowed(fields) });
  if (fields.has('values')) {
    refuseBounds(names, fields, id);
    const values = [...new Set(names.texts(fields.get('values')).map(({ text, at }) => checkedWord(names, text, at)))];
    const start = names.oneOf(fields.get('start'), values, `one of the values of "${id}"`);
    return start === undefined ? undefined : { ...common, kind: 'word', start, values };
  }
  const first = names.placed(fields.get('start'));
  if (!first) return undefined;
  const flag = flagNamed(first.text);
  if (flag !== undefined) {
    refuseBounds(names, fields, id);
    return { ...common, kind: 'flag', start: flag };
  }
  const range = readRange(names, fields, entry);
  return range && { ...common, kind: 'number', ...range };
}

/** `gate_open: false`. Only a flag can be written so, since any other variable needs its limits. */
function readBareFlag(names: NameReader, entry: Entry): Variable | undefined {
  const { key: id, at } = entry;
  const word = names.required(entry);
  if (!word) return undefined;
  const start = flagNamed(word.text);
  if (start !== undefined) return { id, at, show: false, kind: 'flag', start };
  const number = numberNamed(word.text);
  const limits =
    number === undefined ? `values: [${word.text}, …]` : `min: ${Math.min(0, number)}, max: ${Math.max(10, number)}`;
  const message = 'a variable that is not true or false must say what it can be';
  return names.report(message, `write: ${id}: { start: ${word.text}, ${limits} }`, word.at);
}

function readRange(
  names: NameReader,
  fields: Fields,
  { key, at }: Entry,
): { start: number; min: number; max: number } | undefined {
  if (isEmpty(fields.get('max'))) {
    return names.report(`"${key}" has no bounds`, 'add "min" and "max" for a number, or "values" for a word', at);
  }
  const min = isEmpty(fields.get('min')) ? 0 : names.number(fields.get('min'), -LIMITS.number, LIMITS.number);
  const max = names.number(fields.get('max'), min ?? -LIMITS.number, LIMITS.number);
  if (min === undefined || max === undefined) return undefined;
  const start = names.number(fields.get('start'), min, max);
  return start === undefined ? undefined : { start, min, max };
}

function refuseBounds(names: NameReader, fields: Fields, id: string): void {
  const bound = fields.get('min') ?? fields.get('max');
  if (bound) names.report(`"${id}" is not a number, so it has no "min" or "max"`, 'remove them', bound.at);
}

function checkedWord(names: NameReader, word: string, at: Position): string {
  if (word !== 'all' && word !== 'player') names.checkId({ key: word, at });
  return word;
}

/** Reads the figures under `player`. */
export function readFigures(names: NameReader, player: Fields, playerAt: Position): Figure[] {
  const defaults = { health: 1, attack: 1, speed: 0 } as const;
  return (['health', 'attack', 'speed'] as const).map((id) => {
    const node = player.get(id);
    const fields: Fields = node?.kind === 'mapping' ? names.fields(node, 'figure') : new Map(node && [['start', node]]);
    const start = names.number(fields.get('start'), id === 'health' ? 1 : 0, LIMITS.figure) ?? defaults[id];
    const [lowest, highest] = id === 'health' ? [0, 0] : [-Number.MAX_SAFE_INTEGER, start];
    const min = names.number(fields.get('min'), lowest, highest);
    const max = names.number(fields.get('max'), start, Number.MAX_SAFE_INTEGER);
    const show = names.flag(fields.get('show')) ?? true;
    return { id, start, min, max, show, allow: names.allowed(fields), at: node?.at ?? playerAt };
  });
}

/**
 * A figure as a variable. Bounds that are not written leave room for every bonus, and for attack and
 * speed also for each effect to apply once. Food heals no higher than the health to be had without it.
 */
export function figureVariable(figure: Figure, things: readonly Thing[], effects: readonly Effect[]): Variable {
  const { id, start, show, allow, at } = figure;
  const common = defined({ id, show, allow, at, kind: 'number' as const, start });
  const total = (amounts: number[], sign: number): number =>
    amounts.reduce((sum, each) => (each * sign > 0 ? sum + each : sum), 0);
  const bonuses = things.reduce((sum, { bonus }) => sum + Math.max(0, bonus?.[id] ?? 0), 0);
  if (id === 'health') return { ...common, min: 0, max: figure.max ?? start + bonuses };

  const adds = effects.flatMap((effect) => (effect.kind === 'add' && effect.variable === id ? [effect.amount] : []));
  const sets = effects.flatMap((effect) =>
    effect.kind === 'set' && effect.variable === id ? [Number(effect.value)] : [],
  );
  // Once no bonus can lift speed back to 0, every monster is faster, so losing more changes nothing.
  const isSlowed = id === 'speed' && things.some(({ monster }) => monster?.speedDamage);
  const slowest = isSlowed ? -1 - bonuses - total(adds, 1) : start;
  const least = sets.reduce((a, b) => Math.min(a, b), start);
  const most = sets.reduce((a, b) => Math.max(a, b), start);
  const min = figure.min ?? Math.min(slowest, least + total(adds, -1));
  return { ...common, min, max: figure.max ?? most + total(adds, 1) };
}

/** The `score` variable, in a game with `maxScore`. */
export function readScore(names: NameReader, node: Node | undefined): Variable | undefined {
  if (!node) return undefined;
  const max = names.number(node, 1, LIMITS.number) ?? 1;
  return { id: 'score', show: true, at: node.at, kind: 'number', start: 0, min: 0, max };
}
