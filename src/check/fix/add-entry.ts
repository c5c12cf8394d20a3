/** Adds an entry to a YAML mapping, written in the style of its neighbours. */
import { isCollection, isMap, isPair, isScalar, type ParsedNode, type YAMLMap } from 'yaml';
import { type Entry, type GameText, keyOf, type Splice } from './game-text.js';

const USUAL_STEP = 2;

/** The splices that give the end of `path` this value, making whichever mappings on the way are missing. */
export function addEntry(source: GameText, path: readonly string[], value: string | Record<string, string>): Splice[] {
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

function roomsOf(source: GameText): Entry[] {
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
