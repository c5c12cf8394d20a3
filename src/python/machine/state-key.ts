/**
 * Writes a paused program down as a string, so that two states are the same exactly when their keys are.
 *
 * The objects that were there at the first pause are *fixed*: each goes by its identity, and its
 * contents are written only if they have changed. The rest are numbered as they are met. With
 * `Guesses`, the key also leaves out what no turn has been seen to need (see `heap.ts`), and lists
 * those places, so that the next turn can conceal them.
 */
import { type Code, Op } from './code.js';
import { Concealed, type Cut, heap, type Level, type Source } from './heap.js';
import { callOf, FRAME, Frame } from './interpreter.js';
import {
  Collection,
  HeapObject,
  Native,
  PyClass,
  PyDict,
  PyFloat,
  PyFunction,
  PyIterator,
  PyList,
  PySet,
  type PyValue,
  Scope,
} from './values.js';

type Content = HeapObject['data'];

const MOST_TIDINGS = 5000;

/** What a search has learnt about which values matter. It starts by guessing that none does. */
export class Guesses {
  readonly setOrder: Source = { level: 'shown', cap: -Infinity, isOrder: true };
  /** Whether a function has been seen to call itself, by way of others or not, with something left to do afterwards. */
  recurses = false;
  private readonly variables = new Map<Code, Source[]>();
  private readonly others = new Map<unknown, Source>();

  private readonly tidings = new Map<string, unknown>();

  /** With `level` `exact`, nothing is ever left out. Texts that are only shown are kept apart if `tell` gives different results for them, as for a win and a loss. */
  constructor(
    readonly level: Level = 'unused',
    private readonly tell: (text: string) => unknown = () => undefined,
  ) {}

  /** What is kept of a value that is only shown. */
  outlineOf(value: PyValue | undefined): unknown {
    if (typeof value !== 'string') return value === null ? null : typeof value;
    if (this.tidings.size > MOST_TIDINGS) this.tidings.clear();
    if (!this.tidings.has(value)) this.tidings.set(value, this.tell(value));
    return this.tidings.get(value) ?? 'string';
  }

  variablesOf(code: Code): Source[] {
    let sources = this.variables.get(code);
    if (!sources) {
      sources = code.names.map((_, slot) => ({ level: code.stored.has(slot) ? this.level : 'exact', cap: -Infinity }));
      this.variables.set(code, sources);
    }
    return sources;
  }

  /** The numbers that are kept under one name, as an attribute or in a dict, or the order of the lists from one instruction, or whether its call returns. */
  of(what: string | object | undefined): Source {
    let source = this.others.get(what);
    if (!source) {
      source = {
        level: this.level === 'exact' ? 'exact' : 'shown',
        cap: -Infinity,
        ...(typeof what !== 'string' && { isOrder: true }),
      };
      this.others.set(what, source);
    }
    return source;
  }

  /** How often each item is in the lists whose order is `order`. */
  repeatsOf(order: Source): Source {
    if (!this.others.has(order)) this.others.set(order, { ...order, length: { level: 'shown', cap: -Infinity } });
    return this.of(order);
  }
}

/** Whether a guess leaves out this value. An object is left out only while it is never used, and a count only above its cap. */
export function isLeftOut(value: PyValue | undefined, { level, cap }: Source): boolean {
  if (level === 'unused') return true;
  if (level === 'shown') return value !== undefined && !(value instanceof HeapObject);
  return level === 'capped' && typeof value === 'number' && value > cap;
}

/** A key, with the values and the orders that it leaves out. */
export interface Keyed {
  readonly key: string;
  readonly values: readonly (readonly [owner: HeapObject, at: number, source: Source])[];
  readonly orders: readonly (readonly [list: Collection, source: Source])[];
  readonly cut: Cut | undefined;
}

/** The objects that go by their identity. */
export interface Fixed {
  /** Those with a lower serial. */
  readonly before: number;
  /** Each that has ever been written to, with its contents at the first pause. */
  readonly originals: Map<HeapObject, Content>;
}

const MARKS = { leftOut: 0, float: 1, fresh: 2, seen: 3, end: 4, returnsNone: 5, unset: 6, small: 7 } as const;
/** Numbers below this are written as themselves. */
const SMALL = 32;

/** Writes the keys of one program. */
export class KeyWriter {
  /** A number for each string, number, code and fixed object. */
  private readonly ids = new Map<unknown, number>();
  private units: number[] = [];
  private met = new Map<HeapObject, number>();
  private values: [HeapObject, number, Source][] = [];
  private orders: [Collection, Source][] = [];
  private fixed: Fixed | undefined;
  private guesses: Guesses | undefined;

