/** Words a hole for the author of a game file. This is where a hole becomes a `Finding`. */
import { opposite } from '../../world/directions.js';
import type { Finding } from '../../world/finding.js';
import { countOf } from '../../world/text.js';
import { describeEdit } from '../edit.js';
import { firstText, quote, shortList, theRoom, theRule, theThing } from '../words.js';
import type { GameCode, GradedHole, Hole, HoleSubject, MapHole } from './hole.js';
import { hasExit } from './map-holes.js';

/** The keys of a finding that depend on its kind, in the order that its JSON has. */
type Account = Omit<Finding, 'code' | 'severity' | 'consequences'>;

export const ONE_WAY = 'An exit leads one way only, so the way back has to be written in the other room.';
export const NO_WIN = {
  message: 'nothing ever tells the player that they have won',
  why: 'Reaching a room or collecting everything does not end a game by itself.',
};

const ADVICE = 'Nothing tells a player who is stuck. If that is meant, add "soft-lock" to the game\'s "allow" list.';

/** What a checked fix does to each kind of hole. */
const OUTCOMES: Partial<Record<GameCode, string>> = {
  'undefined-room': 'mends the exit',
  unwinnable: 'makes the game winnable',
  'soft-lock': 'removes the soft lock',
  'one-way-exit': 'gives the exit a way back',
  'wrong-return-direction': 'makes the two exits agree',
  'unreachable-room': 'opens the way there',
  'unreachable-item': 'opens the way there',
};

/** A hole and its consequences, in words. */
export function findingOf(hole: GradedHole): Finding {
  const { code, severity, subject, consequences } = hole;
  const { message, ...rest } = accountOf(hole);
  return withoutBlanks({ code, severity, message, ...subject.at, ...rest, consequences: consequences.map(findingOf) });
}

/** What follows a fix that was proved to remove a hole of this kind. */
export function checkedNote(code: GameCode): string {
  return `(checked: this ${OUTCOMES[code]})`;
}

/** A finding without the keys that it has no value for. */
export function withoutBlanks(finding: Finding): Finding {
  return Object.fromEntries(Object.entries(finding).filter(([, value]) => value !== undefined)) as unknown as Finding;
}

function idsOf({ room, passage, item, start, replay }: HoleSubject): Partial<Account> {
  const exit = passage && { room: passage.room.id, direction: passage.exit.direction };
  return { room: room?.id, exit, item: item?.id, start, replay };
}

/** A hole's edit takes the place of the advice that it would otherwise get. */
function editedFix({ edit, certainty: { checked } = {} }: Hole): Partial<Account> | undefined {
  if (!edit) return undefined;
  const fix = checked ? `${describeEdit(edit)} ${checkedNote(checked)}` : describeEdit(edit);
  return { fix, checked: checked && true, edit: edit.kind === 'guard' ? undefined : edit };
}

function accountOf(hole: Hole): Account {
  const [ids, edited] = [idsOf(hole.subject), editedFix(hole)];
  const { statement: label, reasons: chain = [], fix } = ('explanation' in hole && hole.explanation) || {};
  const reasons = chain.length > (hole.code === 'dead-rule' ? 1 : 0) ? chain : undefined;
  const explained = { ...ids, reasons, fix, ...edited };
  switch (hole.code) {
    case 'no-win-condition':
      return {
        fix: 'add "- win: You win!" to the "do" list of a rule, such as the "enter" rule of the last room',
        ...NO_WIN,
      };
    case 'unwinnable': {
      const from = hole.starts ? ` when it starts in ${shortList(hole.starts.map(theRoom), 'or')}` : '';
      return { message: `the game cannot be won${from}${hole.isBare ? '' : `: ${label}`}`, ...explained };
    }
    case 'command-shadowed':
      return { ...shadowed(hole), ...ids };
    case 'count-mismatch':
      return { ...shortfall(hole), room: ids.room, item: ids.item, fix, start: ids.start };
    case 'no-way-out':
      return { ...deadEnd(hole, ids), edit: undefined, ...edited };
    case 'soft-lock': {
      const remedy = edited ?? { fix, why: hole.isAllowed ? undefined : ADVICE };
      return { message: pointOfNoReturn(hole), ...remedy, label, ...ids, reasons };
    }
    case 'unreachable-room':
      return { message: `the player can never reach ${theRoom(hole.subject.room)}`, label, ...explained };
    case 'unreachable-item':
      return { message: `the player can never get ${theThing(hole.subject.item)}`, label, ...explained };
    case 'dead-rule': {
      const text = firstText(hole.placed.rule);
      const message = `${theRule(hole.placed)} never runs${text ? `, so nobody reads ${quote(text)}` : ''}`;
      return { message, label, ...explained, fix: `${fix}; or remove the rule, if it is not needed` };
    }
    default:
      return { ...mapHole(hole, ids), ...edited };
  }
}

