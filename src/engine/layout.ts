/** Lays a world's state out in slots, and says which slot holds what. */
import { type Condition, testsIn, type VariableValue } from '../world/condition.js';
import { addTo } from '../world/lists.js';
import { allConditions, allEffects, allRules } from '../world/walk.js';
import { isPortable, type Thing, type Variable, type World } from '../world/world.js';
import { type Catalogue, inside, isCarried, startingPlace, WORN } from './catalogue.js';
import type { Slot } from './store.js';

/** The slots of a world. The room comes first, then each thing's place in the order of `world.things`. */
export interface Layout {
  readonly slots: readonly Slot[];
  /** Each slot's value when a play begins, but for the room and the start, which vary. */
  readonly initial: readonly number[];
  /** Remembers the start room, where there are several and a `reset` must know which. */
  readonly start: number | undefined;
  readonly variables: ReadonlyMap<string, number>;
  /** By rule id: 1 once the rule has run. */
  readonly once: ReadonlyMap<string, number>;
  /** The open menu's index, or `NO_MENU`. */
  readonly menu: number | undefined;
  /** By thing. */
  readonly monsters: ReadonlyMap<number, MonsterSlots>;
  /** By thing: 1 once its health bonus has been given. */
  readonly bonusTaken: ReadonlyMap<number, number>;
  /** By tag, with `''` for all items: how many are carried. */
  readonly carrying: ReadonlyMap<string, number>;
  /** The same, of portable items only, for each `has all` that is tested on every turn. */
  readonly collected: ReadonlyMap<string, number>;
  /** By variable, `attack` or `speed`: what the player's items add to it. */
  readonly bonuses: ReadonlyMap<string, number>;
  /** By thing: the tallies that it counts toward. */
  readonly shares: readonly (readonly Share[])[];
}

/** A monster's health, and for one that can clone, its clone's health and who stands in front. */
export interface MonsterSlots {
  readonly health: number;
  readonly clone?: { readonly health: number; readonly queue: number };
}

/** What a thing adds to a tally while the player has it. */
export interface Share {
  readonly slot: number;
  readonly amount: number;
  readonly onlyWorn: boolean;
}

/** The menu slot's value when no menu is open. */
export const NO_MENU = -1;

/** The values of a monster's queue slot. */
export const QUEUE = { notCloned: 0, originalInFront: 1, cloneInFront: 2 } as const;

/** The slot that holds where a thing is. */
export function placeSlot(thing: number): number {
  return 1 + thing;
}

/** What a share adds to its tally while its thing is at `place`. */
export function shareAt({ amount, onlyWorn }: Share, place: number): number {
  return (onlyWorn ? place === WORN : isCarried(place)) ? amount : 0;
}

/** A variable's value as a slot holds it. */
export function encode(variable: Variable, value: VariableValue): number {
  return variable.kind === 'word' ? variable.values.indexOf(String(value)) : Number(value);
}

/** The value that a variable's slot stands for. */
export function decode(variable: Variable, stored: number): VariableValue {
  if (variable.kind === 'word') return variable.values[stored] as string;
  return variable.kind === 'flag' ? stored === 1 : stored;
}

/** Hands out slots one by one. */
class SlotList {
  readonly slots: Slot[] = [];
  readonly initial: number[] = [];

  add(kind: Slot['kind'], id: string, start: number, min: number, max: number): number {
    this.initial.push(start);
    return this.slots.push({ kind, id, min, max }) - 1;
  }

  addOneOf(kind: Slot['kind'], id: string, start: number, values: readonly number[]): number {
    this.initial.push(start);
    return this.slots.push({ kind, id, min: values[0] ?? start, max: values.at(-1) ?? start, values }) - 1;
  }
}

