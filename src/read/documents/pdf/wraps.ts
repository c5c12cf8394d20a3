/**
 * Tells a line that wrapped from one that its author ended. A line with room left for the next word was
 * ended. Those lines show how this PDF ends a line: with a space or without, with a wider gap, with a new
 * tag. A full line that differs from them has wrapped. Only where the page gives no sign do the words decide.
 */
import type { Sureness } from '../doubt.js';
import { dropBetween, type Line, MARKER, startsStep } from './lines.js';
import { isFinished, judgeWords, openingsOf } from './run-ons.js';

/** Where lines must wrap, in points. A PDF does not say, so it lies somewhere from `least` to `most`. */
export interface RightMargin {
  readonly least: number;
  readonly most: number;
}

/** Lines that run on from one another, and the margins that they have. */
export interface Passage {
  readonly lines: readonly Line[];
  readonly rightMargin: (line: Line) => RightMargin;
  readonly isCell?: boolean;
}

/** One line as it was typed. */
export interface Typed {
  readonly first: Line;
  last: Line;
  text: string;
  /** The end of `text`. */
  tail: string;
  /** How sure it is, at each place where it met the margin, that it goes on or ends. */
  readonly decisions: Set<Sureness>;
}

/** How the lines that were certainly ended look, and so what a wrap can be told by. */
export interface Habits {
  readonly spaceMeansWrap: boolean;
  /** Next to no ended line has a space after it. */
  readonly endsWithNoSpace: boolean;
  readonly tagMeansWrap: boolean;
  readonly wrapsKeepSpace: boolean;
}

/** A sign that fewer than this share of ended lines have is a sign of a wrap. */
const RARE = 0.25;
/** How many lines on each side show the spacing in force. */
const NEARBY = 6;
/** Only this much of the end of a line is searched for an open quote or bracket. */
const LONGEST_TAIL = 600;

