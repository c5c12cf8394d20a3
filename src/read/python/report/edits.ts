/** Words a change to the map in the student's own notation, modelled on an exit that the draft already has. */
import type { MapEdit } from '../../../world/finding.js';
import type { Way } from '../game/exits.js';
import type { Table } from '../game/tables.js';
import { isBox } from '../logic/values.js';
import type { Source } from '../source.js';
import type { Span } from '../syntax/tree.js';
import { directionIn, keyLike } from '../words.js';

/** The `describeEdit` of a draft. */
export function editDescriber(
  ways: readonly Way[],
  table: Table | undefined,
  source: Source,
): (edit: MapEdit) => string {
  return (edit) => {
    const usable = ways.filter(({ written, step, to }) => to && (written ? directionIn(written.key) : step));
    const own = ways.find(({ from, direction }) => from === edit.room && direction === edit.direction);
    const model = own ?? usable.findLast(({ from }) => from === edit.room) ?? usable[0];
    const record = table?.rooms.get(edit.room)?.record;
    const isLiteral =
      model?.written && source.quote(model.written.at).length < 40 && model.written.at !== model.written.toAt;
    if (
      table &&
      (isLiteral ||
        !model ||
        (!model.step &&
          !isBox(record, 'object') &&
          !/[=(]/.test(source.quote(model.written?.at ?? { from: 0, to: 0 }))))
    )
      return inDict(edit, model, table, source);
    return model?.written
      ? inStatement(edit, model, model.written.at, ways, table, source)
      : inBranch(edit, model, source);
  };
}

function inDict(edit: MapEdit, model: Way | undefined, table: Table, source: Source): string {
  const { written } = model ?? {};
  const text = (words: string): string => source.literal(words, written?.at);
  const isNumbered = written !== undefined && /^\d+$/.test(source.quote(written.toAt));
  const roomLike = (words: string): string => (isNumbered && /^\d+$/.test(words) ? words : text(words));
  const key = (direction: string): string => text(keyLike(direction, written?.key));
  const name = table.box && source.nameGivenTo(table.box.at);
  const room = table.rooms.get(edit.room);
  if (!room && edit.kind === 'add-exit') {
    const exits = `{${key(edit.direction)}: ${roomLike(edit.to)}}`;
    return `add ${roomLike(edit.room)}: ${written?.under ? `{${text(written.under)}: ${exits}}` : exits} to ${name ?? 'the map'}`;
  }
  const place =
    name && table.box?.type === 'dict' && isBox(room?.record, 'dict')
      ? `${name}[${roomLike(edit.room)}]${written?.under ? `[${text(written.under)}]` : ''}`
      : `the exits of ${edit.room}${room ? ` on line ${source.line(room.at)}` : ''}`;
  if (edit.kind === 'add-exit') return `add ${key(edit.direction)}: ${roomLike(edit.to)} to ${place}`;
  if (edit.kind === 'turn-exit') return `change ${key(edit.direction)} to ${key(edit.newDirection)} in ${place}`;
  return `change ${written ? source.quote(written.toAt) : `where ${key(edit.direction)} leads`} to ${roomLike(edit.to)} in ${place}`;
}

/** For exits that are made by statements, such as `hall.link('north', attic)`. */
function inStatement(
  edit: MapEdit,
  model: Way,
  at: Span,
  ways: readonly Way[],
  table: Table | undefined,
  source: Source,
): string {
  const variable = (room = ''): string => {
    const record = table?.rooms.get(room)?.record;
    return (isBox(record) && source.nameGivenTo(record.at)) || room;
  };
  const key = model.written?.key ?? model.direction;
  const to = edit.kind === 'turn-exit' ? model.to : edit.to;
  const line = swapped(source.quote(at), [
    [variable(model.from), variable(edit.room)],
    [variable(model.to), variable(to)],
    [model.from, edit.room],
    [model.to ?? '', to ?? ''],
    [key, keyLike(edit.kind === 'turn-exit' ? edit.newDirection : edit.direction, key)],
  ]);
  // By the last of the links, every room has been made.
  const last = ways.reduce((most, { written }) => Math.max(most, source.line(written?.at ?? at)), 0);
  return edit.kind === 'add-exit' ? `after line ${last} add: ${line}` : `change line ${source.line(at)} to: ${line}`;
}

/** For exits that are branches, such as `if move == 'north': attic()`. */
function inBranch(edit: MapEdit, model: Way | undefined, source: Source): string {
  const { step } = model ?? {};
  const direction = edit.kind === 'turn-exit' ? edit.newDirection : edit.direction;
  const to = edit.kind === 'turn-exit' ? model?.to : edit.to;
  const word =
    step?.testAt &&
    source
      .quote(step.testAt)
      .match(/\p{L}+/gu)
      ?.findLast((one) => directionIn(one) === model?.direction);
  if (!model || !step?.testAt || !word) return `in the code for ${edit.room}, make going ${direction} lead to ${to}`;
  const swaps: [string, string][] = [
    [word, keyLike(direction, word)],
    [model.from, edit.room],
    [model.to ?? '', to ?? ''],
  ];
  const [test, move] = [swapped(source.quote(step.testAt), swaps), swapped(source.quote(step.at), swaps)];
  if (edit.kind === 'turn-exit') return `change the test on line ${source.line(step.testAt)} to: ${test}`;
  if (edit.kind === 'redirect-exit') return `change line ${source.line(step.at)} to: ${move}`;
  return model.from === edit.room
    ? `beside the branch on line ${source.line(step.testAt)} add: elif ${test}: ${move}`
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
