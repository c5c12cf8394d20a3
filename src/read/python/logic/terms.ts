/**
 * The summary of a game's turn. Each thing that a turn can do is a step, and each step has a guard:
 * a formula over what is typed and what the variables held when the turn began. In
 *
 *     words = input().split()
 *     if words[0] == 'go':
 *         room = rooms[room][words[1]]
 *
 * the one step is "assign `rooms[room][split(typed)[1]]` to room", and its guard is
 * `split(typed)[0] == 'go'`. Local variables and calls have been resolved away.
 */
import type { RowType, Span } from '../syntax/tree.js';
import { type Box, UNKNOWN, type Value } from './values.js';

/** One variable of one scope. */
export interface Cell {
  readonly name: string;
}

/** One call of `input`. */
export interface Input {
  readonly at: Span;
  readonly prompt: Term;
}

/** The shape of a term. */
export type Form =
  | { readonly kind: 'constant'; readonly value: Value }
  | { readonly kind: 'typed'; readonly input: Input }
  /** What a variable held when the turn began. */
  | { readonly kind: 'held'; readonly cell: Cell; readonly initial: Term; readonly at: Span }
  /** The variable of a comprehension. That of an inner one has a higher `level`. */
  | { readonly kind: 'bound'; readonly level: number }
  /** `time` counts the writes that come before it in the turn. */
  | { readonly kind: 'operation'; readonly operator: string; readonly time: number; readonly at: Span }
  /** A new box. A dict's parts are its keys and values in turn. */
  | {
      readonly kind: 'box';
      readonly type: Box['type'];
      readonly at: Span;
      readonly places?: readonly Span[];
      readonly parent?: Box;
    }
  /** The parts are a source, a bound variable, and a row of the elements that each item yields. */
  | { readonly kind: 'each'; readonly type: RowType | 'dict'; readonly time: number; readonly at: Span }
  /** The parts are a test and two values. */
  | { readonly kind: 'choice'; readonly time: number }
  /** Python's `and` and `or`. */
  | { readonly kind: 'and' | 'or'; readonly time: number }
  /** Its first part is the guard that it narrows, and its second is a test. `level` counts such narrowings. */
  | { readonly kind: 'guard'; readonly level: number; readonly time: number }
  /** One of its parts, which are guards, holds. */
  | { readonly kind: 'any' }
  /** Its part raises one of these errors, or any error if there are none. */
  | { readonly kind: 'fails'; readonly errors: readonly string[] };

/** A formula. Terms share their parts, so they form a graph with no cycles. */
export type Term = Form & {
  readonly parts: readonly Term[];
  readonly depth: number;
  /** Its value is made from typed text. */
  readonly isTyped: boolean;
  /** The lowest level of the comprehensions' variables that are loose in it. While finite, it has no one value. */
  readonly loose: number;
  /** Its place among the terms of the finished turn, or -1. Suppositions file its value there. */
  slot: number;
};

/** A change to a box. */
export interface Write {
  readonly kind: 'write';
  readonly target: Term;
  readonly method: string;
  readonly args: readonly Term[];
}

/** What a step does. */
export type Action =
  | Write
  | { readonly kind: 'assign'; readonly cell: Cell; readonly value: Term }
  | { readonly kind: 'say'; readonly value: Term }
  | { readonly kind: 'ask'; readonly input: Input }
  /** Works out a value, which may crash. */
  | { readonly kind: 'check'; readonly value: Term }
  /** Does something that the reader does not follow. */
  | { readonly kind: 'unfollowed' };

/** One thing that a turn can do, and when it does. */
export type Step = Action & {
  readonly guard: Term;
  readonly at: Span;
  /** The test of the innermost branch around it. */
  readonly testAt: Span | undefined;
};

/** One pass of a game's main loop, followed by whatever comes after the loop. */
export interface Turn {
  /** The first line of the loop. */
  readonly at: Span;
  readonly steps: readonly Step[];
  readonly writes: readonly (Step & Write)[];
  /** How many of the steps are inside the loop. */
  readonly stepsInLoop: number;
  readonly writesInLoop: number;
  /** Holds when another turn follows. */
  readonly goesOn: Term;

  /** For each variable that the loop assigns, what it holds as the next turn begins. */
  readonly carried: ReadonlyMap<Term & { kind: 'held' }, Term>;
  /** The functions that stand for rooms, in a game with one for each. */
  readonly stations: ReadonlyMap<string, Span>;
}

/** A deeper formula is treated as unknown, so that folding one cannot overflow the stack. */
const DEEPEST_TERM = 600;

/** A term with a known value. */
export function constant(value: Value): Term {
  return makeTerm({ kind: 'constant', value });
}

/** The guard of what always happens. */
export const ALWAYS = constant(true);
/** The guard of what never happens. */
export const NEVER = constant(false);
/** A term about which nothing is known. */
export const OPAQUE = constant(UNKNOWN);

/** A term of a given form. */
export function makeTerm(form: Form, parts: readonly Term[] = []): Term {
  let depth = form.kind === 'held' ? form.initial.depth : 0;
  let isTyped = form.kind === 'typed' || (form.kind === 'held' && form.initial.isTyped);
  let loose = form.kind === 'bound' ? form.level : Infinity;
  parts.forEach((part, place) => {
    depth = Math.max(depth, part.depth);
    isTyped ||= part.isTyped && !(form.kind === 'choice' && place === 0);
    loose = Math.min(loose, part.loose);
  });
  if (form.kind === 'each' && loose === parts[1]?.loose) loose = Infinity;
  if (depth >= DEEPEST_TERM) return OPAQUE;
  // Every term has every field, in one order. Folding is twice as fast when all terms share a layout.
  const { kind, value, input, cell, initial, operator, time, at, type, places, parent, level, errors } = form as Record<
    string,
    unknown
  >;
  return {
    kind,
    parts,
    slot: -1,
    depth: depth + 1,
    isTyped,
    loose,
    value,
    input,
    cell,
    initial,
    operator,
    time,
    at,
    type,
    places,
    parent,
    level,
    errors,
  } as Term;
}

/** The terms that a step mentions, apart from its guard. */
export function termsOfStep(step: Step): readonly Term[] {
  if (step.kind === 'write') return [step.target, ...step.args];
  return 'value' in step ? [step.value] : [];
}

/** Every term within some terms, each once. Only the parts that `enters` accepts are gone into. */
export function termsWithin(roots: readonly Term[], enters: (part: Term) => boolean = () => true): Set<Term> {
  const found = new Set(roots);
  for (const term of found) {
    for (const part of term.parts) if (enters(part)) found.add(part);
    if (term.kind === 'held') found.add(term.initial);
  }
  return found;
}
