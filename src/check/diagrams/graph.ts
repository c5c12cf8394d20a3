/** Two classic walks over a graph whose nodes are numbers. Neither recurses, since a map may have 20,000 rooms. */

/** The nodes that can be reached from the roots, in depth-first order: as they are first met, and as they are left. */
export function depthFirst(
  roots: Iterable<number>,
  next: (node: number) => readonly number[],
  seen = new Set<number>(),
): { met: number[]; left: number[] } {
  const met: number[] = [];
  const left: number[] = [];
  const stack: { node?: number; others: Iterator<number> }[] = [{ others: roots[Symbol.iterator]() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { done, value: node } = top.others.next();
    if (done) {
      stack.pop();
      if (top.node !== undefined) left.push(top.node);
    } else if (!seen.has(node)) {
      seen.add(node);
      met.push(node);
      stack.push({ node, others: next(node).values() });
    }
  }
  return { met, left };
}

/** Splits the nodes of a graph into groups in which each can reach all the others (Kosaraju's method). */
export function connectedGroups(next: readonly (readonly number[])[]): number[][] {
  const previous = next.map((): number[] => []);
  for (const [node, targets] of next.entries()) for (const target of targets) previous[target]?.push(node);
  const seen = new Set<number>();
  return depthFirst(next.keys(), (node) => next[node] ?? [])
    .left.reverse()
    .map((root) => depthFirst([root], (node) => previous[node] ?? [], seen).met)
    .filter((group) => group.length > 0);
}
