/**
 * Saturation: applies a relation again and again until the set stops growing, from the bottom up.
 *
 * Take a room with 200 things to pick up. Going step by step would build "any one thing is held",
 * then "any two", and so on: 200 large diagrams, of which only the last, "any at all", is small.
 * Saturation finishes the lowest level first (the last thing, held or not), then the one above it,
 * and so builds the small diagram straight away, one node for each thing.
 */
import { Operation, UNKNOWN } from './cache.js';
import { Children } from './children.js';
import { type Diagram, EMPTY, type Forest } from './forest.js';
import { image, sources } from './image.js';
import { arrowsFrom, NEVER, type Relation, STAY } from './relation.js';
import { union } from './sets.js';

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
  const children = new Children();
  for (let edge = 0; edge < forest.width(set); edge++) {
    children.set(forest.value(set, edge), saturate(forest, forest.child(set, edge), relation.rest));
  }
  const waiting = [...children.values];
  for (let value = waiting.pop(); value !== undefined; value = waiting.pop()) {
    forest.budget.spend(1);
    for (const { to, next } of arrowsFrom(relation, value)) {
      const before = children.get(to);
      const after = union(forest, before, saturate(forest, image(forest, children.get(value), next), relation.rest));
      if (after === before) continue;
      children.set(to, after);
      if (!waiting.includes(to)) waiting.push(to);
    }
  }
  return children.toNode(forest, relation.level);
}

/** The set, which is a part of `within`, and all the states of `within` from which steps lead to it. */
export function saturateBackward(forest: Forest, within: Diagram, set: Diagram, relation: Relation): Diagram {
  if (set === EMPTY || set === within || relation === NEVER || relation === STAY) return set;
  const known = forest.cache.find(Operation.saturateBackward, within, set, relation.id);
  if (known !== UNKNOWN) return known;

  const level = forest.level(set);
  const lower = level < relation.level ? relation : relation.rest;
  const children = new Children();
  for (let edge = 0; edge < forest.width(set); edge++) {
    const value = forest.value(set, edge);
    children.set(value, saturateBackward(forest, forest.follow(within, value), forest.child(set, edge), lower));
  }
  for (let grew = level === relation.level; grew; ) grew = takeArrowsBackward(forest, within, children, relation);
  const result = children.toNode(forest, level);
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
