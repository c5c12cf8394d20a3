/** The parts of a game that no play touches: rooms never entered, items never got, and rules never run. */
import type { PlacedRule } from '../../world/walk.js';
import { isPortable, type Room, type Thing } from '../../world/world.js';
import type { Inquiry } from '../inquiry.js';
import { explain } from '../needs/explain.js';
import { sourcesOf } from '../needs/sources.js';
import { firstText, quote, theRoom, theRule, theThing } from '../words.js';
import type { Hole } from './hole.js';

/** The holes that a finished proof shows by what it never met. */
export function unreachedHoles(inquiry: Inquiry): Hole[] {
  const { game, found } = inquiry;
  const { rooms, things } = game.world;
  return [
    ...rooms.filter((_, room) => !found.roomsEntered.has(room)).map((room) => unreachableRoom(inquiry, room)),
    ...things
      .filter((thing, index) => isPortable(thing) && !found.thingsGained.has(index))
      .map((item) => unreachableItem(inquiry, item)),
    ...[...sourcesOf(game).rules.values()]
      .filter(({ rule }) => !found.rulesRun.has(rule))
      .map((placed) => deadRule(inquiry, placed)),
  ];
}

function unreachableRoom(inquiry: Inquiry, room: Room): Hole {
  const blockers = inquiry.blockers();
  const blocker = blockers.of(blockers.outlook.needs.enter(room));
  const { statement, reasons, fix, cause, hole } = explain(blockers.outlook, blocker);
  return {
    code: 'unreachable-room',
    message: `the player can never reach ${theRoom(room)}`,
    at: room.at,
    label: statement,
    room: room.id,
    ...(reasons.length > 0 && { reasons }),
    fix,
    ...inquiry.mender.offer(hole?.edit, { code: 'unreachable-room', about: room.id }),
    cause,
    distance: blocker.chain.length + (blockers.isFirstBehindGate(room) ? 0 : 0.5),
  };
}

function unreachableItem(inquiry: Inquiry, item: Thing): Hole {
  const blockers = inquiry.blockers();
  const blocker = blockers.of(blockers.outlook.needs.have(item));
  const { statement, reasons, fix, cause, hole } = explain(blockers.outlook, blocker);
  const { place } = item;
  return {
    code: 'unreachable-item',
    message: `the player can never get ${theThing(item)}`,
    at: item.at,
    label: statement,
    ...(place !== undefined && inquiry.game.catalogue.rooms.has(place) && { room: place }),
    item: item.id,
    ...(reasons.length > 0 && { reasons }),
    fix,
    ...inquiry.mender.offer(hole?.edit, { code: 'unreachable-item', about: item.id }),
    cause,
    distance: blocker.chain.length,
  };
}

function deadRule(inquiry: Inquiry, placed: PlacedRule): Hole {
  const { rule } = placed;
  const blockers = inquiry.blockers();
  const blocker = blockers.of(blockers.outlook.needs.run(rule));
  const { statement, reasons, fix, cause } = explain(blockers.outlook, blocker);
  const text = firstText(rule);
  return {
    code: 'dead-rule',
    message: `${theRule(placed)} never runs${text ? `, so nobody reads ${quote(text)}` : ''}`,
    at: rule.at,
    label: statement,
    ...(placed.on === 'enter' && { room: placed.room.id }),
    ...(reasons.length > 1 && { reasons }),
    fix: `${fix}; or remove the rule, if it is not needed`,
    cause,
    distance: blocker.chain.length,
  };
}
