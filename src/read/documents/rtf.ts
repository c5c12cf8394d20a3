/** Reads the text of a Rich Text file, which TextEdit and WordPad save unless told otherwise. */
import { decodeText } from '../decode.js';
import { indentOf, PICTURE } from './layout.js';
import { MAX_DEPTH, markupCounter, tooDeep } from './limits.js';

/** A control word with its number, a byte in hexadecimal, an escaped symbol, a brace, or a run of text. */
const TOKEN = /\\([a-z]{1,32})(-?\d{1,9})? ?|\\'([\da-f]{2})|\\([\s\S])|([{}])|([^\\{}\r\n]+)/gi;

/** Groups that hold settings, not text. So does any group that starts with `\*`. */
const UNSEEN = /^(?:fonttbl|colortbl|stylesheet|info|pict|header.?|footer.?|footnote|fldinst|deleted|\*)$/;

const CHARACTERS = new Map(
  Object.entries({
    ...{ tab: '\t', cell: ' | ', bullet: '•', endash: '–', emdash: '—' },
    ...{ lquote: '‘', rquote: '’', ldblquote: '“', rdblquote: '”' },
    ...{ '\\': '\\', '{': '{', '}': '}', '~': ' ', _: '-' },
  }),
);
const LINE_ENDS = new Set(['par', 'line', 'row', 'page', '\n', '\r']);
const TWIPS_PER_POINT = 20;

/** The settings that a group inherits and that end with it. Indents are in twips. */
interface Group {
  unseen: boolean;
  leftIndent: number;
  firstIndent: number;
  /** How many stand-in characters follow each `\u` character, for readers that know no Unicode. */
  standIns: number;
}

/** The lines of an .rtf file. */
export function rtfLines(bytes: Uint8Array): string[] {
  const lines: string[] = [];
  const outer: Group[] = [];
  let group: Group = { unseen: false, leftIndent: 0, firstIndent: 0, standIns: 1 };
  let line = '';
  let toSkip = 0;
  const count = markupCounter();

  const endLine = (): void => {
    lines.push(line);
    line = '';
  };
  const write = (text: string): void => {
    const shown = text.slice(toSkip);
    toSkip = Math.max(0, toSkip - text.length);
    if (group.unseen || shown === '') return;
    line = (line || indentOf((group.leftIndent + group.firstIndent) / TWIPS_PER_POINT)) + shown;
  };
  const obey = (word: string, value: number): void => {
    if (word === 'pict' && lines.at(-1) !== PICTURE) lines.push(PICTURE);
    if (UNSEEN.test(word)) group.unseen = true;
    else if (LINE_ENDS.has(word) && !group.unseen) endLine();
    else if (word === 'pard') group = { ...group, leftIndent: 0, firstIndent: 0 };
    else if (word === 'li') group.leftIndent = value;
    else if (word === 'fi') group.firstIndent = value;
    else if (word === 'uc') group.standIns = Math.max(0, value);
    else if (word === 'u') {
      write(String.fromCharCode(value).replace('\u2028', '\n'));
      toSkip = group.standIns;
    } else write(CHARACTERS.get(word) ?? '');
  };

  for (const [, word, value, hex, symbol, brace, text] of new TextDecoder().decode(bytes).matchAll(TOKEN)) {
    if (!text) count();
    if (brace === '{') {
      if (outer.push({ ...group }) > MAX_DEPTH) throw tooDeep();
    } else if (brace) group = outer.pop() ?? group;
    else if (hex) write(windowsCharacter(Number.parseInt(hex, 16)));
    else if (text) write(text);
    else obey(word ?? symbol ?? '', Number(value ?? 0));
  }
  endLine();
  return lines;
}

const WINDOWS_HIGH = decodeText(Uint8Array.from({ length: 128 }, (_, at) => 128 + at));

function windowsCharacter(byte: number): string {
  return byte < 128 ? String.fromCharCode(byte) : WINDOWS_HIGH.charAt(byte - 128);
}
