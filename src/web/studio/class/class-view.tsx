/** The screen for a class's download, or for one student's several files. It shows the pages that `roomwright class` writes. */
import { zipSync } from 'fflate';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Assignment, LARGEST_ASSIGNMENT, NO_ASSIGNMENT, readAssignment } from '../../../classroom/assignment.js';
import { classPage, INDEX_PAGE, pageNames } from '../../../classroom/pages/class-page.js';
import { rowsCsv } from '../../../classroom/table.js';
import { decodeText } from '../../../read/decode.js';
import { InputError, inputError } from '../../../world/source.js';
import { countOf } from '../../../world/text.js';
import { chooseFile, download } from '../../shared/browser.js';
import { asset } from '../assets.js';
import { Brand } from '../brand.js';
import { describeError } from '../problems.js';
import { useStudio } from '../studio.js';
import { START } from '../use-route.js';
import { checkClass, type Dropped, type Result } from './check-class.js';

const OWN_FILE = 'own';

/** It checks again whenever the assignment changes, or whose work it is. */
export function ClassView({ dropped }: { dropped: Dropped }): JSX.Element {
  const studio = useStudio();
  const [assignments, setAssignments] = useState(() => [NO_ASSIGNMENT, ...asset('assignments')]);
  const [assignment, setAssignment] = useState(NO_ASSIGNMENT);
  // What the user says of one drop does not hold for the next.
  const [said, setSaid] = useState<{ of: Dropped; isOne: boolean }>();
  const isOne = said?.of === dropped ? said.isOne : dropped.isOneStudent;
  const submissions = useMemo(() => (isOne ? [dropped.together] : dropped.students), [dropped, isOne]);
  const [results, setResults] = useState<readonly Result[]>();
  const [done, setDone] = useState(0);
  useLayoutEffect(() => {
    document.title = 'Feedback – Roomwright studio';
    const checking = new AbortController();
    setResults(undefined);
    setDone(0);
    studio.attempt(async () => setResults(await checkClass(submissions, assignment, setDone, checking.signal)));
    return () => checking.abort();
  }, [submissions, assignment, studio]);

  const addAssignment = async (file: File): Promise<void> => {
    try {
      if (file.size > LARGEST_ASSIGNMENT) throw inputError('it is too large to be an assignment', 'choose a YAML file');
      const read = readAssignment(decodeText(new Uint8Array(await file.arrayBuffer())));
      const own = { ...read, title: read.title || file.name };
      setAssignments([...assignments, own]);
      setAssignment(own);
    } catch (error) {
      const line = error instanceof InputError ? error.problems[0]?.at?.line : undefined;
      studio.notify(`${file.name}${line ? `, line ${line}` : ''}: ${describeError(error)}`);
    }
  };
  const onAssignment = ({ currentTarget: select }: { currentTarget: HTMLSelectElement }): void => {
    const chosen = assignments[Number(select.value)];
    if (chosen) setAssignment(chosen);
    else chooseFile(addAssignment);
    select.value = String(assignments.indexOf(chosen ?? assignment));
  };

  return (
    <div class="studio class-view">
      <header class="class-bar">
        <a class="brand" href={START} title="Your work, and the examples">
          <Brand />
        </a>
        <label>
          Work of{' '}
          <select
            value={String(isOne)}
            onChange={({ currentTarget }) => setSaid({ of: dropped, isOne: currentTarget.value === 'true' })}
          >
            <option value="false">a class</option>
            <option value="true">one student</option>
          </select>
        </label>
        <label>
          Assignment{' '}
          <select value={String(assignments.indexOf(assignment))} onChange={onAssignment}>
            {assignments.map(({ title }, at) => (
              <option key={at} value={at}>
                {title || 'None'}
              </option>
            ))}
            <option value={OWN_FILE}>From a file…</option>
          </select>
        </label>
        {results && <Downloads results={results} assignment={assignment} isOne={isOne} />}
      </header>
      {results ? (
        <ShownPage results={results} assignment={assignment} isOne={isOne} />
      ) : (
        <main class="class-progress">
          <h1>Playing every game…</h1>
          <progress aria-label="Students checked" max={submissions.length} value={done} />
          <p role="status">
            Checked {done} of {countOf(submissions.length, 'student')}. Nothing leaves this computer.
          </p>
        </main>
      )}
    </div>
  );
}

interface Props {
  readonly results: readonly Result[];
  readonly assignment: Assignment;
  readonly isOne: boolean;
}

function Downloads({ results, assignment, isOne }: Props): JSX.Element {
  const studio = useStudio();
  const rows = results.map(({ row }) => row);
  const savePages = async (): Promise<void> => {
    if (isOne) return download('feedback.html', results[0]?.page ?? '', 'text/html');
    const names = pageNames(rows.map(({ student }) => student));
    const files = new Map([[INDEX_PAGE, new TextEncoder().encode(classPage(rows, assignment))]]);
    for (const [at, { page }] of results.entries())
      files.set(names[at] as string, new Uint8Array(await page.arrayBuffer()));
    download('feedback.zip', zipSync(Object.fromEntries(files)), 'application/zip');
  };
  return (
    <div class="actions">
      {!isOne && (
        <button type="button" onClick={() => download('class.csv', rowsCsv(rows, assignment), 'text/csv')}>
          Download the table
        </button>
      )}
      <button type="button" class="primary" onClick={() => studio.attempt(savePages)}>
        {isOne ? 'Download the page' : 'Download the pages'}
      </button>
    </div>
  );
}

/** The class's page, or the one student's, in a shadow tree that keeps its styles apart. A student's page opens in a tab. */
function ShownPage({ results, assignment, isOne }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const root = host.current?.shadowRoot ?? (host.current?.attachShadow({ mode: 'open' }) as ShadowRoot);
    const links = results.map(({ page }) => URL.createObjectURL(page));
    const show = (page: string): void => {
      const { head, body } = new DOMParser().parseFromString(page, 'text/html');
      root.replaceChildren(...head.querySelectorAll('style'), ...body.children);
      for (const link of root.querySelectorAll('a')) {
        link.target = '_blank';
        link.onclick = (event) => {
          // The address says which screen is open, so a link within the page must not change it.
          if (link.hash !== '') event.preventDefault();
          root.getElementById(link.hash.slice(1))?.scrollIntoView();
        };
      }
    };
    if (isOne) void results[0]?.page.text().then(show);
    else
      show(
        classPage(
          results.map(({ row }) => row),
          assignment,
          links,
        ),
      );
    return () => {
      for (const link of links) URL.revokeObjectURL(link);
    };
  }, [results, assignment, isOne]);
  return <div class="class-page" ref={host} />;
}
