/** Help in the middle of a game: the next step toward a win, and whether the last command threw the win away. */

import { actionsIn } from '../engine/actions.js';
import type { Action, Game } from '../engine/game.js';
import type { Moment, Session } from '../engine/session.js';
import { ROOM_SLOT } from '../engine/store.js';
import type { StateVector } from '../proof/model.js';
import { hasLuck, leavesAWin, waysIn } from './luck/rolls.js';
import { winning } from './luck/seeded.js';
import { steer } from './luck/steer.js';
import { playOne, wordsIn } from './play-out.js';
import { type Exploration, explore } from './search.js';

/** What can be said to a player who asks for a hint. */
export type Hint =
  | { readonly kind: 'step'; readonly command: string }
  /** No win is left. `undos` is how many bring one back, and is absent if no number is known to. */
  | { readonly kind: 'stuck'; readonly undos?: number }
  | { readonly kind: 'won' }
  /** The search ran out of time or memory. With `isUnlucky`, a win is left, but none was found with this play's luck. */
  | { readonly kind: 'unknown'; readonly isUnlucky?: true };

/** Asked often during a search. Once it returns true, the search gives up. */
type ShouldStop = () => boolean;

/** How long the guide of a large game is asked for a win, before all the searches are, which may show that none is left. */
const GUIDE_QUESTIONS = 5000;

/** How many turns may be played in looking for a win with the player's own luck. */
const MOST_STEERED = 400_000;

/**
 * Advises the player of one session. A search from one state also answers for every state that
 * follows from it, so after the first question most take no search at all.
 */
export class Adviser {
  private readonly session: Pick<Session, 'game' | 'history'>;
  private known: Exploration | undefined;
  /** States of a large game that a search of their own has proved lost. */
  private readonly lost = new Set<string>();
  /**
   * By state: the next step of the walkthrough that is being followed. A new search at each step
   * could lead in a circle, since the walkthroughs of a large game are not the shortest.
   */
  private plan = new Map<string, Action>();
  /** In a game with luck, by seed, turn and state: the next line of a play that wins with the luck that is to come. */
  private steered = new Map<string, string>();

  constructor(session: Pick<Session, 'game' | 'history'>) {
    this.session = session;
  }

  /** Whether the game is too large to explore, and enough is known of it to see many lost states at once. */
  get isGuided(): boolean {
    return this.known?.guide !== undefined;
  }

  /** The next step from the present moment. A player who follows every hint wins. */
  hint(shouldStop: ShouldStop = () => false): Hint {
    const now = this.session.history.at(-1) as Moment;
    const { values, ending } = now;
    if (ending === 'won') return { kind: 'won' };
    const steered = ending ? undefined : this.steered.get(keyOf(now));
    if (steered) return { kind: 'step', command: steered };
    if (!ending && !this.plan.has(values.join()) && this.recall(values) !== false) this.search(values, shouldStop);
    const next = ending ? undefined : this.plan.get(values.join());
    if (next && hasLuck(this.session.game)) return this.luckyHint(now, shouldStop);
    const command = next && wordsIn(this.session.game, values, next);
    if (command) return { kind: 'step', command };
    if (!ending && this.recall(values) !== false) return { kind: 'unknown' };
    const undos = this.undosToWin(shouldStop);
    return undos === undefined ? { kind: 'stuck' } : { kind: 'stuck', undos };
  }

  /**
   * Whether the last command was a point of no return. Null if that is not known, and `lately` if it is the first
   * after which the game is proved lost, but no win was found from before it either.
   */
  hasJustLostTheWin(shouldStop: ShouldStop = () => false): boolean | 'lately' | null {
    const [before, now] = this.session.history.slice(-2);
    if (!before || !now || now.ending) return false;
    if (!this.isGuided) {
      const hadWin = this.canWin(before, shouldStop);
      if (hadWin === false || (hadWin === null && !this.isGuided)) return hadWin;
    }
    const guide = this.known?.guide;
    if (!guide) {
      const hasWin = this.canWin(now, shouldStop);
      return hasWin === null ? null : !hasWin;
    }
    if (this.plan.has(now.values.join()) || this.recall(before.values) === false) return false;
    // A large game is not searched after every turn: only once it is seen that no win is left.
    if (this.recall(now.values) === null && !guide.isDeadAfter(before.values, now.values, shouldStop)) return null;
    return this.canWin(before, shouldStop) ?? 'lately';
  }

