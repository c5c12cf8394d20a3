/**
 * Checks a game, or only solves it. One search proves what can happen; the finders in `holes/` turn what it proved
 * into holes; `needs/` says why; `mend.ts` tries each fix before it is called checked; and only then are they worded.
 */

import { compileGame } from '../engine/game.js';
import { chooseStart } from '../engine/start.js';
import { withCommas } from '../world/text.js';
import type { World } from '../world/world.js';
import { aimedAt, endingsOf, theEnding } from './endings.js';
import { fairnessHoles, scoreHoles } from './fairness/index.js';
import { givenWin } from './given-win.js';
import { deadEndHoles } from './holes/dead-ends.js';
import { type GradedHole, gather, type Hole } from './holes/hole.js';
import { findLuck } from './holes/luck.js';
import { findShadows } from './holes/shadows.js';
import { findSoftLocks } from './holes/soft-locks.js';
import { unreachedHoles } from './holes/unreached.js';
import { unwinnableHoles } from './holes/unwinnable.js';
import { findingOf } from './holes/wording.js';
import { type Seeded, seededWin } from './luck/seeded.js';
import { Mender } from './mend.js';
import { Blockers } from './needs/blocker.js';
import { Reachability } from './needs/reachability.js';
import { type CheckOptions, hasSeverity, type Report, summarise, verdictOf, type Walkthrough } from './report.js';
import { type Proof, Searcher } from './searcher.js';
import { refuseEndless, type SurveyedProof, survey } from './survey.js';

const MAY_HIDE =
  'It is not proved that every soft lock is one that it allows. An "allow" on a rule or an exit is the easiest to prove.';

/** What the finders of holes share: the facts of a game, with the means to explain a hole and to try a fix. */
export interface CheckContext extends SurveyedProof {
  readonly searcher: Searcher;
  readonly mender: Mender;
  /** Explains what never happens from any start. A sound game never asks, and so never pays for it. */
  readonly blockers: () => Blockers;
}

/** A report whose findings have no words yet. */
export type HoleReport = Omit<Report, 'findings'> & { readonly findings: readonly GradedHole[] };

/** How to check a game. */
export interface GameOptions extends CheckOptions {
  /** Only the ending with this name, or on this line, counts as a win. */
  readonly ending?: string | undefined;
}

/**
 * Proves a game and reports its holes. When `shouldStop` or the memory ends the proof early, the
 * report holds what was found by then, and is never `sound`. Throws an `InputError` for a game in
 * which `enter` rules can pass the player on for ever.
 */
export function checkWorld(world: World, options: GameOptions = {}): Report {
  const { ending, walkthrough, seed, onPartialReport } = options;
  const reportOn = (searcher: Searcher, proof: Proof): Report => {
    const report = holesIn(searcher, proof, world);
    const aim = ending === undefined ? '' : `Only ${theEnding(world, ending)} counts as a win. `;
    return { ...report, findings: report.findings.map(findingOf), summary: aim + report.summary };
  };
  const onFound =
    onPartialReport &&
    ((proof: Proof) => onPartialReport(() => reportOn(new Searcher({ shouldStop: () => true }), proof)));
  const searcher = new Searcher(options);
  return reportOn(searcher, searcher.prove(aimedAt(world, ending), undefined, { walkthrough, seed, onFound }));
}

/** The same check of a world that was made from a draft, for those who word its findings themselves. */
export function findHoles(world: World, options: CheckOptions): HoleReport {
  const searcher = new Searcher(options);
  return holesIn(searcher, searcher.prove(world, undefined, { walkthrough: options.walkthrough }));
}

