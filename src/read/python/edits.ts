/** Words a change to the map in the student's own notation, modelled on an exit that the program already has. */
import type { MapEdit } from '../../world/finding.js';
import type { Span } from './source.js';
import type { Table } from './table.js';
import { directionIn, keyLike } from './words.js';
import type { Written, WrittenExit } from './written.js';

/** An exit, with how it is written: as data under a `key`, or as a test `at` and the line `doneAt` that it guards. */
export interface Example extends Partial<WrittenExit> {
  readonly from: string;
  readonly direction: string;
  readonly to?: string | undefined;
  readonly key?: string;
  readonly under?: string | undefined;
  readonly doneAt?: Span;
}

/** The `describeEdit` of a draft. */
export function editDescriber(
  exits: readonly Example[],
  table: Table | undefined,
  written: Written,
): (edit: MapEdit) => string {
  const usable = exits.filter(({ to, at, key }) => to && at && (key === undefined || directionIn(key)));
  return (edit) => {
    const own = exits.find(({ from, direction }) => from === edit.room && direction === edit.direction);
    const model = own ?? usable.findLast(({ from }) => from === edit.room) ?? usable[0];
    if (model?.statement) return inStatement(edit, model, model.statement, exits, written);
    return table ? inDict(edit, model, table, written) : inBranch(edit, model, written);
  };
}

function inDict(edit: MapEdit, model: Example | undefined, { name, rooms }: Table, written: Written): string {
  const text = (words: string): string => written.literal(words, model?.at);
  const isNumbered = model?.toAt !== undefined && /^\d+$/.test(written.quote(model.toAt));
  const roomLike = (room: string): string => {
    const filed = rooms.get(room)?.key ?? Number(room);
    return isNumbered && Number.isInteger(filed) ? String(filed) : text(room);
  };
  const key = (direction: string): string => text(keyLike(direction, model?.key));
  const room = rooms.has(edit.room) ? written.room(edit.room) : undefined;
  if (!rooms.has(edit.room) && edit.kind === 'add-exit') {
    const exits = `{${key(edit.direction)}: ${roomLike(edit.to)}}`;
    return `add ${roomLike(edit.room)}: ${model?.under ? `{${text(model.under)}: ${exits}}` : exits} to ${name ?? 'the map'}`;
  }
  const place =
    name && room?.body[0]?.kind === 'dict' && room.at !== room.body[0]
      ? `${name}[${roomLike(edit.room)}]${model?.under ? `[${text(model.under)}]` : ''}`
      : `the exits of ${edit.room}${room ? ` on line ${written.lineName(room.at)}` : ''}`;
  if (edit.kind === 'add-exit') return `add ${key(edit.direction)}: ${roomLike(edit.to)} to ${place}`;
  if (edit.kind === 'turn-exit') return `change ${key(edit.direction)} to ${key(edit.newDirection)} in ${place}`;
  return `change ${model?.toAt ? written.quote(model.toAt) : `where ${key(edit.direction)} leads`} to ${roomLike(edit.to)} in ${place}`;
}

/** For exits that are made by statements, such as `hall.link('north', attic)`. */
function inStatement(edit: MapEdit, model: Example, at: Span, exits: readonly Example[], written: Written): string {
  const variable = (room = ''): string => written.variableOf(room) ?? room;
  const key = model.key ?? model.direction;
  const to = edit.kind === 'turn-exit' ? model.to : edit.to;
  const line = swapped(written.quote(at), [
    [variable(model.from), variable(edit.room)],
    [variable(model.to), variable(to)],
    [model.from, edit.room],
    [model.to ?? '', to ?? ''],
    [key, keyLike(edit.kind === 'turn-exit' ? edit.newDirection : edit.direction, key)],
  ]);
  // By the last of the links, every room has been made.
  const last = exits.reduce((most, { statement }) => (statement && statement.from > most.from ? statement : most), at);
  return edit.kind === 'add-exit'
    ? `after line ${written.lineName(last)} add: ${line}`
    : `change line ${written.lineName(at)} to: ${line}`;
}

/** For exits that are branches, such as `if move == 'north': attic()`. */
function inBranch(edit: MapEdit, model: Example | undefined, written: Written): string {
  const { at, doneAt } = model ?? {};
  const direction = edit.kind === 'turn-exit' ? edit.newDirection : edit.direction;
  const to = edit.kind === 'turn-exit' ? model?.to : edit.to;
  const word =
    at &&
    written
      .quote(at)
      .match(/\p{L}+/gu)
      ?.findLast((one) => directionIn(one) === model?.direction);
  if (!model || !at || !doneAt || !word) return `in the code for ${edit.room}, make going ${direction} lead to ${to}`;
  const swaps: [string, string][] = [
    [word, keyLike(direction, word)],
    [model.from, edit.room],
    [model.to ?? '', to ?? ''],
  ];
  const [test, move] = [swapped(written.quote(at), swaps), swapped(written.quote(doneAt), swaps)];
  if (edit.kind === 'turn-exit') return `change the test on line ${written.lineName(at)} to: ${test}`;
  if (edit.kind === 'redirect-exit') return `change line ${written.lineName(doneAt)} to: ${move}`;
  return model.from === edit.room
    ? `beside the branch on line ${written.lineName(at)} add: elif ${test}: ${move}`
    : `in the code for ${edit.room} add: if ${test}: ${move}`;
}

/** Replaces whole words, all in one pass, so that one replacement is never replaced again. */
function swapped(text: string, swaps: readonly (readonly [string, string])[]): string {
  const byOld = new Map(swaps.filter(([old]) => old !== '').reverse());
  const options = [...byOld.keys()]
    .sort((a, b) => b.length - a.length)
    .map((old) => old.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return text.replace(
    new RegExp(`(?<![A-Za-z0-9])(?:${options.join('|')})(?![A-Za-z0-9])`, 'g'),
    (old) => byOld.get(old) ?? old,
  );
}
