/**
 * Tells a line that wrapped from one that its author ended. A line with room left for the next word was
 * ended. Those lines show how this PDF ends a line: with a space or without, with a wider gap, with a new
 * tag. A full line that differs from them has wrapped. Only where the page gives no sign do the words decide.
 */
import type { Sureness } from '../doubt.js';
import { dropBetween, type Line, MARKER, startsStep } from './lines.js';

/** Where lines must wrap, in points. A PDF does not say, so it lies somewhere from `least` to `most`. */
export interface RightMargin {
  readonly least: number;
  readonly most: number;
}

/** Lines that run on from one another, and the margins that they have. */
export interface Passage {
  readonly lines: readonly Line[];
  readonly rightMargin: (line: Line) => RightMargin;
}

/** One line as it was typed. */
export interface Typed {
  readonly first: Line;
  last: Line;
  text: string;
  sureness: Sureness;
}

/** How the lines that were certainly ended look, and so what a wrap can be told by. */
export interface Habits {
  readonly spaceMeansWrap: boolean;
  readonly tagMeansWrap: boolean;
  readonly wrapsKeepSpace: boolean;
}

/** A sign that fewer than this share of ended lines have is a sign of a wrap. */
const RARE = 0.25;
/** How many lines on each side show the spacing in force. */
const NEARBY = 6;
/** Only this much of the end of a line is searched for an open quote or bracket. */
const LONGEST_LINE = 2000;

