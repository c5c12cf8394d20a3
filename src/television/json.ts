/** Events as JSON, one on each line, for other programs to read. */
import { escapeUnprintable } from '../world/text.js';
import type { Television } from './television.js';

/** The value as JSON on a single line that is safe to print. */
export function jsonLine(value: unknown): string {
  return escapeUnprintable(JSON.stringify(value));
}

/** Writes each event, of a battle or of anything else, as one line of JSON. */
export function jsonTelevision<Event>(writeLine: (line: string) => void): Television<Event> {
  return { show: (event) => writeLine(jsonLine(event)) };
}
