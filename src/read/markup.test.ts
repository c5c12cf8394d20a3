import { expect, it } from 'vitest';
import { Session } from '../engine/session.js';
import { adventureTelevision } from '../television/adventure-console.js';
import { withMarkupRead } from './markup.js';
import { readGame } from './yaml/read-game.js';

/** What a terminal shows for some commands, with italics as `<italic>…</>`. */
function shown(rest, ...commands) {
  const session = new Session(withMarkupRead(readGame(`format: 1\nstart: hall\nrooms: { hall: {} }\n${rest}`)));
  const lines = [];
  const paint = (style, text) => (style === 'italic' || style === 'bold' ? `<${style}>${text}</>` : text);
  const television = adventureTelevision((line) => lines.push(line), { paint });
  for (const event of commands.flatMap((command) => session.send(command))) television.show(event);
  return lines.join('\n').split('\n\n<bold>hall')[0];
}
const said = (text, rest = 'markup: true') => shown(`${rest}\nrules:\n  - command: wave\n    say: ${text}`, 'wave');

it.each([
  ['A *b* **c** _d_', 'A <italic>b</> <bold>c</> <italic>d</>'],
  ['A *b **c** d*', 'A <italic>b </><bold><italic>c</></><italic> d</>'],
  ['2 * 3 * 4, a_b_c, \\*d\\*, *open', '2 * 3 * 4, a_b_c, *d*, *open'],
  ['A <b>b</b> &amp; [c](d) `e`', 'A <b>b</b> &amp; [c](d) `e`'],
  ['>\n      One\n      line.\n\n      Two.', 'One line.\n\nTwo.'],
  ['|\n      One\n      verse.\n\n\n      Two.', 'One\nverse.\n\nTwo.'],
  ['"\\ufdd1a"', '\ufffda'],
  ['{ cycle: [a *b, c* d] }', 'a *b'],
])('shows %j', (text, expected) => {
  expect(said(text)).toBe(expected);
});

it('changes nothing without "markup"', () => {
  expect(said('>\n      A *b* \\*\n\n      c', '')).toBe('A *b* \\*\nc');
});

it('reads no markup in a variable’s name or value, or in a name', () => {
  const rest =
    'markup: true\nvars: { _mood_: { start: _x_, values: [_x_, y] } }\nitems: { a: { name: "*star*", in: hall } }';
  expect(said('A {_mood_} *{_mood_}*', rest)).toBe('A _x_ <italic>_x_</>');
  expect(shown(rest, 'x star')).toContain('*star*');
});
