/** Runs the suites in `bench/suites/`: all of them, or those named, as in `npm run bench -- battle`. */
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import type { Suite } from './measure.js';

const known = readdirSync(join(import.meta.dirname, 'suites')).map((file) => parse(file).name);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  const { suite } = (await import(`./suites/${name}.js`)) as { suite: Suite };
  const folder = mkdtempSync(join(tmpdir(), 'roomwright-bench-'));
  try {
    for await (const { name, measured, target, met } of suite(folder)) {
      const verdict = met === undefined ? '' : met ? ': met' : ': MISSED';
      console.log(`  ${name}: ${measured}${target ? ` (target ${target}${verdict})` : ''}`);
      if (met === false) process.exitCode = 1;
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
