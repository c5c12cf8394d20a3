/** Faults in moving: a move that does not happen, a direction that is offered and not handled, no answer to a bad one. */
import type { DraftFault } from '../../world/draft.js';
import { listOf } from '../../world/text.js';
import type { Design } from './design.js';
import { fault } from './fault.js';
import { mappedBlocks } from './map.js';
import { roomBlockOf } from './map-blocks.js';
import type { Moving } from './moving.js';
import { compassPoints, directionNamed, roomRole } from './names.js';
import { addAfter, indented, showing } from './notation.js';
import { doing, inside, isTest, isUnknown, lastLine, lineOf, type Step } from './steps.js';
import { someOf } from './words.js';

/** The faults in how a design moves the player. */
export function movingFaults(design: Design, moving: Moving): DraftFault[] {
  if (design.isDrawn('move')) return comparisons(design);
  const hasRoomBlocks = design.map.rooms.length > 0 && design.map.facts.exits.some(({ branch }) => branch);
  return [
    ...comparisons(design),
    ...roomNeverUpdated(design, moving),
    ...(hasRoomBlocks ? silentRooms(design, moving) : silentMoves(design, moving)),
    ...(hasRoomBlocks ? unhandledInRooms(design) : unhandledAnywhere(design, moving)),
  ];
}

function comparisons({ slips, map }: Design): DraftFault[] {
  const exits = new Map(map.facts.exits.map((exit) => [exit.line, exit]));
  return slips.map(({ line, text, assignment }) => {
    const exit = exits.get(line);
    const room = exit && map.roomCalled(exit.room)?.name;
    return fault('comparison-as-assignment', line, {
      message: `this line compares ${assignment?.target} instead of changing it, so the player does not move`,
      label: '== only asks a question',
      fix: showing(`Change line ${line.at.line} to`, [line.text.replace(text, () => text.replace('==', '='))]),
      why: 'Two equals signs ask whether two things are the same. One equals sign gives a variable a new value.',
      ...(exit && room ? { room, exit: { room, direction: directionNamed(exit.direction) } } : {}),
    });
  });
}

function roomNeverUpdated({ steps, notation }: Design, { tests, move }: Moving): DraftFault[] {
  const branch = tests.findLast((test) => isTest(test) && !test.isNegative && test.children.length > 0);
  if (move || !branch) return [];
  const body = inside(branch).filter(({ kind }) => kind === 'action');
  const staging = steps.find(({ assignment }) => assignment && roomRole(assignment.target) === 'next');
  if (body.some(doing('calls')) && !staging) return [];
  // Sure only if the branch does nothing but print, and no other step could be the move.
  const isInert = (step: Step): boolean =>
    step.kind !== 'action' ||
    doing('prints', 'reads', 'stops', 'adds', 'removes')(step) ||
    (!step.parent && !isUnknown(step) && step.index < branch.index);
  const isSure = branch.isFirm && steps.every(isInert);
  const value = staging?.assignment?.target ?? 'the room in that direction';
  return [
    fault('room-never-updated', branch.line, {
      message: isSure
        ? `a valid direction never changes ${notation.room}, so the player stays in the first room`
        : `does a valid direction ever change ${notation.room}?`,
      label: 'I found no line under this that moves the player',
      fix: addAfter(lineOf(staging && staging.index > branch.index ? staging : branch), [
        notation.set(notation.room, value),
      ]),
      why: 'Printing that the player has moved does not move them. The variable that holds the room must change too.',
    }),
  ];
}

const WHY_ANSWER = 'Players mistype, and try walls. With no answer, they cannot tell a wall from a broken game.';

function refusalLines({ notation }: Design): string[] {
  return [notation.keyword('else'), indented(notation.say('"You cannot go that way."'))];
}

function silentRooms(design: Design, { refusals }: Moving): DraftFault[] {
  const { map } = design;
  const roomOf = (step: Step) => map.roomCalled(map.blocks.get(roomBlockOf(step, map.blocks) ?? step) ?? '');
  const answering = new Set(refusals.map(roomOf));
  if (answering.has(undefined)) return [];
  const silent = map.rooms.filter((room) => room.exits.size > 0 && !answering.has(room));
  const [first] = silent;
  const last = [...(first?.exits.values() ?? [])].at(-1);
  if (!first || !last) return [];
  const fix = addAfter(last.branch ? lastLine(last.branch) : last.line.at.line, refusalLines(design));
  return [
    fault('no-invalid-direction-branch', first.line, {
      message: `nothing answers an invalid direction in ${someOf(silent.map(({ name }) => name))}`,
      label: 'this block handles only the directions that work',
      fix: silent.length > 1 ? `${fix}\nDo the same in each of the other rooms.` : fix,
      why: WHY_ANSWER,
      room: first.name,
    }),
  ];
}

