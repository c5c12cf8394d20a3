/** Faults in asking the player: they are never asked, or are asked only once. */
import type { DraftFault } from '../../../world/draft.js';
import type { Design } from '../design.js';
import { roomBlockOf } from '../map/blocks.js';
import type { Moving } from '../moving.js';
import { gameLoop, showing } from '../notation.js';
import { ancestors, type DesignStep, doing, inside, isTest, isUnknown, lineOf, testing } from '../parse/steps.js';
import { plainWords, unquoted } from '../parse/words.js';
import { fault } from './fault.js';

/** Wording that may mean input, even where no step was recognised as reading any. */
const HINT_OF_INPUT = /\b(?:input|enter|ask|prompt|read|type|choos|chose|choice|select|pick|says?\b|request|user)/;

/** The faults in where a design reads its input. */
export function inputFaults(design: Design, moving: Moving): DraftFault[] {
  if (design.isDrawn('move')) return [];
  return [noPrompt, inputOutsideLoop, noLoop].flatMap((find) => find(design, moving) ?? []);
}

function noPrompt({ steps, map, notation }: Design, { tests }: Moving): DraftFault | undefined {
  const test = tests.find(isTest);
  if (!test || steps.some(doing('reads'))) return undefined;
  // "IF the player types north", after a question, both reads the answer and tests it.
  const readsInTest = /\b(?:player|user) (?:says|types|enters|chooses)\b/.test(test.words);
  if (readsInTest && steps.slice(0, test.index).some(invitesInput)) return undefined;
  const mayRead = (step: DesignStep): boolean =>
    isUnknown(step) || step.kind === 'function' || step.does.has('calls') || HINT_OF_INPUT.test(step.words);
  const [firstRoom] = roomBlockOf(test, map.blocks)?.branches ?? [];
  const decision = firstRoom?.kind === 'if' ? firstRoom : (test.branches[0] ?? test);
  const prompt = [notation.say('"Which way do you want to go?"'), notation.read(notation.command)];
  return fault('no-prompt', test.line, {
    message: steps.some(mayRead)
      ? 'where is the player asked for the direction that this line tests?'
      : 'the direction is tested, but the player is never asked for one',
    label: 'I found no line that reads it',
    fix: showing(`Before line ${lineOf(decision)} add`, prompt),
    why: 'A program knows what the player wants only after it has asked, and has stored the answer.',
  });
}

/** The outermost loop that tests a direction, unless it is one room's own loop or runs on what was typed. */
function turnLoop({ tests }: Moving): DesignStep | undefined {
  const loopAround = (test: DesignStep): DesignStep | undefined =>
    ancestors(test).findLast(({ kind }) => kind === 'loop');
  const loop = tests.filter(isTest).map(loopAround).find(Boolean);
  if (!loop || loop.room?.isNegated === false) return undefined;
  return !testing('direction', 'command')(loop) || waitsForQuit(loop) ? loop : undefined;
}

/** `WHILE command is not "quit"` tests a variable and reads nothing, unlike "until the player types quit". */
function waitsForQuit({ words }: DesignStep): boolean {
  return (
    /(?:\bnot|!=|<>)(?: equal to)? ?["']?(?:exit|quit)\b/.test(words) &&
    !/\b(?:user|player) (?!input|command)/.test(words)
  );
}

function inputOutsideLoop({ steps }: Design, moving: Moving): DraftFault | undefined {
  const loop = turnLoop(moving);
  const input = loop && steps.slice(0, loop.index).findLast(doing('reads'));
  if (!loop || !input || ancestors(input).length > ancestors(loop).length) return undefined;
  const body = inside(loop);
  if (body.some(doing('reads', 'calls', 'repeats'))) return undefined;

  // Input just after the loop may be meant as its last step.
  const isReadLater = steps.slice(loop.index).some((step) => step.section === loop.section && step.does.has('reads'));
  const isSure = loop.isFirm && !isReadLater && !body.some(mayReadAgain);
  return fault('input-outside-loop', input.line, {
    message: isSure
      ? `the player is asked only once, before the loop on line ${lineOf(loop)}`
      : `is the player asked again inside the loop on line ${lineOf(loop)}?`,
    label: 'this runs once',
    fix: showing(`Move line ${lineOf(input)} inside the loop, just after line ${lineOf(loop)}`, [input.line.text]),
    why: 'Only the lines inside a loop repeat. With the input outside it, the first answer is used for ever.',
  });
}

/** A message that puts a question to the player. Many designs leave it unsaid that the answer is read. */
function invitesInput({ does, words }: DesignStep): boolean {
  return does.has('prints') && /\?|\b(?:enter|type|choose)\b/.test(words);
}

function mayReadAgain(step: DesignStep): boolean {
  if (isTest(step)) return /\b(?:enters|types|inputs)\b/.test(step.words);
  if (step.kind !== 'action') return false;
  if (step.does.has('prints')) return invitesInput(step) && step.parent?.children.at(-1) === step;
  return isUnknown(step) || HINT_OF_INPUT.test(plainWords(unquoted(step.text)));
}

function noLoop({ steps, notation }: Design, { input, move, loop }: Moving): DraftFault | undefined {
  // A function may well be called from a loop that the design leaves out.
  if (loop || !input || !move || steps.some(({ kind }) => kind === 'function')) return undefined;
  return fault('input-outside-loop', input.line, {
    message: 'what brings the player back to this prompt after a move?',
    label: 'I found no loop around this',
    fix: showing(`Put line ${lineOf(input)} and the steps that use it inside`, [gameLoop(notation)]),
    why: 'Steps run once, from top to bottom. A game of many moves needs a loop around the prompt.',
  });
}
