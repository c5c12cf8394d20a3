/** Soft locks, each told by its point of no return: the command after which play goes on and the win is gone. */

import { usualWords } from '../../engine/spelling.js';
import { GO } from '../../engine/verbs/going.js';
import { allOf, type Condition } from '../../world/condition.js';
import { groupBy } from '../../world/lists.js';
import type { CommandRule, Effect, Rule } from '../../world/rule.js';
import { type Exit, isPortable, PLAYER, type Room, type World } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { type Offer, pointFingerprint } from '../mend.js';
import { confirmed, startOf, stateAfter } from '../play-out.js';
import type { PointOfNoReturn, Trace } from '../search.js';
import { wonOnlyBy } from '../survey.js';
import type { Hole, MapHole } from './hole.js';
import { type Loss, lossOf } from './loss.js';
import { exitCause } from './map-holes.js';

/** Tracing a replay can be slow, so a large game gets only some traced. An author mends a few at a time anyway. */
const MOST_TRACED = { small: 500, large: 50 };
const MOST_ROOMS_IN_SMALL = 200;

/** How many of the things still to be done are tried as a guard. */
const MOST_TRIES = 3;

/** Nobody wants to write a condition that names more items than this. */
const MOST_ITEMS = 12;

const FLAG = 'roomwright done';
const RAISE: Effect = { kind: 'set', variable: FLAG, value: true };
const IS_RAISED: Condition = { kind: 'compare', variable: FLAG, is: '=', value: true };

/** A point of no return, with a play that ends at it and what it takes away. */
interface Traced {
  readonly point: PointOfNoReturn;
  readonly play: Trace;
  readonly loss: Loss;
  /** The rule that answered the command, or else the exit that it went through. */
  readonly rule: CommandRule | undefined;
  readonly exit: Exit | undefined;
  /** The hole in the map that is to blame, if one is. */
  readonly blamed: MapHole | undefined;
  readonly cause: string;
}

/** A traced point of no return, and its hole. */
export type SoftLock = Traced & { readonly hole: Hole };

/** The soft locks of a game. */
export interface SoftLocks {
  readonly softLocks: readonly SoftLock[];
  /** How many points of no return were not traced, and how many of those no finding even mentions. */
  readonly untraced: number;
  readonly untold: number;
}

/** Traces the points of no return. Those that are one mistake, made in many rooms or many words, become one hole. */
export function findSoftLocks(context: CheckContext): SoftLocks {
  const { found, game, searcher } = context;
  const isSmall = found.method === 'states' && game.world.rooms.length <= MOST_ROOMS_IN_SMALL;
  // "eat bread" is most likely the same mistake in every room, so each command is traced once before any is twice.
  const kinds = groupBy(found.pointsOfNoReturn, kindOf);
  const queue = [...kinds.map(([first]) => first), ...kinds.flatMap(([, ...rest]) => rest)];
  const traced = searcher
    .map(queue.slice(0, MOST_TRACED[isSmall ? 'small' : 'large']), (point) => {
      const play = point.replay();
      return play ? [trace(context, point, play)] : [];
    })
    .flat();

  const done = new Set(traced.map(({ point }) => point));
  const untraced = queue.filter((point) => !done.has(point));
  const untold = new Map(groupBy(untraced, kindOf).map((points) => [kindOf(points[0]), points]));
  const mistakes = groupBy(traced, ({ cause }) => cause).flatMap((sameCause) =>
    groupBy(sameCause, ({ rule, point }) => (rule?.wildcard ? rule : kindOf(point))),
  );
  const softLocks = searcher.map(mistakes, (same): SoftLock => {
    const [first] = same;
    const points = [...same.map(({ point }) => point), ...(untold.get(kindOf(first.point)) ?? [])];
    untold.delete(kindOf(first.point));
    return { ...first, hole: holeOf(context, first, points) };
  });
  return { softLocks, untraced: untraced.length, untold: [...untold.values()].flat().length };
}

/** "go north" is another deed in each room. Any other command is the same one everywhere. */
function kindOf(point: PointOfNoReturn): unknown {
  return point.action.verb === GO ? point : point.action;
}

function trace(context: CheckContext, point: PointOfNoReturn, play: Trace): Traced {
  const { game, mapHoles } = context;
  const { action } = point;
  const loss = lossOf(context, stateAfter(context, play, -1), action);
  const rule = action.rules.find((each) => each === loss.rules[0]);
  const exit = action.verb === GO && !rule ? game.exits[point.room]?.get(String(action.terms[1])) : undefined;
  const { id } = game.world.rooms[point.room] as Room;
  if (!exit || !loss.isPlace) return { point, play, loss, rule, exit, blamed: loss.hole, cause: loss.cause };
  const oneWay = mapHoles.find(
    ({ code, subject }) => code === 'one-way-exit' && subject.room.id === id && subject.passage.exit === exit,
  );
  const blamed = oneWay ?? loss.hole;
  return { point, play, loss, rule, exit, blamed, cause: blamed?.cause ?? exitCause(id, exit.direction) };
}

