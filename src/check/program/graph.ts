/**
 * Plays a program in every way, and keeps the graph of its prompts and turns.
 *
 * It starts by guessing that no variable matters (see `python/machine/heap.ts`), and by knowing no
 * line to type. A pass over the graph in which either is put right only teaches. The graph that is
 * kept comes from a pass in which nothing was.
 */
import { type Instruction, Op } from '../../python/machine/code.js';
import type { Location } from '../../python/machine/errors.js';
import { heap, Needed } from '../../python/machine/heap.js';
import { Machine, type Paused, type Program, type Turn, type TurnEnd } from '../../python/machine/machine.js';
import { locationOf } from '../../python/machine/outside.js';
import { Guesses } from '../../python/machine/state-key.js';
import type { CheckOptions } from '../report.js';
import { Frontier } from './frontier.js';
import { type Line, LineFinder, ODDNESS, type Typed, Vocabulary } from './lines.js';
import { Chance, nextRolls, type Roller } from './luck.js';
import { isPrinted, kindByWords } from './phrases.js';
import { type Played, Scout } from './scout.js';
import type { Literal, ProgramText } from './text.js';

/** A state in which the program waits. The first stands for the program before it has started. */
export interface Stop {
  /** Its place in `stops`. */
  id: number;
  readonly state: Paused | undefined;
  /** A shortest way here ends with this. */
  via: Move | undefined;
  /** One for each different thing that can happen next, but for coming straight back. Absent until they have been tried. */
  moves?: Move[];
  /** Only some of its moves have been tried. No stop of a finished search is so. */
  isPartial?: boolean;
  /** Whether some line leads straight back here. */
  canStay?: boolean;
  /** Whether such a line is answered with the words of a win. */
  winsInPlace?: boolean;
  readonly typed: readonly Typed[];
  /** How many different things were gathered, or done for good, on the way by which it was first met. */
  haul?: number;
}

/** A turn, with the most natural line that gives it. */
export interface Move {
  readonly from: Stop;
  /** Absent at the start, and where only luck decides. */
  line: Line | undefined;
  rolls: readonly number[];
  /** The program's own strings that it printed. */
  said: readonly Literal[];
  /** The end of what it printed. */
  output: string;
  readonly end: Exclude<TurnEnd, { end: 'waiting' }> | undefined;
  readonly to: Stop | undefined;
  /** It met a stand-in, such as the clock, so a real run might not fail where this one does. */
  readonly isInexact: boolean;
}

/** Something that keeps a search from being a proof. */
export interface Gap {
  readonly what: string;
  readonly at?: Location | undefined;
}

/** All the ways to play a program that were found. */
export interface Graph {
  /** Breadth first. */
  readonly stops: readonly Stop[];
  readonly gaveUp?: 'time' | 'memory' | undefined;
  readonly gaps: readonly Gap[];
  readonly vocabulary: Vocabulary;
  /** The strings that were printed in some turn that led straight back, and so tell of no ending. */
  readonly routine: ReadonlySet<Literal>;
  /** The strings that were loaded in any turn. */
  readonly loaded: ReadonlyMap<Instruction, Literal>;
  /** Whether any line made something join a list or come true. */
  readonly hasThings: boolean;
  readonly measure: Machine['measure'];
  /** The machine that the states belong to, for looking into them and for experiments. */
  readonly machine: Machine;
}

const MOST_BYTES = 400 * 1024 * 1024;
const BYTES = { stop: 2500, move: 400 };
/** A game whose states never run out is left after this many of them: in all once it has been won, or else of those that only repeat. */
const MOST_STOPS_IF_GROWING = 1000;
/** The runs of luck that are tried in one turn. */
const MOST_LUCK = 400;
/** What is tried in one state once the search can be no proof, when its time is better spent on going further. */
const SAMPLES = { luck: 8, oddLines: 50 };
/** The scout sets out after this many turns without a win. */
const FIRST_VENTURE = 4000;
/** A search that can be no proof ends when it has met nothing new for this many turns, and for as many as came before. */
const QUIET_TURNS = { won: 4000, notWon: 100_000 };
/** A turn that runs out of steps takes about a second, so the search ends after this many. */
const MOST_EXHAUSTED = 2;
const GOING = /^go (north|south|east|west|up|down)$/i;
const REPLAY = /(?:play again|start over)[^\n]*\s*$/i;
const KEPT_OUTPUT = 1500;

