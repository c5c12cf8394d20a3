/**
 * Makes one change to the map, or adds one condition, in the text of a game file. Only the characters concerned are
 * touched, so comments, quotes, layout and line ends stay as the author left them.
 */
import { isCollection, isMap, isPair, isScalar, type ParsedNode, type YAMLMap } from 'yaml';
import type { Parts } from '../../read/yaml/files.js';
import { type GameFile, readGameFile } from '../../read/yaml/read-game.js';
import { directionNamed } from '../../read/yaml/rooms.js';
import { conjunctsOf } from '../../world/condition.js';
import type { Guard, MapEdit } from '../../world/finding.js';
import { type Language, languageOf } from '../../world/language/language.js';
import type { Rule } from '../../world/rule.js';
import { byPlace, InputError } from '../../world/source.js';
import { onOneLine } from '../../world/text.js';
import { allRules } from '../../world/walk.js';
import type { Exit, World } from '../../world/world.js';
import { applyEdit } from '../edit.js';
import { GameText, keyOf, type Splice, unshare, type YamlPair } from './game-text.js';

/** Each round writes out one more level of aliases. */
const MOST_UNSHARINGS = 8;
const USUAL_STEP = 2;

/**
 * The text with the edit made, or undefined if it does not fit this text or cannot be written into
 * it. The result is read back, and returned only if it is the same game but for the edit.
 */
export function editGameText(text: string, edit: MapEdit | Guard): string | undefined {
  return editGameTexts(text, undefined, edit)?.text;
}

/** The same, for a game that may have several files. */
export function editGameTexts(text: string, parts: Parts | undefined, edit: MapEdit | Guard): GameFile | undefined {
  const game = readIfValid(text, parts);
  return game && editGameFile(game, edit);
}

/** The same, for a game that has been read already. The edit goes into the file that holds its room or its rule. */
export function editGameFile({ text, world, parts }: GameFile, edit: MapEdit | Guard): GameFile | undefined {
  const { file } = 'room' in edit ? (world.rooms.find(({ id }) => id === edit.room)?.at ?? {}) : edit;
  const target = edit.kind === 'add-condition' ? targetOf(world, edit) : undefined;
  if (edit.kind === 'add-condition' ? !target : !fits(world, edit)) return undefined;
  const expected =
    edit.kind === 'add-condition' ? meaningOf(world, target, edit.condition) : meaningOf(withEdit(world, edit));
  const language = languageOf(world);
  let source: GameText | undefined = new GameText(file === undefined ? text : (parts?.[file] ?? ''));
  for (let round = 0; source && round < MOST_UNSHARINGS; round++) {
    const edited = source.spliced(
      edit.kind === 'add-condition' ? guardSplices(source, edit, target, language) : splicesFor(source, edit, language),
    );
    const result = file === undefined ? readIfValid(edited, parts) : readIfValid(text, { ...parts, [file]: edited });
    if (result && meaningOf(result.world) === expected) return result;
    // The exits may be shared with another room through an anchor, so that the edit changed both.
    source = 'room' in edit ? unshare(source, ['rooms', edit.room, 'exits']) : undefined;
  }
  return undefined;
}

function fits({ rooms }: World, edit: MapEdit): boolean {
  const directions = rooms.find(({ id }) => id === edit.room)?.exits.map(({ direction }) => direction);
  return directions?.includes(edit.direction) === (edit.kind !== 'add-exit');
}

/** A name that is misspelt once and used in many places, by an alias, is corrected for all of them. */
function withEdit(world: World, edit: MapEdit): World {
  if (edit.kind !== 'redirect-exit') return applyEdit(world, edit);
  const place = world.rooms
    .find(({ id }) => id === edit.room)
    ?.exits.find(({ direction }) => direction === edit.direction)?.toAt;
  const corrected = (exit: Exit): Exit =>
    place && exit.toAt && byPlace(exit.toAt, place) === 0 && exit.toAt.column === place.column
      ? { ...exit, to: edit.to }
      : exit;
  return applyEdit(
    { ...world, rooms: world.rooms.map((room) => ({ ...room, exits: room.exits.map(corrected) })) },
    edit,
  );
}

function splicesFor(source: GameText, edit: MapEdit, language: Language): Splice[] {
  const keyFor = (direction: string): string => language.exit(direction).toLowerCase();
  const path = ['rooms', edit.room, 'exits'];
  if (edit.kind === 'add-exit') {
    return addEntry(source, [...path, keyFor(edit.direction)], edit.door ? { to: edit.to, door: edit.door } : edit.to);
  }
  const exits = source.follow(path)[path.length - 1]?.value;
  const exit = source.entriesOf(exits).find((pair) => directionNamed(keyOf(pair), language) === edit.direction);
  if (edit.kind === 'turn-exit') return replaceWord(exit?.key, keyFor(edit.newDirection));
  const to = source.entriesOf(exit?.value).find((pair) => keyOf(pair) === 'to') ?? exit;
  return replaceWord(source.resolve(to?.value), edit.to);
}

