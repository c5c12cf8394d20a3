/** A maze as plain data: one hero and a line of rooms, each with a monster and perhaps an item. */

/** The three figures that heroes, monsters and items all have. */
export interface Figures {
  readonly health: number;
  readonly attack: number;
  readonly speed: number;
}

/** The hero of a maze. */
export interface Hero extends Figures {
  readonly name: string;
}

/** How a monster fights, in a maze or in an adventure. */
export interface MonsterFigures extends Figures {
  /** Taken from the hero's speed by each blow. */
  readonly speedDamage: number;
  readonly clonable: boolean;
}

/** The monster of a maze's room. */
export interface Monster extends MonsterFigures {
  readonly name: string;
}

/** What the hero takes from a cleared room. Its figures are added to the hero's, and may be negative. */
export interface MazeItem extends Figures {
  readonly name: string;
}

/** One room of a maze. */
export interface MazeRoom {
  readonly name: string;
  readonly monster: Monster;
  readonly item?: MazeItem | undefined;
  /** The room's line in its file. */
  readonly line?: number;
}

/** A whole maze. `rooms` can be walked any number of times, and holds at least one room. */
export interface Maze {
  readonly hero: Hero;
  readonly rooms: Iterable<MazeRoom>;
}
