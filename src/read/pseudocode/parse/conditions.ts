/** What a condition tests, judged by its wording: the room, the direction, an item, or how much has been collected. */
import {
  anyOf,
  directionsIn,
  literalName,
  masked,
  NUMBER,
  numberValue,
  plainWords,
  quotations,
  roomRole,
} from './words.js';

/** One thing that a condition may be about. */
export type Topic =
  /** Whether the player asked to move, or may. */
  | 'direction'
  /** Whether the current room has a way out in that direction. */
  | 'exit'
  /** What the player typed, or agreed to. */
  | 'command'
  /** Whether the item is there, or is the one that was named. */
  | 'item'
  /** Whether something is in the inventory, or was taken before. */
  | 'inventory'
  /** Whether the player has met the villain. */
  | 'villain';

/** A test of which room the player is in. */
export interface RoomTest {
  readonly name: string;
  readonly variable: string | undefined;
  readonly isNegated: boolean;
}

/** A test of how many items have been collected. */
export interface CountTest {
  /** How many are enough. Absent for "all". */
  readonly needed: number | undefined;
  /** The condition holds when there are too few. */
  readonly isShortfall: boolean;
}

/** The meaning of a condition. */
export interface Condition {
  readonly about: ReadonlySet<Topic>;
  readonly room?: RoomTest | undefined;
  /** The directions that it spells out, as written. */
  readonly directions: readonly string[];
  readonly count?: CountTest | undefined;
  /** Apart from any test of the room, it holds when something is wrong or missing. */
  readonly isNegative: boolean;
}

