/** Reads a text, checks it and draws its map. The worker runs this, so all that it returns is plain data. */
import { checkerOf } from '../../../check/check-source.js';
import { checkWorld } from '../../../check/check-world.js';
import { type DraftReport, isDraftReport } from '../../../check/draft/index.js';
import { type FactRow, runRows, understoodRows } from '../../../check/draft/text.js';
import { restated } from '../../../check/endings.js';
import type { CheckOptions, Report } from '../../../check/report.js';
import { mazePlan } from '../../../draw/map/maze-plan.js';
import type { Plan } from '../../../draw/map/plan.js';
import { planSvg } from '../../../draw/map/svg.js';
import { worldPlan } from '../../../draw/map/world-plan.js';
import { standingDoubts } from '../../../read/documents/doubt.js';
import { type CompletedDraft, completeDraft } from '../../../read/draft/complete.js';
import { lapsedCorrections } from '../../../read/draft/correct.js';
import { readSource, type SourceFile } from '../../../read/source.js';
import type { Corrections, Draft } from '../../../world/draft.js';
import type { Finding } from '../../../world/finding.js';
import { InputError, type Problem } from '../../../world/source.js';
import type { World } from '../../../world/world.js';
import { type ListedMaze, listMaze } from '../../page.js';
import { refuseLongText } from '../limits.js';
import { problemsOf } from '../problems.js';
import { baseName, filesOf, type Work } from '../work.js';
import { logicKey } from './logic-key.js';

/** A page slows to a crawl under a picture of more rooms than this. */
const MOST_ROOMS_DRAWN = 2000;

/** "Apply the fix" is offered only for a fix that was tried, so the studio tries more than a plain check does. */
const SPARE_TURNS = 40_000;

/** A draft, as far as it was understood. */
export interface DraftSubject
  extends Pick<DraftReport, 'world' | 'assumed' | 'endings'>,
    Pick<Draft, 'notation' | 'checklist'> {
  readonly kind: 'draft';
  readonly rows: readonly FactRow[];
  /** The names of its rooms. */
  readonly rooms: readonly string[];
  /** The corrections that were left out, since the draft has no such room. */
  readonly lapsed: readonly ('start' | 'villain')[];
  /** The game that it converts to. Absent when it has no map. */
  readonly completed: CompletedDraft | undefined;
}

/** A map, with the meanings of its signs kept apart so that they do not crowd a small pane. */
export interface Picture {
  readonly svg: string;
  readonly key: readonly string[];
}

/** What a text turned out to be. `map` is absent when there are no rooms, or too many. */
export type Subject = { readonly map: Picture | undefined } & (
  | { readonly kind: 'game'; readonly world: World }
  | { readonly kind: 'maze'; readonly maze: ListedMaze }
  | DraftSubject
);

/** A report and its subject, or else the problems that kept the text from being read. */
export type Analysis =
  | { readonly subject: Subject; readonly report: Report; readonly problems?: undefined }
  | { readonly subject?: undefined; readonly report?: undefined; readonly problems: readonly Problem[] };

/** How an analysis is watched. */
export interface AnalysisOptions extends CheckOptions {
  /** Given a game as soon as it is read, before its proof. */
  readonly onGame?: (world: World) => void;
  /** Called whenever a game's long proof has found more, with a function that makes the analysis so far. */
  readonly onPartial?: (analysis: () => Analysis) => void;
  /** That of an earlier text, which may spare the proof. */
  readonly earlier?: Analysis | undefined;
}

