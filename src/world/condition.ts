/**
 * Conditions, and the one table of the tests that they are made of. A game file is read and written
 * by that table, and pseudocode is printed from it. What a test means is in `engine/conditions.ts`.
 */
import { intersection, type SomeOrAll, union } from './lists.js';

/** How a number or a word is compared. Words and flags take only `=` and `!=`. */
export type Comparison = '=' | '!=' | '<' | '<=' | '>' | '>=';

/** What a variable can hold. */
export type VariableValue = boolean | number | string;

/** Something that is true or false of the game at a given moment. Every string in it is an id or a tag. */
export type Condition =
  /** Held or worn. */
  | { readonly kind: 'has'; readonly item: string }
  /** Every item that is not fixed, or every such item with the tag. */
  | { readonly kind: 'has-all'; readonly tag?: string }
  | { readonly kind: 'carrying'; readonly tag?: string; readonly is: Comparison; readonly count: number }
  | { readonly kind: 'wearing'; readonly item: string }
  | { readonly kind: 'at'; readonly room: string }
  /** Held, in the room, or in or on something open that is. Darkness makes no difference. */
  | { readonly kind: 'here'; readonly thing: string }
  /** `place` is a room, a container, a supporter or `player`. */
  | { readonly kind: 'in'; readonly thing: string; readonly place: string }
  /** A bare flag is `= true`. `variable` may also be a door, a lid or a lamp: see `thingStates`. */
  | { readonly kind: 'compare'; readonly variable: string; readonly is: Comparison; readonly value: VariableValue }
  /** Two variables of one kind. */
  | { readonly kind: 'versus'; readonly variable: string; readonly is: Comparison; readonly other: string }
  /** The player started in the room, or has come into it. Its description and `enter` rules see the first visit as false. */
  | { readonly kind: 'visited'; readonly room: string }
  /** The once-only rule with this id has run. */
  | { readonly kind: 'done'; readonly rule: string }
  /** The character is here, and has a menu open or is a wounded monster. */
  | { readonly kind: 'busy'; readonly thing: string }
  /** The player's room is dark and nothing lights it. */
  | { readonly kind: 'dark' }
  | { readonly kind: 'not'; readonly operand: Condition }
  /** `all TAG in PLACE` is an `and` with a test for each thing, and keeps those words as `written`. */
  | { readonly kind: 'and' | 'or'; readonly operands: readonly Condition[]; readonly written?: string };

/** A condition with no `not`, `and` or `or` in it. */
export type Test = Exclude<Condition, { readonly kind: 'not' | 'and' | 'or' }>;

/** What may be written for an operand. A `tag` or a `collection`, which is the tag of some portable item, may be left out. */
export type OperandSort =
  'item' | 'garment' | 'thing' | 'room' | 'place' | 'variable' | 'rule' | 'tag' | 'collection' | 'comparison' | 'value';

/** How pseudocode words the parts of a test. */
export interface Phrasing {
  thing(id: string): string;
  room(id: string): string;
  /** With its preposition. */
  place(id: string): string;
  variable(id: string): string;
  value(value: VariableValue): string;
  /** All that `has all` asks for. */
  collection(tag: string | undefined): string;
}

interface TestForm<Kind extends Test> {
  /** The words that open the test. One that opens with an id has none. */
  readonly keyword?: string;
  /** The word after that id. */
  readonly infix?: string;
  /** In the order in which they are written. */
  readonly operands: { readonly [Field in Exclude<keyof Kind, 'kind'>]-?: OperandSort };
  /** In pseudocode: that the test holds, and that it does not. The second is `NOT (…)` unless it is given. */
  phrases(test: Kind, say: Phrasing): readonly [holds: string, fails?: string];
}

const COMPARISON_WORDS: Readonly<Record<Comparison, string>> = {
  '=': 'is',
  '!=': 'is not',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
};

const isOrNot = (subject: string, what: string) => [`${subject} is ${what}`, `${subject} is not ${what}`] as const;

