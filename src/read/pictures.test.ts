import { expect, it } from 'vitest';
import { readPictures } from './pictures.js';
import { readGame } from './yaml/read-game.js';

const START = 'format: 1\nstart: r0\nrooms:\n';
const game = (...paths) =>
  readGame(START + paths.map((path, at) => `  r${at}: { image: ${path}, alt: "" }\n`).join(''));
const bytes = (opening, length = 20) => Buffer.concat([Buffer.from(opening, 'latin1')], length);

it.each([
  ['png', bytes('\x89PNG')],
  ['jpeg', bytes('\xff\xd8\xff')],
  ['gif', bytes('GIF89a')],
  ['webp', bytes('RIFF\n\0\0\0WEBP')],
  ['svg+xml', Buffer.from('\ufeff<?xml version="1.0"?>\r\n<svg xmlns="http://www.w3.org/2000/svg">é</svg>')],
])('knows %s by its content, and holds a file once', (type, content) => {
  const address = `data:image/${type};base64,${content.toString('base64')}`;
  expect(readPictures(game('a.png', './a.png'), () => content)).toEqual({ 'a.png': address });
});

it.each([
  [undefined, 'no such file'],
  ['<!doctype html><svg xmlns="http://www.w3.org/2000/svg">', 'not a picture'],
  ['', 'not a picture'],
  ['<svg viewBox="0 0 1 1"/>', 'add xmlns='],
  [bytes('\x89PNG', 2 ** 21 + 1), 'limit of 2 MB'],
])('refuses a picture at its line (%#)', (content, message) => {
  expect(() => readPictures(game('a.svg'), () => content)).toThrow(new RegExp(`^4:16: .*${message}`));
});

it('refuses pictures that are too large together, once', () => {
  const paths = Array.from({ length: 13 }, (_, at) => `${at}.png`);
  expect(() => readPictures(game(...paths), () => bytes('\x89PNG', 2 ** 21))).toThrow(/^14:17: "10.png".*20 MB.*$/);
});

it.each([
  ['image: a.png', 'has no "alt"'],
  ['alt: A cat.', 'only with "image"'],
  ['image: ../a.png, alt: a', 'not a path within'],
  ['image: "https://example.org/a.png", alt: a', 'not a path within'],
  ['image: "data:image/png;base64,AA.png", alt: a', 'not a path within'],
  ['image: a.html, alt: a', 'not the right kind'],
])('refuses %s', (keys, message) => {
  expect(() => readGame(`${START}  r0: { ${keys} }`)).toThrow(message);
});
