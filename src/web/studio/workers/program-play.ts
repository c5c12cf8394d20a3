/** Plays a Python program for the play pane. A worker runs this, so a slow turn never holds up the page. */
import { ProgramAdviser } from '../../../check/program/hint.js';
import { type Luck, type Mishap, ProgramSession, plainOutput } from '../../../check/program/session.js';

/** A page slows down under more text than this. */
const MOST_SHOWN = { turns: 300, characters: 20_000 };

/** A whole play, so that a new worker can take over at any time. */
export interface ProgramPlay extends Luck {
  readonly text: string;
  readonly typed: readonly string[];
  readonly winLine?: number | undefined;
  readonly wantsHint?: boolean | undefined;
}

/** How a play stands. */
export interface ProgramView {
  /** The last turns, each with the line that led to it. */
  readonly turns: readonly { readonly line: string | undefined; readonly output: string }[];
  /** How many of the lines were played before the program stopped. */
  readonly played: number;
  readonly isOver: boolean;
  readonly mishap: Mishap | undefined;
  readonly hint: string | undefined;
}

let kept: { key: string; session: ProgramSession; adviser?: ProgramAdviser } | undefined;

/** Plays only the lines that differ from those of the play before. */
export function viewOf({ text, typed, winLine, wantsHint, seed, rolls }: ProgramPlay): ProgramView {
  const key = JSON.stringify([seed, rolls, winLine, text]);
  if (kept?.key !== key) kept = { key, session: new ProgramSession({ file: '__main__.py', text }, { seed, rolls }) };
  const { session } = kept;
  while (session.typed.some((line, at) => line !== typed[at])) session.undo();
  for (const line of typed.slice(session.typed.length)) session.send(line);
  if (wantsHint) kept.adviser ??= new ProgramAdviser(session, winLine);
  return {
    turns: session.steps
      .slice(-MOST_SHOWN.turns)
      .map(({ line, turn }) => ({ line, output: plainOutput(turn).slice(-MOST_SHOWN.characters) })),
    played: session.typed.length,
    isOver: session.now.turn.end !== 'waiting',
    mishap: session.mishap(),
    hint: wantsHint ? kept.adviser?.hint() : undefined,
  };
}
