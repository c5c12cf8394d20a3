/** A part for each of the game's own rules: for commands, for wildcards, for rooms, for every turn and for menus. */

import { type Action, thingAt } from '../../engine/model.js';
import { GO } from '../../engine/verbs/going.js';
import { plainWords } from '../../world/command.js';
import { groupBy } from '../../world/lists.js';
import { lastRefusal, rulesIn } from '../../world/rule.js';
import { theName } from '../../world/text.js';
import type { Menu } from '../../world/world.js';
import {
  CALL_NOT_AT_HAND,
  type Context,
  darkArms,
  effectSteps,
  entryRules,
  firstThatHolds,
  menuPartId,
  ruleSteps,
  ruleTest,
  sayAuthors,
} from './effects.js';
import { type Arm, act, branch, call, type LogicStep, output, type Part, quoted, say, when } from './steps.js';
import { meaningSteps } from './verbs.js';

/** One command, in the author's words, and what the engine takes it for. */
interface Answered {
  readonly text: string;
  readonly action: Action;
}

/** With more rooms than this that have `enter` rules, each room gets a part of its own. */
const MOST_ROOMS_IN_ONE_PART = 2;

/** A part for each command that rules name. Commands that are answered alike share one. */
export function commandParts(context: Context): Part[] {
  const answerTo = ({ action }: Answered): string =>
    JSON.stringify([context.game.grammar.keyOfRules(action.rules), lastResort(action, context)]);
  return groupBy(answeredCommands(context), answerTo).map((commands) => {
    const [first] = commands;
    const alwaysNamed = first.action.things.filter((thing) =>
      commands.every(({ action }) => action.things.includes(thing)),
    );
    const atHand = alwaysNamed.map((thing) => thingAt(context.game, thing).id);
    return {
      id: `rule_${plainWords(first.text).join('_')}`,
      title: `The rule for ${quoted(first.text)}`,
      answers: `command is ${commands.map(({ text }) => quoted(text)).join(' or ')}`,
      steps: branch(
        atHandArms(commands, atHand, context),
        firstThatHolds(first.action.rules, { ...context, atHand }, lastResort(first.action, context)),
      ),
    };
  });
}

/** Words that fit several things are spelt out once for each. */
function answeredCommands({ world, game: { lexicon, grammar } }: Context): Answered[] {
  const commands = new Map<string, Answered>();
  for (const text of world.rules.flatMap((rule) => rule.commands)) {
    const readings = lexicon.authorReadings(text);
    for (const terms of readings) {
      const [key, action] = [JSON.stringify(terms), grammar.actionFor(terms)];
      if (action && !commands.has(key)) commands.set(key, { text: readings.length > 1 ? action.text : text, action });
    }
  }
  return [...commands.values()];
}

/** Each thing that a command names must be at hand. */
function atHandArms(commands: readonly Answered[], alwaysNamed: readonly string[], context: Context): Arm[] {
  return [...new Set(commands.flatMap(({ action }) => action.things))].map((index) => {
    const thing = thingAt(context.game, index);
    const name = quoted(context.names.of(thing.id));
    const isAlwaysNamed = alwaysNamed.includes(thing.id);
    const answer = thing.absent ? sayAuthors(thing.absent) : say(`You don't see ${theName(thing.name)} here.`);
    return when(
      `${isAlwaysNamed ? '' : `command names ${name} AND `}${name} is not at hand`,
      ...branch(darkArms(context), [answer]),
    );
  });
}

/** What happens when no rule holds: the built-in meaning, or else a refusal. */
function lastResort(action: Action, context: Context): LogicStep[] {
  const { game, names } = context;
  const { verb, terms, rules, hasMeaning } = action;
  const [thing] = action.things.map((index) => thingAt(game, index));
  const meaning = meaningSteps(action, context);
  if (meaning) return meaning;
  if (thing && verb?.pattern === 'examine _') return [output(`the description of ${quoted(names.of(thing.id))}`)];
  if (!thing && hasMeaning && verb !== GO) return [act(`DO the usual "${verb?.pattern}"`)];

  // The `else` of a room's rule is said only in that room.
  const refusalIn = (room?: string): string | undefined => lastRefusal(rulesIn(rules, room));
  const usual = refusalIn();
  const rooms = [...new Set(rules.flatMap(({ room }) => room ?? []))].filter((room) => refusalIn(room) !== usual);
  const roomArms = (test = ''): Arm[] =>
    rooms.map((room) => when(`current_room is ${quoted(names.room(room))}${test}`, sayAuthors(refusalIn(room) ?? '')));
  if (verb === GO) {
    const direction = quoted(game.lexicon.exits.get(String(terms[1])) ?? '');
    const hasNoExit = `current_room has no exit ${direction}`;
    const noExit = usual === undefined ? [] : [when(hasNoExit, sayAuthors(usual))];
    return branch([...roomArms(` AND ${hasNoExit}`), ...noExit], [call('move', direction)]);
  }
  const isTopic = rules.every(({ topic, wildcard }) => topic || wildcard);
  const stock = isTopic ? (thing?.shrug ?? 'You get no answer.') : "You can't do that now.";
  return branch(roomArms(), [sayAuthors(usual ?? stock)]);
}

