/** The parts of a game that no play touches: rooms never entered, items never got, and rules never run. */
import type { PlacedRule } from '../../world/walk.js';
import { isPortable, type Room, type Thing } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { explain } from '../needs/explain.js';
import type { Need } from '../needs/graph.js';
import type { Needs } from '../needs/needs.js';
import { sourcesOf } from '../needs/sources.js';
import { roomById } from '../words.js';
import type { Hole } from './hole.js';

/** The holes that a finished proof shows by what it never met. */
export function unreachedHoles(context: CheckContext): Hole[] {
  const { game, found } = context;
  const { rooms, things } = game.world;
  return [
    ...rooms.filter((_, room) => !found.roomsEntered.has(room)).map((room) => unreachableRoom(context, room)),
    ...things
      .filter((thing, index) => isPortable(thing) && !found.thingsGained.has(index))
      .map((item) => unreachableItem(context, item)),
    ...[...sourcesOf(game).rules.values()]
      .filter(({ rule }) => !found.rulesRun.has(rule))
      .map((placed) => deadRule(context, placed)),
  ];
}

function blocked(context: CheckContext, needOf: (needs: Needs) => Need) {
  const blockers = context.blockers();
  const blocker = blockers.of(needOf(blockers.reachability.needs));
  const explanation = explain(blockers.reachability, blocker);
  return { cause: explanation.cause, distance: blocker.chain.length, explanation };
}

function unreachableRoom(context: CheckContext, room: Room): Hole {
  const why = blocked(context, (needs) => needs.enter(room));
  const offer = context.mender.offer(why.explanation.hole?.edit, [{ code: 'unreachable-room', about: room.id }]);
  const distance = why.distance + (context.blockers().isFirstBehindGate(room) ? 0 : 0.5);
  return { code: 'unreachable-room', subject: { at: room.at, room }, ...why, ...offer, distance };
}

function unreachableItem(context: CheckContext, item: Thing): Hole {
  const why = blocked(context, (needs) => needs.have(item));
  const offer = context.mender.offer(why.explanation.hole?.edit, [{ code: 'unreachable-item', about: item.id }]);
  const { place = '', at } = item;
  const room = context.game.catalogue.rooms.has(place) ? roomById(context.game, place) : undefined;
  return { code: 'unreachable-item', subject: { at, room, item }, ...why, ...offer };
}

function deadRule(context: CheckContext, placed: PlacedRule): Hole {
  const subject = { at: placed.rule.at, room: placed.on === 'enter' ? placed.room : undefined };
  return { code: 'dead-rule', subject, ...blocked(context, (needs) => needs.run(placed.rule)), placed };
}
