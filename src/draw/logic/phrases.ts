/** Puts a world's conditions and values into the plain words of pseudocode. */
import { type Condition, conditionPhrase, type Phrasing, type VariableValue } from '../../world/condition.js';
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

/** A condition as a test in pseudocode, or with `holds` false, its opposite. */
export function testText(condition: Condition, names: Names, holds = true): string {
  const phrasing: Phrasing = {
    thing: (id) => quoted(names.of(id)),
    room: (id) => quoted(names.room(id)),
    place: (id) => placeText(id, names),
    variable: (id) => (names.thing(id) ? quoted(names.of(id)) : id),
    value: valueText,
    collection: (tag) => everyItem(tag, names),
  };
  return conditionPhrase(condition, phrasing, holds);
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
