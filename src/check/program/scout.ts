/**
 * Plays on alone and by chance, while a long search has yet to see a win. Trying every line and every
 * roll in each state never gets to the end of a fight of twenty rounds, and one play soon does. A play
 * that comes to something new joins the graph, and the search goes on from there.
 */
import type { Instruction } from '../../python/machine/code.js';
import type { Paused, Turn } from '../../python/machine/machine.js';
import type { Move, Stop } from './graph.js';
import { type Line, ODDNESS } from './lines.js';
import type { Chance, Roller } from './luck.js';

/** A turn that was played, with what it was given. */
export interface Played extends Pick<Move, 'line' | 'rolls'> {
  readonly turn: Turn;
}

type Player = (state: Paused, line: Line | undefined, roll: Roller) => Played | undefined;

/** The moves of one play, and the lines that are tried for each before the play is given up. */
const MOST_MOVES = 250;
const MOST_TRIES = 30;
const MOST_ODD_LINES = 6;

export class Scout {
  /** By prompt: the lines that have led somewhere. */
  private readonly lines = new Map<Instruction, Line[]>();

  constructor(private readonly chance: Chance) {}

  /** Call with each move that leads to a new stop. */
  learn({ from, line }: Move): void {
    if (!line || !from.state) return;
    const known = this.lines.get(from.state.site) ?? [];
    const isWanted = line.oddness === ODDNESS.plain || known.length < MOST_ODD_LINES;
    if (isWanted && !known.some(({ text }) => text === line.text)) this.lines.set(from.state.site, [...known, line]);
  }

  /** A play from a stop up to its first new turn. It is empty if there was none. */
  venture(from: Stop, play: Player, isNew: (turn: Turn) => boolean): Played[] {
    const { chance } = this;
    const played: Played[] = [];
    const seen = new Set([from.state?.key]);
    const [patience, isPlain] = [chance.below(10), chance.below(4) > 0];
    let [state, roll, tries] = [from.state, chance.leaning(), 0];
    let last: Line | undefined;
    while (state && played.length < MOST_MOVES && tries < MOST_TRIES) {
      const lines: (Line | undefined)[] = state.waitsFor === 'line' ? (this.lines.get(state.site) ?? []) : [undefined];
      // One line is often wanted many times over, as "attack" is.
      const isRepeated = tries === 0 && lines.includes(last) && chance.below(10) < patience;
      const plain = isPlain && tries < MOST_TRIES / 2 ? lines.filter((each) => each?.oddness === ODDNESS.plain) : [];
      const line = isRepeated ? last : chance.pick(plain.length > 0 ? plain : lines);
      const next = lines.length > 0 ? play(state, line, roll) : undefined;
      if (!next) break;
      const { turn } = next;
      const isOnward = turn.end === 'waiting' && !seen.has(turn.state.key);
      if ((isOnward || turn.end !== 'waiting') && isNew(turn)) return [...played, next];
      if (turn.end === 'waiting' && isOnward) {
        played.push(next);
        seen.add(turn.state.key);
        [state, tries, last] = [turn.state, 0, line ?? last];
      } else {
        tries++;
        if (next.rolls.length > 0 && tries > 2) roll = chance.leaning();
      }
    }
    return [];
  }
}
