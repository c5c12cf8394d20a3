/** Reads the room and the things held in each state that a search has met, and so what each move does to them. */
import type { Frame } from '../../../python/machine/interpreter.js';
import { Machine, type Turn } from '../../../python/machine/machine.js';
import type { PyValue } from '../../../python/machine/values.js';
import type { TreeNode } from '../../../python/syntax/tree.js';
import { type Table, tablesIn } from '../../../read/python/table.js';
import { scopesOf } from '../../../read/python/values.js';
import { directionTyped } from '../../../read/python/words.js';
import type { Written } from '../../../read/python/written.js';
import { groupBy } from '../../../world/lists.js';
import type { FoundEnding } from '../endings.js';
import type { Move, Stop } from '../graph.js';
import { ODDNESS } from '../lines.js';
import type { ProgramProof } from '../prove.js';
import { type Bag, findBag, gained, namesOf } from './bag.js';
import { findPlace, NOWHERE, type Place } from './place.js';
import { Tracer } from './trace.js';
import { Sample, spread } from './variables.js';

/** What one move does. */
export interface Deed {
  readonly move: Move;
  readonly from: string;
  /** Where the player is afterwards, or as the game ends. */
  readonly to: string;
  /** What was held before it. */
  readonly held: readonly string[];
  readonly gains: readonly string[];
  /** The direction that was typed for it, though a question may have come between. */
  readonly direction: string | undefined;
  readonly ending: FoundEnding | undefined;
}

/** A state, as the map sees it. */
export interface Visit {
  readonly stop: Stop;
  readonly room: string | undefined;
  readonly held: readonly string[];
}

/** More states than this tell nothing new of a map. */
const MOST_STATES = 4000;
const MOST_SETUP_STEPS = 500_000;

/** What the states of a program show of its map. */
export class Survey {
  readonly place: Place;
  readonly bag: Bag | undefined;
  readonly table: Table | undefined;
  /** Whether moves go by the table. One that is only shown does not count. */
  readonly followsTable: boolean;
  readonly tracer: Tracer;
  readonly visits = new Map<Stop, Visit>();
  readonly deeds: Deed[] = [];
  /** The value that the bag holds for each name. */
  readonly things = new Map<string, PyValue>();
  readonly wins: ReadonlySet<FoundEnding | undefined>;
  /** Whether some play ends in an exception, which may hide what lies beyond. */
  readonly crashes: boolean;
  /** Whether every state that was met has had its lines tried, and has been read. */
  readonly isWhole: boolean;
  private readonly endings = new Map<Move, FoundEnding>();

  constructor(
    readonly proof: ProgramProof,
    readonly written: Written,
  ) {
    const { graph, program } = proof;
    for (const ending of proof.endings) for (const move of ending.moves) this.endings.set(move, ending);
    const playing = this.playing();
    const sample = new Sample(graph, playing, (move) => this.endsPlay(move));
    const tables = this.tablesOf(playing);
    const readings = (tables.length > 0 ? tables : [undefined]).map((table) => {
      const place = findPlace(sample, table, written);
      return { table, ...((table && this.following(table, place, sample)) ?? { place, followsTable: false }) };
    });
    const best = readings.find(({ followsTable }) => followsTable) ?? (readings[0] as (typeof readings)[0]);
    ({ table: this.table, place: this.place, followsTable: this.followsTable } = best);
    this.crashes = graph.stops.some(({ moves }) =>
      moves?.some(
        ({ end, line }) =>
          end?.end === 'crashed' && (line?.oddness ?? 0) <= ODDNESS.recased && !/^\S+$|item/i.test(line?.text ?? ''),
      ),
    );
    this.bag = findBag(sample, this.place);
    this.tracer = new Tracer(graph.machine, program.file, this.place, this.bag);
    this.isWhole =
      !graph.gaveUp && playing.length <= MOST_STATES && playing.every(({ moves, isPartial }) => moves && !isPartial);
    this.walk(this.someOf(playing));
    this.wins = this.winsAmong(proof.endings);
  }

  /** The endings that the map takes for wins. Where no words tell of one, it is the one that takes the most things. */
  private winsAmong(endings: readonly FoundEnding[]): Set<FoundEnding | undefined> {
    const wins = endings.filter(({ kind, isDoubted }) => kind === 'win' || isDoubted);
    const least = new Map<FoundEnding, number>();
    for (const { ending, held, gains } of this.deeds)
      if (ending?.kind === 'unclear' && ending.text)
        least.set(ending, Math.min(least.get(ending) ?? Infinity, held.length + gains.length));
    const [[hardest, count = 0] = [], [, next = 0] = []] = [...least].sort((a, b) => b[1] - a[1]);
    return new Set(wins.length === 0 && count > Math.max(1, next) ? [hardest] : wins);
  }

