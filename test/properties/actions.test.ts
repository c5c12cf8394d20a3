/**
 * Both searches try only the actions that `actionsIn` lists, so they would agree on a wrong answer
 * if it left one out. Here every command that the grammar understands is tried instead.
 */
import { expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { actionsIn } from '../../src/engine/actions.js';
import { compileGame } from '../../src/engine/game.js';
import { step } from '../../src/engine/step.js';
import { arrayStore, ROOM_SLOT } from '../../src/engine/store.js';
import { fillPattern } from '../../src/world/command.js';
import { allRules } from '../../src/world/walk.js';
import { shelvedWorld } from './random-world.js';
import { firstStates, SEEDS, smallGames, wander } from './small-games.js';

function everyAction({ grammar, lexicon, world }) {
  const things = [...world.things.keys()];
  const pairs = things.flatMap((first) => things.map((second) => [first, second]));
  const commands = [
    ...[...lexicon.exits.keys()].map((exit) => ['go', exit]),
    ...[...grammar.patterns].flatMap((pattern) => pairs.map((pair) => fillPattern(pattern, pair))),
  ];
  return new Set([
    ...commands.flatMap((terms) => grammar.actionFor(terms) ?? []),
    ...grammar.named,
    ...grammar.replies.values(),
  ]);
}

/** What an action leads to from a state, and the rules that it runs, as text. */
function resultOf(game, state, action) {
  const next = [...state];
  const rules = [];
  const outcome = step(game, arrayStore(next), action, { ran: (rule) => rules.push(rule) });
  const isIdle = outcome === 'free' || (outcome === 'turn' && next.join() === state.join());
  const numbers = rules.map((rule) => allRules(game.world).findIndex((placed) => placed.rule === rule));
  return [
    isIdle ? 'nothing' : outcome === 'turn' ? `state ${next}` : outcome,
    ...numbers.map((rule) => `rule ${rule}`),
  ];
}

test('whatever any command can do, one of the listed actions can do too', () => {
  const shelved = SEEDS.slice(0, 10).map((seed) => ({ seed, game: compileGame(shelvedWorld(seed)) }));
  for (const { game, seed } of [...shelved, ...smallGames()]) {
    const actions = everyAction(game);
    for (const state of [...firstStates(game, 4), ...wander(game, new Dice(seed), 30).slice(-4)]) {
      const listed = actionsIn(game, state[ROOM_SLOT]).flatMap((action) => resultOf(game, state, action));
      const known = new Set(['nothing', ...listed]);
      const missed = [...actions].filter((action) => resultOf(game, state, action).some((each) => !known.has(each)));
      expect(
        missed.map(({ text }) => text),
        `${game.world.title}, state ${state}`,
      ).toEqual([]);
    }
  }
});

test('no play puts a value in a slot that the slot is said never to have', () => {
  for (const { game, seed } of smallGames()) {
    for (const state of [...firstStates(game, 50), ...wander(game, new Dice(seed), 50)]) {
      const broken = game.slots.filter(
        ({ min, max, values }, slot) => !(values?.includes(state[slot]) ?? (min <= state[slot] && state[slot] <= max)),
      );
      expect(broken, game.world.title).toEqual([]);
    }
  }
});
