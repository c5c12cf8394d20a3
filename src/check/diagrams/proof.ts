/**
 * One attempt at the proof, with one order of the levels: the two floods, and the care of the forest
 * while they run. An attempt may end early by asking for another, with a better order or better regions.
 */
import { ROOM_SLOT } from '../../engine/store.js';
import type { Progress, SearchRequest } from '../search.js';
import { type Budget, OutOf } from './budget.js';
import { Chart, type Knowledge, type Region } from './chart.js';
import { type Direction, Flood } from './flood.js';
import { type Diagram, Forest } from './forest.js';
import { applies, enabled, image, sources } from './image.js';
import { saturate, saturateBackward } from './saturate.js';
import { contains, intersection, measure, only, union } from './sets.js';
import { sift } from './sift.js';

/** The sizes at which the search changes its ways. Tests shrink them, so that small games meet every case. */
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
export interface Plan {
  /** The slot on each level. */
  readonly order: readonly number[];
  /** The number of nodes at which to sift. */
  readonly siftAt: number;
}

/** Thrown to end an attempt, when starting again will be quicker than going on, or is the only way to be right. */
export class StartAgain extends Error {
  constructor(readonly plan: Plan) {
    super('The search must start again.');
  }
}

/** What all the attempts of one search share. */
export interface Setting {
  readonly request: SearchRequest;
  readonly knowledge: Knowledge;
  readonly budget: Budget;
  readonly tuning: Tuning;
}

/** The sets of a proof, as far as they have been worked out. */
export class Proof {
  readonly forest: Forest;
  readonly chart: Chart;
  /** The states that play reaches. */
  readonly reachable: Flood;
  /** Those of them from which a win is left. */
  readonly winnable: Flood;
  readonly origins: SearchRequest['origins'];
  /** How many states the last census found. */
  statesCounted = 0n;
  private siftAt: number;
  private breakAt: number;
  private measureAt: number;
  private collectAt: number;

  constructor(
    private readonly setting: Setting,
    plan: Plan,
  ) {
    this.forest = new Forest(setting.budget, setting.tuning.mostCells);
    this.chart = new Chart(this.forest, setting.knowledge, plan.order);
    this.reachable = new Flood(this.forest, this.forward(), () => this.lookAfterForest());
    this.winnable = new Flood(this.forest, this.backward(), () => this.tidy());
    this.origins = setting.request.origins;
    this.siftAt = plan.siftAt;
    this.breakAt = Math.max(setting.tuning.firstBreak, 10 * plan.siftAt);
    this.measureAt = Math.min(plan.siftAt, setting.tuning.firstSift);
    this.collectAt = setting.tuning.firstCollection;
  }

  /** Finds every state that play reaches. */
  explore(): void {
    for (const origin of this.origins) {
      this.reachable.seed(
        this.chart.regionOf(origin[ROOM_SLOT] as number),
        only(this.forest, this.chart.encode(origin)),
      );
    }
    this.reachable.spread();
  }

  /** Finds every reachable state from which a win is left. */
  prove(): void {
    this.census();
    this.report('proving');
    for (const region of this.chart.regions) {
      this.winnable.seed(region, enabled(this.forest, this.reachable.setOf(region), region.wins.relation));
    }
    this.winnable.spread();
  }

  /** Whether a flood has reached a state, given as the engine's row of slots. */
  holds(flood: Flood, state: readonly number[]): boolean {
    return contains(
      this.forest,
      flood.setOf(this.chart.regionOf(state[ROOM_SLOT] as number)),
      this.chart.encode(state),
    );
  }

  /** Counts the states reached so far, into `statesCounted`. Returns how many nodes their sets take. */
  census(): number {
    const sets = this.chart.regions.map(
      (region) => [this.reachable.setOf(region), BigInt(region.rooms.length)] as const,
    );
    const { states, nodes } = measure(this.forest, sets);
    this.statesCounted = states;
    return nodes;
  }

  /** Frees unused nodes if there may be many. Every diagram but those of the floods is lost. */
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
      this.chart.learn(region, set);
      this.checkWalks(region, set);
      if (region.inside.relation === relation) return set;
    }
  }

  /**
   * In a bad order, one saturation can fill the forest before sifting gets its turn. So a costly one is
   * broken off, and the set is grown a command at a time, which shows what is tangled while it is still small.
   */
  private saturateOrSift({ inside }: Region, from: Diagram): Diagram {
    const { forest, chart } = this;
    for (let set = from; ; this.breakAt *= 2) {
      const filled = forest.within(this.breakAt, () => saturate(forest, set, inside.relation));
      if (filled !== undefined) return filled;
      const branches = [...inside.branches];
      for (const branch of [...branches, ...branches]) {
        set = union(forest, set, image(forest, set, chart.relationOf(branch)));
        if (this.siftIfLarge([set], measure(forest, [[set, 0n]]).nodes)) break;
      }
    }
  }

  private checkWalks({ upsets }: Region, set: Diagram): void {
    const { forest, chart } = this;
    if (!applies(forest, set, upsets.relation)) return;
    const upset = [...upsets.branches].filter((branch) => applies(forest, set, chart.relationOf(branch)));
    this.setting.knowledge.walks.reject(upset.map(({ command }) => command));
    throw new StartAgain({ order: chart.order, siftAt: this.siftAt });
  }

  /** Between two steps of the forward flood: collects, reports progress, and sifts if the sets have grown large. */
  private lookAfterForest(): void {
    this.tidy();
    if (this.forest.nodes < this.measureAt) return;
    const nodes = this.census();
    // A census walks every node in use, so the next one waits until several times that many have been made.
    this.measureAt = this.forest.nodes + 3 * nodes + this.chart.regions.length;
    this.report('exploring');
    this.siftIfLarge(
      this.chart.regions.map((region) => this.reachable.setOf(region)),
      nodes,
    );
  }

  private report(phase: Progress['phase']): void {
    this.setting.request.onProgress?.({ phase, states: this.statesCounted });
  }

  /** Starts again if the sets are large and sifting finds a much better order. Otherwise returns whether they are large. */
  private siftIfLarge(sets: readonly Diagram[], nodes: number): boolean {
    if (nodes <= this.siftAt || nodes > this.setting.tuning.lastSift) return nodes > this.siftAt;
    const { order } = this.chart;
    const sifted = sift(this.forest, sets, order.length);
    this.siftAt = Math.max(1.5 * this.siftAt, 3 * sifted.nodes);
    // A small gain is not worth the work that starting again throws away.
    if (sifted.nodes > 0.8 * nodes) return true;
    throw new StartAgain({ order: sifted.order.map((level) => order[level] as number), siftAt: this.siftAt });
  }
}
