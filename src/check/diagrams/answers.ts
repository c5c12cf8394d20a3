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
import { applies, enabled, sources } from './image.js';
import { playEndingIn, walkthroughFrom } from './plays.js';
import type { Proof } from './proof.js';
import type { Goal } from './route.js';
import { difference } from './sets.js';

/** No second walkthrough is sought to beat one with more commands than this. */
const TOO_LONG_TO_TYPE = 500;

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

  constructor(
    private readonly game: Game,
    origins: readonly (readonly number[])[],
  ) {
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
      if ((isKnown && !isFirstEndless) || !isTaken(proof, branch)) continue;
      for (const rule of rules) this.rulesRun.add(rule);
      for (const room of rooms) this.roomsEntered.add(room);
      for (const thing of things) this.thingsGained.add(thing);
      if (isFirstEndless) this.endless = this.playTaking(proof, branch);
    }
  }

  /** Notes whether each origin can be won, and how. The proof must be finished. */
  noteWins(proof: Proof): void {
    this.canWinFrom = (state) => (proof.holds(proof.reachable, state) ? proof.holds(proof.winnable, state) : null);
    // The forward flood's trail is the quicker to follow, but it leads to just one origin, and often by a longer way.
    this.noteAnyWin(proof);
    for (const [index, origin] of proof.origins.entries()) {
      const known = this.origins[index]?.walkthrough;
      if (known && known.length > TOO_LONG_TO_TYPE) continue;
      proof.tidy();
      const winnable = proof.holds(proof.winnable, origin);
      const walkthrough = winnable ? checked(walkthroughFrom(this.game, proof, origin)) : undefined;
      if (known && walkthrough && known.length <= walkthrough.length) continue;
      this.origins[index] = { winnable, shortest: false, ...(walkthrough && { walkthrough }) };
    }
  }

  /** Notes one win, if the proof has come upon any. It need not be finished. */
  noteAnyWin(proof: Proof): void {
    const win = reachedBranches(proof).find((branch) => branch.outcome === 'won' && isTaken(proof, branch));
    const play = win && this.playTaking(proof, win);
    if (play) this.origins[play.origin] = { winnable: true, walkthrough: play.actions, shortest: false };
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
        return checked(playEndingIn(this.game, proof, branch, losersOf(proof, branch), losesTheWin));
      };
      this.pointsOfNoReturn.push({ room, action, replay: () => ifAffordable(replay) });
    }
  }

  /** A play that ends as the branch does, which some reachable state must take. */
  private playTaking(proof: Proof, branch: Branch): Play | undefined {
    proof.tidy();
    const takers = enabled(proof.forest, statesBefore(proof, branch), proof.chart.relationOf(branch));
    return playEndingIn(this.game, proof, branch, takers, (outcome) => outcome === branch.outcome);
  }
}

/** The branches of every region that play has reached. */
function reachedBranches({ chart, reachable }: Proof): Branch[] {
  return chart.regions
    .filter((region) => reachable.setOf(region) !== EMPTY)
    .flatMap(({ commands }) => commands.flatMap(({ branches }) => branches));
}

/** The reachable states of the region in which a branch's command is given. */
function statesBefore({ chart, reachable }: Proof, branch: Branch): Diagram {
  return reachable.setOf(chart.regionOf(branch.command.room));
}

function isTaken(proof: Proof, branch: Branch): boolean {
  return applies(proof.forest, statesBefore(proof, branch), proof.chart.relationOf(branch));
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
