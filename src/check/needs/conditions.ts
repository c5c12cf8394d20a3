/** Turns a condition into needs: what would have to happen for each of its tests to come true. */
import { known } from '../../engine/catalogue.js';
import { compare, holds, readVariable } from '../../engine/conditions.js';
import { thingAt } from '../../engine/model.js';
import type { Slot } from '../../engine/store.js';
import { requires } from '../../engine/verbs/verb.js';
import { type Comparison, type Condition, conditionText, not } from '../../world/condition.js';
import type { Effect } from '../../world/rule.js';
import { PLAYER, type Thing, type Variable } from '../../world/world.js';
import { roomById, thingById } from '../words.js';
import { ALWAYS, NEVER, type Need } from './graph.js';
import type { Needs } from './needs.js';

/** A comparison of a variable with a value. */
export type Compare = Extract<Condition, { kind: 'compare' }>;

const OPPOSITES: Record<Comparison, Comparison> = { '=': '!=', '!=': '=', '<': '>=', '>=': '<', '>': '<=', '<=': '>' };

/** What it takes for a condition to hold. A test that is not inverted here, such as `dark`, is hoped to come true. */
export function conditionNeed(needs: Needs, condition: Condition): Need {
  const { graph, game } = needs;
  switch (condition.kind) {
    case 'and':
      return graph.all(condition.operands.map((operand) => conditionNeed(needs, operand)));
    case 'or':
      return graph.any(condition.operands.map((operand) => conditionNeed(needs, operand)));
    case 'not':
      return failureNeed(needs, condition.operand);
    case 'has':
      return needs.have(thingById(game, condition.item));
    case 'wearing':
      return testNeed(needs, condition, () =>
        needs.byVerb(thingById(game, condition.item), (_, { to }) => to === 'body'),
      );
    case 'has-all': {
      const items = (game.collections.get(condition.tag ?? '') ?? []).map((item) => thingAt(game, item));
      return countNeed(needs, condition, items.length, items);
    }
    case 'carrying':
      return carry(needs, condition);
    case 'at':
      return needs.visit(roomById(game, condition.room));
    case 'here':
      return needs.meet(thingById(game, condition.thing));
    case 'in':
      if (condition.place === PLAYER) return needs.have(thingById(game, condition.thing));
      return testNeed(needs, condition, () => bring(needs, thingById(game, condition.thing), condition.place));
    case 'compare':
      // The count of a route's passes is not the author's, who can neither read of it nor test it.
      if (game.catalogue.variables.get(condition.variable)?.walker) return ALWAYS;
      return testNeed(needs, condition, () => change(needs, condition));
    case 'done': {
      const rules = needs.sources.rulesById.get(condition.rule);
      return holds(needs.scene, condition) || !rules ? ALWAYS : graph.any(rules.map((rule) => needs.run(rule)));
    }
    case 'visited':
      return holds(needs.scene, condition) ? ALWAYS : needs.visit(roomById(game, condition.room));
    case 'versus':
      return testNeed(needs, condition, () => changeEither(needs, [condition.variable, condition.other]));
    default:
      return ALWAYS;
  }
}

/** The least and the most that a number can be, with what items add to it. */
export function boundsOf({ game: { layout, slots } }: Needs, variable: string): { min: number; max: number } {
  const own = slots[known(layout.variables, variable)] as Slot;
  const bonus = slots[layout.bonuses.get(variable) ?? -1];
  return { min: own.min + (bonus?.min ?? 0), max: own.max + (bonus?.max ?? 0) };
}

/** For a comparison that fails now: which way its number must go, and the nearest value that is far enough. */
export function targetOf(needs: Needs, { variable, is, value }: Compare): { sign: 1 | -1; value: number } {
  const mustRise = is === '=' ? Number(value) > Number(readVariable(needs.scene, variable)) : is.startsWith('>');
  const sign = mustRise ? 1 : -1;
  return { sign, value: Number(value) + (is.endsWith('=') ? 0 : sign) };
}

/** What it takes for a condition to be false. */
function failureNeed(needs: Needs, condition: Condition): Need {
  const { graph, game } = needs;
  switch (condition.kind) {
    case 'and':
      return graph.any(condition.operands.map((operand) => failureNeed(needs, operand)));
    case 'or':
      return graph.all(condition.operands.map((operand) => failureNeed(needs, operand)));
    case 'not':
      return conditionNeed(needs, condition.operand);
    case 'compare':
      if (typeof condition.value === 'boolean') return conditionNeed(needs, { ...condition, value: !condition.value });
      return conditionNeed(needs, { ...condition, is: OPPOSITES[condition.is] });
    case 'versus':
    case 'carrying':
      return conditionNeed(needs, { ...condition, is: OPPOSITES[condition.is] });
    case 'has':
      return testNeed(needs, not(condition), () => letGo(needs, thingById(game, condition.item)));
    case 'in':
      return testNeed(needs, not(condition), () => shift(needs, thingById(game, condition.thing), condition.place));
    case 'done':
      return testNeed(needs, not(condition), () => NEVER);
    case 'visited':
      // Each start has visited only its own room.
      return needs.startRooms.size > 1 ? ALWAYS : testNeed(needs, not(condition), () => NEVER);
    default:
      return ALWAYS;
  }
}

