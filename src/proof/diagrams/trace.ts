/**
 * Reads traces out of an attempt. First the history of a fixpoint gives a trail of commands. A fixpoint
 * tries everything, so the trail is then cut down to what its goal needs, and run through the model.
 */
import { type Budget, WORK_PER_ACCESS } from '../budget.js';
import { rolled } from '../luck.js';
import type { Outcome, SlotModel, StateVector, Store } from '../model.js';
import type { Attempt } from './attempt.js';
import type { Branch, Command } from './commands.js';
import type { Fixpoint, Version } from './fixpoint.js';
import { type Diagram, EMPTY } from './forest.js';
import { applies } from './image.js';
import type { Partition, Region } from './partition.js';
import { contains, firstState, intersection, only, union } from './sets.js';

/** A command, with the rolls of one of its branches. */
type Move = Pick<Command, 'location' | 'action'>;

function moveOf({ knowledge }: Partition, { command, rolls }: Branch): Move {
  return { location: command.location, action: rolled(knowledge.model, command.action, rolls) };
}

/** The actions that win from a state with a win left. The backward fixpoint began at the wins, so its trail leads to one. */
export function walkthroughFrom({ forest, partition, winnable }: Attempt, origin: StateVector): unknown[] | undefined {
  const { commands, seed } = trail(
    partition,
    winnable,
    partition.regionAt(origin),
    only(forest, partition.encode(origin)),
  );
  const last = only(forest, seed.state);
  const win = [...seed.region.wins.branches].find((branch) => applies(forest, last, partition.relationOf(branch)));
  return (
    win && new Router(partition, (outcome) => outcome === 'won').route(origin, [...commands, moveOf(partition, win)])
  );
}

/** A trace from any origin that takes the branch in one of the reachable states `from`, and so reaches the goal. */
export function traceEndingIn({ partition, reachable }: Attempt, branch: Branch, from: Diagram, goal: EndTest) {
  const command = moveOf(partition, branch);
  const { commands, seed } = trail(partition, reachable, partition.regionOf(command.location), from);
  const isSeed = (state: StateVector) => partition.encode(state).every((code, level) => code === seed.state[level]);
  for (const [origin, state] of partition.forest.budget.each(partition.knowledge.model.origins)) {
    if (partition.regionAt(state) !== seed.region || !isSeed(state)) continue;
    const actions = new Router(partition, goal).route(state, [...commands.reverse(), command]);
    return actions && { origin, actions };
  }
  throw new Error('A trail began at none of the origins.');
}

/**
 * The commands, without walks, from a seed to a state of `targets` that the fixpoint reached early, last first.
 * The earliest version of the region's set that holds a state says through which passage it came, and from
 * which version of the region before. Versions only get older on the way, so this ends, at a seed.
 */
function trail(partition: Partition, fixpoint: Fixpoint, region: Region, targets: Diagram) {
  const { forest } = partition;
  const commands: Move[] = [];
  let version = earliest(fixpoint.historyOf(region), ({ set }) => intersection(forest, set, targets) !== EMPTY);
  let state = firstState(forest, intersection(forest, version.set, targets));
  for (;;) {
    forest.budget.spend(1 + state.length / 8);
    const arrival = traceInside(partition, fixpoint, version, state);
    commands.push(...arrival.commands);
    if (!version.cause) return { commands, seed: { region: version.region, state: arrival.state } };

    const { passage, version: before } = version.cause;
    const crossing = stepBack(partition, fixpoint, passage.branches, arrival.state, before.set);
    commands.push(crossing.move);
    state = crossing.state;
    version = earliest(fixpoint.historyOf(before.region), ({ set }) => contains(forest, set, crossing.state));
  }
}

/**
 * The way back from a state to one of the version's arrivals, without leaving the region. It first takes
 * each step back that leaves the state more like the first origin. That is often the whole way, and a
 * single state is much cheaper to follow than rings are.
 */
