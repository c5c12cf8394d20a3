/**
 * The model as it would be if nothing were ever lost: a slot keeps every value that it has had. Whatever can
 * really happen can happen here too, so a state with no win here is dead. And the way to a win here, the relaxed
 * plan of Hoffmann and Nebel's FF, shows what is still to be done.
 *
 * It is a graph in which a link leads from all of some nodes to some others. A fact has one node for after the
 * action, and one more for after each later stage that may overturn it. So a fact that is undone at once, unless
 * something else holds, needs that too. What is added to a slot is known only by its direction.
 */
import type { SlotModel, StateVector } from '../model.js';
import { Facts } from './facts.js';
import { Heap } from './heap.js';
import { type Need, needOf, type Operator, type Operators, type Task } from './operators.js';
import { meets } from './ranges.js';

/** What is still to be done in a state. */
export interface RelaxedPlan {
  /** The soonest first. */
  readonly steps: readonly Operator[];
  /** The facts that they are there to bring about. */
  readonly wanted: ReadonlySet<number>;
}

/** What to aim for, besides the win: some facts, or the needs of an operator. */
export type Aim = readonly number[] | Operator;

/** With more ways than this for a fact to outlast a stage, it is taken to do so always. */
const MOST_WAYS = 16;

/** An unknown outcome may be a win, but a plan should count on that only if it must. */
const COST_OF_UNKNOWN = 1e30;

/** A plan should count on luck only where that saves a few steps. */
const COST_OF_LUCK = 8;

/** Lists of numbers, end to end. List `n` runs from `starts[n]` up to `starts[n + 1]`. */
interface Lists {
  readonly starts: Int32Array;
  readonly entries: Int32Array;
}

/** Makes the relaxation of a model. */
export function* relax(model: SlotModel, operators: Operators): Task<Relaxation> {
  const graph = new Graph(model, new Facts(model, operators.all), operators.all);
  yield 3 * operators.all.length;
  yield* graph.build();
  return new Relaxation(graph, operators);
}

class Graph {
  /** By node: its fact, if it has one. The first nodes are the facts themselves, as they stand between turns. */
  readonly factOf: number[];
  readonly win: number;
  readonly links: { from: readonly number[]; to: readonly number[]; cost: number; operator?: Operator }[] = [];
  /** By slot: the later stages that may overturn one of its facts. */
  private readonly threats: number[][];
  private readonly named = new Map<number | string, number>();

  constructor(
    model: SlotModel,
    readonly facts: Facts,
    private readonly operators: readonly Operator[],
  ) {
    this.factOf = Array.from({ length: facts.count }, (_, fact) => fact);
    this.win = this.factOf.push(-1) - 1;
    this.threats = model.slots.map(() => []);
    for (const { stage, needs, sets, adds, outcome } of operators) {
      for (const { slot } of stage === 0 ? [] : outcome === 'lost' ? needs : [...sets, ...adds]) {
        if (!this.threats[slot]?.includes(stage)) this.threats[slot]?.push(stage);
      }
    }
  }

  *build(): Task {
    const later = this.operators.filter(({ stage }) => stage > 0);
    for (const [slot, stages] of this.threats.entries()) {
      for (const stage of stages.sort((a, b) => a - b)) {
        const operators = later.filter((operator) => operator.stage === stage);
        for (const fact of this.facts.among(slot)) {
          this.linkAcross(stage, slot, fact, operators);
          yield 5 + operators.length / 2;
        }
      }
      for (const fact of stages.length > 0 ? this.facts.among(slot) : [])
        this.link([fact], [this.after(0, slot, fact)]);
    }
    for (const operator of this.operators) {
      const before = this.links.length;
      this.linkOperator(operator);
      yield 4 + 2 * (this.links.length - before);
    }
  }

  private linkOperator(operator: Operator): void {
    const { stage, needs, sets, adds, outcome, isRestart } = operator;
    const to = outcome === 'won' || outcome === 'unknown' ? [this.win] : [];
    for (const { slot, value } of sets) {
      const fact = this.facts.of(slot, value);
      to.push(this.after(stage, slot, fact));
      if (isRestart) to.push(fact);
    }
    for (const { slot, value } of adds) to.push(this.drift(stage, slot, value > 0));
    if (to.length === 0) return;
    const from = needs.map((need) => this.nodeFor(stage, need));
    const cost = outcome === 'unknown' ? COST_OF_UNKNOWN : 1 + COST_OF_LUCK * operator.luck.length;
    this.links.push({ from, to, cost, operator });
  }

