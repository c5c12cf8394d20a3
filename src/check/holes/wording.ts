/** Words a hole for the author of a game file. This is where a hole becomes a `Finding`. */

import { opposite } from '../../world/directions.js';
import type { Finding } from '../../world/finding.js';
import { lineName, reported } from '../../world/source.js';
import { countOf, withCommas } from '../../world/text.js';
import { describeEdit, guardData } from '../edit.js';
import type { Secret } from '../fairness/clues.js';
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
  const { code, severity, subject, isAllowed } = hole;
  const { message, ...rest } = accountOf(hole);
  const [allowed, consequences] = [isAllowed || undefined, hole.consequences.map(findingOf)];
  return withoutBlanks({
    code,
    severity,
    message,
    ...(subject.at && reported(subject.at)),
    ...rest,
    allowed,
    consequences,
  });
}

/** What follows a fix that was proved to remove a hole of this kind. */
export function checkedNote(code: GameCode): string {
  return `(checked: this ${OUTCOMES[code]})`;
}

/** A finding without the keys that it has no value for. */
export function withoutBlanks(finding: Finding): Finding {
  return Object.fromEntries(Object.entries(finding).filter(([, value]) => value !== undefined)) as unknown as Finding;
}

function idsOf({ room, passage, item, start, replay, seed }: HoleSubject): Partial<Account> {
  const exit = passage && { room: passage.room.id, direction: passage.exit.direction };
  return { room: room?.id, exit, item: item?.id, start, replay, seed };
}

/** A hole's edit takes the place of the advice that it would otherwise get. */
function editedFix({ edit, certainty: { checked } = {} }: Hole): Partial<Account> | undefined {
  if (!edit) return undefined;
  const fix = checked ? `${describeEdit(edit)} ${checkedNote(checked)}` : describeEdit(edit);
  return { fix, checked: checked && true, ...(edit.kind === 'guard' ? { guard: guardData(edit) } : { edit }) };
}

function accountOf(hole: GradedHole): Account {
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
      const remedy = edited ?? { fix, why: hole.isAllowed ? undefined : `${NOBODY_TELLS} ${howToAllow(hole)}` };
      return { message: pointOfNoReturn(hole), ...remedy, label, ...ids, reasons };
    }
    case 'bad-luck':
      return { ...badLuck(hole), label, ...ids, reasons };
    case 'needs-luck': {
      const from = hole.starts ? ` when it starts in ${shortList(hole.starts.map(theRoom), 'or')}` : '';
      return {
        message: `no way to win is certain${from}: it takes luck`,
        fix: 'let a player try again after a bad roll, or add a way round it',
        why: hole.isAllowed ? undefined : howToAllow(hole),
      };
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
    case 'undefined-room':
    case 'one-way-exit':
    case 'wrong-return-direction':
      return { ...mapHole(hole, ids), ...edited };
    default:
      return { ...unfairness(hole), ...ids };
  }
}

type UnfairCode = 'unknown-word' | 'same-name' | 'unclued-command' | 'secret-rescue' | 'score-unreachable';

function unfairness(hole: Hole & { code: UnfairCode }): Account {
  switch (hole.code) {
    case 'unknown-word': {
      if (!('meant' in hole)) {
        return {
          message: `in ${quote(hole.command)}, {${hole.word}} stands for nothing, and is read as the word ${quote(hole.word)}`,
          fix: 'for any thing, write a rule with {thing} or {thing:TAG}, spelt just so, in its "command"',
        };
      }
      const [word, meant] = [quote(hole.word), quote(hole.meant)];
      if (!('command' in hole))
        return { message: `there are synonyms for ${word}, which is no word of the game`, fix: `write ${meant}` };
      return {
        message: `the command ${quote(hole.command)} has the word ${word}, which names nothing`,
        label: `did you mean ${meant}?`,
        fix: `write ${meant}, or add ${word} to the aliases of ${hole.subject.item.id}`,
        why: 'A player who spells it right never sets this rule off.',
      };
    }
    case 'same-name': {
      const { item } = hole.subject;
      return {
        message: `${hole.other.id} and ${item.id} are both called ${quote(item.name)}, and act differently`,
        label: `it can be at hand together with ${hole.other.id}${hole.other.at ? `, on line ${lineName(hole.other.at)}` : ''}`,
        fix: 'give each a name of its own',
        why: 'A player sees only the name, and has no way to choose between them.',
      };
    }
    case 'unclued-command':
      return {
        message: `every win needs a command that the player has no clue to, such as ${quote(hole.secret.command)}`,
        label: `no text shown before it contains ${wordsOf([hole.secret])}`,
        fix: 'mention that in a description, or give the rule another command too',
      };
    case 'secret-rescue': {
      const rescue = shortList(
        hole.secrets.map(({ command }) => quote(command)),
        'or',
      );
      return {
        message: `if you type ${quote(hole.command)} in ${theRoom(hole.subject.room)}, you can be left with no way to win but ${rescue}`,
        label: `no text shown before it contains ${wordsOf(hole.secrets)}`,
        fix: `mention that where the player will see it, or keep ${quote(hole.command)} from doing harm`,
        why: 'To a player who does not know the word, this is a soft lock.',
      };
    }
    case 'score-unreachable':
      return {
        message: `no win has the full score of ${withCommas(hole.most)}`,
        label: `the best score in a win is ${withCommas(hole.best)}`,
        fix: `add a way to score ${countOf(hole.most - hole.best, 'more point')}${hole.best > 0 ? `, or write "maxScore: ${hole.best}"` : ''}`,
      };
  }
}

