import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drain, maze, smallMazes } from '../../../test/mazes.js';
import { battleEvents } from '../../battle/battle.js';
import { checkWorld } from '../../check/check-world.js';
import { readVariable } from '../../engine/conditions.js';
import { Session } from '../../engine/session.js';
import { arrayStore } from '../../engine/store.js';
import { writeGame } from '../../write/write-game.js';
import { readGame } from '../yaml/read-game.js';
import { mazeToWorld } from './to-world.js';

const FIGHT_EVENTS = ['hero-strikes', 'monster-strikes', 'monster-clones', 'monster-dies'];

/** Plays the game file as a person would, by the monsters' names, and tries the exit before every blow. */
function playByHand(game) {
  const session = new Session(readGame(writeGame(mazeToWorld(game), [])));
  const blows = [];
  for (const { monster } of game.rooms) {
    while (!session.now.ending && !session.send('north').some(({ kind }) => kind === 'room')) {
      const turns = session.now.turns;
      const events = session.send(`attack ${monster.name}`).filter(({ kind }) => kind === 'fight');
      expect(session.now.turns).toBe(turns + 1);
      blows.push(
        ...events.map((event) => [event.happening, event.monster.name, event.heroHealth, event.monsterHealth]),
      );
    }
  }
  const scene = { game: session.game, store: arrayStore([...session.now.values]) };
  const figures = ['health', 'attack', 'speed'].map((figure) => readVariable(scene, figure));
  return { ending: session.now.ending, blows, figures };
}

function televise(game) {
  const { values, outcome } = drain(battleEvents(game));
  const blows = values
    .filter(({ kind }) => FIGHT_EVENTS.includes(kind))
    .map(({ kind, hero, monster }) => [kind, monster.name, hero.health, monster.health]);
  const { health, attack, speed } = values.at(-1).hero;
  return { ending: outcome === 'win' ? 'won' : 'lost', blows, figures: [health, attack, speed] };
}

test('played by hand, a converted maze has the battle’s blows, ending and figures', () => {
  const agrees = fc.property(smallMazes, (game) => {
    expect(playByHand(game)).toEqual(televise(game));
  });
  fc.assert(agrees, { seed: 1, numRuns: 150 });
});

test('a maze that the hero wins converts to a sound game with no findings, and any other to an unwinnable one', () => {
  const agrees = fc.property(smallMazes, (game) => {
    const { verdict, winnable, findings } = checkWorld(mazeToWorld(game));
    if (televise(game).ending === 'won') expect([verdict, findings]).toEqual(['sound', []]);
    else expect([verdict, winnable]).toEqual(['has-holes', false]);
  });
  fc.assert(agrees, { seed: 2, numRuns: 100 });
});

test.each([
  ['a stalemate loses', 'lost', ['A,9,0,0', 'R,M,1,0,0,0,no']],
  ['a curse kills', 'lost', ['A,9,1,0', 'R,M,1,0,0,0,no,Ring,-9,0,0', 'R,M,1,0,0,0,no']],
  ['the last room’s curse comes too late', 'won', ['A,9,1,0', 'R,M,1,0,0,0,no,Ring,-9,0,0']],
  ['figures may grow past a billion', 'won', ['A,1000000000,1,0', 'R,M,9,0,1,1000000000,no,Ring,1000000000,0,0']],
])('%s', (_, ending, lines) => {
  expect(playByHand(maze(...lines))).toEqual({ ...televise(maze(...lines)), ending });
});

test('repeated, reserved and unspellable names get distinct ids', () => {
  const { rooms, things } = mazeToWorld(
    maze('A,1,1,1', 'Player,Player,1,1,1,1,no,Player,0,0,0', 'Café d’Or,竜,1,1,1,1,no,???,0,0,0'),
  );
  expect([...rooms, ...things].map(({ id }) => id).join(' ')).toBe(
    'player_1 cafe_dor_2 player_item_1 item_2 player_monster_1 monster_2',
  );
});

test('a maze that is too long is refused', () => {
  const rooms = (count) => Array(count).fill('R,M,1,0,0,0,no,Bread,1,0,0');
  expect(mazeToWorld(maze('A,1,1,1', ...rooms(1000))).rooms).toHaveLength(1000);
  expect(() => mazeToWorld(maze('A,1,1,1', ...rooms(1001)))).toThrow('1002:1: a maze of more than 1,000 rooms');
});
