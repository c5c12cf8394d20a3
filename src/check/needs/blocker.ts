/** Follows an unmet need down through the graph, to the one thing that is really in the way. */

import { onlyRoomOf } from '../../world/condition.js';
import { addTo, memoised } from '../../world/lists.js';
import type { Room } from '../../world/world.js';
import type { MapHole } from '../holes/hole.js';
import { roomById } from '../words.js';
import { type Goal, NEVER, type Need, type NeedGraph } from './graph.js';
import type { Needs } from './needs.js';
import type { Reachability } from './reachability.js';
import type { Achiever } from './sources.js';

/** A goal on the way down. */
export interface ChainLink {
  readonly goal: Goal;
  /** Whether the goal before it can be achieved in no other way. */
  readonly isOnlyWay: boolean;
}

/** Why the last goal of a chain is not achieved. */
export type Root =
  /** The game offers no way to it. */
  | { readonly kind: 'no-way' }
  /** All that it needs can be had, but no play manages it. */
  | { readonly kind: 'no-play' }
  /** It needs the goal at this index of the chain, which needs it in turn. */
  | { readonly kind: 'circle'; readonly from: number }
  | Stranding
  | Exclude<Gate, { kind: 'blocked' }>;

/** A chain of goals, each needed for the one before, and the reason why it breaks off. */
export interface Blocker {
  readonly chain: readonly ChainLink[];
  readonly root: Root;
}

/** Finds blockers in one reachability. */
export class Blockers {
  private readonly strandings = new Map<Need, Stranding | undefined>();
  private gates: Map<Room, Gate[]> | undefined;
  private rank: Rank | undefined;

  /** `earlier` is the graph from just before the win was lost. Of several blocked ways, the one that worked then is followed. */
  constructor(
    readonly reachability: Reachability,
    private readonly holes: readonly MapHole[],
    private readonly earlier?: NeedGraph,
  ) {}

  /** What blocks a need that is known never to be met. It looks closer for as long as that helps. */
  of(need: Need): Blocker {
    for (;;) {
      this.rank = this.earlier && ranker(this.earlier);
      const blocker = this.descend(need);
      if (blocker.root.kind !== 'no-play' || !this.reachability.lookCloser()) return blocker;
      this.gates = undefined;
      this.strandings.clear();
    }
  }

  /** For a room that cannot be entered: the first room of its cluster. */
  firstBehindGate(room: Room): Room | undefined {
    return this.gatesOf(room)[0]?.room;
  }

  private descend(start: Need): Blocker {
    const chain: ChainLink[] = [];
    const passed = new Map<Goal, number>();
    let isOnlyWay = true;
    for (let need = start; ; ) {
      const { goal } = need;
      if (goal) {
        const from = passed.get(goal);
        if (from !== undefined) return { chain: [...chain, { goal, isOnlyWay }], root: { kind: 'circle', from } };
        passed.set(goal, chain.push({ goal, isOnlyWay }) - 1);
        isOnlyWay = true;
      }
      if (need === NEVER) return { chain, root: { kind: 'no-way' } };
      if (need.isMet || (goal && goal.kind !== 'enter' && need.parts[0]?.isMet)) return this.unplayable(chain, need);

      const [gate, otherGate] = goal?.kind === 'enter' ? this.gatesOf(goal.room) : [];
      if (gate && gate.kind !== 'blocked') return { chain, root: gate };
      isOnlyWay &&= gate ? !otherGate : need.least === need.parts.length;
      need = gate?.way ?? likeliestPart(need, passed, this.rank);
    }
  }

  /** The end of a chain whose last goal has all that it needs, and still is not achieved. */
  private unplayable(chain: readonly ChainLink[], need: Need): Blocker {
    const { strandings, reachability, holes } = this;
    if (!strandings.has(need)) strandings.set(need, findStranding(reachability.needs, need, holes));
    const root = strandings.get(need);
    if (!root) return { chain, root: { kind: 'no-play' } };
    return { chain: [...chain, ...root.errand.map((goal) => ({ goal, isOnlyWay: true }))], root };
  }

  private gatesOf(room: Room): Gate[] {
    this.gates ??= findGates(this.reachability.needs, this.holes, this.rank);
    return this.gates.get(room) ?? [];
  }
}

/** How soon a need was met in an earlier graph. */
type Rank = (need: Need) => number;

function ranker(earlier: NeedGraph): Rank {
  const rank: Rank = memoised((need: Need): number => {
    if (need.isMet) return 0;
    if (need.goal && need.goal.kind !== 'get-past') return earlier.rankOf(need);
    return need.parts.map(rank).sort((a, b) => a - b || 0)[need.least - 1] ?? Infinity;
  });
  return rank;
}

