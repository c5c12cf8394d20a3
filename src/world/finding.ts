/** The shape of a hole that `check` reports, and the codes that name the kinds of hole. */

/** How much a finding matters. Only an error stops a game from being sound. */
export type Severity = 'error' | 'warning' | 'note';

/** Findings about any game, with their usual severity. */
export const GAME_CODES = {
  unwinnable: 'error',
  'soft-lock': 'error',
  'bad-luck': 'error',
  'no-way-out': 'error',
  'undefined-room': 'error',
  'no-win-condition': 'error',
  'count-mismatch': 'error',
  'command-shadowed': 'error',
  'unreachable-room': 'warning',
  'unreachable-item': 'warning',
  'one-way-exit': 'warning',
  'wrong-return-direction': 'warning',
  'unknown-word': 'warning',
  'same-name': 'warning',
  'secret-rescue': 'warning',
  'score-unreachable': 'warning',
  'needs-luck': 'warning',
  'dead-rule': 'note',
  'unclued-command': 'note',
} as const satisfies Record<string, Severity>;

/** Findings about the code or pseudocode of a draft, with their usual severity. */
export const DRAFT_CODES = {
  'syntax-error': 'error',
  'duplicate-key': 'error',
  'bad-direction-key': 'error',
  'item-cannot-be-typed': 'error',
  'no-prompt': 'error',
  'input-outside-loop': 'error',
  'room-never-updated': 'error',
  'comparison-as-assignment': 'error',
  'no-outer-loop': 'error',
  'crash-on-empty-input': 'warning',
  'crash-on-get': 'warning',
  'item-counted-twice': 'warning',
  'placeholder-item': 'warning',
  'no-invalid-direction-branch': 'warning',
  'no-invalid-item-branch': 'warning',
  'prompt-without-branch': 'warning',
  'no-get-command': 'warning',
  'item-not-checked': 'warning',
  'loop-never-ends': 'warning',
  'name-spelled-differently': 'warning',
  'no-lose-condition': 'warning',
  crash: 'error',
  'never-starts': 'error',
  'ends-silently': 'warning',
  'offer-ignored': 'warning',
  'never-shown': 'note',
  'design-differs': 'warning',
} as const satisfies Record<string, Severity>;

/** The name of a kind of hole. Later releases may add codes. */
export type FindingCode = keyof typeof GAME_CODES | keyof typeof DRAFT_CODES;

/** The codes that a game's `allow` may list. */
export const ALLOWABLE_CODES = (Object.keys(GAME_CODES) as FindingCode[]).filter(
  (code) => !['unwinnable', 'undefined-room', 'command-shadowed'].includes(code),
);

/** Those that the `allow` of a rule, an exit, a room, a thing or a variable may list. The others are about the whole game. */
export const CODES_OF_PARTS = ALLOWABLE_CODES.filter(
  (code) => !['no-win-condition', 'score-unreachable'].includes(code),
);

/** A change to a map, as data, so that it can be made in YAML or worded in a student's notation. */
export type MapEdit = { readonly room: string; readonly direction: string } & (
  | { readonly kind: 'add-exit'; readonly to: string; readonly door?: string }
  | { readonly kind: 'redirect-exit'; readonly to: string }
  | { readonly kind: 'turn-exit'; readonly newDirection: string }
);

/** One more test for an exit, or for the rule that is written at a place. It keeps the player from acting too soon. */
export type Guard = { readonly kind: 'add-condition'; readonly condition: string } & (
  | { readonly room: string; readonly direction: string }
  | { readonly line: number; readonly column: number; readonly file?: string }
);

/** Puts `insert` in place of a stretch of a file's text, counted in UTF-16 units from 0. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** A text with some splices made. They may come in any order, and must not overlap. */
export function patched(text: string, patch: readonly Splice[]): string {
  return patch
    .toSorted((a, b) => a.from - b.from)
    .reduceRight((rest, { from, to, insert }) => rest.slice(0, from) + insert + rest.slice(to), text);
}

/** One hole: where it is, why it is one, how to see it happen and how to mend it. */
export interface Finding {
  readonly code: FindingCode;
  readonly severity: Severity;
  readonly message: string;
  /** Set in a design of several files, and for a hole in another of a game's or a program's files than the one that was checked. */
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** How many characters to underline. */
  readonly length?: number;
  /** A few words to print beside the underline. */
  readonly label?: string;
  /** The room that the hole is in or about. For `undefined-room`, the room that the exit leaves. */
  readonly room?: string;
  /** The exit that the hole is about. */
  readonly exit?: { readonly room: string; readonly direction: string };
  /** The item that the hole is about. */
  readonly item?: string;
  /** The room in which `replay` starts. */
  readonly start?: string;
  /** Commands that show the hole. They have been typed into the engine. */
  readonly replay?: readonly string[];
  /** The seed with which `replay` does so, if luck is involved. */
  readonly seed?: number;
  /** The lines to give a Python program itself, to see the hole. They have been typed into it. */
  readonly typed?: readonly string[];
  /** The result of each roll along the way, counted from 0, if luck is involved. */
  readonly rolls?: readonly number[];
  /** For a crash: the type of the exception, such as "KeyError". `line` is then the line that raised it. */
  readonly exception?: string;
  /** Why the hole is there, one step to a sentence: "to win, you must get the key". */
  readonly reasons?: readonly string[];
  readonly fix?: string;
  /** A sentence that teaches why the fix is right. */
  readonly why?: string;
  /** The fix as data, where it is a change to the map. */
  readonly edit?: MapEdit;
  /** The fix as data, where it adds a condition. */
  readonly guard?: Guard;
  /** For Python: the fix as changes to the text. Only a checked fix has it. */
  readonly patch?: readonly Splice[];
  /** Set when the game was proved again with the fix made: this hole was gone, the fix had caused no other, and every rule that ran still did. */
  readonly checked?: boolean;
  /** Set when the game says that the hole is meant. It is then a note. */
  readonly allowed?: boolean;
  /** Holes that exist only because of this one. */
  readonly consequences: readonly Finding[];
}

/** What a finding has in common with the data that it is worded from. */
export type Graded = { readonly severity: Severity; readonly consequences: readonly Graded[] };

/** The findings and all their consequences, as one list. */
export function flatFindings<Each extends { readonly consequences: readonly Each[] }>(
  findings: readonly Each[],
): Each[] {
  return findings.flatMap((finding) => [finding, ...flatFindings(finding.consequences)]);
}

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];

/** Sorts errors before warnings, and warnings before notes. */
export function byGravity(a: Graded, b: Graded): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
