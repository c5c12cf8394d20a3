/**
 * Reads the text of a Word document as it shows on the page: with every tracked change accepted, and
 * with each paragraph's indents and automatic number, which are not in its text.
 */

import { attribute, descend, elements, numberIn, parseXml, readParts, type XmlElement } from './archive.js';
import { indentOf, PICTURE, tableRow, textBox } from './layout.js';
import { withinLimits } from './limits.js';

const STYLES = 'word/styles.xml';
const NUMBERING = 'word/numbering.xml';

/** Deleted text, the codes of fields, formatting, and the second copy of a drawing that is kept for old versions. */
const UNSEEN = new Set(['del', 'moveFrom', 'instrText', 'pPr', 'rPr', 'sdtPr', 'Fallback']);

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);

/** Word turns a typed arrow, such as -->, into a character of the Wingdings font. */
const ARROWS = new Map([
  ['F0DF', '←'],
  ['F0E0', '→'],
  ['F0E7', '←'],
  ['F0E8', '→'],
]);

type Formats = (properties: XmlElement | undefined) => ParagraphFormat;

/** The lines of the .docx file whose text is in the part called `mainPart`. */
export function docxLines(archive: Uint8Array, mainPart: string): string[] {
  const parts = readParts(archive, [mainPart, STYLES, NUMBERING]);
  const parse = (name: string): XmlElement | undefined => {
    const xml = parts.get(name);
    return xml === undefined ? undefined : parseXml(xml);
  };
  return blockLines(descend(parse(mainPart), 'document', 'body'), paragraphFormats(parse(STYLES), parse(NUMBERING)));
}

function blockLines(container: XmlElement | undefined, formats: Formats): string[] {
  const lines = elements(container).flatMap((block) => {
    if (block.name === 'p') return paragraphLines(block, formats);
    if (block.name === 'tr') return rowLines(block, formats);
    return UNSEEN.has(block.name) ? [] : blockLines(block, formats);
  });
  return withinLimits(lines);
}

function rowLines(row: XmlElement, formats: Formats): string[] {
  if (descend(row, 'trPr', 'del')) return [];
  const cells = elements(row).filter(({ name }) => name === 'tc' || name === 'sdt');
  return tableRow(cells.map((cell) => blockLines(cell, formats)));
}

/** The paragraph's own lines, then those of the text boxes and pictures anchored in it. */
function paragraphLines(paragraph: XmlElement, formats: Formats): string[] {
  const anchored: (readonly string[])[] = [];
  const textOf = (element: XmlElement): string => {
    if (element.name === 't') return element.children.filter((child) => typeof child === 'string').join('');
    if (element.name === 'sym') return ARROWS.get(attribute(element, 'char')?.toUpperCase() ?? '') ?? '';
    if (UNSEEN.has(element.name)) return '';
    if (element.name === 'txbxContent') anchored.push(textBox(blockLines(element, formats)));
    else if (element.name === 'blip' || element.name === 'imagedata') anchored.push([PICTURE]);
    else return CHARACTERS.get(element.name) ?? elements(element).map(textOf).join('');
    return '';
  };

  const text = textOf(paragraph);
  const properties = descend(paragraph, 'pPr');
  if (text === '' && descend(properties, 'rPr', 'del')) return anchored.flat();
  const { firstIndent, indent, marker } = formats(properties);
  const lines = text.split('\n').map((line, at) => (at ? indentOf(indent) : indentOf(firstIndent) + marker) + line);
  return [...(text === '' && anchored.length > 0 ? [] : lines), ...anchored.flat()];
}

/** How one paragraph starts. Indents are in points. */
export interface ParagraphFormat {
  readonly firstIndent: number;
  /** The indent of each line after a soft break. */
  readonly indent: number;
  /** "2. ", "• " or nothing. */
  readonly marker: string;
}

const TWIPS_PER_POINT = 20;
const LIST_LEVELS = 9;
/** Styles are based on other styles, and a damaged file may base one on itself. */
const LONGEST_STYLE_CHAIN = 10;

const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x'];

/**
 * Returns a function to call with the properties (`pPr`) of each paragraph, in order: it counts
 * the paragraphs of each list as it goes.
 */
