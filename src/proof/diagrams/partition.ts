/**
 * The model as the diagrams see it, for one order of the levels. Where walks lead from each of some
 * locations to all the others, whatever can happen at one can happen at all, so they form a region and
 * share one set of states. A region has one relation for all that stays inside it, and passages to others.
 */
import type { Budget } from '../budget.js';
import { stronglyConnected } from '../collections.js';
import { type Domain, type SlotModel, type StateVector, sizeOf } from '../model.js';
import { type Branch, type Command, type Commands, justLeadsTo } from './commands.js';
import { type Diagram, EMPTY, type Forest } from './forest.js';
import type { Candidates, Codes } from './fork.js';
import { enabled } from './image.js';
import { NEVER, type Relation, Relations } from './relation.js';
import { difference, restriction, union, valuesAt } from './sets.js';

/** Some branches, and the relation that has the paths of them all. */
export interface Bundle {
  readonly branches: Set<Branch>;
  relation: Relation;
}

/** All the ways to get from one region into another in one turn. */
export interface Passage extends Bundle {
  readonly from: Region;
  readonly to: Region;
}

/** Locations that walks join. */
export interface Region {
  readonly locations: readonly number[];
  readonly commands: readonly Command[];
  /** Turns that change something and stay in the region. */
  readonly inside: Bundle;
  readonly wins: Bundle;
  /** Branches on which a command that holds the region together is not a walk. */
  readonly violations: Bundle;
  readonly exits: Passage[];
  readonly exitTo: Map<Region, Passage>;
  readonly entrances: Passage[];
}

/** What outlives a partition: all that has been learnt about the model. */
export interface Knowledge {
  readonly model: SlotModel;
  readonly codes: Codes;
  readonly commands: Commands;
  readonly budget: Budget;
}

/** What a region, any other bundle, and a branch's place in a bundle take. */
const BYTES = { region: 1500, bundle: 400, entry: 40 };

/** The regions of a model, and the relations of its commands. */
export class Partition {
  readonly regions: readonly Region[];
  /** For each location, its walks that stay in its region, and where they lead. */
  readonly walks: readonly ReadonlyMap<Command, number>[];
  private readonly regionByLocation: Region[] = [];
  private readonly levels: number[] = [];
  private readonly relations: Relations;
  /** The relation for each list of paths, and how many of them were there when it was built. */
  private readonly built = new Map<Branch['paths'], { relation: Relation; paths: number }>();
  /** For each command that is not complete, all its branches. */
  private readonly known = new Map<Command, Known>();

  /** `order` lists the slot on each level. */
  constructor(
    readonly forest: Forest,
    readonly knowledge: Knowledge,
    readonly order: readonly number[],
  ) {
    const { model, codes, commands } = knowledge;
    for (const [level, slot] of order.entries()) this.levels[slot] = level;
    const valueCounts = order.map((slot) => codes.allOf(slot)?.length);
    this.relations = new Relations(forest.budget, valueCounts);

    const length = sizeOf(model.slots[model.locationSlot] as Domain);
    forest.budget.borrow(length * BYTES.region);
    forest.budget.spend(length);
    const walks = Array.from({ length }, (_, location) => commands.walksFrom(location));
    this.regions = stronglyConnected(walks.map((list) => list.map(([, to]) => to))).map((locations) => ({
      locations,
      commands: locations.flatMap((location) => commands.at(location)),
      inside: emptyBundle(),
      wins: emptyBundle(),
      violations: emptyBundle(),
      exits: [],
      exitTo: new Map(),
      entrances: [],
    }));
    for (const region of this.regions) for (const at of region.locations) this.regionByLocation[at] = region;
    this.walks = walks.map((list, from) => new Map(list.filter(([, to]) => this.regionOf(to) === this.regionOf(from))));
    for (const region of this.regions) this.file(region.commands.flatMap(({ branches }) => branches));
  }

  /** The region that a location is in. */
  regionOf(location: number): Region {
    return this.regionByLocation[location] as Region;
  }

  /** The region that a state is in. */
  regionAt(state: StateVector): Region {
    return this.regionOf(state[this.knowledge.model.locationSlot] as number);
  }

  /** A state as a code for each level. */
  encode(state: StateVector): number[] {
    return this.order.map((slot) => this.knowledge.codes.codeOf(slot, state[slot] as number));
  }

