/** What must be the same in the reports on a text and on a document of it. Lines are counted otherwise in a document. */
import { checkFile } from '../../src/check/check-source.js';

const wording = (text) => text.replace(/\b(lines?) \d+(?:(?:, | and | to | or )\d+)*/gi, '$1').replace(/[“”]/g, '"');
const findingsOf = (findings) =>
  findings
    .map(({ code, severity, message, consequences }) =>
      [severity, code, wording(message), ...findingsOf(consequences)].join(' '),
    )
    .sort();

/** The gist of the report on a file. */
export async function gistOf(content, options = {}) {
  const { verdict, winnable, states, assumed, findings, checklist, linesNotUnderstood, linesInDoubt, summary } =
    await checkFile(content, options);
  return {
    verdict,
    winnable,
    states,
    assumed,
    linesInDoubt,
    summary: wording(summary),
    findings: findingsOf(findings),
    answered: checklist.map(({ line }) => line !== undefined).join(),
    notUnderstood: linesNotUnderstood.length,
  };
}
