/**
 * A proof gives one play for each command that can lose the win in a room. If that play runs out of
 * fuel, or into a lock that the author allows, it may hide another in which the same command does
 * some other harm. A second proof finds those: in it nothing drains, and a command that sets off
 * one of some rules counts as another than the same command when it does not.
 */

import type { Action } from '../../engine/game.js';
import { ROOM_SLOT } from '../../engine/store.js';
import { type SlotModel, type StateVector, slotModel } from '../../proof/model.js';
import { memoised } from '../../world/lists.js';
import type { Rule } from '../../world/rule.js';
import { allRules } from '../../world/walk.js';
import type { CheckContext } from '../check-world.js';
import { playOne, sameAction, wordsIn } from '../play-out.js';
import type { PointOfNoReturn, Trace } from '../search.js';
import type { Proof } from '../searcher.js';
import { type Drain, proofWithout, worldWithout } from './blame.js';

/** A point of no return. Those with one `sort` are one command, with the same rules in play. */
export type SortedPoint = PointOfNoReturn & { readonly sort?: unknown };

/** Trimming a play takes the square of its length. */
const LONGEST_TRIMMED = 300;

/**
 * The game's points of no return that are left with the drains stopped, once for the turns that run one
 * of `rules` and once for the others. One whose play does not work in the game itself has no replay.
 * Undefined if the second proof says nothing of the first: it was not finished, or the win needs a drain.
 */
export function unmaskedPoints(
  context: CheckContext,
  drains: readonly Drain[],
  rules: ReadonlySet<Rule>,
): SortedPoint[] | undefined {
  const { found } = context;
  const second = rules.size > 0 ? proveApart(context, drains, rules) : proofWithout(context, drains);
  const needsDrain = found.origins.some(({ winnable }, at) => winnable && !second.found.origins[at]?.winnable);
  if (second.found.gaveUp || needsDrain) return undefined;

  const keyOf = ({ room, action }: PointOfNoReturn): string => `${room} ${action.text}`;
  const points = new Map(found.pointsOfNoReturn.map((point) => [keyOf(point), point]));
  return second.found.pointsOfNoReturn.flatMap((other) => {
    const point = points.get(keyOf(other));
    if (!point) return [];
    return [{ ...point, sort: other.action, replay: () => inTheGameItself(context, second, point, other.replay()) }];
  });
}

function proveApart({ game, searcher }: CheckContext, drains: readonly Drain[], rules: ReadonlySet<Rule>): Proof {
  const world = worldWithout(game, drains);
  const originals = allRules(game.world);
  const apart = allRules(world).filter((_, at) => rules.has(originals[at]?.rule as Rule));
  const copies = new Set<Rule>(apart.map(({ rule }) => rule));
  const isAnywhere = apart.some(({ on }) => on !== 'command');
  const mayRun = (action: Action): boolean => isAnywhere || action.rules.some((rule) => copies.has(rule));
  return searcher.prove(world, undefined, { remodel: splitBy(copies, mayRun) });
}

/**
 * Gives each action that `mayRun` a rule a twin, which is for the turns that do. Whichever of the
 * two does not suit a turn loses the game, so the states, and the wins left in them, stay as they were.
 */
function splitBy(rules: ReadonlySet<unknown>, mayRun: (action: Action) => boolean) {
  return <Mark>(model: SlotModel<Action, Mark>): SlotModel<Action, Mark> => {
    const originals = new Map<Action, Action>();
    const withTwin = memoised((action: Action): Action[] => {
      if (!mayRun(action)) return [action];
      const twin = { ...action };
      originals.set(twin, action);
      return [action, twin];
    });
    const actionsAt = memoised((actions: readonly Action[]) => actions.flatMap(withTwin));
    const { stages } = model;
    return slotModel({
      ...model,
      // The stages tell what an action could do, and either of the two could do it all.
      stages: stages && {
        ...stages,
        first: (store, action, note) => stages.first(store, originals.get(action) ?? action, note),
      },
      actionsAt: (room) => actionsAt(model.actionsAt(room)),
      step(store, action, note) {
        const original = originals.get(action);
        let hasRun = false;
        const outcome = model.step(store, original ?? action, (mark) => {
          hasRun ||= rules.has(mark);
          note?.(mark);
        });
        const isSplit = original !== undefined || withTwin(action).length > 1;
        return outcome === 'turn' && isSplit && hasRun !== (original !== undefined) ? 'lost' : outcome;
      },
    });
  };
}

/** A play of the second proof as one of the game, if it ends at a point of no return there too. */
function inTheGameItself(first: Proof, second: Proof, point: PointOfNoReturn, play?: Trace): Trace | undefined {
  if (!play) return undefined;
  const { origin } = play;
  const [inFirst, inSecond] = [first, second].map((proof) => (actions: readonly Action[]) => {
    const same = actions.flatMap((action) => sameAction(proof.game, action) ?? []);
    return endsAtPoint(proof, { origin, actions: same }, point) ? { origin, actions: same } : undefined;
  }) as [Attempt, Attempt];
  const whole = inFirst(play.actions);
  if (whole || play.actions.length > LONGEST_TRIMMED) return whole;
  // With nothing draining, the play had no need to hurry.
  let { actions } = play;
  for (let length = Infinity; actions.length < length; ) {
    length = actions.length;
    for (let at = length - 2; at >= 0; at--) {
      const shorter = [1, 2].map((count) => actions.toSpliced(at, count)).find(inSecond);
      if (shorter) actions = shorter;
    }
  }
  return inFirst(actions);
}

type Attempt = (actions: readonly Action[]) => Trace | undefined;

function endsAtPoint({ game, origins, found }: Proof, { origin, actions }: Trace, point: PointOfNoReturn): boolean {
  let before = origins[origin] as StateVector;
  let state = before;
  for (const action of actions) {
    const played = playOne(game, state, action);
    if (played.outcome !== 'turn' || wordsIn(game, state, action) === undefined) return false;
    [before, state] = [state, played.state];
  }
  const isThere = before[ROOM_SLOT] === point.room && actions.at(-1)?.text === point.action.text;
  return isThere && found.canWinFrom(before) === true && found.canWinFrom(state) === false;
}
