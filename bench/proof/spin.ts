/** Runs the SPIN model checker on a Promela model, where it and a C compiler are installed. */
import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The longest play that SPIN's depth-first search may follow. */
const DEEPEST = 1_000_000;

/** What SPIN's verifier did. */
export interface Verification {
  /** The verifier's own time, without generating or compiling it. */
  readonly seconds: number;
  readonly states: bigint;
}

/** Whether `verify` can run here. */
export function hasSpin(): boolean {
  return spawnSync('spin', ['-V']).status === 0 && spawnSync('cc', ['--version']).status === 0;
}

/**
 * Has SPIN visit every state of the model. That is less than `check` does, which also works back
 * from the wins. Its hash table is sized for the `states` expected, to spare it growing one.
 */
export function verify(folder: string, model: string, states: bigint): Verification {
  writeFileSync(join(folder, 'game.pml'), model);
  execFileSync('spin', ['-a', 'game.pml'], { cwd: folder });
  const flags = ['-O2', '-w', '-DSAFETY', '-DNOREDUCE', '-DNOFAIR', '-DNOBOUNDCHECK'];
  execFileSync('cc', [...flags, '-o', 'pan', 'pan.c'], { cwd: folder });

  const sizes = [`-w${Math.ceil(Math.log2(Number(states)))}`, `-m${DEEPEST}`];
  const started = performance.now();
  const report = execFileSync(join(folder, 'pan'), ['-n', ...sizes], { cwd: folder, encoding: 'utf8' });
  const seconds = (performance.now() - started) / 1000;
  const stored = /([\d.e+]+) states, stored/.exec(report)?.[1];
  const isWhole = report.includes('errors: 0') && !/too small|not completed/.test(report);
  if (stored === undefined || !isWhole) throw new Error(`SPIN did not finish:\n${report}`);
  return { seconds, states: BigInt(Number(stored)) };
}
