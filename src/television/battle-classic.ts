/**
 * The battle as the published Java, Kotlin and C# programs print it. Every exchange is an `attacks`
 * line and then a `fights` line, whoever was faster and whether or not the second blow landed.
 */
import type { BattleEvent, BattleOptions, Opponent } from '../battle/events.js';
import { createRoars } from '../battle/roar.js';
import type { Hero } from '../world/maze.js';
import { printable } from '../world/text.js';
import { consoleTelevision, type WriteLine } from './battle-console.js';
import { heroFights, monsterAttacks } from './blows.js';
import type { Television } from './television.js';

/** Writes the classic lines. `seed` picks the roars of monsters that died before they could roar. */
export function classicTelevision(writeLine: WriteLine, { seed = 0 }: BattleOptions = {}): Television<BattleEvent> {
  const plain = consoleTelevision(writeLine);
  // Not the battle's own seed, so that these roars do not echo the real ones.
  const spareRoar = createRoars(~seed);
  /** The hero has opened an exchange, and its pair of lines waits for the monster's roar. */
  let isPairWaiting = false;
  let cloningAfterPair: BattleEvent | undefined;

  function writePair({ hero, monster }: { hero: Hero; monster: Opponent }, roar: string): void {
    const monsterName = printable(monster.name);
    writeLine(monsterAttacks(monsterName, roar));
    writeLine(heroFights(printable(hero.name), monsterName));
    if (cloningAfterPair) plain.show(cloningAfterPair);
    isPairWaiting = false;
    cloningAfterPair = undefined;
  }

  return {
    show(event) {
      if (event.kind === 'monster-strikes') {
        writePair(event, event.roar);
      } else if (event.kind === 'hero-strikes') {
        isPairWaiting = event.first;
        if (event.first && event.monster.health === 0) writePair(event, spareRoar());
      } else if (event.kind === 'monster-clones' && isPairWaiting) {
        cloningAfterPair = event;
      } else {
        plain.show(event);
      }
    },
  };
}
