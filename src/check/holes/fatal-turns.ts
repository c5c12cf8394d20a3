/**
 * Looks at every fatal turn of a small game. A proof gives one play for each command that can lose the
 * win in a room, and if that play ends in a lock that the author allows, another may end in one by accident.
 */

import { actionsIn, actionsOf } from '../../engine/actions.js';
import type { Action } from '../../engine/game.js';
import { ROOM_SLOT } from '../../engine/store.js';
import type { StateVector } from '../../proof/model.js';
import type { CheckContext } from '../check-world.js';
import { leavesAWin, waysIn } from '../luck/rolls.js';
import { wordsIn } from '../play-out.js';
import type { Exploration, Trace } from '../search.js';
import { type Change, type Drain, isEased, watchTurn, withUndone } from './blame.js';
import type { SortedPoint } from './masked.js';
import { allowsLocks, changeParts, deedOf } from './meant.js';

/** A game with more states is not walked a second time. */
const MOST_STATES = 50_000;

/** How many proofs from states that no play reaches are kept, to answer for the next such state. */
const MOST_KEPT = 8;

/** A state with a win left, and a shortest way to it. */
type Stop = { readonly state: StateVector; readonly origin: number; readonly last?: readonly [Stop, Action] };

/** Whether a game's states can be walked one by one. */
export function isWalkable({ states, isMerged }: Exploration): boolean {
  return !isMerged && states <= MOST_STATES;
}

/**
 * For each command and room: the first fatal turn that a rule or an exit allows, and the first that no
 * part allows and none of `drains` explains. Undefined if time ran out.
 */
export function fatalTurns(context: CheckContext, drains: readonly Drain[]): SortedPoint[] | undefined {
  const { game, found, origins, searcher } = context;
  const isExplained = explainer(context, drains);
  const stops = [...origins.entries()].flatMap(([origin, state]): Stop[] =>
    found.origins[origin]?.winnable ? [{ state, origin }] : [],
  );
  const seen = new Set(stops.map(({ state }) => state.join()));
  const points = new Map<string, SortedPoint>();
  for (const stop of stops) {
    const room = stop.state[ROOM_SLOT] as number;
    for (const { action, way, isGamble } of turnsFrom(context, stop.state)) {
      const { state } = way;
      if (searcher.shouldStop()) return undefined;
      if (actionsOf(game).shadowable.has(action) && wordsIn(game, stop.state, action) === undefined) continue;
      const next: Stop = { state, origin: stop.origin, last: [stop, way.action] };
      if (found.canWinFrom(state)) {
        if (seen.size < seen.add(state.join()).size) stops.push(next);
        continue;
      }
      if (isGamble) continue;
      const turn = watchTurn(game, stop.state, way.action);
      const isSuspect = !allowsLocks(Object.values(deedOf(game, room, action, turn.rules[0])));
      const sort = `${isSuspect} ${action.text}`;
      if (points.has(`${room} ${sort}`) || (isSuspect && isExplained(stop.state, way.action, turn.changes, state)))
        continue;
      points.set(`${room} ${sort}`, { room, action, sort, isSuspect, replay: () => playTo(next) });
    }
  }
  return [...points.values()];
}

/** The turns after which play goes on. One is a gamble if its command leaves a win with other luck. */
function* turnsFrom({ game, found }: CheckContext, state: StateVector) {
  for (const action of actionsIn(game, state[ROOM_SLOT] as number)) {
    const ways = waysIn(game, state, action);
    const isGamble = ways.length > 1 && leavesAWin(found, ways);
    for (const way of ways) if (way.outcome === 'turn') yield { action, way, isGamble };
  }
}

function playTo(stop: Stop): Trace {
  const actions: Action[] = [];
  for (let at = stop; at.last; at = at.last[0]) actions.push(at.last[1]);
  return { origin: stop.origin, actions: actions.reverse() };
}

/** A turn is explained if its allowed changes are fatal by themselves, or it is safe without them, or a drain is to blame. */
function explainer(context: CheckContext, drains: readonly Drain[]) {
  const { game, found, searcher } = context;
  let kept: Exploration[] = [];
  const hasWin = (state: StateVector): boolean | null => {
    for (const each of [found, ...kept]) {
      const known = each.canWinFrom(state);
      if (known !== null) return known;
    }
    const fresh = searcher.prove(game.world, [state]).found;
    kept = [fresh, ...kept.slice(0, MOST_KEPT)];
    return fresh.origins[0]?.winnable ?? null;
  };
  return (before: StateVector, action: Action, changes: readonly Change[], after: StateVector): boolean => {
    const meant = changes.filter((change) => allowsLocks(changeParts(game, change, after[change.slots[0] ?? 0])));
    const others = changes.filter((change) => !meant.includes(change));
    const hasWinWithout = (undone: readonly Change[]) => hasWin(withUndone(game, after, before, undone));
    if (meant.length > 0 && (hasWinWithout(others) === false || hasWinWithout(meant))) return true;
    return drains.some((drain) => isEased(context, hasWin, before, action, drain));
  };
}
