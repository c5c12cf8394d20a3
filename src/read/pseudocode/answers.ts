/** Answers the checklist from a design: the line that meets each question, or lines that would. */
import type { ChecklistAnswer } from '../../world/draft.js';
import { buildChecklist, type ChecklistEvidence } from '../checklist.js';
import type { Design } from './design.js';
import type { Pickup } from './getting.js';
import { isRepetition, type Moving, refusalLines } from './moving.js';
import { gameLoop, indented } from './notation.js';
import { ancestors, type DesignStep, doing, inside, isTest } from './parse/steps.js';

const LONGEST_QUOTE = 90;
/** How many steps before an input its prompt may be. */
const PROMPT_REACH = 3;

/** The checklist of a design. */
export function answerChecklist(design: Design, moving: Moving, pickups: readonly Pickup[]): ChecklistAnswer[] {
  const { steps, notation } = design;
  const { keyword, say, read, set, room, command, inventory } = notation;
  const first = (part: 'input' | 'check' | 'refusal') => pickups.find((pickup) => pickup[part])?.[part];
  const itemInput = first('input');
  const add = (pickups.find(({ check }) => check) ?? pickups[0])?.add;
  const itemOutput = pickups.map((pickup) => outputBeside(pickup.add, steps)).find(Boolean);
  const isControl = (block: DesignStep): boolean => (isTest(block) || block.kind === 'loop') && !block.room;
  const mainLoop = moving.loop?.room?.isNegated === false ? steps.find(isRepetition) : moving.loop;
  const roomFunction = [...design.map.blocks.keys()].find(({ kind }) => kind === 'function');

  return buildChecklist({
    'move-input': evidence(moving.input, [read(command)]),
    'move-prompt': evidence(promptFor(moving.input, steps), [say('"Which way do you want to go?"')]),
    'move-check': evidence(directionCheck(moving), [`${keyword('if')} ${room} has an exit in that direction`]),
    'move-valid': evidence(moving.move, [set(room, 'the room in that direction')]),
    'move-valid-output': evidence(outputOfMove(moving, steps), [say(`"You are in " + ${room}`)]),
    'move-invalid': evidence(moving.refusals[0], refusalLines(notation)),
    'move-flow': evidence(moving.move && (mainLoop ?? roomFunction), [gameLoop(notation)]),
    'get-input': evidence(itemInput, [read('item')]),
    'get-prompt': evidence(promptFor(itemInput, steps), [say('"Which item do you want to get?"')]),
    'get-check': evidence(first('check'), [`${keyword('if')} item is in ${room}`]),
    'get-valid': evidence(add, [`${keyword('add')} item to ${inventory}`, `${keyword('remove')} item from ${room}`]),
    'get-valid-output': evidence(itemOutput, [say('"You now have " + item')]),
    'get-invalid': evidence(first('refusal'), [keyword('else'), indented(say('"That item is not here."'))]),
    'get-flow': evidence(add && ancestors(add).find(isControl), [
      `${keyword('if')} ${command} is "get" and the name of an item`,
    ]),
  });
}

function evidence(step: DesignStep | undefined, add: readonly string[]): ChecklistEvidence {
  if (!step) return { add };
  const { text, at } = step.line;
  const answer = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return { line: at.line, ...(at.file !== undefined && { file: at.file }), answer };
}

/** The test of the room's exits says more than the test for "go" that holds it. */
function directionCheck({ tests }: Moving): DesignStep | undefined {
  return tests.find((test) => test.about.has('exit') && test.kind !== 'loop') ?? tests.find(isTest) ?? tests[0];
}

function promptFor(input: DesignStep | undefined, steps: readonly DesignStep[]): DesignStep | undefined {
  if (!input || input.does.has('asks')) return input;
  const before = steps.slice(Math.max(0, input.index - PROMPT_REACH), input.index);
  return before.findLast((step) => doing('asks', 'prints')(step) && step.parent === input.parent);
}

/** A message in the same branch as a step. Outside any branch, it must come straight after. */
function outputBeside(step: DesignStep, steps: readonly DesignStep[]): DesignStep | undefined {
  const isMessage = (each: DesignStep): boolean => each.does.has('prints') && !each.does.has('rejects');
  const after = steps.slice(step.index + 1, step.index + 1 + PROMPT_REACH);
  const before =
    step.parent && step.parent.kind !== 'loop' ? steps.slice(Math.max(0, step.index - PROMPT_REACH), step.index) : [];
  return [...after, ...before].find(
    (each) =>
      isMessage(each) && (each.parent === step.parent || (step.isInline && each.parent === step.parent?.parent)),
  );
}

/** Showing the room at the top of each turn also tells the player where a move led. */
function outputOfMove({ move, loop }: Moving, steps: readonly DesignStep[]): DesignStep | undefined {
  const showsRoom = (step: DesignStep): boolean =>
    doing('prints', 'calls')(step) &&
    !step.does.has('rejects') &&
    /\b(?:room|location|position|status|where)\b/.test(step.words);
  if (!move) return undefined;
  return (
    outputBeside(move, steps) ??
    (loop && inside(loop).find(showsRoom)) ??
    steps.slice(move.index).find((step) => step.section === move.section && step.does.has('prints') && showsRoom(step))
  );
}
