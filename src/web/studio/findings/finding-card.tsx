/** One finding: what is wrong, why, how to see it happen and how to mend it. */

import type { JSX } from 'preact';
import { type Finding, flatFindings } from '../../../world/finding.js';
import { lineName } from '../../../world/source.js';
import { capitalised } from '../../../world/text.js';
import { sentence } from '../problems.js';
import type { FindingActions } from './actions.js';
import { placeOf } from './places.js';
import { Replay } from './replay.js';

interface Props {
  readonly finding: Finding;
  /** Its number on the map, or 0 if it is not there. */
  readonly number: number;
  readonly isOpen: boolean;
  /** Whether a change to the map or a condition can be written into the text, as in a game file. Python's fixes bring a `patch`. */
  readonly canFix: boolean;
  readonly here: string | undefined;
  readonly actions: FindingActions;
  readonly onToggle: () => void;
}

/** The finding's heading, and when it is open, the rest. */
export function FindingCard({ number, isOpen, onToggle, ...props }: Props): JSX.Element {
  const { severity, code, line, file, message, allowed } = props.finding;
  return (
    <div class={`card ${severity}`}>
      <button type="button" class="heading" aria-expanded={isOpen} onClick={onToggle}>
        <span class="tags">
          <b>{allowed ? 'Allowed' : capitalised(severity)}</b> <span>{code}</span>{' '}
          {line !== undefined && <span>line {lineName({ line, file })}</span>}{' '}
          {number > 0 && <span>!{number} on the map</span>}
        </span>{' '}
        {capitalised(message)}
      </button>
      {isOpen && <Details {...props} />}
    </div>
  );
}

function Details({ finding, canFix, here, actions }: Omit<Props, 'number' | 'isOpen' | 'onToggle'>): JSX.Element {
  const { label, reasons = [], fix, why, checked, start, seed, replay = [], typed, rolls } = finding;
  const steps = typed ?? replay;
  const edit = finding.patch ?? (canFix ? (finding.edit ?? finding.guard) : undefined);
  const at = placeOf(finding);
  const causes = [...(label ? [label] : []), ...reasons];
  const consequences = flatFindings(finding.consequences);
  return (
    <div class="details">
      {causes.length > 0 && (
        <ul>
          {causes.map((cause) => (
            <li key={cause}>{sentence(cause)}</li>
          ))}
        </ul>
      )}
      {fix && (
        <p class="remedy">
          <b>Fix:</b> {fix}
        </p>
      )}
      {why && <p class="quiet">{sentence(why)}</p>}
      <div class="actions">
        {edit && checked && (
          <button type="button" class="primary" disabled={actions.isBehind} onClick={() => actions.fix(edit)}>
            Apply the fix
          </button>
        )}
        {at && (
          <button type="button" onClick={() => actions.edit(at)}>
            Go to line {lineName(at)}
          </button>
        )}
      </div>
      {steps.length > 0 && (
        <>
          <h3 class="caption">See it happen</h3>
          <Replay key={steps.join()} {...{ start, seed, typed, rolls, here, actions }} commands={replay} />
        </>
      )}
      {consequences.length > 0 && (
        <>
          <h3 class="caption">For the same reason</h3>
          <ul>
            {consequences.map(({ message, line, file }, index) => (
              <li key={index}>
                {sentence(line === undefined ? message : `${message} (line ${lineName({ line, file })})`)}
              </li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}
