/** Soft locks, each told by its point of no return: the command after which play goes on and the win is gone. */

import type { Action } from '../../engine/game.js';
import { usualWords } from '../../engine/spelling.js';
import { GO } from '../../engine/verbs/going.js';
import { allOf, type Condition } from '../../world/condition.js';
import { groupBy } from '../../world/lists.js';
import type { CommandRule, Effect, Rule } from '../../world/rule.js';
import { type Exit, isPortable, PLAYER, type Room, type World } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { replayOf } from '../luck/seeded.js';
import { type Offer, pointFingerprint } from '../mend.js';
import { sourcesOf } from '../needs/sources.js';
import { stateAfter } from '../play-out.js';
import type { PointOfNoReturn, Trace } from '../search.js';
import { wonOnlyBy } from '../survey.js';
import { blameFor, type Drain, passingRuleOf, ruleBehindAnyTurn } from './blame.js';
import { fatalTurns, isWalkable } from './fatal-turns.js';
import { guardsFor } from './guards.js';
import { type Hole, isAllowed, type MapHole, type Part } from './hole.js';
import { type Loss, lossOf } from './loss.js';
import { exitCause } from './map-holes.js';
import { hangsOn, type SortedPoint, unmaskedPoints } from './masked.js';
import { changeParts, type Deed, deedOf, drainParts } from './meant.js';

/** Tracing a replay can be slow, so a large game gets only some traced. An author mends a few at a time anyway. */
const MOST_TRACED = { small: 500, large: 50 };
const MOST_ROOMS_IN_SMALL = 200;

const FLAG = 'roomwright done';
const RAISE: Effect = { kind: 'set', variable: FLAG, value: true };
const IS_RAISED: Condition = { kind: 'compare', variable: FLAG, is: '=', value: true };

/** A point of no return, with a play that ends at it and what it takes away. */
export interface Traced extends Deed {
  readonly point: SortedPoint;
  readonly play: Trace;
  readonly loss: Loss;
  /** The hole in the map that is to blame, if one is. */
  readonly blamed: MapHole | undefined;
  readonly cause: string;
  readonly parts: readonly (Part | undefined)[];
  readonly isMeant: boolean;
  /** Set where the command is not to blame, but this `everyTurn` rule. */
  readonly passing: Rule | undefined;
}

/** A traced point of no return, and all those that are the same mistake, made in other rooms or other words. */
export type Mistake = Traced & { readonly points: readonly PointOfNoReturn[] };

/** A mistake, and its hole. */
export type SoftLock = Mistake & { readonly hole: Hole };

/** The soft locks of a game. */
export interface SoftLocks {
  readonly softLocks: readonly SoftLock[];
  /** How many points of no return were not traced, and how many of those no finding even mentions. */
  readonly untraced: number;
  readonly untold: number;
  /** Set if a lock that is allowed may hide one that is not. */
  readonly mayHide?: boolean;
}

/** A hole for each mistake, with a fix if one is found. */
export function findSoftLocks(context: CheckContext): SoftLocks {
  const { mistakes, ...rest } = findMistakes(context);
  return { softLocks: context.searcher.map(mistakes, (each) => ({ ...each, hole: holeOf(context, each) })), ...rest };
}

