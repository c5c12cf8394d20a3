import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bundled, play } from '../../../test/play.js';
import { historyIn, stepsOf } from './place.js';

const transcript = (name) =>
  readFileSync(new URL(`../../../test/transcripts/${name}.transcript`, import.meta.url), 'utf8');
const commandsIn = (text) => [...text.matchAll(/^> (.*)/gm)].map(([, command]) => command).join(';');
const ogre = (rest) => `player: { health: 2, attack: 1 }\ncharacters: { ogre: { in: hall, health: 1, ${rest} } }`;

test.each([
  ['a long win', bundled('showcase'), commandsIn(transcript('showcase-win')), 'won'],
  ['a loss', bundled('cloak'), commandsIn(transcript('cloak-lost')), 'lost'],
  ['a death in a fight', ogre('attack: 9, speed: 99'), 'attack ogre', 'lost'],
  ['a win in a fight', ogre('attack: 0, defeated: { win: Done. }'), 'attack ogre', 'won'],
])('every moment of %s and of a restart comes back from storage', (_, game, commands, ending) => {
  const { session, type } = play(game);
  type(commands);
  expect(session.now.ending).toBe(ending);
  session.restart();
  const steps = JSON.parse(JSON.stringify(stepsOf(session)));
  expect(historyIn(session.game, steps)).toEqual({ history: session.history });
  expect(historyIn(session.game, steps.slice(0, -1)).misfit).toBeUndefined();
});

test('a step holds only what changed', () => {
  const { session, type } = play('items: { cup: { in: hall }, pen: { in: hall } }');
  type('get cup');
  expect(stepsOf(session)[1]).toEqual({ command: 'get cup', turns: 1, things: { cup: 'player' }, vars: {} });
});
