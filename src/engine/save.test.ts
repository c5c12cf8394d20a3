import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { play } from '../../test/play.js';
import { InputError } from '../world/source.js';

const fixture = (name) => readFileSync(new URL(`../../test/fixtures/formats/${name}`, import.meta.url), 'utf8');
const GAME = fixture('game-1.yaml');
const SAVE = fixture('save-1.json');
const MOVES =
  'get all; wear boots; unlock chest; open it; get lamp; light it; put gem on shelf; pull lever; n; attack ooze; g; g; g; talk to sage';

describe('save format 1', () => {
  it('opens whole in game format 1', () => {
    const [played, loaded] = [play(GAME, { start: 'hall' }), play(GAME, { start: 'porch' })];
    played.type(MOVES);
    loaded.session.load(SAVE);
    const { values, start, turns, seen } = played.session.now;
    expect(loaded.session.now).toMatchObject({ values, start, turns, seen });
    expect(loaded.type('1; attack ooze; g; n')).toContain('*** You win ***');
  });

  it('is what is written today', () => {
    const game = play(GAME, { start: 'hall' });
    game.type(MOVES);
    expect(game.session.save()).toBe(SAVE);
  });
});

describe('a save', () => {
  it('still loads after rewording, and after rooms, items and variables are added in front', () => {
    const grown = GAME.replace('title: Every Key', 'title: Reworded')
      .replace('rooms:\n', 'rooms:\n  annexe:\n')
      .replace('items:\n', 'items:\n  feather: { in: cave }\n')
      .replace('vars:\n', 'vars:\n  fresh: { start: 2, max: 3, show: true }\n')
      .replace('[calm, cross]', '[sleepy, calm, cross]');
    const game = play(grown);
    game.session.load(SAVE);
    expect([game.room(), game.held()]).toEqual(['cave', ['key', 'boots', 'lamp', 'hat']]);
    expect(game.shown()).toMatchObject({ fresh: 2, mood: 'cross', speed: 4 });
    expect(game.type('get feather')).toBe('You take the feather.');
  });

  it('names the game that it is from, whether or not it fits', () => {
    expect(() => play('title: Mine').session.load(SAVE)).toThrow('the save is from another game, "Every Key"');
    const [notice] = play('title: Mine').session.load(play('title: Yours').session.save());
    expect(notice).toEqual({ kind: 'notice', text: 'This save was made in "Yours".' });
  });

  it('is not taken for another game’s when only the title and a little else have changed', () => {
    const { session } = play(GAME.replace('title: Every Key', 'title: Reworded'));
    const save = JSON.stringify({ ...JSON.parse(SAVE), done: ['gone'] });
    expect(() => session.load(save)).toThrow('there is no once-only rule "gone"');
  });

  it('is refused if it puts two containers inside each other', () => {
    const game = play('items: { box: { in: hall, container: true }, bag: { in: hall, container: true } }');
    const saved = (things) => JSON.stringify({ ...JSON.parse(game.session.save()), things });
    expect(() => game.session.load(saved({ box: { holder: 'bag' }, bag: { holder: 'box' } }))).toThrow(
      '"box" would be inside itself',
    );
    game.session.load(saved({ box: { holder: 'bag' } }));
    expect(game.screen('look')).toContain('bag (holding box)');
  });

  const edited = (change) => JSON.stringify({ ...JSON.parse(SAVE), ...change });
  it.each([
    [SAVE.slice(0, 90), 'not complete JSON'],
    ['[]', 'does not say that it is a Roomwright save'],
    [edited({ roomwrightSave: 2 }), 'newer Roomwright'],
    [edited({ things: null }), '"things" is missing or wrong'],
    [edited({ things: { gem: 'constructor' } }), '"things" is missing or wrong'],
    [edited({ room: 'attic' }), 'there is no room "attic"'],
    [edited({ things: { wand: 'player' } }), 'there is no item, character or door "wand"'],
    [edited({ things: { sage: 'player' } }), '"sage" cannot be where the save has it'],
    [edited({ vars: { coins: 99 } }), '"coins" cannot be 99'],
    [edited({ vars: { mood: true } }), '"mood" cannot be true'],
    [edited({ vars: { mood: 'glad' } }), '"mood" cannot be glad'],
    [edited({ done: ['gone'] }), 'there is no once-only rule "gone"'],
    [edited({ monsters: { ooze: { health: 999 } } }), 'cannot have 999 health'],
    [edited({ menu: 'gone' }), 'there is no menu "gone"'],
  ])('is refused with the reason, and the game goes on: case %#', (json, reason) => {
    const game = play(GAME, { start: 'hall' });
    game.type('get key');
    const before = game.session.now;
    expect(() => game.session.load(json)).toThrow(InputError);
    expect(() => game.session.load(json)).toThrow(reason);
    expect(game.session.now).toBe(before);
  });
});