function traceInside(partition: Partition, fixpoint: Fixpoint, version: Version, end: number[]) {
  const { forest } = partition;
  const changesIn = (state: StateVector): number => state.filter((code) => code !== 0).length;
  const undone: Move[] = [];
  let from = end;
  for (const branch of version.region.inside.branches) {
    if (contains(forest, version.arrivals, from)) break;
    const before = fixpoint.direction.stepBack(only(forest, from), partition.relationOf(branch), version.set);
    if (before === EMPTY || changesIn(firstState(forest, before)) >= changesIn(from)) continue;
    from = firstState(forest, before);
    undone.push(moveOf(partition, branch));
  }
  if (contains(forest, version.arrivals, from)) return { commands: undone, state: from };

  const rings = widenUntilArrival(partition, fixpoint, version, only(forest, from));
  const arrival = firstState(forest, intersection(forest, (rings.at(-1) as Ring).set, version.arrivals));
  const commands: Move[] = [];
  // Each state of a ring is one step from an earlier ring, and the first ring is `from` alone.
  for (let state = arrival; ; ) {
    const { branch, inner } = earliest(rings, ({ set }) => contains(forest, set, state));
    if (contains(forest, inner, state)) return { commands: undone.concat(commands.reverse()), state: arrival };
    const stepped = fixpoint.direction.step(only(forest, state), partition.relationOf(branch), version.region);
    state = firstState(forest, intersection(forest, stepped, inner));
    commands.push(moveOf(partition, branch));
  }
}

/** `set` is `inner` and the states from which the branch leads into it. */
interface Ring {
  readonly inner: Diagram;
  readonly branch: Branch;
  readonly set: Diagram;
}

/** Steps back from `centre` by one branch after another, until the states found include an arrival. */
function widenUntilArrival(partition: Partition, fixpoint: Fixpoint, version: Version, centre: Diagram): Ring[] {
  const { forest } = partition;
  const rings: Ring[] = [];
  let inner = centre;
  for (let before = EMPTY; inner !== before; ) {
    before = inner;
    for (const branch of version.region.inside.branches) {
      forest.budget.spend(1 / 2);
      const set = union(forest, inner, fixpoint.direction.stepBack(inner, partition.relationOf(branch), version.set));
      if (set === inner) continue;
      rings.push({ inner, branch, set });
      if (intersection(forest, set, version.arrivals) !== EMPTY) return rings;
      inner = set;
    }
  }
  throw new Error('A state of a region does not follow from any that came into it.');
}

