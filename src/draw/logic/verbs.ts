/** Prints the engine's verbs. A game gets the part for one only if it has a thing that the verb works on. */
import { commandsWith } from '../../engine/actions.js';
import { isCarried } from '../../engine/catalogue.js';
import type { Refusal } from '../../engine/events.js';
import { placeSlot } from '../../engine/layout.js';
import { type Action, type Game, thingAt } from '../../engine/model.js';
import { GET, VERBS } from '../../engine/verbs/index.js';
import { type Fact, type Guard, keysTo, requires, type Verb, type VerbEffect } from '../../engine/verbs/verb.js';
import { groupBy } from '../../world/lists.js';
import { isPortable } from '../../world/world.js';
import { CALL_NOT_AT_HAND, type Context, firstThatHolds, menuPartId } from './effects.js';
import { type Arm, act, branch, call, type LogicStep, output, type Part, quoted, say, when } from './steps.js';

/** The facts that do not read as `thing is "open"`. */
const FACTS: Partial<Record<Fact, (thing: string, is: string, second: string) => string>> = {
  carried: (thing, is) => `${thing} ${is} in inventory`,
  worn: (thing, is) => `${thing} ${is} being worn`,
  shut: (thing, is) => `${thing} ${is} "closed" or "locked"`,
  keyed: (thing, is) => `${is === 'is' ? 'a' : 'no'} key to ${thing} is in inventory`,
  within: (thing, is, second) => `${thing} ${is} in or on ${second}`,
  around: (thing, is, second) => `${second} ${is} somewhere inside ${thing}`,
};

/** Refusals, in words that name no thing. */
const REFUSALS: Partial<Record<Refusal, string>> = {
  'not-held': "You aren't holding that.",
  'not-worn': "You aren't wearing that.",
  'not-there': "It isn't there.",
  'no-key': "You don't have the key.",
  'will-not-go': "That won't go there.",
  closed: 'It is closed.',
  locked: 'It is locked.',
};

const MOVES: Record<NonNullable<VerbEffect['to']>, string> = {
  hands: 'HOLD thing',
  body: 'WEAR thing',
  room: 'MOVE thing FROM inventory TO current_room',
  second: 'MOVE thing FROM inventory TO holder',
};

/** The verbs whose work is code, and not an effect. */
const OWN_STEPS: Record<string, (context: Context) => LogicStep[]> = {
  'attack _': attackSteps,
  'talk to _': talkSteps,
};

/** A part for each verb that has a title. `put in` and `put on` share one. */
export function verbParts(context: Context): Part[] {
  const { game, world, names } = context;
  const titled = VERBS.filter(({ title }) => title);
  return groupBy(titled, wordsOf).flatMap((forms): Part | [] => {
    const [verb] = forms;
    const seconds = world.things.filter((other) => forms.some(({ second }) => second?.takes(other)));
    const suited = world.things.filter((_, thing) => canWorkOn(game, verb, thing));
    if (suited.length === 0 || (verb.second && seconds.length === 0)) return [];

    const isAnyItem = suited.length === names.countItems() && suited.every(isPortable) && suited.length > 1;
    const kinds = isAnyItem ? 'an item' : suited.map(({ id }) => quoted(names.of(id))).join(' or ');
    const canNest = seconds.length > 1 && suited.some(({ holds }) => holds);
    const guards = (verb.guards ?? []).filter(({ fact }) => fact !== 'around' || canNest);
    const checks = [
      when('thing is not at hand', CALL_NOT_AT_HAND),
      when(`thing is not ${kinds}`, say('That would do no good.')),
      ...(verb.second ? [when('holder is not at hand, or does not accept thing', say("That won't go there."))] : []),
      ...guards.map((guard) => guardArm(guard, 'thing', 'holder')),
    ];
    const joins = forms.map(({ effect }) => quoted(effect?.preposition ?? '')).join(' or ');
    return {
      id: partIdOf(verb),
      title: verb.title as string,
      parameters: verb.second ? ['thing', 'holder'] : ['thing'],
      answers: `command is "${wordsOf(verb)}"${verb.second ? `, a thing, ${joins}, and a holder` : ' and a thing'}`,
      steps: branch(checks, OWN_STEPS[verb.pattern]?.(context) ?? effectSteps(verb, context)),
    };
  });
}

/** The steps that carry out an action's built-in meaning, if that can ever do anything. */
export function meaningSteps({ verb, hasMeaning, things }: Action, { game, names }: Context): LogicStep[] | undefined {
  const [thing] = things;
  const main = verb?.shortFor ? VERBS.find(({ pattern }) => pattern === verb.shortFor) : verb;
  if (!hasMeaning || !verb || thing === undefined || !main || !(main.title || main === GET)) return undefined;
  if (!canWorkOn(game, main, thing)) return undefined;
  const [first = '', second = ''] = things.map((each) => quoted(names.of(thingAt(game, each).id)));
  // With one key in the game, that it is carried is all that the shorter form asks anyway.
  const isImplied = (guard: Guard): boolean =>
    main.guards?.includes(guard) || (guard.ofSecond === true && keysTo(game, thing).length === 1);
  const ownGuards = (verb.guards ?? []).filter((guard) => !isImplied(guard));
  const arms = ownGuards.map((guard) => guardArm(guard, first, second));
  return branch(arms, [call(partIdOf(main), first, ...(main.second ? [second] : []))]);
}

