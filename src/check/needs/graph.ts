/**
 * A graph of what needs what: winning needs the crown, the crown needs the Vault, the Vault needs
 * the key. The proof says that something never happens, and this graph is how a finding says why.
 *
 * It is hopeful. It forgets that things get used up and that the player is in one room at a time,
 * so a need that it calls met may still be out of reach. A need that it calls unmet always is.
 */

import type { Condition } from '../../world/condition.js';
import { addTo } from '../../world/lists.js';
import type { Rule } from '../../world/rule.js';
import type { PlacedRule } from '../../world/walk.js';
import type { Exit, Room, Thing } from '../../world/world.js';

/** Something that a player might achieve. */
export type Goal =
  | { readonly kind: 'win' }
  /** To come into a room; to be put there by a rule; to live through its `enter` rules; to be in it; to see in it. */
  | { readonly kind: 'enter' | 'move-to' | 'survive' | 'stay' | 'see'; readonly room: Room }
  | { readonly kind: 'exit'; readonly room: Room; readonly exit: Exit }
  /** `reach` is to have it at hand. `meet` is only to be in the same room. */
  | { readonly kind: 'have' | 'reach' | 'meet' | 'unlock' | 'defeat'; readonly thing: Thing }
  | { readonly kind: 'run'; readonly placed: PlacedRule }
  /** For a once-only rule not to have run; for an earlier rule not to answer first. */
  | { readonly kind: 'unspent' | 'get-past'; readonly rule: Rule }
  /** A simple test, or its negation. */
  | { readonly kind: 'test'; readonly test: Condition }
  /** To carry `count` of `items` at once, as `test` asks. */
  | { readonly kind: 'count'; readonly test: Condition; readonly count: number; readonly items: readonly Thing[] };

/** A need is met once `least` of its parts are. One with no goal only joins others together. */
export interface Need {
  readonly goal?: Goal;
  /** What tells the goal from others of its kind, in any graph of the same game. */
  readonly key?: unknown;
  readonly least: number;
  parts: readonly Need[];
  isMet: boolean;
}

/** What a search has shown of a goal: that it is achieved, that it never is, or nothing. */
export type Evidence = (goal: Goal) => boolean | undefined;

/** Needs nothing. */
export const ALWAYS: Need = { least: 0, parts: [], isMet: true };

/** Nothing meets it. */
export const NEVER: Need = { least: 1, parts: [], isMet: false };

/** The last of the goals that is of one of these kinds. */
export function lastOf<Kind extends Goal['kind']>(
  goals: readonly Goal[],
  ...kinds: Kind[]
): (Goal & { kind: Kind }) | undefined {
  return goals.findLast((goal): goal is Goal & { kind: Kind } => (kinds as string[]).includes(goal.kind));
}

/** Makes needs, and works out which of them are met. */
export class NeedGraph {
  private readonly needs: Need[] = [];
  private readonly byKey = new Map<Goal['kind'], Map<unknown, Need>>();
  private readonly ranks = new Map<Need, number>();
  private readonly undefinedYet: [Need, () => Need][] = [];

  /** The goals whose needs are met. */
  get metGoals(): Goal[] {
    return this.needs.flatMap(({ goal, isMet }) => (goal && isMet ? [goal] : []));
  }

  all(parts: readonly Need[]): Need {
    return this.atLeast(parts.length, parts);
  }

  any(parts: readonly Need[]): Need {
    return this.atLeast(1, [...new Set(parts)]);
  }

  atLeast(count: number, given: readonly Need[]): Need {
    const parts = given.filter((part) => part !== ALWAYS && part !== NEVER);
    const least = count - given.filter((part) => part === ALWAYS).length;
    if (least <= 0) return ALWAYS;
    if (least > parts.length) return NEVER;
    return parts.length === 1 ? (parts[0] as Need) : this.add({ least, parts, isMet: false });
  }

  /** The one need of its kind for `key`. `define` is called later, so that needs can refer to each other in a circle. */
  goal(key: unknown, goal: Goal, define: () => Need): Need {
    const ofKind = this.byKey.get(goal.kind) ?? new Map<unknown, Need>();
    this.byKey.set(goal.kind, ofKind);
    let need = ofKind.get(key);
    if (!need) {
      need = this.add({ goal, key, least: 1, parts: [], isMet: false });
      ofKind.set(key, need);
      this.undefinedYet.push([need, define]);
    }
    return need;
  }

  /** How soon the goal of a need from another graph is met in this one. One that this lacks was no trouble to meet. */
  rankOf({ goal, key }: Need): number {
    const own = goal && this.byKey.get(goal.kind)?.get(key);
    return own ? (this.ranks.get(own) ?? Infinity) : 0;
  }

  /** Marks every need that can be met. Evidence about a goal overrules what its parts say. */
  settle(evidence?: Evidence): void {
    for (let next = this.undefinedYet.pop(); next; next = this.undefinedYet.pop()) next[0].parts = [next[1]()];
    const waiting = new Map<Need, Need[]>();
    const missing = new Map<Need, number>();
    const met = [ALWAYS];
    for (const need of this.needs) {
      const shown = need.goal && evidence?.(need.goal);
      need.isMet = shown === true;
      if (need.isMet) met.push(need);
      if (shown !== undefined) continue;
      missing.set(need, need.least);
      for (const part of need.parts) addTo(waiting, part, need);
    }
    // The list grows as it is walked.
    this.ranks.clear();
    for (const part of met) {
      this.ranks.set(part, this.ranks.size);
      for (const need of waiting.get(part) ?? []) {
        const left = (missing.get(need) as number) - 1;
        missing.set(need, left);
        if (left !== 0) continue;
        need.isMet = true;
        met.push(need);
      }
    }
  }

  private add(need: Need): Need {
    this.needs.push(need);
    return need;
  }
}
