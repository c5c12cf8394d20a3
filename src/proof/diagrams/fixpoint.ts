/**
 * Spreads sets of states over the regions until none grows. The search does this twice: forward from
 * the origins, to find all that can be reached, and backward from the wins, to find where one is left.
 *
 * The regions are toured depth first: through a passage, as deep as it goes, and straight back with
 * all that was gained, before the next passage is tried.
 */
import { type Diagram, EMPTY, type Forest } from './forest.js';
import type { Passage, Region } from './partition.js';
import type { Relation } from './relation.js';
import { union } from './sets.js';

/** Which way a fixpoint runs: with the turns or against them. */
export interface Direction {
  /** The passages by which the fixpoint leaves a region. */
  waysOut(region: Region): readonly Passage[];
  /** The region into which the fixpoint comes through a passage. */
  beyond(passage: Passage): Region;
  /** The states of `into` that one step of the fixpoint reaches from `set`. */
  step(set: Diagram, relation: Relation, into: Region): Diagram;
  /** The states of `within` from which one step of the fixpoint reaches `set`. */
  stepBack(set: Diagram, relation: Relation, within: Diagram): Diagram;
  /** All that the fixpoint reaches from `set` without leaving the region. */
  fill(region: Region, set: Diagram): Diagram;
}

/** A region's set at one moment of the fixpoint, with what made it grow. Paths are traced back through these. */
export interface Version {
  readonly region: Region;
  /** The states that came in, before the region was filled from them. */
  arrivals: Diagram;
  set: Diagram;
  /** Where they came from. Absent for the states from which the fixpoint began. */
  readonly cause?: { readonly passage: Passage; readonly version: Version };
}

const BYTES_PER_VERSION = 120;

/** One fixpoint and its history. */
export class Fixpoint {
  private readonly histories = new Map<Region, Version[]>();
  /** The version that last went through each passage. */
  private readonly sent = new Map<Passage, Version>();

  /** `afterGrowth` is called at moments when the only diagrams in use are those of the history. */
  constructor(
    private readonly forest: Forest,
    readonly direction: Direction,
    private readonly afterGrowth: () => void,
  ) {}

  /** Every version of a region's set, oldest first. Each holds all the states of the one before. */
  historyOf(region: Region): readonly Version[] {
    return this.histories.get(region) ?? [];
  }

  /** The states that the fixpoint has reached in a region. */
  setOf(region: Region): Diagram {
    return this.historyOf(region).at(-1)?.set ?? EMPTY;
  }

  /** Spreads the seeds as far as they go. */
  spread(): void {
    for (let grew = true; grew; ) {
      grew = false;
      const toured = new Set<Region>();
      for (const region of this.histories.keys()) {
        if (toured.has(region) || !this.hasNews(region)) continue;
        this.tour(region, toured);
        grew = true;
      }
    }
  }

  /** Hands the collector every diagram of the history. */
  keep(keep: (set: Diagram) => Diagram): void {
    for (const history of this.histories.values()) {
      for (const version of history) {
        version.arrivals = keep(version.arrivals);
        version.set = keep(version.set);
      }
    }
  }

  /** Depth first, with a stack of its own. A passage back to a region on the path waits until this one is done. */
  private tour(first: Region, toured: Set<Region>): void {
    const stack = [{ region: first, next: 0 }];
    const onPath = new Set([first]);
    toured.add(first);
    for (let stop = stack.at(-1); stop; stop = stack.at(-1)) {
      const ways = this.direction.waysOut(stop.region);
      const passage = ways[stop.next++];
      this.forest.budget.spend(1 / 2);
      if (passage) {
        const region = this.direction.beyond(passage);
        if (onPath.has(region)) continue;
        this.send(stop.region, passage);
        if (!this.hasNews(region)) continue;
        stack.push({ region, next: 0 });
        onPath.add(region);
        toured.add(region);
      } else {
        for (const way of ways) if (onPath.has(this.direction.beyond(way))) this.send(stop.region, way);
        stack.pop();
        onPath.delete(stop.region);
      }
    }
  }

  /** Whether the region has states that have not yet gone through all of its passages. */
  private hasNews(region: Region): boolean {
    const latest = this.historyOf(region).at(-1);
    const ways = this.direction.waysOut(region);
    this.forest.budget.spend((1 + ways.length) / 8);
    return ways.some((passage) => this.sent.get(passage) !== latest);
  }

  private send(from: Region, passage: Passage): void {
    const version = this.historyOf(from).at(-1);
    if (!version || this.sent.get(passage) === version) return;
    this.sent.set(passage, version);
    const region = this.direction.beyond(passage);
    this.receive(region, this.direction.step(version.set, passage.relation, region), { passage, version });
  }

  /** Adds states to a region. With no cause, they are seeds from which the fixpoint begins. */
  receive(region: Region, arrivals: Diagram, cause?: Version['cause']): void {
    this.forest.budget.spend(10);
    const before = this.setOf(region);
    const merged = union(this.forest, before, arrivals);
    if (merged === before) return;
    this.forest.budget.borrow(BYTES_PER_VERSION);
    const version = { region, arrivals, set: this.direction.fill(region, merged), cause };
    if (!this.histories.has(region)) this.histories.set(region, []);
    this.histories.get(region)?.push(version);
    this.afterGrowth();
  }
}