  /** `written` are the fixed objects that may have changed. With guesses, each `Concealed` that is met is taken out of its wrapping. */
  keyOf(
    top: Frame,
    roots: readonly HeapObject[],
    fixed?: Fixed,
    written: readonly HeapObject[] = [],
    guesses?: Guesses,
  ): Keyed {
    this.units = [];
    this.met = new Map();
    this.values = [];
    this.orders = [];
    this.fixed = fixed;
    this.guesses = guesses;
    const cut = this.stack(top);
    for (const root of roots) this.value(root);
    for (const object of written) {
      const original = fixed?.originals.get(object) as Content;
      const isShuffled = object instanceof Collection && object.shuffledBy && object.data.length > 1;
      if (
        !isShuffled &&
        original.length === object.data.length &&
        original.every((each, at) => each === object.data[at])
      )
        continue;
      this.number(this.id(object));
      this.contents(object, original);
    }
    // A map is walked in the order of insertion, so the objects that are met on the way join the walk.
    for (const object of this.met.keys()) {
      this.value(object instanceof PyClass ? object.name : object.type);
      this.number(this.id(object.shape));
      this.value(object.attributes);
      if (object instanceof Frame) this.value(object.scope);
      this.contents(object);
    }
    const { units } = this;
    let key = '';
    for (let at = 0; at < units.length; at += 4096)
      key += String.fromCharCode.apply(null, units.length > 4096 ? units.slice(at, at + 4096) : units);
    return { key, values: this.values, orders: this.orders, cut };
  }

  /**
   * Rooms that call each other must not make each state new. So a caller with nothing left to do is left
   * out, and so is one that has never been returned to.
   */
  private stack(top: Frame): Cut | undefined {
    const guesses = this.guesses?.level === 'exact' ? undefined : this.guesses;
    const kept: Code[] = [];
    let isDropping = false;
    for (let frame: Frame | null = top; frame; frame = callerOf(frame)) {
      const rest = frame === top || !guesses ? undefined : restOf(frame);
      if (rest === 'drops' && !isDropping) this.number(MARKS.returnsNone);
      isDropping = rest === 'drops' || (isDropping && rest === 'passes');
      if (rest) continue;
      const source = frame !== top && guesses?.recurses ? guesses.of(callOf(frame)) : undefined;
      if (source && source.level !== 'exact' && top.scope.code.file !== undefined) {
        let isHandled = false;
        for (let each: Frame | null = frame; each && !isHandled; each = callerOf(each))
          isHandled = !!callOf(each).handler;
        for (const mark of [MARKS.leftOut, Number(isHandled)]) this.number(mark);
        return { frame, source };
      }
      if (guesses && kept.includes(frame.scope.code)) guesses.recurses = true;
      kept.push(frame.scope.code);
      this.value(frame.scope);
      for (let at = FRAME.next; at < frame.data.length; at++) this.value(frame.data[at]);
      this.number(MARKS.end);
    }
    this.number(MARKS.end);
    return undefined;
  }

  private contents(object: HeapObject, original?: Content): void {
    const { data } = object;
    const { guesses } = this;
    if (guesses && object instanceof Scope) {
      const sources = guesses.variablesOf(object.code);
      for (let at = 0; at < data.length; at++) {
        const value = data[at];
        const isConstant =
          value instanceof HeapObject &&
          (value === original?.[at] ||
            value instanceof PyFunction ||
            value instanceof PyClass ||
            value instanceof Scope);
        if (isConstant) this.value(value);
        else this.guessed(object, at, sources[at] as Source);
      }
    } else if (guesses && object instanceof PyDict) {
      for (let at = 0; at < data.length; at++) {
        const value = data[at];
        const name = at % 2 === 1 && data[at - 1];
        const isCount =
          typeof name === 'string' &&
          (value instanceof Concealed || (typeof value === 'number' && value !== original?.[at]));
        if (isCount) this.guessed(object, at, guesses.of(name));
        else this.value(value);
      }
    } else for (const item of guesses ? this.inKeyOrder(object, guesses) : data) this.value(item);
    this.number(MARKS.end);
  }

  private inKeyOrder(object: HeapObject, guesses: Guesses): Content {
    const { data } = object;
    const source =
      object instanceof PySet ? guesses.setOrder : object instanceof PyList ? guesses.of(object.site) : undefined;
    if (object instanceof Collection && !heap.repeating.includes(object)) heap.needsRepeats(object.shuffledBy);
    if (!source || source.level === 'exact' || data.length < 2) {
      const shuffledBy =
        object instanceof PyIterator || (object instanceof Collection && data.length > 1)
          ? object.shuffledBy
          : undefined;
      return shuffledBy ? heap.needs(shuffledBy, 'exact') : data;
    }
    if (data.every((item) => typeof item === 'string')) {
      const sorted = sortedTexts(data as string[]);
      const repeats = sorted.some(isRepeat) ? guesses.repeatsOf(source) : undefined;
      const isHidden = repeats?.length && repeats.level !== 'exact' && repeats.length.level !== 'exact';
      if (object instanceof PyList) this.orders.push([object, isHidden ? repeats : source]);
      return isHidden
        ? [...new Set(sorted), Math.min(data.length, Math.max(0, repeats.length.cap + 1)), undefined]
        : sorted;
    }
    if (object instanceof PyList) {
      heap.needsRepeats(object.shuffledBy);
      this.orders.push([object, source]);
    }
    // Any order would be sound. One that looks at what the items hold joins more states.
    const rank = (item: PyValue | undefined): number => {
      if (!(item instanceof HeapObject) || this.isFixed(item))
        return this.id(item instanceof PyFloat ? item.value : item);
      return this.id((item.attributes ?? item).data.filter((part) => typeof part === 'string').join());
    };
    return data
      .map((item) => [rank(item), item] as const)
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  }

