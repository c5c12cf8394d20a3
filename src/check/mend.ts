/**
 * Tries a fix by proving the game again with the fix made. A fix is kept if it removes an error or
 * a warning, causes none, and cuts nothing out of the game. A hole that was there all along, but out of reach, is only uncovered.
 */

import { known } from '../engine/catalogue.js';
import { type Finish, ROOM_SLOT } from '../engine/store.js';
import type { StateVector } from '../proof/model.js';
import { allOf } from '../world/condition.js';
import type { MapEdit } from '../world/finding.js';
import { allEffects, allRules } from '../world/walk.js';
import { isPortable, type World } from '../world/world.js';
import { applyEdit, type Edit } from './edit.js';
import { unaimed } from './endings.js';
import { drainsOf, worldWithout } from './holes/blame.js';
import { type Certainty, type GameCode, type Hole, isAllowed, type MapHole } from './holes/hole.js';
import { playOne, roomIn, sameAction } from './play-out.js';
import type { PointOfNoReturn } from './search.js';
import type { Proof, Searcher } from './searcher.js';
import { everTrue, type SurveyedProof, survey } from './survey.js';

/** A hole reduced to what it is about, so that it can be known again in a changed game. */
export type Fingerprint = Pick<Hole, 'code' | 'parts'> & { readonly about: string; readonly point?: PointOfNoReturn };

/**
 * A fix could not be tried in the time allowed; was tried and is no good; leaves a rule or an ending
 * with no play, which only the author can judge; or removes the holes with these keys.
 */
export type Trial = 'untried' | 'rejected' | 'costly' | ReadonlySet<string>;

/** An edit that is not known to fail, and whether it was proved to work. */
export type Offer<Fix = Edit> = { readonly edit: Fix; readonly certainty: Certainty };

/** The fingerprint of a point of no return. */
export function pointFingerprint({ game }: Proof, point: PointOfNoReturn): Fingerprint {
  return { code: 'soft-lock', about: `${point.action.text} in ${game.world.rooms[point.room]?.id}`, point };
}

/** Tries fixes on one game, each at most once. */
export class Mender {
  private readonly searcher: Searcher;
  private readonly before: SurveyedProof;
  private readonly trials = new Map<string, Trial>();
  private calm: { readonly proof?: Proof } | undefined;

  constructor(searcher: Searcher, before: SurveyedProof) {
    this.searcher = searcher;
    this.before = before;
  }

  /** Offers `edit` as the fix of some holes, unless it is known to leave any of them. */
  offer<Fix extends Edit>(edit: Fix | undefined, holes: readonly Fingerprint[]): Offer<Fix> | undefined {
    if (!edit) return undefined;
    const trial = this.tryEdit(edit);
    if (trial === 'untried') return { edit, certainty: {} };
    if (trial === 'costly') return edit.kind === 'guard' ? { edit, certainty: {} } : undefined;
    if (trial === 'rejected' || !holes.every((hole) => trial.has(keyOf(hole)))) return undefined;
    return { edit, certainty: { checked: holes[0]?.code } };
  }

  /** Offers the edit of a hole in the map as the fix of that very hole. */
  offerOwn(hole: MapHole): Offer<MapEdit> | undefined {
    return isAllowed(hole, this.before.game.world) ? undefined : this.offer(hole.edit, [mapFingerprint(hole)]);
  }

  /** Proves the game with a change made. */
  tryEdit(edit: Edit): Trial {
    const key = JSON.stringify(edit);
    const trial = this.trials.get(key) ?? this.judge(edit);
    this.trials.set(key, trial);
    return trial;
  }

  private judge(edit: Edit): Trial {
    const { before, searcher } = this;
    if (before.found.gaveUp) return 'untried';
    const proof = this.prove(() => applyEdit(before.game.world, edit));
    if (!proof) return 'untried';
    if (proof.found.endless) return 'rejected';
    const after = survey(searcher, proof);
    if (searcher.gaveUp) return 'untried';
    const calm = this.calmProof();
    const calmAfter = calm && this.prove(() => worldWithout(proof.game.world, drainsOf(before.game)));
    if (calm && !calmAfter) return 'untried';
    const [old, now] = [holesOf(before, calm), holesOf(after, calmAfter)];
    const matters = (hole: Fingerprint): boolean => !isAllowed(hole, before.game.world);
    const removed = [...old].filter(([key]) => !now.has(key));
    if (!removed.some(([, hole]) => matters(hole))) return 'rejected';
    const fresh = [...now].filter(([key, hole]) => !old.has(key) && matters(hole));
    // Telling whether a hole was there all along can take a replay, so one that is caused ends the asking.
    let isHarmless = true;
    searcher.map(fresh, ([, hole]) => {
      isHarmless &&= isUncovered(hole, edit, calm ?? before, old);
    });
    if (searcher.gaveUp || (!isHarmless && searcher.shouldStop())) return 'untried';
    const isKept = isHarmless && this.leavesExitOpen(proof, edit) && this.sparesOtherEndings(proof);
    if (!isKept) return isKept === undefined ? 'untried' : 'rejected';
    return cutsOut(before, proof) ? 'costly' : new Set(removed.map(([key]) => key));
  }

  private prove(makeWorld: () => World): Proof | undefined {
    return this.searcher.proveIfCheap('mending', makeWorld);
  }

