/** Soft locks, each told by its point of no return: the command after which play goes on and the win is gone. */
import { GO } from '../../engine/verbs/going.js';
import { groupBy } from '../../world/lists.js';
import type { CommandRule } from '../../world/rule.js';
import { countOf } from '../../world/text.js';
import { type Exit, isPortable, type Room } from '../../world/world.js';
import type { Inquiry } from '../inquiry.js';
import { pointMark } from '../mend.js';
import { confirmed, startOf, stateAfter } from '../play-out.js';
import type { Play, PointOfNoReturn } from '../search.js';
import type { State } from '../searcher.js';
import { quote, shortList, theRoom, theThing } from '../words.js';
import { isAlwaysFatal } from './always-fatal.js';
import { guardFix } from './guards.js';
import type { Hole } from './hole.js';
import { type Loss, lossOf } from './loss.js';
import { exitCause, type MapHole } from './map-holes.js';

/** Tracing a replay can be slow, so a large game gets only some traced. An author mends a few at a time anyway. */
const MOST_TRACED = { small: 500, large: 50 };
const MOST_ROOMS_IN_SMALL = 200;

const ADVICE = 'Nothing tells a player who is stuck. If that is meant, add "soft-lock" to the game\'s "allow" list.';

/** A point of no return, with a play that ends at it and what it takes away. */
interface Traced {
  readonly point: PointOfNoReturn;
  readonly play: Play;
  readonly loss: Loss;
  /** The rule that answered the command, or else the exit that it went through. */
  readonly rule: CommandRule | undefined;
  readonly exit: Exit | undefined;
  /** The hole in the map that is to blame, if one is. */
  readonly blamed: MapHole | undefined;
  readonly cause: string;
}

/** A traced point of no return, and its finding. */
export interface SoftLock extends Traced {
  readonly hole: Hole;
}

/** The soft locks of a game. */
export interface SoftLocks {
  readonly softLocks: readonly SoftLock[];
  /** How many points of no return were not traced, and how many of those no finding even mentions. */
  readonly untraced: number;
  readonly untold: number;
}

/** Traces the points of no return. Those that are one mistake, made in many rooms or many words, become one hole. */
export function findSoftLocks(inquiry: Inquiry): SoftLocks {
  const { found, game, searcher } = inquiry;
  const isSmall = found.method === 'states' && game.world.rooms.length <= MOST_ROOMS_IN_SMALL;
  // "eat bread" is most likely the same mistake in every room, so each command is traced once before any is twice.
  const kinds = groupBy(found.pointsOfNoReturn, kindOf);
  const queue = [...kinds.map(([first]) => first), ...kinds.flatMap(([, ...rest]) => rest)];
  const traced: Traced[] = [];
  for (const point of queue.slice(0, MOST_TRACED[isSmall ? 'small' : 'large'])) {
    if (traced.length > 0 && searcher.shouldStop()) break;
    const play = point.replay();
    if (play) traced.push(trace(inquiry, point, play));
  }

  const done = new Set(traced.map(({ point }) => point));
  const untraced = queue.filter((point) => !done.has(point));
  const untold = new Map(groupBy(untraced, kindOf).map((points) => [kindOf(points[0]), points]));
  const softLocks = groupBy(traced, ({ cause }) => cause)
    .flatMap((sameCause) => groupBy(sameCause, ({ rule, point }) => (rule?.wildcard ? rule : kindOf(point))))
    .map((same): SoftLock => {
      const [first] = same;
      const points = [...same.map(({ point }) => point), ...(untold.get(kindOf(first.point)) ?? [])];
      untold.delete(kindOf(first.point));
      return { ...first, hole: holeOf(inquiry, first, points) };
    });
  return { softLocks, untraced: untraced.length, untold: [...untold.values()].flat().length };
}

