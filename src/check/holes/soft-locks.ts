/** Soft locks, each told by its point of no return: the command after which play goes on and the win is gone. */
import type { Action } from '../../engine/game.js';
import { GO } from '../../engine/verbs/going.js';
import { conditionText } from '../../world/condition-text.js';
import type { Condition } from '../../world/rule.js';
import { countOf } from '../../world/text.js';
import { type Exit, isPortable, type Room } from '../../world/world.js';
import { changeExit } from '../edit.js';
import type { Inquiry } from '../inquiry.js';
import { groupBy } from '../lists.js';
import { pointMark } from '../mend.js';
import { confirmed, startOf, stateAfter } from '../play-out.js';
import type { Play, PointOfNoReturn } from '../search.js';
import type { State } from '../searcher.js';
import { quote, shortList, theRoom, theThing } from '../words.js';
import type { Hole } from './hole.js';
import { type Loss, lossOf } from './loss.js';
import { exitCause } from './map-holes.js';

/** Tracing a replay can be slow, so a large game gets only some traced. An author mends a few at a time anyway. */
const MOST_TRACED = { small: 500, large: 50 };
const MOST_ROOMS_IN_SMALL = 200;

const ADVICE = 'Nothing tells a player who is stuck. If that is meant, add "soft-lock" to the game\'s "allow" list.';

/** A point of no return, with a play that ends at it and what it takes away. */
export interface SoftLock {
  readonly point: PointOfNoReturn;
  readonly play: Play;
  readonly loss: Loss;
  readonly hole: Hole;
}

/** The soft locks of a game. */
export interface SoftLocks {
  readonly softLocks: readonly SoftLock[];
  /** How many points of no return were not traced, and how many of those no finding even mentions. */
  readonly untraced: number;
  readonly untold: number;
}

/** Traces the points of no return, and merges those of one command and one cause. */
export function findSoftLocks(inquiry: Inquiry): SoftLocks {
  const { found, game } = inquiry;
  const isSmall = found.method === 'states' && game.world.rooms.length <= MOST_ROOMS_IN_SMALL;
  // "eat bread" is most likely the same mistake in every room, so each command is traced once before any is twice.
  const kinds = groupBy(found.pointsOfNoReturn, (point) => (point.action.verb === GO ? point : point.action));
  const queue = [...kinds.map(([first]) => first), ...kinds.flatMap(([, ...rest]) => rest)];
  const traced = new Map<PointOfNoReturn, SoftLock>();
  for (const point of queue.slice(0, MOST_TRACED[isSmall ? 'small' : 'large'])) {
    if (traced.size > 0 && inquiry.searcher.shouldStop()) break;
    const play = point.replay();
    if (play) traced.set(point, trace(inquiry, point, play));
  }

  const softLocks = kinds.flatMap((points) => {
    const untraced = points.filter((point) => !traced.has(point)).length;
    const byCause = groupBy(
      points.flatMap((point) => traced.get(point) ?? []),
      ({ hole }) => hole.cause,
    );
    return byCause.map(([first, ...same], index) =>
      inOtherRooms(inquiry, first, same.length + (index === 0 ? untraced : 0)),
    );
  });
  const untold = kinds.filter((points) => !points.some((point) => traced.has(point))).flat().length;
  return { softLocks, untraced: queue.length - traced.size, untold };
}

function inOtherRooms({ game }: Inquiry, softLock: SoftLock, others: number): SoftLock {
  if (others === 0) return softLock;
  const { point, hole } = softLock;
  const where = `in ${theRoom(game.world.rooms[point.room] as Room)} or ${countOf(others, 'other room')}`;
  return {
    ...softLock,
    hole: { ...hole, message: `if you type ${quote(point.action.text)} ${where}, you can lose the win for good` },
  };
}

