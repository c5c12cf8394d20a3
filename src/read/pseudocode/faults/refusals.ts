/** Faults in answering a direction that leads nowhere. */
import type { DraftFault } from '../../../world/draft.js';
import type { Design } from '../design.js';
import { roomBlockOf } from '../map/blocks.js';
import { hasBranchedExits } from '../map/map.js';
import type { Moving } from '../moving.js';
import { addAfter, indented, type Notation, showing } from '../notation.js';
import { compassPoints } from '../parse/names.js';
import { ancestors, type DesignStep, elseOf, isTest, lastLine, lineOf } from '../parse/steps.js';
import { someOf } from '../parse/words.js';
import { fault } from './fault.js';

const WHY_ANSWER = 'Players mistype, and try walls. With no answer, they cannot tell a wall from a broken game.';
const WHY_LOOK = 'North is a valid word in every room, but only some rooms have a door to the north.';
const NO_EXIT = 'what happens when the player types a real direction, but this room has no exit that way?';

/** The fault, if an invalid direction goes unanswered. */
export function refusalFault(design: Design, moving: Moving): DraftFault | undefined {
  if (hasBranchedExits(design.map)) return silentRooms(design, moving);
  if (moving.refusals.length === 0) return noRefusal(design, moving);
  return silentWall(design, moving) ?? onlySpellingTested(design, moving);
}

/** The lines that answer an invalid direction. */
export function refusalLines({ keyword, say }: Notation): string[] {
  return [keyword('else'), indented(say('"You cannot go that way."'))];
}

function addElse(test: DesignStep, notation: Notation): string {
  return addAfter(lastLine(test.branches.at(-1) ?? test), refusalLines(notation));
}

function addTest(move: DesignStep, notation: Notation): string {
  const test = `${notation.keyword('if')} ${notation.room} has an exit in that direction`;
  return showing(`Change line ${lineOf(move)} to`, [test, indented(move.text), ...refusalLines(notation)]);
}

function silentRooms({ map, notation }: Design, { refusals }: Moving): DraftFault | undefined {
  const roomOf = (step: DesignStep) => map.roomCalled(map.blocks.get(roomBlockOf(step, map.blocks) ?? step) ?? '');
  const answering = new Set(refusals.map(roomOf));
  // An answer that is in no room's block serves them all.
  const silent = answering.has(undefined) ? [] : map.rooms.filter((it) => it.exits.size > 0 && !answering.has(it));
  const [first] = silent;
  const last = [...(first?.exits.values() ?? [])].at(-1);
  if (!first || !last) return undefined;
  const fix = last.branch ? addElse(last.branch, notation) : addAfter(last.line.at.line, refusalLines(notation));
  return fault('no-invalid-direction-branch', first.line, {
    message: `nothing answers an invalid direction in ${someOf(silent.map(({ name }) => name))}`,
    label: 'this block handles only the directions that work',
    fix: silent.length > 1 ? `${fix}\nDo the same in each of the other rooms.` : fix,
    why: WHY_ANSWER,
    room: first.name,
  });
}

function noRefusal({ notation }: Design, { tests, move, input }: Moving): DraftFault | undefined {
  const test = tests.findLast((each) => isTest(each) && !each.isNegative);
  const place = test ?? (input && move);
  if (!place) return undefined;
  const asksAgain = tests.some(({ kind, isNegative }) => kind === 'loop' && isNegative);
  return fault('no-invalid-direction-branch', place.line, {
    message: asksAgain
      ? 'the player is asked again after an invalid direction, but are they told why?'
      : 'nothing answers an invalid direction',
    label: test ? 'this test has no branch for when it fails' : 'nothing tests the direction first',
    fix: test ? addElse(test, notation) : addTest(place, notation),
    why: WHY_ANSWER,
  });
}

/** The only ELSE belongs to an outer test, such as the one for "go", so walking into a wall says nothing. */
function silentWall({ notation }: Design, { move, refusals }: Moving): DraftFault | undefined {
  const [test, ...outer] = move ? ancestors(move).filter(isTest) : [];
  if (!test?.isFirm || !test.about.has('exit') || !test.about.has('direction') || elseOf(test)) return undefined;
  const outerElses = new Set<DesignStep | undefined>(outer.flatMap((each) => elseOf(each) ?? []));
  if (!refusals.every(({ parent }) => outerElses.has(parent))) return undefined;
  return fault('no-invalid-direction-branch', test.line, {
    message: NO_EXIT,
    label: 'I found no ELSE for this test',
    fix: addElse(test, notation),
    why: WHY_ANSWER,
  });
}

/** A test against the four compass points lets the player walk through walls. */
function onlySpellingTested({ steps, map, notation }: Design, { tests, move }: Moving): DraftFault | undefined {
  if (!move || move.name || move.does.has('calls') || map.rooms.length > 0) return undefined;
  const hasCompassList = steps.some(({ assignment }) => compassPoints(assignment?.value ?? '').length >= 4);
  const testsSpelling = hasCompassList || tests.some(({ directions }) => directions.length > 0);
  const looksForExit = steps.some(({ about, kind }) => about.has('exit') && !about.has('item') && kind !== 'loop');
  if (!testsSpelling || looksForExit) return undefined;
  return fault('no-invalid-direction-branch', move.line, {
    message: NO_EXIT,
    label: 'only the spelling of the direction was tested',
    fix: addTest(move, notation),
    why: WHY_LOOK,
  });
}
