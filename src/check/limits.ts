/**
 * Keeps what follows a search within the time and the memory of a check.
 *
 * A pass that is linear in the size of the game always runs. Whatever takes that long for each of
 * many things, such as tracing a hole or playing a walkthrough, goes through `Limits.map`, which
 * stops when something runs out and sets `gaveUp`. A report with `gaveUp` says so, and is never sound.
 */
import { allRules } from '../world/walk.js';
import type { World } from '../world/world.js';
import type { CheckOptions } from './report.js';

/**
 * Once time is up, each pass may still work on this many parts of a game, so that a small game's report is whole. If
 * the passes shared it, tracing the soft locks would leave nothing for telling them.
 */
const OVERTIME = 20_000;

/** The commands that a report may hold. Nothing else in it can grow faster than the game. */
const MOST_COMMANDS = 2_000_000;

/** How many rooms, exits, things and rules a game has. */
export function sizeOf(world: World): number {
  return world.rooms.reduce((sum, { exits }) => sum + 1 + exits.length, world.things.length + allRules(world).length);
}

/** What one check has left. */
export class Limits {
  /** What ran out in work that had to be finished. */
  gaveUp: 'time' | 'memory' | undefined;
  /** Whether time is up. */
  readonly shouldStop: () => boolean;
  protected size: number;
  private overtime = OVERTIME;
  private commands = 0;
  /** How many passes are under way. One inside another lives on the overtime of the outer. */
  private depth = 0;

  constructor({ shouldStop = () => false }: CheckOptions, size = 1) {
    this.shouldStop = shouldStop;
    this.size = size;
  }

  /** What must have run out, when some work could not be done. */
  get shortage(): 'time' | 'memory' {
    return this.shouldStop() ? 'time' : 'memory';
  }

  /** The result of `work` on as many items as the limits allow. The first is always done, so no kind of hole is lost. */
  map<Item, Result>(items: readonly Item[], work: (item: Item) => Result): Result[] {
    const results: Result[] = [];
    if (this.depth++ === 0) this.overtime = OVERTIME;
    for (const item of items) {
      if (results.length > 0 && this.isSpent()) {
        this.gaveUp ??= this.shortage;
        break;
      }
      results.push(work(item));
    }
    this.depth--;
    return results;
  }

  /** Counts the commands of a walkthrough or a replay against the memory, and hands them back. */
  keep(commands: string[]): string[] {
    this.commands += commands.length;
    return commands;
  }

  private isSpent(): boolean {
    if (this.shouldStop()) this.overtime -= this.size;
    return this.overtime < 0 || this.commands > MOST_COMMANDS;
  }
}
