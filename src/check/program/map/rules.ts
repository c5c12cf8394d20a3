/** How a program is lost and won, in the terms of its map. The count is found by playing the deciding turn with more and more in the bag. */
import type { Frame } from '../../../python/machine/interpreter.js';
import { HeapObject, type PyValue } from '../../../python/machine/values.js';
import { countTests } from '../../../read/python/guess.js';
import type { Span } from '../../../read/python/source.js';
import { meansQuitting, suggestsVillain } from '../../../read/python/words.js';
import type { DraftWin, Reading } from '../../../world/draft.js';
import { groupBy, intersection } from '../../../world/lists.js';
import type { Move } from '../graph.js';
import { kindByWords } from '../phrases.js';
import type { Exits } from './exits.js';
import type { Items } from './items.js';
import type { Deed, Survey } from './survey.js';
import type { Change, Trace } from './trace.js';

/** A turn that may decide the game, and the room in which it does. Without one, it is a pickup. */
interface Trial {
  readonly move: Move;
  readonly room: string | undefined;
  readonly prepare?: Change['prepare'];
  /** The real win that it is. */
  readonly deed?: Deed;
}

type Demand = { count?: number; exactly?: boolean; items?: string[]; trace: Trace };

/** The count is sought up to this many more than there are items. */
const MOST_SHORT = 8;
const MOST_TRIALS = 14;

/** The rooms in which the game ends. */
export class Rules {
  villain: Reading<string> | undefined;
  needed: Reading<number> | undefined;
  win: Reading<DraftWin> | undefined;
  losingResets = false;
  /** The rooms from which no play has come out alive. */
  readonly deadly = new Set<string>();

  constructor(
    private readonly survey: Survey,
    private readonly exits: Exits,
    private readonly start: string,
  ) {
    const { deeds, table } = survey;
    const passed = new Set(
      deeds.flatMap(({ from, to, ending, move }) => (from !== to && (move.to || ending) ? from : [])),
    );
    // A command such as "go description" can put any text in the place of a room.
    const targets = new Set(exits.ways.map(({ to }) => to));
    const isRoom = (name: string): boolean =>
      !survey.followsTable || targets.has(name) || table?.rooms.has(name) === true;
    const ends = groupBy(
      deeds.filter(({ ending, to }) => ending && isRoom(to) && !meansQuitting(to)),
      ({ to }) => to,
    );
    // Running out of moves or of health ends a game anywhere, and says nothing of the room.
    const isEverywhere = (deed: Deed): boolean =>
      new Set(deeds.flatMap(({ ending, to }) => (ending === deed.ending ? to : []))).size > 2;
    const lairs = ends.flatMap((own) => {
      const [{ to: room }] = own;
      const loss = own.find(({ ending }) => !survey.wins.has(ending));
      const isWon = own.some(({ ending }) => survey.wins.has(ending));
      if (
        !passed.has(room) &&
        room !== start &&
        (loss || own.some(({ from, gains }) => from !== room && gains.length === 0))
      )
        this.deadly.add(room);
      if (!loss || room === start || (!this.deadly.has(room) && (!isWon || isEverywhere(loss)))) return [];
      const isNamed = [room, ...(table?.rooms.get(room)?.beside ?? []).map(({ field }) => field)].some(suggestsVillain);
      return { room, loss, rank: 4 * Number(isWon) + 2 * Number(isNamed) + Number(loss.ending?.kind === 'loss') };
    });
    const [lair] = lairs.sort((a, b) => b.rank - a.rank);
    if (lair) this.setVillain(lair.room, survey.tracer.trace(lair.loss.move));
    else this.seekVillain();
  }

  /** Finds the win, once the items are known. */
  findWin(items: Items): void {
    const { survey, exits } = this;
    const wins = survey.deeds.filter(({ ending }) => survey.wins.has(ending));
    const [deed] = wins.toSorted((a, b) => a.held.length + a.gains.length - b.held.length - b.gains.length);
    if (survey.wins.size === 0) return;
    const losses = groupBy(
      survey.deeds.filter(({ ending }) => ending && !survey.wins.has(ending)),
      ({ to, ending }) => `${to}\n${ending?.line}`,
    );
    const pickup = items.all.flatMap(({ deeds }) => deeds.slice(0, 1)).at(0);
    const isOnPickup =
      deed &&
      deed.to !== this.villain?.value &&
      (new Set(wins.map(({ to }) => to)).size > 1 || (deed.gains.length > 0 && deed.from === deed.to));
    const rooms = [...new Set([this.villain?.value, ...exits.ways.map(({ to }) => to)])];
    const trials: Trial[] = deed
      ? [{ move: deed.move, room: isOnPickup ? undefined : deed.to, deed }]
      : [
          ...(pickup ? [{ move: pickup.move, room: undefined }] : []),
          ...losses.map(([{ move, to }]) => ({ move, room: to })),
          ...rooms.flatMap((room) => this.entering(room) ?? []),
        ];
    for (const trial of trials.slice(0, MOST_TRIALS)) {
      const demand = this.demandOf(trial, items, wins);
      if (!demand) continue;
      this.settle(trial, demand, items);
      break;
    }
  }

