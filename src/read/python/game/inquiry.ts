/** Puts questions to the summary of a turn: supposing this state and these words, which steps happen? */
import type { Budget } from '../logic/budget.js';
import { AT_START, type State, Supposition } from '../logic/supposition.js';
import { type Input, type Step, type Term, type Turn, termsOfStep, termsWithin } from '../logic/terms.js';
import { type Box, type Crash, entriesOf, isBox, isCrash, UNKNOWN, type Value } from '../logic/values.js';

/** What is typed at each prompt. */
export type Answers = ReadonlyMap<Input, string>;

/** Typed at any prompt that has no other answer. It has two words, as most commands do, and means nothing. */
export const NONSENSE = 'zzq qzz';
/** Nonsense at every prompt. */
export const NO_ANSWERS: Answers = new Map();

/** The questions about one turn. */
export class Inquiry {
  readonly turn: Turn;
  readonly budget: Budget;
  /** Every term of the turn. */
  readonly terms: ReadonlySet<Term>;
  /** The boxes that the turn can get at. */
  readonly boxes = new Set<Box>();
  /** The steps of the loop that work out the test of a branch. */
  readonly tests: readonly (Step & { kind: 'check' })[];
  /** The start of the game, with nothing known of what is typed. */
  readonly atStart: Supposition;

  /** Set once a search has met something that it could not work out. */
  isMurky = false;
  private slots = 0;
  private readonly byKind = new Map<Step['kind'], Step[]>();
  private readonly outcomes = new WeakMap<State, Map<Answers, Outcome>>();

  constructor(turn: Turn, budget: Budget) {
    this.turn = turn;
    this.budget = budget;
    const roots: Term[] = [];
    for (const step of turn.steps) roots.push(step.guard, ...termsOfStep(step));
    this.terms = termsWithin(roots.concat(turn.goesOn, [...turn.carried.values()]));
    budget.spend(8 * this.terms.size);
    const tested = new Set<Term>();
    for (const term of this.terms) {
      if (term.parts.length > 0 || term.kind === 'held' || term.kind === 'typed') term.slot = this.slots++;
      if (term.kind === 'guard') for (const part of term.parts) tested.add(part);
    }
    this.atStart = this.suppose(AT_START, () => UNKNOWN);
    this.tests = turn.steps
      .slice(0, turn.stepsInLoop)
      .filter((step) => step.kind === 'check')
      .filter((step) => tested.has(step.value));
    for (const term of this.terms) {
      const value =
        term.kind === 'constant' || (term.kind === 'box' && term.type === 'dict') ? this.atStart.value(term) : null;
      if (isBox(value)) this.boxes.add(value);
    }
    for (const box of this.boxes) {
      for (const inner of [box.parent, ...entriesOf(box).map(({ value }) => value)])
        if (isBox(inner)) this.boxes.add(inner);
    }
  }

  /** The box that a term stands for at the start, unless a command such as "restart" swaps it for another. */
  boxOf(term: Term): Box | undefined {
    const known = this.atStart.value(term);
    const value = isBox(known) ? known : this.outcome(AT_START).supposition.value(term);
    return isBox(value) ? value : undefined;
  }

  /** A supposition about this turn. */
  suppose(state: State, answer: (input: Input) => Value): Supposition {
    this.budget.spend(10 + (this.slots >> 5));
    return new Supposition(state, answer, this.turn.writes, this.budget, this.slots);
  }

  /** The steps of one kind. */
  steps<Kind extends Step['kind']>(kind: Kind): Extract<Step, { kind: Kind }>[] {
    const steps = this.byKind.get(kind) ?? this.turn.steps.filter((step) => step.kind === kind);
    this.byKind.set(kind, steps);
    this.budget.spend(steps.length >> 2);
    return steps as Extract<Step, { kind: Kind }>[];
  }

  /** What follows from a state and some answers. */
  outcome(state: State, answers: Answers = NO_ANSWERS): Outcome {
    const known = this.outcomes.get(state) ?? new Map<Answers, Outcome>();
    const outcome =
      known.get(answers) ??
      new Outcome(
        this,
        this.suppose(state, (input) => answers.get(input) ?? NONSENSE),
      );
    this.outcomes.set(state, known.set(answers, outcome));
    return outcome;
  }