/** Analyses a piece of work. It never throws. */
export async function analyse(work: Work, options: AnalysisOptions = {}): Promise<Analysis> {
  const { name, text, doubts, corrections = {} } = work;
  try {
    refuseLongText(text);
    const extract = doubts ? { text, doubts: standingDoubts(text, doubts) } : text;
    const source = titled(await readSource(extract, name, undefined, filesOf(work)), name);
    if (source.kind === 'game') options.onGame?.(source.world);
    const lapsed = await lapsedIn(source, corrections);
    const standing = { ...corrections, ...Object.fromEntries(lapsed.map((fact) => [fact, undefined])) };
    const { onPartial } = options;
    const watching: CheckOptions =
      source.kind === 'game' && onPartial
        ? { ...options, onPartialReport: (report) => onPartial(() => gameAnalysis(source.world, report())) }
        : options;
    const report =
      standingReport(source, options.earlier) ?? (await checkerOf(source))(standing, watching, SPARE_TURNS);
    if (isDraftReport(report)) {
      const { draft: _draft, world: _world, ...plainReport } = report;
      return { subject: draftSubject(report, lapsed), report: plainReport };
    }
    if (source.kind === 'game') return gameAnalysis(source.world, report);
    const maze = listMaze((source as SourceFile & { kind: 'maze' }).maze);
    const map = maze.rooms.length <= MOST_ROOMS_DRAWN ? pictureOf(mazePlan(maze)) : undefined;
    return { subject: { kind: 'maze', maze, map }, report };
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}

/** The corrections that name a room which is gone. A program must be run to tell. */
async function lapsedIn(source: SourceFile, corrections: Corrections): Promise<DraftSubject['lapsed']> {
  if (source.kind !== 'draft' || (corrections.start ?? corrections.villain) === undefined) return [];
  const { draft } = source.program
    ? (await import('../../../check/program/map/run.js')).withMap(source, corrections)
    : source;
  return lapsedCorrections(draft, corrections);
}

/** What can be told of a game with no proof: the holes that show on its map, and whether an earlier win still wins. */
export function glanceAt(world: World, walkthrough?: readonly string[], seed?: number): Analysis {
  try {
    return gameAnalysis(world, checkWorld(world, { shouldStop: () => true, walkthrough, seed }));
  } catch (error) {
    if (walkthrough && error instanceof InputError) return glanceAt(world);
    throw error;
  }
}

function gameAnalysis(world: World, report: Report): Analysis {
  return { subject: gameSubject(world, report.findings), report };
}

/**
 * Most edits change only prose, so a game that was proved sound still is. A report with findings is
 * not kept, since they hold lines and may quote the prose.
 */
function standingReport(source: SourceFile, earlier: Analysis | undefined): Report | undefined {
  if (source.kind !== 'game' || earlier?.subject?.kind !== 'game') return undefined;
  const { subject, report } = earlier;
  const isClean = report?.verdict === 'sound' && report.findings.length === 0;
  if (!isClean || logicKey(subject.world) !== logicKey(source.world)) return undefined;
  return { ...report, endings: restated(report.endings ?? [], source.world) };
}

function gameSubject(world: World, findings: readonly Finding[]): Subject {
  const isDrawn = world.rooms.length > 0 && world.rooms.length <= MOST_ROOMS_DRAWN;
  return { kind: 'game', world, map: isDrawn ? pictureOf(worldPlan(world, { findings })) : undefined };
}

/** The legend's lines about holes are left out, since the findings stand beside the map. */
function pictureOf(plan: Plan): Picture {
  const notes = [...plan.key, ...plan.legend.filter(({ tone }) => tone !== 'hole' && tone !== 'plain')];
  return { svg: planSvg(plan), key: notes.map(({ text }) => text) };
}

/** A draft with no title of its own takes its file's name, as it does on the command line. */
function titled(source: SourceFile, name: string): SourceFile {
  if (source.kind !== 'draft') return source;
  return { ...source, draft: { ...source.draft, title: source.draft.title ?? (baseName(name) || 'Untitled') } };
}

function draftSubject(report: DraftReport, lapsed: DraftSubject['lapsed']): Subject {
  const { draft, world, assumed, findings, method } = report;
  return {
    kind: 'draft',
    map: gameSubject(world, findings).map,
    world,
    assumed,
    lapsed,
    notation: draft.notation,
    checklist: draft.checklist,
    rows: [...(method && draft.rooms.length === 0 ? [] : understoodRows(draft)), ...runRows(report)],
    endings: report.endings,
    rooms: draft.rooms.map(({ name }) => name),
    completed: draft.rooms.length > 0 ? completeDraft(draft) : undefined,
  };
}
