import { describe, expect, test } from 'vitest';
import { editGameText } from './edit-text.js';
import { fixGame } from './fix-game.js';

const HEAD = 'format: 1\nstart: hall\n';
const WAY_BACK = { kind: 'add-exit', room: 'den', direction: 'south', to: 'hall' };

/** In `marked`, «new» is text that the edit adds and ‹old› is text that it takes away. */
function expectEdit(marked, edit) {
  const before = marked.replace(/«.*?»/gs, '').replace(/[‹›]/g, '');
  const after = marked.replace(/‹.*?›/gs, '').replace(/[«»]/g, '');
  expect(editGameText(before, edit)).toBe(after);
}

describe('adding an exit', () => {
  test.each([
    ['block exits', 'den:\n    exits:\n      up: hall  # ladder«\n      south: hall»\n\n    # cosy\n    name: Den\n'],
    [
      'block exits that end in a mapping',
      'den:\n    exits:\n      up:\n        to: hall\n        else: |\n          No.«\n      south: hall»\n\n# end\n',
    ],
    ['flow exits', 'den: { exits: { up: hall«, south: hall» } } # cosy\n'],
    ['flow exits with a last comma', 'den: { exits: { up: hall«, south: hall», } }\n'],
    ['flow exits on several lines', 'den:\n    exits: {\n      up: hall«,» # ladder«\n      south: hall»\n    }\n'],
    ['empty flow exits', 'den: { exits: {« south: hall »} }\n'],
    ['exits with nothing after the colon', 'den:\n    exits: # none yet«\n      south: hall»\n    name: Den\n'],
    ['a room with no exits', 'den:\n    description: >\n      Warm\n      and dry.«\n    exits: { south: hall }»\n\n'],
    ['a room with nothing in it, at the end of the file', 'den:«\n    exits: { south: hall }»'],
    ['a room that is "~"', 'den:‹ ~› # bare«\n    exits: { south: hall }»\n'],
    ['exits that are "null"', 'den: { exits: ‹null›«{ south: hall }» }\n'],
    ['an empty flow room', 'den: {« exits: { south: hall } »}\n'],
    [
      'a room that takes its other keys from an anchor',
      'loft: &dull { name: Dull }\n  den:\n    <<: *dull«\n    exits: { south: hall }»\n',
    ],
    [
      'exits that are an alias',
      'loft: { exits: &ways { up: hall } }\n  den: { exits: ‹*ways›«{ up: hall, south: hall }» }\n',
    ],
    [
      'exits that another room copies',
      'den:\n    exits: &ways\n      up: hall«\n      south: hall»\n  loft: { exits: ‹*ways›«{ up: hall }» }\n',
    ],
    [
      'exits that come by a merge',
      'loft: &base { exits: { up: hall } }\n  den: { <<: ‹*base›«{ exits: { up: hall, south: hall } }» }\n',
    ],
  ])('to %s', (_, room) => {
    expectEdit(`${HEAD}rooms:\n  hall: { exits: { north: den } }\n  ${room}`, WAY_BACK);
  });

  test('in the file’s own style and width of indentation', () => {
    const hall = '    hall:\n        exits:\n            north: den\n';
    expectEdit(
      `${HEAD}rooms:\n${hall}    den:\n        name: Den«\n        exits:\n            south: hall»\n`,
      WAY_BACK,
    );
  });

  test('through the door that the way there has', () => {
    const game = `${HEAD}doors: { gate: }
rooms:
  hall: { exits: { north: { to: den, door: gate }, up: sky } }
  den:
  sky: { enter: { do: win } }
`;
    expect(fixGame(game).text).toContain('den:\n    exits: { south: { to: hall, door: gate } }\n');
  });

  test('to a cell of a grid that the file does not list', () => {
    const edit = { kind: 'add-exit', room: '1', direction: 'up', to: 'hall' };
    expectEdit(
      `${HEAD}grid: { width: 2, height: 1 }\nrooms:\n  hall: { exits: { down: 1 } }«\n  1:\n    exits: { up: hall }»\n`,
      edit,
    );
  });

  test('to a game written as JSON, which stays JSON', () => {
    const game = { format: 1, start: 'hall', rooms: { hall: { exits: { north: 'den' } }, den: { name: 'Den' } } };
    const edited = editGameText(JSON.stringify(game, undefined, 2), WAY_BACK);
    expect(JSON.parse(edited).rooms.den).toEqual({ name: 'Den', exits: { south: 'hall' } });
  });

  test.each(['\r\n', '\r'])('with the line ends %j and a byte-order mark', (end) => {
    const marked = `\ufeff${HEAD}rooms:\n  hall: { exits: { north: den } }\n  den:\n    name: Café 🙂«\n    exits: { south: hall }»\n`;
    expectEdit(marked.replaceAll('\n', end), WAY_BACK);
  });
});

