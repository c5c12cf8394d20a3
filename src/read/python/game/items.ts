/** Finds each room's items, by what the code lets a player take. */
import type { State } from '../logic/supposition.js';
import type { Step } from '../logic/terms.js';
import { isCrash, textOf, type Value } from '../logic/values.js';
import type { Span } from '../syntax/tree.js';
import { directionIn, isPlaceholder, suggestsItems } from '../words.js';
import { type Bag, gainsOf } from './bags.js';
import { answersFor, type Goal, itemSpellings, prefixesOf, type Recipe } from './commands.js';
import type { Survey, Way } from './exits.js';
import type { Game } from './game.js';
import { type Answers, NONSENSE } from './inquiry.js';
import { type Candidate, itemsAmong, nameIn } from './tables.js';

/** One item that a command collects. */
export interface Item {
  readonly name: string;
  readonly room: string;
  readonly at: Span;
  /** What goes into the bag. */
  readonly value: Value;
  readonly step: Step;
  /** The room in which the command is given, and the command. It is a move, if coming in collects the item. */
  readonly from: string;
  readonly answers: Answers;
  readonly candidate: Candidate | undefined;
  /** The items without which it cannot be taken. */
  needs?: readonly string[];
}

const MOST_IN_A_ROOM = 30;

/** The search for what can be put into one bag. */
export class Collector {
  readonly bag: Bag;
  readonly items: Item[] = [];
  /** Texts such as "none" that can be collected like items. */
  readonly placeholders: Item[] = [];
  readonly recipes: Recipe[] = [];
  /** The fields that have been seen to hold items. */
  readonly fields = new Set<string>();
  readonly witnessed = new Set<Step>();
  /** A step that puts whatever is typed into the bag. */
  unchecked: Step | undefined;
  private readonly game: Game;
  private readonly survey: Survey;
  private readonly writtenNames: ReadonlySet<string>;
  readonly candidates: ReadonlyMap<string, readonly Candidate[]>;

  constructor(game: Game, survey: Survey, bag: Bag, candidates: ReadonlyMap<string, readonly Candidate[]>) {
    this.game = game;
    this.survey = survey;
    this.bag = bag;
    this.candidates = candidates;
    this.writtenNames = new Set([...candidates.values()].flat().map(({ name }) => name));
  }

  /** Finds the items of a room, for a player who has what `base` says. */
  search(room: string, base: State): void {
    const state = this.game.stateIn(room, base);
    const steps = new Set(
      this.game.inquiry.possible(
        this.bag.pickups.map(({ step }) => step),
        state,
      ),
    );
    if (steps.size === 0) return;
    const pickups = this.bag.pickups.filter(({ step }) => steps.has(step));
    for (const candidate of (this.candidates.get(room) ?? []).slice(0, MOST_IN_A_ROOM)) {
      const isLikely = this.fields.has(candidate.field) || suggestsItems(candidate.field);
      if (this.has(room, candidate.name) || (this.unchecked && !isLikely)) continue;
      this.tryName(room, state, candidate.name, isLikely || this.items.length === 0 ? pickups : []);
    }
    for (const pickup of pickups.filter(({ step }) => !this.witnessed.has(step))) {
      const name = nameIn(this.game.inquiry.atStart.value(pickup.value)) ?? '';
      if (pickup.value.kind === 'constant' || this.items.length === 0) this.tryName(room, state, name, [pickup]);
    }
    for (const way of this.survey.ways.get(room) ?? []) if (way.answers) this.attempt(room, state, way.answers);
  }

  /** Finds an item that is offered only just after a move, as in "Pick it up? (y/n)". */
  searchOnArrival({ from, answers: given }: Way, name: string): void {
    const state = this.game.stateIn(from);
    const spellings = itemSpellings(name);
    for (const { step, value } of given ? this.bag.pickups : []) {
      const accepts = (added: Value): boolean => nameIn(added)?.toLowerCase() === name.toLowerCase();
      const recipe = this.game.commands.solve({
        step,
        state,
        spellings,
        given,
        stake: 'written',
        mustName: false,
        value,
        accepts,
      });
      if (typeof recipe !== 'string' && this.attempt(from, state, answersFor(recipe, spellings))) return;
    }
  }

  /** The written items of a room that no command has been found to collect. */
  uncollected(room: string): Candidate[] {
    return itemsAmong(this.candidates.get(room) ?? [], this.fields).filter(({ name }) => !this.has(room, name));
  }

  /** Whether an item of this name has been found in a room. */
  has(room: string, name: string): boolean {
    this.game.inquiry.budget.spend(this.items.length >> 3);
    return this.items.some((item) => item.room === room && item.name.toLowerCase() === name.toLowerCase());
  }

