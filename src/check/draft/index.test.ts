import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anyDraft, guess, sketch, sure, withItems } from '../../../test/draft-sketch.js';
import { flatFindings } from '../../world/finding.js';
import { checkDraft } from './index.js';

const SOUND = { Hall: 'north>Lair, east>Shed', Shed: 'west>Hall, axe' };
const ONE_WAY = { Hall: 'east>Shed, gem', Shed: 'north>Lair' };

/** Each cause as "severity code", with its consequences' codes in brackets. */
const outline = ({ findings }) =>
  findings.map(({ severity, code, consequences }) =>
    [severity, code, ...(consequences.length > 0 ? [`[${consequences.map((each) => each.code).join(' ')}]`] : [])].join(
      ' ',
    ),
  );
const fault = (code, severity, more = {}) => ({ code, severity, message: code, line: 50, consequences: [], ...more });

describe('the proof of a draft', () => {
  test('a sound draft gets a walkthrough in the student’s own names', () => {
    expect(checkDraft(sketch(SOUND))).toMatchObject({
      verdict: 'sound',
      winnable: true,
      findings: [],
      walkthroughs: [{ start: 'Hall', commands: ['go east', 'get axe', 'go west', 'go north'] }],
      assumed: { start: 'Hall', villain: 'Lair', needed: 1 },
    });
  });

  test('a change to the map is worded by the reader, and is checked on the map unless it is Python', () => {
    expect(checkDraft(sketch(ONE_WAY)).findings[0].checked).toBeUndefined();
    const report = checkDraft(sketch(ONE_WAY, { notation: 'pseudocode' }));
    expect(outline(report)).toEqual(['error soft-lock [one-way-exit]']);
    expect(report.findings[0].fix).toBe('add-exit Shed west Hall\n(checked: this removes the soft lock)');
  });

  test('a win that asks for an exact number is lost by one pickup too many, which is said once', () => {
    const exact = { needed: sure(1), win: sure({ kind: 'villain-room', exactly: true }) };
    const report = checkDraft(sketch({ ...SOUND, Hall: `${SOUND.Hall}, gem` }, exact));
    expect(outline(report)).toEqual(['error soft-lock']);
    expect(report.findings[0].message).toBe('a player who collects more than 1 item can never win');
  });

  test('items that the win does not need get a note, and the draft is still sound', () => {
    const report = checkDraft(sketch({ ...SOUND, Hall: `${SOUND.Hall}, gem` }, { needed: sure(1) }));
    expect([report.verdict, ...outline(report)]).toEqual(['sound', 'note count-mismatch']);
  });

  test.each([
    [{ Hall: 'north>Lair, east>Shed+axe', Shed: 'west>Hall, axe' }, 'the Shed is behind a lock that never opens'],
    [{ Hall: 'north>Lair', Lair: 'axe' }, 'the axe lies in the Lair, where the game ends'],
    [{ Hall: 'north>Lair+Axe, axe' }, 'Axe is asked for, but no room holds it'],
    [{ Hall: 'up>Loft, down>Pit', Loft: 'north>Lair, gem', Pit: 'north>Lair, axe' }, 'nothing leads back from there'],
    [{ Hall: 'north>Lair, egg+hen, hen+egg' }, 'the player is never in the Hall with the'],
    [{ Hall: 'north>Liar', Liar: 'south>Hall' }, 'no exit leads to the Lair'],
  ])('a game that cannot be won is told what is in the way', (map, obstacle) => {
    const { winnable, findings } = checkDraft(sketch(map));
    expect(winnable).toBe(false);
    expect(flatFindings(findings).find(({ code }) => code === 'unwinnable').message).toContain(obstacle);
  });

  test('a start that is no room is an error', () => {
    const report = checkDraft(sketch(SOUND, { start: sure('hall') }));
    expect(outline(report)).toEqual(['error undefined-room']);
    expect([report.winnable, report.findings[0].label]).toEqual([false, 'did you mean "Hall"?']);
  });

  test('a missing win is an error with a map, and only a note without one', () => {
    const never = { win: sure({ kind: 'never' }) };
    expect(outline(checkDraft(sketch(SOUND, never)))).toEqual(['error no-win-condition [unwinnable]']);
    expect(checkDraft(sketch({}, never))).toMatchObject({ verdict: 'undecided', findings: [{ severity: 'note' }] });
  });

  test('a proof that is stopped decides nothing', () => {
    const rooms = Array.from({ length: 14 }, (_, n) => [`R${n}`, `east>R${n + 1}, west>R${n - 1}, gem ${n}`]);
    const draft = sketch({ ...Object.fromEntries(rooms), 'R-1': 'east>R0' }, { villain: sure('R14') });
    const report = checkDraft(draft, {}, { shouldStop: () => true });
    expect(report).toMatchObject({ verdict: 'undecided', winnable: null, gaveUp: 'time' });
  });
});

