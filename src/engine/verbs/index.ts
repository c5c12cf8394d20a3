/** Every built-in verb but `go`, which takes an exit where the others take things, and what `help` says of them. */
import type { MessageKey } from '../../world/language/language.js';
import { isPortable, type Thing, type World } from '../../world/world.js';
import { isCarried } from '../catalogue.js';
import { isReady, whereIs } from '../conditions.js';
import { openMenu } from '../effects.js';
import type { Refusal } from '../events.js';
import { type Action, nouns, type Turn, thingAt } from '../model.js';
import type { Outcome } from '../store.js';
import { describe, inventoryOf, named, roomEvent, see, statusOf } from '../view.js';
import { attack } from './fighting.js';
import { did, type Fact, type Guard, keyCarried, refuse, refuseWith, type Verb, type VerbEffect } from './verb.js';

const isItem = ({ kind }: Thing): boolean => kind === 'item';
const isCharacter = ({ kind }: Thing): boolean => kind === 'character';
const isHolder = ({ holds }: Thing): boolean => holds !== undefined;
const isGarment = ({ wearable }: Thing): boolean => wearable === true;
const isKey = ({ unlocks }: Thing): boolean => unlocks !== undefined;
const isLamp = ({ light }: Thing): boolean => light === 'on' || light === 'off';
const isMonster = ({ monster }: Thing): boolean => monster !== undefined;
const hasClosure = ({ closure }: Thing): boolean => closure !== undefined;

const unless = (fact: Fact, reason: Refusal): Guard => ({ fact, refusesWhen: false, reason });
const ifSo = (fact: Fact, reason: Refusal): Guard => ({ fact, refusesWhen: true, reason });
const already = (fact: Fact): Guard => ({ ...ifSo(fact, 'already'), word: fact });
const MUST_BE_CARRIED = unless('carried', 'not-held');
const NEEDS_A_HAND = ifSo('too-many', 'hands-full');

const refusing =
  (reason: Refusal) =>
  (turn: Turn, action: Action): Outcome =>
    refuse(turn, reason, ...nouns(action));

const TAKE: VerbEffect = { to: 'hands', deed: 'get', told: 'take' };

/** `get` alone. */
export const GET: Verb = {
  pattern: 'get _',
  takes: isPortable,
  guards: [ifSo('carried', 'already-held'), NEEDS_A_HAND],
  effect: TAKE,
  decline: refusing('fixed'),
};

/** `wait` does nothing but let the `everyTurn` rules run. */
export const WAIT: Verb = { pattern: 'wait', run: (turn) => did(turn, 'wait') };

/** Each item is tried with each holder, so a list would take the cube of a game's size. */
const acceptedIds = new WeakMap<Thing, ReadonlySet<string>>();

function isAccepted({ id }: Thing, holder: Thing): boolean {
  if (!holder.accepts) return true;
  if (!acceptedIds.has(holder)) acceptedIds.set(holder, new Set(holder.accepts));
  return acceptedIds.get(holder)?.has(id) === true;
}

function putVerb(where: 'in' | 'on', synonyms: readonly string[]): Verb {
  return {
    pattern: `put _ ${where} _`,
    synonyms,
    title: 'Put an item in or on something',
    takes: isItem,
    second: {
      takes: ({ holds }) => holds === where,
      suits: (item, holder) => holder !== item && isAccepted(item, holder),
    },
    guards: [MUST_BE_CARRIED, { ...ifSo('shut', 'closed'), ofSecond: true }, ifSo('around', 'will-not-go')],
    effect: { to: 'second', deed: `put-${where}`, told: 'put', preposition: where },
    decline: refusing('will-not-go'),
  };
}

