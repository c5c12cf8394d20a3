/** Finds the turns of a graph that take the win away, and tells for each whether its action or a die is to blame. */
import { type Budget, RESULT_BYTES } from '../budget.js';
import { culpritOf, NO_DIE, NO_ROLLS, rolled, type Way } from '../luck.js';
import type { Gamble, Outcome, Risks, Trap } from '../model.js';
import { DOOMED, LOOK, type StateGraph, targetOf, UNKNOWN } from './graph.js';
import { type Odds, WON } from './odds.js';

type Ways = readonly Way<number | Outcome>[];

/** States are numbered breadth first, so the first to show a loss has its shortest replay. */
export class Losses<State, Action, Mark> {
  constructor(
    private readonly graph: StateGraph<State, Action, Mark>,
    private readonly distances: Int32Array,
    private readonly budget: Budget,
  ) {}

  /** Adds to `traps` and `gambles`. */
  findTraps(traps: Trap<Action>[], gambles: Gamble<Action>[]): void {
    const { graph, distances, budget } = this;
    const seenAt = new Map<number, Set<Action>>();
    for (let state = 0; state < graph.visited; state++) {
      if ((distances[state] as number) <= DOOMED || !graph.canBeDoomed(state, distances)) continue;
      const { location, actions } = graph.space.open(state);
      const seen = seenAt.get(location) ?? new Set();
      seenAt.set(location, seen);
      for (const action of actions) {
        budget.spend(LOOK);
        if (seen.has(action) && !graph.odds) continue;
        for (const { die, outcome, replay } of this.lossesAmong(this.waysOf(action), state, action)) {
          const isKnown = die === NO_DIE ? seen.has(action) : gambles.some((gamble) => gamble.die === die);
          if (outcome === 'lost' || isKnown) continue;
          budget.allocate(RESULT_BYTES.trap);
          if (die === NO_DIE) {
            seen.add(action);
            traps.push({ location, action, replay });
          } else gambles.push({ location, action, replay, die, outcome });
        }
      }
    }
  }

  /** Which gambles cannot be avoided. The search must have been finished, and have kept the odds. */
  risks(): Risks<Action> {
    const { odds, space, origins } = this.graph;
    const { isForced, statesWithForced, neededIn } = (odds as Odds).weigh(this.distances);
    const forcedIn = (state: number): Gamble<Action>[] => {
      const { location, actions } = space.open(state);
      return actions.flatMap((action) => {
        const ways = this.waysOf(action);
        const targets = ways.map(({ to }) => targetOf(state, to));
        const losses = isForced(state, targets) ? this.lossesAmong(ways, state, action) : [];
        return losses.map((loss) => ({ ...loss, location, action }));
      });
    };
    const forced = new Map<string, Gamble<Action>>();
    for (const state of statesWithForced) {
      for (const gamble of forcedIn(state)) {
        const key = `${gamble.die} ${gamble.outcome}`;
        if (!forced.has(key)) forced.set(key, gamble);
      }
    }
    const needed = origins.map(neededIn).map((state) => (state === undefined ? state : forcedIn(state)[0]?.die));
    return { forced: [...forced.values()], needed };
  }

  /** Every way in which an action can go in the open state. */
  private waysOf(action: Action): Ways {
    const { space } = this.graph;
    const ways: Way<number | Outcome>[] = [];
    do ways.push({ to: space.take(action), rolls: space.roller?.rolls ?? NO_ROLLS });
    while (space.roller?.advance());
    return ways;
  }

  /** Those of the ways that take the win away, each with what is to blame. */
  private lossesAmong(ways: Ways, state: number, action: Action): Pick<Gamble<Action>, 'die' | 'outcome' | 'replay'>[] {
    const { graph, distances, budget } = this;
    const losses = ways.filter(({ to }) => (typeof to === 'number' ? distances[to] === DOOMED : to === 'lost'));
    return losses.flatMap(({ rolls, to }) => {
      const die = culpritOf(rolls, ways, (other) => this.hasWin(targetOf(state, other)));
      const replay = () => budget.ifAffordable(() => graph.traceThrough(state, rolled(graph.slotModel, action, rolls)));
      return die === undefined ? [] : [{ die, outcome: to === 'lost' ? to : 'turn', replay }];
    });
  }

  private hasWin(target: number): boolean | null {
    const distance = this.distances[target];
    return distance === undefined ? target === WON : distance === UNKNOWN ? null : distance !== DOOMED;
  }
}
