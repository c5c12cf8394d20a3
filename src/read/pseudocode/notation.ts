/** Learns how the student writes, so that a suggested line looks like one of their own. */

import type { MapEdit } from '../../world/finding.js';
import { capitalised } from '../../world/text.js';
import { type ExitFact, type GameMap, leadsToRoom, type Room } from './map/map.js';
import { type DesignStep, doing, isTest, lastLine, lineOf } from './parse/steps.js';
import { roomRole } from './parse/words.js';

/** The student's words, and writers of lines in their style. */
export interface Notation {
  /** Their variables for the current room and for what was typed, and their word for the inventory. */
  readonly room: string;
  readonly command: string;
  readonly inventory: string;
  /** A keyword, in their letter case. */
  readonly keyword: (word: string) => string;
  readonly elseIf: string;
  /** A line that prints a message. */
  readonly say: (message: string) => string;
  /** A line that reads into a variable. */
  readonly read: (variable: string) => string;
  /** A line that gives a variable a value. */
  readonly set: (variable: string, value: string) => string;
}

/** The notation of a design. */
export function learnNotation(steps: readonly DesignStep[]): Notation {
  const sample = steps.find((step) => (isTest(step) || step.kind === 'loop') && step.keyword !== '')?.keyword ?? 'IF';
  const keyword = (word: string): string => casedLike(sample, word);
  const firstMatch = (candidates: readonly DesignStep[], pattern: RegExp): string | undefined =>
    candidates.map(({ text }) => pattern.exec(text)?.[1]).find(Boolean);

  const reads = steps.filter(doing('reads'));
  const printVerb =
    firstMatch(steps.filter(doing('prints')), /^(print|display|output|show|say)\b/i) ?? keyword('print');
  const readVerb = firstMatch(reads, /^(input|read|get)\b/i) ?? keyword('input');
  const move = steps.findLast(({ assignment: it }) => it && !it.isComparison && roomRole(it.target) === 'current');
  const [, setVerb = '', operator = ' = '] = /^(set |let )?.*?( ?= ?| to )/i.exec(move?.text ?? '') ?? [];
  return {
    room: move?.assignment?.target ?? steps.find(({ room }) => room?.variable)?.room?.variable ?? 'current_room',
    command: firstMatch(reads, /^(?:input|read|get) (\w+)$/i) ?? firstMatch(reads, /^(\w+) ?=/) ?? 'command',
    inventory: firstMatch(steps.filter(doing('adds')), /\b(?:to|into) (?:the )?(\w+)\.?$/i) ?? 'inventory',
    keyword,
    elseIf: steps.find(({ kind }) => kind === 'elif')?.keyword ?? keyword('else if'),
    say: (message) => `${printVerb} ${message}`,
    read: (variable) => `${readVerb} ${variable}`,
    set: (variable, value) =>
      move ? `${setVerb}${variable}${operator}${value}` : `${keyword('set')} ${variable} = ${value}`,
  };
}

/** The line that opens a game's main loop. */
export function gameLoop({ keyword }: Notation): string {
  return `${keyword('while')} the game is not over`;
}

/** One line, one step further in. */
export function indented(line: string): string {
  return `    ${line}`;
}

/** A fix that shows lines: one follows the words at once, and several go beneath them. */
export function showing(words: string, lines: readonly string[]): string {
  return lines.length === 1 ? `${words}: ${lines[0]}` : [`${words}:`, ...lines.map(indented)].join('\n');
}

/** A fix that adds lines. */
export function addAfter(line: string, lines: readonly string[]): string {
  return showing(`After line ${line} add`, lines);
}

/** `word` in the letter case of `model`. */
function casedLike(model: string, word: string): string {
  if (model === model.toUpperCase()) return word.toUpperCase();
  return model === model.toLowerCase() ? word.toLowerCase() : capitalised(word);
}

/** The text with its last whole `old` replaced. The last, as a name is more often the value than the variable. */
export function withLast(text: string, old: string, replacement: string): string {
  const isLetter = (at: number): boolean => /[\p{L}\p{N}]/u.test(text.charAt(at));
  let at = text.lastIndexOf(old);
  while (at > 0 && (isLetter(at - 1) || isLetter(at + old.length))) at = text.lastIndexOf(old, at - 1);
  return at < 0 ? text : text.slice(0, at) + replacement + text.slice(at + old.length);
}

/** Words a change to the map by copying one of the student's own exits and changing its direction and its room. */
export function describeEdit(edit: MapEdit, map: GameMap, notation: Notation): string {
  const room = map.roomCalled(edit.room);
  const exit = room?.exits.get(edit.direction);
  if (room?.isDrawn) return redraw(edit);
  if (edit.kind === 'add-exit') return addExit(edit, room, map, notation);
  if (edit.kind === 'redirect-exit') {
    if (!exit?.to) return `Make ${edit.direction} from ${edit.room} lead to ${edit.to}`;
    return change(exit, lineOf(exit), exit.line.text, exit.to, edit.to);
  }
  if (!exit) return `In ${edit.room}, change ${edit.direction} to ${edit.newDirection}`;
  const test = exit.branch ?? exit;
  return change(exit, lineOf(test), test.line.text, exit.direction, spelt(edit.newDirection, exit));
}

function redraw(edit: MapEdit): string {
  const { room, direction } = edit;
  if (edit.kind === 'add-exit') return `On the map, draw an arrow from ${room} to ${edit.to}, labelled ${direction}`;
  const arrow = `the arrow ${direction} from ${room}`;
  return `On the map, ${edit.kind === 'turn-exit' ? `label ${arrow} ${edit.newDirection}` : `join ${arrow} to ${edit.to}`}`;
}

function change(exit: ExitFact, line: string, text: string, old: string, replacement: string): string {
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
  if (room) return addAfter(lastBranch ? lastLine(lastBranch) : lineOf(own.at(-1) ?? room), lines);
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
  if (text.includes(model.direction)) return `Add to ${edit.room}, on line ${lineOf(room)}: ${entry}`;
  return `On line ${lineOf(room)}, put ${edit.to} under ${direction}`;
}