/**
 * Of several ways, the one that the author meant: it worked before, it does not beg the question, and it lacks least.
 * Of several needs, the hopeless one.
 */
function likeliestPart({ parts, least }: Need, passed: ReadonlyMap<Goal, unknown>, rank: Rank = () => 0): Need {
  const unmet = parts.filter((part) => !part.isMet);
  const isChoice = least < parts.length && unmet.length > 1;
  const ranked = unmet.map((part) => ({
    part,
    rank: rank(part),
    doubt: isChoice ? Number(leadsBack(part, passed, SHORT_CIRCLE)) : Number(!isHopelessCount(part)),
    lacks: isChoice ? lacks(part) : 0,
  }));
  ranked.sort((a, b) => a.rank - b.rank || a.doubt - b.doubt || a.lacks - b.lacks);
  return ranked[0]?.part ?? (parts[0] as Need);
}

/** A way to the fish that needs the fish, within this many steps and with no walking, was never meant as one. */
const SHORT_CIRCLE = 6;

function leadsBack({ goal, parts, least, isMet }: Need, passed: ReadonlyMap<Goal, unknown>, depth: number): boolean {
  if (goal && passed.has(goal)) return true;
  if (isMet || depth === 0 || (goal && 'room' in goal) || least > parts.length) return false;
  return parts.filter((part) => !leadsBack(part, passed, depth - 1)).length < least;
}

function isHopelessCount({ goal }: Need): boolean {
  return goal?.kind === 'count' && goal.count > goal.items.length;
}

function lacks(need: Need): number {
  const [inner] = need.parts;
  const { parts, least } = need.goal && inner && !inner.goal ? inner : need;
  return least - parts.filter((part) => part.isMet).length;
}

/**
 * Rooms that cannot be reached come in clusters, and a whole cluster lies behind one gate: a blocked
 * exit, a misspelt one, or no way in at all. `room` is the first room of the cluster.
 */
export type Gate = { readonly room: Room } & (
  | { readonly kind: 'blocked'; readonly way: Need }
  /** Mending this hole would open the way. */
  | { readonly kind: 'hole'; readonly hole: MapHole }
  | { readonly kind: 'no-way-in' }
);

/** By room that cannot be entered: its likeliest gate, and then one other if it has more. */
function findGates(needs: Needs, holes: readonly MapHole[], rank: Rank | undefined): Map<Room, Gate[]> {
  const { game } = needs;
  const cutOff = game.world.rooms.filter((room) => !needs.enter(room).isMet);
  const isCutOff = new Set(cutOff);
  const gates = new Map<Room, Gate[]>();

  const leaps = new Map<string | undefined, Room[]>();
  for (const room of cutOff) {
    for (const source of needs.sources.effects.get(`room ${room.id}`) ?? [])
      addTo(leaps, lostRoomOf(needs, source), room);
  }

  const spread = (seeds: readonly Gate[]): void => {
    const queue = seeds.map((gate) => ({ room: gate.room, gate }));
    for (const { room, gate } of queue) {
      const known = gates.get(room) ?? [];
      if (!isCutOff.has(room) || known.includes(gate) || known.length >= (gate.kind === 'no-way-in' ? 1 : 2)) continue;
      gates.set(room, [...known, gate]);
      if (needs.stay(room).isMet) continue;
      for (const { to } of room.exits) if (game.catalogue.rooms.has(to)) queue.push({ room: roomById(game, to), gate });
      for (const target of leaps.get(room.id) ?? []) queue.push({ room: target, gate });
    }
  };
  const mended = (kind: 'redirect-exit' | 'add-exit'): Gate[] =>
    holes.flatMap((hole): Gate[] => {
      const { edit } = hole;
      if (edit?.kind !== kind || (kind === 'add-exit' && !needs.stay(roomById(game, edit.room)).isMet)) return [];
      return [{ kind: 'hole', hole, room: roomById(game, edit.to) }];
    });

  spread(mended('redirect-exit'));
  const blocked = blockedWays(needs, cutOff, leaps.get(undefined) ?? []);
  if (!rank) spread(blocked);
  else for (const gate of blocked.sort((a, b) => rank(a.way) - rank(b.way) || 0)) spread([gate]);
  spread(mended('add-exit'));
  const hasNoExitIn = (room: Room): boolean => !needs.sources.exitsInto.has(room.id);
  for (const room of [...cutOff.filter(hasNoExitIn), ...cutOff]) spread([{ kind: 'no-way-in', room }]);
  return gates;
}

