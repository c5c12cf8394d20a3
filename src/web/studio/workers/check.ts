/** The worker that checks work, so that a long proof never holds up typing. */
import type { World } from '../../../world/world.js';
import type { Work } from '../work.js';
import { type Analysis, analyse, gameSubject, type Subject } from './analysis.js';

/** A proof that has run this long is called slow. The map and the play pane then go ahead without it. */
const SLOW_MILLISECONDS = 400;

/** The same limit as `roomwright check` has by default. */
const LIMIT_MILLISECONDS = 30_000;

/** What the worker says: perhaps `slow`, and then `done`. */
export type CheckMessage =
  | { readonly kind: 'slow'; readonly subject: Subject | undefined }
  | { readonly kind: 'done'; readonly analysis: Analysis };

const say = (message: CheckMessage): void => postMessage(message);

addEventListener('message', async ({ data: work }: MessageEvent<Work>) => {
  const started = performance.now();
  let game: World | undefined;
  let isSlow = false;
  const shouldStop = (): boolean => {
    const elapsed = performance.now() - started;
    if (elapsed > SLOW_MILLISECONDS && !isSlow) {
      isSlow = true;
      say({ kind: 'slow', subject: game && gameSubject(game) });
    }
    return elapsed > LIMIT_MILLISECONDS;
  };
  const onGame = (world: World): void => {
    game = world;
  };
  say({ kind: 'done', analysis: await analyse(work, { shouldStop, onGame }) });
});
