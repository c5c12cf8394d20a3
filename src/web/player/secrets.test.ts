import { expect, it } from 'vitest';
import { Session } from '../../engine/session.js';
import { readGame } from '../../read/yaml/read-game.js';
import { offersOf } from './offers.js';

const GAME = `format: 1
start: hall
rooms: { hall: { exits: { east: yard } }, yard: {} }
items:
  lamp: { in: hall }
  gem: { in: player }
  box: { in: hall, fixed: true, container: true }
characters: { cook: { in: hall } }
topics:
  - { ask: cook, about: soup, say: Hot. }
  - { ask: cook, about: treasure, secret: true, say: Hush. }
rules:
  - { command: xyzzy, secret: true, if: has lamp, do: { win: Poof. }, else: Not yet. }
  - { command: xyzzy, say: Nothing happens. }
  - { command: [polish gem, get lamp, wait, get gem from box], secret: true, say: It gleams. }
  - { command: kick box, say: Ow. }
`;
const open = (rest = '', game = GAME) => new Session(readGame(game + rest));
function buttonsOf(session) {
  const { byThing, others } = offersOf(session);
  return [...new Set([...byThing.values(), others].flat())].filter((command) => !command.startsWith('examine')).sort();
}

it('offers a secret command only where it would be offered with no rule', () => {
  const session = open();
  expect(buttonsOf(session)).toEqual([
    'ask cook about soup',
    'get lamp',
    'kick box',
    'look',
    'put gem in box',
    'talk to cook',
  ]);
  session.send('put gem in box');
  expect(buttonsOf(session)).not.toContain('get gem from box');
});

it('offers no rule, and nothing that joins two things, with plain buttons', () => {
  expect(buttonsOf(open('buttons: plain'))).toEqual(['get lamp', 'look', 'talk to cook']);
});

it.each([
  ['xyzzi', 'xyzzy'],
  ['polsh gem', 'polish'],
  ['talk to cook', 'treasure'],
  ['use gem', 'polish|gleams'],
])('"%s" gives away %s only if that is no secret', (line, word) => {
  const answer = (session) => JSON.stringify([session.send(line), session.complete(line.slice(0, 2))]);
  const game = GAME.replace(/.*Nothing happens.*\n/, '').replace(', container: true', '');
  expect(answer(open('', game))).not.toMatch(new RegExp(word));
  expect(answer(open('', game.replaceAll('secret: true, ', '')))).toMatch(new RegExp(word));
});
