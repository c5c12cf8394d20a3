/** Runs the proof for `roomwright map`, to get the holes and the route that go on the map. */
import { type Checker, checkerOf } from '../../check/check-source.js';
import { hasSeverity, type Report } from '../../check/report.js';
import { numberedHoles } from '../../draw/map/holes.js';
import type { Route } from '../../draw/map/sketch.js';
import type { MapOptions } from '../../draw/map.js';
import { traceCommands } from '../../engine/session.js';
import { chooseStart } from '../../engine/start.js';
import { flatFindings } from '../../world/finding.js';
import { InputError } from '../../world/source.js';
import type { World } from '../../world/world.js';
import { aboutFile } from '../failure.js';
import type { Loaded } from '../load.js';
import { printAside } from '../output.js';
import { withinSeconds } from '../stopwatch.js';
import type { MapCommandOptions } from './run.js';

/** What the proof adds to the map of `world`. What it could not add is said on standard error. */
export async function overlaysFor(
  loaded: Loaded,
  world: World,
  options: MapCommandOptions,
): Promise<Pick<MapOptions, 'findings' | 'route'>> {
  // A draft's start has been corrected already.
  const start = aboutFile(loaded.name, loaded.text, () =>
    loaded.kind === 'draft' || options.start === undefined ? undefined : chooseStart(world, 0, options.start),
  );
  const report = prove(await checkerOf(loaded), options);
  if (report?.gaveUp) {
    const advice = report.gaveUp === 'time' ? '; a longer --time-limit may help' : '';
    printAside(`note: the proof ran out of ${report.gaveUp}, so some holes may not be marked${advice}`);
  }
  const marked = flatFindings(numberedHoles(report?.findings ?? []));
  if (hasSeverity(report?.findings.filter((each) => !marked.includes(each)) ?? [], 'error'))
    printAside('note: the code has an error that has no place on a map; "roomwright check" shows it');
  return { findings: report?.findings, route: options.route ? routeOf(world, report, start) : undefined };
}

/** A game that the proof refuses still has a map, which may be just what its author needs to see. */
function prove(check: Checker, options: MapCommandOptions): Report | undefined {
  try {
    return withinSeconds(options.timeLimit, (limits) => check(options, limits, 0));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printAside(`note: no holes are marked, because ${error.problems[0]?.message}`);
    return undefined;
  }
}

function routeOf(world: World, report: Report | undefined, start: string | undefined): Route | undefined {
  const walkthrough = report?.walkthroughs.find((each) => start === undefined || each.start === start);
  // A program may be won only by lines of its own, which the map knows nothing of.
  if (walkthrough && walkthrough.commands !== walkthrough.typed)
    return {
      start: walkthrough.start,
      steps: traceCommands(world, walkthrough.start, walkthrough.commands, walkthrough.seed),
    };
  printAside(
    walkthrough
      ? 'note: there is no route to draw, because the map alone does not show how to win; "roomwright solve --typed" does'
      : 'note: there is no route to draw, because no way to win was found',
  );
  return undefined;
}
