/** What happens when the player comes into a room: what is said, and whether the game ends. */
import { AT_START, type State } from '../logic/supposition.js';
import type { Input, Step } from '../logic/terms.js';
import type { Crash } from '../logic/values.js';
import { saysItIsOver } from '../words.js';
import type { Survey, Way } from './exits.js';
import type { Game } from './game.js';
import type { Holdings } from './holdings.js';
import { type Answers, NO_ANSWERS, type Outcome } from './inquiry.js';

/** A command and the turn after it, since a game may test its ending in either. */
export interface Scene {
  readonly outcomes: readonly Outcome[];
  /** False when the first turn, too, is given only nonsense. */
  readonly hasCommand: boolean;
  readonly ends: boolean;
  /** The player is put back at the start. */
  readonly resets: boolean;
}

/** The scenes of one game. */
export class Scenes {
  /** What is typed at the prompts that are not for commands. */
  replies: Answers = NO_ANSWERS;
  /** What the player may be holding, once that is known. */
  holdings: Holdings | undefined;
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
    const { game } = this;
    const staying = (): Scene => this.after(game.stateIn(room, base), NO_ANSWERS, room);
    if (!way?.answers || (room === game.start && base === AT_START)) return staying();
    // Nobody comes through a locked door with less than its keys.
    const keys = base === AT_START ? this.holdings?.items.filter(({ name }) => way.needs?.includes(name)) : [];
    const least = keys?.length
      ? this.holdings?.with(base, [...this.holdings.read(base), ...keys.map(({ value }) => value)])
      : base;
    const scene = this.after(game.stateIn(way.from, least), way.answers, room);
    // An ending in the room that is left says nothing of the room that is entered.
    if (scene.ends && game.inquiry.outcome(game.stateIn(way.from, base)).ends()) return staying();
    // A room may put other questions once its item is taken, so that the same answers no longer lead out of it.
    const hasMoved = scene.outcomes.some((outcome) => this.enters(outcome, room));
    if (way.step && !way.needs && !hasMoved && !scene.ends) return staying();
    const lighter = this.lessWhatIsGained(base, scene);
    return lighter ? this.after(game.stateIn(way.from, lighter), way.answers, room) : scene;
  }

  /** Staying for a turn in the room from which another is entered. */
  before(room: string, base: State): Scene[] {
    const from = this.entrances.get(room)?.from;
    const scene = from === undefined ? undefined : this.after(this.game.stateIn(from, base), NO_ANSWERS, from);
    return scene && !scene.ends ? [scene] : [];
  }

  /**
   * Some rooms put a question of their own, such as "Fight?" or "Play again?", and repeat it until it is
   * answered. This finds the answer that ends the game, if there is one.
   */
  learnReply(room: string): void {
    const { game } = this;
    const scene = this.arrival(room, AT_START);
    const { ends, outcomes } = scene;
    if (ends) return;
    const given = this.entrances.get(room)?.answers;
    const asked = (outcome: Outcome | undefined): Input[] => (outcome?.steps('ask') ?? []).map(({ input }) => input);
    const isStalled = !asked(outcomes.at(-1)).some((one) => game.moveRecipes.some(({ slot }) => slot?.input === one));
    const turn = isStalled ? outcomes.at(-1) : outcomes[0];
    const input = asked(turn).findLast((one) => isStalled || (given && !given.has(one)));
    const isOver = input && saysItIsOver(`${wordsOf(scene)} ${turn?.wording(input.prompt)}`);
    if (!input || (!isStalled && !isOver)) return;
    const known = this.replies;
    for (const word of [...(game.commands.words.get(input) ?? [])]
      .filter((one) => isOver || !/^(q|quit|exit)$/i.test(one))
      .slice(0, 8)) {
      this.replies = new Map([...known, [input, word]]);
      if (this.arrival(room, AT_START).ends) return;
    }
    this.replies = known;
  }

  private enters(outcome: Outcome, room: string): boolean {
    const { game } = this;
    return game.room.stores.some(
      (store) => outcome.happens(store) && game.nameOf(outcome.supposition.value(store.value)) === room,
    );
  }

  /** Where the command that leaves a room also takes its item, the player must set out with one fewer. */
  private lessWhatIsGained(base: State, { outcomes: [first] }: Scene): State | undefined {
    const { holdings } = this;
    if (!holdings || !first?.steps('write').length) return undefined;
    const held = holdings.read(base);
    const gained = holdings
      .read(first.next())
      .slice(held.length)
      .filter((value) => holdings.items.some((item) => item.value === value));
    if (gained.length === 0 || held.length < gained.length) return undefined;
    const others = held.filter((value) => !gained.includes(value));
    return holdings.with(base, others.slice(0, held.length - gained.length));
  }

  /** Giving a command that should leave the player in `room`. */
  after(state: State, answers: Answers, room: string): Scene {
    const { inquiry, start } = this.game;
    const first = inquiry.outcome(state, this.replies.size > 0 ? new Map([...this.replies, ...answers]) : answers);
    const last = answers.size > 0 && !first.ends() ? inquiry.outcome(first.next(), this.replies) : first;
    const outcomes = last === first ? [first] : [first, last];
    const ends = last.ends();
    const resets =
      !ends &&
      room !== start &&
      outcomes.some((outcome) => this.enters(outcome, start)) &&
      this.game.roomIn(last.next()) === start;
    return { ends, resets, outcomes, hasCommand: answers.size > 0 };
  }
}

/** The steps of a scene that say something, each with the turn in which it does. */
export function saidIn({ outcomes }: Scene): Map<Step & { kind: 'say' }, Outcome> {
  const said = new Map<Step & { kind: 'say' }, Outcome>();
  for (const outcome of outcomes) for (const step of outcome.steps('say')) said.set(step, outcome);
  return said;
}

/** All the words of a scene. */
export function wordsOf(scene: Scene): string {
  return [...saidIn(scene)].map(([step, outcome]) => outcome.wording(step.value)).join(' ');
}

/** The first crash of a scene, and whether a step comes before it. One that nonsense causes does not count. */
export function crashIn({
  outcomes,
  hasCommand,
}: Scene): (Crash & { readonly follows: (step: Step) => boolean }) | undefined {
  for (const [turn, outcome] of outcomes.entries()) {
    const crash = outcome.crash();
    if (!crash || (crash.step.value.isTyped && (turn > 0 || !hasCommand))) continue;
    const follows = (step: Step): boolean =>
      outcomes.slice(0, turn).some((earlier) => earlier.happens(step)) ||
      (outcome.happens(step) && outcome.isBefore(step, crash.step));
    return { ...crash, follows };
  }
  return undefined;
}

/** The room that a way leads to. One that the code gives no name is named after the way to it. */
export function destinationOf({ from, direction, to }: Way): string {
  return to ?? `${direction} of ${from}`;
}