/** "go north" is another deed in each room. Any other command is the same one everywhere. */
function kindOf(point: PointOfNoReturn): unknown {
  return point.action.verb === GO ? point : point.action;
}

function trace(inquiry: Inquiry, point: PointOfNoReturn, play: Play): Traced {
  const { game, origins, mapHoles } = inquiry;
  const { action } = point;
  const loss = lossOf(inquiry, stateAfter(game, origins[play.origin] as State, play.actions.slice(0, -1)), action);
  const rule = action.rules.find((each) => each === loss.rules[0]);
  const exit = action.verb === GO && !rule ? game.exits[point.room]?.get(String(action.terms[1])) : undefined;
  const { id } = game.world.rooms[point.room] as Room;
  if (!exit || !loss.isPlace) return { point, play, loss, rule, exit, blamed: loss.hole, cause: loss.cause };
  const oneWay = mapHoles.find(
    (hole) => hole.code === 'one-way-exit' && hole.exit.room === id && hole.exit.direction === exit.direction,
  );
  const blamed = oneWay ?? loss.hole;
  return { point, play, loss, rule, exit, blamed, cause: blamed?.cause ?? exitCause(id, exit.direction) };
}

function holeOf(inquiry: Inquiry, traced: Traced, points: readonly PointOfNoReturn[]): Hole {
  const { point, play, loss, exit, cause } = traced;
  const { rooms, things } = inquiry.game.world;
  const room = rooms[point.room] as Room;
  const thing = things[point.action.things[0] ?? -1];
  const item = loss.leftBehind[0] ?? (thing && isPortable(thing) ? thing : undefined);
  const changer = loss.rules.find(({ effects }) => effects.some(({ kind }) => kind !== 'say'));
  return {
    code: 'soft-lock',
    ...fixOf(inquiry, traced, points),
    message: messageOf(inquiry, traced, points),
    at: (loss.isPlace ? exit?.at : undefined) ?? changer?.at ?? exit?.at ?? thing?.at ?? room.at,
    label: loss.label,
    room: room.id,
    ...(exit && { exit: { room: room.id, direction: exit.direction } }),
    ...(item && { item: item.id }),
    start: startOf(inquiry, play),
    replay: confirmed(inquiry, play, 'turn'),
    ...(loss.reasons.length > 0 && { reasons: loss.reasons }),
    cause,
  };
}

function fixOf(
  inquiry: Inquiry,
  { point, loss, rule, exit, blamed }: Traced,
  points: readonly PointOfNoReturn[],
): Partial<Hole> {
  const culprit = exit ?? (rule?.wildcard ? undefined : rule);
  const offered =
    inquiry.mender.offer(blamed?.edit, pointMark(inquiry, point)) ??
    (culprit && guardFix(inquiry, [point, ...points.slice(1)], culprit, loss));
  const isAllowed = inquiry.game.world.allow.includes('soft-lock');
  return offered ?? { fix: loss.remedy, ...(!isAllowed && { why: ADVICE }) };
}

/** A command that is fatal in one state may be safe in another, so "never" is said only where it is certain. */
function messageOf(inquiry: Inquiry, { point, loss, exit }: Traced, points: readonly PointOfNoReturn[]): string {
  const otherRooms = new Set(points.map(({ room }) => room)).size - 1;
  const room = theRoom(inquiry.game.world.rooms[point.room] as Room);
  const where = otherRooms > 0 ? `${room} or ${countOf(otherRooms, 'other room')}` : room;
  const commands = shortList([...new Set(points.map(({ action }) => quote(action.text)))], 'or');
  const deed = exit ? `go ${exit.direction} from ${room}` : `type ${commands} in ${where}`;
  const left = shortList(loss.leftBehind.map(theThing));
  if (left) return `once you ${deed} without ${left}, you can never win`;
  if (isAlwaysFatal(inquiry, point, exit)) return `once you ${deed}, you can never win`;
  return `if you ${deed}, you can be left with no way to win`;
}
