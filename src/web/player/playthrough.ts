/**
 * A play as the list of what the player did. The engine is deterministic, so playing the list again
 * brings back the place, the transcript and the undo history: after a reload, or after an edit.
 */
import type { Session } from '../../engine/session.js';

/** A typed line, or a save that was loaded. */
export type Move = string | { readonly load: string };

/** All that is needed to play a game again in the same way. */
export interface Playthrough {
  readonly seed: number;
  /** The id of the start room. Without it, the seed draws one. */
  readonly start?: string | undefined;
  readonly moves: readonly Move[];
  /** Where the moves led, as a save. It wins if the game has changed so that they now lead elsewhere. */
  readonly save?: string | undefined;
}

/** A longer play is kept as a save alone, so that opening the page stays quick. */
const MOST_MOVES_KEPT = 1000;

/** A play that has not begun, with a seed drawn at random. */
export function newPlaythrough(): Playthrough {
  return { seed: Math.floor(Math.random() * 2 ** 32), moves: [] };
}

/** The session as a save, or undefined once the game is over. */
export function saveOf(session: Session): string | undefined {
  return session.now.ending ? undefined : session.save();
}

/** The play as it should be stored. */
export function forStorage({ seed, moves }: Playthrough, session: Session): Playthrough {
  const save = saveOf(session);
  return { seed, save, moves: save && moves.length > MOST_MOVES_KEPT ? [] : moves };
}

/** The play that storage held, or a new one if it held anything else. */
export function fromStorage(stored: unknown): Playthrough {
  const { seed, moves, save } = (stored ?? {}) as Partial<Playthrough>;
  const isMove = (move: Move | null): boolean => typeof move === 'string' || typeof move?.load === 'string';
  if (typeof seed !== 'number' || !Array.isArray(moves) || !moves.every(isMove)) return newPlaythrough();
  return { seed, moves, save: typeof save === 'string' ? save : undefined };
}
