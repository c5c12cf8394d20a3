/** The worker that checks work, so that a long proof never holds up typing. Another of its kind plays a program. */
import type { Walkthrough } from '../../../check/report.js';
import type { World } from '../../../world/world.js';
import type { Work } from '../work.js';
import { type Analysis, analyse, glanceAt } from './analysis.js';
import { type ProgramPlay, viewOf } from './program-play.js';

/** A proof that has run this long is called slow. What can be told without it is then sent ahead. */
const SLOW_MILLISECONDS = 200;

/** After a proof that took this long, the next is taken to be slow from its start. */
const LONG_MILLISECONDS = 1000;

/** After wording what it has so far, the proof runs this many times as long before it does so again. */
const REST = 4;

/** The same limit as `roomwright check` has by default. */
const LIMIT_MILLISECONDS = 30_000;

/** Work to check, with the commands that last won it. The page keeps those, since a worker may be ended at any time. */
export interface CheckRequest extends Work {
  readonly lastWin: Walkthrough | undefined;
}

/** What the worker says: `slow` each time that a long proof has more to show, and then `done`. */
export interface CheckMessage {
  readonly kind: 'slow' | 'done';
  readonly analysis: Analysis | undefined;
}

const say = (message: CheckMessage): void => postMessage(message);

/** The last analysis of a text that could be read. */
let earlier: Analysis | undefined;

/** Whether the last proof was long. A new worker that is given a win has replaced one that was busy. */
let wasSlow: boolean | undefined;

addEventListener('message', async ({ data: work }: MessageEvent<CheckRequest | ProgramPlay>) => {
  if ('typed' in work) return postMessage(viewOf(work));
  const started = performance.now();
  let news: (() => Analysis | undefined) | undefined = () => undefined;
  let due = started + ((wasSlow ?? work.lastWin) ? 0 : SLOW_MILLISECONDS);
  const shouldStop = (): boolean => {
    const now = performance.now();
    wasSlow = now - started > LONG_MILLISECONDS;
    if (news && now > due) {
      const tell = news;
      news = undefined;
      say({ kind: 'slow', analysis: tell() });
      due = now + (1 + REST) * (performance.now() - now);
    }
    return now - started > LIMIT_MILLISECONDS;
  };
  const onGame = (world: World): void => {
    news = () => glanceAt(world, work.lastWin?.commands, work.lastWin?.seed);
  };
  const onPartial = (analysis: () => Analysis): void => {
    news = analysis;
  };
  const analysis = await analyse(work, { shouldStop, onGame, onPartial, earlier });
  if (analysis.report) earlier = analysis;
  say({ kind: 'done', analysis });
});
