/** Faults in the loops of a design: none takes the player back to an earlier room, or one never ends. */
import type { DraftFault } from '../../../world/draft.js';
import type { Design } from '../design.js';
import { mappedBlocks } from '../map/map.js';
import { isRepetition } from '../moving.js';
import { addAfter, gameLoop, indented, showing } from '../notation.js';
import { ancestors, type DesignStep, doing, inside, isTest, lastLine, lineOf, testing } from '../parse/steps.js';
import { plainWords } from '../parse/words.js';
import { fault } from './fault.js';

const FOREVER = /^\(?(?:true|1|forever)\)?$/;
const WHILE_GAME_LASTS = /\b(?:game|playing|running|boss|villain|won|alive)\b/;

/** The faults in the loops of a design. */
export function loopFaults(design: Design): DraftFault[] {
  return design.isDrawn('move') ? [] : [noOuterLoop, endlessLoop].flatMap((find) => find(design) ?? []);
}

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
  const lineOfRoom = new Map(loops.map(([block, room]) => [room, lineOf(block)]));
  const waysBack = loops.flatMap(([block, { exits }]) =>
    [...exits.values()].flatMap(({ to, line }) => {
      const room = map.roomCalled(to ?? '');
      const loopLine = room && lineOfRoom.get(room);
      return room && loopLine && loopLine < lineOf(block) ? { line, name: room.name, loopLine } : [];
    }),
  );
  const [back] = waysBack;
  if (!back || !first || !last) return undefined;
  return fault('no-outer-loop', back.line, {
    message: `going back to ${back.name} ends the program, because its loop on line ${back.loopLine} has already finished`,
    label: 'no loop below handles that room',
    fix: showing(`Put lines ${lineOf(first)} to ${lastLine(last)} inside`, [gameLoop(notation)]),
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
