/**
 * Which stop to try next. The order makes no difference to a search that finishes. One that cannot
 * finish should still have played the game to its end, so a stop at which something has happened for
 * the first time goes first. Half of the other work goes to those that have got furthest, and half to all.
 *
 * How far a stop has got is the number of different things that have happened on the way to it: a
 * message is printed, "Rope" joins a list, `door_open` becomes true. Walking in a circle adds none, and
 * to put the rope down again takes one away.
 */
import type { Instruction } from '../../python/machine/code.js';
import type { Paused } from '../../python/machine/machine.js';
import { Collection, type HeapObject, PyDict, Scope, TYPES } from '../../python/machine/values.js';
import type { Move, Stop } from './graph.js';
import { ODDNESS } from './lines.js';
import type { Chance } from './luck.js';

/** Stops that it takes an odd line or a repeated run of lines to get to have one turn in this many. */
const UNLIKELY_SHARE = 16;
const NOVELTY = 4;
/** A number that rises is an event up to this, as when items are counted. A score would be one for ever. */
const LARGEST_COUNT = 20;
/** The longest run of moves that is looked for over and over at the end of a play. */
const LONGEST_RUN = 8;
/** A run that makes the state longer this many times in a row is taken to do so for ever. */
const GROWTHS = 4;

interface Progress {
  /** A bit for each event. */
  readonly events: bigint;
  readonly count: number;
  readonly isUnlikely: boolean;
  /** How many more moves without a choice, such as rolls, still count as part of something new. */
  readonly novelty: number;
}

class Queue {
  private readonly stops: Stop[] = [];
  private next = 0;

  get isEmpty(): boolean {
    return this.next === this.stops.length;
  }

  add(stop: Stop): void {
    this.stops.push(stop);
  }

  take(): Stop | undefined {
    return this.isEmpty ? undefined : this.stops[this.next++];
  }
}

/** Queues, by the number of events. */
class Levels {
  private readonly queues: (Queue | undefined)[] = [];
  private turn = 0;

  add(stop: Stop, level: number): void {
    this.queues[level] ??= new Queue();
    this.queues[level].add(stop);
  }

  furthest(): Stop | undefined {
    return this.queues.findLast((queue) => queue && !queue.isEmpty)?.take();
  }

  inRotation(): Stop | undefined {
    for (let left = this.queues.length; left > 0; left--) {
      this.turn = (this.turn + 1) % this.queues.length;
      const stop = this.queues[this.turn]?.take();
      if (stop) return stop;
    }
    return undefined;
  }
}

/** The stops that have been met and not yet tried. */
export class Frontier {
  /** A move that, each time it is made again, adds to what the game keeps, as "get rope" may. */
  growing: Move | undefined;
  /** How many of the stops that were handed out lie past such a move. */
  overgrown = 0;
  /** Whether there has been a gain other than a count's, which may only be the number of a room. */
  hasThings = false;
  private readonly progress = new Map<Stop, Progress>();
  private readonly bits = new Map<unknown, bigint>();
  private readonly novel = new Queue();
  private readonly likely = new Levels();
  private readonly unlikely = new Levels();
  private readonly endless = new Queue();
  /** Those at which something happened for the first time, or more had happened than at any before. */
  private readonly landmarks: Stop[] = [];
  private mostEvents = 0;
  /** By the word for a thing: where the first list that it joined was made. */
  private readonly holders = new Map<string, unknown>();
  private taken = 0;

  constructor(first: Stop) {
    this.likely.add(first, 0);
    this.landmarks.push(first);
  }

  /** Adds the stop that a move has led to. `isOdd` says that a player would hardly make that move. */
  add(move: Move, texts: readonly Instruction[], isOdd: boolean): void {
    const stop = move.to as Stop;
    let { events = 0n, count = 0, isUnlikely = false, novelty = 0 } = this.progress.get(move.from) ?? {};
    const { changes, losses } = eventsOf(stop.state as Paused, this.holders);
    stop.haul = move.from.haul ?? 0;
    let isGain = false;
    const known = this.bits.size;
    for (const event of [...texts, ...changes.keys()]) {
      const bit = this.bits.get(event) ?? 1n << BigInt(this.bits.size);
      this.bits.set(event, bit);
      if ((events & bit) !== 0n) continue;
      [events, count] = [events | bit, count + 1];
      isGain ||= changes.get(event) === true;
      this.hasThings ||= changes.get(event) === true && move.line !== undefined && !/ \d+$/.test(event as string);
    }
    for (const bit of losses.map((event) => this.bits.get(event) ?? 0n))
      if ((events & bit) !== 0n) [events, count] = [events ^ bit, count - 1];
    if (isGain && move.line) stop.haul++;
    if (this.bits.size > known || count > this.mostEvents || move.from.id === 0) this.landmarks.push(stop);
    this.mostEvents = Math.max(this.mostEvents, count);
    isUnlikely ||= isOdd;
    const isChoice = move.line?.oddness === ODDNESS.plain;
    novelty = isOdd ? 0 : this.bits.size > known ? NOVELTY : isChoice ? 0 : novelty - 1;
    this.progress.set(stop, { events, count, isUnlikely, novelty });
    if (isGrowth(move)) {
      if (!this.growing?.line || (move.line?.oddness ?? Infinity) < this.growing.line.oddness) this.growing = move;
      this.endless.add(stop);
    } else if (novelty > 0 && !isUnlikely) this.novel.add(stop);
    else (isUnlikely ? this.unlikely : this.likely).add(stop, count);
  }