/** The exits that lead from a room that can be visited into one that cannot, and the rules that would move there. */
function blockedWays(needs: Needs, cutOff: readonly Room[], movedTo: readonly Room[]): (Gate & { kind: 'blocked' })[] {
  const exits = cutOff.flatMap((room) =>
    (needs.sources.exitsInto.get(room.id) ?? [])
      .filter((from) => needs.visit(from.room).isMet)
      .map((from) => ({ room, way: needs.exit(from.room, from.exit), isDeadly: !needs.stay(from.room).isMet })),
  );
  const moves = [...new Set(movedTo)].map((room) => ({ room, way: needs.moveTo(room), isDeadly: false }));
  // An exit from a room that ends the game was hardly meant as the way in.
  const ways = [...exits, ...moves].sort((a, b) => Number(a.isDeadly) - Number(b.isDeadly));
  return ways.map(({ room, way }) => ({ kind: 'blocked', room, way }));
}

/** A rule that moves the player from a room that is itself cut off is no gate: it only extends that room's cluster. */
function lostRoomOf(needs: Needs, { owner }: Achiever): string | undefined {
  if (!('rule' in owner)) return undefined;
  if (owner.on === 'enter') return needs.enter(owner.room).isMet ? undefined : owner.room.id;
  const id = onlyRoomOf(owner.rule.condition);
  return id === undefined || needs.visit(roomById(needs.game, id)).isMet ? undefined : id;
}

/**
 * The player must go to `room`, and can then never get on to `target`. The graph of needs cannot see
 * this, since it forgets where the player is: the key can be fetched, but nothing leads back to the gate.
 */
export interface Stranding {
  readonly kind: 'stranded';
  readonly room: Room;
  readonly target: Room;
  /** The goals that lead from the blocked one to `room`. */
  readonly errand: readonly Goal[];
  /** Mending this hole would open a way out. */
  readonly hole?: MapHole | undefined;
}

/** Each errand costs a walk over the whole map. */
const MOST_ERRANDS = 200;

/** For a need whose parts can all be met: an errand that it calls for and from which there is no way on. */
function findStranding(needs: Needs, need: Need, holes: readonly MapHole[]): Stranding | undefined {
  const errands = [...errandsOf(need)].slice(0, MOST_ERRANDS);
  const onward = new Map(errands.map(([room]) => [room, roomsBeyond(needs, room)]));
  const final = need.goal?.kind === 'win' ? errands[0]?.[1][0] : need.goal;
  const last = final && placeOf(needs, final);
  // Nobody has to get on from the last stop.
  for (const [room, errand] of errands.filter(([each]) => each !== last)) {
    const beyond = onward.get(room) as Set<Room>;
    // Errands may be run in any order, so two clash only if neither leads to the other.
    const rival = errands.find(([other]) => !beyond.has(other) && !onward.get(other)?.has(room))?.[0];
    const target = last && !beyond.has(last) ? last : rival;
    if (!target) continue;
    const isWithin = (id: string): boolean => beyond.has(roomById(needs.game, id));
    const hole = holes.find(({ edit }) => edit && 'to' in edit && isWithin(edit.room) && !isWithin(edit.to));
    return { kind: 'stranded', room, target, errand, hole };
  }
  return undefined;
}

/** The room in which a goal has to be achieved, if there is just one. */
function placeOf({ game }: Needs, goal: Goal): Room | undefined {
  if (goal.kind === 'exit') return goal.room;
  if (goal.kind !== 'run') return undefined;
  if (goal.placed.on === 'enter') return goal.placed.room;
  const id = onlyRoomOf(goal.placed.rule.condition);
  return id === undefined ? undefined : roomById(game, id);
}

/** The rooms that a need cannot be met without visiting, each with the goals that lead there. */
function errandsOf(start: Need): Map<Room, Goal[]> {
  const errands = new Map<Room, Goal[]>();
  const paths = new Map<Need, Goal[]>([[start, []]]);
  for (const [{ goal, parts, least }, path] of paths) {
    if (path.length > 0 && (goal?.kind === 'stay' || goal?.kind === 'enter')) {
      if (!errands.has(goal.room)) errands.set(goal.room, path);
      continue;
    }
    const possible = parts.filter((part) => part.isMet);
    if (possible.length !== least) continue;
    for (const part of possible) if (!paths.has(part)) paths.set(part, part.goal ? [...path, part.goal] : path);
  }
  return errands;
}

/** Every room that might be reached from one. A rule that moves the player is taken to work from anywhere. */
function roomsBeyond(needs: Needs, from: Room): Set<Room> {
  const { game } = needs;
  const rooms = new Set([from, ...game.world.rooms.filter((room) => needs.moveTo(room).isMet)]);
  for (const room of rooms) {
    for (const exit of room.exits) {
      // The exit that is being explained counts as unmet, so only a room that is never entered is ruled out.
      const target = game.catalogue.rooms.has(exit.to) ? roomById(game, exit.to) : undefined;
      if (target && needs.visit(target).isMet) rooms.add(target);
    }
  }
  return rooms;
}
