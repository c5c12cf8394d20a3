/** Reads rules of every kind (for commands, entering, every turn and conversations), their effects, and descriptions. */

import { plainWords } from '../../world/command.js';
import { allOf } from '../../world/condition.js';
import type { Choice, CommandRule, Description, Effect, Rule, Wildcard } from '../../world/rule.js';
import { lineName } from '../../world/source.js';
import { type Menu, PLAYER } from '../../world/world.js';
import { readCondition } from './condition.js';
import { LIMITS } from './limits.js';
import { isCycle, type NameReader } from './names.js';
import { readForEachThing } from './thing-rules.js';
import { type Entry, isEmpty, type Node } from './tree.js';
import { defined, type Fields } from './values.js';

/** Rules with no command: a room's `enter`, or `everyTurn`. */
export function readTriggers(names: NameReader, node: Node | undefined): Rule[] {
  return names.list(node).map((entry) => readRule(names, names.fields(entry, 'trigger'), entry));
}

/** Rules for commands. With `room`, they hold only there. */
export function readCommandRules(names: NameReader, node: Node | undefined, room?: string): CommandRule[] {
  const read = (entry: Node): CommandRule => {
    const fields = names.fields(entry, 'rule');
    const rule = readRule(names, fields, entry);
    const [hasCommand, hasWildcard] = [!isEmpty(fields.get('command')), !isEmpty(fields.get('any'))];
    if (entry.kind === 'mapping' && hasCommand === hasWildcard) {
      const message = hasCommand ? 'this rule has both "command" and "any"' : 'this rule has no "command"';
      names.report(message, hasCommand ? 'keep one of them' : 'add one, or move the rule to "everyTurn"', entry.at);
    }
    const commands = readCommands(names, fields.get('command'));
    const refusal = names.prose(fields.get('else'));
    return defined({
      ...rule,
      ...(room !== undefined && { condition: allOf([{ kind: 'at', room }, rule.condition]) }),
      room,
      commands,
      refusal,
      wildcard: readWildcard(names, fields),
      secret: names.flag(fields.get('secret')),
    });
  };
  return names.list(node).flatMap((entry) => readForEachThing(names, entry, read) ?? read(entry));
}

function readWildcard(names: NameReader, fields: Fields): Wildcard | undefined {
  const any = fields.get('any');
  const [verb, ...others] = readCommands(names, any);
  if (any && others.length > 0) {
    names.report('"any" takes one verb', 'write a rule for each, or use "any: action" with "except"', any.at);
  }
  const except = fields.get('except');
  if (verb !== undefined)
    return defined({ verb: verb === 'action' ? undefined : verb, except: readCommands(names, except) });
  return (
    except && names.report('"except" goes only with "any"', 'write "any: action" in place of "command"', except.at)
  );
}

function readCommands(names: NameReader, node: Node | undefined): string[] {
  return names.phrases(node).map(({ text, at }) => {
    if (plainWords(text).length === 0)
      names.report(`"${text}" has no words to type`, 'write some, or use "any: action" for all', at);
    return text;
  });
}

/** Topics, as rules for "ask CHARACTER about WORDS". */
export function readTopics(names: NameReader, node: Node | undefined): CommandRule[] {
  return names.list(node).map((entry) => {
    const fields = names.fields(entry, 'topic');
    const character = names.speaker(names.placed(fields.get('ask'))) ?? '';
    const words = readCommands(names, fields.get('about')).map((word) => names.things.get(word)?.name ?? word);
    const commands = words.map((about) => `ask ${character} about ${about}`);
    const topic = { character, about: words[0] ?? '' };
    return defined({ ...readRule(names, fields, entry), commands, topic, secret: names.flag(fields.get('secret')) });
  });
}

/** One conversation menu. */
export function readMenu(names: NameReader, { key, at, value }: Entry): Menu {
  const fields = names.fields(value, 'menu', at);
  const choices = names.list(fields.get('choices')).map((entry): Choice => {
    const choice = names.fields(entry, 'choice');
    const text = readChoiceText(names, choice.get('text')) ?? '';
    return defined({ ...readRule(names, choice, entry, true), text, ends: names.flag(choice.get('ends')) });
  });
  const character = names.speaker(names.placed(fields.get('with'))) ?? '';
  return { id: key, character, greeting: readDeeds(names, fields), choices, at };
}

function readChoiceText(names: NameReader, node: Node | undefined): string | undefined {
  if (!node || !isCycle(node)) return names.prose(node);
  return names.report('a choice cannot cycle, since the player may type its text', 'cycle its "say" instead', node.at);
}

function readRule(names: NameReader, fields: Fields, entry: Node, mayDoNothing = false): Rule {
  if (entry.kind === 'mapping' && !mayDoNothing && !fields.has('do') && !fields.has('say')) {
    names.report('this rule does nothing', 'add "do:" with its effects, or "say:" with some text', entry.at);
  }
  const once = names.flag(fields.get('once'));
  return defined({
    id: readId(names, fields, once === true),
    once,
    condition: readCondition(names, fields.get('if')),
    conditionAt: fields.get('if')?.at,
    effects: readDeeds(names, fields),
    allow: names.allowed(fields),
    at: entry.at,
  });
}

