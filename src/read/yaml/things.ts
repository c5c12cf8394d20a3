/** Reads items, characters and doors: first what each one is, and once all are known, how they refer to each other. */

import { plainWords } from '../../world/command.js';
import type { Figures } from '../../world/maze.js';
import { byPlace, inputError, lineName } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { type AdventureMonster, type Closure, PLAYER, type Room, type Thing } from '../../world/world.js';
import { LIMITS } from './limits.js';
import type { NameReader } from './names.js';
import { readImage } from './presentation.js';
import { directionNamed } from './rooms.js';
import { readDescription, readEffects } from './rules.js';
import { type Entry, isEmpty, type Node } from './tree.js';
import { defined, type Fields, flagNamed } from './values.js';

const CLOSURES: readonly Closure[] = ['open', 'closed', 'locked'];
const MONSTER_KEYS = ['attack', 'speed', 'speedDamage', 'clonable', 'loot', 'bars', 'defeated'];

/** A thing whose references have not been read yet. */
export interface DeclaredThing {
  readonly thing: Thing;
  readonly fields: Fields;
}

/** Reads what a thing is, and makes its id known. */
export function declareThing(names: NameReader, kind: Thing['kind'], entry: Entry): DeclaredThing {
  const { key: id, at } = entry;
  const fields = names.fields(entry.value, kind);
  const thing: Thing = defined({
    id,
    kind,
    name: names.text(fields.get('name')) ?? id.replaceAll('_', ' '),
    aliases: readAliases(names, fields.get('aliases')),
    tags: names.texts(fields.get('tags')).map((tag) => {
      names.checkId({ key: tag.text, at: tag.at });
      return tag.text;
    }),
    description: [],
    ...(kind === 'item' && itemTraits(names, fields)),
    ...(kind === 'door' && { closure: names.oneOf(fields.get('starts'), CLOSURES, 'a state of a door') ?? 'closed' }),
    at,
  });
  names.checkId(entry);
  if (plainWords(`${id} ${thing.name}`).length === 0)
    names.report(`"${id}" has no word to type`, 'give it a "name"', at);
  const twin = names.things.get(id);
  if (twin)
    names.report(`two things have the id "${id}"`, `rename one: the other is on line ${lineName(twin.at ?? {})}`, at);
  else names.things.set(id, thing);
  if (thing.holds && names.rooms.has(id)) {
    names.report(
      `"${id}" is both a room and something that holds things`,
      'rename one, so that "in" can tell them apart',
      at,
    );
  }
  return { thing, fields };
}

/** The case of an alias makes no difference, so `Null` is no more one than `null` is. */
function readAliases(names: NameReader, node: Node | undefined): string[] {
  return names
    .phrases(node)
    .flatMap(({ text, style }) => (style === 'plain' && /^(?:~|null)$/i.test(text) ? [] : text));
}

function itemTraits(names: NameReader, fields: Fields): Partial<Thing> {
  const flag = (key: string): true | undefined => names.flag(fields.get(key)) || undefined;
  const clash = (key: string, other: string): void => {
    const node = fields.get(key);
    if (node) names.report(`an item cannot have both "${key}" and "${other}"`, 'make it two items', node.at);
  };
  const closure = names.oneOf(fields.get('lid'), CLOSURES, 'a state of a lid');
  const [container, supporter, worn] = [flag('container') ?? closure, flag('supporter'), flag('worn')];
  const light = readLight(names, fields.get('light'));
  if (container && supporter) clash('supporter', closure ? 'lid' : 'container');
  if (closure && light && light !== 'always') clash('light', 'lid');
  const holds = container ? 'in' : supporter && 'on';
  return {
    fixed: flag('fixed'),
    holds,
    closure,
    wearable: flag('wearable') ?? worn,
    worn,
    light,
    bonus: readBonus(names, fields.get('bonus')),
  };
}

function readLight(names: NameReader, node: Node | undefined): Thing['light'] {
  const isLit = node?.kind === 'text' ? flagNamed(node.text) : undefined;
  if (isLit !== undefined) return isLit ? 'always' : undefined;
  return names.oneOf(node, ['always', 'on', 'off'], 'a kind of light');
}

function readBonus(names: NameReader, node: Node | undefined): Figures | undefined {
  if (isEmpty(node)) return undefined;
  const fields = names.fields(node, 'bonus');
  const figure = (key: string): number => names.number(fields.get(key), -LIMITS.figure, LIMITS.figure) ?? 0;
  return { health: figure('health'), attack: figure('attack'), speed: figure('speed') };
}

/** Reads the rest of a thing. `directions` are those that a monster may bar. */
export function completeThing(
  names: NameReader,
  { thing, fields }: DeclaredThing,
  directions: ReadonlySet<string>,
): Thing {
  const where = isEmpty(fields.get('in')) ? undefined : names.placed(fields.get('in'));
  if (thing.worn && where && where.text !== PLAYER) {
    names.report(
      'a worn item starts on the player',
      'remove "in", or write "wearable: true" in place of "worn"',
      where.at,
    );
  }
  const unlocks = names
    .texts(fields.get('unlocks'))
    .flatMap(
      (word) =>
        names.thing(word, 'a door or a container with a lid', ({ closure }) => !!closure, 'add it under "doors"') ?? [],
    );
  const route = readRoute(names, fields.get('route'));
  return defined({
    ...thing,
    place: thing.worn ? PLAYER : fields.has('in') ? names.place(where, thing.id) : route?.[0],
    route,
    description: readDescription(names, fields.get('description')),
    image: readImage(names, fields),
    absent: names.prose(fields.get('absent')),
    shrug: names.prose(fields.get('shrug')),
    allow: names.allowed(fields),
    accepts: readAccepts(names, thing, fields.get('accepts')),
    unlocks: unlocks.length > 0 ? unlocks : undefined,
    monster: thing.kind === 'character' ? readMonster(names, fields, directions) : undefined,
  });
}

