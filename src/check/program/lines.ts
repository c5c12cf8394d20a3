/**
 * Finds the lines that are worth typing at a prompt, with no list of commands. It types made-up words
 * in letters that the program never uses. When a piece of one is compared with something, that
 * something is put in its place, and the new line is typed too.
 *
 * "αβγ δεζ" meets `words[0] == 'go'`, which gives "go δεζ". That meets `words[1] in exits`, which gives "go north".
 */
import type { Watcher } from '../../python/machine/heap.js';
import { locationOf, outside } from '../../python/machine/outside.js';
import { addTo } from '../../world/lists.js';
import type { ProgramText } from './text.js';

/** Letters with a simple capital. Sigma has two small forms, so it is left out. */
const LETTERS = 'αβγδεζηθικλμνξοπρτυφχψωабвгдежзиклмнопрстуфхцчшщыэюяաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ';
const WORD_LENGTH = 3;
const WORDS = 4;

/** The made-up number. It is too large for a `number`, so the machine notices each use of it. */
const NUMBER = 100_000_000_000_000_000_007n;
/** A range of numbers is tried in full up to this width. */
const WIDEST_RANGE = 130;
/** What is typed at one prompt in one state. A program that draws out more is not searched in full. */
const MOST_LINES = 600;
const MOST_REMEMBERED = 2000;

const NONE: readonly string[] = [];
const UNTRACEABLE = 'it uses what is typed in a way that I cannot work back from';

/** How unlikely a player is to type a line. Of several that do the same, the least odd is shown. */
export const ODDNESS = { plain: 0, recased: 1, part: 2, blank: 3, madeUp: 4 } as const;

type Test = Parameters<Watcher['compared']>[2];

/** A line to type. */
export interface Line {
  readonly text: string;
  readonly oddness: number;
}

/** The made-up words of one prompt. Prompts have different ones, so a word that is compared later shows where it was typed. */
export interface Prompt {
  readonly words: readonly string[];
  /** Finds any of its letters, or the made-up number. */
  readonly own: RegExp;
  /** Lines that a later turn has shown to be worth typing here. */
  readonly extras: Map<string, Line>;
  /** By a line, and then by what a piece of it was compared with: that piece, and the lines that follow. */
  readonly made: Map<string, Map<string, { found: string; lines: readonly string[] }[]>>;
  /** What is typed first in each state. */
  readonly first: readonly string[];
}

/** A line with made-up words, which the program may have kept. */
export interface Typed {
  readonly prompt: Prompt;
  readonly line: Line;
}

/** The made-up words of one program. */
export class Vocabulary {
  /** Finds any made-up letter, or the number. */
  readonly madeUp: RegExp;
  /** How many extras the prompts have. */
  learnt = 0;
  private readonly letters: string[];
  private readonly runs: RegExp;
  private readonly prompts = new Map<object, Prompt>();

  constructor(readonly source: ProgramText) {
    const used = source.texts.join('').toLowerCase();
    this.letters = [...LETTERS].filter((letter) => !used.includes(letter));
    this.madeUp = finderOf(this.letters);
    this.runs = new RegExp(`[${this.letters.join('')}]+`, 'gi');
  }

