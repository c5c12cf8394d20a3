/**
 * Counts how many freshly written documents give their text's report.
 * Usage: tsx test/documents/survey.ts SEED [FILE…]. With no files, it writes every draft among the fixtures.
 */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { gistOf } from './gist.js';
import { laidOut, TEXTS } from './layouts.js';
import { throughChromium, throughLibreOffice } from './writers.js';

/** A search is stopped by a count and not by the clock, so that one text always has one report. */
const MOST_TURNS = 4000;

const [seed, ...files] = process.argv.slice(2);
for (const file of files) TEXTS.set(file, readFileSync(file, 'utf8'));
const names = files.length > 0 ? files : [...TEXTS.keys()];
const folder = mkdtempSync(join(tmpdir(), 'roomwright-'));

function gist(content) {
  let turns = 0;
  return gistOf(content, { shouldStop: () => ++turns > MOST_TURNS }).catch(({ message }) => ({ refused: message }));
}

const expected = new Map();
for (const name of names) expected.set(name, await gist(TEXTS.get(name)));
const drafts = names.filter((name) => !expected.get(name).refused);

for (const [at, kind] of ['pdf', 'chromium', 'docx', 'odt'].entries()) {
  const documents = laidOut(drafts, Number(seed) + at);
  const written = kind === 'chromium' ? await throughChromium(documents) : throughLibreOffice(documents, kind, folder);
  const counts = { same: 0, asked: 0, different: 0 };
  for (const [index, { name, layout }] of documents.entries()) {
    const found = await gist(written[index]);
    const outcome = isDeepStrictEqual(found, expected.get(name)) ? 'same' : found.linesInDoubt ? 'asked' : 'different';
    counts[outcome]++;
    if (outcome === 'different') console.log(name, JSON.stringify({ layout, expected: expected.get(name), found }));
  }
  console.log(kind, counts);
}
rmSync(folder, { recursive: true });