/** Every kind of test. Of two keywords that open alike, the longer comes later. */
export const TESTS: { readonly [Kind in Test['kind']]: TestForm<Extract<Test, { kind: Kind }>> } = {
  has: {
    keyword: 'has',
    operands: { item: 'item' },
    phrases: ({ item }, say) => isOrNot(say.thing(item), 'in inventory'),
  },
  'has-all': {
    keyword: 'has all',
    operands: { tag: 'collection' },
    phrases: ({ tag }, say) => [
      `inventory has ${say.collection(tag)}`,
      `inventory does not have ${say.collection(tag)}`,
    ],
  },
  carrying: {
    keyword: 'carrying',
    operands: { tag: 'tag', is: 'comparison', count: 'value' },
    phrases: ({ tag, is, count }) => [
      `the number of ${tag ? `${tag} ` : ''}items in inventory ${COMPARISON_WORDS[is]} ${count}`,
    ],
  },
  wearing: {
    keyword: 'wearing',
    operands: { item: 'garment' },
    phrases: ({ item }, say) => isOrNot(say.thing(item), 'being worn'),
  },
  at: {
    keyword: 'at',
    operands: { room: 'room' },
    phrases: ({ room }, say) => isOrNot('current_room', say.room(room)),
  },
  here: {
    keyword: 'here',
    operands: { thing: 'thing' },
    phrases: ({ thing }, say) => isOrNot(say.thing(thing), 'at hand'),
  },
  in: {
    infix: 'in',
    operands: { thing: 'thing', place: 'place' },
    phrases: ({ thing, place }, say) => isOrNot(say.thing(thing), say.place(place)),
  },
  compare: {
    operands: { variable: 'variable', is: 'comparison', value: 'value' },
    phrases({ variable, is, value }, say) {
      const subject = say.variable(variable);
      if (is !== '=') return [`${subject} ${COMPARISON_WORDS[is]} ${say.value(value)}`];
      return typeof value === 'boolean'
        ? [`${subject} is ${value}`, `${subject} is ${!value}`]
        : isOrNot(subject, say.value(value));
    },
  },
  versus: {
    operands: { variable: 'variable', is: 'comparison', other: 'variable' },
    phrases: ({ variable, is, other }, say) => [
      `${say.variable(variable)} ${COMPARISON_WORDS[is]} the value of ${say.variable(other)}`,
    ],
  },
  visited: {
    keyword: 'visited',
    operands: { room: 'room' },
    phrases: ({ room }, say) => [`${say.room(room)} has been visited`, `${say.room(room)} has not been visited`],
  },
  done: {
    keyword: 'done',
    operands: { rule: 'rule' },
    phrases: ({ rule }) => [`${rule} has happened`, `${rule} has not happened`],
  },
  busy: {
    keyword: 'busy',
    operands: { thing: 'thing' },
    phrases: ({ thing }, say) => isOrNot(say.thing(thing), 'busy with the player'),
  },
  dark: { keyword: 'dark', operands: {}, phrases: () => isOrNot('it', 'dark') },
};

/** Every word that a condition gives a meaning to. The mark lets a page that only plays leave the table out. */
export const CONDITION_WORDS: readonly string[] = /* @__PURE__ */ (() => [
  ...new Set(Object.values(TESTS).flatMap(({ keyword, infix }) => (keyword ?? infix)?.split(' ') ?? [])),
  ...['not', 'and', 'or'],
])();

/** The condition as an author would write it after `if:`. Reading the text gives the same condition. */
export function conditionText(condition: Condition): string {
  const inner = (operand: Condition): string =>
    'operands' in operand && !operand.written ? `(${conditionText(operand)})` : conditionText(operand);
  if (condition.kind === 'not') return `not ${inner(condition.operand)}`;
  if ('operands' in condition) return condition.written ?? condition.operands.map(inner).join(` ${condition.kind} `);
  if (condition.kind === 'compare' && condition.value === true && condition.is === '=') return condition.variable;
  const { keyword, infix, operands } = TESTS[condition.kind];
  const [first, ...rest] = Object.keys(operands).map((field) => condition[field as keyof Test]);
  return [keyword, first, infix, ...rest].filter((word) => word !== undefined).join(' ');
}

/** The texts that, joined by `and`, make a condition. */
export function conjunctsOf(condition: Condition | undefined): string[] {
  if (condition?.kind === 'and' && !condition.written) return condition.operands.flatMap(conjunctsOf);
  return condition ? [condition.kind === 'or' ? `(${conditionText(condition)})` : conditionText(condition)] : [];
}

