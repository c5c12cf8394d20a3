/**
 * Operations on sets of states. They all have one shape: answer the easy cases, look in the cache,
 * and otherwise do the same to the children and build a node from the results.
 */
import { type Diagram, EMPTY, END, type Forest, Operation, UNKNOWN } from './forest.js';

/** The set that holds just one state, given as a value for each level. */
export function only(forest: Forest, state: readonly number[]): Diagram {
  return state.reduceRight((below, value, level) => {
    const start = forest.begin();
    forest.add(value, below);
    return forest.finish(level, start);
  }, END);
}

/** The first state of a set that is not empty. */
export function firstState(forest: Forest, set: Diagram): number[] {
  const state: number[] = [];
  for (let node = set; node !== END; node = forest.child(node, 0)) {
    if (node === EMPTY) throw new Error('An empty set has no first state.');
    state.push(forest.value(node, 0));
  }
  return state;
}

/** Whether the set holds the state. */
export function contains(forest: Forest, set: Diagram, state: readonly number[]): boolean {
  return state.reduce((node, value) => forest.follow(node, value), set) === END;
}

/** The states that are in either set. */
export function union(forest: Forest, a: Diagram, b: Diagram): Diagram {
  if (a === b || b === EMPTY) return a;
  if (a === EMPTY) return b;
  if (a > b) return union(forest, b, a);
  const known = forest.cache.find(Operation.union, a, b, 0);
  if (known !== UNKNOWN) return known;

  const start = forest.begin();
  const widthA = forest.width(a);
  const widthB = forest.width(b);
  let i = 0;
  let j = 0;
  while (i < widthA && j < widthB) {
    const valueA = forest.value(a, i);
    const valueB = forest.value(b, j);
    if (valueA < valueB) forest.add(valueA, forest.child(a, i++));
    else if (valueB < valueA) forest.add(valueB, forest.child(b, j++));
    else forest.add(valueA, union(forest, forest.child(a, i++), forest.child(b, j++)));
  }
  for (; i < widthA; i++) forest.add(forest.value(a, i), forest.child(a, i));
  for (; j < widthB; j++) forest.add(forest.value(b, j), forest.child(b, j));
  return forest.cache.keep(Operation.union, a, b, 0, forest.finish(forest.level(a), start));
}

/** The states that are in both sets. */
export function intersection(forest: Forest, a: Diagram, b: Diagram): Diagram {
  if (a === b) return a;
  if (a === EMPTY || b === EMPTY) return EMPTY;
  const known = forest.cache.find(Operation.intersection, a, b, 0);
  if (known !== UNKNOWN) return known;

  const start = forest.begin();
  for (let edge = 0; edge < forest.width(a); edge++) {
    const value = forest.value(a, edge);
    forest.add(value, intersection(forest, forest.child(a, edge), forest.follow(b, value)));
  }
  return forest.cache.keep(Operation.intersection, a, b, 0, forest.finish(forest.level(a), start));
}

/** The states of `a` that are not in `b`. */
export function difference(forest: Forest, a: Diagram, b: Diagram): Diagram {
  if (a === b || a === EMPTY) return EMPTY;
  if (b === EMPTY) return a;
  const known = forest.cache.find(Operation.difference, a, b, 0);
  if (known !== UNKNOWN) return known;

  const start = forest.begin();
  for (let edge = 0; edge < forest.width(a); edge++) {
    const value = forest.value(a, edge);
    forest.add(value, difference(forest, forest.child(a, edge), forest.follow(b, value)));
  }
  return forest.cache.keep(Operation.difference, a, b, 0, forest.finish(forest.level(a), start));
}

/** The states of the set that have `value` at `level`. */
export function restriction(forest: Forest, set: Diagram, level: number, value: number): Diagram {
  const known = forest.cache.find(Operation.restriction, set, value, level);
  if (known !== UNKNOWN) return known;

  const start = forest.begin();
  if (forest.level(set) === level) {
    forest.add(value, forest.follow(set, value));
  } else {
    for (let edge = 0; edge < forest.width(set); edge++) {
      forest.add(forest.value(set, edge), restriction(forest, forest.child(set, edge), level, value));
    }
  }
  return forest.cache.keep(Operation.restriction, set, value, level, forest.finish(forest.level(set), start));
}

/** The values that the states of the set have at `level`. */
export function valuesAt(forest: Forest, set: Diagram, level: number): number[] {
  const node = projection(forest, set, level);
  return Array.from({ length: forest.width(node) }, (_, edge) => forest.value(node, edge));
}

/** The set with every level but one left out. */
function projection(forest: Forest, set: Diagram, level: number): Diagram {
  const known = forest.cache.find(Operation.projection, set, 0, level);
  if (known !== UNKNOWN) return known;

  let result = EMPTY;
  if (forest.level(set) === level) {
    const start = forest.begin();
    for (let edge = 0; edge < forest.width(set); edge++) forest.add(forest.value(set, edge), END);
    result = forest.finish(level, start);
  } else {
    for (let edge = 0; edge < forest.width(set); edge++) {
      result = union(forest, result, projection(forest, forest.child(set, edge), level));
    }
  }
  return forest.cache.keep(Operation.projection, set, 0, level, result);
}

/**
 * How many states some sets hold, where each set counts as many times as its weight, and how many
 * nodes they take together. It goes down level by level, counting the paths that lead to each node.
 */
export function measure(
  forest: Forest,
  sets: readonly (readonly [Diagram, bigint])[],
): { states: bigint; nodes: number } {
  let paths = new Map<Diagram, bigint>();
  for (const [set, weight] of sets) if (set !== EMPTY) paths.set(set, (paths.get(set) ?? 0n) + weight);
  let nodes = 0;
  while (paths.size > 0 && !paths.has(END)) {
    const below = new Map<Diagram, bigint>();
    for (const [node, count] of paths) {
      forest.budget.spend(forest.width(node));
      for (let edge = 0; edge < forest.width(node); edge++) {
        const child = forest.child(node, edge);
        below.set(child, (below.get(child) ?? 0n) + count);
      }
    }
    nodes += paths.size;
    paths = below;
  }
  return { states: paths.get(END) ?? 0n, nodes };
}
