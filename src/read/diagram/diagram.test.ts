import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arrow, both, box, compressed, drawio, HARBOUR, png, svg } from '../../../test/diagrams.js';
import { checkFile } from '../../check/check-source.js';
import { InputError } from '../../world/source.js';
import { readSource } from '../source.js';
import { diagramText } from './diagram.js';

const textOf = (file) => diagramText(Buffer.from(file));
/** The listing, a room to an entry. */
const rooms = (cells) =>
  textOf(drawio(cells))
    .replace(/\n {4}/g, ' | ')
    .replaceAll('Room: ', '')
    .split('\n')
    .slice(1, -1);

const HARBOUR_ROOMS = [
  'Shed | item: Rope | south: Pier | east: Reef',
  'Reef [villain] | west: Shed',
  'Pier [start] | north: Shed',
];
const PAIR = [box('Shed\nItem: Rope', 0, 0), box('Pier (start)', 0, 150)];

describe('every form of file gives the same map', () => {
  const plain = drawio(HARBOUR);
  test('plain', () => expect(rooms(HARBOUR)).toEqual(HARBOUR_ROOMS));
  test.each([
    ['compressed', drawio(HARBOUR, compressed)],
    ['a bare model', plain.replace(/<\/?(?:mxfile|diagram)[^>]*>/g, '')],
    ['with a mark and a declaration', `\ufeff<?xml version="1.0"?>\r\n${plain}`],
    ['in UTF-16', Buffer.from(`\ufeff${plain}`, 'utf16le')],
    ['a PNG', png(plain)],
    ['a PNG of a compressed page', png(drawio(HARBOUR, compressed))],
    ['a PNG with a compressed chunk', png(plain, 'zTXt')],
    ['an SVG', svg(plain)],
    ['an SVG of a compressed page', svg(drawio(HARBOUR, compressed))],
    [
      'behind other pages',
      drawio({ Notes: [box('Ideas', 0, 0)], Example: [...PAIR, both('Pier', 'Shed')], Map: HARBOUR }),
    ],
  ])('%s', (_, file) => expect(textOf(file)).toBe(textOf(plain)));

  test.each(['map.drawio', 'map.drawio.xml', ''])('as text named "%s"', async (name) => {
    expect((await readSource(plain, name)).draft.rooms).toHaveLength(3);
  });
});

test.each([
  ['a picture', png('nothing')],
  ['a drawing', '<svg><g/></svg>'],
  ['other XML', '<rooms/>'],
])('%s with no diagram in it is left to other readers', (_, file) => expect(textOf(file)).toBeUndefined());

describe('what a box says', () => {
  const read = (text) =>
    rooms(
      [box(text, 0, 0, { id: 'a' }), ...HARBOUR, both('a', 'Pier', 'up')].with(0, box(text, -200, 150, { id: 'a' })),
    )[2];
  test.each([
    ['<b>Net&nbsp;Loft</b><div><br></div><div>Item: <i>Oar</i></div>', 'Net Loft | item: Oar'],
    ['Net Loft (Item: Oar)', 'Net Loft | item: Oar'],
    ['Net Loft ITEM: Oar, Tar', 'Net Loft | item: Oar | item: Tar'],
    ['Room 4\nNet Loft\nItem:\nOar', 'Net Loft | item: Oar'],
    ['&lt;Net Loft&gt;<br>&lt;Oar&gt;<br>room4 (1, 2)', 'Net Loft | item: Oar [guessed]'],
    ['Net Loft\nItem: TODO', 'Net Loft'],
    ['Net Loft\nNo item', 'Net Loft'],
    ['START\nNet Loft', 'Net Loft [start]'],
    ['Villain: Crab\nNet Loft', 'Net Loft [villain]'],
    ['Shed', 'Shed (2)'],
  ])('%j', (text, room) => expect(read(text)).toBe(`${room} | up: Pier`));

  test('text that lies on an empty box is that box’s', () => {
    const text = { style: 'text', width: 60, height: 20 };
    const cells = [box('', 0, 0, { id: 'a' }), box('Item: Rope', 20, 35, text), box('Shed', 20, 5, text), PAIR[1]];
    expect(rooms([...cells, both('Pier', 'a', 'north')])[0]).toBe('Shed | item: Rope | south: Pier');
  });

  test('text beside a box is a guess, and a title and a frame are no rooms', () => {
    const beside = box('Item: Oar', 105, 20, { style: 'text', width: 50, height: 20 });
    const around = [box('Harbour', -300, -300, { width: 900, height: 900 }), box('My map', 0, -200, { style: 'text' })];
    const cells = [box('Shed', 0, 0), ...HARBOUR.slice(1), beside, ...around];
    expect(rooms(cells)).toEqual(HARBOUR_ROOMS.with(0, HARBOUR_ROOMS[0].replace('Rope', 'Oar [room guessed]')));
  });
});

