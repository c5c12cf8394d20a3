/** Finds the steps that answer the assignment's questions about moving, for the checklist and for the faults. */
import type { Design } from './design.js';
import type { Deed } from './parse/actions.js';
import { compassPoints, roomRole } from './parse/names.js';
import {
  ancestors,
  type DesignStep,
  decidingTest,
  doing,
  elseOf,
  inside,
  isTest,
  openingSteps,
  testing,
} from './parse/steps.js';
import { plainWords } from './parse/words.js';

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

  const guards = new Set(
    moves.flatMap((step) =>
      ancestors(step)
        .map(decidingTest)
        .filter((block) => isTest(block) && !block.room),
    ),
  );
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
