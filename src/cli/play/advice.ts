/** Asks the proof for help in the middle of a game. */
import { explore } from '../../check/explore.js';
import type { Session } from '../../engine/session.js';

function winFrom(
  { game }: Session,
  values: readonly number[],
): ReturnType<typeof explore>['origins'][number] | undefined {
  const deadline = performance.now() + 10_000;
  return explore(game, { origins: [values], shouldStop: () => performance.now() > deadline }).origins[0];
}

/** The next step toward a win. */
export function hintText(session: Session): string {
  const next = winFrom(session, session.now.values)?.walkthrough?.[0];
  return next ? `Try: ${next.text}` : 'No win was found from here.';
}

/** A warning, if no win is left. */
export function mercifulWarning(session: Session): string | undefined {
  return winFrom(session, session.now.values)?.winnable === false ? 'No win is left. Type undo.' : undefined;
}