function stepBack(
  partition: Partition,
  fixpoint: Fixpoint,
  branches: Iterable<Branch>,
  state: number[],
  within: Diagram,
) {
  const set = only(partition.forest, state);
  for (const branch of branches) {
    partition.forest.budget.spend(1 / 2);
    const before = fixpoint.direction.stepBack(set, partition.relationOf(branch), within);
    if (before !== EMPTY) return { move: moveOf(partition, branch), state: firstState(partition.forest, before) };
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

/** Whether a trace's last command did what was wanted, given the states before and after it. */
export type EndTest = (outcome: Outcome, before: StateVector, after: StateVector) => boolean;

/** Trimming may try this many commands for one route. Past that, a long route stays longer than it need be. */
const MOST_TRIMMING = 50_000;

/** Cuts out stretches of commands for as long as the rest still reaches the goal, and fills in the walks. */
class Router implements Store {
  private tried = 0;
  /** The state of the step under way, and how often that step has read a slot or noted a mark. */
  private state: number[] = [];
  private accesses = 0;
  private readonly note = () => this.accesses++;
  private readonly model: SlotModel;
  private readonly budget: Budget;

  constructor(
    private readonly partition: Partition,
    private readonly goal: EndTest,
  ) {
    this.model = partition.knowledge.model;
    this.budget = partition.knowledge.budget;
  }

  /** The actions that carry out the commands from `origin`, or undefined if the model finds that they miss the goal. */
  route(origin: StateVector, commands: readonly Move[]): unknown[] | undefined {
    const state = [...origin];
    const actions: unknown[] = [];
    let before = origin;
    let outcome: Outcome = 'turn';
    for (const command of this.trim(origin, commands)) {
      const walks = walkBetween(this.partition, state[this.model.locationSlot] as number, command.location);
      for (const { action } of [...walks, command]) {
        if (outcome !== 'turn') return undefined;
        if (action === command.action) before = [...state];
        outcome = this.step(state, action);
        actions.push(action);
      }
    }
    return this.goal(outcome, before, state) ? actions : undefined;
  }

  get(slot: number): number {
    this.accesses++;
    return this.state[slot] as number;
  }

  set(slot: number, value: number): void {
    this.state[slot] = value;
  }

  private trim(origin: StateVector, commands: readonly Move[]): readonly Move[] {
    let kept = commands;
    for (let before = Number.POSITIVE_INFINITY; kept.length < before; ) {
      before = kept.length;
      kept = this.onePass(origin, kept);
    }
    return kept;
  }

  /** At each command, jumps ahead to the latest one in the same region from which the goal is still reached. */
  private onePass(origin: StateVector, commands: readonly Move[]): Move[] {
    const state = [...origin];
    const kept: Move[] = [];
    for (let at = 0; at < commands.length; at++) {
      for (let later = commands.length - 1; later > at && this.tried < MOST_TRIMMING; later--) {
        if (this.canWalkTo(state, commands[later] as Move) && this.reachesGoal([...state], commands, later)) {
          at = later;
        }
      }
      if (this.perform(state, commands[at] as Move) !== 'free') kept.push(commands[at] as Move);
    }
    return kept;
  }

  private reachesGoal(state: number[], commands: readonly Move[], from: number): boolean {
    for (let at = from; at < commands.length - 1; at++) {
      const outcome = this.perform(state, commands[at] as Move);
      // With one command cut out, a later one that undoes it is refused, and so is cut out too.
      if (outcome !== 'turn' && outcome !== 'free') return false;
    }
    const last = commands.at(-1) as Move;
    const before = state.with(this.model.locationSlot, last.location);
    return this.goal(this.perform(state, last), before, state);
  }

  /** Walks change nothing but the location, so that is just set. */
  private perform(state: number[], command: Move): Outcome {
    // A trace that cannot get to its next command has failed as surely as a lost one.
    if (!this.canWalkTo(state, command)) return 'lost';
    this.tried++;
    state[this.model.locationSlot] = command.location;
    return this.step(state, command.action);
  }

  /** The work includes that of copying the state, as the callers do about once for each step. */
  private step(state: number[], action: unknown): Outcome {
    this.state = state;
    this.accesses = 0;
    const outcome = this.model.step(this, action, this.note);
    this.budget.spend(Math.max(2, this.accesses * WORK_PER_ACCESS) + (state.length >> 7));
    return outcome;
  }

  private canWalkTo(state: StateVector, command: Move): boolean {
    this.budget.spend(1 / 16);
    return this.partition.regionAt(state) === this.partition.regionOf(command.location);
  }
}

/** The fewest walks from one location to another in its region, found breadth first. */
function walkBetween(partition: Partition, from: number, to: number): Command[] {
  const cameBy = new Map<number, Command | undefined>([[from, undefined]]);
  for (const location of cameBy.keys()) {
    if (cameBy.has(to)) break;
    partition.forest.budget.spend(1 + ((partition.walks[location]?.size ?? 0) >> 3));
    for (const [walk, next] of partition.walks[location] ?? []) if (!cameBy.has(next)) cameBy.set(next, walk);
  }
  const walks: Command[] = [];
  for (let walk = cameBy.get(to); walk; walk = cameBy.get(walk.location)) walks.push(walk);
  return walks.reverse();
}

/** A finished attempt's traces always work. If one does not, no answer is better than a wrong one. */
export function checked<T>(trace: T | undefined): T {
  if (!trace) throw new Error('The model disagrees with a trace that the search found.');
  return trace;
}
