/** Hands a game to the proof as a model, and turns what the proof learnt back into rooms, things and rules. */
import { actionsIn } from '../engine/actions.js';
import type { Action, Game } from '../engine/game.js';
import { placeSlot } from '../engine/layout.js';
import { isCarried } from '../engine/places.js';
import { step } from '../engine/step.js';
import { ROOM_SLOT, type Slot, type Tracer } from '../engine/store.js';
import { type Search, searchEither } from '../proof/choose.js';
import * as proof from '../proof/model.js';
import type { Rule } from '../world/rule.js';

/** What a search is asked to do. */
export interface SearchRequest extends proof.SearchOptions {
  /** The states to explore from: one for each start room, or the state of a game in progress. */
  readonly origins: readonly proof.StateVector[];
}

/** All that a search has learnt of a game. When it gave up, everything here is still true, but may be incomplete. */
export interface Exploration extends Omit<proof.SearchResult<proof.StateVector, Action, GameMark>, 'traps' | 'marks'> {
  readonly pointsOfNoReturn: readonly PointOfNoReturn[];
  /** Indices into `world.rooms`, the origins' own rooms included. */
  readonly roomsEntered: ReadonlySet<number>;
  /** Indices into `world.things` of all that the player ever holds or wears. */
  readonly thingsGained: ReadonlySet<number>;
  readonly rulesRun: ReadonlySet<Rule>;
}

/** Commands to give from one of the origins. */
export type Play = proof.Trace<Action>;

/** A command after which the win is gone and play still goes on. `room` is an index into `world.rooms`. */
export type PointOfNoReturn = Omit<proof.Trap<Action>, 'location'> & { readonly room: number };

/** A rule that ran, the index of a room that was entered, or `~index` of a thing that was gained. */
type GameMark = Rule | number;

/** Explores every play of a game: by whichever search suits it, unless one is given. */
export function explore(game: Game, request: SearchRequest, search: Search = searchEither): Exploration {
  const { traps, marks, ...result } = search(modelOf(game, request.origins), request);
  const indices = [...marks].filter((mark) => typeof mark === 'number');
  return {
    ...result,
    pointsOfNoReturn: traps.map(({ location, ...trap }) => ({ room: location, ...trap })),
    roomsEntered: new Set(indices.filter((mark) => mark >= 0)),
    thingsGained: new Set(indices.filter((mark) => mark < 0).map((mark) => ~mark)),
    rulesRun: new Set([...marks].filter((mark) => typeof mark !== 'number')),
  };
}

function modelOf(game: Game, origins: SearchRequest['origins']): proof.SlotModel<Action, GameMark> {
  const { world, slots, layout } = game;
  const everyTurn = new Set<GameMark>(world.everyTurn);
  // A search takes millions of steps, so they share one tracer.
  let listener: proof.MarkListener<GameMark> | undefined;
  const tracer: Tracer = {
    ran: (rule) => listener?.(rule),
    entered: (room) => listener?.(room),
    gained: (thing) => listener?.(~thing),
  };
  return proof.slotModel({
    origins,
    slots,
    locationSlot: ROOM_SLOT,
    actionsAt: (room) => actionsIn(game, room),
    step(store, action, note) {
      listener = note;
      return step(game, store, action, tracer);
    },
    *marksOf(origin) {
      yield origin[ROOM_SLOT] as number;
      for (const thing of world.things.keys()) if (isCarried(origin[placeSlot(thing)] as number)) yield ~thing;
    },
    isCounter: (slot) => isCounter(slots[slot] as Slot),
    isDerived: (slot) => slots[slot]?.kind === 'tally',
    isInterrupt: (mark) => everyTurn.has(mark),
    chains: layout.monsters.size,
  });
}

/** A flag has two values and a door three. */
function isCounter({ kind, min, max }: Slot): boolean {
  return kind === 'tally' || (kind === 'variable' && max - min >= 3);
}
