/**
 * Stores decision diagrams. A diagram is a set of states, drawn as a graph with one level for each
 * slot: every path from the top to the bottom spells one state. Here is "x is 1, and y and z are
 * each 0 or 1":
 *
 *     x    (a) --1--> (b)
 *     y    (b) --0--> (c)     (b) --1--> (c)
 *     z    (c) --0--> END     (c) --1--> END
 *
 * Both edges of (b) lead to the same node, so three nodes hold four states, and 200 nodes can hold
 * 2^200. No node is ever stored twice, so two sets are equal exactly when they are the same number.
 * No level is ever skipped, so two sets that are walked together are always at the same level.
 */
import { type Budget, OutOf } from '../budget.js';
import { hashOf, resized } from '../collections.js';

/** A set of states: the place in the forest at which its top node is stored. */
export type Diagram = number;

/** The set with no states. No edge leads to it: such an edge is just left out. */
export const EMPTY: Diagram = 0;
/** The bottom of every diagram: a path that gets here has spelt a whole state. */
export const END: Diagram = 2;

/** A node is stored as its level, its number of edges, and then a value and a child for each edge. */
const HEADER = 2;
const FIRST_NODE = END + HEADER;
const FIRST_CELLS = 1 << 12;
/** With its share of the hash table and the cache. */
const BYTES_PER_CELL = 7;

/** Unwinds an operation that has made more nodes than `within` allowed it. */
class Overgrown extends Error {}

/** All the diagrams of one search. They share their nodes, which live in one array of whole numbers. */
export class Forest {
  /** Results of operations on this forest's diagrams. */
  readonly cache = new Cache();
  /** How many nodes are stored, in use or not. */
  nodes = 0;
  private cells = new Int32Array(FIRST_CELLS);
  private used = FIRST_NODE;
  /** A hash table of all nodes, to find one by its contents. */
  private table = new Int32Array(FIRST_CELLS);
  /** The edges of nodes that are being built. Operations are recursive, so this is a stack. */
  private pending = new Int32Array(FIRST_CELLS);
  private top = 0;
  private mostNodes = Number.POSITIVE_INFINITY;

  /** `mostCells` is the most that the array may grow to. */
  constructor(
    readonly budget: Budget,
    private readonly mostCells: number,
  ) {}

  /** The share of the allowed memory that is taken, from 0 to 1. */
  get fullness(): number {
    return this.used / this.mostCells;
  }

  /** The level of a set's top node. Level 0 is the top of a whole diagram. */
  level(node: Diagram): number {
    return this.cells[node] as number;
  }

  /** How many edges a node has. They are sorted by value. `EMPTY` and `END` have none. */
  width(node: Diagram): number {
    return this.cells[node + 1] as number;
  }

  /** The value on a node's edge. */
  value(node: Diagram, edge: number): number {
    return this.cells[node + HEADER + 2 * edge] as number;
  }

  /** The node to which an edge leads. */
  child(node: Diagram, edge: number): Diagram {
    return this.cells[node + HEADER + 2 * edge + 1] as number;
  }

  /** The node to which the edge with this value leads, or `EMPTY`. */
  follow(node: Diagram, value: number): Diagram {
    let low = 0;
    let high = this.width(node);
    while (low < high) {
      const middle = (low + high) >> 1;
      const found = this.value(node, middle);
      if (found === value) return this.child(node, middle);
      if (found < value) low = middle + 1;
      else high = middle;
    }
    return EMPTY;
  }

  /** Starts a node. Call `add` for its edges, in rising order of value, and then pass the result to `finish`. */
  begin(): number {
    return this.top;
  }

  /** Adds an edge to the node that was begun last. */
  add(value: number, child: Diagram): void {
    if (child === EMPTY) return;
    if (this.top === this.pending.length) this.pending = resized(this.pending, 2 * this.top);
    this.pending[this.top++] = value;
    this.pending[this.top++] = child;
  }

  /** The node with the edges added since `start`: the one that is already stored, if there is one. */
  finish(level: number, start: number): Diagram {
    const length = this.top - start;
    this.top = start;
    this.budget.spend(1 + (length >> 3));
    if (length === 0) return EMPTY;
    const mask = this.table.length - 1;
    for (let place = hashOf(this.pending, start, length) & mask; ; place = (place + 1) & mask) {
      const node = this.table[place] as number;
      if (node === EMPTY) return this.store(level, start, length, place);
      if (this.level(node) === level && this.matches(node, start, length)) return node;
    }
  }

  /** The result of an operation, or undefined if it would make more than `newNodes` nodes. */
  within(newNodes: number, operation: () => Diagram): Diagram | undefined {
    this.mostNodes = this.nodes + newNodes;
    try {
      return operation();
    } catch (error) {
      if (error instanceof Overgrown) return undefined;
      throw error;
    } finally {
      this.mostNodes = Number.POSITIVE_INFINITY;
      this.top = 0;
    }
  }

