/** Follows an unmet need down through the graph, to the one thing that is really in the way. */
import type { Room } from '../../world/world.js';
import type { MapHole } from '../holes/map-holes.js';
import { findGates, type Gate } from './gates.js';
import { type Goal, NEVER, type Need } from './graph.js';
import type { Reachability } from './reachability.js';
import { findStranding, type Stranding } from './stranding.js';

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
  readonly reachability: Reachability;
  private readonly holes: readonly MapHole[];
  private readonly strandings = new Map<Need, Stranding | undefined>();
  private gates: Map<Room, Gate[]> | undefined;

  constructor(reachability: Reachability, holes: readonly MapHole[]) {
    this.reachability = reachability;
    this.holes = holes;
  }

  /** What blocks a need that is known never to be met. It looks closer for as long as that helps. */
  of(need: Need): Blocker {
    for (;;) {
      const blocker = this.descend(need);
      if (blocker.root.kind !== 'no-play' || !this.reachability.lookCloser()) return blocker;
      this.gates = undefined;
      this.strandings.clear();
    }
  }

  /** Whether a room that cannot be entered is the first of its cluster. */
  isFirstBehindGate(room: Room): boolean {
    return this.gatesOf(room)[0]?.room === room;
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
      need = gate?.way ?? likeliestPart(need);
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
    this.gates ??= findGates(this.reachability.needs, this.holes);
    return this.gates.get(room) ?? [];
  }
}

/** Of several ways, the one that lacks least is the one that the author meant. Of several needs, the hopeless one. */
function likeliestPart({ parts, least }: Need): Need {
  const unmet = parts.filter((part) => !part.isMet);
  const [first = parts[0] as Need] = unmet;
  if (least === parts.length) return unmet.find(isHopelessCount) ?? first;
  return unmet.reduce((best, part) => (lacks(part) < lacks(best) ? part : best), first);
}

function isHopelessCount({ goal }: Need): boolean {
  return goal?.kind === 'count' && goal.count > goal.items.length;
}

function lacks(need: Need): number {
  const [inner] = need.parts;
  const { parts, least } = need.goal && inner && !inner.goal ? inner : need;
  return least - parts.filter((part) => part.isMet).length;
}
