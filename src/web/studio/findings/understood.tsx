/** What was understood of a draft, and the three facts that its author can put right. */
import type { JSX } from 'preact';
import { capitalised } from '../../../world/text.js';
import type { DraftSubject } from '../workers/analysis.js';
import type { FindingActions } from './actions.js';

interface Props {
  readonly draft: DraftSubject;
  readonly onCorrect: FindingActions['correct'];
}

/** The reading, with a field each for the start, the villain's room and the number of items. */
export function Understood({ draft: { rows, rooms, assumed }, onCorrect }: Props): JSX.Element {
  const roomField = (label: string, fact: 'start' | 'villain'): JSX.Element => (
    <label>
      {label}
      <select value={assumed[fact] ?? ''} onChange={(event) => onCorrect({ [fact]: event.currentTarget.value })}>
        {[...new Set([assumed[fact] ?? '', ...rooms])].map((room) => (
          <option key={room} value={room}>
            {room || 'not found'}
          </option>
        ))}
      </select>
    </label>
  );
  const correctCount = ({ valueAsNumber, validity }: HTMLInputElement): void => {
    if (validity.valid) onCorrect({ needed: Number.isNaN(valueAsNumber) ? undefined : valueAsNumber });
  };
  return (
    <details class="card">
      <summary>What I understood</summary>
      <dl>
        {rows.map(([heading, lines]) => (
          <div key={heading}>
            <dt>{capitalised(heading)}</dt>
            <dd>{lines.join('\n').replaceAll(',\n', ', ')}</dd>
          </div>
        ))}
      </dl>
      {rooms.length > 0 && (
        <fieldset class="corrections">
          <legend class="caption">If I misread it, correct me</legend>
          {roomField('Start room', 'start')}
          {roomField('Villain’s room', 'villain')}
          <label>
            Items needed
            <input
              type="number"
              min={0}
              max={10_000}
              value={assumed.needed ?? ''}
              onChange={({ currentTarget }) => correctCount(currentTarget)}
            />
          </label>
        </fieldset>
      )}
    </details>
  );
}