function readDeeds(names: NameReader, fields: Fields): Effect[] {
  const said = fields.get('say');
  const text = names.prose(said);
  const saying: Effect[] = text === undefined ? [] : [{ kind: 'say', text, at: said?.at }];
  return [...saying, ...readEffects(names, fields.get('do'))];
}

function readId(names: NameReader, fields: Fields, once: boolean): string | undefined {
  const id = names.placed(fields.get('id'));
  const onceAt = fields.get('once')?.at;
  if (!id) {
    return once && onceAt
      ? names.report('a once-only rule needs an id, so that saves can name it', 'add "id: some_name"', onceAt)
      : undefined;
  }
  names.checkId({ key: id.text, at: id.at });
  const first = names.ruleIds.get(id.text);
  if (first)
    names.report(`two rules have the id "${id.text}"`, `rename one: the first is on line ${lineName(first.at)}`, id.at);
  else names.ruleIds.set(id.text, { once, at: id.at });
  return id.text;
}

/** Checks each `done ID`, now that every rule has been read. */
export function checkDoneTests(names: NameReader): void {
  const onceOnly = new Set([...names.ruleIds].filter(([, { once }]) => once).map(([id]) => id));
  for (const word of names.doneTests.filter(({ text }) => !onceOnly.has(text))) {
    names.unknown(word, 'the id of a once-only rule', onceOnly, 'give a rule that id and "once: true"');
  }
}

/** A list of effects, or one. Several keys in one entry run in the order written. */
export function readEffects(names: NameReader, node: Node | undefined): Effect[] {
  return names.list(node).flatMap((entry) => {
    if (entry.kind === 'text') return readBareWord(names, entry);
    const fields = names.fields(entry, 'effect');
    if (['if', 'chance', 'then', 'else'].some((key) => fields.has(key))) return readBranch(names, fields, entry);
    return [...fields].flatMap(([key, value]) =>
      readEffect(names, key, value).map((effect) => ({ ...effect, at: key === 'oneOf' ? entry.at : value.at })),
    );
  });
}

function readBareWord(names: NameReader, { text, at }: Extract<Node, { kind: 'text' }>): Effect[] {
  if (text === 'win' || text === 'lose' || text === 'reset') return [{ kind: text, text: '', at }];
  const remedy = /^\w+:\S/.test(text)
    ? 'put a space after the colon'
    : `write "say: ${text}", or if it is the rest of the text before it, put that whole text in quotes`;
  names.report('this is not an effect', remedy, at);
  return [];
}

/** An `if` or a `chance`, with its `then` and its `else`. */
function readBranch(names: NameReader, fields: Fields, { at }: Node): Effect[] {
  const chance = fields.get('chance');
  const head = chance ? 'chance' : 'if';
  const stray = [...fields.keys()].find((key) => ![head, 'then', 'else'].includes(key));
  if (stray) {
    const remedy =
      stray === 'if' ? 'put the "chance" under the "then:" of the "if"' : 'put it under "then:" or "else:"';
    names.report(`"${stray}" stands beside "${head}"`, remedy, fields.get(stray)?.at ?? at);
  } else if (!fields.has(head))
    names.report('this branch has no "if"', 'put "if", "then" and "else" in one entry, under one dash', at);
  else if (fields.size === 1) names.report(`this "${head}" has no effects`, 'add "then:" with the effects', at);
  const condition = readCondition(names, fields.get('if'));
  const percent = chance && names.required({ key: head, at, value: chance }) && names.number(chance, 1, 99);
  const [whenTrue, whenFalse] = [readEffects(names, fields.get('then')), readEffects(names, fields.get('else'))];
  if (percent) return [{ kind: 'chance', percent, branches: [whenTrue, whenFalse], at }];
  return condition ? [{ kind: 'if', condition, whenTrue, whenFalse, at }] : [];
}

function readOneOf(names: NameReader, node: Node): Effect[] {
  if (node.kind === 'list' && node.items.length > 1)
    return [{ kind: 'chance', branches: node.items.map((item) => readEffects(names, item)) }];
  const remedy = 'list two or more, each under a dash of its own; [] is one that does nothing';
  if (node.kind !== 'broken') names.report('"oneOf" has no entries to choose between', remedy, node.at);
  return [];
}

function readEffect(names: NameReader, key: string, node: Node): Effect[] {
  if (key === 'oneOf') return readOneOf(names, node);
  // `win: {coins}` is a mapping too, but one that was meant as text.
  const hasKeys = node.kind === 'mapping' && !isCycle(node) && node.entries.some(({ value }) => !isEmpty(value));
  if ((key === 'win' || key === 'lose') && hasKeys) return [readEnding(names, key, node)];
  if (key === 'win' || key === 'lose' || key === 'reset') return [{ kind: key, text: names.prose(node) ?? '' }];
  const before = names.problems.length;
  const effects = readEffectValue(names, key, node).filter((effect) => effect !== undefined);
  const isBlank = node.kind === 'text' && node.text === '' && node.style === 'plain';
  if (isBlank && names.problems.length === before)
    names.report(`"${key}" has nothing after it`, 'give it a value, or remove it', node.at);
  return effects;
}

