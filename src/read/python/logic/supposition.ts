/**
 * Folds the formulas of a turn under a supposition, such as "the player is in the Cellar, holds
 * nothing and types `get rope`". A formula that the supposition does not settle stays unknown.
 */
import type { Budget } from './budget.js';
import { changed } from './collections.js';
import { operate } from './operations.js';
import type { Cell, Input, Step, Term, Write } from './terms.js';
import {
  type Box,
  type Contents,
  entriesOf,
  isBox,
  isCrash,
  itemsOf,
  type Look,
  makeDict,
  makeRow,
  truthOf,
  UNKNOWN,
  type Value,
} from './values.js';

/** How things are supposed to stand as a turn begins, where that differs from the start of the game. */
export interface State {
  readonly cells: ReadonlyMap<Cell, Value>;
  readonly boxes: ReadonlyMap<Box, Contents>;
}

/** The start of the game. */
export const AT_START: State = { cells: new Map(), boxes: new Map() };

/** Errors that an `except` catches under another name. */
const CAUGHT_AS: Readonly<Record<string, string>> = { KeyError: 'LookupError', IndexError: 'LookupError' };

/** One supposition, with the formulas folded so far. */
export class Supposition {
  readonly state: State;
  private readonly answer: (input: Input) => Value;
  private readonly writes: readonly (Step & Write)[];
  private readonly budget: Budget;
  /** The values of the terms that have a slot, and of those that have none yet. */
  private readonly slots: (Value | undefined)[];
  private unslotted: Map<Term, Value> | undefined;
  /** The variables of the comprehensions being folded. */
  private bound: Map<Term, Value> | undefined;
  private readonly looks: Look[] = [];
  /** The writes that happen, with what each leaves in its box. */
  private readonly history: { time: number; box: Box; contents: Contents | undefined }[] = [];
  private settled = 0;

  constructor(
    state: State,
    answer: (input: Input) => Value,
    writes: readonly (Step & Write)[],
    budget: Budget,
    slots = 0,
  ) {
    this.slots = new Array(slots);
    this.state = state;
    this.answer = answer;
    this.writes = writes;
    this.budget = budget;
  }

  /** What a term comes to. */
  value(term: Term): Value {
    if (term.kind === 'constant') return term.value;
    const isLoose = term.loose < Infinity && this.bound !== undefined;
    const hasSlot = term.slot >= 0 && term.slot < this.slots.length;
    const known = isLoose ? undefined : hasSlot ? this.slots[term.slot] : this.unslotted?.get(term);
    if (known !== undefined) return known;
    this.budget.spend(1 + term.parts.length);
    const value = this.fold(term);
    if (isLoose) return value;
    if (hasSlot) this.slots[term.slot] = value;
    else this.unslotted = (this.unslotted ?? new Map()).set(term, value);
    return value;
  }

  /** Whether a guard holds. Nothing after a crash is reached. */
  holds(guard: Term, time = 0): boolean | undefined {
    const value = this.value(guard);
    if (typeof value === 'boolean') return value;
    return isCrash(value) ? false : truthOf(value, this.lookAt(time));
  }

  /** Looks into boxes as they are after the first `time` writes of the turn. */
  lookAt(time: number): Look {
    this.looks[time] ??= (box) => {
      while (this.settled < time) this.settle(this.settled++);
      const latest =
        this.history.length > 0 ? this.history.findLast((one) => one.box === box && one.time < time) : undefined;
      const contents = latest ? latest.contents : (this.state.boxes.get(box) ?? box.contents);
      this.budget.spend(this.history.length + (box.type === 'dict' ? 1 : (contents?.size ?? 1)));
      return contents;
    };
    return this.looks[time];
  }

  /** The boxes that the first `time` writes change, with their contents where those are known. */
  changes(time: number): [Box, Contents][] {
    while (this.settled < time) this.settle(this.settled++);
    return this.history.flatMap(({ box, contents, time: when }) => (contents && when < time ? [[box, contents]] : []));
  }

  private settle(time: number): void {
    const write = this.writes[time];
    const happens = write && this.holds(write.guard);
    if (!write || happens === false) return;
    const box = this.value(write.target);
    const args = write.args.map((arg) => this.value(arg));
    if (!isBox(box) || args.some(isCrash)) return;
    const look = this.lookAt(time);
    const before = look(box);
    this.budget.spend(before?.size ?? 0);
    // A store that may or may not happen leaves only its own entry in doubt.
    const change = { method: write.method, args: happens ? args : [args[0] ?? null, UNKNOWN], at: write.at };
    const contents =
      before && (happens || write.method === 'store') ? changed(box, new Map(before), change, look) : undefined;
    this.history.push({ time, box, contents });
  }

