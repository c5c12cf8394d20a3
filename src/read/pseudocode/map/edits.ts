/** Words a change to the map by copying one of the student's own exits and changing its direction and its room. */
import type { MapEdit } from '../../../world/finding.js';
import { addAfter, casedLike, indented, type Notation, showing, withLast } from '../notation.js';
import { lastLine } from '../parse/steps.js';
import { type ExitFact, type GameMap, leadsToRoom, type Room } from './map.js';

/** The change, in the notation of the design. */
export function describeEdit(edit: MapEdit, map: GameMap, notation: Notation): string {
  const room = map.roomCalled(edit.room);
  const exit = room?.exits.get(edit.direction);
  if (edit.kind === 'add-exit') return addExit(edit, room, map, notation);
  if (edit.kind === 'redirect-exit') {
    if (!exit?.to) return `Make ${edit.direction} from ${edit.room} lead to ${edit.to}`;
    return change(exit, exit.line.at.line, exit.line.text, exit.to, edit.to);
  }
  if (!exit) return `In ${edit.room}, change ${edit.direction} to ${edit.newDirection}`;
  const { at, text } = (exit.branch ?? exit).line;
  return change(exit, at.line, text, exit.direction, spelt(edit.newDirection, exit));
}

function change(exit: ExitFact, line: number, text: string, old: string, replacement: string): string {
  if (exit.branch) return showing(`Change line ${line} to`, [withLast(text, old, replacement)]);
  if (text.includes(old)) return `On line ${line}, change ${old} to ${replacement}`;
  return `On line ${line}, move ${exit.to} from ${old} to ${replacement}`;
}

/** A direction as `model` writes its own. */
function spelt(direction: string, model: ExitFact): string {
  const isInitial = model.direction.length === 1 && /^(?:north|south|east|west)$/.test(direction);
  return casedLike(model.direction, isInitial ? direction.charAt(0) : direction);
}

function addExit(edit: MapEdit & { to: string }, room: Room | undefined, map: GameMap, notation: Notation): string {
  const own = [...(room?.exits.values() ?? [])];
  const isModel = (exit: ExitFact): boolean => leadsToRoom(exit) && !exit.needs && !exit.branch?.directions[1];
  const last = (fits: typeof isModel): ExitFact | undefined => own.findLast(fits) ?? map.facts.exits.findLast(fits);
  const model = last((exit) => exit.branch !== undefined && isModel(exit)) ?? last(isModel);
  if (!model?.to) return `Add an exit ${edit.direction} from ${edit.room} to ${edit.to}`;
  const direction = spelt(edit.direction, model);
  if (!model.branch) return addEntry(edit, room, model, direction);

  const lastBranch = own.findLast(({ branch }) => branch)?.branch;
  const { branch } = model;
  const isChained = lastBranch !== undefined && lastBranch.branches.length > 1;
  const test = withLast(branch.line.text, model.direction, direction)
    .replace(branch.keyword, () => (isChained ? notation.elseIf : notation.keyword('if')))
    .replace(branch.room?.name ?? /$^/, () => edit.room);
  const move = withLast(model.line === branch.line ? test : model.line.text, model.to, edit.to);
  const lines = model.line === branch.line ? [move] : [test, indented(move)];
  if (room) return addAfter(lastBranch ? lastLine(lastBranch) : (own.at(-1) ?? room).line.at.line, lines);
  return showing(`Add a block for ${edit.room}`, newBlock(edit.room, lines, map));
}

function newBlock(name: string, body: readonly string[], map: GameMap): string[] {
  const [block, itsName] = [...map.blocks].findLast(([, each]) => map.roomCalled(each)?.exits.size) ?? [];
  return block && itsName ? [withLast(block.line.text, itsName, name), ...body.map(indented)] : [...body];
}

function addEntry(edit: MapEdit & { to: string }, room: Room | undefined, model: ExitFact, direction: string): string {
  const { text } = model.line;
  const quote = /["']/.exec(text.charAt(text.indexOf(model.to ?? '') - 1))?.[0] ?? '';
  const keyQuote = text.includes(quote + model.direction) ? quote : '';
  const link = / ?(?:-+>|→) ?/.exec(text)?.[0] ?? ': ';
  const entry = `${keyQuote}${direction}${keyQuote}${link}${quote}${edit.to}${quote}`;
  if (!room) return `Add ${edit.room} to the map, with ${entry}`;
  if (text.includes(model.direction)) return `Add to ${edit.room}, on line ${room.line.at.line}: ${entry}`;
  return `On line ${room.line.at.line}, put ${edit.to} under ${direction}`;
}
