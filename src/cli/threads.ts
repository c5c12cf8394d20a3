/**
 * Does one job for many items at once, one on each core. A thread runs the command's own bundle, which
 * then calls `serveJob` instead of reading arguments.
 */
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { type MessagePort, Worker } from 'node:worker_threads';

/** A search may take 400 MB. */
const MOST_THREADS = 4;

/** A search makes many short-lived objects. One that runs away is ended before it takes the machine's memory. */
const ROOM = { maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: 700 };

/** The jobs that `main.ts` knows. */
export type JobName = 'check' | 'class';

/** What to do for each item. Requests and results are plain data. */
export interface Job<Item, Request, Result> {
  readonly name: JobName;
  /** Called only once a thread is free, so that a request may be large. */
  readonly ask: (item: Item) => Request | Promise<Request>;
  /** Given an `Error` if the thread failed, or was ended for taking longer than `seconds`. Others carry on. */
  readonly take: (item: Item, result: Result | Error) => void | Promise<void>;
  readonly seconds?: number;
}

/** How many threads so many items would get. */
export function threadsFor(items: number): number {
  return Math.min(availableParallelism(), MOST_THREADS, items);
}

/** Starts the items in order. Rejects, and starts no more, if `ask` or `take` throws. */
export async function inThreads<Item, Request, Result>(
  items: readonly Item[],
  job: Job<Item, Request, Result>,
): Promise<void> {
  let next = 0;
  const work = async (): Promise<void> => {
    let thread: Worker | undefined;
    try {
      while (next < items.length) {
        const item = items[next++] as Item;
        thread ??= new Worker(join(dirname(fileURLToPath(import.meta.url)), 'main.js'), {
          workerData: job.name,
          resourceLimits: ROOM,
        });
        const result = await answerOf<Result>(thread, await job.ask(item), job.seconds);
        if (result instanceof Error) {
          await thread.terminate();
          thread = undefined;
        }
        await job.take(item, result);
      }
    } finally {
      next = items.length;
      await thread?.terminate();
    }
  };
  await Promise.all(Array.from({ length: threadsFor(items.length) }, work));
}

function answerOf<Result>(thread: Worker, request: unknown, seconds: number | undefined): Promise<Result | Error> {
  return new Promise((resolve) => {
    const settle = (result: Result | Error): void => {
      clearTimeout(timer);
      thread.off('message', settle).off('error', settle);
      resolve(result);
    };
    const giveUp = (): void => settle(new Error(`it took more than ${seconds} s`));
    // A timer cannot wait for longer than about 24 days.
    const timer = seconds === undefined ? undefined : setTimeout(giveUp, Math.min(seconds * 1000, 2 ** 31 - 1));
    thread.on('message', settle).on('error', settle).postMessage(request);
  });
}

/** In a thread: answers each request. */
export function serveJob(port: MessagePort, answer: (request: never) => Promise<unknown>): void {
  // With a thread on each core the compiler has none to spare, and inlining would add a fifth to the time of a class.
  port.once('message', () => setFlagsFromString('--no-turbo-inlining'));
  port.on('message', async (request) => port.postMessage(await answer(request as never)));
}
