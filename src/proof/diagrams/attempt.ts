/**
 * One attempt at the proof, with one order of the levels: the two fixpoints, and the care of the forest
 * while they run. An attempt may end early by asking for another, with a better order or better regions.
 */
import { OutOf } from '../budget.js';
import type { SearchOptions, StateVector } from '../model.js';
import { type Direction, Fixpoint } from './fixpoint.js';
import { type Diagram, Forest } from './forest.js';
import { applies, enabled, image, saturate, saturateBackward, sources } from './image.js';
import { sift } from './order.js';
import { type Knowledge, Partition, type Region } from './partition.js';
import { contains, intersection, measure, only, union } from './sets.js';

/** The sizes at which the search changes its ways. Tests shrink them, so that small models meet every case. */
export interface Tuning {
  /** A command with more paths than this is learnt bit by bit. */
  readonly mostPaths: number;
  /** The levels are first sifted when the regions' sets have this many nodes. */
  readonly firstSift: number;
  /** Larger diagrams than this take too long to sift. */
  readonly lastSift: number;
  /** A saturation is first broken off, to see whether the order is to blame, when it has made this many nodes. */
  readonly firstBreak: number;
  /** Unused nodes are first collected when the forest has this many. */
  readonly firstCollection: number;
  /** The size of the forest, at four bytes a cell. */
  readonly mostCells: number;
}

/** What an attempt starts from. */
export interface Ordering {
  /** The slot on each level. */
  readonly order: readonly number[];
  /** The number of nodes at which to sift. */
  readonly siftAt: number;
}

/** Thrown to end an attempt, when starting again will be quicker than going on, or is the only way to be right. */
class StartAgain extends Error {
  constructor(readonly ordering: Ordering) {
    super('The search must start again.');
  }
}

/** What all the attempts of one search share. */
export interface Setting extends Knowledge {
  readonly options: SearchOptions;
  readonly tuning: Tuning;
}

/** The sets of an attempt, as far as they have been worked out. */
export class Attempt {
  readonly forest: Forest;
  readonly partition: Partition;
  /** The states that can be reached. */
  readonly reachable: Fixpoint;
  /** Those of them from which a win is left. */
  readonly winnable: Fixpoint;
  /** How many states the last count found. */
  statesCounted = 0n;
  private siftAt: number;
  private breakAt: number;
  private measureAt: number;
  private collectAt: number;

  constructor(
    readonly setting: Setting,
    ordering: Ordering,
  ) {
    this.forest = new Forest(setting.budget, setting.tuning.mostCells);
    this.partition = new Partition(this.forest, setting, ordering.order);
    this.reachable = new Fixpoint(this.forest, this.forward(), () => this.maintain());
    this.winnable = new Fixpoint(this.forest, this.backward(), () => this.tidy());
    this.siftAt = ordering.siftAt;
    this.breakAt = Math.max(setting.tuning.firstBreak, 10 * ordering.siftAt);
    this.measureAt = Math.min(ordering.siftAt, setting.tuning.firstSift);
    this.collectAt = setting.tuning.firstCollection;
  }

  /** Finds the reachable states, and then the winnable ones. Returns an ordering if the search must start again. */
  run(): Ordering | undefined {
    const { forest, partition, reachable, winnable } = this;
    try {
      for (const [, origin] of forest.budget.each(this.setting.model.origins)) {
        reachable.receive(partition.regionAt(origin), only(forest, partition.encode(origin)));
      }
      reachable.spread();
    } catch (error) {
      if (error instanceof StartAgain) return error.ordering;
      throw error;
    }
    this.count();
    this.setting.options.onProgress?.({ phase: 'proving', states: this.statesCounted });
    for (const region of partition.regions) {
      winnable.receive(region, enabled(forest, reachable.setOf(region), region.wins.relation));
    }
    winnable.spread();
    return undefined;
  }

  /** Whether a fixpoint has reached a state. */
  holds(fixpoint: Fixpoint, state: StateVector): boolean {
    return contains(this.forest, fixpoint.setOf(this.partition.regionAt(state)), this.partition.encode(state));
  }

  /** Counts the states reached so far, into `statesCounted`. Returns how many nodes their sets take. */
  count(): number {
    const { forest, partition, reachable } = this;
    const sets = partition.regions.map((each) => [reachable.setOf(each), BigInt(each.locations.length)] as const);
    const { states, nodes } = measure(forest, sets);
    this.statesCounted = states;
    return nodes;
  }

