/** The one interface between the rules and any output system. */

/**
 * Shows events as they happen. The rules never print: a console, a JSON stream and a web page are
 * each one of these. Later releases may add kinds of event, so ignore any that you do not know.
 */
export interface Television<Event> {
  show(event: Event): void;
}
