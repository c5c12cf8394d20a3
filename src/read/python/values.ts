/** Looks into the values that the machine has built. What is read holds only until the machine is next used. */
import type { Code } from '../../python/machine/code.js';
import { Concealed } from '../../python/machine/heap.js';
import { FRAME, type Frame } from '../../python/machine/interpreter.js';
import {
  Collection,
  HeapObject,
  PyClass,
  PyDict,
  PyFunction,
  type PyValue,
  Scope,
} from '../../python/machine/values.js';
import { directionIn } from './words.js';

/** Where one value is kept: in a variable, an attribute, an entry of a dict, or a place in a list. */
export interface Cell {
  readonly owner: HeapObject;
  /** Its place in the owner's `data`. In a dict, its key is just before. */
  readonly at: number;
  readonly key: PyValue;
  readonly value: PyValue;
}

/** A variable of some code, and then the keys or attributes that lead on from it. */
export interface Path {
  readonly code: Code;
  readonly keys: readonly PyValue[];
}

/** The keys under which a record has its own name. */
export const NAME_KEY = /^_*(name|title|room|room_?name|id|label)_?$/i;

const MOST_CELLS = 100_000;
const NEAREST_CALLS = 40;

function plain(value: PyValue | undefined): PyValue | undefined {
  return value instanceof Concealed ? value.value : value;
}

/** What a value holds. Nothing of the library's own is listed. */
export function cellsOf(holder: PyValue | undefined): Cell[] {
  if (!(holder instanceof HeapObject)) return [];
  const owner = holder instanceof PyDict || holder instanceof Collection ? holder : (holder.attributes ?? holder);
  const names = owner instanceof Scope && owner.code.file !== undefined ? owner.code.names : undefined;
  const step = owner instanceof PyDict ? 2 : 1;
  const length = names || step === 2 || owner instanceof Collection ? Math.min(owner.data.length, MOST_CELLS) : 0;
  const cells: Cell[] = [];
  for (let at = step - 1; at < length; at += step) {
    const [key = null, value] = [names ? names[at] : step === 2 ? owner.data[at - 1] : at, plain(owner.data[at])];
    if (value !== undefined && !(names && /^(\.|__)/.test(key as string))) cells.push({ owner, at, key, value });
  }
  return cells;
}

/** Whether a value is an instance of a class of the program's. */
export function isObject(value: PyValue | undefined): value is HeapObject {
  return value instanceof HeapObject && value.attributes !== undefined && !(value instanceof PyClass);
}

/** The calls that are under way in the program's own code, the innermost first. */
export function callsOf(top: Frame): Frame[] {
  const frames: Frame[] = [];
  for (
    let frame: Frame | null = top;
    frame && frames.length < NEAREST_CALLS;
    frame = frame.data[FRAME.caller] as Frame | null
  )
    if (frame.scope.code.file !== undefined) frames.push(frame);
  return frames;
}

/** The scopes that a frame and its callers can see, the outermost first. Of several calls of one function, the latest counts. */
export function scopesOf(top: Frame): Scope[] {
  const scopes = new Map<Code, Scope>();
  for (const frame of callsOf(top))
    for (let scope: Scope | null = frame.scope; scope && !scopes.has(scope.code); scope = scope.data[0] as Scope | null)
      scopes.set(scope.code, scope);
  return [...scopes.values()]
    .reverse()
    .sort((a, b) => Number(b.code.kind === 'module') - Number(a.code.kind === 'module'));
}

/** Every cell that some scopes reach within `depth` steps, by its shortest path from the outermost that does. */
export function reachedFrom(scopes: readonly Scope[], depth: number): { path: Path; cell: Cell }[] {
  const seen = new Set<PyValue>(scopes);
  return scopes.flatMap((scope) => {
    const found = cellsOf(scope).map((cell) => ({ path: { code: scope.code, keys: [cell.key] }, cell }));
    for (const { path, cell } of found) {
      if (!(cell.value instanceof HeapObject) || seen.has(cell.value)) continue;
      if (path.keys.length >= depth || found.length > MOST_CELLS) break;
      seen.add(cell.value);
      for (const inner of cellsOf(cell.value))
        found.push({ path: { ...path, keys: [...path.keys, inner.key] }, cell: inner });
    }
    return found;
  });
}

/** The cell that a path leads to now. */
export function cellAt(top: Frame, { code, keys }: Path): Cell | undefined {
  let owner: Scope | undefined;
  for (let frame: Frame | null = top; frame && !owner; frame = frame.data[FRAME.caller] as Frame | null)
    for (let scope: Scope | null = frame.scope; scope && !owner; scope = scope.data[0] as Scope | null)
      if (scope.code === code) owner = scope;
  const [key = null] = keys;
  const at = code.slots.get(key as string) ?? -1;
  const value = plain(owner?.data[at]);
  let cell = owner && value !== undefined ? ({ owner, at, key, value } as Cell) : undefined;
  for (let step = 1; cell && step < keys.length; step++)
    cell = cellsOf(cell.value).find((each) => each.key === keys[step]);
  return cell;
}

/** The name that a text, a number, a record, an object or a function goes by. */
export function nameIn(value: PyValue | undefined): string | undefined {
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  if (value instanceof PyFunction) return value.code.name;
  if (value instanceof PyClass || value instanceof Scope) return undefined;
  const texts = cellsOf(value).filter((cell) => typeof cell.value === 'string' && !directionIn(cell.key));
  const name = (texts.find(({ key }) => typeof key === 'string' && NAME_KEY.test(key)) ?? texts[0])?.value;
  return (name as string | undefined) ?? (isObject(value) ? value.type.name : undefined);
}
