/** The battle as lines of text, one for each event, in the order in which things happened. */
import type { BattleEvent, Opponent } from '../battle/events.js';
import type { Hero } from '../world/maze.js';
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

const STYLES: Record<BattleEvent['kind'], Style> = {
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
      const line = paint(STYLES[event.kind], lineFor(event));
      writeLine(figures ? `${line}  ${paint('dim', printable(`(${figures})`))}` : line);
    },
  };
}

/** The words of one hero against one monster, with the names made safe to print. */
interface Pairing {
  readonly heroName: string;
  readonly monsterName: string;
  readonly hero: string;
  readonly monster: string;
  readonly fights: string;
  readonly beforeRoar: string;
}

function pairingOf(heroName: string, monsterName: string): Pairing {
  const [hero, monster] = [printable(heroName), printable(monsterName)];
  return {
    heroName,
    monsterName,
    hero,
    monster,
    fights: heroFights(hero, monster),
    beforeRoar: monsterAttacks(monster, ''),
  };
}

/** Returns a function that words an event. */
function createWording(): (event: BattleEvent) => string {
  // A fight repeats the same two lines, roars aside, so they are worded once and kept.
  let kept = pairingOf('', '');
  const wordsFor = ({ name: hero }: Hero, { name: monster }: Opponent): Pairing => {
    if (kept.monsterName !== monster || kept.heroName !== hero) kept = pairingOf(hero, monster);
    return kept;
  };
  return (event) => {
    switch (event.kind) {
      case 'monster-strikes':
        return wordsFor(event.hero, event.monster).beforeRoar + event.roar;
      case 'hero-strikes':
        return wordsFor(event.hero, event.monster).fights;
      case 'enter':
        return `Hero ${wordsFor(event.hero, event.monster).hero} enters ${printable(event.room)}`;
      case 'monster-clones':
        return monsterCloned(wordsFor(event.hero, event.monster).monster);
      case 'monster-dies':
        return monsterIsDead(wordsFor(event.hero, event.monster).monster);
      case 'take':
        return heroFinds(printable(event.hero.name), printable(event.item.name));
      case 'stalemate':
        return printable(cannotHurtEachOther(event.hero.name, event.monster.name));
      case 'hero-dies':
        return printable(heroIsDead(event.hero.name));
      case 'win':
        return printable(heroWins(event.hero.name));
      case 'game-over':
        return GAME_OVER;
    }
  };
}

function changedFigures(event: BattleEvent): string | undefined {
  const health = (fighter: Hero | Opponent): string => `${fighter.name} ${withCommas(fighter.health)}`;
  switch (event.kind) {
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
