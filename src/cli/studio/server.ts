/**
 * Serves the studio to this computer alone. Any web page that the user has open can send requests
 * to a local port, so each request must name this host, come from this origin and carry the token.
 */

import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { LONGEST_TEXT } from '../../web/studio/limits.js';
import { describeError } from '../../web/studio/problems.js';
import { CHANGED_ON_DISK, FILE_PATH, type FileEdit, FOLDER_PATH, NOT_INCLUDED } from '../../web/studio-file.js';
import { InputError } from '../../world/source.js';
import { studioPage } from '../pages.js';
import type { OpenFile } from './file.js';
import type { OpenFolder } from './folder.js';

const LOOPBACK = '127.0.0.1';

/** JSON spends at most six bytes on a character. */
const LARGEST_BODY = 6 * LONGEST_TEXT + 1000;

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

interface Reply {
  readonly status: number;
  readonly type: 'text/plain' | 'text/html' | 'application/json';
  readonly body: string;
}

/** Starts the server, and returns the address to open. Rejects with the system's error if the port cannot be had. */
export async function serveStudio(game: OpenFolder | undefined, port: number): Promise<string> {
  const token = randomBytes(24).toString('base64url');
  const server = createServer(async (request, response) => {
    const { status, type, body } = refusalOf(request, token) ?? (await answer(request, game).catch(failure));
    response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`;
}

function refusalOf(
  { headers: { host = '', origin }, method, socket, url = '' }: IncomingMessage,
  token: string,
): Reply | undefined {
  // A hostile site can point its own name at this address, but cannot change the name that the browser sends.
  const ownHosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!ownHosts.includes(host)) return plain(403, 'The studio answers only at the address that it printed.');
  // Browsers leave the origin out of a GET from the same origin, and never out of a PUT.
  if (origin === undefined ? method !== 'GET' : origin !== `http://${host}`) {
    return plain(403, 'The studio answers only its own page.');
  }
  const [given, wanted] = [Buffer.from(new URLSearchParams(url.split('?')[1]).get('token') ?? ''), Buffer.from(token)];
  if (given.length === wanted.length && timingSafeEqual(given, wanted)) return undefined;
  return plain(403, 'Open the whole address that "roomwright studio" printed. It changes each time.');
}

async function answer(request: IncomingMessage, game: OpenFolder | undefined): Promise<Reply> {
  const [path, query] = request.url?.split('?') ?? [];
  const [route, given] = [`${request.method} ${path}`, new URLSearchParams(query)];
  if (route === 'GET /') return { status: 200, type: 'text/html', body: studioPage({ file: await game?.readWhole() }) };
  if (game && route === `GET ${FOLDER_PATH}`) return data(await game.read(given.get('pictures') ?? undefined));
  const part = given.get('part');
  const file = part === null ? game?.main : await game?.part(part);
  if (file && route === `GET ${FILE_PATH}`) return data(await file.read());
  if (file && route === `PUT ${FILE_PATH}`) return save(request, file);
  return plain(
    NOT_INCLUDED,
    part === null ? 'There is nothing at this address.' : 'The game does not include this file.',
  );
}

async function save(request: IncomingMessage, file: OpenFile): Promise<Reply> {
  if (!(Number(request.headers['content-length']) <= LARGEST_BODY)) return plain(413, 'This is too long to save.');
  const { text, version } = ((await json(request).catch(() => undefined)) ?? {}) as Partial<FileEdit>;
  if (typeof text !== 'string' || typeof version !== 'string') return plain(400, 'Send a text and a version.');
  const saved = await file.save({ text, version });
  return saved === undefined ? plain(CHANGED_ON_DISK, 'The file has changed on disk.') : data({ version: saved });
}

function failure(error: unknown): Reply {
  return plain(error instanceof InputError ? 422 : 500, describeError(error));
}

function plain(status: number, body: string): Reply {
  return { status, type: 'text/plain', body };
}

function data(value: unknown): Reply {
  return { status: 200, type: 'application/json', body: JSON.stringify(value) };
}
