/**
 * Reads the tests that keep the player out of a room until they hold an item, and finds other logic
 * that may change how a map plays: a teleport, a gift. No verdict may rest on the map while there is any.
 */
import type { Line } from '../parse/lines.js';
import { itemsMentioned } from '../parse/names.js';
import {
  ancestors,
  type DesignStep,
  decidingTest,
  doing,
  inside,
  isTest,
  isUnknown,
  openingSteps,
  testing,
} from '../parse/steps.js';
import { nameKey, plainWords } from '../parse/words.js';
import type { MapFacts } from './facts.js';

/** The lines that cast doubt on the map in `facts`. */
export function doubtfulLines(steps: readonly DesignStep[], facts: MapFacts): Line[] {
  const items = new Map(facts.items.map(({ name }) => [nameKey(name), name]));
  const names = new Map([...items, ...facts.rooms.map(({ name }) => [nameKey(name), name] as const)]);
  const placed = new Set(facts.items.map(({ step }) => step));
  const understood = new Set([...facts.exits.filter(({ needs }) => needs), ...facts.locks].map(({ branch }) => branch));

  const isDoubtful = (step: DesignStep): boolean => {
    const { words } = step;
    if (isTest(step)) return mayBeLock(step) && ![step, ...ancestors(step)].some((each) => understood.has(each));
    if (step.kind !== 'action' || doing('prints', 'reads')(step)) return false;
    if (!step.name && /\b(?:random|teleport|unlock)/.test(words)) return true;
    if (step.does.has('adds')) return step.name !== undefined && (!placed.has(step) || needsAnother(step, items));
    if (step.does.has('removes')) return /\bfrom (?:the )?inventory|\bdrop/.test(words);
    return isUnknown(step) && step.parent !== undefined && itemsMentioned(step.text, names).length > 0;
  };
  return steps.filter(isDoubtful).map(({ line }) => line);
}

/** Whether getting an item depends on having some other one. */
function needsAnother({ name = '', parent }: DesignStep, items: ReadonlyMap<string, string>): boolean {
  const decision = parent?.kind === 'else' ? parent.branches.slice(-3) : parent ? [parent] : [];
  const others = decision.filter(testing('inventory')).flatMap(({ text }) => itemsMentioned(text, items));
  return others.some((other) => !nameKey(name).includes(nameKey(other)));
}

/** A test of what the player holds is a lock unless it guards a pickup or decides the game. */
function mayBeLock(test: DesignStep): boolean {
  if (speaksOfLock(test)) return true;
  if (!test.about.has('inventory') && !test.count) return false;
  const decision = test.branches.slice(0, 4).flatMap(openingSteps);
  if ([...decision, ...inside(test)].some(doing('adds', 'wins', 'loses', 'resets', 'stops'))) return false;
  return [test, ...ancestors(test)].some(({ about }) => about.has('direction'));
}

/** The names of the items of a map, by key. */
type Items = ReadonlyMap<string, string>;

/** Any test that is not about the room, the direction or the command may keep the player out. */
function isLock(test: DesignStep): boolean {
  const isUsual = test.room !== undefined || testing('direction', 'command', 'exit')(test);
  const isAboutHolding = test.about.has('inventory') || test.count !== undefined;
  return !isUsual || isAboutHolding || /\bkey\b| and .{1,30} in \w+$/.test(apartFromRoom(test)) || speaksOfLock(test);
}

/** Whether a test says "locked" or the like, other than in the name of a room such as "Lock Side". */
function speaksOfLock(test: DesignStep): boolean {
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
