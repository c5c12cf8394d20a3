/** By itself in a file, so that the command's help can give it without loading a checker. */

/** For each program of a class. A few never run out of states, and must not hold up the rest. */
export const SECONDS_IN_A_CLASS = 5;
