/** Works out, without playing, in which rooms a rule can move the player or end the game. */
import { type Condition, conditionText, roomsWhere, type Test } from '../../world/condition.js';
import { intersection, type SomeOrAll, union } from '../../world/lists.js';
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
  readonly rooms?: Rooms;
}

type Rooms = SomeOrAll<string>;

/** Every move of the player, win, loss and reset that the world's rules hold. */
export function sitesOf(world: World, names: Names): Site[] {
  const homeOf = homeFinder(world, names);
  const fromRules = allRules(world).flatMap((placed) => {
    const { cause, rooms } = triggerOf(placed, names, homeOf);
    return sitesIn(placed.rule.effects, cause, narrowed(rooms, placed.rule.condition, homeOf), homeOf);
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
    return rooms.length > 0 ? new Set(rooms) : undefined;
  };
}

function triggerOf(placed: PlacedRule, names: Names, homeOf: (id: string) => Rooms): Omit<Site, 'effect'> {
  switch (placed.on) {
    case 'enter':
      return { cause: 'on entering', rooms: new Set([placed.room.id]) };
    case 'every-turn':
      return { cause: placed.rule.condition ? `when ${conditionText(placed.rule.condition)}` : 'after a turn' };
    case 'choice':
      return { cause: `talk to ${names.of(placed.menu.character)}`, rooms: homeOf(placed.menu.character) };
    case 'defeat':
      return { cause: `defeat ${placed.monster.name}`, rooms: homeOf(placed.monster.id) };
    case 'command': {
      const [command] = placed.rule.commands;
      if (command === undefined) return { cause: placed.rule.wildcard?.verb ?? 'any action' };
      const roomsFor = (words: string): Rooms => intersection(names.neededBy(words).map(({ id }) => homeOf(id)));
      return { cause: command, rooms: union(placed.rule.commands.map(roomsFor)) };
    }
  }
}

function sitesIn(effects: readonly Effect[], cause: string, rooms: Rooms, homeOf: (id: string) => Rooms): Site[] {
  return effects.flatMap((effect): Site[] => {
    if (effect.kind === 'if') {
      return [
        ...sitesIn(effect.whenTrue, cause, narrowed(rooms, effect.condition, homeOf), homeOf),
        ...sitesIn(effect.whenFalse, cause, rooms, homeOf),
      ];
    }
    const isShown = effect.kind === 'move' ? effect.thing === PLAYER : ['win', 'lose', 'reset'].includes(effect.kind);
    return isShown ? [{ effect, cause, rooms }] : [];
  });
}

/** Those of `rooms` in which the condition can hold. */
function narrowed(rooms: Rooms, condition: Condition | undefined, homeOf: (id: string) => Rooms): Rooms {
  const ofTest = (test: Test): Rooms =>
    test.kind === 'at' ? new Set([test.room]) : test.kind === 'here' ? homeOf(test.thing) : undefined;
  return intersection([rooms, roomsWhere(condition, ofTest)]);
}