/** Explores a program. With `guesses` that are all exact, nothing is left out of a state. */
export function explorePlays(
  program: Program,
  text: ProgramText,
  options: CheckOptions,
  guesses = new Guesses('unused', (words) => kindByWords([words])?.kind),
): Graph {
  const machine = new Machine(program, { guesses });
  const vocabulary = new Vocabulary(text);
  let best: Pass | undefined;
  for (;;) {
    const pass = new Pass(machine, vocabulary, options);
    const isClean = pass.run();
    if (isClean && !pass.gaveUp) return pass;
    // Every turn of any pass was really played, so the one that got furthest has the most to tell.
    if (!best || (Number(pass.hasSeenWin) - Number(best.hasSeenWin) || pass.stops.length - best.stops.length) >= 0)
      best = pass;
    if (pass.gaveUp) return { ...best, gaveUp: pass.gaveUp };
  }
}

class Pass implements Graph {
  stops: Stop[] = [{ id: 0, state: undefined, via: undefined, typed: [] }];
  readonly gaps: Gap[] = [];
  readonly routine = new Set<Literal>();
  readonly loaded = new Map<Instruction, Literal>();
  readonly measure: Graph['measure'] = (state, name) => this.machine.measure(state, name);
  gaveUp: Graph['gaveUp'];
  hasSeenWin = false;
  hasThings = false;
  private readonly byKey = new Map<string, Stop>();
  private readonly frontier = new Frontier(this.stops[0] as Stop);
  /** The strings that plainly tell of a win or a loss. */
  private readonly verdicts: readonly Literal[];
  private readonly wins: readonly Literal[];
  private lastStay: { stop?: Stop; output?: string } = {};
  private readonly chance = new Chance();
  private readonly scout = new Scout(this.chance);
  /** The moves so far of each partial stop. */
  private readonly ventured = new Map<Stop, Map<unknown, Move>>();
  private turns = 0;
  private nextVenture = FIRST_VENTURE;
  private lastNews = 0;
  private hasRolled = false;
  private bytes = 0;
  private exhausted = 0;

  constructor(
    readonly machine: Machine,
    readonly vocabulary: Vocabulary,
    private readonly options: CheckOptions,
  ) {
    this.verdicts = vocabulary.source.literals.filter(
      ({ text }) => text.trim().includes(' ') && kindByWords([text])?.isPlain,
    );
    this.wins = this.verdicts.filter(({ text }) => kindByWords([text])?.kind === 'win');
    if (!vocabulary.isEnough) this.noteGap('it uses all the letters that I make up words from');
  }

