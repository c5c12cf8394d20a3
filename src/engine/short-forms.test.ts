/** The carry limit, routes, hidden exits, `{thing}`, `cycle`, and the conditions and effects that came with them. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { play, world } from '../../test/play.js';
import { checkWorld } from '../check/check-world.js';
import { seenPlan } from '../draw/seen-map.js';
import { readGame } from '../read/yaml/read-game.js';
import { offersOf } from '../web/player/offers.js';
import { writeGame } from '../write/write-game.js';
import { hiddenAt } from './moment.js';

const fixture = (name) => readFileSync(new URL(`../../test/fixtures/formats/${name}`, import.meta.url), 'utf8');
const PANTRY = fixture('game-1-short-forms.yaml');
const ROW =
  'rooms: { hall: { exits: { north: den } }, den: { exits: { south: hall, north: loft } }, loft: { exits: { south: den } } }';

const placeOf = ({ session }, id) => {
  const place = JSON.parse(session.save()).things[id];
  return place.room ?? place.holder ?? place;
};
const findings = (yaml) => checkWorld(world(yaml)).findings;
const told = (yaml, code) => findings(yaml).filter((finding) => finding.code === code);
const problems = (yaml) => {
  try {
    return world(yaml) && [];
  } catch (error) {
    return error.problems;
  }
};

it.each([
  ['rules: { command: hum, say: { oneOf: [La., Tra.] } }', 'it is an effect'],
  ['rules: { command: hum, say: { chance: 30, then: La. } }', 'it is an effect'],
  ['items: { pin: { name: { cycle: [pin, nail] } } }', 'write one text'],
  ['rules: { command: hum, say: "A {thing}." }', 'only in a rule that has it'],
  ['items: { pin: }\nrules: { command: hum, if: pin in here, say: La. }', '"here THING"'],
])('a short form in the wrong place is told where it belongs: %s', (yaml, remedy) => {
  expect(problems(yaml)).toMatchObject([{ remedy: expect.stringContaining(remedy) }]);
});

describe('the fixture', () => {
  it('is sound, and is written back as it was', () => {
    const game = readGame(PANTRY);
    expect(checkWorld(game)).toMatchObject({ verdict: 'sound', findings: [] });
    const bare = (each) => JSON.stringify(each, (key, value) => (/^at$|At$/.test(key) ? undefined : value));
    expect(JSON.parse(bare(readGame(writeGame(game))))).toEqual(JSON.parse(bare(game)));
  });

  it('goes on from its save', () => {
    const game = play(PANTRY);
    game.session.load(fixture('save-1-short-forms.json'));
    expect(game.type('wait')).toContain('The butler leaves, going south.');
    expect(game.type('s; d; drop spoon; drop fork')).toContain('All is put away.');
  });
});

describe('carryLimit', () => {
  const GAME = `
    carryLimit: 2
    items: { hat: { worn: true }, bag: { in: hall, container: true }, nut: { in: bag }, pin: }
    rules: [{ command: beg, do: { give: pin } }]`;

  it('counts what is worn, and not what is in a bag', () => {
    const game = play(GAME);
    expect(game.type('get bag')).toBe('You take the bag.');
    for (const command of ['get nut', 'get nut from bag']) expect(game.type(command)).toBe("You can't carry any more.");
    expect(game.session.now.turns).toBe(1);
    expect(game.type('remove hat; put hat in bag; get nut')).toBe('You take the nut.');
  });

  it('does not stop a rule from giving', () => {
    const game = play(GAME);
    game.type('get bag; beg');
    expect(game.held()).toEqual(['hat', 'bag', 'pin']);
  });

  it('is blamed for a win that asks for more', () => {
    const [finding] = findings(`
      carryLimit: 1
      allowDrop: true
      items: { nut: { in: hall }, pin: { in: hall } }
      everyTurn: { if: has all, do: win }`);
    expect(JSON.stringify(finding)).toContain('can carry only 1');
  });

  it('is blamed wherever lifting it would help, and nowhere else', () => {
    const limited = (more) => `carryLimit: 1\nitems: { nut: { in: hall }, pin: { in: hall } }\n${more}`;
    const [both] = told(
      limited('allowDrop: true\nrules: { command: sing, if: has nut and has pin, do: win }'),
      'unwinnable',
    );
    expect(both.message).toContain('the player can carry only 1 item');
    const [lock] = told(limited('rules: { command: sing, if: has nut, do: win }'), 'soft-lock');
    expect(lock.label).toBe('the pin is then carried, and the player can carry only 1 item, which is too few');
    expect(lock.fix).toContain('allowDrop');
    const other = findings(limited('rules: { command: sing, if: has nut and nut in hall, do: win }'));
    expect(JSON.stringify(other)).not.toContain('carry');
  });
});

describe('route', () => {
  const walker = (more = '', character = '') =>
    play(`${ROW}\ncharacters: { cat: { route: [hall, den, loft, den, hall]${character} } }\n${more}`);
  const after = (game, commands) => commands.split(';').map((command) => game.type(command) && placeOf(game, 'cat'));

  it('goes there and back, lingers where a stop is repeated, and tells what the player sees', () => {
    const game = walker();
    expect(game.type('look; x cat; wait')).toBe('Time passes.\nThe cat leaves, going north.');
    expect(after(game, 'z;z')).toEqual(['loft', 'den']);
    expect(game.type('z')).toBe('Time passes.\nThe cat comes in.');
    expect(game.type('z')).toBe('Time passes.');
    expect(after(game, 'z;z;undo;z')).toEqual(['den', 'loft', 'den', 'loft']);
  });

  it('stops off the route, and goes on from wherever a rule puts it back', () => {
    const game = walker(`rules:
      - { command: shoo, say: Out., do: { remove: cat } }
      - { command: call, say: Puss., do: { move: { cat: loft } } }
      - { command: sneeze, do: reset }`);
    expect(after(game, 'shoo;z;call;z;sneeze;z;z')).toEqual([
      'nowhere',
      'nowhere',
      'den',
      'hall',
      'hall',
      'den',
      'loft',
    ]);
    expect(placeOf(walker('', ', in: ~'), 'cat')).toBe('nowhere');
  });

  it('waits for a conversation, and for a fight', () => {
    const menu = 'menus: { chat: { with: cat, say: Mew., choices: [{ text: Bye., say: Mew., ends: true }] } }';
    expect(after(walker(menu), 'talk to cat;z;1')).toEqual(['hall', 'hall', 'den']);
    const fight = walker('player: { health: 5 }', ', health: 2');
    expect(after(fight, 'attack cat;z;attack cat;z')).toEqual(['hall', 'hall', 'nowhere', 'nowhere']);
  });

  it('is what a finding names when its character is left off it', () => {
    const game = (more) =>
      `${ROW}\ncharacters: { cat: { route: [hall, den, den]${more} } }
rules: [{ command: shoo, do: { move: { cat: loft } } }, { command: cheer, if: cat in den, do: win }]`;
    const [[lock], [never]] = [told(game(''), 'soft-lock'), told(game(', in: loft'), 'unwinnable')];
    for (const words of [lock.label, never.message]) expect(words).toContain('nothing puts the cat on the route');
    expect(never.reasons.at(-1)).toBe('to type "cheer", you must make "cat in den" true');
  });

  it('keeps its count of passes out of the findings', () => {
    const report = findings(`${ROW}\ncharacters: { cat: { route: [den, den, den, loft] } }
everyTurn: { if: cat in loft, do: { remove: cat } }
rules: [{ command: pat cat, once: true, id: patted, say: Purr. }, { command: hug cat, if: done patted, do: win }]`);
    expect(JSON.stringify(report)).toContain('another stop of the route');
    expect(JSON.stringify(report)).not.toContain('cat_pass');
  });

  it('is not seen in the dark', () => {
    const game = play('rooms: { hall: { dark: true }, den: }\ncharacters: { cat: { route: [hall, den] } }');
    expect([game.type('z'), game.type('z')]).toEqual(['Time passes.', 'Time passes.']);
  });
});

describe('a hidden exit', () => {
  const GAME = `
    vars: { found: false }
    rooms:
      hall: { exits: { hatch: { to: den, door: flap, if: found, hidden: true }, north: loft } }
      den: { exits: { up: hall } }
      loft: { exits: { south: hall } }
    doors: { flap: }
    rules:
      - { command: knock, do: { set: { found: true } } }`;
  const drawn = ({ session: { game, now } }) =>
    seenPlan(game.world, { here: 'hall', seen: ['hall', 'den'], isHidden: hiddenAt(game, now) })
      .links.flatMap(({ from, to }) => [from.direction ?? [], to?.direction ?? []].flat())
      .sort();

  it('is not listed, completed, suggested or drawn, and nor is its door, until its condition holds', () => {
    const game = play(GAME);
    const hints = () =>
      [game.screen('look'), ...game.session.complete('go '), ...game.session.complete('open ')].join();
    expect(hints() + game.type('go hatsh') + game.type('hatsh')).not.toMatch(/hatch|flap/);
    expect(game.type('go hatch')).toBe("You can't go hatch from here. You can go north.");
    expect(drawn(game)).toEqual(['north', 'up']);
    game.type('knock');
    expect(hints()).toMatch(/flap.*hatch.*go hatch.*open flap/s);
    expect(drawn(game)).toEqual(['hatch', 'north', 'up']);
  });
});

it('a hidden exit has no button, even where a rule answers its words', () => {
  const { session } = play(`
    rooms: { hall: { exits: { hatch: { to: hall, if: dark, hidden: true } } } }
    rules: [{ command: go hatch, say: Solid. }]`);
  expect(offersOf(session)).toMatchObject({ exits: [], others: ['look'] });
});

describe('conditions', () => {
  it('a test that the start room is not yet visited is told why it fails', () => {
    const [finding] = told('rules: { command: sing, if: not visited hall, do: win }', 'unwinnable');
    expect(finding.fix).toContain('the start room counts as visited');
  });

  it('"visited" is false while a first visit is described, and a reset forgets it', () => {
    const game = play(`
      rooms:
        hall: { exits: { north: den } }
        den: { exits: { south: hall }, enter: { if: not visited den, say: New. } }
      rules:
        - { command: think, if: visited hall and visited den, say: Both., else: Not yet. }
        - { command: sneeze, do: reset }`);
    const answers = ['think', 'n', 'think', 's; n', 'sneeze; think'].map(game.type);
    expect(answers).toEqual(['Not yet.', 'New.', 'Both.', '', 'Not yet.']);
  });

  it.each([
    ['=', 'no yes no'],
    ['!=', 'yes no yes'],
    ['<', 'yes no no'],
    ['<=', 'yes yes no'],
    ['>', 'no no yes'],
    ['>=', 'no yes yes'],
  ])('"%s" compares two variables', (is, answers) => {
    const game = play(`
      vars: { a: { start: 0, max: 2 }, b: { start: 1, min: -5, max: 5 } }
      rules: [{ command: test, do: [{ if: a ${is} b, then: { say: yes }, else: { say: no } }, { add: { a: 1 } }] }]`);
    expect(['test', 'test', 'test'].map(game.type).join(' ')).toBe(answers);
  });

  it('"all TAG in PLACE" names the thing that cannot get there', () => {
    const [finding] = findings(`
      items: { box: { in: hall, container: true, tags: gold }, cup: { in: hall, tags: gold }, ring: { tags: gold } }
      everyTurn: { if: all gold in box, do: win }`);
    expect(finding.message).toContain('the ring is in no room');
  });
});

describe('effects', () => {
  it('a roll that can send the player back to itself is told that it falls but once', () => {
    const bats = `rooms:
  hall: { exits: { north: cave } }
  cave: { enter: { do: { oneOf: [{ move: { player: cave } }, win] } } }`;
    const remedy = expect.stringContaining('falls the same way');
    expect(() => findings(bats)).toThrow(expect.objectContaining({ problems: [expect.objectContaining({ remedy })] }));
  });

  const swapped = (pair) => {
    const game = play(`${ROW}
items: { hat: { worn: true }, box: { in: den, container: true }, frog: { in: box } }
characters: { prince: { in: loft } }
rules: [{ command: wish, do: { swap: [${pair}] } }]`);
    game.type('wish');
    return pair.map((id) => placeOf(game, id));
  };

  it('"swap" changes places, but puts nothing where it cannot be', () => {
    expect(swapped(['box', 'prince'])).toEqual(['loft', 'den']);
    expect(swapped(['hat', 'frog'])).toEqual(['box', 'player']);
    expect(swapped(['frog', 'prince'])).toEqual(['loft', 'hall']);
    expect(swapped(['frog', 'box'])).toEqual(['box', 'den']);
  });

  it('"here" is the player’s room, unless a room has that id', () => {
    const rest = 'items: { nut: }\nrules: [{ command: wish, do: { move: { nut: here } } }]';
    const [plain, own] = [play(`${ROW}\n${rest}`), play(`rooms: { hall: , here: }\n${rest}`)];
    for (const game of [plain, own]) game.type('n; wish');
    expect([placeOf(plain, 'nut'), placeOf(own, 'nut')]).toEqual(['den', 'here']);
  });
});

describe('{thing}', () => {
  const THINGS = `items: { nut: { in: hall, name: brazil nut, tags: food }, fig: { in: hall, tags: food }, pin: { in: hall } }
characters: { bob: { in: hall, name: Bob } }\n`;

  it('stands for any thing that the rule makes sense for, in its condition, its effects and its text', () => {
    const game = play(`${THINGS}rules:
  - command: give {thing} to bob
    if: has {thing}
    say: Bob hides the {thing}, not the {{thing}}.
    do: { move: { "{thing}": hall } }
    else: Pick the {thing} up first.`);
    expect(game.type('give nut to bob')).toBe('Pick the brazil nut up first.');
    expect(game.type('get nut; give nut to bob')).toBe('Bob hides the brazil nut, not the {thing}.');
    expect(game.held()).toEqual([]);
    expect(game.session.game.world.rules.map(({ forThing }) => forThing)).toEqual(['nut', 'fig', 'pin']);
  });

  it('runs once in all, or once for each thing if its id has {thing}', () => {
    const answers = (id) => {
      const game = play(
        `${THINGS}rules: [{ command: "lick {thing:food}", once: true, id: "${id}", say: Yum., else: No. }]`,
      );
      return ['lick nut', 'lick fig', 'lick nut'].map(game.type).join(' ');
    };
    expect([answers('licked'), answers('licked_{thing}')]).toEqual(['Yum. No. No.', 'Yum. Yum. No.']);
  });

  it('leaves out a thing for which an earlier rule has no id', () => {
    const { rules } = world(`${THINGS}rules:
  - { command: "lick {thing:food}", once: true, id: "licked_{thing}", say: Yum. }
  - { command: "praise {thing}", if: "done licked_{thing}", do: win }`);
    expect(rules.map(({ forThing }) => forThing)).toEqual(['nut', 'fig', 'nut', 'fig']);
  });

  it('tells a slip once, however many things there are', () => {
    expect(problems(`${THINGS}rules: [{ command: "lick {thing:food}", say: "A {thing}, {coins}." }]`)).toHaveLength(1);
  });

  it.each([
    'rules: { command: "rub {item}", say: Hm. }',
    'rules: { command: "rub {Thing}", say: Hm. }',
    'rules: { any: "rub {thing}", say: Hm. }',
    'rules: { any: rub, except: "rub {thing:food}", say: Hm. }',
    'topics: { ask: bob, about: "{thing}", say: Hm. }',
  ])('is not passed over where it stands for nothing: %s', (rule) => {
    expect(told(THINGS + rule, 'unknown-word')).toMatchObject([
      { message: expect.stringContaining('stands for nothing') },
    ]);
  });

  it('does not make two namesakes that it treats alike seem different', () => {
    const coins = 'items: { one: { name: coin, in: hall }, two: { name: coin, in: hall } }';
    expect(findings(`${coins}\nrules: [{ command: "toss {thing}", do: win }]`)).toEqual([]);
  });

  it('has one finding, and one ending, for one written rule', () => {
    const rule = (condition) => `${THINGS}rules: [{ command: "rub {thing}", if: "${condition}", do: win }]\n`;
    const live = checkWorld(world(rule('has {thing} and not has nut')));
    expect(live.findings.filter(({ code }) => code === 'dead-rule')).toEqual([]);
    expect(live.endings).toMatchObject([{ reachable: true }]);
    const dead = JSON.stringify(findings(rule('has {thing} and not has {thing}')));
    expect(dead.match(/rub \{thing\}\\" never runs/g)).toHaveLength(1);
    const eating = `${THINGS}rules:
  - { command: "eat {thing}", if: "has {thing}", do: { remove: {thing} } }
  - { command: cheer, if: has all food, do: win }`;
    expect(told(eating, 'soft-lock')).toHaveLength(1);
  });
});

describe('cycle', () => {
  it('gives its texts in turn, wherever a text stands, and adds no state', () => {
    const yaml = `
      vars: { n: { start: 7, max: 9 } }
      rooms: { hall: { description: [A hall., { cycle: [Tick., Tock.] }] } }
      rules:
        - { command: hum, say: { cycle: [La., "Li {n}.", Lo.] } }
        - { command: sing, if: n = 0, say: Ha., else: { cycle: [No., Never.] } }
        - { command: bow, do: { win: { cycle: [Bravo., Encore.] } } }`;
    const game = play(yaml);
    expect(['hum', 'hum', 'undo; hum', 'hum', 'sing', 'sing'].map(game.type).join(' ')).toBe(
      'La. Li 7. Lo. La. No. Never.',
    );
    expect(game.screen('look') + game.screen('look')).toMatch(/A hall. T(ick.*Tock|ock.*Tick)/s);
    expect(checkWorld(world(yaml))).toMatchObject({ states: '1', endings: [{ text: 'Bravo.' }] });
  });
});

it('leaves an author’s own ids as they were', () => {
  const game = play(`
    vars: { thing: { start: 2, max: 2 }, busy: true, mood: { start: busy, values: [busy, idle] } }
    items: { shelf: { in: hall, supporter: true }, visited: { in: shelf } }
    rules: [{ command: "count {thing}", if: busy and mood = busy and visited on shelf, say: "{thing} left." }]`);
  expect(game.type('count thing')).toBe('2 left.');
});

it('refuses a route, or copies of a rule, past the limit', () => {
  expect(() => readGame(PANTRY.replace('[hall, library,', `[${'hall, study, '.repeat(50)}`))).toThrow('100 stops');
  const many = (line) => Array.from({ length: 500 }, (_, at) => line(at)).join('\n');
  const [items, rules] = [many((at) => `  nut${at}:`), many((at) => `  - { command: "rub${at} {thing}", say: No. }`)];
  expect(() => world(`items:\n${items}\nrules:\n${rules}`)).toThrow('limit of 200,000');
});

it.each([
  ['carryLimit: 2', 'carryLimit: 0', '0 is out of range'],
  ['[hall, library, study, library]', '[hall, libary]', 'did you mean "library"?'],
  ['[hall, library, study, library]', 'hall', 'a route needs two rooms or more'],
  ['if: gifts >= wanted, ', '', 'a hidden exit needs an "if"'],
  ['{ start: 1, max: 3 }', 'true', 'cannot be compared'],
  ['all silver in', 'all sliver in', 'did you mean "silver"?'],
  ['all silver in pantry', 'all silver pantry', 'write "in", as in'],
  ['visited study', 'visited spoon', '"spoon" is not a room'],
  ['["{thing}", core]', '[core]', '"swap" takes two different things'],
  ['add: { gifts: 1 }', 'move: { {thing}: here }', 'in quotes: - move: { "{thing}": here }'],
  ['say: He eats the {thing}.', 'say: { cycle: [A {thing} goes., Gulp.] }', '["A {thing} goes.", Gulp.]'],
  ['command: whistle,', 'command: call {thing:food},', '{ command: "call {thing:food}", do'],
  ['{thing:food}', '{thing:fod}', 'did you mean "food"?'],
  ['{thing:food} to butler', '{thing} to {thing}', 'must have {thing} once'],
  [/:food\}(.*\n.*)not busy/, '}$1not bsy', 'did you mean "busy"?'],
  ['[A clock ticks., A clock tocks.]', 'Tick.', 'a cycle needs two texts or more'],
  ['A clock tocks.', '"{gift}"', 'did you mean "gifts"?'],
])('refuses %s as %s', (good, bad, message) => {
  const problems = () => {
    try {
      readGame(PANTRY.replace(good, bad));
    } catch (error) {
      return error.problems;
    }
  };
  expect(problems()).toMatchObject([{ at: { line: expect.any(Number) } }]);
  expect(problems().map((each) => `${each.message} ${each.remedy}`)[0]).toContain(message);
});
