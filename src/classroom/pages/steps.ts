/** What a student has to do, in the order in which to do it, and each step as a card. */
import { lastAnswer, type Script } from '../../check/program/conduct.js';
import { shortened } from '../../check/words.js';
import { type Finding, flatFindings } from '../../world/finding.js';
import { splitLines } from '../../world/source.js';
import { capitalised, listOf } from '../../world/text.js';
import type { Outcome } from '../requirements.js';
import type { Review } from '../review.js';
import type { Sheet } from '../sources.js';
import type { Work } from '../work.js';
import { change, excerpt } from './code.js';
import { aside, type Html, html, list, type Part, tag } from './html.js';

/** A hole, or a requirement that is not met for a reason that is no hole. */
export interface Step extends Omit<Finding, 'code'> {
  readonly work: Work;
  /** The hole, with its consequences. Empty for a requirement. */
  readonly holes: readonly Finding[];
  /** What was seen, for a requirement. */
  readonly evidence?: string;
  /** The requirements that are not met because of it. */
  readonly costs: readonly Outcome[];
}

const MOST_CONSEQUENCES = 8;
const LAST_WORDS = { lines: 6, letters: 160 };

/** Errors, then what costs a requirement, then warnings and notes. Work that is not judged adds only its errors. */
export function stepsOf({ works, outcomes }: Review): Step[] {
  const unmet = outcomes.filter(({ status }) => status === 'not met');
  const rankOf = ({ severity, costs, work }: Step): number =>
    [
      work === works[0] && severity === 'error',
      costs.length > 0,
      work === works[0] && severity === 'warning',
      severity !== 'note',
      true,
    ].indexOf(true);
  const steps = works.flatMap((work) =>
    work.report.findings
      .filter(({ severity, code }) => work === works[0] || severity === 'error' || code === 'design-differs')
      .map((finding): Step => {
        const holes = flatFindings([finding]);
        return {
          ...finding,
          work,
          holes,
          costs: unmet.filter((outcome) => holes.some((each) => outcome.finding === each)),
        };
      }),
  );
  const rest = unmet
    .filter((outcome) => !steps.some(({ costs }) => costs.includes(outcome)))
    .map((outcome): Step => {
      const { title, advice: fix, evidence, file, line, typed, rolls } = outcome;
      const message = `Still to do: ${title.toLowerCase()}`;
      const place = { work: works[0] as Work, holes: [], file, line };
      return {
        severity: 'warning',
        message,
        evidence,
        ...place,
        typed,
        rolls,
        fix,
        consequences: [],
        costs: [outcome],
      };
    });
  return [...steps, ...rest].sort((a, b) => rankOf(a) - rankOf(b));
}

/** The sheet that a step or a consequence is in. */
export function sheetOf({ sheets }: Work, { file }: Pick<Finding, 'file'>): Sheet | undefined {
  return sheets.find(({ key }) => key === file);
}

/** The number of a step, as a link to it. */
export function stepLink(number: number): Html {
  return html`<a class="badge" href="#step-${number}" aria-label="see step ${number}">${number}</a>`;
}

/** One step. `number` is its mark in the code. */
export function stepCard(step: Step, number: number): Html {
  const { work, message, evidence, line, label, reasons = [], why, costs } = step;
  const sheet = sheetOf(work, step);
  const content = [
    tag('h3', [tag('span', number, 'badge'), ' ', tag('span', capitalised(message))]),
    evidence && tag('p', evidence),
    sheet &&
      line !== undefined && [aside(`${sheet.name}, line ${line}`), excerpt(sheet, { ...step, line, remark: label })],
    reasons.length > 0 && list(reasons.map(capitalised)),
    part('See it for yourself', replay(step)),
    part('How to fix it', remedy(step, sheet)),
    part('Why', why && tag('p', why)),
    part('Along with this', consequences(step)),
    !evidence && costs.length > 0 && aside(`This matters for: ${listOf(costs.map(({ title }) => `“${title}”`))}.`),
  ];
  return html`<article class="card" id="step-${number}">${content}</article>`;
}

function part(heading: string, content: Part): Part {
  return content && tag('div', [tag('h4', heading), content], 'part');
}

function remedy({ fix = '', patch, checked }: Step, sheet: Sheet | undefined): Part {
  const [how = '', ...lines] = fix.split('\n').filter((each) => !each.startsWith('(checked'));
  return (
    how && [
      tag('p', capitalised(how)),
      patch && sheet ? change(sheet, patch) : lines.length > 0 && tag('pre', lines.join('\n')),
      checked && tag('p', 'I tried this change on a copy, and the problem was gone.', 'tried'),
    ]
  );
}

function consequences(step: Step): Part {
  const all = flatFindings(step.consequences);
  const told = all
    .slice(0, MOST_CONSEQUENCES)
    .map(({ message, line }) => `${capitalised(message)}${line === undefined ? '' : ` (line ${line})`}`);
  return all.length > 0 && list(all.length > told.length ? [...told, `and ${all.length - told.length} more`] : told);
}

function replay({ work: { source }, typed, rolls, replay: moves }: Step): Part {
  if (!typed?.length)
    return moves?.length ? [tag('p', 'Follow these moves on your map:'), keys({ typed: moves })] : false;
  const answer = source.kind === 'draft' && source.program ? lastAnswer(source.program, { typed, rolls }) : '';
  const lines = splitLines(answer).filter((each) => each.trim() !== '');
  const said = lines.slice(-LAST_WORDS.lines).map((each) => shortened(each, LAST_WORDS.letters));
  return [
    tag('p', `Run your game, and type ${typed.length === 1 ? 'this' : 'these, one at a time'}:`),
    keys({ typed, rolls }),
    said.length > 0 && [
      tag('p', 'Your game then says:'),
      tag('pre', [lines.length > said.length && '…\n', said.join('\n')]),
    ],
  ];
}

/** Lines to type, in order. One that is typed several times running is shown once, with its count. */
export function keys({ typed, rolls }: Script): Part {
  const starts = [...typed.keys()].filter((at) => typed[at] !== typed[at - 1]);
  const items = starts.map((start, at) => {
    const [line = '', times] = [typed[start], (starts[at + 1] ?? typed.length) - start];
    const key = line.trim() === '' ? tag('i', line === '' ? 'just press Enter' : 'only a space') : tag('kbd', line);
    return tag('li', [key, times > 1 && tag('small', ` ${times} times`)]);
  });
  return [tag('ol', items, 'keys'), rolls && aside('Luck plays a part, so it may take a few tries.')];
}
