import { describe, expect, test } from 'vitest';
import { MESSAGES, WORDS } from './bundled.js';
import { GAP, languageOf } from './language.js';

const gapsIn = (text) => [...text.matchAll(GAP)].map(([, name]) => name.toLowerCase());

describe('the bundled messages', () => {
  test('use no part that the English does not', () => {
    const strays = Object.entries(MESSAGES).filter(([, [english, ...others]]) =>
      others.flatMap(gapsIn).some((gap) => !gapsIn(english).includes(gap)),
    );
    expect(strays).toEqual([]);
  });

  test('put a name only where no word must agree with it', () => {
    const standsAlone = /(^|: |\(|[.!?] |: \{\w+\} und ){(thing|other)}(:| –| \(|\)|\.|$| und \{)/gi;
    const inflected = Object.values(MESSAGES)
      .flatMap(([, ...others]) => others)
      .filter((text) => /\{(thing|other)\}/i.test(text.replace(standsAlone, '$1$3').replace(standsAlone, '')))
      .filter((text) => !/: \{other\} und \{thing\}\.$/.test(text));
    expect(inflected).toEqual([]);
  });

  test('give each line of help a usage and a meaning', () => {
    const lines = Object.entries(MESSAGES).flatMap(([key, row]) => (key.startsWith('help-') ? row : []));
    expect(lines.filter((line) => line.split(' | ').length !== 2)).toEqual([]);
  });

  test.each(['de', 'es'])('quote only commands that %s has', (language) => {
    const { say, forms } = languageOf({ language });
    const known = Object.keys(WORDS).flatMap(forms);
    const quoted = Object.keys(MESSAGES).flatMap((key) => say(key).match(/(?<=[„«])\p{L}+(?=[“» ])/gu) ?? []);
    expect(quoted.length).toBeGreaterThan(10);
    expect(quoted.filter((word) => !known.includes(word))).toEqual([]);
  });
});

test('a part is put in as it is, whatever it holds', () => {
  const { say } = languageOf({ language: 'de-CH' });
  expect(say('fixed', { thing: 'ein {other} $& Stein' })).toBe('Ein {other} $& Stein: Das kannst du nicht mitnehmen.');
});

test('an author’s message wins, and any other language starts from English', () => {
  const { say } = languageOf({ language: 'fr', messages: { won: 'Gagné !' } });
  expect([say('won'), say('lost')]).toEqual(['Gagné !', '*** Game over ***']);
});
