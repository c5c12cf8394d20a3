/** What `check` has to say about one game: its verdict, and a few sentences on what was proved. */
import type { Progress } from '../proof/model.js';
import { type Finding, type FindingCode, flatFindings, type Graded, type Severity } from '../world/finding.js';
import { countOf, listOf } from '../world/text.js';
import type { World } from '../world/world.js';
import type { Ending } from './endings.js';

/**
 * `sound`: proved, with no error. `has-holes`: there is an error. `undecided`: no error was found,
 * but nothing was proved either. `unreadable`: the file could not be read as a game.
 */
export type Verdict = 'sound' | 'has-holes' | 'undecided' | 'unreadable';

/** How a check is watched and stopped. It has no clock of its own. */
export interface CheckOptions {
  /** Asked about once a millisecond. Once it returns true, the check ends with what it has found. */
  readonly shouldStop?: (() => boolean) | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** For a game: commands that are said to win. They are played, and an `InputError` is thrown unless they do. */
  readonly walkthrough?: readonly string[] | undefined;
  /** The seed with which `walkthrough` is played. The default is 0. */
  readonly seed?: number | undefined;
  /** For a game: called whenever a long check has found more, with a function that makes the report so far. */
  readonly onPartialReport?: ((report: () => Report) => void) | undefined;
}

/** Commands that win. They have been typed into the engine. */
export interface Walkthrough {
  /** The id of the room in which it starts. */
  readonly start: string;
  readonly commands: readonly string[];
  /** In a game file: the seed with which they win, if luck is involved. */
  readonly seed?: number;
  /** Whether no walkthrough is shorter. */
  readonly shortest: boolean;
  /** For a Python program: the lines to give the program itself. */
  readonly typed?: readonly string[];
  /** The result of each roll along the way, counted from 0, if luck is involved. */
  readonly rolls?: readonly number[];
}

/** The result of checking one game. */
export interface Report {
  readonly verdict: Verdict;
  /** Whether it can be won from every start. Null when that is not known. */
  readonly winnable: boolean | null;
  /** In a game where luck decides anything: whether no way to win is certain, from some start. Null when that is not known. */
  readonly needsLuck?: boolean | null;
  /** How many states were explored, in digits, since the count can be too large for a number. */
  readonly states: string;
  /** Set if the game may have more than `states`: the proof was not finished, or counted states that play alike as one. */
  readonly statesAtLeast?: true;
  /** One for each start from which a win was found, unless the check gave up first. */
  readonly walkthroughs: readonly Walkthrough[];
  /** Causes, the gravest first. Each holds its consequences. */
  readonly findings: readonly Finding[];
  /** The ways in which the game ends: for a game file, and for Python that was run. */
  readonly endings?: readonly Ending[];
  /** What ran out, if the check was not finished. */
  readonly gaveUp?: 'time' | 'memory';
  /** For a document: the lines whose layout had to be guessed. With any, there is no error and no proof. */
  readonly linesInDoubt?: readonly number[];
  /** What was proved or found, in a few plain sentences. */
  readonly summary: string;
}

/** Whether any finding, or any consequence of one, has this severity. */
export function hasSeverity(findings: readonly Graded[], severity: Severity): boolean {
  return flatFindings(findings).some((finding) => finding.severity === severity);
}

/** The verdict on a game that could be read. */
export function verdictOf(findings: readonly Graded[], isProved: boolean): Verdict {
  if (hasSeverity(findings, 'error')) return 'has-holes';
  return isProved ? 'sound' : 'undecided';
}

type Coded = Graded & { readonly code: FindingCode };
type ProofResult = Pick<Report, 'winnable' | 'needsLuck' | 'states' | 'statesAtLeast' | 'walkthroughs' | 'gaveUp'> & {
  readonly findings: readonly Coded[];
  /** How many starts have a win, with a walkthrough or not. */
  readonly winners: number;
};

