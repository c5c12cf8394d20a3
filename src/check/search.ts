/** Hands a game to the proof as a model, and turns what the proof learnt back into rooms, things and rules. */
import { actionsOf } from '../engine/actions.js';
import { isCarried } from '../engine/catalogue.js';
import type { Action, Game } from '../engine/game.js';
import { placeSlot, shareAt } from '../engine/layout.js';
import { isShadowed } from '../engine/spelling.js';
import { answer, followWith, newTurn, step } from '../engine/step.js';
import { type Finish, ROOM_SLOT, type Slot, type Tracer } from '../engine/store.js';
import * as proof from '../proof/model.js';
import { type Request, searchTogether } from '../proof/together.js';
import type { Rule } from '../world/rule.js';
import { hasLuck, LUCK, plain } from './luck/rolls.js';

/** What a search is asked to do. */
export interface SearchRequest extends Omit<Request<Action, GameMark>, 'onFound'> {
  /** Told all that is known whenever a long search has found more. */
  readonly onFound?: ((found: Exploration) => void) | undefined;
  /** The states to explore from: one for each start room, or the state of a game in progress. */
  readonly origins: readonly proof.StateVector[];
  /** Which actions are taken even where no words give them. By default none is. */
  readonly untyped?: (action: Action) => boolean;
  readonly remodel?: Remodel | undefined;
}

/** Changes a model before it is searched, to ask what no change to its game can. */
export type Remodel = <Mark>(model: proof.SlotModel<Action, Mark>, game: Game) => proof.SlotModel<Action, Mark>;

/** All that a search has learnt of a game. When it gave up, everything here is still true, but may be incomplete. */
export interface Exploration extends Omit<proof.SearchResult<proof.StateVector, Action, GameMark>, 'traps' | 'marks'> {
  readonly pointsOfNoReturn: readonly PointOfNoReturn[];
  /** Indices into `world.rooms`, the origins' own rooms included. */
  readonly roomsEntered: ReadonlySet<number>;
  /** Indices into `world.things` of all that the player ever holds or wears. */
  readonly thingsGained: ReadonlySet<number>;
  readonly rulesRun: ReadonlySet<Rule>;
  readonly endingsMet: ReadonlySet<Finish>;
  /** The scores with which the game is won, if it keeps one. */
  readonly winningScores: readonly number[];
  /** The `untyped` actions that took a turn where no words would have given them. */
  readonly shadowed: ReadonlySet<Action>;
}

/** Commands to give from one of the origins. */
export type Trace = proof.Trace<Action>;

/** A command after which, whatever is rolled, the win is gone, and play may still go on. `room` is an index into `world.rooms`. */
export type PointOfNoReturn = Omit<proof.Trap<Action>, 'location'> & { readonly room: number };

/**
 * A rule that ran, a shadowed action, an ending, the digits of a winning score, the index of a room that was entered,
 * or `~index` of a thing that was gained.
 */
type GameMark = Rule | Action | Finish | string | number;

type GameResult = proof.SearchResult<proof.StateVector, Action, GameMark>;
type Search = (model: proof.SlotModel<Action, GameMark>, request: Request<Action, GameMark>) => GameResult;

/** Explores every play of a game: by whichever search suits it, unless one is given. */
export function explore(game: Game, request: SearchRequest, search: Search = searchTogether): Exploration {
  const whole = modelOf(game, request);
  // The stages are those of the plain step, and say nothing of another.
  const model = request.remodel ? { ...request.remodel(whole, game), stages: undefined } : whole;
  if (!actionsOf(game).isComplete) return explorationOf(unsearched(model));
  const { onFound } = request;
  return explorationOf(search(model, { ...request, onFound: onFound && ((found) => onFound(explorationOf(found))) }));
}

