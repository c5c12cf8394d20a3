/** Reads the tests that keep the player out of a room until they hold an item. */
import { itemsMentioned } from '../parse/names.js';
import { type DesignStep, decidingTest, doing, testing } from '../parse/steps.js';
import { plainWords } from '../parse/words.js';

/** The names of the items of a map, by key. */
type Items = ReadonlyMap<string, string>;

/** Any test that is not about the room, the direction or the command may keep the player out. */
function isLock(test: DesignStep): boolean {
  const isUsual = test.room !== undefined || testing('direction', 'command', 'exit')(test);
  const isAboutHolding = test.about.has('inventory') || test.count !== undefined;
  return !isUsual || isAboutHolding || /\bkey\b| and .{1,30} in \w+$/.test(apartFromRoom(test)) || speaksOfLock(test);
}

/** Whether a test says "locked" or the like, other than in the name of a room such as "Lock Side". */
export function speaksOfLock(test: DesignStep): boolean {
  return /\b(?:un)?lock(?:ed|s)?\b/.test(apartFromRoom(test));
}

function apartFromRoom({ words, room }: DesignStep): string {
  return room ? words.replace(plainWords(room.name), '') : words;
}

/** The items that the branches around a move ask for. Undefined if they ask for something that was not understood. */
export function itemsNeeded(guards: readonly DesignStep[], items: Items): string[] | undefined {
  const needs: string[] = [];
  for (const guard of guards.filter((each) => isLock(decidingTest(each)))) {
    const { text, words, isNegative } = decidingTest(guard);
    const named = itemsMentioned(text, items);
    // "IF the key is held" and the ELSE of "IF the key is not held" say the same.
    const asksToHold = isNegative === (guard.kind === 'else');
    if (named.length === 0 || !asksToHold || / or /.test(words)) return undefined;
    needs.push(...named);
  }
  return needs;
}

/** The item in `IF room is Hall AND direction is north AND key is not in inventory`, whose branch only refuses. */
export function itemLacked(branch: DesignStep, items: Items): string | undefined {
  const [item, another] = branch.isNegative && branch.about.has('inventory') ? itemsMentioned(branch.text, items) : [];
  const onlyRefuses = branch.children.every((step) => doing('prints')(step) && !doing('loses', 'wins')(step));
  return onlyRefuses && !another && !/ or /.test(branch.words) ? item : undefined;
}
