/**
 * Finds logic that may change how a map plays, and that the map does not hold: a lock, a teleport,
 * a gift. No verdict may rest on the map while there is any.
 */
import type { Line } from '../parse/lines.js';
import { itemsMentioned } from '../parse/names.js';
import { ancestors, type DesignStep, doing, inside, isTest, isUnknown, openingSteps, testing } from '../parse/steps.js';
import { nameKey } from '../parse/words.js';
import type { MapFacts } from './facts.js';
import { speaksOfLock } from './locks.js';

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
