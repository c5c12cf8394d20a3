/** What is read of a map, from a table or from one block for each room, before names are matched up. */
import type { Line } from '../parse/lines.js';
import type { DesignStep } from '../parse/steps.js';

/** A name, and the line that it is on. */
export interface Mention {
  readonly name: string;
  readonly line: Line;
}

/** One exit. Its `line` is the one that names where it leads. */
export interface ExitFact {
  readonly room: string;
  /** As written. */
  readonly direction: string;
  /** Absent when going that way just ends the game. */
  readonly to: string | undefined;
  readonly needs?: readonly string[] | undefined;
  readonly line: Line;
  /** The branch that tests for the direction, if the exit is written as one. */
  readonly branch?: DesignStep | undefined;
}

/** One item, in its room. `step` adds it to the inventory, unless a table lists it. */
export interface ItemFact extends Mention {
  readonly room: string;
  readonly step?: DesignStep;
}

/** A branch that refuses some directions from a room while an item is not held. */
export interface LockFact {
  readonly room: string;
  readonly item: string;
  readonly branch: DesignStep;
}

/** Everything that one way of reading found. */
export interface MapFacts {
  /** Each place that defines a room. One room may be defined twice: once for moving and once for items. */
  readonly rooms: Mention[];
  exits: ExitFact[];
  readonly items: ItemFact[];
  readonly locks: LockFact[];
  /** Rooms that a table marks as the start, and as the villain's. */
  readonly starts: Mention[];
  readonly villains: Mention[];
  /** Lines that belong to the map and were not understood. */
  readonly unclear: Line[];
}

/** Nothing found yet. */
export function noFacts(): MapFacts {
  return { rooms: [], exits: [], items: [], locks: [], starts: [], villains: [], unclear: [] };
}
