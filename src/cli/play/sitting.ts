/** The two ways to sit at a game: at a terminal, with history and completion, or through a pipe. */
import { createInterface } from 'node:readline';
import { isComment } from '../../engine/parse.js';
import { printable } from '../../world/text.js';
import { paintFor } from '../colour.js';
import { decodedLines } from './decoded-lines.js';
import type { Host } from './host.js';

/** Told each line before it is played. */
export type Listener = (line: string) => void;

/** Plays lines from a pipe or a file until the game ends or they run out. Lines that start with `#` are comments. */
export async function playPiped(host: Host, onLine: Listener): Promise<void> {
  for await (const typed of decodedLines(process.stdin)) {
    const line = typed.trim();
    if (line === '' || isComment(line)) continue;
    onLine(line);
    await host.send(line);
    if (host.hasQuit || host.session.now.ending) break;
    if (process.stdout.writableNeedDrain) await new Promise((resume) => process.stdout.once('drain', resume));
  }
  process.stdin.destroy();
}

/** Plays at a prompt until `quit`, Ctrl-C or Ctrl-D. An ending offers undo and restart. */
export async function playAtTerminal(host: Host, onLine: Listener): Promise<void> {
  const prompt = createInterface({
    input: process.stdin,
    output: process.stdout,
    prompt: paintFor(process.stdout)('bold', '> '),
    historySize: 500,
    completer: (line: string) => [host.session.complete(line), line],
  });
  let isOpen = true;
  let linesWaiting = 0;
  let isPasted = false;
  prompt.on('line', () => linesWaiting++);
  const close = (): void => prompt.close();
  prompt.on('SIGINT', close).on('close', () => {
    isOpen = false;
  });
  process.once('SIGTERM', close);
  outlastHangUp(close);
  const ask = (): void => {
    process.stdout.write('\n');
    isPasted = linesWaiting > 0;
    if (isOpen && !isPasted) prompt.prompt();
  };

  ask();
  for await (const line of prompt) {
    linesWaiting--;
    // Pasted lines were all echoed at once, so each is shown again above its answer.
    if (isPasted) process.stdout.write(`${prompt.getPrompt()}${printable(line)}\n`);
    const wasOver = host.session.now.ending !== undefined;
    if (line.trim() !== '') onLine(line.trim());
    await host.send(line);
    if (host.hasQuit) break;
    if (host.session.now.ending && !wasOver) host.tell(host.session.language.say('after-ending'));
    ask();
  }
  close();
  if (!host.hasQuit) process.stdout.write('\n');
}

/** Closing the terminal's window must not lose a recording, so the hang-up takes effect only when all is written. */
function outlastHangUp(stopPlaying: () => void): void {
  // On an ordinary exit, Node aborts when it cannot reset the terminal.
  const hangUpAtExit = (): void => {
    process.once('exit', () => process.removeAllListeners('SIGHUP').kill(process.pid, 'SIGHUP'));
  };
  // The keyboard may fail first, and the prompt would throw that error.
  process.stdin.removeAllListeners('error').on('error', hangUpAtExit);
  // The signal may come twice: from the shell, and from the system.
  process.on('SIGHUP', stopPlaying).once('SIGHUP', hangUpAtExit);
}
