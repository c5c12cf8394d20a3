/** What the pages ask of the browser: their own data, files in and out, and storage that may refuse. */
import { element } from './element.js';

/** The JSON that was built into the page under `id`. */
export function embedded<Data>(id: string): Data {
  return JSON.parse(document.getElementById(id)?.textContent ?? '') as Data;
}

/** Hands the user a file. */
export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A title as the start of a file's name: "The Ferry!" becomes "the-ferry". */
export function fileStem(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-').slice(0, 60) ?? 'game';
}

/** Asks the user for a file. `onChosen` is not called if they cancel. */
export function chooseFile(onChosen: (file: File) => void): void {
  const input = element('input', { type: 'file' });
  input.addEventListener('change', () => input.files?.[0] && onChosen(input.files[0]));
  input.click();
}

/** The same for any number of files. */
export function chooseFiles(onChosen: (files: readonly File[]) => void): void {
  const input = element('input', { type: 'file', multiple: true });
  input.addEventListener('change', () => input.files?.length && onChosen([...input.files]));
  input.click();
}

/** Pages on one host, or on one disk, share their storage. The path keeps each page's work apart. */
function storageKey(name: string): string {
  return `roomwright ${location.pathname} ${name}`;
}

/** What was kept under `name`, or undefined if there is nothing, it is not JSON, or storage is blocked. */
export function recall(name: string): unknown {
  return read(storageKey(name));
}

/** What each page that shares this storage has kept under `name`. */
export function recallEverywhere(name: string): unknown[] {
  try {
    // A path holds no spaces.
    const keys = Object.keys(localStorage).filter((key) => /^roomwright \S+ (.*)/s.exec(key)?.[1] === name);
    return keys.map(read);
  } catch {
    return [];
  }
}

function read(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? '');
  } catch {
    return undefined;
  }
}

/** Keeps a value in the browser. Returns false if storage is blocked or full. */
export function keep(name: string, value: unknown): boolean {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
