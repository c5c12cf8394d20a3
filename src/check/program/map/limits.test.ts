import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { draftOf, GAME, MAP, mapOf, varied } from '../../../../test/python-game.js';
import { isPythonGame, looksLikePython } from '../../../read/python/index.js';
import { InputError } from '../../../world/source.js';

const PIECES = [
  ...new Set(GAME.match(/\w+|'[^']*'|\S/g)),
  '\n',
  '\n    ',
  ' ',
  '"',
  'f"{',
  '“',
  '\\',
  '#',
  'def f():',
  'f()',
  'for',
  'try:',
  'except:',
  'class',
  'lambda',
  'return',
  'del',
  '*',
  '+=',
  'None',
  '0',
];
const times = (count, line) => Array.from({ length: count }, (_, place) => line(place)).join('\n');

/** Reading must not throw, and whatever it points at must be in the file. */
function readsSafely(text) {
  looksLikePython(text);
  isPythonGame(text);
  const draft = draftOf(text);
  const lines = text.split('\n').length;
  for (const line of [...draft.faults.map((fault) => fault.line), ...draft.linesNotUnderstood]) {
    expect(line).toBeGreaterThan(0);
    expect(line).toBeLessThanOrEqual(lines);
  }
  for (const { name, exits } of draft.rooms.slice(0, 3)) {
    expect(
      draft.describeEdit({ kind: 'add-exit', room: name, direction: 'up', to: exits[0]?.to ?? name }),
    ).not.toContain('undefined');
  }
}

describe('the limits of the Python reader', () => {
  it('reads any soup of tokens', () => {
    const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 60 }).map((pieces) => pieces.join(''));
    fc.assert(fc.property(soup, readsSafely), { seed: 1, numRuns: 300 });
  });

  it('reads a game with any few tokens changed', () => {
    const tokens = GAME.match(/\w+|'[^']*'|\s+|\S/g);
    const edits = fc.array(fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom('', ...PIECES)), { maxLength: 4 });
    const mutant = edits.map((list) => list.reduce((now, [place, piece]) => now.with(place, piece), tokens).join(''));
    fc.assert(fc.property(mutant, readsSafely), { seed: 2, numRuns: 50 });
  });

  it.each([
    ['brackets', `x = ${'('.repeat(5000)}1${')'.repeat(5000)}`],
    ['a sum', `x = 1${' + x'.repeat(5000)}`],
    ['f-strings', `x = ${"f'{".repeat(100)}1${"}'".repeat(100)}`],
    ['branches', `if x == 0: pass\n${times(3000, (count) => `elif x == ${count}: x = 1`)}`],
    [
      'calls that double',
      `${times(40, (depth) => `def f${depth}(): f${depth + 1}(); f${depth + 1}(); f${depth + 1}()`)}\nf0()`,
    ],
    ['a text that doubles', `x = 'ab'\n${times(60, () => 'x = x + x')}`],
    ['a list that doubles', `x = [1]\n${times(60, () => 'x.extend(x)')}`],
    ['a list that holds itself', 'x = []\nx.append(x)\ny = x == [x]\nz = {(x, x): 1}'],
  ])('still finds the map behind endless %s', (_what, code) => {
    expect(mapOf(`${code}\n${GAME}`)).toEqual(MAP);
  });

  it('follows a map of 300 rooms', () => {
    const corridor = times(
      300,
      (at) => `'R${at}': {'West': '${at ? `R${at - 1}` : 'Attic'}'${at < 299 ? `, 'East': 'R${at + 1}'` : ''}},`,
    );
    const draft = draftOf(
      varied("'South': 'Hall',", "'South': 'Hall', 'East': 'R0',", "'Troll'},", `'Troll'},\n${corridor}`),
      20_000,
    );
    expect(draft.rooms).toHaveLength(304);
    expect(draft.mapIsComplete).toBe(true);
  });

  it('refuses a file past the limit', () => {
    expect(() => isPythonGame('a '.repeat(300_001))).toThrow(InputError);
  });
});