  /** The same as `madeUp.test`, and quicker for the many short texts in plain letters. */
  isMadeUp(text: string): boolean {
    if (text.length > 20) return this.madeUp.test(text);
    for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) > 255) return this.madeUp.test(text);
    return false;
  }

  /** Whether the program leaves enough letters to make words of. */
  get isEnough(): boolean {
    return this.letters.length >= WORDS * WORD_LENGTH;
  }

  promptAt(site: object): Prompt {
    let prompt = this.prompts.get(site);
    if (!prompt) {
      const size = WORDS * WORD_LENGTH;
      const from = size * (this.prompts.size % Math.max(1, Math.floor(this.letters.length / size)));
      const letters = this.letters.slice(from, from + size);
      const words = Array.from({ length: WORDS }, (_, at) =>
        letters.slice(at * WORD_LENGTH, (at + 1) * WORD_LENGTH).join(''),
      );
      const first = [...new Set([1, 2, 3, ...this.source.wordCounts])].map((count) =>
        Array.from({ length: count }, (_, at) => words[Math.min(at, WORDS - 1)]).join(' '),
      );
      prompt = { words, own: finderOf(letters), extras: new Map(), made: new Map(), first };
      this.prompts.set(site, prompt);
    }
    return prompt;
  }

  /** The runs of made-up letters in a text, in small letters. */
  wordsIn(text: string): string[] {
    return text.toLowerCase().match(this.runs) ?? [];
  }

  /** The lines with an ordinary made-up word for each of ours. The same word always becomes the same. */
  plainly(lines: readonly string[]): string[] {
    const names = ['xyzzy', 'plugh', 'frotz', 'zorkmid', 'blorple', 'gnusto', 'rezrov'];
    const given = new Map<string, string>();
    const rename = (word: string): string => {
      if (!given.has(word)) given.set(word, names[given.size % names.length] as string);
      return given.get(word) as string;
    };
    return lines.map((line) => line.replaceAll(String(NUMBER), '999').replace(this.runs, rename));
  }

  /** The same letter for letter, for a program that counts or slices them. */
  plainlyInPlace(lines: readonly string[]): string[] {
    return lines.map((line) => line.replace(this.runs, (run) => 'x'.repeat(run.length)));
  }
}

function finderOf(letters: readonly string[]): RegExp {
  const all = letters.join('');
  return new RegExp(`[${all}${all.toUpperCase()}]|${NUMBER}`);
}