describe('an exit', () => {
  const exits = (...cells) => rooms([...PAIR, ...cells]).map((room) => room.split(' | ').at(-1));
  const group = box('', 50, 60, { style: 'group', id: 'g' });
  const [SOUTH, NORTH] = ['south: Pier', 'north: Shed'];
  test.each([
    [
      'a label against the layout',
      [arrow('Pier', 'Shed', 'Go East'), arrow('Shed', 'Pier', 'W')],
      'west: Pier',
      'east: Shed',
    ],
    ['two labels in either order', [arrow('Pier', 'Shed', 'South/North')], SOUTH, NORTH],
    ['one head', [arrow('Pier', 'Shed', 'north')], `${SOUTH} [way back guessed]`, NORTH],
    ['no label', [both('Pier', 'Shed')], `${SOUTH} [direction guessed]`, `${NORTH} [direction guessed]`],
    ['a label beside it', [both('Pier', 'Shed'), box('South', 60, 90, { style: 'text', height: 20 })], SOUTH, NORTH],
    [
      'loose ends that touch, in a group',
      [group, arrow([0, 90], [0, 0], 'go north', { parent: 'g' }), arrow([9, 0], [9, 90], 'go south', { parent: 'g' })],
      SOUTH,
      NORTH,
    ],
    [
      'loose ends that fall short',
      [both([50, 125], [50, 85], 'N')],
      `${SOUTH} [link guessed]`,
      `${NORTH} [link guessed]`,
    ],
    [
      'an arrow from the palette',
      [box('north', 30, 62, { style: 'shape=doubleArrow;direction=north', width: 40, height: 86 })],
      SOUTH,
      NORTH,
    ],
  ])('with %s', (_, cells, ...expected) => expect(exits(...cells)).toEqual(expected));

  test('is one-way where the other ways back are drawn', () => {
    const pairs = ['Pier Shed', 'Shed Pier', 'Shed Reef', 'Reef Shed', 'Pier Cove'].map((it) =>
      arrow(...it.split(' ')),
    );
    expect(rooms([...HARBOUR.slice(0, 3), box('Cove\nItem: Oar', 200, 150), ...pairs]).at(-1)).toBe('Cove | item: Oar');
  });

  test('never takes a direction that its room already has', () => {
    const hall = [box('Loft', 0, 0), box('Shed', 200, 0), box('Hall', 0, 150, { width: 300 })];
    const [, , listed] = rooms([...hall, both('Hall', 'Loft'), both('Hall', 'Shed')]);
    expect(listed).toMatch(/^Hall \| north: Loft .* \| north(?:east|west): Shed \[direction guessed\]$/);
  });

  test('is guessed through each shared wall of a floor plan', () => {
    expect(rooms([box('Shed', 0, 0), box('Loft', 100, 0), box('Cove', 200, 60)])).toEqual([
      'Shed | east: Loft [link and direction guessed]',
      'Loft | west: Shed [link and direction guessed]',
      'Cove',
      'Not placed: Cove, which no arrow joins to a room',
    ]);
  });
});

