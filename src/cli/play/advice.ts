/** Asks the proof for help in the middle of a game, and words its answers. */
import { Adviser } from '../../check/hint.js';
import type { Session } from '../../engine/session.js';
import { withCommas } from '../../world/text.js';

const HINT_MS = 10_000;
const WARNING_MS = 2000;

/** After a search that took too long, this many turns pass before the player is kept waiting again. */
const TURNS_OF_REST = 25;

/** What is remembered of each session: its adviser, and how many turns `--merciful` still rests for. */
const helpers = new WeakMap<Session, { adviser: Adviser; rest: number | undefined }>();

/** The answer to `hint`. */
export function hintText(session: Session): string {
  const { say } = session.language;
  const hint = helperFor(session).adviser.hint(after(HINT_MS));
  switch (hint.kind) {
    case 'step':
      return say('hint-step', { command: hint.command });
    case 'stuck':
      if (hint.undos === undefined) return say('hint-stuck');
      return say(hint.undos === 1 ? 'hint-undo-once' : 'hint-undo', { count: withCommas(hint.undos) });
    case 'won':
      return say('hint-won');
    case 'unknown':
      return say(hint.isUnlucky ? 'hint-unlucky' : 'hint-unknown');
  }
}

/** What `--merciful` has to say after a turn, if anything. */
export function mercifulWarning(session: Session): string | undefined {
  const { say } = session.language;
  const helper = helperFor(session);
  if (helper.rest) {
    helper.rest--;
    return undefined;
  }
  const shouldStop = after(WARNING_MS);
  const isLost = helper.adviser.hasJustLostTheWin(shouldStop);
  if (isLost === 'lately') return say('merciful-lately');
  if (isLost !== null)
    return isLost ? say(helper.adviser.wasUnlucky() ? 'merciful-unlucky' : 'merciful-now') : undefined;
  const isNews = helper.rest === undefined;
  // A quick answer needs no rest. In a large game that is most of them.
  helper.rest = shouldStop() && !helper.adviser.isGuided ? TURNS_OF_REST : 0;
  return isNews ? say('merciful-unsure') : undefined;
}

/** Whether it is proved that no win is left. */
export function isDeadEnd(session: Session): boolean {
  return helperFor(session).adviser.hint(after(WARNING_MS)).kind === 'stuck';
}

function helperFor(session: Session): { adviser: Adviser; rest: number | undefined } {
  const helper = helpers.get(session) ?? { adviser: new Adviser(session), rest: undefined };
  helpers.set(session, helper);
  return helper;
}

function after(milliseconds: number): () => boolean {
  const deadline = performance.now() + milliseconds;
  return () => performance.now() > deadline;
}