  /** Frees unused nodes if there may be many. Every diagram but those of the fixpoints is lost. */
  tidy(): void {
    const { forest } = this;
    if (forest.nodes < this.collectAt && forest.fullness < 0.75) return;
    forest.collect((keep) => {
      this.reachable.keep(keep);
      this.winnable.keep(keep);
    });
    this.measureAt = forest.nodes;
    this.collectAt = Math.max(this.collectAt, 3 * forest.nodes);
    // With so little left, nearly all the time would go on collecting.
    if (forest.fullness > 0.6) throw new OutOf('memory');
  }

  private forward(): Direction {
    const { forest } = this;
    return {
      waysOut: (region) => region.exits,
      beyond: (passage) => passage.to,
      step: (set, relation) => image(forest, set, relation),
      stepBack: (set, relation, within) => sources(forest, within, relation, set),
      fill: (region, set) => this.fillAndLearn(region, set),
    };
  }

  private backward(): Direction {
    const { forest, reachable } = this;
    return {
      waysOut: (region) => region.entrances,
      beyond: (passage) => passage.from,
      step: (set, relation, into) => sources(forest, reachable.setOf(into), relation, set),
      stepBack: (set, relation, within) => intersection(forest, image(forest, set, relation), within),
      fill: (region, set) => saturateBackward(forest, reachable.setOf(region), set, region.inside.relation),
    };
  }

  /** New states may show more of what the commands do, which may lead to more states, and so on. */
  private fillAndLearn(region: Region, arrivals: Diagram): Diagram {
    for (let set = arrivals; ; ) {
      const { relation } = region.inside;
      set = this.saturateOrSift(region, set);
      this.partition.learn(region, set);
      this.checkWalks(region, set);
      if (region.inside.relation === relation) return set;
    }
  }

  /**
   * In a bad order, one saturation can fill the forest before sifting gets its turn. So a costly one is
   * broken off, and the set is grown a command at a time, which shows what is tangled while it is still small.
   */
  private saturateOrSift({ inside }: Region, from: Diagram): Diagram {
    const { forest, partition } = this;
    for (let set = from; ; this.breakAt *= 2) {
      const filled = forest.within(this.breakAt, () => saturate(forest, set, inside.relation));
      if (filled !== undefined) return filled;
      const branches = [...inside.branches];
      for (const branch of [...branches, ...branches]) {
        forest.budget.spend(1);
        set = union(forest, set, image(forest, set, partition.relationOf(branch)));
        if (this.siftIfLarge([set], measure(forest, [[set, 0n]]).nodes)) break;
      }
    }
  }

  private checkWalks({ violations }: Region, set: Diagram): void {
    const { forest, partition } = this;
    if (!applies(forest, set, violations.relation)) return;
    const violating = [...violations.branches].filter((branch) => applies(forest, set, partition.relationOf(branch)));
    this.setting.commands.rejectWalks(violating.map(({ command }) => command));
    throw new StartAgain({ order: partition.order, siftAt: this.siftAt });
  }

  /** Between two steps of the forward fixpoint: collects, reports progress, and sifts if the sets have grown large. */
  private maintain(): void {
    this.tidy();
    if (this.forest.nodes < this.measureAt) return;
    const nodes = this.count();
    // A count walks every node in use, so the next one waits until several times that many have been made.
    this.measureAt = this.forest.nodes + 3 * nodes + this.partition.regions.length;
    this.setting.options.onProgress?.({ phase: 'exploring', states: this.statesCounted });
    const sets = this.partition.regions.map((region) => this.reachable.setOf(region));
    this.siftIfLarge(sets, nodes);
  }

  /** Starts again if the sets are large and sifting finds a much better order. Otherwise returns whether they are large. */
  private siftIfLarge(sets: readonly Diagram[], nodes: number): boolean {
    if (nodes <= this.siftAt || nodes > this.setting.tuning.lastSift) return nodes > this.siftAt;
    const { order } = this.partition;
    const sifted = this.forest.budget.temporarily(() => sift(this.forest, sets, order.length));
    this.siftAt = Math.max(1.5 * this.siftAt, 3 * sifted.nodes);
    // A small gain is not worth the work that starting again throws away.
    if (sifted.nodes > 0.8 * nodes) return true;
    throw new StartAgain({ order: sifted.order.map((level) => order[level] as number), siftAt: this.siftAt });
  }
}
