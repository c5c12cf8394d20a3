/** Keeps a report from resting on a guess at how a document was laid out. */
import type { DoubtKind, TextDoubt } from '../read/documents/doubt.js';
import { type Finding, flatFindings } from '../world/finding.js';
import type { Report } from './report.js';

/** Each completes "I could not tell…". */
const UNKNOWN: Record<DoubtKind, (line: string) => string> = {
  wrap: (line) => `where ${line} ends, as it runs into the margin of the page`,
  margin: (line) => `whether the margin of the page has changed ${line}`,
  indent: (line) => `how far ${line} is indented`,
  cells: (line) => `which columns the cells of ${line} are in`,
  order: (line) => `whether ${line} follows the one before it`,
  letters: (line) => `some of the letters of ${line}`,
  aside: (line) => `whether ${line} is meant as part of the program`,
};

/** Python may notice a wrong indent or line end this many lines later. */
const REACH_OF_SYNTAX = 2;

/** The report as it is if no doubt bears on it. Otherwise its errors are questions, and nothing is proved. */
export function allowingFor<Checked extends Report>(doubts: readonly TextDoubt[], report: Checked): Checked {
  const failures = flatFindings(report.findings).filter(({ code }) => code === 'syntax-error' || code === 'crash');
  const explains = ({ line, kind }: TextDoubt): boolean =>
    failures.some(({ code, line: at = 0 }) =>
      code === 'crash' ? at === line && kind !== 'margin' : at >= line && at - line <= REACH_OF_SYNTAX,
    );
  const bearing = [...doubts.filter(explains), ...doubts.filter(({ isGuess }) => isGuess)];
  const [first] = bearing;
  if (!first) return report;

  const reason = `I could not tell ${UNKNOWN[first.kind](`line ${first.line}${first.file ? ` of ${first.file}` : ''}`)}`;
  const asked = (finding: Finding): Finding => {
    const consequences = finding.consequences.map(asked);
    if (finding.severity !== 'error') return { ...finding, consequences };
    const message = `it seems that ${finding.message}; is that right?`;
    return { ...finding, severity: 'warning', message, why: `I am not sure of this, because ${reason}.`, consequences };
  };
  const hunch = report.winnable ? 'It looks winnable, but I cannot be sure' : 'I cannot tell whether it can be won';
  return {
    ...report,
    verdict: 'undecided',
    winnable: null,
    walkthroughs: [],
    findings: report.findings.map(asked),
    linesInDoubt: [...new Set(bearing.map(({ line }) => line))].sort((a, b) => a - b),
    summary: `${hunch}, because ${reason}. Check the plain text to be sure.`,
  };
}