/** Gives every part of a world's state its slot. `places` lists, by thing, where it could be, unless that is anywhere. */
export function layOut(world: World, catalogue: Catalogue, places: readonly (readonly number[] | undefined)[]): Layout {
  const list = new SlotList();
  list.add('room', 'player', 0, 0, world.rooms.length - 1);
  for (const [index, thing] of world.things.entries()) {
    const [start, values] = [startingPlace(catalogue, thing), places[index]];
    if (values) list.addOneOf('place', thing.id, start, values);
    else list.add('place', thing.id, start, inside(world.things.length - 1), world.rooms.length - 1);
  }

  const variables = new Map<string, number>();
  for (const [id, variable] of catalogue.variables) {
    variables.set(id, list.add('variable', id, encode(variable, variable.start), ...boundsOf(variable)));
  }
  const once = new Map<string, number>();
  for (const { rule } of allRules(world)) {
    // The copies of a `{thing}` rule may share an id.
    if (rule.once && rule.id !== undefined && !once.has(rule.id)) once.set(rule.id, list.add('once', rule.id, 0, 0, 1));
  }
  const monsters = new Map<number, MonsterSlots>();
  const bonusTaken = new Map<number, number>();
  for (const [index, thing] of world.things.entries()) {
    if (thing.monster) monsters.set(index, addMonster(list, thing.id, thing.monster.health, thing.monster.clonable));
    const startsCarried = Number(isCarried(startingPlace(catalogue, thing)));
    if (thing.bonus?.health) bonusTaken.set(index, list.add('bonus-taken', thing.id, startsCarried, 0, 1));
  }

  const starts = [...new Set(world.starts.map((id) => catalogue.rooms.get(id) ?? 0))].sort((a, b) => a - b);
  const mustRememberStart = starts.length > 1 && allEffects(world).some((effect) => effect.kind === 'reset');
  return {
    slots: list.slots,
    initial: list.initial,
    variables,
    once,
    monsters,
    bonusTaken,
    start: mustRememberStart ? list.addOneOf('start', 'player', 0, starts) : undefined,
    menu: world.menus.length > 0 ? list.add('menu', 'menu', NO_MENU, NO_MENU, world.menus.length - 1) : undefined,
    ...addTallies(list, world),
  };
}

function boundsOf(variable: Variable): [min: number, max: number] {
  if (variable.kind === 'number') return [variable.min, variable.max];
  return [0, variable.kind === 'word' ? variable.values.length - 1 : 1];
}

function addMonster(list: SlotList, id: string, full: number, clonable: boolean): MonsterSlots {
  const health = list.add('monster', id, full, 0, full);
  if (!clonable) return { health };
  // A monster clones below a quarter of its health, and the clone gets half of that.
  const cloneHealth = list.add('monster', id, 0, 0, Math.floor(full / 8));
  const queue = list.add('monster', id, QUEUE.notCloned, QUEUE.notCloned, QUEUE.cloneInFront);
  return { health, clone: { health: cloneHealth, queue } };
}

/** Counting what is carried afresh would read every item. A running total lets the step read one slot. */
function addTallies(list: SlotList, world: World): Pick<Layout, 'carrying' | 'collected' | 'bonuses' | 'shares'> {
  const shares = world.things.map((): Share[] => []);
  const tagged = byTag(world, () => true);
  const addTally = (id: string, tag: string, amountOf: (thing: Thing) => number, mustBeWorn = false): number => {
    const slot = list.slots.length;
    let [start, min, max] = [0, 0, 0];
    for (const index of tagged.get(tag) ?? []) {
      const thing = world.things[index] as Thing;
      const share = { slot, amount: amountOf(thing), onlyWorn: mustBeWorn && thing.wearable === true };
      if (share.amount === 0) continue;
      shares[index]?.push(share);
      start += shareAt(share, list.initial[placeSlot(index)] as number);
      if (share.amount < 0) min += share.amount;
      else max += share.amount;
    }
    return list.add('tally', id, start, min, max);
  };

  const addCounts = (label: string, tags: readonly string[], counts: (thing: Thing) => boolean) => {
    const amountOf = (thing: Thing): number => Number(counts(thing));
    return new Map([...new Set(tags)].map((tag) => [tag, addTally(`${label} ${tag}`.trim(), tag, amountOf)]));
  };
  const tagsIn = (conditions: readonly Condition[], kind: 'carrying' | 'has-all'): string[] =>
    conditions.flatMap(testsIn).flatMap((test) => (test.kind === kind ? [test.tag ?? ''] : []));

  // Sorted, so that a state keeps its slots when `check` adds rules of its own to a game.
  const carried = [...tagsIn(allConditions(world), 'carrying'), ...(world.carryLimit ? [''] : [])].sort();
  const carrying = addCounts('carrying', carried, ({ kind }) => kind === 'item');
  // Elsewhere `has all` reads the items, which is cheaper. On every turn, that would tie each command to them all.
  const everyTurn = world.everyTurn.flatMap(({ condition }) => condition ?? []);
  const collected = addCounts('has all', tagsIn(everyTurn, 'has-all'), isPortable);
  const bonuses = new Map<string, number>();
  for (const figure of ['attack', 'speed'] as const) {
    const bonusOf = (thing: Thing): number => thing.bonus?.[figure] ?? 0;
    if (world.things.some(bonusOf)) bonuses.set(figure, addTally(figure, '', bonusOf, true));
  }
  return { carrying, collected, bonuses, shares };
}

/** The things that fit, by each of their tags, and all of them under `''`. */
export function byTag({ things }: World, fits: (thing: Thing) => boolean): Map<string, number[]> {
  const tagged = new Map<string, number[]>();
  for (const [index, thing] of things.entries())
    if (fits(thing)) for (const tag of new Set(['', ...thing.tags])) addTo(tagged, tag, index);
  return tagged;
}
