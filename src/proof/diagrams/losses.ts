/** Finds the states in which a branch takes the win away, and tells whether its command or a die is to blame. */
import { culpritOf, NO_DIE, type Result, sharedRolls, type Way, waysOf } from '../luck.js';
import type { Trace } from '../model.js';
import type { Attempt } from './attempt.js';
import type { Branch } from './commands.js';
import { type Diagram, EMPTY } from './forest.js';
import { enabled, sources } from './image.js';
import { difference, union } from './sets.js';
import { checked, type EndTest, traceEndingIn } from './trace.js';

/** A trace that ends with a branch taking the win away, by the fault of this die or of its command. */
export function traceLoss(attempt: Attempt, branch: Branch, die: number): Trace<unknown> {
  const { budget, model } = attempt.setting;
  const hasWin = ({ outcome, state }: Result): boolean =>
    outcome === 'won' || (outcome === 'turn' && attempt.holds(attempt.winnable, state));
  const losesTheWin: EndTest = (outcome, before, state) => {
    budget.spend(before.length / 2);
    if (outcome !== 'turn' || !hasWin({ outcome, state: before }) || hasWin({ outcome, state })) return false;
    const ways = model.luck && waysOf(model, before, branch.command.action);
    const isOwn = ({ rolls }: Way<Result>): boolean => String(rolls) === String(branch.rolls);
    return !ways || (ways.some(isOwn) && culpritOf(branch.rolls, ways, hasWin) === die);
  };
  return checked(traceEndingIn(attempt, branch, losersByCulprit(attempt, branch).get(die) as Diagram, losesTheWin));
}

/** The losers of a branch, by the die that is to blame in them, or `NO_DIE`. No set is empty. */
export function losersByCulprit(attempt: Attempt, branch: Branch): Map<number, Diagram> {
  const { forest, partition, winnable } = attempt;
  const losers = new Map<number, Diagram>();
  let rest = losersOf(attempt, branch);
  for (const [shared, [die]] of [...branch.rolls.entries()].reverse()) {
    for (const other of rest === EMPTY ? [] : branch.command.branches) {
      if (sharedRolls(branch.rolls, other.rolls) !== shared || !['won', 'turn'].includes(other.outcome)) continue;
      const [relation, goal] = [partition.relationOf(other), winnable.setOf(partition.regionOf(other.to))];
      const saved = other.outcome === 'won' ? enabled(forest, rest, relation) : sources(forest, rest, relation, goal);
      if (saved !== EMPTY) losers.set(die, union(forest, losers.get(die) ?? EMPTY, saved));
      rest = difference(forest, rest, saved);
    }
  }
  return rest === EMPTY ? losers : losers.set(NO_DIE, rest);
}

/** The states with a win left from which the branch leads to a state with none, or loses. */
function losersOf(attempt: Attempt, branch: Branch): Diagram {
  const { forest, partition, reachable, winnable } = attempt;
  const [from, to] = [partition.regionOf(branch.command.location), partition.regionOf(branch.to)];
  if (branch.outcome === 'lost') return enabled(forest, winnable.setOf(from), partition.relationOf(branch));
  if (branch.outcome !== 'turn' || (from === to && !branch.writes)) return EMPTY;
  attempt.tidy();
  const hopeless = difference(forest, reachable.setOf(to), winnable.setOf(to));
  return sources(forest, winnable.setOf(from), partition.relationOf(branch), hopeless);
}
