/** Checks whatever a file turned out to hold, so that the command and the studio give the same report. */
import { noGame, type SourceFile } from '../read/source.js';
import type { Corrections } from '../world/draft.js';
import type { Paint } from '../world/paint.js';
import { checkWorld } from './check-world.js';
import { checkDraft, isDraftReport } from './draft/index.js';
import { draftText } from './draft/text.js';
import { mazeReport } from './maze-report.js';
import type { CheckOptions, Report } from './report.js';
import { reportText } from './report-text.js';

/**
 * The report on a game, a maze or a draft. `corrections` apply only to a draft, whose report is a
 * `DraftReport`. Throws an `InputError` for a file with no game in it.
 */
export function checkSource(source: SourceFile, corrections: Corrections = {}, options: CheckOptions = {}): Report {
  switch (source.kind) {
    case 'game':
      return checkWorld(source.world, options);
    case 'maze':
      return mazeReport(source.maze);
    case 'draft':
      return checkDraft(source.draft, corrections, options);
    case 'none':
      throw noGame();
  }
}

/** Any report as text. `text` is the source's. */
export function sourceReportText(report: Report, file: string, text: string, paint?: Paint): string {
  return isDraftReport(report) ? draftText(report, file, text, paint) : reportText(report, file, text, paint);
}

/** Any report as `--format json` gives it. */
export function reportData(report: Report): object {
  if (!isDraftReport(report)) return report;
  const { draft, world: _world, ...data } = report;
  return { ...data, checklist: draft.checklist, linesNotUnderstood: draft.linesNotUnderstood };
}