function explorationOf({ traps, marks, ...result }: GameResult): Exploration {
  const indices = [...marks].filter((mark) => typeof mark === 'number');
  const others = [...marks].filter((mark) => typeof mark === 'object');
  return {
    ...result,
    pointsOfNoReturn: traps.map(({ location, ...trap }) => ({ room: location, ...trap })),
    roomsEntered: new Set(indices.filter((mark) => mark >= 0)),
    thingsGained: new Set(indices.filter((mark) => mark < 0).map((mark) => ~mark)),
    rulesRun: new Set(others.filter((mark) => 'effects' in mark)),
    endingsMet: new Set(others.filter((mark) => 'kind' in mark || 'death' in mark)),
    winningScores: [...marks].filter((mark) => typeof mark === 'string').map(Number),
    shadowed: new Set(others.filter((mark) => 'terms' in mark)),
  };
}

/** What is known of a game that has too many commands to try. */
function unsearched({ origins }: proof.SlotModel): GameResult {
  return {
    method: 'states',
    gaveUp: 'memory',
    states: 0n,
    origins: proof.unknownResults(origins),
    traps: [],
    gambles: [],
    marks: new Set(),
    canWinFrom: () => null,
  };
}

/** A game as the proof sees it. */
export function modelOf(
  game: Game,
  { origins, untyped }: Pick<SearchRequest, 'origins' | 'untyped'>,
): proof.SlotModel<Action, GameMark> {
  const { world, slots, layout } = game;
  const actions = actionsOf(game);
  const everyTurn = new Set<GameMark>(world.everyTurn);
  const figures = world.player ? ['health', 'attack', 'speed'] : [];
  const assets = new Set(figures.flatMap((id) => [layout.variables.get(id), layout.bonuses.get(id)]));
  // A search takes millions of steps, so they share one tracer.
  let listener: proof.MarkListener<GameMark> | undefined;
  const tracer: Tracer = {
    ran: (rule) => listener?.(rule),
    entered: (room) => listener?.(room),
    gained: (thing) => listener?.(~thing),
    ended(by, score) {
      listener?.(by);
      if (score !== undefined) listener?.(String(score));
    },
  };
  /** Lets an action be played only where it can be typed, or may be taken untyped. */
  const ifTyped =
    (play: (store: proof.Store, action: Action) => proof.Outcome): proof.SlotSystem<Action, GameMark>['step'] =>
    (store, action, note) => {
      listener = note;
      const command = actions.shadowable.size > 0 && plain(action);
      if (!command || !actions.shadowable.has(command) || !isShadowed({ game, store }, command))
        return play(store, action);
      const outcome = untyped?.(command) ? play(store, action) : 'free';
      if (outcome !== 'free') note?.(command);
      return outcome;
    };
  return proof.slotModel({
    origins,
    slots,
    locationSlot: ROOM_SLOT,
    actionsAt: actions.in,
    step: ifTyped((store, action) => step(game, store, action, tracer)),
    luck: hasLuck(game) ? LUCK : undefined,
    stages: {
      first: ifTyped((store, action) => answer(newTurn(game, store, tracer), action)),
      later: world.everyTurn.map((rule) => (store, note) => {
        listener = note;
        return followWith(newTurn(game, store, tracer), rule);
      }),
    },
    *marksOf(origin) {
      yield origin[ROOM_SLOT] as number;
      for (const thing of world.things.keys()) if (isCarried(origin[placeSlot(thing)] as number)) yield ~thing;
    },
    isCounter: (slot) => isCounter(slots[slot] as Slot),
    isFigure: (slot) => slots[slot]?.kind === 'monster' || isCounter(slots[slot] as Slot),
    isAsset: (slot) => assets.has(slot),
    isDerived: (slot) => slots[slot]?.kind === 'tally',
    leastTotals: (slot, place) =>
      (layout.shares[slot - placeSlot(0)] ?? []).map((share) => [
        share.slot,
        (slots[share.slot] as Slot).min + Math.max(0, shareAt(share, place)),
      ]),
    isInterrupt: (mark) => everyTurn.has(mark),
    chains: layout.monsters.size,
  });
}

/** A flag has two values and a door three. */
function isCounter({ kind, min, max }: Slot): boolean {
  return kind === 'tally' || (kind === 'variable' && max - min >= 3);
}
