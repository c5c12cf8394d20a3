/**
 * The graph of a game: its states, and the moves between them. States are visited in the order in
 * which they were met, breadth first, so the way by which each was first met is a shortest one.
 */
import { actionsIn } from '../../engine/actions.js';
import type { Action, Game } from '../../engine/game.js';
import { placeSlot } from '../../engine/layout.js';
import { isCarried } from '../../engine/places.js';
import { step } from '../../engine/step.js';
import { ROOM_SLOT, type Tracer } from '../../engine/store.js';
import type { Rule } from '../../world/rule.js';
import type { Play } from '../search.js';
import { IntList } from './int-list.js';
import { PackedStore } from './packed-store.js';
import { MISSING, StateTable } from './table.js';

/** Where a move leads when it does not lead to a state. */
export const WON = -1;
const ENDLESS = -2;
/** A refusal, a turn that changes nothing, or a lost game. */
const NOWHERE = -3;

const NO_PARENT = -1;

/** Copying and hashing a state of this many slots takes about as long as playing one action. */
const SLOTS_PER_STEP = 200;

/** What a state and a move cost, with the room that lists keep for growing and the backward pass's share. */
const BYTES = { state: 48, word: 6, move: 10 };

/** An action, and the state that it leads to or `WON`. */
export interface Move {
  readonly action: Action;
  readonly to: number;
}

/** The states found so far. Those below `visited` have had all their moves tried. */
export class StateGraph {
  visited = 0;
  /** The number of each origin's state. */
  readonly origins: readonly number[];
  /** The states in which a single action wins. */
  readonly lastSteps = new IntList();
  /** The moves of state `s` lead to `targets` from `firstMove[s]` up to `firstMove[s + 1]`. */
  readonly targets = new IntList();
  readonly firstMove = new IntList();
  readonly roomsEntered = new Set<number>();
  readonly thingsGained = new Set<number>();
  readonly rulesRun = new Set<Rule>();
  endless: Play | undefined;

  private readonly game: Game;
  private readonly store: PackedStore;
  private readonly table: StateTable;
  private readonly parents = new IntList();
  private readonly tracer: Tracer = {
    ran: (rule) => this.rulesRun.add(rule),
    entered: (room) => this.roomsEntered.add(room),
    gained: (thing) => this.thingsGained.add(thing),
  };

  constructor(game: Game, origins: readonly (readonly number[])[]) {
    this.game = game;
    this.store = new PackedStore(game.slots);
    this.table = new StateTable(this.store.words.length);
    this.firstMove.push(0);
    this.origins = origins.map((origin) => this.addOrigin(origin));
  }

  get size(): number {
    return this.table.size;
  }

  /** Roughly how much memory the search needs by now. */
  get bytes(): number {
    return this.size * (BYTES.state + BYTES.word * this.store.words.length) + this.targets.length * BYTES.move;
  }

  /** Tries every action in the next state that is waiting. Returns the work that took, counted in plain steps. */
  visitNext(): number {
    const state = this.visited;
    const actions = actionsIn(this.game, this.roomOf(state));
    for (const action of actions) {
      const to = this.tryAction(state, action, this.tracer);
      if (to >= 0) this.targets.push(to);
      else if (to === WON) this.lastSteps.push(state);
      else if (to === ENDLESS) this.endless ??= this.playThrough(state, action);
    }
    this.firstMove.push(this.targets.length);
    this.visited++;
    return (actions.length + 1) * (1 + this.game.slots.length / SLOTS_PER_STEP);
  }

  /** The number of a state given as slots, or undefined if it has not been found. */
  find(state: readonly number[]): number | undefined {
    if (!this.store.knows(state)) return undefined;
    this.store.load(state);
    const number = this.table.find(this.store.words);
    return number === MISSING ? undefined : number;
  }

  /** The player's room in a state, which is left loaded in the store. */
  roomOf(state: number): number {
    this.table.read(state, this.store.words);
    this.store.unpack();
    return this.store.get(ROOM_SLOT);
  }

  /** The moves of a visited state. Their actions are not kept, to save memory, so this plays them again. */
  movesFrom(state: number): Move[] {
    return actionsIn(this.game, this.roomOf(state))
      .map((action) => ({ action, to: this.tryAction(state, action) }))
      .filter(({ to }) => to >= WON);
  }

  /** A shortest play that reaches `state` and then takes `last`. */
  playThrough(state: number, last: Action): Play {
    const actions = [last];
    let reached = state;
    for (; this.parents.at(reached) !== NO_PARENT; reached = this.parents.at(reached)) {
      actions.push((this.movesFrom(this.parents.at(reached)).find(({ to }) => to === reached) as Move).action);
    }
    // `visitNext` may be in the middle of this state's actions.
    this.roomOf(state);
    return { origin: this.origins.indexOf(reached), actions: actions.reverse() };
  }

  private addOrigin(origin: readonly number[]): number {
    this.roomsEntered.add(origin[ROOM_SLOT] as number);
    for (const thing of this.game.world.things.keys()) {
      if (isCarried(origin[placeSlot(thing)] as number)) this.thingsGained.add(thing);
    }
    this.store.load(origin);
    return this.add(NO_PARENT);
  }

  private tryAction(from: number, action: Action, tracer?: Tracer): number {
    const outcome = step(this.game, this.store, action, tracer);
    if (outcome === 'free') return NOWHERE;
    const to = outcome === 'turn' && this.store.wasWritten ? this.add(from) : NOWHERE;
    this.store.rewind();
    if (outcome === 'won') return WON;
    return outcome === 'endless' ? ENDLESS : to;
  }

  private add(parent: number): number {
    const state = this.table.add(this.store.words);
    if (state === this.parents.length) this.parents.push(parent);
    return state;
  }
}
