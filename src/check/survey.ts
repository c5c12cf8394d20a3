/** The plain facts of one game, before any is explained: its proof, and the holes of its map. */

import { known } from '../engine/catalogue.js';
import type { StateVector } from '../proof/model.js';
import type { Condition } from '../world/condition.js';
import type { Rule } from '../world/rule.js';
import { inputError } from '../world/source.js';
import { flatEffects, isEnding } from '../world/walk.js';
import { PLAYER, type Room, type World } from '../world/world.js';
import { findMapHoles, type MapHole } from './holes/map-holes.js';
import { confirmed, playOne, stateAfter } from './play-out.js';
import { everTrue } from './probe.js';
import type { Trace } from './search.js';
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

/** Throws an `InputError` if a play sets off `enter` rules that pass the player on for ever. */
export function refuseEndless(proof: Proof): void {
  const { endless } = proof.found;
  if (!endless) return;
  const commands = confirmed(proof, endless, 'endless');
  const rule = lastRuleOf(proof, endless);
  throw inputError(
    `after "${commands.join(', ')}", the "enter" rules move the player from room to room for ever`,
    'give one of them an "if" that stops being true, or move the player elsewhere',
    rule?.at,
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

function lastRuleOf({ game, origins }: Proof, { origin, actions }: Trace): Rule | undefined {
  const before = stateAfter(game, origins[origin] as StateVector, actions.slice(0, -1));
  const rules: Rule[] = [];
  for (const action of actions.slice(-1)) playOne(game, before, action, { ran: (rule) => rules.push(rule) });
  return rules.at(-1);
}