describe('changing an exit', () => {
  const redirect = { kind: 'redirect-exit', room: 'hall', direction: 'north', to: 'den' };

  test.each(['{ north: ‹dem›«den» }', '{ N: "‹dem›«den»" }', "{ north: { else: dem, to: '‹dem›«den»' } }"])(
    'corrects the room in %s',
    (exits) => {
      expectEdit(`${HEAD}rooms:\n  hall: { exits: ${exits} } # dem\n  den: {}\n`, redirect);
    },
  );

  test('corrects a shared name once, where it is written', () => {
    expectEdit(
      `${HEAD}rooms:\n  loft: { exits: &ways { north: ‹dem›«den» } }\n  hall: { exits: *ways }\n  den: {}\n`,
      redirect,
    );
  });

  test('turns a direction', () => {
    const turn = { kind: 'turn-exit', room: 'hall', direction: 'north', newDirection: 'east' };
    expectEdit(`${HEAD}rooms:\n  hall:\n    exits:\n      ‹North›«east»: { to: den } # door\n  den: {}\n`, turn);
  });

  test('refuses an edit that no longer fits the text', () => {
    expect(editGameText(`${HEAD}rooms: { hall: {}, den: {} }`, redirect)).toBeUndefined();
    expect(editGameText(`${HEAD}rooms: { hall: {}, den: { exits: { south: den } } }`, WAY_BACK)).toBeUndefined();
    expect(editGameText('rooms: [', WAY_BACK)).toBeUndefined();
  });
});

describe('fixGame', () => {
  const GOAL =
    '  yard: { enter: [{ if: has all, do: { win: Yes. } }, { do: { lose: No. } }] }\nitems: { cup: { in: hall } }\n';

  test('goes on through the holes that each fix uncovers, and then has no more to do', () => {
    const fixed = fixGame(`${HEAD}rooms:
  hall: { exits: { north: kitchn } }
  kitchen: { exits: { east: pantry } }
  pantry: { exits: { south: kitchen, north: yard } }
${GOAL}`);
    expect(fixed.edits.map(({ kind }) => kind)).toEqual(['redirect-exit', 'add-exit', 'turn-exit']);
    expect(fixGame(fixed.text)).toMatchObject({ text: fixed.text, edits: [] });
  });

  test('keeps a way back that only moves a soft lock further on', () => {
    const { edits } = fixGame(`${HEAD}rooms:
  hall: { exits: { north: den } }
  den: { exits: { north: { to: loft, oneWay: true } } }
  loft: { exits: { north: yard } }
${GOAL}`);
    expect(edits).toEqual([WAY_BACK]);
  });

  test.each([
    [
      'oneWay is set',
      'rooms:\n  hall: { exits: { north: { to: den, oneWay: true } } }\n  den: { exits: { north: yard } }\n',
    ],
    ['the way back is taken', 'rooms:\n  hall: { exits: { north: den } }\n  den: { exits: { south: yard } }\n'],
    [
      'the way back would lose the win',
      'rooms:\n  hall: { exits: { north: { to: den, if: has cup } }, enter: { do: { remove: cup } } }\n  den: { exits: { north: yard } }\n',
    ],
    [
      'the game allows it',
      'allow: [one-way-exit, soft-lock]\nrooms:\n  hall: { exits: { north: den } }\n  den: { exits: { north: yard } }\n',
    ],
  ])('changes nothing where %s', (_, rooms) => {
    expect(fixGame(HEAD + rooms + GOAL).edits).toEqual([]);
  });

  test('changes nothing that it had no time to prove', () => {
    const text = `${HEAD}rooms:\n  hall: { exits: { north: yrad } }\n${GOAL}`;
    expect(fixGame(text, { shouldStop: () => true })).toMatchObject({ text, edits: [], gaveUp: 'time' });
  });
});

describe('with rules', () => {
  const feast = (rule) => `format: 1
start: hall
vars: { fed: false, calm: true }
rooms: { hall: {} }
items: { bone: { in: hall }, ball: { in: hall } }
everyTurn: { if: has ball, do: win }
rules:
  - { command: get ball, if: not fed, say: Grr. }
  - { command: throw bone, do: { set: { fed: true } } }
  - { command: hush, if: &calm calm, say: Hush. }
  - { command: shush, if: *calm , say: Shush. }
  - ${rule}
`;
  const eat = (condition) => `{ command: eat bone, ${condition}do: { remove: bone } }`;
  const inBlock = (condition) => `command: eat bone # yum\n${condition}    do: { remove: bone }`;

  test.each([
    [eat(''), eat('if: fed, ')],
    [eat('if: has bone, '), eat('if: has bone and fed, ')],
    [eat("if: 'has bone or calm', "), eat("if: '(has bone or calm) and fed', ")],
    [eat('if: *calm , '), eat('if: calm and fed , ')],
    [inBlock(''), inBlock('    if: fed\n')],
    [
      inBlock('    if: >\n      has bone\n      and calm\n'),
      inBlock('    if: >\n      has bone\n      and calm and fed\n'),
    ],
  ])('a checked condition is written into %s', (rule, mended) => {
    expect(fixGame(feast(rule)).text).toBe(feast(rule));
    expect(fixGame(feast(rule), { rules: true })).toMatchObject({
      text: feast(mended),
      guards: [{ condition: 'fed' }],
    });
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    expect(fixGame(crlf(feast(rule)), { rules: true }).text).toBe(crlf(feast(mended)));
  });

  test('a lock that is allowed is left', () => {
    expect(fixGame(feast(eat('allow: soft-lock, ')), { rules: true }).guards).toBeUndefined();
  });

  const chute = (exit) => `format: 1
start: hall
rooms:
  hall: { exits: { slide: ${exit} } }
  cave: { exits: { up: sky } }
  sky: { enter: { if: has key, do: win }, exits: { down: cave } }
items: { key: { in: hall } }
`;

  test.each([
    ['cave', '{ to: cave, if: has key }'],
    ['{ to: cave, oneWay: true }', '{ to: cave, if: has key, oneWay: true }'],
  ])('and into the exit %s', (exit, mended) => {
    expect(fixGame(chute(exit), { rules: true }).text).toBe(chute(mended));
  });
});
