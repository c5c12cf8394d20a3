import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkWorld } from '../../check/check-world.js';
import { fixGame } from '../../check/fix/fix-game.js';
import { InputError } from '../../world/source.js';
import { writeGame } from '../../write/write-game.js';
import { readGame } from './read-game.js';

const MAIN = 'format: 1\nstart: hall\nrooms:\n  hall: {}\n';
const read = (include, files, rest = '') =>
  readGame(`${MAIN}include: ${include}\n${rest}`, { readFile: (path) => files[path] });
const withoutPlaces = (value) =>
  JSON.parse(JSON.stringify(value, (key, each) => (/^at$|At$/.test(key) ? undefined : each)));

/** Each problem as "file:line message -> remedy". */
function problemsOf(...given) {
  try {
    read(...given);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.problems.map(({ at, message, remedy }) => `${at?.file ?? ''}:${at?.line} ${message} -> ${remedy}`);
  }
  return [];
}

it('reads the fixture, which is the same game once it is written as one file', () => {
  const readFile = (path) =>
    readFileSync(new URL(`../../../test/fixtures/formats/game-1-page/${path}`, import.meta.url));
  const world = readGame(String(readFile('game.yaml')), { readFile });
  expect(world.rooms.map(({ id, at }) => [id, at.file])).toEqual([
    ['jetty', undefined],
    ['hut', 'parts/river.yaml'],
  ]);
  expect(world.rules.map(({ commands, secret }) => [commands[0], secret])).toEqual([
    ['call ahoy', true],
    ['ring bell', undefined],
    ['ask keeper about tide', true],
  ]);
  expect(world).toMatchObject({
    author: 'The Ferry Company',
    intro: 'The *last* ferry has gone.\n\nYou are **not** going to swim.',
    buttons: 'plain',
    theme: { font: 'rounded', colours: { accent: '#8a3b12' }, dark: { text: '#eadfc8' } },
  });
  expect(withoutPlaces(readGame(writeGame(world)))).toEqual(withoutPlaces(world));
  expect(checkWorld(world).verdict).toBe('sound');
});

it('takes bytes in any encoding, an empty file, and any spelling of a path', () => {
  const files = {
    'a/b.yaml': Buffer.from('\ufeffrooms:\r\n  café: {}', 'utf16le'),
    'c.yml': '# soon',
    'd.yaml': '# soon',
  };
  expect(read("['.\\a//b.yaml', c.yml, d.yaml]", files).rooms.map(({ id }) => id)).toEqual(['hall', 'café']);
});