  /** What was concealed may go only where no more of it is wanted than is known. */
  private guessed(owner: HeapObject, at: number, source: Source): void {
    let value = owner.data[at];
    if (value instanceof Concealed) {
      const { level, cap } = source;
      const isKnown =
        level === 'unused' ||
        (level === 'shown'
          ? value.level !== 'unused'
          : level === 'capped' && value.level === 'capped' && value.sources.every((each) => each.cap >= cap));
      if (!isKnown) value.isNeeded(level === 'capped' && typeof value.value !== 'number' ? 'exact' : level, cap);
      value = value.value;
      owner.data[at] = value;
    }
    if (!isLeftOut(value, source)) return void this.value(value);
    this.values.push([owner, at, source]);
    this.number(MARKS.leftOut);
    if (source.level === 'shown') this.number(this.id(this.guesses?.outlineOf(value)));
  }

  private value(value: PyValue | undefined): void {
    if (value === undefined) return void this.number(MARKS.unset);
    if (typeof value === 'number' && value >= 0 && value < SMALL) return void this.number(MARKS.small + value);
    if (typeof value !== 'object' || value === null) return void this.number(this.id(value));
    if (value instanceof Concealed) return void (this.guesses ? value.isNeeded() : this.value(value.value));
    if (value instanceof PyFloat) {
      this.number(MARKS.float);
      return void this.number(this.id(Object.is(value.value, -0) ? '-0' : value.value));
    }
    if (this.isFixed(value)) return void this.number(this.id(value));
    const seen = this.met.get(value);
    if (seen === undefined) this.met.set(value, this.met.size);
    this.number(seen === undefined ? MARKS.fresh : MARKS.seen);
    if (seen !== undefined) this.number(seen);
  }

  private isFixed(object: HeapObject): boolean {
    return (
      object.serial < (this.fixed?.before ?? 0) ||
      object instanceof Native ||
      (object instanceof PyClass && object.isNative)
    );
  }

  private id(value: unknown): number {
    let id = this.ids.get(value);
    if (id === undefined) {
      id = MARKS.small + SMALL + this.ids.size;
      this.ids.set(value, id);
    }
    return id;
  }

  /** Seven bits to a character, which keeps a key at one byte for each. */
  private number(value: number): void {
    let rest = value;
    for (; rest >= 128; rest >>>= 7) this.units.push(128 | (rest & 127));
    this.units.push(rest);
  }
}

const isRepeat = (text: string, at: number, sorted: readonly string[]): boolean => at > 0 && text === sorted[at - 1];

/** An inventory is short, and for that the built-in sort takes several times as long. */
function sortedTexts(texts: readonly string[]): string[] {
  if (texts.length > 20) return texts.toSorted();
  const sorted = texts.slice();
  for (let next = 1; next < sorted.length; next++) {
    const text = sorted[next] as string;
    let at = next;
    for (; at > 0 && (sorted[at - 1] as string) > text; at--) sorted[at] = sorted[at - 1] as string;
    sorted[at] = text;
  }
  return sorted;
}

function callerOf(frame: Frame): Frame | null {
  return frame.data[FRAME.caller] as Frame | null;
}

/** Whether all that a caller has left to do is to pass on the result, or to drop it and return `None`. */
function restOf({ scope, data }: Frame): 'passes' | 'drops' | undefined {
  const { instructions } = scope.code;
  let at = data[FRAME.next] as number;
  if (data.length > FRAME.stack || data[FRAME.result] !== undefined || instructions[at - 1]?.handler) return undefined;
  if (instructions[at]?.op === Op.Return) return 'passes';
  if (instructions[at++]?.op !== Op.Pop) return undefined;
  for (
    let next = instructions[at];
    next?.op === Op.LeaveLoop || (next?.op === Op.Jump && next.a > at);
    next = instructions[at]
  )
    at = next.op === Op.Jump ? next.a : at + 1;
  const [last, end] = [instructions[at], instructions[at + 1]];
  return last?.op === Op.Constant && last.value === null && end?.op === Op.Return ? 'drops' : undefined;
}
