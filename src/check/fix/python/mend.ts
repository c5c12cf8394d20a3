/**
 * Mends a student's Python. Each edit that a finding proposes is tried by checking the edited text,
 * and is kept only if that hole is gone and the edit has caused no other.
 */
import type { Program } from '../../../python/machine/machine.js';
import { playThrough } from '../../../python/machine/run.js';
import type { SourceFile } from '../../../read/source.js';
import type { Corrections, Draft } from '../../../world/draft.js';
import { byGravity, type Finding, flatFindings, GAME_CODES, patched } from '../../../world/finding.js';
import { InputError, splitLines } from '../../../world/source.js';
import { checkDraft, type DraftReport } from '../../draft/index.js';
import type { GameCode } from '../../holes/hole.js';
import { checkedNote } from '../../holes/wording.js';
import { checkProgram } from '../../program/report.js';
import type { CheckOptions } from '../../report.js';
import { Code, type Proposal } from './code.js';
import { nameIn, proposalsFor } from './proposals.js';

/** A file of Python, as it was read. */
export type PythonSource = SourceFile & { readonly kind: 'draft'; readonly program: Program };

/** A program, and the report on it. */
interface Version {
  readonly program: Program;
  readonly report: DraftReport;
  /** What the user said of it, with the line of the win as it stands in this version. */
  readonly corrections: Corrections;
}

/** A program, mended as far as it safely can be. */
export interface Mended extends Version {
  /** The report on the program as it was. */
  readonly first: DraftReport;
  /** In the order in which they were made. Each speaks of the lines as the edits before it left them. */
  readonly edits: readonly Pick<Finding & Proposal, 'code' | 'summary'>[];
  /** What ran out, if some fixes could not be tried. */
  readonly gaveUp?: 'time' | 'memory';
}

/** A check that was not asked to mend gives its trials this much work in all, counted in looks at the clock. */
const SPARE_LOOKS = 4000;
/** An edit can uncover a hole, so their number alone does not bound the edits. */
const MOST_EDITS = 50;

/** Makes one checked edit after another, the gravest hole first. */
export function mendPython(source: PythonSource, corrections: Corrections = {}, options: CheckOptions = {}): Mended {
  const first = versionOf(source.program, source.draft, corrections, options);
  let mended: Mended = { ...first, first: first.report, edits: [] };
  for (let count = 0; count === mended.edits.length && count < MOST_EDITS; count++) {
    const trials = new Trials(mended, source, options);
    for (const finding of mended.report.findings) {
      const kept = trials.mend(finding);
      if (!kept) continue;
      mended = { ...mended, ...kept.after, edits: [...mended.edits, { code: finding.code, summary: kept.summary }] };
      break;
    }
    if (trials.gaveUp && count === mended.edits.length) return { ...mended, gaveUp: trials.gaveUp };
  }
  return mended;
}

/** The report, with `checked` and `patch` on each finding for which a little more work finds an edit that holds. */
export function checkPython(source: PythonSource, corrections: Corrections, options: CheckOptions): DraftReport {
  const version = versionOf(source.program, source.draft, corrections, options);
  let looks = 0;
  const trials = new Trials(version, source, {
    shouldStop: () => ++looks > SPARE_LOOKS || options.shouldStop?.() === true,
  });
  const findings = version.report.findings.map((finding) => {
    const kept = trials.mend(finding);
    if (!kept) return finding;
    const isWorded =
      finding.edit && kept.patch.every(({ insert }) => finding.fix?.includes(insert.replace(/^[,\s]+|[,\s]+$/g, '')));
    const note =
      finding.edit && finding.code in GAME_CODES
        ? checkedNote(finding.code as GameCode)
        : '(checked: I ran it again with this change, and the hole was gone)';
    return { ...finding, fix: `${isWorded ? finding.fix : kept.summary}\n${note}`, checked: true, patch: kept.patch };
  });
  return { ...version.report, findings };
}

function versionOf(program: Program, draft: Draft, corrections: Corrections, options: CheckOptions): Version {
  const shape = checkDraft(draft, corrections, options);
  return { program, corrections, report: checkProgram(program, shape, { ...options, winLine: corrections.winLine }) };
}

/** Tries edits on one version of a program, each at most once. */
class Trials {
  gaveUp: Mended['gaveUp'];
  private code: Code | undefined;
  private readonly versions = new Map<string, Version | undefined>();

  constructor(
    private readonly before: Version,
    private readonly source: PythonSource,
    private readonly options: CheckOptions,
  ) {
    this.gaveUp = before.report.gaveUp;
  }

  /** The first of a finding's proposals that holds. */
  mend(finding: Finding): (Proposal & { after: Version }) | undefined {
    const { before, options } = this;
    if (before.report.method !== 'run' || before.report.gaveUp || finding.file) return undefined;
    this.code ??= new Code(before.program.text);
    for (const proposal of proposalsFor(this.code, finding, failureOf(before, finding), before.report)) {
      if (options.shouldStop?.()) {
        this.gaveUp = 'time';
        break;
      }
      const after = this.edited(proposal);
      this.gaveUp ??= after?.report.gaveUp;
      if (after && !after.report.gaveUp && holds(finding, proposal, before, after)) return { ...proposal, after };
    }
    return undefined;
  }

  private edited({ patch }: Proposal): Version | undefined {
    const { program, corrections } = this.before;
    const text = patched(program.text, patch);
    if (this.versions.has(text)) return this.versions.get(text);
    const winLine =
      corrections.winLine && 1 + originsOf(program.text, patch).findIndex(({ line }) => line === corrections.winLine);
    let version: Version | undefined;
    try {
      const draft = this.source.reread?.(text);
      version = draft && versionOf({ ...program, text }, draft, { ...corrections, winLine }, this.options);
    } catch (error) {
      // The edit has taken away a room that a correction names.
      if (!(error instanceof InputError)) throw error;
    }
    this.versions.set(text, version);
    return version;
  }
}

