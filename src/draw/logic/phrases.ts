/** Puts a world's conditions and values into the plain words of pseudocode. */
import type { Comparison, Condition, VariableValue } from '../../world/rule.js';
import { PLAYER } from '../../world/world.js';
import { oneLine } from '../measure.js';
import type { Names } from '../names.js';

/** Text as a string in pseudocode. */
export function quoted(text: string): string {
  return `"${oneLine(text).replace(/["\\]/g, '\\$&')}"`;
}

/** A variable's value as pseudocode writes it. */
export function valueText(value: VariableValue): string {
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
      return `inventory ${holds ? 'has' : 'does not have'} ${everyItem(condition.tag, names)}`;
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

function everyItem(tag: string | undefined, names: Names): string {
  const count = names.countItems(tag);
  const kind = tag === undefined || count === names.countItems() ? '' : `${tag} `;
  return count === 1 ? `the only ${kind}item` : `all ${count} ${kind}items`;
}

/** A place with its preposition: `in inventory`, `on "table"`, `in "Hall"`. */
export function placeText(place: string, names: Names): string {
  if (place === PLAYER) return 'in inventory';
  const holder = names.thing(place);
  return holder?.holds ? `${holder.holds} ${quoted(holder.name)}` : `in ${quoted(names.room(place))}`;
}
