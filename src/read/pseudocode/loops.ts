/** Faults in the loop of a game: the player is never asked, or only once; nothing leads back; or nothing ends it. */
import { type DraftFault, fault } from '../../world/draft.js';
import type { Design } from './design.js';
import { roomBlockOf } from './map/blocks.js';
import { mappedBlocks } from './map/map.js';
import { isRepetition, type Moving } from './moving.js';
import { addAfter, gameLoop, indented, showing } from './notation.js';
import {
  ancestors,
  type DesignStep,
  doing,
  inside,
  isTest,
  isUnknown,
  lastLine,
  lineOf,
  testing,
} from './parse/steps.js';
import { plainWords, unquoted } from './parse/words.js';

/** Wording that may mean input, even where no step was recognised as reading any. */
const HINT_OF_INPUT = /\b(?:input|enter|ask|prompt|read|type|choos|chose|choice|select|pick|says?\b|request|user)/;

/** The faults in a design's loops, and in where it reads its input. */
export function loopFaults(design: Design, moving: Moving): DraftFault[] {
  if (design.isDrawn('move')) return [];
  return [noPrompt, inputOutsideLoop, noLoop, noOuterLoop, endlessLoop].flatMap((find) => find(design, moving) ?? []);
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
  const isSure = !steps.some(mayRead);
  return fault('no-prompt', test.line, {
    isSure,
    message: isSure
      ? 'the direction is tested, but the player is never asked for one'
      : 'where is the player asked for the direction that this line tests?',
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
    isSure,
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
    isSure: false,
    message: 'what brings the player back to this prompt after a move?',
    label: 'I found no loop around this',
    fix: showing(`Put line ${lineOf(input)} and the steps that use it inside`, [gameLoop(notation)]),
    why: 'Steps run once, from top to bottom. A game of many moves needs a loop around the prompt.',
  });
}

const FOREVER = /^\(?(?:true|1|forever)\)?$/;
const WHILE_GAME_LASTS = /\b(?:game|playing|running|boss|villain|won|alive)\b/;

/** Inside nothing but a label, a step runs once. */
function runsOnce(step: DesignStep): boolean {
  return ancestors(step).every(({ kind }) => kind === 'label');
}

/** Room loops that follow one another can only be passed through in order. */
function noOuterLoop({ map, steps, notation }: Design): DraftFault | undefined {
  const all = mappedBlocks(map).filter(([block]) => block.kind === 'loop');
  const isOtherLoop = (step: DesignStep): boolean => step.kind === 'loop' && !map.blocks.has(step) && runsOnce(step);
  if (!all.every(([block]) => runsOnce(block)) || steps.some(isOtherLoop) || steps.some(isRepetition)) return undefined;

  const [first] = all[0] ?? [];
  const loops = all.filter(([block]) => block.section === first?.section);
  const [last] = loops.at(-1) ?? [];
  const loopOfRoom = new Map(loops.map(([block, room]) => [room, block]));
  const waysBack = loops.flatMap(([block, { exits }]) =>
    [...exits.values()].flatMap(({ to, line }) => {
      const room = map.roomCalled(to ?? '');
      const loop = room && loopOfRoom.get(room);
      return room && loop && loop.index < block.index ? { line, name: room.name, loop } : [];
    }),
  );
  const [back] = waysBack;
  if (!back || !first || !last) return undefined;
  return fault('no-outer-loop', back.line, {
    message: `going back to ${back.name} ends the program, because its loop on line ${lineOf(back.loop)} has already finished`,
    label: 'no loop below handles that room',
    fix: showing(`Put lines ${first.line.at.line} to ${lastLine(last)} inside`, [gameLoop(notation)]),
    why: 'A program runs from top to bottom and never returns to a finished loop, unless an outer loop takes it back.',
  });
}

function endlessLoop(design: Design): DraftFault | undefined {
  const { steps, notation } = design;
  const loop = steps.find((step) => step.kind === 'loop' && inside(step).some((it) => isTest(it) || isRepetition(it)));
  if (!loop) return undefined;
  const flag = flagOf(loop, steps);
  const isForever = FOREVER.test(loop.words);
  const needsStop = isForever || flag !== undefined;
  if (!needsStop && !awaitsMissingEnding(loop, design)) return undefined;

  const isInFunction = (step: DesignStep): boolean => ancestors(step).some(({ kind }) => kind === 'function');
  const later = steps.filter((step) => step.index > loop.index || isInFunction(step));
  if (later.some((step) => isStop(step, flag))) return undefined;

  const ending = later.find((step) => doing('wins', 'loses')(step) && step.parent);
  const stop = notation.keyword('exit the loop');
  const quit = [`${notation.keyword('if')} ${notation.command} is "exit"`, indented(stop)];
  const message = needsStop ? 'nothing ever stops this loop' : 'what ends the game, so that this loop can stop?';
  return fault('loop-never-ends', loop.line, {
    isSure: needsStop && !ending,
    message: ending ? `what stops this loop after the ending on line ${lineOf(ending)}?` : message,
    label: isForever ? 'this is always true' : 'I found no line that changes this',
    fix: ending ? addAfter(lineOf(ending), [stop]) : addAfter(lineOf(inside(loop).find(doing('reads')) ?? loop), quit),
    why: 'A loop needs a way out: a win, a loss or a command to quit.',
  });
}

/** "While the game is not over" ends by itself, but only if something can end the game. */
function awaitsMissingEnding(loop: DesignStep, { rules }: Design): boolean {
  const hasOwnEnd = loop.count || testing('command', 'item', 'villain')(loop) || /quit|exit/.test(loop.words);
  return WHILE_GAME_LASTS.test(loop.words) && !hasOwnEnd && !rules.hasWin && !rules.hasLoss;
}

function isStop({ kind, does, words, parent, line, isInline }: DesignStep, flag: string | undefined): boolean {
  if (kind !== 'action' && kind !== 'end') return false;
  // An END level with its IF closes that block. One inside the branch ends the program.
  if (words === 'end' && parent && parent.kind !== 'loop' && parent.kind !== 'function') {
    return isInline || line.indent > parent.line.indent;
  }
  const setsFlag = flag !== undefined && !does.has('prints') && words.includes(flag);
  return does.has('stops') || /^(?:until|return)\b/.test(words) || setsFlag;
}

/** The variable that a loop runs on, if it is one that was set to true or false beforehand. */
function flagOf(loop: DesignStep, steps: readonly DesignStep[]): string | undefined {
  const words = loop.words.replace(/^not |(?: is(?: not)?| ?[=!]=?) ?(?:true|false)$/g, '');
  const isSetUp = ({ assignment }: DesignStep): boolean =>
    assignment !== undefined && plainWords(assignment.target) === words && /^(?:true|false)$/i.test(assignment.value);
  return steps.slice(0, loop.index).some(isSetUp) ? words : undefined;
}
