/** Plays a maze blow by blow. */
import type { Hero, Maze, Monster } from '../world/maze.js';
import type { BattleEvent, BattleOptions, BattleOutcome, Opponent } from './events.js';
import {
  exchange,
  type Fight,
  heroOf,
  isCleared,
  isStalemate,
  type Referee,
  startFight,
  withItem,
} from './exchange.js';
import { createRoars } from './roar.js';

type Show = (event: BattleEvent) => void;

/**
 * The events of a battle, and at the end its outcome. It plays only as far as it is asked to, so
 * the caller sets the pace and can stop at any point, even in a fight of a billion blows.
 */
export function* battleEvents(maze: Maze, options?: BattleOptions): Generator<BattleEvent, BattleOutcome, void> {
  const ready: BattleEvent[] = [];
  const steps = battleSteps(maze, (event) => ready.push(event), options);
  while (true) {
    const step = steps.next();
    yield* ready.splice(0);
    if (step.done) return step.value;
  }
}

/** Plays a battle, handing each event to `show` and pausing after each exchange. Returns the outcome. */
export function* battleSteps(
  maze: Maze,
  show: Show,
  { seed }: BattleOptions = {},
): Generator<void, BattleOutcome, void> {
  const nextRoar = createRoars(seed);
  let hero = maze.hero;
  for (const { name, monster, item } of maze.rooms) {
    // Death by a cursed item waits until here, because after the last room the game is already won.
    if (hero.health === 0) return die(hero, show);
    const fight = startFight(hero, monster);
    show({ kind: 'enter', room: name, hero, monster: opponent(monster, fight, false) });
    if (isStalemate(hero, monster)) {
      show({ kind: 'stalemate', hero, monster: opponent(monster, fight, false) });
      show({ kind: 'game-over', hero });
      return 'stalemate';
    }
    while (fight.heroHealth > 0 && !isCleared(fight)) {
      exchange(fight, commentator(hero.name, monster, nextRoar, show));
      yield;
    }
    hero = heroOf(hero.name, fight);
    if (hero.health === 0) return die(hero, show);
    if (item) {
      hero = withItem(hero, item);
      show({ kind: 'take', item, hero });
    }
  }
  show({ kind: 'win', hero });
  return 'win';
}

function die(hero: Hero, show: Show): BattleOutcome {
  show({ kind: 'hero-dies', hero });
  show({ kind: 'game-over', hero });
  return 'death';
}

/** Follows one exchange, and turns what happens in it into events. */
function commentator(heroName: string, foe: Monster, nextRoar: () => string, show: Show): Referee {
  let first = true;
  return (kind, fight) => {
    const hero = heroOf(heroName, fight);
    const monster = opponent(foe, fight, fight.cloneInFront);
    switch (kind) {
      case 'hero-strikes':
        show({ kind, damage: Math.max(0, hero.attack), first, hero, monster });
        first = false;
        break;
      case 'monster-strikes':
        show({ kind, roar: nextRoar(), damage: monster.attack, first, hero, monster });
        first = false;
        break;
      case 'monster-clones':
        show({ kind, hero, monster, clone: opponent(foe, fight, true) });
        break;
      case 'monster-dies':
        show({ kind, hero, monster });
    }
  };
}

function opponent({ name, attack, speed }: Monster, fight: Fight, isClone: boolean): Opponent {
  return isClone
    ? { name: `${name} clone`, health: fight.cloneHealth, attack, speed, isClone }
    : { name, health: fight.originalHealth, attack, speed, isClone };
}
