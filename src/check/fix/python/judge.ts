/** Judges an edit to a program by the reports from before and after it. */
import type { Program } from '../../../python/machine/machine.js';
import { playThrough } from '../../../python/machine/run.js';
import type { Corrections } from '../../../world/draft.js';
import { byGravity, type Finding, flatFindings, patched } from '../../../world/finding.js';
import { splitLines } from '../../../world/source.js';
import type { DraftReport } from '../../draft/index.js';
import type { Ending } from '../../program/endings.js';
import type { Proposal } from './code.js';
import { nameIn } from './proposals.js';

/** A program, and the report on it. */
export interface Version {
  readonly program: Program;
  readonly report: DraftReport;
  /** What the user said of it, with the line of the win as it stands in this version. */
  readonly corrections: Corrections;
}

type Origins = ReturnType<typeof originsOf>;

/** How a version fails on a finding's lines, as in "KeyError: 'Hal'". Empty if it does not. */
export function failureOf({ program }: Version, { typed, rolls }: Finding): string {
  const turn = typed && playThrough(program, typed, rolls).at(-1);
  if (!turn || turn.end === 'waiting' || turn.end === 'finished') return '';
  return 'exception' in turn ? `${turn.exception}: ${turn.message}` : turn.end;
}

/** Whether the hole is gone, nothing that the game had is lost, and every other hole was there all along. */
export function holds(hole: Finding, proposal: Proposal, before: Version, after: Version): boolean {
  const origins = originsOf(before.program.text, proposal.patch);
  if (!losesNothing(before.report, after.report, origins)) return false;
  // A refusal of lines that the game offers may leave no way on, and only a game that can be won shows that it does not.
  const needsWin =
    /unwinnable|count-mismatch/.test(hole.code) || (proposal.guard === 'refuses' && hole.severity === 'error');
  if (needsWin && after.report.winnable !== true) return false;

  const [old, left] = [flatFindings(before.report.findings), flatFindings(after.report.findings)];
  const isSame = (was: Finding, now: Finding): boolean =>
    keyOf(was, was.line) === keyOf(now, now.file ? now.line : origins[(now.line ?? 0) - 1]?.line);
  const failure = failureOf(before, hole);
  // One line can fail for each of several misspelt names, and those are mended one at a time.
  const isOfName = /^(Name|Key)Error/.test(failure) && !proposal.guard;
  const remains = (each: Finding): boolean =>
    (isSame(hole, each) && (!isOfName || failureOf(after, each) === failure)) ||
    (failure === '' &&
      hole.typed !== undefined &&
      each.code === hole.code &&
      String(each.typed) === String(hole.typed));
  // The hole's own lines may go on to another crash, but not to a hang, or to what the machine cannot run.
  if (left.some(remains) || /^[\w-]+$/.test(failureOf(after, hole))) return false;

  const wasBlocked =
    (before.report.winnable !== true && after.report.winnable === true) ||
    (hole.severity === 'error' && (failure !== '' || /never-starts|undefined-room|bad-direction/.test(hole.code)));
  const wasHidden = (fresh: Finding): boolean => {
    const isEdited = !fresh.file && origins[(fresh.line ?? 0) - 1]?.isEdited;
    const itsFailure = failureOf(after, fresh);
    if (itsFailure !== '') {
      const isOfEdit = proposal.patch.some(({ insert }) =>
        insert.split(/['"]|\b(?:global|nonlocal|import) /).some((part) => part.trim() === nameIn(itsFailure)),
      );
      if (!fresh.exception || (fresh.exception === 'NameError' && isOfEdit)) return false;
      // A line that was edited may fail only for another of its names.
      if (isEdited && (isOfEdit || !/^(Name|Key)Error/.test(itsFailure))) return false;
      // Before, the same lines crashed here or sooner, or else could not get this far.
      return failureOf(before, fresh) !== '' || (wasBlocked && failure === '');
    }
    // Such notes are withheld from a game that has an error.
    if (fresh.code === 'never-shown') return wasBlocked || before.report.verdict === 'has-holes';
    if (proposal.guard) return wasBlocked && !isEdited && fresh.severity !== 'error';
    const room = fresh.room ?? fresh.exit?.room;
    return wasBlocked || old.some((each) => each.code === 'unreachable-room' && each.room === room);
  };
  const wasTold = (now: Finding): boolean =>
    old.some((was) => was !== hole && isSame(was, now) && byGravity(was, now) <= 0);
  return left.every(
    (each) => (each.severity === 'note' && each.code !== 'never-shown') || wasTold(each) || wasHidden(each),
  );
}

/** A hole would also seem to be gone from a program that had lost its win, an ending, its map or its proof. */
function losesNothing(was: DraftReport, now: DraftReport, origins: Origins): boolean {
  const endings = (now.endings ?? []).filter(({ reachable }) => reachable);
  const isKept = ({ reachable, line, kind, file }: Ending): boolean =>
    !reachable ||
    line === undefined ||
    endings.some(
      (each) =>
        (kind !== 'unclear' && each.kind === kind) || (file ? each.line : origins[(each.line ?? 0) - 1]?.line) === line,
    );
  return (
    now.method === 'run' &&
    (was.winnable !== true || now.winnable === true) &&
    (was.verdict !== 'sound' || now.verdict === 'sound') &&
    now.draft.rooms.length >= was.draft.rooms.length &&
    (was.endings ?? []).every(isKept)
  );
}

/** A hole reduced to what it is about, so that it can be known again when lines have moved. */
function keyOf({ code, exception, exit, item, room, file }: Finding, line: number | undefined): string {
  if (exception) return `${exception} ${file} ${line}`;
  return `${code} ${exit ? `${exit.room} ${exit.direction}` : (item ?? room ?? (code === 'unwinnable' ? '' : line))}`;
}

/** For each line of the patched text: the line that it was, unless it is new, and whether it was edited. */
export function originsOf(text: string, patch: Proposal['patch']): { line?: number; isEdited: boolean }[] {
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
