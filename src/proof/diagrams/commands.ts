/**
 * What is known of each action at each location. Most read a few narrow slots, and are learnt in full
 * before the search starts. One that reads too many values for that is learnt bit by bit, for the
 * states that are really reached.
 */
import { type Budget, WORK_PER_ACCESS } from '../budget.js';
import { Numbering } from '../collections.js';
import type { Outcome, Roll, SlotModel } from '../model.js';
import { type Candidates, type Codes, Forker, type Run, type Touch } from './fork.js';

/** An action at a location. */
export interface Command {
  readonly location: number;
  readonly action: unknown;
  /** Whether the branches cover every state. If not, they cover those that have been met so far. */
  readonly complete: boolean;
  readonly branches: Branch[];
}

/** The paths of one command that have the same rolls, and end in the same way. */
export interface Branch {
  readonly command: Command;
  readonly outcome: Outcome;
  /** The location at which it ends. */
  readonly to: number;
  /** Whether it may change anything besides the location. */
  readonly writes: boolean;
  readonly marks: readonly unknown[];
  readonly rolls: readonly Roll[];
  readonly paths: (readonly Touch[])[];
}

/** What the parts of a command take. */
const BYTES = { command: 400, branch: 500, path: 120, touch: 50, mark: 16 };

/** After this many wrong guesses, only commands that are walks in every state count as walks. */
const MOST_WRONG_GUESSES = 4;

/** Stands for the first origin, in which every slot has code 0. */
const FIRST_ORIGIN: Candidates = { codesOf: () => [0], given: () => FIRST_ORIGIN };

/** The commands of a model. What is learnt here does not depend on the order of the levels, so it outlives that. */
export class Commands {
  private readonly byLocation: Command[][] = [];
  private readonly forker: Forker;
  private readonly marks = new Numbering<unknown>();
  /** For each command that is not complete, its branches by how they end. */
  private readonly openBranches = new Map<Command, Map<string, Branch>>();
  /** The complete commands that go the same way everywhere, as they were first learnt. */
  private readonly anywhere = new Map<unknown, Command>();
  private readonly notWalks = new Set<Command>();
  private wrongGuesses = 0;

  /** A command with more than `mostPaths` paths is not learnt in full. */
  constructor(
    private readonly model: SlotModel,
    private readonly codes: Codes,
    private readonly budget: Budget,
    private readonly mostPaths: number,
  ) {
    this.forker = new Forker(model, codes);
  }

  /** The commands that might be a turn at this location. */
  at(place: number): readonly Command[] {
    this.byLocation[place] ??= this.model.actionsAt(place).flatMap((action) => this.firstLook(place, action) ?? []);
    return this.byLocation[place];
  }

  /** Learns what a command that is not complete does among the candidates. Returns the branches that grew. */
  learn(command: Command, candidates: Candidates): Set<Branch> {
    const branches = this.openBranches.get(command) ?? new Map();
    this.openBranches.set(command, branches);
    const grown = new Set<Branch>();
    for (const run of this.forker.runs(command.location, command.action, candidates)) {
      this.spendOn(run);
      grown.add(this.record(command, run, branches));
    }
    return grown;
  }

  /**
   * The walks from a location, each with the one that it leads to. A walk is never refused and changes nothing else.
   *
   * An interrupt such as "if x is 0, lose" seems to spoil every walk, though no state that is reached has
   * x at 0. So such commands are taken for walks, and the search checks the guess: if a state that it
   * reaches ever violates one, it starts again without that walk.
   */
  walksFrom(location: number): [Command, number][] {
    return this.at(location).flatMap((command): [Command, number][] => {
      this.budget.spend(command.branches.length / 8);
      const to = command.branches.find((branch) => branch.to !== location && justLeadsTo(branch, branch.to))?.to;
      return to !== undefined && this.isWalk(command, to) ? [[command, to]] : [];
    });
  }

