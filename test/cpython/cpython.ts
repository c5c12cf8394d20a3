/** Runs programs written for these tests in CPython and in the machine, so that the two can be compared. */
import { spawnSync } from 'node:child_process';
import { runProgram } from '../../src/python/machine/run.js';

export const PYTHON = process.env.PYTHON ?? 'python3';
export const hasCPython = spawnSync(PYTHON, ['--version']).status === 0;

const REFEREE = `
import io, json, sys, traceback
def outcome(text, lines):
    sys.stdin, sys.stdout = io.StringIO(''.join(line + '\\n' for line in lines)), io.StringIO()
    result = {'end': 'finished'}
    try:
        exec(compile(text, 'program', 'exec'), {'__name__': '__main__', '__doc__': None})
    except SystemExit:
        pass
    except EOFError:
        result = {'end': 'waiting'}
    except SyntaxError as error:
        result = {'end': 'syntax-error', 'exception': type(error).__name__, 'line': error.lineno}
    except BaseException as error:
        places = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == 'program']
        result = {'end': 'crashed', 'exception': type(error).__name__, 'line': places[-1]}
    return {**result, 'output': sys.stdout.getvalue()}
json.dump([outcome(*play) for play in json.load(sys.stdin.buffer)], sys.__stdout__)
`;

/** How each program ends in CPython, all in one process. Each is given the same lines to read. */
export function inCPython(programs, lines = []) {
  return playedInCPython(programs.map((text) => [text, lines]));
}

/** The same, for pairs of a program and its own lines. */
export function playedInCPython(plays) {
  const options = { input: JSON.stringify(plays), maxBuffer: 2 ** 28, timeout: 100_000 };
  const { stdout, stderr, status } = spawnSync(PYTHON, ['-I', '-W', 'ignore', '-c', REFEREE], options);
  if (status !== 0) throw new Error(`CPython failed: ${stderr}`);
  return JSON.parse(stdout.toString());
}

/** The same, for one program in the machine. A message is kept only where it says what the machine lacks. */
export function inMachine(program, lines = []) {
  const { end, output, exception, line, message } = runProgram(program, lines);
  if (end === 'crashed' || end === 'syntax-error') return { end, exception, line, output };
  return end === 'unsupported' ? { end, output, message } : { end, output };
}

/** The programs on which the machine and CPython differ. */
export function differences(programs, lines = []) {
  return inCPython(programs, lines)
    .map((theirs, index) => ({ program: programs[index], ours: inMachine(programs[index], lines), theirs }))
    .filter(({ ours, theirs }) => Object.keys(theirs).some((key) => ours[key] !== theirs[key]));
}
