/** Gives a proof its time limit, and shows on a terminal how far a long one has come. */
import { type CheckOptions, countOfStates } from '../check/report.js';
import type { Progress } from '../proof/model.js';

/** A proof that ends sooner than this shows no progress. */
const QUIET_MS = 400;
const REDRAW_MS = 100;
const ERASE_LINE = '\r\u001b[K';

/** The time that the programs of a class share, and the most and the least that one may be cut off at. */
const CLASS_SECONDS = { all: 40, most: 5, least: 1.5 };
/** How often a search asks whether to stop before its share can end it. A usual game asks 6,000 to 25,000 times. */
const ASSURED_TURNS = 25_000;

/** The limits for each of so many programs, so that a few whose states never run out do not hold up the rest. */
export function limitsInClassOf(programs: number): { timeLimit: number; share: number } {
  const share = Math.min(CLASS_SECONDS.most, CLASS_SECONDS.all / programs);
  return { timeLimit: Math.min(CLASS_SECONDS.most, Math.max(CLASS_SECONDS.least, 4 * share)), share };
}

/**
 * Runs `work` with a time limit, or for `share` seconds if it proves to be long. No handler for Ctrl-C is set, and none may be: a proof never
 * yields to one, whereas the default ends the process at once.
 */
export function withinSeconds<Result>(
  seconds: number,
  work: (options: CheckOptions) => Result,
  share = seconds,
): Result {
  const began = performance.now();
  const line = progressLine();
  let progress: Progress = { phase: 'exploring' };
  let nextDraw = QUIET_MS;
  let turns = 0;

  const shouldStop = (): boolean => {
    const elapsed = performance.now() - began;
    if (elapsed >= nextDraw) {
      const states = progress.states === undefined ? '' : `, ${countOfStates(String(progress.states))}`;
      line.show(`${progress.phase}: ${Math.floor(elapsed / 1000)} s of ${seconds}${states}`);
      nextDraw = elapsed + REDRAW_MS;
    }
    return elapsed > (++turns > ASSURED_TURNS ? share : seconds) * 1000;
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