/** A line may be broken with no space after a hyphen or a slash, between brackets, and inside `\n`. */
const SPLIT_WORD = /\S[-–—/]\n|[)\]]\n[([]|\\\n[nt'"\d]/;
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
  const full = pairs.filter(({ isFull }) => isFull).map(({ line }) => line);
  const cutShort = full.filter(({ ending, text }) => ending === '' && /\w$/.test(text) && openingsOf(text).isInQuotes);
  return {
    spaceMeansWrap: spaced < RARE,
    endsWithNoSpace: spaced < RARE / 10,
    tagMeansWrap: share(({ line, next }) => hasSameTag(line, next) === true) < RARE,
    wrapsKeepSpace: spaced > 1 - RARE || full.filter(({ ending }) => ending !== '').length > cutShort.length,
  };
}

/** The lines of a passage as they were typed. */
export function unwrap(passage: Passage, habits: Habits): Typed[] {
  const typed: Typed[] = [];
  for (const [at, line] of passage.lines.entries()) {
    const open = typed.at(-1);
    const [wraps, sureness] = open ? judge(open, passage, at, habits) : [false, undefined];
    if (open && sureness) open.decisions.add(sureness);
    if (open && wraps) {
      // Such a word may have been cut anywhere, and in a name that shows only far from here.
      if (isOneWideWord(open.last, passage) && openingsOf(open.tail).isInQuotes) open.decisions.add('guess');
      const rest = (open.last.ending || (isSplitWord(open.last, line, passage, habits) ? '' : ' ')) + line.text;
      Object.assign(open, { last: line, text: open.text + rest, tail: (open.tail + rest).slice(-LONGEST_TAIL) });
    } else
      typed.push({
        first: line,
        last: line,
        text: line.text,
        tail: line.text.slice(-LONGEST_TAIL),
        decisions: new Set(),
      });
  }
  return typed;
}

/** Whether the line at `at` goes on with the one that is open. No sureness is given where the margin played no part. */
function judge(open: Typed, passage: Passage, at: number, habits: Habits): readonly [boolean, Sureness?] {
  const [line, next] = [open.last, passage.lines[at] as Line];
  const { least, most } = passage.rightMargin(line);
  const needed = reach(line, next);
  const isResized = Math.abs(line.size - next.size) > line.size / 5;
  const isListed = next.pieces.length > 1 && MARKER.test(next.text);
  if (next.start < next.left || isResized || isListed) return [false];
  // A word too long for its line may have wrapped away from its tabs.
  if (next.left < open.first.left && reach(line, next) - line.right + open.first.left > least)
    open.decisions.add('sure');
  if (hasSameTag(line, next) === false) return [false];

  const spacing = spacingBefore(passage, at);
  const isMarked = spacing === 'close' || (habits.tagMeansWrap && hasSameTag(line, next) === true);
  const isTrusted = isMarked ? spacing !== 'blank' : habits.endsWithNoSpace && spacing === undefined;
  // A paragraph may have a right indent of its own.
  const isNearlyFull = needed > least - (least - line.start) / 8;
  if (isTrusted && line.ending !== '' && isNearlyFull && !startsStep(next.text)) return [true, 'sure'];
  if (needed <= least) return isNearlyFull ? [false, 'sure'] : [false];
  if (spacing === 'blank') return [false, 'sure'];

  const isInPlace = isWhereWrapsGo(open, next);
  const look = {
    isInPlace,
    isOutdented: next.left < open.first.left - 1,
    isFull: needed > most,
    isCell: !!passage.isCell,
  };
  const [byWords, sureness] = judgeWords(open.tail, next.text, look);
  const isAgainst = !byWords && sureness !== 'guess';
  if (isMarked || (habits.spaceMeansWrap && line.ending !== '')) {
    if (!isAgainst) return [true, 'sure'];
    if (isInPlace && look.isFull && isTrusted && (look.isOutdented || !isFinished(open.tail))) return [true, 'likely'];
    // The author may have typed the space, or broken the line inside a paragraph.
    const isNewStep = startsStep(next.text) && (isFinished(open.tail) || !look.isFull || spacing === 'wide');
    if (!isInPlace) return [false, 'likely'];
    if (isNewStep) return [false, spacing !== 'wide' && (look.isFull || !isFinished(open.tail)) ? 'guess' : 'likely'];
    return [true, 'likely'];
  }
  if (lacksSpace(line, passage, habits) && !isSplitWord(line, next, passage, habits)) return [false, 'sure'];
  if (spacing === 'wide') return [false, byWords && openingsOf(open.tail).isInQuotes ? 'guess' : 'sure'];
  return [byWords, sureness];
}

/** Whether a space would show at the end of the line, had it wrapped at one. It is left out where it would not fit. */
function lacksSpace(line: Line, { rightMargin }: Passage, { wrapsKeepSpace }: Habits): boolean {
  return wrapsKeepSpace && line.ending === '' && line.right + spaceWidthOf(line) + 1 < rightMargin(line).most;
}

function isOneWideWord(line: Line, { rightMargin }: Passage): boolean {
  return line.words.length === 1 && line.ending === '' && line.right + line.size > rightMargin(line).least;
}

function isSplitWord(line: Line, next: Line, passage: Passage, habits: Habits): boolean {
  const around = `${line.text.slice(-3)}\n${next.text.slice(0, 1)}`;
  if (isOneWideWord(line, passage) && (line.text.length > 20 || (/[a-z]\n[a-z]/.test(around) && next.text.length < 4)))
    return true;
  return SPLIT_WORD.test(around) || (lacksSpace(line, passage, habits) && MAYBE_SPLIT_WORD.test(around));
}

/** Where a line would end if the first word of the next were on it. */
function reach(line: Line, next: Line): number {
  // No line is broken before a stop or a closing bracket, even at a space.
  const word = next.words.find((_, at) => !/^[.,:;!?)\]}/]/.test(next.words[at + 1]?.text ?? ''));
  return (
    line.right +
    spaceWidthOf(line) * Math.max(1, line.ending.length) +
    (word ? word.right - (next.words[0]?.left ?? 0) : 0) +
    1
  );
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
