/** Hunts for traps near one win: one action off it; by dawdling; and by aiming for each operator that destroys something. */
import { bestFirst, type Means } from './best-first.js';
import type { Operator, Task } from './operators.js';
import { type Play, stepsOf } from './tour.js';
import { type TrapBook, WORK, within } from './traps.js';

/** An operator is weighed at so many states of a win, in so many of its forms, and aimed for from the best few. */
const MOST = { states: 24, forms: 3, starts: 3 };

/** In each round: how many states an aim may look at, and which chance of an action is given to the pairs, from 0 to 1. */
const ROUNDS = [
  { states: 60, chance: 0 },
  { states: 0, chance: 1 },
  { states: 300, chance: 1 / 2 },
];

/** It waits for up to so many turns, and searches for a win from so many of the states that this leads to. */
const DAWDLING = { turns: 2000, searches: 6 };

/** The doubts that are kept: so many for an operator, and no more once their states have so many slots between them. */
const MOST_DOUBTS = { each: 8, slots: 4_000_000 };

/** An operator that destroys something, in its forms, and the states of a win from which to aim for it. */
interface Aim {
  readonly forms: readonly Operator[];
  readonly starts: Set<readonly [Play, Operator]>;
}

export class TrapHunt {
  private readonly means: Means;
  /** By operator: the plays one action off the win that could not be taken back. */
  private readonly doubts = new Map<Operator | undefined, Play[]>();
  /** By action: plays that end in a dead state, and before whose last action no win has been found yet. */
  private readonly suspects = new Map<unknown, Play[]>();

  constructor(
    private readonly book: TrapBook,
    private readonly win: Play,
  ) {
    this.means = book.means;
  }

  /** Tries each action in each state of a win. */
  *along(): Task {
    const { walker, relaxation } = this.means;
    for (const { before: play, action: taken } of stepsOf(this.win)) {
      for (const action of play ? walker.actionsAt(walker.locationOf(play)) : []) {
        const next = play && action !== taken ? walker.take(play, action) : undefined;
        if (next && this.book.isOpen(next) && !walker.canGoBack(next)) {
          if (relaxation.isDead(next.state)) yield* this.book.note(next);
          else this.doubt(next);
        }
        yield walker.takeWork() + relaxation.takeWork();
      }
    }
  }

  private doubt(play: Play): void {
    if (this.doubts.size * MOST_DOUBTS.each * play.state.length > MOST_DOUBTS.slots) return;
    const operator = this.book.operatorOf(play);
    const plays = [...(this.doubts.get(operator) ?? []), play];
    this.doubts.set(operator, plays.length > MOST_DOUBTS.each ? plays.filter((_, at) => at % 2 === 0) : plays);
  }

  /** Waits until something has run out. The later in a win, the likelier it is that one turn less would have done. */
  private *dawdle(): Task {
    const { walker, relaxation } = this.means;
    let searches = 0;
    for (const first of stepsOf(this.win).slice(0, -1).reverse()) {
      const waits = walker.waitsFrom(first, DAWDLING.turns);
      const isDead = ({ state }: Play): boolean => relaxation.isDead(state);
      const isNews = ({ state, before }: Play): boolean =>
        relaxation.facts.hashOf(state) !== relaxation.facts.hashOf((before as Play).state);
      const fatal = waits.slice(-1).some(isDead) ? waits.filter(isNews).find(isDead) : undefined;
      yield walker.takeWork() + relaxation.takeWork();
      if (fatal && ((yield* this.accuse(fatal)) || ++searches === DAWDLING.searches)) return;
    }
  }

