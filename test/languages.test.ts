/** Games in other languages: what they understand, what they say, and that the proof is the same. */
import { describe, expect, test } from 'vitest';
import { checkWorld } from '../src/check/check-world.js';
import * as PARSER_WORDS from '../src/engine/parser/words.js';
import { Session } from '../src/engine/session.js';
import { readGame } from '../src/read/yaml/read-game.js';
import { wordEvent } from '../src/television/adventure-wording.js';
import { offersOf } from '../src/web/player/offers.js';
import { MESSAGES, WORDS } from '../src/world/language/bundled.js';
import { languageOf } from '../src/world/language/language.js';
import { workspace } from './cli.js';
import { englishIn, gameIn } from './no-english.js';
import { bundled, play, world } from './play.js';

const LANGUAGES = ['de', 'es'];

const TO_THE_KITCHEN = {
  de: 'zieh am Hebel;o;nimm die Laterne;mach sie an;leiter;nimm den Schlüssel;leiter;w;schließ das Tor auf;n',
  es: 'tira de la palanca;e;coge la lámpara;enciéndela;escalera;coge la llave;escalera;o;abre el portón con llave;n',
};

describe('German', () => {
  test.each([
    ['nimm den roten Apfel', 'Du nimmst mit: roter Apfel.'],
    ['heb die dicken Handschuhe auf;zieh sie an', 'Du ziehst an: dicke Handschuhe.'],
    ['Apfel nehmen;leg ihn auf die Bank', 'Bank – du legst darauf: roter Apfel.'],
    ['nimm alles ausser dem Apfel', 'Du nimmst mit: dicke Handschuhe.'],
    ['nimm Apfel;leg ab;den Apfel', 'Du legst ab: roter Apfel.'],
    ['Handschuhe aufheben;die Handschuhe anziehen', 'Du ziehst an: dicke Handschuhe.'],
    ['nimm das Essen', 'So etwas wie „essen“ siehst du hier nicht.'],
    ['nimm Apfel;lege den Apfel auf den Boden', 'Du legst ab: roter Apfel.'],
    ['mach das Tor auf', 'Tor: abgeschlossen.'],
    ['ziehe den Hebel', 'Das Rad dreht sich.'],
    ['untersuche die Kastanie', 'Das ist nur Kulisse. Du brauchst es nicht.'],
    ['geh nach Sueden', '„Süden“: Dorthin führt von hier kein Weg. Mögliche Wege: Norden oder Osten.'],
    ['nim apfle', 'Das Wort „nim“ kenne ich nicht. Meintest du „nimm apfel“?'],
    ['o, dann nimm die Laterne und mach sie an', 'Du nimmst mit: Laterne.\nDu machst an: Laterne.'],
    [`${TO_THE_KITCHEN.de};frag die Müllerin nach dem Mehl`, 'Bring mir Korn.'],
    [`${TO_THE_KITCHEN.de};sprich mit der Müllerin;antworte Schönes Wetter`, 'Geht so.'],
    [`${TO_THE_KITCHEN.de};gib der Müllerin die Laterne`, 'Die Müllerin: kein Interesse daran (Laterne).'],
    [`${TO_THE_KITCHEN.de};gib die Laterne an die Müllerin`, 'Die Müllerin: kein Interesse daran (Laterne).'],
  ])('%s', (commands, answer) => {
    expect(play(gameIn('de')).type(commands)).toBe(answer);
  });

  test('a door and a flag are German in an author’s text too', () => {
    const game = play(gameIn('de').replace('Du drehst dich im Kreis.', '"{tor}, {rad_läuft}"'));
    expect(game.type('tanz')).toBe('abgeschlossen, nein');
  });

  test('asks which, and takes an inflected answer', () => {
    const game = play('language: de\nitems: { a: { name: roter Ball, in: hall }, b: { name: blauer Ball, in: hall } }');
    expect(game.type('nimm den Ball')).toBe('Was meinst du: roter Ball oder blauer Ball?');
    expect(game.type('den blauen')).toBe('Du nimmst mit: blauer Ball.');
  });

  test('keeps a name that is also a command, a direction or nearly English', () => {
    const things = ['Karte', 'Weste', 'Kissen'].map((name) => `${name}: { in: hall }`);
    const game = play(`language: de\nitems: { ${things} }`);
    expect(game.type('küss die Weste')).toBe('Weste: Das bewirkt nichts.');
    expect(game.type('geh nach Westen')).toContain('„Westen“');
    game.type('nimm die Weste und die Karte');
    expect(game.held()).toEqual(['Karte', 'Weste']);
    expect(game.events('karte')).toMatchObject([{ kind: 'request', command: 'map' }]);
  });
});

