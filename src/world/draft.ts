/**
 * What was understood of a student's draft, in Python or in pseudocode. Rooms and items go by the
 * student's own names, and each fact keeps the line that it came from.
 */
import { DRAFT_CODES, type Finding, type FindingCode, GAME_CODES, type MapEdit } from './finding.js';
import type { Rule } from './rule.js';
import type { Position } from './source.js';
import type { Room } from './world.js';

/** A fact read from a draft. */
export interface Reading<T> {
  readonly value: T;
  /** Absent when the user supplied the fact. */
  readonly at?: Position;
  /** False for a guess. No verdict may rest on one. */
  readonly sure: boolean;
}

/** A draft, as far as it was understood. */
export interface Draft {
  readonly notation: 'python' | 'pseudocode';
  readonly title?: string;
  /** Empty when the draft has no map. A room that exits lead to but nothing defines is not listed. */
  readonly rooms: readonly DraftRoom[];
  /** The rooms and items that a storyboard or a drawing lists, even with no map. These rooms have no exits. */
  readonly listed?: { readonly rooms: readonly DraftRoom[]; readonly items: readonly DraftItem[] };
  /** Where a document has a picture, or a drawing that was not read. */
  readonly pictures?: readonly Position[];
  /** Set for a design of several files. Each position then names its file, and only these hold lines not understood. */
  readonly files?: readonly DraftFile[];
  /** False when the draft may have moves, locks or items that were not understood. */
  readonly mapIsComplete: boolean;
  readonly start?: Reading<string>;
  /** The villain's room. Entering it ends the game. It need not be among `rooms`. */
  readonly villain?: Reading<string>;
  /** The item of that room that was taken for the villain. If the room was misjudged, it is an item after all. */
  readonly villainAsItem?: DraftItem;
  /** How many items the win asks for. */
  readonly needed?: Reading<number>;
  /** Absent when nothing says how the game is won, or whether it can be. */
  readonly win?: Reading<DraftWin>;
  /** Meeting the villain unprepared sends the player back to the start instead of ending the game. */
  readonly losingResets?: boolean;
  /** Faults in the code or the logic. Holes in the map are left to the proof. */
  readonly faults: readonly DraftFault[];
  /** The questions that a design for moving and getting must answer. */
  readonly checklist: readonly ChecklistAnswer[];
  /** Lines that look like part of the game and were not understood. */
  readonly linesNotUnderstood: readonly number[];
  /** Words a change to the map in the student's own notation. The edit names rooms as the draft does. */
  readonly describeEdit: (edit: MapEdit) => string;
}

/** One of the files of a design. */
export interface DraftFile {
  readonly name: string;
  readonly text: string;
  readonly linesNotUnderstood: readonly number[];
}

/** What may be guessed of a drawn exit: that its rooms are joined, its direction, or that its arrow also leads back. */
export type ExitGuess = 'link' | 'direction' | 'way back';

/** How a draft is won. `items` lists what the win asks for by name, where it does not just count. */
export type DraftWin =
  | { readonly kind: 'never' }
  | { readonly kind: 'villain-room' | 'last-pickup'; readonly items?: readonly string[]; readonly exactly?: boolean }
  | { readonly kind: 'room'; readonly room: string; readonly items?: readonly string[]; readonly exactly?: boolean };

/** A room of a draft. */
export interface DraftRoom {
  readonly name: string;
  readonly at: Position;
  readonly exits: readonly DraftExit[];
  readonly items: readonly DraftItem[];
}

/** An exit of a draft. */
export interface DraftExit {
  /** In lower case, with standard directions written in full. */
  readonly direction: string;
  /** The name of a room, spelt as that room spells it if it is defined. Absent when the exit just ends the game. */
  readonly to?: string;
  /** The items that a lock on this exit asks for. */
  readonly needs?: readonly string[];
  readonly at: Position;
  /** Where the destination is written, if that is known more exactly than `at`. */
  readonly toAt?: Position;
  readonly guessed?: readonly ExitGuess[];
}

/** An item of a draft. The villain and placeholders such as "none" are not items. */
export interface DraftItem {
  readonly name: string;
  readonly at: Position;
  /** The items that must be held before it can be taken. */
  readonly needs?: readonly string[];
  /** The code lets the player collect it again and again, and each time counts. */
  readonly repeatable?: boolean;
  /** No input can ever collect it. */
  readonly unobtainable?: boolean;
  /** It may be no item, or lie in another room. */
  readonly guessed?: boolean;
}

/** A finding made by reading alone. */
export interface DraftFault extends Finding {
  /** No play can win while this fault stands. */
  readonly blocksEveryWin?: boolean;
}

/** What a reader says of a fault. One that it is unsure of asks instead of telling, and is at most a warning. */
export type FaultAccount = Pick<DraftFault, 'message' | 'label' | 'room' | 'exit' | 'item' | 'blocksEveryWin'> &
  Required<Pick<DraftFault, 'fix' | 'why'>> & { readonly severity?: 'note'; readonly isSure?: boolean };

/** A fault on a line. */
export function fault(code: FindingCode, line: { at: Position }, { isSure = true, ...said }: FaultAccount): DraftFault {
  const severity = isSure ? { ...GAME_CODES, ...DRAFT_CODES }[code] : 'warning';
  return { code, severity, ...line.at, ...said, consequences: [] };
}

/** One question of the checklist, and where the draft answers it. */
export interface ChecklistAnswer {
  readonly part: 'move' | 'get';
  /** The question in a word or two. */
  readonly topic: string;
  readonly question: string;
  /** The line that answers the question. Absent when none was found. */
  readonly line?: number;
  /** The file of that line, in a design of several. */
  readonly file?: string;
  /** What was found, or "I did not find…". */
  readonly answer: string;
  /** Lines to add, when none was found. */
  readonly add?: readonly string[];
}

/** What the user says in place of what was read. Rooms are matched forgivingly. */
export interface Corrections {
  readonly start?: string | undefined;
  /** The villain's room. */
  readonly villain?: string | undefined;
  /** How many items the win asks for. */
  readonly needed?: number | undefined;
  /** For Python: the line of the message that tells the player that they have won. */
  readonly winLine?: number | undefined;
}

/** Something that was supplied, guessed or left out when a World was made from a draft. */
export interface DraftNote {
  /** One sentence. */
  readonly text: string;
  /** The part of the world that was supplied. Absent when the note is about the whole. */
  readonly part?: Room | Rule;
}

/** One change that was made to a draft to mend it. */
export interface Mend {
  readonly code: FindingCode;
  /** What was changed, as a sentence. */
  readonly text: string;
  /** Ids of the rooms whose rows of the table were changed. Without any, the change is in the logic. */
  readonly rooms?: readonly string[];
}
