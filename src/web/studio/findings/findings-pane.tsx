/** The pane that says what the check found. */
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Pane } from '../pane.js';
import type { LiveCheck } from '../use-check.js';
import type { FindingActions } from './actions.js';
import { ProblemList } from './problem-list.js';
import { ReportView } from './report-view.js';
import { Verdict } from './verdict.js';

interface Props {
  readonly check: LiveCheck;
  readonly actions: FindingActions;
  /** The name of the room that the play pane is in. */
  readonly here: string | undefined;
  /** Set while the last change to the text is a fix. */
  readonly undoFix: (() => void) | undefined;
}

/** The verdict, and under it the findings. Those of an older text fade until the new ones come. */
export function FindingsPane({ check, actions, here, undoFix }: Props): JSX.Element {
  const { phase, analysis } = check;
  const body = useRef<HTMLDivElement>(null);
  // The button that was pressed is about to go, and the keyboard would go with it.
  const staying =
    <Given extends unknown[]>(act: (...given: Given) => void) =>
    (...given: Given): void => {
      body.current?.focus();
      act(...given);
    };
  const tool = (label: string, act: () => void): JSX.Element => (
    <button type="button" onClick={staying(act)}>
      {label}
    </button>
  );
  const tools = (
    <>
      {undoFix && tool('Undo the fix', undoFix)}
      {phase === 'slow' && tool('Cancel', check.cancel)}
      {phase === 'stopped' && tool('Check again', check.retry)}
    </>
  );
  return (
    <Pane title="Findings" tools={tools}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="pane-body findings" tabIndex={0} data-phase={phase} ref={body}>
        <Verdict check={check} />
        <fieldset class="results" aria-label="Results" aria-busy={phase === 'waiting'}>
          {analysis?.problems && <ProblemList problems={analysis.problems} onEdit={actions.edit} />}
          {analysis?.report && (
            <ReportView
              subject={analysis.subject}
              report={analysis.report}
              here={here}
              actions={{ ...actions, fix: staying(actions.fix) }}
            />
          )}
        </fieldset>
      </div>
    </Pane>
  );
}
