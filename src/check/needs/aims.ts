/** Puts goals into words, and a chain of them into the sentences that show how one need leads to the next. */
import { type Condition, conditionText } from '../../world/condition.js';
import { countOf } from '../../world/text.js';
import { quote, theRoom, theRule, theThing } from '../words.js';
import type { Link } from './blocker.js';
import type { Goal } from './graph.js';

/** A longer chain is shown by its two ends. */
const MOST_REASONS = 7;

/** A goal as it reads after "you must". */
export function aimOf(goal: Goal): string {
  switch (goal.kind) {
    case 'win':
      return 'win';
    case 'enter':
    case 'move-to':
    case 'stay':
      return `reach ${theRoom(goal.room)}`;
    case 'survive':
      return `come safely into ${theRoom(goal.room)}`;
    case 'see':
      return `have light in ${theRoom(goal.room)}`;
    case 'exit':
      return `go ${goal.exit.direction} from ${theRoom(goal.room)}`;
    case 'have':
      return `get ${theThing(goal.thing)}`;
    case 'reach':
    case 'meet':
      return `get to ${theThing(goal.thing)}`;
    case 'unlock':
      return `unlock ${theThing(goal.thing)}`;
    case 'defeat':
      return `beat ${theThing(goal.thing)}`;
    case 'run':
      if (goal.placed.on === 'command' && goal.placed.rule.commands[0])
        return `type ${quote(goal.placed.rule.commands[0])}`;
      return `set off ${theRule(goal.placed)}`;
    case 'unspent':
      return 'run it a second time';
    case 'get-past':
      return `get past the earlier rule${goal.rule.at ? ` on line ${goal.rule.at.line}` : ''}`;
    case 'test':
      return `make ${quoteTest(goal.test)} true`;
    case 'count':
      return `carry ${goal.count === goal.items.length && goal.count > 1 ? 'all ' : ''}${countOf(goal.count, 'item')}`;
  }
}

/** A test as its author wrote it, in quotes. */
export function quoteTest(test: Condition): string {
  const isLoweredFlag = test.kind === 'compare' && test.value === false && test.is === '=';
  return quote(isLoweredFlag ? `not ${test.variable}` : conditionText(test));
}

/** "to win, you must get the key", "to get the key, you must reach the Vault", and so on. */
export function reasonsFor(chain: readonly Link[]): string[] {
  const reasons: string[] = [];
  let aim: string | undefined;
  let isOnlyWay = true;
  for (const [index, link] of chain.entries()) {
    isOnlyWay &&= link.isOnlyWay;
    const next = aimOf(link.goal);
    if (next === aim || isImplied(link.goal, chain[index - 1]?.goal, chain[index + 1]?.goal)) continue;
    if (aim !== undefined) reasons.push(`to ${aim}, you ${isOnlyWay ? 'must' : 'could'} ${next}`);
    [aim, isOnlyWay] = [next, true];
  }
  if (reasons.length <= MOST_REASONS) return reasons;
  const skipped = reasons.length - (MOST_REASONS - 1);
  return reasons.toSpliced(2, skipped, `(${skipped} more steps)`);
}

/** Whether a goal in the middle of a chain says nothing that its neighbours do not. */
function isImplied(goal: Goal, before: Goal | undefined, after: Goal | undefined): boolean {
  if (!before) return false;
  if (goal.kind === 'reach') return 'thing' in before && before.thing === goal.thing;
  if (goal.kind === 'test') return after?.kind === 'defeat';
  if (goal.kind === 'get-past') return after !== undefined;
  if (goal.kind === 'survive') return after === undefined;
  if (goal.kind === 'stay') return before.kind === 'exit' && after?.kind !== 'enter';
  return goal.kind === 'run' && goal.placed.on !== 'command' && after !== undefined && after.kind !== 'unspent';
}