  private fold(term: Term): Value {
    const { parts } = term;
    // These two are most of the work, so they come before anything is read that they have no use for.
    if (term.kind === 'guard') return this.settles(parts, false, term.time);
    if (term.kind === 'operation') {
      return this.charged(operate(term.operator, this.values(parts), this.lookAt(term.time), term.at));
    }
    const first = parts[0] ?? term;
    const second = parts[1] ?? term;
    const third = parts[2] ?? term;
    switch (term.kind) {
      case 'constant':
        return term.value;
      case 'typed':
        return this.answer(term.input);
      case 'held':
        return this.state.cells.has(term.cell) ? (this.state.cells.get(term.cell) ?? null) : this.value(term.initial);
      case 'bound':
        return this.bound?.has(term) ? (this.bound.get(term) ?? null) : UNKNOWN;
      case 'box':
        return this.build(term);
      case 'each':
        return this.each(term, first, second, third);
      case 'choice':
        return this.choose(first, second, third, term.time);
      case 'and':
      case 'or':
        return this.shortCircuit(first, second, term.kind === 'or', term.time);
      case 'any':
        return this.settles(parts, true, 0);
      case 'fails': {
        const value = this.value(first);
        if (!isCrash(value)) return false;
        return (
          term.errors.length === 0 ||
          term.errors.some((name) => name === value.error || name === CAUGHT_AS[value.error])
        );
      }
    }
  }

  /** "Any" when `settling` is true, and "all" when it is false. */
  private settles(tests: readonly Term[], settling: boolean, time: number): Value {
    let result: Value = !settling;
    for (const test of tests) {
      const truth = this.holds(test, time);
      if (truth === settling) return settling;
      if (truth === undefined) result = UNKNOWN;
    }
    return result;
  }

  private values(terms: readonly Term[]): Value[] {
    return terms.map((term) => this.value(term));
  }

  private charged(value: Value): Value {
    if (typeof value === 'string') this.budget.spend(value.length >> 5);
    else if (isBox(value) && value.type !== 'dict') this.budget.spend(value.contents?.size ?? 0);
    return value;
  }

  private build({ type, parts, at, places = [], parent }: Term & { kind: 'box' }): Value {
    const values = this.values(parts);
    const crash = values.find(isCrash);
    if (crash) return crash;
    if (type === 'object' || type === 'class') return { kind: 'box', type, contents: new Map(), parent, at };
    if (type !== 'dict') return makeRow(type, values, at, places);
    const entries = values.flatMap((key, place) =>
      place % 2 ? [] : [{ key, value: values[place + 1] ?? null, keyAt: places[place], valueAt: places[place + 1] }],
    );
    return makeDict(entries, at);
  }

  private each({ type, time, at }: Term & { kind: 'each' }, source: Term, variable: Term, yielded: Term): Value {
    const whole = this.value(source);
    const items = itemsOf(whole, this.lookAt(time));
    if (!items) return isCrash(whole) ? whole : UNKNOWN;
    const outer = this.bound;
    const bound = new Map(outer);
    this.bound = bound;
    const rows = items.map((item) => {
      bound.set(variable, item);
      return this.value(yielded);
    });
    this.bound = outer;
    if (!rows.every((row) => isBox(row))) return rows.find(isCrash) ?? UNKNOWN;
    const elements = rows.flatMap((row) => entriesOf(row).map(({ value }) => value));
    if (type !== 'dict') return makeRow(type, elements, at);
    return makeDict(
      elements.map(entriesOf).map(([key, value]) => ({ key: key?.value ?? null, value: value?.value ?? null })),
      at,
    );
  }

  private choose(test: Term, whenTrue: Term, whenFalse: Term, time: number): Value {
    const tested = this.value(test);
    if (isCrash(tested)) return tested;
    const truth = this.holds(test, time);
    if (truth !== undefined) return this.value(truth ? whenTrue : whenFalse);
    const value = this.value(whenTrue);
    return value === this.value(whenFalse) && !isCrash(value) ? value : UNKNOWN;
  }

  /** `settling` is the truth that makes the second operand needless: true for `or`, false for `and`. */
  private shortCircuit(first: Term, second: Term, settling: boolean, time: number): Value {
    const left = this.value(first);
    const truth = this.holds(first, time);
    if (isCrash(left) || truth === settling) return left;
    const right = this.value(second);
    if (truth !== undefined) return right;
    return typeof right === 'boolean' && right === settling ? right : UNKNOWN;
  }
}