  /** Whether the last command would have left a win with other luck. */
  wasUnlucky(): boolean {
    const { game, history } = this.session;
    const [before, now] = history.slice(-2);
    if (!before || !now || !hasLuck(game)) return false;
    const action = actionsIn(game, before.values[ROOM_SLOT] as number).find(({ text }) => text === now.command);
    const canWinFrom = (state: StateVector): boolean | null => this.known?.canWinFrom(state) ?? null;
    return action !== undefined && leavesAWin({ canWinFrom }, waysIn(game, before.values, action));
  }

  /** The plan takes whatever luck it likes, so it is steered through the luck that the seed has in store. */
  private luckyHint({ values, turns, seed = 0 }: Moment, shouldStop: ShouldStop): Hint {
    const { game } = this.session;
    const actions: Action[] = [];
    for (let turn = { state: values, outcome: 'turn' }; turn.outcome === 'turn'; ) {
      actions.push(this.plan.get(turn.state.join()) as Action);
      turn = playOne(game, turn.state, actions.at(-1) as Action);
    }
    const lines =
      steer(game, { state: values, turns, seed }, actions, winning(this.known, shouldStop), { turns: MOST_STEERED }) ??
      [];
    this.steered = new Map(lines.map((line) => [keyOf({ ...line, values: line.state }), line.words]));
    return lines[0] ? { kind: 'step', command: lines[0].words } : { kind: 'unknown', isUnlucky: true };
  }

  private undosToWin(shouldStop: ShouldStop): number | undefined {
    const earlier = this.session.history.slice(0, -1);
    // One search from the oldest moment saves one from each of the others.
    if (earlier[0] && !this.isGuided) this.canWin(earlier[0], shouldStop);
    const index = earlier.findLastIndex((moment) => this.canWin(moment, shouldStop));
    return index === -1 ? undefined : earlier.length - index;
  }

  private canWin({ values, ending }: Moment, shouldStop: ShouldStop): boolean | null {
    if (ending) return false;
    if (this.plan.has(values.join())) return true;
    return this.recall(values) ?? (shouldStop() ? null : this.search(values, shouldStop));
  }

  /** What is known of a state with no new search. */
  private recall(state: StateVector): boolean | null {
    const { known } = this;
    if (!known?.guide) return known?.canWinFrom(state) ?? null;
    return known.guide.isDead(state) || this.lost.has(state.join()) ? false : null;
  }

  private search(state: StateVector, shouldStop: ShouldStop): boolean | null {
    const { game } = this.session;
    let questions = 0;
    const guided = this.known?.guide?.winFrom(state, () => ++questions > GUIDE_QUESTIONS || shouldStop());
    if (guided) {
      this.plan = planOf(game, state, guided);
      return true;
    }
    if (this.recall(state) === false) return false;
    const found = explore(game, { origins: [state], shouldStop, wanted: 'win' });
    const [{ winnable = null, walkthrough } = {}] = found.origins;
    // An earlier search that covers this state covers more than this one does, and a guide covers the whole game.
    if (!this.isGuided && this.recall(state) === null) this.known = found;
    if (walkthrough) this.plan = planOf(game, state, walkthrough);
    if (winnable === false) this.lost.add(state.join());
    return winnable;
  }
}

function keyOf({ seed, turns, values }: Pick<Moment, 'seed' | 'turns' | 'values'>): string {
  return `${seed} ${turns} ${values}`;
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
