/** Tells from the words alone whether a full line runs on into the next. */
import type { Sureness } from '../doubt.js';
import { startsStep } from './lines.js';

/** How the next line stands on the page. */
export interface Look {
  /** It starts where the rest of a paragraph would. */
  readonly isInPlace: boolean;
  readonly isOutdented: boolean;
  /** Its first word had no room on the line above, wherever the margin is. */
  readonly isFull: boolean;
  readonly isCell: boolean;
}

/** What no line ends with, and what none starts with. */
const DANGLING =
  /(?:[-+*/=<>&|%(,[{]|["'”’]:|\b(?:a|an|the|and|or|not|in|is|to|of|with|from|for|by|at|on|that|into|your|our|its|their|has|are|if|than|equals))$/i;
const CONTINUING = /^(?:[+=<>!&|%,.:)\]]|(?:and|or|not in|in|is|to|of|from|than)\b(?! .* import )|then$)/i;
/** A few words, such as a room's name. */
const LABEL = /^[\p{L}\d'’ -]{1,40}$/u;

/** Whether `next` goes on with `text`, and how sure that is. */
export function judgeWords(text: string, next: string, look: Look): readonly [wraps: boolean, Sureness] {
  const { isInPlace, isOutdented, isFull, isCell } = look;
  const { isInQuotes, isInBrackets, isInComment } = openingsOf(text);
  const likely = (wraps: boolean) => [wraps, 'likely'] as const;
  if (text.endsWith('\\')) return likely(/^n(?![a-z])/.test(next) || (isInQuotes && /^[nt'"\d]/.test(next)));
  if (isInQuotes && !openingsOf(`${text} ${next}`).isInQuotes) return likely(true);
  if (isCell && LABEL.test(text) && LABEL.test(next) && !startsStep(next)) return likely(true);
  // Before a comment, and between brackets after a comma, it is all one whether the line goes on.
  if (!isInQuotes && next.startsWith('#')) return [isOutdented && isFull && !isInComment, 'sure'];
  if (!isInComment && !isInQuotes && /[,([{]$/.test(text) && /^["'“‘{}[\]()]/.test(next)) {
    return [isInBrackets && isInPlace && (isOutdented || text.endsWith(',')), 'sure'];
  }
  const isProse = /[a-z][.,!?] [A-Za-z]/.test(text) && !startsStep(text.replace(/^\d+\. /, ''));
  if (!isInPlace)
    return isFinished(text) || isProse || startsStep(next) || isInBrackets ? likely(false) : [false, 'guess'];
  // Python has `a if b else c`, and a sentence may have a keyword anywhere.
  const isClause = /^(?:if|else|for) .*[^:]$/.test(next) && (isInBrackets || / if /.test(text));
  if (isInComment) {
    const isSentence = /^['"]?[a-z][^:=(]* [^:=(]*$/.test(next) && (isOutdented || DANGLING.test(text));
    if (!isSentence && (startsStep(next) || /^["'{}[\])]/.test(next))) return likely(false);
    return [true, isFull ? 'likely' : 'guess'];
  }
  // The author may have left a quote or a bracket open.
  if (isInQuotes || isInBrackets) return likely(isClause || !isFinished(text) || !startsStep(next));
  if (DANGLING.test(text)) return /^[A-Z]{2,}\b/.test(next) ? [false, 'guess'] : likely(true);
  if (CONTINUING.test(next) || /^[)\]]\[$/.test(text.slice(-1) + next.slice(0, 1))) return likely(true);
  if (isClause && next.startsWith('else') && text.includes(' = ')) return likely(true);
  const isSmall = /^[a-z]/.test(next);
  if (isProse && !isFinished(text) && (isSmall || !startsStep(next))) return likely(true);
  if (startsStep(next) || (isFinished(text) && (!isSmall || text.endsWith(':')))) return likely(false);
  // Where the steps start with capitals, a small letter starts none.
  if (isSmall && /^[^a-z]*[A-Z]/.test(text) && !isFinished(text)) return likely(true);
  if (isFull) return [isSmall || isOutdented, 'guess'];
  return [false, isSmall ? 'guess' : 'likely'];
}

/** Whether a text ends as a sentence or a statement may. */
export function isFinished(text: string): boolean {
  return /[.!?:;)\]}"”]/.test(text.slice(-1));
}

/** What a line has opened and not closed. An apostrophe opens nothing. */
export function openingsOf(text: string): { isInQuotes: boolean; isInBrackets: boolean; isInComment: boolean } {
  const tokens =
    /(["“”])(?:\\.|[^"“”\\])*(["“”])?|(?<!\p{L}{2}|[^\P{L}fr])(['‘])(?:\\.|[^'’\\]|(?<=\p{L})['’](?=\p{L}))*(['’])?|[()[\]{}#]|\/\//gu;
  let depth = 0;
  for (const [token, double, doubleEnd, single, singleEnd] of text.matchAll(tokens)) {
    if (token === '#' || token === '//') return { isInQuotes: false, isInBrackets: false, isInComment: true };
    if ((double && !doubleEnd) || (single && !singleEnd))
      return { isInQuotes: true, isInBrackets: depth > 0, isInComment: false };
    if (!double && !single) depth = Math.max(0, depth + ('([{'.includes(token) ? 1 : -1));
  }
  return { isInQuotes: false, isInBrackets: depth > 0, isInComment: false };
}
