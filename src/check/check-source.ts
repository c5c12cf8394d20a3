/** Checks whatever a file turned out to hold, so that the command, the studio and the library give the same report. */

import { readSource, type SourceFile, whyNoGame } from '../read/source.js';
import type { Parts } from '../read/yaml/files.js';
import type { ReadOptions } from '../read/yaml/read-game.js';
import type { ChecklistAnswer, Corrections, DraftFile } from '../world/draft.js';
import type { Paint } from '../world/paint.js';
import { InputError } from '../world/source.js';
import { checkWorld, type GameOptions } from './check-world.js';
import { allowingFor } from './document-doubts.js';
import { type Assumed, checkDraft, isDraftReport } from './draft/index.js';
import { draftText } from './draft/text.js';
import { checkMaze } from './maze.js';
import type { Report } from './report.js';
import { reportText } from './report-text.js';

/** A report as `check --format json` gives it. */
export interface FileReport extends Report {
  /** Only a draft's report has this key and the next two. */
  readonly assumed?: Assumed;
  /** The questions that a design for moving and getting must answer. */
  readonly checklist?: readonly ChecklistAnswer[];
  /** Lines that look like part of the game and were not understood. */
  readonly linesNotUnderstood?: readonly number[];
  /** For Python: `run`, or `read` for a file that Python will not compile. */
  readonly method?: 'run' | 'read';
  /** For a maze, the least starting health that wins. Absent when none does that a maze file allows. */
  readonly leastHealth?: number;
}

/** How to check a file. The corrections apply only to a draft. */
export interface CheckFileOptions extends GameOptions, Corrections, ReadOptions {
  /** For Python: the text of a module that lies beside the file, by the name that imports it, or of a file that it opens, as in `./rooms.json`. */
  readonly sibling?: ((name: string) => string | undefined) | undefined;
  /** Helps to tell what kind of file it is. Without it, the content decides. */
  readonly fileName?: string;
}

/** Checks a game, a maze, or a draft in Python, pseudocode, .docx or .pdf. Rejects with an `InputError` if it is none. */
export async function checkFile(content: Uint8Array | string, options: CheckFileOptions = {}): Promise<FileReport> {
  const { fileName, start, villain, needed, winLine, sibling, readFile } = options;
  const check = await checkerOf(await readSource(content, fileName, sibling, readFile));
  return reportData(check({ start, villain, needed, winLine }, options));
}

/**
 * Gives the report on one file. `corrections` apply only to a draft, whose report is a `DraftReport`,
 * and `spareTurns` is the work to spend on trying fixes to Python.
 * Throws an `InputError` for a file with no game in it.
 */
export type Checker = (corrections: Corrections, options: GameOptions, spareTurns?: number) => Report;

/** How to check a game, a maze or a draft. The Python machine is loaded only for a program. */
export async function checkerOf(source: SourceFile): Promise<Checker> {
  if (source.kind === 'draft' && source.doubts) {
    const { doubts, ...asRead } = source;
    const check = await checkerOf(asRead);
    return (...given) => allowingFor(doubts, check(...given));
  }
  if (source.kind === 'draft' && source.program) {
    const { checkPython } = await import('./fix/python/mend.js');
    const check = checkPython.bind(undefined, { ...source, program: source.program });
    return source.prose === undefined ? check : (...given) => withoutPatches(check(...given));
  }
  return (corrections, options) => {
    if (source.kind === 'game') return checkWorld(source.world, options);
    if (source.kind === 'maze') return checkMaze(source.maze);
    if (source.kind === 'none') throw new InputError([whyNoGame(source)]);
    return checkDraft(source.draft, corrections, options);
  };
}

/** A patch fits the program, and not a text that has it between fences. */
function withoutPatches(report: Report): Report {
  return { ...report, findings: report.findings.map(({ patch: _patch, ...finding }) => finding) };
}

/** Any report as text. `text` and `parts` are the source's. */
export function sourceReportText(report: Report, file: string, text: string, paint?: Paint, parts?: Parts): string {
  return isDraftReport(report) ? draftText(report, file, text, paint) : reportText(report, file, text, paint, parts);
}

/** Any report as `--format json` gives it. Only a design of several files has `designFiles`. */
export function reportData(report: Report): FileReport & { readonly designFiles?: readonly Omit<DraftFile, 'text'>[] } {
  if (!isDraftReport(report)) return report;
  const { draft, world: _world, ...data } = report;
  const { checklist, linesNotUnderstood, files } = draft;
  const designFiles = files?.map(({ text: _text, ...file }) => file);
  return { ...data, checklist, linesNotUnderstood, ...(designFiles && { designFiles }) };
}
