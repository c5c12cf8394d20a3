/** Writes items, characters, doors and variables. */
import type { YAMLMap } from 'yaml';
import type { AdventureMonster, Thing, Variable } from '../world/world.js';
import { block, bracketed, type Fields, inline, words, type YamlValue } from './nodes.js';
import { descriptionValue, effectsNode } from './rules.js';

/** A thing with no more keys than this is written on one line. */
const MOST_INLINE_KEYS = 3;

/** The `name` of a room or a thing, unless its id already gives that name. */
export function nameValue({ id, name }: { readonly id: string; readonly name: string }): string | undefined {
  return name === id.replaceAll('_', ' ') ? undefined : name;
}

/** An entry of `items`, `characters` or `doors`. */
export function thingNode(thing: Thing): YAMLMap {
  const node = block({
    name: nameValue(thing),
    in: thing.worn ? undefined : thing.place,
    aliases: words(thing.aliases),
    tags: words(thing.tags),
    description: descriptionValue(thing.description),
    absent: thing.absent,
    shrug: thing.shrug,
    ...(thing.kind === 'door' && { starts: thing.closure }),
    ...(thing.kind === 'item' && itemFields(thing)),
    ...(thing.monster && monsterFields(thing.monster)),
  });
  node.flow = node.items.length <= MOST_INLINE_KEYS && thing.description.length === 0;
  return node;
}

function itemFields({ fixed, holds, closure, accepts, unlocks, wearable, worn, light, bonus }: Thing): Fields {
  return {
    fixed,
    container: holds === 'in' || undefined,
    supporter: holds === 'on' || undefined,
    lid: closure,
    accepts: accepts && bracketed(accepts),
    unlocks: words(unlocks),
    wearable,
    worn,
    light: light === 'always' || light,
    bonus:
      bonus &&
      inline({ health: bonus.health || undefined, attack: bonus.attack || undefined, speed: bonus.speed || undefined }),
  };
}

function monsterFields(monster: AdventureMonster): Fields {
  const { health, attack, speed, speedDamage, clonable, loot, bars, defeated } = monster;
  return {
    health,
    attack,
    speed,
    speedDamage: speedDamage || undefined,
    clonable: clonable || undefined,
    loot: words(loot),
    bars: words(bars),
    defeated: defeated && effectsNode(defeated.effects),
  };
}

/** An entry of `vars`. */
export function variableValue(variable: Variable): YamlValue {
  const { start } = variable;
  const show = variable.show || undefined;
  if (variable.kind === 'number') return inline({ start, min: variable.min, max: variable.max, show });
  if (variable.kind === 'word') return inline({ start, values: bracketed(variable.values), show });
  return show ? inline({ start, show }) : start;
}

/** One of the player's figures. Both bounds are always written, as the reader would work out others. */
export function figureValue(figure: Variable | undefined): YamlValue | undefined {
  if (figure?.kind !== 'number') return undefined;
  const { start, min, max, show } = figure;
  return inline({ start, min, max, show: show ? undefined : false });
}
