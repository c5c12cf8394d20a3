/** A whole report: the findings, a way to win, and for a draft what was understood of it. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Report } from '../../../check/report.js';
import { numberedHoles } from '../../../draw/map/holes.js';
import type { Finding } from '../../../world/finding.js';
import { countOf } from '../../../world/text.js';
import { hasGame } from '../products.js';
import type { Subject } from '../workers/analysis.js';
import type { FindingActions } from './actions.js';
import { Checklist } from './checklist.js';
import { Endings } from './endings.js';
import { FindingCard } from './finding-card.js';
import { Replay } from './replay.js';
import { Understood } from './understood.js';

/** More cards than this would slow typing. */
const FINDINGS_AT_A_TIME = 50;

interface Props {
  readonly subject: Subject;
  readonly report: Report;
  readonly actions: FindingActions;
  readonly here: string | undefined;
}

/** One finding at a time is open: the first, unless it is allowed, until the author picks another. */
export function ReportView({
  subject,
  report: { findings, walkthroughs, endings = [] },
  actions,
  here,
}: Props): JSX.Element {
  const [picked, setPicked] = useState<{ key: string; isOpen: boolean }>();
  const [shown, setShown] = useState(FINDINGS_AT_A_TIME);
  const keys = keysOf(findings);
  const pickedIndex = picked ? keys.indexOf(picked.key) : -1;
  const first = findings[0]?.allowed ? undefined : 0;
  const openIndex = pickedIndex === -1 ? first : picked?.isOpen ? pickedIndex : undefined;
  const onMap = subject.kind === 'maze' || !subject.map ? [] : numberedHoles(findings);
  const [walkthrough] = walkthroughs;
  const toggle = (finding: Finding, index: number): void => {
    // The first finding is open before it is picked, and the first click on it is to see where it is.
    setPicked({ key: keys[index] ?? '', isOpen: index !== openIndex || pickedIndex === -1 });
    actions.show(finding);
  };
  return (
    <>
      {subject.kind === 'draft' && <Understood draft={subject} actions={actions} />}
      {subject.kind !== 'game' && hasGame(subject) && (
        <div class="conversion">
          <p>
            {subject.kind === 'draft'
              ? 'As a game file, it is an adventure that you can add to. Your draft is kept.'
              : 'As a game file, it is an adventure that you can play and add to.'}
          </p>
          <button type="button" disabled={actions.isBehind} onClick={actions.convert}>
            Convert to a game
          </button>
        </div>
      )}
      {findings.slice(0, shown).map((finding, index) => (
        <FindingCard
          key={index}
          finding={finding}
          number={onMap.indexOf(finding) + 1}
          isOpen={index === openIndex}
          canFix={subject.kind === 'game'}
          here={here}
          actions={actions}
          onToggle={() => toggle(finding, index)}
        />
      ))}
      {findings.length > shown && (
        <button type="button" onClick={() => setShown(shown + FINDINGS_AT_A_TIME)}>
          Show more of the {countOf(findings.length, 'finding')}
        </button>
      )}
      {walkthrough && (
        <details class="card">
          <summary>
            A way to win, in{' '}
            {walkthrough.typed
              ? countOf(walkthrough.typed.length, 'line')
              : countOf(walkthrough.commands.length, 'command')}
            {(walkthrough.rolls || walkthrough.seed !== undefined) && ', with luck'}
          </summary>
          <Replay
            key={(walkthrough.typed ?? walkthrough.commands).join()}
            {...walkthrough}
            here={here}
            actions={actions}
          />
        </details>
      )}
      {subject.kind === 'game' && endings.length > 1 && <Endings endings={endings} actions={actions} />}
      {subject.kind === 'draft' && <Checklist answers={subject.checklist} onEdit={actions.edit} />}
    </>
  );
}

/** Knows each finding again after an edit has moved its line: by what it is about, and by how many like it come first. */
function keysOf(findings: readonly Finding[]): string[] {
  const counts = new Map<string, number>();
  return findings.map(({ code, room, exit, item }) => {
    const about = JSON.stringify([code, room, exit, item]);
    counts.set(about, (counts.get(about) ?? 0) + 1);
    return `${about} ${counts.get(about)}`;
  });
}