/** How a version fails on a finding's lines, as in "KeyError: 'Hal'". Empty if it does not. */
function failureOf({ program }: Version, { typed, rolls }: Finding): string {
  const turn = typed && playThrough(program, typed, rolls).at(-1);
  if (!turn || turn.end === 'waiting' || turn.end === 'finished') return '';
  return 'exception' in turn ? `${turn.exception}: ${turn.message}` : turn.end;
}

/** Whether the hole is gone, nothing that the game had is lost, and every other hole was there before. */
function holds(hole: Finding, { patch, isGuard }: Proposal, before: Version, after: Version): boolean {
  const [was, now] = [before.report, after.report];
  const [old, left] = [flatFindings(was.findings), flatFindings(now.findings)];
  const isWinKept =
    was.winnable === true || hole.code === 'unwinnable' || hole.code === 'count-mismatch'
      ? now.winnable === true
      : true;
  const areEndingsKept = (was.endings ?? []).every(
    ({ reachable, line, kind }) =>
      !reachable ||
      line === undefined ||
      now.endings?.some((each) => each.reachable && (each.kind === kind || kind === 'unclear')),
  );
  // A hole would also seem to be gone from a program that could no longer be run, or whose map could not be read.
  const isUnderstood =
    now.method === 'run' &&
    now.draft.rooms.length >= was.draft.rooms.length &&
    (now.verdict !== 'undecided' || was.verdict !== 'sound');
  if (!isWinKept || !areEndingsKept || !isUnderstood) return false;

  const origins = originsOf(before.program.text, patch);
  const keyOf = (finding: Finding, line: number | undefined): string => {
    const { code, exception, exit, item, room, file } = finding;
    if (exception) return `${exception} ${file} ${line}`;
    return `${code} ${exit ? `${exit.room} ${exit.direction}` : (item ?? room ?? (code === 'unwinnable' ? '' : line))}`;
  };
  const lineOf = ({ line, file }: Finding): number | undefined => (file || !line ? line : origins[line - 1]?.line);
  const isSame = (was: Finding, now: Finding): boolean => keyOf(was, was.line) === keyOf(now, lineOf(now));
  const [failure, failureNow] = [failureOf(before, hole), failureOf(after, hole)];
  const isAboutName = /^(Name|Key)Error/.test(failure) && !isGuard;
  const remains = (each: Finding): boolean =>
    (isSame(hole, each) && (!isAboutName || failureOf(after, each) === failure)) ||
    (!hole.exception &&
      each.code === hole.code &&
      hole.typed !== undefined &&
      String(each.typed) === String(hole.typed));
  // The hole's own lines may go on to another crash, but not to a hang, or to what the machine cannot run.
  if (left.some(remains) || (failureNow !== '' && !failureNow.includes(':'))) return false;

  const isWinGained = was.winnable !== true && now.winnable === true;
  const wasBlocked =
    isWinGained ||
    (hole.severity === 'error' && (failure !== '' || /never-starts|undefined-room|bad-direction/.test(hole.code)));
  const wasOutOfReach = (room?: string): boolean =>
    old.some((each) => each.code === 'unreachable-room' && each.room === room);
  const isUncovered = (fresh: Finding): boolean => {
    const origin = fresh.file ? undefined : origins[(fresh.line ?? 0) - 1];
    if (fresh.exception) {
      // A line that was edited may fail only for another of its names.
      const name = nameIn(failureOf(after, fresh));
      const isOwn = !/^(Name|Key)Error$/.test(fresh.exception) || patch.some(({ insert }) => insert.includes(name));
      if (origin?.isEdited && isOwn) return false;
      // Before, the same lines crashed here or sooner.
      return failureOf(before, fresh) !== '' || (wasBlocked && !isGuard);
    }
    if (fresh.code === 'loop-never-ends' && failureOf(after, fresh) !== '') return false;
    if (fresh.code === 'never-shown') return wasBlocked || old.some(({ severity }) => severity === 'error');
    if (isGuard) return wasBlocked && !origin?.isEdited && fresh.severity !== 'error';
    return wasBlocked || wasOutOfReach(fresh.room ?? fresh.exit?.room);
  };
  return left.every(
    (each) =>
      (each.severity === 'note' && each.code !== 'never-shown') ||
      old.some((was) => isSame(was, each) && byGravity(was, each) <= 0) ||
      isUncovered(each),
  );
}

/** For each line of the patched text: the line that it was, unless it is new, and whether it was edited. */
function originsOf(text: string, patch: Proposal['patch']): { line?: number; isEdited: boolean }[] {
  const [before, after] = [splitLines(text), splitLines(patched(text, patch))];
  const origins: { line?: number; isEdited: boolean }[] = after.map(() => ({ isEdited: true }));
  const added = patch.map(({ from, to, insert }) => ({
    // Lines that are added inside a line come after it, and those at its start come before it.
    line: splitLines(`${text.slice(0, from)}.`).length + Number(/[^\r\n]/.test(text[from - 1] ?? '')),
    count: splitLines(`${insert}.`).length - splitLines(`${text.slice(from, to)}.`).length,
  }));
  before.forEach((words, at) => {
    const moved = added.reduce((sum, { line, count }) => sum + (line <= at + 1 ? count : 0), at);
    origins[moved] = { line: at + 1, isEdited: after[moved] !== words };
  });
  return origins;
}
