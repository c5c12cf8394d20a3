/** The exit statuses that a proof can lead to. */

/** A game has an error, or cannot be won. */
export const HAS_HOLES = 1;

/** A proof ran out of time or memory. */
export const UNDECIDED = 3;
