/** The problems that keep a text from being read. */
import type { JSX } from 'preact';
import { lineName, type Position, type Problem } from '../../../world/source.js';
import { capitalised } from '../../../world/text.js';

interface Props {
  readonly problems: readonly Problem[];
  readonly onEdit: (at: Position) => void;
}

/** Each problem with its remedy, and a way to its line. */
export function ProblemList({ problems, onEdit }: Props): JSX.Element {
  return (
    <>
      {problems.map(({ message, remedy, at }, index) => (
        <div key={index} class="card error problem">
          <p>{capitalised(message)}</p>
          <p class="remedy">{capitalised(remedy)}</p>
          {at && (
            <button type="button" onClick={() => onEdit(at)}>
              Go to line {lineName(at)}
            </button>
          )}
        </div>
      ))}
    </>
  );
}
