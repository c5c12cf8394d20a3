/**
 * Finds how a game is won and lost. It compares what is said on coming into each room with none, one,
 * two… of the items: the villain's room is where that changes, and the count is when it does.
 */
import { AT_START, type State } from '../logic/supposition.js';
import { type Step, type Term, termsWithin } from '../logic/terms.js';
import { entriesOf, isBox, type Value } from '../logic/values.js';
import type { Span } from '../syntax/tree.js';
import { toneOf } from '../words.js';
import type { Game } from './game.js';
import type { Holdings } from './holdings.js';
import { NO_ANSWERS } from './inquiry.js';
import type { Item } from './items.js';
import { type Scene, type Scenes, saidIn } from './scenes.js';

/** One way to win. */
export interface Victory {
  /** Absent when the last pickup wins. */
  readonly room: string | undefined;
  readonly count: number;
  /** One item more spoils it. */
  readonly exactly: boolean;
  /** The items that it asks for by name. */
  readonly names: readonly string[] | undefined;
  readonly sure: boolean;
  /** The first thing that the win says. */
  readonly step: Step | undefined;
  /** The test of the items. */
  readonly countAt: Span | undefined;
  readonly scene: Scene;
}

/** A scene, with only what sets it apart from an ordinary turn. */
interface Result {
  readonly state: State;
  readonly scene: Scene;
  readonly special: readonly Step[];
  readonly key: string;
  readonly tone: number;
  /** The first of the special steps that sounds like a win. */
  readonly cheer: Step | undefined;
}

const COMPARISONS = new Set([
  '==',
  '!=',
  '<',
  '<=',
  '>',
  '>=',
  'in',
  'not in',
  'all()',
  '.issubset',
  '.issuperset',
  'not',
]);
const HIGHEST_COUNT = 100;

/** The search for a game's endings. */
export class Endings {
  private readonly game: Game;
  private readonly scenes: Scenes;
  private readonly holdings: Holdings;
  /** The states to compare, from the fewest items to the most. */
  private readonly states: readonly State[];
  private readonly tones = new Map<string, number>();
  private readonly ordinary = new Map<State, Scene>();
  /** A room in which nothing special happens. */
  private readonly plainRoom: string;

  constructor(game: Game, scenes: Scenes, holdings: Holdings, plainRoom: string) {
    this.game = game;
    this.scenes = scenes;
    this.holdings = holdings;
    this.plainRoom = plainRoom;
    this.states = [...this.counts().map((count) => holdings.count(count)), ...this.listed()];
  }

  /** The win that comes with the last pickup, wherever that is made. */
  onLastPickup(mustEnd: boolean): Victory | undefined {
    const { items } = this.holdings;
    const last = items.at(-1);
    const other = items.find(({ room }) => room !== last?.room) ?? last;
    if (!last || !other) return undefined;
    const wins = ({ scene, tone }: Result): boolean => (mustEnd ? scene.ends && tone >= 0 : tone > 0);
    const resultOf = (state: State): Result => this.afterPickup(last, state);
    const first = this.states.slice(1).map(resultOf).find(wins);
    // A win that needs a certain room comes with a pickup made there, but not with one made elsewhere.
    const isAnywhere = first && wins(this.afterPickup(other, first.state));
    return isAnywhere && !wins(resultOf(this.holdings.count(Math.min(1, items.length - 1))))
      ? this.victory(undefined, first, resultOf, wins, mustEnd)
      : undefined;
  }

  /** Taking one item so as to hold what `state` says. Some games test for the win only just then. */
  private afterPickup({ from, room, answers, value }: Item, state: State): Result {
    const { game, holdings, scenes } = this;
    const usual = [scenes.after(game.stateIn(from), answers, room), this.usual(AT_START)];
    const waiting = this.result(state, scenes.after(game.stateIn(room, state), NO_ANSWERS, room), usual);
    const held = holdings.read(state);
    if (waiting.scene.ends || held.length === holdings.given) return waiting;
    const untaken = holdings.count(holdings.items.findIndex((item) => item.value === value));
    const before = holdings.with(untaken, held.toSpliced(held.indexOf(value), 1));
    return this.result(state, scenes.after(game.stateIn(from, before), answers, room), usual);
  }

