/**
 * Asks a search more than it tells by itself, by changing the game. To learn whether coins ever
 * reach 5, add a rule with `if: coins >= 5` and see whether any play runs it.
 */

import type { Condition } from '../world/condition.js';
import type { CommandRule, Effect, Rule } from '../world/rule.js';
import type { World } from '../world/world.js';
import type { Proof } from './searcher.js';

const LOSE: Effect = { kind: 'lose', text: '' };
const WIN: Effect = { kind: 'win', text: '' };

/**
 * Which of the conditions hold at some moment between turns, or undefined if `prove` did not finish.
 * They must count only what the world counts already, so that its states keep their slots.
 */
export function everTrue(
  world: World,
  conditions: readonly Condition[],
  prove: (probed: () => World) => Proof | undefined,
): Set<Condition> | undefined {
  if (conditions.length === 0) return new Set();
  const probes = conditions.map((condition, index) => probeFor(condition, index, LOSE));
  const found = prove(() => withProbes(world, probes))?.found;
  if (!found || found.gaveUp) return undefined;
  return new Set(conditions.filter((_, index) => found.rulesRun.has(probes[index] as Rule)));
}

/** A world that is won only by one extra command, given while `condition` holds. */
export function wonWhen(world: World, condition: Condition): World {
  const neverWon = rewriteEffects(world, (effect) => (effect.kind === 'win' ? LOSE : effect));
  return withProbes(neverWon, [probeFor(condition, 0, WIN)]);
}

/** A world that is won only by an effect that `counts`, and only while `condition` holds. Any other win loses. */
export function wonOnlyBy(world: World, counts: (effect: Effect) => boolean, condition: Condition): World {
  return rewriteEffects(world, (effect) => {
    const otherwise = effect.kind === 'win' ? LOSE : effect;
    return counts(effect) ? { kind: 'if', condition, whenTrue: [WIN], whenFalse: [otherwise] } : otherwise;
  });
}

/** A world with each effect replaced by what `rewrite` makes of it. */
export function rewriteEffects(world: World, rewrite: (effect: Effect) => Effect): World {
  const inList = (effects: readonly Effect[]): Effect[] =>
    effects.map((effect) =>
      effect.kind === 'if'
        ? { ...effect, whenTrue: inList(effect.whenTrue), whenFalse: inList(effect.whenFalse) }
        : rewrite(effect),
    );
  const inRule = <Kind extends Rule>(rule: Kind): Kind => ({ ...rule, effects: inList(rule.effects) });
  return {
    ...world,
    rules: world.rules.map(inRule),
    everyTurn: world.everyTurn.map(inRule),
    rooms: world.rooms.map((room) => ({ ...room, enter: room.enter.map(inRule) })),
    menus: world.menus.map((menu) => ({ ...menu, greeting: inList(menu.greeting), choices: menu.choices.map(inRule) })),
    things: world.things.map(({ monster, ...thing }) => ({
      ...thing,
      ...(monster && { monster: { ...monster, ...(monster.defeated && { defeated: inRule(monster.defeated) }) } }),
    })),
  };
}

function probeFor(condition: Condition, index: number, ending: Effect): CommandRule {
  return { commands: [`roomwrightprobe${index}`], condition, effects: [ending] };
}

/** A probe ends the play whatever happens, and so adds no state. Left unanswered, it could fall to a wildcard. */
function withProbes(world: World, probes: readonly CommandRule[]): World {
  const hasWildcard = world.rules.some((rule) => rule.wildcard);
  const catchAll = hasWildcard ? [{ commands: probes.flatMap(({ commands }) => commands), effects: [LOSE] }] : [];
  return { ...world, rules: [...probes, ...catchAll, ...world.rules] };
}
