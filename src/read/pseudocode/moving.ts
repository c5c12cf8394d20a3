/**
 * Moving: the steps that do it, and their faults. A move may not happen, a direction may be offered
 * and not handled, or a bad one may get no answer.
 */

import { type DraftFault, fault } from '../../world/draft.js';
import { listOf } from '../../world/text.js';
import type { Design } from './design.js';
import { roomBlockOf } from './map/blocks.js';
import { hasBranchedExits, mappedBlocks } from './map/map.js';
import { addAfter, indented, type Notation, showing } from './notation.js';
import type { Deed } from './parse/actions.js';
import {
  ancestors,
  type DesignStep,
  decidingTest,
  doing,
  elseOf,
  inside,
  isTest,
  isUnknown,
  lastLine,
  lineOf,
  openingSteps,
  testing,
} from './parse/steps.js';
import { compassPoints, directionNamed, plainWords, roomRole, someOf, unquoted } from './parse/words.js';

/** The steps that make up moving. */
export interface Moving {
  /** The tests of the direction. */
  readonly tests: readonly DesignStep[];
  readonly input: DesignStep | undefined;
  /** The step that changes the room. */
  readonly move: DesignStep | undefined;
  /** The steps that answer a direction that leads nowhere. */
  readonly refusals: readonly DesignStep[];
  /** The loop around the moves, or a step that says to go round again. */
  readonly loop: DesignStep | undefined;
}

/** How many steps an introduction may take. */
const INTRODUCTION = 30;

/** Whether a step's wording is about items. */
export function mentionsItem(step: DesignStep): boolean {
  return /\b(?:items?|pick(?:ed)? ?up|inventory|take|collect)\b/.test(step.words);
}

/** Whether a step's wording is about moving. */
export function mentionsMoving({ text, words }: DesignStep): boolean {
  return /\b(?:directions?|move|movement|go|way|heading|door|exit)\b/.test(words) || compassPoints(text).length > 0;
}

/** How a design moves the player. */
export function findMoving({ steps, map }: Design): Moving {
  const exitLines = new Set(map.facts.exits.map(({ line }) => line));
  const isExit = (step: DesignStep): boolean => step.kind === 'action' && exitLines.has(step.line);
  const moves = steps.filter((step) => isExit(step) || isStored(step) || (step.does.has('moves') && !isSetUp(step)));
  const move = moves.find((step) => ancestors(step).some(isTest) && !step.does.has('calls')) ?? moves[0];

  const deciders = moves.flatMap(ancestors).map(decidingTest);
  const guards = new Set(deciders.filter((block) => isTest(block) && !block.room));
  const isOfDirection = (step: DesignStep): boolean =>
    step.about.has('direction') ||
    (step.room !== undefined && step.parent?.directions[0] !== undefined) ||
    (guards.has(step) && !step.count && !step.about.has('villain'));
  const tests = steps.filter((step) => step.kind !== 'function' && isOfDirection(step));

  const inputs = steps.filter(doing('reads'));
  const general = inputs.filter((step) => step.section.part !== 'get' && (mentionsMoving(step) || !mentionsItem(step)));
  const input =
    general.find(({ text }) => !text.endsWith(':')) ?? general[0] ?? (tests[0] && inputs.find(mentionsMoving));
  return { tests, input, move, refusals: findRefusals(steps, tests), loop: findLoop(steps, [move, input, tests[0]]) };
}

/** Setting the room before anything has been asked or tested is where the game starts, not a move. */
function isSetUp(step: DesignStep): boolean {
  const isPlain =
    step.name !== undefined || /\b(?:start|first|initial)|player's (?:current|location|room)/i.test(step.text);
  return isPlain && !ancestors(step).some(({ kind }) => kind !== 'function' && kind !== 'label');
}

/** Whatever the variable is called, giving it the room that a valid direction leads to is the move. */
function isStored({ assignment, parent }: DesignStep): boolean {
  if (!assignment || roomRole(assignment.target) || !parent?.about.has('direction') || parent.isNegative) return false;
  return (
    /\b(?:rooms?|direction|map)\b/.test(plainWords(assignment.value)) &&
    !/direction|command|move/i.test(assignment.target)
  );
}

function findRefusals(steps: readonly DesignStep[], tests: readonly DesignStep[]): DesignStep[] {
  const fallbacks = new Set(tests.filter(isTest).flatMap((test) => (test.isNegative ? test : (elseOf(test) ?? []))));
  const answers = [...fallbacks].flatMap((branch) => inside(branch).find(doing('prints', 'asks', 'rejects')) ?? []);
  const isAboutMoving = (step: DesignStep): boolean =>
    mentionsMoving(step) ||
    (step.section.part !== 'get' && !mentionsItem(step) && !step.parent?.branches[0]?.about.has('item'));
  const complaints = steps.filter(
    (step) => step.does.has('rejects') && isAboutMoving(step) && isReply(step, steps) && !isBeside('moves', step),
  );
  // The answer to a wall says more than the answer to a wrong verb, so it comes first.
  const rank = ({ parent }: DesignStep): number => (parent && decidingTest(parent).about.has('exit') ? 0 : 1);
  return [...new Set([...answers, ...complaints])].sort((a, b) => rank(a) - rank(b) || a.index - b.index);
}