function targetOf(world: World, guard: Guard): Exit | Rule | undefined {
  if ('room' in guard)
    return world.rooms
      .find(({ id }) => id === guard.room)
      ?.exits.find(({ direction }) => direction === guard.direction);
  return allRules(world).find(({ rule: { at } }) => at && byPlace(at, guard) === 0 && at.column === guard.column)?.rule;
}

function guardSplices(source: GameText, guard: Guard, target: Exit | Rule | undefined, language: Language): Splice[] {
  const write = writesJson(source) ? JSON.stringify : asYaml;
  const addTo = (mapping: YAMLMap.Parsed | undefined): Splice[] =>
    addCondition(source, mapping, guard.condition, target?.condition?.kind === 'or' ? ['(', ')'] : ['', '']);
  if (!('room' in guard)) return addTo(source.mappingAt(guard));
  const path = ['rooms', guard.room, 'exits'];
  const exits = source.entriesOf(source.follow(path)[path.length - 1]?.value);
  const node = exits.find((pair) => directionNamed(keyOf(pair), language) === guard.direction)?.value;
  if (isMap(source.resolve(node))) return addTo(source.resolve(node) as YAMLMap.Parsed);
  const longForm = { to: (target as Exit).to, if: guard.condition };
  // An exit that a grid makes is not written anywhere.
  if (!node) return addEntry(source, [...path, guard.direction], longForm);
  return [{ from: node.range[0], to: endOfContent(source, node), insert: write(longForm) }];
}

/** Adds to the `if` of a rule or an exit, or gives it one after its first key. */
function addCondition(
  source: GameText,
  mapping: YAMLMap.Parsed | undefined,
  added: string,
  brackets: readonly [string, string],
): Splice[] {
  const [first] = mapping?.items ?? [];
  if (!mapping || !first) return [];
  const entry = source.entriesOf(mapping).find((pair) => keyOf(pair) === 'if');
  const old = source.resolve(entry?.value);
  const written = isScalar(old) ? onOneLine(String(old.value ?? '')) : '';
  const own = entry && mapping.items.includes(entry) ? entry.value : undefined;
  if (own && own === old && isScalar(own)) {
    const quotes = own.type?.startsWith('QUOTE') ? 1 : 0;
    const from = own.type?.startsWith('BLOCK') ? source.endOfLine(own.range[0]) : own.range[0] + quotes;
    const [start, end] = [from + source.plain.slice(from).search(/\S/), endOfContent(source, own) - quotes];
    return [insertAt(start, brackets[0]), insertAt(end, `${brackets[1]} and ${added}`)];
  }
  const whole = written ? `${brackets.join(written)} and ${added}` : added;
  const [key, value] = writesJson(source) ? ['"if"', JSON.stringify(whole)] : ['if', whole];
  if (own) return [{ from: own.range[0], to: endOfContent(source, own), insert: value }];
  const end = endOfContent(source, first.value ?? first.key);
  if (mapping.flow) return [insertAt(end, `, ${key}: ${value}`)];
  return [insertAt(source.endOfLine(end), inBlock(source, [key, value], source.indentAt(first.key.range[0])))];
}

function replaceWord(node: ParsedNode | null | undefined, word: string): Splice[] {
  if (!isScalar(node)) return [];
  const quotes = node.type?.startsWith('QUOTE') ? 1 : 0;
  return [{ from: node.range[0] + quotes, to: node.range[1] - quotes, insert: word }];
}