function mapHole(hole: MapHole, ids: Partial<Account>): Account {
  const { room, exit } = hole.subject.passage;
  if (hole.code === 'undefined-room') {
    const define = `add a room called ${quote(exit.to)}`;
    return {
      message: `going ${exit.direction} from ${theRoom(room)} leads to ${quote(exit.to)}, but there is no such room`,
      label: hole.meant ? `did you mean ${quote(hole.meant.id)}?` : 'this room is never defined',
      ...ids,
      fix: hole.meant ? `correct the name, or ${define}` : `${define}, or remove this exit`,
    };
  }
  const { target } = hole;
  if (hole.code === 'one-way-exit') {
    const back = opposite(exit.direction);
    return {
      message: `you can go ${exit.direction} from ${theRoom(room)} to ${theRoom(target)}, but no exit leads back`,
      label: hasExit(target, back) ? `going ${back} again leads somewhere else` : 'there is no way back from here',
      ...ids,
      fix: `give ${target.id} an exit that leads to ${room.id}, or add "oneWay: true" to this exit if none is meant`,
      why: ONE_WAY,
    };
  }
  const [there, back] = [hole.there.direction, opposite(hole.there.direction)];
  return {
    message: `you go ${there} from ${theRoom(target)} to ${theRoom(room)}, but the way back is ${exit.direction} and not ${back}`,
    label: `the opposite of ${there} is ${back}`,
    ...ids,
    fix: hole.canTurn
      ? `make the two exits opposites, and update any rule about going ${exit.direction}`
      : `the ${back} exit of ${room.id} is taken, so join the two rooms by another pair of directions`,
    why: 'Players retrace their steps by going the opposite way.',
  };
}

const STAKES = {
  win: 'a win can depend on this command',
  trap: 'a player who says "it" for the thing can throw the win away',
  extras: 'a part of the game can depend on this command',
};

function shadowed({ subject: { room }, command, takenBy, stake }: Hole & { code: 'command-shadowed' }): Account {
  const [reason, fix] =
    takenBy === undefined
      ? [
          'the parser cannot read those words',
          'give the command, or the thing that it names, shorter and plainer words',
        ]
      : takenBy === 'menu'
        ? [
            'an open menu takes those words as a reply',
            'give the rule another command too, or let the player leave the menu by a choice with "ends: true"',
          ]
        : 'exit' in takenBy
          ? [`the exit ${quote(takenBy.exit)} takes those words`, 'rename that exit']
          : [`the name of ${theThing(takenBy.thing)} takes those words`, `rename ${takenBy.thing.id}`];
  const where = room ? ` in ${theRoom(room)}` : '';
  return { message: `typing ${quote(command)}${where} does not work: ${reason}`, label: STAKES[stake], fix };
}

function shortfall({ count, total, missing }: Hole & { code: 'count-mismatch' }): Account {
  const available = total - missing.length;
  const but =
    available >= count
      ? 'they can never all be carried at once'
      : `${available === 0 ? 'none' : `only ${available}`} can be collected`;
  const message = `winning takes ${countOf(count, 'item')}, but ${but}`;
  if (missing.length > 0)
    return { message, label: `the player can never get ${shortList(missing.map(theThing), 'or')}` };
  return { message, label: count > total ? `the game has ${countOf(total, 'item')} to count` : undefined };
}

function deadEnd({ subject: { room }, isReached }: Hole & { code: 'no-way-out' }, ids: Partial<Account>): Account {
  if (!isReached)
    return { message: `${theRoom(room)} has no exit that works, so it would trap a player who got there`, ...ids };
  return {
    message: `once you are in ${theRoom(room)}, you can never leave, and you cannot win there`,
    label: room.exits.length === 0 ? 'this room has no exits' : 'none of its exits can be taken',
    ...ids,
    fix: `give ${room.id} an exit that can be taken, or end the game there with "lose"`,
  };
}

/** A command that is fatal in one state may be safe in another, so "never" is said only where it is certain. */
function pointOfNoReturn({ subject, commands, otherRooms, ...cost }: Hole & { code: 'soft-lock' }): string {
  const room = theRoom(subject.room);
  const where = otherRooms > 0 ? `${room} or ${countOf(otherRooms, 'other room')}` : room;
  const typed = shortList([...new Set(commands.map(quote))], 'or');
  const deed = subject.passage ? `go ${subject.passage.exit.direction} from ${room}` : `type ${typed} in ${where}`;
  const left = shortList(cost.leftBehind.map(theThing));
  if (left) return `once you ${deed} without ${left}, you can never win`;
  return cost.isAlwaysFatal
    ? `once you ${deed}, you can never win`
    : `if you ${deed}, you can be left with no way to win`;
}
