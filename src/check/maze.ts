/**
 * Says whether a maze's hero wins and, if not, what starting health would.
 *
 * Health decides only whether the hero is still standing. Who strikes first, when a monster clones
 * and how many blows land all follow from attack and speed. So more health never turns a win into a
 * loss, and one walk with a hero who cannot die finds the least that is enough.
 */
import type { BattleOutcome } from '../battle/events.js';
import { heroOf, startFight, withItem } from '../battle/room.js';
import { settle } from '../battle/settle.js';
import { type RoomSummary, summariseBattle } from '../battle/summary.js';
import { LARGEST_FIGURE } from '../read/maze/limits.js';
import type { Hero, Maze, MazeRoom } from '../world/maze.js';
import { countOf, withCommas } from '../world/text.js';
import type { Report } from './report.js';

/** A lost maze has one `unwinnable` error, at the room where the game ends. */
export interface MazeReport extends Report {
  /** The least starting health that wins. Absent when none does, or when it is more than a maze file allows. */
  readonly leastHealth?: number;
}

/** The health that a win takes, or the first room whose monster the hero cannot hurt. */
type Requirement = { readonly health: bigint } | { readonly room: MazeRoom; readonly attack: number };

/** Checks a maze. Its time depends on the number of rooms, not on their hit points. */
export function checkMaze(maze: Maze): MazeReport {
  const { hero } = maze;
  const { outcome, last, rooms } = playThrough(maze);
  const need = findNeed(maze);
  const least = 'health' in need && need.health <= LARGEST_FIGURE ? { leastHealth: Number(need.health) } : {};
  const winnable = outcome === 'win';
  // A maze leaves the hero no choice, so there are no states to count and no commands to give.
  const report = {
    verdict: winnable ? 'sound' : 'has-holes',
    winnable,
    states: '0',
    walkthroughs: [],
    ...least,
  } as const;
  if (winnable) {
    const summary = `${hero.name} wins, clearing ${countOf(rooms, 'room')} with ${withCommas(last.health)} health left.`;
    return { ...report, findings: [], summary };
  }
  const message = describeFall(hero, outcome, last, rooms);
  const { answer, fix } = describeNeed(hero, need);
  const { name: room, line } = last.room;
  const place = line === undefined ? {} : { line, column: 1, length: room.length };
  const finding = { code: 'unwinnable', severity: 'error', message, ...place, room, fix, consequences: [] } as const;
  return { ...report, findings: [finding], summary: `${message}. ${answer}.` };
}

function playThrough(maze: Maze): { outcome: BattleOutcome; last: RoomSummary; rooms: number } {
  const summaries = summariseBattle(maze);
  let last: RoomSummary | undefined;
  for (let rooms = 0; ; rooms++) {
    const next = summaries.next();
    if (!next.done) last = next.value;
    else if (last) return { outcome: next.value, last, rooms };
    else throw new RangeError('A maze needs a living hero and at least one room.');
  }
}

function findNeed(maze: Maze): Requirement {
  let hero: Hero = { ...maze.hero, health: Infinity };
  // A billion blows of a billion each are more than a plain number holds exactly.
  let lost = 0n;
  let mostLost = 0n;
  for (const room of maze.rooms) {
    const { monster, item } = room;
    if (hero.attack <= 0) return { room, attack: hero.attack };
    const fight = startFight(hero, monster);
    lost += BigInt(settle(fight).blowsTaken) * BigInt(monster.attack);
    // The low point is the end of a fight. That covers the curse of any item but the last, which cannot kill.
    if (lost > mostLost) mostLost = lost;
    hero = heroOf(hero.name, fight);
    if (item) {
      hero = withItem(hero, item);
      lost -= BigInt(item.health);
    }
  }
  return { health: mostLost + 1n };
}

function describeFall(hero: Hero, outcome: BattleOutcome, last: RoomSummary, roomNumber: number): string {
  const { name, monster, item } = last.room;
  const where = `${name} (room ${withCommas(roomNumber)})`;
  if (outcome === 'stalemate')
    return `${hero.name} is stuck in ${where}: neither ${hero.name} nor ${monster.name} can hurt the other`;
  if (last.cleared && item) return `${hero.name} falls in ${where}, killed by the curse on ${item.name}`;
  return `${hero.name} falls in ${where}, killed by ${monster.name} in exchange ${withCommas(last.exchanges)}`;
}

function describeNeed(hero: Hero, need: Requirement): { answer: string; fix: string } {
  if ('room' in need) {
    const { room, attack } = need;
    const why = `${hero.name} reaches ${room.name} with attack ${withCommas(attack)} and cannot hurt ${room.monster.name}`;
    return {
      answer: `No starting health would win, because ${why}`,
      fix: `give ${hero.name} at least ${withCommas(1 - attack)} more attack before ${room.name}, at the start or from an item`,
    };
  }
  const health = withCommas(need.health);
  if (need.health > LARGEST_FIGURE) {
    return {
      answer: `No starting health would win: it would take ${health}, and a maze allows ${withCommas(LARGEST_FIGURE)}`,
      fix: `give ${hero.name} more attack or healing items, or weaken the monsters`,
    };
  }
  return {
    answer: `The least starting health that would win is ${health}`,
    // Without commas, since the author will copy this figure into the file.
    fix: `raise the starting health of ${hero.name} from ${hero.health} to ${need.health}, the least that wins`,
  };
}
