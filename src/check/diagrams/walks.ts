/**
 * A walk is a command that takes the player to another room, is never refused and changes nothing.
 * Where walks lead from each of some rooms to all the others, whatever can happen in one of them can
 * happen in all, so they form a region and share one set of states.
 *
 * A rule such as "every turn, if health is 0, lose" seems to spoil every walk, though play never
 * goes on with health at 0. So such commands are taken for walks, and the search checks the guess:
 * if a state that it reaches ever upsets one, it starts again without that walk.
 */
import type { Rule } from '../../world/rule.js';
import type { Branch, Command, Commands } from './commands.js';

/** After this many wrong guesses, only commands that are walks in every state count as walks. */
const MOST_WRONG_GUESSES = 4;

/** Whether a branch just moves the player to this room. */
export function justLeadsTo(branch: Branch, room: number | undefined): boolean {
  return branch.outcome === 'turn' && !branch.writes && branch.to === room;
}

/** Tells walks from other commands. */
export class Walks {
  private readonly everyTurn: ReadonlySet<Rule>;
  private readonly upset = new Set<Command>();
  private wrongGuesses = 0;

  constructor(
    everyTurn: readonly Rule[],
    private readonly commands: Commands,
  ) {
    this.everyTurn = new Set(everyTurn);
  }

  /** The walks that leave a room, each with the room that it leads to. */
  from(room: number): [Command, number][] {
    return this.commands.in(room).flatMap((command): [Command, number][] => {
      const to = command.branches.find((branch) => branch.to !== room && justLeadsTo(branch, branch.to))?.to;
      return to !== undefined && this.isWalk(command, to) ? [[command, to]] : [];
    });
  }

  /** Notes that these commands turned out not to be walks. */
  reject(commands: readonly Command[]): void {
    for (const command of commands) this.upset.add(command);
    this.wrongGuesses++;
  }

  private isWalk(command: Command, to: number): boolean {
    const others = command.branches.filter((branch) => !justLeadsTo(branch, to));
    if (command.complete && others.length === 0) return true;
    if (this.upset.has(command) || this.wrongGuesses >= MOST_WRONG_GUESSES) return false;
    return others.every(
      ({ outcome, sightings }) => outcome !== 'free' && sightings.rules.some((rule) => this.everyTurn.has(rule)),
    );
  }
}
