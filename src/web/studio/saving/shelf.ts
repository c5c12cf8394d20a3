/**
 * The work that is kept in the browser. All tabs share it, so it is read afresh each time, and no text is written
 * over by a tab that has not seen it. What storage refuses is held in the page, and tried again at each change.
 */
import { keep, recall } from '../../shared/browser.js';
import { titleOf, type Work } from '../work.js';

/** A piece of work, with the time of its last change. */
export interface KeptWork extends Work {
  readonly changed: number;
}

const SHELF = 'work';

/** What storage has not taken yet, by id, each with the stored text that it may replace. */
const unkept = new Map<string, { readonly work: KeptWork; readonly replaces: string | undefined }>();

const watchers = new Set<() => void>();

/** All the work, the latest first. */
export function shelvedWork(): KeptWork[] {
  const stored = storedEntries().filter(isWork);
  return [...unkeptWork(), ...stored.filter(isKept)].sort((a, b) => b.changed - a.changed);
}

/** The work with this id. */
export function findShelved(id: string): KeptWork | undefined {
  return shelvedWork().find((work) => work.id === id);
}

/** Keeps a text as a piece of work with a title that no other has, unless just that text is kept already. */
export function shelveNew(name: string, text: string, title?: string, rest: Pick<Work, 'doubts' | 'parts'> = {}): Work {
  const same = shelvedWork().find(
    (work) => work.name === name && textsOf(work) === textsOf({ text, ...rest }) && !work.editedFrom,
  );
  const work = same ?? asNew({ name, text, title, ...rest });
  shelve(work, text);
  return work;
}

/** Keeps a piece of work in place of the text that it `replaces`. Any other text under its id is kept as a copy. */
export function shelve(work: Work, replaces: string | undefined): void {
  unkept.set(work.id, { replaces, ...unkept.get(work.id), work: { ...work, changed: Date.now() } });
  store();
}

/** Throws a piece of work away. */
export function discard({ id }: Work): void {
  unkept.delete(id);
  keep(SHELF, without(id));
  store();
}

/** Whether the work, as it was last shelved, will outlast the page. */
export function isKept({ id }: Work): boolean {
  return !unkept.has(id);
}

/** The work that will not. */
export function unkeptWork(): KeptWork[] {
  return [...unkept.values()].map(({ work }) => work);
}

/** Calls `onChange` whenever this tab or another has changed the shelf. Returns the way to stop. */
export function watchShelf(onChange: () => void): () => void {
  // The other tab may have made room.
  addEventListener('storage', store);
  watchers.add(onChange);
  return () => watchers.delete(onChange);
}

function store(): void {
  for (const [id, { work, replaces }] of unkept) {
    const old = storedEntries()
      .filter(isWork)
      .find((each) => each.id === id);
    const isUnseen = old && old.text !== replaces && old.text !== work.text;
    const copies = isUnseen ? [asNew({ ...old, title: `${titleOf(old)} (from another tab)` })] : [];
    if (keep(SHELF, [work, ...copies, ...without(id)])) unkept.delete(id);
  }
  for (const watcher of watchers) watcher();
}

function textsOf({ text, parts }: Pick<Work, 'text' | 'parts'>): string {
  return JSON.stringify(parts ?? {}) + text;
}

function asNew(work: Omit<Work, 'id'>): Work {
  const taken = new Set(shelvedWork().map(titleOf));
  let title = titleOf(work);
  for (let number = 2; taken.has(title); number++) title = `${titleOf(work)} (${number})`;
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  return { ...work, id, title: title === titleOf({ name: work.name }) ? undefined : title, editedFrom: undefined };
}

/** An entry that is no work may be one that a later release wrote, so it stays. */
function without(id: string): unknown[] {
  return storedEntries().filter((entry) => !isWork(entry) || entry.id !== id);
}

function storedEntries(): unknown[] {
  const stored = recall(SHELF);
  return Array.isArray(stored) ? stored : [];
}

function isWork(entry: unknown): entry is KeptWork {
  const { id, name, text, changed } = (entry ?? {}) as Partial<KeptWork>;
  return [id, name, text].every((field) => typeof field === 'string') && typeof changed === 'number';
}