describe('an item’s name has none of the words that announce it', () => {
  const shed = (text) => rooms([box(`Shed\n${text}`, 0, 0), PAIR[1], both('Pier', 'Shed', 'north')])[0];
  test.each([
    '(item location: Hat)',
    'Item name: Hat',
    'Item to collect: Hat',
    'Room item: Hat',
    'Item location:\nHat',
    'Item: TODO: Hat',
    'Item: TODO Hat',
    'TODO item: Hat',
    'Item: <item name> Hat',
    'Item name Hat',
    'Item: Hat here',
  ])('%s', (text) => expect(shed(text)).toBe('Shed | item: Hat | south: Pier'));

  test.each(['Name Tag', 'name tag', 'Room Key', 'Potion No 9', 'the Hat'])('but %s is a name', (name) =>
    expect(shed(`Item: ${name}`)).toBe(`Shed | item: ${name} | south: Pier`),
  );
});

describe('a bare name in a box', () => {
  const cells = [
    box('Shed\nRope', 0, 0),
    box('Reef\nEel', 200, 0),
    box('Pier', 0, 150),
    both('Pier', 'Shed', 'north'),
    both('Shed', 'Reef', 'east'),
  ];
  const read = async (story) => {
    const { draft } = await readSource(`${textOf(drawio(cells))}\nStoryboard\n${story}`);
    return [draft.villain?.value, ...draft.rooms.flatMap(({ items }) => items.map(({ name }) => name))];
  };
  test.each(['The villain is a giant eel.', 'Villain: Eel', 'Villain\nThe Eel guards the way out.'])(
    'is the villain where the story says: %s',
    async (story) => expect(await read(story)).toEqual(['Reef', 'Rope']),
  );

  test('stays an item where the story only asks for it', async () => {
    expect(await read('Find the rope before the villain finds you.')).toEqual([undefined, 'Rope', 'Eel']);
  });
});

describe('no error and no sound verdict rests on a guess', () => {
  const STORY = '\nStoryboard\nCollect all the items to win.';
  const report = (cells, story = STORY) => checkFile(textOf(drawio(cells)) + story);
  const behind = [...HARBOUR, box('Cove\nItem: Oar', 400, 0)];

  test('with no guess, a map is sound or has holes', async () => {
    expect(await report(HARBOUR)).toMatchObject({ verdict: 'sound', findings: [], checklist: [] });
    expect(await report([...behind, both('Reef', 'Cove', 'east')])).toMatchObject({ verdict: 'has-holes' });
  });

  test('whether it can be won does not rest on directions', async () => {
    const { verdict, winnable, assumed } = await report(HARBOUR.with(4, both('Shed', 'Reef')));
    expect([verdict, winnable]).toEqual(['undecided', true]);
    expect(assumed.guesses).toEqual(['From the layout, I guessed that east from Shed is Reef.']);
    expect(await report([...behind, arrow('Reef', 'Cove')])).toMatchObject({ verdict: 'has-holes', winnable: false });
  });

  test.each([
    ['a way back', HARBOUR.with(3, arrow('Pier', 'Shed', 'north'))],
    ['a link', [...behind, both([330, 30], [370, 30], 'east')]],
    ['an item', [...HARBOUR.with(0, box('Shed\nRope', 0, 0)), box('Cove\nOar', 400, 0), both('Reef', 'Cove', 'east')]],
    ['a room with no arrow', behind],
    ['an arrow to nowhere', [...behind, both('Reef', 'Cove', 'east'), arrow('Pier', [900, 900])]],
    ['words on an arrow', HARBOUR.with(4, both('Shed', 'Reef', 'locked'))],
    ['a lock in a box', HARBOUR.with(1, box('Reef\nVillain\n(locked by night)', 200, 0))],
    ['an odd box with no arrow', [...HARBOUR, box('Cove\nOar', 500, 0, { width: 30 })]],
    ['the win, with no story', [...behind, both('Reef', 'Cove', 'east')], ''],
    ['a second map', { Old: HARBOUR, New: [...PAIR, both('Pier', 'Shed')] }],
  ])('%s', async (_, cells, story) => {
    expect(await report(cells, story)).toMatchObject({ verdict: 'undecided', winnable: null });
  });
});