/** Traces the points of no return, and sorts them into mistakes. */
export function findMistakes(context: CheckContext): Omit<SoftLocks, 'softLocks'> & { mistakes: Mistake[] } {
  const { found, game } = context;
  let { traced, untraced } = traceSome(context, found.pointsOfNoReturn, []);
  let mayHide = false;
  // Looking behind one drain or allowed lock may turn up another.
  for (let known = 0; !found.gaveUp && !game.world.allow.includes('soft-lock'); ) {
    const drains = [...new Set(traced.flatMap(({ loss }) => loss.drain ?? []))];
    const meant = traced.filter(({ isMeant }) => isMeant);
    const isWalked = meant.length > 0 && isWalkable(found);
    const isSplit = meant.some(({ loss }) => !loss.drain);
    if (drains.length + Number(isWalked || isSplit) === known) break;
    known = drains.length + Number(isWalked || isSplit);
    const points = isWalked ? fatalTurns(context, drains) : unmaskedPoints(context, drains, isSplit);
    const more = points && traceSome(context, points, isWalked ? [] : drains);
    // One play that is allowed says nothing of the other turns that its point stands for.
    mayHide = !more || more.traced.some(({ point, isMeant }) => isMeant && point.isSuspect);
    mayHide ||= !isWalked && drains.some((drain) => hangsOn(game, drain));
    if (more) [traced, untraced] = [[...traced, ...more.traced], more.untraced];
  }

  const untold = new Map(groupBy(untraced, kindOf).map((points) => [kindOf(points[0]), points]));
  const groups = groupBy(traced, ({ cause, isMeant }) => `${isMeant} ${cause}`).flatMap((sameCause) =>
    groupBy(sameCause, ({ loss, passing, rule, exit, point }) => loss.drain ?? passing ?? rule ?? exit ?? point.action),
  );
  const mistakes = groups.map((same): Mistake => {
    // Where a number runs out, a short play in which it is seen to is the best example.
    const examples = same.filter(({ loss }) => loss.drain?.rules.some((rule) => loss.rules.includes(rule)));
    const [first = same[0]] = (examples.length > 0 ? examples : same).toSorted(
      (a, b) => a.play.actions.length - b.play.actions.length,
    );
    const kinds = new Set(same.filter((each) => speaksForItsKind(context, each)).map(({ point }) => kindOf(point)));
    const points = [...same.map(({ point }) => point), ...[...kinds].flatMap((kind) => untold.get(kind) ?? [])];
    for (const kind of kinds) untold.delete(kind);
    return { ...first, points };
  });
  const untoldCount = [...untold.values()].flat().length;
  const hasMeantPart = !game.world.allow.includes('soft-lock') && traced.some(({ isMeant }) => isMeant);
  if (!hasMeantPart) return { mistakes, untraced: untraced.length, untold: untoldCount };
  return { mistakes, untraced: 0, untold: untoldCount, mayHide: mayHide || untoldCount > 0 };
}

/** What one room allows says nothing of the same command in another. */
function speaksForItsKind({ game }: CheckContext, { isMeant, parts }: Traced): boolean {
  const elsewhere = parts.filter((part) => !(part && 'exits' in part));
  return !isMeant || isAllowed({ code: 'soft-lock', parts: elsewhere }, game.world);
}

/** Traces as many points as a report may hold. */
function traceSome(context: CheckContext, points: readonly PointOfNoReturn[], cleared: readonly Drain[]) {
  const { found, game, searcher } = context;
  const isSmall = found.method === 'states' && game.world.rooms.length <= MOST_ROOMS_IN_SMALL;
  // "eat bread" is most likely the same mistake in every room, so each command is traced once before any is twice.
  // Points that come in no order of nearness are taken in the file's, whose first rooms are the usual ones.
  const kinds = groupBy(found.method === 'states' ? points : points.toSorted((a, b) => a.room - b.room), kindOf);
  const queue = [...kinds.map(([first]) => first), ...kinds.flatMap(([, ...rest]) => rest)];
  const traced = searcher
    .map(queue.slice(0, MOST_TRACED[isSmall ? 'small' : 'large']), (point) => {
      const play = point.replay();
      return play ? [trace(context, point, play, cleared)] : [];
    })
    .flat();
  const done = new Set(traced.map(({ point }) => point));
  return { traced, untraced: queue.filter((point) => !done.has(point)) };
}

/** "go north" is another deed in each room. Any other command is the same one everywhere. */
function kindOf(point: SortedPoint): unknown {
  return point.action.verb === GO ? point : (point.sort ?? point.action);
}

