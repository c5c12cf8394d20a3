import { playThrough } from '../src/python/machine/run.js';

/** A Python program's first turn, once for each way in which its rolls can fall. */
export function everyTurn(text, rolls = []) {
  const [turn] = playThrough({ file: 'game.py', text }, [], rolls);
  const count = turn.rolls[rolls.length];
  if (count === undefined) return [turn];
  return Array.from({ length: count }, (_, roll) => everyTurn(text, [...rolls, roll])).flat();
}