  /** A stop to play on from: the one that has got furthest, of a few landmarks. */
  promising(chance: Chance): Stop {
    const few = Array.from({ length: 1 + chance.below(8) }, () => chance.pick(this.landmarks) as Stop);
    const countOf = (stop: Stop): number => this.progress.get(stop)?.count ?? 0;
    return few.reduce((best, each) => (countOf(each) > countOf(best) ? each : best));
  }

  take(): Stop | undefined {
    const { likely, unlikely } = this;
    const turn = this.taken++ % UNLIKELY_SHARE;
    const [first, second] = turn === UNLIKELY_SHARE - 1 ? [unlikely, likely] : [likely, unlikely];
    const from = (levels: Levels): Stop | undefined => (turn % 2 === 0 ? levels.furthest() : levels.inRotation());
    const stop = (turn % 4 < 3 ? this.novel.take() : undefined) ?? from(first) ?? from(second) ?? this.novel.take();
    if (!stop && !this.endless.isEmpty) this.overgrown++;
    return stop ?? this.endless.take();
  }
}

/** What the turn that led to a state did to the values that matter, and whether each was a gain: something joined a list, or came true. */
function eventsOf({ changes, values }: Paused, holders: Map<string, unknown>) {
  const events = new Map<unknown, boolean>();
  const losses: string[] = [];
  const isHolder = (object: HeapObject, word: string): boolean => {
    const holder = object instanceof Collection && object.site;
    if (holder && !holders.has(word)) holders.set(word, holder);
    return !holder || holders.get(word) === holder;
  };
  for (const [object, before, after] of changes) {
    if (object.type === TYPES.frame && !(object instanceof Scope)) continue;
    const label = object instanceof Scope ? object.code.name : object instanceof PyDict ? nameOf(before) : '';
    const hasSlots = object instanceof Scope || (object instanceof PyDict && before.length === after.length);
    for (const [at, value] of after.entries()) {
      const old = before[at];
      if (value === old || (!hasSlots && before.includes(value))) continue;
      if (values.some(([owner, slot]) => owner === object && slot === at)) continue;
      if (!isHolder(object, wordFor(value))) continue;
      const isCount = typeof value === 'number' && value <= LARGEST_COUNT && !(typeof old === 'number' && old > value);
      const isGain = hasSlots
        ? (old === false && value === true) || (typeof old === 'number' && value === old + 1)
        : !(object instanceof PyDict);
      if (typeof value !== 'number' || isCount) events.set(`${label} ${hasSlots ? at : '+'} ${wordFor(value)}`, isGain);
    }
    if (after.length < before.length)
      for (const word of before.filter((value) => !after.includes(value)).map(wordFor)) {
        if (object instanceof Collection && holders.get(word) === object.site) losses.push(` + ${word}`);
        else events.set(`${label} - ${word}`, false);
      }
  }
  return { changes: events, losses };
}

/** The first text among a dict's values, which tells one room or item from the next. */
function nameOf(data: HeapObject['data']): string {
  return String(data.find((value, at) => at % 2 === 1 && typeof value === 'string') ?? data[0]);
}

function wordFor(value: HeapObject['data'][number]): string {
  if (typeof value !== 'object' || value === null) return String(value).slice(0, 30);
  const { attributes, data } = value as Partial<HeapObject>;
  return value instanceof PyDict || attributes ? nameOf((attributes?.data ?? data) as HeapObject['data']) : '';
}

/** Whether a play ends with one run of moves over and over, each time with a longer state than the last. */
function isGrowth(last: Move): boolean {
  const moves: Move[] = [];
  for (let move: Move | undefined = last; move && moves.length <= LONGEST_RUN * GROWTHS; move = move.from.via)
    moves.push(move);
  const size = (at: number): number => moves[at]?.to?.state?.key.length ?? Infinity;
  for (let run = 1; run <= LONGEST_RUN; run++) {
    let at = 0;
    while (at < run * GROWTHS && size(at) > size(at + run) && (at < run || isSameMove(moves[at], moves[at - run])))
      at++;
    if (at === run * GROWTHS) return true;
  }
  return false;
}

function isSameMove(a: Move | undefined, b: Move | undefined): boolean {
  return a?.line?.text === b?.line?.text && a?.to?.state?.site === b?.to?.state?.site;
}
