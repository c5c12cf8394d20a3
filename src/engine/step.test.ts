import { describe, expect, it } from 'vitest';
import { bundled, play } from '../../test/play.js';
import { actionsIn } from './actions.js';
import { compileGame, initialState } from './game.js';
import { step } from './step.js';
import { arrayStore } from './store.js';

const TICKING = `
  vars: { ticks: { start: 0, max: 99, show: true } }
  everyTurn: [{ do: { add: { ticks: 1 } } }]`;

describe('a turn', () => {
  it('runs the first rule that holds, and else the built-in meaning', () => {
    const game = play(`
      vars: { warned: false }
      items: { idol: { in: hall } }
      rules:
        - { command: get idol, if: not warned, say: It hums., do: { set: { warned: true } } }
        - { command: get idol, if: not warned, say: Never said. }`);
    expect(game.type('get idol')).toBe('It hums.');
    expect(game.held()).toEqual([]);
    expect(game.type('get idol')).toBe('You take the idol.');
  });

  it('refuses with the last else text, never as not understood', () => {
    const game = play(`
      vars: { able: false }
      rules:
        - { command: fly, if: able, say: Up., else: First. }
        - { command: fly, if: able, say: Up., else: Last. }
        - { command: swim, if: able, say: Splash. }`);
    expect(game.type('fly')).toBe('Last.');
    expect(game.type('swim')).toBe("You can't do that now.");
  });

  it('needs each thing named at hand, but not what follows "about"', () => {
    const game = play(`
      items: { ring: { absent: No ring. } }
      characters: { sage: { in: hall } }
      rules:
        - { command: give ring to sage, say: Thanks. }
        - { command: ask sage about ring, say: Lost. }`);
    expect(game.type('give ring to sage')).toBe('No ring.');
    expect(game.type('ask the sage about the ring')).toBe('Lost.');
  });

  it('counts only what succeeds or is answered by a rule, and "get all" once for each item', () => {
    const game = play(`${TICKING}
  items: { a1: { in: hall }, b1: { in: hall }, rock: { in: hall, fixed: true } }
  rules: [{ command: sing, say: La. }]`);
    game.type('look; x rock; i; north; get rock; blorp; help; drop a1; attack rock; get nothing');
    expect(game.shown().ticks).toBe(0);
    game.type('wait; sing; get all');
    expect(game.shown().ticks).toBe(4);
  });

  it('runs the first enter rule after any move, once the moving rule has ended', () => {
    const game = play(`
      rooms:
        hall: { enter: [{ say: In the hall. }] }
        pit: { enter: [{ say: Falling., do: { move: { player: hall } } }, { say: Never. }] }
      rules: [{ command: jump, do: [{ move: { player: pit } }, { say: Off you go. }] }]`);
    expect(game.type('jump')).toBe('Off you go.\nFalling.\nIn the hall.');
    expect(game.room()).toBe('hall');
  });

  it('tests each everyTurn rule at its own moment', () => {
    const game = play(`
      vars: { first: false }
      everyTurn:
        - { if: first, say: Early. }
        - { do: { set: { first: true } } }
        - { if: first, say: Late. }`);
    expect(game.type('wait')).toBe('Time passes.\nLate.');
  });

  it('resets to the same start room, runs no enter rule, and skips the rest of the turn', () => {
    const yaml = `${TICKING}
  start: [hall, yard]
  rooms: { hall: { enter: [{ say: No. }] }, yard: { enter: [{ say: No. }], exits: { n: hall } } }
  items: { cup: { in: yard } }
  rules: [{ command: pray, do: [{ reset: Again. }, { say: No. }] }]`;
    const game = play(yaml, { start: 'yard' });
    expect(game.type('get cup; n; pray')).toBe('Again.');
    expect([game.room(), game.held(), game.shown().ticks]).toEqual(['yard', [], 0]);
  });

  it('clamps numbers, and shows them in text', () => {
    const game = play(`
      vars: { n: { start: 1, min: -2, max: 3 } }
      rules:
        - { command: more, do: [{ add: { n: 9 } }, { say: "{n} {{n}}" }] }
        - { command: less, do: [{ set: { n: -9 } }, { say: "{n}" }] }`);
    expect([game.type('more'), game.type('less')]).toEqual(['3 {n}', '-2']);
  });

  it('undoes a chain of enter rules that never ends', () => {
    const game = play(`
      vars: { on: true }
      rooms:
        hall: { exits: { n: ping } }
        ping: { enter: [{ if: on, do: { move: { player: pong } } }] }
        pong: { enter: [{ if: on, do: { move: { player: ping } } }] }`);
    expect(game.type('n')).toContain('for ever');
    expect(game.room()).toBe('hall');
  });
});

