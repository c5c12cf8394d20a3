/** A game as it stands between commands, and the pure way from one such moment to the next. */
import { type Exit, isPortable } from '../world/world.js';
import { isCarried, known } from './catalogue.js';
import { isDark, isHidden, reachOf } from './conditions.js';
import { type Die, draw } from './dice.js';
import { initialState } from './effects.js';
import type { GameEvent } from './events.js';
import { placeSlot } from './layout.js';
import { type Action, currentRoom, type Game, type Narrator, type Scene, thingAt } from './model.js';
import type { Progress } from './save.js';
import { step } from './step.js';
import { arrayStore, ROOM_SLOT, type Tracer } from './store.js';
import { roomEvent, scoreEvent, statusOf, thingsAtHand } from './view.js';

/** The game as it stood after some command. */
export interface Moment extends Progress {
  readonly ending?: 'won' | 'lost' | undefined;
  /** The command that led here. */
  readonly command: string;
}

/** Who follows a play, and where its roars come from. */
export interface Audience extends Omit<Narrator, 'tell'> {
  readonly tracer?: Tracer | undefined;
  /** Told each action that took a turn. */
  readonly acted?: ((action: Action) => void) | undefined;
}

/** A moment as a scene to look at. Whatever is told in it goes nowhere. */
export function sceneOf(game: Game, { values }: Progress, audience?: Audience): Scene {
  return { game, store: arrayStore([...values]), narrator: audience && { ...audience, tell: () => undefined } };
}

/** The moment at which a play begins in `start`, an index into `world.rooms`. */
export function firstMoment(game: Game, start: number, command: string): Moment {
  const moment = { values: initialState(game, start), start, turns: 0, seen: [], command };
  const scene = sceneOf(game, moment);
  return isDark(scene) ? moment : { ...moment, seen: [currentRoom(scene).id] };
}

/** Tells whether an exit would be hidden from a player who stood in its room now. */
export function hiddenAt(game: Game, { values }: Progress): (room: string, exit: Exit) => boolean {
  return (room, exit) =>
    isHidden({ game, store: arrayStore(values.with(ROOM_SLOT, known(game.catalogue.rooms, room))) }, exit);
}

/** The events that show the room and the status. */
export function lookAround(scene: Scene, inFull: boolean): GameEvent[] {
  return [roomEvent(scene, inFull), { kind: 'status', ...statusOf(scene) }];
}

/** The things that `get all` stands for. */
export function thingsToTake(scene: Scene): number[] {
  return thingsAtHand(scene).filter(
    (thing) => isPortable(thingAt(scene.game, thing)) && reachOf(scene, thing) === 'sight',
  );
}

/** The actions that one command stands for. */
export interface Plan {
  readonly actions: readonly Action[];
  readonly command: string;
  /** For a walk: the room that each action should lead to. */
  readonly route?: readonly (number | undefined)[];
}

/**
 * Plays actions, one turn each, until they run out, the game ends, or the player is moved
 * or else leaves the route. `moment` is absent from the result when none of them took a turn.
 */
export function advance(
  game: Game,
  before: Moment,
  { actions, command, route }: Plan,
  audience: Audience,
): { events: GameEvent[]; moment?: Moment } {
  const events: GameEvent[] = [];
  const values = [...before.values];
  let { turns, ending } = before;
  const scene = {
    game,
    store: { ...arrayStore(values), roll: (die: number) => draw(game.dice[die] as Die, before.seed ?? 0, turns) },
    narrator: { ...audience, tell: (event: GameEvent) => events.push(event) },
  };
  const hasArrived = (): boolean => events.some(({ kind }) => kind === 'room');
  for (const [at, action] of actions.entries()) {
    const outcome = step(game, scene.store, action, audience.tracer, scene.narrator);
    if (outcome === 'endless') return { events: [{ kind: 'refused', reason: 'endless' }] };
    if (outcome !== 'free') turns++;
    if (outcome !== 'free') audience.acted?.(action);
    if (outcome === 'won' || outcome === 'lost') ending = outcome;
    if (ending || (route?.[at] === undefined ? hasArrived() : route[at] !== values[ROOM_SLOT])) break;
  }
  if (turns === before.turns) return { events };

  const closing = ending ? scoreEvent(scene) : roomAfterTurn(scene, sceneOf(game, before), events);
  if (closing) events.push(closing);
  if (!ending) events.push({ kind: 'status', ...statusOf(scene) });
  return {
    events,
    moment: { ...before, values, turns, seen: seenAfter(before.seen, events), ending, command },
  };
}

/** Names the room, unless the turn has just shown it. It is described again only if the light has changed. */
function roomAfterTurn(scene: Scene, before: Scene, events: readonly GameEvent[]): GameEvent | undefined {
  const shown = events.findLast((event) => event.kind === 'room');
  const wasDark = shown ? shown.dark : isDark(before);
  if (isDark(scene) !== wasDark) return roomEvent(scene, true);
  return shown ? undefined : roomEvent(scene, false);
}

function seenAfter(seen: readonly string[], events: readonly GameEvent[]): readonly string[] {
  const shown = events.flatMap((event) => (event.kind === 'room' && !event.dark ? [event.room.id] : []));
  const fresh = [...new Set(shown)].filter((id) => !seen.includes(id));
  return fresh.length > 0 ? [...seen, ...fresh] : seen;
}

/** The things that the player has at one moment and did not have at an earlier one. */
export function thingsGained({ world }: Game, before: Progress, after: Progress): number[] {
  const has = ({ values }: Progress, thing: number): boolean => isCarried(values[placeSlot(thing)] as number);
  return [...world.things.keys()].filter((thing) => has(after, thing) && !has(before, thing));
}