function readIfValid(text: string, parts: Parts | undefined): GameFile | undefined {
  try {
    return readGameFile(text, (path) => parts?.[path]);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/**
 * A world as text, without its places in the file, with each room's exits in one order, and with no regard to how the
 * parts of an `and` are bracketed. `added` is a condition to add to that of `guarded`.
 */
function meaningOf(world: World, guarded?: object, added = ''): string {
  const rooms = world.rooms.map((room) => ({
    ...room,
    exits: room.exits.toSorted((a, b) => (a.direction < b.direction ? -1 : 1)),
  }));
  return JSON.stringify({ ...world, rooms }, (key, value: unknown) => {
    if (/^at$|At$/.test(key)) return undefined;
    if (!value || typeof value !== 'object' || !('effects' in value || 'direction' in value)) return value;
    const { condition, ...rest } = value as Exit | Rule;
    return { ...rest, condition: [...conjunctsOf(condition), ...(value === guarded ? [added] : [])].join(' and ') };
  });
}

/** The splices that give the end of `path` this value, in the style of its neighbours and with any mappings that it lacks. */
function addEntry(source: GameText, path: readonly string[], value: string | Record<string, string>): Splice[] {
  const found = source.follow(path.slice(0, -1));
  const write = writesJson(source) ? JSON.stringify : asYaml;
  const words = [...path.slice(found.length), value].map((word) => write(word));
  const holder = found.at(-1);
  const mapping = source.resolve(holder ? holder.value : source.document.contents);
  if (isMap(mapping)) return mapping.flow ? addInFlow(source, mapping, words) : addInBlock(source, mapping, words);
  if (!holder) return [];

  // The key is there with nothing after it, or with a "null" or "~" that must go.
  const parent = source.resolve(found.length > 1 ? found.at(-2)?.value : source.document.contents);
  const colon = source.plain.indexOf(':', holder.key.range[1]) + 1;
  const [from = colon, to = colon] = holder.value?.range ?? [];
  const blank = { from: colon, to: to > from ? to : colon, insert: '' };
  if (isMap(parent) && parent.flow) return [{ ...blank, insert: ` { ${inFlow(words)} }` }];
  const indent = source.indentAt(holder.key.range[0]) + stepOf(source);
  return [blank, insertAt(source.endOfLine(blank.to), inBlock(source, words, indent))];
}

function writesJson(source: GameText): boolean {
  const { contents } = source.document;
  const firstKey = source.entriesOf(contents)[0]?.key;
  return isMap(contents) && contents.flow === true && isScalar(firstKey) && firstKey.type === 'QUOTE_DOUBLE';
}

function asYaml(value: string | Record<string, string>): string {
  return typeof value === 'string' ? value : `{ ${Object.entries(value).map(inFlow).join(', ')} }`;
}

function addInBlock(source: GameText, mapping: YAMLMap.Parsed, words: readonly string[]): Splice[] {
  const indent = source.indentAt(mapping.items[0]?.key.range[0] ?? mapping.range[0]);
  return [insertAt(source.endOfLine(endOfContent(source, mapping)), inBlock(source, words, indent))];
}

function addInFlow(source: GameText, mapping: YAMLMap.Parsed, words: readonly string[]): Splice[] {
  const entry = inFlow(words);
  const last = mapping.items.at(-1);
  if (!last) {
    const hasRoom = /\s/.test(source.plain.charAt(mapping.range[0] + 1));
    return [insertAt(mapping.range[0] + 1, ` ${entry}${hasRoom ? '' : ' '}`)];
  }
  const end = (last.value ?? last.key).range[1];
  const closesOnItsOwnLine = source.endOfLine(end) < mapping.range[1] - 1;
  const indent = source.indentAt(last.key.range[0]);
  const opensItsLine = source.plain.slice(last.key.range[0] - indent, last.key.range[0]).trim() === '';
  if (!closesOnItsOwnLine || !opensItsLine) return [insertAt(end, `, ${entry}`)];

  const hasComma = /^[ \t]*,/.test(source.plain.slice(end, source.endOfLine(end)));
  const line = insertAt(source.endOfLine(end), `\n${' '.repeat(indent)}${entry}${hasComma ? ',' : ''}`);
  return hasComma ? [line] : [insertAt(end, ','), line];
}

/** `a: { b: c }` */
function inFlow([key, ...rest]: readonly string[]): string {
  return rest.length === 1 ? `${key}: ${rest[0]}` : `${key}: { ${inFlow(rest)} }`;
}

/** New lines, each with its line feed before it. */
function inBlock(source: GameText, words: readonly string[], indent: number): string {
  const [key, ...rest] = words;
  const opening = `\n${' '.repeat(indent)}`;
  if (rest.length === 1 || (key === 'exits' && writesExitsInFlow(source))) return opening + inFlow(words);
  return `${opening}${key}:${inBlock(source, rest, indent + stepOf(source))}`;
}

function writesExitsInFlow(source: GameText): boolean {
  const exits = roomsOf(source)
    .flatMap(({ value }) => source.entriesOf(value))
    .find((entry) => keyOf(entry) === 'exits')?.value;
  return isMap(exits) && exits.flow === true;
}

/** How far the file indents each level. */
function stepOf(source: GameText): number {
  const [room] = roomsOf(source);
  return (room && source.indentAt(room.key.range[0])) || USUAL_STEP;
}

function roomsOf(source: GameText): YamlPair[] {
  return source.entriesOf(source.follow(['rooms'])[0]?.value);
}

/** Where a node's last character is. Its own range runs on over the blank lines and comments that follow. */
function endOfContent(source: GameText, node: ParsedNode): number {
  const last: unknown = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  if (isPair<ParsedNode, ParsedNode | null>(last)) return endOfContent(source, last.value ?? last.key);
  if (last) return endOfContent(source, last as ParsedNode);
  return source.plain.slice(0, node.range[1]).trimEnd().length;
}

function insertAt(offset: number, insert: string): Splice {
  return { from: offset, to: offset, insert };
}
