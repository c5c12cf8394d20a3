/** The wording of a fight, shared by the battle and by adventures. Names are used as given. */

/** A monster's blow. */
export function monsterAttacks(monster: string, roar: string): string {
  return `Monster ${monster} attacks: ${roar}`;
}

/** The hero's blow. */
export function heroFights(hero: string, monster: string): string {
  return `Hero ${hero} fights ${monster}`;
}

/** A monster splits in two. */
export function monsterCloned(monster: string): string {
  return `Monster ${monster} cloned!`;
}

/** A monster dies. */
export function monsterIsDead(monster: string): string {
  return `Monster ${monster} is dead`;
}

/** The hero takes an item. "founds" is how this game has always spelt it, and scripts compare the line. */
export function heroFinds(hero: string, item: string): string {
  return `Hero ${hero} founds ${item}`;
}

/** The hero dies. */
export function heroIsDead(hero: string): string {
  return `Hero ${hero} is dead`;
}

/** A fight that could never end. */
export function cannotHurtEachOther(hero: string, monster: string): string {
  return `Hero ${hero} and Monster ${monster} cannot hurt each other`;
}
