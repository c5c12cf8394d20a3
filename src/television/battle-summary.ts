/** A battle's summary as a table or as JSON. Both are made a line at a time, since a maze may have millions of rooms. */
import stringWidth from 'string-width';
import type { BattleOutcome } from '../battle/events.js';
import { type RoomSummary, summariseBattle } from '../battle/summary.js';
import type { Maze } from '../world/maze.js';
import { printable } from '../world/text.js';
import { GAME_OVER, heroWins } from './battle-console.js';
import { cannotHurtEachOther, heroIsDead } from './blows.js';
import { jsonLine } from './json.js';

const HEADINGS = ['Room', 'Monster', 'Exchanges', 'Health', 'Attack', 'Speed'];
/** The columns of names come first and are aligned left. */
const NAME_COLUMNS = 2;
/** A longer name pushes its own row out of line, instead of widening every row. */
const WIDEST_COLUMN = 40;

/** A row for each room that the hero enters, then the outcome in the television's words. */
export function* summaryTable(maze: Maze): Generator<string> {
  // The battle is played once just to measure the columns. That is cheaper than keeping every row.
  const widths = HEADINGS.map(widthOf);
  for (const summary of summariseBattle(maze)) {
    cellsOf(summary).forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(widthOf(cell), WIDEST_COLUMN));
    });
  }
  yield alignRow(HEADINGS, widths);
  const rooms = summariseBattle(maze);
  let monster = '';
  let next = rooms.next();
  for (; !next.done; next = rooms.next()) {
    monster = next.value.room.monster.name;
    yield alignRow(cellsOf(next.value), widths);
  }
  yield '';
  yield* outcomeLines(next.value, printable(maze.hero.name), printable(monster));
}

/** A `room` object for each room that the hero enters, then an `outcome` object. */
export function* summaryJson(maze: Maze): Generator<string> {
  const rooms = summariseBattle(maze);
  let next = rooms.next();
  for (; !next.done; next = rooms.next()) {
    const { room, speed, ...figures } = next.value;
    const allButSpeed = jsonLine({ kind: 'room', room: room.name, monster: room.monster.name, ...figures });
    // JSON allows a number of any length, but `JSON.stringify` refuses a bigint.
    yield `${allButSpeed.slice(0, -1)},"speed":${speed}}`;
  }
  yield jsonLine({ kind: 'outcome', outcome: next.value });
}

function cellsOf({ room, exchanges, health, attack, speed }: RoomSummary): string[] {
  return [printable(room.name), printable(room.monster.name), `${exchanges}`, `${health}`, `${attack}`, `${speed}`];
}

function alignRow(cells: readonly string[], widths: readonly number[]): string {
  return cells
    .map((cell, column) => {
      const padding = ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
      return column < NAME_COLUMNS ? cell + padding : padding + cell;
    })
    .join('  ');
}

/** `stringWidth` is slow, and plain ASCII does not need it. */
function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

function outcomeLines(outcome: BattleOutcome, hero: string, lastMonster: string): string[] {
  if (outcome === 'win') return [heroWins(hero)];
  return [outcome === 'death' ? heroIsDead(hero) : cannotHurtEachOther(hero, lastMonster), GAME_OVER];
}
