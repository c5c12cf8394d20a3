/**
 * Follows one of the proof's plays with the luck of a real seed. Where a die falls otherwise than was planned, it
 * takes the first of these after which the rest of the plan could still work, and backs up if none is left:
 *
 * 1. Going on, and counting on later luck or on one more command to make up for the roll, or giving the same command again.
 * 2. Waiting a turn first, for other luck.
 * 3. Going on with a new plan.
 * 4. Any other command first, with the old plan or a new one.
 */
import { actionsIn } from '../../engine/actions.js';
import type { Action, Game } from '../../engine/game.js';
import { ROOM_SLOT } from '../../engine/store.js';
import type { StateVector } from '../../proof/model.js';
import { wordsIn } from '../play-out.js';
import { type Fortune, plain, playRolled, type RolledTurn, waysIn } from './rolls.js';

/** What a play is for. */
export interface Aim {
  /** Whether a turn does what the play must end with. */
  isMet(before: StateVector, turn: RolledTurn): boolean;
  /** The same for a turn that is only foreseen, where `isMet` is slow. It may be wrong. */
  seemsMet?(before: StateVector, turn: RolledTurn): boolean;
  /** Another plan, from a state in which the old one does not work. */
  replan?(state: StateVector): readonly Action[] | undefined;
}

/** Where a real play stands. */
export interface Standing extends Fortune {
  readonly state: StateVector;
}

/** A line to type, where to type it, and its command with the rolls that it then gets. */
export interface Line extends Standing {
  readonly words: string;
  readonly action: Action;
}

/** How many more turns may be played, in earnest or in foresight. Steering counts it down. */
export interface Allowance {
  turns: number;
}

/** A command with the luck that it counts on, the state that it is meant for, and the one that it leads to. */
interface Step {
  readonly action: Action;
  readonly state: StateVector;
  readonly after: StateVector;
}

/** What is left of a plan. */
interface Plan extends Step {
  readonly rest: Plan | undefined;
}

/** A line, the turn that follows, and the plan from there. With no plan left, the aim is met. */
type Move = readonly [words: string, turn: RolledTurn, plan: Plan | undefined];

/** What other work counts for, in turns played. */
const COST = { newPlan: 400, aim: 10 };

/** How many of the waits that a plan ends with may turn out not to be needed. */
const MOST_SPARED = 5;

/** The lines that meet an aim, as `actions` would if luck allowed. */
export function steer(game: Game, first: Standing, actions: readonly Action[], aim: Aim, allowance: Allowance) {
  return new Pilot(game, aim, allowance).run(first, actions);
}

class Pilot {
  private readonly wait: Action | undefined;

  constructor(
    private readonly game: Game,
    private readonly aim: Aim,
    private readonly allowance: Allowance,
  ) {
    this.wait = game.grammar.actionFor(['wait']);
  }

  run(first: Standing, actions: readonly Action[]): Line[] | undefined {
    const path = [{ at: first, moves: this.movesFrom(first, this.planOf(first.state, actions) as Plan) }];
    const lines: Line[] = [];
    const seen = new Set<string>();
    for (let last = path.at(-1); last && this.allowance.turns > 0; last = path.at(-1)) {
      const { done, value } = last.moves.next();
      if (done) {
        path.pop();
        continue;
      }
      const [words, { action, state }, plan] = value;
      lines.splice(path.length - 1, Infinity, { ...last.at, words, action });
      if (!plan) return lines;
      const at = { ...last.at, state, turns: last.at.turns + 1 };
      if (seen.size < seen.add(`${at.turns} ${state}`).size) path.push({ at, moves: this.movesFrom(at, plan) });
    }
    return undefined;
  }

  private *movesFrom(at: Standing, whole: Plan): Generator<Move> {
    const wait = this.wait ? [this.wait] : [];
    // Luck that a plan waits for may have come already, or may come on the way.
    const plan = (this.aim.replan && plain(whole.action) === this.wait && this.fitted(at.state, whole.rest)) || whole;
    const action = plain(plan.action);
    const kept = (state: StateVector) => this.fitted(state, plan) ?? this.mended(state, plan);
    const goneOn = (state: StateVector) =>
      this.fitted(state, plan.rest) ??
      this.fitted(state, plan) ??
      this.mended(state, plan.rest) ??
      this.mended(state, plan);
    const renewed = (state: StateVector): Plan | undefined => {
      this.allowance.turns -= COST.newPlan;
      return this.planOf(state, this.aim.replan?.(state) ?? []);
    };
    const others = this.actionsIn(at.state).filter((other) => other !== action);
    yield* this.tried(at, [action], goneOn);
    yield* this.tried(at, action === this.wait ? [] : wait, kept);
    if (this.aim.replan) yield* this.tried(at, [action], renewed);
    yield* this.tried(at, others, kept);
    if (this.aim.replan) yield* this.tried(at, others, renewed);
  }

