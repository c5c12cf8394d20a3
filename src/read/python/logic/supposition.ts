/**
 * Folds the formulas of a turn under a supposition, such as "the player is in the Cellar, holds
 * nothing and types `get rope`". A formula that the supposition does not settle stays unknown.
 */
import type { Budget } from './budget.js';
import { changed } from './collections.js';
import { operate } from './operations.js';
import type { Cell, Input, Step, Term, Write } from './terms.js';
import {
  allOf,
  type Box,
  type Contents,
  entriesOf,
  isBox,
  isCrash,
  itemsOf,
  type Look,
  makeDict,
  makeRow,
  negated,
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
  private readonly folded = new Map<Term, Value>();
  private readonly bound = new Map<Term, Value>();
  private readonly history = new Map<Box, { time: number; contents: Contents | undefined }[]>();
  private settled = 0;

  constructor(state: State, answer: (input: Input) => Value, writes: readonly (Step & Write)[], budget: Budget) {
    this.state = state;
    this.answer = answer;
    this.writes = writes;
    this.budget = budget;
  }

  /** What a term comes to. */
  value(term: Term): Value {
    if (term.kind === 'constant') return term.value;
    const known = this.folded.get(term);
    if (known !== undefined) return known;
    this.budget.spend(1 + term.parts.length);
    const value = this.fold(term);
    if (!term.isOpen || this.bound.size === 0) this.folded.set(term, value);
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
    return (box) => {
      while (this.settled < time) this.settle(this.settled++);
      const latest = this.history.get(box)?.findLast((version) => version.time < time);
      const contents = latest ? latest.contents : (this.state.boxes.get(box) ?? box.contents);
      this.budget.spend(box.type === 'dict' ? 1 : 1 + (contents?.size ?? 0));
      return contents;
    };
  }

  /** The boxes that the first `time` writes change, with their contents where those are known. */
  changes(time: number): Map<Box, Contents> {
    while (this.settled < time) this.settle(this.settled++);
    const changes = new Map<Box, Contents>();
    for (const [box, versions] of this.history) {
      const contents = versions.findLast((version) => version.time < time && version.contents)?.contents;
      if (contents) changes.set(box, contents);
    }
    return changes;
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
    this.history.set(box, [...(this.history.get(box) ?? []), { time, contents }]);
  }

  private fold(term: Term): Value {
    const [first = term, second = term, third = term] = term.parts;
    switch (term.kind) {
      case 'constant':
        return term.value;
      case 'typed':
        return this.answer(term.input);
      case 'held':
        return this.state.cells.has(term.cell) ? (this.state.cells.get(term.cell) ?? null) : this.value(term.initial);
      case 'bound':
        return this.bound.has(term) ? (this.bound.get(term) ?? null) : UNKNOWN;
      case 'operation':
        return this.charged(operate(term.operator, this.values(term.parts), this.lookAt(term.time), term.at));
      case 'box':
        return this.build(term);
      case 'each':
        return this.each(term, first, second, third);
      case 'choice':
        return this.choose(first, second, third, term.time);
      case 'and':
      case 'or':
        return this.shortCircuit(first, second, term.kind === 'or', term.time);
      case 'guard':
        return allOf(term.parts, (part) => this.holds(part, term.time)) ?? UNKNOWN;
      case 'any':
        return negated(allOf(term.parts, (part) => negated(this.holds(part)))) ?? UNKNOWN;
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
    const outer = new Map(this.bound);
    // What was folded with the variable unbound must not be mistaken for its value now.
    for (const term of outer.size === 0 ? this.folded.keys() : []) if (term.isOpen) this.folded.delete(term);
    const rows = items.map((item) => {
      this.bound.set(variable, item);
      return this.value(yielded);
    });
    this.bound.delete(variable);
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
