/**
 * The page that is handed back. It is written for a beginner who fears the worst: what works comes first, then
 * the one thing to fix next, and only then the rest. It is made from one review, so it can name no other student.
 */
import { isDraftReport } from '../../check/draft/index.js';
import { typedText } from '../../check/report-text.js';
import { planSvg } from '../../draw/map/svg.js';
import { worldPlan } from '../../draw/map/world-plan.js';
import { type Finding, flatFindings } from '../../world/finding.js';
import type { Problem } from '../../world/source.js';
import { capitalised, countOf, listOf } from '../../world/text.js';
import type { Assignment, RequirementKey } from '../assignment.js';
import { contentsOf } from '../contents.js';
import { judge, type Outcome } from '../requirements.js';
import { type Review, scoreOf } from '../review.js';
import { SIGNS } from '../table.js';
import type { Work } from '../work.js';
import { type Mark, markedSheet } from './code.js';
import { aside, type Html, html, list, type Part, page, section, tag } from './html.js';
import { keys, type Step, sheetOf, stepCard, stepLink, stepsOf } from './steps.js';

/** What is worth praise even if no assignment asks for it. */
const STRENGTHS: readonly RequirementKey[] = ['canMove', 'canWin', 'noSoftLock', 'noCrash', 'answersBadInput'];

const STATUS_WORDS = { met: 'Met', 'not met': 'Not yet', unknown: 'Not sure' };
const SIGN_OFF =
  'Roomwright, a program, wrote this page. It can misread an unusual game, so if something here looks wrong, tell your teacher.';

const MOST_STEPS = 25;
const MOST_ROOMS_DRAWN = 150;

/** `notes` are those of the submission. */
export function studentPage(student: string, notes: readonly string[], review: Review, assignment: Assignment): string {
  const { works, unused } = review;
  const [work] = works;
  const title = `Feedback for ${student}`;
  const checked = works.flatMap(({ sheets }) => sheets.map(({ name }) => name));
  const attempt = notes.find((note) => note.includes(' attempts'));
  const steps = stepsOf(review);
  const left = unused.map(({ name, problem }) => [tag('b', name), `: ${problem.message}.`]);
  const content = [
    tag('header', [
      tag('p', assignment.title || 'Your text adventure', 'caption'),
      tag('h1', title),
      tag('p', leadOf(review, steps), 'lead'),
      work && aside(`I looked at ${listOf(checked)}${attempt ? `, from ${attempt}` : ''}.`),
    ]),
    work ? workSections(work, review, steps) : unreadSection(review),
    work && left.length > 0 && section('Files that I did not check', list(left)),
    tag('footer', SIGN_OFF),
  ];
  return page(title, tag('main', content));
}

function leadOf({ works: [work] }: Review, steps: readonly Step[]): string {
  if (!work) return 'I could not check your work yet. That says nothing about how good it is.';
  const what = work.kind === 'design' ? 'design' : 'game';
  const count = steps.filter(({ severity }) => severity !== 'note').length;
  const { verdict, winnable } = work.report;
  if (count === 0) {
    return verdict === 'sound'
      ? `Well done. Your ${what} holds together, and I found nothing to fix.`
      : `I found nothing to fix in your ${what}, though there are things that I could not check.`;
  }
  const opening = winnable
    ? `Your ${what} can be won, which is the hard part.`
    : 'Every game has slips at first, and they can be put right.';
  return `${opening} ${count === 1 ? 'There is one thing to look at.' : `There are ${count} things to look at: take them one at a time.`}`;
}

function unreadSection({ unused, failure }: Review): Html {
  const card = ({ message, remedy }: Problem, name?: string): Html =>
    tag(
      'article',
      [tag('h3', name ? `${name}: ${message}` : capitalised(message)), tag('p', `${capitalised(remedy)}.`)],
      'card',
    );
  return section('What to do next', [
    failure && card(failure),
    unused.slice(0, MOST_STEPS).map(({ name, problem }) => card(problem, name)),
  ]);
}

function workSections(work: Work, review: Review, steps: readonly Step[]): Part {
  const { works, outcomes } = review;
  const shown = steps.slice(0, MOST_STEPS);
  const cards = (isIt: (step: Step, at: number) => boolean): Html[] =>
    shown.flatMap((step, at) => (isIt(step, at) ? stepCard(step, at + 1) : []));
  const next = cards(({ severity }, at) => at === 0 && severity !== 'note');
  const later = cards(({ severity }, at) => at > 0 && severity !== 'note');
  const notes = cards(({ severity }) => severity === 'note');
  const more =
    steps.length > shown.length && tag('p', `There are ${steps.length - shown.length} more, which are left for later.`);
  return [
    strengthsSection(work, outcomes),
    next.length > 0 && section('Fix this next', next, 'next'),
    later.length > 0 &&
      section('After that', [
        aside('Try your game again after each change. One fix often clears several things.'),
        later,
        more,
      ]),
    notes.length > 0 && section('You may have meant this', notes),
    outcomes.length > 0 && requirementsSection(review, shown),
    outcomes.length === 0 &&
      work.report.verdict === 'undecided' &&
      section('What I could not check', tag('p', work.report.summary)),
    checklistSection(work),
    works.map((each) => mapSection(each, shown, works.length > 1)),
    works.map((each) => (each === work || shown.some((step) => step.work === each)) && textSection(each, shown)),
  ];
}

