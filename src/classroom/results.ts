/** One student's requirements: as a list for the terminal, and as a test for each, for an autograder. */
import { oneLine, typedText } from '../check/report-text.js';
import type { Paint } from '../world/paint.js';
import { countOf, escapeMarkup, escapeUnprintable, listOf } from '../world/text.js';
import type { Assignment } from './assignment.js';
import type { Outcome, Status } from './requirements.js';
import { type Review, scoreOf, whyUnread } from './review.js';
import { outcomeData } from './row.js';
import { SIGNS } from './table.js';

const LEFT_TO_TEACHER = 'This is left to the teacher, and has cost no points.';

/** The evidence, where it is, the lines that show it, and what to do. */
function evidenceLines(outcome: Outcome, { works: [work] }: Review): string[] {
  const { status, evidence, file, line, typed, rolls } = outcomeData(outcome, work);
  const fix = outcome.finding?.fix ?? outcome.advice;
  return [
    line === undefined ? evidence : `${evidence} (${file}, line ${line})`,
    ...(typed ? [`type: ${typedText(typed, rolls)}`] : []),
    ...(status === 'not met' ? `fix: ${fix}`.split('\n') : []),
  ].map(oneLine);
}

/** "7 met, 1 not met and 1 unknown." and then the points. */
function closingText(review: Review): string {
  const counts = (Object.keys(SIGNS) as Status[]).flatMap((status) => {
    const count = review.outcomes.filter((each) => each.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  const score = scoreOf(review);
  if (!score) return `Nothing could be judged. ${oneLine(whyUnread(review))}.`;
  const open =
    score.unknown > 0 ? `, of which ${score.unknown} ${score.unknown === 1 ? 'is' : 'are'} left to the teacher` : '';
  return `${listOf(counts)}. That is ${score.earned} of ${countOf(score.possible, 'point')}${open}.`;
}

/** The list that `check --assignment` ends with. */
export function resultsText(review: Review, { title }: Assignment, paint: Paint): string {
  const lines = review.outcomes.flatMap((outcome) => [
    `  ${paint(SIGNS[outcome.status][1], outcome.status.padEnd(7))}  ${outcome.title}`,
    ...evidenceLines(outcome, review).map((line) => `           ${line}`),
  ]);
  return [
    paint('bold', oneLine(title ? `Requirements of ${title}` : 'Requirements')),
    ...lines,
    closingText(review),
  ].join('\n');
}

/** Gradescope's `results.json`. It must give a number, and files with no game in them must not get full marks. */
export function gradescopeJson(review: Review): string {
  const score = scoreOf(review);
  const tests = review.outcomes.map((outcome) => {
    const { title, status, points } = outcome;
    const isLeft = status === 'unknown' && score !== undefined;
    return {
      name: isLeft ? `${title} (unknown)` : title,
      score: status === 'met' || isLeft ? points : 0,
      max_score: points,
      ...(!isLeft && { status: status === 'met' ? 'passed' : 'failed' }),
      output: [...evidenceLines(outcome, review), ...(isLeft ? [LEFT_TO_TEACHER] : [])].join('\n'),
      output_format: 'text',
      extra_data: { requirement: outcome.key, status },
    };
  });
  const results = { score: score?.earned ?? 0, output: closingText(review), output_format: 'text', tests };
  return `${escapeUnprintable(JSON.stringify(results, undefined, 2))}\n`;
}

/** JUnit's XML, in which `unknown` is a test that was skipped. With no work, each test is an error. */
export function junitXml(review: Review, { title }: Assignment): string {
  const isUnread = review.works.length === 0;
  const elementOf = ({ status }: Outcome): string =>
    isUnread ? 'error' : { met: 'system-out', 'not met': 'failure', unknown: 'skipped' }[status];
  const count = (element: string): number => review.outcomes.filter((each) => elementOf(each) === element).length;
  const cases = review.outcomes.map((outcome) => {
    const element = elementOf(outcome);
    const lines = isUnread ? [oneLine(whyUnread(review))] : evidenceLines(outcome, review);
    const message = element === 'system-out' ? '' : ` message="${xml(lines[0] ?? '')}"`;
    return [
      `    <testcase classname="${outcome.key}" name="${xml(outcome.title)}">`,
      `      <${element}${message}>${xml(lines.join('\n'))}</${element}>`,
      '    </testcase>',
    ].join('\n');
  });
  const totals = `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="${xml(oneLine(title || 'Requirements'))}" ${totals}>`,
    ...cases,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

/** Half of a surrogate pair, which a Python string may hold, is not allowed in XML. */
function xml(text: string): string {
  return escapeMarkup(text.replace(/\p{Surrogate}/gu, '\ufffd'));
}
