/**
 * Applies a relation to a whole set of states at once: one step forward, one step back, or again and
 * again until the set stops growing. That last is done by saturation, from the bottom level up.
 *
 * Take 200 switches that can each be turned on. Going step by step would build "any one is on", then
 * "any two", and so on: 200 large diagrams, of which only the last, "any at all", is small. Saturation
 * finishes the lowest level first (the last switch, on or off), then the one above it, and so builds
 * the small diagram straight away, one node for each switch.
 */
import { type Diagram, EMPTY, type Forest, Operation, UNKNOWN } from './forest.js';
import { arrowsFrom, NEVER, type Relation, STAY } from './relation.js';
import { intersection, union } from './sets.js';

/** As the target of `sources`: wherever the step may lead. */
const ANYWHERE: Diagram = -1;

/** The states to which the relation leads from the states of `set`. */
export function image(forest: Forest, set: Diagram, relation: Relation): Diagram {
  if (set === EMPTY || relation === NEVER) return EMPTY;
  if (relation === STAY) return set;
  const known = forest.cache.find(Operation.image, set, 0, relation.id);
  if (known !== UNKNOWN) return known;

  const level = forest.level(set);
  let result: Diagram;
  if (level < relation.level) {
    const start = forest.begin();
    for (let edge = 0; edge < forest.width(set); edge++) {
      forest.add(forest.value(set, edge), image(forest, forest.child(set, edge), relation));
    }
    result = forest.finish(level, start);
  } else {
    result = union(forest, imageByArrows(forest, set, relation), image(forest, set, relation.rest));
  }
  return forest.cache.keep(Operation.image, set, 0, relation.id, result);
}

function imageByArrows(forest: Forest, set: Diagram, relation: Relation): Diagram {
  const children = new Children(forest);
  forest.budget.spend(forest.width(set));
  for (let edge = 0; edge < forest.width(set); edge++) {
    for (const { to, next } of arrowsFrom(relation, forest.value(set, edge))) {
      const stepped = image(forest, forest.child(set, edge), next);
      if (stepped !== EMPTY) children.set(to, union(forest, children.get(to), stepped));
    }
  }
  return children.toNode(relation.level);
}

/**
 * The states of `within` from which the relation leads into `target`. It tries the step forward
 * from each edge of `within`, so a step back never invents a state that cannot be reached.
 */
export function sources(forest: Forest, within: Diagram, relation: Relation, target: Diagram): Diagram {
  if (within === EMPTY || target === EMPTY || relation === NEVER) return EMPTY;
  if (relation === STAY) return target === ANYWHERE ? within : intersection(forest, within, target);
  const known = forest.cache.find(Operation.sources, within, target, relation.id);
  if (known !== UNKNOWN) return known;

  const level = forest.level(within);
  const start = forest.begin();
  for (let edge = 0; edge < forest.width(within); edge++) {
    const value = forest.value(within, edge);
    const child = forest.child(within, edge);
    let found = sources(forest, child, level < relation.level ? relation : relation.rest, below(forest, target, value));
    if (level === relation.level) {
      for (const { to, next } of arrowsFrom(relation, value)) {
        found = union(forest, found, sources(forest, child, next, below(forest, target, to)));
      }
    }
    forest.add(value, found);
  }
  return forest.cache.keep(Operation.sources, within, target, relation.id, forest.finish(level, start));
}

function below(forest: Forest, target: Diagram, value: number): Diagram {
  return target === ANYWHERE ? ANYWHERE : forest.follow(target, value);
}

/** Whether the relation applies to any state of the set. Unlike `enabled`, it stops at the first and builds nothing. */
export function applies(forest: Forest, set: Diagram, relation: Relation): boolean {
  if (set === EMPTY || relation === NEVER) return false;
  if (relation === STAY) return true;
  if (forest.cache.find(Operation.applies, set, 0, relation.id) === EMPTY) return false;

  const isAbove = forest.level(set) < relation.level;
  forest.budget.spend(1);
  for (let edge = 0; edge < forest.width(set); edge++) {
    const child = forest.child(set, edge);
    if (applies(forest, child, isAbove ? relation : relation.rest)) return true;
    if (isAbove) continue;
    for (const { next } of arrowsFrom(relation, forest.value(set, edge))) if (applies(forest, child, next)) return true;
  }
  forest.cache.keep(Operation.applies, set, 0, relation.id, EMPTY);
  return false;
}

/** The states of `set` to which the relation applies. */
export function enabled(forest: Forest, set: Diagram, relation: Relation): Diagram {
  return sources(forest, set, relation, ANYWHERE);
}

