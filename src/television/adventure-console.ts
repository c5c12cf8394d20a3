/** Shows an adventure as lines of text, for a terminal or a transcript. */

import type { GameEvent } from '../engine/events.js';
import { ENGLISH, languageOf } from '../world/language/language.js';
import { noPaint, type Paint, type Style } from '../world/paint.js';
import type { Run } from '../world/prose.js';
import { printable } from '../world/text.js';
import { type Role, styledParagraphs, wordEventIn } from './adventure-wording.js';
import type { Television } from './television.js';

const STYLES: Readonly<Partial<Record<Role, Style>>> = {
  title: 'magenta',
  room: 'bold',
  status: 'cyan',
  choice: 'green',
  refusal: 'yellow',
  danger: 'red',
  won: 'green',
  lost: 'red',
  aside: 'dim',
};

/** How text is laid out. Without these it is plain, and each paragraph is one line. */
export interface ConsoleOptions {
  readonly paint?: Paint;
  /** Breaks a paragraph into lines. */
  readonly wrap?: (text: string) => string;
}

/** Writes each event's lines, with nothing in them that a terminal would obey. */
export function adventureTelevision(
  writeLine: (line: string) => void,
  options: ConsoleOptions = {},
): Television<GameEvent> {
  const { paint = noPaint, wrap = (text: string): string => text } = options;
  const paintRun = ({ text, isEmphasised, isStrong }: Run): string => {
    const slanted = isEmphasised ? paint('italic', printable(text)) : printable(text);
    return isStrong ? paint('bold', slanted) : slanted;
  };
  /** Whether the last line told a part of the story, and so wants a gap before the next room. */
  let wantsGap = false;
  let language = ENGLISH;
  return {
    show(event) {
      if (event.kind === 'begin') language = languageOf(event);
      for (const { role, text } of wordEventIn(language, event)) {
        if (wantsGap && (role === 'room' || role === 'won' || role === 'lost')) writeLine('');
        wantsGap = event.kind !== 'status' && ['title', 'room', 'text', 'danger'].includes(role) && !isReplyOnly(event);
        const style = STYLES[role];
        const painted = styledParagraphs({ role, text })
          .map((runs) => runs.map(paintRun).join(''))
          .join('\n\n');
        const laidOut = role === 'picture' ? painted : wrap(painted);
        for (const line of laidOut.split('\n')) writeLine(style ? paint(style, line) : line);
      }
    },
  };
}

/** These answer a free command, so nothing follows them before the next prompt. */
function isReplyOnly({ kind }: GameEvent): boolean {
  return kind === 'examined' || kind === 'topics';
}
