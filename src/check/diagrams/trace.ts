/**
 * Finds the turns by which a flood reached a state. The earliest version of the region's set that
 * holds the state says through which passage it came, and from which version of the region before.
 * Versions only get older on the way, so this ends, at one of the flood's seeds.
 */
import type { Chart, Region } from './chart.js';
import type { Branch, Command } from './commands.js';
import type { Flood, Version } from './flood.js';
import { type Diagram, EMPTY } from './forest.js';
import { contains, firstState, intersection, only, union } from './sets.js';

/** The way from a state back to a seed. */
export interface Trail {
  /** The commands met on the way, without the walks between them. */
  readonly commands: Command[];
  readonly seed: { readonly region: Region; readonly state: readonly number[] };
}

/** The trail to one of the `targets`, which the flood must have reached: one that it reached early. */
export function trace(chart: Chart, flood: Flood, region: Region, targets: Diagram): Trail {
  const { forest } = chart;
  const commands: Command[] = [];
  let version = earliest(flood.historyOf(region), ({ set }) => intersection(forest, set, targets) !== EMPTY);
  let state = firstState(forest, intersection(forest, version.set, targets));
  for (;;) {
    const undone = undoSimpleSteps(chart, flood, version, state);
    const arrival = traceInside(chart, flood, version, undone.state);
    commands.push(...undone.commands, ...arrival.commands);
    if (!version.cause) return { commands, seed: { region: version.region, state: arrival.state } };

    const { passage, version: before } = version.cause;
    const crossing = stepBack(chart, flood, passage.branches, arrival.state, before.set);
    commands.push(crossing.command);
    state = crossing.state;
    version = earliest(flood.historyOf(before.region), ({ set }) => contains(forest, set, crossing.state));
  }
}

/**
 * Takes each step back that leaves the state more like the first origin, as putting a thing back
 * does. That is often the whole way, and a single state is much cheaper to follow than rings are.
 */
function undoSimpleSteps(chart: Chart, flood: Flood, version: Version, from: number[]) {
  const { forest } = chart;
  const changesIn = (state: readonly number[]): number => state.filter((code) => code !== 0).length;
  const commands: Command[] = [];
  let state = from;
  for (const branch of version.region.inside.branches) {
    if (contains(forest, version.arrivals, state)) break;
    const before = flood.direction.stepBack(only(forest, state), chart.relationOf(branch), version.set);
    if (before === EMPTY || changesIn(firstState(forest, before)) >= changesIn(state)) continue;
    state = firstState(forest, before);
    commands.push(branch.command);
  }
  return { commands, state };
}

/** The way back from a state to one of the version's arrivals, without leaving the region. */
function traceInside(chart: Chart, flood: Flood, version: Version, from: number[]) {
  const { forest } = chart;
  const commands: Command[] = [];
  if (contains(forest, version.arrivals, from)) return { commands, state: from };

  const rings = widenUntilArrival(chart, flood, version, only(forest, from));
  const arrival = firstState(forest, intersection(forest, (rings.at(-1) as Ring).set, version.arrivals));
  // Each state of a ring is one step from an earlier ring, and the first ring is `from` alone.
  for (let state = arrival; ; ) {
    const { branch, inner } = earliest(rings, ({ set }) => contains(forest, set, state));
    if (contains(forest, inner, state)) return { commands: commands.reverse(), state: arrival };
    const stepped = flood.direction.step(only(forest, state), chart.relationOf(branch), version.region);
    state = firstState(forest, intersection(forest, stepped, inner));
    commands.push(branch.command);
  }
}

/** `set` is `inner` and the states from which the branch leads into it. */
interface Ring {
  readonly inner: Diagram;
  readonly branch: Branch;
  readonly set: Diagram;
}

/** Steps back from `centre` by one branch after another, until the states found include an arrival. */
function widenUntilArrival(chart: Chart, flood: Flood, version: Version, centre: Diagram): Ring[] {
  const { forest } = chart;
  const rings: Ring[] = [];
  let inner = centre;
  for (let before = EMPTY; inner !== before; ) {
    before = inner;
    for (const branch of version.region.inside.branches) {
      const set = union(forest, inner, flood.direction.stepBack(inner, chart.relationOf(branch), version.set));
      if (set === inner) continue;
      rings.push({ inner, branch, set });
      if (intersection(forest, set, version.arrivals) !== EMPTY) return rings;
      inner = set;
    }
  }
  throw new Error('A state of a region does not follow from any that came into it.');
}

function stepBack(chart: Chart, flood: Flood, branches: Iterable<Branch>, state: number[], within: Diagram) {
  const set = only(chart.forest, state);
  for (const branch of branches) {
    const before = flood.direction.stepBack(set, chart.relationOf(branch), within);
    if (before !== EMPTY) return { command: branch.command, state: firstState(chart.forest, before) };
  }
  throw new Error('A state came through a passage by none of its commands.');
}

/** The first entry that passes a test which all later entries pass too, found by halving. */
function earliest<T>(entries: readonly T[], passes: (entry: T) => boolean): T {
  let low = 0;
  let high = entries.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(entries[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return entries[low] as T;
}
