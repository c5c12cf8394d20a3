/**
 * Lists the actions that could take a turn in each room. The proof is only as good as this list, so
 * it may hold an action that is always refused, but for any command that changes the state it must
 * hold that command or one that does the same.
 */

import type { Condition } from '../world/condition.js';
import { fillPattern } from '../world/pattern.js';
import { known } from './catalogue.js';
import { roomsAround } from './game.js';
import { placeSlot } from './layout.js';
import type { Action, Game } from './model.js';
import { isCarried } from './places.js';
import { GET } from './verbs/carrying.js';
import { GO, WAIT } from './verbs/going.js';
import { VERBS } from './verbs/index.js';

/** Some rooms, or undefined for all of them. */
type Rooms = ReadonlySet<number> | undefined;

const listsByGame = new WeakMap<Game, readonly (readonly Action[])[]>();

/** Every action that could be a turn in a room, given as an index into `world.rooms`. Exits come first. */
export function actionsIn(game: Game, room: number): readonly Action[] {
  const lists = listsByGame.get(game) ?? listActions(game);
  listsByGame.set(game, lists);
  return lists[room] ?? [];
}

function listActions(game: Game): Action[][] {
  const { grammar, world } = game;
  const lists = game.exits.map(
    (exits) => new Set([...exits.keys()].flatMap((exit) => grammar.actionFor(['go', exit]) ?? [])),
  );
  const candidates = new Set([...builtInActions(game), ...grammar.named, ...wildcardActions(game)]);
  for (const action of [...withoutRepeats(game, candidates), ...grammar.replies.values()]) {
    for (const room of roomsFor(game, action) ?? world.rooms.keys()) lists[room]?.add(action);
  }
  return lists.map((list) => [...list]);
}

/** The built-in commands that mean something for this game's things. */
function* builtInActions(game: Game): Iterable<Action> {
  const { things } = game.world;
  // Of any pair that a verb has a meaning for, the second holds things or is a key.
  const seconds = [...things.entries()].filter(([, thing]) => thing.holds || thing.unlocks);
  for (const verb of VERBS.filter(({ addsNoMove }) => !addsNoMove)) {
    const gaps = countGaps(verb.pattern);
    if (gaps === 0) yield* actionsOf(game, verb.pattern, []);
    for (const [first, thing] of things.entries()) {
      if (gaps === 1 && verb.means([thing], game.world)) yield* actionsOf(game, verb.pattern, [first]);
      for (const [second, other] of gaps === 2 ? seconds : []) {
        if (verb.means([thing, other], game.world)) yield* actionsOf(game, verb.pattern, [first, second]);
      }
    }
  }
}

/**
 * A wildcard answers commands that mean nothing otherwise, so every shape is tried with every thing.
 * Where a shape takes two, naming one thing twice stands for all its pairs, since it needs the
 * least at hand. That fails only if a rule singles out that very command.
 */
function* wildcardActions(game: Game): Iterable<Action> {
  const { world, grammar, lexicon } = game;
  if (!world.rules.some((rule) => rule.wildcard)) return;
  for (const exit of lexicon.exits.keys()) yield grammar.actionFor(['go', exit]) as Action;
  const named = new Set(grammar.named);
  for (const pattern of grammar.patterns) {
    const gaps = countGaps(pattern);
    for (const thing of gaps === 0 ? [0] : world.things.keys()) {
      for (const action of actionsOf(game, pattern, [thing])) {
        yield action;
        const isSingledOut = named.has(action) || action.hasMeaning;
        if (gaps < 2 || !isSingledOut) continue;
        for (const other of world.things.keys()) yield* actionsOf(game, pattern, [thing, other]);
      }
    }
  }
}

function countGaps(pattern: string): number {
  return pattern.split(' ').filter((word) => word === '_').length;
}

function actionsOf(game: Game, pattern: string, things: readonly number[]): Action[] {
  const action = game.grammar.actionFor(fillPattern(pattern, things));
  return action ? [action] : [];
}

/** Whether the action's built-in meaning can do what no other action does. Exits are listed room by room. */
function hasOwnMove({ world }: Game, { verb, hasMeaning }: Action): boolean {
  if (!hasMeaning || verb === GO) return false;
  if (verb === WAIT) return world.everyTurn.length > 0;
  // A wildcard's exception can stop the plain form of a command and leave a longer form open.
  return !verb?.addsNoMove || (verb.shortFor !== undefined && world.rules.some((rule) => rule.wildcard));
}

/** Of the actions that only rules answer, keeps one for each list of rules, with the least needed at hand. */
function withoutRepeats(game: Game, candidates: Iterable<Action>): Action[] {
  const order = new Map(game.world.rules.map((rule, index) => [rule, index]));
  const signature = (action: Action, things: readonly number[]): string =>
    `${action.rules.map((rule) => order.get(rule))}/${[...new Set(things)].sort()}`;
  const seen = new Set<string>();
  return [...candidates]
    .sort((a, b) => Number(isWildOnly(a) && a.things.length) - Number(isWildOnly(b) && b.things.length))
    .filter((action) => {
      if (action.rules.length === 0) return hasOwnMove(game, action);
      const lesserNeeds = [action.things, [], ...action.things.map((thing) => [thing])];
      const isRepeat = lesserNeeds.some((things) => seen.has(signature(action, things)));
      seen.add(signature(action, action.things));
      return hasOwnMove(game, action) || !isRepeat;
    });
}

function isWildOnly(action: Action): boolean {
  return action.rules.length > 0 && action.rules.every((rule) => rule.wildcard);
}

/** The rooms in which an action could be a turn. */
function roomsFor(game: Game, action: Action): Rooms {
  const { world, catalogue, haunts } = game;
  if (action.choices.length > 0) {
    return union(action.choices.map(({ menu }) => haunts[known(catalogue.things, world.menus[menu]?.character)]));
  }
  const byRules = action.rules.map((rule) => roomsWhere(game, rule.condition));
  return intersection([
    ...action.things.map((thing) => haunts[thing]),
    union([...byRules, roomsByMeaning(game, action)]),
  ]);
}

function roomsByMeaning(game: Game, action: Action): Rooms {
  if (action.verb === GET && action.hasMeaning) {
    const places = game.slots[placeSlot(action.things[0] as number)]?.values ?? [];
    return roomsAround(
      game.layout,
      places.filter((place) => !isCarried(place)),
    );
  }
  return hasOwnMove(game, action) ? undefined : new Set();
}

/** The rooms in which a condition could hold, as far as `at` tells. */
function roomsWhere(game: Game, condition: Condition | undefined): Rooms {
  if (condition?.kind === 'at') return new Set([known(game.catalogue.rooms, condition.room)]);
  if (condition?.kind !== 'and' && condition?.kind !== 'or') return undefined;
  const parts = condition.operands.map((operand) => roomsWhere(game, operand));
  return condition.kind === 'and' ? intersection(parts) : union(parts);
}

function union(parts: readonly Rooms[]): Rooms {
  return parts.includes(undefined) ? undefined : new Set(parts.flatMap((part) => [...(part ?? [])]));
}

function intersection(parts: readonly Rooms[]): Rooms {
  const [first, ...rest] = parts.filter((part) => part !== undefined);
  return first && new Set([...first].filter((room) => rest.every((part) => part.has(room))));
}
