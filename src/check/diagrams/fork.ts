/**
 * Finds out what a command does by running the engine's own step, so the proof needs no second copy
 * of the rules. The step is given a store with nothing in it. When it first reads a slot, the store
 * picks a value and notes the others for later runs. For a door that wants a key and then a coin:
 *
 *     run 1   key is away                    refused
 *     run 2   key is held, coins are 0       refused
 *     run 3   key is held, coins are 1       coins become 0, and the player is in the vault
 *
 * Each run is a path. It holds for every state with those values, whatever the other slots are.
 */
import type { Action, Game } from '../../engine/game.js';
import { step } from '../../engine/step.js';
import { type Outcome, ROOM_SLOT, type Store, type Tracer } from '../../engine/store.js';
import type { Rule } from '../../world/rule.js';
import type { Codes } from './codes.js';
import { ANY } from './relation.js';

/** What a run did to one slot, in codes. `from` is `ANY` if the slot was written before it was read. */
export interface Touch {
  readonly slot: number;
  readonly from: number;
  readonly to: number;
}

/** What the step told its tracer. Rooms and things are indices into the world's lists. */
export interface Sightings {
  readonly rules: Rule[];
  readonly rooms: number[];
  readonly things: number[];
}

/** One run of the step. */
export interface Run {
  readonly path: readonly Touch[];
  readonly outcome: Outcome;
  /** The room in which it left the player. */
  readonly to: number;
  /** Whether it read or changed the player's room. If not, it goes the same way in every room. */
  readonly usedRoom: boolean;
  readonly sightings: Sightings;
}

/** The states over which to fork. */
export interface Candidates {
  /** The codes that a slot has among these states: at least one. */
  codesOf(slot: number): readonly number[];
  /** Those of the states in which the slot has this code. */
  given(slot: number, code: number): Candidates;
}

/** A slot's first read, and how far through its values the runs have come. */
interface Fork {
  readonly candidates: Candidates;
  readonly codes: readonly number[];
  at: number;
}

/** Runs commands over many states at once. */
export class Forker implements Store, Tracer {
  private readonly values: number[];
  /** The code that each slot had when this run first touched it, or undefined if it has not. */
  private readonly from: (number | undefined)[];
  private touched: number[] = [];
  private forks: Fork[] = [];
  private usedRoom = false;
  private reads = 0;
  private lastRead = ROOM_SLOT;
  private candidates: Candidates | undefined;
  private sightings: Sightings = { rules: [], rooms: [], things: [] };

  constructor(
    private readonly game: Game,
    private readonly codes: Codes,
  ) {
    this.values = game.slots.map((_, slot) => codes.valueFor(slot, 0));
    // The room and the fixed slots count as always touched, so they never fork and are in no path.
    this.from = game.slots.map((_, slot) => (slot === ROOM_SLOT || codes.isFixed(slot) ? 0 : undefined));
  }

  /** One run for each way in which the action can go in this room, among the candidates. */
  *runs(room: number, action: Action, candidates: Candidates): Generator<Run> {
    this.forks = [];
    this.candidates = candidates;
    do yield this.run(room, action);
    while (this.advance());
  }

  get(slot: number): number {
    this.usedRoom ||= slot === ROOM_SLOT;
    if (this.from[slot] === undefined) {
      const fork = this.forks[this.reads] ?? this.newFork(slot);
      const code = fork.codes[fork.at] as number;
      this.reads++;
      this.lastRead = slot;
      this.touch(slot, code);
      this.values[slot] = this.codes.valueFor(slot, code);
    }
    return this.values[slot] as number;
  }

  set(slot: number, value: number): void {
    this.usedRoom ||= slot === ROOM_SLOT;
    if (slot !== ROOM_SLOT && this.codes.isFixed(slot)) return;
    if (this.from[slot] === undefined) this.touch(slot, ANY);
    this.values[slot] = value;
  }

  ran(rule: Rule): void {
    this.sightings.rules.push(rule);
  }

  entered(room: number): void {
    this.sightings.rooms.push(room);
  }

  gained(thing: number): void {
    this.sightings.things.push(thing);
  }

  private run(room: number, action: Action): Run {
    for (const slot of this.touched) this.from[slot] = undefined;
    this.touched = [];
    this.reads = 0;
    this.usedRoom = false;
    this.sightings = { rules: [], rooms: [], things: [] };
    this.values[ROOM_SLOT] = room;
    const outcome = step(this.game, this, action, this);
    const path = this.touched.map((slot) => ({
      slot,
      from: this.from[slot] as number,
      to: this.codes.codeOf(slot, this.values[slot] as number),
    }));
    return { path, outcome, to: this.values[ROOM_SLOT], usedRoom: this.usedRoom, sightings: this.sightings };
  }

  private touch(slot: number, from: number): void {
    this.from[slot] = from;
    this.touched.push(slot);
  }

  private newFork(slot: number): Fork {
    const last = this.forks.at(-1);
    const candidates = last?.candidates.given(this.lastRead, last.codes[last.at] as number) ?? this.candidates;
    const fork = { candidates: candidates as Candidates, codes: (candidates as Candidates).codesOf(slot), at: 0 };
    this.forks.push(fork);
    return fork;
  }

  /** Moves on to the next value of the last fork that has one left, as an odometer does. */
  private advance(): boolean {
    for (let fork = this.forks.at(-1); fork; fork = this.forks.at(-1)) {
      if (++fork.at < fork.codes.length) return true;
      this.forks.pop();
    }
    return false;
  }
}
