/**
 * Finds an order of the levels that makes the diagrams small: slots that depend on each other should be neighbours.
 *
 * Say that each of n slots is a copy of one of n others. With all the originals above all the copies,
 * the diagram must remember every original on its way down: 2^n nodes. With each beside its
 * copy, it takes 3n. Sifting finds such orders by taking one level at a time, sliding it up and
 * down past its neighbours, and leaving it where the diagrams were smallest.
 */
import type { Budget } from '../budget.js';
import { depthFirst, hashOf, Numbering } from '../collections.js';
import type { Branch } from './commands.js';
import { type Diagram, EMPTY, type Forest } from './forest.js';
import type { Knowledge } from './partition.js';

/** A slot that changes together with more others than this cannot be near them all. */
const MOST_PARTNERS = 8;

/**
 * A first guess: the slots that vary, from the top level to the bottom one.
 *
 * - What lies past a guard can change only once the guard holds. So the order follows the locations,
 *   depth first from the bottom level up, with each slot where it first guards the way.
 * - Slots that change together often say the same, so they are pulled together.
 * - Counters change at many locations. They go to the very bottom, because saturation works best
 *   when each command has a top level of its own.
 */
export function firstOrder({ model, codes, commands, budget }: Knowledge): number[] {
  const starts = Array.from(budget.each(model.origins), ([, origin]) => origin[model.locationSlot] as number);
  const turnsAt = (location: number): Branch[] =>
    commands.at(location).flatMap(({ branches }) => {
      budget.spend(branches.length / 4);
      return branches.filter(({ outcome }) => outcome === 'turn');
    });
  const locations = depthFirst(starts, (location) => turnsAt(location).map(({ to }) => to)).met;
  const turns = locations.flatMap(turnsAt);
  const places = placesOfSlots(locations, turns, budget);

  const counters = new Set(codes.varying.filter((slot) => model.isCounter?.(slot)));
  const partners = partnersOf(turns, counters, budget);
  const byPlace = codes.varying.toSorted((a, b) => (places[a] ?? locations.length) - (places[b] ?? locations.length));
  return depthFirst([...counters, ...byPlace], (slot) => partners.get(slot) ?? []).met.reverse();
}

/** By slot: how far along the locations it first guards the way on, or else is first changed. */
function placesOfSlots(locations: readonly number[], turns: readonly Branch[], budget: Budget): (number | undefined)[] {
  const positions = new Map(locations.map((location, position) => [location, position]));
  const firstChange: number[] = [];
  const firstGuard: number[] = [];
  for (const branch of turns) {
    const here = positions.get(branch.command.location) as number;
    const beyond = positions.get(branch.to) as number;
    for (const path of branch.paths) {
      budget.spend((1 + path.length) / 16);
      for (const { slot, from, to } of path) {
        if (from !== to) firstChange[slot] ??= here;
        else if (beyond > here) firstGuard[slot] ??= beyond - 0.5;
      }
    }
  }
  return Object.assign(firstChange, firstGuard);
}

/** For each slot, those that change together with it, judging by the first path of each branch. */
function partnersOf(turns: readonly Branch[], counters: ReadonlySet<number>, budget: Budget): Map<number, number[]> {
  const partners = new Map<number, Set<number>>();
  for (const { paths } of turns) {
    budget.spend((4 + (paths[0]?.length ?? 0)) / 8);
    const changed = (paths[0] ?? []).filter(({ slot, from, to }) => from !== to && !counters.has(slot));
    for (const { slot } of changed.length <= MOST_PARTNERS ? changed : []) {
      const others = partners.get(slot) ?? new Set();
      for (const other of changed) others.add(other.slot);
      partners.set(slot, others);
    }
  }
  const hasFew = (slot: number): boolean => (partners.get(slot)?.size ?? 0) <= MOST_PARTNERS;
  return new Map([...partners].filter(([slot]) => hasFew(slot)).map(([slot, all]) => [slot, [...all].filter(hasFew)]));
}

/**
 * A level stops sliding in one direction once the diagrams have outgrown the best seen by this
 * share, or by this many average levels if that is less. Among hundreds of levels, few slides would
 * ever reach the share.
 */
const MOST_GROWTH = { share: 0.15, levels: 6 };

/** The layers from top to bottom, and their nodes in all. A layer never changes, so stacks can share it. */
interface Stack {
  readonly layers: readonly Layer[];
  readonly nodes: number;
}