const TOPICS: readonly (readonly [Topic, RegExp])[] = [
  ['direction', /\b(?:directions?|dir|heading|way|movement|exits|doors?|go|an? (?:\w+ )?exit|move)\b/],
  [
    'exit',
    /\b(?:rooms?|location|map|exits?|doors?|connect\w*|leads?|available|possible|exists?|wall|path|can|allowed)\b|\[/,
  ],
  [
    'command',
    /\b(?:command|input|choice|answer|response|action|request\w*|want\w*|says?|types?|typed|enter(?:s|ed)|chooses?|get|take|pick ?(?:s )?up|grab|yes|y|name|match\w*)\b/,
  ],
  ['item', /\b(?:items?|things?|objects?)\b/],
  [
    'inventory',
    /\b(?:inventory|bag|backpack|already|collected|taken|carrying|holds|holding|picked up|not yet)\b|\b(?:player|user|you|they) (?:has|have|do(?:es)?(?: not|n't) have)\b/,
  ],
  [
    'villain',
    /^(?=.*\b(?:villain|villian|boss|monster|enemy)).*\b(?:room|encounter|meet|met|reach|fac|find|found|catch|caught|is|enter)|\b(?:faces|meets|encounters|fights|confronts)\b/,
  ],
];

const NEGATIVE =
  /\b(?:not|no|invalid|wrong|incorrect|cannot|without|missing|none|other|before|neither|(?:any|some)thing else)\b|n't\b|!=(?! ?-1)|<>/;

const EQUALITY =
  /^(.{1,50}?) ?(={1,3}|!=|<>| (?:is|equals|does)(?: not|n't)?(?: equal)?(?: set)?(?: to)?(?: in)? ) ?(.+)$/i;
const WHEREABOUTS = anyOf(
  /^(?:(?:the )?(?:player|user|they|you|character|hero)(?: is| are|'re)?( not)?(?: currently| now)? )?(?:in|at|inside) (.+)$/,
  /^(?:the )?(?:player|user|they|you|character|hero) (?:has |have )?(not )?(?:reach(?:es|ed)?|arrives? (?:at|in)|enters? the) (.+)$/,
);

const COLLECTION = /\b(?:inventory|items|(?:1|one) item|collected|count|bag|len|length|size|everything|all)\b/;
const AMOUNT = new RegExp(
  `(?:(>=|<=|>|<|more than|greater than|at least|less than|fewer than) ?)?\\b(${NUMBER})\\b(?!\\])`,
);

/** The meaning of a condition. */
export function readCondition(text: string): Condition {
  const clauses = splitClauses(text);
  const tests = clauses.map(roomTest);
  const rest = clauses.filter((_, at) => !tests[at]);
  const words = plainWords(rest.join(' and '));
  const directions = rest.flatMap(directionsIn);
  const about = new Set(TOPICS.flatMap(([topic, pattern]) => (pattern.test(words) ? [topic] : [])));
  // In `IF move is "get lamp"`, "move" is only the name of a variable.
  if (/\b(?:items?|get|take)\b/.test(words) && !/\b(?:go|direction)\b/.test(words)) about.delete('direction');
  if (directions.length > 0) about.add('direction');
  const count = rest.map((clause) => countTest(plainWords(clause))).find(Boolean);
  const [first, secondRoom] = tests.filter(Boolean);
  // "Until the room is the lair" runs while it is not.
  const room = first && /^until\b/i.test(text) ? { ...first, isNegated: !first.isNegated } : first;
  return {
    about,
    room: secondRoom && !room?.isNegated ? undefined : room,
    directions,
    count,
    isNegative: NEGATIVE.test(words),
  };
}

function splitClauses(text: string): string[] {
  const marks = [...masked(text).matchAll(/,? (?:and|or|but|with|without|before|&&?|\|\|) |, /gi)];
  const starts = [0, ...marks.map((mark) => mark.index + (/with|before/i.test(mark[0]) ? 1 : mark[0].length))];
  return starts.map((start, at) => text.slice(start, marks[at]?.index).replace(/^\(+|^until |\)+$/gi, ''));
}

function roomTest(clause: string): RoomTest | undefined {
  const [, variable = '', operator = '', value = ''] = EQUALITY.exec(clause) ?? [];
  if (roomRole(variable) === 'current') {
    const name = literalName(value);
    return name
      ? { name, variable: variable.replace(/^the /i, ''), isNegated: /not|n't|!|</i.test(operator) }
      : undefined;
  }
  const [, ...groups] = WHEREABOUTS.exec(clause) ?? [];
  const place = groups[1] ?? groups[3];
  const name = place && literalName(place);
  if (!name || quotations(clause).some((each) => directionsIn(each).join() === each)) return undefined;
  return { name, variable: undefined, isNegated: Boolean(groups[0] ?? groups[2]) };
}

function countTest(words: string): CountTest | undefined {
  // In "key 2 is in the inventory", the number is part of a name.
  if (/\bin (?:the |their )?(?:inventory|bag)$/.test(words) && !/\b(?:items|all|both|every\w*)\b/.test(words))
    return undefined;
  const isAll = /\b(?:all|both|every|everything|enough|full|complete)\b/.test(words);
  if (!COLLECTION.test(words) && !(isAll && /\b(?:item|has|have|holds)\b/.test(words))) return undefined;
  const [, comparison = '', amount] = AMOUNT.exec(words) ?? [];
  const isShortfall = /^(?:<|less|fewer)/.test(comparison) !== NEGATIVE.test(words);
  const isPast = /^(?:>|<=|more than|greater than)$/.test(comparison) && !words.includes('or equal');
  const needed = amount === undefined ? undefined : numberValue(amount) + (isPast ? 1 : 0);
  if (
    needed !== undefined &&
    (needed > 1 || /\b(?:1|one) item/.test(words)) &&
    !/\b(?:command|input|words?|parts|split|move)\b/.test(words)
  ) {
    return { needed, isShortfall };
  }
  const isAboutAll = isAll || /\b(?:total|required|needed|missing)\b/.test(words);
  return isAboutAll ? { needed: undefined, isShortfall: isShortfall || words.includes('<') } : undefined;
}