  /** Whether nothing was learnt. A pass that has learnt something goes on for a while, to learn more. */
  run(): boolean {
    const learnt = (): number => heap.corrections + this.vocabulary.learnt;
    let [known, lastLesson, expanded] = [learnt(), -1, 0];
    const { frontier } = this;
    for (let stop = frontier.take(); stop; stop = frontier.take()) {
      if (this.bytes > MOST_BYTES) this.gaveUp = 'memory';
      if (frontier.growing && (this.hasSeenWin ? this.stops.length : frontier.overgrown) > MOST_STOPS_IF_GROWING) {
        const line = frontier.growing.line;
        const cause = line?.oddness === ODDNESS.plain ? `each "${line.text}"` : 'playing on';
        this.noteGap(`${cause} adds to what the game keeps, so its states never run out`);
        break;
      }
      const quiet = Math.max(this.lastNews, QUIET_TURNS[this.hasSeenWin ? 'won' : 'notWon']);
      if (this.gaps.length > 0 && this.turns > this.lastNews + quiet) break;
      if (this.isOver || (lastLesson >= 0 && expanded > 1.5 * lastLesson + 8)) break;
      this.options.onProgress?.({ phase: 'exploring', states: BigInt(this.stops.length) });
      this.expand(stop);
      while (!this.hasSeenWin && !this.isOver && this.turns >= this.nextVenture) this.venture();
      if (learnt() !== known) [known, lastLesson] = [learnt(), expanded];
      expanded++;
    }
    this.sortByDistance();
    this.hasThings = frontier.hasThings;
    const startsItself = this.vocabulary.source.files.some(({ text }) => /\b(subprocess|argv)\b/.test(text));
    if (startsItself && this.stops.length === 1) this.noteGap('it may start itself again in another window');
    return lastLesson < 0 || this.exhausted >= MOST_EXHAUSTED;
  }

  private sortByDistance(): void {
    const sorted = new Set(this.stops.slice(0, 1));
    for (const stop of sorted) {
      for (const move of stop.moves ?? []) {
        if (!move.to || sorted.has(move.to)) continue;
        Object.assign(move.to, { id: sorted.size, via: move });
        sorted.add(move.to);
      }
    }
    this.stops = [...sorted];
  }

  private expand(stop: Stop): void {
    const { state } = stop;
    const prompt = state?.waitsFor === 'line' ? this.vocabulary.promptAt(state.site) : undefined;
    const finder = new LineFinder(this.vocabulary, prompt, stop.typed);
    const keepsCase = state !== undefined && !foldsCase(state.site);
    const moves = this.ventured.get(stop) ?? new Map<unknown, Move>();
    let odd = 0;
    for (const line of prompt ? finder.lines.values() : [undefined]) {
      if (this.gaps.length > 0 && line && line.oddness > ODDNESS.plain && ++odd > SAMPLES.oddLines) continue;
      let rolls: number[] | undefined = [];
      const inOrder: Roller = (_, nth) => rolls?.[nth] ?? 0;
      for (let runs = 0, samples = 0; rolls || samples-- > 0; runs++) {
        const played = this.play(state, line, rolls ? inOrder : this.chance.leaning(), finder);
        if (this.isOver) return;
        if (!played) break;
        if (this.record(stop, moves, played) && line && keepsCase) finder.recase(line);
        if (!rolls) continue;
        const counts = played.turn.rolls;
        rolls = nextRolls(played.rolls, counts);
        if (!rolls) continue;
        const width = counts.reduce((product, count) => product * count);
        if (runs >= MOST_LUCK || width > MOST_LUCK ** 1.5) this.noteGap('one turn has too many rolls to try them all');
        if (this.gaps.length > 0 && Math.max(width, runs) > SAMPLES.luck)
          [rolls, samples] = [undefined, SAMPLES.luck - runs];
      }
    }
    if (finder.shortfall) this.noteGap(finder.shortfall, locationOf(state?.site));
    stop.moves = [...moves.values()];
    if (this.ventured.delete(stop)) stop.isPartial = false;
  }

  /** Lets the scout play from a stop that has got far, and keeps the play if it came to something new. */
  private venture(): void {
    const began = this.turns;
    let from: Stop | undefined = this.frontier.promising(this.chance);
    const isNew = ({ texts }: Turn): boolean => texts.some((each) => !this.loaded.has(each));
    for (const played of this.scout.venture(from, (state, line, roll) => this.play(state, line, roll), isNew)) {
      if (!from) break;
      const moves = this.ventured.get(from) ?? new Map<unknown, Move>();
      const isTried = from.moves && !from.isPartial;
      const known = played.turn.end === 'waiting' && this.byKey.has(played.turn.state.key);
      if (!isTried || !known) this.record(from, moves, played);
      if (!isTried) this.ventured.set(Object.assign(from, { isPartial: true, moves: [] }), moves);
      from.moves = [...new Set([...(from.moves ?? []), ...moves.values()])];
      from = played.turn.end === 'waiting' ? this.byKey.get(played.turn.state.key) : undefined;
    }
    this.nextVenture = this.turns + (this.turns - began + 1) * (this.hasRolled ? 1 : 4);
  }

