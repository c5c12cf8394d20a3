/** The tables that open the pseudocode: the rooms with their exits and items, and what else there is to know of things. */

import { addTo } from '../../world/lists.js';
import { isPortable, PLAYER, type Thing, type World } from '../../world/world.js';
import type { Names } from '../names.js';
import { placeText, quoted, testText } from './steps.js';

/** Each room's row of the table, by id: `"Hall": {"north": "Attic", "item": "lamp"},`. */
export function roomRows({ rooms, things }: World, names: Names): Map<string, string> {
  const items = new Map<string | undefined, string[]>();
  for (const { id, place } of things.filter(isPortable)) addTo(items, place, quoted(names.of(id)));
  const rows = rooms.map(({ id, exits }, index): [string, string] => {
    const here = items.get(id) ?? [];
    const entries = [
      ...exits.map(({ direction, to }) => `${quoted(direction)}: ${quoted(names.room(to))}`),
      ...(here.length > 1 ? [`"items": [${here.join(', ')}]`] : here.map((item) => `"item": ${item}`)),
    ];
    return [id, `${quoted(names.room(id))}: {${entries.join(', ')}}${index < rooms.length - 1 ? ',' : ''}`];
  });
  return new Map(rows);
}

/** A sentence for each thing of which the room table does not say everything. */
export function thingFacts(world: World, names: Names): string[] {
  return world.things.flatMap((thing) => {
    const isInTable =
      isPortable(thing) && thing.place !== undefined && thing.place !== PLAYER && !names.thing(thing.place);
    const facts = [...(isInTable ? [] : [whereabouts(thing, world, names)]), ...traits(thing, names)];
    return facts.length > 0 ? [`${quoted(names.of(thing.id))}: ${facts.join('; ')}.`] : [];
  });
}

function whereabouts({ id, kind, place, fixed, monster }: Thing, { rooms }: World, names: Names): string {
  if (kind === 'door') {
    const exits = rooms.flatMap((room) =>
      room.exits
        .filter(({ door }) => door === id)
        .map(({ direction }) => `${direction} of ${quoted(names.room(room.id))}`),
    );
    return `a door, ${exits.join(' and ')}`;
  }
  const what = monster ? 'a monster' : kind === 'character' ? 'a character' : fixed ? 'scenery' : 'an item';
  return `${what}, ${place === undefined ? 'nowhere yet' : placeText(place, names)}`;
}

function traits(thing: Thing, names: Names): string[] {
  const { closure, light, holds, accepts, unlocks, wearable, worn, bonus, monster } = thing;
  const list = (ids: readonly string[]): string => ids.map((id) => quoted(names.of(id))).join(', ');
  return [
    closure && `starts "${closure}"`,
    light && (light === 'always' ? 'gives light' : `a lamp that starts "${light}"`),
    holds && `${accepts ? list(accepts) : 'things'} can go ${holds} it`,
    unlocks?.length && `the key to ${list(unlocks)}`,
    wearable && (worn ? 'starts being worn' : 'can be worn'),
    bonus && `bonus of ${bonus.health} health, ${bonus.attack} attack, ${bonus.speed} speed`,
    monster &&
      `health ${monster.health}, attack ${monster.attack}, speed ${monster.speed}, speed damage ${monster.speedDamage}`,
    monster?.clonable && 'clonable',
    monster?.loot.length && `loot ${list(monster.loot)}`,
  ].filter((fact) => typeof fact === 'string');
}

/** What the words of the pseudocode mean, for those words that this game needs. */
export function glossary(world: World, names: Names): string[] {
  const darkRooms = world.rooms.flatMap(({ id, dark }) =>
    dark ? [`${quoted(names.room(id))}${dark === true ? '' : ` while ${testText(dark, names)}`}`] : [],
  );
  const tags = new Map<string, string[]>();
  for (const { id, tags: own } of world.things.filter(isPortable)) {
    for (const tag of own) addTo(tags, tag, quoted(names.of(id)));
  }
  const hasHolders = world.things.some(({ holds }) => holds);
  return [
    ...[...tags].flatMap(([tag, items]) =>
      items.length < names.countItems() ? [`The ${tag} items are ${items.join(', ')}.`] : [],
    ),
    (world.rules.length > 0 || world.things.some((thing) => traits(thing, names).length > 0)) &&
      `A thing is at hand in inventory or in current_room${hasHolders ? ', or in or on something open that is' : ''}.`,
    darkRooms.length > 0 &&
      `Without a light it is dark in ${darkRooms.join(', and in ')}. Then only what is carried is at hand.`,
    world.everyTurn.length > 0 && 'A command takes a turn unless it is refused, is invalid or only looks.',
  ].filter((line) => typeof line === 'string');
}
