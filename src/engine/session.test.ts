import { describe, expect, it } from 'vitest';
import { bundled, play } from '../../test/play.js';
import { actionsIn } from './actions.js';

const HOUSE = `
  allowDrop: true
  rooms:
    hall: { description: A tall clock ticks., exits: { north: yard, rope ladder: loft } }
    yard: { exits: { south: hall } }
    loft:
  items:
    brass_key: { in: hall, aliases: [key] }
    iron_key: { in: hall, aliases: [key] }
    lamp: { in: hall, name: Old Oil Lamp }
    emerald: { in: yard }
  rules: [{ command: xyzzy, say: Magic. }]`;

describe('words', () => {
  it.each(['go north', 'north', 'n', '  GO   North. ', 'walk n', 'go to the north'])('"%s" goes north', (words) => {
    const game = play(HOUSE);
    game.type(words);
    expect(game.room()).toBe('yard');
  });

  it.each([
    'get lamp',
    'Take the Old Oil Lamp!',
    'pick up oil lamp',
    'pick the lamp up',
    'x lamp; get it',
    'get; lamp',
  ])('"%s" gets the lamp', (words) => {
    const game = play(HOUSE);
    game.type(words);
    expect(game.held()).toEqual(['lamp']);
  });

  it('takes a named exit with or without "go"', () => {
    expect(['rope ladder', 'go rope ladder'].map((words) => play(HOUSE).screen(words).split('\n')[0])).toEqual([
      'loft',
      'loft',
    ]);
  });

  it('reads synonyms and aliases in a rule as it does in the player’s words', () => {
    const game = play(`
      characters: { ogre: { in: hall, aliases: [brute] } }
      rules: [{ command: Hit the BRUTE, say: Ouch. }, { command: speak to ogre, say: Grunt. }]`);
    expect([game.type('fight ogre'), game.type('talk to brute')]).toEqual(['Ouch.', 'Grunt.']);
  });

  it('answers "read" with the rule for examining, unless it has a rule of its own', () => {
    const game = play(`
      items: { note: { in: hall }, book: { in: hall } }
      rules:
        - { command: [examine note, examine book], say: Paper. }
        - { command: read book, say: Verse. }`);
    expect(['read note', 'look note', 'read book', 'x book'].map(game.type)).toEqual([
      'Paper.',
      'Paper.',
      'Verse.',
      'Paper.',
    ]);
  });

  it('takes "exit" for going out where that is a way, and otherwise for quitting', () => {
    const game = play('rooms: { hall: { exits: { out: yard } }, yard: }');
    expect(game.events('exit; exit')).toMatchObject([{ kind: 'request', command: 'quit' }]);
    expect(game.room()).toBe('yard');
  });

  it('says the "else" of a room’s rule only in that room', () => {
    const game = play(`
      items: { pole: }
      rooms:
        hall: { exits: { north: yard }, rules: { command: [jump, west], if: has pole, say: Up., else: Too low. } }
        yard: { exits: { north: lane }, rules: { command: jump, if: has pole, say: Over., else: Too wide. } }
        lane:`);
    expect(['jump', 'west', 'n; jump', 'west', 'n; jump'].map(game.type)).toEqual([
      'Too low.',
      'Too low.',
      'Too wide.',
      "You can't go west from here. You can go north.",
      "You can't do that now.",
    ]);
  });

  it('asks which was meant, and takes the answer or a new command', () => {
    const game = play(HOUSE);
    expect(game.type('get key')).toBe('Which do you mean, the brass key or the iron key?');
    expect(game.type('the iron one')).toBe('You take the iron key.');
    expect(game.type('get key')).toBe('You take the brass key.');
    game.type('drop key; north');
    expect([game.room(), game.held()]).toEqual(['yard', ['brass_key', 'iron_key']]);
  });

  it.each([
    ['lok', 'I don\'t know the word "lok". Did you mean "look"?'],
    ['get lmap', 'You don\'t see any lmap here. Did you mean "get lamp"?'],
    ['nroth', 'I don\'t know the word "nroth". Did you mean "north"?'],
    ['udno', 'I don\'t know the word "udno". Did you mean "undo"?'],
    ['west', "You can't go west from here. You can go north or rope ladder."],
    ['get emerald', "You don't see the emerald here."],
    ['get emerld', "You don't see any emerld here."],
    ['x clock', 'That is only scenery. You can leave it be.'],
    ['get it', 'I don\'t know what "it" means yet. Name the thing.'],
    ['constructor', 'I don\'t know the word "constructor". Type "help" to see some commands.'],
    ['!!!', 'I don\'t understand that. Type "help" to see some commands.'],
  ])('"%s" gets a helpful refusal that changes nothing', (words, answer) => {
    const game = play(HOUSE);
    expect(game.type(words)).toBe(answer);
    expect(game.session.history).toHaveLength(1);
  });

  it('completes only built-in commands and what is in view', () => {
    const { session } = play(HOUSE);
    expect(['no', 'go r', 'get br', 'get old o', 'get em', 'xy'].map((line) => session.complete(line))).toEqual([
      ['north'],
      ['go rope ladder'],
      ['get brass key'],
      ['get Old Oil Lamp'],
      [],
      [],
    ]);
  });

  it('gives every action words that lead to that very thing, even among namesakes', () => {
    const yaml = 'items: { coin: { in: hall }, coin2: { in: hall, name: coin }, __proto__: { in: hall } }';
    const texts = actionsIn(play(yaml).session.game, 0).map(({ text }) => text);
    const taken = texts.map((text) => {
      const game = play(yaml);
      game.type(text);
      return game.held();
    });
    expect(taken).toEqual([['coin'], ['coin2'], ['__proto__']]);
  });
});