  /** The win that comes on entering a room, if there is one. */
  inRoom(room: string): Victory | undefined {
    const resultOf = (state: State): Result =>
      this.result(state, this.scenes.arrival(room, state), [this.usual(state), ...everyday]);
    const everyday = [this.usual(AT_START), this.usual(this.holdings.all)];
    const [bare, full] = [resultOf(AT_START), resultOf(this.holdings.all)];
    const isOver = ({ scene }: Result): boolean => scene.ends || scene.resets;
    const isQuiet = (result: Result): boolean => !isOver(result) && result.tone === 0;
    if (
      isQuiet(bare) &&
      isQuiet(full) &&
      (bare.special.length === 0 || isQuiet(resultOf(this.holdings.count(HIGHEST_COUNT))))
    )
      return undefined;
    everyday.push(...[AT_START, this.holdings.all].flatMap((state) => this.scenes.before(room, state)));
    const empty = resultOf(AT_START);
    const others = this.states.map(resultOf).filter(({ key, special }) => key !== empty.key && special.length > 0);
    const ending = others.filter(isOver);
    const cheerful = (ending.some(({ tone }) => tone > 0) ? ending : others).filter(
      ({ tone }) => tone > Math.max(0, empty.tone),
    );

    const best = ending.reduce<Result | undefined>(
      (most, one) => (most && most.tone > one.tone ? most : one),
      undefined,
    );
    if (
      cheerful.length === 0 &&
      (!best || best.tone < Math.min(0, empty.tone) || (empty.tone > best.tone && empty.tone > 0))
    ) {
      const always = empty.tone > 0 && empty.scene.ends;
      return always ? this.victory(room, empty, resultOf, () => true, others.length === 0) : undefined;
    }
    const wins = (result: Result): boolean =>
      cheerful.length > 0
        ? result.tone > Math.max(0, empty.tone) && result.scene.ends === cheerful[0]?.scene.ends
        : result.key === best?.key;
    const first = others.find(wins);
    return (
      first &&
      this.victory(
        room,
        first,
        resultOf,
        wins,
        cheerful.length > 0 ||
          ending.every(({ key, tone }) => key === best?.key || tone < Math.min(0, best?.tone ?? 0)),
      )
    );
  }

  /** The test that tells one room from an ordinary one. */
  testOfRoom(room: string): Span | undefined {
    const result = this.result(AT_START, this.scenes.arrival(room, AT_START), [this.usual(AT_START)]);
    return this.deciding(
      result,
      this.usual(AT_START),
      (value) =>
        !value.isTyped ||
        value.parts.some((part) => !part.isTyped && this.game.nameOf(this.game.inquiry.atStart.value(part)) === room),
    );
  }

  private victory(
    room: string | undefined,
    found: Result,
    resultOf: (state: State) => Result,
    wins: (result: Result) => boolean,
    isClear: boolean,
  ): Victory {
    const { holdings } = this;
    let first = found;
    for (let count = holdings.read(found.state).length - holdings.given - 1; count > 0; count--) {
      const result = resultOf(holdings.count(count));
      if (!wins(result)) break;
      first = result;
    }
    const held = holdings.read(first.state);
    const passes = (state: State): boolean => wins(resultOf(state));
    const named = holdings.namesNeeded(first.state, passes);
    const names = named?.length ? named : undefined;
    const onlyNames = names && passes(holdings.with(first.state, [...held.slice(0, holdings.given), ...names]));
    const count = onlyNames ? names.length : held.length - holdings.given;
    const isCollectable = (value: Value): boolean => holdings.items.some((item) => item.value === value);
    const fewer = holdings.with(
      holdings.count(Math.max(0, count - 1)),
      held.filter((value, place) => (names ? value !== names[0] : place > 0)),
    );
    return {
      room,
      count,
      exactly: room !== undefined && count > 0 && !passes(holdings.with(first.state, [...held, 'one more'])),
      names: names?.map((value) => holdings.nameOf(value)),
      sure:
        isClear && named !== undefined && (names ?? []).every((value) => isCollectable(value) || !this.isLike(value)),
      step: first.cheer ?? first.special.at(-1),
      countAt: count > 0 ? this.deciding(first, resultOf(fewer).scene, () => true) : undefined,
      scene: first.scene,
    };
  }

  /** Whether a text is an item's name in other letters. Another way of typing it might then put it in the bag. */
  private isLike(value: Value): boolean {
    return this.holdings.items.some(
      ({ name }) => typeof value === 'string' && name.toLowerCase() === value.toLowerCase(),
    );
  }

