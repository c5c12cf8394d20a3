/** Getting, dropping, putting away and wearing. */
import { isPortable } from '../../world/world.js';
import { did, refuse, refuseAsDone } from '../answers.js';
import { moveThing } from '../changes.js';
import { isShut, isWithin, whereIs } from '../conditions.js';
import { type Action, nouns, type Turn, type Verb } from '../model.js';
import { HELD, inside, isCarried, WORN } from '../places.js';
import { type Outcome, ROOM_SLOT } from '../store.js';
import { accepts } from '../whereabouts.js';

function get(turn: Turn, action: Action): Outcome {
  const [item] = nouns(action);
  if (isCarried(whereIs(turn, item))) return refuse(turn, 'already-held', item);
  moveThing(turn, item, HELD);
  return did(turn, 'get', item);
}

function getFrom(turn: Turn, action: Action): Outcome {
  const [item, holder] = nouns(action);
  return whereIs(turn, item) === inside(holder) ? get(turn, action) : refuse(turn, 'not-there', item, holder);
}

function drop(turn: Turn, action: Action): Outcome {
  const [item] = nouns(action);
  if (!isCarried(whereIs(turn, item))) return refuse(turn, 'not-held', item);
  moveThing(turn, item, turn.store.get(ROOM_SLOT));
  return did(turn, 'drop', item);
}

function putVerb(where: 'in' | 'on', synonyms: readonly string[]): Verb {
  return {
    pattern: `put _ ${where} _`,
    synonyms,
    means: ([item, holder]) => item?.kind === 'item' && holder?.holds === where && accepts(holder, item),
    decline: (turn, action) => refuse(turn, 'will-not-go', ...nouns(action)),
    run(turn, action) {
      const [item, holder] = nouns(action);
      if (!isCarried(whereIs(turn, item))) return refuse(turn, 'not-held', item);
      if (isShut(turn, holder)) return refuse(turn, 'closed', holder);
      if (isWithin(turn, holder, item)) return refuse(turn, 'will-not-go', item, holder);
      moveThing(turn, item, inside(holder));
      return did(turn, `put-${where}`, item, holder);
    },
  };
}

function wear(turn: Turn, action: Action): Outcome {
  const [item] = nouns(action);
  const place = whereIs(turn, item);
  if (place === WORN) return refuseAsDone(turn, item, 'worn');
  if (place !== HELD) return refuse(turn, 'not-held', item);
  moveThing(turn, item, WORN);
  return did(turn, 'wear', item);
}

function takeOff(turn: Turn, action: Action): Outcome {
  const [item] = nouns(action);
  if (whereIs(turn, item) !== WORN) return refuse(turn, 'not-worn', item);
  moveThing(turn, item, HELD);
  return did(turn, 'remove', item);
}

/** `get` alone: the one verb here that is of no use where its item cannot lie. */
export const GET: Verb = {
  pattern: 'get _',
  means: (things) => things.every(isPortable),
  run: get,
  decline: (turn, action) => refuse(turn, 'fixed', ...nouns(action)),
};

/** The verbs that move items to and from the player. */
export const CARRYING_VERBS: readonly Verb[] = [
  GET,
  {
    pattern: 'get _ from _',
    synonyms: ['get _ out of _', 'get _ off _', 'remove _ from _'],
    shortFor: 'get _',
    addsNoMove: true,
    means: ([item, holder]) => item !== undefined && isPortable(item) && holder?.holds !== undefined,
    run: getFrom,
  },
  {
    pattern: 'drop _',
    means: ([item], world) => world.allowDrop && item?.kind === 'item',
    run: drop,
    decline(turn, action) {
      const [item] = nouns(action);
      return refuse(turn, isCarried(whereIs(turn, item)) ? 'no-dropping' : 'not-held', item);
    },
  },
  putVerb('in', ['put _ into _', 'put _ inside _', 'place _ in _', 'insert _ in _', 'insert _ into _', 'drop _ in _']),
  putVerb('on', ['put _ onto _', 'place _ on _', 'hang _ on _', 'drop _ on _']),
  { pattern: 'wear _', synonyms: ['put on _', 'put _ on', 'don _'], means: ([item]) => !!item?.wearable, run: wear },
  // "take off" arrives here as "get off", since "take" is always "get".
  { pattern: 'remove _', synonyms: ['get off _', 'get _ off'], means: ([item]) => !!item?.wearable, run: takeOff },
];