function readRoute(names: NameReader, node: Node | undefined): string[] | undefined {
  if (!node || isEmpty(node)) return undefined;
  const stops = names.phrases(node);
  names.routeStops += stops.length;
  if (stops.length > LIMITS.routeStops || names.routeStops > LIMITS.allStops) {
    const limit = `${LIMITS.routeStops} stops in a route, and ${withCommas(LIMITS.allStops)} in all`;
    throw inputError(`this route passes the limit of ${limit}`, 'shorten it', node.at);
  }
  const route = stops.flatMap((word) => names.room(word) ?? []);
  if (route.length < stops.length) return undefined;
  if (new Set(route).size > 1) return route;
  return names.report('a route needs two rooms or more', 'list them, as in "route: [hall, library]"', node.at);
}

function readAccepts(names: NameReader, holder: Thing, node: Node | undefined): string[] | undefined {
  if (!node) return undefined;
  if (!holder.holds)
    return names.report('only a container or a supporter accepts things', 'add "container: true"', node.at);
  const items = (): Thing[] => [...names.things.values()].filter(({ kind }) => kind === 'item');
  return names.texts(node).flatMap((word) => {
    const [named, tagged] = [names.things.get(word.text), names.tagged.get(word.text) ?? []];
    const meant = named?.kind === 'item' && !tagged.includes(named) ? [...tagged, named].sort(inFileOrder) : tagged;
    if (meant.length === 0 && !names.isFull)
      names.unknown(word, 'an item or a tag', new Set(items().flatMap(({ id, tags }) => [id, ...tags])));
    names.acceptedItems += meant.length;
    if (names.acceptedItems > LIMITS.acceptedItems) {
      const message = `the containers accept more than the limit of ${withCommas(LIMITS.acceptedItems)} items in all`;
      throw inputError(message, 'leave out "accepts" where anything may go in', word.at);
    }
    return meant.map(({ id }) => id);
  });
}

function inFileOrder({ at: a }: Thing, { at: b }: Thing): number {
  return a && b ? byPlace(a, b) || a.column - b.column : 0;
}

function readMonster(names: NameReader, fields: Fields, directions: ReadonlySet<string>): AdventureMonster | undefined {
  if (!fields.has('health')) {
    const key = MONSTER_KEYS.find((each) => fields.has(each));
    const node = fields.get(key ?? '');
    return node && names.report(`only a monster has "${key}"`, 'give this character "health"', node.at);
  }
  const figure = (key: string, least: number): number => names.number(fields.get(key), least, LIMITS.figure) ?? least;
  const defeated = fields.get('defeated');
  return defined({
    health: figure('health', 1),
    attack: figure('attack', 0),
    speed: figure('speed', 0),
    speedDamage: figure('speedDamage', 0),
    clonable: names.flag(fields.get('clonable')) ?? false,
    loot: names.texts(fields.get('loot')).flatMap((word) => names.item(word) ?? []),
    bars: names.texts(fields.get('bars')).map((word) => {
      const direction = directionNamed(word.text, names.language);
      if (!directions.has(direction)) names.unknown(word, 'an exit of any room', directions);
      return direction;
    }),
    defeated: defeated && { effects: readEffects(names, defeated), at: defeated.at },
  });
}

/** Reports a container that starts inside itself, or nested too deep. */
export function checkNesting(names: NameReader, things: readonly Thing[]): void {
  const holders = new Map(things.filter(({ holds }) => holds).map((thing) => [thing.id, thing]));
  const reported = new Set<string>();
  for (const { id, at } of holders.values()) {
    if (!at || reported.has(id)) continue;
    const chain = outwardsFrom(id, holders);
    const isInRing = holders.get(chain.at(-1) as string)?.place === id;
    if (!isInRing && chain.length <= LIMITS.nesting) continue;
    for (const each of chain) reported.add(each);
    const message = isInRing
      ? `is inside itself: ${[...chain, id].join(' is in ')}`
      : `is nested more than ${LIMITS.nesting} deep`;
    names.report(`"${id}" ${message}`, 'put one of them in a room', at);
  }
}

/** A holder, the one that it is in, and so on: until they run out, repeat or pass the limit. */
function outwardsFrom(id: string, holders: ReadonlyMap<string, Thing>): string[] {
  const chain = [id];
  while (chain.length <= LIMITS.nesting) {
    const outer = holders.get(chain.at(-1) as string)?.place;
    if (outer === undefined || !holders.has(outer) || chain.includes(outer)) break;
    chain.push(outer);
  }
  return chain;
}

/** Reports a door that stands in no exit, unless another problem could be the cause. */
export function checkDoors(names: NameReader, things: readonly Thing[], rooms: readonly Room[]): void {
  if (names.problems.length > 0) return;
  const usedDoors = new Set(rooms.flatMap(({ exits }) => exits.map(({ door }) => door)));
  for (const { id, kind, at } of things) {
    if (kind !== 'door' || !at || usedDoors.has(id)) continue;
    names.report(`the door "${id}" stands in no exit`, `name it in one, as in "north: { to: hall, door: ${id} }"`, at);
  }
}
