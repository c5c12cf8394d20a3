/**
 * Puts a finding of the proof into the student's terms. The proof words its fixes for a game file,
 * which the student has never seen, so each fix is worded anew and given a sentence that teaches why.
 */
import { goalOf, itemsOf } from '../../read/draft/goal.js';
import { opposite } from '../../world/directions.js';
import type { Draft } from '../../world/draft.js';
import type { Finding, FindingCode, MapEdit } from '../../world/finding.js';
import { countOf, theName } from '../../world/text.js';
import type { World } from '../../world/world.js';
import { theRoom } from '../words.js';
import { type Obstacle, obstacleToItem, obstacleToRoom } from './obstacles.js';

type Wording = Partial<Pick<Finding, 'message' | 'label' | 'line' | 'column' | 'length'>> & {
  readonly fix: string;
  readonly why: string;
};

/** What was proved. */
export interface Proved {
  readonly draft: Draft;
  /** The draft as written. */
  readonly world: World;
  /** Every finding of the proof, consequences included. */
  readonly all: readonly Finding[];
}

/** A finding, with the student's names for what it is about. */
interface Subject extends Proved {
  readonly finding: Finding;
  readonly room: string | undefined;
  readonly item: string | undefined;
  /** Where the exit that it is about leads. */
  readonly destination: string | undefined;
}

const ONE_WAY = 'An exit leads one way only, so the way back has to be written in the other room.';

/** The finding in the student's own notation, without its consequences. */
export function reword(finding: Finding, proved: Proved): Finding {
  const { draft, world } = proved;
  const { reasons: _inFileTerms, ...kept } = finding;
  const { edit, exit } = finding;
  const roomName = (id: string): string => world.rooms.find((room) => room.id === id)?.name ?? id;
  const to = world.rooms
    .find(({ id }) => id === exit?.room)
    ?.exits.find((each) => each.direction === exit?.direction)?.to;
  const wording = wordingOf({
    ...proved,
    finding,
    room: finding.room === undefined ? undefined : roomName(finding.room),
    item: world.things.find(({ id }) => id === finding.item)?.name,
    destination: to === undefined ? undefined : roomName(to),
  });
  const fix = edit ? draft.describeEdit(renamed(edit, roomName)) : wording.fix;
  return { ...kept, ...wording, fix, consequences: [] };
}

/** What the proof says that it checked, on a line of its own so that it is not taken for a part of the fix. */
export function withCheckedNote(reworded: Finding, original: Finding): Finding {
  const note = reworded.checked && original.edit && /\(checked: [^()]*\)$/.exec(original.fix ?? '')?.[0];
  const { checked: _checked, ...unchecked } = reworded;
  return note ? { ...reworded, fix: `${reworded.fix}\n${note}` } : unchecked;
}

function renamed(edit: MapEdit, nameOf: (id: string) => string): MapEdit {
  return { ...edit, room: nameOf(edit.room), ...('to' in edit && { to: nameOf(edit.to) }) };
}

function wordingOf(subject: Subject): Wording {
  const { finding, draft, room = '', item = '', destination = '' } = subject;
  switch (finding.code) {
    case 'undefined-room':
      return undefinedRoom(subject);
    case 'one-way-exit':
      return {
        fix: `check that this exit leads to the right room; if so, give ${theRoom({ name: destination })} an exit back`,
        why: ONE_WAY,
      };
    case 'wrong-return-direction':
      return {
        fix: 'join the two rooms by a pair of opposite directions',
        why: 'Players retrace their steps by going the opposite way.',
      };
    case 'no-way-out':
      return {
        fix: `give ${theRoom({ name: room })} an exit, or end the game there`,
        why: 'In a room with no way out and no ending, the player can only close the program.',
      };
    case 'soft-lock':
      return softLock(subject);
    case 'unreachable-room':
      return labelled(obstacleToRoom(draft, room));
    case 'unreachable-item':
      return labelled(obstacleToItem(draft, item));
    case 'count-mismatch':
      return countMismatch(subject);
    default:
      return unwinnable(subject);
  }
}

function labelled({ statement, fix, why }: Obstacle): Wording {
  return { label: statement, fix, why };
}

function undefinedRoom({ finding, draft, room = '', destination = '' }: Subject): Wording {
  const direction = opposite(finding.exit?.direction ?? '') ?? 'back';
  return {
    fix: draft.describeEdit({ kind: 'add-exit', room: destination, direction, to: room }),
    why: finding.edit
      ? 'A name must be spelt the same way everywhere, down to its capitals and spaces.'
      : 'Each room that an exit leads to needs an entry of its own, or the game has no way to go on from there.',
  };
}

function softLock({ finding, draft, item }: Subject): Wording {
  const count = goalOf(draft)?.count ?? 0;
  if (finding.exit || item === undefined) {
    return {
      label: `from here, ${item === undefined ? 'no way leads to the win' : `nothing leads back to ${theName(item)}`}`,
      fix: 'add an exit that leads back',
      why: ONE_WAY,
    };
  }
  // Where items are never dropped, the only pickup that can lose the win is one too many.
  return {
    ...draft.needed?.at,
    message: `a player who collects more than ${countOf(count, 'item')} can never win`,
    label: `there are ${itemsOf(draft).length} items, and the win asks for exactly ${count}`,
    fix: `ask for at least ${count} (>=), or for all ${itemsOf(draft).length}`,
    why: 'A test for an exact number fails for too many, just as it does for too few.',
  };
}

function countMismatch({ draft, item }: Subject): Wording {
  if (item !== undefined) return labelled(obstacleToItem(draft, item));
  const total = itemsOf(draft).length;
  const short = (goalOf(draft)?.count ?? 0) - total;
  const why = 'The number that the win asks for cannot be more than the player is able to collect.';
  if (short <= 0)
    return { label: 'no one route passes that many', fix: 'add exits, so that one route passes every item', why };
  return {
    label: `the rooms hold ${countOf(total, 'item')}${draft.villainAsItem ? ', not counting the villain' : ''}`,
    fix: `make the win ask for ${countOf(total, 'item')}, or put ${short} more in the rooms`,
    why,
  };
}

function unwinnable({ finding, draft, all, room, item }: Subject): Wording {
  const message = 'the game cannot be won';
  const blame = ({ statement, fix, why }: Obstacle): Wording => ({ message: `${message}, as ${statement}`, fix, why });
  const isAlso = (code: FindingCode, subject: 'item' | 'room'): boolean =>
    all.some((other) => other.code === code && other[subject] === finding[subject]);
  if (item !== undefined && isAlso('unreachable-item', 'item')) return blame(obstacleToItem(draft, item));
  if (room !== undefined && isAlso('unreachable-room', 'room')) return blame(obstacleToRoom(draft, room));
  if (item !== undefined && room !== undefined) {
    const statement = `${theName(item)} lies in ${theRoom({ name: room })}, and nothing leads back from there`;
    return blame({ statement, fix: `add a way back from ${theRoom({ name: room })}`, why: ONE_WAY });
  }
  const fix = 'add exits, so that one route passes all that the win needs';
  return { message, fix, why: 'A game can be won only if a single play can meet every demand of the win.' };
}
