/** Puts a game's map, items and locks together, and notes whatever in the code they do not account for. */
import { AT_START, type State } from '../logic/supposition.js';
import type { Step, Term } from '../logic/terms.js';
import { entriesOf, isBox, UNKNOWN, type Value } from '../logic/values.js';
import type { Span } from '../syntax/tree.js';
import { directionIn, meansQuitting, suggestsItems } from '../words.js';
import { bagsOf } from './bags.js';
import { Survey, type Way } from './exits.js';
import type { Game } from './game.js';
import { Holdings } from './holdings.js';
import { Collector, type Item } from './items.js';
import { destinationOf, Scenes } from './scenes.js';
import { type Candidate, candidatesByRoom, itemsAmong, nameIn } from './tables.js';

/** Keys behind doors behind keys are followed this far. */
const MOST_ROUNDS = 8;
const MOST_BAGS = 5;

/** What can be done in a game, short of ending it. */
export class Layout {
  readonly game: Game;
  readonly survey: Survey;
  readonly scenes: Scenes;
  /** Absent when nothing is ever added to anything. */
  readonly collector: Collector | undefined;
  holdings: Holdings;
  /** The code that was not accounted for. While there is any, the map may be incomplete. */
  readonly doubts: Span[] = [];
  private readonly candidates: ReadonlyMap<string, readonly Candidate[]>;
  private readonly deadly = new Map<string, boolean>();

  constructor(game: Game) {
    this.game = game;
    this.survey = new Survey(game);
    this.scenes = new Scenes(game, this.survey);
    for (const room of this.rooms()) this.scenes.learnReply(room);
    for (const [room, ways] of this.survey.ways) {
      // Every direction seems to end the game in a room that ends it anyway.
      if (this.isDeadly(room))
        this.survey.ways.set(
          room,
          ways.filter(({ to, written }) => to !== undefined && (!game.table || written?.to === to)),
        );
    }
    this.candidates = candidatesByRoom(game.table, new Set(this.survey.ways.keys()), game.inquiry.boxes);
    this.collector = this.bestCollector();
    this.holdings = this.hold();
    for (let round = 0; round < MOST_ROUNDS && this.lookAgain(); round++) this.holdings = this.hold();
    // What lies behind a lock can be judged only now.
    this.deadly.clear();
    this.noteLooseEnds();
  }

  /** Every room, those that only an exit names included. */
  rooms(): string[] {
    const entered = this.survey.all().map(destinationOf);
    return [...new Set([...[...this.survey.ways.keys()].filter((name) => !meansQuitting(name)), ...entered])];
  }

  /** Whether coming into a room with empty hands ends the game, or starts it again. */
  isDeadly(room: string): boolean {
    const known = this.deadly.get(room);
    if (known !== undefined || room === this.game.start) return known ?? false;
    const { ends, resets } = this.scenes.arrival(room, AT_START);
    this.deadly.set(room, ends || resets);
    return ends || resets;
  }

  /** What is written where a room's items are, whether or not it can be collected. */
  written(room: string): Candidate[] {
    return itemsAmong(this.candidates.get(room) ?? [], this.collector?.fields);
  }

  /** The written items of a room that no command was found to collect. */
  uncollected(room: string): Candidate[] {
    return this.collector?.uncollected(room) ?? this.written(room);
  }

  /** States with as much in hand as can be had without winning on the spot. */
  wellEquipped(): State[] {
    const { holdings, game } = this;
    if (!game.inquiry.outcome(game.stateIn(game.start, holdings.all)).ends()) return [holdings.all];
    const fewer = holdings.count(Math.max(0, holdings.items.length - 1));
    return [fewer, holdings.with(fewer, holdings.read(holdings.all).toSpliced(holdings.given, 1))];
  }

  private hold(): Holdings {
    this.scenes.holdings = new Holdings(this.game, this.collector?.bag, [...(this.collector?.items ?? [])]);
    return this.scenes.holdings;
  }

  private bestCollector(): Collector | undefined {
    let best: Collector | undefined;
    for (const bag of bagsOf(this.game).slice(0, MOST_BAGS)) {
      const collector = new Collector(this.game, this.survey, bag, this.candidates);
      // What works in a room that has an item saves searching in those that have none.
      const rooms = [...this.survey.ways.keys()].filter((room) => !this.isDeadly(room));
      const isBare = (room: string): number => Number(collector.uncollected(room).length === 0);
      for (const room of rooms.sort((a, b) => isBare(a) - isBare(b))) collector.search(room, AT_START);
      for (const way of this.survey.all()) {
        const waiting = way.to === undefined || this.isDeadly(way.to) ? [] : collector.uncollected(way.to);
        for (const { name } of waiting.slice(0, 3)) collector.searchOnArrival(way, name);
      }
      if (!best || collector.items.length > best.items.length) best = collector;
      if (best.items.length >= 2) break;
    }
    return best;
  }

