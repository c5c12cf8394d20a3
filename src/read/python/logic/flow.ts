/**
 * Keeps track of a walk through the code: the guard under which the current line is reached, the
 * formula that each variable holds, and the steps found so far.
 *
 * Before the main loop, constants are folded at once, which builds the map. Inside it, every variable
 * stands for "what it held when the turn began", so one pass over the loop describes every turn.
 */
import type { Span } from '../syntax/tree.js';
import { type Budget, OverBudget } from './budget.js';
import { changed } from './collections.js';
import { AT_START, Supposition } from './supposition.js';
import {
  type Action,
  ALWAYS,
  type Cell,
  constant,
  type Form,
  makeTerm,
  NEVER,
  OPAQUE,
  type Step,
  type Term,
  type Write,
} from './terms.js';
import { type Box, isBox, isCrash, isRoutine, UNKNOWN, type Value } from './values.js';

/** The latest assignment to a variable. */
interface Binding {
  /** What was assigned, and under which guard. */
  readonly value: Term;
  readonly guard: Term;
  /** What the variable holds, whether or not that guard held. */
  readonly overall: Term;
  readonly at: Span;
}

/** A place that paths jump to, such as the end of a loop. It collects their guards. */
export type Landing = Term[];

/** One `except` that is waiting for errors. */
export interface Catcher {
  readonly errors: readonly string[];
  readonly landing: Landing;
}

/** Every guard of the turn narrows this one. Its high level tells them from the guards before the turn. */
const IN_TURN = makeTerm({ kind: 'guard', level: 1_000_000, time: 0 });

/** The state of one walk. */
export class Flow {
  /** Holds when the current line is reached. */
  guard = ALWAYS;
  testAt: Span | undefined;
  /** The call that set-up code is working for, such as `hall.link('north', attic)`. Its changes are placed there. */
  callAt: Span | undefined;
  inTurn = false;
  steps: Step[] = [];
  /** The steps before the main loop. */
  opening: Step[] = [];
  readonly writes: (Step & Write)[] = [];
  /** Every box that the code builds from constants. */
  readonly boxes = new Set<Box>();
  catchers: readonly Catcher[] = [];
  /** How many comprehensions have been begun. */
  variablesBound = 0;
  /** How many paths have jumped away and not yet landed. */
  private airborne = 0;
  private readonly bindings = new Map<Cell, Binding>();
  private readonly held: (Term & { kind: 'held' })[] = [];
  private readonly budget: Budget;
  private firstTurn: Supposition;

  constructor(budget: Budget) {
    this.budget = budget;
    this.firstTurn = this.suppose();
  }

  /** What a term comes to in the first turn, whatever is typed. It tells which function a call means. */
  peek(term: Term): Value {
    return this.firstTurn.value(term);
  }

  /** A term, folded to a constant where that is safe. In a turn, a box may change between turns. */
  term(form: Form, parts: readonly Term[]): Term {
    this.budget.spend(6);
    const term = makeTerm(form, parts);
    const isFixed = (part: Term): boolean => part.kind === 'constant' && !(this.inTurn && isBox(part.value));
    const foldable = form.kind === 'box' ? parts.every((part) => part.kind === 'constant') : parts.every(isFixed);
    if (!foldable && (this.inTurn || form.kind !== 'each')) return term;
    const value = this.suppose().value(term);
    if (isCrash(value) || (this.inTurn && isBox(value) && form.kind !== 'box')) return term;
    if (isBox(value)) this.boxes.add(value);
    return constant(value);
  }

  /** An operation on some terms, at this moment of the turn. */
  operation(operator: string, parts: readonly Term[], at: Span): Term {
    return this.term({ kind: 'operation', operator, time: this.writes.length, at }, parts);
  }

  /** `whenTrue if test else whenFalse`. */
  choice(test: Term, whenTrue: Term, whenFalse: Term): Term {
    if (test === ALWAYS || test === IN_TURN || whenTrue === whenFalse) return whenTrue;
    return this.term({ kind: 'choice', time: this.writes.length }, [test, whenTrue, whenFalse]);
  }

  /** The guard that holds when `guard` does and `test` has the given truth. */
  narrowed(guard: Term, test: Term, truth: boolean, at: Span): Term {
    const wanted = truth ? test : this.operation('not', [test], at);
    if (!this.isLive(guard)) return NEVER;
    if (wanted.kind === 'constant' && wanted.value !== UNKNOWN && !(this.inTurn && isBox(wanted.value))) {
      return this.suppose().holds(wanted) === false ? NEVER : guard;
    }
    return narrow(guard, wanted, this.writes.length);
  }

  /** Ends the current path here. It goes on at `landing`, or nowhere. */
  jump(landing?: Landing, guard = this.guard): void {
    if (guard === NEVER) return;
    landing?.push(guard);
    this.airborne++;
    if (guard === this.guard) this.guard = NEVER;
  }

  /** Takes in the paths that jumped to a landing. */
  land(landing: Landing): Term[] {
    this.airborne -= landing.length;
    return landing;
  }

  /** Walks something that forks. `walk` returns the guards of the paths that come out at its end. */
  fork(walk: () => readonly Term[]): void {
    const [before, airborne, testAt] = [this.guard, this.airborne, this.testAt];
    const ends = walk();
    this.testAt = testAt;
    this.guard = this.airborne === airborne ? before : this.merged(before, ends);
  }