  /** Whether a turn tells of a win, or else of a loss. */
  tells(turn: Turn, kind: 'win' | 'loss'): boolean {
    const own = this.proof.endings.filter(
      (ending) => ending.text !== '' && (this.wins.has(ending) ? 'win' : ending.kind) === kind,
    );
    const output = turn.output.replace(/\s+/g, ' ');
    return own.some(
      ({ text, line }) =>
        output.includes(text) ||
        turn.texts.some((each) => each.line === line && String(each.value).includes('{') && text.includes('{')),
    );
  }

  private endsPlay(move: Move): boolean {
    return this.endings.has(move) && !this.endings.get(move)?.playsOn;
  }

  /** The states of a first game, the nearest first. */
  private playing(): Stop[] {
    const stops = new Set(this.proof.graph.stops.slice(0, 1));
    for (const { moves = [] } of stops)
      for (const move of moves) if (move.to && !this.endsPlay(move)) stops.add(move.to);
    return [...stops].slice(1);
  }

  /** Of a large graph: its first states, some from all over it, and those on the way to each ending. */
  private someOf(playing: readonly Stop[]): readonly Stop[] {
    if (playing.length <= MOST_STATES) return playing;
    const kept = new Set(spread(playing, MOST_STATES));
    for (const { moves } of this.proof.endings)
      for (let move = moves[0]; move; move = move.from.via) kept.add(move.from);
    return playing.filter((stop) => kept.has(stop));
  }

  /** The tables as they first stand. If the program does not get so far, its assignments alone are run. */
  private tablesOf(playing: readonly Stop[]): Table[] {
    const { graph, program } = this.proof;
    for (const [{ state }] of groupBy(playing.slice(0, 200), (stop) => stop.state?.site).slice(0, 6)) {
      const tables = state ? tablesIn(scopesOf(graph.machine.visit(state))) : [];
      if (tables.length > 0) return tables;
    }
    const data = this.written.all('assign', 'annotated', 'return').flatMap((node, at) => {
      const [target] = node.kind === 'assign' ? node.targets : node.kind === 'annotated' ? [node.target] : [];
      const name = target && 'name' in target ? target.name : `rooms_${at}`;
      const isData = node.value && /^(dict|list|constant|tuple)$/.test(node.value.kind);
      return node.value && isData ? `try: ${name} = ${dataIn(node.value, this.written)}\nexcept: pass\n` : [];
    });
    const texts = [...(playing.length === 0 ? [program.text] : []), ...(playing.length < 4 ? [data.join('')] : [])];
    for (const text of texts) {
      let last: object | undefined;
      const observe = ({ code }: { code: { file: string | undefined } }, frame: object): void => {
        if (code.file !== undefined) last = frame;
      };
      new Machine({ ...program, text }, { steps: MOST_SETUP_STEPS }).play(undefined, { probe: { observe } });
      const tables = last ? tablesIn(scopesOf(last as Frame)) : [];
      if (tables.length > 0) return tables;
    }
    return [];
  }

  /** A table is followed if the moves agree with it, or if one leads elsewhere once its exit is changed. So is one in which nobody moves. */
  private following(table: Table, place: Place, sample: Sample): { place: Place; followsTable: true } | undefined {
    const [rooms = new Map<Stop, undefined>()] = sample.read([place], ({ read }, top) => read(top));
    const moving = sample.moves.flatMap((move) => {
      const [from, to] = [rooms.get(move.from), rooms.get(move.to)];
      if (from === undefined || to === undefined || from === to) return [];
      const exits = table.rooms.get(from)?.exits.filter((exit) => exit.to === to) ?? [];
      return { move, from, to, exits, direction: directionTyped(move.line?.text ?? '') };
    });
    // A room that works under other capitals is the same room.
    const lowered = new Map([...table.rooms.values()].map((room) => [room.name.toLowerCase(), room]));
    for (const { from, to } of moving) {
      const room = table.rooms.has(from) ? undefined : lowered.get(from.toLowerCase());
      if (room?.exits.some((exit) => exit.to === to) && place.kind === 'variable') table.names.set(from, room.name);
    }
    const trials = moving.filter(({ exits }) => exits.length > 0);
    if (trials.length === 0) {
      if (place.kind !== 'prompt' && moving.filter(({ direction }) => direction).length > 1) return undefined;
      return {
        place:
          [...rooms.values()].some((room) => table.rooms.has(room ?? '')) || (moving.length === 0 && place.path)
            ? place
            : NOWHERE,
        followsTable: true,
      };
    }
    const tracer = new Tracer(this.proof.graph.machine, this.proof.program.file, place, undefined);
    const isFollowed =
      (!this.proof.isComplete && moving.every(({ direction, exits }) => !direction || exits.length > 0)) ||
      trials.slice(0, 3).some(({ move, exits, to }) => {
        const prepare = (): void => {
          for (const { cell } of exits) cell.owner.write()[cell.at] = null;
        };
        return !tracer.trace(move, { prepare }).steps.some(({ room }) => room === to);
      });
    return isFollowed ? { place, followsTable: true } : undefined;
  }

