/** Reads the text of an OpenDocument file, which LibreOffice and Google Docs save. */

import { attribute, descend, elements, numberIn, parseXml, readParts, type XmlElement } from './archive.js';
import { indentOf, PICTURE, tableRow, textBox } from './layout.js';
import { encrypted, withinLimits } from './limits.js';

const CONTENT = 'content.xml';
const MANIFEST = 'META-INF/manifest.xml';

/** Deleted text, comments, footnotes and the descriptions of pictures. */
const UNSEEN = new Set(['tracked-changes', 'annotation', 'note', 'desc', 'title']);
const BOXES = new Set(['text-box', 'custom-shape']);
const LONGEST_RUN_OF_SPACES = 80;

const POINTS_PER_UNIT = new Map([
  ['in', 72],
  ['cm', 72 / 2.54],
  ['mm', 72 / 25.4],
  ['pt', 1],
]);

/** The indent of each paragraph style, in points. */
type Indents = ReadonlyMap<string | undefined, number>;

/** The lines of an .odt file. */
export function odtLines(archive: Uint8Array): string[] {
  const parts = readParts(archive, [CONTENT, MANIFEST]);
  if (parts.get(MANIFEST)?.includes('encryption-data')) throw encrypted();
  const content = descend(parseXml(parts.get(CONTENT) ?? ''), 'document-content');
  const indents = new Map(
    elements(descend(content, 'automatic-styles'), 'style').map((style) => {
      const properties = descend(style, 'paragraph-properties');
      return [attribute(style, 'name'), points(properties, 'margin-left') + points(properties, 'text-indent')];
    }),
  );
  return blockLines(descend(content, 'body'), indents);
}

function points(properties: XmlElement | undefined, name: string): number {
  const unit = attribute(properties, name)?.slice(-2) ?? '';
  return (numberIn(properties, name) ?? 0) * (POINTS_PER_UNIT.get(unit) ?? 0);
}

function blockLines(container: XmlElement | undefined, indents: Indents): string[] {
  const lines = elements(container).flatMap((block) => {
    if (block.name === 'p' || block.name === 'h') return paragraphLines(block, indents);
    if (block.name === 'table-row') return tableRow(elements(block).map((cell) => blockLines(cell, indents)));
    if (block.name === 'list') return blockLines(block, indents).map((line) => `    ${line}`);
    return UNSEEN.has(block.name) ? [] : blockLines(block, indents);
  });
  return withinLimits(lines);
}

function paragraphLines(paragraph: XmlElement, indents: Indents): string[] {
  const anchored: (readonly string[])[] = [];
  const textOf = (node: XmlElement | string): string => {
    if (typeof node === 'string') return node.replace(/[\t\r\n]/g, ' ');
    if (node.name === 's') return ' '.repeat(Math.min(LONGEST_RUN_OF_SPACES, Math.abs(numberIn(node, 'c') ?? 1)));
    if (node.name === 'tab') return '\t';
    if (node.name === 'line-break') return '\n';
    if (BOXES.has(node.name)) anchored.push(textBox(blockLines(node, indents)));
    else if (node.name === 'image') anchored.push([PICTURE]);
    else if (!UNSEEN.has(node.name)) return node.children.map(textOf).join('');
    return '';
  };
  const indent = indentOf(indents.get(attribute(paragraph, 'style-name')) ?? 0);
  const lines = textOf(paragraph).split('\n');
  return [...lines.map((line) => indent + line), ...anchored.flat()];
}
