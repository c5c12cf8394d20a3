/** The property tests are only as good as their games, so each feature must really come into play in some of them. */
import { expect, test } from 'vitest';
import { actionsIn } from '../../src/engine/actions.js';
import { step } from '../../src/engine/step.js';
import { arrayStore, ROOM_SLOT } from '../../src/engine/store.js';
import { allRules } from '../../src/world/walk.js';
import { firstStates, smallGames } from './small-games.js';

const FEATURES = {
  condition: 'has has-all carrying wearing at here in compare versus visited busy done dark not and or',
  effect: 'say give remove move bring swap set add win lose reset menu if',
  rule: 'command enter every-turn choice defeat once wildcard topic walker forThing',
  did: 'get drop wait open close lock unlock put-in put-on wear remove turn-on turn-off',
  refused: 'too-dark way-blocked way-barred locked hands-full',
  fight: 'hero-strikes monster-strikes monster-clones monster-dies',
  changed: 'score tally bonus-taken once menu monster wide door',
  game: 'winnable unwinnable soft-lock dead-rule unreachable-room endless hidden loot starts reset-to-either-start',
};

function conditionKinds(condition) {
  const parts = condition?.operands ?? (condition?.operand ? [condition.operand] : []);
  return condition ? [condition.kind, ...parts.flatMap(conditionKinds)] : [];
}

/** The features of the rules that run in some play. */
function* ruleFeatures({ game, oracle }) {
  for (const { on, rule } of allRules(game.world).filter((placed) => oracle.rulesRun.has(placed.rule))) {
    yield `rule ${on}`;
    yield* ['once', 'wildcard', 'topic', 'walker', 'forThing'].filter((key) => rule[key]).map((key) => `rule ${key}`);
    yield* conditionKinds(rule.condition).map((kind) => `condition ${kind}`);
    yield* rule.effects.map(({ kind }) => `effect ${kind}`);
    if (game.layout.start !== undefined && rule.effects[0].kind === 'reset') yield 'game reset-to-either-start';
  }
}

/** What the player is told, and which slots change, in the first states of a game. */
function* playedFeatures({ game }) {
  const doors = game.world.things.filter(({ kind }) => kind === 'door').map(({ id }) => id);
  for (const state of firstStates(game, 60)) {
    for (const action of actionsIn(game, state[ROOM_SLOT])) {
      const next = [...state];
      const events = [];
      step(game, arrayStore(next), action, undefined, { tell: (event) => events.push(event), roar: () => '' });
      yield* events.map(({ kind, deed, reason, happening }) => `${kind} ${deed ?? reason ?? happening}`);
      if (events[0]?.reason === 'no-exit' && game.exits[state[ROOM_SLOT]].get(action.terms[1])?.hidden)
        yield 'game hidden';
      if (events[0]?.kind === 'fight' && events.some(({ deed }) => deed === 'get')) yield 'game loot';
      for (const { kind, id, min, max } of game.slots.filter((_, slot) => next[slot] !== state[slot])) {
        yield `changed ${id === 'score' ? id : kind}`;
        if (max - min > 1_000_000) yield 'changed wide';
        if (doors.includes(id)) yield 'changed door';
      }
    }
  }
}

function* verdicts({ game, oracle }) {
  yield* oracle.origins.map(({ winnable }) => (winnable ? 'game winnable' : 'game unwinnable'));
  if (oracle.origins.length > 1) yield 'game starts';
  if (oracle.pointsOfNoReturn.length > 0) yield 'game soft-lock';
  if (oracle.rulesRun.size < allRules(game.world).length) yield 'game dead-rule';
  if (oracle.roomsEntered.size < game.world.rooms.length) yield 'game unreachable-room';
  if (oracle.endless) yield 'game endless';
}

test('every condition, effect and feature comes into play in the random games', () => {
  const seen = new Set();
  for (const small of smallGames()) {
    for (const features of [ruleFeatures, playedFeatures, verdicts]) for (const each of features(small)) seen.add(each);
  }
  const wanted = Object.entries(FEATURES).flatMap(([group, names]) =>
    names.split(' ').map((name) => `${group} ${name}`),
  );
  expect(wanted.filter((feature) => !seen.has(feature))).toEqual([]);
});
