/**
 * The prose of a game, and how its emphasis reaches a television. `read/markup.ts` parses the author's markup once,
 * and leaves signs in its place. They are Unicode's noncharacters, which are taken out of all other
 * text, so a variable's value or a player's word is never read as markup.
 */

/** The keys whose text is only ever shown. Names, commands and choices are typed, so they are not among them. */
const PROSE_KEYS = new Set(['intro', 'otherwise', 'absent', 'shrug', 'refusal', 'border', 'death']);

/** Whether what a part of a world has under this key is prose. */
export function isProse(part: object, key: string): boolean {
  // Of all that has a `text`, only a menu's choice has effects of its own.
  return PROSE_KEYS.has(key) || (key === 'text' && !('effects' in part));
}

/** The signs that start plain text, emphasis, strong text, and both. */
export const STYLE_SIGNS = '\ufdd0\ufdd1\ufdd2\ufdd3';

/** The sign between two paragraphs. */
export const PARAGRAPH_SIGN = '\ufdd4';

/** The text with U+FFFD for anything that would be taken for a sign. */
export function unsigned(text: string): string {
  return text.replace(/[\ufdd0-\ufdd4]/g, '\ufffd');
}

/** A stretch of text in one style. */
export interface Run {
  readonly text: string;
  readonly isEmphasised?: boolean;
  readonly isStrong?: boolean;
}

/** A text as its paragraphs, each a list of runs. Without signs, it is one of each. */
export function paragraphsOf(marked: string): Run[][] {
  const paragraphs = marked.split(/\s*\ufdd4\s*/).filter(Boolean);
  return paragraphs.map((paragraph) =>
    paragraph.split(/(?=[\ufdd0-\ufdd3])/).map((run) => {
      const style = STYLE_SIGNS.indexOf(run.charAt(0));
      return { text: style < 0 ? run : run.slice(1), isEmphasised: style % 2 > 0, isStrong: style > 1 };
    }),
  );
}

/** The bare words of a text, on one line where it had paragraphs. */
export function withoutSigns(marked: string): string {
  return paragraphsOf(marked)
    .map((runs) => runs.map(({ text }) => text).join(''))
    .join(' ');
}
