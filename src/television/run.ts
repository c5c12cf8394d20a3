/** Joins an adventure or a battle to a television. This is the library's way to play. */

import { battleSteps } from '../battle/battle.js';
import type { BattleEvent, BattleOptions, BattleOutcome } from '../battle/events.js';
import type { GameEvent, Status } from '../engine/events.js';
import { Session } from '../engine/session.js';
import { refuseUndefinedRooms } from '../engine/start.js';
import type { Maze } from '../world/maze.js';
import type { World } from '../world/world.js';
import type { Television } from './television.js';

/** How a play begins. */
export interface PlayOptions {
  /** Draws the start room and the roars. The same seed and commands give the same events. Default: 0. */
  readonly seed?: number;
  /** One of the game's start rooms, by id or name. */
  readonly start?: string;
  /** Shown every event, from the opening on. */
  readonly television?: Television<GameEvent>;
}

/** A game being played. */
export interface Play {
  /** The events of the title, the introduction and the first room. */
  readonly opening: readonly GameEvent[];
  /** What the player can see now. */
  readonly status: Status;
  /** Set once the game has ended. `undo`, `restart` and `load` still work. */
  readonly ending: 'won' | 'lost' | undefined;
  /** Plays one typed line, and returns what happened. */
  send(line: string): GameEvent[];
  /** The ways to finish a partly typed line. They spoil nothing. */
  complete(line: string): string[];
  /** The game in progress, as the JSON of a save file. Throws an `InputError` once the game has ended. */
  save(): string;
  /** Goes on from a save. If that throws an `InputError`, the game in progress is as it was. */
  load(json: string): GameEvent[];
}

/** Begins a play. Throws an `InputError` if an exit leads to an undefined room, or `start` is not a start room. */
export function startGame(world: World, { seed, start, television }: PlayOptions = {}): Play {
  refuseUndefinedRooms(world);
  const session = new Session(world, { seed, start });
  const show = (events: GameEvent[]): GameEvent[] => {
    for (const event of events) television?.show(event);
    return events;
  };
  return {
    opening: show(session.begin()),
    get status() {
      return session.status;
    },
    get ending() {
      return session.now.ending;
    },
    send: (line) => show(session.send(line)),
    complete: (line) => session.complete(line),
    save: () => session.save(),
    load: (json) => show(session.load(json)),
  };
}

/** Plays the whole maze, showing each event on `television`. To pause or stop part-way, use `battleEvents`. */
export function runBattle(maze: Maze, television: Television<BattleEvent>, options?: BattleOptions): BattleOutcome {
  const steps = battleSteps(maze, (event) => television.show(event), options);
  while (true) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