  /** Searches for any words that add to the bag when `name` is what the room holds. */
  solve(
    state: State,
    name: string,
    stake: Goal['stake'],
    pickups = this.bag.pickups,
    prefixes?: readonly string[],
  ): Recipe | 'none' | 'unknown' {
    let failure: 'none' | 'unknown' = 'none';
    for (const { step, value } of pickups) {
      const spellings = itemSpellings(name);
      const found = this.game.commands.solve({
        step,
        state,
        spellings,
        prefixes,
        stake,
        mustName: false,
        value,
        accepts: (added) => !isCrash(added),
      });
      if (typeof found !== 'string') return found;
      if (found === 'unknown') failure = found;
    }
    return failure;
  }

  /** What a command adds to the bag. */
  gains(state: State, answers: Answers): Value[] {
    return gainsOf(this.bag, state, this.game.inquiry.outcome(state, answers).next());
  }

  private tryName(room: string, state: State, name: string, pickups: Bag['pickups']): void {
    const spellings = itemSpellings(name);
    if (this.recipes.slice(-3).some((recipe) => this.attempt(room, state, answersFor(recipe, spellings)))) return;
    for (const pickup of pickups) {
      const recipe = this.solve(
        state,
        name,
        name ? 'written' : 'guess',
        [pickup],
        this.witnessed.has(pickup.step) ? prefixesOf(this.recipes) : undefined,
      );
      if (typeof recipe === 'string' || !this.attempt(room, state, answersFor(recipe, spellings))) continue;
      if (this.items.length === 0) return;
      this.recipes.push(recipe);
      const junk = this.gains(state, answersFor(recipe, [NONSENSE], 0));
      if (junk.some((value) => /zzq/i.test(nameIn(value) ?? ''))) this.unchecked = pickup.step;
      return;
    }
  }

  /** Records what a command collects. A command that names nothing is given again, until it finds no more. */
  private attempt(from: string, state: State, answers: Answers, again = MOST_IN_A_ROOM): boolean {
    const outcome = this.game.inquiry.outcome(state, answers);
    const steps = this.bag.pickups.filter(({ step }) => outcome.happens(step)).map(({ step }) => step);
    const [step] = steps;
    if (!step) return false;
    const after = outcome.next();
    const there = this.game.roomIn(after) ?? from;
    const found = gainsOf(this.bag, state, after).flatMap((value): Item[] => {
      const room = this.candidateFor(from, value, state, after) ? from : there;
      const candidate = this.candidateFor(room, value, state, after);
      const name = candidate?.name ?? nameIn(value) ?? (value === null ? undefined : textOf(value));
      const isOther =
        !candidate &&
        (name === undefined ||
          (this.writtenNames.has(name) && step.kind === 'write' && step.args.some((arg) => arg.isTyped)) ||
          this.survey.ways.has(name) ||
          directionIn(name) ||
          /zzq/i.test(name) ||
          typeof value === 'number');
      return isOther
        ? []
        : [{ name: name ?? '', room, at: candidate?.at ?? step.at, value, step, from, answers, candidate }];
    });
    if (found.length === 0) return false;
    for (const each of steps) this.witnessed.add(each);
    const fresh = found.filter(
      ({ room, name, candidate, step }) =>
        !this.has(room, name) && (candidate || !this.items.some((item) => item.step === step && item.name === name)),
    );
    for (const item of fresh) {
      (isPlaceholder(item.name) ? this.placeholders : this.items).push(item);
      if (item.candidate) this.fields.add(item.candidate.field);
    }
    if (there === from && again > 0 && fresh.some(({ name }) => !isPlaceholder(name)))
      this.attempt(from, after, answers, again - 1);
    return true;
  }

  /** The written item that a gain stands for: the one of that name, or for a mere count the one that left the room. */
  private candidateFor(room: string, value: Value, before: State, after: State): Candidate | undefined {
    const candidates = this.candidates.get(room) ?? [];
    const name = nameIn(value)?.toLowerCase();
    const hasLeft = ({ holder, entry }: Candidate): boolean => {
      const holds = (state: State): boolean =>
        (state.boxes.get(holder) ?? holder.contents)?.get(entry.key)?.value === entry.value;
      return holds(before) && !holds(after);
    };
    if (name === undefined) return candidates.find(hasLeft);
    return (
      candidates.find((candidate) => candidate.name.toLowerCase() === name) ??
      candidates.find(
        (candidate) => name !== '' && candidate.name.toLowerCase().includes(name) && suggestsItems(candidate.field),
      )
    );
  }
}
