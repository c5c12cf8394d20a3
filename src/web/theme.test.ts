import { expect, it } from 'vitest';
import { readGame } from '../read/yaml/read-game.js';
import { contrast } from '../world/colour.js';
import { themeCss } from './theme.js';

const cssOf = (theme) => themeCss(readGame(`format: 1\nstart: a\nrooms: { a: }\ntheme: ${theme}`).theme);

it('measures contrast as WCAG does', () => {
  expect([contrast('#000000', '#ffffff'), contrast('#ffffff', '#767676')]).toEqual([21, expect.closeTo(4.54, 2)]);
});

it('keeps the author’s colours, however they are spelt', () => {
  expect(cssOf('{ background: "#FED", text: 2B2118, accent: "#8a3b12" }')).toMatch(
    /--paper:#ffeedd.*--ink:#2b2118.*--accent:#8a3b12/,
  );
});

it('makes every colour of text readable on every background', () => {
  for (let number = 0; number < 4096; number += 7) {
    const background = `#${number.toString(16).padStart(3, '0').replace(/./g, '$&$&')}`;
    const pairs = [...themeCss({ colours: { background } }).matchAll(/--(\w+):(#\w+)/g)];
    const colours = Object.fromEntries(pairs.map(([, name, colour]) => [name, colour]));
    const ratios = ['ink', 'quiet', 'accent', 'good', 'bad', 'warn'].flatMap((text) =>
      ['paper', 'panel', 'tint'].map((under) => contrast(colours[text], colours[under])),
    );
    expect(Math.min(...ratios), background).toBeGreaterThanOrEqual(4.5);
  }
});

it.each([
  ['{ background: "#fff;}body{background:url(//example.org)" }', 'is not a colour'],
  ['{ background: "url(//example.org)" }', 'is not a colour'],
  ['{ dark: { background: "#000</style>" } }', 'is not a colour'],
  ['{ font: "serif;@import url(//example.org)" }', 'is not a font'],
  ['{ font: constructor }', 'is not a font'],
  ['{ text: "#000" }', 'needs a "background"'],
  ['{ background: "#fff", text: "#aaa" }', /their contrast is 2.3 to 1.*try "#74/],
  ['\n  background: #fff', 'background: "#fff"'],
])('refuses %s', (theme, message) => {
  expect(() => cssOf(theme)).toThrow(message);
});
