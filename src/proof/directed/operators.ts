/**
 * Learns all that a model's step can do, as operators, by running it. The step is given a store that stands
 * for every state. When it asks something that those states answer differently, they are split in two: the run
 * goes on with one part, and the other waits for a run of its own. So each state is in exactly one run.
 *
 * Where there would be too many runs, those that are left become operators with an `unknown` outcome.
 */
import { rolled } from '../luck.js';
import {
  type Domain,
  type Outcome,
  type Roll,
  type SlotModel,
  type StateVector,
  type Store,
  sizeOf,
} from '../model.js';
import { Heap } from './heap.js';
import { meets, outside, type Ranges, rangesOf, soleValue, valuesOf, within } from './ranges.js';

/** A computation that can be paused. It yields the work that it has just done, in the units of a `Budget`. */
export type Task<Result = void> = Generator<number, Result, void>;

/** The values that a slot must have. */
export interface Need {
  readonly slot: number;
  readonly values: Ranges;
}

/** A slot and a number: its new value, or what is added to it. */
export interface Change {
  readonly slot: number;
  readonly value: number;
}

/** What one stage of the step does in all the states that meet some needs. */
export interface Operator {
  /** 0 for an action, and then 1 and up for the stages that follow every action. */
  readonly stage: number;
  /** With its `luck`. */
  readonly action: unknown;
  /** Whether it rolls dice, and those of its rolls that are not a die's first result. */
  readonly isRolled: boolean;
  readonly luck: readonly Roll[];
  readonly needs: readonly Need[];
  readonly sets: readonly Change[];
  readonly adds: readonly Change[];
  readonly outcome: Outcome | 'unknown';
  readonly marks: readonly unknown[];
  /** Whether it wrote every slot, and so may skip the later stages. */
  readonly isRestart: boolean;
}

/** All that a step can do. An action that is refused has no operator. */
export interface Operators {
  readonly all: readonly Operator[];
  /** An action with luck has an entry of its own. */
  readonly byAction: ReadonlyMap<unknown, readonly Operator[]>;
  /** Whether they hold for a state. They do for all that the origins lead to, short of an unknown outcome. */
  covers(state: StateVector): boolean;
}

/** How many runs are allowed: for one action or stage, for those of them that do sums, and for a whole model. */
export interface RunLimits {
  readonly each: number;
  readonly sums: number;
  readonly all: number;
}

const RUN_LIMITS: RunLimits = { each: 30_000, sums: 1500, all: 600_000 };

/** A figure with more values than this is not tried at each, if the step adds to it without knowing it. */
const MOST_VALUES = 200;

/** Some states: those of `wider` that also meet one more need. The dice count as slots that follow the model's own. */
interface Case extends Need {
  readonly wider: Case | undefined;
}

/** An action or a later stage that is being learnt. */
interface Subject {
  readonly stage: number;
  readonly action: unknown;
  readonly operators: Operator[];
  readonly waiting: (Case | undefined)[];
  /** How many cases that differ in a figure have been run, and how many queued for each slot and value. */
  sums: number;
  readonly queued: Map<number, number>;
}

type SubjectCase = readonly [Subject, Case | undefined];

/** A written slot holds its first value plus `amount`, kept from `min` to `max`. */
interface Write {
  readonly amount: number;
  readonly min: number;
  readonly max: number;
}

/** A figure is tried only at the values that it is seen to get, so each place that reads it waits for more. */
interface Figure {
  readonly values: Set<number>;
  readonly readers: [Subject, Case][];
  isUnbounded: boolean;
}

/** Learns a model's operators. `limits` are for tests. */
export function* learnOperators(model: SlotModel, limits = RUN_LIMITS): Task<Operators> {
  return yield* new Learner(model, limits).learn();
}

/** Whether a state meets an operator's needs. */
export function admits({ needs }: Operator, state: StateVector): boolean {
  return needs.every(({ slot, values }) => meets(values, state[slot] as number));
}

/** The values that an operator needs a slot to have, unless any will do. */
export function needOf({ needs }: Operator, slot: number): Ranges | undefined {
  return needs.find((need) => need.slot === slot)?.values;
}

class Learner implements Store {
  private readonly domains: readonly Ranges[];
  private readonly figures = new Map<number, Figure>();
  /** The cases that differ in a figure. Rare values go first, so that a fight is followed to its end. */
  private readonly sums = new Heap<SubjectCase>();
  private readonly unknown: SubjectCase[] = [];
  private runs = 0;
  private readonly firstResults: number[] = [];

