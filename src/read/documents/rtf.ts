/** Reads the text of a Rich Text file, which TextEdit and WordPad save unless told otherwise. */
import { decodeText } from '../decode.js';
import { indentOf, PICTURE, tableRow } from './layout.js';
import { MAX_DEPTH, markupCounter, tooDeep } from './limits.js';

/** A control word with its number, a byte in hexadecimal, an escaped symbol, a brace, or a run of text. */
const TOKEN = /\\([a-z]{1,32})(-?\d{1,9})? ?|\\'([\da-f]{2})|\\([\s\S])|([{}])|([^\\{}\r\n]+)/gi;

/** Groups that hold settings, not text. So does any group that starts with `\*`. */
const UNSEEN = /^(?:fonttbl|colortbl|stylesheet|info|pict|(?:head|foot)er[lrf]?|footnote|fldinst|\*)$/;

const CHARACTERS = new Map(
  Object.entries({
    ...{ tab: '\t', bullet: '•', endash: '–', emdash: '—' },
    ...{ lquote: '‘', rquote: '’', ldblquote: '“', rdblquote: '”' },
    ...{ '\\': '\\', '{': '{', '}': '}', '~': ' ', _: '-' },
  }),
);
const LINE_ENDS = new Set(['par', 'line', 'page', '\n', '\r']);
const TWIPS_PER_POINT = 20;

/** The settings that a group inherits and that end with it. Indents are in twips. */
interface Group {
  unseen: boolean;
  /** Its text is hidden, or deleted by a tracked change. */
  hidden: boolean;
  leftIndent: number;
  firstIndent: number;
  /** How many stand-in characters follow each `\u` character, for readers that know no Unicode. */
  standIns: number;
}

/** The lines of an .rtf file. */
export function rtfLines(bytes: Uint8Array): string[] {
  const lines: string[] = [];
  const outer: Group[] = [];
  let group: Group = { unseen: false, hidden: false, leftIndent: 0, firstIndent: 0, standIns: 1 };
  let line = '';
  let toSkip = 0;
  let cells: string[][] = [];
  /** Where the lines of the open cell start. */
  let cellStart: number | undefined;
  const count = markupCounter();

  const endLine = (): void => {
    lines.push(line);
    line = '';
  };
  const write = (text: string): void => {
    const shown = text.slice(toSkip);
    toSkip = Math.max(0, toSkip - text.length);
    if (group.unseen || group.hidden || shown === '') return;
    line = (line || indentOf((group.leftIndent + group.firstIndent) / TWIPS_PER_POINT)) + shown;
  };
  const obey = (word: string, given: string | undefined): void => {
    const value = Number(given ?? 0);
    if (word === 'pict' && lines.at(-1) !== PICTURE) lines.push(PICTURE);
    if (UNSEEN.test(word)) group.unseen = true;
    else if (word === 'v' || word === 'deleted') group.hidden = given !== '0';
    else if (word === 'plain') group.hidden = false;
    else if (word === 'intbl') cellStart ??= lines.length;
    else if (word === 'cell' && !group.unseen) {
      endLine();
      cells.push(lines.splice(cellStart ?? -1));
      cellStart = lines.length;
    } else if (word === 'row') {
      for (const each of tableRow(cells)) lines.push(each);
      [cells, cellStart] = [[], undefined];
    } else if (LINE_ENDS.has(word) && !group.unseen && !group.hidden) endLine();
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
    else obey(word ?? symbol ?? '', value);
  }
  endLine();
  return lines.concat(cells.flat());
}

const WINDOWS_HIGH = decodeText(Uint8Array.from({ length: 128 }, (_, at) => 128 + at));

function windowsCharacter(byte: number): string {
  return byte < 128 ? String.fromCharCode(byte) : WINDOWS_HIGH.charAt(byte - 128);
}