describe('Spanish', () => {
  test.each([
    ['coge la manzana;ponla en el banco', 'Banco – pones encima: manzana roja.'],
    ['coger guantes;póntelos', 'Te pones: guantes gruesos.'],
    ['coge todo menos la manzana', 'Te llevas: guantes gruesos.'],
    ['abre el porton', 'Portón: la llave está echada.'],
    ['ve al oeste', '«Oeste»: desde aquí no hay camino. Caminos posibles: norte o bien este.'],
    ['ve hacia el este y luego coge la lampara', 'Te llevas: lámpara.'],
    [`${TO_THE_KITCHEN.es};pregúntale a la molinera por la harina`, 'Tráeme trigo.'],
    [`${TO_THE_KITCHEN.es};dale la llave`, 'La molinera: eso no despierta su interés (llave oxidada).'],
    [`${TO_THE_KITCHEN.es};dale a la molinera la llave`, 'La molinera: eso no despierta su interés (llave oxidada).'],
  ])('%s', (commands, answer) => {
    expect(play(gameIn('es')).type(commands)).toBe(answer);
  });

  test('tells a name from the small word that is spelt the same', () => {
    const game = play('language: es\nitems: { sobre: { in: player }, mesa: { in: hall, supporter: true } }');
    expect(game.type('pon el sobre sobre la mesa')).toBe('Mesa – pones encima: sobre.');
  });

  test('"no" may be a rule’s', () => {
    const game = play('language: es\nrules: { command: no, say: Vale. }');
    expect([game.type('no'), offersOf(game.session).others]).toEqual(['Vale.', ['mira', 'no']]);
  });
});

test.each([
  ['de', 'geh nach Osten;geh zurück', 'hof'],
  ['de', 'o;steig die Leiter hoch;geh zum Hof', 'hof'],
  ['de', `${TO_THE_KITCHEN.de};geh die Treppe hinunter`, 'keller'],
  ['es', 'e;vuelve', 'patio'],
  ['es', 'e;sube por la escalera;ve al patio', 'patio'],
  ['es', `${TO_THE_KITCHEN.es};baja las escaleras`, 'sotano'],
])('in %s, %s', (language, commands, room) => {
  const game = play(gameIn(language));
  game.type(commands);
  expect([game.room(), game.session.history.length > 2]).toEqual([room, true]);
});

test('every verb of the parser can be typed in another language', () => {
  const { STOCK_ANSWERS, VERBS_ALIKE, SESSION_WORDS, REQUESTS } = PARSER_WORDS;
  const alike = [VERBS_ALIKE, SESSION_WORDS, REQUESTS].flatMap((table) => [...table.values()]);
  const verbs = new Set([...STOCK_ANSWERS.flatMap(([, each]) => [...each]), ...alike]);
  // "exit" is "go out" or "quit", which have their own.
  expect([...verbs].filter((verb) => !(verb in WORDS))).toEqual(['exit']);
});

describe.each(LANGUAGES)('a game in %s', (language) => {
  const { say, forms } = languageOf({ language });

  test('has no English in any message or word', () => {
    const texts = [...Object.keys(MESSAGES).map((key) => say(key)), ...Object.keys(WORDS).map((key) => forms(key)[0])];
    expect(englishIn(language, texts.join('\n'))).toEqual([]);
    expect(englishIn(language, 'You take the Löffel')).toEqual(['you', 'take', 'the']);
  });

  test('answers every verb, with every sort of thing, and offers and completes in no English', () => {
    const shown = [];
    for (const way of [TO_THE_KITCHEN[language], `${TO_THE_KITCHEN[language]};${forms('down')[0]}`]) {
      const game = play(gameIn(language));
      game.type(way);
      const { session } = game;
      const [save, { things, inventory }] = [session.save(), session.status];
      const names = ['', 'zzz', forms('all')[0], forms('it')[0], ...[...things, ...inventory].map(({ name }) => name)];
      for (const form of Object.keys(WORDS).map((key) => forms(key)[0])) {
        for (const name of names) {
          const line = form.includes('_') ? form.replaceAll('_', name) : `${form} ${name}`;
          shown.push(game.screen(line), game.screen(forms('undo')[0]));
          session.load(save);
        }
      }
      const { byThing, others, exits } = offersOf(session);
      shown.push(...[...byThing.values()].flat(), ...others, ...exits.map(([, command]) => command));
      shown.push(...session.complete(''), ...session.complete(`${forms('go')[0]} `));
    }
    expect(new Set(shown).size).toBeGreaterThan(100);
    expect(englishIn(language, shown.join('\n'))).toEqual([]);
    expect(shown.filter((text) => /[{}_]|undefined|note-/.test(text))).toEqual([]);
  }, 60_000);

  test('is solved, saved, mapped and won at the terminal in no English', () => {
    const { run } = workspace({ 'g.yaml': gameIn(language).replace('allowDrop: true', '') });
    const walkthrough = run(['solve', 'g.yaml']).stdout;
    const [help, hint, map, save, load] = ['help', 'hint', 'map', 'save', 'load'].map((key) => forms(key)[0]);
    const asides = [help, hint, map, load, save, `${save} a/b`, `${load} x`, load];
    const { stdout } = run(['play', 'g.yaml', '--merciful'], `${asides.join('\n')}\n${walkthrough}`);
    expect(stdout).toContain(say('won'));
    expect(englishIn(language, stdout)).toEqual([]);
  }, 60_000);

  test.each(['cloak', 'timeline'])(
    '%s has the same proof and saves as in English',
    (name) => {
      const english = readGame(bundled(name));
      const [before, after] = [english, { ...english, language }].map((game) => {
        const { verdict, states, walkthroughs } = checkWorld(game);
        const [{ start, commands }] = walkthroughs;
        const session = new Session(game, { start });
        for (const command of commands.slice(0, -1)) session.send(command);
        return { verdict, states, save: session.save() };
      });
      expect(after).toEqual(before);
    },
    60_000,
  );
});

