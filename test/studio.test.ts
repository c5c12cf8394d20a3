/** `roomwright studio`: its server, and its static page, as far as they can be tried with no browser. */
import { readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { OpenFile } from '../src/cli/studio/file.js';
import { workspace } from './cli.js';
import { startStudio } from './studio-process.js';

const GAME = 'format: 1\nstart: café\nrooms:\n  café: {}\n';
const EDITED = `${GAME}title: Edited\n`;
const DRAFT = "rooms = {'Hall': {'North': 'Attic'}, 'Attic': {'South': 'Hall'}}\n";

/** Sends what the page would, but for `changes`. Unlike `fetch`, this can set Host and Origin. */
function ask({ address }, method, path, body, { query = address.search, ...changes } = {}) {
  const headers = Object.entries({ ...(method === 'PUT' && { origin: address.origin }), ...changes });
  return new Promise((resolve, reject) => {
    const options = { method, headers: Object.fromEntries(headers.filter(([, value]) => value !== undefined)) };
    request(address.origin + path + query, options, async (response) =>
      resolve({ status: response.statusCode, body: await textOf(response) }),
    )
      .on('error', reject)
      .end(body === undefined || typeof body === 'string' ? body : JSON.stringify(body));
  });
}

const fileOf = async (studio) => JSON.parse((await ask(studio, 'GET', '/file')).body);

describe('the server', () => {
  test('serves the page on loopback, with a new token each time', async () => {
    const [studio, other] = await Promise.all([startStudio({ 'game.yaml': GAME }, 'game.yaml'), startStudio({})]);
    expect(studio.address.hostname).toBe('127.0.0.1');
    expect(studio.address.search).not.toBe(other.address.search);
    expect(await ask(studio, 'GET', '/')).toEqual({ status: 200, body: expect.stringContaining('start: café') });
    expect((await ask(studio, 'GET', '/game.yaml')).status).toBe(404);
    expect((await ask(other, 'GET', '/file')).status).toBe(404);
  });

  test('refuses a wrong host, origin or token, for reading and for saving', async () => {
    const studio = await startStudio({ 'game.yaml': GAME }, 'game.yaml');
    const edit = { text: EDITED, version: (await fileOf(studio)).version };
    const { port, search } = studio.address;
    for (const changes of [
      { host: `other.example:${port}`, origin: `http://other.example:${port}` },
      { host: `other.example:${port}` },
      { origin: 'http://other.example' },
      { origin: 'null' },
      { query: '' },
      { query: '?token=é' },
      { query: search.slice(0, -1) + (search.endsWith('a') ? 'b' : 'a') },
    ]) {
      const answers = await Promise.all([
        ask(studio, 'GET', '/', undefined, changes),
        ask(studio, 'GET', '/file', undefined, changes),
        ask(studio, 'PUT', '/file', edit, changes),
      ]);
      expect(
        answers.map(({ status }) => status),
        JSON.stringify(changes),
      ).toEqual([403, 403, 403]);
    }
    expect((await ask(studio, 'PUT', '/file', edit, { origin: undefined })).status).toBe(403);
    expect(studio.read('game.yaml')).toBe(GAME);
    expect((await ask(studio, 'PUT', '/file', edit)).status).toBe(200);
    expect(studio.read('game.yaml')).toBe(EDITED);
  });

  test('never overwrites an edit made on disk, or by another tab, meanwhile', async () => {
    const studio = await startStudio({ 'game.yaml': GAME }, 'game.yaml');
    const { version } = await fileOf(studio);
    studio.write('game.yaml', `${GAME}# mine\n`);
    expect((await ask(studio, 'PUT', '/file', { text: EDITED, version })).status).toBe(409);
    expect(studio.read('game.yaml')).toBe(`${GAME}# mine\n`);

    const fresh = await fileOf(studio);
    const tabs = await Promise.all(['a', 'b'].map((text) => ask(studio, 'PUT', '/file', { ...fresh, text })));
    expect(tabs.map(({ status }) => status).sort()).toEqual([200, 409]);
  });

  test('outlasts bad requests, and a file that has gone', async () => {
    const studio = await startStudio({ 'game.yaml': GAME }, 'game.yaml');
    const file = await fileOf(studio);
    for (const body of ['{', 'null', '{"text":1}']) expect((await ask(studio, 'PUT', '/file', body)).status).toBe(400);
    expect((await ask(studio, 'PUT', '/file', { ...file, text: 'x'.repeat(2_000_001) })).body).toContain('limit');
    rmSync(studio.path('game.yaml'));
    expect(await ask(studio, 'PUT', '/file', file)).toEqual({
      status: 422,
      body: expect.stringContaining('moved or deleted'),
    });
    expect(readdirSync(studio.folder)).toEqual([]);
  });

  test('says so when its port is taken', async () => {
    const studio = await startStudio({});
    const { status, stderr } = studio.run(['studio', '--port', studio.address.port]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('EADDRINUSE')]);
  });
});

