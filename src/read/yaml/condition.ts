/** Reads the text after `if:`. `not` binds tightest, then `and`, then `or`. */

import { type Comparison, type Condition, type OperandSort, TESTS } from '../../world/condition.js';
import { nearest } from '../../world/nearest.js';
import { withCommas } from '../../world/text.js';
import { isPortable, type Variable } from '../../world/world.js';
import { LIMITS } from './limits.js';
import { type NameReader, positionWithin } from './names.js';
import type { Node } from './tree.js';
import { flagNamed, numberNamed, type Placed } from './values.js';

const TOKEN = /[<>!=]=|&&|\|\||[+-]?[\p{L}\p{M}\p{N}_]+|\S/gu;

/** What programmers type out of habit, and what it means here. */
const HABITS = new Map([
  ['==', '='],
  ['&&', 'and'],
  ['||', 'or'],
  ['!', 'not'],
  ['AND', 'and'],
  ['OR', 'or'],
  ['NOT', 'not'],
]);

const COMPARISONS: readonly Comparison[] = ['=', '!=', '<', '<=', '>', '>='];

/** The tests that open with a keyword, which is split into its words. */
const KEYWORD_TESTS = Object.entries(TESTS).flatMap(([kind, { keyword, operands }]) =>
  keyword ? [{ kind, keywords: keyword.split(' '), operands: Object.entries<OperandSort>(operands) }] : [],
);

/** The first words of those that take an operand. */
const OPENERS = KEYWORD_TESTS.flatMap(({ keywords, operands }) => (operands.length > 0 ? keywords.slice(0, 1) : []));

/** Stands in for a test that was reported, so that reading can go on. */
const UNREADABLE: Condition = { kind: 'and', operands: [] };

/** Stops the reading of one condition, once the reason has been reported. */
class GiveUp extends Error {}

/** The condition written at `node`, or undefined if there is none. Problems are reported through `names`. */
export function readCondition(names: NameReader, node: Node | undefined): Condition | undefined {
  if (!node) return undefined;
  const before = names.problems.length;
  // A flag may be called `null`.
  const text = names.placed(node)?.text;
  if (text === undefined) {
    const isReported = node.kind === 'broken' || names.problems.length > before;
    return isReported ? undefined : names.report('this condition is empty', 'write one, such as "has lamp"', node.at);
  }
  if (text.length > LIMITS.conditionLength) {
    const message = `this condition is longer than ${withCommas(LIMITS.conditionLength)} characters`;
    return names.report(message, 'use a tag, as in "has all TAG"', node.at);
  }
  try {
    return new ConditionReader(names, node, text).read();
  } catch (error) {
    if (error instanceof GiveUp) return undefined;
    throw error;
  }
}

function isValueOf(variable: Variable, word: string): boolean {
  if (variable.kind === 'word') return variable.values.includes(word);
  return (variable.kind === 'flag' ? flagNamed(word) : numberNamed(word)) !== undefined;
}

class ConditionReader {
  private readonly names: NameReader;
  private readonly tokens: readonly Placed[];
  private readonly end: Placed;
  private next = 0;
  private depth = 0;

  constructor(names: NameReader, node: Node, text: string) {
    this.names = names;
    this.end = { text: '', at: positionWithin(node, text.length, 1) };
    this.tokens = [...text.matchAll(TOKEN)].map(({ 0: word, index }) => ({
      text: HABITS.get(word) ?? word,
      at: positionWithin(node, index, word.length),
    }));
  }

  read(): Condition {
    const condition = this.joined('or');
    if (this.peek() !== this.end) this.expected('"and", "or" or the end of the condition');
    return condition;
  }

  private joined(kind: 'and' | 'or'): Condition {
    const operands: Condition[] = [];
    do operands.push(kind === 'or' ? this.joined('and') : this.operand());
    while (this.accept(kind));
    return operands.length === 1 ? (operands[0] as Condition) : { kind, operands };
  }