function wordsOf({ pattern }: Verb): string {
  return pattern.slice(0, pattern.indexOf(' _'));
}

function partIdOf(verb: Verb): string {
  return wordsOf(verb).replaceAll(' ', '_');
}

/** Whether a verb takes a thing, and its guards could ever let it pass. */
function canWorkOn(game: Game, verb: Verb, thing: number): boolean {
  if (!verb.takes?.(thingAt(game, thing), game.world)) return false;
  if (requires(verb, 'keyed')) return keysTo(game, thing).length > 0;
  return !requires(verb, 'carried') || game.slots[placeSlot(thing)]?.values?.some(isCarried) !== false;
}

function guardArm({ ofSecond, fact, refusesWhen, reason, word }: Guard, first: string, second: string): Arm {
  const [thing, is] = [ofSecond ? second : first, refusesWhen ? 'is' : 'is not'];
  const already = word === 'worn' ? 'You are already wearing that.' : `It is already ${word}.`;
  const answer = reason === 'already' ? already : (REFUSALS[reason] ?? "You can't do that now.");
  return when(FACTS[fact]?.(thing, is, second) ?? `${thing} ${is} "${fact}"`, say(answer));
}

/** A verb with no effect hands over to its longer form, as `unlock door` does. That form may have rules of its own. */
function effectSteps(verb: Verb, context: Context): LogicStep[] {
  const { game, names } = context;
  const longer = VERBS.find(({ shortFor }) => shortFor === verb.pattern);
  const { to, state, told } = (verb.effect ? verb : (longer as Verb)).effect as VerbEffect;
  const steps = [
    act(to ? MOVES[to] : `SET thing TO "${state}"`),
    output(`"You ${told}${to === 'second' ? ' away' : ''} " + thing`),
  ];
  if (verb.effect || !longer) return steps;
  const nameOf = (thing: number): string => quoted(names.of(thingAt(game, thing).id));
  const arms = game.world.things.flatMap((_, thing) => {
    const actions = [...commandsWith(game, longer, [thing])].map((terms) => game.grammar.actionFor(terms) as Action);
    const tried = actions.length > 0 ? game.grammar.actionFor([wordsOf(verb), thing])?.rules : [];
    const ways = actions.map(({ things: [, key], rules }) => ({
      key,
      rules: rules.filter((rule) => !tried?.includes(rule)),
    }));
    if (ways.every(({ rules }) => rules.length === 0)) return [];
    return ways.map(({ key, rules }) =>
      when(
        `thing is ${nameOf(thing)} AND ${nameOf(key as number)} is in inventory`,
        ...firstThatHolds(rules, context, steps),
      ),
    );
  });
  return branch(arms, steps);
}

function attackSteps(context: Context): LogicStep[] {
  const { things } = context.world;
  const canClone = things.some(({ monster }) => monster?.clonable);
  const foe = canClone ? 'the foe in front' : 'thing';
  const hero = act(`SUBTRACT attack FROM the health of ${foe}`);
  const cloning = 'thing is clonable, has not cloned, and has under a quarter of its health but at least 2';
  const monster = [
    ...(canClone ? branch([when(cloning, act('MAKE a clone of thing, with half its health'))]) : []),
    act(`SUBTRACT its attack FROM health, and its speed damage FROM speed`),
  ];
  const defeats = things.flatMap(({ id, monster: figures }) =>
    figures?.defeated
      ? [when(`thing is ${quoted(context.names.of(id))}`, ...firstThatHolds([figures.defeated], context))]
      : [],
  );
  const victory = [act('REMOVE thing FROM the game'), act('MOVE its loot to inventory'), ...branch(defeats)];
  const exchange = [
    ...branch(
      [when('speed is at least the speed of thing', hero, ...branch([when(`${foe} is alive`, ...monster)]))],
      [...monster, ...branch([when('health is more than 0', hero)])],
    ),
    output("each blow, with the monster's roar"),
    ...(canClone ? branch([when('another foe is waiting', act('BRING it to the front'))]) : []),
    ...branch([when(`thing ${canClone ? 'and any clone are' : 'is'} dead`, ...victory)]),
  ];
  return branch([when('neither side can hurt the other', say('Neither of you can hurt the other.'))], exchange);
}

function talkSteps({ world, names }: Context): LogicStep[] {
  const firsts = world.menus.filter(
    (menu) => world.menus.find(({ character }) => character === menu.character) === menu,
  );
  const arms = firsts.map(({ id, character }) => when(`thing is ${quoted(names.of(character))}`, call(menuPartId(id))));
  return branch(arms.slice(0, -1), arms.at(-1)?.steps);
}
