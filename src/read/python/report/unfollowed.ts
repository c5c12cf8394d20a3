/** The draft of a game whose moves could not be followed: the map as it is written, and guesses at the rest. */
import type { DraftFault, DraftRoom } from '../../../world/draft.js';
import { candidatesByRoom, type Table } from '../game/tables.js';
import { guessCount, promisedCount } from '../guess/count.js';
import { guessStart } from '../guess/start.js';
import { Surface } from '../guess/surface.js';
import { guessVillain } from '../guess/villain.js';
import type { Box } from '../logic/values.js';
import type { Source } from '../source.js';
import type { Program } from '../syntax/parse.js';
import { type Expression, lastName, type Statement } from '../syntax/tree.js';
import { directionIn, isPlaceholder, meansQuitting, suggestsItems } from '../words.js';
import { checklistOf, type Findings } from './checklist.js';
import { editDescriber } from './edits.js';
import { fault } from './fault.js';
import type { Partly } from './followed.js';
import { duplicateKeys, idleComparisons } from './text-faults.js';

/** The lines that a game's moves are usually made of. */
interface Landmarks {
  readonly input: Expression | undefined;
  readonly loop: Statement | undefined;
  /** An assignment of something looked up in the map. */
  readonly move: Statement | undefined;
  readonly pickup: Expression | undefined;
}

/** What came of the attempt to follow the logic. */
export interface Attempt {
  readonly asksInLoop: boolean;
  /** All of it was understood, and still no command moved the player. */
  readonly isClear: boolean;
}

/** Reads what a file plainly shows. Undefined when it shows no game. */
export function unfollowedDraft(
  table: Table | undefined,
  boxes: Iterable<Box>,
  { asksInLoop, isClear }: Attempt,
  program: Program,
  source: Source,
): Partly | undefined {
  const surface = new Surface(program.body, source);
  const { statements, expressions } = surface;
  const calls = (name: string): Expression[] =>
    expressions.filter((part) => part.kind === 'call' && lastName(part.callee) === name);
  const map = (table?.box && source.nameGivenTo(table.box.at)) ?? 'rooms';
  const loop = statements.findLast(({ kind }) => kind === 'while');
  const landmarks: Landmarks = {
    input: calls('input').find(({ from }) => from > (loop?.from ?? 0)) ?? calls('input').at(-1),
    loop,
    move: statements.find(
      (one) =>
        one.kind === 'assign' &&
        one.value.kind === 'index' &&
        one.value.base.kind === 'index' &&
        one.value.key.kind !== 'literal',
    ),
    pickup: calls('append').find((call) => /inv|item|bag/i.test(source.quote(call))),
  };
  const directions = new Set(
    expressions.flatMap((part) =>
      part.kind === 'literal' && String(part.value).length > 3 ? (directionIn(part.value) ?? []) : [],
    ),
  );
  const compass = ['north', 'south', 'east', 'west'].filter((point) => directions.has(point));
  const hasVerbs = ['go', 'get'].every((verb) =>
    expressions.some((part) => part.kind === 'literal' && String(part.value).trim().toLowerCase() === verb),
  );
  if (!table && (!landmarks.input || (compass.length < 2 && !hasVerbs))) return undefined;
  if (
    table &&
    !landmarks.input &&
    ![...table.rooms.values()].some(({ exits }) => exits.some(({ key }) => directionIn(key)))
  )
    return undefined;
  const ways = [...(table?.rooms.values() ?? [])].flatMap(({ name, exits }) =>
    exits.map((written) => ({ from: name, direction: written.direction, to: written.to, written })),
  );
  const start = guessStart(surface, table);
  const villain = guessVillain(
    surface,
    ways.map(({ to }) => to),
    start?.value,
    table,
  );
  const needed = guessCount(surface) ?? promisedCount(surface);
  const comparisons = idleComparisons(program, source, isClear && asksInLoop);
  return {
    rooms: table ? roomsOf(table, boxes, villain?.value, source) : [],
    mapIsComplete: false,
    ...(start && { start }),
    ...(villain && { villain }),
    ...(needed && { needed }),
    ...(villain && needed?.at && { win: { value: { kind: 'villain-room' }, at: needed.at, sure: false } }),
    faults: [
      ...duplicateKeys(program, table, source),
      ...comparisons,
      ...(table && (isClear || !asksInLoop || !landmarks.input) && comparisons.length === 0
        ? flowFaults(table, landmarks, asksInLoop, map, source)
        : []),
    ],
    checklist: checklistOf(findingsOf(landmarks, asksInLoop), { map, room: 'current_room', bag: 'inventory' }, source),
    doubts: [landmarks.move ?? loop ?? []].flat(),
    describeEdit: editDescriber(ways, table, source),
  };
}