describe('fairness', () => {
  const codesOf = (language, description, command) =>
    checkWorld(
      world(`language: ${language}
rooms: { hall: { description: ${description} } }
items: { ball: { name: großer roter Ball, in: hall } }
rules: { command: ${command}, do: win }`),
    ).findings.map(({ code }) => code);

  test.each([
    ['de', 'Leer.', 'tanze'],
    ['de', 'Leer.', 'wirf den roten Ball weg'],
    ['de', 'Zwei Standuhren.', 'zieh die Uhr auf'],
    ['de', 'Alte Bücher.', 'lies das Buch'],
    ['es', 'Nada.', 'arrodíllate'],
    ['es', 'Unas luces.', 'apaga la luz'],
    ['fr', 'Rien.', 'danse'],
  ])('in %s, after "%s", "%s" is fair', (...game) => {
    expect(codesOf(...game)).toEqual([]);
  });

  test.each([
    ['de', 'Leer.', 'simsalabim', 'unclued-command'],
    ['de', 'Leer.', 'zieh am Hebel', 'unclued-command'],
    ['de', 'Leer.', 'wirf den Blal', 'unknown-word'],
    ['es', 'Nada.', 'tira de la palanca', 'unclued-command'],
  ])('in %s, after "%s", "%s" is %s', (language, description, command, code) => {
    expect(codesOf(language, description, command)).toEqual([code]);
  });
});

describe('an author’s own language', () => {
  test('works through messages and words alone', () => {
    const game = play(`
      language: fr
      rooms: { hall: { name: Salle, exits: { nord: cour } }, cour: { name: Cour } }
      items: { epee: { name: "l’épée", in: hall } }
      messages: { did-get: "Tu prends {thing}.", status-exits: "Sorties : {exits}" }
      words: { articles: [le, la, l], get: [prends, ramasse], go: va, north: [nord, au nord] }`);
    expect(game.screen("ramasse l'epee")).toMatch(/^Tu prends l’épée\.\n.*Sorties : nord/s);
    expect(offersOf(game.session).exits).toEqual([['north', 'va au nord']]);
    game.type('va au nord');
    expect(game.room()).toBe('cour');
  });

  test('may be English with other words', () => {
    const game = play(
      'rooms: { hall: { exits: { fore: hall } } }\nwords: { north: fore }\nmessages: { did-wait: Tick. }',
    );
    expect([game.type('wait'), game.screen('fore')]).toEqual(['Tick.', expect.stringContaining('Exits: fore')]);
    expect([{ kind: 'did', deed: 'wait' }].flatMap(wordEvent)).toEqual([{ role: 'text', text: 'Time passes.' }]);
  });

  test.each(['en', ...LANGUAGES])('can start from what "language %s" lists', (language) => {
    const listed = languageOf(world(`language: xx\n${workspace().run(['language', language]).stdout}`));
    const tableOf = ({ say, forms }) => [Object.keys(MESSAGES).map((key) => say(key)), Object.keys(WORDS).map(forms)];
    expect(tableOf(listed)).toEqual(tableOf(languageOf({ language })));
  });
});
