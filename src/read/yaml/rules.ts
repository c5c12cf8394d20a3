/** Reads rules of every kind: for commands, for entering, for every turn, and for conversations. */

import { plainWords } from '../../world/command.js';
import { allOf } from '../../world/condition.js';
import type { Choice, CommandRule, Effect, Rule, Wildcard } from '../../world/rule.js';
import type { Menu } from '../../world/world.js';
import { readCondition } from './condition.js';
import { readEffects } from './effects.js';
import type { NameReader } from './names.js';
import { type Entry, isEmpty, type Node } from './tree.js';
import { defined, type Fields } from './values.js';

/** Rules with no command: a room's `enter`, or `everyTurn`. */
export function readTriggers(names: NameReader, node: Node | undefined): Rule[] {
  return names.list(node).map((entry) => readRule(names, names.fields(entry, 'trigger'), entry));
}

/** Rules for commands. With `room`, they hold only there. */
export function readCommandRules(names: NameReader, node: Node | undefined, room?: string): CommandRule[] {
  return names.list(node).map((entry) => {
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
    });
  });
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
    return { ...readRule(names, fields, entry), commands, topic: { character, about: words[0] ?? '' } };
  });
}

/** One conversation menu. */
export function readMenu(names: NameReader, { key, at, value }: Entry): Menu {
  const fields = names.fields(value, 'menu', at);
  const choices = names.list(fields.get('choices')).map((entry): Choice => {
    const choice = names.fields(entry, 'choice');
    const text = names.prose(choice.get('text')) ?? '';
    return defined({ ...readRule(names, choice, entry, true), text, ends: names.flag(choice.get('ends')) });
  });
  const character = names.speaker(names.placed(fields.get('with'))) ?? '';
  return { id: key, character, greeting: readDeeds(names, fields), choices, at };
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
    names.report(`two rules have the id "${id.text}"`, `rename one: the first is on line ${first.at.line}`, id.at);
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