const DANGLING =
  /(?:[-+*/=<>&|%(,[{]|["'”’]:|\b(?:a|an|the|and|or|not|in|is|to|of|with|from|for|by|at|on|that|into|your|their|has|are|if|than|equals))$/i;
const CONTINUING = /^(?:[+=<>!&|%,.:)\]]|(?:and|or|not in|in|is|to|of|from|than)\b(?! .* import )|then$)/i;
/** A line may be broken with no space after a hyphen or a slash, and between brackets. */
const SPLIT_WORD = /\S[-–—/\\]\n|[)\]]\n[([]/;
/** It may be broken at these too, but more often a space stood there. */
const MAYBE_SPLIT_WORD = /[!?|}]\n[^'")\]]|[^\w\s]\n[([{]|\n\\/;

/** Learns the habits of a document from its passages. */
export function habitsOf(passages: readonly Passage[]): Habits {
  const pairs = passages.flatMap(({ lines, rightMargin }) =>
    lines.slice(1).map((next, at) => {
      const line = lines[at] as Line;
      return { line, next, isFull: reach(line, next) > rightMargin(line).least };
    }),
  );
  const ended = pairs.filter(({ isFull }) => !isFull);
  const share = (test: (pair: (typeof pairs)[number]) => boolean): number =>
    ended.filter(test).length / Math.max(1, ended.length);
  const spaced = share(({ line }) => line.ending !== '');
  return {
    spaceMeansWrap: spaced < RARE,
    tagMeansWrap: share(({ line, next }) => hasSameTag(line, next) === true) < RARE,
    wrapsKeepSpace: spaced > 1 - RARE || pairs.some(({ line, isFull }) => isFull && line.ending !== ''),
  };
}

/** The lines of a passage as they were typed. */
export function unwrap(passage: Passage, habits: Habits): Typed[] {
  const typed: Typed[] = [];
  for (const [at, line] of passage.lines.entries()) {
    const open = typed.at(-1);
    const [wraps, sureness] = open ? judge(open, passage, at, habits) : [false, 'sure' as const];
    if (open && open.sureness !== 'guess' && sureness !== 'sure') open.sureness = sureness;
    if (open && wraps) {
      open.text += (open.last.ending || (isSplitWord(open.last, line, habits) ? '' : ' ')) + line.text;
      open.last = line;
    } else typed.push({ first: line, last: line, text: line.text, sureness: 'sure' });
  }
  return typed;
}

type Judgement = readonly [wraps: boolean, sureness: Sureness];

/** Whether the line at `at` goes on with the one that is open. */
function judge(open: Typed, passage: Passage, at: number, habits: Habits): Judgement {
  const [line, next] = [open.last, passage.lines[at] as Line];
  const { least, most } = passage.rightMargin(line);
  const needed = reach(line, next);
  const isResized = Math.abs(line.size - next.size) > line.size / 5;
  const isListed = next.pieces.length > 1 && MARKER.test(next.text);
  if (next.start < next.left || isResized || isListed || hasSameTag(line, next) === false) return [false, 'sure'];

  const spacing = spacingBefore(passage, at);
  const isMarked = spacing === 'close' || (habits.tagMeansWrap && hasSameTag(line, next) === true);
  // A paragraph may have a right indent of its own.
  if (isMarked && line.ending !== '' && needed > least - (least - line.start) / 8 && !startsStep(next.text))
    return [true, 'sure'];
  if (needed <= least || spacing === 'blank') return [false, 'sure'];
  if (isMarked) return [true, needed > most || !startsStep(next.text) ? 'sure' : 'guess'];

  const [byWords, sureness] = judgeWords(open, next, needed > most);
  if (habits.spaceMeansWrap && line.ending !== '') {
    // The author may have typed the space.
    if (byWords || sureness === 'guess') return [true, 'sure'];
    return isWhereWrapsGo(open, next) && (needed > most || !startsStep(next.text))
      ? [true, isFinished(open.text) && startsStep(next.text) ? 'guess' : 'likely']
      : [false, 'likely'];
  }
  // The space is left out where even that would not fit.
  const isUnspaced = habits.wrapsKeepSpace && line.ending === '' && line.right + spaceWidthOf(line) < most;
  if (isUnspaced && !isSplitWord(line, next, habits)) return [false, 'sure'];
  if (spacing === 'wide')
    return [
      false,
      byWords && sureness !== 'guess' && !isFinished(open.text) && openingsOf(open.text).isInQuotes ? 'guess' : 'sure',
    ];
  return [byWords, sureness];
}

function judgeWords(open: Typed, next: Line, isSurelyFull: boolean): Judgement {
  const text = open.text.slice(-LONGEST_LINE);
  const { isInQuotes, isInBrackets, isInComment } = openingsOf(text);
  const isOutdented = next.left < open.first.left - 1;
  if (isInQuotes && !openingsOf(`${text} ${next.text}`).isInQuotes) return [true, 'likely'];
  // Between brackets, and after a comma, it is all one whether the line goes on.
  if (!isInComment && !isInQuotes && /[,([{]$/.test(text) && /^["'“‘{}[\]()]/.test(next.text)) {
    return [isInBrackets && isWhereWrapsGo(open, next) && (isOutdented || text.endsWith(',')), 'sure'];
  }
  if (!isWhereWrapsGo(open, next))
    return [false, isFinished(text) || startsStep(next.text) || isInBrackets ? 'likely' : 'guess'];
  if (isInComment)
    return startsStep(next.text) && !(isOutdented && /^[a-z]+ [a-z]+ /.test(next.text))
      ? [false, 'likely']
      : [true, isSurelyFull ? 'likely' : 'guess'];
  // The author may have left a quote or a bracket open.
  if (isInQuotes || isInBrackets)
    return isFinished(text) && startsStep(next.text) && !/^if .*[^:]$|^else ./.test(next.text)
      ? [false, 'likely']
      : [true, 'likely'];
  if (DANGLING.test(text)) return /^[A-Z]{2,}\b/.test(next.text) ? [false, 'guess'] : [true, 'likely'];
  if (CONTINUING.test(next.text) || (next.text.startsWith('[') && text.endsWith(']'))) return [true, 'likely'];
  const isProse = /[a-z][.,!?] [A-Za-z]/.test(text) && !startsStep(text);
  const isSmall = /^[a-z]/.test(next.text);
  if (isProse && !isFinished(text) && (isSmall || !startsStep(next.text))) return [true, 'likely'];
  if (startsStep(next.text) || (isFinished(text) && (!isSmall || text.endsWith(':')))) return [false, 'likely'];
  // Where the steps start with capitals, a small letter starts none.
  if (isSmall && /^[^a-z]*[A-Z]/.test(open.text) && !isFinished(text)) return [true, 'likely'];
  return isSurelyFull ? [isSmall || isOutdented, 'guess'] : [false, isSmall ? 'guess' : 'likely'];
}

/** Where a line would end if the first word of the next were on it. */
function reach(line: Line, next: Line): number {
  const [word] = next.words;
  return line.right + spaceWidthOf(line) * Math.max(1, line.ending.length) + (word ? word.right - word.left : 0) + 1;
}

function spaceWidthOf(line: Line): number {
  const space = line.words.find(({ end, right }) => end > right);
  return space ? (space.end - space.right) / (space.text.length - space.text.trimEnd().length) : line.size * 0.6;
}

/** Undefined where there are no tags to go by. */
function hasSameTag(line: Line, next: Line): boolean | undefined {
  const isKnown = line.page === next.page && (line.paragraph ?? 0) > 0 && (next.paragraph ?? 0) > 0;
  return isKnown ? line.paragraph === next.paragraph : undefined;
}

/** The gap above a line: closer than after the ended lines near it, wider than the closest near it, or a blank line. */
function spacingBefore({ lines, rightMargin }: Passage, at: number): 'close' | 'wide' | 'blank' | undefined {
  const [above, line] = [lines[at - 1], lines[at] as Line];
  const drop = dropBetween(above, line);
  if (drop === undefined) return above?.page === line.page ? 'blank' : undefined;
  const near = lines.slice(Math.max(0, at - NEARBY), at + NEARBY).flatMap((upper, index, all) => {
    const lower = all[index + 1];
    const gap = dropBetween(upper, lower);
    if (!lower || gap === undefined || Math.abs(lower.size - line.size) > 0.5) return [];
    return { gap, isEnded: reach(upper, lower) <= rightMargin(upper).least };
  });
  const closest = Math.min(...near.map(({ gap }) => gap));
  const ended = near.flatMap(({ gap, isEnded }) => (isEnded ? gap : []));
  const step = line.size / 6;
  if (drop > Math.max(closest * 1.8, line.size * 3) || drop > line.size * 4) return 'blank';
  if (drop > closest + step) return 'wide';
  const isAlone = near.filter(({ gap }) => gap > drop + step).length > near.length / 3;
  return ended.length > 2 && isAlone && drop < Math.min(...ended) - step ? 'close' : undefined;
}

/** The rest of a paragraph starts no further right than the paragraph does, or else under its first word after a bullet. */
function isWhereWrapsGo({ first, last }: Typed, next: Line): boolean {
  if (last !== first) return Math.abs(next.left - last.left) < 1;
  const hanging = MARKER.test(first.text) ? (first.words[1]?.left ?? 0) : 0;
  return next.left < first.start + 1 || Math.abs(next.left - hanging) < 1;
}

function isSplitWord(line: Line, next: Line, { wrapsKeepSpace }: Habits): boolean {
  const isOneWord = line.words.length === 1 && line.text.length > 12;
  const around = `${line.text.slice(-3)}\n${next.text.slice(0, 1)}`;
  return isOneWord || SPLIT_WORD.test(around) || (wrapsKeepSpace && MAYBE_SPLIT_WORD.test(around));
}

function isFinished(text: string): boolean {
  return /[.!?:;)\]}"”]$/.test(text.slice(-1));
}

/** What a line has opened and not closed. An apostrophe opens nothing. */
function openingsOf(text: string): { isInQuotes: boolean; isInBrackets: boolean; isInComment: boolean } {
  const tokens =
    /(["“”])(?:\\.|[^"“”\\])*(["“”])?|(?<!\p{L}{2}|[^\P{L}fr])(['‘])(?:\\.|[^'’\\]|(?<=\p{L})['’](?=\p{L}))*(['’])?|[()[\]{}#]|\/\//gu;
  let depth = 0;
  for (const [token, double, doubleEnd, single, singleEnd] of text.slice(-LONGEST_LINE).matchAll(tokens)) {
    if (token === '#' || token === '//') return { isInQuotes: false, isInBrackets: false, isInComment: true };
    if ((double && !doubleEnd) || (single && !singleEnd))
      return { isInQuotes: true, isInBrackets: depth > 0, isInComment: false };
    if (!double && !single) depth = Math.max(0, depth + ('([{'.includes(token) ? 1 : -1));
  }
  return { isInQuotes: false, isInBrackets: depth > 0, isInComment: false };
}
