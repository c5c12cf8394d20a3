/** Checks one file, whatever it holds, and words the result for each format. */
import { checkWorld } from '../../check/check-world.js';
import type { Report } from '../../check/report.js';
import { reportText } from '../../check/report-text.js';
import type { Corrections } from '../../world/draft.js';
import { InputError } from '../../world/source.js';
import { paintFor } from '../colour.js';
import { aboutFile, withFile } from '../failure.js';
import { inputName } from '../input.js';
import { type Loaded, load, toWorld } from '../load.js';
import { withinSeconds } from '../stopwatch.js';

/** The flags of `roomwright check`. */
export interface CheckCommandOptions extends Corrections {
  readonly format: 'text' | 'json';
  readonly strict?: boolean;
  /** In seconds, for each file. */
  readonly timeLimit: number;
  readonly fix?: boolean;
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

/** Checks a path, a bundled name or `-`. A file that cannot be read gets a report that says so. */
export async function checkFile(argument: string, options: CheckCommandOptions): Promise<Checked> {
  try {
    const loaded = await load(argument);
    if (options.fix) {
      const { fixFile } = await import('./fix-file.js');
      return await fixFile(loaded, options, (version) => checkLoaded(version, options));
    }
    return await checkLoaded(loaded, options);
  } catch (error) {
    const file = inputName(argument);
    const failure = withFile(error, file);
    if (!(failure instanceof InputError)) throw failure;
    return { file, report: unreadableReport(failure), text: '', failure };
  }
}

async function checkLoaded(loaded: Loaded, options: CheckCommandOptions): Promise<Checked> {
  const { name: file, text: source } = loaded;
  const report = await reportOn(loaded, options);
  return { file, report, text: reportText(report, file, source, paintFor(process.stdout)) };
}

async function reportOn(loaded: Loaded, options: CheckCommandOptions): Promise<Report> {
  if (loaded.kind === 'maze') return (await import('../../check/maze-report.js')).mazeReport(loaded.maze);
  const { world } = loaded.kind === 'game' ? loaded : await toWorld(loaded, options);
  return aboutFile(loaded.name, loaded.text, () =>
    withinSeconds(options.timeLimit, (limits) => checkWorld(world, limits)),
  );
}

function unreadableReport({ problems }: InputError): Report {
  const summary = problems[0]?.message ?? '';
  return { verdict: 'unreadable', winnable: null, states: '0', walkthroughs: [], findings: [], summary };
}