  /** Dawdles, looks harder at what `along` left in doubt, and leaves the win to run each operator that would kill it. */
  *aside(): Task {
    yield* within(WORK.later, this.dawdle());
    const steps = stepsOf(this.win).slice(0, -1);
    const aims: Aim[] = [];
    for (const forms of yield* this.book.destroyers()) {
      if (!this.book.isGuilty(forms)) aims.push({ forms, starts: new Set(yield* this.startsFor(forms, steps)) });
    }
    const doubts = [...this.doubts.values()];
    const grave: Play[][] = [];
    for (const plays of doubts) if (yield* this.losesAFact(plays[0] as Play)) grave.push(plays);
    for (const [round, { states, chance }] of ROUNDS.entries()) {
      for (const aim of states > 0 ? aims : []) yield* this.aimFor(aim, states);
      const left = grave.filter(({ length }) => length > round);
      yield* this.settle(left, chance);
      for (const plays of this.suspects.values()) {
        const play = plays.shift();
        if (play && this.book.isNewDeed(play)) yield* this.book.confirm(play, WORK.later);
      }
    }
    const slight = doubts.filter((plays) => !grave.includes(plays));
    yield* this.settle(slight, 1 / 2);
  }

  /** Gives one play of each list to the pairs. */
  private *settle(doubts: readonly (readonly Play[])[], chance: number): Task {
    for (const plays of doubts) {
      const play = plays[Math.floor(chance * (plays.length - 1))] as Play;
      if (this.book.isNewDeed(play) && (yield* this.book.judge.isLost(play))) yield* this.book.note(play);
    }
  }

  private *aimFor({ forms, starts }: Aim, most: number): Task {
    const { walker, relaxation } = this.means;
    for (const start of starts) {
      if (this.book.isGuilty(forms)) return;
      const [from, aim] = start;
      const play = yield* bestFirst(this.means, from, { aim, most });
      const next = typeof play === 'object' ? walker.take(play, aim.action) : undefined;
      if (play !== 'unfinished') starts.delete(start);
      if (next && this.book.isOpen(next) && relaxation.isDead(next.state)) yield* this.accuse(next);
    }
  }

  /** Tries to confirm a play, and keeps it for later if that is not quickly done. */
  private *accuse(play: Play): Task<boolean> {
    const isTrap = yield* this.book.confirm(play, WORK.first);
    if (!isTrap && !this.suspects.get(play.action)?.push(play)) this.suspects.set(play.action, [play]);
    return isTrap;
  }

  /** Whether something that held before a play's last action can never hold again. */
  private *losesAFact({ before, state }: Play): Task<boolean> {
    const { walker, relaxation } = this.means;
    const [costs, earlier] = [relaxation.costsFrom(state), (before as Play).state];
    yield relaxation.takeWork();
    const isLost = (slot: number): boolean => costs[relaxation.facts.of(slot, earlier[slot] as number)] === Infinity;
    return [walker.model.locationSlot, ...walker.plainSlots].some(isLost);
  }

  /** Of the states in which an operator's changes would be fatal, those from which it is nearest. */
  private *startsFor(forms: readonly Operator[], plays: readonly Play[]): Task<[Play, Operator][]> {
    const { walker, relaxation } = this.means;
    const starts: [Play, Operator, distance: number][] = [];
    // A thing may be needed only from when it is found until a few steps later.
    const isTelling = ({ state, before }: Play, at: number): boolean =>
      at % Math.ceil(plays.length / MOST.states) === 0 ||
      (forms[0] as Operator).sets.some(({ slot }) => !walker.isToured(slot) && state[slot] !== before?.state[slot]);
    const telling = plays.filter(isTelling).slice(0, 2 * MOST.states);
    for (const play of telling.reverse()) {
      const changed = [...play.state];
      for (const { slot, value } of forms[0]?.sets ?? []) changed[slot] = value;
      const isFatal = relaxation.isDead(changed);
      yield relaxation.takeWork();
      for (const form of isFatal ? forms.slice(0, MOST.forms) : []) {
        const plan = relaxation.planFor(play.state, form);
        if (plan) starts.push([play, form, plan.steps.length]);
        yield relaxation.takeWork();
      }
    }
    const nearest = starts
      .sort((a, b) => a[2] - b[2])
      .filter(([play], at) => starts.findIndex(([other]) => other === play) === at);
    return nearest.slice(0, MOST.starts).map(([play, form]) => [play, form]);
  }
}
