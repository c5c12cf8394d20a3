/** Reads plays out of a proof: walkthroughs, and replays that end in a given command. */
import type { Action, Game } from '../../engine/game.js';
import { ROOM_SLOT } from '../../engine/store.js';
import type { Play } from '../search.js';
import type { Branch } from './commands.js';
import type { Diagram } from './forest.js';
import { applies } from './image.js';
import type { Proof } from './proof.js';
import { type Goal, route } from './route.js';
import { only } from './sets.js';
import { trace } from './trace.js';

/** A play that wins from a state with a win left. The backward flood began at the wins, so its trail leads to one. */
export function walkthroughFrom(game: Game, proof: Proof, origin: readonly number[]): Action[] | undefined {
  const { forest, chart } = proof;
  const region = chart.regionOf(origin[ROOM_SLOT] as number);
  const { commands, seed } = trace(chart, proof.winnable, region, only(forest, chart.encode(origin)));
  const last = only(forest, seed.state);
  const win = [...seed.region.wins.branches].find((branch) => applies(forest, last, chart.relationOf(branch)));
  return win && route(game, chart, origin, [...commands, win.command], (outcome) => outcome === 'won');
}

/** A play from any origin that takes the branch in one of the reachable states `from`, and so reaches the goal. */
export function playEndingIn(game: Game, proof: Proof, branch: Branch, from: Diagram, goal: Goal): Play | undefined {
  const { chart, origins } = proof;
  const { commands, seed } = trace(chart, proof.reachable, chart.regionOf(branch.command.room), from);
  const origin = origins.findIndex(
    (state) =>
      chart.regionOf(state[ROOM_SLOT] as number) === seed.region &&
      chart.encode(state).every((code, level) => code === seed.state[level]),
  );
  const actions = route(game, chart, origins[origin] as number[], [...commands.reverse(), branch.command], goal);
  return actions && { origin, actions };
}