  /** Tries what could not be done with empty hands. True when that finds more items. */
  private lookAgain(): boolean {
    const { survey, collector, holdings } = this;
    if (!collector || holdings.items.length === 0) return false;
    for (const base of this.wellEquipped()) {
      const known = new Set(survey.ways.keys());
      for (const room of known) this.findLocks(room, base);
      survey.explore(survey.all().flatMap(({ to }) => to ?? []));
      this.scenes.learn(survey.all());
      for (const room of survey.ways.keys()) {
        if (!known.has(room) && !this.isDeadly(room)) collector.search(room, AT_START);
        const mayHideMore =
          this.uncollected(room).length > 0 || collector.bag.pickups.some(({ step }) => !collector.witnessed.has(step));
        if (!mayHideMore || (this.isDeadly(room) && this.isFinal(room, base))) continue;
        const found = collector.items.length;
        collector.search(room, base);
        if (!this.isDeadly(room))
          for (const item of collector.items.slice(found)) this.findNeeds(item, collector, base);
      }
    }
    return collector.items.length > holdings.items.length;
  }

  /** Whether coming into a room ends the game, or starts it again, for a player who has what `base` says. */
  isFinal(room: string, base: State): boolean {
    const { ends, resets } = this.scenes.arrival(room, base);
    return ends || resets;
  }

  /** Which of the things held an item needs. Where only their number matters, it must be all of them. */
  private findNeeds(item: Item, collector: Collector, base: State): void {
    const { holdings, game } = this;
    const isGained = (state: State): boolean =>
      collector.gains(game.stateIn(item.from, state), item.answers).includes(item.value);
    const held = holdings.read(base).slice(holdings.given);
    const named = holdings.namesNeeded(base, isGained);
    const needsAll = named?.length === 0 && !isGained(holdings.with(base, holdings.read(base).slice(0, -1)));
    const needs = needsAll ? held : (named ?? []);
    item.needs = needs.map((value) => holdings.nameOf(value));
    if (needs.length === 0 || !isGained(holdings.with(AT_START, [...holdings.read(AT_START), ...needs])))
      this.doubts.push(item.step.at);
  }

  private findLocks(room: string, base: State): void {
    const { survey, holdings, game } = this;
    const ways = survey.ways.get(room) ?? [];
    const isOdd = ({ answers, written, to }: Way): boolean =>
      !answers || to === undefined || (written !== undefined && written.to !== to);
    if (!ways.some(isOdd) && game.moves().every((step) => survey.witnessed.has(step))) return;
    for (const way of survey.waysFrom(room, base)) {
      const place = ways.findIndex(({ direction }) => direction === way.direction);
      const before = ways[place];
      if (!way.answers || (before?.answers && before.to === way.to)) continue;
      ways.splice(before ? place : ways.length, 1, way);
      if (this.isDeadly(room)) continue;
      const names = holdings.namesNeeded(base, (state) => survey.isOpen(way, state));
      way.needs = names?.map((value) => holdings.nameOf(value));
      const leadsElsewhere = before?.answers && before.to !== undefined;
      if (!names || leadsElsewhere) this.doubts.push(way.step?.at ?? game.inquiry.turn.at);
    }
  }

  /** Whether a step hangs on a variable that is false and that nothing changes, as cheats under `if DEBUG` do. */
  private isSwitchedOff({ guard }: Step): boolean {
    const { turn, atStart } = this.game.inquiry;
    const isOff = (test: Term | undefined): boolean =>
      test?.kind === 'and'
        ? test.parts.some(isOff)
        : test?.kind === 'held' && !turn.carried.has(test) && atStart.value(test) === false;
    for (let part: Term | undefined = guard; part?.kind === 'guard'; part = part.parts[0])
      if (isOff(part.parts[1])) return true;
    return false;
  }

  private noteLooseEnds(): void {
    const { game, survey, collector, doubts } = this;
    const { turn, atStart } = game.inquiry;
    const seen = new Set([...survey.witnessed].map(({ at }) => at.from));
    for (const step of game.moves()) {
      const { at, value } = step;
      const restarts = survey.followsTable() && game.nameOf(atStart.value(value)) === game.start;
      if (!seen.has(at.from) && !restarts && !game.keyThatWouldWork && !this.isSwitchedOff(step)) doubts.push(at);
    }
    for (const { record, at } of game.table?.rooms.values() ?? []) if (hasGaps(record, 2)) doubts.push(at);
    const inLoop = turn.steps.slice(0, turn.stepsInLoop);
    doubts.push(
      ...inLoop.filter((step) => step.kind === 'unfollowed' && !this.isSwitchedOff(step)).map(({ at }) => at),
    );
    for (const { method, args, at } of turn.writes) {
      const [key] = args;
      if (['store', 'delete', 'pop'].includes(method) && key?.kind === 'constant' && directionIn(key.value))
        doubts.push(at);
    }
    const hidden = collector?.bag.pickups.filter(
      ({ step, value }) =>
        !collector.witnessed.has(step) &&
        value.kind === 'constant' &&
        !collector.items.some(
          (item) => nameIn(item.value) === (step.kind === 'assign' ? step.cell.name : nameIn(value.value)),
        ),
    );
    doubts.push(...(hidden ?? []).map(({ step }) => step.at));
  }
}

/** Whether some exit or item of a room's record could not be worked out, as one drawn at random cannot. */
function hasGaps(record: Value, depth: number): boolean {
  if (record === UNKNOWN || (isBox(record) && !record.contents)) return true;
  const matters = (key: Value): boolean =>
    typeof key !== 'string' ||
    directionIn(key) !== undefined ||
    /exit|door/i.test(key) ||
    (suggestsItems(key) && !/desc/i.test(key));
  return (
    depth > 0 &&
    entriesOf(record).some(
      ({ key, value }) => key === UNKNOWN || (matters(key) && hasGaps(value, isBox(value, 'object') ? 0 : depth - 1)),
    )
  );
}
