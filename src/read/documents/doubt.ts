/** What could not be told for certain when the text was taken out of a document. */

/** A `likely` reading is trusted until a syntax error or a crash at its line speaks against it. A `guess` never is. */
export type Sureness = 'sure' | 'likely' | 'guess';

/**
 * What may be wrong with a line: where it ends, its indent, its cells, its place, its letters, or that it is no code.
 * `margin` is the least of doubts: the line met the margin, and the page showed plainly whether it went on.
 */
export type DoubtKind = 'wrap' | 'margin' | 'indent' | 'cells' | 'order' | 'letters' | 'aside';

/** A line of a document's text that may not be as it was typed. */
export interface TextDoubt {
  /** Set where several files are read as one. */
  readonly file?: string;
  readonly line: number;
  /** What the line says, by which it is found again after an edit. */
  readonly text: string;
  readonly kind: DoubtKind;
  readonly isGuess: boolean;
}

/** A line that was rebuilt from a page. */
export interface WrittenLine {
  readonly text: string;
  readonly doubts: readonly Pick<TextDoubt, 'kind' | 'isGuess'>[];
}

/** The text of a file, and the doubts about it. */
export interface Extract {
  readonly text: string;
  readonly doubts: readonly TextDoubt[];
}

/** The doubts that still hold of a text that may have been edited. Whoever retypes a line has settled it. */
export function standingDoubts(text: string, doubts: readonly TextDoubt[] = []): TextDoubt[] {
  const lines = doubts.length > 0 ? text.split('\n') : [];
  const numbers = new Map(lines.map((line, at) => [line, at + 1]));
  return doubts.flatMap((doubt) => {
    const line = lines[doubt.line - 1] === doubt.text ? doubt.line : numbers.get(doubt.text);
    return line ? { ...doubt, line } : [];
  });
}
