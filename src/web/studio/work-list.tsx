/** The work that can be opened again. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { discard, shelvedWork } from './saving/shelf.js';
import { addressOf } from './use-route.js';
import { titleOf, type Work } from './work.js';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The given file, and what the browser has kept. Nothing, if there is neither. */
export function WorkList({ given }: { given: Work | undefined }): JSX.Element | null {
  const [kept, setKept] = useState(shelvedWork);
  const remove = (work: Work): void => {
    if (!confirm(`Delete “${titleOf(work)}” from this browser? This cannot be undone.`)) return;
    discard(work);
    setKept(shelvedWork());
  };
  if (!given && kept.length === 0) return null;
  return (
    <>
      <h2 class="caption">Your work</h2>
      <ul class="work-list">
        {given && !kept.some(({ id }) => id === given.id) && (
          <li>
            <a href={addressOf(given)}>{titleOf(given)}</a>
          </li>
        )}
        {kept.map((work) => (
          <li key={work.id}>
            <a href={addressOf(work)}>{titleOf(work)}</a>
            <time>{WHEN.format(work.changed)}</time>
            <button type="button" class="plain" aria-label={`Delete ${titleOf(work)}`} onClick={() => remove(work)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
