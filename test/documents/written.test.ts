/** Documents that real programs wrote give the report of their text. `.ci/run` installs those programs. */
import { describe, expect, test } from 'vitest';
import { findChromium, findOnPath } from '../../scripts/chromium.js';
import { workspace } from '../cli.js';
import { gistOf } from './gist.js';
import { laidOut } from './layouts.js';
import { throughChromium, throughLibreOffice } from './writers.js';

const DRAFTS = [
  'mill.txt',
  'wrapped.txt',
  'ps02_clean_per_room.txt',
  'ps03_per_room_flat_missing_room.txt',
  'top-level.py',
  'py08_one_way_soft_lock.py',
];
const expected = new Map();

/** `unsure` counts the documents that cannot be read for certain. Each must say so, with no error and no proof. */
async function expectReportsOfText(documents, files, unsure = 0) {
  const doubted = [];
  for (const [at, { name, text, layout }] of documents.entries()) {
    if (!expected.has(name)) expected.set(name, await gistOf(text, { fileName: name }));
    const gist = await gistOf(files[at]);
    if (gist.linesInDoubt) doubted.push(gist.verdict);
    else expect.soft(gist, `${name} as ${JSON.stringify(layout)}`).toEqual(expected.get(name));
  }
  expect(doubted.filter((verdict) => verdict !== 'undecided')).toEqual([]);
  expect(doubted.length).toBeLessThanOrEqual(unsure);
}

describe.runIf(process.env.NEEDS_LIBREOFFICE || (findOnPath(['soffice']) && findChromium()))(
  'a draft reads like its text',
  () => {
    test.each([
      ['pdf', [...DRAFTS, ...DRAFTS, ...DRAFTS]],
      ['docx', DRAFTS],
      ['odt', DRAFTS],
      ['rtf', DRAFTS],
    ])(
      'as LibreOffice writes it to %s',
      async (format, names) => {
        const documents = laidOut(names, 1);
        await expectReportsOfText(documents, throughLibreOffice(documents, format, workspace().folder));
      },
      300_000,
    );

    test('as Chromium prints it', async () => {
      const documents = laidOut([...DRAFTS, ...DRAFTS, ...DRAFTS], 2);
      // In one, a long word wraps away from its tabs, which leave no mark.
      await expectReportsOfText(documents, await throughChromium(documents), 1);
    }, 300_000);
  },
);
