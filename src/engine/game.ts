/** A world made ready to run. */
import type { World } from '../world/world.js';
import type { Slot } from './store.js';

/** One command that the engine understands. The same command is always the same object. */
export interface Action {
  /** Words that give exactly this action when typed: `go north`, `get lamp`, or a rule's command. */
  readonly text: string;
}

/** A world, with its slots laid out and its rules compiled. */
export interface Game {
  readonly world: World;
  readonly slots: readonly Slot[];
}
