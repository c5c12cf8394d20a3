/** Works out, without playing, in which rooms a rule can move the player or end the game. */
import { type Condition, conditionText } from '../../world/condition.js';
import type { Effect } from '../../world/rule.js';
import { allEffects, allRules, type PlacedRule } from '../../world/walk.js';
import { isPortable, PLAYER, type World } from '../../world/world.js';
import type { Names } from '../names.js';

/** An effect that belongs on the map. */
export interface Site {
  readonly effect: Effect;
  /** The command or the event that brings it about. */
  readonly cause: string;
  /** Absent when it can happen anywhere, as far as can be told. */
  readonly rooms?: readonly string[];
}

type Rooms = readonly string[] | undefined;

/** Every move of the player, win, loss and reset that the world's rules hold. */
export function sitesOf(world: World, names: Names): Site[] {
  const homeOf = homeFinder(world, names);
  const fromRules = allRules(world).flatMap((placed) => {
    const { cause, rooms } = triggerOf(placed, names, homeOf);
    return sitesIn(placed.rule.effects, cause, both(rooms, roomsWhere(placed.rule.condition, homeOf)), homeOf);
  });
  const fromGreetings = world.menus.flatMap(({ greeting, character }) =>
    sitesIn(greeting, `talk to ${names.of(character)}`, homeOf(character), homeOf),
  );
  return [...fromRules, ...fromGreetings];
}

/** The room of a thing that can never leave it. */
function homeFinder(world: World, names: Names): (thing: string) => Rooms {
  const moved = new Set(allEffects(world).map((effect) => (effect.kind === 'move' ? effect.thing : undefined)));
  return (id) => {
    const thing = names.thing(id);
    if (!thing || isPortable(thing) || moved.has(id)) return undefined;
    const isHome = (room: World['rooms'][number]): boolean =>
      room.id === thing.place || room.exits.some(({ door }) => door === id);
    const rooms = world.rooms.filter(isHome).map((room) => room.id);
    return rooms.length > 0 ? rooms : undefined;
  };
}

function triggerOf(placed: PlacedRule, names: Names, homeOf: (id: string) => Rooms): Omit<Site, 'effect'> {
  switch (placed.on) {
    case 'enter':
      return { cause: 'on entering', rooms: [placed.room.id] };
    case 'every-turn':
      return { cause: placed.rule.condition ? `when ${conditionText(placed.rule.condition)}` : 'after a turn' };
    case 'choice':
      return { cause: `talk to ${names.of(placed.menu.character)}`, rooms: homeOf(placed.menu.character) };
    case 'defeat':
      return { cause: `defeat ${placed.monster.name}`, rooms: homeOf(placed.monster.id) };
    case 'command': {
      const [command] = placed.rule.commands;
      if (command === undefined) return { cause: placed.rule.wildcard?.verb ?? 'any action' };
      const roomsFor = (words: string): Rooms =>
        names
          .neededBy(words)
          .map(({ id }) => homeOf(id))
          .reduce(both, undefined);
      return { cause: command, rooms: either(placed.rule.commands.map(roomsFor)) };
    }
  }
}

function sitesIn(effects: readonly Effect[], cause: string, rooms: Rooms, homeOf: (id: string) => Rooms): Site[] {
  return effects.flatMap((effect): Site[] => {
    if (effect.kind === 'if') {
      return [
        ...sitesIn(effect.whenTrue, cause, both(rooms, roomsWhere(effect.condition, homeOf)), homeOf),
        ...sitesIn(effect.whenFalse, cause, rooms, homeOf),
      ];
    }
    const isShown = effect.kind === 'move' ? effect.thing === PLAYER : ['win', 'lose', 'reset'].includes(effect.kind);
    return isShown ? [{ effect, cause, rooms }] : [];
  });
}

/** The only rooms in which the condition can hold. */
function roomsWhere(condition: Condition | undefined, homeOf: (id: string) => Rooms): Rooms {
  if (condition?.kind === 'at') return [condition.room];
  if (condition?.kind === 'here') return homeOf(condition.thing);
  if (condition?.kind !== 'and' && condition?.kind !== 'or') return undefined;
  const parts = condition.operands.map((operand) => roomsWhere(operand, homeOf));
  return condition.kind === 'and' ? parts.reduce(both, undefined) : either(parts);
}

function both(a: Rooms, b: Rooms): Rooms {
  return a && b ? a.filter((room) => b.includes(room)) : (a ?? b);
}

function either(choices: readonly Rooms[]): Rooms {
  return choices.includes(undefined) ? undefined : [...new Set(choices.flatMap((rooms) => rooms ?? []))];
}
