/**
 * The parser reads far more than the proof tries. Here a player types chains, lists, rephrasings and
 * stock verbs, and each turn that they come to must be one that the proof could have taken.
 */
import { expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { actionsIn } from '../../src/engine/actions.js';
import { sceneOf } from '../../src/engine/moment.js';
import { parse } from '../../src/engine/parse.js';
import { Session } from '../../src/engine/session.js';
import { isShadowed } from '../../src/engine/spelling.js';
import { step } from '../../src/engine/step.js';
import { arrayStore, ROOM_SLOT } from '../../src/engine/store.js';
import { thingsAtHand } from '../../src/engine/view.js';
import { looseLine } from './loose-lines.js';
import { clashingWorld, randomWorld } from './random-world.js';
import { SEEDS } from './small-games.js';

/** These reach a shadowed command in the first release too, so they must go on doing so. */
const PASSES_SHADOWS = /^(get|take|drop) (all|it|them)\s*$|^again$/;

function after(game, values, action) {
  const next = [...values];
  step(game, arrayStore(next), action);
  return next;
}

/** Sends one command, checks each turn of it, and counts those that only a loose reading gives. */
function checkCommand(session, acted, command) {
  const { game } = session;
  let { values } = session.now;
  const isLoose = parse(sceneOf(game, session.now), command, [0]).kind === 'unknown';
  acted.length = 0;
  if (session.send(command).some(({ kind, reason }) => kind === 'undone' || reason === 'endless')) return 0;
  for (const action of acted) {
    const scene = sceneOf(game, { values });
    const provable = actionsIn(game, values[ROOM_SLOT])
      .filter((each) => !isLoose || PASSES_SHADOWS.test(command) || !isShadowed(scene, each))
      .map((each) => `${after(game, values, each)}`);
    provable.push(`${values}`);
    values = after(game, values, action);
    expect(provable, `${game.world.title}: "${command}" plays "${action.text}"`).toContain(`${values}`);
  }
  expect(values, `${game.world.title}: "${command}"`).toEqual(session.now.values);
  return isLoose ? acted.length : 0;
}

test('every turn of every line is one that the proof tries', () => {
  let looseTurns = 0;
  for (const seed of SEEDS) {
    for (const world of [randomWorld(seed), clashingWorld(seed)]) {
      const dice = new Dice(seed);
      const acted = [];
      const session = new Session(world, { acted: (action) => acted.push(action) });
      for (let tries = 0; tries < 60; tries++) {
        if (session.now.ending) session.restart();
        const near = thingsAtHand(sceneOf(session.game, session.now)).map((thing) => world.things[thing].name);
        for (const command of session.commandsIn(looseLine(world, near, dice)))
          looseTurns += checkCommand(session, acted, command);
      }
    }
  }
  expect(looseTurns).toBeGreaterThan(SEEDS.length * 5);
});
