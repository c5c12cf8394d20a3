/** The work that is kept in the browser. Each piece has its own place, so opening one never replaces another. */
import { keep, recall } from '../../shared/browser.js';
import type { Work } from '../work.js';

/** A piece of work, with the time of its last change. */
export interface KeptWork extends Work {
  readonly changed: number;
}

const SHELF = 'work';

/** What storage refused. It lasts until the page is closed. */
const unkept = new Map<string, KeptWork>();

/** The work with this name and text: the one that is kept, if there is one, or else a new one. */
export function workFor(name: string, text: string): Work {
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  return shelvedWork().find((work) => work.name === name && work.text === text) ?? { id, name, text };
}

/** All the work, the latest first. It is read afresh, since another tab may have changed it. */
export function shelvedWork(): KeptWork[] {
  return [...unkept.values(), ...storedWork().filter(({ id }) => !unkept.has(id))].sort(
    (a, b) => b.changed - a.changed,
  );
}

/** Keeps a piece of work. Returns false if storage is blocked or full. */
export function shelve(work: Work): boolean {
  const kept = { ...work, changed: Date.now() };
  if (keep(SHELF, [kept, ...storedWork().filter(({ id }) => id !== work.id)])) unkept.delete(work.id);
  else unkept.set(work.id, kept);
  return isKept(work);
}

/** Whether the work, as it was last shelved, will outlast the page. */
export function isKept({ id }: Work): boolean {
  return !unkept.has(id);
}

/** Throws a piece of work away. */
export function discard(work: Work): void {
  unkept.delete(work.id);
  keep(
    SHELF,
    storedWork().filter(({ id }) => id !== work.id),
  );
}

function storedWork(): KeptWork[] {
  const stored = recall(SHELF);
  const isWork = (work: Partial<KeptWork> | null): boolean =>
    [work?.id, work?.name, work?.text].every((field) => typeof field === 'string') && typeof work?.changed === 'number';
  return Array.isArray(stored) ? stored.filter(isWork) : [];
}
