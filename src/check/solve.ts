/** Finds a way to win a game, without looking for its holes. */
import { chooseStart } from '../engine/start.js';
import type { World } from '../world/world.js';
import { findShadows } from './holes/shadows.js';
import { confirmed } from './play-out.js';
import type { CheckOptions, Walkthrough } from './report.js';
import { Searcher } from './searcher.js';
import { refuseEndless } from './survey.js';

/** How a game is won from one start. */
export type Solution =
  | ({ readonly winnable: true } & Walkthrough)
  /** `shadowed` is a command that a win needs, and whose words do something else. */
  | { readonly winnable: false; readonly start: string; readonly shadowed?: string }
  | { readonly winnable: null; readonly start: string; readonly gaveUp: 'time' | 'memory' };

/** How to solve a game. */
export interface SolveOptions extends CheckOptions {
  /** One of the game's start rooms, by id or name. The default is the first that it lists. */
  readonly start?: string | undefined;
}

/** Looks for a walkthrough. Throws an `InputError` for a start that the game does not have. */
export function solveWorld(world: World, options: SolveOptions = {}): Solution {
  const start = chooseStart(world, 0, options.start ?? world.starts[0]);
  const searcher = new Searcher(options);
  const proof = searcher.prove({ ...world, starts: [start] });
  refuseEndless(proof);
  const [{ winnable = null, walkthrough: actions, shortest = false } = {}] = proof.found.origins;
  if (actions) return { winnable: true, start, commands: confirmed(proof, { origin: 0, actions }, 'won'), shortest };
  const [shadow] = findShadows(searcher, proof).holes.filter(({ stake }) => stake === 'win');
  if (winnable === null || searcher.gaveUp) return { winnable: null, start, gaveUp: searcher.gaveUp ?? 'time' };
  return { winnable: false, start, ...(shadow && { shadowed: shadow.command }) };
}
