/** Faults in the game as a whole: no way to win or to lose, two counts that disagree, a name spelt two ways. */
import { type DraftFault, type FaultAccount, fault } from '../../../world/draft.js';
import { byPlace, lineName } from '../../../world/source.js';
import type { Design } from '../design.js';
import type { ExitFact, Mention, Room } from '../map/map.js';
import { addAfter, indented, showing, withLast } from '../notation.js';
import type { Line } from '../parse/lines.js';
import { type DesignStep, doing, isTest, isUnknown, lastLine, lineOf } from '../parse/steps.js';
import { storyCount } from './rules.js';

/** The faults in the rules and the names of a design. `turn` is the block that one turn of the game runs. */
export function ruleFaults(design: Design, turn: DesignStep | undefined): DraftFault[] {
  return [noWin(design, turn), noLoss(design, turn), twoCounts(design), ...spellings(design)].flatMap((it) => it ?? []);
}

/** The line to point at for something that is missing, and the line after which it belongs. */
function placeForEnding({ steps, map }: Design, turn?: DesignStep): { line: Line; after: string } | undefined {
  const last = steps.at(-1) ?? (map.isDrawn ? undefined : map.rooms.at(-1));
  if (turn?.kind === 'loop' && !map.blocks.has(turn)) return { line: turn.line, after: lastLine(turn) };
  return last && { line: last.line, after: lineOf(last) };
}

function showdown({ rules, notation }: Design): string {
  const room = rules.villain ? `"${rules.villain.value}"` : "the villain's room";
  return `${notation.keyword('if')} ${notation.room} is ${room}`;
}

function tally({ rules, notation }: Design, verb: string): string {
  return `${notation.inventory} ${verb} all ${rules.needed?.value ?? 'the'} items`;
}

function endWith(message: string, { notation }: Design): string[] {
  return [notation.say(`"${message}"`), notation.keyword('end the game')].map(indented);
}

/** The name of a function that may hold the ending, though the design does not spell it out. */
const DECIDES_GAME = /\b(?:win|end|ending|over|boss|villain|battle|fight)\b/;

const WHY_WIN = 'A game is won only where a line says so. Test what the player holds, and give each answer an ending.';
const NOT_REQUIRED = 'A design for moving and getting can do without it, but the finished game cannot.';

function inSteps({ map }: Design): string {
  return map.hasDrawing ? ' in the pseudocode' : '';
}

function noWin(design: Design, turn: DesignStep | undefined): DraftFault | undefined {
  const { rules, map } = design;
  const place = placeForEnding(design, turn);
  if (rules.hasWin || !place) return undefined;
  const fix = addAfter(place.after, [
    `${showdown(design)} and ${tally(design, 'has')}`,
    ...endWith('You win!', design),
  ]);
  const missing = (account: FaultAccount): DraftFault => fault('no-win-condition', place.line, account);
  if (map.rooms.length === 0 || map.hasDrawing) {
    return missing({
      severity: 'note',
      message: `I did not find a way to win${inSteps(design)}`,
      fix,
      why: NOT_REQUIRED,
    });
  }
  const fatal = map.facts.exits.find(({ to }) => to === undefined);
  const told = rules.winTold && `line ${lineName(rules.winTold.at)} tells how the game is won`;
  if (told && !rules.hasLoss && !fatal)
    return missing({ severity: 'note', message: `${told}, but no step declares the win`, fix, why: NOT_REQUIRED });
  if (mayHideWin(design)) return missing({ isSure: false, message: 'is there a way to win?', fix, why: WHY_WIN });
  if (fatal?.branch) return alwaysFatal(fatal, fatal.branch, design);
  if (told) return missing({ isSure: false, message: `${told}; which step declares the win?`, fix, why: WHY_WIN });
  return missing({ message: 'nothing ever declares a win', fix, why: WHY_WIN, blocksEveryWin: true });
}

/** Whether something that was not fully understood could be the win. A test of the inventory at the villain could. */
function mayHideWin({ map, rules, steps, isDrawn }: Design): boolean {
  const mayWin = (step: DesignStep): boolean =>
    step.count !== undefined ||
    (step.does.has('calls') && DECIDES_GAME.test(step.words)) ||
    (step.parent !== undefined && (isUnknown(step) || /\bwin(?:s|ner)?\b/.test(step.words)));
  const isAllRead = map.isComplete && !isDrawn('move') && !isDrawn('get');
  return !isAllRead || !steps.some(isTest) || rules.needed?.sure === true || steps.some(mayWin);
}

