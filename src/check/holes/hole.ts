/**
 * A finding as data, before it has any words: what kind it is, what it is about, what causes it, how
 * certain it is, and the edit that mends it. `wording.ts` words it for a game file, and
 * `draft/wording.ts` for a student's draft.
 */
import {
  ALLOWABLE_CODES,
  byGravity,
  type FindingCode,
  GAME_CODES,
  type MapEdit,
  type Severity,
} from '../../world/finding.js';
import { groupBy } from '../../world/lists.js';
import { byPlace, type Position } from '../../world/source.js';
import type { PlacedRule } from '../../world/walk.js';
import type { Exit, Room, Thing } from '../../world/world.js';
import type { Doubt } from '../draft/doubts.js';
import type { Edit } from '../edit.js';
import type { Secret } from '../fairness/clues.js';
import type { Explanation } from '../needs/explain.js';
import type { Drain } from './blame.js';
import type { Shadow } from './shadows.js';

/** A code that any game can get. */
export type GameCode = keyof typeof GAME_CODES;

/** An exit, with the room that it leaves. */
export type PlacedExit = { readonly room: Room; readonly exit: Exit };

/** What a hole is about, where that is written, and the play that shows it. */
export interface HoleSubject {
  readonly at?: Position;
  readonly room?: Room;
  readonly passage?: PlacedExit;
  readonly item?: Thing;
  readonly start?: string;
  readonly replay?: readonly string[];
  readonly seed?: number;
}

/** `checked` is the kind of hole that the edit was proved to remove. With no `doubts`, the hole itself is proved. */
export type Certainty = { readonly checked?: GameCode; readonly doubts?: readonly Doubt[] };

/** A rule, an exit, a room, a thing or a variable, as far as it may allow a hole. */
export type Part = { readonly allow?: readonly FindingCode[] };

/** What every hole has. `Known` names the parts of the subject that its kind never lacks. */
interface HoleOf<Code extends GameCode, Known extends keyof HoleSubject = never, Fix = Edit> {
  readonly code: Code;
  readonly subject: HoleSubject & Required<Pick<HoleSubject, Known>>;
  /** A key that is never shown. Holes with the same cause are reported as one. */
  readonly cause: string;
  /** Set once `cause` is found to follow from this one. All holes of either are then reported as one. */
  readonly deeperCause?: string;
  /** How many steps it lies from its cause. Among holes of one code, the nearest leads. */
  readonly distance?: number;
  /** Set on a hole that is only a warning, though its kind is an error. */
  readonly isMinor?: boolean;
  /** The rules, exits, rooms, things and variables that cause it. The `allow` of any of them covers it. */
  readonly parts?: readonly (Part | undefined)[];
  readonly certainty?: Certainty;
  readonly edit?: Fix;
}

type OnMap<Code extends GameCode> = HoleOf<Code, 'room' | 'passage', MapEdit>;
type Explained = { readonly explanation: Pick<Explanation, 'statement' | 'reasons' | 'fix'> };

/** A hole about one exit, which shows on the map alone. */
export type MapHole =
  | (OnMap<'undefined-room'> & { meant: Room | undefined })
  | (OnMap<'one-way-exit'> & { target: Room })
  /** `there` is the exit of `target` that this one fails to mirror. */
  | (OnMap<'wrong-return-direction'> & { target: Room; there: Exit; canTurn: boolean });

/** A hole, with the evidence that its kind calls for. */
export type Hole =
  | MapHole
  | HoleOf<'no-win-condition'>
  | (HoleOf<'command-shadowed'> & Shadow)
  /** `starts` is set when only some cannot win. `isBare` is set when the blocker is told elsewhere, or says nothing. */
  | (HoleOf<'unwinnable'> & Partial<Explained> & { starts?: readonly Room[]; isBare: boolean })
  | (HoleOf<'count-mismatch'> & Explained & { count: number; total: number; missing: readonly Thing[] })
  | (HoleOf<'no-way-out', 'room'> & { isReached: boolean })
  | (HoleOf<'soft-lock', 'room'> & Explained & SoftLockEvidence)
  | (HoleOf<'bad-luck', 'room'> & Partial<Explained> & LuckEvidence)
  /** `starts` is set when it is not so from all. */
  | (HoleOf<'needs-luck'> & Pick<LuckEvidence, 'owner'> & { starts?: readonly Room[] })
  | (HoleOf<'unreachable-room', 'room'> & Explained)
  | (HoleOf<'unreachable-item', 'item'> & Explained)
  | (HoleOf<'dead-rule'> & Explained & { placed: PlacedRule })
  | (HoleOf<'unknown-word', 'item'> & { command: string; word: string; meant: string })
  /** `word` is in braces, as if it stood for any thing. */
  | (HoleOf<'unknown-word'> & { command: string; word: string })
  /** `word` is given synonyms. */
  | (HoleOf<'unknown-word'> & { word: string; meant: string })
  | (HoleOf<'same-name', 'item'> & { other: Thing })
  | (HoleOf<'unclued-command'> & { secret: Secret })
  /** After `command`, only one of the `secrets` saves the game. */
  | (HoleOf<'secret-rescue', 'room'> & { command: string; secrets: readonly Secret[] })
  | (HoleOf<'score-unreachable'> & { best: number; most: number });