const STUCK: readonly FindingCode[] = ['soft-lock', 'no-way-out', 'bad-luck'];

/** Past this many digits, a count is rounded. */
const LONGEST_COUNT = 15;

/** "2 errors and 1 warning", counting each cause once. Empty when there are no findings. */
export function tally(findings: readonly Finding[]): string {
  const counts = (['error', 'warning', 'note'] satisfies Severity[]).flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? [countOf(count, severity)] : [];
  });
  return listOf(counts);
}

/** "196 states", or "about 2.1 × 10^63 states". */
export function countOfStates(digits: string): string {
  if (digits.length <= LONGEST_COUNT) return countOf(BigInt(digits), 'state');
  return `about ${digits[0]}.${digits[1]} × 10^${digits.length - 1} states`;
}

/** The summary of a report. `untold` counts the points of no return that no finding speaks for. */
export function summarise(world: World, report: ProofResult, codes: ReadonlySet<FindingCode>, untold: number): string {
  const isShadowed = codes.has('command-shadowed');
  const allowed = world.allow.filter((code) => codes.has(code));
  return [
    isShadowed
      ? 'A command that matters cannot be typed, so it is not proved that a player can always win.'
      : whatWasProved(world, report, STUCK.some((code) => codes.has(code)) || untold > 0),
    report.winnable && report.needsLuck === null && 'Whether a win needs luck is not known.',
    untold > 0 &&
      `There ${untold === 1 ? 'is' : 'are'} ${countOf(untold, 'more point', 'more points')} of no return than are listed.`,
    allowed.length > 0 && `The game allows ${listOf(allowed)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The sentence by which a report says that it was cut short. */
export function ranOut(gaveUp: 'time' | 'memory', states: string): string {
  return `The proof ran out of ${gaveUp} after ${countOfStates(states)}, so there may be holes that it did not find.`;
}

function whatWasProved(world: World, report: ProofResult, hasSoftLocks: boolean): string {
  const { winnable, walkthroughs, winners, gaveUp } = report;
  const starts = new Set(world.starts).size;
  const canBeWon = `It can be won${report.needsLuck ? ' with luck' : ''}${starts > 1 ? ` from each of its ${starts} starts` : ''}${walkthroughs.length === starts ? lengthOf(report) : ''}`;
  if (gaveUp) {
    const cannotBeWon = `It cannot be won${starts > 1 ? ` from at least one of its ${starts} starts` : ''}`;
    const known = winnable === null ? 'Whether it can be won is not known' : winnable ? canBeWon : cannotBeWon;
    const traps = report.findings.filter(({ code }) => code === 'soft-lock').length;
    const found = traps > 0 ? ` I found ${countOf(traps, 'way')} to get stuck, and there may be others.` : '';
    return `${ranOut(gaveUp, report.states)} ${known}.${found}`;
  }
  const states = countOfStates(report.states);
  const explored = report.statesAtLeast
    ? `Every way to play it was covered (at least ${states.replace('about ', '')}).`
    : `Every way to play it was tried (${states}).`;
  if (winnable)
    return `${explored} ${canBeWon}, ${hasSoftLocks ? 'but a player can get stuck' : 'and a player can never get stuck'}.`;
  if (winners === 0) return `${explored} None wins.`;
  return `${explored} It can be won from only ${winners} of its ${starts} starts.`;
}

/** After a finished proof, a length would be taken for the least. */
function lengthOf({ walkthroughs, gaveUp }: ProofResult): string {
  if (walkthroughs.length === 0 || !(gaveUp || walkthroughs.every(({ shortest }) => shortest))) return '';
  const lengths = walkthroughs.map(({ commands }) => commands.length).sort((a, b) => a - b);
  const [least = 0, most = 0] = [lengths[0], lengths.at(-1)];
  return ` in ${least === most ? '' : `${least} to `}${countOf(most, 'command')}`;
}
