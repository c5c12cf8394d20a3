/** Applies a relation to a whole set of states at once: one step forward, or one step back. */
import { Operation, UNKNOWN } from './cache.js';
import { Children } from './children.js';
import { type Diagram, EMPTY, type Forest } from './forest.js';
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
  const children = new Children();
  forest.budget.spend(forest.width(set));
  for (let edge = 0; edge < forest.width(set); edge++) {
    for (const { to, next } of arrowsFrom(relation, forest.value(set, edge))) {
      const stepped = image(forest, forest.child(set, edge), next);
      if (stepped !== EMPTY) children.set(to, union(forest, children.get(to), stepped));
    }
  }
  return children.toNode(forest, relation.level);
}

/**
 * The states of `within` from which the relation leads into `target`. It tries the step forward
 * from each edge of `within`, so a step back never invents a state that no play reaches.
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
