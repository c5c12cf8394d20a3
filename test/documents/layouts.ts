/** Texts and layouts to write documents from. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { ROOT } from '../cli.js';

/** Every draft among the fixtures, by its name. */
export const TEXTS = new Map(
  ['test/fixtures/drafts', 'test/fixtures/documents'].flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((name) => /\.(?:py|txt|md|pseudo)$/.test(name))
      .map((name) => [name, readFileSync(join(ROOT, folder, name), 'utf8')]),
  ),
);

/** Measures are in points. Indents are typed, or are each paragraph's `margins`, or come from named `styles`. */
const LAYOUT = fc.record(
  {
    font: fc.constantFrom('Liberation Serif', 'Liberation Sans', 'Liberation Mono', 'DejaVu Sans', 'DejaVu Sans Mono'),
    size: fc.constantFrom(10, 11, 12, 14),
    paper: fc.constantFrom([612, 792], [595, 842]),
    margins: fc.constantFrom([72, 72], [36, 36], [57, 57], [90, 90], [108, 54], [54, 100]),
    top: fc.constantFrom(40, 57, 72),
    spacing: fc.constantFrom(0, 0, 8),
    indents: fc.constantFrom('spaces', 'tabs', 'margins', 'styles'),
    hasHeader: fc.boolean(),
    hasBorders: fc.boolean(),
    isTagged: fc.boolean(),
  },
  { noNullPrototype: true },
);

/** A document for each name, each in a layout of its own. */
export function laidOut(names, seed) {
  const layouts = fc.sample(fc.noBias(LAYOUT), { seed, numRuns: names.length });
  return names.map((name, at) => ({ name, text: TEXTS.get(name), layout: layouts[at] }));
}