function roomsOf(table: Table, boxes: Iterable<Box>, villain: string | undefined, source: Source): DraftRoom[] {
  const candidates = candidatesByRoom(table, new Set(table.rooms.keys()), boxes);
  const entered = new Set([...table.rooms.values()].flatMap(({ exits }) => exits.map(({ to }) => to)));
  return [...table.rooms.values()]
    .filter(({ name }) => !meansQuitting(name) || entered.has(name))
    .map(({ name, at, exits }) => {
      const items = (name === villain ? [] : (candidates.get(name) ?? [])).filter(
        (item) =>
          !isPlaceholder(item.name) &&
          !/desc/i.test(item.field) &&
          suggestsItems(item.field.startsWith('#') ? (source.nameGivenTo(item.holder.at) ?? '') : item.field),
      );
      return {
        name,
        at: source.position(at),
        exits: [
          ...new Map(
            exits.map((exit) => [
              exit.direction,
              {
                direction: exit.direction,
                to: exit.to,
                at: source.position(exit.at),
                toAt: source.position(exit.toAt),
              },
            ]),
          ).values(),
        ],
        items: items.map((item) => ({ name: item.name, at: source.position(item.at) })),
      };
    });
}

function findingsOf({ input, loop, move, pickup }: Landmarks, asksInLoop: boolean): Findings {
  return {
    'move-input': [input, 'This line reads a command.'],
    'move-prompt': [input?.kind === 'call' && input.args.length > 0 ? input : undefined, 'This line asks for it.'],
    'move-valid': [move, 'This line seems to make the move.'],
    'move-flow': [asksInLoop ? loop : undefined, 'This loop asks again and again.'],
    'get-input': [pickup && input, 'This line reads a command.'],
    'get-valid': [pickup, 'This line seems to add the item to the inventory.'],
  };
}

/** Why the player may not be able to move at all. Each is a question, as the logic was not followed. */
function flowFaults(
  table: Table,
  { input, loop, move }: Landmarks,
  asksInLoop: boolean,
  map: string,
  source: Source,
): DraftFault[] {
  const [first] = table.rooms.values();
  if (!first) return [];
  const severity = 'warning';
  if (!input) {
    const message = 'where is the player asked for a command? I found no input()';
    const fix = "add a loop that starts with: command = input('Enter your move: ')";
    return [
      fault(source, 'no-prompt', loop ?? first.at, {
        severity,
        message,
        fix,
        why: 'A game goes on only as the player answers it.',
      }),
    ];
  }
  if (!asksInLoop) {
    const message = 'is the player asked more than once? This input() is in no loop';
    const fix = loop
      ? `move it inside the loop on line ${source.line(loop)}`
      : 'put it, and the code that answers it, inside "while True:"';
    return [
      fault(source, 'input-outside-loop', input, {
        severity,
        message,
        fix,
        why: 'Only the lines inside a loop happen on every turn.',
      }),
    ];
  }
  const message = 'does the player ever move? I found no command that changes the current room';
  const fix = move
    ? 'check that a command can reach this line, and that its result is kept: a function must return the new room, or declare it global'
    : `once the direction is checked, add: current_room = ${map}[current_room][direction]`;
  return [
    fault(source, 'room-never-updated', move ?? loop ?? input, {
      severity,
      message,
      fix,
      why: 'The player moves only when the variable that the loop reads is given the new room.',
    }),
  ];
}
