/**
 * Generates games of the classic kind. Anything can be dropped, only six things can be carried, half of the map is
 * dark, the lamp runs down, and some commands destroy what the win needs. Every treasure must be left at the start.
 */
import { stringify } from 'yaml';
import { Dice } from '../dice.js';
import { design, type Way } from './families.js';

/** How large a classic is. A third of its items are treasures, and most others are needed to get at those. */
export interface ClassicSize {
  readonly rooms: number;
  readonly items: number;
  /** The first guard walks to and fro, and the win needs his gift to have been given. */
  readonly hasWalker?: boolean;
}

/** A game, and the commands that were planted in it to throw the win away. */
export interface Classic {
  readonly yaml: string;
  readonly traps: readonly string[];
}

const CARRY_LIMIT = 6;
/** Enough for a player who puts the lamp out where it is light. */
const FUEL_PER_ROOM = 4;

/** The classic of this size for a seed. */
export function classic({ rooms, items, hasWalker }: ClassicSize, seed: number): Classic {
  const dice = new Dice(seed);
  const puzzles = Math.floor(items * 0.4);
  const { ways, start, treasures, keys } = design({ rooms, treasures: Math.floor(items / 3), keys: puzzles }, seed);
  const things: Record<string, object> = { lamp: { in: `r${start}`, light: 'off' } };
  const doors: Record<string, object> = {};
  const characters: Record<string, object> = {};
  const vars: Record<string, unknown> = { fuel: { start: FUEL_PER_ROOM * rooms, max: FUEL_PER_ROOM * rooms } };
  const rules: object[] = [{ command: 'turn on lamp', if: 'fuel = 0', say: 'It is dry.' }];
  const traps: string[] = [];
  const destroy = (command: string, item: string, condition = `has ${item}`): void => {
    rules.push({ command, if: condition, do: { remove: item } });
    traps.push(command);
  };

  // Each barrier is a door with a key, a guard who wants a gift, or a wall that a tool breaks.
  const passes = keys.map((room, number): object => {
    const { from } = ways.find(({ barrier }) => barrier?.number === number) as Way;
    const [item, flag] = [`${['key', 'gift', 'tool'][number % 3]}${number}`, `passed${number}`];
    things[item] = { in: `r${room}`, ...(number % 3 === 0 && { unlocks: `door${number}` }) };
    if (number % 3 === 0) {
      doors[`door${number}`] = { starts: 'locked' };
      return { door: `door${number}` };
    }
    vars[flag] = false;
    const pass = { set: { [flag]: true } };
    if (number % 3 === 1) {
      characters[`guard${number}`] = hasWalker && number === 1 ? { route: beatFrom(ways, from) } : { in: `r${from}` };
      rules.push({ command: `give ${item} to guard${number}`, if: `has ${item}`, do: [{ remove: item }, pass] });
    } else rules.push({ command: `swing ${item}`, if: `has ${item} and at r${from}`, do: pass });
    if (treasures.some((treasure) => isBehind(ways, start, number, treasure))) destroy(`break ${item}`, item);
    return { if: flag };
  });
  for (const [number, room] of treasures.entries()) {
    const item = `gem${number}`;
    things[item] = { in: `r${room}`, tags: 'treasure' };
    if (number % 2 === 0) destroy(`throw ${item}`, item, `has ${item} and at r${dice.roll(0, rooms - 1)}`);
  }
  for (let junk = 0; Object.keys(things).length < items; junk++)
    things[`junk${junk}`] = { in: `r${dice.roll(0, rooms - 1)}` };
  const stored = `all treasure in r${start}${hasWalker ? ' and passed1' : ''}`;
  rules.push({ command: 'tally', if: stored, do: { win: 'All are home.' } });

  const roomAt = (room: number): object => ({
    description: 'A room.',
    ...(room !== start && dice.chance(50) && { dark: true }),
    exits: Object.fromEntries(
      ways
        .filter(({ from }) => from === room)
        .map(({ direction, to, barrier }) => [direction, { to: `r${to}`, ...(barrier && passes[barrier.number]) }]),
    ),
  });
  const game = {
    format: 1,
    title: 'Classic',
    start: `r${start}`,
    allowDrop: true,
    carryLimit: CARRY_LIMIT,
    vars,
    rooms: Object.fromEntries(Array.from({ length: rooms }, (_, room) => [`r${room}`, roomAt(room)])),
    doors,
    characters,
    items: things,
    rules,
    everyTurn: [
      { if: 'lamp = on', do: { add: { fuel: -1 } } },
      { if: 'lamp = on and fuel = 0', say: 'The lamp dies.', do: { set: { lamp: 'off' } } },
    ],
  };
  return { yaml: stringify(game, { aliasDuplicateObjects: false }), traps };
}

/** A route from a room through up to four more, and back. */
function beatFrom(ways: readonly Way[], room: number): string[] {
  const path = [room];
  for (const here of path) {
    const onward = ways.find(({ from, to }) => from === here && !path.includes(to));
    if (onward && path.length < 5) path.push(onward.to);
  }
  return [...path, ...path.slice(1, -1).reverse()].map((stop) => `r${stop}`);
}

/** Whether every way from the start to a room passes a barrier. */
function isBehind(ways: readonly Way[], start: number, barrier: number, room: number): boolean {
  const reached = new Set([start]);
  for (const here of reached) {
    for (const way of ways) if (way.from === here && way.barrier?.number !== barrier) reached.add(way.to);
  }
  return !reached.has(room);
}
