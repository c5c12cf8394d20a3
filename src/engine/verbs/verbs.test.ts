import { describe, expect, it } from 'vitest';
import { play } from '../../../test/play.js';

describe('doors', () => {
  const HOUSE = `
    rooms:
      hall: { exits: { n: { to: yard, door: gate } } }
      yard: { exits: { s: { to: hall, door: gate } } }
    doors: { gate: { starts: locked } }
    items: { key: { in: hall, unlocks: gate }, spoon: { in: player } }`;

  it('stay locked without the right key in hand', () => {
    const game = play(HOUSE);
    expect(['n', 'open gate', 'unlock gate', 'unlock gate with spoon', 'unlock gate with key'].map(game.type)).toEqual([
      'The gate is locked.',
      'The gate is locked.',
      'You have no key that fits the gate.',
      "The spoon doesn't fit the gate.",
      "You aren't holding the key.",
    ]);
  });

  it('open as the player walks through, and lock from the other side', () => {
    const game = play(HOUSE);
    expect(game.type('get key; unlock gate')).toBe('You unlock the gate with the key.');
    expect([game.type('n'), game.room()]).toEqual(['You open the gate.', 'yard']);
    expect(game.type('shut gate; lock it; s')).toBe('The gate is locked.');
  });

  it('answer to a rule whether or not the key is named', () => {
    for (const command of ['unlock gate', 'unlock gate with key']) {
      const game = play(`${HOUSE}\n    rules: [{ command: ${command}, say: Rusted. }]`);
      expect(['get key; unlock gate', 'unlock gate with key', 'open gate with key'].map(game.type)).toEqual(
        Array(3).fill('Rusted.'),
      );
    }
  });
});

describe('containers and supporters', () => {
  const STORE = `
    items:
      box: { in: hall, lid: closed }
      gem: { in: box }
      bag: { in: player, container: true }
      shelf: { in: hall, fixed: true, supporter: true, accepts: gem }`;

  it('hide what is in them until they are open', () => {
    const game = play(STORE);
    expect(game.screen('look')).not.toContain('gem');
    expect(game.type('get gem')).toBe("You don't see the gem here.");
    expect(game.type('open box')).toBe('You open the box.\nIn it you see: gem.');
    expect(game.type('take gem from shelf')).toBe("You don't find the gem in or on the shelf.");
    expect(game.type('take gem out of box')).toBe('You take the gem.');
  });

  it('take only what they accept, and only while open', () => {
    const game = play(STORE);
    expect(game.type('put bag in box')).toBe('The box is closed.');
    expect(game.type('put bag on shelf')).toBe("You can't put the bag there.");
    expect(game.screen('open box; get gem; place gem on shelf')).toContain('shelf (holding gem)');
  });

  it('never end up inside themselves, by command or by rule', () => {
    const game = play(`${STORE}\n    rules: [{ command: twist, do: { move: { box: bag } } }]`);
    expect(game.type('open box; get box; put bag in box; put box in bag')).toBe("You can't put the box there.");
    expect(game.type('twist; i')).toBe('Inventory: box (open, holding gem and bag)');
  });

  it('do not let "take from" slip past a rule for "get"', () => {
    expect(play(`${STORE}\n    rules: [{ command: get gem, say: Stuck. }]`).type('open box; get gem from box')).toBe(
      'Stuck.',
    );
  });
});

describe('wearing and light', () => {
  it('counts a worn item as had, and its bonus only while worn', () => {
    const game = play(`
      player: { health: 5, speed: 1 }
      items: { boots: { in: hall, wearable: true, bonus: { speed: 2 } } }
      rules: [{ command: try, if: has boots and wearing boots, say: yes, else: no }]`);
    expect([game.type('get boots; try'), game.shown().speed]).toEqual(['no', 1]);
    expect([game.type('put boots on; try'), game.shown().speed]).toEqual(['yes', 3]);
    expect([game.type('take off boots; try'), game.shown().speed]).toEqual(['no', 1]);
  });

  it('hides a dark room until a lamp shines in it', () => {
    const game = play(`
      rooms: { hall: { dark: true, description: Frescoes. } }
      items: { lamp: { in: player, light: off }, coin: { in: hall }, tin: { in: player, lid: open } }`);
    expect(game.screen('look')).not.toMatch(/Frescoes|coin/);
    expect([game.type('get coin'), game.session.now.seen]).toEqual(["It's too dark to find that.", []]);
    expect(game.screen('light lamp')).toMatch(/Frescoes.*\n.*coin/);
    expect(game.session.now.seen).toEqual(['hall']);
    expect(game.screen('put lamp in tin; close tin')).toContain('too dark');
  });
});