  // The run under way.
  private subject!: Subject;
  private case: Case | undefined;
  private readonly known: (Ranges | undefined)[];
  private readonly writes = new Map<number, Write>();
  private marks: unknown[] = [];
  private accesses = 0;
  /** Whether it read a figure that has none of its values yet, and so stands for no state. */
  private isVoid = false;
  private readonly note = (mark: unknown) => this.marks.push(mark);

  constructor(
    private readonly model: SlotModel,
    private readonly limits: RunLimits,
  ) {
    this.domains = model.slots.map(rangesOf);
    this.known = model.slots.map(() => undefined);
    for (const [slot, domain] of model.slots.entries()) {
      const isFigure =
        slot !== model.locationSlot && (model.isFigure?.(slot) || (!domain.values && sizeOf(domain) > 1e5));
      if (isFigure) this.figures.set(slot, { values: new Set(), readers: [], isUnbounded: false });
    }
  }

  *learn(): Task<Operators> {
    for (const origin of this.model.origins) {
      for (const slot of this.figures.keys()) this.attain(slot, origin[slot] as number);
      yield origin.length / 4;
    }
    const subjects = yield* this.subjects();
    for (const subject of subjects) yield* this.runWaiting(subject);
    for (let next = this.sums.pop(); next; next = this.sums.pop()) {
      const [subject, states] = next;
      if (subject.sums++ < this.limits.sums) {
        subject.waiting.push(states);
        yield* this.runWaiting(subject);
      }
    }
    for (const { isUnbounded, readers } of this.figures.values()) {
      for (const reader of isUnbounded ? readers : []) this.unknown.push(reader);
    }
    yield* this.admitUnknown();
    const all = subjects.flatMap(({ operators }) => operators);
    const byAction = new Map<unknown, Operator[]>(
      subjects.flatMap(({ stage, action }) => (stage === 0 ? [[action, []]] : [])),
    );
    for (const operator of all)
      if (operator.stage === 0 && !byAction.get(operator.action)?.push(operator))
        byAction.set(operator.action, [operator]);
    return { all, byAction, covers: coverOf(this.domains, this.figures) };
  }

  isBetween(slot: number, min: number, max: number): boolean {
    this.accesses++;
    const write = this.writes.get(slot);
    if (write && (min > write.max || max < write.min)) return false;
    const first = !write ? min : min <= write.min ? -Infinity : min - write.amount;
    const last = !write ? max : max >= write.max ? Infinity : max - write.amount;
    const values = this.valuesAt(slot);
    if (!meets(values, first, last)) return false;
    if ((values[0] as number) >= first && (values.at(-1) as number) <= last) return true;
    this.subject.waiting.push({ slot, values: outside(values, first, last), wider: this.case });
    this.narrow(slot, within(values, first, last));
    return true;
  }

  get(slot: number): number {
    this.accesses++;
    const write = this.writes.get(slot);
    if (write && write.min === write.max) return write.min;
    const first = soleValue(this.valuesAt(slot)) ?? this.split(slot);
    return write ? clamp(first + write.amount, write) : first;
  }

  set(slot: number, value: number): void {
    this.writes.set(slot, { amount: 0, min: value, max: value });
  }

  add(slot: number, more: number): void {
    const domain = this.model.slots[slot] as Domain;
    const { amount, min, max } = this.writes.get(slot) ?? { ...domain, amount: 0 };
    this.writes.set(slot, { amount: amount + more, min: clamp(min + more, domain), max: clamp(max + more, domain) });
  }

  roll(die: number, [first = 0, ...others]: readonly number[]): number {
    const slot = this.domains.length + die;
    this.firstResults[die] = first;
    if (!this.known[slot]) {
      for (const other of others) this.subject.waiting.push({ slot, values: [other, other], wider: this.case });
      this.narrow(slot, [first, first]);
    }
    return this.valuesAt(slot)[0] as number;
  }

