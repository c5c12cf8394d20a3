/** The constants that the reader can reason about, and what Python makes of them. */
import type { RowType, Scalar, Span, StatementOf } from '../syntax/tree.js';

/** Stands for whatever the reader cannot work out. Nothing is ever concluded from it. */
export const UNKNOWN = { kind: 'unknown' } as const;

/** A dict, a row, an object or a class. */
export interface Box {
  readonly kind: 'box';
  readonly type: RowType | 'dict' | 'object' | 'class';
  /** What it holds before the game's first turn. */
  contents: Contents | undefined;
  /** The class of an object, or the base of a class. */
  readonly parent?: Box | undefined;
  readonly at: Span;
}

/** The entries of a box, by `keyOf` their key. A row's keys count from 0. */
export type Contents = Map<unknown, Entry>;

/** One entry of a box, and where it is written. */
export interface Entry {
  readonly key: Value;
  readonly value: Value;
  readonly keyAt?: Span | undefined;
  readonly valueAt?: Span | undefined;
}

/** A function of the draft. */
export interface Routine {
  readonly kind: 'routine';
  readonly definition: StatementOf<'def'>;
}

/** What an expression comes to where Python would raise an error. */
export interface Crash {
  readonly kind: 'crash';
  readonly error: 'KeyError' | 'IndexError' | 'ValueError' | 'TypeError' | 'AttributeError';
  readonly at: Span;
  /** What was looked up and not found. */
  readonly key?: Value;
}

/** Whatever an expression can come to. */
export type Value = Scalar | Box | Routine | Crash | typeof UNKNOWN;

/** Looks into a box at one moment. Undefined when its contents are unknown. */
export type Look = (box: Box) => Contents | undefined;

/** Whether a value is a box, and of one of the `types` if any are given. */
export function isBox(value: Value | undefined, ...types: Box['type'][]): value is Box {
  return typeof value === 'object' && value?.kind === 'box' && (types.length === 0 || types.includes(value.type));
}

/** Whether a value is a dict or a row. */
function isCollection(value: Value | undefined): value is Box {
  return typeof value === 'object' && value?.kind === 'box' && value.type !== 'object' && value.type !== 'class';
}

/** Whether a value is a crash. */
export function isCrash(value: Value | undefined): value is Crash {
  return typeof value === 'object' && value?.kind === 'crash';
}

/** Whether a value is a function of the draft. */
export function isRoutine(value: Value | undefined): value is Routine {
  return typeof value === 'object' && value?.kind === 'routine';
}

/** Whether a box is looked into by key, as against by position. */
export function isKeyed({ type }: Box): boolean {
  return type === 'dict' || type === 'object' || type === 'class';
}

/** The key under which a value is filed. Equal tuples share one. */
export function keyOf(value: Value): unknown {
  return typeof value === 'object' && isBox(value, 'tuple')
    ? `\0${entriesOf(value).map((entry) => String(entry.value))}`
    : value;
}

/** What a box holds before the first turn. */
export function entriesOf(box: Value | undefined): Entry[] {
  return isBox(box) ? [...(box.contents?.values() ?? [])] : [];
}

/** The contents of a row. */
export function rowContents(values: readonly Value[], places: readonly Span[] = []): Contents {
  const contents: Contents = new Map();
  for (const value of values)
    contents.set(contents.size, { key: contents.size, value, valueAt: places[contents.size] });
  return contents;
}

/** A new list, tuple or set. */
export function makeRow(type: RowType, values: readonly Value[], at: Span, places?: readonly Span[]): Box {
  return { kind: 'box', type, contents: rowContents(type === 'set' ? [...new Set(values)] : values, places), at };
}

/** A new dict. A repeated key keeps its last value. */
export function makeDict(entries: readonly Entry[], at: Span): Box {
  return { kind: 'box', type: 'dict', contents: new Map(entries.map((entry) => [keyOf(entry.key), entry])), at };
}

/** What a `for` would go through, or undefined when that is not known. */
export function itemsOf(value: Value | undefined, look: Look): Value[] | undefined {
  if (typeof value === 'string') return [...value];
  if (!isCollection(value)) return undefined;
  const contents = look(value);
  if (!contents) return undefined;
  const items: Value[] = [];
  const isDict = value.type === 'dict';
  for (const entry of contents.values()) items.push(isDict ? entry.key : entry.value);
  return items;
}

/** Whether an `if` takes the value for true. */
export function truthOf(value: Value, look: Look): boolean | undefined {
  if (value === UNKNOWN) return undefined;
  if (!isCollection(value)) return Boolean(value);
  const contents = look(value);
  return contents && contents.size > 0;
}

/** Python's `==`. Boxes inside boxes are compared to a small depth only. */
export function areEqual(left: Value, right: Value, look: Look, depth = 3): boolean | undefined {
  if (left === UNKNOWN || right === UNKNOWN) return undefined;
  if (left === right) return true;
  if (typeof left === 'boolean' || typeof right === 'boolean') {
    return (typeof left === 'number' || typeof right === 'number') && Number(left) === Number(right);
  }
  if (!isCollection(left) || !isBox(right, left.type)) return false;
  const [ours, theirs] = [look(left), look(right)];
  if (!ours || !theirs || depth === 0) return undefined;
  if (ours.size !== theirs.size) return false;
  return allOf([...ours], ([key, { value }]) => {
    if (left.type === 'set') return contains(right, value, look);
    const other = theirs.get(key);
    return other !== undefined && areEqual(value, other.value, look, depth - 1);
  });
}

/** Python's `in`, for a box. */
export function contains(box: Box, wanted: Value, look: Look): boolean | undefined {
  const contents = look(box);
  if (!contents || wanted === UNKNOWN || box.type === 'object' || box.type === 'class') return undefined;
  if (box.type === 'dict') return contents.has(keyOf(wanted)) || (contents.has(UNKNOWN) ? undefined : false);
  return negated(allOf(contents.values(), ({ value }) => negated(areEqual(value, wanted, look, 2))));
}

/** "All" in a logic with three values: false if any is false, or else unknown if any is unknown. */
export function allOf<T>(items: Iterable<T>, test: (item: T) => boolean | undefined): boolean | undefined {
  let result: boolean | undefined = true;
  for (const item of items) {
    const truth = test(item);
    if (truth === false) return false;
    if (truth === undefined) result = undefined;
  }
  return result;
}

/** "Not" in a logic with three values. */
export function negated(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}

/** Python's `str`, for the values whose text is plain. */
export function textOf(value: Value): string | undefined {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null) return 'None';
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}