  /** The comparison, among the guards of what a result says, that comes out otherwise in another scene. */
  private deciding(result: Result, other: Scene, isFit: (term: Term) => boolean): Span | undefined {
    const step = result.special.at(-1);
    const turn = result.scene.outcomes.findIndex((outcome) => step && outcome.happens(step));
    const [ours, theirs] = [result.scene.outcomes[turn], other.outcomes[turn] ?? other.outcomes[0]];
    if (!step || !ours || !theirs) return undefined;
    const terms = termsWithin(result.special.map(({ guard }) => guard).reverse());
    this.game.inquiry.budget.spend(terms.size);
    const differing = [...terms].flatMap((term) => {
      const isTest =
        term.kind === 'operation' && COMPARISONS.has(term.operator) && term.loose === Infinity && isFit(term);
      return isTest && ours.supposition.value(term) !== theirs.supposition.value(term) ? [term] : [];
    });
    return (differing.find(({ operator }) => operator !== 'not') ?? differing[0])?.at;
  }

  private result(state: State, scene: Scene, usual: readonly Scene[]): Result {
    const special: Step[] = [];
    const tones: number[] = [];
    const usualOutcomes = usual.flatMap(({ outcomes }) => outcomes);
    for (const [step, outcome] of saidIn(scene)) {
      const alike = usualOutcomes.filter((other) => other.happens(step));
      // One line may print many messages, as the body of a `say(message)` does.
      if (alike.length > 0 && !choosesWords(step.value)) continue;
      const tone = this.toneOf(outcome.wording(step.value));
      if (alike.some((other) => this.toneOf(other.wording(step.value)) === tone)) continue;
      special.push(step);
      tones.push(tone);
    }
    const tone = tones.reduce((sum, one) => sum + one, 0);
    const key = `${scene.ends} ${tone} ${special.map((step) => this.game.inquiry.turn.steps.indexOf(step))}`;
    return { state, scene, special, key, tone, cheer: special[tones.findIndex((one) => one > 0)] };
  }

  private toneOf(words: string): number {
    const tone = this.tones.get(words) ?? toneOf(words);
    this.tones.set(words, tone);
    return tone;
  }

  private usual(state: State): Scene {
    const scene = this.ordinary.get(state) ?? this.scenes.arrival(this.plainRoom, state);
    this.ordinary.set(state, scene);
    return scene;
  }

  /** The counts worth trying: none, all, one more than all, and those that the code mentions. */
  private counts(): number[] {
    const total = this.holdings.items.length;
    const { terms, atStart } = this.game.inquiry;
    const compared = [...terms].flatMap((term) =>
      term.kind === 'operation' && /^[=!<>]=?$/.test(term.operator) && !term.isTyped ? term.parts : [],
    );
    const mentioned = compared.flatMap((part) => {
      const value = atStart.value(part);
      return typeof value === 'number' && Number.isInteger(value)
        ? [value - this.holdings.given, value + 1 - this.holdings.given]
        : [];
    });

    const counts = [0, total, total + 1, ...mentioned].filter((count) => count >= 0 && count <= total + HIGHEST_COUNT);
    return [...new Set(counts)].sort((a, b) => a - b);
  }

  /** States that hold what some list of the code names, for a win that asks for things that are not to be had. */
  private listed(): State[] {
    const { holdings } = this;
    const held = holdings.read(holdings.all);
    const names = new Set(holdings.items.map(({ name }) => name.toLowerCase()));
    const lists = [...this.game.inquiry.boxes]
      .filter((box) => isBox(box, 'list', 'set', 'tuple'))
      .map((box) => entriesOf(box).map(({ value }) => value));
    const tested = [...this.game.inquiry.terms].flatMap((term) => {
      const [first] = term.kind === 'operation' && /^(not )?in$/.test(term.operator) && !term.isTyped ? term.parts : [];
      return first?.kind === 'constant' && typeof first.value === 'string' ? [first.value] : [];
    });
    const isOfItems = (list: readonly Value[]): boolean =>
      list.length > 1 && list.some((value) => typeof value === 'string' && names.has(value.toLowerCase()));
    const bags = [
      ...lists.filter(isOfItems).slice(0, 4),
      ...(tested.some((name) => names.has(name.toLowerCase())) ? [[...new Set([...held, ...tested])]] : []),
    ];
    return bags.map((values) => holdings.with(holdings.all, values));
  }
}

/** Whether a text is one of several, or was put in a variable on an earlier turn. */
function choosesWords(term: Term, depth = 3): boolean {
  if (term.kind === 'choice' || term.kind === 'held') return true;
  return depth > 0 && term.kind === 'box' && term.parts.some((part) => choosesWords(part, depth - 1));
}
