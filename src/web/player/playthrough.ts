/**
 * A play as the list of what the player did. The engine is deterministic, so playing the list again
 * brings back the place, the transcript and the undo history: the studio does so after each edit.
 */

/** A typed line, a save that was loaded, or a button of the toolbar. */
export type Move = string | { readonly load: string } | { readonly press: 'undo' | 'restart' };

/** All that is needed to play a game again in the same way. */
export interface Playthrough {
  readonly seed: number;
  /** The id of the start room. Without it, the seed draws one. */
  readonly start?: string | undefined;
  readonly moves: readonly Move[];
}

/** A play that has not begun, with a seed drawn at random. */
export function newPlaythrough(): Playthrough {
  return { seed: Math.floor(Math.random() * 2 ** 32), moves: [] };
}
