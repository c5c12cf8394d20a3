/** A fight, from its start through each exchange of blows. The televised battle and an adventure's monsters both run this. */
import type { Figures, Hero, MonsterFigures } from '../world/maze.js';

/**
 * A fight in one room, changed in place by `exchange`. A monster clones at most once, so the queue
 * of monsters never holds more than the original and its clone.
 */
export interface Fight {
  readonly monster: MonsterFigures;
  readonly heroAttack: number;
  heroHealth: number;
  heroSpeed: number;
  /** The original's health; 0 once it is dead. */
  originalHealth: number;
  /** The clone's health; 0 before it is made and once it is dead. */
  cloneHealth: number;
  hasCloned: boolean;
  /** Whether the clone, not the original, stands at the front of the queue. */
  cloneInFront: boolean;
}

/** What can happen in an exchange. */
export type Happening = 'hero-strikes' | 'monster-strikes' | 'monster-clones' | 'monster-dies';

/** Told of each happening just after it, while `fight.cloneInFront` still names the monster involved. */
export type Referee = (happening: Happening, fight: Fight) => void;

/** Whether the original and its clone are both dead. */
export function isCleared(fight: Fight): boolean {
  return fight.originalHealth === 0 && fight.cloneHealth === 0;
}

/** The health of the monster at the front of the queue. */
export function frontHealth(fight: Fight): number {
  return fight.cloneInFront ? fight.cloneHealth : fight.originalHealth;
}

/** Whether the monster will clone at the start of its next blow. */
function isReadyToClone({ monster, hasCloned, originalHealth }: Fight): boolean {
  return monster.clonable && !hasCloned && originalHealth >= 2 && originalHealth * 4 < monster.health;
}

/**
 * Plays one exchange with the monster at the front. The faster side strikes first, the hero wins a
 * tie, and the slower side strikes only if it is still alive. A survivor goes to the back.
 */
export function exchange(fight: Fight, referee?: Referee): void {
  if (fight.heroSpeed >= fight.monster.speed) {
    heroStrikes(fight, referee);
    if (frontHealth(fight) > 0) monsterStrikes(fight, referee);
  } else {
    monsterStrikes(fight, referee);
    if (fight.heroHealth > 0) heroStrikes(fight, referee);
  }
  const waiting = fight.cloneInFront ? fight.originalHealth : fight.cloneHealth;
  if (waiting > 0) fight.cloneInFront = !fight.cloneInFront;
}

function heroStrikes(fight: Fight, referee?: Referee): void {
  const left = Math.max(0, frontHealth(fight) - Math.max(0, fight.heroAttack));
  if (fight.cloneInFront) fight.cloneHealth = left;
  else fight.originalHealth = left;
  referee?.('hero-strikes', fight);
  if (left === 0) referee?.('monster-dies', fight);
}

function monsterStrikes(fight: Fight, referee?: Referee): void {
  if (isReadyToClone(fight)) {
    fight.cloneHealth = Math.floor(fight.originalHealth / 2);
    fight.originalHealth -= fight.cloneHealth;
    fight.hasCloned = true;
    referee?.('monster-clones', fight);
  }
  fight.heroHealth = Math.max(0, fight.heroHealth - fight.monster.attack);
  fight.heroSpeed -= fight.monster.speedDamage;
  referee?.('monster-strikes', fight);
}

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
