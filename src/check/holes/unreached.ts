/** The parts of a game that no play touches: rooms never entered, items never got, and rules never run. */
import type { PlacedRule } from '../../world/walk.js';
import { isPortable, type Room, type Thing } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { type Explanation, explain } from '../needs/explain.js';
import type { Need } from '../needs/graph.js';
import type { Needs } from '../needs/needs.js';
import { sourcesOf } from '../needs/sources.js';
import { roomById } from '../words.js';
import type { Hole } from './hole.js';

/** A chain of needs can be as long as the game, so the links that are followed are rationed. */
const LINKS = { atFirst: 200_000, perHole: 20 };

const UNTRACED = { statement: 'the cause was not traced', reasons: [], fix: 'mend the other holes, and check again' };

/** Why a need is never met, and how many steps it lies from that cause. */
type Blocked = { cause: string; distance: number; explanation: Omit<Explanation, 'cause'> };
type Tracing = (needOf: (needs: Needs) => Need) => Blocked;

/** The holes that a finished proof shows by what it never met. */
export function unreachedHoles(context: CheckContext): Hole[] {
  const { game, found, searcher } = context;
  const rooms = game.world.rooms.filter((_, room) => !found.roomsEntered.has(room));
  const items = game.world.things.filter((thing, index) => isPortable(thing) && !found.thingsGained.has(index));
  const rules = [...sourcesOf(game).rules.values()].filter(({ rule }) => !found.rulesRun.has(rule));
  const blocked = tracing(context);
  return [
    ...searcher.map(rooms, (room) => unreachableRoom(context, room, blocked)),
    ...searcher.map(items, (item) => unreachableItem(context, item, blocked)),
    ...searcher.map(rules, (placed) => deadRule(placed, blocked)),
  ];
}

function tracing(context: CheckContext): Tracing {
  let [holes, links] = [0, 0];
  return (needOf) => {
    holes++;
    if (links > LINKS.atFirst + holes * LINKS.perHole)
      return { cause: `untraced ${holes}`, distance: 0, explanation: UNTRACED };
    const blockers = context.blockers();
    const blocker = blockers.of(needOf(blockers.reachability.needs));
    const explanation = explain(blockers.reachability, blocker);
    links += blocker.chain.length;
    return { cause: explanation.cause, distance: blocker.chain.length, explanation };
  };
}

function unreachableRoom(context: CheckContext, room: Room, blocked: Tracing): Hole {
  const why = blocked((needs) => needs.enter(room));
  const offer = context.mender.offer(why.explanation.hole?.edit, [{ code: 'unreachable-room', about: room.id }]);
  const distance = why.distance + (context.blockers().isFirstBehindGate(room) ? 0 : 0.5);
  return { code: 'unreachable-room', subject: { at: room.at, room }, ...why, ...offer, distance };
}

function unreachableItem(context: CheckContext, item: Thing, blocked: Tracing): Hole {
  const why = blocked((needs) => needs.have(item));
  const offer = context.mender.offer(why.explanation.hole?.edit, [{ code: 'unreachable-item', about: item.id }]);
  const { place = '', at } = item;
  const room = context.game.catalogue.rooms.has(place) ? roomById(context.game, place) : undefined;
  return { code: 'unreachable-item', subject: { at, room, item }, ...why, ...offer };
}

function deadRule(placed: PlacedRule, blocked: Tracing): Hole {
  const subject = { at: placed.rule.at, room: placed.on === 'enter' ? placed.room : undefined };
  return { code: 'dead-rule', subject, ...blocked((needs) => needs.run(placed.rule)), placed };
}