function testNeed(needs: Needs, test: Condition, ways: () => Need): Need {
  if (holds(needs.scene, test)) return ALWAYS;
  return needs.graph.goal(conditionText(test), { kind: 'test', test }, ways);
}

function countNeed(needs: Needs, test: Condition, count: number, items: readonly Thing[]): Need {
  return needs.graph.goal(conditionText(test), { kind: 'count', test, count, items }, () =>
    needs.graph.atLeast(
      count,
      items.map((item) => needs.have(item)),
    ),
  );
}

function carry(needs: Needs, test: Extract<Condition, { kind: 'carrying' }>): Need {
  const { tag, is, count } = test;
  const items = needs.game.world.things.filter(({ kind, tags }) => kind === 'item' && (!tag || tags.includes(tag)));
  const least = is === '>' ? count + 1 : count;
  const most = is === '<' ? count - 1 : count;
  const enough = ['=', '>', '>='].includes(is) ? countNeed(needs, test, least, items) : ALWAYS;
  if (!['=', '<', '<='].includes(is)) return enough;
  const without = (): Need[] => items.map(({ id }) => failureNeed(needs, { kind: 'has', item: id }));
  const fewEnough = testNeed(needs, { ...test, is: '<=', count: most }, () =>
    needs.graph.atLeast(items.length - most, without()),
  );
  return needs.graph.all([enough, fewEnough]);
}

function letGo(needs: Needs, item: Thing): Need {
  if (needs.commandsOn(item, (_, { to }) => to === 'room' || to === 'second').length > 0) return ALWAYS;
  return needs.effectOn(`thing ${item.id}`, (effect) => effect.kind !== 'give');
}

function bring(needs: Needs, thing: Thing, place: string): Need {
  const { graph, game } = needs;
  const isRoom = game.catalogue.rooms.has(place);
  const byRule = needs.effectOn(`thing ${thing.id}`, (effect) =>
    effect.kind === 'move' ? effect.place === place : effect.kind === 'swap' || (effect.kind === 'bring' && isRoom),
  );
  const target = isRoom ? roomById(game, place) : thingById(game, place);
  return graph.any([byRule, needs.byVerb(thing, (_, { to }) => to === (isRoom ? 'room' : 'second'), target)]);
}

function shift(needs: Needs, thing: Thing, place: string): Need {
  if (place === PLAYER) return letGo(needs, thing);
  return needs.graph.any([
    needs.effectOn(`thing ${thing.id}`, (effect) => effect.kind !== 'move' || effect.place !== place),
    thing.kind === 'item' ? needs.have(thing) : NEVER,
    thing.monster ? needs.defeat(thing) : NEVER,
  ]);
}

function change(needs: Needs, test: Compare): Need {
  const { game, graph } = needs;
  const variable = known(game.catalogue.variables, test.variable);
  if (variable.kind === 'number') return changeNumber(needs, test, variable);
  const passes = (value: unknown): boolean => (value === test.value) === (test.is === '=');
  const byRule = needs.effectOn(`variable ${variable.id}`, (effect) => effect.kind === 'set' && passes(effect.value));
  if (game.world.variables.includes(variable)) return byRule;
  // Undoing a lock is a goal of its own, which the other verbs ask for.
  const byHand = needs.byVerb(
    thingById(game, variable.id),
    (verb, { state }) => state !== undefined && passes(state) && !requires(verb, 'locked'),
  );
  return graph.any([byRule, byHand]);
}

/** Doors, lamps and the player's figures change without any rule. */
function changeEither(needs: Needs, ids: readonly string[]): Need {
  const { world } = needs.game;
  const isByRuleOnly = (id: string): boolean =>
    world.variables.some((each) => each.id === id) && !(world.player && ['health', 'attack', 'speed'].includes(id));
  return needs.graph.any(ids.map((id) => (isByRuleOnly(id) ? needs.effectOn(`variable ${id}`) : ALWAYS)));
}

function changeNumber(needs: Needs, test: Compare, { id }: Variable): Need {
  const { min, max } = boundsOf(needs, id);
  const wanted = Number(test.value);
  const candidates = [min, max, Math.min(max, Math.max(min, wanted))];
  if (!candidates.some((value) => compare(value, test.is, wanted))) return NEVER;
  // Fights and items change the player's figures without any rule.
  if (needs.game.world.player && ['health', 'attack', 'speed'].includes(id)) return ALWAYS;
  if (test.is === '!=') return needs.effectOn(`variable ${id}`);
  const { sign, value } = targetOf(needs, test);
  const helps = (effect: Effect): boolean =>
    effect.kind === 'add'
      ? effect.amount * sign > 0
      : effect.kind === 'set' && (Number(effect.value) - value) * sign >= 0;
  return needs.effectOn(`variable ${id}`, helps);
}
