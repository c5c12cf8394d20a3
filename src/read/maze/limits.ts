/** The limits of a maze file. Within them, a hero's health and attack always stay exact as plain numbers. */

/** The largest figure, and the size of the most negative one. */
export const LARGEST_FIGURE = 1_000_000_000;

/** The most rooms. */
export const MOST_ROOMS = 2_000_000;

/** The most lines, blank ones included, and the most cells on one, empty ones included. */
export const MOST_LINES_OR_CELLS = 10_000_000;

/** The largest file, in bytes. */
export const LARGEST_MAZE_FILE = 256 * 1024 * 1024;
