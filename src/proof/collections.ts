/** The small containers and graph walks that the searches build on. */

/** Numbers values from 0, in the order in which they are met. */
export class Numbering<Key> {
  readonly values: Key[] = [];
  readonly numbers = new Map<Key, number>();

  /** The number of a value, which is added if it is new. */
  numberOf(value: Key): number {
    let number = this.numbers.get(value);
    if (number === undefined) {
      number = this.values.push(value) - 1;
      this.numbers.set(value, number);
    }
    return number;
  }
}

/** A growing list of whole numbers that takes four bytes for each, where an array would take eight. */
export class IntList {
  length = 0;
  private entries = new Int32Array(256);

  at(index: number): number {
    return this.entries[index] as number;
  }

  push(entry: number): void {
    if (this.length === this.entries.length) this.entries = resized(this.entries, this.length + (this.length >> 1));
    this.entries[this.length++] = entry;
  }
}

/** A longer copy. */
export function resized(numbers: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(length);
  larger.set(numbers);
  return larger;
}

/** Mixes `length` numbers into one that looks random. */
export function hashOf(numbers: Int32Array, start: number, length: number): number {
  let hash = length;
  for (let at = start; at < start + length; at++) {
    hash = Math.imul(hash ^ (numbers[at] as number), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** The nodes that the roots lead to, depth first: as they are met, and as they are left. Too deep to recurse. */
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
export function stronglyConnected(next: readonly (readonly number[])[]): number[][] {
  const previous = next.map((): number[] => []);
  for (const [node, targets] of next.entries()) for (const target of targets) previous[target]?.push(node);
  const seen = new Set<number>();
  return depthFirst(next.keys(), (node) => next[node] ?? [])
    .left.reverse()
    .map((root) => depthFirst([root], (node) => previous[node] ?? [], seen).met)
    .filter((group) => group.length > 0);
}