  private settle({ room }: Trial, { count, exactly, items, trace }: Demand, { all }: Items): void {
    const { written, bag, proof } = this.survey;
    if (room !== undefined && (!this.villain || this.deadly.has(room))) {
      const entering = this.entering(room);
      const empty = entering && this.play(entering, []);
      this.losingResets =
        room !== this.start &&
        empty?.turn.end === 'waiting' &&
        empty.steps.at(-1)?.room === this.start &&
        empty.steps.some((step) => step.room === room);
      // An item in the last room that nobody collects stands for the villain.
      const isGuarded =
        !this.villain &&
        (all.some((item) => item.room === room && item.deeds.length === 0) ||
          this.survey.table?.rooms.get(room)?.beside.some(({ field }) => suggestsVillain(field)));
      if (empty && (this.losingResets || isGuarded || this.survey.tells(empty.turn, 'loss')))
        this.setVillain(room, empty);
    }
    const lines = trace.steps.flatMap(({ did, line }) => (did === 'test' ? line : []));
    const told = proof.endings.find(
      (ending) =>
        this.survey.wins.has(ending) && !ending.file && trace.turn.output.replace(/\s+/g, ' ').includes(ending.text),
    )?.line;
    const tests = countTests(written, new RegExp(`len\\(|\\b${bag?.name.replace(/\W/g, '')}\\b`));
    const met = tests.filter(({ at }) => lines.includes(at.line));
    const nearest = (all: typeof tests): Span | undefined =>
      all.toSorted((a, b) => Math.abs(a.at.line - (told ?? 0)) - Math.abs(b.at.line - (told ?? 0)))[0]?.at;
    const telling = trace.steps.findIndex(({ did, line }) => did === 'print' && line === told);
    const deciding = trace.steps
      .slice(0, telling === -1 ? undefined : telling)
      .findLast(({ did, line }) => did === 'test' && line <= (told ?? Infinity));
    const guard = written.on(deciding?.line ?? told ?? 1);
    const countAt =
      nearest(met.filter((test) => test.count === count)) ??
      nearest(met.filter((test) => Number.isNaN(test.count))) ??
      nearest(tests.filter((test) => test.count === count)) ??
      guard;
    const demand = { ...(items && { items }), ...(exactly && { exactly }) };
    const value: DraftWin =
      room === undefined
        ? { kind: 'last-pickup', ...demand }
        : room === this.villain?.value
          ? { kind: 'villain-room', ...demand }
          : { kind: 'room', room, ...demand };
    // Only a room can be won just by coming there. Any other win that takes nothing asks for something that is not in the bag.
    if (value.kind !== 'room' && !count && !items?.length) return;
    this.win = { value, at: written.position(count ? countAt : guard), sure: true };
    if (count) this.needed = { value: count, at: written.position(countAt), sure: true };
  }

  private setVillain(room: string, { steps }: Trace): void {
    const { written } = this.survey;
    const lines = steps.flatMap((step) => (step.did === 'test' && step.room === room ? step.line : []));
    const own = written.testOf(room, lines);
    const told = this.survey.proof.endings.find(
      ({ file, line }) => !file && steps.some((step) => step.line === line),
    )?.line;
    const guard =
      told &&
      this.survey.proof.text
        .testsAround({ file: this.survey.proof.program.file, line: told })
        .find(({ text }) => !text.includes('len('))?.test.test;
    const at = (own && lines.includes(own.line) ? own : guard || written.room(room)?.at) ?? written.spanOf(1);
    this.villain = { value: room, at: written.position(at), sure: true };
  }

  /** A villain whom no play meets is found by leading an exit to each room that none has come to. */
  private seekVillain(): void {
    for (const room of [...(this.survey.table?.rooms.keys() ?? [])]
      .filter((each) => !this.exits.reached.has(each) && !meansQuitting(each))
      .slice(0, 30)) {
      const entering = this.entering(room);
      const trace = entering && this.play(entering, []);
      if (trace?.turn.end !== 'finished' || trace.turn.output.trim() === '' || this.survey.tells(trace.turn, 'win'))
        continue;
      this.deadly.add(room);
      this.setVillain(room, trace);
      break;
    }
  }

