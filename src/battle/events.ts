/** What a televised battle reports. Each event is plain data, and carries the figures as they stand after it. */
import type { Figures, Hero, MazeItem } from '../world/maze.js';

/** A monster or its clone, with the health that it has left. */
export interface Opponent extends Figures {
  /** A clone is called "<name> clone". */
  readonly name: string;
  readonly isClone: boolean;
}

/** One blow of an exchange. */
interface Blow {
  readonly monster: Opponent;
  /** The striker's attack, which may be more than the health that was left. */
  readonly damage: number;
  /** Whether this blow opens its exchange. If not, it answers the blow before. */
  readonly first: boolean;
}

/** One moment of a battle. The last is always `win` or `game-over`. */
export type BattleEvent = { readonly hero: Hero } & (
  | { readonly kind: 'enter'; readonly room: string; readonly monster: Opponent }
  | ({ readonly kind: 'monster-strikes'; readonly roar: string } & Blow)
  | ({ readonly kind: 'hero-strikes' } & Blow)
  | { readonly kind: 'monster-clones'; readonly monster: Opponent; readonly clone: Opponent }
  | { readonly kind: 'monster-dies'; readonly monster: Opponent }
  | { readonly kind: 'take'; readonly item: MazeItem }
  /** Neither side can hurt the other. */
  | { readonly kind: 'stalemate'; readonly monster: Opponent }
  | { readonly kind: 'hero-dies' }
  | { readonly kind: 'win' }
  | { readonly kind: 'game-over' }
);

/** How a battle ends. */
export type BattleOutcome = 'win' | 'death' | 'stalemate';

/** The settings of a battle. */
export interface BattleOptions {
  /** Changes the roars and nothing else. */
  readonly seed?: number | undefined;
}
