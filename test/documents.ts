/** Builds small documents for tests. */
import { strToU8, zipSync } from 'fflate';

export const zip = (parts) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
export const docx = (body, parts = {}) =>
  zip({ 'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`, ...parts });
export const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
export const paragraph = (text, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${run(text)}</w:p>`;
export const odt = (body, styles = '', named = '') =>
  zip({
    'styles.xml': `<o:document-styles><o:styles>${named}</o:styles></o:document-styles>`,
    'content.xml': `<o:document-content><o:automatic-styles>${styles}</o:automatic-styles><o:body>${body}</o:body></o:document-content>`,
  });
export const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

const shown = (x, y, text) => `BT /F 12 Tf ${x} ${y} Td (${text.replace(/[()\\]/g, '\\$&')}) Tj ET`;

/** A PDF whose pages each show some `[x, y, text]` in a font 7.2 points wide, and draw what any plain strings say. */
export function pdf(pages, trailer = '') {
  const objects = pages.flatMap((runs, at) => {
    const content = runs.map((run) => (typeof run === 'string' ? run : shown(...run))).join('\n');
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * at} 0 R>>`,
      `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    ];
  });
  const all = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Courier>>',
    ...objects,
  ];
  const body = all.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return latin1(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF`);
}
