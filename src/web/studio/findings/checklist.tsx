/** The questions that a design for moving and getting must answer, and where a draft answers them. */
import type { JSX } from 'preact';
import type { ChecklistAnswer } from '../../../world/draft.js';
import type { FindingActions } from './actions.js';

interface Props {
  readonly answers: readonly ChecklistAnswer[];
  readonly onEdit: FindingActions['edit'];
}

/** Each question, with its line or with what to add. Nothing, for a draft to which none applies. */
export function Checklist({ answers, onEdit }: Props): JSX.Element | null {
  if (answers.length === 0) return null;
  const answered = answers.filter(({ line }) => line !== undefined);
  return (
    <details class="card">
      <summary>
        Checklist: {answered.length} of {answers.length} questions answered
      </summary>
      <ul class="checklist">
        {answers.map(({ part, question, line, answer, add = [] }) => (
          <li key={part + question} class={line === undefined ? 'open' : undefined}>
            <b>{part === 'move' ? 'Moving' : 'Getting'}:</b> {question}{' '}
            {line === undefined ? (
              <p class="quiet">
                {answer} {add.length > 0 && 'You could add:'}
              </p>
            ) : (
              <button type="button" class="link" onClick={() => onEdit({ line, column: 1, length: 0 })}>
                Line {line}
              </button>
            )}
            {line === undefined && add.length > 0 && <pre>{add.join('\n')}</pre>}
          </li>
        ))}
      </ul>
    </details>
  );
}
