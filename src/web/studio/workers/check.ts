/** The worker that checks work, so that a long proof never holds up typing. Another of its kind plays a program. */
import type { World } from '../../../world/world.js';
import type { Work } from '../work.js';
import { type Analysis, analyse, glanceAt } from './analysis.js';
import { type ProgramPlay, viewOf } from './program-play.js';

/** A proof that has run this long is called slow. What can be told without it is then sent ahead. */
const SLOW_MILLISECONDS = 300;

/** The same limit as `roomwright check` has by default. */
const LIMIT_MILLISECONDS = 30_000;

/** What the worker says: perhaps `slow`, and then `done`. */
export interface CheckMessage {
  readonly kind: 'slow' | 'done';
  readonly analysis: Analysis | undefined;
}

const say = (message: CheckMessage): void => postMessage(message);

/** The last analysis of a text that could be read. */
let earlier: Analysis | undefined;

addEventListener('message', async ({ data: work }: MessageEvent<Work | ProgramPlay>) => {
  if ('typed' in work) return postMessage(viewOf(work));
  const started = performance.now();
  let game: World | undefined;
  let isSlow = false;
  const shouldStop = (): boolean => {
    const elapsed = performance.now() - started;
    if (elapsed > SLOW_MILLISECONDS && !isSlow) {
      isSlow = true;
      say({ kind: 'slow', analysis: game && glanceAt(game) });
    }
    return elapsed > LIMIT_MILLISECONDS;
  };
  const onGame = (world: World): void => {
    game = world;
  };
  const analysis = await analyse(work, { shouldStop, onGame, earlier });
  if (analysis.report) earlier = analysis;
  say({ kind: 'done', analysis });
});