function trace(context: CheckContext, point: PointOfNoReturn, play: Trace, cleared: readonly Drain[]): Traced {
  const { game, mapHoles } = context;
  const action = play.actions.at(-1) as Action;
  const before = stateAfter(context, play, -1);
  const loss = lossOf(context, before, blameFor(context, before, action, cleared));
  const { rule, exit } = deedOf(game, point.room, action, loss.rules[0]);
  const changed = loss.changes.flatMap((change) => changeParts(game, change, loss.after[change.slots[0] ?? 0]));
  const parts = loss.drain ? drainParts(game, loss.drain) : [rule, exit, ...changed];
  const isMeant = isAllowed({ code: 'soft-lock', parts }, game.world);
  const traced = { point, play, loss, rule, exit, parts, isMeant, passing: ruleBehindAnyTurn(game, before, loss) };
  // Where `everyTurn` carries the player off, the same command may be safe on another turn, and no exit is to blame.
  if (loss.changes.some((change) => change.kind === 'room' && passingRuleOf(game, change)))
    return { ...traced, loss: { ...loss, isGuess: true }, blamed: loss.hole, cause: loss.cause };
  // The author wrote one rule, whichever thing its copy is for.
  const copies = rule && sourcesOf(game).copies.get(rule);
  if (copies && !loss.hole && !loss.drain && !traced.passing)
    return { ...traced, blamed: undefined, cause: `copies of ${game.world.rules.indexOf(copies[0] as CommandRule)}` };
  if (!exit || !loss.isPlace) return { ...traced, blamed: loss.hole, cause: loss.cause };
  const { id } = game.world.rooms[point.room] as Room;
  const oneWay = mapHoles.find(
    ({ code, subject }) => code === 'one-way-exit' && subject.room.id === id && subject.passage.exit === exit,
  );
  const blamed = oneWay ?? loss.hole;
  return { ...traced, blamed, cause: blamed?.cause ?? exitCause(id, exit.direction) };
}

function holeOf(context: CheckContext, traced: Mistake): Hole {
  const { point, points, play, loss, rule, cause, parts, isMeant, passing } = traced;
  const { leftBehind, isGuess, drain } = loss;
  const { rooms, things } = context.game.world;
  const room = rooms[point.room] as Room;
  const [exit, thing] = drain || passing ? [] : [traced.exit, things[point.action.things[0] ?? -1]];
  const item = leftBehind[0] ?? (thing && isPortable(thing) ? thing : undefined);
  const maker = drain?.rules[0] ?? loss.changes[0]?.by.at(-1);
  const changed = loss.changes.find(({ kind }) => ['place', 'variable', 'monster'].includes(kind));
  const slain = maker && things.find(({ monster }) => monster?.defeated === maker);
  return {
    code: 'soft-lock',
    subject: {
      at: maker?.at ?? rule?.at ?? exit?.at ?? thing?.at ?? room.at,
      room,
      passage: exit && { room, exit },
      item,
      ...replayOf(context, play),
    },
    cause,
    parts,
    ...(isMeant || drain ? undefined : fixOf(context, traced, points)),
    explanation: loss,
    commands: points.map(({ action }) => usualWords(context.game, action)),
    otherRooms: new Set(points.map((each) => each.room)).size - 1,
    ...{ leftBehind, isGuess, drain, isAnyTurn: passing !== undefined },
    owner: drain?.variable ?? slain ?? (maker || rule ? 'rule' : exit ? 'exit' : changed),
    isAlwaysFatal: leftBehind.length === 0 && !drain && !passing && isAlwaysFatal(context, point, exit),
  };
}

/** A way back or, where none can be added, a guard. A mere guess at a guard is offered only once it is checked. */
function fixOf(context: CheckContext, traced: Traced, points: readonly PointOfNoReturn[]): Offer | undefined {
  const { mender } = context;
  const wayBack = mender.offer(traced.blamed?.edit, [pointFingerprint(context, traced.point)]);
  if (wayBack) return wayBack;
  const holes = points.map((each) => pointFingerprint(context, each));
  for (const { guard, isLikely } of guardsFor(context.game, traced)) {
    const offer = mender.offer(guard, holes);
    if (offer && (offer.certainty.checked || isLikely)) return offer;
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
