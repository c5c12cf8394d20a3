/** Numbers the facts of a model. A fact is that a slot lies in a run of values that no operator tells apart. */
import type { SlotModel, StateVector } from '../model.js';
import type { Operator } from './operators.js';
import { type Ranges, valuesOf } from './ranges.js';

/** An asset with no more values than this has a fact for each, since it may count in sums that were not learnt. */
const FEW = 30;

export class Facts {
  readonly count: number;
  /** By slot: the number of its first fact. One more entry ends the last slot's. */
  private readonly firsts: number[] = [0];
  /** By fact: its lowest value, and its slot. */
  private readonly starts: number[] = [];
  private readonly slots: number[] = [];

  constructor(model: SlotModel, operators: readonly Operator[]) {
    const { slots } = model;
    const cuts = slots.map(
      ({ min, max }, slot) => new Set(model.isAsset?.(slot) && max - min < FEW ? valuesOf([min, max]) : [min]),
    );
    for (const { needs, sets } of operators) {
      for (const { slot, values } of needs) {
        for (let at = 0; at < values.length; at++) cuts[slot]?.add((values[at] as number) + (at % 2));
      }
      for (const { slot, value } of sets) cuts[slot]?.add(value).add(value + 1);
    }
    for (const [slot, { max }] of slots.entries()) {
      for (const start of [...(cuts[slot] ?? [])].sort((a, b) => a - b)) if (start <= max) this.starts.push(start);
      while (this.slots.length < this.starts.length) this.slots.push(slot);
      this.firsts.push(this.starts.length);
    }
    this.count = this.starts.length;
  }

  /** The fact that holds when a slot has a value. */
  of(slot: number, value: number): number {
    let low = this.firsts[slot] as number;
    for (let high = (this.firsts[slot + 1] as number) - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] as number) <= value) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The facts of a slot that have any of some values, in rising order. */
  among(slot: number, values: Ranges = [-Infinity, Infinity]): number[] {
    const facts: number[] = [];
    for (let at = 0; at < values.length; at += 2) {
      const last = this.of(slot, values[at + 1] as number);
      for (let fact = this.of(slot, values[at] as number); fact <= last; fact++) facts.push(fact);
    }
    return facts;
  }

  /** Whether a fact holds in a state. */
  holds(fact: number, state: StateVector): boolean {
    const slot = this.slots[fact] as number;
    return this.of(slot, state[slot] as number) === fact;
  }

  /** The lowest value for which a fact holds. */
  valueIn(fact: number): number {
    return this.starts[fact] as number;
  }

  /** A number that states with the same facts share, and others hardly ever do. Nothing is proved by it. */
  hashOf(state: StateVector): number {
    let low = 0;
    let high = 0;
    for (let slot = 0; slot < state.length; slot++) {
      const fact = this.of(slot, state[slot] as number);
      low = Math.imul(low ^ fact, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high + fact, 0x85ebca6b) ^ (high >>> 13);
    }
    return (high & 0xfffff) * 2 ** 32 + (low >>> 0);
  }
}
