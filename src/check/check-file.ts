/** Checks a file of any kind in one call, for programs that have its content and want its report. */
import { readSource } from '../read/source.js';
import type { Corrections } from '../world/draft.js';
import { checkSource, reportData } from './check-source.js';
import type { DraftReport } from './draft/index.js';
import type { CheckOptions, Report } from './report.js';

/** A report as `check --format json` gives it. Only a draft's has `assumed`. */
export type FileReport = Report & Partial<Pick<DraftReport, 'assumed'>>;

/** How to check a file. The corrections apply only to a draft. */
export interface CheckFileOptions extends CheckOptions, Corrections {
  /** Helps to tell what kind of file it is. Without it, the content decides. */
  readonly fileName?: string;
}

/** Checks a game, a maze, or a draft in Python, pseudocode, .docx or .pdf. Rejects with an `InputError` if it is none. */
export async function checkFile(content: Uint8Array | string, options: CheckFileOptions = {}): Promise<FileReport> {
  const { fileName, start, villain, needed } = options;
  const report = checkSource(await readSource(content, fileName), { start, villain, needed }, options);
  return reportData(report) as FileReport;
}
