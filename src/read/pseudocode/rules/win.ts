/** Puts the win of a design in the few terms that a draft has, and says whether that leaves anything out. */
import type { DraftWin, Reading } from '../../../world/draft.js';
import { roomBlockOf } from '../map/blocks.js';
import type { GameMap } from '../map/map.js';
import { isRoleName, itemsMentioned } from '../parse/names.js';
import { ancestors, type DesignStep, isTest, testing } from '../parse/steps.js';
import { nameKey, plainWords } from '../parse/words.js';
import { canLeave, type Ending, type Endings, isTally } from './endings.js';

/** Alternatives and upper limits, which a count of items cannot express. */
const TANGLED = /\bor\b(?! (?:equal|more|greater))|\bat most\b/;

/** The win that says most about the game. */
export function mainWin({ wins }: Endings): Ending | undefined {
  return wins.find(({ tests }) => tests.some(isTally)) ?? wins[0];
}

/** How the game is won. Undefined if nothing wins, or if the win is about neither rooms nor items. */
export function readWin(endings: Endings, villain: string | undefined, map: GameMap): Reading<DraftWin> | undefined {
  const win = mainWin(endings);
  const value = win && describeWin(win, villain, endings.losses.length > 0, map);
  if (!win || !value) return undefined;
  const isOnlyWay = new Set(endings.wins.map(conditionsOf)).size === 1;
  return { value, at: win.step.line.at, sure: isOnlyWay && isUnderstood(win, map) };
}

/** How many items an ending tests for. "All" means every item on the map. */
export function readNeeded(ending: Ending, steps: readonly DesignStep[], villain: string | undefined, map: GameMap) {
  const test = ending.tests.find(({ count }) => count) ?? ending.tests.find(isTally);
  if (!test) return undefined;
  const placed = map.rooms.reduce((sum, room) => sum + (room.name === villain ? 0 : room.items.size), 0);
  const listed = itemsNamed(ending, map).length;
  const value = test.count?.needed ?? constantIn(test, steps) ?? (listed || (test.count ? placed : 0));
  return value > 0 ? { value, at: test.line.at, sure: !TANGLED.test(test.words) } : undefined;
}

/** The value of `total` in "IF count is total", if the design sets it to a number. */
function constantIn(test: DesignStep, steps: readonly DesignStep[]): number | undefined {
  const constant = steps
    .map(({ assignment }) => assignment)
    .find((each) => each && /^[1-9]\d{0,3}$/.test(each.value) && test.words.endsWith(plainWords(each.target)));
  return constant && Number(constant.value);
}

function itemsNamed({ tests }: Ending, map: GameMap): string[] {
  return [...new Set(tests.filter(isTally).flatMap(({ text }) => itemsMentioned(text, map.items)))];
}

/** The same for two steps that win in the same way, such as two messages in one branch. */
function conditionsOf({ room, tests }: Ending): string {
  const others = tests.filter((test) => isTest(test) && !test.room && !isTally(test) && !test.about.has('direction'));
  const tally = tests.find(isTally);
  return [nameKey(room?.name ?? ''), tally?.count ? tally.count.needed : tally?.words, others.length].join('|');
}

function describeWin(win: Ending, villain: string | undefined, canLose: boolean, map: GameMap): DraftWin | undefined {
  const { tests, room } = win;
  const named = itemsNamed(win, map);
  const isCounted = tests.some(({ count }) => count) || (tests.some(isTally) && named.length === 0);
  const items = isCounted ? {} : { items: named };
  const place = room && (map.placeCalled(room.name) ?? (isRoleName(room.name) ? undefined : room.name));
  if (place)
    return place === villain && canLose ? { kind: 'villain-room', ...items } : { kind: 'room', room: place, ...items };
  if (room || tests.some(testing('villain'))) return { kind: 'villain-room', ...items };
  return tests.some(isTally) ? { kind: 'last-pickup', ...items } : undefined;
}

/** Whether the room and the items are all that the win depends on. */
function isUnderstood(win: Ending, map: GameMap): boolean {
  const { step, tests } = win;
  const named = itemsNamed(win, map).length;
  const isPlain = (test: DesignStep): boolean => {
    const facts = [test.room, test.about.has('villain'), test.directions[0]].filter(Boolean).length;
    const hasExtraClause = test.words.split(' and ').length > facts + (isTally(test) ? Math.max(1, named) : 0);
    if (test.room || isTally(test)) return !hasExtraClause && !TANGLED.test(test.words);
    // A win may be checked just after a move or a pickup. After any other command, it is a puzzle.
    return testing('villain', 'direction', 'item')(test) || /\b(?:get|take)\b/.test(test.words);
  };
  const isCountKnown = tests.some(({ count }) => count) || named > 0 || !tests.some(isTally);
  const block = roomBlockOf(step, map.blocks);
  // With no indentation, an ending written after the last room's block looks like a part of it.
  const isMisplaced = block !== undefined && !block.isFirm && canLeave(win, map);
  const isOnCommand =
    !tests.some(isTally) && ancestors(step).some((each) => each.kind === 'function' && each !== block);
  return tests.filter(isTest).every(isPlain) && isCountKnown && !isMisplaced && !isOnCommand;
}
