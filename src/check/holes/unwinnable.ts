/** The holes of a game that cannot be won: that it cannot, what blocks the win, and whether it asks for too much. */
import { countOf } from '../../world/text.js';
import type { Thing } from '../../world/world.js';
import type { Inquiry } from '../inquiry.js';
import { type Blocker, Blockers } from '../needs/blocker.js';
import { type Explanation, explain } from '../needs/explain.js';
import { lastOf, type Need } from '../needs/graph.js';
import { Outlook } from '../needs/outlook.js';
import { sourcesOf } from '../needs/sources.js';
import { roomIn } from '../play-out.js';
import type { State } from '../searcher.js';
import { shortList, theRoom, theThing } from '../words.js';
import { type Hole, ROOT_CAUSE } from './hole.js';
import type { MapHole } from './map-holes.js';
import { findSpoiler } from './spoiler.js';

/** Explaining an unwinnable game is worth this many more proofs, however large the game. */
const EXTRA_PROOFS = 2;

/** How many starts are explained one by one, when only some of them cannot win. */
const MOST_STARTS = 8;

/** How many holes of the map are tried as the cause of a win that is blocked for no clear reason. */
const MOST_SUSPECTS = 10;

/** The holes that stop a game from being won. */
export function unwinnableHoles(inquiry: Inquiry): Hole[] {
  const { game, origins, found, searcher, mapHoles } = inquiry;
  if (!sourcesOf(game).effects.has('win')) return noWinHoles(inquiry);
  const lost = origins.filter((_, origin) => found.origins[origin]?.winnable === false);
  if (lost.length === 0) return [];
  searcher.allow('explaining', EXTRA_PROOFS);
  if (lost.length === origins.length) return blockedWin(inquiry, inquiry.blockers(), lost, 'the game cannot be won');

  const groups = [...lost.slice(0, MOST_STARTS).map((start) => [start]), lost.slice(MOST_STARTS)];
  return groups
    .filter((starts) => starts.length > 0)
    .flatMap((starts) => {
      const rooms = shortList(
        starts.map((start) => theRoom(roomIn(game, start))),
        'or',
      );
      const blockers = new Blockers(new Outlook(searcher, game, starts), mapHoles);
      return blockedWin(inquiry, blockers, starts, `the game cannot be won when it starts in ${rooms}`);
    });
}

function noWinHoles({ game: { world } }: Inquiry): Hole[] {
  const cause = 'no win';
  const noWin: Hole = {
    code: 'no-win-condition',
    message: 'nothing ever tells the player that they have won',
    fix: 'add "- win: You win!" to the "do" list of a rule, such as the "enter" rule of the last room',
    why: 'Reaching a room or collecting everything does not end a game by itself.',
    cause,
  };
  // A game that is only to be wandered in may say so, and then has nothing to be unwinnable about.
  if (world.allow.includes('no-win-condition')) return [noWin];
  return [noWin, { code: 'unwinnable', message: 'the game cannot be won', start: world.starts[0] as string, cause }];
}

function blockedWin(inquiry: Inquiry, blockers: Blockers, starts: readonly State[], verdict: string): Hole[] {
  const { outlook } = blockers;
  const blocker = blockers.of(outlook.needs.win());
  const start = roomIn(inquiry.game, starts[0] as State).id;
  const offerOf = (hole?: MapHole): Partial<Hole> | undefined =>
    inquiry.mender.offer(hole?.edit, { code: 'unwinnable', about: start });

  // Where the graph can name no blocker, anything whose change brings the win back is the next best thing.
  const isUnclear =
    blocker.root.kind === 'no-play' && !['test', 'defeat', 'stay'].includes(blocker.chain.at(-1)?.goal.kind ?? '');
  const suspect = isUnclear
    ? inquiry.mapHoles.slice(0, MOST_SUSPECTS).find((hole) => offerOf(hole)?.checked)
    : undefined;
  const spoiler = isUnclear && !suspect ? findSpoiler(inquiry, start) : undefined;
  const explanation = { ...explain(outlook, blocker), ...spoiler };
  const { statement, reasons, fix, cause, at, hole = suspect } = explanation;

  const mismatch = countMismatch(outlook, blocker, explanation);
  const isBare = !spoiler && (mismatch?.distance === ROOT_CAUSE || blocker.chain.length === 1);
  const unwinnable: Hole = {
    code: 'unwinnable',
    message: isBare ? verdict : `${verdict}: ${statement}`,
    at,
    ...subjectOf(blocker),
    start,
    ...(reasons.length > 0 && { reasons }),
    fix,
    ...offerOf(hole),
    cause,
    ...(suspect && { deeperCause: suspect.cause }),
  };
  return mismatch ? [{ ...mismatch, start }, unwinnable] : [unwinnable];
}