/** The lines for one prompt in one state. Run each of `lines` with this as the watcher: the list grows as it is walked. */
export class LineFinder implements Watcher {
  readonly lines = new Map<string, Line>();
  heard = 0;
  private current: Line = { text: '', oddness: ODDNESS.blank };
  /** By line: the searches for a word that had failed for the line that it was made from. */
  private readonly inherited = new Map<string, readonly string[]>();
  private failed = NONE;
  private gap: string | undefined;
  /** By line: the text in which a piece of it was sought, and of which any part would have done. */
  private readonly wholes = new Map<string, string>();
  /** By instruction: whether any line had more than blanks at the position that it takes. */
  private readonly slices = new Map<unknown, boolean>();

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly prompt: Prompt | undefined,
    private readonly earlier: readonly Typed[],
  ) {
    if (!prompt) return;
    for (const text of prompt.first) this.add(text, ODDNESS.plain);
    for (const text of ['', ' ']) this.add(text, ODDNESS.blank);
    for (const { text, oddness } of prompt.extras.values()) this.add(text, oddness);
  }

  /** Why the lines may not have covered all that could be typed. */
  get shortfall(): string | undefined {
    return this.gap ?? ([...this.slices.values()].includes(false) ? UNTRACEABLE : undefined);
  }

  /** Call before each line is run. */
  begin(line: Line): void {
    this.current = line;
    this.failed = this.inherited.get(line.text) ?? NONE;
  }

  /** Adds a line that did something in other letter cases too, in case the program keeps what was typed. */
  recase({ text, oddness }: Line): void {
    if (oddness !== ODDNESS.plain) return;
    const [, verb = '', rest = ''] = /^(\S+ )?(.*)$/s.exec(text) ?? [];
    for (const other of [rest.toLowerCase(), titled(rest), ...this.vocabulary.source.spellingsOf(rest)])
      this.add(verb + other, ODDNESS.recased);
  }

  compared(text: string, other: string, how: Test): void {
    const { madeUp } = this.vocabulary;
    const isText = this.vocabulary.isMadeUp(text);
    const isOther = this.vocabulary.isMadeUp(other);
    if (isText || isOther) this.heard++;
    if (!isText && !isOther) this.comparedPlainly(text, other, how);
    else if (how === 'equals') {
      if (isText) this.replace(text, other);
      if (isOther) this.replace(other, text);
    } else if (isText) {
      if (this.vocabulary.source.countsAt(locationOf(outside.caller))) this.gap ??= UNTRACEABLE;
      // A line that has gained a word still lacks those that were sought before it, and gains nothing by them.
      if (this.failed.includes(how + other) && this.prompt?.own.test(text)) return;
      this.failed = [...this.failed, how + other];
      const gap = /^\s|\s$/.test(other) || !/\p{L}/u.test(other) ? '' : ' ';
      const word = text.split(/\s/).find((each) => madeUp.test(each)) ?? '';
      const spare = this.prompt?.words.findLast((each) => !this.current.text.includes(each)) ?? word;
      const joined =
        how === 'ends'
          ? text + gap + other
          : how === 'contains'
            ? text.replace(word, () => word + gap + other + (gap ? '' : spare))
            : other + gap + text;
      // What is sought may be the separator of several parts.
      const counts = text === word && other.trim() !== '' ? this.vocabulary.source.wordCounts : [];
      const parted = [other + text, ...counts.map((count) => Array(count).fill(word).join(other))];
      // "get αβγ" is better followed by "get rope" than by "rope get αβγ".
      const filled = how === 'contains' && gap && word !== text ? [text.replace(word, () => other)] : [];
      if (text.length < 60)
        for (const value of [other, ...filled, joined, ...(how === 'contains' && !gap ? parted : [])])
          this.replace(text, value);
    } else {
      const known = this.lines.size;
      this.replace(other, text);
      // Only the first words of a name may be tested, while all of them are counted or kept.
      const from = this.current.text.toLowerCase().indexOf(other.toLowerCase());
      if (from !== -1) this.replace(this.current.text.slice(from), text);
      const parts =
        how === 'ends'
          ? [text.slice(-1)]
          : [
              text.slice(0, Math.ceil(text.length / 2)),
              ...(how === 'contains' ? partsOf(text, other.length === 1) : []),
            ];
      for (const part of parts) this.replace(other, part, ODDNESS.part);
      if (how === 'contains' && this.lines.size > known)
        for (const line of [...this.lines.keys()].slice(known)) this.wholes.set(line, text);
    }
  }

  /** A piece that has passed one test, and so is made up no more, may still have been typed otherwise to pass the next. */
  private comparedPlainly(text: string, other: string, how: Test): void {
    const line = this.current.text;
    const whole = this.wholes.size > 0 ? this.wholes.get(line) : undefined;
    if (how === 'equals' ? text.length === other.length : text.length <= line.length) {
      const small = text.toLowerCase();
      const sought = other.toLowerCase();
      if (how === 'equals' ? small === sought : small.includes(sought) && line.toLowerCase().includes(small))
        for (const spelling of how === 'equals' ? [text, other] : [other])
          this.respell(other, spelling, ODDNESS.recased);
    }
    if (whole !== undefined && text !== '' && other !== '' && line.includes(text) && whole.includes(text)) {
      const [at, from] = [whole.indexOf(other), whole.indexOf(text)];
      const reach = how === 'ends' ? whole.slice(from, at + other.length) : whole.slice(at, from + text.length);
      if (at !== -1) for (const part of [other, reach]) this.respell(text, part, ODDNESS.part);
    }
    // Where the made-up letters may have been thrown away, whatever is sought is worth typing.
    if (this.gap === UNTRACEABLE && how === 'equals' && this.current.oddness !== ODDNESS.blank)
      for (const [piece, word] of [
        [text, other],
        [other, text],
      ] as const)
        if (piece.trim() === '' && word.length < 30)
          this.add(
            line.replace(/\S+$/, () => word),
            ODDNESS.plain,
          );
  }

  private respell(piece: string, spelling: string, oddness: number): void {
    const whole = this.wholes.get(this.current.text);
    this.heard++;
    for (const line of replaced(this.current.text, piece, spelling, this.vocabulary.madeUp))
      if (this.add(line, this.current.oddness || oddness) && whole !== undefined) this.wholes.set(line, whole);
  }

  sliced(text: string, part: string): void {
    if (!this.vocabulary.madeUp.test(text)) return;
    this.slices.set(outside.caller, this.slices.get(outside.caller) === true || part.trim() !== '');
  }

  examined(text: string, how: Parameters<Watcher['examined']>[1]): void {
    const { madeUp, source } = this.vocabulary;
    if (how === 'case' && !madeUp.test(text) && this.current.text.includes(text))
      for (const spelling of [text.toUpperCase(), text.toLowerCase(), titled(text)])
        this.compared(text, spelling, 'equals');
    if (!madeUp.test(text) || (how === 'number' && text.includes(String(NUMBER)))) return;
    this.heard++;
    if (how === 'number') {
      // A letter or two that are cut from a line have no room for the made-up number.
      const short = text.length < WORD_LENGTH ? this.shortNumbers([text.length]) : [];
      for (const number of [NUMBER, 1, 2, 0, -1, ...short, -NUMBER]) this.replace(text, String(number));
      if (source.readsFloats) this.gap ??= 'not every number with a decimal point was typed';
    } else if (how !== 'length') this.gap ??= UNTRACEABLE;
    else this.resize(text, source.lengthsTestedAt(locationOf(outside.caller)));
  }

  /** Tries a text that has one made-up word, or the number, at each of these lengths. */
  private resize(text: string, lengths: readonly number[]): void {
    if (text.includes(String(NUMBER))) {
      // Only the made-up number is followed through the program, and it is too long to pass such a test.
      for (const number of this.shortNumbers(lengths)) this.replace(String(NUMBER), number);
      if (lengths.some((length) => length > 2)) this.gap ??= 'not every number was typed';
      return;
    }
    const [word, another] = this.vocabulary.wordsIn(text);
    if (!word || another || !this.prompt?.words.includes(word)) return;
    for (const length of lengths.map((each) => each - text.length + word.length))
      if (length > 0) this.replace(word, (word[0] as string).repeat(length));
  }

  private shortNumbers(lengths: readonly number[]): string[] {
    const written = this.vocabulary.source.numbers.filter(({ length }) => lengths.includes(length));
    return [...'0123456789', ...written, ...lengths.map((length) => '1'.repeat(length))];
  }

  measured(value: bigint, least?: number, most?: number): void {
    this.heard++;
    const typed = value < 0 ? -NUMBER : NUMBER;
    const shift = Number(value - typed);
    if (Math.abs(shift) > 1e6) return;
    const [from, to] = [Math.floor(least ?? 0) - shift - 1, Math.ceil(most ?? 0) - shift + 1];
    const isNarrow = Math.max(to, 0) - Math.min(from, 0) <= WIDEST_RANGE;
    if (least === undefined || !isNarrow) this.gap ??= 'not every number was typed';
    const numbers = isNarrow
      ? Array.from({ length: Math.max(to, 0) - Math.min(from, 0) + 1 }, (_, at) => Math.min(from, 0) + at)
      : [from, from + 1, to - 1, to];
    for (const number of numbers) this.replace(String(typed), String(number));
  }

  /** Puts `value` where `piece` came from: in this line, or in one that was typed before. */
  private replace(found: string, wanted: string, oddness: number = ODDNESS.plain): void {
    const { vocabulary, current, prompt } = this;
    // The same tests come up in every state.
    const made = prompt?.made.get(current.text);
    for (const known of made?.get(wanted) ?? [])
      if (known.found === found) return void this.addMade(known.lines, oddness);
    // A line that is read from standard input keeps its end.
    const end = found.endsWith('\n') && wanted.endsWith('\n') ? -1 : undefined;
    const [piece, value] = [found.slice(0, end), wanted.slice(0, end)];
    if (/[\r\n]/.test(value) || value.length > 200) return;
    const lines = prompt?.own.test(piece) ? replaced(current.text, piece, value, vocabulary.madeUp) : [];
    this.addMade(lines, oddness);
    if (lines.length > 0 && current.text.toLowerCase().includes(piece.toLowerCase())) {
      const kept = made ?? new Map();
      if (kept.size < MOST_LINES) addTo(kept, wanted, { found, lines: [...new Set(lines)] });
      if (prompt && prompt.made.size < MOST_REMEMBERED) prompt.made.set(current.text, kept);
    } else if (!this.isTraceable(piece)) {
      this.gap ??= UNTRACEABLE;
      // Answers to several prompts may have been joined into one command.
      for (const word of vocabulary.wordsIn(piece).filter((each) => each !== piece.toLowerCase()))
        for (const part of value.split(' ')) this.replace(word, part, oddness);
    }
    for (const { prompt: origin, line } of lines.length > 0 ? [] : this.earlier) {
      for (const text of origin.own.test(piece) ? replaced(line.text, piece, value, vocabulary.madeUp) : []) {
        if (origin.extras.has(text)) continue;
        if (origin.extras.size >= MOST_LINES / 2) this.gap ??= 'there are too many lines to try';
        else vocabulary.learnt += Math.sign(origin.extras.set(text, { text, oddness }).size);
      }
    }
  }

  private addMade(lines: readonly string[], oddness: number): void {
    for (const text of lines)
      if (this.add(text, Math.max(oddness, this.current.oddness % ODDNESS.madeUp)) && this.failed !== NONE)
        this.inherited.set(text, this.failed);
  }

  /** Whether the made-up letters of a piece come from one line, in the order in which they were typed. */
  private isTraceable(piece: string): boolean {
    const lettersOf = (text: string): string => this.vocabulary.wordsIn(text).join('');
    if (this.current.text.includes(piece)) return true;
    const origins = [
      this.current.text,
      ...this.earlier.flatMap(({ prompt, line }) => [line.text, prompt.words.join('')]),
    ];
    const letters = lettersOf(piece);
    return origins.some((text) => lettersOf(text).includes(letters));
  }

  private add(text: string, given: number): boolean {
    if (this.lines.has(text)) return false;
    if (this.lines.size >= MOST_LINES) this.gap ??= 'there are too many lines to try';
    const oddness = this.vocabulary.isMadeUp(text)
      ? ODDNESS.madeUp + given
      : text === '' || text !== text.trim()
        ? ODDNESS.blank
        : given;
    return this.lines.size < MOST_LINES && this.lines.set(text, { text, oddness }).size > 0;
  }
}

