/**
 * Turns a trail into something to type. A trail follows the flood, which tries everything, so it is
 * first cut down to what the goal needs. Then the walks between its commands are filled in.
 */
import type { Action, Game } from '../../engine/game.js';
import { step } from '../../engine/step.js';
import { arrayStore, type Outcome, ROOM_SLOT } from '../../engine/store.js';
import type { Chart } from './chart.js';
import type { Command } from './commands.js';

/** Whether a play's last command did what was wanted, given the states before and after it. */
export type Goal = (outcome: Outcome, before: readonly number[], after: readonly number[]) => boolean;

/** Trimming may try this many commands for one route. Past that, a long route stays longer than it need be. */
const MOST_TRIMMING = 50_000;

/** The actions that carry out the commands from `origin`, or undefined if the engine finds that they miss the goal. */
export function route(
  game: Game,
  chart: Chart,
  origin: readonly number[],
  commands: readonly Command[],
  goal: Goal,
): Action[] | undefined {
  const state = [...origin];
  const store = arrayStore(state);
  const actions: Action[] = [];
  let before = origin;
  let outcome: Outcome = 'turn';
  for (const command of new Trimmer(game, chart, goal).trim(origin, commands)) {
    for (const { action } of [...walkBetween(chart, state[ROOM_SLOT] as number, command.room), command]) {
      if (outcome !== 'turn') return undefined;
      if (action === command.action) before = [...state];
      outcome = step(game, store, action);
      actions.push(action);
    }
  }
  return goal(outcome, before, state) ? actions : undefined;
}

/** Cuts out stretches of commands for as long as the rest still reaches the goal. */
class Trimmer {
  private tried = 0;

  constructor(
    private readonly game: Game,
    private readonly chart: Chart,
    private readonly goal: Goal,
  ) {}

  trim(origin: readonly number[], commands: readonly Command[]): readonly Command[] {
    let kept = commands;
    for (let before = Number.POSITIVE_INFINITY; kept.length < before; ) {
      before = kept.length;
      kept = this.onePass(origin, kept);
    }
    return kept;
  }

  /** At each command, jumps ahead to the latest one in the same region from which the goal is still reached. */
  private onePass(origin: readonly number[], commands: readonly Command[]): Command[] {
    const state = [...origin];
    const kept: Command[] = [];
    for (let at = 0; at < commands.length; at++) {
      for (let later = commands.length - 1; later > at && this.tried < MOST_TRIMMING; later--) {
        if (this.canWalkTo(state, commands[later] as Command) && this.reachesGoal([...state], commands, later)) {
          at = later;
        }
      }
      if (this.perform(state, commands[at] as Command) !== 'free') kept.push(commands[at] as Command);
    }
    return kept;
  }

  private reachesGoal(state: number[], commands: readonly Command[], from: number): boolean {
    for (let at = from; at < commands.length - 1; at++) {
      const outcome = this.perform(state, commands[at] as Command);
      // With "drop poker" cut out, a later "get poker" is refused, and so is cut out too.
      if (outcome !== 'turn' && outcome !== 'free') return false;
    }
    const last = commands.at(-1) as Command;
    const before = state.with(ROOM_SLOT, last.room);
    return this.goal(this.perform(state, last), before, state);
  }

  /** Walks change nothing but the room, so the player is just put there. */
  private perform(state: number[], command: Command): Outcome {
    // A play that cannot get to its next command has failed as surely as a lost one.
    if (!this.canWalkTo(state, command)) return 'lost';
    this.tried++;
    this.chart.forest.budget.spend(2);
    state[ROOM_SLOT] = command.room;
    return step(this.game, arrayStore(state), command.action);
  }

  private canWalkTo(state: readonly number[], command: Command): boolean {
    return this.chart.regionOf(state[ROOM_SLOT] as number) === this.chart.regionOf(command.room);
  }
}

/** The fewest walks from one room to another in its region, found breadth first. */
function walkBetween(chart: Chart, from: number, to: number): Command[] {
  const cameBy = new Map<number, Command | undefined>([[from, undefined]]);
  for (const room of cameBy.keys()) {
    if (cameBy.has(to)) break;
    for (const [walk, next] of chart.walks[room] ?? []) if (!cameBy.has(next)) cameBy.set(next, walk);
  }
  chart.forest.budget.spend(cameBy.size);
  const walks: Command[] = [];
  for (let walk = cameBy.get(to); walk; walk = cameBy.get(walk.room)) walks.push(walk);
  return walks.reverse();
}
