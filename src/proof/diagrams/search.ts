/**
 * The search for large models. It handles whole sets of states at once, as decision diagrams, so its
 * time depends on how tangled a model is and not on how many states it has. A good order for reading:
 *
 * 1. `forest`, `sets`: how a set of states is stored.
 * 2. `fork`, `commands`, `relation`, `image`: how an action is learnt from the model and applied to a set.
 * 3. `partition`, `fixpoint`, `attempt`: how the sets grow until they are complete.
 * 4. `order`: how they are kept small.
 * 5. This file and `trace`: how answers are read from them.
 */
import { Budget, ifAffordable, shortageOf } from '../budget.js';
import type { OriginResult, SearchOptions, SearchResult, SlotModel, StateVector, Trace, Trap } from '../model.js';
import { Attempt, type Ordering, type Setting, type Tuning } from './attempt.js';
import { type Branch, Commands } from './commands.js';
import { type Diagram, EMPTY } from './forest.js';
import { Codes } from './fork.js';
import { applies, enabled, sources } from './image.js';
import { firstOrder } from './order.js';
import { difference } from './sets.js';
import { type EndTest, traceEndingIn, walkthroughFrom } from './trace.js';

const TUNING: Tuning = {
  mostPaths: 1000,
  firstSift: 3000,
  lastSift: 1_000_000,
  firstBreak: 100_000,
  firstCollection: 1_000_000,
  mostCells: 32_000_000,
};

/** The work allowed for each part of summing up, once the search has given up: a tenth of a second or so. */
const SUMMING_UP = 500_000;

/** Searches a model with decision diagrams. `changes` are for tests. */
export function searchDiagrams<Action, Mark>(
  model: SlotModel<Action, Mark>,
  options: SearchOptions,
  changes: Partial<Tuning> = {},
): SearchResult<StateVector, Action, Mark> {
  const answers = new Answers(model);
  const tuning = { ...TUNING, ...changes };
  const budget = new Budget(options.shouldStop);
  const codes = new Codes(model);
  const commands = new Commands(model, codes, budget, tuning.mostPaths);
  const setting: Setting = { model, options, budget, tuning, codes, commands };
  let attempt: Attempt | undefined;
  try {
    let ordering: Ordering | undefined = { order: firstOrder(setting), siftAt: tuning.firstSift };
    do {
      attempt = new Attempt(setting, ordering);
      ordering = attempt.run();
    } while (ordering);
    answers.states = attempt.statesCounted;
    answers.noteMarks(attempt);
    options.onProgress?.({ phase: 'tracing', states: answers.states });
    answers.noteWins(attempt);
    answers.noteTraps(attempt);
  } catch (error) {
    answers.gaveUp = shortageOf(error);
    if (!answers.gaveUp) throw error;
    if (attempt) sumUp(answers, attempt);
  }
  // The diagrams never look inside an action or a mark, and hand back only those that the model gave them.
  return answers as SearchResult<StateVector, Action, Mark>;
}

/** Reads what it quickly can from an attempt that was cut short. */
function sumUp(answers: Answers, attempt: Attempt): void {
  const parts: (() => unknown)[] = [
    () => attempt.count(),
    () => answers.origins.some(({ winnable }) => winnable) || answers.noteAnyWin(attempt),
    () => answers.noteMarks(attempt),
  ];
  for (const part of parts) {
    attempt.forest.budget.allowOnly(SUMMING_UP);
    ifAffordable(part);
  }
  answers.states = attempt.statesCounted;
}

/** No second walkthrough is sought to beat one with more commands than this. */
const TOO_LONG_TO_FOLLOW = 500;

/** Gathers the answers from an attempt's sets. It adds only what is certain, so it is true wherever the search stops. */
class Answers implements SearchResult<StateVector, unknown, unknown> {
  readonly method = 'diagrams';
  gaveUp?: 'time' | 'memory';
  states = 0n;
  readonly origins: OriginResult<unknown>[];
  readonly traps: Trap<unknown>[] = [];
  readonly marks = new Set<unknown>();
  endless?: Trace<unknown>;
  canWinFrom: (state: StateVector) => boolean | null = () => null;

  constructor(model: SlotModel) {
    this.origins = model.origins.map(() => ({ winnable: null, shortest: false }));
    for (const origin of model.origins) for (const mark of model.marksOf?.(origin) ?? []) this.marks.add(mark);
  }