function readEnding(names: NameReader, kind: 'win' | 'lose', node: Node): Effect {
  const fields = names.fields(node, 'ending');
  const name = names.optional(fields.get('ending'));
  if (name && !/^[\p{L}\p{M}\p{N}_-]+$/u.test(name.text))
    names.report(`"${name.text}" cannot name an ending`, 'use only letters, digits, hyphens and underscores', name.at);
  return defined({ kind, text: names.prose(fields.get('say')) ?? '', ending: name?.text });
}

function readEffectValue(names: NameReader, key: string, node: Node): (Effect | undefined)[] {
  switch (key) {
    case 'give':
      return names.texts(node).map((word) => when(names.item(word), (item) => ({ kind: 'give', item })));
    case 'remove':
      return names.texts(node).map((word) => when(names.movable(word), (thing) => ({ kind: 'remove', thing })));
    case 'move':
      return names.entries(node, 'move: { lamp: cellar }').map((entry) => readMove(names, entry));
    case 'swap':
      return [readSwap(names, node)];
    case 'set':
      return names.entries(node, 'set: { gate_open: true }').map((entry) => readSet(names, entry));
    case 'add':
      return names.entries(node, 'add: { coins: 1 }').map((entry) => readAdd(names, entry));
    case 'score':
      if (!names.scored)
        return [names.report('this game keeps no score', 'add "maxScore:" at the top of the file', node.at)];
      return [readAdd(names, { key, at: node.at, value: node })];
    case 'menu':
      return [when(names.menu(names.placed(node)), (menu) => ({ kind: 'menu', menu }))];
    default:
      return [when(names.prose(node), (text) => ({ kind: 'say', text }))];
  }
}

/** The effect for a value that could be read. */
function when<T>(value: T | undefined, make: (value: T) => Effect): Effect | undefined {
  return value === undefined ? undefined : make(value);
}

function readMove(names: NameReader, entry: Entry): Effect | undefined {
  const where = names.required(entry);
  if (entry.key === PLAYER) return when(names.room(where), (place) => ({ kind: 'move', thing: PLAYER, place }));
  const thing = names.movable({ text: entry.key, at: entry.at });
  // A room or a holder of the author's may have that id.
  if (where?.text === 'here' && !names.rooms.has('here') && !names.things.get('here')?.holds)
    return when(thing, (thing) => ({ kind: 'bring', thing }));
  const place = names.place(where, thing);
  return thing === undefined ? undefined : when(place, (place) => ({ kind: 'move', thing, place }));
}

function readSwap(names: NameReader, node: Node): Effect | undefined {
  const words = names.phrases(node);
  if (words.length !== 2 || words[0]?.text === words[1]?.text)
    return names.report('"swap" takes two different things', 'list them, as in "swap: [frog, prince]"', node.at);
  const [one, other] = words.map((word) => names.movable(word));
  return one === undefined ? undefined : when(other, (other) => ({ kind: 'swap', things: [one, other] }));
}

function readSet(names: NameReader, entry: Entry): Effect | undefined {
  const variable = names.variable({ text: entry.key, at: entry.at });
  const word = names.required(entry);
  return (
    variable && word && when(names.valueFor(variable, word), (value) => ({ kind: 'set', variable: variable.id, value }))
  );
}

function readAdd(names: NameReader, entry: Entry): Effect | undefined {
  const variable = names.variable({ text: entry.key, at: entry.at });
  if (variable && variable.kind !== 'number') {
    return names.report(`"${entry.key}" is not a number, so nothing can be added to it`, 'use "set"', entry.at);
  }
  const amount = names.required(entry) && names.number(entry.value, -LIMITS.figure, LIMITS.figure);
  return variable && when(amount, (amount) => ({ kind: 'add', variable: variable.id, amount }));
}

/** A text, or a list of texts and of parts that depend on conditions. */
export function readDescription(names: NameReader, node: Node | undefined): Description {
  const isBracketedText = node?.kind === 'mapping' && !node.entries.some(({ key }) => key === 'text' || key === 'if');
  return names.list(node).flatMap((part) => {
    if (part.kind !== 'mapping' || isBracketedText || isCycle(part)) {
      const text = names.prose(part);
      return text === undefined ? [] : [{ text, at: part.at }];
    }
    const fields = names.fields(part, 'part');
    const [text = '', otherwise] = [names.prose(fields.get('text')), names.prose(fields.get('else'))];
    return [defined({ text, otherwise, condition: readCondition(names, fields.get('if')), at: part.at })];
  });
}
