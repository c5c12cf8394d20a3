/**
 * What the running program's objects share: the record of this turn's changes, the count of its work,
 * and the terms on which a search has left values out of a state.
 *
 * A search guesses that a value, such as the last command or a count of moves, makes no difference.
 * It then runs the turn with that value `Concealed`. Any use that the guess does not cover throws
 * `Needed`, and the search guesses again. So a search that ends with no such throw has lost nothing.
 */
import type { Collection, HeapObject, PyIterator, PyValue } from './values.js';

/**
 * How much of a value belongs to the state: nothing; its type, which is enough to print it or to
 * count with it; its value up to a cap, which is enough to compare a number that only grows; or all.
 */
export const LEVELS = ['unused', 'shown', 'capped', 'exact'] as const;
export type Level = (typeof LEVELS)[number];

/** What a search guesses about: a variable, an attribute, the order of the lists that one instruction makes, or whether one call returns. */
export interface Source {
  level: Level;
  /** The largest number that it has been compared with. */
  cap: number;
  /** Set on an order or a call, which is either left out or exact. */
  readonly isOrder?: true;
  /** Set where it is also left out how often each item is in a list: the guess about that list's length. */
  readonly length?: Source;
}

/** Thrown when more of a value is needed than was guessed. The guess has been put right. */
export class Needed {}

/** Thrown at what the machine lacks. It is never the program's fault. */
export class Unsupported {
  constructor(readonly feature: string) {}
}

/** Thrown when a turn takes too long, or makes too much. */
export class Exhausted {
  constructor(readonly resource: 'steps' | 'memory') {}
}

/** A value, or what was made from it, that the state leaves out. `typeOf` throws `Needed` at one, as does any other use. */
export class Concealed {
  constructor(
    readonly value: PyValue,
    readonly sources: readonly Source[],
    /** The least that is known of it. */
    readonly level: Level,
  ) {}

  isNeeded(level: Level = 'exact', cap = -Infinity): never {
    for (const source of this.sources) raise(source, level, cap);
    throw new Needed();
  }

  /** What a variable that holds this gives to a use. If it was guessed to be unused, it may not even be set. */
  load(): PyValue {
    return this.level === 'unused' ? this.isNeeded('shown') : this;
  }
}

function raise(source: Source, level: Level, cap: number): void {
  const before = `${source.level} ${source.cap}`;
  const wanted = source.isOrder ? 'exact' : level;
  if (LEVELS.indexOf(wanted) > LEVELS.indexOf(source.level)) source.level = wanted;
  source.cap = Math.max(source.cap, cap);
  if (`${source.level} ${source.cap}` !== before) heap.corrections++;
}

/** Thrown to have the turn played again, with one pass of a loop put last. */
export class Reordered {}

/**
 * A `for` loop over items whose order is left out. No pass may change what another could see. One
 * pass may, if it then leaves the loop, as a search for an item does: it is put last, to show that no other would.
 */
export interface UnorderedLoop {
  readonly source: Source;
  /** Objects with a lower serial were there before this pass. */
  since: number;
  /** Those of them that the loop may change all the same: its frame, its iterator, its variables and its result. */
  readonly own: readonly (PyValue | undefined)[];
  readonly iterator: HeapObject;
  /** Its number among the loops of this turn, if it is one that can be reordered. */
  readonly ordinal: number | undefined;
  /** Counted from 0. */
  pass: number;
  /** The pass that has been put last. */
  readonly leavesAt: number | undefined;
  /** Not even the number of its passes is known, as in a concealed text. */
  readonly isUncounted: boolean;
  /** The loop's variables as this pass began. */
  variables: HeapObject['data'];
}

/** A caller that is left out of a state, with all of its own callers, on the guess that it is never returned to. */
export interface Cut {
  readonly frame: HeapObject;
  readonly source: Source;
}

/** Told how text and numbers are tested, so that a search can learn what is worth typing. */
export interface Watcher {
  /** Goes up with each call that was about something typed. */
  readonly heard?: number;
  /** A test of two strings has failed: `text == other`, `other in text`, `text.startswith(other)` or `text.endswith(other)`. */
  compared(text: string, other: string, how: 'equals' | 'contains' | 'starts' | 'ends'): void;
  /** A string was read as a number or tested for digits, or its length or its case was asked, or it was used in some way that no other call tells of. */
  examined(text: string, how: 'number' | 'length' | 'case' | 'other'): void;
  /** A part of a string was taken by its position. */
  sliced(text: string, part: string): void;
  /** A `bigint` was compared with the numbers from `least` to `most`, or used as an index among them. With neither, it went into other arithmetic. */
  measured(value: bigint, least?: number, most?: number): void;
}

