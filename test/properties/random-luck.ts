/** Puts dice into the random games, and tells the truth about such a game by brute force. */
import { Dice } from '../../bench/dice.js';
import { sameAction } from '../../src/check/play-out.js';
import { rewriteEffects } from '../../src/check/survey.js';
import { actionsIn } from '../../src/engine/actions.js';
import { compileGame } from '../../src/engine/game.js';
import { step } from '../../src/engine/step.js';
import { arrayStore } from '../../src/engine/store.js';
import { allEffects, branchesOf } from '../../src/world/walk.js';
import { randomWorld } from './random-world.js';
import { startsOf } from './small-games.js';

/** The game for a seed, with up to three of its effects left to chance, wherever they stand. */
export function luckyWorld(seed) {
  const [dice, world] = [new Dice(seed + 0x10000), randomWorld(seed)];
  const effects = allEffects(world).filter((effect) => branchesOf(effect).length === 0);
  const others = effects.filter(({ kind }) => kind !== 'menu' && kind !== 'win');
  const other = () => (others.length > 0 && dice.chance(60) ? [{ ...dice.pick(others) }] : []);
  const win = dice.chance(50) ? effects.filter(({ kind }) => kind === 'win').slice(-1) : [];
  const chosen = new Set([...win, ...dice.sample(effects, Math.min(effects.length, dice.roll(1, 2)))]);
  const either = (first, second) => ({ kind: 'chance', percent: dice.pick([30, 50, 80]), branches: [first, second] });
  return rewriteEffects(world, (effect) => {
    if (!chosen.delete(effect)) return effect;
    if (dice.chance(15)) return either([either([effect], other())], other());
    if (dice.chance(20)) return either([effect], [{ kind: 'lose', text: 'Unlucky.' }]);
    return dice.chance(70) ? either([effect], other()) : { kind: 'chance', branches: [other(), [effect], other()] };
  });
}

/**
 * For each way in which all the dice could fall, a game with no dice in which they always do. The branches that are
 * not taken stay, behind a condition that never holds, so that states keep their slots.
 */
function loadedGames({ world, dice }) {
  const falls = dice.reduce(
    (all, { chance }) => all.flatMap((fall) => chance.branches.map((_, at) => [...fall, at])),
    [[]],
  );
  const here = { kind: 'at', room: world.starts[0] };
  const never = { kind: 'and', operands: [here, { kind: 'not', operand: here }] };
  return falls.map((fall) => {
    const load = (_, value) => {
      const die = dice.findIndex(({ chance }) => chance === value);
      if (die === -1) return value;
      const whenTrue = value.branches.filter((_, at) => at !== fall[die]).flat();
      return { kind: 'if', condition: never, whenTrue, whenFalse: value.branches[fall[die]] };
    };
    return compileGame(JSON.parse(JSON.stringify(world, load)));
  });
}

/** Every state with all its turns, and what follows from those. Undefined if there are more than `most`. */
export function referee(game, most) {
  const games = loadedGames(game);
  const nodes = new Map();
  const nodeOf = (state) => {
    if (!nodes.has(state.join())) nodes.set(state.join(), { state, odds: 0, gambles: Infinity });
    return nodes.get(state.join());
  };
  const ends = { won: { odds: 1, gambles: 0 }, lost: { odds: 0, gambles: Infinity } };
  const origins = startsOf(game).map(nodeOf);
  for (const node of nodes.values()) {
    if (nodes.size > most) return undefined;
    node.turns = [];
    for (const action of actionsIn(game, node.state[0])) {
      const results = games.map((loaded) => {
        const state = [...node.state];
        return { state, outcome: step(loaded, arrayStore(state), sameAction(loaded, action)) };
      });
      if (results.some(({ outcome }) => outcome === 'endless')) return undefined;
      if (results[0].outcome === 'free') continue;
      node.turns.push({
        action,
        to: [...new Set(results.map(({ state, outcome }) => ends[outcome] ?? nodeOf(state)))],
      });
    }
  }
  const all = [...nodes.values()].reverse();
  const settle = (key, best, worthOf) => {
    for (let isChanged = true; isChanged; ) {
      isChanged = false;
      for (const node of all) {
        const value = best(node[key], ...node.turns.map(worthOf));
        isChanged ||= Math.abs(value - node[key]) > 1e-12 || value > 0 !== node[key] > 0;
        node[key] = value;
      }
    }
  };
  // Whether the best odds of a win are 0, 1 or between does not depend on how the dice are weighted.
  settle('odds', Math.max, ({ to }) => to.reduce((sum, { odds }) => sum + odds, 0) / to.length);
  const isGamble = ({ to }) => to.some(({ odds }) => odds > 0) && to.some(({ odds }) => odds === 0);
  const gamblesBy = (turn) => Number(isGamble(turn)) + Math.min(...turn.to.map(({ gambles }) => gambles));
  settle('gambles', Math.min, gamblesBy);

  const turns = all.filter(({ odds }) => odds > 0).flatMap((from) => from.turns.map((turn) => ({ ...turn, from })));
  const locks = ({ to }) => to.some(({ state, odds }) => state && odds === 0);
  const forced = turns.filter((turn) => isGamble(turn) && gamblesBy(turn) === turn.from.gambles);
  const traps = turns.filter((turn) => locks(turn) && !isGamble(turn));
  return {
    states: nodes.size,
    all: all.map(({ state }) => state),
    hasWin: (state) => nodes.get(state.join()).odds > 0,
    winnable: origins.map(({ odds }) => odds > 0),
    needsLuck: origins.map(({ odds }) => odds > 0 && odds < 1 - 1e-7),
    traps: [...new Set(traps.map(({ from, action }) => `${from.state[0]}: ${action.text}`))].sort(),
    luckLocks: turns.some((turn) => locks(turn) && isGamble(turn)),
    forced: { turn: forced.some(locks), lost: forced.some(({ to }) => to.includes(ends.lost)) },
  };
}