  /** The steps that might happen in a state, if the right thing were typed. */
  possible<T extends Step>(steps: readonly T[], state: State): T[] {
    const supposition = this.suppose(state, () => UNKNOWN);
    this.budget.spend(steps.length);
    return steps.filter(({ guard }) => supposition.holds(guard) !== false);
  }
}

/** What follows from one supposition. */
export class Outcome {
  readonly supposition: Supposition;
  private readonly inquiry: Inquiry;
  private readonly reached: Partial<Record<Step['kind'], Step[]>> = {};
  private after: State | undefined;

  constructor(inquiry: Inquiry, supposition: Supposition) {
    this.inquiry = inquiry;
    this.supposition = supposition;
  }

  /** Whether a step is certain to be reached. */
  happens(step: Step): boolean {
    return this.supposition.holds(step.guard) === true;
  }

  /** The steps of one kind that are certain to be reached, were it not for a crash. */
  steps<Kind extends Step['kind']>(kind: Kind): Extract<Step, { kind: Kind }>[] {
    const all = this.inquiry.steps(kind);
    this.reached[kind] ??= all.filter((step) => this.happens(step));
    return this.reached[kind] as typeof all;
  }

  /** Whether one step of the turn comes before another. */
  isBefore(step: Step, other: Step): boolean {
    return this.inquiry.turn.steps.indexOf(step) < this.inquiry.turn.steps.indexOf(other);
  }

  /** The first error that is certain to be raised and not caught, and the step that raises it. */
  crash(): (Crash & { readonly step: Step & { kind: 'check' } }) | undefined {
    for (const step of this.steps('check')) {
      const value = this.supposition.value(step.value);
      if (isCrash(value)) return { ...value, step };
    }
    return undefined;
  }

  /** Whether the game is certain to end. When one of its tests crashes, it neither ends nor goes on. */
  ends(): boolean {
    const { supposition, inquiry } = this;
    if (supposition.holds(inquiry.turn.goesOn) !== false) return false;
    inquiry.budget.spend(inquiry.tests.length >> 2);
    return !inquiry.tests.some((step) => this.happens(step) && isCrash(supposition.value(step.value)));
  }

  /** Whether the end of the game hangs on something unknown, such as dice. */
  mayEnd(): boolean {
    return this.supposition.holds(this.inquiry.turn.goesOn) === undefined;
  }

  /** How things stand as the next turn begins. */
  next(): State {
    if (this.after) return this.after;
    const { supposition, inquiry } = this;
    const { state } = supposition;
    const cells = new Map(state.cells);
    for (const [held, term] of inquiry.turn.carried) {
      // A command read before the loop stands for every command that is read at the end of a turn.
      if (held.isTyped) continue;
      const value = supposition.value(term);
      if (!isCrash(value)) cells.set(held.cell, value);
    }
    const changes = supposition.changes(inquiry.turn.writesInLoop);
    inquiry.budget.spend(cells.size + (changes.length > 0 ? state.boxes.size : 0));
    this.after = { cells, boxes: changes.length > 0 ? new Map([...state.boxes, ...changes]) : state.boxes };
    return this.after;
  }

  /** The words that a step says. What cannot be worked out is left blank. */
  wording(term: Term, depth = 8): string {
    const value = this.supposition.value(term);
    if (typeof value === 'string') return value;
    return depth > 0
      ? wordyParts(term)
          .map((part) => this.wording(part, depth - 1))
          .join(' ')
      : '';
  }
}

/** The parts of a term that its text is put together from. */
export function wordyParts(term: Term): readonly Term[] {
  const isText = term.kind === 'operation' && ['format', '+', '%', '.format'].includes(term.operator);
  return isText || term.kind === 'box' ? term.parts : [];
}

/** A state with one entry of a box replaced. */
export function withEntry(state: State, box: Box, key: Value, value: Value): State {
  const contents = new Map(state.boxes.get(box) ?? box.contents);
  return { ...state, boxes: new Map(state.boxes).set(box, contents.set(key, { ...contents.get(key), key, value })) };
}