function titled(text: string): string {
  return text.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase());
}

/** Parts of a text that a player might type for it: its words, and its letters if it is one word and a letter is sought, or a short list such as "nsew". */
function partsOf(text: string, isLetterSought: boolean): string[] {
  const words = text.split(/[\s,/]+/).filter(Boolean);
  if (words.length > 1) return words.slice(0, 8);
  return isLetterSought || /^([nsewud]+|[yn]+|\d+|[a-f]{2,6})$/i.test(text) ? [...new Set(text)] : [];
}

/** A line with `value` where `piece` was taken from. The piece may have changed case, or been joined to other text. */
function replaced(line: string, piece: string, value: string, madeUp: RegExp): string[] {
  const [text, sought] = [line.toLowerCase(), piece.toLowerCase()];
  let [from, to, put] = [text.indexOf(sought), text.indexOf(sought) + sought.length, [value]];
  if (from === -1) {
    const own = [...sought].flatMap((letter, at) => (madeUp.test(letter) ? [at] : []));
    const [first = 0, last = 0] = [own[0], own.at(-1)];
    const [before, after] = [sought.slice(0, first), sought.slice(last + 1)];
    [from, to] = [text.indexOf(sought[first] as string), text.lastIndexOf(sought[last] as string) + 1];
    if (
      own.length === 0 ||
      from === -1 ||
      to <= from ||
      !value.toLowerCase().startsWith(before) ||
      !value.toLowerCase().endsWith(after)
    )
      return [];
    const core = value.slice(before.length, value.length - after.length);
    put = [core, core.replaceAll('_', ' ')];
  }
  // A piece that is part of a word, as `command[:2]` is, is also tried in place of the whole word.
  let [start, end] = [from, to];
  while (start > 0 && madeUp.test(text[start - 1] as string)) start--;
  while (end < text.length && madeUp.test(text[end] as string)) end++;
  const isGlued = start > 0 && start < from + 1 && text[start - 1] !== ' ' && /\p{L}/u.test(text[start - 1] as string);
  return put.flatMap((each) => [
    line.slice(0, start) + each + line.slice(end),
    line.slice(0, from) + each + line.slice(to),
    // `command[3:]` starts at the space after a made-up word, where the player's verb is a letter shorter.
    ...(from === 'go '.length && text[from] === ' ' && each[0] !== ' ' ? [`go ${each}${line.slice(to)}`] : []),
    ...(isGlued ? [`${line.slice(0, start)} ${each}${line.slice(end)}`] : []),
  ]);
}
