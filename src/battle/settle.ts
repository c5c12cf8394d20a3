/**
 * Finishes a fight in a few steps, however many blows it has.
 *
 * In most exchanges nobody dies and nothing clones. Both blows land, so their order does not matter,
 * and a run of such exchanges is one multiplication. A monster with 1,000 health against attack 1
 * is 999 of them and then one that matters. Those that matter are played by the real `exchange`.
 */
import { exchange, type Fight, isCleared } from './exchange.js';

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
