/** What can and cannot be achieved from some state on: the graph of needs, sharpened by what searches have shown. */

import { known } from '../../engine/catalogue.js';
import { readVariable } from '../../engine/conditions.js';
import type { Game } from '../../engine/game.js';
import type { StateVector } from '../../proof/model.js';
import type { Condition } from '../../world/condition.js';
import type { Exploration } from '../search.js';
import type { Searcher } from '../searcher.js';
import { everTrue } from '../survey.js';
import type { Goal } from './graph.js';
import { Needs } from './needs.js';

/** The most values that are tried to learn how far a number gets. */
const MOST_VALUES = 100;

/** The needs of a game, settled. */
export class Reachability {
  readonly needs: Needs;
  private readonly extremes = new Map<string, number | undefined>();
  private neverMet: ReadonlySet<Goal> | undefined;
  private unladen: { readonly found: Exploration | undefined } | undefined;

  /** `found` is a finished search from the same states, if there has been one. */
  constructor(
    private readonly searcher: Searcher,
    readonly game: Game,
    readonly states: readonly StateVector[],
    private found?: Exploration,
  ) {
    const needs = new Needs(game, states);
    this.needs = needs;
    needs.win();
    for (const room of game.world.rooms) for (const exit of room.exits) needs.exit(room, exit);
    for (const room of game.world.rooms) {
      needs.enter(room);
      needs.stay(room);
    }
    for (const thing of game.world.things) needs.have(thing);
    for (const rule of needs.sources.rules.keys()) needs.run(rule);
    this.settle();
  }

  /** Searches for more evidence, if there is more to be had cheaply. Returns whether it learnt any. */
  lookCloser(): boolean {
    if (this.neverMet) return false;
    if (this.found) this.neverMet = this.probeGoals();
    else this.found = this.searcher.proveIfCheap('explaining', () => this.game.world, this.states)?.found;
    if (!this.found) this.neverMet = new Set();
    this.settle();
    return this.found !== undefined;
  }

  /** How near a number ever gets to `target` between turns, if that can be learnt cheaply. */
  furthest(variable: string, target: number): number | undefined {
    const key = `${variable} ${target}`;
    if (!this.extremes.has(key)) this.extremes.set(key, this.probeNumber(variable, target));
    return this.extremes.get(key);
  }

  /** Whether the end of a chain of goals would be achieved if there were no `carryLimit`, as far as can be learnt cheaply. */
  isStoppedByLimit(goals: readonly Goal[]): boolean {
    const { world } = this.game;
    if (world.carryLimit === undefined) return false;
    // A limit that is never reached keeps the slots as they are.
    const lifted = () => ({ ...world, carryLimit: world.things.length });
    this.unladen ??= { found: this.searcher.proveIfCheap('explaining', lifted, this.states)?.found };
    const { found } = this.unladen;
    return goals.map((goal) => this.evidenceOn(goal, found)).findLast((isMet) => isMet !== undefined) === true;
  }

  private probeNumber(variable: string, target: number): number | undefined {
    const now = Number(readVariable(this.needs.scene, variable));
    const [length, sign] = [Math.abs(target - now), Math.sign(target - now)];
    if (length > MOST_VALUES) return undefined;
    const is = sign > 0 ? '>=' : '<=';
    const steps = Array.from(
      { length },
      (_, step): Condition => ({ kind: 'compare', variable, is, value: now + sign * (step + 1) }),
    );
    const reached = this.everTrue(steps);
    return reached && now + sign * reached.size;
  }

  private everTrue(conditions: readonly Condition[]): Set<Condition> | undefined {
    return everTrue(this.game.world, conditions, (world) =>
      this.searcher.proveIfCheap('explaining', world, this.states),
    );
  }

  private settle(): void {
    this.needs.graph.settle((goal) => (this.neverMet?.has(goal) ? false : this.evidenceOn(goal, this.found)));
  }

  private evidenceOn(goal: Goal, found: Exploration | undefined): boolean | undefined {
    const { game } = this;
    if (!found) return undefined;
    switch (goal.kind) {
      case 'win':
        return found.origins.some(({ winnable }) => winnable);
      case 'enter':
        // A search counts the room that it starts in as entered, whether or not a play comes back to it.
        return this.needs.startRooms.has(goal.room)
          ? undefined
          : found.roomsEntered.has(known(game.catalogue.rooms, goal.room.id));
      case 'have':
        return found.thingsGained.has(known(game.catalogue.things, goal.thing.id));
      case 'run':
        return found.rulesRun.has(goal.placed.rule);
      default:
        return undefined;
    }
  }

  /** The goals that the graph hopes for and that no play achieves. */
  private probeGoals(): Set<Goal> {
    const probes = new Map<Condition, Goal>();
    for (const goal of this.needs.graph.metGoals) {
      const condition = this.signOf(goal);
      if (condition) probes.set({ ...condition }, goal);
    }
    const seen = this.everTrue([...probes.keys()]);
    return new Set([...probes].filter(([condition]) => seen?.has(condition) === false).map(([, goal]) => goal));
  }

  /** A condition that holds once a goal is achieved, for the goals that a search does not report on. */
  private signOf(goal: Goal): Condition | undefined {
    if (goal.kind === 'test' || goal.kind === 'count') return goal.test;
    if (goal.kind === 'stay') return goal.room.enter.length > 0 ? { kind: 'at', room: goal.room.id } : undefined;
    if (goal.kind !== 'defeat') return undefined;
    const lair = this.game.world.rooms[this.needs.placeNow(goal.thing)];
    return lair && { kind: 'not', operand: { kind: 'in', thing: goal.thing.id, place: lair.id } };
  }
}
