/** The teacher's page: what to teach again, and a row for each student with a link to their page. */
import { verdictTotals } from '../../check/class-table.js';
import { VERDICTS } from '../../check/report-text.js';
import type { FindingCode } from '../../world/finding.js';
import { groupBy } from '../../world/lists.js';
import { capitalised } from '../../world/text.js';
import type { Assignment } from '../assignment.js';
import { titleOf } from '../requirements.js';
import type { Row } from '../row.js';
import { letterOf, pointsText, SIGNS, winnableText } from '../table.js';
import { aside, type Html, html, list, type Part, page, section, tag } from './html.js';

export const INDEX_PAGE = 'index.html';

/** The codes that do not say what they mean when their hyphens are spaces. */
const HOLE_NAMES: Partial<Record<FindingCode, string>> = {
  unwinnable: 'The game cannot be won',
  'soft-lock': 'A player can get stuck',
  'no-way-out': 'A room has no way out',
  'undefined-room': 'An exit leads to a room that does not exist',
  'count-mismatch': 'The win asks for the wrong number of items',
  'wrong-return-direction': 'The way back is not the opposite way',
  'one-way-exit': 'An exit has no way back',
  'duplicate-key': 'A key is written twice',
  'crash-on-empty-input': 'Crash on an empty or one-word command',
  'crash-on-get': 'Crash on getting an item',
  'no-invalid-direction-branch': 'A wrong direction gets no answer',
  'no-invalid-item-branch': 'A wrong item gets no answer',
  'offer-ignored': 'A command is offered, and does nothing',
  'design-differs': 'The program differs from its design',
};

const MOST_HOLES = 8;
const MOST_FILES = 3;
const LONGEST_STEM = 50;

/** Windows keeps these names for devices. */
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;

/** A file name for each student's page. No two are the same, even where capitals do not count, and none is a path. */
export function pageNames(students: readonly string[]): string[] {
  const taken = new Set([INDEX_PAGE]);
  return students.map((student) => {
    const words = student.normalize().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['student'];
    const stem = [...words.join('-')].slice(0, LONGEST_STEM).join('');
    for (let copy = RESERVED.test(stem) ? 2 : 1; ; copy++) {
      const name = `${stem}${copy > 1 ? `-${copy}` : ''}.html`;
      const key = name.toUpperCase().toLowerCase();
      if (taken.has(key)) continue;
      taken.add(key);
      return name;
    }
  });
}

/** `index.html`. `links` are the addresses of the students' pages, which by default lie beside it. */
export function classPage(
  rows: readonly Row[],
  assignment: Assignment,
  links = pageNames(rows.map(({ student }) => student)).map(encodeURIComponent),
): string {
  const title = assignment.title || 'The class';
  const header = tag('header', [
    tag('p', 'For the teacher: this page names every student', 'caption'),
    tag('h1', title),
  ]);
  return page(title, tag('main', [header, summary(rows, assignment, links)], 'wide'));
}

function summary(rows: readonly Row[], assignment: Assignment, links: readonly string[]): Html {
  const { requirements, goal } = assignment;
  const headings = [
    'Student',
    'Verdict',
    goal === 'win' && 'Winnable',
    'Rooms',
    'Items',
    requirements.length > 0 && 'Points',
  ];
  const head = tag('tr', [
    headings.map((text) => text && tag('th', text)),
    requirements.map((each, at) => tag('th', html`<abbr title="${titleOf(each)}">${letterOf(at)}</abbr>`, 'sign')),
    tag('th', 'First hole'),
  ]);
  const body = rows.map((row, at) => studentRow(row, assignment, links[at]));
  return tag('div', [
    tag(
      'p',
      verdictTotals(
        rows.map(({ verdict }) => verdict),
        'student',
      ),
      'lead',
    ),
    tag('div', [holesPanel(rows), requirements.length > 0 && requirementsPanel(rows, assignment)], 'panels'),
    section('Students', tag('table', [tag('thead', head), tag('tbody', body)], 'class')),
  ]);
}

/** `counts` are out of `total`, each in its colour. */
function bar(counts: readonly { count: number; colour: string }[], total: number): Html {
  const shares = counts.map(
    ({ count, colour }) => html`<i class="${colour}" style="width:${((100 * count) / total).toFixed(1)}%"></i>`,
  );
  return tag('span', shares, 'bar');
}

function holesPanel(rows: readonly Row[]): Html {
  const holes = groupBy(
    rows.flatMap((row) => row.holes),
    (code) => code,
  ).sort((a, b) => b.length - a.length);
  const bars = holes
    .slice(0, MOST_HOLES)
    .map(({ 0: code, length: count }) => [
      tag('span', HOLE_NAMES[code] ?? capitalised(code.replaceAll('-', ' '))),
      bar([{ count, colour: 'blue' }], rows.length),
      tag('span', `${count} of ${rows.length}`, 'number'),
    ]);
  return section('The commonest holes', bars.length > 0 ? list(bars, 'bars') : tag('p', 'None was found.'));
}

function requirementsPanel(rows: readonly Row[], { requirements }: Assignment): Html {
  const bars = requirements.map((requirement, at) => {
    const counts = Object.entries(SIGNS).map(([status, [sign, colour]]) => {
      return { sign, colour, count: rows.filter(({ outcomes }) => outcomes[at]?.status === status).length };
    });
    return [
      tag('span', [tag('b', letterOf(at)), ` ${titleOf(requirement)}`]),
      bar(counts, rows.length),
      tag('span', counts.map(({ sign, count }) => `${count}${sign}`).join(' '), 'number'),
    ];
  });
  return section('Requirements', [
    list(bars, 'bars'),
    aside(
      '✓ met, ✗ not met, ? unknown. An unknown is left to you, and has cost no points: 8/9 (2?) means that two of the eight were not shown.',
    ),
  ]);
}

function studentRow(row: Row, assignment: Assignment, link: string | undefined): Html {
  const { student, files, verdict, rooms, items, outcomes, firstHole, notes } = row;
  const cell = (label: string, value: string | number | null): Html =>
    html`<td data-label="${label}">${value ?? ''}</td>`;
  const named: Part = [
    files.slice(0, MOST_FILES).join(', '),
    files.length > MOST_FILES && ` and ${files.length - MOST_FILES} more`,
  ];
  const signs = outcomes.map(({ title, status, evidence }, at) => {
    const [sign, colour] = SIGNS[status];
    return html`<td class="sign ${colour}" data-label="${letterOf(at)}" title="${title}: ${status}. ${evidence}">${sign}</td>`;
  });
  return tag('tr', [
    html`<th scope="row"><a href="${link}">${student}</a>${[named, ...notes].map((text) => tag('span', text))}</th>`,
    tag('td', verdict, VERDICTS[verdict][1]),
    assignment.goal === 'win' && cell('Winnable', winnableText(row, assignment)),
    cell('Rooms', rooms),
    cell('Items', items),
    outcomes.length > 0 && cell('Points', pointsText(row)),
    signs,
    tag('td', firstHole, 'hole'),
  ]);
}