  /** Notes that these commands turned out not to be walks. */
  rejectWalks(commands: readonly Command[]): void {
    for (const command of commands) this.notWalks.add(command);
    this.wrongGuesses++;
  }

  private isWalk(command: Command, to: number): boolean {
    const others = command.branches.filter((branch) => !justLeadsTo(branch, to));
    if (command.complete && others.length === 0) return true;
    if (this.notWalks.has(command) || this.wrongGuesses >= MOST_WRONG_GUESSES) return false;
    return others.every(({ outcome, marks }) => outcome !== 'free' && marks.some((m) => this.model.isInterrupt?.(m)));
  }

  private firstLook(location: number, action: unknown): Command | undefined {
    const elsewhere = this.anywhere.get(action);
    if (elsewhere) {
      this.budget.spend(1 + elsewhere.branches.length);
      this.budget.allocate(BYTES.command + BYTES.branch * elsewhere.branches.length);
      return movedTo(location, elsewhere);
    }

    const runs = this.budget.temporarily(() => this.everyRun(location, action));
    if (runs?.every(({ outcome }) => outcome === 'free')) return undefined;
    this.budget.allocate(BYTES.command);
    const command: Command = { location, action, complete: runs !== undefined, branches: [] };
    const branches = new Map<string, Branch>();
    // That a complete command can be refused matters, but not when, so one refusal stands for all.
    const refusal = runs?.find(({ outcome }) => outcome === 'free');
    for (const run of runs ?? []) if (run.outcome !== 'free' || run === refusal) this.record(command, run, branches);
    // One sample shows where the command leads and what it reads, which is enough to order the levels.
    if (!runs) this.learn(command, FIRST_ORIGIN);
    if (runs?.every(({ usedLocation }) => !usedLocation)) this.anywhere.set(action, command);
    return command;
  }

  /** A run for every mix of values, or undefined if there are too many. */
  private everyRun(location: number, action: unknown): Run[] | undefined {
    let metWideSlot = false;
    const everything: Candidates = {
      codesOf: (slot) => {
        const codes = this.codes.allOf(slot);
        metWideSlot ||= !codes;
        return codes ?? [0];
      },
      given: () => everything,
    };
    const runs: Run[] = [];
    for (const run of this.forker.runs(location, action, everything)) {
      this.spendOn(run);
      this.budget.borrow(BYTES.path + BYTES.touch * run.path.length + BYTES.mark * run.marks.length);
      if (runs.push(run) > this.mostPaths || metWideSlot) return undefined;
    }
    return runs;
  }

  private spendOn({ path, accesses }: Run): void {
    this.budget.spend(Math.max(5 + path.length, accesses * WORK_PER_ACCESS));
  }

  private record(command: Command, { path, outcome, to, marks, rolls }: Run, branches: Map<string, Branch>): Branch {
    this.budget.allocate(BYTES.path + BYTES.touch * path.length);
    const writes = path.some((touch) => touch.from !== touch.to);
    const key = `${outcome} ${to} ${writes} ${marks.map((mark) => this.marks.numberOf(mark))} ${rolls}`;
    let branch = branches.get(key);
    if (!branch) {
      this.budget.allocate(BYTES.branch + BYTES.mark * marks.length);
      branch = { command, outcome, to, writes, marks, rolls, paths: [] };
      branches.set(key, branch);
      command.branches.push(branch);
    }
    branch.paths.push(path);
    return branch;
  }
}

/** A command that takes no notice of the location, at another. The two share their paths. */
function movedTo(location: number, original: Command): Command {
  const command: Command = { ...original, location, branches: [] };
  for (const branch of original.branches) command.branches.push({ ...branch, command, to: location });
  return command;
}

/** Whether a branch just leads to this location. */
export function justLeadsTo(branch: Branch, location: number | undefined): boolean {
  return branch.outcome === 'turn' && !branch.writes && branch.to === location;
}
