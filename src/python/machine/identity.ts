/**
 * `is` between equal texts. CPython keeps one object for all the places where a file writes a text, and
 * makes a new one for most texts that are worked out. A text has no identity here, so the machine notes
 * those that have been worked out, and answers only for the others.
 */
import { Concealed, heap } from './heap.js';
import { outside } from './outside.js';
import { Collection, PyDict, type PyValue } from './values.js';

const LONGEST = 60;
const MOST_NOTED = 100_000;

/** Whether a file may use `is` on a text. Only then is anything noted. */
export function mayAskIdentity(source: string): boolean {
  return /^(?:[^#'"\n]|'[^'\n]*'|"[^"\n]*")*?[\w)\]] is (?!(?:not )?(?:None|True|False)\b)/m.test(source);
}

/** The texts that any play of one program has worked out. */
export class MadeTexts {
  private readonly made = new Set<string>();
  private readonly answered = new Set<string>();

  /** Call with whatever may be, or hold, a new text. */
  note(value: PyValue | undefined): void {
    const values = new Set([value]);
    for (const each of values) {
      heap.spend(1);
      if (each instanceof Concealed) values.add(each.value);
      if (each instanceof Collection || each instanceof PyDict) for (const item of each.data) values.add(item);
      if (typeof each !== 'string' || each.length > LONGEST || this.made.size >= MOST_NOTED) continue;
      this.made.add(each);
      if (this.answered.has(each)) outside.markInexact('"is" between two equal texts');
    }
  }

  /** Whether every text that equals this one is the one that the file writes. */
  isOneObject(text: string): boolean {
    const isOne = text.length <= LONGEST && this.made.size < MOST_NOTED && !this.made.has(text);
    if (isOne) this.answered.add(text);
    return isOne;
  }
}