  /** Notes the marks of every branch that some reachable state takes. */
  noteMarks(attempt: Attempt): void {
    for (const branch of reachedBranches(attempt)) {
      const isFirstEndless = branch.outcome === 'endless' && !this.endless;
      const isKnown = branch.marks.every((mark) => this.marks.has(mark));
      if ((isKnown && !isFirstEndless) || !isTaken(attempt, branch)) continue;
      for (const mark of branch.marks) this.marks.add(mark);
      if (isFirstEndless) this.endless = traceTaking(attempt, branch);
    }
  }

  /** Notes whether each origin can be won, and how. The attempt must be finished. */
  noteWins(attempt: Attempt): void {
    this.canWinFrom = (state) =>
      attempt.holds(attempt.reachable, state) ? attempt.holds(attempt.winnable, state) : null;
    // The forward fixpoint's trail is the quicker to follow, but it leads to just one origin, and often by a longer way.
    this.noteAnyWin(attempt);
    for (const [index, origin] of attempt.setting.model.origins.entries()) {
      const known = this.origins[index]?.walkthrough;
      if (known && known.length > TOO_LONG_TO_FOLLOW) continue;
      attempt.tidy();
      const winnable = attempt.holds(attempt.winnable, origin);
      const walkthrough = winnable ? checked(walkthroughFrom(attempt, origin)) : undefined;
      if (known && walkthrough && known.length <= walkthrough.length) continue;
      this.origins[index] = { winnable, shortest: false, ...(walkthrough && { walkthrough }) };
    }
  }

  /** Notes one win, if the attempt has come upon any. It need not be finished. */
  noteAnyWin(attempt: Attempt): void {
    const win = reachedBranches(attempt).find((branch) => branch.outcome === 'won' && isTaken(attempt, branch));
    const trace = win && traceTaking(attempt, win);
    if (trace) this.origins[trace.origin] = { winnable: true, walkthrough: trace.actions, shortest: false };
  }

  /** Notes each command that can throw the win away. The attempt must be finished. */
  noteTraps(attempt: Attempt): void {
    const losesTheWin: EndTest = (outcome, before, after) =>
      outcome === 'turn' && attempt.holds(attempt.winnable, before) && !attempt.holds(attempt.winnable, after);
    for (const { location, action, branches } of attempt.partition.regions.flatMap(({ commands }) => commands)) {
      const branch = branches.find((each) => losersOf(attempt, each) !== EMPTY);
      if (!branch) continue;
      const replay = (): Trace<unknown> => {
        attempt.forest.budget.checkTime();
        return checked(traceEndingIn(attempt, branch, losersOf(attempt, branch), losesTheWin));
      };
      this.traps.push({ location, action, replay: () => ifAffordable(replay) });
    }
  }
}

/** A trace that ends as the branch does, which some reachable state must take. */
function traceTaking(attempt: Attempt, branch: Branch): Trace<unknown> | undefined {
  attempt.tidy();
  const takers = enabled(attempt.forest, statesBefore(attempt, branch), attempt.partition.relationOf(branch));
  return traceEndingIn(attempt, branch, takers, (outcome) => outcome === branch.outcome);
}

/** The branches of every region that has been reached. */
function reachedBranches({ partition, reachable }: Attempt): Branch[] {
  return partition.regions
    .filter((region) => reachable.setOf(region) !== EMPTY)
    .flatMap(({ commands }) => commands.flatMap(({ branches }) => branches));
}

/** The reachable states of the region in which a branch's command is given. */
function statesBefore({ partition, reachable }: Attempt, branch: Branch): Diagram {
  return reachable.setOf(partition.regionOf(branch.command.location));
}

function isTaken(attempt: Attempt, branch: Branch): boolean {
  return applies(attempt.forest, statesBefore(attempt, branch), attempt.partition.relationOf(branch));
}

/** The states with a win left from which the branch leads to a state with none. */
function losersOf(attempt: Attempt, branch: Branch): Diagram {
  const { forest, partition, reachable, winnable } = attempt;
  const [from, to] = [partition.regionOf(branch.command.location), partition.regionOf(branch.to)];
  if (branch.outcome !== 'turn' || (from === to && !branch.writes)) return EMPTY;
  attempt.tidy();
  const hopeless = difference(forest, reachable.setOf(to), winnable.setOf(to));
  return sources(forest, winnable.setOf(from), partition.relationOf(branch), hopeless);
}

/** A finished attempt's traces always work. If one does not, no answer is better than a wrong one. */
function checked<T>(trace: T | undefined): T {
  if (!trace) throw new Error('The model disagrees with a trace that the search found.');
  return trace;
}
