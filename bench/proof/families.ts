/**
 * Generates the games on which the proof is measured. Each is first a `Design`, from which the same
 * game is written both as YAML and as Promela.
 */
import { opposite } from '../../src/world/directions.js';
import { Dice } from '../dice.js';

/** How much of each thing a game has. */
export interface Size {
  readonly rooms: number;
  /** The win asks for all of them. */
  readonly treasures: number;
  /** Each opens one door, from either side. */
  readonly keys?: number;
  /** Exits with no way back. One may drop the player behind a door without its key, which is a soft lock. */
  readonly chutes?: number;
  /** This many each of coins, toll doors, meals and monsters. */
  readonly perils?: number;
  readonly allowDrop?: boolean;
}

/** What stands in an exit. `number` says which key, toll or monster. */
export interface Barrier {
  readonly kind: 'key' | 'toll' | 'monster';
  readonly number: number;
}

/** An exit. Rooms go by number. */
export interface Way {
  readonly from: number;
  readonly to: number;
  readonly direction: string;
  readonly barrier?: Barrier;
  readonly oneWay?: boolean;
}

/** A game. The lists of numbers say in which room each thing of a kind is. */
export interface Design {
  readonly size: Size;
  readonly ways: readonly Way[];
  readonly start: number;
  /** Entering this room with every treasure wins. */
  readonly goal: number;
  readonly treasures: readonly number[];
  readonly keys: readonly number[];
  readonly coins: readonly number[];
  readonly tolls: readonly number[];
  readonly meals: readonly number[];
  readonly monsters: readonly { readonly room: number; readonly damage: number }[];
}

/** The player's health at the start, which is also the most. */
export const FULL_HEALTH = 20;
/** The health that a meal restores. */
export const MEAL = 6;

/** The share of neighbouring rooms, in percent, that are joined although they need not be. */
const LOOPS = 25;

/** A game of this size. Its rooms lie on a grid, joined by a random tree with loops that pass no barrier. */
export function design(size: Size, seed: number): Design {
  const dice = new Dice(seed);
  const { rooms, treasures, keys = 0, chutes = 0, perils = 0 } = size;
  const { start, tree, spare } = growTree(rooms, dice);
  const barred = dice.sample(tree, keys + 2 * perils);
  const barriers = new Map(barred.map((way, at) => [way, barrierNumber(at, keys, perils)]));
  const { zones, openBefore } = openInTurn(start, tree, barriers, dice);

  const loops = spare.filter(({ from, to }) => zones[from] === zones[to] && dice.chance(LOOPS));
  const betweenZones = spare.filter(({ from, to }) => zones[from] !== zones[to]);
  const inFrontOf = (way: Way): number => dice.pick(openBefore.get(way) ?? []);
  const anywhere = (count: number): number[] => Array.from({ length: count }, () => dice.roll(0, rooms - 1));
  const tolls = barred.slice(keys, keys + perils);
  const guarded = barred.slice(keys + perils);
  return {
    size,
    ways: [
      ...[...tree, ...loops].map((way) => ({ ...way, barrier: barriers.get(way) })).flatMap((way) => [way, back(way)]),
      ...dice.sample(betweenZones, chutes).map((way) => ({ ...(dice.chance(50) ? way : back(way)), oneWay: true })),
    ],
    start,
    goal: dice.pick(tree).to,
    treasures: anywhere(treasures),
    keys: barred.slice(0, keys).map(inFrontOf),
    coins: tolls.map(inFrontOf),
    tolls: tolls.map(({ from }) => from),
    meals: guarded.map(inFrontOf),
    monsters: guarded.map(({ from }) => ({ room: from, damage: dice.roll(3, 8) })),
  };
}

function barrierNumber(at: number, keys: number, perils: number): Barrier {
  if (at < keys) return { kind: 'key', number: at };
  return { kind: at < keys + perils ? 'toll' : 'monster', number: (at - keys) % perils };
}

function back(way: Way): Way {
  return { ...way, from: way.to, to: way.from, direction: opposite(way.direction) as string };
}

/** A random tree from the grid's middle, each way after the one that leads to it, and the neighbours left unjoined. */
function growTree(rooms: number, dice: Dice): { start: number; tree: Way[]; spare: Way[] } {
  const width = Math.ceil(Math.sqrt(rooms));
  const waysFrom = (from: number): Way[] =>
    [
      { from, to: from - width, direction: 'north' },
      { from, to: from + width, direction: 'south' },
      ...(from % width > 0 ? [{ from, to: from - 1, direction: 'west' }] : []),
      ...(from % width < width - 1 ? [{ from, to: from + 1, direction: 'east' }] : []),
    ].filter(({ to }) => to >= 0 && to < rooms && !joined.has(to));
  const start = Math.floor(rooms / width / 2) * width + Math.floor(width / 2);
  const joined = new Set([start]);
  const tree: Way[] = [];
  const spare: Way[] = [];
  for (const frontier = waysFrom(start); frontier.length > 0; ) {
    const way = frontier.splice(dice.roll(0, frontier.length - 1), 1)[0] as Way;
    (joined.has(way.to) ? spare : tree).push(way);
    if (joined.has(way.to)) continue;
    joined.add(way.to);
    frontier.push(...waysFrom(way.to));
  }
  return { start, tree, spare };
}

/**
 * Opens the barriers one by one, in a random order that a player could follow. Gives each room's
 * zone, which is the room just behind its last barrier, and the rooms that are open before each barrier.
 */
function openInTurn(start: number, tree: readonly Way[], barriers: ReadonlyMap<Way, Barrier>, dice: Dice) {
  const zones = Array.from({ length: tree.length + 1 }, () => start);
  for (const way of tree) zones[way.to] = barriers.has(way) ? way.to : (zones[way.from] as number);
  const open = new Set([start]);
  const openBefore = new Map<Way, number[]>();
  while (openBefore.size < barriers.size) {
    const next = dice.pick(
      [...barriers.keys()].filter(({ from, to }) => open.has(zones[from] as number) && !open.has(to)),
    );
    openBefore.set(
      next,
      [...zones.keys()].filter((room) => open.has(zones[room] as number)),
    );
    open.add(next.to);
  }
  return { zones, openBefore };
}