describe('a save', () => {
  async function save(path, text) {
    const file = new OpenFile(path);
    return file.save({ text, version: (await file.read()).version });
  }

  test.each([
    ['CRLF', (text) => Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['CR', (text) => Buffer.from(text.replaceAll('\n', '\r'))],
    ['a byte-order mark', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('keeps %s', async (_, encode) => {
    const path = workspace({ 'game.yaml': encode(GAME) }).path('game.yaml');
    expect((await new OpenFile(path).read()).text).toBe(GAME);
    await save(path, EDITED);
    expect(readFileSync(path)).toEqual(encode(EDITED));
  });

  test('replaces the file in one step, through a link, and leaves nothing behind', async () => {
    const { path, read, folder } = workspace({ 'game.yaml': 'rooms: [not yet a game' });
    symlinkSync(path('game.yaml'), path('link.yaml'));
    const before = statSync(path('game.yaml'));
    await save(path('link.yaml'), EDITED);
    expect([read('game.yaml'), readdirSync(folder)]).toEqual([EDITED, ['game.yaml', 'link.yaml']]);
    expect(statSync(path('game.yaml')).ino).not.toBe(before.ino);
  });

  test.each([
    ['game.py', DRAFT],
    ['game.txt', DRAFT],
    ['design.txt', 'START\nIF the player is in the hall THEN go north\nEND\n'],
    ['game.rtf', '{\\rtf1 format: 1\\par start: a\\par}'],
  ])('never writes the draft %s', async (name, text) => {
    const { path, read } = workspace({ [name]: text });
    await expect(save(path(name), GAME)).rejects.toThrow('does not change this file');
    expect(read(name)).toBe(text);
  });

  test.each(['', 'Ada', 'Ada\0', '{\\rtf1 x}'])('puts a maze back as it was, after it has been %j', async (between) => {
    const maze = 'Ada,9,9,9\nPit,Ooze,1,1,1,0,false\n';
    const bytes = Buffer.from(`\ufeff${maze.replaceAll('\n', '\r\n')}`, 'utf16le');
    const path = workspace({ 'game.txt': bytes }).path('game.txt');
    const file = new OpenFile(path);
    await file.save({ text: maze, version: await file.save({ ...(await file.read()), text: between }) });
    expect(readFileSync(path)).toEqual(bytes);
  });

  test('can fill an empty text file, but not an empty Python file', async () => {
    const { path } = workspace({ 'game.txt': '', 'game.py': '' });
    const files = await Promise.all(['game.txt', 'game.py'].map((name) => new OpenFile(path(name)).read()));
    expect(files.map(({ isWritable }) => isWritable)).toEqual([true, false]);
  });

  test('is open to a maze, and not to a bundled game', async () => {
    const maze = workspace({ 'game.txt': 'Ada,9,9,9\nPit,Ooze,1,1,1,0,false\n' }).path('game.txt');
    const files = await Promise.all([maze, 'dragon'].map((argument) => new OpenFile(argument).read()));
    expect(files.map(({ isWritable }) => isWritable)).toEqual([true, false]);
  });
});

describe('the static page', () => {
  test('holds a copy of the file that it was given', () => {
    const { run, read } = workspace({ 'game.yaml': GAME });
    expect(run(['studio', 'game.yaml', '-o', 'studio.html']).status).toBe(0);
    const { file } = JSON.parse(/id="data">(.*?)<\/script>/.exec(read('studio.html'))[1]);
    expect(file).toMatchObject({ name: 'game.yaml', text: GAME, isWritable: false });
  });

  test.each([
    [['-o', 'game.yaml'], 'already exists'],
    [['game.yaml', '-o', 'game.yaml', '--force'], 'is being read'],
    [['gmae.yaml'], 'did you mean "game.yaml"'],
  ])('studio %j is refused', (args, message) => {
    const { run, read } = workspace({ 'game.yaml': GAME });
    const { status, stderr } = run(['studio', ...args]);
    expect([status, stderr, read('game.yaml')]).toEqual([2, expect.stringContaining(message), GAME]);
  });
});