  /**
   * Frees every node that is no longer needed, by copying the others into a new array. `keepAll`
   * must pass each diagram that is still wanted to `keep`, and use what it returns from then on.
   */
  collect(keepAll: (keep: (set: Diagram) => Diagram) => void): void {
    // A forest that is half copied is useless, so the work is paid for first, and nothing below can be cut short.
    this.budget.spend(this.used / 16);
    const old = this.cells;
    const cells = new Int32Array(old.length);
    this.used = FIRST_NODE;
    this.nodes = 0;
    const keep = (node: Diagram): Diagram => {
      if (node < FIRST_NODE) return node;
      // A node that has moved leaves its new place behind, negated, where its level was.
      if ((old[node] as number) < 0) return -(old[node] as number);
      const size = HEADER + 2 * (old[node + 1] as number);
      const copy = this.used;
      this.used += size;
      this.nodes++;
      for (let at = 0; at < size; at++) cells[copy + at] = old[node + at] as number;
      old[node] = -copy;
      return copy;
    };
    keepAll(keep);
    // The copies are their own queue (Cheney's method), since recursion could run out of stack.
    for (let node = FIRST_NODE, end = node; node < this.used; node = end) {
      end = node + HEADER + 2 * (cells[node + 1] as number);
      for (let at = node + HEADER + 1; at < end; at += 2) cells[at] = keep(cells[at] as number);
    }
    this.cells = cells;
    this.table.fill(EMPTY);
    this.fillTable();
    this.cache.clear();
  }

  private matches(node: Diagram, start: number, length: number): boolean {
    if (2 * this.width(node) !== length) return false;
    for (let at = 0; at < length; at++) {
      if (this.cells[node + HEADER + at] !== this.pending[start + at]) return false;
    }
    return true;
  }

  private store(level: number, start: number, length: number, place: number): Diagram {
    const node = this.used;
    const end = node + HEADER + length;
    if (this.nodes >= this.mostNodes) throw new Overgrown();
    if (end > this.mostCells) throw new OutOf('memory');
    if (end > this.cells.length) {
      const larger = Math.min(4 * end, this.mostCells);
      this.budget.borrow(BYTES_PER_CELL * (larger - this.cells.length));
      this.cells = resized(this.cells, larger);
    }
    this.cells[node] = level;
    this.cells[node + 1] = length / 2;
    for (let at = 0; at < length; at++) this.cells[node + HEADER + at] = this.pending[start + at] as number;
    this.used = end;
    this.table[place] = node;
    if (2 * ++this.nodes > this.table.length) {
      this.table = new Int32Array(2 * this.table.length);
      this.fillTable();
      this.cache.growTo(this.table.length / 2);
    }
    return node;
  }

  private fillTable(): void {
    const mask = this.table.length - 1;
    for (let node = FIRST_NODE; node < this.used; node += HEADER + 2 * this.width(node)) {
      let place = hashOf(this.cells, node + HEADER, 2 * this.width(node)) & mask;
      while (this.table[place] !== EMPTY) place = (place + 1) & mask;
      this.table[place] = node;
    }
  }
}

/** What `Cache.find` returns for a result that it does not have. */
export const UNKNOWN = -1;

/** The operations whose results are remembered. */
export const Operation = {
  union: 1,
  intersection: 2,
  difference: 3,
  restriction: 4,
  image: 5,
  sources: 6,
  saturate: 7,
  saturateBackward: 8,
  projection: 9,
  applies: 10,
} as const;

/** An entry is the operation and its third argument in one number, the other two arguments, and the result. */
const ENTRY = 4;
const OPERATIONS = 16;
const FIRST_ENTRIES = 1 << 11;
const MOST_ENTRIES = 1 << 21;

/**
 * Remembers the results of operations. Many paths lead to the same node, so without it an operation
 * would take as long as the set has states, not as long as it has nodes. Each question has one place:
 * a new result overwrites an old one, which can be worked out again.
 */
class Cache {
  private entries = new Int32Array(ENTRY * FIRST_ENTRIES);
  private writes = 0;

  /** The result stored for this operation and these arguments, or `UNKNOWN`. */
  find(operation: number, a: number, b: number, c: number): number {
    const key = c * OPERATIONS + operation;
    const at = this.placeOf(key, a, b);
    const { entries } = this;
    return entries[at] === key && entries[at + 1] === a && entries[at + 2] === b
      ? (entries[at + 3] as number)
      : UNKNOWN;
  }

  /** Stores a result, and returns it. */
  keep(operation: number, a: number, b: number, c: number, result: number): number {
    // Much work can make few nodes, so the cache grows with its own use as well as with the forest.
    if (++this.writes > 2 * this.entries.length) this.growTo((2 * this.entries.length) / ENTRY);
    this.write(c * OPERATIONS + operation, a, b, result);
    return result;
  }

  /** Makes space for `count` results, a power of two, up to a limit. */
  growTo(count: number): void {
    const old = this.entries;
    this.writes = 0;
    if (count > MOST_ENTRIES || ENTRY * count <= old.length) return;
    this.entries = new Int32Array(ENTRY * count);
    for (let at = 0; at < old.length; at += ENTRY) {
      if (old[at]) this.write(old[at] as number, old[at + 1] as number, old[at + 2] as number, old[at + 3] as number);
    }
  }

  /** Forgets everything. */
  clear(): void {
    this.entries.fill(0);
  }

  private write(key: number, a: number, b: number, result: number): void {
    const at = this.placeOf(key, a, b);
    this.entries[at] = key;
    this.entries[at + 1] = a;
    this.entries[at + 2] = b;
    this.entries[at + 3] = result;
  }

  private placeOf(key: number, a: number, b: number): number {
    const hash = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(key, 0xc2b2ae35);
    return ((hash ^ (hash >>> 15)) * ENTRY) & (this.entries.length - 1);
  }
}
