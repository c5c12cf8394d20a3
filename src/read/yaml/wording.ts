/** Reads the keys `language`, `messages` and `words`. */

import { splitWords } from '../../world/command.js';
import { MESSAGES, WORDS } from '../../world/language/bundled.js';
import { GAP } from '../../world/language/language.js';
import { standsAnywhere } from '../../world/language/small-words.js';
import { onOneLine } from '../../world/text.js';
import type { Wording } from '../../world/world.js';
import { LANGUAGE_TAG } from './schema.js';
import { type Entry, isEmpty, type Node } from './tree.js';
import { defined, type Fields, type Values } from './values.js';

const LIST_THEM = 'run "roomwright language" to list them all';

/** Each gap of a form multiplies the ways to read a command, and a word's forms are all tried. */
const MOST_FORMS = 100;

/** What the top of a game file says of its language. */
export function readWording(values: Values, top: Fields): Wording {
  const table = <Value>(key: string, example: string, read: (values: Values, entry: Entry) => Value | undefined) => {
    const entries = values.entries(top.get(key), example).flatMap((entry) => {
      const value = read(values, entry);
      return value === undefined ? [] : [[entry.key, value] as const];
    });
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  return defined({
    language: readTag(values, top.get('language')),
    messages: table('messages', 'did-wait: A moment goes by.', readMessage),
    words: table('words', 'get: [nab, pocket]', readForms),
  });
}

function readTag(values: Values, node: Node | undefined): string | undefined {
  const tag = values.optional(node);
  if (!tag || new RegExp(LANGUAGE_TAG).test(tag.text)) return tag?.text;
  return values.report(`"${tag.text}" is not a language tag`, 'write one such as en, de, es, fr or pt-BR', tag.at);
}

function readMessage(values: Values, { key, at, value }: Entry): string | undefined {
  const row = Object.hasOwn(MESSAGES, key) ? MESSAGES[key as keyof typeof MESSAGES] : undefined;
  if (!row) return values.unknown({ text: key, at }, 'the key of a message', Object.keys(MESSAGES), LIST_THEM);
  const message = values.optional(value);
  const gapsIn = (text: string): string[] =>
    [...text.matchAll(GAP)].map(([gap]) => gap.replace(/\w/, (first) => first.toLowerCase()));
  const gaps = new Set(row.flatMap(gapsIn));
  for (const gap of gapsIn(message?.text ?? '').filter((each) => !gaps.has(each))) {
    values.unknown({ text: gap, at: value.at }, `a part of the message "${key}"`, gaps, 'leave it out');
  }
  return message?.text;
}

function readForms(values: Values, { key, at, value }: Entry): string[] | undefined {
  if (!Object.hasOwn(WORDS, key)) {
    const remedy = `${LIST_THEM}, or give a verb of your own its other words under "synonyms"`;
    return values.unknown({ text: key, at }, 'a word that the engine knows', Object.keys(WORDS), remedy);
  }
  if (isEmpty(value) && value.kind !== 'list') return undefined;
  const forms = values.phrases(value);
  if (forms.length > MOST_FORMS) return values.report(`"${key}" has more than ${MOST_FORMS} forms`, 'keep fewer', at);
  const gapsIn = (text: string): number => text.split(' ').filter((word) => word === '_').length;
  return forms.map(({ text, at }) => {
    const form = onOneLine(text);
    if (splitWords(form).length === 0) values.report(`"${text}" has no word to type`, 'write one', at);
    else if (form.split('_').length - 1 !== gapsIn(form))
      values.report('"_" must stand alone', 'put spaces around it', at);
    else if ((gapsIn(form) || 1) !== (gapsIn(key) || 1) || (gapsIn(form) > 0 && standsAnywhere(key))) {
      const remedy = standsAnywhere(key)
        ? 'leave it out'
        : gapsIn(key) > 0
          ? `write ${gapsIn(key)}, as in "${key}"`
          : 'write one at most';
      values.report(`"${text}" has the wrong number of "_"`, remedy, at);
    }
    return form;
  });
}
