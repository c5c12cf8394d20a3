/**
 * Keeps a search within its time and memory. Every loop that grows with the model calls `spend`, and
 * whatever it stores is paid for with `allocate` or `borrow`. Running out unwinds the stage under way
 * with one exception, so a stage must record a result only once it is certain.
 */

/** Thrown from wherever the search happens to be when it must stop. */
export class OutOf extends Error {
  constructor(readonly resource: 'time' | 'memory') {
    super(`The search ran out of ${resource}.`);
  }
}

/** How much work is done between two questions to `shouldStop`: about a millisecond's worth. */
export const WORK_PER_QUESTION = 5000;
/** What a later stage may add to the limits: a tenth of a second or so of work, and a share of the memory. */
const OVERTIME = 500_000;
const SPARE_MEMORY = 0.02;
const MAX_BYTES = 512 * 1024 * 1024;

/** The work of each read or mark by a model's step. They are all that shows how long a step was. */
export const WORK_PER_ACCESS = 1 / 6;

/** What the results take. Their actions count for much, because the caller replays and prints each. */
export const RESULT_BYTES = { action: 200, trap: 300 };

/** Counts work and memory. One unit of work is about the cost of making one node of a diagram. */
export class Budget {
  /** What ran out first, if any stage was cut short. */
  gaveUp: OutOf['resource'] | undefined;
  private untilQuestion = 0;
  private isTimeUp = false;
  private overtime = 0;
  private allocated = 0;
  private borrowed = 0;

  constructor(
    private readonly shouldStop: () => boolean,
    private maxBytes = MAX_BYTES,
  ) {}

  /** Notes work done. Throws `OutOf` once time is up and no overtime is left. */
  spend(work: number): void {
    this.untilQuestion -= work;
    while (this.untilQuestion < 0) this.ask();
  }

  /** Pays for memory that is kept to the end. Throws `OutOf`, and charges nothing, if there is not enough. */
  allocate(bytes: number): void {
    if (this.allocated + this.borrowed + bytes > this.maxBytes) throw new OutOf('memory');
    this.allocated += bytes;
  }

  /** Pays for memory that is kept until `repay`, or until the `temporarily` around it ends. */
  borrow(bytes: number): void {
    this.allocate(bytes);
    this.allocated -= bytes;
    this.borrowed += bytes;
  }

  /** Notes that all borrowed memory has been let go. */
  repay(): void {
    this.borrowed = 0;
  }

  /** Runs `work`, and then notes that what it borrowed has been let go. */
  temporarily<T>(work: () => T): T {
    const { borrowed } = this;
    try {
      return work();
    } finally {
      this.borrowed = borrowed;
    }
  }

  /**
   * Runs one stage of a search. The first finds states, and stops as soon as anything runs out. The others read
   * results from those, so each gets a little more time and memory, and so does all that comes after the last.
   */
  stage<T>(work: () => T): T | undefined {
    const result = this.ifAffordable(work);
    this.overtime = OVERTIME;
    this.untilQuestion = Math.max(0, this.untilQuestion);
    this.maxBytes = Math.max(this.maxBytes, (1 + SPARE_MEMORY) * (this.allocated + this.borrowed));
    return result;
  }

  /** The result of `work`, or undefined if time or memory runs out first. */
  ifAffordable<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      // A full call stack or a refused allocation is a RangeError, but Firefox calls the first an InternalError.
      const isMemory = error instanceof RangeError || (error instanceof Error && error.name === 'InternalError');
      if (!(error instanceof OutOf || isMemory)) throw error;
      this.gaveUp ??= error instanceof OutOf ? error.resource : 'memory';
      return undefined;
    }
  }

  /** Each of some states with its index. Origins may be many and long, and be made only as they are read. */
  *each<State>(states: readonly State[]): Generator<[number, State]> {
    for (const [index, state] of states.entries()) {
      this.spend(1 + (Array.isArray(state) ? state.length / 4 : 0));
      yield [index, state];
    }
  }

  private ask(): void {
    this.isTimeUp ||= this.shouldStop();
    if (this.isTimeUp) this.overtime -= WORK_PER_QUESTION;
    if (this.overtime < 0) throw new OutOf('time');
    this.untilQuestion += WORK_PER_QUESTION;
  }
}