  private visit(stop: Stop): Visit {
    let visit = this.visits.get(stop);
    if (!visit) {
      const top = stop.state && this.proof.graph.machine.visit(stop.state);
      const things = (top && this.bag?.read(top)) ?? [];
      const held = namesOf(things);
      for (const [at, name] of held.entries()) if (!this.things.has(name)) this.things.set(name, things[at] as PyValue);
      visit = { stop, room: top && this.place.read(top), held };
      this.visits.set(stop, visit);
    }
    return visit;
  }

  private walk(stops: readonly Stop[]): void {
    const traced = new Map<string, { room: string | undefined; gains: string[] }>();
    const directions = new Map<Stop, string | undefined>();
    for (const stop of stops) {
      const { room: from, held } = this.visit(stop);
      if (from === undefined) continue;
      for (const move of stop.moves ?? []) {
        const ending = this.endings.get(move);
        const direction =
          directionTyped(typedFor(move) ?? (move.line?.oddness === ODDNESS.recased ? '' : (move.line?.text ?? ''))) ??
          directions.get(stop);
        if (
          ending?.kind === 'quit' ||
          (!ending && !move.to && (!direction || (move.line?.oddness ?? 0) > ODDNESS.recased))
        )
          continue;
        if (move.to && !this.endsPlay(move)) {
          const after = this.visit(move.to);
          if (after.room === from && move.to.via === move && move.to.state?.site !== stop.state?.site)
            directions.set(move.to, direction);
          this.deeds.push({
            move,
            from,
            to: after.room ?? from,
            held,
            gains: gained(held, after.held),
            direction,
            ending,
          });
          continue;
        }
        const key = `${from}\n${stop.state?.site.line}\n${move.line?.text}\n${ending?.line}`;
        if (!traced.has(key)) traced.set(key, this.lastOf(move, held, ending));
        const { room: to = from, gains = [] } = traced.get(key) ?? {};
        // A game may end at the door of a room, without going in.
        const exit =
          to === from && direction
            ? this.table?.rooms.get(from)?.exits.find((each) => each.direction === direction)
            : undefined;
        const isAtDoor = exit && ending && stop.moves?.some((other) => other.to);
        this.deeds.push({ move, from, to: isAtDoor ? exit.to : to, held, gains, direction, ending });
      }
    }
  }

  /** Where the player is, and what they have just taken, as a turn tells of the end. */
  private lastOf(
    move: Move,
    held: readonly string[],
    ending: FoundEnding | undefined,
  ): { room: string | undefined; gains: string[] } {
    if (this.place.kind === 'prompt') return { room: ending?.line ? `line ${ending.line}` : undefined, gains: [] };
    const { steps } = this.tracer.trace(move);
    const start = ending?.text.slice(0, 20).trim();
    const step = steps.findLast(({ text }) => start && text.includes(start)) ?? steps.at(-1);
    return { room: step?.room, gains: gained(held, step?.held ?? []) };
  }
}

/** The command of a move, in small letters. Absent where any line does the same, as "North" does beside a "north" that works. */
export function typedFor({ line, from }: Move): string | undefined {
  const text = line?.text.toLowerCase();
  const isTwin = ({ line: other }: Move): boolean =>
    other?.text.toLowerCase() === text && other?.oddness === ODDNESS.plain;
  return line && (line.oddness === ODDNESS.plain || (line.oddness < ODDNESS.blank && !from.moves?.some(isTwin)))
    ? text
    : undefined;
}

/** The code of a value, with `None` for each part of it that is not plain data. */
function dataIn(node: TreeNode | undefined, written: Written): string {
  const inner = (part: TreeNode | undefined): string => dataIn(part, written);
  if (node?.kind === 'dict') return `{${node.pairs.map(({ key, value }) => `${inner(key)}: ${inner(value)}`).join()}}`;
  if (node?.kind === 'list' || node?.kind === 'tuple') return `[${node.items.map(inner).join()}]`;
  return node?.kind === 'constant' || node?.kind === 'name' ? `(${written.text.slice(node.from, node.to)})` : 'None';
}
