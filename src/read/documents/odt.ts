/** Reads the text of an OpenDocument file, which LibreOffice and Google Docs save. */

import { attribute, descend, elements, numberIn, parseXml, pointsIn, readParts, type XmlElement } from './archive.js';
import { emptyCells, indentOf, numeral, PICTURE, tableRow, textBox } from './layout.js';
import { encrypted, LONGEST_STYLE_CHAIN, withinLimits } from './limits.js';

const CONTENT = 'content.xml';
const STYLES = 'styles.xml';
const MANIFEST = 'META-INF/manifest.xml';

/** Deleted text, comments, footnotes, the descriptions of pictures, and a copy of a list's number. */
const UNSEEN = new Set(['tracked-changes', 'annotation', 'note', 'desc', 'title', 'number']);
const BOXES = new Set(['text-box', 'custom-shape']);
const LONGEST_RUN_OF_SPACES = 80;
const LIST_LEVELS = 10;
const LONGEST_AFFIX = 10;

/** What a style does, with what it inherits. Indents are in points. */
interface Style {
  readonly indent: number;
  /** How much further in the first line starts. */
  readonly offset: number;
  readonly isHidden: boolean | undefined;
}

interface Styles {
  readonly text: ReadonlyMap<string | undefined, Style>;
  /** The levels of each style of list. */
  readonly lists: ReadonlyMap<string | undefined, readonly XmlElement[]>;
  /** The last number of each style's outermost list, from which another may go on. */
  readonly counts: Map<string | undefined, number>;
}

/** The list that something is in. */
type List = { readonly style: string | undefined; readonly depth: number };

/** The lines of an .odt file. */
export function odtLines(archive: Uint8Array): string[] {
  const parts = readParts(archive, [CONTENT, STYLES, MANIFEST]);
  if (parts.get(MANIFEST)?.includes('encryption-data')) throw encrypted();
  const content = descend(parseXml(parts.get(CONTENT) ?? ''), 'document-content');
  const named = descend(parseXml(parts.get(STYLES) || '<none/>'), 'document-styles', 'styles');
  return blockLines(
    descend(content, 'body'),
    stylesOf([...elements(named), ...elements(descend(content, 'automatic-styles'))]),
  );
}

function stylesOf(all: readonly XmlElement[]): Styles {
  const byName = (kind: string) =>
    new Map(all.filter(({ name }) => name === kind).map((each) => [attribute(each, 'name'), each]));
  const styles = byName('style');
  const resolve = (style: XmlElement | undefined, depth: number): Style | undefined => {
    if (!style || depth > LONGEST_STYLE_CHAIN) return undefined;
    const parent = resolve(styles.get(attribute(style, 'parent-style-name') ?? ''), depth + 1);
    const paragraph = descend(style, 'paragraph-properties');
    const display = attribute(descend(style, 'text-properties'), 'display');
    return {
      indent: pointsIn(paragraph, 'margin-left') ?? parent?.indent ?? 0,
      offset: pointsIn(paragraph, 'text-indent') ?? parent?.offset ?? 0,
      isHidden: display === undefined ? parent?.isHidden : display === 'none',
    };
  };
  return {
    text: new Map([...styles].map(([name, style]) => [name, resolve(style, 0) as Style])),
    lists: new Map([...byName('list-style')].map(([name, style]) => [name, elements(style).slice(0, LIST_LEVELS)])),
    counts: new Map(),
  };
}

function blockLines(container: XmlElement | undefined, styles: Styles, list?: List): string[] {
  const lines = elements(container).flatMap((block) => {
    if (block.name === 'p' || block.name === 'h') return paragraphLines(block, styles);
    if (block.name === 'table-row') return rowLines(block, styles);
    if (block.name === 'list') return listLines(block, styles, list);
    return UNSEEN.has(block.name) || attribute(block, 'display') === 'none' ? [] : blockLines(block, styles, list);
  });
  return withinLimits(lines);
}

function rowLines(row: XmlElement, styles: Styles): string[] {
  return tableRow(
    elements(row).flatMap((cell, _, { length }) => {
      const lines = blockLines(cell, styles);
      return [lines, ...emptyCells((numberIn(cell, 'number-columns-repeated') ?? 1) - 1, length).map(() => lines)];
    }),
  );
}

function listLines(list: XmlElement, styles: Styles, outer: List | undefined): string[] {
  const [style, depth] = [attribute(list, 'style-name') ?? outer?.style, outer ? outer.depth + 1 : 0];
  const level = styles.lists.get(style)?.[depth];
  const goesOn = !outer && (attribute(list, 'continue-numbering') === 'true' || attribute(list, 'continue-list'));
  let count = (goesOn && styles.counts.get(style)) || (numberIn(level, 'start-value') ?? 1) - 1;
  const lines = elements(list).flatMap((item) => {
    const isMarked = item.name === 'list-item' && elements(item)[0]?.name !== 'list';
    if (isMarked) count = numberIn(item, 'start-value') ?? count + 1;
    const marker = isMarked ? markerOf(level, count) : '';
    return blockLines(item, styles, { style, depth }).map(
      (line, at) => `    ${at ? line : line.replace(/^\s*/, (lead) => lead + marker)}`,
    );
  });
  if (!outer) styles.counts.set(style, count);
  return withinLimits(lines);
}

function markerOf(level: XmlElement | undefined, count: number): string {
  const sample = attribute(level, 'num-format');
  if (!sample) return level?.name === 'list-level-style-bullet' ? '• ' : '';
  const affix = (name: string): string => attribute(level, name)?.slice(0, LONGEST_AFFIX) ?? '';
  return `${affix('num-prefix')}${numeral(count, sample)}${affix('num-suffix')} `;
}

function paragraphLines(paragraph: XmlElement, styles: Styles): string[] {
  const anchored: (readonly string[])[] = [];
  const styleOf = (element: XmlElement): Style | undefined => styles.text.get(attribute(element, 'style-name') ?? '');
  let hasHidden = false;
  const textOf = (node: XmlElement | string, isHidden: boolean): string => {
    if (typeof node !== 'string' && (node === paragraph || node.name === 'span')) {
      return node.children.map((child) => textOf(child, styleOf(node)?.isHidden ?? isHidden)).join('');
    }
    hasHidden ||= isHidden;
    if (isHidden) return '';
    if (typeof node === 'string') return node.replace(/[\t\r\n]/g, ' ');
    if (node.name === 's') return ' '.repeat(Math.min(LONGEST_RUN_OF_SPACES, Math.abs(numberIn(node, 'c') ?? 1)));
    if (node.name === 'tab') return '\t';
    if (node.name === 'line-break') return '\n';
    if (BOXES.has(node.name)) anchored.push(textBox(blockLines(node, styles)));
    else if (node.name === 'image') anchored.push([PICTURE]);
    else if (!UNSEEN.has(node.name) && attribute(node, 'is-hidden') !== 'true')
      return node.children.map((child) => textOf(child, false)).join('');
    return '';
  };
  const { indent = 0, offset = 0 } = styleOf(paragraph) ?? {};
  const text = textOf(paragraph, false);
  if (text === '' && (hasHidden || anchored.length > 0)) return anchored.flat();
  return [...text.split('\n').map((line, at) => indentOf(at ? indent : indent + offset) + line), ...anchored.flat()];
}
