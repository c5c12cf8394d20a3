/**
 * Shrinks a model by leaving out actions that cannot matter. The reduced model's plays are plays of the whole one,
 * and it has the same verdict, traps and marks. Both reductions are read off the operators:
 *
 * - Values between which a slot can be moved freely are one value. A thing is put down at one location and taken up
 *   at another, walks join the two, and nothing else tells them apart. Then it is put down at only one of them.
 * - A slot that nothing else depends on is not moved about at all.
 *
 * Each needs turns that cost nothing, so neither applies where something may happen after every action.
 */
import { stronglyConnected } from './collections.js';
import { needOf, type Operator, type Operators, type Task } from './directed/operators.js';
import { meets, type Ranges, rangesOf, soleValue, valuesOf } from './directed/ranges.js';
import { type Domain, type SlotModel, type StateVector, slotModel } from './model.js';

/** A smaller model, and for each state of the whole one, a state of it that has a win left just when that has. */
export interface Reduction<Action, Mark> {
  readonly model: SlotModel<Action, Mark>;
  standIn(state: StateVector): StateVector;
}

/** An operator that, at one location, moves one slot from one value to another and does no more. */
interface Carry {
  readonly operator: Operator;
  readonly location: number;
  readonly from: Ranges;
  readonly to: number;
}

/** The reduction of a model, if there is anything to leave out. */
export function* reduce<A, M>(model: SlotModel<A, M>, operators: Operators): Task<Reduction<A, M> | undefined> {
  const isIdle = ({ stage, outcome, sets, adds, marks }: Operator): boolean =>
    outcome !== 'unknown' && (stage === 0 || (outcome === 'turn' && sets.length + adds.length + marks.length === 0));
  if (!model.stages || !operators.all.every(isIdle)) return undefined;
  const reducer = new Reducer(model, operators);
  yield 5 * operators.all.length;
  for (const slot of model.slots.keys()) if (slot !== model.locationSlot) yield reducer.reduceSlot(slot);
  return reducer.result();
}

class Reducer<A, M> {
  /** By slot: the operators that test it, and those that write it. */
  private readonly readers: Operator[][];
  private readonly writers: Operator[][];
  private readonly origins: readonly StateVector[];
  /** By location: a number that it shares with those that walks join it to. */
  private readonly regions: number[] = [];
  private readonly leftOut = new Set<Operator>();
  /** By slot: what stands in for some of its values. */
  private readonly standIns = new Map<number, Map<number, number>>();
  private readonly lids = new Map<string, boolean>();

  constructor(
    private readonly model: SlotModel<A, M>,
    private readonly operators: Operators,
  ) {
    const { slots, locationSlot } = model;
    this.origins = [...model.origins];
    this.readers = slots.map(() => []);
    this.writers = slots.map(() => []);
    const walks = valuesOf(rangesOf(slots[locationSlot] as Domain)).map((): number[] => []);
    for (const operator of operators.all) {
      const { needs, sets, adds } = operator;
      if (operator.stage > 0) continue;
      for (const { slot } of needs) this.readers[slot]?.push(operator);
      for (const { slot } of [...sets, ...adds]) this.writers[slot]?.push(operator);
      const from = needs.length === 1 && !operator.isRolled ? this.locationOf(operator) : undefined;
      const [only] = sets;
      if (from !== undefined && only?.slot === locationSlot && sets.length + adds.length === 1)
        walks[from]?.push(only.value);
    }
    for (const [region, locations] of stronglyConnected(walks).entries())
      for (const at of locations) this.regions[at] = region;
  }

  /** Returns the work that it took. */
  reduceSlot(slot: number): number {
    const [readers, writers] = [this.readers[slot] as Operator[], this.writers[slot] as Operator[]];
    if (this.model.isFigure?.(slot) || writers.some(({ adds }) => adds.some((add) => add.slot === slot))) return 1;
    if (this.freeze(slot)) return 5 * writers.length;
    return 5 * (readers.length + writers.length) + this.merge(slot);
  }

