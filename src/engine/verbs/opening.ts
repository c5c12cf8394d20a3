/** Doors, lids, keys and lamps: the things that have a state of their own. */
import type { Thing } from '../../world/world.js';
import { did, refuse, refuseAsDone } from '../answers.js';
import { setVariable } from '../changes.js';
import { readVariable, whereIs } from '../conditions.js';
import { type Action, nouns, type Turn, thingAt, type Verb } from '../model.js';
import { isCarried } from '../places.js';
import type { Outcome } from '../store.js';
import { see } from '../view.js';

const hasClosure = ([thing]: readonly Thing[]): boolean => thing?.closure !== undefined;

function open(turn: Turn, action: Action): Outcome {
  const [thing] = nouns(action);
  const { id, holds } = thingAt(turn.game, thing);
  const state = readVariable(turn, id);
  if (state !== 'closed') return state === 'open' ? refuseAsDone(turn, thing, 'open') : refuse(turn, 'locked', thing);
  setVariable(turn, id, 'open');
  did(turn, 'open', thing);
  if (holds) turn.narrator?.tell({ kind: 'examined', thing: see(turn, thing), description: '' });
  return 'turn';
}

function close(turn: Turn, action: Action): Outcome {
  const [thing] = nouns(action);
  const { id } = thingAt(turn.game, thing);
  if (readVariable(turn, id) !== 'open') return refuseAsDone(turn, thing, 'closed');
  setVariable(turn, id, 'closed');
  return did(turn, 'close', thing);
}

/** `lock` or `unlock`: once with the key named, and once finding it among what the player carries. */
function keyVerbs(deed: 'lock' | 'unlock'): Verb[] {
  const isAsWanted = (turn: Turn, thing: number): boolean =>
    (readVariable(turn, thingAt(turn.game, thing).id) === 'locked') === (deed === 'lock');

  const withKey: Verb = {
    pattern: `${deed} _ with _`,
    synonyms: deed === 'unlock' ? ['open _ with _'] : [],
    shortFor: `${deed} _`,
    means: ([thing, key]) => thing?.closure !== undefined && key?.unlocks?.includes(thing.id) === true,
    decline: (turn, action) => refuse(turn, 'wrong-key', ...nouns(action)),
    run(turn, action) {
      const [thing, key] = nouns(action);
      if (!isCarried(whereIs(turn, key))) return refuse(turn, 'not-held', key);
      if (isAsWanted(turn, thing)) return refuseAsDone(turn, thing, `${deed}ed`);
      setVariable(turn, thingAt(turn.game, thing).id, deed === 'lock' ? 'locked' : 'closed');
      return did(turn, deed, thing, key);
    },
  };
  const findingKey: Verb = {
    pattern: `${deed} _`,
    addsNoMove: true,
    means: hasClosure,
    run(turn, action) {
      const [thing] = nouns(action);
      if (isAsWanted(turn, thing)) return refuseAsDone(turn, thing, `${deed}ed`);
      const { id } = thingAt(turn.game, thing);
      const key = turn.game.world.things.findIndex(
        (each, index) => each.unlocks?.includes(id) && isCarried(whereIs(turn, index)),
      );
      const withIt = key === -1 ? undefined : turn.game.grammar.actionFor([deed, thing, 'with', key]);
      return withIt ? turn.perform(turn, withIt) : refuse(turn, 'no-key', thing);
    },
  };
  return [withKey, findingKey];
}

function switchVerb(state: 'on' | 'off', synonyms: readonly string[]): Verb {
  return {
    pattern: `turn ${state} _`,
    synonyms: [`turn _ ${state}`, `switch ${state} _`, `switch _ ${state}`, ...synonyms],
    means: ([lamp]) => lamp?.light === 'on' || lamp?.light === 'off',
    run(turn, action) {
      const [lamp] = nouns(action);
      const { id } = thingAt(turn.game, lamp);
      if (readVariable(turn, id) === state) return refuseAsDone(turn, lamp, state);
      setVariable(turn, id, state);
      return did(turn, `turn-${state}`, lamp);
    },
  };
}

/** The verbs for doors, lids and lamps. */
export const OPENING_VERBS: readonly Verb[] = [
  { pattern: 'open _', means: hasClosure, run: open },
  { pattern: 'close _', synonyms: ['shut _'], means: hasClosure, run: close },
  ...keyVerbs('unlock'),
  ...keyVerbs('lock'),
  switchVerb('on', ['light _']),
  switchVerb('off', ['extinguish _', 'put out _', 'blow out _']),
];
