/** The faults in how a game lets items be collected. */
import type { DraftFault } from '../../../world/draft.js';
import { answersFor, itemSpellings, type Recipe } from '../game/commands.js';
import type { Answers } from '../game/inquiry.js';
import type { Layout } from '../game/layout.js';
import { textOf } from '../logic/values.js';
import type { Source } from '../source.js';
import { isPlaceholder } from '../words.js';
import { fault } from './fault.js';

/** A text such as "none" that goes into the inventory like an item. */
export function placeholderFaults({ game, collector, holdings }: Layout, source: Source): DraftFault[] {
  const [sample] = holdings.items;
  if (!collector || !sample) return [];
  const emptied = game.inquiry.outcome(game.stateIn(sample.from), sample.answers).next();
  const leftBehind =
    sample.candidate && emptied.boxes.get(sample.candidate.holder)?.get(sample.candidate.entry.key)?.value;
  const left =
    leftBehind === undefined || leftBehind === sample.candidate?.entry.value ? undefined : textOf(leftBehind);
  const [written] = collector.placeholders;
  const takesLeft = (recipe: Recipe): boolean =>
    collector
      .gains(emptied, answersFor(recipe, itemSpellings(left ?? '')))
      .some((value) => isPlaceholder(textOf(value) ?? 'x') || value === left);
  const name =
    written?.name ?? (left !== undefined && collector.recipes.slice(0, 1).some(takesLeft) ? left : undefined);
  if (name === undefined) return [];
  const literal = source.literal(name, written?.at);
  return [
    fault(source, 'placeholder-item', written?.at ?? sample.step.at, {
      message: `${name ? literal : 'the empty text'} only marks that a room has no item, but it can be collected, and counts`,
      fix: `before line ${source.line((written ?? sample).step.at)}, test that the room's item is not ${literal}`,
      why: 'To Python a placeholder is a value like any other, so the inventory grows by one.',
      ...(written && { room: written.room }),
    }),
  ];
}

/** Items that are written in the map of a game that never adds to an inventory. */
export function missingGetFaults(layout: Layout, source: Source): DraftFault[] {
  const [item] = layout.collector
    ? []
    : layout.rooms().flatMap((room) => (layout.isDeadly(room) ? [] : layout.written(room)));
  if (!item || layout.doubts.length > 0) return [];
  return [
    fault(source, 'no-get-command', item.at, {
      message: `how does the player collect ${item.name}? I found no line that adds to an inventory`,
      fix: "add a branch for a get command, which appends the room's item to a list and removes it from the room",
      why: 'An item in the map is only data until some command does something with it.',
    }),
  ];
}

/** A pickup that no command was found to reach, in any room. */
export function deadPickupFaults(layout: Layout, source: Source): DraftFault[] {
  const { collector, game } = layout;
  const room = layout.rooms().find((name) => !layout.isDeadly(name) && layout.uncollected(name).length > 0);
  const [item] = room === undefined ? [] : layout.uncollected(room);
  const step = collector?.bag.pickups[0]?.step;
  if (!collector || !step || !item || room === undefined || collector.items.length > 0) return [];
  if (collector.solve(game.stateIn(room), item.name, 'finding') !== 'none') return [];
  return [
    fault(source, 'item-cannot-be-typed', step.testAt ?? step.at, {
      severity: 'warning',
      message: `can any item be collected? I found no command that gets ${item.name} past this test`,
      fix: 'print both sides of the test just before it, and see where they differ',
      why: 'Two texts are equal only if every character is, capitals and spaces included.',
    }),
  ];
}

/** Items that are collected only by some other words than their names, in a game that otherwise asks for names. */
export function misnamedItemFaults({ game, collector, holdings }: Layout, source: Source): DraftFault[] {
  const isNamedBy = (answers: Answers, name: string): boolean =>
    [...answers.values()].some((typed) => typed.toLowerCase().includes(name.toLowerCase()));
  const recipe = collector?.recipes.find(({ slot }) => slot);
  if (!collector || !recipe || !holdings.items.some(({ answers, name }) => isNamedBy(answers, name))) return [];
  return holdings.items.flatMap(({ name, room, from, answers, at, candidate }) => {
    const collects = (spelling: number): boolean =>
      collector.gains(game.stateIn(room), answersFor(recipe, itemSpellings(name), spelling)).length > 0;
    const isAlike = recipe.slot && answers.has(recipe.slot.input) && from === room && candidate?.name === name;
    if (!isAlike || isNamedBy(answers, name) || [0, 1, 2, 3].some(collects)) return [];
    return fault(source, 'item-cannot-be-typed', at, {
      severity: 'warning',
      message: `typing the name of ${name} does not collect it, though "${[...answers.values()].at(-1)}" does`,
      fix: 'put .lower() on both sides where the whole name is compared with the command',
      why: 'A player will type the name as it is shown, so that is what the test has to accept.',
    });
  });
}

/** A pickup that takes whatever is typed. */
export function uncheckedFaults({ collector }: Layout, source: Source): DraftFault[] {
  if (!collector?.unchecked) return [];
  return [
    fault(source, 'item-not-checked', collector.unchecked.at, {
      message: 'whatever the player names goes into the inventory, whether or not it is in the room',
      fix: `before line ${source.line(collector.unchecked.at)}, test that the name is that of the room's item`,
      why: 'Without that test, the game can be won from the first room with made-up items.',
    }),
  ];
}
