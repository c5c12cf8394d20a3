import { expect, test } from 'vitest';
import { Session } from '../../engine/session.js';
import { readGame } from '../../read/yaml/read-game.js';
import { offersOf } from './offers.js';

const GAME = readGame(`
format: 1
start: hall
vars: { rung: false }
rooms:
  hall: { exits: { down: cellar } }
  cellar: { dark: true, exits: { up: hall } }
items:
  chest: { in: hall, fixed: true, lid: locked }
  coin: { in: chest }
  key: { in: hall, unlocks: chest }
  bell: { in: cellar }
characters:
  cook: { in: hall }
rules:
  - { command: pay cook, if: has coin, else: You have no money., say: Thanks. }
  - { command: sing, say: La. }
  - { command: xyzzy, if: rung, say: Magic. }
  - { command: ring bell, do: [{ set: { rung: true } }] }
topics:
  - { ask: cook, about: soup, say: Hot. }
  - { ask: cook, about: treasure, if: has coin, say: Hush. }
`);

function offersAfter(...commands) {
  const session = new Session(GAME);
  for (const command of commands) session.send(command);
  const { byThing, others } = offersOf(session);
  return { ...Object.fromEntries(byThing), others };
}

test('offers what would work now, under the thing that it names', () => {
  expect(offersAfter()).toEqual({
    chest: ['examine chest'],
    key: ['get key', 'examine key'],
    cook: ['pay cook', 'ask cook about soup', 'talk to cook', 'examine cook'],
    others: ['look', 'sing'],
  });
});

test('lists a command for two things under both', () => {
  const { chest, key } = offersAfter('get key');
  expect([chest[0], key[0]]).toEqual(['unlock chest with key', 'unlock chest with key']);
});

test('offers what is in a container only once it is open, and a topic only once it has an answer', () => {
  expect(offersAfter('get key', 'unlock chest').coin).toBeUndefined();
  const { coin, cook } = offersAfter('get key', 'unlock chest', 'open chest', 'get coin');
  expect(coin).toContain('put coin in chest');
  expect(cook).toContain('ask cook about treasure');
});

test('gives away nothing that is in the dark', () => {
  expect(offersAfter('down')).toEqual({ others: ['look', 'sing'] });
});