function silentMoves(design: Design, { tests, refusals, move }: Moving): DraftFault[] {
  const test = tests.findLast((each) => isTest(each) && !each.isNegative);
  const place = test ?? move;
  if (!place) return [];
  const { notation, steps } = design;
  const guard = `${notation.keyword('if')} ${notation.room} has an exit in that direction`;
  if (refusals.length === 0) {
    const asksAgain = tests.some(({ kind, isNegative }) => kind === 'loop' && isNegative);
    return [
      fault('no-invalid-direction-branch', place.line, {
        message: asksAgain
          ? 'the player is asked again after an invalid direction, but are they told why?'
          : 'nothing answers an invalid direction',
        label: test ? 'this test has no branch for when it fails' : 'nothing tests the direction first',
        fix: test
          ? addAfter(lastLine(test.branches.at(-1) ?? test), refusalLines(design))
          : showing(`Change line ${lineOf(place)} to`, [guard, indented(place.text), ...refusalLines(design)]),
        why: WHY_ANSWER,
      }),
    ];
  }
  // A test against the four compass points lets the player walk through walls.
  const compassList = steps.some(({ assignment }) => compassPoints(assignment?.value ?? '').length >= 4);
  const spellsCompass = compassList || tests.some(({ directions }) => directions.length > 0);
  const looksForExit = steps.some(({ about, kind }) => about.has('exit') && !about.has('item') && kind !== 'loop');
  if (!move || !spellsCompass || looksForExit || move.does.has('calls') || move.name || design.map.rooms.length > 0)
    return [];
  return [
    fault('no-invalid-direction-branch', move.line, {
      message: 'what happens when the player types a real direction, but this room has no exit that way?',
      label: 'only the spelling of the direction was tested',
      fix: showing(`Change line ${lineOf(move)} to`, [guard, indented(move.text), ...refusalLines(design)]),
      why: 'North is a valid word in every room, but only some rooms have a door to the north.',
    }),
  ];
}

function offeredBy(step: Step): string[] {
  return doing('reads', 'prints')(step) && !step.does.has('rejects') ? compassPoints(step.text) : [];
}

function unhandled(prompt: Step, missing: readonly string[], subject: string, fix: string): DraftFault {
  return fault('prompt-without-branch', prompt.line, {
    message: `${subject} offers ${listOf(missing)}, and has no branch for ${missing.length > 1 ? 'them' : 'it'}`,
    label: 'offered here',
    fix,
    why: 'Each choice that a prompt offers needs a branch, or typing it does nothing.',
  });
}

function unhandledInRooms({ map, notation }: Design): DraftFault[] {
  const implied = new Set(map.facts.exits.filter(({ branch }) => !branch).map(({ line }) => line));
  return mappedBlocks(map).flatMap(([block, room]) => {
    const body = inside(block);
    const prompt = body.find((step) => step.does.has('reads') && offeredBy(step).length > 0);
    if (!prompt || body.some(({ line }) => implied.has(line))) return [];
    const offered = [...new Map(offeredBy(prompt).map((each) => [directionNamed(each), each])).values()];
    const handled = new Set([block, ...body].flatMap(({ directions }) => directions.map(directionNamed)));
    const missing = offered.filter((each) => !handled.has(directionNamed(each)));
    // A prompt that lists all four points is the same in every room. It promises nothing.
    if (missing.length === 0 || offered.length >= 4) return [];
    const lines = missing.flatMap((each) => {
      const known = room.exits.get(directionNamed(each));
      if (known?.branch?.line === known?.line && known) return known.line.text;
      return [
        `${notation.keyword('if')} ${each}`,
        indented(notation.set(notation.room, known?.to ?? 'the room that way')),
      ];
    });
    return {
      ...unhandled(prompt, missing, `this block for ${room.name}`, addAfter(lastLine(block), lines)),
      room: room.name,
    };
  });
}

function unhandledAnywhere({ steps, notation, map }: Design, { tests }: Moving): DraftFault[] {
  const branches = tests.filter((test) => isTest(test) && test.directions.length > 0);
  const handled = new Set(branches.flatMap(({ directions }) => directions.map(directionNamed)));
  const prompt = steps.find((step) => offeredBy(step).length >= 4);
  const last = branches.at(-1);
  if (!prompt || !last || handled.size < 2 || map.blocks.size > 1) return [];
  const missing = [...new Set(offeredBy(prompt))].filter((each) => !handled.has(directionNamed(each)));
  const lines = missing.flatMap((each) => [
    `${notation.elseIf} ${notation.command} is ${each}`,
    indented(notation.set(notation.room, `the room to the ${each.toLowerCase()}`)),
  ]);
  return missing.length > 0 ? [unhandled(prompt, missing, 'the prompt', addAfter(lastLine(last), lines))] : [];
}
