/** Python's string methods, which decide what a typed command turns into. */
import type { Span } from '../syntax/tree.js';
import { isBox, itemsOf, type Look, makeRow, textOf, UNKNOWN, type Value } from './values.js';

/** A longer string is treated as unknown, so that doubling one again and again costs nothing. */
export const LONGEST_TEXT = 5000;

const WORD = /\p{L}+/gu;

/** Python's `title`, which also raises the letter after an apostrophe. */
export function titleCase(text: string): string {
  return text.replace(WORD, sentenceCase);
}

/** Python's `capitalize`, which lowers every letter but the first. */
export function sentenceCase(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
}

const PLAIN = new Map<string, (text: string) => Value>([
  ['lower', (text) => text.toLowerCase()],
  ['casefold', (text) => text.toLowerCase()],
  ['upper', (text) => text.toUpperCase()],
  ['title', titleCase],
  ['capitalize', sentenceCase],
  ['isdigit', (text) => /^\d+$/.test(text)],
  ['isnumeric', (text) => /^\d+$/.test(text)],
  ['isalpha', (text) => /^\p{L}+$/u.test(text)],
  ['isspace', (text) => text !== '' && text.trim() === ''],
]);

const WITH_TEXT = new Map<string, (text: string, part: string) => Value>([
  ['find', (text, part) => text.indexOf(part)],
  ['index', (text, part) => (text.includes(part) ? text.indexOf(part) : UNKNOWN)],
  ['count', (text, part) => text.split(part).length - 1],
  ['removeprefix', (text, part) => (text.startsWith(part) ? text.slice(part.length) : text)],
  ['removesuffix', (text, part) => (part && text.endsWith(part) ? text.slice(0, -part.length) : text)],
]);

/** The result of `text.method(…args)`. */
export function stringMethod(text: string, method: string, args: readonly Value[], look: Look, at: Span): Value {
  const [first = null, second = null] = args;
  const [plain, withText] = [PLAIN.get(method), WITH_TEXT.get(method)];
  if (plain) return plain(text);
  if (withText) return typeof first === 'string' && args.length === 1 ? withText(text, first) : UNKNOWN;
  switch (method) {
    case 'strip':
    case 'lstrip':
    case 'rstrip':
      return stripped(text, method, first);
    case 'split':
      return first === '' ? UNKNOWN : makeRow('list', split(text, first, second), at);
    case 'partition': {
      if (typeof first !== 'string') return UNKNOWN;
      const [head = '', tail] = split(text, first, 1);
      return makeRow('tuple', [head, tail === undefined ? '' : first, tail ?? ''], at);
    }
    case 'startswith':
    case 'endswith':
      return (isBox(first) ? (itemsOf(first, look) ?? []) : [first]).some(
        (part) => typeof part === 'string' && (method === 'startswith' ? text.startsWith(part) : text.endsWith(part)),
      );
    case 'replace': {
      if (typeof first !== 'string' || typeof second !== 'string' || first === '') return UNKNOWN;
      return joined(split(text, first, args[2] ?? null), second);
    }
    case 'join':
      return joined(itemsOf(first, look), text);
    case 'format': {
      let next = 0;
      const pieces = text.split(/\{(\d*)\}/);
      return joined(
        pieces.map((piece, place) => (place % 2 ? (args[piece ? Number(piece) : next++] ?? UNKNOWN) : piece)),
      );
    }
    default:
      return UNKNOWN;
  }
}

/** The texts of some values, one after another. */
export function joined(values: readonly Value[] | undefined, between = ''): Value {
  const texts = values?.map(textOf);
  if (!texts || texts.includes(undefined)) return UNKNOWN;
  const length = texts.reduce((sum, text) => sum + (text?.length ?? 0) + between.length, 0);
  return length > LONGEST_TEXT ? UNKNOWN : texts.join(between);
}

function stripped(text: string, method: string, characters: Value): string {
  const goes = (at: number): boolean =>
    typeof characters === 'string' ? characters.includes(text.charAt(at)) : /\s/.test(text.charAt(at));
  let [from, to] = [0, text.length];
  while (method !== 'rstrip' && from < to && goes(from)) from++;
  while (method !== 'lstrip' && from < to && goes(to - 1)) to--;
  return text.slice(from, to);
}

function split(text: string, separator: Value, limit: Value): string[] {
  const between = typeof separator === 'string' ? separator : ' ';
  const parts = typeof separator === 'string' ? text.split(separator) : text.split(/\s+/).filter(Boolean);
  if (typeof limit !== 'number' || limit < 0 || parts.length <= limit) return parts;
  return [...parts.slice(0, limit), parts.slice(limit).join(between)];
}