  /** Links a fact before a stage to the same fact after it, by each way in which the stage leaves it alone. */
  private linkAcross(stage: number, slot: number, fact: number, operators: readonly Operator[]): void {
    const value = this.facts.valueIn(fact);
    const possible = operators.filter((operator) => meets(needOf(operator, slot) ?? [value, value], value));
    const ways = possible.filter(({ outcome, sets }) => outcome !== 'lost' && sets.every((set) => set.slot !== slot));
    const [before, after] = [this.after(stage - 1, slot, fact), this.after(stage, slot, fact)];
    if (ways.length === possible.length || ways.length > MOST_WAYS) {
      this.link([before], [after]);
      return;
    }
    for (const { needs } of ways) {
      const others = needs.filter((need) => need.slot !== slot).map((need) => this.nodeFor(stage, need));
      this.link([before, ...others], [after]);
    }
  }

  /** The node for a fact once a stage is over. */
  private after(stage: number, slot: number, fact: number): number {
    const passed = this.threatsPassed(stage, slot);
    if (passed === this.threats[slot]?.length) return fact;
    return this.node(passed * this.facts.count + fact, fact);
  }

  private threatsPassed(stage: number, slot: number): number {
    const threats = this.threats[slot] as number[];
    const next = threats.findIndex((threat) => threat > stage);
    return next === -1 ? threats.length : next;
  }

  /** The node for a need being met as a stage begins. An action begins where the last stage ended. */
  private nodeFor(stage: number, { slot, values }: Need): number {
    const last = stage === 0 ? Infinity : stage - 1;
    const first = this.facts.of(slot, values[0] as number);
    if (first === this.facts.of(slot, values.at(-1) as number)) return this.after(last, slot, first);
    return this.node(`${slot} ${this.threatsPassed(last, slot)} ${values}`, -1, (any) => {
      for (const fact of this.facts.among(slot, values)) this.link([this.after(last, slot, fact)], [any]);
    });
  }

  /** The node for a stage being able to raise a slot, or to lower it. Each fact then leads to its neighbour. */
  private drift(stage: number, slot: number, isUp: boolean): number {
    return this.node(`${slot} ${stage} ${isUp}`, -1, (drift) => {
      const nodes = this.facts.among(slot).map((fact) => this.after(stage, slot, fact));
      if (!isUp) nodes.reverse();
      for (let at = 1; at < nodes.length; at++) this.link([nodes[at - 1] as number, drift], [nodes[at] as number]);
    });
  }

  private node(name: number | string, fact: number, onNew?: (node: number) => void): number {
    let node = this.named.get(name);
    if (node === undefined) {
      node = this.factOf.push(fact) - 1;
      this.named.set(name, node);
      onNew?.(node);
    }
    return node;
  }

  private link(from: readonly number[], to: readonly number[]): void {
    this.links.push({ from, to, cost: 0 });
  }
}

/** Answers questions about one state at a time. */
export class Relaxation {
  readonly facts: Facts;
  private work = 0;
  private readonly win: number;
  private readonly factOf: readonly number[];
  private readonly from: Lists;
  private readonly to: Lists;
  /** By node: the links that wait for it. */
  private readonly waiting: Lists;
  private readonly operatorOf: readonly (Operator | undefined)[];
  private readonly linkOf = new Map<Operator, number>();
  private readonly needless: number[] = [];
  private readonly needCounts: Int32Array;
  private readonly ownCosts: Float64Array;

  private readonly missing: Int32Array;
  private readonly costs: Float64Array;
  private readonly reachedBy: Int32Array;
  private readonly isDone: Uint8Array;
  private readonly queue = new Heap<number>();

  constructor(
    { facts, win, factOf, links }: Graph,
    readonly operators: Operators,
  ) {
    this.facts = facts;
    this.win = win;
    this.factOf = factOf;
    const waiting = factOf.map((): number[] => []);
    for (const [link, { from, operator }] of links.entries()) {
      for (const node of from) waiting[node]?.push(link);
      if (from.length === 0) this.needless.push(link);
      if (operator) this.linkOf.set(operator, link);
    }
    this.from = listsOf(links.map(({ from }) => from));
    this.to = listsOf(links.map(({ to }) => to));
    this.waiting = listsOf(waiting);
    this.operatorOf = links.map(({ operator }) => operator);
    this.needCounts = new Int32Array(links.map(({ from }) => from.length));
    this.ownCosts = new Float64Array(links.map(({ cost }) => cost));
    this.missing = new Int32Array(links.length);
    this.costs = new Float64Array(factOf.length);
    this.reachedBy = new Int32Array(factOf.length);
    this.isDone = new Uint8Array(factOf.length);
  }