function holeOf(context: CheckContext, traced: Traced, points: readonly PointOfNoReturn[]): Hole {
  const { point, play, loss, exit, cause } = traced;
  const { rooms, things } = context.game.world;
  const room = rooms[point.room] as Room;
  const thing = things[point.action.things[0] ?? -1];
  const item = loss.leftBehind[0] ?? (thing && isPortable(thing) ? thing : undefined);
  const changer = loss.rules.find(({ effects }) => effects.some(({ kind }) => kind !== 'say'));
  const { leftBehind } = loss;
  return {
    code: 'soft-lock',
    subject: {
      at: (loss.isPlace ? exit?.at : undefined) ?? changer?.at ?? exit?.at ?? thing?.at ?? room.at,
      room,
      passage: exit && { room, exit },
      item,
      start: startOf(context, play),
      replay: context.searcher.keep(confirmed(context, play, 'turn')),
    },
    cause,
    ...(context.mender.offer(traced.blamed?.edit, [pointFingerprint(context, point)]) ??
      guardOf(context, traced, points)),
    explanation: loss,
    commands: points.map(({ action }) => usualWords(context.game, action)),
    otherRooms: new Set(points.map((each) => each.room)).size - 1,
    leftBehind,
    isAlwaysFatal: leftBehind.length === 0 && isAlwaysFatal(context, point, exit),
    isAllowed: context.game.world.allow.includes('soft-lock'),
  };
}

/** Where no way back can be added: a guard for the exit or the rule. A mere guess is offered only once it is checked. */
function guardOf(
  context: CheckContext,
  { point, loss, rule, exit }: Traced,
  points: readonly PointOfNoReturn[],
): Offer | undefined {
  const { game, mender } = context;
  const onRule = rule && !rule.wildcard && { command: point.action.text, target: rule };
  const guarded = exit ? { room: (game.world.rooms[point.room] as Room).id, target: exit } : onRule;
  if (!guarded) return undefined;
  const items = loss.leftBehind.map(({ id }): Condition => ({ kind: 'has', item: id }));
  const isEverything = items.length > 2 && items.length === game.collections.get('')?.length;
  const likely: Condition[][] = [isEverything ? [{ kind: 'has-all' } as const] : items].filter(
    ({ length }) => length > 0 && length <= MOST_ITEMS,
  );
  const holes = points.map((each) => pointFingerprint(context, each));
  for (const tests of [...likely, ...loss.stillToDo.slice(0, MOST_TRIES).map((test) => [test])]) {
    const offer = mender.offer({ kind: 'guard', tests, ...guarded }, holes);
    if (offer && (offer.certainty.checked || likely.includes(tests))) return offer;
  }
  return undefined;
}

/**
 * Whether it is proved that no play wins after this command. The command is made to raise a flag,
 * and only a win with the flag raised counts: if that game cannot be won, the answer is yes.
 */
function isAlwaysFatal({ game, searcher }: CheckContext, point: PointOfNoReturn, exit: Exit | undefined): boolean {
  const flagged = withFlag(game.world, point, exit);
  if (!flagged) return false;
  // A reset after the command would make a win possible again, and would lower the flag.
  const ends = ({ kind }: Effect): boolean => kind === 'win' || kind === 'reset';
  const variables = [...flagged.variables, { id: FLAG, kind: 'flag', start: false, show: false } as const];
  const found = searcher.proveIfCheap('explaining', () => wonOnlyBy({ ...flagged, variables }, ends, IS_RAISED))?.found;
  return found?.origins.every(({ winnable }) => winnable === false) ?? false;
}

/** The world in which the command raises the flag, if it has just one meaning to add that to. */
function withFlag(world: World, { room, action }: PointOfNoReturn, exit: Exit | undefined): World | undefined {
  const [only, other] = action.rules;
  if (only && !other && !action.hasMeaning && !only.wildcard) {
    const raising = <Kind extends Rule>(rule: Kind): Kind => ({ ...rule, effects: [RAISE, ...rule.effects] });
    return { ...world, rules: world.rules.map((rule) => (rule === only ? raising(rule) : rule)) };
  }
  if (!exit || only || exit.door !== undefined) return undefined;
  const condition = allOf([{ kind: 'at', room: (world.rooms[room] as Room).id }, exit.condition]);
  const effects: Effect[] = [RAISE, { kind: 'move', thing: PLAYER, place: exit.to }];
  return { ...world, rules: [{ commands: [action.text], condition, effects }, ...world.rules] };
}
