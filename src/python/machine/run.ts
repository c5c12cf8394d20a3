/** Runs a program from its start on lines that are known in advance. */
import { Machine, type Program, type Turn } from './machine.js';

/** Each turn of a play, until the lines run out or the program stops. `rolls` are the results of its rolls, in order. */
export function playThrough(program: Program, lines: readonly string[], rolls: readonly number[] = []): Turn[] {
  const machine = new Machine(program);
  let rolled = 0;
  const roll = (): number => rolls[rolled++] ?? 0;
  const turns = [machine.play(undefined, { roll })];
  for (const line of lines) {
    const last = turns.at(-1) as Turn;
    if (last.end === 'waiting') turns.push(machine.play(last.state, { line, roll }));
  }
  return turns;
}

/** The same, with all that was printed and how it ended. */
export function runProgram(
  text: string,
  lines: readonly string[],
  options: { modules?: ReadonlyMap<string, string> } = {},
) {
  const turns = playThrough({ file: 'game.py', text, sibling: (name) => options.modules?.get(name) }, lines);
  const last = turns.at(-1) as Turn;
  return {
    output: turns.map(({ output }) => output).join(''),
    end: last.end,
    exception: 'exception' in last ? last.exception : undefined,
    message: 'message' in last ? last.message : 'what' in last ? last.what : undefined,
    line: 'at' in last ? last.at?.line : undefined,
  };
}
