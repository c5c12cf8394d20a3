/**
 * The form in which the bundled languages are written. No message can stand in English alone.
 *
 * A game file says nothing of a name's gender, case or number. So German and Spanish put a name only
 * where no other word must agree with it: before or after a colon, or in brackets.
 */

/** One message. `{thing}` stands for a part of it, and `{Thing}` for the same with a capital. */
export type Row = readonly [english: string, german: string, spanish: string];

/** Messages, by key. */
export type Rows = Readonly<Record<string, Row>>;
