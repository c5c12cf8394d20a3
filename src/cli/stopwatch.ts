/** Gives a proof its time limit, and shows on a terminal how far a long one has come. */
import { type CheckOptions, countOfStates } from '../check/report.js';
import type { Progress } from '../proof/model.js';

/** A proof that ends sooner than this shows no progress. */
const QUIET_MS = 400;
const REDRAW_MS = 100;
const ERASE_LINE = '\r\u001b[K';

/**
 * Runs `work` with a time limit. No handler for Ctrl-C is set, and none may be: a proof never
 * yields to one, whereas the default ends the process at once.
 */
export function withinSeconds<Result>(seconds: number, work: (options: CheckOptions) => Result): Result {
  const began = performance.now();
  const line = progressLine();
  let progress: Progress = { phase: 'exploring' };
  let nextDraw = QUIET_MS;

  const shouldStop = (): boolean => {
    const elapsed = performance.now() - began;
    if (elapsed >= nextDraw) {
      const states = progress.states === undefined ? '' : `, ${countOfStates(String(progress.states))}`;
      line.show(`${progress.phase}: ${Math.floor(elapsed / 1000)} s of ${seconds}${states}`);
      nextDraw = elapsed + REDRAW_MS;
    }
    return elapsed > seconds * 1000;
  };
  const onProgress = (latest: Progress): void => {
    progress = { ...progress, ...latest };
  };
  try {
    return work({ shouldStop, onProgress });
  } finally {
    line.erase();
  }
}

/** One line of standard error that is drawn over and over. Anywhere but on a terminal, nothing is written. */
export function progressLine(): { show: (text: string) => void; erase: () => void } {
  const { stderr } = process;
  const canDraw = stderr.isTTY && process.env.TERM !== 'dumb';
  let isShown = false;
  return {
    show(text) {
      if (canDraw) stderr.write(ERASE_LINE + text.slice(0, (stderr.columns || Infinity) - 1));
      isShown = canDraw;
    },
    erase() {
      if (isShown) stderr.write(ERASE_LINE);
    },
  };
}