function paragraphFormats(stylesPart: XmlElement | undefined, numberingPart: XmlElement | undefined): Formats {
  const styles = indexBy(elements(descend(stylesPart, 'styles'), 'style'), 'styleId');
  const lists = listLevels(descend(numberingPart, 'numbering'));
  const counts = new Map<string, number[]>();

  return (own) => {
    const inherited = styleChain(styles, setting(own, 'pStyle'));
    const membership = [own, ...inherited].map((each) => descend(each, 'numPr')).find(Boolean);
    const list = setting(membership, 'numId') ?? '';
    const depth = numberIn(descend(membership, 'ilvl'), 'val') ?? 0;
    const levels = lists.get(list) ?? [];
    const indents = measureIndents([own, descend(levels[depth], 'pPr'), ...inherited]);
    if (!levels[depth]) return { ...indents, marker: '' };

    const count = (counts.get(list) ?? []).slice(0, depth + 1);
    count[depth] = (count[depth] ?? 0) + 1;
    counts.set(list, count);
    return { ...indents, marker: marker(levels, depth, count) };
  };
}

function setting(parent: XmlElement | undefined, name: string): string | undefined {
  return attribute(descend(parent, name), 'val');
}

function indexBy(all: readonly XmlElement[], key: string): Map<string | undefined, XmlElement> {
  return new Map(all.map((element) => [attribute(element, key), element]));
}

/** The definition of each level of each list, by the list's number. */
function listLevels(numbering: XmlElement | undefined): Map<string | undefined, XmlElement[]> {
  const definitions = new Map(
    elements(numbering, 'abstractNum').map((each) => [
      attribute(each, 'abstractNumId'),
      elements(each, 'lvl').slice(0, LIST_LEVELS),
    ]),
  );
  return new Map(
    elements(numbering, 'num').map((list) => [
      attribute(list, 'numId'),
      definitions.get(setting(list, 'abstractNumId')) ?? [],
    ]),
  );
}

function styleChain(styles: ReadonlyMap<string | undefined, XmlElement>, id: string | undefined) {
  const chain: (XmlElement | undefined)[] = [];
  let style = id === undefined ? undefined : styles.get(id);
  while (style && chain.length < LONGEST_STYLE_CHAIN) {
    chain.push(descend(style, 'pPr'));
    style = styles.get(setting(style, 'basedOn') ?? '');
  }
  return chain;
}

/** Each measure comes from the first of `sources` that gives it. */
function measureIndents(sources: readonly (XmlElement | undefined)[]): Omit<ParagraphFormat, 'marker'> {
  const indents = sources.map((each) => descend(each, 'ind'));
  const first = (measure: (indent: XmlElement | undefined) => number | undefined): number =>
    (indents.map(measure).find((twips) => twips !== undefined) ?? 0) / TWIPS_PER_POINT;
  const indent = first((each) => numberIn(each, 'left') ?? numberIn(each, 'start'));
  const offset = first((each) => {
    const hanging = numberIn(each, 'hanging');
    return hanging === undefined ? numberIn(each, 'firstLine') : -hanging;
  });
  return { indent, firstIndent: indent + offset };
}

/** Fills in a level's pattern, where "%1.%2" stands for the counts of the first two levels. */
function marker(levels: readonly XmlElement[], depth: number, count: readonly number[]): string {
  if (setting(levels[depth], 'numFmt') === 'bullet') return '• ';
  const pattern = (setting(levels[depth], 'lvlText') ?? '').slice(0, 40);
  const text = pattern.replace(/%([1-9])/g, (_, digit: string) => {
    const level = levels[Number(digit) - 1];
    const start = numberIn(descend(level, 'start'), 'val') ?? 1;
    return numeral(start + (count[Number(digit) - 1] ?? 1) - 1, setting(level, 'numFmt') ?? 'decimal');
  });
  return text && `${text} `;
}

function numeral(value: number, format: string): string {
  const letter = format.endsWith('Letter') ? 'abcdefghijklmnopqrstuvwxyz'[(value - 1) % 26] : undefined;
  const text = letter ?? (format.endsWith('Roman') ? ROMAN[value - 1] : undefined) ?? String(value);
  return format.startsWith('upper') ? text.toUpperCase() : text;
}
