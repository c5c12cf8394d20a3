/** Joins a battle to a television. */
import { battleSteps } from '../battle/battle.js';
import type { BattleEvent, BattleOptions, BattleOutcome } from '../battle/events.js';
import type { Maze } from '../world/maze.js';
import type { Television } from './television.js';

/** Plays the whole maze, showing each event on `television`. To pause or stop part-way, use `battleEvents`. */
export function runBattle(maze: Maze, television: Television<BattleEvent>, options?: BattleOptions): BattleOutcome {
  const steps = battleSteps(maze, (event) => television.show(event), options);
  while (true) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
