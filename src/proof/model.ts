/**
 * What a search is given, and what it gives back. A model is anything with states, actions and a way
 * to win: the searches compare its actions and marks with `===`, and never look inside them.
 */

/**
 * How an action ended. Only `turn` leads to a state. `free` changed nothing, `won` and `lost` are
 * endings, and `endless` would never have finished.
 */
export type Outcome = 'free' | 'turn' | 'won' | 'lost' | 'endless';

/** Told of each mark: something that happened during an action, and that the caller wants to hear of. */
export type MarkListener<Mark> = (mark: Mark) => void;

/** A transition system. It must be deterministic, since a search takes an action again to retrace it. */
export interface Model<State, Action, Mark> {
  /** A search holds on to one at a time, so they may be getters that make a state when it is read. */
  readonly origins: readonly State[];
  /** Every action that might be a turn in this state, always in the same order. */
  actions(state: State): readonly Action[];
  /** Takes an action, leaving `state` as it was. */
  next(state: State, action: Action, note?: MarkListener<Mark>): { outcome: Outcome; state: State };
  /** Two states are the same exactly when their keys are. */
  key(state: State): string;
  /** Where control is. An action is reported as a trap once for each location. By default there is only one. */
  location?(state: State): number;
  /** The marks that an origin has before any action is taken. */
  marksOf?(origin: State): Iterable<Mark>;
}

/** A whole number for each slot. */
export type StateVector = readonly number[];

/** The values that one slot can have: all from `min` to `max`, or only those listed. */
export interface Domain {
  readonly min: number;
  readonly max: number;
  readonly values?: readonly number[] | undefined;
}

/** Reads and writes the slots of one state. */
export interface Store {
  get(slot: number): number;
  set(slot: number, value: number): void;
  /** Where a store has these, a step that uses them in place of `get` is learnt in far fewer runs. */
  isBetween?(slot: number, min: number, max: number): boolean;
  /** Adds to a slot, within its bounds. */
  add?(slot: number, amount: number): void;
  /** Gives one of the results that a die can have. With a store that lacks this, the step takes the first. */
  roll?(die: number, results: readonly number[]): number;
}

/** A die, by its number, and how it fell. A step rolls each die once at most. */
export type Roll = readonly [die: number, result: number];

/** Lets a trace hold its luck: an action with rolls is an action of its own, which asks no store for them. */
export interface Luck<Action> {
  /** Any other die has its first result. The same action and rolls give the same object. */
  withRolls(action: Action, rolls: readonly Roll[]): Action;
  /** An action without its rolls, as the model lists it. */
  plain(action: Action): Action;
}

/**
 * A step in parts: `first`, and then each of `later` for as long as the outcome is `turn`. The step may
 * skip the rest only after a part that writes every slot.
 */
export interface Stages<Action, Mark> {
  first(store: Store, action: Action, note?: MarkListener<Mark>): Outcome;
  readonly later: readonly ((store: Store, note?: MarkListener<Mark>) => Outcome)[];
}

/** What `slotModel` makes a model from. The optional parts are hints: they change a search's speed, not its verdict. */
export interface SlotSystem<Action, Mark> extends Pick<Model<StateVector, Action, Mark>, 'origins' | 'marksOf'> {
  readonly slots: readonly Domain[];
  /** The slot that alone decides which actions there are. Its values count up from 0. */
  readonly locationSlot: number;
  actionsAt(location: number): readonly Action[];
  /** Takes an action in place. All that it knows of the state must come from `store.get`. */
  step(store: Store, action: Action, note?: MarkListener<Mark>): Outcome;
  /** Present if the step may roll dice. The searches then take every way in which they can fall. */
  readonly luck?: Luck<Action> | undefined;
  /** The same step in parts, so that what follows every action is learnt once, and not with each. */
  readonly stages?: Stages<Action, Mark> | undefined;
  /** Whether a slot is an amount, with which a step may do sums. */
  isFigure?(slot: number): boolean;
  /** Whether more of a figure is better. */
  isAsset?(slot: number): boolean;
  /** Whether a slot is a number that changes at many locations. */
  isCounter?(slot: number): boolean;
  /** Whether a slot's value follows from those of the others. */
  isDerived?(slot: number): boolean;
  /** The totals that a slot counts toward while it has a value, each with the least that it then is. It must be true. */
  leastTotals?(slot: number, value: number): Iterable<readonly [total: number, least: number]>;
  /** Whether a mark comes from a test that follows every action, and that few states pass. */
  isInterrupt?(mark: Mark): boolean;
  /** How many long chains of states there may be, such as countdowns. Diagrams are slow on those. */
  readonly chains?: number;
}

/** A model whose states are vectors of bounded slots. They can be packed, and held in decision diagrams. */
export type SlotModel<Action = unknown, Mark = unknown> = Model<StateVector, Action, Mark> & SlotSystem<Action, Mark>;

