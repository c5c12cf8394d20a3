/** Tells which of a turn's places is the current room, and so whether the turn is a game's at all. */

import { titleCase } from '../logic/strings.js';
import { AT_START, type State } from '../logic/supposition.js';
import { entriesOf, isBox, isCrash, keyOf, textOf, UNKNOWN, type Value } from '../logic/values.js';
import { meansQuitting } from '../words.js';
import { answersFor, Commands, directionSpellings, prefixesOf, type Recipe } from './commands.js';
import { type Inquiry, withEntry } from './inquiry.js';
import { type Place, placesOf, type Store } from './places.js';
import { findTable, nameIn, type Table } from './tables.js';

/** A turn in which the player moves from room to room. */
export class Game {
  readonly inquiry: Inquiry;
  readonly commands: Commands;
  readonly table: Table | undefined;
  readonly places: readonly Place[];
  /** Where the current room is kept. */
  readonly room: Place;
  start: string;
  /** The ways to give a move that have been found so far. */
  readonly moveRecipes: Recipe[] = [];
  /** Set when no direction of the map can be typed: how one of its keys would have to be written. */
  keyThatWouldWork: string | undefined;
  private readonly names = new Map<unknown, string>();
  private readonly values = new Map<string, Value>();
  /** For each room, the state in which the player first came to it. */
  private readonly arrivals = new Map<string, State>();
  /** Handing out the same state again lets what follows from it be remembered. */
  private readonly states = new WeakMap<State, Map<string, State>>();

  constructor(inquiry: Inquiry, commands: Commands, table: Table | undefined, places: readonly Place[], room: Place) {
    this.inquiry = inquiry;
    this.commands = commands;
    this.table = table;
    this.places = places;
    this.room = room;
    const first = room.read(AT_START);
    const rooms = [...(table?.rooms.values() ?? [])];
    const byRecord = rooms.some(({ record }) => record === first && isBox(record));
    for (const { name, key, record } of rooms) {
      this.names.set(keyOf(byRecord ? record : key), name);
      this.values.set(name, byRecord ? record : key);
    }
    this.start = this.nameOf(first) ?? '';
  }

  /** The name of the room that a value of `room` stands for. */
  nameOf(value: Value): string | undefined {
    const known = this.names.get(keyOf(value));
    if (known !== undefined || value === UNKNOWN || isCrash(value) || !value)
      return known ?? (value === 0 ? '0' : undefined);
    const name = isBox(value, 'tuple')
      ? `(${entriesOf(value)
          .map((entry) => textOf(entry.value))
          .join(', ')})`
      : (nameIn(value) ?? textOf(value));
    if (name !== undefined && !this.values.has(name)) this.values.set(name, value);
    return name;
  }

  /** Takes one name for another, as code does that evens out capitals before it looks a room up. */
  alias(name: string, room: string): void {
    this.names.set(name, room);
    if (this.start === name) this.start = room;
  }

  /** A name as its room spells it. */
  spelt(name: string): string {
    return this.names.get(name) ?? name;
  }

  /** The room that the player is in, in a state. */
  roomIn(state: State): string | undefined {
    return this.nameOf(this.room.read(state));
  }

  /** Notes how the player came to a room. Other variables may follow the room, such as one for its item. */
  noteArrival(name: string, state: State): void {
    if (name === this.start || this.arrivals.has(name)) return;
    this.arrivals.set(name, state);
    this.states.get(AT_START)?.delete(name);
  }

  /** A state like `base`, but with the player in a room. */
  stateIn(name: string, base: State = AT_START): State {
    const known = this.states.get(base) ?? new Map<string, State>();
    const state = known.get(name) ?? this.moved(name, base);
    this.states.set(base, known.set(name, state));
    return state;
  }

  private moved(name: string, base: State): State {
    const cells = new Map(base.cells);
    for (const [held] of this.inquiry.turn.carried) {
      const value = this.arrivals.get(name)?.cells.get(held.cell);
      const now = value === undefined ? cells.get(held.cell) : value;
      if (typeof now === 'number' || typeof now === 'boolean' || now === UNKNOWN) continue;
      if (value === undefined) cells.delete(held.cell);
      else cells.set(held.cell, value);
    }
    this.inquiry.budget.spend(cells.size + base.boxes.size);
    return this.room.with({ ...base, cells }, this.values.get(name) ?? name);
  }

  /** The stores that may move the player, as against those that mark the end of the game. */
  moves(): Store[] {
    return this.room.stores.filter(({ value }) => {
      const fixed = this.inquiry.atStart.value(value);
      if (value.kind !== 'constant' && value.kind !== 'held') return true;
      return Boolean(fixed) && !(typeof fixed === 'string' && meansQuitting(fixed));
    });
  }