describe('awkward names', () => {
  it('keeps the letter of a name that ends in A, wherever it stands', () => {
    const game = play(`
      items: { first: { name: key A, in: hall }, second: { name: key B, in: player }, box: { in: hall, container: true } }
      rules: [{ command: rub key A on box, say: Shiny. }]`);
    expect(game.type('get key a; put key a in a box')).toBe('You put the key A in the box.');
    expect(game.type('rub first on box')).toBe('Shiny.');
  });

  it('needs a thing called "a" at hand like any other', () => {
    const game = play(`
      items: { a: { in: hall } }
      characters: { bob: { in: hall } }
      rules: [{ command: give a to bob, do: { remove: a }, say: Thanks. }]`);
    expect(['give a to bob', 'give a to bob'].map(game.type)).toEqual(['Thanks.', "You don't see the a here."]);
  });

  it('opens each of two doors that have the same name', () => {
    const game = play(`
      rooms: { hall: { exits: { north: { to: hall, door: front }, south: { to: hall, door: back } } } }
      doors: { front: { name: door }, back: { name: door } }`);
    expect(game.screen('open door; open door')).toContain('door (open), door (open)');
  });

  it('puts a ship in a bottle, though another thing is called that', () => {
    const game = play(`
      items: { ship: { in: player }, bottle: { in: hall }, model: { name: ship in a bottle } }
      rules: [{ command: put ship in bottle, do: [{ remove: [ship, bottle] }, { move: { model: hall } }] }]`);
    game.type('put the ship in the bottle; get ship in bottle');
    expect(game.held()).toEqual(['model']);
  });

  it.each(['"two\\nlines"', 'A', 'on', 'in', 'the', 'lamp in box'])(
    'lists commands that work when a thing is called "%s"',
    (name) => {
      const yaml = `items:
      { odd: { name: ${name}, in: player }, lamp: { in: player, light: off }, box: { in: hall, container: true } }`;
      for (const { text } of actionsIn(play(yaml).session.game, 0).filter(({ terms }) => terms[0] !== 'get')) {
        const game = play(yaml);
        game.type(text.startsWith('turn off') ? `turn on lamp; ${text}` : text);
        expect(game.session.now.command, text).toBe(text);
        expect(text).not.toContain('\n');
      }
    },
  );

  it.each(['walk the plank', 'go home', 'take the lift'])('takes an exit called "%s" by those words', (exit) => {
    const game = play(`rooms: { hall: { exits: { ${exit}: yard } }, yard: }`);
    game.type(exit);
    expect(game.room()).toBe('yard');
  });

  it('tells moving a thing from going through the exit of that name', () => {
    const game = play(`
      rooms: { hall: { exits: { ladder: loft } }, loft: }
      items: { ladder: { in: hall, fixed: true } }
      rules: [{ command: move ladder, say: Too heavy. }]`);
    expect(game.type('move ladder')).toBe('Too heavy.');
    game.type('go ladder');
    expect(game.room()).toBe('loft');
  });

  it('tells apart choices that differ only in punctuation, or have no words', () => {
    const game = play(`
      characters: { monk: { in: hall } }
      menus:
        vow:
          with: monk
          choices: [{ text: "...", say: Hush. }, { text: Yes., say: Good. }, { text: "Yes?", say: Sure? }]`);
    game.type('talk to monk');
    const replies = [...game.session.game.grammar.replies.values()].map(({ text }) => text);
    for (const lines of [['1', '2', '3'], replies]) expect(lines.map(game.type)).toEqual(['Hush.', 'Good.', 'Sure?']);
    expect(['yes', 'say YES', 'reply 3'].map(game.type)).toEqual(['Good.', 'Good.', 'Sure?']);
  });
});