describe('the reader’s faults', () => {
  test('what follows from a fault is listed under it', () => {
    const lostExit = fault('bad-direction-key', 'error', { exit: { room: 'Shed', direction: 'west' } });
    expect(outline(checkDraft(sketch(ONE_WAY, { faults: [lostExit] })))).toEqual([
      'error bad-direction-key [soft-lock one-way-exit]',
    ]);
    const untypable = sketch(SOUND, { faults: [fault('item-cannot-be-typed', 'error', { item: 'axe' })] });
    expect(outline(checkDraft(withItems(untypable, { unobtainable: true })))).toEqual([
      'error item-cannot-be-typed [unwinnable count-mismatch unreachable-item]',
    ]);
  });

  test('an error in the code keeps a good map from being called winnable', () => {
    const resultOf = (more) => checkDraft(sketch(SOUND, { faults: [fault('no-prompt', 'error', more)] }));
    expect(resultOf({})).toMatchObject({ verdict: 'has-holes', winnable: null, walkthroughs: [] });
    expect(resultOf({ blocksEveryWin: true })).toMatchObject({ verdict: 'has-holes', winnable: false });
  });

  test('a count that only repeated pickups can reach is a warning, and the walkthrough shows how', () => {
    const report = checkDraft(withItems(sketch(SOUND, { needed: sure(2) }), { repeatable: true }));
    expect(outline(report)).toEqual(['warning count-mismatch']);
    expect(report.walkthroughs[0].commands).toEqual(['go east', 'get axe', 'get axe', 'go west', 'go north']);
  });

  test('a count is not called too high where a placeholder can be collected', () => {
    const report = checkDraft(sketch(SOUND, { needed: sure(2), faults: [fault('placeholder-item', 'warning')] }));
    expect(report).toMatchObject({ verdict: 'undecided', winnable: null });
  });
});

describe('honesty', () => {
  const DOUBTS = [
    ['the villain', { villain: guess('Lair') }],
    ['the count', { needed: guess(1) }],
    ['the start', { start: guess('Hall') }],
    ['the win', { win: guess({ kind: 'villain-room' }) }],
    ['the map', { mapIsComplete: false }],
  ];

  test.each(DOUBTS)('with a doubt about %s, an error becomes a question and there is no verdict', (_, doubt) => {
    const report = checkDraft(sketch(ONE_WAY, { ...doubt, notation: 'pseudocode' }));
    expect(report).toMatchObject({ verdict: 'undecided', winnable: null });
    expect(report.findings[0]).toMatchObject({ severity: 'warning', message: expect.stringMatching(/\?$/) });
    expect(report.findings[0].fix).not.toContain('checked');
    expect(checkDraft(sketch(SOUND, doubt))).toMatchObject({ verdict: 'undecided', winnable: null, findings: [] });
  });

  test('a correction removes the doubt', () => {
    expect(checkDraft(sketch(SOUND, { villain: guess('Shed') }), { villain: 'lair' }).winnable).not.toBeNull();
    expect(checkDraft(sketch(ONE_WAY, { needed: guess(1) }), { needed: 1 }).verdict).toBe('has-holes');
  });

  test('a misspelt room is an error whatever the count is', () => {
    const report = checkDraft(sketch({ ...SOUND, Hall: `${SOUND.Hall}, south>Moat` }, { needed: guess(1) }));
    expect(outline(report)).toEqual(['error undefined-room']);
  });

  test('nothing is said about winning where the win, or the place of each item, was not understood', () => {
    expect(checkDraft(sketch(SOUND, { win: undefined }))).toMatchObject({ winnable: null, findings: [] });
    const unplaced = sketch({ Hall: 'north>Lair' }, { needed: sure(3) });
    expect(checkDraft(unplaced)).toMatchObject({ winnable: null, findings: [] });
  });

  test('where moves were not understood, all that seems out of reach is one question, or none if that is most of it', () => {
    const outlineOf = (map) => outline(checkDraft(sketch(map, { mapIsComplete: false })));
    expect(outlineOf({ ...SOUND, Loft: '', Barn: '' })).toEqual(['warning unreachable-room [unreachable-room]']);
    expect(outlineOf({ Hall: 'north>Lair', Loft: '', Barn: '' })).toEqual([]);
  });

  test('whatever the draft, no report speaks of a game file, and an incomplete map gets no error from the proof', () => {
    fc.assert(
      fc.property(anyDraft(), (draft) => {
        const findings = flatFindings(checkDraft(draft).findings);
        const words = findings.flatMap(({ message, label = '', fix, why }) => [message, label, fix, why]).join('\n');
        expect(words).not.toMatch(/undefined|\brules?\b|carrying|oneWay|"[a-z]+:|Game Over|the {2}|\w_\d/);
        const doubtful = flatFindings(checkDraft({ ...draft, mapIsComplete: false }).findings);
        expect(doubtful.filter(({ severity, code }) => severity === 'error' && code !== 'no-win-condition')).toEqual(
          [],
        );
      }),
      { seed: 1, numRuns: 120 },
    );
  });
});