function strengthsSection(work: Work, outcomes: readonly Outcome[]): Html {
  const { report, kind, conduct } = work;
  const unasked = STRENGTHS.filter((key) => !outcomes.some((outcome) => outcome.key === key));
  const met = [...outcomes, ...unasked.map((key) => judge({ key, points: 0 }, work, (check) => check({})))].filter(
    ({ status }) => status === 'met',
  );
  const { rooms, items } = contentsOf(work);
  const answered = isDraftReport(report) ? report.draft.checklist.filter(({ line }) => line !== undefined).length : 0;
  const map = `You have a map of ${countOf(rooms.length, 'room')}${items.length > 0 ? ` and ${countOf(items.length, 'item')}` : ''}`;
  const basics = [
    conduct?.mayAsk && met.length < 3 && 'Python accepts your program',
    rooms.length > 1 && !met.some(({ key }) => key === 'rooms') && map,
    (kind === 'design' || met.length === 0) &&
      answered > 0 &&
      `Your ${kind} answers ${answered} of the questions about how a game is played`,
  ].filter(Boolean);
  const strengths = [
    ...basics.map((text) => tag('b', text)),
    ...met
      .filter(({ key }) => key !== 'canMove' || !report.winnable)
      .map(({ key, title, typed, rolls }) => [tag('b', title), key === 'canWin' && typed && keys({ typed, rolls })]),
  ];
  return section(
    'What works',
    list(strengths.length > 0 ? strengths : [tag('b', 'You have made a start, and I could read it')], 'works'),
  );
}

function requirementsSection(review: Review, steps: readonly Step[]): Html {
  const { earned = 0, unknown = 0, possible = 0 } = scoreOf(review) ?? {};
  const rows = review.outcomes.map((outcome) => {
    const { key, title, status, evidence, points, typed, rolls } = outcome;
    const [sign, colour] = SIGNS[status];
    const number = 1 + steps.findIndex(({ costs }) => costs.includes(outcome));
    return tag('tr', [
      html`<th scope="row">${title}${status !== 'not met' && tag('span', [evidence, key !== 'canWin' && typed && ` Type: ${typedText(typed, rolls)}`])}</th>`,
      tag('td', [`${sign} ${STATUS_WORDS[status]} `, number > 0 && stepLink(number)], colour),
      tag('td', points > 0 && `${{ met: points, 'not met': 0, unknown: '?' }[status]} / ${points}`, 'number'),
    ]);
  });
  const headings = tag('tr', [tag('th', 'Asked for'), tag('th', 'Result'), tag('th', 'Points', 'number')]);
  const isOpen = review.outcomes.some(({ status }) => status === 'unknown');
  return section(
    'The assignment',
    [
      tag('table', [tag('thead', headings), tag('tbody', rows)], 'requirements'),
      tag('p', [
        `${Math.round((earned - unknown) * 100) / 100} of ${countOf(possible, 'point')} so far`,
        unknown > 0 ? `, and ${unknown} more that I could not judge.` : '.',
        isOpen && ' “Not sure” has cost you nothing: your teacher decides those.',
      ]),
    ],
    'whole',
  );
}

/** The questions are set for a design. A program shows its answers by running. */
function checklistSection({ kind, report }: Work): Part {
  const checklist = kind === 'design' && isDraftReport(report) ? report.draft.checklist : [];
  const open = checklist
    .filter(({ line }) => line === undefined)
    .map(({ question, answer, add = [] }) => [
      tag('b', question),
      ` ${answer}`,
      add.length > 0 && [' You could add:', tag('pre', add.join('\n'))],
    ]);
  return open.length > 0 && section('Questions for your design to answer', list(open));
}

function mapSection(work: Work, steps: readonly Step[], isOneOfTwo: boolean): Part {
  const { kind, source, report } = work;
  const world = isDraftReport(report) ? report.world : source.kind === 'game' ? source.world : undefined;
  if (!world || world.rooms.length === 0 || world.rooms.length > MOST_ROOMS_DRAWN) return false;
  const numberOf = (hole: Finding): number => 1 + steps.findIndex(({ holes }) => holes.includes(hole));
  const findings = report.findings.filter((hole) => numberOf(hole) > 0);
  const plan = worldPlan({ ...world, title: `your ${kind}` }, { findings }, numberOf);
  const picture = html`<div class="map" tabindex="0" role="group" aria-label="Map of your ${kind}">${{ markup: planSvg(plan) }}</div>`;
  const key = tag(
    'figcaption',
    plan.key.map(({ text }) => tag('span', text)),
  );
  const content = [aside('This is how I understood it. Is it what you meant?'), tag('figure', [picture, key])];
  return section(isOneOfTwo ? `The map in your ${kind}` : 'Your map', content, 'whole');
}

function textSection(work: Work, steps: readonly Step[]): Html {
  const sheets = work.sheets.map((sheet) => {
    const marks = steps.flatMap((step, at) =>
      (step.work === work ? [step, ...flatFindings(step.consequences)] : []).flatMap(({ line, ...each }): Mark[] =>
        line === undefined || sheetOf(work, each) !== sheet
          ? []
          : [{ ...each, line, remark: [stepLink(at + 1), ` ${capitalised(each.message)}`] }],
      ),
    );
    return [tag('h3', sheet.name, 'file'), markedSheet(sheet, marks)];
  });
  return section(work.kind === 'design' ? 'Your design, as I read it' : 'Your code', sheets);
}
