/** What `check` has to say about one game, and how a verdict follows from findings. */
import { type Finding, flatFindings, type Severity } from '../world/finding.js';
import type { Progress } from './search.js';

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
}

/** Commands that win. They have been run through the engine. */
export interface Walkthrough {
  /** The id of the room in which it starts. */
  readonly start: string;
  readonly commands: readonly string[];
  /** Whether no walkthrough is shorter. */
  readonly shortest: boolean;
}

/** The result of checking one game. */
export interface Report {
  readonly verdict: Verdict;
  /** Whether it can be won from every start. Null when that is not known. */
  readonly winnable: boolean | null;
  /** How many states were explored, in digits, since the count can be too large for a number. */
  readonly states: string;
  /** One for each start from which a win was found. */
  readonly walkthroughs: readonly Walkthrough[];
  /** Causes, the gravest first. Each holds its consequences. */
  readonly findings: readonly Finding[];
  /** What ran out, if the proof was not finished. */
  readonly gaveUp?: 'time' | 'memory';
  /** What was proved or found, in a few plain sentences. */
  readonly summary: string;
}

/** Whether any finding, or any consequence of one, has this severity. */
export function hasSeverity(findings: readonly Finding[], severity: Severity): boolean {
  return flatFindings(findings).some((finding) => finding.severity === severity);
}

/** The verdict on a game that could be read. */
export function verdictOf(findings: readonly Finding[], isProved: boolean): Verdict {
  if (hasSeverity(findings, 'error')) return 'has-holes';
  return isProved ? 'sound' : 'undecided';
}
