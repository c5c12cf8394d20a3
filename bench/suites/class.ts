/** `class` as a whole process, with pages: on a zip of 200 submissions, and on one of ten times as many. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { MAIN, type Run, runNode, type Suite } from '../measure.js';

const STUDENTS = 200;
const TARGET = { seconds: 30, megabytes: 1000 };

/** Two runs differ by about this much, in time and in when garbage is collected. */
const NOISE = 1.1;
const LONGEST_RUN_SECONDS = 1800;

const GAME = join(import.meta.dirname, '../lighthouse.py');
const FIXTURES = join(import.meta.dirname, '../../test/fixtures/drafts');

/**
 * A download from Canvas. Every other student has the typical game, and the rest a short one in a zip of their own.
 * Every fourth has a design too, and each a picture. Nothing is cached between students, so copies will do.
 */
function downloadOf(students: number): Uint8Array {
  const fixtures = (pattern: RegExp): Uint8Array[] =>
    readdirSync(FIXTURES).flatMap((name) => (pattern.test(name) ? [readFileSync(join(FIXTURES, name))] : []));
  const [game, programs, designs] = [readFileSync(GAME), fixtures(/^py/), fixtures(/^ps/)];
  const picture = new Uint8Array(100_000);
  const files: Record<string, Uint8Array> = {};
  for (let student = 0; student < students; student++) {
    const name = (upload: number, file: string): string =>
      `student${student}_${1000 + student}_${10 * student + upload}_${file}`;
    if (student % 2 === 0) files[name(1, 'game.py')] = game;
    else files[name(1, 'work.zip')] = zipSync({ 'game.py': programs[(student >> 1) % programs.length] as Uint8Array });
    if (student % 4 === 0) files[name(2, 'design.txt')] = designs[(student >> 2) % designs.length] as Uint8Array;
    files[name(3, 'map.png')] = picture;
  }
  // Stored, so that the pictures take the room that real ones do.
  return zipSync(files, { level: 0 });
}

function checkClass(folder: string, students: number): Run {
  writeFileSync(join(folder, 'class.zip'), downloadOf(students));
  const pages = `pages${students}`;
  const args = [MAIN, 'class', 'class.zip', '--assignment', 'project-two', '-o', pages, '--format', 'json'];
  const run = runNode(folder, args, '', LONGEST_RUN_SECONDS * 1000);
  const rows: { verdict: string }[] = run.status === 0 ? JSON.parse(readFileSync(run.outputFile, 'utf8')).students : [];
  const isDecided = rows.filter(({ verdict }) => verdict === 'sound').length >= students / 2;
  if (!isDecided || readdirSync(join(folder, pages)).length !== students + 1) {
    throw new Error(`class did not decide the typical games, or did not write all ${students} pages`);
  }
  return run;
}

const describe = ({ seconds, cpuSeconds, megabytes }: Run): string =>
  `${seconds.toFixed(1)} s, processor ${cpuSeconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`;

/** The benchmark of `class`. */
export const suite: Suite = function* (folder) {
  const small = checkClass(folder, STUDENTS);
  yield {
    name: `a zip of ${STUDENTS} submissions, with pages`,
    measured: describe(small),
    target: `under ${TARGET.seconds} s and 1 GB`,
    met: small.seconds < TARGET.seconds && small.megabytes < TARGET.megabytes,
  };
  const large = checkClass(folder, 10 * STUDENTS);
  yield {
    name: 'ten times as many',
    measured: describe(large),
    target: 'ten times as long and no more memory, to within a tenth',
    met: large.seconds < 10 * NOISE * small.seconds && large.megabytes < NOISE * small.megabytes,
  };
};