  private operand(): Condition {
    if (++this.depth > LIMITS.nesting)
      this.giveUp(`this condition is nested more than ${LIMITS.nesting} deep`, 'flatten it');
    let condition: Condition;
    if (this.accept('not')) {
      condition = { kind: 'not', operand: this.operand() };
    } else if (this.accept('(')) {
      condition = this.joined('or');
      if (!this.accept(')')) this.expected('")"');
    } else {
      condition = this.test() ?? UNREADABLE;
    }
    this.depth--;
    return condition;
  }

  private test(): Condition | undefined {
    const { names } = this;
    const first = this.word('a test, such as "has lamp"');
    if (first.text === 'all' && !this.isAtTestEnd()) return this.allInPlace();
    const isOwnId = names.variables.has(first.text) || names.things.has(first.text);
    const endsHere = this.isAtTestEnd() || this.isAtComparison();
    if (this.peek().text === 'in' && (isOwnId || !OPENERS.includes(first.text))) return this.placeTest(first);
    const isOnSomething = this.peek().text === 'on' && !this.isAtTestEnd(1);
    if (isOnSomething && names.things.has(first.text)) return this.placeTest(first);
    const form = KEYWORD_TESTS.findLast(
      ({ keywords: [opener, second] }) => opener === first.text && (!second || second === this.peek().text),
    );
    const isHiddenById = OPENERS.includes(first.text) ? isOwnId && endsHere : names.variables.has(first.text);
    if (form && !isHiddenById) return this.keywordTest(form);
    if (endsHere) return this.variableTest(first);
    if (this.peek().text === 'on' && names.things.has(first.text)) return this.placeTest(first);
    if (names.variables.has(first.text)) return this.expected('a comparison, "and" or "or"');
    const meant = nearest(first.text, OPENERS);
    const remedy = meant ? `did you mean "${meant}"?` : 'write a test such as "has lamp", "at cellar" or "coins >= 2"';
    return this.giveUp(`"${first.text}" does not start a test`, remedy, first);
  }

  private keywordTest({ kind, keywords, operands }: (typeof KEYWORD_TESTS)[number]): Condition | undefined {
    this.next += keywords.length - 1;
    const test: Record<string, string | number> = { kind };
    for (const [field, sort] of operands) {
      const operand = this.operandOf(sort, keywords.join(' '));
      if (operand !== undefined) test[field] = operand;
      else if (sort !== 'tag' && sort !== 'collection') return undefined;
    }
    return test as unknown as Condition;
  }

  private operandOf(sort: OperandSort, keyword: string): string | number | undefined {
    const { names } = this;
    if (sort === 'comparison') return this.comparison();
    if (sort === 'tag') return this.isAtComparison() ? undefined : names.tag(this.word('a tag or a comparison'));
    if (sort === 'collection') return this.isAtTestEnd() ? undefined : this.collectableTag();
    if (sort === 'value') {
      const count = numberNamed(this.peek().text) ?? this.expected('a whole number');
      this.next++;
      return count;
    }
    const word = this.word(`an id after "${keyword}"`);
    switch (sort) {
      case 'item':
        return names.item(word);
      case 'garment':
        return names.thing(word, 'wearable', (thing) => !!thing.wearable, 'give the item "wearable: true"');
      case 'thing':
        return names.thing(word, 'an item, a character or a door', () => true);
      case 'room':
        return names.room(word);
      case 'place':
        return names.place(word, undefined);
      case 'variable':
        return names.variable(word)?.id;
      case 'rule':
        names.doneTests.push(word);
        return word.text;
    }
  }

  /** With no item to ask for, `has all TAG` would hold from the start. */
  private collectableTag(): string | undefined {
    const { names } = this;
    const word = this.word('a tag');
    const tag = names.tag(word);
    if (!tag || names.tagged.get(tag)?.some(isPortable)) return tag;
    return names.report(`every item tagged "${tag}" is fixed`, 'remove "fixed" from those to be collected', word.at);
  }

  private placeTest(subject: Placed): Condition | undefined {
    this.next++;
    const where = this.word('a room');
    if (subject.text === 'player') {
      const room = this.names.room(where);
      return room === undefined ? undefined : { kind: 'at', room };
    }
    const thing = this.names.movable(subject);
    const place = this.names.place(where, thing);
    return thing === undefined || place === undefined ? undefined : { kind: 'in', thing, place };
  }

