/** Runs `roomwright run`: a Python program, played at a terminal or through a pipe. */
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { ProgramAdviser } from '../../check/program/hint.js';
import { type Mishap, ProgramSession, plainOutput } from '../../check/program/session.js';
import { excerpt } from '../../world/excerpt.js';
import { inputError, splitLines } from '../../world/source.js';
import { printable } from '../../world/text.js';
import { paintFor } from '../colour.js';
import { HAS_HOLES, UNDECIDED } from '../failure.js';
import { type Loaded, load, programOf } from '../load.js';
import { decodedLines } from '../play/decoded-lines.js';

/** The flags of `roomwright run`. */
export interface RunOptions {
  readonly seed?: number | undefined;
  readonly winLine?: number | undefined;
}

/** Plays a Python file, with lines from standard input. */
export async function runRun(file: string, options: RunOptions): Promise<void> {
  if (file === '-')
    throw inputError('run reads lines from standard input, so the program cannot come from there', 'name its file');
  await playProgram(await load(file), options);
}

/** Plays a file that is already read. At a terminal an ending can be undone, and on a pipe it ends the play. */
export async function playProgram(loaded: Loaded, options: RunOptions): Promise<void> {
  const { stdin, stdout, stderr } = process;
  const session = new ProgramSession(programOf(loaded), { seed: options.seed ?? Math.floor(Math.random() * 2 ** 32) });
  const terminal = stdin.isTTY && stdout.isTTY ? createInterface({ input: stdin, output: stdout }) : undefined;
  const tell = (text: string): void => void stdout.write(`${paintFor(stdout)('dim', `[${printable(text)}]`)}\n`);
  const isOver = (): boolean => session.now.turn.end !== 'waiting';
  let adviser: ProgramAdviser | undefined;
  let prompt = '';
  let isOpen = true;
  /** Pasted lines are echoed all at once, so each is shown again behind its prompt, as a piped one is. */
  let linesWaiting = 0;
  let isEchoed = false;
  terminal?.on('line', () => linesWaiting++);
  terminal?.on('SIGINT', () => terminal.close()).on('close', () => (isOpen = false));

  const showTurn = (): void => {
    const output = plainOutput(session.now.turn);
    prompt = output.slice(output.lastIndexOf('\n') + 1);
    stdout.write(isOver() && prompt ? `${output}\n` : output.slice(0, output.length - prompt.length));
    const mishap = session.mishap();
    if (mishap) stderr.write(`\n${mishapText(mishap, loaded.name)}\n`);
    process.exitCode = mishap ? (mishap.isProgramsFault ? HAS_HOLES : UNDECIDED) : 0;
    if (!isOver()) return;
    prompt = '';
    if (terminal && session.steps.length > 1) tell('The program has ended. Type :undo or :hint, or Enter to leave.');
  };
  const ask = (): void => {
    isEchoed = terminal !== undefined && isOpen && linesWaiting === 0;
    terminal?.setPrompt(prompt);
    if (isEchoed) terminal?.prompt();
    else stdout.write(prompt);
  };

  if (terminal) tell('At any prompt you can type :undo, :hint or :quit.');
  showTurn();
  let hasLeft = isOver();
  if (!hasLeft) ask();
  for await (const line of hasLeft ? [] : (terminal ?? decodedLines(stdin))) {
    linesWaiting--;
    if (!isEchoed) stdout.write(`${printable(line)}\n`);
    const request = /^:(undo|hint|quit)$/.exec(line.trim().toLowerCase())?.[1];
    if (request === 'hint') {
      adviser ??= new (await import('../../check/program/hint.js')).ProgramAdviser(session, options.winLine);
      tell(adviser.hint());
    } else if (request === 'undo') {
      const last = session.now.line;
      tell(session.undo() ? `Took back "${last}".` : 'There is nothing to take back.');
      showTurn();
    } else if (request === 'quit' || isOver()) hasLeft = true;
    else {
      session.send(line.replace(/^:(?=:(?:undo|hint|quit)$)/i, ''));
      showTurn();
      hasLeft = isOver() && !terminal;
    }
    if (hasLeft) break;
    ask();
    if (stdout.writableNeedDrain) await new Promise((resume) => stdout.once('drain', resume));
  }
  if (!hasLeft) stdout.write('\n');
  if (!hasLeft && !terminal) stderr.write('note: the lines ran out while the program was still asking\n');
  terminal?.close();
  stdin.destroy();
}

function mishapText({ isProgramsFault, message, label, fix, at }: Mishap, name: string): string {
  const code = (at && splitLines(at.text)[at.line - 1]) ?? '';
  const place = at && [
    `${at.file === undefined ? name : join(dirname(name), at.file)}:${at.line}`,
    ...excerpt(code, { line: at.line, column: 1 + code.search(/\S|$/), length: code.trim().length }, label),
  ];
  const details = [...(place ?? (label ? [label] : [])), `fix: ${fix}`];
  return printable([`${isProgramsFault ? 'error' : 'stopped'}: ${message}`, ...details].join('\n  '));
}