/** `lock` or `unlock`: once with the key named, and once finding it among what the player carries. */
function keyVerbs(deed: 'lock' | 'unlock', title: string, synonyms: readonly string[]): Verb[] {
  const isDone: Guard = { fact: 'locked', refusesWhen: deed === 'lock', reason: 'already', word: `${deed}ed` };
  const withKey: Verb = {
    pattern: `${deed} _ with _`,
    synonyms,
    shortFor: `${deed} _`,
    takes: hasClosure,
    second: { takes: isKey, suits: ({ id }, key) => key.unlocks?.includes(id) === true },
    guards: [{ ...MUST_BE_CARRIED, ofSecond: true }, isDone],
    effect: { state: deed === 'lock' ? 'locked' : 'closed', deed, told: deed, preposition: 'with' },
    decline: refusing('wrong-key'),
  };
  const findingKey: Verb = {
    pattern: `${deed} _`,
    title,
    addsNoMove: true,
    takes: hasClosure,
    guards: [isDone, unless('keyed', 'no-key')],
    run(turn, action) {
      const [thing] = nouns(action);
      const terms = [deed, thing, 'with', keyCarried(turn, thing) as number];
      return turn.perform(turn, turn.game.grammar.actionFor(terms) as Action);
    },
  };
  return [withKey, findingKey];
}

function switchVerb(state: 'on' | 'off', synonyms: readonly string[]): Verb {
  return {
    pattern: `turn ${state} _`,
    synonyms: [`turn _ ${state}`, `switch ${state} _`, `switch _ ${state}`, ...synonyms],
    title: `Turn ${state} a lamp`,
    takes: isLamp,
    guards: [already(state)],
    effect: { state, deed: `turn-${state}`, told: `turn ${state}` },
  };
}

/** Every weapon that the player holds counts, whether or not one is named. */
const FIGHTING = {
  takes: isMonster,
  run: attack,
  decline: (turn: Turn, action: Action): Outcome => refuse(turn, 'no-fighting', nouns(action)[0]),
};

/** The built-in verbs, in the order in which the proof tries them. */
export const VERBS: readonly Verb[] = [
  GET,
  {
    pattern: 'get _ from _',
    synonyms: ['get _ out of _', 'get _ off _', 'remove _ from _'],
    shortFor: 'get _',
    addsNoMove: true,
    takes: isPortable,
    second: { takes: isHolder },
    guards: [unless('within', 'not-there'), NEEDS_A_HAND],
    effect: TAKE,
  },
  {
    pattern: 'drop _',
    title: 'Drop an item',
    takes: (thing, world) => world.allowDrop && isItem(thing),
    guards: [MUST_BE_CARRIED],
    effect: { to: 'room', deed: 'drop', told: 'drop' },
    decline(turn, action) {
      const [item] = nouns(action);
      return refuse(turn, isCarried(whereIs(turn, item)) ? 'no-dropping' : 'not-held', item);
    },
  },
  putVerb('in', ['put _ into _', 'put _ inside _', 'place _ in _', 'insert _ in _', 'insert _ into _', 'drop _ in _']),
  putVerb('on', ['put _ onto _', 'place _ on _', 'hang _ on _', 'drop _ on _']),
  {
    pattern: 'wear _',
    synonyms: ['put on _', 'put _ on', 'don _'],
    title: 'Put on a garment',
    takes: isGarment,
    guards: [already('worn'), MUST_BE_CARRIED],
    effect: { to: 'body', deed: 'wear', told: 'put on' },
  },
  {
    pattern: 'remove _',
    // "take off" arrives here as "get off", since "take" is always "get".
    synonyms: ['get off _', 'get _ off'],
    title: 'Take off a garment',
    takes: isGarment,
    guards: [unless('worn', 'not-worn')],
    effect: { to: 'hands', deed: 'remove', told: 'take off' },
  },
  {
    pattern: 'open _',
    title: 'Open a door or a lid',
    takes: hasClosure,
    guards: [already('open'), ifSo('locked', 'locked')],
    effect: { state: 'open', deed: 'open', told: 'open' },
    run: showContents,
  },
  {
    pattern: 'close _',
    synonyms: ['shut _'],
    title: 'Close a door or a lid',
    takes: hasClosure,
    guards: [{ ...unless('open', 'already'), word: 'closed' }],
    effect: { state: 'closed', deed: 'close', told: 'close' },
  },
  ...keyVerbs('unlock', 'Unlock a door or a lid', ['open _ with _']),
  ...keyVerbs('lock', 'Lock a door or a lid', []),
  switchVerb('on', ['light _']),
  switchVerb('off', ['extinguish _', 'put out _', 'blow out _']),
  { pattern: 'attack _', synonyms: ['attack _ clone'], title: 'Attack a monster', ...FIGHTING },
  { pattern: 'attack _ with _', shortFor: 'attack _', addsNoMove: true, ...FIGHTING },
  {
    pattern: 'talk to _',
    title: 'Talk to a character',
    takes: ({ id }, { menus }) => menus.some(({ character }) => character === id),
    run: talk,
    decline: offerTopics,
  },
  // What a character says comes from rules. These are the answers where there is none.
  { pattern: 'ask _', decline: offerTopics },
  { pattern: 'ask _ about', decline: shrug },
  { pattern: 'give _ to _', decline: refusing('not-wanted') },
  { pattern: 'show _ to _', decline: refusing('not-wanted') },
  { pattern: 'look', addsNoMove: true, run: look },
  { pattern: 'inventory', addsNoMove: true, run: inventory },
  { pattern: 'examine _', addsNoMove: true, takes: () => true, run: examine },
  // These have no meaning of their own, so a rule's `else` comes first. With no rule, they examine.
  ...['read _', 'look _', 'look in _', 'look inside _', 'look on _', 'search _'].map((pattern) => ({
    pattern,
    decline: examine,
  })),
  WAIT,
];