  private get isOver(): boolean {
    return this.gaveUp !== undefined || this.exhausted >= MOST_EXHAUSTED;
  }

  /** Plays a turn again for as long as that corrects a guess. It can fail only in a pass that is ending, or being thrown away. */
  private play(state: Stop['state'], line: Line | undefined, roller: Roller, finder?: LineFinder): Played | undefined {
    if (this.options.shouldStop?.()) this.gaveUp = 'time';
    this.turns++;
    const rolls: number[] = [];
    const roll: Roller = (count, nth) => {
      rolls[nth] = roller(count, nth);
      return rolls[nth];
    };
    while (!this.isOver) {
      const { corrections } = heap;
      try {
        if (line) finder?.begin(line);
        const turn = this.machine.play(state, { line: line?.text, roll, watcher: finder });
        if (turn.end === 'exhausted' && !finder) this.exhausted++;
        if (rolls.length > 0) [rolls.length, this.hasRolled] = [turn.rolls.length, true];
        return { line, rolls, turn };
      } catch (thrown) {
        if (!(thrown instanceof Needed)) throw thrown;
        if (heap.corrections === corrections) return this.noteGap('a value was lost track of');
      }
    }
    return undefined;
  }

  /** Whether the turn led anywhere. */
  private record(from: Stop, moves: Map<unknown, Move>, played: Played): boolean {
    const { line, rolls, turn } = played;
    for (const { what, at } of turn.inexact) this.noteGap(what, at);
    if (turn.end === 'unsupported' || turn.end === 'exhausted')
      this.noteGap(turn.end === 'exhausted' ? 'one turn does too much work' : `I cannot run ${turn.what}`, turn.at);
    if (turn.end === 'exhausted') this.exhausted++;
    // A thousand misses in a row is no fault of the program's.
    const isFluke = turn.end === 'crashed' && turn.exception === 'RecursionError' && rolls.length > 0;
    if (isFluke) this.noteGap('a run of luck can go on for ever', turn.at);
    if (turn.end === 'waiting' && turn.state.key === from.state?.key) return this.noteStay(from, turn);
    const texts = turn.texts.map((each) => this.literalOf(each));
    // A message may have been put in a variable long before it is printed.
    for (const each of this.verdicts)
      if (turn.output.includes(each.text) && !texts.some(({ text }) => text === each.text)) texts.push(each);
    const printed = (): Literal[] => [...new Set(texts)].filter(({ text }) => isPrinted(text, turn.output));
    let to = turn.end === 'waiting' ? this.byKey.get(turn.state.key) : undefined;

