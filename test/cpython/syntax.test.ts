/** The parser's verdicts beside CPython's. Set PYTHON to choose the interpreter; 3.12 judges the most. */
import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { parse } from '../../src/python/syntax/parse.js';
import { PythonSyntaxError } from '../../src/python/syntax/tree.js';
import { CORNERS, CORNERS_OF_3_12, VALID } from './syntax-programs.js';

const PYTHON = process.env.PYTHON ?? 'python3';
const version = /^Python (3\.\d+)/.exec(spawnSync(PYTHON, ['--version'], { encoding: 'utf8' }).stdout ?? '')?.[1];
const REFEREE = `
import json, sys
def verdict(program):
    try:
        compile(program, 'program', 'exec')
        return 'accepted'
    except SyntaxError as error:
        return f'{type(error).__name__} on line {error.lineno}'
print(json.dumps([verdict(program) for program in json.load(sys.stdin.buffer)]))
`;

function verdict(program) {
  try {
    parse(program);
    return 'accepted';
  } catch (error) {
    if (!(error instanceof PythonSyntaxError)) throw error;
    return `${error.exception} on line ${error.at.line}`;
  }
}

function judge(programs) {
  const { stdout } = spawnSync(PYTHON, ['-I', '-W', 'ignore', '-c', REFEREE], { input: JSON.stringify(programs) });
  const verdicts = JSON.parse(stdout.toString());
  return programs.map((program, index) => ({ program, ours: verdict(program), theirs: verdicts[index] }));
}

/** Programs with one token or indent deleted, swapped with the next, or inserted. */
function mutants(count) {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const programs = VALID.map((program) => program.match(/ {4}| ?(?:\w*'[^'\n]*'|\w+|[-+*=:!]=|\*\*|\S)|\s/g));
  const spare = [...programs.flat(), '\t', ' ', '"', '\\'];
  return Array.from({ length: count }, (_, index) => {
    const tokens = [...programs[below(programs.length)]];
    const at = below(tokens.length - 1);
    const replacement = [
      [tokens[at + 1]],
      [tokens[at + 1], tokens[at]],
      [spare[below(spare.length)], tokens[at], tokens[at + 1]],
    ];
    tokens.splice(at, 2, ...replacement[index % 3]);
    return tokens.join('');
  });
}

const differing = (results) => results.filter(({ ours, theirs }) => ours !== theirs);

// Other versions have other grammars.
describe.skipIf(version !== '3.11' && version !== '3.12')('the parser and CPython', () => {
  it('agree on the corners of the language', () => {
    const results = judge([...VALID, ...CORNERS, ...(version === '3.12' ? CORNERS_OF_3_12 : [])]);
    expect(results.slice(0, VALID.length).map(({ theirs }) => theirs)).toEqual(VALID.map(() => 'accepted'));
    expect(differing(results)).toEqual([]);
  });

  it('agree on which mutants compile, and on the type and line of all but 1 error in 200', () => {
    const results = judge(mutants(3000));
    const differences = differing(results);
    expect(results.filter(({ theirs }) => theirs === 'accepted').length).toBeGreaterThan(100);
    expect(differences.filter(({ ours, theirs }) => ours === 'accepted' || theirs === 'accepted')).toEqual([]);
    expect(differences.length).toBeLessThan(results.length / 200);
  });
});