/** A line of `help`: its message, the commands that it explains, and which games have a use for them. */
type HelpLine = readonly [message: MessageKey, commands: readonly string[], isUseful?: (world: World) => boolean];

const some = (fits: (thing: Thing) => boolean) => (world: World) => world.things.some(fits);
const hasTopics = ({ rules }: World): boolean => rules.some(({ topic }) => topic);

/** The lines of `help` that are about the verbs. */
export const VERB_HELP: readonly HelpLine[] = [
  ['help-go', ['go']],
  ['help-look', ['look']],
  ['help-examine', ['examine']],
  ['help-get', ['get']],
  ['help-drop', ['drop'], ({ allowDrop }) => allowDrop],
  ['help-inventory', ['inventory']],
  ['help-open', ['open', 'close'], some(hasClosure)],
  ['help-unlock', ['unlock', 'lock'], some(isKey)],
  ['help-put', ['put'], some(isHolder)],
  ['help-wear', ['wear', 'take off'], some(isGarment)],
  ['help-turn-on', ['turn on', 'turn off'], some(isLamp)],
  ['help-talk', ['talk to', 'attack'], some(isCharacter)],
  ['help-ask', ['ask'], hasTopics],
  ['help-give', ['give', 'show'], (world) => hasTopics(world) || world.menus.length > 0],
  ['help-wait', ['wait']],
];

function showContents(turn: Turn, action: Action): Outcome {
  const [thing] = nouns(action);
  if (thingAt(turn.game, thing).holds)
    turn.narrator?.tell({ kind: 'examined', thing: see(turn, thing), description: '' });
  return 'turn';
}

function talk(turn: Turn, action: Action): Outcome {
  const { id } = thingAt(turn.game, nouns(action)[0]);
  const firstMenu = turn.game.world.menus.findIndex((menu) => menu.character === id);
  return openMenu(turn, firstMenu);
}

/** A character with no menu says what can be asked about now. */
function offerTopics(turn: Turn, action: Action): Outcome {
  if (!turn.narrator) return 'free';
  const character = named(turn, nouns(action)[0]);
  const topics = turn.game.world.rules.flatMap((rule) =>
    rule.topic?.character === character.id && !rule.secret && isReady(turn, rule) ? [rule.topic.about] : [],
  );
  if (topics.length === 0) return shrug(turn, action);
  turn.narrator.tell({ kind: 'topics', character, topics: [...new Set(topics)] });
  return 'free';
}

function shrug(turn: Turn, action: Action): Outcome {
  const [character] = nouns(action);
  return refuseWith(turn, thingAt(turn.game, character).shrug, 'no-answer', character);
}

function look(turn: Turn): Outcome {
  turn.narrator?.tell(roomEvent(turn, true));
  turn.narrator?.tell({ kind: 'status', ...statusOf(turn) });
  return 'free';
}

function inventory(turn: Turn): Outcome {
  turn.narrator?.tell({ kind: 'inventory', inventory: inventoryOf(turn) });
  return 'free';
}

function examine(turn: Turn, action: Action): Outcome {
  const [thing] = nouns(action);
  const { description } = thingAt(turn.game, thing);
  turn.narrator?.tell({ kind: 'examined', thing: see(turn, thing), description: describe(turn, description) });
  return 'free';
}