/** `written` is the game as its author wrote it. Without one, there are no words to be unfair with. */
function holesIn(searcher: Searcher, proof: Proof, written?: World): HoleReport {
  const { world } = proof.game;
  refuseEndless(proof);
  const shadows = findShadows(searcher, proof);
  const context = contextOf(searcher, survey(searcher, shadows.forOthers));
  // Whatever else the proof found may follow from the missing words alone.
  const isShadowed = shadows.holes.some(({ isMinor }) => !isMinor);
  const unwinnable = isShadowed ? [] : unwinnableHoles(context);
  const { softLocks, untraced, untold, mayHide } = isShadowed
    ? { softLocks: [], untraced: 0, untold: 0, mayHide: false }
    : findSoftLocks(context);
  const { holes: unlucky, ...luck } = isShadowed ? { holes: [] } : findLuck(context);
  const holes = [
    ...shadows.holes,
    ...unwinnable,
    ...softLocks.map(({ hole }) => hole),
    ...unlucky,
    ...context.mapHoles.map((hole) => ({ ...hole, edit: undefined, ...context.mender.offerOwn(hole) })),
    ...(shadows.forOthers.found.gaveUp || isShadowed
      ? []
      : [...deadEndHoles(context, softLocks, unlucky), ...unreachedHoles(context)]),
    ...(written && !isShadowed ? fairnessHoles(context) : []),
    ...(written === world && !isShadowed ? scoreHoles(context) : []),
  ];
  const wins = winsOf(searcher, proof);
  const endings = written && endingsOf(searcher, { ...proof, seed: wins[0]?.typed.seed }, written, wins[0]?.play);
  const findings = gather(holes, world);
  // A soft lock that was not traced must not leave the game looking sound.
  const isCutShort = untraced > 0 && !world.allow.includes('soft-lock') && !hasSeverity(findings, 'error');
  const gaveUp = proof.found.gaveUp ?? searcher.gaveUp ?? (isCutShort ? searcher.shortage : undefined);
  const results = proof.found.origins.map(({ winnable }) => winnable);
  const isUnwinnable = unwinnable.length > 0;
  const report = {
    verdict: verdictOf(findings, !gaveUp && !mayHide),
    winnable: isUnwinnable ? false : results.every(Boolean) || null,
    ...luck,
    states: String(proof.found.states),
    ...((proof.found.isMerged || proof.found.gaveUp) && { statesAtLeast: true as const }),
    walkthroughs: wins.map(({ walkthrough }) => walkthrough),
    findings,
    ...(endings && { endings }),
    ...(gaveUp && { gaveUp }),
  };
  const codes = new Set(holes.flatMap(({ code, isMinor }: Hole) => (isMinor ? [] : [code])));
  const meant = findings.filter(({ code, isAllowed }) => isAllowed && !world.allow.includes(code)).length;
  const summary = [
    summarise(world, { ...report, winners: results.filter(Boolean).length }, codes, untold),
    meant === 1 && 'One finding is allowed, by the part that causes it.',
    meant > 1 && `${withCommas(meant)} findings are allowed, by the parts that cause them.`,
    mayHide && report.verdict === 'undecided' && MAY_HIDE,
  ];
  return { ...report, summary: summary.filter(Boolean).join(' ') };
}

/** For each start with a win: its walkthrough, and the play that this makes. */
function winsOf(searcher: Searcher, proof: Proof): (Seeded & { readonly walkthrough: Walkthrough })[] {
  const winners = [...proof.found.origins.entries()].filter(([, { winnable }]) => winnable);
  const played = searcher.map(winners, ([origin, { walkthrough: actions, shortest }]) => {
    const win = actions && seededWin(proof, { origin, actions });
    if (!win) return [];
    const isAsShort = searcher.keep(win.typed.commands).length === actions.length;
    return [{ ...win, walkthrough: { ...win.typed, shortest: shortest && isAsShort } }];
  });
  return played.flat();
}

/** What the finders of holes need, for a game that has been surveyed. */
export function contextOf(searcher: Searcher, facts: SurveyedProof): CheckContext {
  const { game, origins, found, mapHoles } = facts;
  let kept: Blockers | undefined;
  const blockers = (): Blockers => {
    kept ??= new Blockers(new Reachability(searcher, game, origins, found.gaveUp ? undefined : found), mapHoles);
    return kept;
  };
  return { ...facts, searcher, mender: new Mender(searcher, facts), blockers };
}

/** How a game is won from one start. */
export type Solution =
  | ({ readonly winnable: true } & Walkthrough)
  /** `shadowed` is a command that a win needs, and whose words do something else. */
  | { readonly winnable: false; readonly start: string; readonly shadowed?: string }
  /** With `isUnlucky`, there is a win, but only with luck that no seed that was tried gives. */
  | { readonly winnable: null; readonly start: string; readonly gaveUp: 'time' | 'memory'; readonly isUnlucky?: true };

/** How to solve a game. */
export interface SolveOptions extends GameOptions {
  /** One of the game's start rooms, by id or name. The default is the first, or the first that `walkthrough` wins from. */
  readonly start?: string | undefined;
  /** The seed with which it must win. By default, one is chosen. */
  readonly seed?: number | undefined;
}

/** Looks for a walkthrough. Throws an `InputError` for a start that the game does not have. */
export function solveWorld(world: World, options: SolveOptions = {}): Solution {
  const { walkthrough, seed } = options;
  const [aimed, starts] = [aimedAt(world, options.ending), [...new Set(world.starts)]];
  const origin = walkthrough && starts.length > 1 ? givenWin(compileGame(aimed), walkthrough, seed).origin : 0;
  const start = chooseStart(world, 0, options.start ?? starts[origin]);
  const searcher = new Searcher(options);
  const proof = searcher.prove({ ...aimed, starts: [start] }, undefined, { wanted: 'win', walkthrough, seed });
  refuseEndless(proof);
  const [{ winnable = null, walkthrough: actions, shortest = false } = {}] = proof.found.origins;
  const typed = actions && seededWin(proof, { origin: 0, actions }, seed)?.typed;
  if (typed) return { winnable: true, ...typed, shortest: shortest && typed.commands.length === actions.length };
  if (actions) return { winnable: null, start, gaveUp: 'time', isUnlucky: true };
  const [shadow] = findShadows(searcher, proof).holes.filter(({ stake }) => stake === 'win');
  if (winnable === null || (searcher.gaveUp && !proof.found.gaveUp))
    return { winnable: null, start, gaveUp: searcher.gaveUp ?? 'time' };
  return { winnable: false, start, ...(shadow && { shadowed: shadow.command }) };
}
