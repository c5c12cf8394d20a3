/** The limits of a game, over all its files. They lie far above what real games need, and keep a wrong file from taking long. */

/** Each limit. `docs/game-format.md` lists them for authors. */
export const LIMITS = {
  fileBytes: 5 * 1024 * 1024,
  includedFiles: 200,
  pictureBytes: 2 * 1024 * 1024,
  allPictureBytes: 20 * 1024 * 1024,
  /** Keys, values, list entries and comments. The parser keeps about a kilobyte for each. */
  pieces: 1_000_000,
  nesting: 60,
  aliasUses: 1000,
  /** Values copied in by aliases, in all. */
  aliasedValues: 200_000,
  gridCells: 10_000,
  rooms: 20_000,
  things: 20_000,
  /** Rooms times items, in a game with `allowDrop`. */
  droppingPlaces: 2_000_000,
  /** Pairs of a holder and an item that it `accepts`. */
  acceptedItems: 2_000_000,
  /** The stops of one route, and of all routes. */
  routeStops: 100,
  allStops: 2000,
  /** Values in the copies of `{thing}` rules, and tests that `all TAG in PLACE` stands for, in all. */
  spelledOut: 200_000,
  /** The size of a variable's bounds. */
  number: 1_000_000,
  /** The size of a fighter's figures. */
  figure: 1_000_000_000,
  conditionLength: 20_000,
  /** Problems reported for one file. */
  problems: 100,
} as const;
