/** Plays a maze room by room instead of blow by blow. Its time depends on the rooms, not on their hit points. */
import type { Maze, MazeRoom } from '../world/maze.js';
import type { BattleOutcome } from './events.js';
import { heroOf, isStalemate, startFight, withItem } from './room.js';
import { settle } from './settle.js';

/** How one room went, and the hero's figures after its fight and its item. */
export interface RoomSummary {
  readonly room: MazeRoom;
  readonly exchanges: number;
  /** Whether the hero killed the monsters, and so took any item. */
  readonly cleared: boolean;
  readonly health: number;
  readonly attack: number;
  /** A billion blows can each take a billion speed, which is more than a plain number holds exactly. */
  readonly speed: bigint;
}

/** A summary of each room that the hero enters, and at the end the outcome. */
export function* summariseBattle(maze: Maze): Generator<RoomSummary, BattleOutcome, void> {
  // `hero.speed` is rounded once it passes -2^53. That changes no fight: no maze's items can bring it back to 0.
  let hero = maze.hero;
  let speed = BigInt(hero.speed);
  for (const room of maze.rooms) {
    const { monster, item } = room;
    if (hero.health === 0) return 'death';
    if (isStalemate(hero, monster)) {
      yield { room, exchanges: 0, cleared: false, health: hero.health, attack: hero.attack, speed };
      return 'stalemate';
    }
    const fight = startFight(hero, monster);
    const { exchanges, blowsTaken } = settle(fight);
    hero = heroOf(hero.name, fight);
    speed -= BigInt(blowsTaken) * BigInt(monster.speedDamage);
    const cleared = hero.health > 0;
    if (cleared && item) {
      hero = withItem(hero, item);
      speed += BigInt(item.speed);
    }
    yield { room, exchanges, cleared, health: hero.health, attack: hero.attack, speed };
    if (!cleared) return 'death';
  }
  return 'win';
}