describe('monsters', () => {
  const LAIR = (health) => `
    player: { health: ${health}, attack: 1, speed: 5 }
    rooms: { hall: { exits: { n: yard } }, yard: }
    items: { axe: { in: player, bonus: { attack: 3 } }, ring: { bonus: { health: 2 } } }
    characters:
      ooze: { in: hall, health: 20, attack: 1, speed: 3, speedDamage: 1, clonable: true, bars: north, loot: ring, defeated: { say: Peace. } }`;

  it('bar their exits, roar, clone, and leave their loot', () => {
    const game = play(LAIR(10));
    expect(game.type('n')).toBe('The ooze bars the way.');
    expect(game.type('attack ooze')).toMatch(
      /^You strike the ooze, leaving 16 health\.\nThe ooze attacks: [HWLROA]{12,21}! You have 9/,
    );
    expect(game.type('g; g; g')).toMatch(/^The ooze attacks.*\nYou strike/);
    expect(game.type('g')).toMatch(/splits in two.*The ooze is dead/s);
    expect(game.type('attack ooze clone')).toMatch(/ooze clone is dead\.\nYou take the ring\.\nPeace\.$/);
    expect(game.shown()).toMatchObject({ health: 6, attack: 4 });
    expect([game.type('n'), game.room()]).toEqual(['', 'yard']);
  });

  it('end the game when the player’s health runs out', () => {
    expect(play(LAIR(1)).type('attack ooze with axe')).toMatch(/You died!\n\*\*\* Game over \*\*\*$/);
  });

  it('give a health bonus once, however often its item is dropped', () => {
    const game = play(`
      allowDrop: true
      player: { health: { start: 1, max: 9 } }
      items: { charm: { in: hall, bonus: { health: 2, attack: 1 } } }`);
    game.type('get charm; drop charm; get charm; drop charm');
    expect(game.shown()).toEqual({ health: 3, attack: 1, speed: 0 });
  });
});

describe('dialogue', () => {
  const INN = `
    rooms: { hall: { exits: { n: yard } }, yard: { exits: { s: hall } } }
    vars: { told: false }
    items: { coin: { in: player } }
    characters: { cook: { in: hall, shrug: Eh? }, guard: { in: yard } }
    topics:
      - { ask: cook, about: [soup, broth], say: Leek., do: { set: { told: true } } }
      - { ask: cook, about: leeks, if: told, say: Stolen. }
    menus:
      halt:
        with: guard
        say: Halt.
        choices:
          - { text: Who are you?, once: true, id: asked, say: A guard. }
          - { text: The leeks are stolen., if: told, do: { win: Solved. } }
          - { text: Bye., ends: true }`;

  it('offers and answers only the topics whose conditions hold', () => {
    const game = play(INN);
    expect(
      [
        'talk to cook',
        'ask cook about leeks',
        'ask cook about moon',
        'ask about broth',
        'talk to cook about leeks',
      ].map(game.type),
    ).toEqual(['You could ask the cook about: soup.', 'Eh?', 'Eh?', 'Leek.', 'Stolen.']);
    expect(game.type('show coin to cook')).toBe('The cook shows no interest in the coin.');
  });

  it('numbers the choices on offer, and closes the menu on an ending choice or a move', () => {
    const game = play(INN);
    expect(game.screen('n; talk to guard')).toMatch(/1\. Who are you\?\n2\. Bye\.$/);
    expect(game.screen('1')).toMatch(/^A guard\..*\n1\. Bye\.$/s);
    expect(game.screen('1')).not.toContain('Bye');
    expect(game.screen('talk to guard; s; n')).not.toContain('Bye');
    expect(game.type('s; ask cook about soup; n; talk to guard; reply the leeks are stolen')).toContain('You win');
  });
});
