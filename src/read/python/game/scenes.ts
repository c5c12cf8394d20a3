/** What happens when the player comes into a room: what is said, and whether the game ends. */
import type { State } from '../logic/supposition.js';
import type { Step } from '../logic/terms.js';
import type { Crash } from '../logic/values.js';
import type { Survey, Way } from './exits.js';
import type { Game } from './game.js';
import { type Answers, NO_ANSWERS, type Outcome } from './inquiry.js';

/** A command and the turn after it, since a game may test its ending in either. */
export interface Scene {
  /** The steps that say something, each with its words. */
  readonly said: ReadonlyMap<Step, string>;
  readonly ends: boolean;
  /** The player is put back at the start. */
  readonly resets: boolean;
  /** The end hangs on something that was not followed. */
  readonly mayEnd: boolean;
  /** A crash, and what is said before it. */
  readonly crash: (Crash & { readonly saidBefore: ReadonlySet<Step> }) | undefined;
  readonly outcomes: readonly Outcome[];
}

/** The scenes of one game. */
export class Scenes {
  /** What is typed at the prompts that are not for commands. */
  replies: Answers = NO_ANSWERS;
  private readonly game: Game;
  private readonly entrances = new Map<string, Way>();

  constructor(game: Game, survey: Survey) {
    this.game = game;
    this.learn(survey.all());
  }

  /** Takes note of ways that lead into rooms. */
  learn(ways: readonly Way[]): void {
    for (const way of ways) {
      const name = destinationOf(way);
      if (way.answers && !this.entrances.has(name)) this.entrances.set(name, way);
    }
  }

  /** Coming into a room, with what `base` says. */
  arrival(room: string, base: State): Scene {
    const way = this.entrances.get(room);
    if (!way || room === this.game.start) return this.after(this.game.stateIn(room, base), NO_ANSWERS, room);
    return this.after(this.game.stateIn(way.from, base), way.answers ?? NO_ANSWERS, room);
  }

  /** Giving a command that should leave the player in `room`. */
  after(state: State, answers: Answers, room: string): Scene {
    const { inquiry, start } = this.game;
    const first = inquiry.outcome(state, new Map([...this.replies, ...answers]));
    const goesOn = answers.size > 0 && !first.ends();
    const outcomes = goesOn ? [first, inquiry.outcome(first.next(), this.replies)] : [first];
    const last = outcomes.at(-1) ?? first;
    const said = new Map<Step, string>();
    let crash: Scene['crash'];
    for (const outcome of outcomes) {
      const crashed = crash ? undefined : outcome.crash();
      const before = new Set(said.keys());
      const says = outcome.steps('say');
      for (const step of says) said.set(step, outcome.wording(step.value));
      // Once the turn asks for a command, a crash is the fault of the nonsense that it was given.
      if (
        !crashed ||
        (crashed.step.kind === 'check' && crashed.step.value.isTyped && (outcome !== first || answers.size === 0))
      )
        continue;
      const order = (step: Step): number => inquiry.turn.steps.indexOf(step);
      crash = {
        ...crashed,
        saidBefore: new Set([...before, ...says.filter((step) => order(step) < order(crashed.step))]),
      };
    }
    const ends = last.ends();
    const hasEntered = (outcome: Outcome): boolean =>
      this.game.room.stores.some(
        (store) => outcome.happens(store) && this.game.nameOf(outcome.supposition.value(store.value)) === start,
      );
    const resets = !ends && room !== start && this.game.roomIn(last.next()) === start && outcomes.some(hasEntered);
    return { said, ends, resets, mayEnd: outcomes.some((outcome) => outcome.mayEnd()), crash, outcomes };
  }
}

/** The room that a way leads to. One that the code gives no name is named after the way to it. */
export function destinationOf({ from, direction, to }: Way): string {
  return to ?? `${direction} of ${from}`;
}