  result(): Reduction<A, M> | undefined {
    const { model, operators, leftOut, standIns } = this;
    if (leftOut.size === 0) return undefined;
    const lists: (readonly A[])[] = [];
    const isKept = (action: A, location: number): boolean =>
      (operators.byAction.get(action) ?? []).some(
        (operator) => !leftOut.has(operator) && this.runsAt(operator, location),
      );
    const slots = model.slots.map((domain, slot): Domain => {
      if (!standIns.has(slot)) return domain;
      const writers = (this.writers[slot] as Operator[]).filter((operator) => !leftOut.has(operator));
      return { ...domain, values: this.valuesSetBy(writers, slot) };
    });
    const standIn = (state: StateVector): StateVector =>
      state.map((value, slot) => standIns.get(slot)?.get(value) ?? value);
    const actionsAt = (location: number): readonly A[] => {
      lists[location] ??= model.actionsAt(location).filter((action) => isKept(action, location));
      return lists[location];
    };
    return { model: slotModel({ ...model, slots, actionsAt }), standIn };
  }

  /** Leaves a slot wherever its one telling move puts it, if nothing else depends on it. */
  private freeze(slot: number): boolean {
    const [readers, writers] = [this.readers[slot] as Operator[], this.writers[slot] as Operator[]];
    const [taker] = writers.filter(({ marks }) => marks.length > 0);
    const held = taker?.sets[0]?.value;
    if (!taker || held === undefined || ![...readers, ...writers].every((operator) => writesOnly(operator, slot)))
      return false;
    // Every move either takes it up, with the one set of marks, or puts it down from there, with none.
    const isTake = ({ sets, marks }: Operator): boolean => sets[0]?.value === held && isSame(marks, taker.marks);
    const puts = writers.filter((operator) => !isTake(operator));
    const isPut = (operator: Operator): boolean =>
      operator.marks.length === 0 && soleValue(needOf(operator, slot) ?? []) === held;
    const isMarked = (origin: StateVector): boolean => {
      const marks = new Set<unknown>(this.model.marksOf?.(origin));
      return origin[slot] !== held || taker.marks.every((mark) => marks.has(mark));
    };
    if (puts.length === 0 || !puts.every(isPut) || !this.origins.every(isMarked) || !this.leaveOut(puts)) return false;
    const kept = this.valuesSetBy([taker], slot);
    this.standIns.set(
      slot,
      new Map(this.valuesSetBy(puts, slot).flatMap((value) => (kept.includes(value) ? [] : [[value, held]]))),
    );
    return true;
  }

  /** Keeps one of each group of a slot's values that it can be freely carried between. Returns the work. */
  private merge(slot: number): number {
    const readers = this.readers[slot] as Operator[];
    const carries = readers.flatMap((operator) => this.asCarry(operator, slot) ?? []);
    const groups = new Map<string, { value: number; puts: Operator[] }[]>();
    const marksSeen: (readonly unknown[])[] = [];
    let work = 0;
    for (const take of carries) {
      const [value, held] = [soleValue(take.from), take.to];
      if (value === undefined) continue;
      const puts = carries.filter(
        ({ to, from, location }) => to === value && location === take.location && soleValue(from) === held,
      );
      work += carries.length / 4;
      if (puts.length === 0 || puts.some(({ operator }) => operator.marks.length > 0)) continue;
      // Two values are alike if the same operators, apart from the one that takes each up, accept them.
      const others = readers.flatMap((other, at) =>
        other !== take.operator && meets(needOf(other, slot) as Ranges, value) ? [at] : [],
      );
      work += readers.length / 2;
      if (!marksSeen.some((marks) => isSame(marks, take.operator.marks))) marksSeen.push(take.operator.marks);
      const marks = marksSeen.findIndex((each) => isSame(each, take.operator.marks));
      const key = `${this.regions[take.location]} ${held} ${marks} ${others}`;
      groups.set(key, [...(groups.get(key) ?? []), { value, puts: puts.map(({ operator }) => operator) }]);
    }
    const standIns = new Map<number, number>();
    for (const group of groups.values()) {
      // A value that something else gives the slot is there anyway, so it is the one to keep.
      const own = new Set(group.flatMap(({ puts }) => puts));
      const given = this.valuesSetBy(
        (this.writers[slot] as Operator[]).filter((operator) => !own.has(operator)),
        slot,
      );
      const kept = group.find(({ value }) => given.includes(value)) ?? group[0];
      for (const { value, puts } of group) {
        if (kept && value !== kept.value && !given.includes(value) && this.leaveOut(puts))
          standIns.set(value, kept.value);
      }
    }
    if (standIns.size > 0) this.standIns.set(slot, standIns);
    return work;
  }

