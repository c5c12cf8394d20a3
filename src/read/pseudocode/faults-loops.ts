/** Faults in the flow of the game: the player is never asked or is asked once, or a loop is missing or never ends. */
import type { DraftFault } from '../../world/draft.js';
import type { Design } from './design.js';
import { fault } from './fault.js';
import { mappedBlocks } from './map.js';
import { roomBlockOf } from './map-blocks.js';
import { isRepetition, type Moving } from './moving.js';
import { addAfter, indented, showing } from './notation.js';
import { ancestors, doing, inside, isTest, isUnknown, lastLine, lineOf, type Step, testing } from './steps.js';
import { plainWords, unquoted } from './words.js';

/** Wording that may mean input, even where no step was recognised as reading any. */
const HINT_OF_INPUT = /\b(?:input|enter|ask|prompt|read|type|choos|chose|choice|select|pick|says?\b|request|user)/;

/** The faults in the loops of a design, and in where it reads input. */
export function loopFaults(design: Design, moving: Moving): DraftFault[] {
  if (design.isDrawn('move')) return [];
  return [
    noPrompt(design, moving),
    inputOutsideLoop(design, moving),
    noLoop(design, moving),
    noOuterLoop(design),
    endlessLoop(design),
  ].flatMap((found) => found ?? []);
}

function promptLines({ notation }: Design): string[] {
  return [notation.say('"Which way do you want to go?"'), notation.read(notation.command)];
}

function noPrompt(design: Design, { tests }: Moving): DraftFault | undefined {
  const { steps } = design;
  const test = tests.find(isTest);
  if (!test || steps.some(doing('reads'))) return undefined;
  const mayRead = (step: Step): boolean =>
    isUnknown(step) || step.kind === 'function' || step.does.has('calls') || HINT_OF_INPUT.test(step.words);
  const [outer] = roomBlockOf(test, design.map.blocks)?.branches ?? [];
  const first = outer?.kind === 'if' ? outer : (test.branches[0] ?? test);
  return fault('no-prompt', test.line, {
    message: steps.some(mayRead)
      ? 'where is the player asked for the direction that this line tests?'
      : 'the direction is tested, but the player is never asked for one',
    label: 'I found no line that reads it',
    fix: showing(`Before line ${lineOf(first)} add`, promptLines(design)),
    why: 'A program knows what the player wants only after it has asked, and has stored the answer.',
  });
}

function inputOutsideLoop({ steps }: Design, { tests }: Moving): DraftFault | undefined {
  const test = tests.find((each) => isTest(each) && ancestors(each).some(({ kind }) => kind === 'loop'));
  const loop = test && ancestors(test).findLast(({ kind }) => kind === 'loop');
  if (!loop || loop.room?.isNegated === false || loop.about.has('direction') || loop.about.has('command'))
    return undefined;
  const body = inside(loop);
  const input = steps.slice(0, loop.index).findLast(doing('reads'));
  if (!input || body.some(doing('reads', 'calls', 'repeats')) || ancestors(input).length > ancestors(loop).length)
    return undefined;
  const mayRead = (step: Step): boolean =>
    isUnknown(step) ||
    (step.kind === 'action' && !step.does.has('prints') && HINT_OF_INPUT.test(plainWords(unquoted(step.text))));
  const isReadLater = steps.slice(loop.index).some((step) => step.section === loop.section && step.does.has('reads'));
  const isSure =
    loop.isFirm &&
    !isReadLater &&
    !body.some(mayRead) &&
    !body.some((step) => isTest(step) && /\b(?:enters|types|inputs)\b/i.test(step.text));
  return fault('input-outside-loop', input.line, {
    message: isSure
      ? `the player is asked only once, before the loop on line ${lineOf(loop)}`
      : `is the player asked again inside the loop on line ${lineOf(loop)}?`,
    label: 'this runs once',
    fix: showing(`Move line ${lineOf(input)} inside the loop, just after line ${lineOf(loop)}`, [input.line.text]),
    why: 'Only the lines inside a loop repeat. With the input outside it, the first answer is used for ever.',
  });
}

function noLoop({ steps, notation }: Design, { input, move, loop }: Moving): DraftFault | undefined {
  // A function may well be called from a loop that the design leaves out.
  if (loop || !input || !move || steps.some(({ kind }) => kind === 'function')) return undefined;
  return fault('input-outside-loop', input.line, {
    message: 'what brings the player back to this prompt after a move?',
    label: 'I found no loop around this',
    fix: showing(`Put line ${lineOf(input)} and the steps that use it inside`, [
      `${notation.keyword('while')} the game is not over`,
    ]),
    why: 'Steps run once, from top to bottom. A game of many moves needs a loop around the prompt.',
  });
}