  private entering(room: string | undefined): Trial | undefined {
    const { ways } = this.exits;
    const own = ways.find(({ to, deeds }) => to === room && deeds.length > 0)?.deeds[0];
    if (own) return { move: own.move, room };
    const { deeds: [deed] = [], entry } = ways.find((way) => way.entry && way.deeds.some(({ move }) => move.to)) ?? {};
    const target = this.survey.table?.rooms.get(room ?? '');
    if (!deed || !entry || room === undefined) return undefined;
    const { owner, at, value } = entry.cell;
    const there = (value instanceof HeapObject ? target?.record : target?.key) ?? room;
    return { move: deed.move, room, prepare: () => void owner.write().fill(there, at, at + 1) };
  }

  private play(trial: Trial, things: readonly PyValue[]): Trace {
    return this.survey.tracer.trace(trial.move, { prepare: this.filling(trial, things) });
  }

  private filling({ prepare }: Trial, things: readonly PyValue[]): Change['prepare'] {
    return (top: Frame): void => {
      prepare?.(top);
      this.survey.bag?.fill?.(top, things);
    };
  }

  private demandOf(trial: Trial, items: Items, wins: readonly Deed[]): Demand | undefined {
    const { survey } = this;
    const { bag, things, visits } = survey;
    const nameOf = (held: string): string => items.all.find((item) => item.held === held)?.name ?? held;
    const [{ held: given = [] } = {}] = visits.values();
    const { deed } = trial;
    const isWon = (held: readonly PyValue[]): boolean =>
      survey.tells(survey.tracer.play(trial.move, this.filling(trial, held)), 'win');
    const isText = [...things.values()].every((thing) => typeof thing === 'string');
    const fillers = (count: number): PyValue[] =>
      Array.from({ length: count }, (_, at) => (isText ? `thing ${at}` : (things.values().next().value as PyValue)));
    if (bag?.fill && !(deed && isWon([]) && deed.held.length > given.length)) {
      const sizes = Array.from({ length: Math.min(60, items.all.length + MOST_SHORT) }, (_, size) => size);
      const size = (deed && !isWon(fillers(deed.held.length)) ? [] : sizes).find((each) => isWon(fillers(each)));
      if (size !== undefined) {
        const trace = this.play(trial, fillers(size));
        const told =
          trace.steps.find(({ text }) => text && survey.tells({ ...trace.turn, output: text, texts: [] }, 'win')) ??
          trace.steps.at(-1);
        const count = Math.max(size, told?.held.length ?? 0) - given.length;
        // One pickup that wins, where others do not, is asked for by name.
        if (size === 0 && trial.room === undefined && deed?.gains.length && items.all.length > 1) {
          const last = new Set(wins.flatMap(({ gains }) => gains));
          if (last.size === 1) return { items: [...last].map(nameOf), trace };
        }
        return { count, trace, exactly: count > 0 && !isWon(fillers(size + 1)) && trial.room !== undefined };
      }
      // The win asks for things by name. Those that no room holds are among the program's texts.
      const real = deed
        ? deed.held.map((name) => things.get(name) ?? name)
        : items.all.map(({ name, held = name }) => things.get(held) ?? held);
      const texts = survey.proof.text.texts
        .filter((text) => /^[\p{L} '-]{2,30}$/u.test(text) && !real.includes(text) && !kindByWords([text]))
        .slice(0, 150);
      const enough = [real, ...(isText && !deed ? [[...real, ...texts]] : [])].find(isWon);
      const least = enough?.reduce<readonly PyValue[]>(
        (kept, thing) => [kept.filter((each) => each !== thing)].find(isWon) ?? kept,
        enough,
      );
      const names = least?.map((thing) => nameOf([...things].find(([, each]) => each === thing)?.[0] ?? String(thing)));
      if (least && names)
        return {
          items: [...names, ...(deed?.gains.map(nameOf) ?? [])].filter((name) => !given.includes(name)),
          trace: this.play(trial, least),
        };
    }
    if (!deed) return undefined;
    const trace = survey.tracer.trace(deed.move);
    const always = [...(intersection(wins.map(({ held, gains }) => new Set([...held, ...gains]))) ?? [])];
    return bag?.kind === 'flags' && always.length > 0
      ? { items: always.map(nameOf), trace }
      : { count: deed.held.length + deed.gains.length - given.length, trace };
  }
}
