/**
 * A relation says what a command does to a state, and mentions only the levels that it touches.
 * "Take 1 from x to set y", where x is at most 2, has two paths:
 *
 *     x 1→0, y 0→1
 *     x 2→1, y 0→1
 *
 * The paths are merged into a tree, and equal subtrees (here "y 0→1") are stored once, so that
 * the work done for one of them is found in the cache for the other.
 */
import type { Budget } from '../budget.js';

/** The `from` of a change that writes a slot without reading it. */
export const ANY = -1;

/** What one path does at one level. `from` equals `to` where it only looks. */
export interface Change {
  readonly level: number;
  readonly from: number;
  readonly to: number;
}

/** One way on from a relation's top level. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly next: Relation;
}

/** A set of paths. */
export interface Relation {
  readonly id: number;
  /** The highest level that any path touches. */
  readonly level: number;
  /** The paths that touch `level`, sorted by `from` and then by `to`. */
  readonly arrows: readonly Arrow[];
  /** The paths that leave `level` alone. */
  readonly rest: Relation;
  /** An index of `arrows`, made when `arrowsFrom` first needs it. */
  byValue: Map<number, Arrow[]> | undefined;
}

/** Below every level of every diagram. */
const NO_LEVEL = 1 << 29;

function terminal(id: number): Relation {
  const relation = { id, level: NO_LEVEL, arrows: [], rest: undefined as unknown as Relation, byValue: undefined };
  relation.rest = relation;
  return relation;
}

/** The relation with no paths: it applies to no state. */
export const NEVER = terminal(0);
/** The relation that applies to every state and changes nothing. */
export const STAY = terminal(1);

/** The arrows that a state can take if it has this value at the relation's top level. */
export function arrowsFrom(relation: Relation, value: number): readonly Arrow[] {
  relation.byValue ??= indexByValue(relation.arrows);
  return relation.byValue.get(value) ?? (relation.byValue.get(ANY) as Arrow[]);
}

function indexByValue(arrows: readonly Arrow[]): Map<number, Arrow[]> {
  const fromAny = arrows.filter(({ from }) => from === ANY);
  const byValue = new Map([[ANY, fromAny]]);
  for (const run of runsOf(arrows.slice(fromAny.length), (a, b) => a.from - b.from)) {
    byValue.set((run[0] as Arrow).from, fromAny.concat(run));
  }
  return byValue;
}

const BYTES = { relation: 400, arrow: 100 };

/** Makes relations, and never the same one twice. */
export class Relations {
  private readonly byHash = new Map<number, Relation[]>();
  private nextId = STAY.id + 1;

  /** `valueCounts` says how many values each level has, where that is known. */
  constructor(
    private readonly budget: Budget,
    private readonly valueCounts: readonly (number | undefined)[],
  ) {}

  /** The relation with these paths, each of which is sorted by level. */
  fromPaths(paths: readonly (readonly Change[])[]): Relation {
    return this.build(paths, 0);
  }

  /** The relation with the paths of all of these. */
  union(relations: readonly Relation[]): Relation {
    const parts = [...new Set(relations)].filter((relation) => relation !== NEVER);
    if (parts.length <= 1) return parts[0] ?? NEVER;
    const level = parts.reduce((highest, part) => Math.min(highest, part.level), NO_LEVEL);
    const arrows = parts.flatMap((part) => (part.level === level ? part.arrows : [])).sort(compareArrows);
    this.budget.spend(2 * (parts.length + arrows.length));
    const merged = runsOf(arrows, compareArrows).map((run): Arrow => {
      const first = run[0] as Arrow;
      return run.length === 1 ? first : { ...first, next: this.union(run.map(({ next }) => next)) };
    });
    return this.make(level, merged, this.union(parts.map((part) => (part.level === level ? part.rest : part))));
  }

  /** The relation for what is left of paths that agree on their first `depth` changes. */
  private build(paths: readonly (readonly Change[])[], depth: number): Relation {
    this.budget.spend(paths.length);
    const changeOf = (path: readonly Change[]): Change => path[depth] as Change;
    const going = paths.filter((path) => path.length > depth).sort((a, b) => compareChanges(changeOf(a), changeOf(b)));
    let relation = going.length < paths.length ? STAY : NEVER;
    for (const atLevel of runsOf(going, (a, b) => changeOf(a).level - changeOf(b).level).reverse()) {
      const arrows = runsOf(atLevel, (a, b) => compareArrows(changeOf(a), changeOf(b))).map((run): Arrow => {
        const { from, to } = changeOf(run[0] as Change[]);
        return { from, to, next: this.build(run, depth + 1) };
      });
      relation = this.make(changeOf(atLevel[0] as Change[]).level, arrows, relation);
    }
    return relation;
  }

  private make(level: number, arrows: readonly Arrow[], rest: Relation): Relation {
    const { next } = arrows[0] as Arrow;
    const looksForNothing =
      arrows.length === this.valueCounts[level] && arrows.every((a) => a.from === a.to && a.next === next);
    if (looksForNothing) return this.union([next, rest]);

    let hash = level + 31 * rest.id;
    for (const arrow of arrows) hash = Math.imul(hash, 0x01000193) + arrow.from * 8191 + arrow.to * 127 + arrow.next.id;
    hash &= 0x3fffffff;
    const similar = this.byHash.get(hash) ?? [];
    const known = similar.find((old) => old.level === level && old.rest === rest && sameArrows(old.arrows, arrows));
    if (known) return known;

    this.budget.borrow(BYTES.relation + BYTES.arrow * arrows.length);
    const relation = { id: this.nextId++, level, arrows, rest, byValue: undefined };
    this.byHash.set(hash, similar.concat(relation));
    return relation;
  }
}

function compareArrows(a: Arrow | Change, b: Arrow | Change): number {
  return a.from - b.from || a.to - b.to;
}

function compareChanges(a: Change, b: Change): number {
  return a.level - b.level || compareArrows(a, b);
}

function sameArrows(a: readonly Arrow[], b: readonly Arrow[]): boolean {
  return (
    a.length === b.length &&
    a.every((arrow, at) => arrow.next === b[at]?.next && compareArrows(arrow, b[at] as Arrow) === 0)
  );
}

/** Cuts a sorted list into its runs of equal entries. */
function runsOf<T>(sorted: readonly T[], compare: (a: T, b: T) => number): T[][] {
  const runs: T[][] = [];
  for (const entry of sorted) {
    const run = runs.at(-1);
    if (run && compare(run[0] as T, entry) === 0) run.push(entry);
    else runs.push([entry]);
  }
  return runs;
}