/** Room loops that follow one another can only be passed through in order. */
function noOuterLoop({ map, steps, notation }: Design): DraftFault | undefined {
  const loops = mappedBlocks(map).filter(([block]) => block.kind === 'loop');
  const isBare = ([block]: (typeof loops)[number]): boolean => block.parent === undefined;
  const hasOtherLoop = steps.some(
    (step) => (step.kind === 'loop' && !map.blocks.has(step) && !step.parent) || isRepetition(step),
  );
  if (loops.length < 2 || !loops.every(isBare) || hasOtherLoop) return undefined;

  const section = loops[0]?.[0].section;
  const run = loops.filter(([block]) => block.section === section);
  const lastLoopOf = new Map(run.map(([block, room]) => [room, lineOf(block)]));
  for (const [block, room] of run) {
    for (const { to, line } of room.exits.values()) {
      const earlier = map.roomCalled(to ?? '');
      const itsLine = earlier && lastLoopOf.get(earlier);
      if (!itsLine || itsLine >= lineOf(block)) continue;
      const span = `${lineOf(run[0]?.[0] ?? block)} to ${lastLine(run.at(-1)?.[0] ?? block)}`;
      return fault('no-outer-loop', line, {
        message: `going back to ${earlier.name} ends the program, because its loop on line ${itsLine} has already finished`,
        label: 'no loop below handles that room',
        fix: showing(`Put lines ${span} inside`, [`${notation.keyword('while')} the game is not over`]),
        why: 'A program runs from top to bottom and never returns to a finished loop, unless an outer loop takes it back.',
      });
    }
  }
  return undefined;
}

function endlessLoop({ steps, rules, notation }: Design): DraftFault | undefined {
  const loop = steps.find((step) => step.kind === 'loop' && inside(step).some((it) => isTest(it) || isRepetition(it)));
  if (!loop) return undefined;
  const flag = flagOf(loop, steps);
  const isForever = /^\(?(?:true|1|forever)\)?$/i.test(loop.text);
  // "While the game is not over" ends by itself, but only if something can end the game.
  const awaitsEnding = !flag && /\b(?:game|playing|running|boss|villain|won|alive)\b/.test(loop.words) && !loop.count;
  const hasEnding =
    rules.hasWin || rules.hasLoss || testing('command', 'item', 'villain')(loop) || /quit|exit/i.test(loop.text);
  if (!isForever && !flag && !(awaitsEnding && !hasEnding)) return undefined;

  const later = steps.filter(
    (step) => step.index > loop.index || ancestors(step).some(({ kind }) => kind === 'function'),
  );
  const setsFlag = (step: Step): boolean => flag !== undefined && !step.does.has('prints') && step.words.includes(flag);
  const isStop = (step: Step): boolean =>
    (step.kind === 'action' || step.kind === 'end') &&
    (step.does.has('stops') || /^(?:until|return)\b/i.test(step.text) || setsFlag(step));
  if (later.some(isStop)) return undefined;

  const ending = later.find((step) => doing('wins', 'loses')(step) && step.parent);
  const stop = notation.keyword('exit the loop');
  const quit = [`${notation.keyword('if')} ${notation.command} is "exit"`, indented(stop)];
  const question = ending
    ? `what stops this loop after the ending on line ${lineOf(ending)}?`
    : 'what ends the game, so that this loop can stop?';
  return fault('loop-never-ends', loop.line, {
    message: ending || awaitsEnding ? question : 'nothing ever stops this loop',
    label: isForever ? 'this is always true' : 'I found no line that changes this',
    fix: ending ? addAfter(lineOf(ending), [stop]) : addAfter(lineOf(inside(loop).find(doing('reads')) ?? loop), quit),
    why: 'A loop needs a way out: a win, a loss or a command to quit.',
  });
}

/** The variable that a loop runs on, if it is one that was set to true or false beforehand. */
function flagOf(loop: Step, steps: readonly Step[]): string | undefined {
  const words = loop.words.replace(/^not |(?: is(?: not)?| ?[=!]=?) ?(?:true|false)$/g, '');
  const isSetUp = ({ assignment }: Step): boolean =>
    assignment !== undefined && plainWords(assignment.target) === words && /^(?:true|false)$/i.test(assignment.value);
  return steps.slice(0, loop.index).some(isSetUp) ? words : undefined;
}
