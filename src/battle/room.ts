/** What happens in a maze's room before and after its exchanges. */
import type { Figures, Hero, MonsterFigures } from '../world/maze.js';
import type { Fight } from './exchange.js';

/** The fight as it stands when the hero comes in. */
export function startFight(hero: Figures, monster: MonsterFigures): Fight {
  return {
    monster,
    heroAttack: hero.attack,
    heroHealth: hero.health,
    heroSpeed: hero.speed,
    originalHealth: monster.health,
    cloneHealth: 0,
    hasCloned: false,
    cloneInFront: false,
  };
}

/** Whether neither side can hurt the other. Attacks never change during a fight, so it would never end. */
export function isStalemate(hero: Figures, monster: Figures): boolean {
  return hero.attack <= 0 && monster.attack <= 0;
}

/** The hero called `name`, with the figures that the fight has left. */
export function heroOf(name: string, fight: Fight): Hero {
  return { name, health: fight.heroHealth, attack: fight.heroAttack, speed: fight.heroSpeed };
}

/** The hero after taking an item. A cursed one can take health to 0, but no lower. */
export function withItem(hero: Hero, item: Figures): Hero {
  return {
    name: hero.name,
    health: Math.max(0, hero.health + item.health),
    attack: hero.attack + item.attack,
    speed: hero.speed + item.speed,
  };
}