  /** The later stages, which no game can do without, and then each action at the locations that have it. */
  private *subjects(): Task<Subject[]> {
    const { locationSlot: slot, stages } = this.model;
    const locations = new Map<unknown, number[]>();
    for (const location of valuesOf(this.domains[slot] as Ranges)) {
      const actions = this.model.actionsAt(location);
      for (const action of actions) {
        const ranges = locations.get(action);
        if (!ranges) locations.set(action, [location, location]);
        else if (ranges.at(-1) === location - 1) ranges[ranges.length - 1] = location;
        else ranges.push(location, location);
      }
      yield 1 + actions.length / 2;
    }
    const subject = (stage: number, action?: unknown, states?: Case): Subject => {
      return { stage, action, operators: [], waiting: [states], sums: 0, queued: new Map() };
    };
    const everywhere = String(this.domains[slot]);
    return [
      ...(stages?.later ?? []).map((_, at) => subject(at + 1)),
      ...[...locations].map(([action, values]) =>
        subject(0, action, String(values) === everywhere ? undefined : { slot, values, wider: undefined }),
      ),
    ];
  }

  /** Oldest first, so that if some must be left out, they are those that need the most. */
  private *runWaiting(subject: Subject): Task {
    const { waiting } = subject;
    let at = 0;
    for (; at < waiting.length && at < this.limits.each && this.runs < this.limits.all; at++) {
      this.run(subject, waiting[at]);
      yield 6 + this.accesses / 2;
    }
    if (at < waiting.length) this.unknown.push([subject, waiting[0]]);
    waiting.length = 0;
  }

  private run(subject: Subject, states: Case | undefined): void {
    const { model, known } = this;
    const { stage, action } = subject;
    for (let each = this.case; each; each = each.wider) known[each.slot] = undefined;
    for (let each = states; each; each = each.wider) known[each.slot] ??= each.values;
    if (this.writes.size > 0) this.writes.clear();
    if (this.marks.length > 0) this.marks = [];
    this.subject = subject;
    this.case = states;
    this.accesses = 0;
    this.isVoid = false;
    this.runs++;
    const outcome =
      model.stages?.later[stage - 1]?.(this, this.note) ??
      (model.stages ? model.stages.first(this, action, this.note) : model.step(this, action, this.note));
    if (outcome !== 'free' && !this.isVoid) this.record(outcome);
  }

  private record(outcome: Outcome): void {
    const sets: Change[] = [];
    const adds: Change[] = [];
    const isRestart = this.writes.size === this.domains.length;
    for (const [slot, write] of outcome === 'turn' ? this.writes : []) {
      const domain = this.model.slots[slot] as Domain;
      const before = soleValue(this.valuesAt(slot));
      if (write.min === write.max || before !== undefined) {
        const value = clamp((before ?? 0) + write.amount, write);
        if (value !== before || isRestart) sets.push({ slot, value });
        this.attain(slot, value);
        continue;
      }
      // Adding and then taking away can move a value either way, by what its bounds cut off.
      if (write.amount > 0 || write.min > domain.min) adds.push({ slot, value: Math.max(1, write.amount) });
      if (write.amount < 0 || write.max < domain.max) adds.push({ slot, value: Math.min(-1, write.amount) });
      this.attainAll(slot);
    }
    const { stage, action, operators } = this.subject;
    const marks = this.marks.length > 0 ? this.marks : NONE;
    const [needs, dice] = [needsOf(this.case), this.domains.length];
    const operator = { stage, action, isRolled: false, luck: NONE, needs, sets, adds, outcome, marks, isRestart };
    const rolls = this.model.luck ? needs.filter(({ slot }) => slot >= dice) : NONE;
    if (rolls.length === 0) return void operators.push(operator);
    const luck = rolls
      .map(({ slot, values }): Roll => [slot - dice, values[0] as number])
      .filter(([die, result]) => result !== this.firstResults[die]);
    operators.push({
      ...operator,
      action: stage === 0 ? rolled(this.model, action, luck) : action,
      isRolled: true,
      luck,
      needs: needs.filter(({ slot }) => slot < dice),
    });
  }

  /** Settles on one value of a slot, and leaves the others for later. */
  private split(slot: number): number {
    const [values, figure, wider] = [this.valuesAt(slot), this.figures.get(slot), this.case];
    const [first, ...others] = figure ? [...figure.values].filter((value) => meets(values, value)) : valuesOf(values);
    this.accesses += others.length;
    figure?.readers.push([this.subject, { slot, values, wider }]);
    for (const value of others) {
      if (figure) this.queueSum(this.subject, slot, value, wider);
      else this.subject.waiting.push({ slot, values: [value, value], wider });
    }
    this.isVoid ||= first === undefined;
    const value = first ?? (values[0] as number);
    this.narrow(slot, [value, value]);
    return value;
  }

