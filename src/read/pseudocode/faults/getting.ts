/** Faults in getting an item: it is added unasked, unchecked or again and again, or a bad request gets no answer. */
import { type DraftFault, type FaultAccount, fault } from '../../../world/draft.js';
import type { FindingCode } from '../../../world/finding.js';
import type { Design } from '../design.js';
import type { Pickup } from '../getting.js';
import { addAfter, indented, showing } from '../notation.js';
import { lastLine, lineOf } from '../parse/steps.js';
import { someOf } from '../parse/words.js';

/** The faults in how a design gets items. Each is reported once, at the first line that has it. */
export function gettingFaults({ notation, isDrawn }: Design, pickups: readonly Pickup[]): DraftFault[] {
  if (isDrawn('get')) return [];
  const { keyword, command, inventory, read, room, say } = notation;
  const refusal = [keyword('else'), indented(say('"That item is not here."'))];
  const asked = pickups.filter(({ isAskedFor }) => isAskedFor);
  const behind = (test: string, { add }: Pickup): string =>
    showing(`Change line ${lineOf(add)} to`, [`${keyword('if')} ${test}`, indented(add.text)]);
  return [
    ...lacking('no-get-command', pickups, 'isAskedFor', ({ add }) => {
      const test = `${keyword('if')} ${command} is "get ${add.name ?? 'item'}"`;
      return {
        message: `${add.name ?? 'the item'} is added without the player asking for it`,
        label: 'no command leads to this',
        fix: showing(`Change line ${lineOf(add)} to`, [read(command), test, indented(add.text), ...refusal]),
        why: 'The player should type a command to get an item, so that there is input to check and to answer.',
      };
    }),
    ...lacking('item-not-checked', asked, 'check', (pickup) => ({
      message: 'the item is added with no check that it is in the room',
      label: 'whatever was typed is added',
      fix: behind(`that item is in ${room}`, pickup),
      why: 'Without that check, a player can type the name of every item in the first room and win.',
    })),
    ...lacking('no-invalid-item-branch', asked, 'refusal', ({ add, check }) => ({
      message: 'nothing answers a request for an item that is not in the room',
      label: check ? 'this test has no branch for when it fails' : 'every request ends here',
      fix: addAfter(Math.max(lineOf(add), lastLine(check?.branches.at(-1) ?? add)), refusal),
      why: 'A player who mistypes the name of an item needs to be told that they did not get it.',
    })),
    ...lacking('item-counted-twice', pickups, 'isOnce', (pickup) => ({
      message: `${pickup.add.name ?? 'the same item'} can be added again and again`,
      label: 'it is still in the room afterwards',
      fix: pickup.add.name
        ? behind(`${pickup.add.name} is not in ${inventory}`, pickup)
        : addAfter(lineOf(pickup.add), [`${keyword('remove')} the item from ${room}`]),
      why: 'An item that stays in its room can be collected on every pass, and each copy counts towards the win.',
    })),
  ];
}

/** The fault of the first pickup that lacks a `part`, if any does. It names the lines of the others. */
function lacking(
  code: FindingCode,
  pickups: readonly Pickup[],
  part: 'isAskedFor' | 'check' | 'refusal' | 'isOnce',
  accountOf: (pickup: Pickup) => FaultAccount,
): DraftFault[] {
  // An item that is offered by name needs neither a check nor a refusal.
  const has = (pickup: Pickup): unknown => pickup[part] ?? pickup.isOffered;
  // A design often says a thing twice, once in outline and once in detail. The outline is not a fault.
  const isCovered = pickups.some(has);
  const [first, ...others] = pickups.filter((pickup) => !has(pickup) && (pickup.add.name !== undefined || !isCovered));
  if (!first) return [];
  const lines = others.map(({ add }) => String(lineOf(add)));
  const also = lines.length === 0 ? '' : ` (also on line${lines.length > 1 ? 's' : ''} ${someOf(lines)})`;
  const account = accountOf(first);
  const { line } = (part === 'refusal' && first.check) || first.add;
  return [fault(code, line, { ...account, message: account.message + also })];
}
