/**
 * What is known of each command in each room. Most commands read a few narrow slots, and are learnt
 * in full before the search starts. A blow in a fight reads too many values for that, so it is
 * learnt bit by bit, for the states that play really reaches.
 */
import { actionsIn } from '../../engine/actions.js';
import type { Action, Game } from '../../engine/game.js';
import type { Outcome } from '../../engine/store.js';
import type { Rule } from '../../world/rule.js';
import { type Budget, OutOf } from './budget.js';
import type { Codes } from './codes.js';
import { type Candidates, Forker, type Run, type Sightings, type Touch } from './fork.js';

/** An action in a room. */
export interface Command {
  readonly room: number;
  readonly action: Action;
  /** Whether the branches cover every state. If not, they cover those that have been met so far. */
  readonly complete: boolean;
  readonly branches: Branch[];
}

/** The paths of one command that end in the same way. */
export interface Branch {
  readonly command: Command;
  readonly outcome: Outcome;
  /** The room in which the player is left. */
  readonly to: number;
  /** Whether it may change anything besides the player's room. */
  readonly writes: boolean;
  readonly sightings: Sightings;
  readonly paths: (readonly Touch[])[];
}

/** A touch takes about 50 bytes, and a path as much as two touches. */
const MOST_TOUCHES = 4_000_000;

/** Stands for the first origin, in which every slot has code 0. */
const FIRST_ORIGIN: Candidates = { codesOf: () => [0], given: () => FIRST_ORIGIN };

/** The commands of a game. What is learnt here does not depend on the order of the levels, so it is kept when that changes. */
export class Commands {
  private readonly byRoom: Command[][] = [];
  private readonly forker: Forker;
  private readonly ruleNumbers = new Map<Rule, number>();
  /** For each command that is not complete, its branches by how they end. */
  private readonly openBranches = new Map<Command, Map<string, Branch>>();
  /** The complete commands that go the same way in every room, as they were learnt in the first. */
  private readonly anywhere = new Map<Action, Command>();
  private touches = 0;

  /** A command with more than `mostPaths` paths is not learnt in full. */
  constructor(
    private readonly game: Game,
    private readonly codes: Codes,
    private readonly budget: Budget,
    private readonly mostPaths: number,
  ) {
    this.forker = new Forker(game, codes);
  }

  /** The commands that might be a turn in this room. */
  in(room: number): readonly Command[] {
    this.byRoom[room] ??= actionsIn(this.game, room).flatMap((action) => this.firstLook(room, action) ?? []);
    return this.byRoom[room];
  }

  /** Learns what a command that is not complete does among the candidates. Returns the branches that grew. */
  learn(command: Command, candidates: Candidates): Set<Branch> {
    const branches = this.openBranches.get(command) ?? new Map();
    this.openBranches.set(command, branches);
    const grown = new Set<Branch>();
    for (const run of this.forker.runs(command.room, command.action, candidates)) {
      this.spendOn(run);
      grown.add(this.record(command, run, branches));
    }
    return grown;
  }

  private firstLook(room: number, action: Action): Command | undefined {
    const elsewhere = this.anywhere.get(action);
    if (elsewhere) return movedTo(room, elsewhere);

    const runs = this.everyRun(room, action);
    if (runs?.every(({ outcome }) => outcome === 'free')) return undefined;
    const command: Command = { room, action, complete: runs !== undefined, branches: [] };
    const branches = new Map<string, Branch>();
    // That a complete command can be refused matters, but not when, so one refusal stands for all.
    const refusal = runs?.find(({ outcome }) => outcome === 'free');
    for (const run of runs ?? []) if (run.outcome !== 'free' || run === refusal) this.record(command, run, branches);
    // One sample shows where the command leads and what it reads, which is enough to plan the search.
    if (!runs) this.learn(command, FIRST_ORIGIN);
    if (runs?.every(({ usedRoom }) => !usedRoom)) this.anywhere.set(action, command);
    return command;
  }

  /** A run for every mix of values, or undefined if there are too many. */
  private everyRun(room: number, action: Action): Run[] | undefined {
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
    for (const run of this.forker.runs(room, action, everything)) {
      this.spendOn(run);
      if (runs.push(run) > this.mostPaths || metWideSlot) return undefined;
    }
    return runs;
  }

  private spendOn(run: Run): void {
    this.budget.spend(5 + run.path.length);
  }

  private record(command: Command, { path, outcome, to, sightings }: Run, branches: Map<string, Branch>): Branch {
    this.touches += 2 + path.length;
    if (this.touches > MOST_TOUCHES) throw new OutOf('memory');
    const writes = path.some((touch) => touch.from !== touch.to);
    const rules = sightings.rules.map((rule) => this.numberOf(rule));
    const key = `${outcome} ${to} ${writes} ${rules} ${sightings.rooms} ${sightings.things}`;
    let branch = branches.get(key);
    if (!branch) {
      branch = { command, outcome, to, writes, sightings, paths: [] };
      branches.set(key, branch);
      command.branches.push(branch);
    }
    branch.paths.push(path);
    return branch;
  }

  private numberOf(rule: Rule): number {
    if (!this.ruleNumbers.has(rule)) this.ruleNumbers.set(rule, this.ruleNumbers.size);
    return this.ruleNumbers.get(rule) as number;
  }
}

/** A command that takes no notice of the room, in another room. The two share their paths. */
function movedTo(room: number, original: Command): Command {
  const command: Command = { ...original, room, branches: [] };
  for (const branch of original.branches) command.branches.push({ ...branch, command, to: room });
  return command;
}