  /** The work that has been done since this was last asked. */
  takeWork(): number {
    const { work } = this;
    this.work = 0;
    return work;
  }

  /** Whether it is proved that no win is left. */
  isDead(state: StateVector): boolean {
    return this.operators.covers(state) && !this.spread(state, []);
  }

  /** A relaxed plan for the win, or else for `aim` with a win still in sight. */
  planFor(state: StateVector, aim: Aim = [this.win]): RelaxedPlan | undefined {
    const { starts, entries } = this.from;
    const last = 'needs' in aim ? this.linkOf.get(aim) : undefined;
    const goals =
      'needs' in aim ? [...entries.subarray(starts[last ?? 0], last === undefined ? 0 : starts[last + 1])] : aim;
    if (!this.spread(state, goals)) return undefined;
    const unmet = goals.filter((node) => this.costs[node] !== 0);
    const links = new Set(last === undefined ? unmet.map((node) => this.reachedBy[node] as number) : [last]);
    const wanted = new Set(unmet.map((node) => this.factOf[node] as number));
    for (const link of links) {
      for (let at = starts[link] as number; at < (starts[link + 1] as number); at++) {
        const node = entries[at] as number;
        if (this.costs[node] === 0) continue;
        links.add(this.reachedBy[node] as number);
        wanted.add(this.factOf[node] as number);
      }
    }
    this.work += 2 * links.size;
    const steps = [...links].filter((link) => this.operatorOf[link]).map((link) => [link, this.costOf(link)] as const);
    return { steps: steps.sort((a, b) => a[1] - b[1]).map(([link]) => this.operatorOf[link] as Operator), wanted };
  }

  /** By fact: how far off it is, or infinity. */
  costsFrom(state: StateVector): Float64Array {
    this.spread(state);
    return this.costs.slice(0, this.facts.count);
  }

  /** Reaches nodes, the cheapest first, until the win and `goals` are, and says so. With no goals it reaches all. */
  private spread(state: StateVector, goals?: readonly number[]): boolean {
    const { missing, costs, isDone, queue, win } = this;
    const { starts, entries } = this.waiting;
    missing.set(this.needCounts);
    costs.fill(Infinity);
    isDone.fill(0);
    queue.size = 0;
    for (let slot = 0; slot < state.length; slot++) {
      const fact = this.facts.of(slot, state[slot] as number);
      costs[fact] = 0;
      queue.push(fact, 0);
    }
    for (const link of this.needless) this.follow(link);
    let visits = 0;
    let isReached = false;
    while (queue.size > 0 && !isReached) {
      const node = queue.pop() as number;
      if (isDone[node]) continue;
      isDone[node] = 1;
      const end = starts[node + 1] as number;
      visits += 8 + end - (starts[node] as number);
      for (let at = starts[node] as number; at < end; at++) {
        const link = entries[at] as number;
        if (--(missing[link] as number) === 0) this.follow(link);
      }
      isReached = isDone[win] === 1 && goals !== undefined && goals.every((goal) => isDone[goal]);
    }
    this.work += 10 + visits / 16 + missing.length / 500;
    return isReached;
  }

  private follow(link: number): void {
    const { starts, entries } = this.to;
    const cost = this.costOf(link);
    for (let at = starts[link] as number; at < (starts[link + 1] as number); at++) {
      const node = entries[at] as number;
      if (cost >= (this.costs[node] as number)) continue;
      this.costs[node] = cost;
      this.reachedBy[node] = link;
      this.queue.push(node, cost);
    }
  }

  /** The sum of what a link needs. Sums of sums can double at each step, and must stay finite to count as reached. */
  private costOf(link: number): number {
    const { starts, entries } = this.from;
    let cost = this.ownCosts[link] as number;
    for (let at = starts[link] as number; at < (starts[link + 1] as number); at++) {
      cost += this.costs[entries[at] as number] as number;
    }
    return Math.min(cost, Number.MAX_VALUE);
  }
}

function listsOf(lists: readonly (readonly number[])[]): Lists {
  const starts = new Int32Array(lists.length + 1);
  for (let at = 0; at < lists.length; at++) starts[at + 1] = (starts[at] as number) + (lists[at] as number[]).length;
  const entries = new Int32Array(starts[lists.length] as number);
  for (let at = 0; at < lists.length; at++) entries.set(lists[at] as number[], starts[at]);
  return { starts, entries };
}