test('any map on a grid reads back, wherever its boxes stray and whichever way its arrows were drawn', async () => {
  const jitter = fc.integer({ min: -20, max: 20 });
  const cell = fc.record({
    dx: jitter,
    dy: jitter,
    east: fc.boolean(),
    isFlipped: fc.boolean(),
    isLabelled: fc.boolean(),
  });
  const readsBack = async (grid) => {
    const name = (at) => `Cave ${'ABCDEFGHI'[at]}`;
    const expected = [];
    const cells = grid.flatMap(({ dx, dy, east, isFlipped, isLabelled }, at) => {
      const join = (to, there, back) => {
        expected.push(`${name(at)} ${there} ${name(to)}`, `${name(to)} ${back} ${name(at)}`);
        return both(...(isFlipped ? [to, at] : [at, to]).map(name), isLabelled ? there : '');
      };
      const links = [at < 6 && join(at + 3, 'south', 'north'), at % 3 < 2 && east && join(at + 1, 'east', 'west')];
      return [box(name(at), (at % 3) * 200 + dx, Math.floor(at / 3) * 150 + dy), ...links.filter(Boolean)];
    });
    const { draft } = await readSource(Buffer.from(drawio(cells, compressed)));
    const read = draft.rooms.flatMap((room) =>
      room.exits.map(({ direction, to }) => `${room.name} ${direction} ${to}`),
    );
    expect(read.sort()).toEqual(expected.sort());
  };
  await fc.assert(fc.asyncProperty(fc.array(cell, { minLength: 9, maxLength: 9 }), readsBack), {
    seed: 1,
    numRuns: 60,
  });
});

describe('is refused', () => {
  const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const decision = [box('Is it valid?', 0, 0, { style: 'rhombus' }), box('Move', 0, 150), arrow('Is it valid', 'Move')];
  const blank = [
    box('Room 1\n(Start room)', 0, 0),
    box('&lt;Room2 Name&gt;\nItem: TODO', 0, 150, { id: 'b' }),
    both('Room 1', 'b'),
  ];
  test.each([
    ['a flowchart', drawio(decision), /flowchart.*type its steps/],
    ['a template that was never filled in', drawio({ Map: blank, Example: HARBOUR }), /no map in this diagram/],
    ['a file that is cut short', drawio(HARBOUR).slice(0, -30), /diagram is damaged/],
    ['a page that is not base 64', drawio(HARBOUR, () => '!!'), /diagram is damaged/],
    ['an entity of its own', drawio(HARBOUR).replace('Rope', '&rope;'), /diagram is damaged/],
    [
      'a page that unpacks too far',
      drawio([' '.repeat(6_000_000)], compressed),
      /unpacks to more than the limit of 16 MB/,
    ],
    ['too many shapes', drawio(many(2000, () => '<mxCell/>')), /limit of 2,000 shapes/],
    ['too many rooms', drawio(many(201, (at) => box(`Cave ${at}`, at * 200, 0))), /limit of 200 rooms/],
    ['too many pages', drawio(Object.fromEntries(many(21, (at) => [at, []]))), /limit of 20 pages/],
    ['markup that nests too deep', `<mxfile>${'<a>'.repeat(300)}`, /^the diagram nests deeper than the limit/],
  ])('%s', (_, file, message) => expect(() => textOf(file)).toThrow(message));
});

test('any damage to a diagram gives a listing, nothing or an InputError', () => {
  const files = [drawio(HARBOUR), drawio(HARBOUR, compressed), png(drawio(HARBOUR), 'zTXt'), svg(drawio(HARBOUR))];
  const survives = (file, at, byte) => {
    const bytes = Buffer.from(file);
    bytes[at % bytes.length] = byte;
    try {
      expect(diagramText(bytes) ?? 'Map').toMatch(/^Map/);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  };
  fc.assert(fc.property(fc.constantFrom(...files), fc.nat(), fc.nat(255), survives), { seed: 1, numRuns: 300 });
});