  /** The guard that holds when any of `ends` does. They all narrow `before`. */
  merged(before: Term, ends: readonly Term[]): Term {
    const live = ends.filter((end) => this.isLive(end));
    if (live.length <= 1) return live[0] ?? NEVER;
    return narrow(this.isLive(before) ? before : IN_TURN, makeTerm({ kind: 'any' }, live), 0);
  }

  /** Whether a path can be taken. Once the turn has begun, the paths that passed it by cannot. */
  isLive(guard: Term): boolean {
    return guard !== NEVER && (!this.inTurn || levelOf(guard) >= levelOf(IN_TURN));
  }

  /** What a variable holds on the current path. */
  read(cell: Cell): Term | undefined {
    const binding = this.bindings.get(cell);
    return binding && (this.implies(binding.guard) ? binding.value : binding.overall);
  }

  /** Assigns to a variable on the current path. */
  assign(cell: Cell, value: Term, at: Span): void {
    if (this.guard === NEVER) return;
    const before = this.bindings.get(cell)?.overall ?? (this.inTurn ? OPAQUE : value);
    this.bindings.set(cell, { value, guard: this.guard, overall: this.choice(this.guard, value, before), at });
    if (this.inTurn) this.record({ kind: 'assign', cell, value }, at);
  }

  /** Changes a box. Before the main loop the change is simply made. */
  write(target: Term, method: string, args: readonly Term[], at: Span): void {
    if (this.guard === NEVER) return;
    const step: Step & Write = { kind: 'write', target, method, args, guard: this.guard, at, testAt: this.testAt };
    this.steps.push(step);
    if (this.inTurn) {
      this.writes.push(step);
      return;
    }
    const folded = this.suppose();
    const box = folded.value(target);
    if (!isBox(box)) this.record({ kind: 'unfollowed' }, at);
    if (!isBox(box) || !box.contents) return;
    if (!['store', 'append'].includes(method)) this.budget.spend(box.contents.size);
    const values = args.map((arg) => folded.value(arg)).map((value) => (isCrash(value) ? UNKNOWN : value));
    box.contents = changed(box, box.contents, { method, args: values, at: this.callAt ?? at }, folded.lookAt(0));
    this.firstTurn = this.suppose();
  }

  /** Notes that a value is worked out here. If it can raise an error, a waiting `except` takes that path. */
  check(value: Term, at: Span): Term {
    if (value.parts.length === 0) return value;
    for (const { errors, landing } of this.catchers) {
      const fails = makeTerm({ kind: 'fails', errors }, [value]);
      this.jump(landing, this.narrowed(this.guard, fails, true, at));
      this.guard = this.narrowed(this.guard, fails, false, at);
    }
    this.record({ kind: 'check', value }, at);
    return value;
  }

  /** Adds a step on the current path. */
  record(action: Action, at: Span): void {
    if (this.guard !== NEVER) this.steps.push(Object.assign(action, { guard: this.guard, at, testAt: this.testAt }));
  }

  /** Starts the turn. The way here is taken for granted, so a change to a box off that way is in doubt. */
  beginTurn(): void {
    this.opening = this.steps.map((step) =>
      step.kind === 'write' && !this.implies(step.guard) ? { ...step, kind: 'unfollowed' } : step,
    );
    for (const [cell, { at }] of this.bindings) {
      const initial = this.read(cell) ?? OPAQUE;
      const isCode = initial.kind === 'constant' && (isRoutine(initial.value) || isBox(initial.value, 'class'));
      const value = isCode ? initial : makeTerm({ kind: 'held', cell, initial, at });
      if (value.kind === 'held') this.held.push(value);
      this.bindings.set(cell, { value, guard: ALWAYS, overall: value, at });
    }
    [this.steps, this.guard, this.testAt, this.inTurn] = [[], IN_TURN, undefined, true];
    // Whatever encloses the loop must not go back to the guards from before it.
    this.airborne += 1_000_000;
    this.firstTurn = this.suppose();
  }

  /** What each variable that has been assigned in the turn holds by now. */
  carried(): Map<Term & { kind: 'held' }, Term> {
    const carried = this.held.map((held) => [held, this.bindings.get(held.cell)?.overall ?? held] as const);
    return new Map(carried.filter(([held, now]) => now !== held));
  }

  private implies(guard: Term): boolean {
    if (guard === ALWAYS || !this.isLive(guard)) return guard === ALWAYS;
    let current = this.guard;
    this.budget.spend(Math.max(0, levelOf(current) - levelOf(guard)) >> 3);
    while (levelOf(current) > levelOf(guard)) current = current.parts[0] ?? ALWAYS;
    return current === guard;
  }

  private suppose(): Supposition {
    return new Supposition(AT_START, () => UNKNOWN, this.writes, this.budget);
  }
}

function narrow(guard: Term, test: Term, time: number): Term {
  const narrower = makeTerm({ kind: 'guard', level: levelOf(guard) + 1, time }, [guard, test]);
  if (narrower === OPAQUE) throw new OverBudget();
  return narrower;
}

function levelOf(guard: Term): number {
  return guard.kind === 'guard' ? guard.level : 0;
}
