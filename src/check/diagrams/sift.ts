/**
 * Sifting: looks for an order of the levels that makes the diagrams small.
 *
 * Say that each of n doors is open exactly when its key is gone. With all the keys above all the
 * doors, the diagram must remember every key on its way down: 2^n nodes. With each key beside its
 * door, it takes 3n. Sifting finds such orders by taking one level at a time, sliding it up and
 * down past its neighbours, and leaving it where the diagrams were smallest.
 */
import type { Budget } from './budget.js';
import { type Diagram, EMPTY, type Forest, hashOf } from './forest.js';

/**
 * A level stops sliding in one direction once the diagrams have outgrown the best seen by this
 * share, or by this many average levels if that is less. Among hundreds of levels, few slides would
 * ever reach the share.
 */
const MOST_GROWTH = { share: 0.15, levels: 6 };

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

/** A better order for these sets, as a list of the present levels, and how many nodes they would then take. */
export function sift(forest: Forest, sets: readonly Diagram[], levels: number): { order: number[]; nodes: number } {
  const stack = new LayerStack(copyLayers(forest, sets, levels), forest.budget);
  for (const { origin } of stack.layers.toSorted((a, b) => b.nodes - a.nodes)) {
    const at = stack.layers.findIndex((layer) => layer.origin === origin);
    stack.settle(at);
  }
  return { order: stack.layers.map(({ origin }) => origin), nodes: stack.nodes };
}

function copyLayers(forest: Forest, sets: readonly Diagram[], levels: number): Layer[] {
  let nodes = [...new Set(sets)].filter((set) => set !== EMPTY);
  return Array.from({ length: levels }, (_, origin) => {
    const numbers = new Map<Diagram, number>();
    const starts = [0];
    const edges: number[] = [];
    for (const node of nodes) {
      for (let edge = 0; edge < forest.width(node); edge++) {
        const child = forest.child(node, edge);
        if (!numbers.has(child)) numbers.set(child, numbers.size);
        edges.push(forest.value(node, edge), numbers.get(child) as number);
      }
      starts.push(edges.length);
    }
    nodes = [...numbers.keys()];
    return { origin, nodes: starts.length - 1, starts: Int32Array.from(starts), edges: Int32Array.from(edges) };
  });
}

/** The layers from top to bottom. A layer is never changed, only replaced, so a good order is kept by copying the list. */
class LayerStack {
  nodes: number;
  private readonly swapper = new Swapper();

  constructor(
    public layers: Layer[],
    private readonly budget: Budget,
  ) {
    this.nodes = layers.reduce((sum, layer) => sum + layer.nodes, 0);
  }

  /** Slides the layer at `from` down and then up, and leaves it in the best place. */
  settle(from: number): void {
    const first = { layers: this.layers, nodes: this.nodes };
    const growth = 1 + Math.min(MOST_GROWTH.share, MOST_GROWTH.levels / this.layers.length);
    for (const step of [1, -1]) {
      const layers = [...first.layers];
      let { nodes } = first;
      let fewest = nodes;
      for (let at = from; layers[at + step] && nodes <= growth * fewest; at += step) {
        nodes += this.swap(layers, Math.min(at, at + step));
        fewest = Math.min(fewest, nodes);
        if (nodes < this.nodes) {
          this.layers = [...layers];
          this.nodes = nodes;
        }
      }
    }
  }

  /** Swaps a layer with the one below it, and returns the number of nodes gained. */
  private swap(layers: Layer[], at: number): number {
    const [upper, lower] = [layers[at] as Layer, layers[at + 1] as Layer];
    const [newUpper, newLower] = this.swapper.swap(upper, lower);
    this.budget.spend(4 + (newLower.edges.length >> 2));
    layers[at] = newUpper;
    layers[at + 1] = newLower;
    return newLower.nodes - lower.nodes;
  }
}

/**
 * Swaps two layers. An upper node's paths "x, then y, then child" become "y, then x, then child".
 * The upper nodes keep their numbers and so do the children, so no other layer notices.
 */
class Swapper {
  private table = new Int32Array(0);
  private upperEdges = new Int32Array(0);
  private lowerEdges = new Int32Array(0);
  private lowerStarts = new Int32Array(0);
  private lowerNodes = 0;
  private mask = 0;

  swap(upper: Layer, lower: Layer): [Layer, Layer] {
    this.prepare(upper, lower);
    const starts = new Int32Array(upper.nodes + 1);
    const cursors: number[] = [];
    let length = 0;
    for (let node = 0; node < upper.nodes; node++) {
      const first = upper.starts[node] as number;
      const width = ((upper.starts[node + 1] as number) - first) / 2;
      // The children's edges are sorted, so they can be merged: a cursor for each, and the least y first.
      let y = Number.POSITIVE_INFINITY;
      for (let edge = 0; edge < width; edge++) {
        const cursor = lower.starts[upper.edges[first + 2 * edge + 1] as number] as number;
        cursors[edge] = cursor;
        y = Math.min(y, lower.edges[cursor] as number);
      }
      while (y < Number.POSITIVE_INFINITY) {
        let end = this.lowerStarts[this.lowerNodes] as number;
        let nextY = Number.POSITIVE_INFINITY;
        for (let edge = 0; edge < width; edge++) {
          const last = lower.starts[(upper.edges[first + 2 * edge + 1] as number) + 1] as number;
          let cursor = cursors[edge] as number;
          if (cursor < last && lower.edges[cursor] === y) {
            this.lowerEdges[end++] = upper.edges[first + 2 * edge] as number;
            this.lowerEdges[end++] = lower.edges[cursor + 1] as number;
            cursor += 2;
            cursors[edge] = cursor;
          }
          if (cursor < last) nextY = Math.min(nextY, lower.edges[cursor] as number);
        }
        this.upperEdges[length++] = y;
        this.upperEdges[length++] = this.finishLowerNode(end);
        y = nextY;
      }
      starts[node + 1] = length;
    }
    const lowerStarts = this.lowerStarts.slice(0, this.lowerNodes + 1);
    const lowerEdges = this.lowerEdges.slice(0, lowerStarts[this.lowerNodes]);
    return [
      { origin: lower.origin, nodes: upper.nodes, starts, edges: this.upperEdges.slice(0, length) },
      { origin: upper.origin, nodes: this.lowerNodes, starts: lowerStarts, edges: lowerEdges },
    ];
  }

  /** Makes room for the worst case, in which every path through the two layers needs a node of its own. */
  private prepare(upper: Layer, lower: Layer): void {
    let paths = 0;
    for (let at = 1; at < upper.edges.length; at += 2) {
      const child = upper.edges[at] as number;
      paths += ((lower.starts[child + 1] as number) - (lower.starts[child] as number)) / 2;
    }
    const size = 2 ** Math.ceil(Math.log2(2 * paths + 2));
    if (size > this.table.length) {
      this.table = new Int32Array(size);
      this.upperEdges = new Int32Array(size);
      this.lowerEdges = new Int32Array(size);
      this.lowerStarts = new Int32Array(size);
    }
    this.table.fill(-1, 0, size);
    this.mask = size - 1;
    this.lowerNodes = 0;
  }

  /** The number of the lower node whose edges have just been written up to `end`: an earlier one, if it is the same. */
  private finishLowerNode(end: number): number {
    const { table, lowerEdges: edges, lowerStarts: starts } = this;
    const start = starts[this.lowerNodes] as number;
    const length = end - start;
    for (let place = hashOf(edges, start, length) & this.mask; ; place = (place + 1) & this.mask) {
      const node = table[place] as number;
      if (node < 0) {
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
}
