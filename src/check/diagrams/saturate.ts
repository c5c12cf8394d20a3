/**
 * Saturation: applies a relation again and again until the set stops growing, from the bottom up.
 *
 * Take a room with 200 things to pick up. Going step by step would build "any one thing is held",
 * then "any two", and so on: 200 large diagrams, of which only the last, "any at all", is small.
 * Saturation finishes the lowest level first (the last thing, held or not), then the one above it,
 * and so builds the small diagram straight away, one node for each thing.
 */
import { Operation, UNKNOWN } from './cache.js';
import { type Diagram, EMPTY, type Forest } from './forest.js';
import { arrowsFrom, image, nodeOf, sources } from './image.js';
import { NEVER, type Relation, STAY } from './relation.js';
import { union } from './sets.js';

/** All the states to which any number of steps lead from `set`, which are none or more. */
export function saturate(forest: Forest, set: Diagram, relation: Relation): Diagram {
  if (set === EMPTY || relation === NEVER || relation === STAY) return set;
  const known = forest.cache.find(Operation.saturate, set, 0, relation.id);
  if (known !== UNKNOWN) return known;

  const level = forest.level(set);
  const lower = level < relation.level ? relation : relation.rest;
  const start = forest.begin();
  for (let edge = 0; edge < forest.width(set); edge++) {
    forest.add(forest.value(set, edge), saturate(forest, forest.child(set, edge), lower));
  }
  let result = forest.finish(level, start);
  if (level === relation.level) result = fireForward(forest, result, relation);
  forest.cache.keep(Operation.saturate, result, 0, relation.id, result);
  return forest.cache.keep(Operation.saturate, set, 0, relation.id, result);
}

/** Takes the arrows of the relation's top level until nothing is new. The node's children are already saturated. */
function fireForward(forest: Forest, node: Diagram, relation: Relation): Diagram {
  const children = childrenOf(forest, node);
  // A loop over a Set also visits what is added to it meanwhile, which makes this a queue.
  const waiting = new Set(children.keys());
  for (const value of waiting) {
    waiting.delete(value);
    for (const { to, next } of arrowsFrom(relation, value)) {
      const before = children.get(to) ?? EMPTY;
      const stepped = image(forest, children.get(value) as Diagram, next);
      const after = union(forest, before, saturate(forest, stepped, relation.rest));
      if (after === before) continue;
      children.set(to, after);
      waiting.add(to);
    }
  }
  return nodeOf(forest, relation.level, children);
}

/** All the states of `within` from which steps that stay inside it lead to `set`, a part of `within`. */
export function saturateBackward(forest: Forest, within: Diagram, set: Diagram, relation: Relation): Diagram {
  if (set === EMPTY || set === within || relation === NEVER || relation === STAY) return set;
  const known = forest.cache.find(Operation.saturateBackward, within, set, relation.id);
  if (known !== UNKNOWN) return known;

  const level = forest.level(set);
  const lower = level < relation.level ? relation : relation.rest;
  const start = forest.begin();
  for (let edge = 0; edge < forest.width(set); edge++) {
    const value = forest.value(set, edge);
    forest.add(value, saturateBackward(forest, forest.follow(within, value), forest.child(set, edge), lower));
  }
  let result = forest.finish(level, start);
  if (level === relation.level) result = fireBackward(forest, within, result, relation);
  forest.cache.keep(Operation.saturateBackward, within, result, relation.id, result);
  return forest.cache.keep(Operation.saturateBackward, within, set, relation.id, result);
}

function fireBackward(forest: Forest, within: Diagram, node: Diagram, relation: Relation): Diagram {
  const children = childrenOf(forest, node);
  for (let grew = true; grew; ) {
    grew = false;
    for (let edge = 0; edge < forest.width(within); edge++) {
      const value = forest.value(within, edge);
      const allowed = forest.child(within, edge);
      const before = children.get(value) ?? EMPTY;
      if (before === allowed) continue;
      let after = before;
      for (const { to, next } of arrowsFrom(relation, value)) {
        after = union(forest, after, sources(forest, allowed, next, children.get(to) ?? EMPTY));
      }
      if (after === before) continue;
      children.set(value, saturateBackward(forest, allowed, after, relation.rest));
      grew = true;
    }
    forest.budget.spend(forest.width(within));
  }
  return nodeOf(forest, relation.level, children);
}

function childrenOf(forest: Forest, node: Diagram): Map<number, Diagram> {
  const children = new Map<number, Diagram>();
  for (let edge = 0; edge < forest.width(node); edge++)
    children.set(forest.value(node, edge), forest.child(node, edge));
  return children;
}