/** The condition as a test in pseudocode: `"lamp" is in inventory AND coins is at least 2`. */
export function conditionPhrase(condition: Condition, say: Phrasing, holds = true): string {
  if (condition.kind === 'not') return conditionPhrase(condition.operand, say, !holds);
  const inner = (operand: Condition): string =>
    isJoined(operand) ? `(${conditionPhrase(operand, say)})` : conditionPhrase(operand, say);
  const [phrase, denial = `NOT (${phrase})`] =
    'operands' in condition
      ? [condition.operands.map(inner).join(` ${condition.kind.toUpperCase()} `)]
      : (TESTS[condition.kind] as TestForm<Test>).phrases(condition, say);
  return holds ? phrase : denial;
}

/** Whether the phrase for a condition, or for its failing, has an AND or an OR outside any brackets. */
export function isJoined(condition: Condition, holds = true): boolean {
  return condition.kind === 'not' ? isJoined(condition.operand, !holds) : holds && 'operands' in condition;
}

/** The opposite of a condition. */
export function not(condition: Condition): Condition {
  return condition.kind === 'not' ? condition.operand : { kind: 'not', operand: condition };
}

/** The condition that all of these hold, or undefined if there are none. */
export function allOf(conditions: readonly (Condition | undefined)[]): Condition | undefined {
  const operands = conditions.filter((each) => each !== undefined);
  return operands.length > 1 ? { kind: 'and', operands } : operands[0];
}

/** The tests inside a condition. */
export function testsIn(condition: Condition): Test[] {
  if (condition.kind === 'not') return testsIn(condition.operand);
  return 'operands' in condition ? condition.operands.flatMap(testsIn) : [condition];
}

/** The ids of the variables that a test reads. */
export function variablesIn(test: Test): string[] {
  if (test.kind === 'visited') return [visitFlag(test.room)];
  return test.kind === 'versus' ? [test.variable, test.other] : test.kind === 'compare' ? [test.variable] : [];
}

/** The id of the flag that remembers a visit to a room. No id of an author's has a space. */
export function visitFlag(room: string): string {
  return `visited ${room}`;
}

/** Whether a variable's id is that of such a flag. */
export function isVisitFlag(id: string): boolean {
  return id.startsWith(visitFlag(''));
}

/** What is left of a condition in a room. In the hall, `at hall and lit` is `lit`, and `at yard and lit` is false. */
export function inRoom(condition: Condition | undefined, room: string | undefined): Condition | boolean {
  if (condition === undefined) return true;
  if (room === undefined) return condition;
  if (condition.kind === 'at') return condition.room === room;
  if (condition.kind === 'not') {
    const operand = inRoom(condition.operand, room);
    return typeof operand === 'boolean' ? !operand : { kind: 'not', operand };
  }
  if (condition.kind !== 'and' && condition.kind !== 'or') return condition;
  const deciding = condition.kind === 'or';
  const parts = condition.operands.map((operand) => inRoom(operand, room));
  if (parts.includes(deciding)) return deciding;
  const operands = parts.filter((part) => typeof part !== 'boolean');
  return operands.length > 1 ? { kind: condition.kind, operands } : (operands[0] ?? !deciding);
}

/** The id of the one room in which a condition can hold, if it plainly names one. */
export function onlyRoomOf(condition: Condition | undefined): string | undefined {
  if (condition?.kind === 'at') return condition.room;
  return condition?.kind === 'and' ? condition.operands.map(onlyRoomOf).find(Boolean) : undefined;
}

/** The rooms in which a condition could hold, given those in which each of its tests could. */
export function roomsWhere<Room>(
  condition: Condition | undefined,
  ofTest: (test: Test) => SomeOrAll<Room>,
): SomeOrAll<Room> {
  if (!condition || condition.kind === 'not') return undefined;
  if (!('operands' in condition)) return ofTest(condition);
  const parts = condition.operands.map((operand) => roomsWhere(operand, ofTest));
  return condition.kind === 'and' ? intersection(parts) : union(parts);
}
