/** Gathers the answers from a proof's sets. It adds only what is certain, so it is true wherever the search stops. */
import type { Game } from '../../engine/game.js';
import { placeSlot } from '../../engine/layout.js';
import { isCarried } from '../../engine/places.js';
import { ROOM_SLOT } from '../../engine/store.js';
import type { Rule } from '../../world/rule.js';
import type { Exploration, OriginResult, Play, PointOfNoReturn } from '../search.js';
import { ifAffordable } from './budget.js';
import type { Branch } from './commands.js';
import { type Diagram, EMPTY } from './forest.js';
import { enabled, sources } from './image.js';
import { playEndingIn, WINS, walkthroughFrom } from './plays.js';
import type { Proof } from './proof.js';
import type { Goal } from './route.js';
import { difference } from './sets.js';

/** What the search has found out so far. */
export class Answers implements Exploration {
  readonly method = 'diagrams';
  gaveUp?: 'time' | 'memory';
  states = 0n;
  readonly origins: OriginResult[];
  readonly pointsOfNoReturn: PointOfNoReturn[] = [];
  readonly roomsEntered = new Set<number>();
  readonly thingsGained = new Set<number>();
  readonly rulesRun = new Set<Rule>();
  endless?: Play;
  canWinFrom: Exploration['canWinFrom'] = () => null;
  readonly #game: Game;

  constructor(game: Game, origins: readonly (readonly number[])[]) {
    this.#game = game;
    this.origins = origins.map(() => ({ winnable: null, shortest: false }));
    for (const origin of origins) {
      this.roomsEntered.add(origin[ROOM_SLOT] as number);
      for (const thing of game.world.things.keys()) {
        if (isCarried(origin[placeSlot(thing)] as number)) this.thingsGained.add(thing);
      }
    }
  }

  /** Notes the rooms, things and rules of every branch that some reachable state takes. */
  noteSightings(proof: Proof): void {
    for (const branch of reachedBranches(proof)) {
      const { rules, rooms, things } = branch.sightings;
      const isFirstEndless = branch.outcome === 'endless' && !this.endless;
      const isKnown =
        rules.every((rule) => this.rulesRun.has(rule)) &&
        rooms.every((room) => this.roomsEntered.has(room)) &&
        things.every((thing) => this.thingsGained.has(thing));
      const takers = isKnown && !isFirstEndless ? EMPTY : takersOf(proof, branch);
      if (takers === EMPTY) continue;
      for (const rule of rules) this.rulesRun.add(rule);
      for (const room of rooms) this.roomsEntered.add(room);
      for (const thing of things) this.thingsGained.add(thing);
      if (isFirstEndless) this.endless = playEndingIn(this.#game, proof, branch, takers, (end) => end === 'endless');
    }
  }

  /** Notes whether each origin can be won, and how. The proof must be finished. */
  noteWins(proof: Proof): void {
    this.canWinFrom = (state) => (proof.holds(proof.reachable, state) ? proof.holds(proof.winnable, state) : null);
    for (const [index, origin] of proof.origins.entries()) {
      proof.tidy();
      const walkthrough = proof.holds(proof.winnable, origin)
        ? checked(walkthroughFrom(this.#game, proof, origin))
        : undefined;
      this.origins[index] = {
        winnable: walkthrough !== undefined,
        shortest: false,
        ...(walkthrough && { walkthrough }),
      };
    }
  }

  /** Notes one win, if an unfinished proof has come upon any. */
  noteAnyWin(proof: Proof): void {
    for (const branch of reachedBranches(proof)) {
      const takers = branch.outcome === 'won' ? takersOf(proof, branch) : EMPTY;
      const play = takers === EMPTY ? undefined : playEndingIn(this.#game, proof, branch, takers, WINS);
      if (!play) continue;
      this.origins[play.origin] = { winnable: true, walkthrough: play.actions, shortest: false };
      return;
    }
  }

  /** Notes each command that can throw the win away. The proof must be finished. */
  notePointsOfNoReturn(proof: Proof): void {
    const losesTheWin: Goal = (outcome, before, after) =>
      outcome === 'turn' && proof.holds(proof.winnable, before) && !proof.holds(proof.winnable, after);
    for (const { room, action, branches } of proof.chart.regions.flatMap(({ commands }) => commands)) {
      const branch = branches.find((each) => losersOf(proof, each) !== EMPTY);
      if (!branch) continue;
      const replay = (): Play => {
        proof.forest.budget.checkTime();
        return checked(playEndingIn(this.#game, proof, branch, losersOf(proof, branch), losesTheWin));
      };
      this.pointsOfNoReturn.push({ room, action, replay: () => ifAffordable(replay) });
    }
  }
}

/** The branches of every region that play has reached. */
function reachedBranches({ chart, reachable }: Proof): Branch[] {
  return chart.regions
    .filter((region) => reachable.setOf(region) !== EMPTY)
    .flatMap(({ commands }) => commands.flatMap(({ branches }) => branches));
}

/** The reachable states that take a branch. */
function takersOf(proof: Proof, branch: Branch): Diagram {
  const { forest, chart, reachable } = proof;
  proof.tidy();
  return enabled(forest, reachable.setOf(chart.regionOf(branch.command.room)), chart.relationOf(branch));
}

/** The states with a win left from which the branch leads to a state with none. */
function losersOf(proof: Proof, branch: Branch): Diagram {
  const { forest, chart, reachable, winnable } = proof;
  const [from, to] = [chart.regionOf(branch.command.room), chart.regionOf(branch.to)];
  if (branch.outcome !== 'turn' || (from === to && !branch.writes)) return EMPTY;
  proof.tidy();
  const hopeless = difference(forest, reachable.setOf(to), winnable.setOf(to));
  return sources(forest, winnable.setOf(from), chart.relationOf(branch), hopeless);
}

/** A finished proof's plays always work. If one does not, no answer is better than a wrong one. */
function checked<T>(play: T | undefined): T {
  if (!play) throw new Error('The engine disagrees with a play that the proof found.');
  return play;
}
