/** A draft with its holes mended: the game that the student most likely meant. */
import { completeDraft, withItemsObtainable } from '../../read/draft/complete.js';
import { correctDraft } from '../../read/draft/correct.js';
import { goalOf, itemsOf } from '../../read/draft/goal.js';
import { draftToWorld } from '../../read/draft/to-world.js';
import type { Corrections, Draft, DraftExit, DraftRoom, Mend } from '../../world/draft.js';
import { type Finding, flatFindings, type MapEdit } from '../../world/finding.js';
import { countOf } from '../../world/text.js';
import type { World } from '../../world/world.js';
import { checkWorld } from '../check-world.js';
import { editedExits } from '../edit.js';
import type { CheckOptions } from '../report.js';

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
  const made: Mend[] = [];
  const draft = mendCount(mendMap(withItemsObtainable(correctDraft(read, corrections)), made, options), made, options);
  const { world, notes } = completeDraft(draft);
  const idsOf = (names: readonly string[] = []): string[] =>
    world.rooms.filter(({ name }) => names.includes(name)).map(({ id }) => id);
  const supplied = notes.flatMap(({ text, part }): Mend[] => {
    if (!part) return [];
    return 'exits' in part
      ? [{ code: 'undefined-room', text, rooms: [part.id] }]
      : [{ code: 'no-win-condition', text, rooms: [] }];
  });
  return { world, mends: [...made.map((mend) => ({ ...mend, rooms: idsOf(mend.rooms) })), ...supplied] };
}

/** The draft after each checked change to its map. The changes are added to `made`, with rooms by name. */
function mendMap(draft: Draft, made: Mend[], options: CheckOptions): Draft {
  const hole = holesOf(draft, options).find(({ edit, checked }) => edit && checked);
  if (!hole?.edit || made.length === MOST_EDITS) return draft;
  made.push({ code: hole.code, text: describe(hole.edit), rooms: [hole.edit.room] });
  return mendMap(edited(draft, hole.edit), made, options);
}

/** The draft with a count no higher than can be collected. A change is added to `made`. */
function mendCount(draft: Draft, made: Mend[], options: CheckOptions): Draft {
  const { count = 0 } = goalOf(draft) ?? {};
  const unreached = holesOf(draft, options).filter(({ code }) => code === 'unreachable-item');
  const inReach = itemsOf(draft).length - unreached.length;
  if (inReach <= 0 || count <= inReach) return draft;
  const text = `The win now takes ${countOf(inReach, 'item')} and not ${count}, as no more can be collected.`;
  made.push({ code: 'count-mismatch', text, rooms: [] });
  return { ...draft, needed: { value: inReach, sure: true } };
}

function holesOf(draft: Draft, options: CheckOptions): Finding[] {
  return draft.rooms.length > 0 ? flatFindings(checkWorld(draftToWorld(draft), options).findings) : [];
}

function describe(edit: MapEdit): string {
  const exit = `${edit.direction} from ${edit.room}`;
  if (edit.kind === 'turn-exit') return `The exit ${exit} now goes ${edit.newDirection}.`;
  return `Going ${exit} now leads ${edit.kind === 'add-exit' ? 'back ' : ''}to ${edit.to}.`;
}

function edited(draft: Draft, edit: MapEdit): Draft {
  const exitsAfter = ({ exits, at }: DraftRoom) =>
    editedExits(exits, edit).map((exit) => ({ at, ...exit }) as DraftExit);
  const rooms = draft.rooms.map((room) => (room.name === edit.room ? { ...room, exits: exitsAfter(room) } : room));
  return { ...draft, rooms };
}