function trace(inquiry: Inquiry, point: PointOfNoReturn, play: Play): SoftLock {
  const { game, origins, mapHoles, mender } = inquiry;
  const replay = confirmed(inquiry, play, 'turn');
  const loss = lossOf(
    inquiry,
    stateAfter(game, origins[play.origin] as State, play.actions.slice(0, -1)),
    point.action,
  );
  const room = game.world.rooms[point.room] as Room;
  const exit = exitTaken(inquiry, point, loss);
  const thing = game.world.things[point.action.things[0] ?? -1];
  const item = loss.leftBehind[0] ?? (thing && isPortable(thing) ? thing : undefined);
  const culprit = loss.rules.find(({ effects }) => effects.some(({ kind }) => kind !== 'say'));
  const fatalExit = loss.isCutOff || loss.leftBehind.length > 0 ? exit : undefined;
  const oneWay = mapHoles.find(
    ({ code, exit }) => code === 'one-way-exit' && exit.room === room.id && exit.direction === fatalExit?.direction,
  );
  const blamed = oneWay ?? loss.hole;
  const offered =
    mender.offer(blamed?.edit, pointMark(inquiry, point)) ?? (exit && lockFix(inquiry, point, exit, loss));
  const hole: Hole = {
    code: 'soft-lock',
    message: messageFor(room, point.action, exit, loss),
    at: fatalExit?.at ?? culprit?.at ?? exit?.at ?? thing?.at ?? room.at,
    label: loss.label,
    room: room.id,
    ...(exit && { exit: { room: room.id, direction: exit.direction } }),
    ...(item && { item: item.id }),
    start: startOf(inquiry, play),
    replay,
    ...(loss.reasons.length > 0 && { reasons: loss.reasons }),
    ...(offered ?? {
      fix: `${loss.remedy}, or let ${quote(point.action.text)} work only when it is safe`,
      ...(!game.world.allow.includes('soft-lock') && { why: ADVICE }),
    }),
    cause: blamed?.cause ?? (fatalExit ? exitCause(room.id, fatalExit.direction) : loss.cause),
  };
  return { point, play, loss, hole };
}

/** A command that is fatal in one state may be safe in another, so only what was left behind allows a "never". */
function messageFor(room: Room, { text }: Action, exit: Exit | undefined, { leftBehind }: Loss): string {
  const deed = exit ? `go ${exit.direction} from ${theRoom(room)}` : `type ${quote(text)} in ${theRoom(room)}`;
  if (leftBehind.length === 0) return `if you ${deed}, you can lose the win for good`;
  return `once you ${deed} without ${shortList(leftBehind.map(theThing))}, you can never win`;
}

/** The exit that a point of no return goes through, unless a rule answered the command instead. */
function exitTaken({ game }: Inquiry, { room, action }: PointOfNoReturn, loss: Loss): Exit | undefined {
  const isAnswered = action.rules.some((rule) => loss.rules.includes(rule));
  return action.verb === GO && !isAnswered ? game.exits[room]?.get(String(action.terms[1])) : undefined;
}

/** Where no way back can be added: a condition that keeps the player from leaving too soon. */
function lockFix(
  inquiry: Inquiry,
  point: PointOfNoReturn,
  exit: Exit,
  loss: Loss,
): Pick<Hole, 'fix' | 'checked'> | undefined {
  const { game, mender } = inquiry;
  const tests = loss.leftBehind.map(({ id }): Condition => ({ kind: 'has', item: id }));
  const isEverything = tests.length > 2 && tests.length === game.collections.get('')?.length;
  const needed: Condition[] = isEverything ? [{ kind: 'has-all' }] : [...tests, ...[loss.leftUndone ?? []].flat()];
  if (needed.length === 0) return undefined;
  const operands = [...[exit.condition ?? []].flat(), ...needed];
  const condition: Condition = operands.length === 1 ? (operands[0] as Condition) : { kind: 'and', operands };
  const { id } = game.world.rooms[point.room] as Room;
  const line = `"if: ${conditionText(condition)}"`;
  const fix = `${exit.condition ? `change the condition to ${line} on` : `add ${line} to`} the ${exit.direction} exit of ${id}`;
  const trial = mender.tryWorld(fix, () => changeExit(game.world, id, exit.direction, { condition }));
  return mender.wordFix(fix, trial, pointMark(inquiry, point));
}
