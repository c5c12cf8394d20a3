/** Proposes conditions that would keep a player from a point of no return until it is safe. */
import type { Game } from '../../engine/game.js';
import { usualWords } from '../../engine/spelling.js';
import { type Condition, conditionText, not } from '../../world/condition.js';
import { groupBy } from '../../world/lists.js';
import type { Room } from '../../world/world.js';
import type { GuardEdit } from '../edit.js';
import type { Traced } from './soft-locks.js';

/** How many of the things still to be done are tried as a guard. */
const MOST_TRIES = 4;

/** Nobody wants to write a condition that names more items than this. */
const MOST_ITEMS = 12;

/** The guards that are worth trying, best first. One that `isLikely` asks for just what is left behind. */
export function guardsFor(game: Game, { point, loss, rule, exit }: Traced): { guard: GuardEdit; isLikely: boolean }[] {
  // A condition that suits one copy of a `{thing}` rule would be written for them all.
  const onRule = rule &&
    !('wildcard' in rule) &&
    !('forThing' in rule) && { command: usualWords(game, point.action), target: rule };
  const guarded = exit ? { room: (game.world.rooms[point.room] as Room).id, target: exit } : onRule;
  if (!guarded || loss.drain) return [];
  const items = loss.leftBehind.map(({ id }): Condition => ({ kind: 'has', item: id }));
  const isEverything = items.length > 2 && items.length === game.collections.get('')?.length;
  const likely: Condition[][] = [isEverything ? [{ kind: 'has-all' } as const] : items].filter(
    ({ length }) => length > 0 && length <= MOST_ITEMS,
  );
  // A once-only rule that is spent for nothing has a test in its effects that belongs in its condition.
  const isSpent = loss.changes.some(({ kind }) => kind === 'once');
  const inner = isSpent
    ? (rule?.effects ?? []).flatMap((each) => (each.kind === 'if' ? [each.condition, not(each.condition)] : []))
    : [];
  const guesses = groupBy([...inner, ...loss.stillToDo], conditionText).map(([test]) => [asWritten(test)]);
  return [...likely, ...guesses.slice(0, MOST_TRIES)].map((tests) => ({
    guard: { kind: 'guard', tests, ...guarded },
    isLikely: likely.includes(tests) && !loss.isGuess,
  }));
}

/** An author writes `not lit`, and not `lit = false`. */
function asWritten(test: Condition): Condition {
  return test.kind === 'compare' && test.is === '=' && test.value === false ? not({ ...test, value: true }) : test;
}
