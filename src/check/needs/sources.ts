/** Indexes a game by what its parts bring about: who gives this item, who sets that variable, what leads here. */

import type { Action, Game } from '../../engine/game.js';
import { type Condition, not } from '../../world/condition.js';
import { addTo, memoised } from '../../world/lists.js';
import type { Effect, Rule } from '../../world/rule.js';
import { allRules, branchesOf, copiesOf, isEnding, type PlacedRule, thingsMovedBy } from '../../world/walk.js';
import { type Exit, type Menu, PLAYER, type Room, type Thing } from '../../world/world.js';

/** An effect, with what has to happen for it to run. */
export interface Achiever {
  readonly effect: Effect;
  /** The rule that it is part of, or the menu whose greeting it is in. */
  readonly owner: PlacedRule | Menu;
  /** The conditions of the `if` effects around it. */
  readonly within: readonly Condition[];
}

/** What an effect can act on. A `room` is acted on by moving the player there. */
export type Target = 'win' | 'reset' | `${'thing' | 'variable' | 'room' | 'menu'} ${string}`;

/** The index of one game. */
export interface Sources {
  readonly rules: ReadonlyMap<Rule, PlacedRule>;
  /** The copies of a `{thing}` rule may share an id. */
  readonly rulesById: ReadonlyMap<string | undefined, readonly Rule[]>;
  /** By copy of a `{thing}` rule: all the copies of that rule. */
  readonly copies: ReadonlyMap<Rule, readonly Rule[]>;
  readonly effects: ReadonlyMap<Target, readonly Achiever[]>;
  /** By room id. */
  readonly exitsInto: ReadonlyMap<string, readonly { room: Room; exit: Exit }[]>;
  /** By item id: the monsters that leave it behind. */
  readonly lootedFrom: ReadonlyMap<string, readonly Thing[]>;
  /** The commands that were written for each rule. */
  readonly actions: ReadonlyMap<Rule, readonly Action[]>;
}

/** A game's index. */
export const sourcesOf = memoised(indexGame);

/** Whether a rule, once it runs, is sure to end the game, reset it, or move the player out of `room`. */
export function endsTheVisit(rule: Rule, room: Room): boolean {
  const isSureOf = (effects: readonly Effect[], isWanted: (effect: Effect) => boolean): boolean =>
    effects.some((effect) =>
      branchesOf(effect).length > 0
        ? branchesOf(effect).every((branch) => isSureOf(branch, isWanted))
        : isWanted(effect),
    );
  const movesOn = (effect: Effect): boolean =>
    effect.kind === 'move' && effect.thing === PLAYER && effect.place !== room.id;
  // A once-only rule that moves the player lets the second visit pass.
  return isSureOf(rule.effects, (effect) => isEnding(effect) || (!rule.once && movesOn(effect)));
}

function indexGame({ world, grammar }: Game): Sources {
  const effects = new Map<Target, Achiever[]>();
  const collect = (list: readonly Effect[], owner: Achiever['owner'], within: readonly Condition[]): void => {
    for (const effect of list) {
      for (const target of targetsOf(effect)) addTo(effects, target, { effect, owner, within });
      if (effect.kind === 'chance') collect(effect.branches.flat(), owner, within);
      if (effect.kind !== 'if') continue;
      collect(effect.whenTrue, owner, [...within, effect.condition]);
      collect(effect.whenFalse, owner, [...within, not(effect.condition)]);
    }
  };
  const rules = new Map<Rule, PlacedRule>(allRules(world).map((placed) => [placed.rule, placed]));
  for (const placed of rules.values()) collect(placed.rule.effects, placed, []);
  for (const menu of world.menus) collect(menu.greeting, menu, []);

  const exitsInto = new Map<string, { room: Room; exit: Exit }[]>();
  for (const room of world.rooms) for (const exit of room.exits) addTo(exitsInto, exit.to, { room, exit });
  const actions = new Map<Rule, Action[]>();
  for (const action of grammar.named) for (const rule of action.rules) addTo(actions, rule, action);
  const lootedFrom = new Map<string, Thing[]>();
  for (const thing of world.things) for (const item of thing.monster?.loot ?? []) addTo(lootedFrom, item, thing);
  const rulesById = new Map<string | undefined, Rule[]>();
  for (const rule of rules.keys()) addTo(rulesById, rule.id, rule);
  return { rules, rulesById, copies: copiesOf(world), effects, exitsInto, lootedFrom, actions };
}

function targetsOf(effect: Effect): Target[] {
  switch (effect.kind) {
    case 'win':
    case 'reset':
      return [effect.kind];
    case 'move':
      return [effect.thing === PLAYER ? `room ${effect.place}` : `thing ${effect.thing}`];
    case 'set':
    case 'add':
      return [`variable ${effect.variable}`];
    case 'menu':
      return [`menu ${effect.menu}`];
    default:
      return thingsMovedBy(effect).map((id): Target => `thing ${id}`);
  }
}