/** A better order for these sets, as a list of the present levels, and how many nodes they would then take. */
export function sift(forest: Forest, sets: readonly Diagram[], levels: number): { order: number[]; nodes: number } {
  const swapper = new Swapper(forest.budget);
  const layers = copyLayers(forest, sets, levels);
  let stack: Stack = { layers, nodes: layers.reduce((sum, layer) => sum + layer.nodes, 0) };
  for (const widest of layers.toSorted((a, b) => b.nodes - a.nodes)) {
    const at = stack.layers.findIndex(({ origin }) => origin === widest.origin);
    stack = bestPlace(stack, at, swapper);
  }
  return { order: stack.layers.map(({ origin }) => origin), nodes: stack.nodes };
}

function copyLayers(forest: Forest, sets: readonly Diagram[], levels: number): Layer[] {
  let nodes = [...new Set(sets)].filter((set) => set !== EMPTY);
  return Array.from({ length: levels }, (_, origin) => {
    const children = new Numbering<Diagram>();
    const starts = [0];
    const edges: number[] = [];
    for (const node of nodes) {
      for (let edge = 0; edge < forest.width(node); edge++) {
        edges.push(forest.value(node, edge), children.numberOf(forest.child(node, edge)));
      }
      starts.push(edges.length);
    }
    nodes = children.values;
    forest.budget.spend(edges.length);
    // The layer as it was, as it is, and as it was at its best.
    forest.budget.borrow(3 * Int32Array.BYTES_PER_ELEMENT * (starts.length + edges.length));
    return { origin, nodes: starts.length - 1, starts: Int32Array.from(starts), edges: Int32Array.from(edges) };
  });
}

/** Slides one layer down, and then up, and returns the best stack that it saw. */
function bestPlace(stack: Stack, from: number, swapper: Swapper): Stack {
  const growth = 1 + Math.min(MOST_GROWTH.share, MOST_GROWTH.levels / stack.layers.length);
  let best = stack;
  for (const step of [1, -1]) {
    const layers = [...stack.layers];
    let { nodes } = stack;
    let fewest = nodes;
    for (let at = from; layers[at + step] && nodes <= growth * fewest; at += step) {
      nodes += swapper.swap(layers, Math.min(at, at + step));
      fewest = Math.min(fewest, nodes);
      if (nodes < best.nodes) best = { layers: [...layers], nodes };
    }
  }
  return best;
}

/** A copy of the nodes on one level, numbered from 0. */
interface Layer {
  /** The level at which this layer's slot stood before sifting. */
  readonly origin: number;
  readonly nodes: number;
  /** Node n has the edges from `starts[n]` up to `starts[n + 1]`. */
  readonly starts: Int32Array;
  /** For each edge, a value and the number of a node in the next layer. */
  readonly edges: Int32Array;
}

/** A swap with more paths than this through its two layers would take too much memory. */
const MOST_PATHS = 2_000_000;

/** Above every value, and every number of a node. */
const NONE = 1 << 29;

/**
 * Swaps two neighbouring levels of some diagrams, which is the one move of sifting. Each upper node's
 * paths "x, then y, then a child" are regrouped as "y, then x, then the same child":
 *
 *     (a) --x0--> (b) --y0--> C          (a) --y0--> (e) --x0--> C
 *                 (b) --y1--> D                      (e) --x1--> C
 *     (a) --x1--> (c) --y0--> C          (a) --y1--> (f) --x0--> D
 *
 * The upper nodes keep their numbers and so do the children, so no other level notices. Sifting
 * swaps thousands of times, so the space to work in is kept.
 */
class Swapper {
  private upperEdges = new Int32Array(0);
  private upperLength = 0;
  private lowerEdges = new Int32Array(0);
  private lowerStarts = new Int32Array(0);
  private lowerNodes = 0;
  /** A hash table of the new lower nodes, of which the part up to `mask` is in use. */
  private table = new Int32Array(0);
  private mask = 0;
  /** For each child of the upper node in hand, the first of its edges that is still to be regrouped. */
  private readonly cursors: number[] = [];

  constructor(private readonly budget: Budget) {}

