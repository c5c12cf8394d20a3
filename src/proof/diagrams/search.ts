/**
 * The search for large models. It handles whole sets of states at once, as decision diagrams, so its
 * time depends on how tangled a model is and not on how many states it has. A good order for reading:
 *
 * 1. `forest`, `sets`: how a set of states is stored.
 * 2. `fork`, `commands`, `relation`, `image`: how an action is learnt from the model and applied to a set.
 * 3. `partition`, `fixpoint`, `attempt`: how the sets grow until they are complete.
 * 4. `order`: how they are kept small.
 * 5. This file, `losses` and `trace`: how answers are read from them.
 */
import { Budget, RESULT_BYTES } from '../budget.js';
import { NO_DIE } from '../luck.js';
import type {
  Gamble,
  OriginResult,
  Risks,
  SearchOptions,
  SearchResult,
  SlotModel,
  StateVector,
  Trace,
  Trap,
} from '../model.js';
import { unknownResults } from '../model.js';
import { Attempt, type Ordering, type Setting, type Tuning } from './attempt.js';
import { type Branch, Commands } from './commands.js';
import { type Diagram, EMPTY } from './forest.js';
import { Codes } from './fork.js';
import { applies, enabled } from './image.js';
import { losersByCulprit, traceLoss } from './losses.js';
import { firstOrder } from './order.js';
import { checked, traceEndingIn, walkthroughFrom } from './trace.js';

const TUNING: Tuning = {
  mostPaths: 1000,
  firstSift: 3000,
  lastSift: 1_000_000,
  firstBreak: 100_000,
  firstCollection: 1_000_000,
  mostCells: 32_000_000,
};

