/** How long the pseudocode reader takes on a typical design, and that its time grows in step with the file. */
import { readFileSync } from 'node:fs';
import { readPseudocode } from '../../src/read/pseudocode/read.js';
import { median, type Result } from '../measure.js';

const TYPICAL = new URL('../../test/fixtures/drafts/ps02_clean_per_room.txt', import.meta.url);
const SMALL = 100_000;
const GROWTH = 8;

const OPENING = 'WHILE playing\n INPUT direction\n IF direction is valid\n  SET room TO the next room\n';

/** Each writes one more piece of a file of some awkward shape. */
const SHAPES: Readonly<Record<string, (at: number) => string>> = {
  'a branch for each room': (at) => ` ELSE IF room is "R${at}"\n  IF way is north\n   SET room TO "R${at + 1}"\n`,
  'no indentation': (at) => `While PLACE = R${at}\nIf NORTH set PLACE = R${at + 1}\nADD T${at} TO BAG\n`,
  'a map on one line': (at) => `"R${at}": {"north": "R${at + 1}", "item": "T${at}"}, `,
  'pickups in one block': () => '  ADD item TO inventory\n  PRINT "You win"\n',
  'unclosed quotes and brackets': () => `IF ${`'(a "[b {`.repeat(40)}\n`,
};

function fileOf(shape: (at: number) => string, length: number): string {
  let text = OPENING;
  for (let at = 0; text.length < length; at++) text += shape(at);
  return text;
}

function milliseconds(text: string, runs: number): number {
  const times = Array.from({ length: runs }, () => {
    const started = performance.now();
    readPseudocode(text);
    return performance.now() - started;
  });
  return median(times);
}

/** The reader alone, in this process. */
export function* suite(): Iterable<Result> {
  const typical = milliseconds(readFileSync(TYPICAL, 'utf8'), 501);
  yield { name: 'pseudocode: a design of 45 lines', measured: `${typical.toFixed(1)} ms` };
  for (const [name, shape] of Object.entries(SHAPES)) {
    const small = milliseconds(fileOf(shape, SMALL), 5);
    const large = milliseconds(fileOf(shape, SMALL * GROWTH), 3);
    yield {
      name: `pseudocode: 800 KB, ${name}`,
      measured: `${Math.round(large)} ms, ${(large / small).toFixed(1)} times as long as 100 KB`,
      target: `under ${2 * GROWTH} times`,
      met: large / small < 2 * GROWTH,
    };
  }
}