/** The model that follows from a system's slots and its step. */
export function slotModel<Action, Mark>(system: SlotSystem<Action, Mark>): SlotModel<Action, Mark> {
  const location = (state: StateVector): number => state[system.locationSlot] as number;
  return {
    ...system,
    location,
    actions: (state) => system.actionsAt(location(state)),
    key: (state) => state.join(),
    next(from, action, note) {
      const state = [...from];
      const store: Store = {
        get: (slot) => state[slot] as number,
        set(slot, value) {
          state[slot] = value;
        },
      };
      return { state, outcome: system.step(store, action, note) };
    },
  };
}

/** How many values a slot can have. */
export function sizeOf({ min, max, values }: Domain): number {
  return values?.length ?? max - min + 1;
}

/** How a search is watched and stopped. */
export interface SearchOptions {
  /** Asked about once a millisecond. Once it returns true, the search gives up with what it has. */
  readonly shouldStop: () => boolean;
  /** Roughly how much memory it may take. The default is 512 MB. */
  readonly maxBytes?: number;
  /** The state-by-state search gives up, as if out of memory, soon after it has found this many. */
  readonly maxStates?: number;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

/** How far a search has come. */
export interface Progress {
  readonly phase: 'exploring' | 'proving' | 'tracing';
  /** States found so far, if counting them is cheap. */
  readonly states?: bigint;
}

/** All that a search has learnt. It never throws for want of time or memory: it gives up, and this is still true. */
export interface SearchResult<State, Action, Mark> {
  readonly method: 'states' | 'diagrams';
  /** What ran out. The rest may then be incomplete. */
  readonly gaveUp?: 'time' | 'memory';
  /** How many states can be reached. Endings are not counted. */
  readonly states: bigint;
  /** Set if a finished search merged states that play alike, so that there are more than `states`. */
  readonly isMerged?: true;
  /** One for each origin, in the same order. */
  readonly origins: readonly OriginResult<Action>[];
  readonly traps: readonly Trap<Action>[];
  /** One for each die that can take the win away while play goes on. */
  readonly gambles: readonly Gamble<Action>[];
  /** Works out which risks a player cannot avoid. Absent or undefined where the search cannot tell. */
  readonly risks?: () => Risks<Action> | undefined;
  /** The marks of the origins, and of every action in every state that can be reached. */
  readonly marks: ReadonlySet<Mark>;
  /** A trace whose last action is `endless`, if there is one. */
  readonly endless?: Trace<Action>;
  /** Whether a win is left in a state. Null when that is not known. */
  readonly canWinFrom: (state: State) => boolean | null;
  /** In a model with luck: actions that win from a state, if any are found in time. */
  readonly winFrom?: (state: State, shouldStop: () => boolean) => readonly Action[] | undefined;
  readonly guide?: Guide<State, Action>;
}

/** Answers for states that an unfinished search did not reach. */
export interface Guide<State, Action> {
  /** Whether it is proved that no win is left. It takes no search. */
  isDead(state: State): boolean;
  /** The same, for a state one action on from another. If that cannot be taken back, it looks much harder. */
  isDeadAfter(earlier: State, state: State, shouldStop: () => boolean): boolean;
  /** Actions that win, if any are found in time. */
  winFrom(state: State, shouldStop: () => boolean): readonly Action[] | undefined;
}

/** Actions to take from an origin, which is given as an index into `model.origins`. */
export interface Trace<Action> {
  readonly origin: number;
  readonly actions: readonly Action[];
}

/** Whether a win can be reached from one origin, and how. */
export interface OriginResult<Action> {
  /** Null when the search gave up before it knew, or before it had traced a walkthrough. */
  readonly winnable: boolean | null;
  readonly walkthrough?: readonly Action[];
  /** Whether no walkthrough is shorter. */
  readonly shortest: boolean;
}

/** A result for each origin, for a search to fill in. */
export function unknownResults<Action>({ length }: readonly unknown[]): OriginResult<Action>[] {
  return Array(length).fill({ winnable: null, shortest: false });
}

/** An action that, at one location, can lead from a state with a win left to a state without, whatever is rolled. */
export interface Trap<Action> {
  readonly location: number;
  readonly action: Action;
  /** A trace that ends with it. Finding one may be slow, so it is done on demand; undefined if time runs out. */
  readonly replay: () => Trace<Action> | undefined;
}

/** A turn in which a win is left until one die falls badly. The replay ends with that roll. */
export interface Gamble<Action> extends Trap<Action> {
  readonly die: number;
  readonly outcome: 'turn' | 'lost';
}

/** What luck means for a player who takes as few gambles as a win allows. */
export interface Risks<Action> {
  /** The gambles that such a player takes, each in a state with no way to win but by one. One for each die and outcome. */
  readonly forced: readonly Gamble<Action>[];
  /** By origin: if it can be won, but by no strategy for certain, the die of a forced gamble on the way. */
  readonly needed: readonly (number | undefined)[];
}
