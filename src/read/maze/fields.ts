/** Reads one row as a hero or as a room, and words whatever is wrong with its fields. */
import type { Hero, MazeItem, MazeRoom } from '../../world/maze.js';
import type { Problem } from '../../world/source.js';
import { countOf, withCommas } from '../../world/text.js';
import { BARE_ROOM_WIDTH, FULL_ROOM_WIDTH, figureNamedBy, HERO_WIDTH, readTruth } from './layout.js';
import { LARGEST_FIGURE } from './limits.js';
import type { Rows } from './rows.js';

/** A hero's line, to show in remedies. */
export const HERO_EXAMPLE = 'name,health,attack,speed, as in "Beorn,200,12,15"';
/** A room's line, to show in remedies. */
export const ROOM_EXAMPLE =
  'room,monster,health,attack,speed,speed damage,clonable and, if there is an item, item,health,attack,speed';

const HERO_FIELDS = ["the hero's name", "the hero's health", "the hero's attack", "the hero's speed"];
const ROOM_FIELDS = [
  "the room's name",
  "the monster's name",
  "the monster's health",
  "the monster's attack",
  "the monster's speed",
  "the monster's speed damage",
  'clonable',
  "the item's name",
  "the item's health",
  "the item's attack",
  "the item's speed",
];

/** The figures in the order of their columns. A hero has the first three. */
const FIGURE_ORDER = ['health', 'attack', 'speed', 'speed damage', 'health', 'attack', 'speed'];

/** A longer value is cut short when a message quotes it. */
const LONGEST_QUOTE = 40;

/** Reads the row that a cursor stands on. A bad field adds to `problems` and reads as a stand-in, so all are found. */
export class Fields {
  readonly problems: Problem[] = [];
  /** What each cell of the row is called in messages. */
  private names = HERO_FIELDS;

  constructor(private readonly row: Rows) {}

  /** The row as a hero. Undefined when it does not have the shape of one. */
  hero(): Hero | undefined {
    this.names = HERO_FIELDS;
    if (!this.hasClosedQuotes()) return undefined;
    if (this.row.width !== HERO_WIDTH) return this.reportWidth("the hero's line", `${HERO_WIDTH}`, HERO_EXAMPLE);
    return {
      name: this.name(0),
      health: this.figure(1, 1),
      attack: this.figure(2, 0),
      speed: this.figure(3, 0),
    };
  }

  /** The row as a room. Undefined when it does not have the shape of one. */
  room(): MazeRoom | undefined {
    this.names = ROOM_FIELDS;
    const { width, line } = this.row;
    if (!this.hasClosedQuotes()) return undefined;
    if (width !== BARE_ROOM_WIDTH && width !== FULL_ROOM_WIDTH) {
      return this.reportWidth('this room', `${BARE_ROOM_WIDTH} or ${FULL_ROOM_WIDTH}`, ROOM_EXAMPLE);
    }
    return {
      name: this.name(0),
      monster: {
        name: this.name(1),
        health: this.figure(2, 1),
        attack: this.figure(3, 0),
        speed: this.figure(4, 0),
        speedDamage: this.figure(5, 0),
        clonable: this.truth(6),
      },
      item: width === FULL_ROOM_WIDTH ? this.item() : undefined,
      line,
    };
  }

  /** Checks a header row. Columns go by their place, so headings in another order would be misread in silence. */
  header(): void {
    const headings = this.row.cells().map(figureNamedBy);
    const firstFigure = headings.length <= HERO_WIDTH ? 1 : 2;
    const cells = [0, 1, 2, 3, 6, 7, 8].map((offset) => firstFigure + offset);
    const misplaced = cells.findIndex((cell, at) => headings[cell] && headings[cell] !== FIGURE_ORDER[at]);
    const cell = cells[misplaced];
    // A sheet may be headed by the hero's columns alone, followed by anything.
    if (cell === undefined || headings.slice(1, HERO_WIDTH).join() === FIGURE_ORDER.slice(0, 3).join()) return;
    const order = firstFigure === 1 ? HERO_EXAMPLE : ROOM_EXAMPLE;
    this.report(
      cell,
      `the header has ${this.found(cell)} where ${FIGURE_ORDER[misplaced]} belongs`,
      `put the columns in this order: ${order}`,
    );
  }

  private item(): MazeItem {
    return {
      name: this.name(7),
      health: this.figure(8, -LARGEST_FIGURE),
      attack: this.figure(9, -LARGEST_FIGURE),
      speed: this.figure(10, -LARGEST_FIGURE),
    };
  }

  private name(cell: number): string {
    const name = this.row.text(cell);
    if (name === '') this.report(cell, `${this.names[cell]} is empty, but must be some text`, 'write a name');
    return name;
  }

  private figure(cell: number, least: number): number {
    const value = this.row.plainDigits(cell) ?? readWholeNumber(this.row.text(cell));
    if (value !== undefined && value >= least && value <= LARGEST_FIGURE) return value;
    const range = `from ${withCommas(least)} to ${withCommas(LARGEST_FIGURE)}`;
    const remedy = value === undefined ? 'write it in digits alone, such as 20 or 1000' : `write a number ${range}`;
    this.report(cell, `${this.names[cell]} is ${this.found(cell)}, but must be a whole number ${range}`, remedy);
    return least;
  }

  private truth(cell: number): boolean {
    const value = readTruth(this.row.text(cell));
    if (value !== undefined) return value;
    this.report(cell, `clonable is ${this.found(cell)}, but must be true or false`, 'write true/false, yes/no or 1/0');
    return false;
  }

  private hasClosedQuotes(): boolean {
    const cell = this.row.unclosedQuote;
    if (cell === undefined) return true;
    this.report(cell, 'this quote is not closed on its line', 'add the closing ", and keep each name on one line');
    return false;
  }

  private reportWidth(subject: string, expected: string, form: string): undefined {
    const { width, separator } = this.row;
    const missing = this.names[width];
    const message = `${subject} has ${countOf(width, 'field')}, but must have ${expected}`;
    if (missing) {
      const orComment = width <= 2 ? '; or, if it is a note, start it with #' : '';
      this.report(width, `${message}: it ends before ${missing}`, `write ${form}${orComment}`);
    } else if (this.row.text(0) === '') {
      this.report(0, message, 'remove the empty cells before the first name');
    } else {
      const mark = separator === '\t' ? 'a tab' : `"${separator}"`;
      this.report(this.names.length, message, `put quotes around a name that holds ${mark}, or write ${form}`);
    }
  }

  private found(cell: number): string {
    const text = this.row.text(cell);
    if (text === '') return 'empty';
    return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
  }

  private report(cell: number, message: string, remedy: string): void {
    this.problems.push({ message, remedy, at: this.row.position(cell) });
  }
}

/** Reads `-5`, `+5` and a spreadsheet's `20.0` or `20,0`. `1.000` could be one or a thousand, so it is not read. */
function readWholeNumber(text: string): number | undefined {
  const digits = /^([+-]?\d+)(?:[.,](?!000$)0+)?$/.exec(text)?.[1];
  // Adding 0 turns -0 into 0.
  return digits === undefined ? undefined : Number(digits) + 0;
}
