/**
 * Tries a fix by proving the game again with the fix made. A fix is kept if it removes an error or
 * a warning and causes none. A hole that was there all along, but out of reach, is only uncovered.
 */
import { known } from '../engine/catalogue.js';
import { ROOM_SLOT } from '../engine/store.js';
import type { MapEdit } from '../world/finding.js';
import { isPortable, type World } from '../world/world.js';
import { applyEdit, describeEdit } from './edit.js';
import { type GameCode, type Hole, severityOf } from './holes/hole.js';
import { playOne, roomIn, sameAction } from './play-out.js';
import type { PointOfNoReturn } from './search.js';
import type { Searcher, State } from './searcher.js';
import { type Survey, survey } from './survey.js';

/** A hole reduced to what it is about, so that it can be known again in a changed game. */
export interface Mark {
  readonly code: GameCode;
  readonly about: string;
}

/** A fix could not be tried in the time allowed; was tried and is no good; or removes the holes with these keys. */
export type Trial = 'untried' | 'rejected' | ReadonlySet<string>;

/** What a checked fix does to each kind of hole. */
const OUTCOMES: Partial<Record<GameCode, string>> = {
  'undefined-room': 'mends the exit',
  unwinnable: 'makes the game winnable',
  'soft-lock': 'removes the soft lock',
  'one-way-exit': 'gives the exit a way back',
  'wrong-return-direction': 'makes the two exits agree',
  'unreachable-room': 'opens the way there',
  'unreachable-item': 'opens the way there',
};

/** The mark of a hole about an exit. */
export function exitMark(code: GameCode, { room, direction }: { room: string; direction: string }): Mark {
  return { code, about: `go ${direction} in ${room}` };
}

/** The mark of a point of no return. */
export function pointMark({ game }: Survey, { room, action }: PointOfNoReturn): Mark {
  return { code: 'soft-lock', about: `${action.text} in ${game.world.rooms[room]?.id}` };
}

/** Tries fixes on one game, each at most once. */
export class Mender {
  private readonly searcher: Searcher;
  private readonly before: Survey;
  private readonly trials = new Map<string, Trial>();

  constructor(searcher: Searcher, before: Survey) {
    this.searcher = searcher;
    this.before = before;
  }

  /** The fields of a hole that offer `edit` as its fix. None, if the edit is known not to mend it. */
  offer(edit: MapEdit | undefined, mark: Mark): Pick<Hole, 'fix' | 'edit' | 'checked'> | undefined {
    if (!edit) return undefined;
    const fix = this.wordFix(describeEdit(edit), this.tryEdit(edit), mark);
    return fix && { ...fix, edit };
  }

  /** A fix in words, which say that it was checked only if it was. Undefined if it is known to leave any of the marks. */
  wordFix(
    fix: string,
    trial: Trial,
    mark: Mark,
    others: readonly Mark[] = [],
  ): Pick<Hole, 'fix' | 'checked'> | undefined {
    if (trial === 'untried') return { fix };
    if (trial === 'rejected' || ![mark, ...others].every((each) => trial.has(keyOf(each)))) return undefined;
    return { fix: `${fix} (checked: this ${OUTCOMES[mark.code]})`, checked: true };
  }

  /** Tries a change to the map. */
  tryEdit(edit: MapEdit): Trial {
    return this.tryWorld(JSON.stringify(edit), () => applyEdit(this.before.game.world, edit), edit);
  }

  /** Tries any change. `name` tells it from the others. */
  tryWorld(name: string, change: () => World, edit?: MapEdit): Trial {
    const trial = this.trials.get(name) ?? this.judge(change, edit);
    this.trials.set(name, trial);
    return trial;
  }

  private judge(change: () => World, edit: MapEdit | undefined): Trial {
    const { before, searcher } = this;
    const proof = before.found.gaveUp ? undefined : searcher.proveIfCheap('mending', change());
    if (!proof) return 'untried';
    if (proof.found.endless) return 'rejected';
    const after = survey(searcher, proof);
    if (searcher.gaveUp) return 'untried';
    const [old, now] = [marksOf(before), marksOf(after)];
    const matters = ({ code }: Mark): boolean => severityOf(code, before.game.world.allow) !== 'note';
    const removed = [...old].filter(([key]) => !now.has(key));
    const caused = [...now].filter(
      ([key, mark]) => !old.has(key) && matters(mark) && !isUncovered(mark, edit, before, after),
    );
    return caused.length === 0 && removed.some(([, mark]) => matters(mark))
      ? new Set(removed.map(([key]) => key))
      : 'rejected';
  }
}

function keyOf({ code, about }: Mark): string {
  return `${code} ${about}`;
}

function marksOf(facts: Survey): Map<string, Mark> {
  const { game, origins, found, mapHoles } = facts;
  const { rooms, things } = game.world;
  const marks: Mark[] = [
    ...mapHoles.map(({ code, exit }) => exitMark(code, exit)),
    ...found.pointsOfNoReturn.map((point) => pointMark(facts, point)),
    ...origins.flatMap((state, origin): Mark[] =>
      found.origins[origin]?.winnable ? [] : [{ code: 'unwinnable', about: roomIn(game, state).id }],
    ),
    ...rooms.flatMap(({ id }, room): Mark[] =>
      found.roomsEntered.has(room) ? [] : [{ code: 'unreachable-room', about: id }],
    ),
    ...things.flatMap((thing, index): Mark[] =>
      isPortable(thing) && !found.thingsGained.has(index) ? [{ code: 'unreachable-item', about: thing.id }] : [],
    ),
  ];
  return new Map(marks.map((mark) => [keyOf(mark), mark]));
}

/** Whether a hole that shows only after a change was there to be found all along. */
function isUncovered(mark: Mark, edit: MapEdit | undefined, before: Survey, after: Survey): boolean {
  // The author wrote this exit. Whatever lies behind it was hidden only by the spelling.
  if (edit?.kind === 'redirect-exit') return true;
  if (mark.code === 'one-way-exit') return edit?.kind === 'add-exit';
  const point = after.found.pointsOfNoReturn.find((each) => keyOf(pointMark(after, each)) === keyOf(mark));
  if (!point || !edit) return false;
  if (!before.found.roomsEntered.has(point.room)) return true;
  if (edit.kind === 'add-exit') return wasLostAlready(point, edit, before);
  const turned = { room: edit.room, direction: edit.newDirection };
  return mark.about === exitMark(mark.code, turned).about && marksOf(before).has(keyOf(exitMark('soft-lock', edit)));
}

/** Whether, in the old game, the same play lost the win without ever taking the new exit. */
function wasLostAlready(point: PointOfNoReturn, edit: MapEdit, { game, origins, found }: Survey): boolean {
  const play = point.replay();
  if (!play) return false;
  const room = known(game.catalogue.rooms, edit.room);
  let state = origins[play.origin] as State;
  for (const action of play.actions) {
    const same = sameAction(game, action);
    if (!same || (state[ROOM_SLOT] === room && action.text === `go ${edit.direction}`)) break;
    state = playOne(game, state, same).state;
  }
  return found.canWinFrom(state) === false;
}