  /** `all TAG in PLACE`, as a test for each thing that could be moved there. */
  private allInPlace(): Condition | undefined {
    const { names } = this;
    const tag = this.word('a tag');
    const preposition = this.peek().text;
    if (!this.accept('in') && !this.accept('on')) this.expected('"in", as in "all treasure in chest"');
    const where = this.word('a place');
    const tagged = names.thingsTagged(tag);
    const things = tagged.filter(({ id, fixed, holds }) => !fixed && !(holds && id === where.text));
    names.spellOut(tagged.length, tag.at);
    if (tagged.length > 0 && things.length === 0)
      return names.report(`nothing tagged "${tag.text}" can be moved there`, 'tag an item that is not fixed', tag.at);
    const place = names.place(where, things.find(({ kind }) => kind === 'character')?.id);
    if (place === undefined) return undefined;
    const operands = things.map(({ id }): Condition => ({ kind: 'in', thing: id, place }));
    return { kind: 'and', operands, written: `all ${tag.text} ${preposition} ${place}` };
  }

  private variableTest(name: Placed): Condition | undefined {
    const { names } = this;
    const operator = this.peek();
    const is = this.isAtComparison() ? this.comparison() : undefined;
    const wanted = is && this.word('a value');
    if (!is && names.things.has(name.text) && !names.variables.has(name.text)) {
      return names.report(
        `"${name.text}" alone is not a test`,
        `write "has ${name.text}" or "here ${name.text}"`,
        name.at,
      );
    }
    const variable = names.variable(name);
    if (!variable) return undefined;
    if (!is || !wanted) {
      if (variable.kind === 'flag') return { kind: 'compare', variable: variable.id, is: '=', value: true };
      return names.report(
        `"${name.text}" is not true or false`,
        `compare it, as in "${name.text} = ${variable.start}"`,
        name.at,
      );
    }
    if (variable.kind !== 'number' && is !== '=' && is !== '!=') {
      return names.report(`"${name.text}" is not a number, so "${is}" cannot compare it`, 'use = or !=', operator.at);
    }
    // A value wins over a variable that is spelt the same.
    const other = isValueOf(variable, wanted.text) ? undefined : names.variables.get(wanted.text);
    if (other?.kind === variable.kind) return { kind: 'versus', variable: variable.id, is, other: other.id };
    if (other) {
      const message = `"${variable.id}" is a ${variable.kind} and "${other.id}" is a ${other.kind}, so they cannot be compared`;
      return names.report(message, `compare it with another ${variable.kind}, or with a value`, wanted.at);
    }
    const value = names.valueFor(variable, wanted);
    return value === undefined ? undefined : { kind: 'compare', variable: variable.id, is, value };
  }

  private comparison(): Comparison {
    if (this.accept('is')) return this.accept('not') ? '!=' : '=';
    return COMPARISONS.find((each) => this.accept(each)) ?? this.expected('one of = != < <= > >=');
  }

  private isAtComparison(): boolean {
    return this.peek().text === 'is' || COMPARISONS.some((each) => each === this.peek().text);
  }

  private isAtTestEnd(ahead = 0): boolean {
    return ['', 'and', 'or', ')'].includes(this.tokens[this.next + ahead]?.text ?? '');
  }

  private word(what: string): Placed {
    const word = this.peek();
    if (this.isAtTestEnd() || !/[\p{L}\p{N}_]/u.test(word.text)) this.expected(what);
    this.next++;
    return word;
  }

  private peek(): Placed {
    return this.tokens[this.next] ?? this.end;
  }

  private accept(text: string): boolean {
    const isNext = this.peek().text === text;
    if (isNext) this.next++;
    return isNext;
  }

  private expected(what: string): never {
    const { text } = this.peek();
    const meant = what.includes('"and"') ? nearest(text, ['and', 'or']) : undefined;
    const message = text ? `"${text}" does not belong here` : 'this condition stops too soon';
    return this.giveUp(message, meant ? `did you mean "${meant}"?` : `write ${what}`);
  }

  private giveUp(message: string, remedy: string, { at } = this.peek()): never {
    this.names.report(message, remedy, at);
    throw new GiveUp();
  }
}
