/**
 * Plays a maze room by room instead of blow by blow. Its time depends on the rooms, not on their hit points.
 *
 * In most exchanges nobody dies and nothing clones. Both blows land, so their order does not matter,
 * and a run of such exchanges is one multiplication. A monster with 1,000 health against attack 1
 * is 999 of them and then one that matters. Those that matter are played by the real `exchange`.
 */
import type { Maze, MazeRoom } from '../world/maze.js';
import type { BattleOutcome } from './events.js';
import { exchange, type Fight, heroOf, isCleared, isStalemate, startFight, withItem } from './exchange.js';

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

/** How long a fight lasted. */
export interface Tally {
  readonly exchanges: number;
  /** How many blows the monster and its clone landed. */
  readonly blowsTaken: number;
}

/** Plays the fight to its end, in place. At least one side must be able to die. */
export function settle(fight: Fight): Tally {
  let exchanges = 0;
  let blowsTaken = 0;
  while (fight.heroHealth > 0 && !isCleared(fight)) {
    const skipped = skipQuietExchanges(fight);
    exchanges += skipped + 1;
    blowsTaken += skipped;
    exchange(fight, (happening) => {
      if (happening === 'monster-strikes') blowsTaken++;
    });
  }
  return { exchanges, blowsTaken };
}

/** Skips whole rounds of the queue, which leave the same monster in front. Returns how many exchanges that was. */
function skipQuietExchanges(fight: Fight): number {
  const { monster, originalHealth, cloneHealth } = fight;
  const attack = Math.max(0, fight.heroAttack);
  const monsters = originalHealth > 0 && cloneHealth > 0 ? 2 : 1;
  const cloningMark = monster.clonable && !fight.hasCloned ? Math.ceil(monster.health / 4) : 1;
  const rounds = Math.min(
    Math.floor(blowsAbsorbed(fight.heroHealth, 1, monster.attack) / monsters),
    originalHealth > 0 ? blowsAbsorbed(originalHealth, cloningMark, attack) : Infinity,
    cloneHealth > 0 ? blowsAbsorbed(cloneHealth, 1, attack) : Infinity,
  );
  if (originalHealth > 0) fight.originalHealth -= rounds * attack;
  if (cloneHealth > 0) fight.cloneHealth -= rounds * attack;
  fight.heroHealth -= rounds * monsters * monster.attack;
  fight.heroSpeed -= rounds * monsters * monster.speedDamage;
  return rounds * monsters;
}

/** How many blows of `damage` leave `health` at `mark` or above. */
function blowsAbsorbed(health: number, mark: number, damage: number): number {
  return damage === 0 ? Infinity : Math.max(0, Math.floor((health - mark) / damage));
}