  /** Swaps the layer at `at` with the next. Returns the number of nodes gained: infinitely many if it cannot. */
  swap(layers: Layer[], at: number): number {
    const [upper, lower] = [layers[at] as Layer, layers[at + 1] as Layer];
    const paths = countPaths(upper, lower);
    if (paths > MOST_PATHS) return Number.POSITIVE_INFINITY;
    // The last term is for the copies that a slide makes of the list of layers.
    this.budget.spend(4 + (paths >> 2) + (layers.length >> 8));
    this.reserve(paths);

    const starts = new Int32Array(upper.nodes + 1);
    for (let node = 0; node < upper.nodes; node++) {
      this.regroup(upper, lower, node);
      starts[node + 1] = this.upperLength;
    }
    const lowerStarts = this.lowerStarts.slice(0, this.lowerNodes + 1);
    const lowerEdges = this.lowerEdges.slice(0, lowerStarts[this.lowerNodes]);
    const edges = this.upperEdges.slice(0, this.upperLength);
    layers[at] = { origin: lower.origin, nodes: upper.nodes, starts, edges };
    layers[at + 1] = { origin: upper.origin, nodes: this.lowerNodes, starts: lowerStarts, edges: lowerEdges };
    return this.lowerNodes - lower.nodes;
  }

  /** Writes one upper node's new edges. Its children's edges are sorted, so they are merged, the least y first. */
  private regroup(upper: Layer, lower: Layer, node: number): void {
    const { cursors, lowerEdges } = this;
    const first = upper.starts[node] as number;
    const width = ((upper.starts[node + 1] as number) - first) >> 1;
    let y = NONE;
    for (let edge = 0; edge < width; edge++) {
      const cursor = lower.starts[upper.edges[first + 2 * edge + 1] as number] as number;
      cursors[edge] = cursor;
      y = Math.min(y, lower.edges[cursor] as number);
    }
    while (y !== NONE) {
      let end = this.lowerStarts[this.lowerNodes] as number;
      let nextY = NONE;
      for (let edge = 0; edge < width; edge++) {
        const last = lower.starts[(upper.edges[first + 2 * edge + 1] as number) + 1] as number;
        let cursor = cursors[edge] as number;
        if (cursor < last && lower.edges[cursor] === y) {
          lowerEdges[end++] = upper.edges[first + 2 * edge] as number;
          lowerEdges[end++] = lower.edges[cursor + 1] as number;
          cursor += 2;
          cursors[edge] = cursor;
        }
        if (cursor < last) nextY = Math.min(nextY, lower.edges[cursor] as number);
      }
      this.upperEdges[this.upperLength++] = y;
      this.upperEdges[this.upperLength++] = this.finishLowerNode(end);
      y = nextY;
    }
  }

  /** The number of the lower node whose edges have just been written up to `end`: an earlier one, if it is the same. */
  private finishLowerNode(end: number): number {
    const { table, lowerEdges: edges, lowerStarts: starts } = this;
    const start = starts[this.lowerNodes] as number;
    const length = end - start;
    for (let place = hashOf(edges, start, length) & this.mask; ; place = (place + 1) & this.mask) {
      const node = table[place] as number;
      if (node === NONE) {
        table[place] = this.lowerNodes;
        starts[this.lowerNodes + 1] = end;
        return this.lowerNodes++;
      }
      const other = starts[node] as number;
      let same = (starts[node + 1] as number) - other === length;
      for (let at = 0; same && at < length; at++) same = edges[other + at] === edges[start + at];
      if (same) return node;
    }
  }

  /** Makes space for the worst case, in which every path needs a lower node of its own. */
  private reserve(paths: number): void {
    const size = 2 ** Math.ceil(Math.log2(2 * paths + 2));
    if (size > this.table.length) {
      this.budget.borrow(4 * Int32Array.BYTES_PER_ELEMENT * (size - this.table.length));
      this.table = new Int32Array(size);
      this.upperEdges = new Int32Array(size);
      this.lowerEdges = new Int32Array(size);
      this.lowerStarts = new Int32Array(size);
    }
    this.table.fill(NONE, 0, size);
    this.mask = size - 1;
    this.upperLength = 0;
    this.lowerNodes = 0;
  }
}

function countPaths(upper: Layer, lower: Layer): number {
  let paths = 0;
  for (let at = 1; at < upper.edges.length; at += 2) {
    const child = upper.edges[at] as number;
    paths += ((lower.starts[child + 1] as number) - (lower.starts[child] as number)) >> 1;
  }
  return paths;
}
