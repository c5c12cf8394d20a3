/** Lists every rule, effect and condition of a world, wherever it stands. */

import type { Condition } from './condition.js';
import type { Choice, CommandRule, Effect, Rule } from './rule.js';
import type { Menu, Room, Thing, World } from './world.js';

/** A rule, with what makes it run. */
export type PlacedRule =
  | { readonly on: 'command'; readonly rule: CommandRule }
  | { readonly on: 'enter'; readonly rule: Rule; readonly room: Room }
  | { readonly on: 'every-turn'; readonly rule: Rule }
  | { readonly on: 'choice'; readonly rule: Choice; readonly menu: Menu }
  | { readonly on: 'defeat'; readonly rule: Rule; readonly monster: Thing };

/** Every rule of a world, in a fixed order. */
export function allRules(world: World): PlacedRule[] {
  return [
    ...world.rules.map((rule): PlacedRule => ({ on: 'command', rule })),
    ...world.rooms.flatMap((room) => room.enter.map((rule): PlacedRule => ({ on: 'enter', rule, room }))),
    ...world.everyTurn.map((rule): PlacedRule => ({ on: 'every-turn', rule })),
    ...world.menus.flatMap((menu) => menu.choices.map((rule): PlacedRule => ({ on: 'choice', rule, menu }))),
    ...world.things.flatMap((monster): PlacedRule[] =>
      monster.monster?.defeated ? [{ on: 'defeat', rule: monster.monster.defeated, monster }] : [],
    ),
  ];
}

/** The lists of effects of which an `if` or a chance runs one. Any other effect has none. */
export function branchesOf(effect: Effect): readonly (readonly Effect[])[] {
  return effect.kind === 'if' ? [effect.whenTrue, effect.whenFalse] : effect.kind === 'chance' ? effect.branches : [];
}

/** The effects, each followed by those of its branches. */
export function flatEffects(effects: readonly Effect[]): Effect[] {
  return effects.flatMap((effect) => [effect, ...branchesOf(effect).flatMap(flatEffects)]);
}

/** Whether an effect ends the game or resets it. */
export function isEnding({ kind }: Effect): boolean {
  return kind === 'win' || kind === 'lose' || kind === 'reset';
}

/** Every effect of a world. */
export function allEffects(world: World): Effect[] {
  return flatEffects([
    ...allRules(world).flatMap(({ rule }) => rule.effects),
    ...world.menus.flatMap((menu) => menu.greeting),
  ]);
}

/** Every whole condition of a world, those that only choose a description included. */
export function allConditions(world: World): Condition[] {
  return [
    ...allRules(world).map(({ rule }) => rule.condition),
    ...allEffects(world).map((effect) => (effect.kind === 'if' ? effect.condition : undefined)),
    ...world.rooms.flatMap((room) => room.exits.map((exit) => exit.condition)),
    ...world.rooms.map((room) => (room.dark === true ? undefined : room.dark)),
    ...[...world.rooms, ...world.things].flatMap(({ description }) => description.map((part) => part.condition)),
  ].filter((condition) => condition !== undefined);
}

/** By copy of a `{thing}` rule: all the copies of that rule, in order. */
export function copiesOf({ rules }: World): Map<Rule, readonly CommandRule[]> {
  const runs = new Map<Rule, CommandRule[]>();
  let run: CommandRule[] = [];
  for (const rule of rules.filter(({ forThing }) => forThing !== undefined)) {
    if (rule.template !== undefined) run = [];
    run.push(rule);
    runs.set(rule, run);
  }
  return runs;
}

/** The rules that an author wrote and of which nothing has run. The first copy stands for a `{thing}` rule. */
export function rulesNeverRun(world: World, run: ReadonlySet<Rule>): PlacedRule[] {
  const copies = copiesOf(world);
  return allRules(world).filter(({ rule }) => {
    const own: readonly Rule[] = copies.get(rule) ?? [rule];
    return own[0] === rule && !own.some((each) => run.has(each));
  });
}

/** The ids of the things that an effect moves. `player` is one too. */
export function thingsMovedBy(effect: Effect): readonly string[] {
  if (effect.kind === 'swap') return effect.things;
  return 'thing' in effect ? [effect.thing] : effect.kind === 'give' ? [effect.item] : [];
}