function wordsOf(secrets: readonly Secret[]): string {
  return shortList([...new Set(secrets.flatMap(({ words }) => words))].map(quote), 'or');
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

function shadowed({
  subject: { room },
  command,
  takenBy,
  stake,
  instead,
}: Hole & { code: 'command-shadowed' }): Account {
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
  const label =
    instead === undefined ? STAKES[stake] : `a player has to think of other words, such as ${quote(instead)}`;
  const where = room ? ` in ${theRoom(room)}` : '';
  return { message: `typing ${quote(command)}${where} does not work: ${reason}`, label, fix };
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

const NOBODY_TELLS = 'Nothing tells a player who is stuck.';

function badLuck(hole: GradedHole & { code: 'bad-luck' }): Account {
  const { subject, command, isForced, isMinor, isAllowed } = hole;
  const when = `when ${command === undefined ? 'a turn passes' : `you type ${quote(command)}`} in ${theRoom(subject.room)}`;
  const risk = [isForced && 'Every way to win from there takes a risk.', !isMinor && NOBODY_TELLS, howToAllow(hole)];
  const why = isAllowed ? undefined : risk.filter(Boolean).join(' ');
  // The roll may be the very one that the player hoped for, and only have come too soon.
  const left = shortList(hole.leftBehind.map(theThing));
  if (left && hole.explanation)
    return {
      message: `${when} without ${left}, a roll can leave you with no way to win`,
      fix: hole.explanation.fix,
      why,
    };
  return {
    message: `${when}, bad luck${isForced ? ' alone' : ''} can ${isMinor ? 'lose the game' : 'leave you with no way to win'}`,
    fix: `let a player ${isMinor ? 'survive a bad roll' : 'recover from a bad roll'} and try again, or ${isMinor ? 'add a way round it' : 'end the game with "lose"'}`,
    why,
  };
}

function howToAllow({ code, owner }: Hole & { code: 'soft-lock' | 'bad-luck' | 'needs-luck' }): string {
  const part = typeof owner === 'object' ? owner.id : owner ? `this ${owner}` : 'the top of the file';
  return `If that is meant, add "allow: ${code}" to ${part}.`;
}

/** A command that is fatal in one state may be safe in another, so "never" is said only where it is certain. */
function pointOfNoReturn({ subject, commands, otherRooms, ...cost }: Hole & { code: 'soft-lock' }): string {
  const stuck = 'you can be left with no way to win';
  if (cost.drain) return `as ${cost.drain.variable.id} ${cost.drain.falls ? 'runs down' : 'rises'}, ${stuck}`;
  const room = theRoom(subject.room);
  const where =
    otherRooms > 1 ? `any of ${withCommas(otherRooms + 1)} rooms` : otherRooms > 0 ? `${room} or 1 other room` : room;
  if (cost.isAnyTurn) return `if a turn passes in ${where}, ${stuck}`;
  const typed = shortList([...new Set(commands.map(quote))], 'or');
  const deed = subject.passage ? `go ${subject.passage.exit.direction} from ${room}` : `type ${typed} in ${where}`;
  const left = shortList(cost.leftBehind.map(theThing));
  if (left && cost.isGuess) return `if you ${deed} without ${left}, ${stuck}`;
  if (left) return `once you ${deed} without ${left}, you can never win`;
  return cost.isAlwaysFatal ? `once you ${deed}, you can never win` : `if you ${deed}, ${stuck}`;
}