  private *tried(at: Standing, actions: readonly Action[], planFrom: (state: StateVector) => Plan | undefined) {
    for (const action of actions) {
      if (this.allowance.turns <= 0) return;
      const turn = this.play(at.state, action, at);
      const isMet = (this.aim.seemsMet?.(at.state, turn) ?? true) && this.aim.isMet(at.state, turn);
      const plan = !isMet && turn.outcome === 'turn' ? planFrom(turn.state) : undefined;
      const words = isMet || plan ? wordsIn(this.game, at.state, action) : undefined;
      if (words !== undefined) yield [words, turn, plan] satisfies Move;
    }
  }

  /** A plan that begins with one more command: the one that, with luck, best brings back the state which it is meant for. */
  private mended(state: StateVector, plan: Plan | undefined): Plan | undefined {
    const turn = plan && this.nearest(state, this.actionsIn(state), plan.state);
    const isNearer = turn && distance(turn.state, plan.state) < distance(state, plan.state);
    const rest = isNearer ? this.fitted(turn.state, plan) : undefined;
    return turn && rest && { action: turn.action, state, after: turn.state, rest };
  }

  /**
   * A plan as it would go from another state, if it would still work. A command that is not needed any more is left
   * out, and one after which the play has strayed further gets the luck that keeps it nearest.
   */
  private fitted(from: StateVector, plan: Plan | undefined): Plan | undefined {
    const steps: Step[] = [];
    let [state, astray] = [from, 0];
    for (let next = plan; next && next.state[ROOM_SLOT] === state[ROOM_SLOT]; next = next.rest) {
      if (distance(next.state, state) === 0) return linked(steps, next);
      let turn = this.play(state, next.action);
      if (turn.outcome === 'free') continue;
      if (next.rest && distance(turn.state, next.after) > astray)
        turn = this.nearest(state, [next.action], next.after) ?? turn;
      astray = distance(turn.state, next.after);
      steps.push({ action: turn.action, state, after: turn.state });
      if (turn.outcome !== 'turn' || !next.rest) return this.ended(steps);
      state = turn.state;
    }
    return undefined;
  }

  /** Some steps as a plan, if they meet the aim. Where they end by waiting for something to run out, it may do so sooner. */
  private ended(steps: readonly Step[]): Plan | undefined {
    for (let last = steps.length - 1; last >= Math.max(0, steps.length - MOST_SPARED); last--) {
      const { state, action } = steps[last] as Step;
      this.allowance.turns -= COST.aim;
      if ((this.aim.seemsMet ?? this.aim.isMet)(state, this.play(state, action)))
        return linked(steps.slice(0, last + 1));
      if (plain(action) !== this.wait) break;
    }
    return undefined;
  }

  /** Of the ways in which some commands can go with play going on, the one that ends most like a state. */
  private nearest(from: StateVector, actions: readonly Action[], goal: StateVector): RolledTurn | undefined {
    const ways = actions.flatMap((action) => waysIn(this.game, from, action));
    this.allowance.turns -= ways.length;
    const going = ways.filter(({ outcome }) => outcome === 'turn');
    return going.sort((a, b) => distance(a.state, goal) - distance(b.state, goal))[0];
  }

  /** Waiting comes first. The proof leaves it out where it does nothing, but it always moves the luck on. */
  private actionsIn(state: StateVector): Action[] {
    return [...new Set([this.wait ?? [], actionsIn(this.game, state[ROOM_SLOT] as number)].flat())];
  }

  private planOf(from: StateVector, actions: readonly Action[]): Plan | undefined {
    const steps: Step[] = [];
    for (const action of actions) {
      const state = steps.at(-1)?.after ?? from;
      steps.push({ action, state, after: this.play(state, action).state });
    }
    return linked(steps);
  }

  private play(state: StateVector, action: Action, fortune?: Fortune): RolledTurn {
    this.allowance.turns--;
    return playRolled(this.game, state, action, fortune);
  }
}

/** In how many slots two states differ. */
function distance(one: StateVector, other: StateVector): number {
  let count = 0;
  for (let slot = 0; slot < one.length; slot++) if (one[slot] !== other[slot]) count++;
  return count;
}

function linked(steps: readonly Step[], tail?: Plan): Plan | undefined {
  return steps.reduceRight<Plan | undefined>(
    (rest, { action, state, after }) => ({ action, state, after, rest }),
    tail,
  );
}
