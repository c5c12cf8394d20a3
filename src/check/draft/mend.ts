/** A draft with its holes mended: the game that the student most likely meant. */
import { completeDraft, withItemsObtainable } from '../../read/draft/complete.js';
import { correctDraft } from '../../read/draft/correct.js';
import { goalOf, itemsOf } from '../../read/draft/goal.js';
import { draftToWorld } from '../../read/draft/to-world.js';
import type { Corrections, Draft, DraftExit, DraftRoom } from '../../world/draft.js';
import { type Finding, type FindingCode, flatFindings, type MapEdit } from '../../world/finding.js';
import { countOf } from '../../world/text.js';
import type { World } from '../../world/world.js';
import { checkWorld } from '../check-world.js';
import type { CheckOptions } from '../report.js';

/** One change that was made to a draft. */
export interface Mend {
  /** The hole that it mends. */
  readonly code: FindingCode;
  /** One sentence. */
  readonly text: string;
  /** The ids of the rooms whose exits it changes. */
  readonly rooms: readonly string[];
}

/** Each change is followed by a new proof, since it may uncover or remove other holes. */
const MOST_EDITS = 30;

/**
 * Makes each change to the map that the proof has checked, lowers a count that cannot be met, and
 * supplies what the draft lacks. Holes with no checked fix remain. Throws an `InputError` if there is no map.
 */
export function mendDraft(
  read: Draft,
  corrections: Corrections = {},
  options: CheckOptions = {},
): { world: World; mends: Mend[] } {
  let draft = withItemsObtainable(correctDraft(read, corrections));
  const made: Mend[] = [];
  let findings = holesOf(draft, options);
  for (let mendable = findings.find(isMendable); mendable?.edit && made.length < MOST_EDITS; ) {
    made.push({ code: mendable.code, text: describe(mendable.edit), rooms: [mendable.edit.room] });
    draft = edited(draft, mendable.edit);
    findings = holesOf(draft, options);
    mendable = findings.find(isMendable);
  }

  const inReach = itemsOf(draft).length - findings.filter(({ code }) => code === 'unreachable-item').length;
  const { count = 0 } = goalOf(draft) ?? {};
  if (inReach > 0 && count > inReach) {
    const text = `The win now takes ${countOf(inReach, 'item')} and not ${count}, as no more can be collected.`;
    made.push({ code: 'count-mismatch', text, rooms: [] });
    draft = { ...draft, needed: { value: inReach, sure: true } };
  }

  const { world, notes } = completeDraft(draft);
  const idsOf = (names: readonly string[]): string[] =>
    world.rooms.filter(({ name }) => names.includes(name)).map(({ id }) => id);
  const supplied = notes.flatMap(({ text, part }): Mend[] => {
    if (!part) return [];
    return 'exits' in part
      ? [{ code: 'undefined-room', text, rooms: [part.id] }]
      : [{ code: 'no-win-condition', text, rooms: [] }];
  });
  return { world, mends: [...made.map((mend) => ({ ...mend, rooms: idsOf(mend.rooms) })), ...supplied] };
}

function holesOf(draft: Draft, options: CheckOptions): Finding[] {
  return draft.rooms.length > 0 ? flatFindings(checkWorld(draftToWorld(draft), options).findings) : [];
}

function isMendable({ edit, checked }: Finding): boolean {
  return edit !== undefined && checked === true;
}

function describe(edit: MapEdit): string {
  const exit = `${edit.direction} from ${edit.room}`;
  if (edit.kind === 'turn-exit') return `The exit ${exit} now goes ${edit.newDirection}.`;
  return `Going ${exit} now leads ${edit.kind === 'add-exit' ? 'back ' : ''}to ${edit.to}.`;
}

function edited(draft: Draft, edit: MapEdit): Draft {
  const exitsAfter = ({ exits, at }: DraftRoom): DraftExit[] => {
    if (edit.kind === 'add-exit') return [...exits, { direction: edit.direction, to: edit.to, at }];
    const change = edit.kind === 'redirect-exit' ? { to: edit.to } : { direction: edit.newDirection };
    return exits.map((exit) => (exit.direction === edit.direction ? { ...exit, ...change } : exit));
  };
  const rooms = draft.rooms.map((room) => (room.name === edit.room ? { ...room, exits: exitsAfter(room) } : room));
  return { ...draft, rooms };
}