/** Whether a message is in the very branch that does a deed. Then it reports success, however gloomy its words. */
export function isBeside(deed: Deed, { parent }: DesignStep): boolean {
  if (!parent?.isFirm || !isTest(parent) || parent.isNegative || parent.room) return false;
  return openingSteps(parent).some(doing(deed)) && !openingSteps(parent).some(isTest);
}

/** What is printed before anything has been read or tested is the introduction, whatever it says. */
export function isReply(step: DesignStep, steps: readonly DesignStep[]): boolean {
  const isNearTheTop = step.index < INTRODUCTION;
  return step.parent !== undefined || !isNearTheTop || steps.slice(0, step.index).some(doing('reads', 'checks'));
}

function findLoop(steps: readonly DesignStep[], parts: readonly (DesignStep | undefined)[]): DesignStep | undefined {
  const around = parts.flatMap((part) => (part ? ancestors(part) : [])).findLast(({ kind }) => kind === 'loop');
  const isElsewhere = (step: DesignStep): boolean =>
    step.kind === 'loop' && !testing('item')(step) && step.section.part !== 'get';
  return around ?? steps.find(isElsewhere) ?? steps.find(({ kind }) => kind === 'loop') ?? steps.find(isRepetition);
}

/** Whether a step says to go round again: "repeat until…", or an END of a loop whose start was not recognised. */
export function isRepetition(step: DesignStep): boolean {
  return step.does.has('repeats') || (step.kind === 'end' && /^(?:loop|until|repeat)/i.test(step.text));
}

/** `IF direction is "exit"` is about leaving the game, not a room. */
const QUITS = /(?:\bis|=) ?["']?(?:exit|quit)["']?$/;

const CHOICES = /(?:(?:north|south|east|west),? ){1,3}or (?:north|south|east|west)/i;

/** The faults in how a design moves the player. */
export function movingFaults(design: Design, moving: Moving): DraftFault[] {
  if (design.isDrawn('move')) return comparisons(design);
  return [
    ...comparisons(design),
    roomNeverUpdated(design, moving) ?? [],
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
      fix: showing(`Change line ${lineOf({ line })} to`, [line.text.replace(text, () => text.replace('==', '='))]),
      why: 'Two equals signs ask whether two things are the same. One equals sign gives a variable a new value.',
      ...(exit && room ? { room, exit: { room, direction: directionNamed(exit.direction) } } : {}),
    });
  });
}

function roomNeverUpdated({ steps, notation }: Design, { tests, move }: Moving): DraftFault | undefined {
  const isValid = (test: DesignStep): boolean => isTest(test) && !test.isNegative && !QUITS.test(test.words);
  const branch = tests.findLast((test) => isValid(test) && test.children.length > 0);
  if (move || !branch) return undefined;
  const body = inside(branch).filter(({ kind }) => kind === 'action');
  const staging = steps.find(({ assignment }) => assignment && roomRole(assignment.target) === 'next');
  if (body.some(doing('calls')) && !staging) return undefined;
  // Sure only if the branch does nothing but print, and no other step could be the move.
  const isInert = (step: DesignStep): boolean =>
    step.kind !== 'action' ||
    doing('prints', 'reads', 'stops', 'adds', 'removes')(step) ||
    (!step.parent && !isUnknown(step) && step.index < branch.index);
  const isSure = branch.isFirm && steps.every(isInert) && !body.some(hintsAtChange);
  const value = staging?.assignment?.target ?? 'the room in that direction';
  return fault('room-never-updated', branch.line, {
    isSure,
    message: isSure
      ? `a valid direction never changes ${notation.room}, so the player stays in the first room`
      : `does a valid direction ever change ${notation.room}?`,
    label: 'I found no line under this that moves the player',
    fix: addAfter(lineOf(staging && staging.index > branch.index ? staging : branch), [
      notation.set(notation.room, value),
    ]),
    why: 'Printing that the player has moved does not move them. The variable that holds the room must change too.',
  });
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

const WHY_ANSWER = 'Players mistype, and try walls. With no answer, they cannot tell a wall from a broken game.';
const WHY_LOOK = 'North is a valid word in every room, but only some rooms have a door to the north.';
const NO_EXIT = {
  isSure: false,
  message: 'what happens when the player types a real direction, but this room has no exit that way?',
};

/** The fault, if an invalid direction goes unanswered. */
function refusalFault(design: Design, moving: Moving): DraftFault | undefined {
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
  const fix = last.branch ? addElse(last.branch, notation) : addAfter(lineOf(last), refusalLines(notation));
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
    isSure: !asksAgain,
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
    ...NO_EXIT,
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
    ...NO_EXIT,
    label: 'only the spelling of the direction was tested',
    fix: addTest(move, notation),
    why: WHY_LOOK,
  });
}
