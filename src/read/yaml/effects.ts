/** Reads effects, and descriptions. */
import type { Description, Effect } from '../../world/rule.js';
import { PLAYER } from '../../world/world.js';
import { readCondition } from './condition.js';
import { LIMITS } from './limits.js';
import type { NameReader } from './names.js';
import type { Entry, Node } from './tree.js';
import { defined, type Fields } from './values.js';

/** A list of effects, or one. Several keys in one entry run in the order written. */
export function readEffects(names: NameReader, node: Node | undefined): Effect[] {
  return names.list(node).flatMap((entry) => {
    if (entry.kind === 'text') return readBareWord(names, entry);
    const fields = names.fields(entry, 'effect');
    if (['if', 'then', 'else'].some((key) => fields.has(key))) return readBranch(names, fields, entry);
    return [...fields].flatMap(([key, value]) =>
      readEffect(names, key, value).map((effect) => ({ ...effect, at: value.at })),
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

function readBranch(names: NameReader, fields: Fields, { at }: Node): Effect[] {
  const stray = [...fields.keys()].find((key) => !['if', 'then', 'else'].includes(key));
  if (stray)
    names.report(`"${stray}" stands beside "if"`, 'put it under "then:" or "else:"', fields.get(stray)?.at ?? at);
  else if (!fields.has('if'))
    names.report('this branch has no "if"', 'put "if", "then" and "else" in one entry, under one dash', at);
  else if (fields.size === 1) names.report('this "if" has no effects', 'add "then:" with the effects', at);
  const condition = readCondition(names, fields.get('if'));
  const [whenTrue, whenFalse] = [readEffects(names, fields.get('then')), readEffects(names, fields.get('else'))];
  return condition ? [{ kind: 'if', condition, whenTrue, whenFalse, at }] : [];
}

function readEffect(names: NameReader, key: string, node: Node): Effect[] {
  if (key === 'win' || key === 'lose' || key === 'reset') return [{ kind: key, text: names.prose(node) ?? '' }];
  const before = names.problems.length;
  const effects = readEffectValue(names, key, node).filter((effect) => effect !== undefined);
  const isBlank = node.kind === 'text' && node.text === '' && node.style === 'plain';
  if (isBlank && names.problems.length === before)
    names.report(`"${key}" has nothing after it`, 'give it a value, or remove it', node.at);
  return effects;
}

function readEffectValue(names: NameReader, key: string, node: Node): (Effect | undefined)[] {
  switch (key) {
    case 'give':
      return names.texts(node).map((word) => when(names.item(word), (item) => ({ kind: 'give', item })));
    case 'remove':
      return names.texts(node).map((word) => when(names.movable(word), (thing) => ({ kind: 'remove', thing })));
    case 'move':
      return names.entries(node, 'move: { lamp: cellar }').map((entry) => readMove(names, entry));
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
  const place = names.place(where, thing);
  return thing === undefined ? undefined : when(place, (place) => ({ kind: 'move', thing, place }));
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
    if (part.kind !== 'mapping' || isBracketedText) {
      const text = names.prose(part);
      return text === undefined ? [] : [{ text, at: part.at }];
    }
    const fields = names.fields(part, 'part');
    const [text = '', otherwise] = [names.prose(fields.get('text')), names.prose(fields.get('else'))];
    return [defined({ text, otherwise, condition: readCondition(names, fields.get('if')), at: part.at })];
  });
}