/** Searches a model with decision diagrams. `changes` are for tests. */
export function searchDiagrams<Action, Mark>(
  model: SlotModel<Action, Mark>,
  options: SearchOptions,
  changes: Partial<Tuning> = {},
): SearchResult<StateVector, Action, Mark> {
  const tuning = { ...TUNING, ...changes };
  const budget = new Budget(options.shouldStop, options.maxBytes);
  const answers = new Answers(model);
  let attempt: Attempt | undefined;
  budget.stage(() => {
    for (const [, origin] of budget.each(model.origins)) {
      for (const mark of model.marksOf?.(origin) ?? []) answers.marks.add(mark);
    }
    const codes = new Codes(model, budget);
    const commands = new Commands(model, codes, budget, tuning.mostPaths);
    const setting: Setting = { model, options, budget, tuning, codes, commands };
    let ordering: Ordering | undefined = { order: firstOrder(setting), siftAt: tuning.firstSift };
    do {
      budget.repay();
      attempt = new Attempt(setting, ordering);
      ordering = attempt.run();
    } while (ordering);
  });
  if (attempt) answers.readFrom(attempt, !budget.gaveUp);
  if (budget.gaveUp) answers.gaveUp = budget.gaveUp;
  // The diagrams never look inside an action or a mark, and hand back only those that the model gave them.
  return answers as SearchResult<StateVector, Action, Mark>;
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
  readonly gambles: Gamble<unknown>[] = [];
  readonly marks = new Set<unknown>();
  endless?: Trace<unknown>;
  risks?: () => Risks<unknown>;
  canWinFrom: (state: StateVector) => boolean | null = () => null;

  constructor(model: SlotModel) {
    this.origins = unknownResults(model.origins);
  }

  /** Reads all that the budget allows. An attempt that is not finished can still show marks and a win. */
  readFrom(attempt: Attempt, isFinished: boolean): void {
    const { budget, options } = attempt.setting;
    if (!isFinished) budget.stage(() => attempt.count());
    this.states = attempt.statesCounted;
    if (isFinished) options.onProgress?.({ phase: 'tracing', states: this.states });
    // The forward fixpoint's trail is the quicker to follow, but it leads to just one origin, and often by a longer way.
    budget.stage(() => this.noteAnyWin(attempt));
    budget.stage(() => this.noteMarks(attempt));
    if (!isFinished) return;
    this.canWinFrom = (state) =>
      attempt.holds(attempt.reachable, state) ? attempt.holds(attempt.winnable, state) : null;
    budget.stage(() => this.noteWins(attempt));
    budget.stage(() => this.noteTraps(attempt));
    if (attempt.setting.model.luck && !budget.gaveUp) budget.stage(() => this.noteNoRisks(attempt));
  }

  /** The diagrams cannot tell which gambles are forced, but they can tell that there are none at all. */
  private noteNoRisks(attempt: Attempt): void {
    if (this.gambles.length > 0) return;
    for (const branch of reachedBranches(attempt)) {
      const isLoss = branch.outcome === 'lost' && branch.rolls.length > 0;
      if (isLoss && [...losersByCulprit(attempt, branch).keys()].some((die) => die !== NO_DIE)) return;
    }
    const none = { forced: [], needed: this.origins.map(() => undefined) };
    this.risks = () => none;
  }

  /** Notes the marks of every branch that some reachable state takes. */
  private noteMarks(attempt: Attempt): void {
    for (const branch of reachedBranches(attempt)) {
      const isFirstEndless = branch.outcome === 'endless' && !this.endless;
      const isKnown = branch.marks.every((mark) => this.marks.has(mark));
      if ((isKnown && !isFirstEndless) || !isTaken(attempt, branch)) continue;
      for (const mark of branch.marks) this.marks.add(mark);
      if (isFirstEndless) this.endless = traceTaking(attempt, branch);
    }
  }

  /** Notes whether each origin can be won, and how. Those that cannot come first, since they need no tracing. */
  private noteWins(attempt: Attempt): void {
    const { budget, model } = attempt.setting;
    for (const [index, origin] of budget.each(model.origins)) {
      if (!attempt.holds(attempt.winnable, origin)) this.origins[index] = { winnable: false, shortest: false };
    }
    for (const [index, origin] of budget.each(model.origins)) {
      const { winnable, walkthrough: known } = this.origins[index] as OriginResult<unknown>;
      if (winnable === false || (known && known.length > TOO_LONG_TO_FOLLOW)) continue;
      attempt.tidy();
      const walkthrough = checked(walkthroughFrom(attempt, origin));
      if (known && known.length <= walkthrough.length) continue;
      budget.allocate(walkthrough.length * RESULT_BYTES.action);
      this.origins[index] = { winnable: true, shortest: false, walkthrough };
    }
  }

  /** Notes one win, if the attempt has come upon any. */
  private noteAnyWin(attempt: Attempt): void {
    for (const branch of reachedBranches(attempt)) {
      if (branch.outcome !== 'won' || !isTaken(attempt, branch)) continue;
      const trace = traceTaking(attempt, branch);
      if (trace) this.origins[trace.origin] = { winnable: true, walkthrough: trace.actions, shortest: false };
      return;
    }
  }

  /** Notes each command that can throw the win away, and each die that can. */
  private noteTraps(attempt: Attempt): void {
    const { budget } = attempt.setting;
    for (const { commands } of attempt.partition.regions) {
      for (const { location, action, branches } of commands) {
        budget.spend(branches.length / 4);
        let isTrap = false;
        const isNews = (die: number): boolean =>
          die === NO_DIE ? !isTrap : this.gambles.every((gamble) => gamble.die !== die);
        for (const branch of branches) {
          if (branch.outcome !== 'turn') continue;
          if (isTrap && !branch.rolls.some(([die]) => isNews(die))) continue;
          for (const die of [...losersByCulprit(attempt, branch).keys()].filter(isNews)) {
            budget.allocate(RESULT_BYTES.trap);
            const trap = { location, action, replay: () => budget.ifAffordable(() => traceLoss(attempt, branch, die)) };
            isTrap ||= die === NO_DIE;
            if (die === NO_DIE) this.traps.push(trap);
            else this.gambles.push({ ...trap, die, outcome: 'turn' });
          }
        }
      }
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
function* reachedBranches({ partition, reachable, forest }: Attempt): Generator<Branch> {
  for (const region of partition.regions) {
    for (const { branches } of reachable.setOf(region) === EMPTY ? [] : region.commands) {
      for (const branch of branches) {
        forest.budget.spend((2 + branch.marks.length) / 8);
        yield branch;
      }
    }
  }
}

/** The reachable states of the region in which a branch's command is given. */
function statesBefore({ partition, reachable }: Attempt, branch: Branch): Diagram {
  return reachable.setOf(partition.regionOf(branch.command.location));
}

function isTaken(attempt: Attempt, branch: Branch): boolean {
  return applies(attempt.forest, statesBefore(attempt, branch), attempt.partition.relationOf(branch));
}
