/**
 * Mends a student's Python. Each edit that a finding proposes is tried by checking the edited text,
 * and is kept only if that hole is gone and the edit has caused no other.
 */
import type { Program } from '../../../python/machine/machine.js';
import type { SourceFile } from '../../../read/source.js';
import type { Corrections, Draft } from '../../../world/draft.js';
import { type Finding, GAME_CODES, patched } from '../../../world/finding.js';
import { InputError } from '../../../world/source.js';
import type { DraftReport } from '../../draft/index.js';
import type { GameCode } from '../../holes/hole.js';
import { checkedNote } from '../../holes/wording.js';
import { checkProgram } from '../../program/report.js';
import type { CheckOptions } from '../../report.js';
import { Code, type Proposal } from './code.js';
import { failureOf, holds, originsOf, type Version } from './judge.js';
import { proposalsFor } from './proposals.js';

/** A file of Python, as it was read. */
export type PythonSource = SourceFile & { readonly kind: 'draft'; readonly program: Program };

/** A program, mended as far as it safely can be. */
export interface Mended extends Version {
  /** The report on the program as it was. */
  readonly first: DraftReport;
  /** In the order in which they were made. Each speaks of the lines as the edits before it left them. */
  readonly edits: readonly Pick<Finding & Proposal, 'code' | 'summary'>[];
  /** What ran out, if some fixes could not be tried. */
  readonly gaveUp?: 'time' | 'memory';
}

/** The turns that a check plays to try fixes, when it was not asked to mend. */
const SPARE_TURNS = 5000;
/** An edit can uncover a hole, so their number alone does not bound the edits. */
const MOST_EDITS = 50;

/** Makes one checked edit after another, the gravest hole first. */
export function mendPython(source: PythonSource, corrections: Corrections = {}, options: CheckOptions = {}): Mended {
  const first = versionOf(source.program, source.draft, corrections, options);
  let mended: Mended = { ...first, first: first.report, edits: [] };
  // A hole that could not be mended waits for the others, since each trial takes a whole check.
  const failed = new Set<string>();
  const rankOf = ({ message }: Finding): number => Number(failed.has(message));
  for (let count = 0; count === mended.edits.length && count < MOST_EDITS; count++) {
    const trials = new Trials(mended, source, options);
    for (const finding of mended.report.findings.toSorted((a, b) => rankOf(a) - rankOf(b))) {
      const kept = trials.mend(finding);
      if (kept) {
        mended = { ...mended, ...kept.after, edits: [...mended.edits, { code: finding.code, summary: kept.summary }] };
        break;
      }
      failed.add(finding.message);
    }
    if (trials.gaveUp && count === mended.edits.length) return { ...mended, gaveUp: trials.gaveUp };
  }
  return mended;
}

/** Checks a program, and sets `checked` and `patch` on each finding for which `spareTurns` more find an edit that holds. */
export function checkPython(
  source: PythonSource,
  corrections: Corrections,
  options: CheckOptions,
  spareTurns = SPARE_TURNS,
): DraftReport {
  // The search asks whether to stop before each turn, so counting the asking gives the same report on any machine.
  let turns = 0;
  const within = (most: number): CheckOptions => ({
    ...options,
    shouldStop: () => ++turns > most || options.shouldStop?.() === true,
  });
  const version = versionOf(source.program, source.draft, corrections, within(Infinity));
  const cost = turns;
  const trials = new Trials(version, source, within(cost + spareTurns));
  const findings = version.report.findings.map((finding) => {
    // A trial takes about as long as the check did, so none is begun with less than that left.
    const kept = turns <= spareTurns && trials.mend(finding);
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
  return { program, corrections, report: checkProgram({ program, draft }, corrections, options) };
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
      version = versionOf({ ...program, text }, this.source.draft, { ...corrections, winLine }, this.options);
    } catch (error) {
      // The edit has taken away a room that a correction names.
      if (!(error instanceof InputError)) throw error;
    }
    this.versions.set(text, version);
    return version;
  }
}