/** The room, exit and item nearest to the root, for a map to mark. */
function subjectOf({ chain, root }: Blocker): Pick<Hole, 'room' | 'exit' | 'item'> {
  const goals = chain.map(({ goal }) => goal);
  const place = lastOf(goals, 'enter', 'stay', 'survive', 'see', 'exit');
  const item = lastOf(goals, 'have')?.thing.id;
  const room = 'room' in root ? root.room : place?.room;
  return {
    ...(room && { room: room.id }),
    ...(place?.kind === 'exit' && { exit: { room: place.room.id, direction: place.exit.direction } }),
    ...(item !== undefined && { item }),
  };
}

/** The hole of a win that asks for more items than can be had, if this one does. */
function countMismatch(outlook: Outlook, { chain, root }: Blocker, explanation: Explanation): Hole | undefined {
  const winner = chain[1]?.goal;
  if (winner?.kind !== 'run') return undefined;
  const { rule } = winner.placed;
  const wanted = itemsWanted(outlook.needs.run(rule)) ?? itemsWanted(outlook.needs.win());
  if (!wanted) return undefined;
  const missing = wanted.items.filter((item) => !outlook.needs.have(item).isMet);
  const available = wanted.items.length - missing.length;
  const isTooMany = wanted.count > wanted.items.length;
  const isRoot = root.kind !== 'circle' && chain.at(-1)?.goal.kind === 'count';
  const isSplit = root.kind === 'stranded' && chain.some(({ goal }) => goal.kind === 'count');
  if (available >= wanted.count && !isRoot && !isSplit) return undefined;

  const shortfall =
    available >= wanted.count
      ? 'they can never all be carried at once'
      : `${available === 0 ? 'none' : `only ${available}`} can be collected`;
  return {
    code: 'count-mismatch',
    message: `winning takes ${countOf(wanted.count, 'item')}, but ${shortfall}`,
    at: rule.conditionAt ?? rule.at,
    ...(missing.length > 0 && { label: `the player can never get ${shortList(missing.map(theThing), 'or')}` }),
    ...(isTooMany &&
      missing.length === 0 && { label: `the game has ${countOf(wanted.items.length, 'item')} to count` }),
    ...(winner.placed.on === 'enter' && { room: winner.placed.room.id }),
    ...(missing[0] && { item: missing[0].id }),
    fix: explanation.fix,
    cause: explanation.cause,
    ...(isRoot && { distance: ROOT_CAUSE }),
  };
}

/** The items that a need asks for outright: by a count, or as two or more by name. */
function itemsWanted({ parts }: Need): { count: number; items: readonly Thing[] } | undefined {
  const demands = (need: Need): Need[] =>
    !need.goal && need.least === need.parts.length ? need.parts.flatMap(demands) : [need];
  const asked = parts.flatMap(demands);
  const counts = asked.filter(({ goal }) => goal?.kind === 'count');
  const { goal: count } = counts.find(({ isMet }) => !isMet) ?? counts[0] ?? {};
  if (count?.kind === 'count') return count;
  const named = [...new Set(asked.flatMap(({ goal }) => (goal?.kind === 'have' ? [goal.thing] : [])))];
  return named.length > 1 ? { count: named.length, items: named } : undefined;
}