  private attain(slot: number, value: number): void {
    const figure = this.figures.get(slot);
    if (!figure || figure.values.has(value)) return;
    figure.values.add(value);
    for (const [subject, { values, wider }] of figure.readers) {
      if (meets(values, value)) this.queueSum(subject, slot, value, wider);
    }
  }

  private queueSum(subject: Subject, slot: number, value: number, wider: Case | undefined): void {
    if (subject.sums > this.limits.sums) return;
    const key = value * this.domains.length + slot;
    const times = subject.queued.get(key) ?? 0;
    subject.queued.set(key, times + 1);
    this.sums.push([subject, { slot, values: [value, value], wider }], times);
  }

  private attainAll(slot: number): void {
    const [figure, domain] = [this.figures.get(slot), this.model.slots[slot] as Domain];
    if (!figure || figure.values.size >= sizeOf(domain)) return;
    if (sizeOf(domain) > MOST_VALUES) figure.isUnbounded = true;
    else for (const value of valuesOf(this.domains[slot] as Ranges)) this.attain(slot, value);
  }

  /** Adds an operator for each case that was not run. */
  private *admitUnknown(): Task {
    for (const { readers } of this.figures.values()) {
      for (const reader of readers) if (reader[0].sums > this.limits.sums) this.unknown.push(reader);
    }
    for (const { operators, sums } of new Set(this.unknown.map(([subject]) => subject))) {
      yield 10 * operators.length;
      if (sums > this.limits.sums) operators.push(...this.widened(operators.splice(0)));
    }
    const seen = new Map<Subject, Set<string>>();
    for (const [subject, states] of this.unknown) {
      const { stage, action, operators } = subject;
      const needs = needsOf(states).filter(({ slot }) => !this.figures.has(slot) && slot < this.domains.length);
      const key = needs.map(({ slot, values }) => `${slot}:${values}`).join(' ');
      const keys = seen.get(subject) ?? new Set();
      if (!keys.has(key))
        operators.push({
          stage,
          action,
          isRolled: false,
          luck: NONE,
          needs,
          outcome: 'unknown',
          sets: NONE,
          adds: NONE,
          marks: NONE,
          isRestart: false,
        });
      seen.set(subject, keys.add(key));
      yield 4;
    }
  }

  /** Operators that were learnt for only some figures, each made to hold wherever any does. That lets them do more. */
  private widened(operators: readonly Operator[]): Operator[] {
    const needs = (operators[0]?.needs ?? []).flatMap(({ slot }): Need[] => {
      const each = operators.map((operator) => needOf(operator, slot));
      if (this.figures.has(slot) || each.includes(undefined)) return [];
      const values = new Set([...new Set(each)].flatMap((ranges) => valuesOf(ranges as Ranges)));
      return [{ slot, values: rangesOf({ min: 0, max: 0, values: [...values] }) }];
    });
    const keyOf = ({ sets, adds, outcome }: Operator): string => `${changesKey(sets)} ${changesKey(adds)} ${outcome}`;
    return [...new Map(operators.map((operator) => [keyOf(operator), { ...operator, needs }])).values()];
  }

  private valuesAt(slot: number): Ranges {
    return this.known[slot] ?? (this.domains[slot] as Ranges);
  }

  private narrow(slot: number, values: Ranges): void {
    this.known[slot] = values;
    this.case = { slot, values, wider: this.case };
  }
}

const NONE: readonly never[] = [];

/** The same text for the same changes. */
export function changesKey(changes: readonly Change[]): string {
  return changes.map(({ slot, value }) => `${slot}=${value}`).join();
}

function needsOf(states: Case | undefined): Need[] {
  const needs: Need[] = [];
  for (let each = states; each; each = each.wider) {
    const { slot, values } = each;
    if (!needs.some((need) => need.slot === slot)) needs.push({ slot, values });
  }
  return needs;
}

function coverOf(domains: readonly Ranges[], figures: ReadonlyMap<number, Figure>): Operators['covers'] {
  const tried = domains.map((_, slot) => {
    const figure = figures.get(slot);
    return figure?.readers.length && !figure.isUnbounded ? figure.values : undefined;
  });
  return (state) => state.every((value, slot) => tried[slot]?.has(value) ?? meets(domains[slot] as Ranges, value));
}

function clamp(value: number, { min, max }: Domain): number {
  return Math.min(max, Math.max(min, value));
}