describe('what is refused', () => {
  it.each([
    '../a.yaml',
    'b/../../a.yaml',
    '/etc/a.yaml',
    'C:\\a.yaml',
    '\\\\host\\a.yaml',
    '..\\a.yaml',
    '.. /a.yaml',
    '~/a.yaml',
    'https://example.org/a.yaml',
  ])('%s, without asking for it', (path) => {
    const readFile = () => expect.unreachable();
    expect(() => readGame(`${MAIN}include: '${path}'`, { readFile })).toThrow(
      /^5:10: .* is not a path within the game's folder/,
    );
  });

  const a = (text) => ({ 'a.yaml': text });
  it.each([
    ['a missing file', 'b.yaml', {}, /^:5 "b.yaml" cannot be read: there is no such file/],
    ['another kind of file', 'notes.txt', {}, /^:5 .* name a .yaml or .yml file/],
    [
      'a file twice',
      '[a.yaml, ./a.yaml]',
      a('vars: { x: true }'),
      /^:5 "a.yaml" is included twice .* line 5 of the main file/,
    ],
    [
      'a file under two names',
      '[a.yaml, A.yaml]',
      { ...a('vars: {}'), 'A.yaml': 'vars: {}' },
      /^:5 "a.yaml" is included twice/,
    ],
    [
      'a circle',
      'a.yaml',
      { ...a('include: b.yaml'), 'b.yaml': '\ninclude: a.yaml' },
      /^b.yaml:2 .* a.yaml → b.yaml → a.yaml/,
    ],
    [
      'a circle through the main file',
      'a.yaml',
      { ...a('include: m.yaml'), 'm.yaml': `${MAIN}include: a.yaml\n` },
      /^a.yaml:1 .* the main file → a.yaml → the main file/,
    ],
    [
      'a room in two files',
      'a.yaml',
      a('rooms:\n  hall: {}'),
      /^a.yaml:2 "hall" is defined in two files .* line 4 of the main file/,
    ],
    [
      'a thing in two files',
      '[a.yaml, b.yaml]',
      { ...a('items: { x: {} }'), 'b.yaml': 'doors: { x: {} }' },
      /^b.yaml:1 two things .* line 1 of a.yaml/,
    ],
    [
      'a setting in two files',
      '[a.yaml, b.yaml]',
      { ...a('title: A'), 'b.yaml': 'title: B' },
      /^b.yaml:1 "title" is defined in two files/,
    ],
    ['a whole game', 'a.yaml', a(MAIN), /^a.yaml:2 an included file cannot have "start"/],
    ['a list', 'a.yaml', a('- x'), /^a.yaml:1 this is not a part of a game/],
    ['a newer format', 'a.yaml', a('format: 2'), /^a.yaml:1 this game is in format 2/],
    ['bytes that are no text', 'a.yaml', a(new Uint8Array(9)), /^:5 .* not a text file/],
    ['a slip of YAML', 'a.yaml', a('intro: He says: hi'), /^a.yaml:1 .* intro: "He says: hi"/],
    ['a list for a text', 'a.yaml', a('\nintro: [x]'), /^a.yaml:2 .* intro: "\[x\]"/],
    ['an unknown id', 'a.yaml', a('\n\nintro: You have {coins}.'), /^a.yaml:3 "coins" is not a variable/],
  ])('%s, with its file and line', (_, include, files, expected) => {
    expect(problemsOf(include, files)[0]).toMatch(expected);
  });

  it('an include, when there is no function to read it', () => {
    expect(() => readGame(`${MAIN}include: a.yaml`)).toThrow('pass a "readFile" function');
  });

  it('files that pass a limit only together', () => {
    const two = (make) => problemsOf('[a.yaml, b.yaml]', { 'a.yaml': make('a'), 'b.yaml': make('b') });
    expect(two((id) => `# ${id.repeat(3_000_000)}`)).toEqual([expect.stringMatching(/^:5 with this file, .* 5 MB/)]);
    expect(two((id) => `vars: { ${id}: &x { start: true }, ${id}2: [${'*x,'.repeat(600)}] }`)).toEqual([
      expect.stringMatching(/^b.yaml:1 .*aliases/),
    ]);
    const many = Object.fromEntries(Array.from({ length: 201 }, (_, at) => [`${at}.yaml`, `include: ${at + 1}.yaml`]));
    expect(problemsOf('0.yaml', many)).toEqual([expect.stringMatching(/^199.yaml:1 .* 200 files/)]);
  });
});

it('a finding names the file of each rule that it speaks of', () => {
  const world = read(
    'a.yaml',
    { 'a.yaml': 'rules:\n  - { command: wave, say: Again. }' },
    'rules: { command: wave, do: { win: Yes. } }',
  );
  const dead = checkWorld(world).findings.find(({ code }) => code === 'dead-rule');
  expect(dead).toMatchObject({ file: 'a.yaml', line: 2 });
  expect(JSON.stringify(dead)).toContain('line 6 of the main file');
});

it('a guard goes into the file of its rule, though another has a rule at the same place', () => {
  const text =
    'rules:\n  - { command: wave, if: at roof and has cake, do: { win: Yes. } }\nformat: 1\nstart: hall\ninclude: a.yaml\n';
  const part = `rules:
  - { command: climb, if: at hall, do: { move: { player: roof } } }
rooms: { hall: {}, roof: {} }
items: { cake: { in: hall } }
`;
  const fixed = fixGame(text, { rules: true, readFile: () => part });
  expect(fixed).toMatchObject({ text, parts: { 'a.yaml': part.replace('at hall', 'at hall and has cake') } });
  expect(fixed.guards).toMatchObject([{ file: 'a.yaml', line: 2 }]);
});
