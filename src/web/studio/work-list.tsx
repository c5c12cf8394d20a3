/** The work that can be opened again, renamed or deleted. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { countOf } from '../../world/text.js';
import { download } from '../shared/browser.js';
import { Banner } from './banner.js';
import { textProduct } from './products.js';
import { discard, isKept, type KeptWork, shelve, shelvedWork, watchShelf } from './saving/shelf.js';
import { addressOf } from './use-route.js';
import { linesOf, titleOf, type Work } from './work.js';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const LONGEST_TITLE = 80;

/** The given file, and what the browser has kept. Nothing, if there is neither. */
export function WorkList({ given }: { given: Work | undefined }): JSX.Element | null {
  const [shelved, setShelved] = useState(shelvedWork);
  useLayoutEffect(() => watchShelf(() => setShelved(shelvedWork())), []);
  if (!given && shelved.length === 0) return null;
  return (
    <>
      <h2 class="caption">Your work</h2>
      <ul class="work-list">
        {given && !shelved.some(({ id }) => id === given.id) && (
          <li>
            <a href={addressOf(given)}>{titleOf(given)}</a>
          </li>
        )}
        {shelved.map((work) => (
          // The given file's own bench looks after the text that is waiting for it.
          <Entry key={work.id} work={work} isFixed={work.id === given?.id && work.editedFrom !== undefined} />
        ))}
      </ul>
    </>
  );
}

/** A warning for each piece of work that would go with the page. */
export function UnkeptWarnings({ works }: { works: readonly Work[] }): JSX.Element {
  return (
    <div role="alert">
      {works.map((work) => {
        const { name, make, type } = textProduct(work, undefined);
        return (
          <Banner
            key={work.id}
            text={`“${titleOf(work)}” is not kept, because this browser’s storage is blocked or full. Download it, or delete other work to make room.`}
            actions={[['Download it', () => download(name, make(), type)]]}
          />
        );
      })}
    </div>
  );
}

function Entry({ work, isFixed }: { work: KeptWork; isFixed: boolean }): JSX.Element {
  const [isRenaming, setRenaming] = useState(false);
  const row = useRef<HTMLLIElement>(null);
  const title = titleOf(work);
  useLayoutEffect(() => {
    const item = row.current;
    if (!isRenaming) return;
    item?.querySelector('input')?.select();
    return () => requestAnimationFrame(() => item?.querySelector('button')?.focus());
  }, [isRenaming]);
  const rename = (event: Event): void => {
    event.preventDefault();
    shelve({ ...work, title: row.current?.querySelector('input')?.value.trim() }, work.text);
    setRenaming(false);
  };
  const remove = (): void => {
    if (confirm(`Delete “${title}” from this browser? This cannot be undone.`)) discard(work);
  };
  const risk = work.editedFrom ? 'Not saved to its file' : !isKept(work) && 'Not kept';
  return (
    <li ref={row}>
      {isRenaming ? (
        <form class="actions" onSubmit={rename} onKeyDown={({ key }) => key === 'Escape' && setRenaming(false)}>
          <input aria-label="New name" defaultValue={title} maxLength={LONGEST_TITLE} />
          <button type="submit">Rename</button>
        </form>
      ) : (
        <>
          <a href={addressOf(work)}>
            {title}
            <small>
              {risk && <b>{risk} · </b>}
              {WHEN.format(work.changed)} · {glimpseOf(work)}
            </small>
          </a>
          <div class="actions" hidden={isFixed}>
            <button type="button" class="plain" aria-label={`Rename ${title}`} onClick={() => setRenaming(true)}>
              Rename
            </button>
            <button type="button" class="plain" aria-label={`Delete ${title}`} onClick={remove}>
              Delete
            </button>
          </div>
        </>
      )}
    </li>
  );
}

/** Its length, and a game's own title or else its first line. */
function glimpseOf({ text }: Work): string {
  const opening = /^title: *(.+)/m.exec(text)?.[1] ?? linesOf(text)[0] ?? 'empty';
  return `${countOf(text.trimEnd().split('\n').length, 'line')} · ${opening.slice(0, LONGEST_TITLE)}`;
}
