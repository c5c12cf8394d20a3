/** Reads the text of a Word document as it shows on the page, with every tracked change accepted. */
import { type ParagraphFormat, paragraphFormats } from './docx-formats.js';
import { indentOf, PICTURE, tableRow, textBox } from './layout.js';
import { withinLimits } from './limits.js';
import { attribute, descend, elements, parseXml, type XmlElement } from './xml.js';
import { readParts } from './zip.js';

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
