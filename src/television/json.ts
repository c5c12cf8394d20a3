/** Events as JSON, one on each line, for other programs to read. */
import type { Television } from './television.js';

/** What `JSON.stringify` leaves as it is, though a terminal or a reader of lines would act on it. */
const UNSAFE = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** The value as JSON on a single line that is safe to print. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(
    UNSAFE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Writes each event, of a battle or of anything else, as one line of JSON. */
export function jsonTelevision<Event>(writeLine: (line: string) => void): Television<Event> {
  return { show: (event) => writeLine(jsonLine(event)) };
}
