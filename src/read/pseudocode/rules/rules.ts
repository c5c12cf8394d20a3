/** Reads from a game's steps where it starts, where the villain is, and how it is won and lost, in a draft's few terms. */
import type { DraftWin, Reading } from '../../../world/draft.js';
import { roomBlockOf } from '../map/blocks.js';
import type { Mention } from '../map/facts.js';
import type { GameMap } from '../map/map.js';
import type { Line } from '../parse/lines.js';
import { isRoleName, itemsMentioned, roomRole } from '../parse/names.js';
import { ancestors, type DesignStep, doing, inside, isTest, testing } from '../parse/steps.js';
import { nameKey, plainWords } from '../parse/words.js';
import { canLeave, type Ending, type Endings, findEndings, isTally } from './endings.js';
import { storyCount, storyStart, storyVillain } from './story.js';

/** The rules, as far as the design gives them. */
export interface Rules {
  readonly start: Reading<string> | undefined;
  readonly villain: Reading<string> | undefined;
  readonly needed: Reading<number> | undefined;
  /** Absent when no win was found, and when one was found but not understood. */
  readonly win: Reading<DraftWin> | undefined;
  /** Something in the design declares a win, or at least tests for one. */
  readonly hasWin: boolean;
  readonly hasLoss: boolean;
  readonly losingResets: boolean;
}

/** The rules of a design. What its logic says comes before what its story says. */
export function readRules(steps: readonly DesignStep[], story: readonly Line[], map: GameMap): Rules {
  const sentences = [...steps.map(({ line }) => line), ...story];
  const start = readStart(steps, map) ?? storyStart(sentences, map) ?? guessStart(map);
  const endings = findEndings(steps, map);
  const defeat = endings.losses.find((loss) => loss.room && (loss.tests.some(isTally) || !canLeave(loss, map)));
  const villain = readVillain(defeat, endings, steps, map) ?? confirmed(storyVillain(story, map), endings, map);
  const counted = mainWin(endings) ?? defeat;

  const isTested = (words: RegExp): boolean => steps.some((step) => isTest(step) && words.test(step.words));
  const meetsVillain = steps.some(({ about, count }) => about.has('villain') && !count);
  return {
    start,
    villain,
    needed: (counted && readNeeded(counted, steps, villain?.value, map)) ?? storyCount(story),
    win: readWin(endings, villain?.value, map),
    hasWin: endings.wins.length > 0 || isTested(/\b(?:wins?|won|victory)\b/),
    hasLoss: endings.losses.length > 0 || isTested(/\b(?:loses?|lost|loss)\b/) || meetsVillain,
    losingResets: defeat !== undefined && sendsBack(defeat.step, start?.value, map),
  };
}

/** The first of the mentions that names a room, spelt as the map spells it. */
function firstRoom(mentions: readonly (Mention | undefined)[], map: GameMap): Reading<string> | undefined {
  const found = mentions.find((each) => each && (map.roomCalled(each.name) || !isRoleName(each.name)));
  return found && { value: map.roomCalled(found.name)?.name ?? found.name, at: found.line.at, sure: true };
}

function mentionIn({ name, line }: DesignStep): Mention | undefined {
  return name === undefined ? undefined : { name, line };
}

function readStart(steps: readonly DesignStep[], map: GameMap): Reading<string> | undefined {
  const isStart = (step: DesignStep): boolean => {
    const role = step.assignment && roomRole(step.assignment.target);
    const isCallOfRoom = step.does.has('calls') && map.roomCalled(step.name ?? '') !== undefined;
    const isGuarded = ancestors(step).some((block) => isTest(block) || block.kind === 'else');
    if (isCallOfRoom && /^(?:start|begin)\b/.test(step.words)) return true;
    return (role === 'start' || role === 'current' || isCallOfRoom) && !isGuarded && !roomBlockOf(step, map.blocks);
  };
  return firstRoom([...steps.filter(isStart).map(mentionIn), ...map.facts.starts], map);
}

function guessStart({ rooms }: GameMap): Reading<string> | undefined {
  const named = rooms.find(({ name }) => /^start/i.test(name));
  const room = named ?? rooms[0];
  return room && { value: room.name, at: room.line.at, sure: room === named };
}

function readVillain(defeat: Ending | undefined, { losses }: Endings, steps: readonly DesignStep[], map: GameMap) {
  const declared = steps.filter(({ assignment }) => assignment && roomRole(assignment.target) === 'villain');
  const marked = map.rooms.length > 0 ? map.facts.villains : [];
  return firstRoom([defeat?.room, lairByItem(losses, map), ...declared.map(mentionIn), ...marked], map);
}

/** A table may list the villain as an item, and the design then loses the game with `IF item is "Dragon"`. */
function lairByItem(losses: readonly Ending[], map: GameMap): Mention | undefined {
  const test = losses.flatMap(({ tests }) => tests).find(({ about, isNegative }) => about.has('item') && !isNegative);
  const villain = test && !isTally(test) && itemsMentioned(test.text, map.items)[0];
  const room = map.facts.items.find(({ name }) => name === villain)?.room;
  return test && room ? { name: room, line: test.line } : undefined;
}

/** The story's villain is no guess if the win is in that same room. */
function confirmed(villain: Reading<string> | undefined, endings: Endings, map: GameMap): Reading<string> | undefined {
  const room = firstRoom([mainWin(endings)?.room], map);
  return room && villain && nameKey(room.value) === nameKey(villain.value) ? room : villain;
}

function sendsBack(loss: DesignStep, start: string | undefined, map: GameMap): boolean {
  const isReturn = (step: DesignStep): boolean =>
    step.does.has('resets') || (step.does.has('moves') && map.roomCalled(step.name ?? '')?.name === start);
  const body = loss.parent ? inside(loss.parent) : [loss];
  return body.some(isReturn) && !body.some(doing('stops'));
}

/** Alternatives and upper limits, which a count of items cannot express. */
const TANGLED = /\bor\b(?! (?:equal|more|greater))|\bat most\b/;

/** The win that says most about the game. */
function mainWin({ wins }: Endings): Ending | undefined {
  return wins.find(({ tests }) => tests.some(isTally)) ?? wins[0];
}

/** How the game is won. Undefined if nothing wins, or if the win is about neither rooms nor items. */
function readWin(endings: Endings, villain: string | undefined, map: GameMap): Reading<DraftWin> | undefined {
  const win = mainWin(endings);
  const value = win && describeWin(win, villain, endings.losses.length > 0, map);
  if (!win || !value) return undefined;
  const isOnlyWay = new Set(endings.wins.map(conditionsOf)).size === 1;
  return { value, at: win.step.line.at, sure: isOnlyWay && isUnderstood(win, map) };
}

/** How many items an ending tests for. "All" means every item on the map. */
function readNeeded(ending: Ending, steps: readonly DesignStep[], villain: string | undefined, map: GameMap) {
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