  /** Searches for the words that make one of some stores move the player in a direction. */
  findMove(
    stores: readonly Store[],
    state: State,
    spellings: readonly string[],
    isWritten: boolean,
  ): Recipe | 'none' | 'unknown' {
    const here = this.roomIn(state);
    const accepts = (value: Value): boolean => (isCrash(value) ? false : (this.nameOf(value) ?? here) !== here);
    let failure: 'none' | 'unknown' = 'none';
    for (const step of stores) {
      const found = this.commands.solve({
        step,
        state,
        spellings,
        prefixes: this.keyThatWouldWork ? prefixesOf(this.moveRecipes) : undefined,
        stake: isWritten ? 'written' : 'guess',
        mustName: true,
        value: step.value,
        accepts,
      });
      // A command that moves the player whatever follows it, such as "jump", is no direction.
      const isBlind = typeof found !== 'string' && this.leadsAlike(step, state, found, spellings);
      if (typeof found !== 'string' && !isBlind) return found;
      if (found !== 'none') failure = 'unknown';
    }
    return failure;
  }

  private leadsAlike(step: Store, state: State, recipe: Recipe, spellings: readonly string[]): boolean {
    const [named, blind] = [spellings, ['zzq']].map((words) => this.inquiry.outcome(state, answersFor(recipe, words)));
    return (
      blind?.happens(step) === true && blind.supposition.value(step.value) === named?.supposition.value(step.value)
    );
  }
}

/** The game that a turn plays, or undefined when no direction ever takes the player anywhere. */
export function findGame(inquiry: Inquiry): Game | undefined {
  const table = findTable(inquiry.boxes);
  const commands = new Commands(inquiry);
  const places = placesOf(inquiry);
  const games = places
    .filter((place) => place.read(AT_START) !== '' && typeof place.read(AT_START) !== 'boolean')
    .slice(0, 40)
    .map((place) => new Game(inquiry, commands, table, places, place));
  const isOnMap = (game: Game): boolean => table?.rooms.has(game.start) === true;
  const isNumber = ({ room }: Game): boolean => typeof room.read(AT_START) === 'number';
  const offMap = games.filter((game) => !isOnMap(game) && !isNumber(game));
  // What looks like a table may be no more than a display, and a number is more often a count than a room.
  const untabled = table
    ? games.filter((game) => !isNumber(game)).map(({ room }) => new Game(inquiry, commands, undefined, places, room))
    : [];
  const likeliest = [...games.filter((game) => isOnMap(game) && !isNumber(game)), ...offMap, ...untabled];
  const numbered = games.filter((game) => isNumber(game) && (isOnMap(game) || !table));
  const candidates = [...likeliest, ...numbered].filter((game) => game.start && game.room.feedsBack());
  const game = candidates.find(canMove) ?? candidates.filter(isOnMap).find(couldMoveWithOtherKeys);
  commands.startAfresh();
  return game;
}

/** Whether the player could leave the first room if only its key had other capitals. Then no key of the map can be typed. */
function couldMoveWithOtherKeys(game: Game): boolean {
  const { record = null, exits: [exit] = [] } = game.table?.rooms.get(game.start) ?? {};
  const holder = exit?.under ? entriesOf(record).find(({ key }) => key === exit.under)?.value : record;
  if (!exit || !isBox(holder, 'dict')) return false;
  game.commands.startAfresh();
  const target = holder.contents?.get(exit.key)?.value ?? null;
  game.keyThatWouldWork = [exit.key.toLowerCase(), titleCase(exit.key), exit.key.toUpperCase()].find((key) => {
    const state = withEntry(game.stateIn(game.start), holder, key, target);
    const recipe = game.findMove(game.moves(), state, directionSpellings(exit.direction, key), true);
    return typeof recipe !== 'string' && game.moveRecipes.push(recipe);
  });
  return game.keyThatWouldWork !== undefined;
}

/** Whether some direction leads out of some room, to a place where the player then stays. */
function canMove(game: Game): boolean {
  const { inquiry, table, commands } = game;
  const isNamed = typeof game.room.read(AT_START) === 'string';
  const rooms = [
    game.start,
    ...(isNamed || table?.rooms.has(game.start) ? [...(table?.rooms.keys() ?? [])].slice(0, 3) : []),
  ];
  for (const name of new Set(rooms)) {
    const state = game.stateIn(name);
    const stores = inquiry.possible(game.moves(), state);
    const written = (table?.rooms.get(name)?.exits ?? []).map(({ direction, key }) => [direction, key] as const);
    for (const [direction, key] of stores.length > 0
      ? new Map([...written, ...commands.directions(), ...written])
      : []) {
      const spellings = directionSpellings(direction, key);
      const recipe = game.findMove(
        stores,
        state,
        spellings,
        written.some(([way]) => way === direction),
      );
      if (typeof recipe === 'string') continue;
      const after = inquiry.outcome(state, answersFor(recipe, spellings)).next();
      const there = game.roomIn(after);
      if (there === name || there === undefined || game.roomIn(inquiry.outcome(after).next()) !== there) continue;
      if (table && !table.rooms.has(there) && !written.some(([way]) => way === direction && table.rooms.get(name)))
        continue;
      game.moveRecipes.push(recipe);
      return true;
    }
  }
  return false;
}
