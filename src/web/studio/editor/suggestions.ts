/** What can be typed at a place in a game file: keys from the schema, and ids from the text. */
import type { Completion } from '@codemirror/autocomplete';
import { type Schema, SHAPES, type Shape } from '../../../read/yaml/schema.js';
import { CONDITION_WORDS } from '../../../world/condition.js';
import { DIRECTIONS } from '../../../world/directions.js';
import { PLAYER } from '../../../world/world.js';
import type { Context, Outline } from './context.js';

const FLAG = ['true', 'false'];
const CLOSURES = ['open', 'closed', 'locked'];
const SWITCHED = ['on', 'off'];
const FIGURES = ['health', 'attack', 'speed'];

/** The suggestions for a place. `outline` is that of the whole text, which need not be a readable game. */
export function suggestions(context: Context, outline: () => Outline): Completion[] {
  const { path, takesKey, takesValue } = context;
  const schemas = schemasAt(path);
  if (schemas.length === 0) return [];
  // Most typing is prose, for which the text need not be gone through.
  let found: Ids | undefined;
  const ids = (): Ids => (found ??= idsOf(outline()));
  const keys = [...schemas.flatMap(keysOf), ...idsAsKeys(path.at(-1), ids)];
  const values = [...words(schemas.flatMap(valuesOf)), ...idsAsValues(context, ids)];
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

function valuesOf(schema: Schema): readonly string[] {
  return schema.type === 'boolean' ? FLAG : (schema.enum ?? []).map(String);
}

function words(labels: readonly string[]): Completion[] {
  return labels.map((label) => ({ label }));
}

interface Ids
  extends Record<'rooms' | 'places' | 'things' | 'menus' | 'tags' | 'item' | 'character' | 'door', Completion[]> {
  /** The words that each variable can be. A number has none. */
  readonly variables: ReadonlyMap<string, readonly string[]>;
}

type Entry = readonly [id: string, outline: Outline];

function idsOf({ keys }: Outline): Ids {
  const section = (key: string): Entry[] => [...(keys.get(key)?.keys ?? [])].filter(([id]) => id !== '<<');
  const named = (entries: readonly Entry[]): Completion[] =>
    entries.map(([label, entry]) => ({ label, detail: wordsAt(entry, 'name').join(' ') }));
  const [items, characters, doors] = [section('items'), section('characters'), section('doors')];
  const having = (...wanted: string[]): Entry[] => items.filter(([, item]) => wanted.some((key) => item.keys.has(key)));
  const lamps = items.filter(([, item]) => SWITCHED.some((state) => wordsAt(item, 'light').includes(state)));
  const numbers = [...(keys.has('maxScore') ? ['score'] : []), ...(keys.has('player') ? FIGURES : [])];
  return {
    rooms: named(section('rooms')),
    places: [...named([...section('rooms'), ...having('container', 'supporter', 'lid', '<<')]), { label: PLAYER }],
    things: named([...items, ...characters, ...doors]),
    menus: named(section('menus')),
    tags: words([...new Set([...items, ...characters].flatMap(([, thing]) => wordsAt(thing, 'tags')))]),
    item: named(items),
    character: named(characters),
    door: named(doors),
    variables: new Map([
      ...section('vars').map(([id, variable]) => [id, valuesOfVariable(variable)] as const),
      ...numbers.map((id) => [id, []] as const),
      ...[...having('lid'), ...doors].map(([id]) => [id, CLOSURES] as const),
      ...lamps.map(([id]) => [id, SWITCHED] as const),
    ]),
  };
}

function wordsAt({ keys }: Outline, key: string): string[] {
  return keys.get(key)?.words ?? [];
}

function valuesOfVariable(variable: Outline): readonly string[] {
  if (variable.keys.has('values')) return wordsAt(variable, 'values');
  return /^(?:true|false|yes|no)$/i.test([...variable.words, ...wordsAt(variable, 'start')][0] ?? '') ? FLAG : [];
}

function idsAsKeys(parent: string | undefined, ids: () => Ids): Completion[] {
  if (parent === 'exits') return words(DIRECTIONS);
  if (parent === 'move') return [...ids().things, { label: PLAYER }];
  return parent === 'set' || parent === 'add' ? words([...ids().variables.keys()]) : [];
}

function idsAsValues({ path, compared }: Context, ids: () => Ids): Completion[] {
  const valuesFor = (id = ''): Completion[] => words(ids().variables.get(id) ?? []);
  const otherNumbers = (own: string): Completion[] =>
    words([...ids().variables].flatMap(([id, values]) => (values.length === 0 && id !== own ? id : [])));
  if (path.at(-2) === 'set') return valuesFor(path.at(-1));
  if (path[0] === 'vars' && path[2] === 'start') return valuesFor(path[1]);
  if (path.at(-2) === 'exits' || path.join() === 'start') return ids().rooms;
  if (path.at(-2) === 'move') return [...ids().places, { label: 'here' }];
  switch (path.at(-1)) {
    case 'to':
    case 'route':
      return ids().rooms;
    case 'in':
      return ids().places;
    case 'give':
    case 'loot':
    case 'accepts':
      return ids().item;
    case 'remove':
    case 'swap':
    case 'unlocks':
      return ids().things;
    case 'tags':
      return ids().tags;
    case 'door':
      return ids().door;
    case 'ask':
    case 'with':
      return ids().character;
    case 'menu':
      return ids().menus;
    case 'bars':
      return words(DIRECTIONS);
    case 'if':
    case 'dark':
      if (compared !== undefined)
        return ids().variables.get(compared)?.length === 0 ? otherNumbers(compared) : valuesFor(compared);
      return [
        ...words([...CONDITION_WORDS, ...ids().variables.keys()]),
        ...ids().things,
        ...ids().rooms,
        ...ids().tags,
      ];
    default:
      return [];
  }
}