/** The set, and all the states to which any number of steps lead from it. */
export function saturate(forest: Forest, set: Diagram, relation: Relation): Diagram {
  if (set === EMPTY || relation === NEVER || relation === STAY) return set;
  const known = forest.cache.find(Operation.saturate, set, 0, relation.id);
  if (known !== UNKNOWN) return known;

  const level = forest.level(set);
  let result: Diagram;
  if (level < relation.level) {
    const start = forest.begin();
    for (let edge = 0; edge < forest.width(set); edge++) {
      forest.add(forest.value(set, edge), saturate(forest, forest.child(set, edge), relation));
    }
    result = forest.finish(level, start);
  } else {
    result = saturateByArrows(forest, set, relation);
  }
  forest.cache.keep(Operation.saturate, result, 0, relation.id, result);
  return forest.cache.keep(Operation.saturate, set, 0, relation.id, result);
}

/** Saturates the children, and then takes the arrows of the relation's top level until nothing is new. */
function saturateByArrows(forest: Forest, set: Diagram, relation: Relation): Diagram {
  const children = new Children(forest);
  for (let edge = 0; edge < forest.width(set); edge++) {
    children.set(forest.value(set, edge), saturate(forest, forest.child(set, edge), relation.rest));
  }
  const waiting = [...children.values];
  for (let value = waiting.pop(); value !== undefined; value = waiting.pop()) {
    forest.budget.spend(1 + (waiting.length >> 7));
    for (const { to, next } of arrowsFrom(relation, value)) {
      const before = children.get(to);
      const after = union(forest, before, saturate(forest, image(forest, children.get(value), next), relation.rest));
      if (after === before) continue;
      children.set(to, after);
      if (!waiting.includes(to)) waiting.push(to);
    }
  }
  return children.toNode(relation.level);
}

/** The set, which is a part of `within`, and all the states of `within` from which steps lead to it. */
export function saturateBackward(forest: Forest, within: Diagram, set: Diagram, relation: Relation): Diagram {
  if (set === EMPTY || set === within || relation === NEVER || relation === STAY) return set;
  const known = forest.cache.find(Operation.saturateBackward, within, set, relation.id);
  if (known !== UNKNOWN) return known;

  const level = forest.level(set);
  const lower = level < relation.level ? relation : relation.rest;
  const children = new Children(forest);
  for (let edge = 0; edge < forest.width(set); edge++) {
    const value = forest.value(set, edge);
    children.set(value, saturateBackward(forest, forest.follow(within, value), forest.child(set, edge), lower));
  }
  for (let grew = level === relation.level; grew; ) grew = takeArrowsBackward(forest, within, children, relation);
  const result = children.toNode(level);
  forest.cache.keep(Operation.saturateBackward, within, result, relation.id, result);
  return forest.cache.keep(Operation.saturateBackward, within, set, relation.id, result);
}

/** Adds to `children` the states from which one arrow leads into them. Returns whether there were any. */
function takeArrowsBackward(forest: Forest, within: Diagram, children: Children, relation: Relation): boolean {
  let grew = false;
  forest.budget.spend(forest.width(within));
  for (let edge = 0; edge < forest.width(within); edge++) {
    const value = forest.value(within, edge);
    const allowed = forest.child(within, edge);
    const before = children.get(value);
    if (before === allowed) continue;
    let after = before;
    for (const { to, next } of arrowsFrom(relation, value)) {
      after = union(forest, after, sources(forest, allowed, next, children.get(to)));
    }
    if (after === before) continue;
    children.set(value, saturateBackward(forest, allowed, after, relation.rest));
    grew = true;
  }
  return grew;
}

/** The edges of a node that is worked out in no set order. Most have two or three, for which sorted lists beat a `Map`. */
class Children {
  /** In rising order. */
  readonly values: number[] = [];
  private readonly sets: Diagram[] = [];

  constructor(private readonly forest: Forest) {}

  /** The child for a value, or `EMPTY`. */
  get(value: number): Diagram {
    const at = this.placeOf(value);
    return this.values[at] === value ? (this.sets[at] as Diagram) : EMPTY;
  }

  /** Gives a value its child. */
  set(value: number, child: Diagram): void {
    const at = this.placeOf(value);
    if (this.values[at] !== value) {
      this.forest.budget.spend((this.values.length - at) >> 6);
      for (let last = this.values.length; last > at; last--) {
        this.values[last] = this.values[last - 1] as number;
        this.sets[last] = this.sets[last - 1] as Diagram;
      }
    }
    this.values[at] = value;
    this.sets[at] = child;
  }

  /** The node that has these children. */
  toNode(level: number): Diagram {
    const { forest } = this;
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
