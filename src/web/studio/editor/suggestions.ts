/** What can be typed at a place in a game file: keys from the schema, and ids from the game. */
import type { Completion } from '@codemirror/autocomplete';
import { type Schema, SHAPES, type Shape } from '../../../read/yaml/schema.js';
import { CONDITION_WORDS } from '../../../world/condition.js';
import { DIRECTIONS } from '../../../world/directions.js';
import { PLAYER, type Thing, thingStates, type World } from '../../../world/world.js';
import type { Context } from './context.js';

/** The suggestions for a place. `world` is the game as it was last read, since the text may not be readable now. */
export function suggestions({ path, takesKey, takesValue }: Context, world: World): Completion[] {
  const schemas = schemasAt(path);
  if (schemas.length === 0) return [];
  const ids = idsOf(world);
  const keys = [...schemas.flatMap(keysOf), ...idsAsKeys(path.at(-1), ids)];
  const values = [...words(schemas.flatMap(valuesOf)), ...idsAsValues(path, ids)];
  return [...(takesKey ? keys.map((key) => ({ ...key, apply: `${key.label}: ` })) : []), ...(takesValue ? values : [])];
}

function schemasAt(path: readonly string[]): Schema[] {
  const child = (schema: Schema, key: string): Schema[] => {
    const own = Object.entries(schema.properties ?? {}).find(([name]) => name === key)?.[1];
    const found = own ?? schema.additionalProperties;
    return found ? alternatives(found) : [];
  };
  return path.reduce<Schema[]>(
    (schemas, key) => [...new Set(schemas.flatMap((schema) => child(schema, key)))],
    [SHAPES.game],
  );
}

/** A schema with its references, choices and lists opened out. */
function alternatives(schema: Schema): Schema[] {
  if (schema.$ref) return [SHAPES[schema.$ref.replace(/.*\//, '') as Shape]];
  if (schema.items) return alternatives(schema.items);
  return schema.anyOf?.flatMap(alternatives) ?? [schema];
}

function keysOf({ properties = {} }: Schema): Completion[] {
  return Object.entries(properties).map(([label, { description = '' }]) => ({ label, info: description }));
}

function valuesOf(schema: Schema): string[] {
  return schema.type === 'boolean' ? ['true', 'false'] : (schema.enum ?? []).map(String);
}

function words(labels: readonly string[]): Completion[] {
  return labels.map((label) => ({ label }));
}

type Ids = Record<'rooms' | 'places' | 'things' | 'variables' | 'menus' | Thing['kind'], Completion[]>;

function idsOf({ rooms, things, variables, menus }: World): Ids {
  const named = (parts: readonly { id: string; name?: string }[]): Completion[] =>
    parts.map(({ id, name }) => ({ label: id, ...(name !== undefined && name !== id && { detail: name }) }));
  const ofKind = (kind: Thing['kind']): Completion[] => named(things.filter((thing) => thing.kind === kind));
  return {
    rooms: named(rooms),
    places: named([...rooms, ...things.filter(({ holds }) => holds), { id: PLAYER }]),
    things: named(things),
    variables: named([...variables, ...thingStates(things)]),
    menus: named(menus),
    item: ofKind('item'),
    character: ofKind('character'),
    door: ofKind('door'),
  };
}

function idsAsKeys(parent: string | undefined, ids: Ids): Completion[] {
  if (parent === 'exits') return words(DIRECTIONS);
  if (parent === 'move') return [...ids.things, { label: PLAYER }];
  return parent === 'set' || parent === 'add' ? ids.variables : [];
}

function idsAsValues(path: readonly string[], ids: Ids): Completion[] {
  if (path.at(-2) === 'exits' || path.join() === 'start') return ids.rooms;
  if (path.at(-2) === 'move') return ids.places;
  switch (path.at(-1)) {
    case 'to':
      return ids.rooms;
    case 'in':
      return ids.places;
    case 'give':
    case 'loot':
    case 'accepts':
      return ids.item;
    case 'remove':
    case 'unlocks':
      return ids.things;
    case 'door':
      return ids.door;
    case 'ask':
    case 'with':
      return ids.character;
    case 'menu':
      return ids.menus;
    case 'bars':
      return words(DIRECTIONS);
    case 'if':
    case 'dark':
      return [...words(CONDITION_WORDS), ...ids.things, ...ids.variables, ...ids.rooms];
    default:
      return [];
  }
}