/** A part for each wildcard rule. Its condition is in the main loop's test, so that other commands go past it. */
export function wildcardParts(context: Context): Part[] {
  return context.world.rules.flatMap((rule): Part | [] => {
    if (!rule.wildcard) return [];
    const { verb, except } = rule.wildcard;
    const exceptions = [...(verb === undefined ? ['look', 'inventory'] : []), ...except].map(quoted).join(', ');
    const matches = verb === undefined ? 'command is any action' : `command begins with ${quoted(verb)}`;
    const test = ruleTest(rule, context);
    const condition = rule.condition?.kind === 'or' && !rule.once ? `(${test})` : test;
    const absent = when('command names a thing that is not at hand', CALL_NOT_AT_HAND);
    return {
      id: `rule_any_${verb === undefined ? 'action' : plainWords(verb).join('_')}`,
      title: `The rule for any ${verb === undefined ? 'action' : `${quoted(verb)} command`}`,
      answers: `${matches}${exceptions && ` except ${exceptions}`}${condition ? ` AND ${condition}` : ''}`,
      steps: branch([absent], ruleSteps(rule, context)),
    };
  });
}

/** The parts that run the rooms' `enter` rules. */
export function enterParts(context: Context): Part[] {
  const rooms = context.world.rooms
    .map((room) => ({ id: room.id, enter: entryRules(context.game, room) }))
    .filter(({ enter }) => enter.length > 0);
  if (rooms.length === 0) return [];
  const own = rooms.map(({ id, enter }) => {
    const name = quoted(context.names.room(id));
    return { name, id: `on_entering_${id}`, title: `On entering ${name}`, steps: firstThatHolds(enter, context) };
  });
  const isSplit = rooms.length > MOST_ROOMS_IN_ONE_PART;
  const arms = own.map(({ name, id, steps }) => when(`current_room is ${name}`, ...(isSplit ? [call(id)] : steps)));
  return [{ id: 'enter_room', title: 'On entering a room', steps: branch(arms) }, ...(isSplit ? own : [])];
}

/** The part that runs each `everyTurn` rule that holds. */
export function everyTurnParts(context: Context): Part[] {
  const steps = context.world.everyTurn.flatMap((rule) => firstThatHolds([rule], context));
  return steps.length > 0 ? [{ id: 'every_turn', title: 'After every turn', steps }] : [];
}

/** Two parts for a conversation menu: one opens it, and one answers a choice. */
export function menuParts({ id, character, greeting, choices }: Menu, outer: Context): Part[] {
  const context = { ...outer, atHand: [character] };
  const speaker = quoted(context.names.of(character));
  const offers = choices.flatMap((choice) => {
    const test = ruleTest(choice, context);
    const offer = output(`the next number and ${quoted(choice.text)}`);
    return test === undefined ? [offer] : branch([when(test, offer)]);
  });
  const replies = choices.map((choice) =>
    when(
      `the choice is ${quoted(choice.text)}`,
      ...(choice.ends ? [act('SET open_menu TO none')] : []),
      ...ruleSteps(choice, context),
    ),
  );
  return [
    {
      id: menuPartId(id),
      title: `Open the menu ${quoted(id)} of ${speaker}`,
      steps: [act(`SET open_menu TO ${quoted(id)}`), ...effectSteps(greeting, context), ...offers],
    },
    {
      id: `reply_${id}`,
      title: `Reply in the menu ${quoted(id)} of ${speaker}`,
      answers: `open_menu is ${quoted(id)} AND ${speaker} is at hand AND command is a choice on offer`,
      steps: branch(replies),
    },
  ];
}
