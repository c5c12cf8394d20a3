/** Measures `roomwright check` as a whole process: on the bundled games, on generated families, and beside SPIN. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAIN, median, millisecondsOverNode, type Result, runNode, type Suite } from '../measure.js';
import { design, type Size } from '../proof/families.js';
import { hasSpin, verify } from '../proof/spin.js';
import { toPromela } from '../proof/to-promela.js';
import { toYaml } from '../proof/to-yaml.js';

const SEEDS = [1, 2, 3, 4, 5];
const MOST_MEGABYTES = 1000;
/** The limit is long, so that a slow machine shows how far it misses a target. */
const OPTIONS = ['--format', 'json', '--time-limit', '300'];

/** Each family, with the seconds within which its median must be proved. */
const FAMILIES: readonly [name: string, size: Size, seconds: number][] = [
  ['collect, 1,000 rooms, 200 items', { rooms: 1000, treasures: 200 }, 2],
  ['locks, 200 rooms, 40 keys, 30 treasures', { rooms: 200, keys: 40, treasures: 30, chutes: 4 }, 3],
  ['locks, 1,000 rooms, 100 keys, 100 treasures', { rooms: 1000, keys: 100, treasures: 100, chutes: 10 }, 15],
  ['rpg, 120 rooms', { rooms: 120, keys: 16, treasures: 12, chutes: 3, perils: 6 }, 8],
  ['drop, 30 rooms, 8 items', { rooms: 30, keys: 4, treasures: 4, chutes: 1, allowDrop: true }, 2],
];

/** Sizes that SPIN can finish, with how many times faster the proof must be, if more than once. */
const BESIDE_SPIN: readonly [name: string, size: Size, times?: number][] = [
  ['collect, 60 rooms, 18 items', { rooms: 60, treasures: 18 }, 20],
  ['locks, 60 rooms, 10 keys, 8 treasures', { rooms: 60, keys: 10, treasures: 8, chutes: 2 }],
  ['rpg, 30 rooms', { rooms: 30, keys: 4, treasures: 4, chutes: 1, perils: 2 }],
  ['drop, 16 rooms, 4 items', { rooms: 16, keys: 2, treasures: 2, chutes: 1, allowDrop: true }],
];

/** One finished proof. */
interface Proved {
  readonly seconds: number;
  readonly megabytes: number;
  readonly states: bigint;
}

export const suite: Suite = function* (folder) {
  for (const game of ['dragon', 'timeline']) {
    const extra = millisecondsOverNode(folder, ['check', game]);
    yield { name: game, measured: `${extra.toFixed(0)} ms over node -e 0`, target: '200 ms', met: extra <= 200 };
  }
  const showcase = SEEDS.map(() => prove(folder, 'showcase'));
  yield within(5, 'showcase', showcase);
  for (const [name, size, seconds] of FAMILIES) {
    const proofs = SEEDS.map((seed) => proveGenerated(folder, size, seed));
    yield within(seconds, name, proofs);
  }
  yield* besideSpin(folder);
};

/** Each family that is wanted, beside SPIN. */
export function* besideSpin(folder: string, isWanted = (_name: string) => true): Generator<Result> {
  for (const [name, size, times = 1] of BESIDE_SPIN) if (isWanted(name)) yield race(folder, name, size, times);
}

function within(seconds: number, name: string, proofs: readonly Proved[]): Result {
  const met = medianSeconds(proofs) <= seconds && proofs.every(({ megabytes }) => megabytes < MOST_MEGABYTES);
  return { name, measured: describe(proofs), target: `${seconds} s, 1 GB`, met };
}

function race(folder: string, name: string, size: Size, times: number): Result {
  const proofs = SEEDS.map((seed) => proveGenerated(folder, size, seed));
  if (!hasSpin()) return { name, measured: `${describe(proofs)}; spin or cc is not installed` };
  const verifications = SEEDS.map((seed, at) => {
    const { states } = proofs[at] as Proved;
    const verification = verify(folder, toPromela(design(size, seed)), states);
    if (verification.states === states) return verification;
    throw new Error(`${name}, seed ${seed}: SPIN counts ${verification.states} states, and the proof ${states}`);
  });
  const ratio = medianSeconds(verifications) / medianSeconds(proofs);
  const spin = `SPIN ${medianSeconds(verifications).toFixed(2)} s, ${ratio.toFixed(1)} times as long, same states`;
  const measured = `${describe(proofs)}; ${spin}`;
  return { name, measured, target: times === 1 ? 'faster' : `${times} times`, met: ratio >= times };
}

function proveGenerated(folder: string, size: Size, seed: number): Proved {
  writeFileSync(join(folder, 'game.yaml'), toYaml(design(size, seed)));
  return prove(folder, 'game.yaml');
}

/** Checks a game, and makes sure that the proof finished, with a walkthrough. */
function prove(folder: string, game: string): Proved {
  const { seconds, megabytes, outputFile } = runNode(folder, [MAIN, 'check', game, ...OPTIONS]);
  const [report] = JSON.parse(readFileSync(outputFile, 'utf8')).reports;
  if (report.gaveUp || report.verdict === 'undecided' || !report.walkthroughs?.length) {
    throw new Error(`The proof of ${game} did not finish with a walkthrough: ${report.verdict}`);
  }
  return { seconds, megabytes, states: BigInt(report.states) };
}

function medianSeconds(runs: readonly { readonly seconds: number }[]): number {
  return median(runs.map(({ seconds }) => seconds));
}

function describe(proofs: readonly Proved[]): string {
  const counts = proofs.map(({ states }) => Number(states));
  const states = new Set([Math.min(...counts), Math.max(...counts)].map((count) => count.toExponential(0)));
  return [
    `median ${medianSeconds(proofs).toFixed(2)} s`,
    `worst ${Math.max(...proofs.map(({ seconds }) => seconds)).toFixed(2)} s`,
    `${Math.max(...proofs.map(({ megabytes }) => megabytes)).toFixed(0)} MB`,
    `${[...states].join(' to ').replaceAll('+', '')} states`,
  ].join(', ');
}