  /**
   * Where a number can run out, any command can be a point of no return, before a fix and after it. The
   * soft locks are then taken from this proof, in which no number runs, unless the win needs one to.
   */
  private calmProof(): Proof | undefined {
    const { game, found } = this.before;
    if (this.calm || drainsOf(game).length === 0 || found.pointsOfNoReturn.length === 0) return this.calm?.proof;
    const proof = this.prove(() => worldWithout(game.world, drainsOf(game)));
    const isFair = found.origins.every(({ winnable }, at) => proof?.found.origins[at]?.winnable === winnable);
    this.calm = proof && isFair && hasMoreLocks(this.before, proof) ? { proof } : {};
    return this.calm.proof;
  }

  /** Under `--ending`, a fix must not trap the player who could still have won in another way. */
  private sparesOtherEndings(after: Proof): boolean | undefined {
    const worlds = [this.before, after].flatMap(({ game }) => unaimed(game.world) ?? []);
    if (worlds.length === 0) return true;
    const [old, now] = worlds.map((world) => this.prove(() => world));
    return old && now && !hasMoreLocks(now, old);
  }

  /** A guard that never holds removes a soft lock by walling its exit up. */
  private leavesExitOpen({ game: { world } }: Proof, edit: Edit): boolean | undefined {
    if (edit.kind !== 'guard' || !('room' in edit)) return true;
    const probes = [allOf([{ kind: 'at', room: edit.room }, edit.target.condition, ...edit.tests]) ?? []].flat();
    const seen = everTrue(world, probes, (probed) => this.prove(probed));
    return seen && seen.size > 0;
  }
}

/** Whether a rule that ran, or an ending that was met, no longer is. An edit keeps them all, and in their order. */
function cutsOut(before: Proof, after: Proof): boolean {
  const [old, now] = [before, after].map(({ game: { world }, found }) => [
    ...allRules(world).map(({ rule }) => found.rulesRun.has(rule)),
    ...allEffects(world).map((effect) => found.endingsMet.has(effect as Finish)),
  ]) as [boolean[], boolean[]];
  return old.some((wasMet, at) => wasMet && !now[at]);
}

function exitFingerprint(code: GameCode, room: string, direction: string): Fingerprint {
  return { code, about: `go ${direction} in ${room}` };
}

function mapFingerprint({ code, parts, subject: { passage } }: MapHole): Fingerprint {
  return { ...exitFingerprint(code, passage.room.id, passage.exit.direction), parts };
}

function keyOf({ code, about }: Fingerprint): string {
  return `${code} ${about}`;
}

/** Whether one game has a point of no return that another lacks. */
function hasMoreLocks(one: Proof, other: Proof): boolean {
  const known = new Set(locksOf(other).map(keyOf));
  return locksOf(one).some((lock) => !known.has(keyOf(lock)));
}

function locksOf(proof: Proof): Fingerprint[] {
  return proof.found.pointsOfNoReturn.map((point) => pointFingerprint(proof, point));
}

function holesOf(facts: SurveyedProof, withLocks: Proof = facts): Map<string, Fingerprint> {
  const { game, origins, found, mapHoles } = facts;
  const { rooms, things } = game.world;
  const holes: Fingerprint[] = [
    ...mapHoles.map(mapFingerprint),
    ...locksOf(withLocks),
    ...withLocks.found.gambles.map(({ die }): Fingerprint => ({ code: 'bad-luck', about: String(die) })),
    ...origins.flatMap((state, origin): Fingerprint[] =>
      found.origins[origin]?.winnable ? [] : [{ code: 'unwinnable', about: roomIn(game, state).id }],
    ),
    ...rooms.flatMap(({ id }, room): Fingerprint[] =>
      found.roomsEntered.has(room) ? [] : [{ code: 'unreachable-room', about: id }],
    ),
    ...things.flatMap((thing, index): Fingerprint[] =>
      isPortable(thing) && !found.thingsGained.has(index) ? [{ code: 'unreachable-item', about: thing.id }] : [],
    ),
  ];
  return new Map(holes.map((hole) => [keyOf(hole), hole]));
}

/** Whether a hole that shows only after a change was there to be found all along. */
function isUncovered(hole: Fingerprint, edit: Edit, before: Proof, old: ReadonlyMap<string, unknown>): boolean {
  if (edit.kind === 'guard') return false;
  // The author wrote this exit. Whatever lies behind it was hidden only by the spelling.
  if (edit.kind === 'redirect-exit') return true;
  if (hole.code === 'one-way-exit') return edit.kind === 'add-exit';
  const { point } = hole;
  if (!point) return false;
  if (!before.found.roomsEntered.has(point.room)) return true;
  if (edit.kind === 'add-exit') return wasLostAlready(point, edit, before);
  const isTurned = keyOf(hole) === keyOf(exitFingerprint('soft-lock', edit.room, edit.newDirection));
  return isTurned && old.has(keyOf(exitFingerprint('soft-lock', edit.room, edit.direction)));
}

/** Whether, in the old game, the same play lost the win without ever taking the new exit. */
function wasLostAlready(point: PointOfNoReturn, edit: MapEdit, { game, origins, found }: Proof): boolean {
  const play = point.replay();
  if (!play) return false;
  const room = known(game.catalogue.rooms, edit.room);
  let state = origins[play.origin] as StateVector;
  for (const action of play.actions) {
    const same = sameAction(game, action);
    if (!same || (state[ROOM_SLOT] === room && action.text === game.lexicon.spell(['go', edit.direction]))) break;
    state = playOne(game, state, same).state;
  }
  return found.canWinFrom(state) === false;
}
