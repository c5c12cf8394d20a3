/** Joins a battle to a television. */
import { battleEvents } from '../battle/battle.js';
import type { BattleEvent, BattleOptions, BattleOutcome } from '../battle/events.js';
import type { Maze } from '../world/maze.js';
import type { Television } from './television.js';

/** Plays the whole maze, showing each event on `television`. To pause or stop part-way, use `battleEvents`. */
export function runBattle(maze: Maze, television: Television<BattleEvent>, options?: BattleOptions): BattleOutcome {
  const events = battleEvents(maze, options);
  let next = events.next();
  for (; !next.done; next = events.next()) television.show(next.value);
  return next.value;
}
