/** Help in the middle of a game: the next step toward a win, and whether the last command threw the win away. */

import type { Action, Game } from '../engine/game.js';
import type { Moment, Session } from '../engine/session.js';
import type { StateVector } from '../proof/model.js';
import { playOne, wordsIn } from './play-out.js';
import { type Exploration, explore } from './search.js';

/** What can be said to a player who asks for a hint. */
export type Hint =
  | { readonly kind: 'step'; readonly command: string }
  /** No win is left. `undos` is how many bring one back, and is absent if no number is known to. */
  | { readonly kind: 'stuck'; readonly undos?: number }
  | { readonly kind: 'won' }
  /** The search ran out of time or memory. */
  | { readonly kind: 'unknown' };

/** Asked often during a search. Once it returns true, the search gives up. */
type ShouldStop = () => boolean;

/**
 * Advises the player of one session. A search from one state also answers for every state that
 * follows from it, so after the first question most take no search at all.
 */
export class Adviser {
  private readonly session: Pick<Session, 'game' | 'history'>;
  private known: Exploration | undefined;
  /**
   * By state: the next step of the walkthrough that is being followed. A new search at each step
   * could lead in a circle, since the walkthroughs of a large game are not the shortest.
   */
  private plan = new Map<string, Action>();

  constructor(session: Pick<Session, 'game' | 'history'>) {
    this.session = session;
  }

  /** The next step from the present moment. A player who follows every hint wins. */
  hint(shouldStop: ShouldStop = () => false): Hint {
    const { values, ending } = this.session.history.at(-1) as Moment;
    if (ending === 'won') return { kind: 'won' };
    if (!ending && !this.plan.has(values.join()) && this.known?.canWinFrom(values) !== false)
      this.search(values, shouldStop);
    const next = ending ? undefined : this.plan.get(values.join());
    const command = next && wordsIn(this.session.game, values, next);
    if (command) return { kind: 'step', command };
    if (!ending && this.known?.canWinFrom(values) !== false) return { kind: 'unknown' };
    const undos = this.undosToWin(shouldStop);
    return undos === undefined ? { kind: 'stuck' } : { kind: 'stuck', undos };
  }

  /** Whether the last command was a point of no return. Null if the search gave up before it knew. */
  hasJustLostTheWin(shouldStop: ShouldStop = () => false): boolean | null {
    const [before, now] = this.session.history.slice(-2);
    if (!before || !now || now.ending) return false;
    const hadWin = this.canWin(before, shouldStop);
    if (!hadWin) return hadWin;
    const hasWin = this.canWin(now, shouldStop);
    return hasWin === null ? null : !hasWin;
  }

  private undosToWin(shouldStop: ShouldStop): number | undefined {
    const earlier = this.session.history.slice(0, -1);
    // One search from the oldest moment saves one from each of the others.
    if (earlier[0]) this.canWin(earlier[0], shouldStop);
    const index = earlier.findLastIndex((moment) => this.canWin(moment, shouldStop));
    return index === -1 ? undefined : earlier.length - index;
  }

  private canWin({ values, ending }: Moment, shouldStop: ShouldStop): boolean | null {
    if (ending) return false;
    if (this.plan.has(values.join())) return true;
    return this.known?.canWinFrom(values) ?? (shouldStop() ? null : this.search(values, shouldStop));
  }

  private search(state: StateVector, shouldStop: ShouldStop): boolean | null {
    const { game } = this.session;
    const found = explore(game, { origins: [state], shouldStop });
    const [{ winnable = null, walkthrough } = {}] = found.origins;
    // An earlier search that covers this state covers more than this one does.
    if (typeof this.known?.canWinFrom(state) !== 'boolean') this.known = found;
    if (walkthrough) this.plan = planOf(game, state, walkthrough);
    return winnable;
  }
}

/** A state that the walkthrough passes twice keeps its later step, which cuts out the loop. */
function planOf(game: Game, from: StateVector, walkthrough: readonly Action[]): Map<string, Action> {
  const plan = new Map<string, Action>();
  let state = from;
  for (const action of walkthrough) {
    plan.set(state.join(), action);
    state = playOne(game, state, action).state;
  }
  return plan;
}
