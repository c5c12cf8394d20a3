/**
 * A proof gives one play for each command that can lose the win in a room. If that play runs out of
 * fuel, or into a lock that the author allows, it may hide another in which the same command does
 * some other harm. In a game that is too large to walk, a second proof finds those: in it nothing drains,
 * and a turn in which all that happens is allowed counts as another command than any other turn.
 */

import type { Action, Game } from '../../engine/game.js';
import { ROOM_SLOT, type Slot, type Store } from '../../engine/store.js';
import { type StateVector, slotModel } from '../../proof/model.js';
import { testsIn, variablesIn } from '../../world/condition.js';
import { memoised } from '../../world/lists.js';
import type { Rule } from '../../world/rule.js';
import { allRules, flatEffects } from '../../world/walk.js';
import type { CheckContext } from '../check-world.js';
import { leavesAWin, plain, waysIn, withRolls } from '../luck/rolls.js';
import { playOne, sameAction, wordsIn } from '../play-out.js';
import type { PointOfNoReturn, Remodel, Trace } from '../search.js';
import type { Proof } from '../searcher.js';
import { type Drain, isTick, proofWithout, worldWithout } from './blame.js';
import { allowsLocks, changeParts, deedOf } from './meant.js';

/**
 * A point of no return. Those with one `sort` are one command, and alike in what allows them.
 * One that `isSuspect` stands for turns that are not known to be allowed.
 */
export type SortedPoint = PointOfNoReturn & { readonly sort?: unknown; readonly isSuspect?: boolean };

/** Trimming a play takes the square of its length. */
const LONGEST_TRIMMED = 300;

/**
 * The game's points of no return that are left with the drains stopped: if `isSplit`, once for the turns that
 * are wholly allowed and once for the others. One whose play does not work in the game itself has no replay.
 * Undefined if the second proof says nothing of the first: it was not finished, or the win needs a drain.
 */
export function unmaskedPoints(
  context: CheckContext,
  drains: readonly Drain[],
  isSplit: boolean,
): SortedPoint[] | undefined {
  const { game, found, searcher } = context;
  const fatal = new Set(found.pointsOfNoReturn.map(({ action }) => action.text));
  const twins = new Map<Action, Action>();
  const second = isSplit
    ? searcher.prove(worldWithout(game.world, drains), undefined, { remodel: splitting(fatal, twins), wanted: 'all' })
    : proofWithout(context, drains);
  const needsDrain = found.origins.some(({ winnable }, at) => winnable && !second.found.origins[at]?.winnable);
  if (second.found.gaveUp || needsDrain) return undefined;

  const keyOf = ({ room, action }: PointOfNoReturn): string => `${room} ${action.text}`;
  const points = new Map(found.pointsOfNoReturn.map((point) => [keyOf(point), point]));
  return second.found.pointsOfNoReturn.flatMap((other) => {
    const point = points.get(keyOf(other));
    if (!point) return [];
    const replay = () => inTheGameItself(context, second, point, other.replay());
    return [{ ...point, sort: other.action, isSuspect: !twins.has(other.action), replay }];
  });
}

/** Whether a rule that is not allowed acts by how far a drain has run, which the second proof cannot see. A refill is none. */
export function hangsOn({ world }: Game, { variable: { id } }: Drain): boolean {
  return allRules(world).some(({ rule }) => {
    const effects = flatEffects(rule.effects);
    const conditions = [rule.condition ?? [], effects.flatMap((each) => (each.kind === 'if' ? each.condition : []))];
    return (
      conditions.flat().some((each) => testsIn(each).some((test) => variablesIn(test).includes(id))) &&
      effects.some(({ kind }) => !['say', 'if', 'chance', 'win', 'lose', 'reset'].includes(kind)) &&
      !effects.some((each) => 'variable' in each && each.variable === id) &&
      !world.everyTurn.includes(rule) &&
      !allowsLocks([rule])
    );
  });
}

/**
 * Gives each action whose text is `fatal` a twin, which is for the turns that are wholly allowed, and notes it in
 * `originals`. Whichever of the two does not suit a turn loses the game, so the states, and the wins left in them,
 * stay as they were.
 */
function splitting(fatal: ReadonlySet<string>, originals: Map<Action, Action>): Remodel {
  return (model, game) => {
    const withTwin = memoised((action: Action): Action[] => {
      if (!fatal.has(action.text)) return [action];
      const twin = { ...action };
      originals.set(twin, action);
      return [action, twin];
    });
    const actionsAt = memoised((actions: readonly Action[]) => actions.flatMap(withTwin));
    return slotModel({
      ...model,
      actionsAt: (room) => actionsAt(model.actionsAt(room)),
      step(store, rolled, note) {
        const twin = plain(rolled);
        if (!fatal.has(twin.text)) return model.step(store, rolled, note);
        const action = originals.get(twin) ?? twin;
        const room = store.get(ROOM_SLOT);
        const rules: Rule[] = [];
        let [hasMeant, hasOther] = [false, false];
        const wrote = (slot: number, value?: number): void => {
          const change = { ...(game.slots[slot] as Slot), by: rules.slice(-1) };
          if (change.kind === 'tally' || change.kind === 'menu') return;
          if (allowsLocks(changeParts(game, change, value))) hasMeant = true;
          else hasOther ||= !isTick(game, change);
        };
        const outcome = model.step(watched(store, wrote), withRolls(action, rolled.luck?.rolls), (mark) => {
          if (typeof mark === 'object' && mark && 'effects' in mark) rules.push(mark as Rule);
          note?.(mark);
        });
        const isMeant = (hasMeant && !hasOther) || allowsLocks(Object.values(deedOf(game, room, action, rules[0])));
        return outcome === 'turn' && isMeant !== (action !== twin) ? 'lost' : outcome;
      },
    });
  };
}

function watched(store: Store, wrote: (slot: number, value?: number) => void): Store {
  return {
    get: (slot) => store.get(slot),
    set(slot, value) {
      wrote(slot, value);
      store.set(slot, value);
    },
    ...(store.isBetween && { isBetween: store.isBetween.bind(store) }),
    ...(store.roll && { roll: store.roll.bind(store) }),
    ...(store.add && {
      add(slot, amount) {
        wrote(slot);
        store.add?.(slot, amount);
      },
    }),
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
  const isLost = isThere && found.canWinFrom(before) === true && found.canWinFrom(state) === false;
  return isLost && !leavesAWin(found, waysIn(game, before, actions.at(-1) as Action));
}