  /** The relation of one branch. */
  relationOf(branch: Branch): Relation {
    const built = this.built.get(branch.paths) ?? { relation: NEVER, paths: 0 };
    if (built.paths === branch.paths.length) return built.relation;
    const added = branch.paths.slice(built.paths).map((path) => {
      this.forest.budget.spend(path.length / 2);
      const changes = path.map(({ slot, from, to }) => ({ level: this.levels[slot] as number, from, to }));
      return changes.sort((a, b) => a.level - b.level);
    });
    const relation = this.relations.union([built.relation, this.relations.fromPaths(added)]);
    this.built.set(branch.paths, { relation, paths: branch.paths.length });
    return relation;
  }

  /** Learns what the region's commands do in these states, where that is not yet known. */
  learn(region: Region, set: Diagram): void {
    const grown: Branch[] = [];
    this.forest.budget.spend(region.commands.length / 8);
    for (const command of region.commands) {
      const known = this.known.get(command);
      const unknown = known ? difference(this.forest, set, this.covered(set, known)) : EMPTY;
      if (unknown !== EMPTY) grown.push(...this.knowledge.commands.learn(command, this.candidates(unknown)));
    }
    this.file(grown);
  }

  /** The states of a set for which the branches tell every way that a command can go. */
  private covered(set: Diagram, { bundle, byDie }: Known): Diagram {
    let covered = enabled(this.forest, set, bundle.relation);
    for (const byResult of byDie.values()) {
      const byEach = [...byResult.values()].reduce((rest, known) => this.covered(rest, known), set);
      covered = union(this.forest, covered, byEach);
    }
    return covered;
  }

  /** The bundle for the branches of a command that have the same rolls as this one. */
  private knownLike({ command, rolls }: Branch): Bundle {
    const entryOf = <Key>(entries: Map<Key, Known>, key: Key): Known => {
      if (!entries.has(key)) {
        this.forest.budget.borrow(BYTES.bundle);
        entries.set(key, { bundle: emptyBundle(), byDie: new Map() });
      }
      return entries.get(key) as Known;
    };
    let known = entryOf(this.known, command);
    for (const [die, result] of rolls) {
      const byResult = known.byDie.get(die) ?? new Map<number, Known>();
      known.byDie.set(die, byResult);
      known = entryOf(byResult, result);
    }
    return known.bundle;
  }

  private candidates(set: Diagram): Candidates {
    return {
      codesOf: (slot) => valuesAt(this.forest, set, this.levels[slot] as number),
      given: (slot, code) => this.candidates(restriction(this.forest, set, this.levels[slot] as number, code)),
    };
  }

  /** Puts new or grown branches into the bundles to which they belong. */
  private file(branches: readonly Branch[]): void {
    const additions = new Map<Bundle, Relation[]>();
    for (const branch of branches) {
      this.forest.budget.spend(1);
      for (const bundle of this.bundlesFor(branch)) {
        if (!bundle.branches.has(branch)) this.forest.budget.borrow(BYTES.entry);
        bundle.branches.add(branch);
        if (!additions.has(bundle)) additions.set(bundle, [bundle.relation]);
        additions.get(bundle)?.push(this.relationOf(branch));
      }
    }
    for (const [bundle, relations] of additions) bundle.relation = this.relations.union(relations);
  }

  private bundlesFor(branch: Branch): Bundle[] {
    const { command, outcome, writes } = branch;
    const from = this.regionOf(command.location);
    const to = this.regionOf(branch.to);
    const walksTo = this.walks[command.location]?.get(command);
    const bundles: Bundle[] = [];
    if (outcome === 'won') bundles.push(from.wins);
    if (outcome === 'turn' && from !== to) bundles.push(this.passageBetween(from, to));
    if (outcome === 'turn' && from === to && writes) bundles.push(from.inside);
    if (walksTo !== undefined && !justLeadsTo(branch, walksTo)) bundles.push(from.violations);
    if (!command.complete) bundles.push(this.knownLike(branch));
    return bundles;
  }

  private passageBetween(from: Region, to: Region): Passage {
    let passage = from.exitTo.get(to);
    if (!passage) {
      this.forest.budget.borrow(BYTES.bundle);
      passage = { ...emptyBundle(), from, to };
      from.exitTo.set(to, passage);
      from.exits.push(passage);
      to.entrances.push(passage);
    }
    return passage;
  }
}

/** Some branches of a command: those that roll no more, and the others by their next die and its result. */
interface Known {
  readonly bundle: Bundle;
  readonly byDie: Map<number, Map<number, Known>>;
}

function emptyBundle(): Bundle {
  return { branches: new Set(), relation: NEVER };
}
