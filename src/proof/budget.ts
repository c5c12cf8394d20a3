/** Keeps the search within its time and memory. Running out unwinds the whole search with one exception. */

/** Thrown from wherever the search happens to be when it must stop. */
export class OutOf extends Error {
  constructor(readonly resource: 'time' | 'memory') {
    super(`The search ran out of ${resource}.`);
  }
}

/** How much work is done between two questions to `shouldStop`: about a millisecond's worth. */
const WORK_PER_QUESTION = 5000;

/** Counts work, and asks now and then whether to stop. One unit is about the cost of making one node. */
export class Budget {
  private untilQuestion = 0;

  constructor(private shouldStop: () => boolean) {}

  /** Notes work done. Throws `OutOf` once time is up. */
  spend(work: number): void {
    this.untilQuestion -= work;
    while (this.untilQuestion < 0) {
      this.checkTime();
      this.untilQuestion += WORK_PER_QUESTION;
    }
  }

  /** Throws `OutOf` if time is up. */
  checkTime(): void {
    if (this.shouldStop()) throw new OutOf('time');
  }

  /** Allows `work` more units whatever the time, and none after them: enough to sum up what was found. */
  allowOnly(work: number): void {
    this.untilQuestion = work;
    this.shouldStop = () => true;
  }
}

/** What ran out, if that is what `error` means. A full call stack and a refused allocation both count as memory. */
export function shortageOf(error: unknown): 'time' | 'memory' | undefined {
  if (error instanceof OutOf) return error.resource;
  // Firefox reports a full call stack as an InternalError, and the other engines as a RangeError.
  if (error instanceof RangeError || (error instanceof Error && error.name === 'InternalError')) return 'memory';
  return undefined;
}

/** The result of `work`, or undefined if time or memory runs out first. */
export function ifAffordable<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (shortageOf(error)) return undefined;
    throw error;
  }
}
