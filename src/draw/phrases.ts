/** Puts a world's ids and conditions into the plain words that maps, flowcharts and pseudocode share. */
import type { Comparison, Condition, Value } from '../world/rule.js';
import { PLAYER, type Thing, type World } from '../world/world.js';
import { oneLine } from './measure.js';

/** Finds things and names by id. */
export interface Names {
  thing(id: string): Thing | undefined;
  /** The name of a room or a thing. An id that is not defined is its own name. */
  room(id: string): string;
  of(thingId: string): string;
  /** The things that must be at hand for a command: those that it names before any "about". */
  namedIn(command: string): Thing[];
}

/** The names of one world. */
export function namesOf(world: World): Names {
  const rooms = new Map(world.rooms.map(({ id, name }) => [id, name]));
  const things = new Map(world.things.map((thing) => [thing.id, thing]));
  const byWords = new Map(
    world.things
      .toReversed()
      .flatMap((thing) => [thing.id, thing.name, ...thing.aliases].map((name) => [wordsOf(name).join(' '), thing])),
  );
  return {
    thing: (id) => things.get(id),
    room: (id) => rooms.get(id) ?? id,
    of: (id) => things.get(id)?.name ?? id,
    namedIn: (command) => thingsIn(wordsOf(command.split(/\sabout\s/i)[0] as string).slice(1), byWords),
  };
}

function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s_]+/)
    .filter((word) => !['', 'the', 'a', 'an'].includes(word));
}

/** The longest name wins, so "brass key" is not also "key". */
function thingsIn(words: readonly string[], byWords: ReadonlyMap<string, Thing>): Thing[] {
  const found = new Set<Thing>();
  for (let start = 0; start < words.length; start++) {
    for (let end = words.length; end > start; end--) {
      const thing = byWords.get(words.slice(start, end).join(' '));
      if (!thing) continue;
      found.add(thing);
      start = end - 1;
      break;
    }
  }
  return [...found];
}

/** Text as a string in pseudocode. */
export function quoted(text: string): string {
  return `"${oneLine(text).replace(/["\\]/g, '\\$&')}"`;
}

/** A variable's value as pseudocode writes it. */
export function valueText(value: Value): string {
  return typeof value === 'string' ? quoted(value) : String(value);
}

const COMPARISONS: Record<Comparison, string> = {
  '=': 'is',
  '!=': 'is not',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
};

/** A condition as a test in pseudocode: `"lamp" is in inventory AND coins is at least 2`. */
export function testText(condition: Condition, names: Names, holds = true): string {
  const is = holds ? 'is' : 'is not';
  const thing = (id: string): string => quoted(names.of(id));
  const tagged = (tag?: string): string => (tag ? `${tag} items` : 'items');
  const unless = (text: string): string => (holds ? text : `NOT (${text})`);
  switch (condition.kind) {
    case 'has':
      return `${thing(condition.item)} ${is} in inventory`;
    case 'wearing':
      return `${thing(condition.item)} ${is} being worn`;
    case 'has-all':
      return `inventory ${holds ? 'has' : 'does not have'} all the ${tagged(condition.tag)}`;
    case 'carrying':
      return unless(
        `the number of ${tagged(condition.tag)} in inventory ${COMPARISONS[condition.is]} ${condition.count}`,
      );
    case 'at':
      return `current_room ${is} ${quoted(names.room(condition.room))}`;
    case 'here':
      return `${thing(condition.thing)} ${is} at hand`;
    case 'in':
      return `${thing(condition.thing)} ${is} ${placeText(condition.place, names)}`;
    case 'compare': {
      const { variable, value } = condition;
      const subject = names.thing(variable) ? thing(variable) : variable;
      if (condition.is !== '=') return unless(`${subject} ${COMPARISONS[condition.is]} ${valueText(value)}`);
      return typeof value === 'boolean' ? `${subject} is ${value === holds}` : `${subject} ${is} ${valueText(value)}`;
    }
    case 'done':
      return `${condition.rule} has ${holds ? '' : 'not '}happened`;
    case 'dark':
      return `it ${is} dark`;
    case 'not':
      return testText(condition.operand, names, !holds);
    case 'and':
    case 'or': {
      const part = (each: Condition): string =>
        'operands' in each ? `(${testText(each, names)})` : testText(each, names);
      return unless(condition.operands.map(part).join(` ${condition.kind.toUpperCase()} `));
    }
  }
}

/** A place with its preposition: `in inventory`, `on "table"`, `in "Hall"`. */
export function placeText(place: string, names: Names): string {
  if (place === PLAYER) return 'in inventory';
  const holder = names.thing(place);
  return holder?.holds ? `${holder.holds} ${quoted(holder.name)}` : `in ${quoted(names.room(place))}`;
}