/** The commands that make one mistake, how many more rooms it can be made in, and what it costs. */
export interface SoftLockEvidence {
  readonly commands: readonly string[];
  readonly otherRooms: number;
  readonly leftBehind: readonly Thing[];
  readonly isAlwaysFatal: boolean;
  /** Set where the items left behind are enough to explain the loss, but other plays may do without them. */
  readonly isGuess: boolean;
  /** Set where an `everyTurn` rule does the harm, whatever is typed. */
  readonly isAnyTurn: boolean;
  /** The part whose `allow` would cover it. */
  readonly owner: 'rule' | 'exit' | { readonly id: string } | undefined;
  /** Set where no one command is to blame, but a number that runs out. */
  readonly drain?: Drain | undefined;
}

/** A roll that takes the win away. It is minor if it ends the game, since then nobody is left stuck. */
export interface LuckEvidence extends Pick<SoftLockEvidence, 'owner'> {
  /** The items that would have made the roll harmless. */
  readonly leftBehind: readonly Thing[];
  /** Undefined for a roll of an `everyTurn` rule. */
  readonly command: string | undefined;
  /** Set where it is proved that no way to win from there is without such a risk. */
  readonly isForced: boolean;
  /** Where the player is then stuck. */
  readonly endsIn: Room | undefined;
}

/** A hole in its place in a report. */
export type GradedHole = Hole & {
  readonly severity: Severity;
  readonly isAllowed: boolean;
  readonly consequences: readonly GradedHole[];
};

/** The distance of a hole that is its own cause, and so leads whatever its code. */
export const ROOT_CAUSE = -1;

/** Of two holes with one cause and one severity, the earlier in this list is the better account of it. */
const LEADERS: readonly GameCode[] = [
  'undefined-room',
  'no-win-condition',
  'command-shadowed',
  'unwinnable',
  'count-mismatch',
  'bad-luck',
  'no-way-out',
  'soft-lock',
  'needs-luck',
  'one-way-exit',
  'wrong-return-direction',
  'unreachable-room',
  'unreachable-item',
  'dead-rule',
];

/** Whether a hole is meant: the game's `allow` lists its code, or that of a part which causes it does. */
export function isAllowed({ code, parts = [] }: Pick<Hole, 'code' | 'parts'>, game: Part): boolean {
  return ALLOWABLE_CODES.includes(code) && [game, ...parts].some((part) => part?.allow?.includes(code));
}

/** One hole for each cause, with the others under it. Errors come first, and then the file's order. */
export function gather(holes: readonly Hole[], game: Part): GradedHole[] {
  const rank = ({ code, distance }: Hole): number => (distance === ROOT_CAUSE ? -1 : LEADERS.indexOf(code));
  const sorted = holes.toSorted((a, b) => rank(a) - rank(b) || (a.distance ?? 0) - (b.distance ?? 0));
  const deeper = new Map(holes.flatMap(({ cause, deeperCause }) => (deeperCause ? [[cause, deeperCause]] : [])));
  return groupBy(sorted, ({ cause }) => deeper.get(cause) ?? cause)
    .flatMap((group) => {
      // To accept a hole is to accept what follows from it. An exit with no way back follows from nothing.
      const [{ code: first }] = group;
      const isAccepted = group.every((hole) => hole.code !== first || isAllowed(hole, game));
      const graded = group.map((hole): GradedHole => {
        const follows = isAccepted && hole.code !== 'one-way-exit' && ALLOWABLE_CODES.includes(hole.code);
        const isMeant = follows || isAllowed(hole, game);
        const severity = isMeant ? 'note' : hole.isMinor ? 'warning' : GAME_CODES[hole.code];
        return { ...hole, severity, isAllowed: isMeant, consequences: [] };
      });
      return groupBy(graded.sort(byGravity), (hole) => hole.isAllowed);
    })
    .map(([leader, ...consequences]) => ({ ...leader, consequences }))
    .sort(
      (a, b) =>
        byGravity(a, b) || Number(a.isAllowed) - Number(b.isAllowed) || byPlace(a.subject.at ?? {}, b.subject.at ?? {}),
    );
}
