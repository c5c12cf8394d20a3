/** The parts of a game that no play touches: rooms never entered, items never got, and rules never run. */

import type { Rule } from '../../world/rule.js';
import { lineName } from '../../world/source.js';
import { listOf } from '../../world/text.js';
import { type PlacedRule, rulesNeverRun } from '../../world/walk.js';
import { isPortable, type Room, type Thing } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import type { Blockers } from '../needs/blocker.js';
import { type Explanation, explain } from '../needs/explain.js';
import type { Goal, Need } from '../needs/graph.js';
import type { Needs } from '../needs/needs.js';
import { roomById } from '../words.js';
import type { Hole, Part } from './hole.js';
import { outranks, rivalsOf } from './rivals.js';

/** A chain of needs can be as long as the game, so the links that are followed are rationed. */
const LINKS = { atFirst: 200_000, perHole: 20 };

const UNTRACED = { statement: 'the cause was not traced', reasons: [], fix: 'mend the other holes, and check again' };

/** Why a need is never met, and how many steps it lies from that cause. */
type Blocked = {
  cause: string;
  distance: number;
  parts: (Part | undefined)[];
  explanation: Omit<Explanation, 'cause'>;
};
type Tracing = (needOf: (needs: Needs) => Need) => Blocked;

/** The holes that a finished proof shows by what it never met. */
export function unreachedHoles(context: CheckContext): Hole[] {
  const { game, found, searcher } = context;
  const rooms = game.world.rooms.filter((_, room) => !found.roomsEntered.has(room));
  const items = game.world.things.filter((thing, index) => isPortable(thing) && !found.thingsGained.has(index));
  const rules = rulesNeverRun(game.world, found.rulesRun);
  const blocked = tracing(context);
  const rivals = rivalsOf(context, rules);
  return [
    ...searcher.map(rooms, (room) => unreachableRoom(context, room, blocked)),
    ...searcher.map(items, (item) => unreachableItem(context, item, blocked)),
    ...searcher.map(rules, (placed) => deadRule(placed, blocked, rivals.get(placed.rule))),
  ];
}

function tracing(context: CheckContext): Tracing {
  let [holes, links] = [0, 0];
  return (needOf) => {
    holes++;
    if (links > LINKS.atFirst + holes * LINKS.perHole)
      return { cause: `untraced ${holes}`, distance: 0, parts: [], explanation: UNTRACED };
    const blockers = context.blockers();
    const blocker = blockers.of(needOf(blockers.reachability.needs));
    const explanation = explain(blockers.reachability, blocker);
    links += blocker.chain.length;
    const parts = blocker.chain.flatMap(({ goal }) => partsOf(blockers, goal));
    return { cause: explanation.cause, distance: blocker.chain.length, parts, explanation };
  };
}

/** The parts of the game that a goal is about. */
function partsOf(blockers: Blockers, goal: Goal): (Part | undefined)[] {
  if (goal.kind === 'exit') return [goal.exit];
  if (goal.kind === 'enter') return [goal.room, blockers.firstBehindGate(goal.room)];
  if ('room' in goal) return [goal.room];
  if ('thing' in goal) return [goal.thing];
  if ('placed' in goal || 'rule' in goal) return ['placed' in goal ? goal.placed.rule : goal.rule];
  if (goal.kind !== 'test' || goal.test.kind !== 'compare') return [];
  return [blockers.reachability.game.catalogue.variables.get(goal.test.variable)];
}

function unreachableRoom(context: CheckContext, room: Room, blocked: Tracing): Hole {
  const why = blocked((needs) => needs.enter(room));
  const offer = context.mender.offer(why.explanation.hole?.edit, [{ code: 'unreachable-room', about: room.id }]);
  const distance = why.distance + (context.blockers().firstBehindGate(room) === room ? 0 : 0.5);
  return {
    code: 'unreachable-room',
    subject: { at: room.at, room },
    ...why,
    parts: [room, ...why.parts],
    ...offer,
    distance,
  };
}

function unreachableItem(context: CheckContext, item: Thing, blocked: Tracing): Hole {
  const why = blocked((needs) => needs.have(item));
  const offer = context.mender.offer(why.explanation.hole?.edit, [{ code: 'unreachable-item', about: item.id }]);
  const { place = '', at } = item;
  const room = context.game.catalogue.rooms.has(place) ? roomById(context.game, place) : undefined;
  return { code: 'unreachable-item', subject: { at, room, item }, ...why, parts: [item, ...why.parts], ...offer };
}

function deadRule(placed: PlacedRule, blocked: Tracing, rivals: readonly Rule[] = []): Hole {
  const { rule } = placed;
  const subject = { at: rule.at, room: placed.on === 'enter' ? placed.room : undefined };
  const why = rivals.length > 0 ? answeredFirst(rule, rivals) : blocked((needs) => needs.run(rule));
  return { code: 'dead-rule', subject, ...why, parts: [rule, ...why.parts], placed };
}

function answeredFirst(rule: Rule, rivals: readonly Rule[]): Blocked {
  const lines = rivals.flatMap(({ at }) => (at ? [lineName(at)] : []));
  const others = lines.length > 0 ? `the rule on line ${listOf(lines, 'or')}` : 'an earlier rule';
  const statement = `${rule.condition ? 'when its condition holds, ' : ''}${others} always answers first`;
  const fix =
    rule.condition && !rivals.some((rival) => outranks(rule, rival))
      ? `move this rule above ${lines.length > 0 ? `line ${lines[0]}` : 'that one'}, since the first rule that holds is the one that runs`
      : `give ${others} a ${rule.condition ? 'narrower condition' : 'condition that can be false'}`;
  // This is the cause that the graph of needs gives to all that such a rival blocks.
  const cause = `get-past ${lineName(rivals[0]?.at ?? {})}`;
  return { cause, distance: 0, parts: [...rivals], explanation: { statement, fix, reasons: [] } };
}