function alwaysFatal({ room, direction, line }: ExitFact, branch: DesignStep, design: Design): DraftFault {
  const { keyword } = design.notation;
  const decision = [
    `${keyword('if')} ${tally(design, 'has')}`,
    ...endWith('You win!', design),
    keyword('else'),
    ...endWith('Game over!', design),
  ];
  const last = lastLine(branch);
  const span = last !== lineOf({ line }) ? `lines ${line.at.line} to ${last}` : `line ${last}`;
  return fault('no-win-condition', line, {
    message: `${direction} from ${room} is always game over, whatever was collected, and nothing else declares a win`,
    label: 'this never looks at what the player has',
    fix: showing(`Change ${span} to`, [`${branch.keyword} ${branch.text}`, ...decision.map(indented)]),
    why: WHY_WIN,
    blocksEveryWin: true,
  });
}

function noLoss(design: Design, turn: DesignStep | undefined): DraftFault | undefined {
  const { rules, map, steps } = design;
  const place = placeForEnding(design, turn);
  const hasFatalExit = map.facts.exits.some(({ to }) => to === undefined);
  if (rules.hasLoss || hasFatalExit || !place) return undefined;
  const test = `${showdown(design)} and ${tally(design, 'does not have')}`;
  const fix = addAfter(place.after, [test, ...endWith('You lose.', design)]);
  if (map.rooms.length === 0 || map.hasDrawing) {
    const message = `I did not find a way to lose${inSteps(design)}`;
    return fault('no-lose-condition', place.line, { severity: 'note', message, fix, why: NOT_REQUIRED });
  }
  const isDoubtful = rules.hasWin || !steps.some(isTest) || steps.some(doing('loses'));
  return fault('no-lose-condition', place.line, {
    isSure: !isDoubtful,
    message: isDoubtful ? 'is there a way to lose?' : 'nothing ever declares a loss',
    fix,
    why: 'Meeting the villain too early must cost something, or there is no reason to collect the items first.',
  });
}

function twoCounts({ rules: { needed }, story, steps }: Design): DraftFault | undefined {
  const told = storyCount(story);
  const test = steps.find(({ count, line }) => count?.needed !== undefined && line.at === needed?.at);
  if (!told?.at || !needed || !test || told.value === needed.value) return undefined;
  return fault('count-mismatch', test.line, {
    isSure: false,
    message: `the story on line ${lineName(told.at)} asks for ${told.value} and this line for ${needed.value}: which is right?`,
    fix: `Use the same number on lines ${lineName(told.at)} and ${lineOf(test)}`,
    why: 'A player who trusts the story will collect too few items, or hunt for one that is not needed.',
  });
}

function spellings({ map, steps }: Design): DraftFault[] {
  const moves = steps.filter(({ name, does }) => name !== undefined && does.has('moves'));
  const mentions: Mention[] = [
    ...map.facts.rooms,
    ...map.facts.exits.flatMap(({ to, line }) => (to === undefined ? [] : { name: to, line })),
    ...moves.map(({ name = '', line }) => ({ name, line })),
  ].sort((a, b) => byPlace(a.line.at, b.line.at));

  const firstUse = new Map<Room, Mention>();
  const faults = new Map<Room, DraftFault>();
  for (const { name, line } of mentions) {
    const room = map.roomCalled(name);
    const first = room && firstUse.get(room);
    if (room && !first) firstUse.set(room, { name, line });
    if (!room || !first || first.name === name || faults.has(room)) continue;
    const wording = {
      message: `${name} is spelt ${first.name} on line ${lineOf(first)}`,
      label: 'I took the two to be the same room',
      fix: showing(`Use one spelling throughout. Line ${lineName(line.at)} could be`, [
        withLast(line.text, name, first.name),
      ]),
      why: 'To a program, names that differ in one capital or one space are two different rooms.',
    };
    faults.set(room, fault('name-spelled-differently', line, wording));
  }
  return [...faults.values()];
}
