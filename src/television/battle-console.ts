/** The battle as lines of text, one for each event, in the order in which things happened. */
import type { BattleEvent } from '../battle/events.js';
import type { Figures } from '../world/maze.js';
import type { Paint, Style } from '../world/paint.js';
import { printable, withCommas } from '../world/text.js';
import {
  cannotHurtEachOther,
  heroFights,
  heroFinds,
  heroIsDead,
  monsterAttacks,
  monsterCloned,
  monsterIsDead,
} from './blows.js';
import type { Television } from './television.js';

/** Takes one line, without its line end. */
export type WriteLine = (line: string) => void;

/** The last line of a battle that is lost. */
export const GAME_OVER = 'Game over!';

/** The last line of a battle that is won. */
export function heroWins(hero: string): string {
  return `Hero ${hero} wins!`;
}

const STYLES: Record<BattleEvent['type'], Style> = {
  enter: 'bold',
  'monster-strikes': 'red',
  'hero-strikes': 'cyan',
  'monster-clones': 'magenta',
  'monster-dies': 'green',
  take: 'yellow',
  stalemate: 'red',
  'hero-dies': 'red',
  win: 'bold',
  'game-over': 'bold',
};

/** Writes each event's line and nothing more. */
export function consoleTelevision(writeLine: WriteLine): Television<BattleEvent> {
  const lineFor = createWording();
  return { show: (event) => writeLine(lineFor(event)) };
}

/** Writes the same lines for somebody watching: in colour, and with the figures that each event changed. */
export function terminalTelevision(writeLine: WriteLine, paint: Paint): Television<BattleEvent> {
  const lineFor = createWording();
  return {
    show(event) {
      const figures = changedFigures(event);
      const line = paint(STYLES[event.type], lineFor(event));
      writeLine(figures ? `${line}  ${paint('dim', printable(`(${figures})`))}` : line);
    },
  };
}

/** Returns a function that words an event. Names are made safe to print. */
export function createWording(): (event: BattleEvent) => string {
  const heroName = printableRemembered();
  const monsterName = printableRemembered();
  return (event) => {
    const hero = heroName(event.hero.name);
    switch (event.type) {
      case 'enter':
        return `Hero ${hero} enters ${printable(event.room)}`;
      case 'monster-strikes':
        return monsterAttacks(monsterName(event.monster.name), event.roar);
      case 'hero-strikes':
        return heroFights(hero, monsterName(event.monster.name));
      case 'monster-clones':
        return monsterCloned(monsterName(event.monster.name));
      case 'monster-dies':
        return monsterIsDead(monsterName(event.monster.name));
      case 'take':
        return heroFinds(hero, printable(event.item.name));
      case 'stalemate':
        return cannotHurtEachOther(hero, monsterName(event.monster.name));
      case 'hero-dies':
        return heroIsDead(hero);
      case 'win':
        return heroWins(hero);
      case 'game-over':
        return GAME_OVER;
    }
  };
}

/** `printable` that remembers its last answer, since a fight repeats the same two names on every line. */
function printableRemembered(): (name: string) => string {
  let lastName = '';
  let lastAnswer = '';
  return (name) => {
    if (name !== lastName) {
      lastName = name;
      lastAnswer = printable(name);
    }
    return lastAnswer;
  };
}

function changedFigures(event: BattleEvent): string | undefined {
  const health = (fighter: Figures & { name: string }): string => `${fighter.name} ${withCommas(fighter.health)}`;
  switch (event.type) {
    case 'enter':
    case 'monster-strikes':
    case 'hero-strikes':
      return `${health(event.hero)}, ${health(event.monster)}`;
    case 'monster-clones':
      return `${health(event.monster)}, ${health(event.clone)}`;
    case 'take': {
      const { health, attack, speed } = event.hero;
      return `health ${withCommas(health)}, attack ${withCommas(attack)}, speed ${withCommas(speed)}`;
    }
    default:
      return undefined;
  }
}
