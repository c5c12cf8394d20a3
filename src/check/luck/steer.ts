/**
 * Follows one of the proof's plays with the luck of a real seed. Where a die falls otherwise than was planned, it
 * takes the first of these after which the rest of the plan would still work, and backs up if none is left:
 *
 * 1. Going on, since the roll made no difference, or giving the same command again.
 * 2. Waiting a turn first, for other luck.
 * 3. Going on with a new plan.
 * 4. Any other command first, with the old plan or a new one.
 */
import { actionsIn } from '../../engine/actions.js';
import type { Action, Game } from '../../engine/game.js';
import { ROOM_SLOT } from '../../engine/store.js';
import type { StateVector } from '../../proof/model.js';
import { wordsIn } from '../play-out.js';
import { type Fortune, plain, playRolled, type RolledTurn } from './rolls.js';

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

/** A line to type, and where. */
export interface Line extends Standing {
  readonly words: string;
}

/** What is left of a plan: a command with the luck that it counts on, the state that it is meant for, and the rest. */
interface Plan {
  readonly action: Action;
  readonly state: StateVector;
  readonly rest: Plan | undefined;
}

/** A line, the state that it leads to, and the plan from there. With no plan left, the aim is met. */
type Move = readonly [words: string, state: StateVector, plan: Plan | undefined];

/** What a new plan counts for, in turns played. */
const COST_OF_PLAN = 400;

/** The lines that meet an aim, as `actions` would if luck allowed. It plays about `mostTurns` turns to find them. */
export function steer(game: Game, first: Standing, actions: readonly Action[], aim: Aim, mostTurns: number) {
  return new Pilot(game, aim, mostTurns).run(first, actions);
}

class Pilot {
  private readonly wait: Action[];

  constructor(
    private readonly game: Game,
    private readonly aim: Aim,
    private turnsLeft: number,
  ) {
    this.wait = [game.grammar.actionFor(['wait']) ?? []].flat();
  }

  run(first: Standing, actions: readonly Action[]): Line[] | undefined {
    const path = [{ at: first, words: '', moves: this.movesFrom(first, this.planOf(first.state, actions) as Plan) }];
    const seen = new Set<string>();
    for (let last = path.at(-1); last && this.turnsLeft > 0; last = path.at(-1)) {
      const { done, value } = last.moves.next();
      if (done) {
        path.pop();
        continue;
      }
      const [words, state, plan] = value;
      last.words = words;
      if (!plan) return path.map(({ at, words }) => ({ ...at, words }));
      const at = { ...last.at, state, turns: last.at.turns + 1 };
      if (seen.size < seen.add(`${at.turns} ${state}`).size) path.push({ at, words, moves: this.movesFrom(at, plan) });
    }
    return undefined;
  }

  private *movesFrom(at: Standing, plan: Plan): Generator<Move> {
    const action = plain(plan.action);
    const kept = (state: StateVector): Plan | undefined => this.fitted(state, plan);
    const renewed = (state: StateVector): Plan | undefined => {
      this.turnsLeft -= this.aim.replan ? COST_OF_PLAN : 0;
      return this.planOf(state, this.aim.replan?.(state) ?? []);
    };
    yield* this.tried(at, [action], (state) => this.fitted(state, plan.rest) ?? kept(state));
    yield* this.tried(at, this.wait, kept);
    yield* this.tried(at, [action], renewed);
    const others = actionsIn(this.game, at.state[ROOM_SLOT] as number).filter((other) => other !== action);
    yield* this.tried(at, others, kept);
    yield* this.tried(at, [...new Set([...others, ...this.wait])], renewed);
  }

  private *tried(at: Standing, actions: readonly Action[], planFrom: (state: StateVector) => Plan | undefined) {
    for (const action of actions) {
      if (this.turnsLeft <= 0) return;
      const turn = this.play(at.state, action, at);
      const isMet = turn.outcome !== 'free' && this.seemsMet(at.state, turn) && this.aim.isMet(at.state, turn);
      const plan = !isMet && turn.outcome === 'turn' ? planFrom(turn.state) : undefined;
      const words = isMet || plan ? wordsIn(this.game, at.state, action) : undefined;
      if (words !== undefined) yield [words, turn.state, plan] satisfies Move;
    }
  }

  /** A plan as it would go from another state, if it would still work. A command that is not needed any more is left out. */
  private fitted(from: StateVector, plan: Plan | undefined): Plan | undefined {
    const steps: Omit<Plan, 'rest'>[] = [];
    let state = from;
    for (let next = plan; next && next.state[ROOM_SLOT] === state[ROOM_SLOT]; next = next.rest) {
      if (next.state.every((value, slot) => value === state[slot])) return linked(steps, next);
      const turn = this.play(state, next.action);
      if (turn.outcome === 'free') continue;
      steps.push({ action: next.action, state });
      if (turn.outcome !== 'turn' || !next.rest) return this.seemsMet(state, turn) ? linked(steps) : undefined;
      state = turn.state;
    }
    return undefined;
  }

  private planOf(from: StateVector, actions: readonly Action[]): Plan | undefined {
    const steps: Omit<Plan, 'rest'>[] = [];
    let state = from;
    for (const action of actions) {
      steps.push({ action, state });
      state = this.play(state, action).state;
    }
    return linked(steps);
  }

  private seemsMet(before: StateVector, turn: RolledTurn): boolean {
    return (this.aim.seemsMet ?? this.aim.isMet)(before, turn);
  }

  private play(state: StateVector, action: Action, fortune?: Fortune): RolledTurn {
    this.turnsLeft--;
    return playRolled(this.game, state, action, fortune);
  }
}

function linked(steps: readonly Omit<Plan, 'rest'>[], tail?: Plan): Plan | undefined {
  return steps.reduceRight<Plan | undefined>((rest, step) => ({ ...step, rest }), tail);
}
