/**
 * The plain facts of one game, before any is explained: its proof, the holes of its map, and what a
 * probe adds. A probe asks a search more than it tells by itself, by changing the game: to learn
 * whether coins ever reach 5, add a rule with `if: coins >= 5` and see whether any play runs it.
 */

import { known } from '../engine/catalogue.js';
import type { Action } from '../engine/game.js';
import type { Condition } from '../world/condition.js';
import type { CommandRule, Effect, Rule } from '../world/rule.js';
import { inputError } from '../world/source.js';
import { flatEffects, isEnding } from '../world/walk.js';
import { PLAYER, type Room, type World } from '../world/world.js';
import type { MapHole } from './holes/hole.js';
import { findMapHoles } from './holes/map-holes.js';
import { typedPlay } from './luck/seeded.js';
import { confirmed, playOne, stateAfter } from './play-out.js';
import type { Proof, Searcher } from './searcher.js';

/** A proof, with the holes of its game's map. */
export interface SurveyedProof extends Proof {
  readonly mapHoles: readonly MapHole[];
}

/** Adds the holes of the map to a proof. */
export function survey(searcher: Searcher, proof: Proof): SurveyedProof {
  return {
    ...proof,
    mapHoles: findMapHoles(proof.game, searcher, (rooms) => roomsThatEndPlay(searcher, proof, rooms)),
  };
}

/** The last so many rules of an endless turn are those that go round. */
const RING = 100;

/** Throws an `InputError` if a play sets off `enter` rules that pass the player on for ever. */
export function refuseEndless(proof: Proof): void {
  const { endless } = proof.found;
  if (!endless) return;
  const typed = typedPlay(proof, endless, 'endless');
  const commands = typed?.commands ?? confirmed(proof, endless, 'endless');
  const luck = !typed ? ' and bad luck' : typed.seed === undefined ? '' : ` with --seed ${typed.seed}`;
  const rules: Rule[] = [];
  const tracer = { ran: (rule: Rule) => rules.push(rule) };
  playOne(proof.game, stateAfter(proof, endless, -1), endless.actions.at(-1) as Action, tracer);
  const isRolled = flatEffects(rules.slice(-RING).flatMap(({ effects }) => effects)).some(
    ({ kind }) => kind === 'chance',
  );
  throw inputError(
    `after "${commands.join(', ')}"${luck}, the "enter" rules move the player from room to room for ever`,
    isRolled
      ? 'a roll falls the same way for a whole turn, so leave out of it the rooms that lead back to it'
      : 'give one of them an "if" that stops being true, or move the player elsewhere',
    rules.at(-1)?.at,
  );
}

/** Of some rooms, those that the player enters and is never left standing in. */
export function roomsThatEndPlay(searcher: Searcher, { game, found }: Proof, rooms: readonly Room[]): Set<Room> {
  const { world, catalogue } = game;
  const doubtful = mayEndPlay(world, world.everyTurn) ? rooms : rooms.filter(({ enter }) => mayEndPlay(world, enter));
  // Where nothing is proved, a room that may end the game gets the benefit of the doubt.
  if (found.gaveUp) return new Set(doubtful);
  const entered = doubtful.filter(({ id }) => found.roomsEntered.has(known(catalogue.rooms, id)));
  const probes = entered.map(({ id }): Condition => ({ kind: 'at', room: id }));
  const stoodIn = everTrue(world, probes, (probed) => searcher.prove(probed()));
  return new Set(entered.filter((_, index) => !stoodIn?.has(probes[index] as Condition)));
}

function mayEndPlay(world: World, rules: readonly Rule[]): boolean {
  return rules.some(({ effects }) =>
    flatEffects(effects).some(
      (effect) =>
        isEnding(effect) ||
        (effect.kind === 'move' && effect.thing === PLAYER) ||
        (world.player && 'variable' in effect && effect.variable === 'health'),
    ),
  );
}

/** Stands where an effect has been left out. */
export const NOTHING: Effect = { kind: 'say', text: '' };

export const LOSE: Effect = { kind: 'lose', text: '' };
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
    effects.map((effect) => {
      if (effect.kind === 'if')
        return { ...effect, whenTrue: inList(effect.whenTrue), whenFalse: inList(effect.whenFalse) };
      const rewritten = rewrite(effect);
      return rewritten === effect && effect.kind === 'chance'
        ? { ...effect, branches: effect.branches.map(inList) }
        : rewritten;
    });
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