    // Two turns that lead to one state are still two if they say different things, such as a win and a loss.
    let news = '';
    for (const each of texts)
      if (!this.routine.has(each) && each.text.includes(' ') && isPrinted(each.text, turn.output))
        news += ` ${each.line} ${each.text}`;
    const kindOf = (): string =>
      `${to?.id ?? turn.end} ${'at' in turn ? turn.at?.line : ''} ${'exception' in turn ? turn.exception : ''}${news}`;
    const known = to || turn.end !== 'waiting' ? moves.get(kindOf()) : undefined;
    if (known) {
      // Where the verb makes no difference, "go west" reads better than "get west".
      const cost = ({ line, rolls }: Move | Played): number =>
        (line?.oddness ?? 0) +
        rolls.length / 100 -
        (Math.min(line?.text.trim().length ?? 0, 4) + Number(GOING.test(line?.text ?? ''))) / 1000;
      if (cost(played) < cost(known))
        Object.assign(known, { line, rolls, said: printed(), output: endOf(turn.output) });
      return true;
    }
    const [said, output, isInexact] = [printed(), endOf(turn.output), isFluke || turn.inexact.length > 0];
    const move = {
      from,
      line,
      rolls,
      said,
      output,
      end: turn.end === 'waiting' ? undefined : { ...turn, output: '', texts: [] },
      to,
      isInexact,
    };
    this.hasSeenWin ||=
      from.state !== undefined &&
      (turn.end === 'finished'
        ? kindByWords(said.map(({ text }) => text))?.kind === 'win'
        : said.some((each) => this.wins.includes(each)));
    if (turn.end === 'waiting' && !to) {
      const prompt = line && line.oddness >= ODDNESS.madeUp && this.vocabulary.promptAt(from.state?.site as object);
      const kept = prompt ? [{ prompt, line }, ...from.typed.filter((each) => each.prompt !== prompt)] : from.typed;
      const isOdd = (line?.oddness ?? 0) > ODDNESS.plain && moves.size + Number(from.canStay ?? 0) > 0;
      to = { id: this.stops.length, state: turn.state, via: move, typed: kept };
      move.to = to;
      this.stops.push(to);
      this.byKey.set(turn.state.key, to);
      this.bytes += BYTES.stop + turn.state.key.length;
      this.frontier.add(move, turn.texts, isOdd);
      this.scout.learn(move);
    }
    this.bytes += BYTES.move + move.output.length;
    moves.set(kindOf(), move);
    return true;
  }

  private noteStay(stop: Stop, { texts, output }: Turn): false {
    stop.canStay = true;
    // The same few answers are given in every state.
    if (output === this.lastStay.output && stop === this.lastStay.stop) return false;
    this.lastStay = { stop, output };
    const printed = this.verdicts.filter((each) => !this.routine.has(each) && output.includes(each.text));
    for (const instruction of texts) {
      const each = this.literalOf(instruction);
      if (!this.routine.has(each) && !this.verdicts.includes(each) && isPrinted(each.text, output)) printed.push(each);
    }
    // Where another game is offered, a wrong answer may have the ending told again.
    if (printed.length > 0 && !REPLAY.test(output.slice(-150))) for (const each of printed) this.routine.add(each);
    stop.winsInPlace ||= this.wins.some(({ text }) => output.includes(text));
    return false;
  }

  private literalOf(instruction: Instruction): Literal {
    let literal = this.loaded.get(instruction);
    if (!literal) {
      const [file, line, text] = [instruction.code.file as string, instruction.line, instruction.value as string];
      literal = this.verdicts.find((each) => each.file === file && each.line === line && each.text === text) ?? {
        file,
        line,
        text,
      };
      this.loaded.set(instruction, literal);
      this.lastNews = this.turns;
    }
    return literal;
  }

  private noteGap(what: string, at?: Location): undefined {
    if (!this.gaps.some((gap) => gap.what === what)) this.gaps.push({ what, at });
  }
}

/** Whether a prompt is as `input().strip().lower()`, so that the case of what is typed cannot matter. */
function foldsCase(site: Instruction): boolean {
  const { instructions } = site.code;
  for (let at = instructions.indexOf(site) + 1; instructions[at]?.op === Op.GetAttribute; at += 2) {
    if (/^(lower|upper|title|capitalize|casefold)$/.test(instructions[at]?.value as string)) return true;
  }
  return false;
}

/** The moves of a shortest play that ends with this one. */
export function playTo(last: Move | undefined): Move[] {
  const moves: Move[] = [];
  for (let move = last; move; move = move.from.via) moves.push(move);
  return moves.reverse();
}

/** A slice would keep the whole of a huge output alive, so this is a copy. */
function endOf(output: string): string {
  return output.length > KEPT_OUTPUT ? output.slice(-KEPT_OUTPUT).split('').join('') : output;
}