/** The longest string or collection that a program may make. */
const LARGEST = 5_000_000;

class Heap {
  turn = 0;
  made = 0;
  /** The instruction that is running. */
  site: object | undefined;
  /** How much more work this turn may do. */
  steps = 0;
  /** Each object from an earlier turn that this one has changed, with its `data` as it was. */
  journal: [HeapObject, HeapObject['data']][] = [];
  loops: UnorderedLoop[] = [];
  loopsStarted = 0;
  /** By a loop's ordinal: the pass to put last. */
  putLast = new Map<number | undefined, number>();
  /** The collections that are marked as shuffled in this turn. */
  shuffled: (Collection | PyIterator)[] = [];
  /** The lists of the state whose repeats are left out. What is copied from one is shuffled by the same source, and is not here. */
  repeating: Collection[] = [];
  /** How many guesses have been put right. */
  corrections = 0;
  watcher: Watcher | undefined;
  cut: Cut | undefined;
  /** While text is made for showing: the sources that have gone into it. */
  shown: Source[] | undefined;

  begin(steps: number, watcher: Watcher | undefined): void {
    this.turn++;
    this.steps = steps;
    this.journal = [];
    if (this.loops.length > 0) this.loops = [];
    this.loopsStarted = 0;
    if (this.shuffled.length > 0) this.shuffled = [];
    if (this.repeating.length > 0) this.repeating = [];
    this.shown = undefined;
    this.cut = undefined;
    this.watcher = watcher;
  }

  /** Counts work that is not one instruction, such as copying `count` items. */
  spend(count: number): void {
    this.steps -= count;
    if (this.steps < 0) throw new Exhausted('steps');
  }

  /** Call before making a string or a collection of this length, or a number of this many digits. `added` is how much of it is new. */
  reserve(length: number, added = length): void {
    if (!(length <= LARGEST)) throw new Exhausted('memory');
    this.spend(added >> 3);
  }

  /** Call before an object is changed. It gets a copy of `data`, and what it had is kept. */
  willWrite(object: HeapObject, data = object.data): void {
    if (this.loops.length > 0)
      for (const { since, own } of this.loops) if (object.serial < since && !own.includes(object)) this.needsOrder();
    if (object.turn === this.turn) return;
    this.journal.push([object, object.data]);
    object.data = data.slice();
    object.turn = this.turn;
  }

  /** Marks a collection as holding items in an order that is left out. */
  shuffle(collection: Collection | PyIterator, source: Source): void {
    if (collection.shuffledBy && collection.shuffledBy !== source) this.needs(source, 'exact');
    collection.shuffledBy = source;
    this.shuffled.push(collection);
  }

  needs(source: Source, level: Level): never {
    raise(source, level, -Infinity);
    throw new Needed();
  }

  /** Call at a use that takes items in any order, but would tell how often one of them comes. */
  needsRepeats(source: Source | undefined): void {
    if (source?.length) this.needs(source, 'exact');
  }

  /** Call at anything that would tell which pass of a loop came first. */
  needsOrder(): void {
    const [loop] = this.loops;
    if (!loop) return;
    if (loop.ordinal === undefined || loop.leavesAt !== undefined || this.loops.length > 1)
      this.needs(loop.source, 'exact');
    this.putLast.set(loop.ordinal, loop.pass);
    throw new Reordered();
  }

  show(source: Source): void {
    if (!this.shown) this.needs(source, 'exact');
    this.shown.push(source);
  }
}

/** One program runs at a time, and a turn is never interrupted, so there is one of these. */
export const heap = new Heap();

/** Makes text from values that may be concealed or shuffled. If any was, so is the text. */
export function showing(make: () => PyValue): PyValue {
  const outer = heap.shown;
  const sources: Source[] = [];
  heap.shown = sources;
  try {
    const text = make();
    return sources.length > 0 ? new Concealed(text, [...new Set(sources)], 'shown') : text;
  } finally {
    heap.shown = outer;
  }
}

/** The value itself, for turning into text. See `showing`. */
export function revealed(value: PyValue): Exclude<PyValue, Concealed> {
  if (!(value instanceof Concealed)) return value;
  if (!heap.shown) return value.isNeeded();
  heap.shown.push(...loaded(value).sources);
  return value.value as Exclude<PyValue, Concealed>;
}

/** A variable's value, on its way to some use. */
export function loaded<Value extends PyValue | undefined>(value: Value): Value {
  return value instanceof Concealed ? (value.load() as Value) : value;
}
