/**
 * Sifting: looks for an order of the levels that makes the diagrams small.
 *
 * Say that each of n doors is open exactly when its key is gone. With all the keys above all the
 * doors, the diagram must remember every key on its way down: 2^n nodes. With each key beside its
 * door, it takes 3n. Sifting finds such orders by taking one level at a time, sliding it up and
 * down past its neighbours, and leaving it where the diagrams were smallest.
 */
import { type Diagram, EMPTY, type Forest } from './forest.js';
import { type Layer, Swapper } from './swap.js';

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
    forest.budget.spend(edges.length);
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
