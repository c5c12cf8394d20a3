import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { checkerOf, sourceReportText } from '../../check/check-source.js';
import { readSource, whyNoGame } from '../source.js';

const units = (pixels) => pixels * 9525;
const frame = (x, y, width, height, turn = '', more = '') =>
  `<a:xfrm ${turn}><a:off x="${units(x)}" y="${units(y)}"/><a:ext cx="${units(width)}" cy="${units(height)}"/>${more}</a:xfrm>`;
const LINE = '<a:prstGeom prst="straightConnector1"/><a:ln><a:headEnd type="arrow"/><a:tailEnd type="arrow"/></a:ln>';
const BOX = '<a:prstGeom prst="rect"/><a:solidFill/>';

/** Each is x, y, width, height, look, text and turn. The Shed lies north of the Pier, and the Reef east of the Shed. */
const MAP = [
  [0, 0, 100, 60, BOX, 'Boat\nShed\nItem: Rope'],
  [200, 0, 100, 60, BOX, 'Reef\nVillain'],
  [100, 30, 100, 0, LINE],
  [120, 0, 60, 25, '', 'East'],
  [5, 105, 90, 0, LINE, '', 'rot="5400000"'],
  [55, 90, 60, 25, '', 'North'],
  [0, 150, 100, 60, BOX, 'Pier (start)'],
];
const STORY = 'Storyboard: collect every item.';

const paragraph = (text, more = '') => `<w:p><w:r><w:t>${text}</w:t>${more}</w:r></w:p>`;
const anchor = ([x, y, width, height, look, text = '', turn], top = 0) =>
  `<wp:anchor><wp:positionH relativeFrom="column"><wp:posOffset>${units(x)}</wp:posOffset></wp:positionH>
  <wp:positionV relativeFrom="paragraph"><wp:posOffset>${units(y - top)}</wp:posOffset></wp:positionV>
  <wps:wsp><wps:spPr>${frame(7, 7, width, height, turn)}${look}</wps:spPr>
  <wps:txbx><w:txbxContent>${text
    .split('\n')
    .map((line) => paragraph(line))
    .join('')}</w:txbxContent></wps:txbx></wps:wsp></wp:anchor>`;
const anchored = (shapes, top) => paragraph('', shapes.map((shape) => anchor(shape, top)).join(''));
const zip = (parts) => zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
const word = (...body) =>
  zip({ 'word/document.xml': `<w:document><w:body>${paragraph(STORY)}${body.join('')}</w:body></w:document>` });

const shape = ([x, y, width, height, look, text = '', turn]) =>
  `<p:sp><p:spPr>${frame(x, y, width, height, turn)}${look}</p:spPr><p:txBody>${text
    .split('\n')
    .map((line) => `<a:p><a:r><a:t>${line}</a:t></a:r></a:p>`)
    .join('')}</p:txBody></p:sp>`;
/** The parts are numbered against the order in which the slides are shown. */
const deck = (...slides) =>
  zip({
    'ppt/presentation.xml': `<p:presentation>${slides.map((_, at) => `<p:sldId id="25${at}" r:id="r${at}"/>`).join('')}</p:presentation>`,
    'ppt/_rels/presentation.xml.rels': `<Relationships>${slides.map((_, at) => `<Relationship Id="r${at}" Target="slides/slide${900 - at}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(
      slides.map((xml, at) => [
        `ppt/slides/slide${900 - at}.xml`,
        `<p:sld><p:cSld><p:spTree>${xml}</p:spTree></p:cSld></p:sld>`,
      ]),
    ),
  });
const TITLE = shape([0, 0, 500, 50, '', STORY]);

async function check(bytes) {
  const source = await readSource(bytes, 'design');
  const report = (await checkerOf(source))({}, {});
  const exits = report.draft.rooms.flatMap(({ name, exits }) => exits.map((it) => `${name} ${it.direction} ${it.to}`));
  return {
    verdict: report.verdict,
    exits: exits.sort(),
    source,
    text: sourceReportText(report, 'design', source.text),
  };
}
const EXITS = ['Boat Shed east Reef', 'Boat Shed south Pier', 'Pier north Boat Shed', 'Reef west Boat Shed'];

describe('a map of shapes', () => {
  const halved = `<a:chOff x="0" y="0"/><a:chExt cx="${units(50)}" cy="${units(30)}"/>`;
  const group = `<p:grpSp><p:grpSpPr>${frame(0, 150, 100, 60, '', halved)}</p:grpSpPr>${shape([0, 0, 50, 30, BOX, 'Pier (start)'])}</p:grpSp>`;
  test.each([
    ['in one paragraph', word(anchored(MAP))],
    ['on a slide', deck(TITLE, MAP.map(shape).join(''))],
    ['with a scaled group', deck(TITLE, MAP.slice(0, -1).map(shape).join('') + group)],
    ['with a block arrow', word(anchored(MAP.with(2, [100, 20, 100, 20, '<a:prstGeom prst="leftRightArrow"/>'])))],
  ])('%s is read', async (_, bytes) => {
    expect(await check(bytes)).toMatchObject({ verdict: 'sound', exits: EXITS });
  });

  test('over several paragraphs is fitted together, and is a guess', async () => {
    const spread = word(anchored(MAP.slice(0, -1)), paragraph('').repeat(4), anchored(MAP.slice(-1), 150));
    expect(await check(spread)).toMatchObject({ verdict: 'undecided', exits: EXITS });
  });

  test('does not swallow the steps that follow it', async () => {
    const { source } = await check(word(anchored(MAP), paragraph('    Output: Welcome')));
    expect(source.draft.rooms.flatMap(({ exits }) => exits)).toHaveLength(4);
  });
});

describe('shapes that are not read as a map', () => {
  const steps = MAP.filter(([, , , , look]) => look).map((it, at) =>
    it[4] === BOX ? it.with(5, `Do step ${at}`) : it,
  );

  test('are said to be unread', async () => {
    const { exits, text } = await check(word(paragraph('Rooms: Pier, Shed'), anchored(steps)));
    expect(exits).toEqual([]);
    expect(text).toMatch(/not read: +the picture or drawing at line 3\n +If one is the map/);
  });

  test('are said to be unread where there is nothing else', async () => {
    expect(whyNoGame(await readSource(word(anchored(steps)))).message).toMatch(
      /could not read its pictures or drawings/,
    );
  });
});

test('slides come in the order in which they are shown, up to a limit', async () => {
  expect((await readSource(deck(TITLE, shape([0, 0, 9, 9, '', 'Last'])))).text).toMatch(/^Storyboard.*\n+Last/);
  await expect(readSource(deck(...Array(101).fill(TITLE)))).rejects.toThrow(/limit of 100 slides/);
  await expect(readSource(deck('<p:sp>'))).rejects.toThrow(/damaged/);
});
