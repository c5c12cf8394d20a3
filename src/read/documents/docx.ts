/**
 * Reads the text of a Word document as it shows on the page: with every tracked change accepted, with
 * no hidden text, and with each paragraph's indents and automatic number.
 */

import { wordMap } from '../diagram/word-map.js';
import { attribute, descend, elements, numberIn, parseXml, readParts, type XmlElement } from './archive.js';
import { type Formats, formatsOf } from './docx-formats.js';
import { emptyCells, indentOf, PICTURE, SHAPE, tableRow, textBox } from './layout.js';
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

/** The lines of the .docx file whose text is in the part called `mainPart`. */
export function docxLines(archive: Uint8Array, mainPart: string): string[] {
  const parts = readParts(archive, [mainPart, STYLES, NUMBERING]);
  const parse = (name: string): XmlElement | undefined => {
    const xml = parts.get(name);
    return xml === undefined ? undefined : parseXml(xml);
  };
  const body = descend(parse(mainPart), 'document', 'body');
  const [styles, numbering] = [parse(STYLES), parse(NUMBERING)];
  const blocks = blocksOf(body, formatsOf(styles, numbering));
  // Reading a shape's text a second time must not move the document's own numbering on.
  const formats = formatsOf(styles, numbering);
  const isDrawn = (line: string): boolean => line.startsWith(SHAPE);
  const map = wordMap(
    blocks.map(({ element, lines }) => ({ element, text: lines.filter((it) => !isDrawn(it)).join('\n') })),
    (shape) => blockLines(descend(shape, 'txbx', 'txbxContent'), formats),
  );
  const [first] = map?.paragraphs ?? [];
  const lines = blocks.flatMap(({ lines }, at) => [
    ...(map?.paragraphs.has(at) ? lines.filter((line) => !isDrawn(line)) : lines),
    ...(map && at === first ? map.listing.split('\n') : []),
  ]);
  return withinLimits(lines);
}

/** The paragraphs and table rows in an element, whatever else is wrapped around them. */
function blocksIn(container: XmlElement | undefined, found: XmlElement[] = []): XmlElement[] {
  for (const block of elements(container)) {
    if (block.name === 'p' || block.name === 'tr') found.push(block);
    else if (!UNSEEN.has(block.name)) blocksIn(block, found);
  }
  return found;
}

function blockLines(container: XmlElement | undefined, formats: Formats): string[] {
  return withinLimits(blocksOf(container, formats).flatMap(({ lines }) => lines));
}

/** Each block with its lines. A paragraph whose mark is deleted or hidden runs on into the next. */
function blocksOf(container: XmlElement | undefined, formats: Formats): { element: XmlElement; lines: string[] }[] {
  let joined: XmlElement[] = [];
  const linesOf = (block: XmlElement, at: number, blocks: readonly XmlElement[]): string[] => {
    if (block.name === 'tr') return rowLines(block, formats);
    joined.push(block);
    if (blocks[at + 1]?.name === 'p' && hasNoMark(block, formats)) return [];
    const paragraphs = joined;
    joined = [];
    return paragraphLines(paragraphs, formats);
  };
  return blocksIn(container).map((element, at, blocks) => ({ element, lines: linesOf(element, at, blocks) }));
}

function hasNoMark(paragraph: XmlElement, formats: Formats): boolean {
  const properties = descend(paragraph, 'pPr');
  const mark = descend(properties, 'rPr');
  return !!(descend(mark, 'del') ?? descend(mark, 'moveFrom')) || formats.isHidden(mark, properties);
}

function rowLines(row: XmlElement, formats: Formats): string[] {
  if (descend(row, 'trPr', 'del')) return [];
  const count = (parent: XmlElement, ...path: string[]): number => numberIn(descend(parent, ...path), 'val') ?? 0;
  const cells = elements(row)
    .filter(({ name }) => name === 'tc' || name === 'sdt')
    .flatMap((cell, _, { length }) => [
      blockLines(cell, formats),
      ...emptyCells(count(cell, 'tcPr', 'gridSpan') - 1, length),
    ]);
  return tableRow([...emptyCells(count(row, 'trPr', 'gridBefore')), ...cells]);
}

/** The lines of paragraphs that show as one, then those of the text boxes and pictures anchored in them. */
function paragraphLines(paragraphs: readonly XmlElement[], formats: Formats): string[] {
  const anchored: (readonly string[])[] = [];
  const textOf = (element: XmlElement, properties: XmlElement | undefined): string => {
    if (element.name === 't') return element.children.filter((child) => typeof child === 'string').join('');
    if (element.name === 'sym') return ARROWS.get(attribute(element, 'char')?.toUpperCase() ?? '') ?? '';
    if (UNSEEN.has(element.name)) return '';
    if (element.name === 'r' && formats.isHidden(descend(element, 'rPr'), properties)) return '';
    if (element.name === 'txbxContent') anchored.push(textBox(blockLines(element, formats)));
    else if (element.name === 'blip' || element.name === 'imagedata') anchored.push([PICTURE]);
    else
      return (
        CHARACTERS.get(element.name) ??
        elements(element)
          .map((each) => textOf(each, properties))
          .join('')
      );
    return '';
  };

  const texts = paragraphs.map((paragraph) => textOf(paragraph, descend(paragraph, 'pPr')));
  const text = texts.join('');
  const leader = paragraphs.at(texts.findIndex(Boolean)) as XmlElement;
  if (text === '' && hasNoMark(leader, formats)) return anchored.flat();
  const { firstIndent, indent, marker } = formats.startOf(descend(leader, 'pPr'));
  const lines = text.split('\n').map((line, at) => (at ? indentOf(indent) : indentOf(firstIndent) + marker) + line);
  return [...(text === '' && anchored.length > 0 ? [] : lines), ...anchored.flat()];
}
