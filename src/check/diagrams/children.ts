/** The edges of a node that is being worked out in no particular order, or again and again. */
import { type Diagram, EMPTY, type Forest } from './forest.js';

/** A child for each of some values. Most nodes have two or three, for which sorted lists beat a `Map`. */
export class Children {
  /** In rising order. */
  readonly values: number[] = [];
  private readonly sets: Diagram[] = [];

  /** The child for a value, or `EMPTY`. */
  get(value: number): Diagram {
    const at = this.placeOf(value);
    return this.values[at] === value ? (this.sets[at] as Diagram) : EMPTY;
  }

  /** Gives a value its child. */
  set(value: number, child: Diagram): void {
    const at = this.placeOf(value);
    if (this.values[at] !== value) {
      for (let last = this.values.length; last > at; last--) {
        this.values[last] = this.values[last - 1] as number;
        this.sets[last] = this.sets[last - 1] as Diagram;
      }
    }
    this.values[at] = value;
    this.sets[at] = child;
  }

  /** The node that has these children. */
  toNode(forest: Forest, level: number): Diagram {
    const start = forest.begin();
    for (let at = 0; at < this.values.length; at++) forest.add(this.values[at] as number, this.sets[at] as Diagram);
    return forest.finish(level, start);
  }

  /** Where the value is, or would go. */
  private placeOf(value: number): number {
    let low = 0;
    let high = this.values.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.values[middle] as number) < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
