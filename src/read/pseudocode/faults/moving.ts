/** Faults in moving: a move that does not happen, a direction that is offered and not handled, no answer to a bad one. */
import type { DraftFault } from '../../../world/draft.js';
import { listOf } from '../../../world/text.js';
import type { Design } from '../design.js';
import { hasBranchedExits, mappedBlocks } from '../map/map.js';
import type { Moving } from '../moving.js';
import { addAfter, indented, showing } from '../notation.js';
import { compassPoints, directionNamed, roomRole } from '../parse/names.js';
import { type DesignStep, doing, inside, isTest, isUnknown, lastLine, lineOf } from '../parse/steps.js';
import { plainWords, unquoted } from '../parse/words.js';
import { fault } from './fault.js';
import { refusalFault } from './refusals.js';

/** `IF direction is "exit"` is about leaving the game, not a room. */
const QUITS = /(?:\bis|=) ?["']?(?:exit|quit)["']?$/;

const CHOICES = /(?:(?:north|south|east|west),? ){1,3}or (?:north|south|east|west)/i;

/** The faults in how a design moves the player. */
export function movingFaults(design: Design, moving: Moving): DraftFault[] {
  if (design.isDrawn('move')) return comparisons(design);
  return [
    ...comparisons(design),
    ...roomNeverUpdated(design, moving),
    refusalFault(design, moving) ?? [],
    ...(hasBranchedExits(design.map) ? unhandledInRooms(design) : unhandledAnywhere(design, moving)),
  ].flat();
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
  const isValid = (test: DesignStep): boolean => isTest(test) && !test.isNegative && !QUITS.test(test.words);
  const branch = tests.findLast((test) => isValid(test) && test.children.length > 0);
  if (move || !branch) return [];
  const body = inside(branch).filter(({ kind }) => kind === 'action');
  const staging = steps.find(({ assignment }) => assignment && roomRole(assignment.target) === 'next');
  if (body.some(doing('calls')) && !staging) return [];
  // Sure only if the branch does nothing but print, and no other step could be the move.
  const isInert = (step: DesignStep): boolean =>
    step.kind !== 'action' ||
    doing('prints', 'reads', 'stops', 'adds', 'removes')(step) ||
    (!step.parent && !isUnknown(step) && step.index < branch.index);
  const isSure = branch.isFirm && steps.every(isInert) && !body.some(hintsAtChange);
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

/** Outside its quotations, a step that prints may go on to speak of the move: "Show the room, which becomes current". */
function hintsAtChange({ text }: DesignStep): boolean {
  return /\b(?:becomes?|updat|chang|mov(?:es?|ing)\b|new room|next room)/.test(plainWords(unquoted(text)));
}

function offeredBy(step: DesignStep): string[] {
  return doing('reads', 'prints')(step) && !step.does.has('rejects') ? compassPoints(step.text) : [];
}

/** A message before an input offers directions only if it lists them as choices. "A wall lies north" offers nothing. */
function isPrompt(step: DesignStep, next: DesignStep | undefined): boolean {
  if (step.does.has('reads')) return true;
  const choices = CHOICES.exec(step.text)?.[0] ?? '';
  return next?.does.has('reads') === true && compassPoints(choices).length === compassPoints(step.text).length;
}

function unhandled(prompt: DesignStep, missing: readonly string[], subject: string, fix: string): DraftFault {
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
    const prompt = body.find((step, at) => isPrompt(step, body[at + 1]) && offeredBy(step).length > 0);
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
