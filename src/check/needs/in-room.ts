/** Reads a condition as it stands in one room, where every `at` is settled. */
import type { Condition } from '../../world/rule.js';

/** What is left of a condition in a room. In the hall, `at hall and lit` is `lit`, and `at yard and lit` is false. */
export function inRoom(condition: Condition | undefined, room: string | undefined): Condition | boolean {
  if (condition === undefined) return true;
  if (room === undefined) return condition;
  if (condition.kind === 'at') return condition.room === room;
  if (condition.kind === 'not') {
    const operand = inRoom(condition.operand, room);
    return typeof operand === 'boolean' ? !operand : { kind: 'not', operand };
  }
  if (condition.kind !== 'and' && condition.kind !== 'or') return condition;
  const deciding = condition.kind === 'or';
  const parts = condition.operands.map((operand) => inRoom(operand, room));
  if (parts.includes(deciding)) return deciding;
  const operands = parts.filter((part) => typeof part !== 'boolean');
  return operands.length > 1 ? { kind: condition.kind, operands } : (operands[0] ?? !deciding);
}

/** The id of the one room in which a condition can hold, if it plainly names one. */
export function onlyRoomOf(condition: Condition | undefined): string | undefined {
  if (condition?.kind === 'at') return condition.room;
  return condition?.kind === 'and' ? condition.operands.map(onlyRoomOf).find(Boolean) : undefined;
}