  private asCarry(operator: Operator, slot: number): Carry | undefined {
    const [location, from, to] = [this.locationOf(operator), needOf(operator, slot), operator.sets[0]?.value];
    if (location === undefined || !from || to === undefined || !writesOnly(operator, slot)) return undefined;
    const isFree = operator.needs.every(
      (need) =>
        need.slot === slot || need.slot === this.model.locationSlot || this.isLid(need.slot, need.values, location),
    );
    return isFree ? { operator, location, from, to } : undefined;
  }

  /** Whether, at one location, a slot can always be given a value that is wanted, and then its old one, at no cost. */
  private isLid(slot: number, wanted: Ranges, location: number): boolean {
    const writers = this.writers[slot] as Operator[];
    const key = `${slot} ${wanted} ${location}`;
    if (!this.lids.has(key)) {
      const values = this.valuesSetBy(writers, slot);
      const isFree = (operator: Operator): boolean =>
        writesOnly(operator, slot) &&
        operator.marks.length === 0 &&
        this.runsAt(operator, location) &&
        operator.needs.every((need) => need.slot === slot || need.slot === this.model.locationSlot);
      const free = writers.filter(isFree);
      const next = values.map((value) =>
        free.flatMap((each) =>
          meets(needOf(each, slot) ?? [value, value], value) ? values.indexOf(each.sets[0]?.value as number) : [],
        ),
      );
      // A slot with more values might be reduced itself, and lose the moves that this counts on.
      const isPlain =
        values.length <= 2 &&
        !this.model.isFigure?.(slot) &&
        writers.every(({ marks, adds }) => marks.length + adds.length === 0);
      this.lids.set(
        key,
        isPlain && values.some((value) => meets(wanted, value)) && stronglyConnected(next).length === 1,
      );
    }
    return this.lids.get(key) as boolean;
  }

  /** Leaves out some operators, if they are all that their actions can do where they run. */
  private leaveOut(operators: readonly Operator[]): boolean {
    const own = new Set(operators);
    const isAlone = (operator: Operator): boolean => {
      const location = this.locationOf(operator);
      const others = this.operators.byAction.get(operator.action) ?? [];
      return others.every((other) => own.has(other) || (location !== undefined && !this.runsAt(other, location)));
    };
    if (!operators.every(isAlone)) return false;
    for (const operator of operators) this.leftOut.add(operator);
    return true;
  }

  /** The values that a slot has at an origin, or gets from some operators. */
  private valuesSetBy(operators: readonly Operator[], slot: number): number[] {
    const values = new Set(this.origins.map((origin) => origin[slot] as number));
    for (const { sets } of operators) for (const set of sets) if (set.slot === slot) values.add(set.value);
    return [...values].sort((a, b) => a - b);
  }

  private locationOf(operator: Operator): number | undefined {
    return soleValue(
      needOf(operator, this.model.locationSlot) ?? rangesOf(this.model.slots[this.model.locationSlot] as Domain),
    );
  }

  private runsAt(operator: Operator, location: number): boolean {
    return meets(needOf(operator, this.model.locationSlot) ?? [location, location], location);
  }
}

function writesOnly({ outcome, sets, adds, isRolled }: Operator, slot: number): boolean {
  return outcome === 'turn' && !isRolled && adds.length === 0 && sets.length === 1 && sets[0]?.slot === slot;
}

function isSame(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((mark, at) => mark === second[at]);
}
