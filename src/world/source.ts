/** Places in an author's file, and the problems that stop a file from being read. */

/** A place in a file. Lines and columns count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
  /** How many characters to underline. */
  readonly length?: number;
  /** Set in a design of several files, and in a file that a game includes, as its path from the main file's folder. */
  readonly file?: string;
  /** Set in the main file of a game that includes others. */
  readonly isInMain?: true;
}

/** A place that may lack its line, such as a finding's. */
export type Whereabouts = Partial<Pick<Position, 'line' | 'file' | 'isInMain'>>;

/** "12", or among several files "12 of move.pseudo". It follows the word "line". */
export function lineName({ line, file, isInMain }: Whereabouts): string {
  if (isInMain) return `${line} of the main file`;
  return file === undefined ? `${line}` : `${line} of ${file}`;
}

/** A place as a report gives it, where no `file` means the main one. */
export function reported({ isInMain: _isInMain, ...at }: Position): Position {
  return at;
}

/** The path of an included file, given that of the main one. */
export function pathBeside(main: string, file: string | undefined): string {
  return file === undefined ? main : main.replace(/[^/\\]*$/, () => file);
}

/** Sorts by file, and then by line. */
export function byPlace(a: Whereabouts, b: Whereabouts): number {
  const [first, second] = [a.file ?? '', b.file ?? ''];
  return first === second ? (a.line ?? 0) - (b.line ?? 0) : first < second ? -1 : 1;
}

/** One thing wrong with an input, and what to do about it. */
export interface Problem {
  readonly message: string;
  readonly remedy: string;
  readonly at?: Position;
}

/** Thrown for input that cannot be used. It carries every problem found, in file order. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems.map(summarise).join('\n'));
    this.problems = problems;
  }
}

function summarise({ at, message, remedy }: Problem): string {
  return `${at?.file ? `${at.file}:` : ''}${at ? `${at.line}:${at.column}: ` : ''}${message} (${remedy})`;
}

/** An `InputError` with a single problem. */
export function inputError(message: string, remedy: string, at?: Position): InputError {
  return new InputError([at ? { message, remedy, at } : { message, remedy }]);
}

/** Splits at any line end: LF, CRLF or CR. */
export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
