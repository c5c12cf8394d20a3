/**
 * Checks a game. One search proves what can happen; the finders in `holes/` turn what it proved
 * into holes; `needs/` says why; `mend.ts` tries each fix before it is called checked; and only then are they worded.
 */
import type { World } from '../world/world.js';
import { deadEndHoles } from './holes/dead-ends.js';
import { type GradedHole, gather, type Hole } from './holes/hole.js';
import { findShadows } from './holes/shadows.js';
import { findSoftLocks } from './holes/soft-locks.js';
import { unreachedHoles } from './holes/unreached.js';
import { unwinnableHoles } from './holes/unwinnable.js';
import { findingOf } from './holes/wording.js';
import { Mender } from './mend.js';
import { Blockers } from './needs/blocker.js';
import { Reachability } from './needs/reachability.js';
import { confirmed, startOf } from './play-out.js';
import { type CheckOptions, hasSeverity, type Report, summarise, verdictOf, type Walkthrough } from './report.js';
import { type Proof, Searcher } from './searcher.js';
import { refuseEndless, type Survey, survey } from './survey.js';

/** What the finders of holes share: the facts of a game, with the means to explain a hole and to try a fix. */
export interface CheckContext extends Survey {
  readonly searcher: Searcher;
  readonly mender: Mender;
  /** Explains what never happens from any start. A sound game never asks, and so never pays for it. */
  readonly blockers: () => Blockers;
}

/** A report whose findings have no words yet. */
export type HoleReport = Omit<Report, 'findings'> & { readonly findings: readonly GradedHole[] };

/**
 * Proves a game and reports its holes. When `shouldStop` or the memory ends the proof early, the
 * report holds what was found by then, and is never `sound`. Throws an `InputError` for a game in
 * which `enter` rules can pass the player on for ever.
 */
export function checkWorld(world: World, options: CheckOptions = {}): Report {
  const report = findHoles(world, options);
  return { ...report, findings: report.findings.map(findingOf) };
}

/** The same check, for those who word its findings themselves. */
export function findHoles(world: World, options: CheckOptions): HoleReport {
  const searcher = new Searcher(options);
  const proof = searcher.prove(world);
  refuseEndless(proof);
  const shadows = findShadows(searcher, proof);
  const context = contextOf(searcher, survey(searcher, shadows.forOthers));
  // Whatever else the proof found may follow from the missing words alone.
  const isShadowed = shadows.holes.some(({ isMinor }) => !isMinor);
  const unwinnable = isShadowed ? [] : unwinnableHoles(context);
  const { softLocks, untraced, untold } = isShadowed
    ? { softLocks: [], untraced: 0, untold: 0 }
    : findSoftLocks(context);
  const holes = [
    ...shadows.holes,
    ...unwinnable,
    ...softLocks.map(({ hole }) => hole),
    ...context.mapHoles.map((hole) => ({ ...hole, edit: undefined, ...context.mender.offerOwn(hole) })),
    ...(shadows.forOthers.found.gaveUp || isShadowed
      ? []
      : [...deadEndHoles(context, softLocks), ...unreachedHoles(context)]),
  ];
  const walkthroughs = walkthroughsOf(searcher, proof);
  const findings = gather(holes, world.allow);
  // A soft lock that was not traced must not leave the game looking sound.
  const isCutShort = untraced > 0 && !world.allow.includes('soft-lock') && !hasSeverity(findings, 'error');
  const gaveUp = searcher.gaveUp ?? (isCutShort ? searcher.shortage : undefined);
  const results = proof.found.origins.map(({ winnable }) => winnable);
  const isUnwinnable = unwinnable.length > 0;
  const report = {
    verdict: verdictOf(findings, !gaveUp),
    winnable: isUnwinnable ? false : results.every(Boolean) || null,
    states: String(proof.found.states),
    walkthroughs,
    findings,
    ...(gaveUp && { gaveUp }),
  };
  return {
    ...report,
    summary: summarise(
      world,
      report,
      new Set(holes.flatMap(({ code, isMinor }: Hole) => (isMinor ? [] : [code]))),
      untold,
    ),
  };
}

function walkthroughsOf(searcher: Searcher, proof: Proof): Walkthrough[] {
  const winners = [...proof.found.origins.entries()].filter(([, { winnable }]) => winnable);
  const played = searcher.map(winners, ([origin, { walkthrough: actions, shortest }]) => {
    const commands = actions && searcher.keep(confirmed(proof, { origin, actions }, 'won'));
    return commands ? [{ start: startOf(proof, { origin }), commands, shortest }] : [];
  });
  return played.flat();
}

function contextOf(searcher: Searcher, facts: Survey): CheckContext {
  const { game, origins, found, mapHoles } = facts;
  let kept: Blockers | undefined;
  const blockers = (): Blockers => {
    kept ??= new Blockers(new Reachability(searcher, game, origins, found.gaveUp ? undefined : found), mapHoles);
    return kept;
  };
  return { ...facts, searcher, mender: new Mender(searcher, facts), blockers };
}
