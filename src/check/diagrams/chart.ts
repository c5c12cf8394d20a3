/**
 * The game as the diagrams see it, for one order of the levels: regions, each with one relation for
 * all that can be done inside it, and the passages between them.
 */
import type { Game } from '../../engine/game.js';
import type { Codes } from './codes.js';
import type { Branch, Command, Commands } from './commands.js';
import { type Diagram, EMPTY, type Forest } from './forest.js';
import type { Candidates } from './fork.js';
import { connectedGroups } from './graph.js';
import { enabled } from './image.js';
import { NEVER, type Relation, Relations } from './relation.js';
import { difference, restriction, valuesAt } from './sets.js';
import { justLeadsTo, type Walks } from './walks.js';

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

/** Rooms between which the player can walk freely. */
export interface Region {
  readonly rooms: readonly number[];
  readonly commands: readonly Command[];
  /** Turns that change something and leave the player in the region. */
  readonly inside: Bundle;
  readonly wins: Bundle;
  /** Branches on which a command that holds the region together is not a walk. */
  readonly upsets: Bundle;
  readonly exits: Passage[];
  readonly entrances: Passage[];
}

/** What outlives a chart: all that has been learnt about the game. */
export interface Knowledge {
  readonly game: Game;
  readonly codes: Codes;
  readonly commands: Commands;
  readonly walks: Walks;
}

/** The regions of a game, and the relations of its commands. */
export class Chart {
  readonly regions: readonly Region[];
  /** For each room, its walks that stay in its region, and where they lead. */
  readonly walks: readonly ReadonlyMap<Command, number>[];
  private readonly regionByRoom: Region[] = [];
  private readonly levels: number[] = [];
  private readonly relations: Relations;
  /** The relation for each list of paths, and how many of them were there when it was built. */
  private readonly built = new Map<Branch['paths'], { relation: Relation; paths: number }>();
  /** For each command that is not complete, all its branches. */
  private readonly known = new Map<Command, Bundle>();

  /** `order` lists the slot on each level. */
  constructor(
    readonly forest: Forest,
    private readonly knowledge: Knowledge,
    readonly order: readonly number[],
  ) {
    const { game, codes, commands } = knowledge;
    for (const [level, slot] of order.entries()) this.levels[slot] = level;
    const valueCounts = order.map((slot) => codes.allOf(slot)?.length);
    this.relations = new Relations(forest.budget, valueCounts);

    const walks = game.world.rooms.map((_, room) => knowledge.walks.from(room));
    this.regions = connectedGroups(walks.map((list) => list.map(([, to]) => to))).map((rooms) => ({
      rooms,
      commands: rooms.flatMap((room) => commands.in(room)),
      inside: emptyBundle(),
      wins: emptyBundle(),
      upsets: emptyBundle(),
      exits: [],
      entrances: [],
    }));
    for (const region of this.regions) for (const room of region.rooms) this.regionByRoom[room] = region;
    this.walks = walks.map((list, room) => new Map(list.filter(([, to]) => this.regionOf(to) === this.regionOf(room))));
    for (const region of this.regions) this.file(region.commands.flatMap(({ branches }) => branches));
  }

  /** The region that a room is in. */
  regionOf(room: number): Region {
    return this.regionByRoom[room] as Region;
  }

  /** The engine's row of slots as a code for each level. */
  encode(state: readonly number[]): number[] {
    return this.order.map((slot) => this.knowledge.codes.codeOf(slot, state[slot] as number));
  }

  /** The relation of one branch. */
  relationOf(branch: Branch): Relation {
    const built = this.built.get(branch.paths) ?? { relation: NEVER, paths: 0 };
    if (built.paths === branch.paths.length) return built.relation;
    const added = branch.paths
      .slice(built.paths)
      .map((path) => path.map(({ slot, from, to }) => ({ level: this.levels[slot] as number, from, to })))
      .map((path) => path.sort((a, b) => a.level - b.level));
    const relation = this.relations.union([built.relation, this.relations.fromPaths(added)]);
    this.built.set(branch.paths, { relation, paths: branch.paths.length });
    return relation;
  }

  /** Learns what the region's commands do in these states, where that is not yet known. */
  learn(region: Region, set: Diagram): void {
    const grown: Branch[] = [];
    for (const command of region.commands) {
      const known = this.known.get(command);
      const unknown = known ? difference(this.forest, set, enabled(this.forest, set, known.relation)) : EMPTY;
      if (unknown !== EMPTY) grown.push(...this.knowledge.commands.learn(command, this.candidates(unknown)));
    }
    this.file(grown);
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
      for (const bundle of this.bundlesFor(branch)) {
        bundle.branches.add(branch);
        if (!additions.has(bundle)) additions.set(bundle, [bundle.relation]);
        additions.get(bundle)?.push(this.relationOf(branch));
      }
    }
    for (const [bundle, relations] of additions) bundle.relation = this.relations.union(relations);
  }

  private bundlesFor(branch: Branch): Bundle[] {
    const { command, outcome, writes } = branch;
    const from = this.regionOf(command.room);
    const to = this.regionOf(branch.to);
    const walksTo = this.walks[command.room]?.get(command);
    const bundles: Bundle[] = [];
    if (outcome === 'won') bundles.push(from.wins);
    if (outcome === 'turn' && from !== to) bundles.push(passageBetween(from, to));
    if (outcome === 'turn' && from === to && writes) bundles.push(from.inside);
    if (walksTo !== undefined && !justLeadsTo(branch, walksTo)) bundles.push(from.upsets);
    if (!command.complete) {
      if (!this.known.has(command)) this.known.set(command, emptyBundle());
      bundles.push(this.known.get(command) as Bundle);
    }
    return bundles;
  }
}

function emptyBundle(): Bundle {
  return { branches: new Set(), relation: NEVER };
}

function passageBetween(from: Region, to: Region): Passage {
  let passage = from.exits.find((exit) => exit.to === to);
  if (!passage) {
    passage = { ...emptyBundle(), from, to };
    from.exits.push(passage);
    to.entrances.push(passage);
  }
  return passage;
}
