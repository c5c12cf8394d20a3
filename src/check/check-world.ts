/**
 * Checks a game. One search proves what can happen; the finders in `holes/` turn what it proved
 * into findings; `needs/` says why; and `mend.ts` tries each fix before it is called checked.
 */
import type { World } from '../world/world.js';
import { deadEndHoles } from './holes/dead-ends.js';
import { gather, type Hole } from './holes/hole.js';
import { findSoftLocks } from './holes/soft-locks.js';
import { unreachedHoles } from './holes/unreached.js';
import { unwinnableHoles } from './holes/unwinnable.js';
import { type Inquiry, inquire } from './inquiry.js';
import { exitMark } from './mend.js';
import { confirmed, startOf } from './play-out.js';
import { type CheckOptions, hasSeverity, type Report, verdictOf, type Walkthrough } from './report.js';
import { type Proof, Searcher } from './searcher.js';
import { summarise } from './summary.js';
import { refuseEndless, survey } from './survey.js';

/**
 * Proves a game and reports its holes. When `shouldStop` or the memory ends the proof early, the
 * report holds what was found by then, and is never `sound`. Throws an `InputError` for a game in
 * which `enter` rules can pass the player on for ever.
 */
export function checkWorld(world: World, options: CheckOptions = {}): Report {
  const searcher = new Searcher(options);
  const proof = searcher.prove(world);
  refuseEndless(proof);
  const inquiry = inquire(searcher, survey(searcher, proof));
  const unwinnable = unwinnableHoles(inquiry);
  const { softLocks, untraced, untold } = findSoftLocks(inquiry);
  const holes = [
    ...unwinnable,
    ...softLocks.map(({ hole }) => hole),
    ...mapHolesWithFixes(inquiry),
    ...(proof.found.gaveUp ? [] : [...deadEndHoles(inquiry, softLocks), ...unreachedHoles(inquiry)]),
  ];
  const findings = gather(holes, world.allow);
  // A soft lock that was not traced must not leave the game looking sound.
  const isCutShort = untraced > 0 && !world.allow.includes('soft-lock') && !hasSeverity(findings, 'error');
  const gaveUp = searcher.gaveUp ?? (isCutShort ? searcher.shortage : undefined);
  const results = proof.found.origins.map(({ winnable }) => winnable);
  const isUnwinnable = unwinnable.length > 0;
  const report = {
    verdict: verdictOf(findings, !gaveUp),
    winnable: isUnwinnable ? false : results.includes(null) ? null : true,
    states: String(proof.found.states),
    walkthroughs: walkthroughsOf(proof),
    findings,
    ...(gaveUp && { gaveUp }),
  };
  return { ...report, summary: summarise(world, report, untold) };
}

function walkthroughsOf(proof: Proof): Walkthrough[] {
  return proof.found.origins.flatMap(({ walkthrough: actions, shortest }, origin) =>
    actions
      ? [{ start: startOf(proof, { origin }), commands: confirmed(proof, { origin, actions }, 'won'), shortest }]
      : [],
  );
}

function mapHolesWithFixes({ mapHoles, mender }: Inquiry): Hole[] {
  return mapHoles.map(({ edit, ...hole }) => ({ ...hole, ...mender.offer(edit, exitMark(hole.code, hole.exit)) }));
}
