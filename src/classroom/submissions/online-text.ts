/** Takes the text out of what a student typed or pasted into a course system, which keeps it as HTML. */
import { PICTURE } from '../../read/documents/layout.js';

const ENTITIES = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', ensp: '  ', emsp: '    ' },
    ...{ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', ndash: '–', mdash: '—', hellip: '…', larr: '←', rarr: '→' },
  }),
);

const BLOCK = /^(?:p|div|li|ul|ol|tr|h\d|pre|blockquote|table)$/;
const UNSEEN = /^(?:head|title|script|style)$/;

/** An editor's indent button adds this many pixels. */
const INDENT_PIXELS = 30;

/** The text, with a line for each paragraph, and with its indents. */
export function onlineText(html: string): string {
  const lines: string[] = [];
  let [line, indent, unseen, preformatted, lists] = ['', '', '', 0, 0];
  const endLine = (evenIfEmpty: boolean): void => {
    if (line !== '' || evenIfEmpty) lines.push((indent + line).trimEnd());
    line = '';
  };
  for (const [piece, closing, tag] of html.matchAll(/<(\/?)([a-z][a-z\d]*)\b[^<>]*>|<![^<>]*>|[^<]+|</gi)) {
    const name = tag?.toLowerCase();
    if (unseen) {
      if (closing && name === unseen) unseen = '';
    } else if (name === undefined) {
      if (piece.startsWith('<!')) continue;
      // Between tags, a line end is only how the HTML is laid out. Spaces at the start of a line are kept: they are indents.
      const isLayout = preformatted === 0 && /^\s*[\r\n]\s*$/.test(piece);
      const text = preformatted > 0 ? piece : piece.replace(/^\r?\n/, '').replace(/\r?\n/g, ' ');
      if (!isLayout) line += decoded(text);
    } else if (name === 'br') {
      endLine(true);
    } else if (name === 'img') {
      line += PICTURE;
    } else if (name === 'td' || name === 'th') {
      line += closing ? ' |' : line === '' ? '| ' : ' ';
    } else if (UNSEEN.test(name)) {
      unseen = closing ? '' : name;
    } else if (BLOCK.test(name) && !(line.startsWith('| ') && name === 'p')) {
      endLine(false);
      const step = closing ? -1 : 1;
      if (name === 'pre') preformatted += step;
      if (name === 'ul' || name === 'ol') lists += step;
      const pixels = Number(/(?:margin|padding)-left: ?(\d{1,3})/.exec(piece)?.[1] ?? 0);
      indent = '    '.repeat(Math.min(Math.max(0, lists - 1), 20) + Math.round(pixels / INDENT_PIXELS));
    }
  }
  endLine(false);
  return `${lines.join('\n')}\n`;
}

function decoded(text: string): string {
  return text
    .replace(/&(?:#(\d{1,7})|#x([\da-f]{1,6})|(\w+));/gi, (whole, decimal?: string, hex?: string, name?: string) => {
      if (name !== undefined) return ENTITIES.get(name) ?? whole;
      const code = decimal ? Number(decimal) : Number.parseInt(hex ?? '', 16);
      return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : whole;
    })
    .replaceAll('\u00a0', ' ');
}
