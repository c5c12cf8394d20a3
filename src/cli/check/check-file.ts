/** Checks one file, whatever it holds, and words the result for each format. */
import { checkerOf, sourceReportText } from '../../check/check-source.js';
import type { Report } from '../../check/report.js';
import type { Corrections } from '../../world/draft.js';
import { InputError, inputError } from '../../world/source.js';
import { paintFor } from '../colour.js';
import { aboutFile, withFile } from '../failure.js';
import { inputName } from '../input.js';
import { type Loaded, load, loadPictures, refuseCorrections, refuseEnding } from '../load.js';
import { withinSeconds } from '../stopwatch.js';
import { readWalkthrough } from '../walkthrough.js';

/** The flags of `roomwright check`. */
export interface CheckCommandOptions extends Corrections {
  readonly format: 'text' | 'json' | 'csv' | 'gradescope' | 'junit';
  readonly together?: boolean;
  /** A path or a bundled name. */
  readonly assignment?: string;
  readonly strict?: boolean;
  /** In seconds, for each file. */
  readonly timeLimit: number;
  /** In a class: the seconds after which a long search is cut short. */
  readonly share?: number;
  /** The path of a walkthrough. */
  readonly walkthrough?: string;
  readonly seed?: number;
  readonly ending?: string;
  readonly fix?: boolean;
  readonly fixRules?: boolean;
  readonly dryRun?: boolean;
  readonly watch?: boolean;
}

/** What became of one file. */
export interface Checked {
  readonly file: string;
  readonly report: Report;
  /** The report as text. Empty when the file could not be read. */
  readonly text: string;
  /** Keys that the JSON report has besides those of `report`. */
  readonly extra?: object;
  /** Why the file could not be read or written. */
  readonly failure?: InputError;
}

/**
 * Checks a path, a bundled name or `-`. A file that cannot be read gets a report that says so.
 * `isAlone` is false among other files, for which the flags that correct a draft may be meant.
 */
export async function checkFile(argument: string, options: CheckCommandOptions, isAlone: boolean): Promise<Checked> {
  try {
    const loaded = await load(argument);
    if (isAlone) refuseCorrections(loaded, options, ['start', 'villain', 'needed']);
    refuseEnding(loaded, options);
    if (loaded.path !== '-') await loadPictures(loaded);
    if (options.fix) {
      const { fixFile } = await import('./fix-file.js');
      return await fixFile(loaded, options, (version, timeLimit) => checkLoaded(version, { ...options, timeLimit }));
    }
    return await checkLoaded(loaded, options);
  } catch (error) {
    const file = inputName(argument);
    if (isAlone && !(error instanceof InputError)) throw error;
    const failure = withFile(error instanceof InputError ? error : ownFault(error), file) as InputError;
    return { file, report: unreadableReport(failure), text: '', failure };
  }
}

async function checkLoaded(loaded: Loaded, options: CheckCommandOptions): Promise<Checked> {
  const { name: file, text: source } = loaded;
  const check = await checkerOf(loaded);
  const given = await readWalkthrough(options, loaded);
  const report = aboutFile(file, source, () =>
    withinSeconds(
      options.timeLimit,
      (limits) => check(options, { ...limits, ...given, ending: options.ending }),
      options.share,
    ),
  );
  const parts = loaded.kind === 'game' ? loaded.parts : undefined;
  return { file, report, text: sourceReportText(report, file, source, paintFor(process.stdout), parts) };
}

/** A fault in Roomwright itself, on one student's file, must not cost a teacher the rest of the class. */
function ownFault(error: unknown): InputError {
  return inputError(`Roomwright itself failed on this file (${error})`, 'check it alone to see where, and report that');
}

function unreadableReport({ problems }: InputError): Report {
  const summary = problems[0]?.message ?? '';
  return { verdict: 'unreadable', winnable: null, states: '0', walkthroughs: [], findings: [], summary };
}
