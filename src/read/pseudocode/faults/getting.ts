/** Faults in getting an item: it is added unasked, unchecked or again and again, or a bad request gets no answer. */
import type { DraftFault } from '../../../world/draft.js';
import type { Design } from '../design.js';
import type { Pickup } from '../getting.js';
import { addAfter, indented, type Notation, showing } from '../notation.js';
import { lastLine, lineOf } from '../parse/steps.js';
import { someOf } from '../parse/words.js';
import { fault } from './fault.js';

/** The faults in how a design gets items. Each is reported once, at the first line that has it. */
export function gettingFaults({ notation, isDrawn }: Design, pickups: readonly Pickup[]): DraftFault[] {
  if (isDrawn('get')) return [];
  const asked = pickups.filter(({ isAskedFor }) => isAskedFor);
  // A design often says a thing twice, once in outline and once in detail. The outline is not a fault.
  const lacking = (among: readonly Pickup[], has: (pickup: Pickup) => unknown): Pickup[] => {
    const isCovered = among.some((pickup) => has(pickup));
    return among.filter((pickup) => !has(pickup) && (pickup.add.name !== undefined || !isCovered));
  };
  return [
    unasked(
      lacking(pickups, ({ isAskedFor }) => isAskedFor),
      notation,
    ),
    unchecked(
      lacking(asked, ({ check, isOffered }) => check ?? isOffered),
      notation,
    ),
    unanswered(
      lacking(asked, ({ refusal, isOffered }) => refusal ?? isOffered),
      notation,
    ),
    countedTwice(
      lacking(pickups, ({ isOnce }) => isOnce),
      notation,
    ),
  ].flatMap((found) => found ?? []);
}

function alsoOn(others: readonly Pickup[]): string {
  const lines = others.map(({ add }) => String(lineOf(add)));
  return lines.length === 0 ? '' : ` (also on line${lines.length > 1 ? 's' : ''} ${someOf(lines)})`;
}

function refusalLines({ keyword, say }: Notation): string[] {
  return [keyword('else'), indented(say('"That item is not here."'))];
}

function unasked([first, ...others]: readonly Pickup[], notation: Notation): DraftFault | undefined {
  if (!first) return undefined;
  const { add } = first;
  const { keyword, command, read } = notation;
  const test = `${keyword('if')} ${command} is "get ${add.name ?? 'item'}"`;
  return fault('no-get-command', add.line, {
    message: `${add.name ?? 'the item'} is added without the player asking for it${alsoOn(others)}`,
    label: 'no command leads to this',
    fix: showing(`Change line ${lineOf(add)} to`, [read(command), test, indented(add.text), ...refusalLines(notation)]),
    why: 'The player should type a command to get an item, so that there is input to check and to answer.',
  });
}

function unchecked([first, ...others]: readonly Pickup[], notation: Notation): DraftFault | undefined {
  if (!first) return undefined;
  const { add } = first;
  const test = `${notation.keyword('if')} that item is in ${notation.room}`;
  return fault('item-not-checked', add.line, {
    message: `the item is added with no check that it is in the room${alsoOn(others)}`,
    label: 'whatever was typed is added',
    fix: showing(`Change line ${lineOf(add)} to`, [test, indented(add.text)]),
    why: 'Without that check, a player can type the name of every item in the first room and win.',
  });
}

function unanswered([first, ...others]: readonly Pickup[], notation: Notation): DraftFault | undefined {
  if (!first) return undefined;
  const { add, check } = first;
  return fault('no-invalid-item-branch', (check ?? add).line, {
    message: `nothing answers a request for an item that is not in the room${alsoOn(others)}`,
    label: check ? 'this test has no branch for when it fails' : 'every request ends here',
    fix: addAfter(Math.max(lineOf(add), lastLine(check?.branches.at(-1) ?? add)), refusalLines(notation)),
    why: 'A player who mistypes the name of an item needs to be told that they did not get it.',
  });
}

function countedTwice([first, ...others]: readonly Pickup[], notation: Notation): DraftFault | undefined {
  if (!first) return undefined;
  const { add } = first;
  const { keyword, inventory, room } = notation;
  const test = `${keyword('if')} ${add.name} is not in ${inventory}`;
  return fault('item-counted-twice', add.line, {
    message: `${add.name ?? 'the same item'} can be added again and again${alsoOn(others)}`,
    label: 'it is still in the room afterwards',
    fix: add.name
      ? showing(`Change line ${lineOf(add)} to`, [test, indented(add.text)])
      : addAfter(lineOf(add), [`${keyword('remove')} the item from ${room}`]),
    why: 'An item that stays in its room can be collected on every pass, and each copy counts towards the win.',
  });
}