describe('conditions', () => {
  it.each([
    ['has cup', true],
    ['has all', false],
    ['has all tea', true],
    ['carrying = 2', true],
    ['carrying tea >= 3', false],
    ['at yard', false],
    ['here cat and here cup and not here key', true],
    ['key in yard and cup in player', true],
    ['n < 2', false],
    ['n <= 2 and n >= 2 and n != 3 and n > 1', true],
    ['n != 2', false],
    ['mood = calm and mood is not cross', true],
    ['not has key and has key or has cup', true],
    ['not (has key or has cup)', false],
    ['has cup or has key and at yard', true],
  ])('%s is %s', (condition, expected) => {
    const game = play(`
      rooms: { hall: , yard: }
      vars: { n: { start: 2, max: 5 }, mood: { start: calm, values: [calm, cross] } }
      items:
        cup: { in: player, tags: [tea] }
        pot: { in: player, tags: [tea] }
        urn: { in: hall, tags: [tea], fixed: true }
        key: { in: yard }
      characters: { cat: { in: hall } }
      rules: [{ command: try, if: ${condition}, say: yes, else: no }]`);
    expect(game.type('try')).toBe(expected ? 'yes' : 'no');
  });

  it('keeps "carrying" right through get, drop, give and remove', () => {
    const game = play(`
      allowDrop: true
      items: { a1: { in: hall }, b1: }
      rules:
        - { command: swap, do: [{ give: b1 }, { give: b1 }, { remove: a1 }] }
        - { command: count, if: carrying = 1, say: one, else: other }`);
    const counts = ['get a1', 'drop a1', 'get a1; swap', 'swap'].map((moves) => game.type(`${moves}; count`));
    expect(counts).toEqual(['one', 'other', 'one', 'one']);
  });
});

describe('richer rules', () => {
  it('runs a once-only rule once, and branches among effects', () => {
    const game = play(`
      maxScore: 5
      rules:
        - { command: dig, once: true, id: dug, do: { score: 3 } }
        - command: [dig, check]
          do: { if: done dug, then: { say: A hole. }, else: { say: Turf. } }`);
    expect([game.type('check'), game.type('dig; dig'), game.type('score')]).toEqual([
      'Turf.',
      'A hole.',
      'Your score is 3 out of 5.',
    ]);
  });

  it('matches wildcards in file order, but for their exceptions and for looking', () => {
    const game = play(`
      rooms:
        hall:
          exits: { n: yard }
          rules:
            - { any: take, except: take cup, say: Hot! }
            - { any: action, except: [n, get], say: Stuck. }
        yard:
      items: { cup: { in: hall }, pan: { in: hall } }`);
    expect(['get pan', 'wait', 's', 'x pan', 'get cup', 'i'].map(game.type)).toEqual([
      'Hot!',
      'Stuck.',
      'Stuck.',
      'Stuck.',
      'You take the cup.',
      'Inventory: cup',
    ]);
    expect(game.type('n; wait')).toBe('Time passes.');
  });

  it('joins the parts of a description that apply', () => {
    const game = play(`
      items: { cup: { in: hall } }
      rooms: { hall: { description: [Bare., { if: has cup, text: A ring., else: A cup. }] } }`);
    expect(game.screen('look')).toContain('Bare. A cup.');
    expect(game.screen('get cup; look')).toContain('Bare. A ring.');
  });

  it('leaves a game’s own use of a built-in verb or a session word alone', () => {
    const game = play(`
      vars: { able: false }
      items: { purse: { in: hall } }
      rules:
        - { command: open purse, if: able, say: Coins. }
        - { command: shut purse, say: Shut. }
        - { command: close purse, say: Closed. }
        - { command: [map, save purse], say: Mine. }`);
    expect(['open purse', 'shut purse', 'close purse', 'map', 'save purse'].map(game.type)).toEqual([
      "You can't do that now.",
      'Shut.',
      'Closed.',
      'Mine.',
      'Mine.',
    ]);
  });
});

describe('the step', () => {
  it('writes nothing when it is free, and gives the same result with or without a narrator', () => {
    const game = compileGame(play(bundled('showcase')).session.game.world);
    let values = initialState(game, 0);
    let turns = 0;
    for (let count = 0; count < 3000; count++) {
      const actions = actionsIn(game, values[0]);
      const action = actions[Math.floor(Math.abs(Math.sin(count)) * 1e6) % actions.length];
      const [silent, told] = [[...values], [...values]];
      const outcome = step(game, arrayStore(silent), action);
      expect(step(game, arrayStore(told), action, undefined, { tell() {}, roar: () => '' })).toBe(outcome);
      expect(told.join()).toBe(silent.join());
      if (outcome === 'free') expect(silent.join()).toBe(values.join());
      if (outcome === 'turn') [values, turns] = [silent, turns + 1];
    }
    expect(turns).toBeGreaterThan(200);
  });
});
