/** Plays a maze blow by blow. */
import type { Hero, Maze, Monster } from '../world/maze.js';
import type { BattleEvent, BattleOptions, BattleOutcome, Opponent } from './events.js';
import { exchange, type Fight, isCleared } from './exchange.js';
import { createRoars } from './roar.js';
import { heroOf, isStalemate, startFight, withItem } from './room.js';

/**
 * The events of a battle, and at the end its outcome. Nothing is played until it is asked for, so
 * the caller sets the pace and can stop at any point, even in a fight of a billion blows.
 */
export function* battleEvents(maze: Maze, { seed }: BattleOptions = {}): Generator<BattleEvent, BattleOutcome, void> {
  const nextRoar = createRoars(seed);
  let hero = maze.hero;
  for (const { name, monster, item } of maze.rooms) {
    // Death by a cursed item waits until here, because after the last room the game is already won.
    if (hero.health === 0) return yield* dies(hero);
    const fight = startFight(hero, monster);
    yield { kind: 'enter', room: name, hero, monster: opponent(monster, fight, false) };
    if (isStalemate(hero, monster)) {
      yield { kind: 'stalemate', hero, monster: opponent(monster, fight, false) };
      yield { kind: 'game-over', hero };
      return 'stalemate';
    }
    while (fight.heroHealth > 0 && !isCleared(fight)) {
      for (const event of playExchange(hero.name, monster, fight, nextRoar)) yield event;
    }
    hero = heroOf(hero.name, fight);
    if (hero.health === 0) return yield* dies(hero);
    if (item) {
      hero = withItem(hero, item);
      yield { kind: 'take', item, hero };
    }
  }
  yield { kind: 'win', hero };
  return 'win';
}

function* dies(hero: Hero): Generator<BattleEvent, BattleOutcome, void> {
  yield { kind: 'hero-dies', hero };
  yield { kind: 'game-over', hero };
  return 'death';
}

/** Plays one exchange, and returns what happened in it. */
function playExchange(heroName: string, foe: Monster, fight: Fight, nextRoar: () => string): BattleEvent[] {
  const events: BattleEvent[] = [];
  let first = true;
  exchange(fight, (kind) => {
    const hero = heroOf(heroName, fight);
    const monster = opponent(foe, fight, fight.cloneInFront);
    switch (kind) {
      case 'hero-strikes':
        events.push({ kind, damage: Math.max(0, hero.attack), first, hero, monster });
        first = false;
        break;
      case 'monster-strikes':
        events.push({ kind, roar: nextRoar(), damage: monster.attack, first, hero, monster });
        first = false;
        break;
      case 'monster-clones':
        events.push({ kind, hero, monster, clone: opponent(foe, fight, true) });
        break;
      case 'monster-dies':
        events.push({ kind, hero, monster });
    }
  });
  return events;
}

function opponent({ name, attack, speed }: Monster, fight: Fight, isClone: boolean): Opponent {
  return isClone
    ? { name: `${name} clone`, health: fight.cloneHealth, attack, speed, isClone }
    : { name, health: fight.originalHealth, attack, speed, isClone };
}