describe('a session', () => {
  it('undoes whole commands, endings and restarts', () => {
    const game = play(`${HOUSE}\n  everyTurn: [{ if: at loft, do: { lose: Fell. } }]`);
    expect(game.type('undo')).toBe('There is nothing to undo.');
    expect(game.type('get all; rope ladder; north')).toContain('The game is over');
    game.type('undo');
    expect([game.room(), game.held().length]).toEqual(['hall', 3]);
    game.type('restart');
    expect(game.held()).toEqual([]);
    game.type('undo; undo');
    expect(game.session.history).toHaveLength(1);
  });

  it('draws every start room, and the same one for the same seed', () => {
    const starts = (seeds) => seeds.map((seed) => play(bundled('dragon'), { seed }).room());
    const seeds = [...Array(24).keys()];
    expect(new Set(starts(seeds))).toEqual(new Set(['5', '6', '9', '10']));
    expect(starts(seeds)).toEqual(starts(seeds));
  });

  it('refuses a start that is not a start room', () => {
    expect(() => play(bundled('dragon'), { start: '13' })).toThrow('start in 5, 6, 9 or 10');
  });
});

describe('a host', () => {
  it('can undo and restart in a game that has rules for those words', () => {
    const game = play(`
      items: { cup: { in: hall }, pen: { in: hall } }
      rules: [{ command: undo, say: Knots. }, { command: restart, say: Engines. }]`);
    expect(game.type('get cup; restart')).toBe('Engines.');
    game.session.restart();
    expect(game.held()).toEqual([]);
    game.session.undo();
    expect(game.held()).toEqual(['cup']);
  });

  it('leaves no question open when it goes back', () => {
    const game = play('items: { cup: { in: hall }, pen: { in: hall } }');
    for (const goBack of ['undo', 'restart']) {
      expect(game.type('wait; get')).toBe('Get what?');
      game.session[goBack]();
      game.type('cup');
      expect(game.held()).toEqual([]);
    }
  });
});

it('does not repeat "again" for ever after it was a reply', () => {
  const { session } = play(`
    rooms: { hall: }
    characters: { bob: { in: hall } }
    menus: { chat: { with: bob, choices: [{ text: "Again\\a", ends: true }] } }`);
  for (const line of ['talk to bob', 'again']) session.send(line);
  expect(session.send('again')).toEqual([{ kind: 'refused', reason: 'nothing-to-repeat' }]);
});
