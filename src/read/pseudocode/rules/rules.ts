/**
 * Reads where a game starts, where the villain is, and how it is won and lost, in a draft's few terms.
 * The steps that end the game say most, and the story fills in what the logic leaves out.
 */
import type { DraftWin, Reading } from '../../../world/draft.js';
import { roomBlockOf } from '../map/blocks.js';
import type { GameMap, Mention } from '../map/map.js';
import { tellsOfWin } from '../parse/actions.js';
import type { Line } from '../parse/lines.js';
import { ancestors, type DesignStep, decidingTest, doing, inside, isTest, testing } from '../parse/steps.js';
import {
  directionNamed,
  isRoleName,
  isSentinel,
  itemsMentioned,
  NUMBER,
  nameKey,
  namesOf,
  numberValue,
  onlyNameIn,
  plainWords,
  roomRole,
} from '../parse/words.js';
import type { Storyboard } from '../storyboard/lists.js';

/** The rules, as far as the design gives them. */
export interface Rules {
  readonly start: Reading<string> | undefined;
  readonly villain: Reading<string> | undefined;
  readonly needed: Reading<number> | undefined;
  /** Absent when no win was found, and when one was found but not understood. */
  readonly win: Reading<DraftWin> | undefined;
  /** Something in the design declares a win, or at least tests for one. */
  readonly hasWin: boolean;
  /** The sentence of the prose that tells how the game is won. */
  readonly winTold: Line | undefined;
  readonly hasLoss: boolean;
  readonly losingResets: boolean;
}

/** The rules of a design. What its logic says comes before what its story says. */
export function readRules(
  steps: readonly DesignStep[],
  story: readonly Line[],
  map: GameMap,
  board: Storyboard,
): Rules {
  const sentences = [...steps.map(({ line }) => line), ...story];
  const start = surest(readStart(steps, map), roomIn(sentences, map, STARTS_IN, START_MARK)) ?? guessStart(map);
  const endings = findEndings(steps, map);
  const defeat = endings.losses.find((loss) => loss.room && (loss.tests.some(isTally) || !canLeave(loss, map)));
  const villain = surest(readVillain(defeat, endings, steps, map, board), storyVillain(story, endings, map, board));
  const counted = mainWin(endings) ?? defeat;

  const isTested = (words: RegExp): boolean => steps.some((step) => isTest(step) && words.test(step.words));
  const meetsVillain = steps.some(({ about, count }) => about.has('villain') && !count);
  const hasWin = endings.wins.length > 0 || isTested(/\b(?:wins?|won|victory)\b/);
  const hasLoss = endings.losses.length > 0 || isTested(/\b(?:loses?|lost|loss)\b/) || meetsVillain;
  const prose = [...story, ...steps.filter(isRemark).map(({ line }) => line)];
  const winTold = prose.find(({ text }) => tellsOfWin(plainWords(text)));
  // Steps that lose the game do not leave its endings to the story.
  const isLeftToStory = !hasWin && (map.hasDrawing || (winTold !== undefined && !hasLoss && map.rooms.length > 0));
  const told = isLeftToStory && villain ? storyWin(prose, villain, map) : undefined;
  return {
    start: undisputed(start, map.facts.starts, map),
    villain: undisputed(villain, map.facts.villains, map),
    needed: (counted && readNeeded(counted, steps, villain?.value, map)) ?? (told ? told.needed : storyCount(story)),
    win: told?.win ?? readWin(endings, villain?.value, map),
    hasWin,
    winTold,
    hasLoss,
    losingResets: defeat !== undefined && sendsBack(defeat.step, start?.value, map),
  };
}

/** A sentence about the win that stands among the steps, under no test, and is not shown to the player. */
function isRemark({ kind, parent, does, assignment, words }: DesignStep): boolean {
  return kind === 'action' && !parent && !assignment && !does.has('prints') && !does.has('reads') && tellsOfWin(words);
}

/** A room is only a guess if another is marked for the same part. */
function undisputed(room: Reading<string> | undefined, marks: readonly Mention[], map: GameMap) {
  const isRival = ({ name, isGuess }: Mention): boolean =>
    !isGuess && (map.roomCalled(name)?.name ?? room?.value) !== room?.value;
  return room && marks.some(isRival) ? { ...room, sure: false } : room;
}

function surest<T>(first: Reading<T> | undefined, second: Reading<T> | undefined): Reading<T> | undefined {
  return first?.sure || !second?.sure ? (first ?? second) : second;
}

/** The first of the mentions that names a room, spelt as the map spells it. A guess comes last. */
function firstRoom(mentions: readonly (Partial<Mention> | undefined)[], map: GameMap): Reading<string> | undefined {
  // Steps that are written apart from the map may well use a variable, such as `dragon_room`.
  const isRoom = (name?: string): boolean =>
    name !== undefined && (!!map.roomCalled(name) || !(isRoleName(name) || map.isDrawn));
  const rooms = mentions.filter((each) => isRoom(each?.name));
  const { name = '', line, isGuess } = rooms.find((each) => !each?.isGuess) ?? rooms[0] ?? {};
  return line && { value: map.roomCalled(name)?.name ?? name, at: line.at, sure: !isGuess };
}

/**
 * A map with no logic for its endings is won in the usual way: by reaching the villain with the items. That is no guess
 * where the story asks for all of them, or for as many as there are.
 */
function storyWin(story: readonly Line[], villain: Reading<string>, map: GameMap): Pick<Rules, 'win' | 'needed'> {
  const count = storyCount(story);
  const isAll = count?.value === itemsOutside(villain.value, map);
  const at = isAll ? count?.at : story.find(({ text }) => EVERY_ITEM.test(text))?.at;
  return {
    win: { value: { kind: 'villain-room' }, at: at ?? villain.at, sure: at !== undefined },
    needed: count && { ...count, sure: isAll },
  };
}

function readStart(steps: readonly DesignStep[], map: GameMap): Reading<string> | undefined {
  const isStart = (step: DesignStep): boolean => {
    const role = step.assignment && roomRole(step.assignment.target);
    const isCallOfRoom = step.does.has('calls') && map.roomCalled(step.name ?? '') !== undefined;
    const isGuarded = ancestors(step).some((block) => isTest(block) || block.kind === 'else');
    if (isCallOfRoom && /^(?:start|begin)\b/.test(step.words)) return true;
    return (role === 'start' || role === 'current' || isCallOfRoom) && !isGuarded && !roomBlockOf(step, map.blocks);
  };
  return firstRoom([...steps.filter(isStart), ...map.facts.starts], map);
}

function guessStart({ rooms }: GameMap): Reading<string> | undefined {
  const named = rooms.find(({ name }) => /^start/i.test(name));
  const room = named ?? rooms[0];
  return room && { value: room.name, at: room.line.at, sure: room === named };
}

function readVillain(
  defeat: Ending | undefined,
  { losses }: Endings,
  steps: readonly DesignStep[],
  map: GameMap,
  board: Storyboard,
) {
  const declared = steps.filter(({ assignment }) => assignment && roomRole(assignment.target) === 'villain');
  const marked = map.rooms.length > 0 || board.rooms.length > 0 ? map.facts.villains : [];
  return firstRoom([defeat?.room, lairByItem(losses, map), ...declared, ...marked], map);
}

/** A table may list the villain as an item, and the design then loses the game with `IF item is "Dragon"`. */
function lairByItem(losses: readonly Ending[], map: GameMap): Mention | undefined {
  const test = losses.flatMap(({ tests }) => tests).find(({ about, isNegative }) => about.has('item') && !isNegative);
  const villain = test && !isTally(test) && itemsMentioned(test.text, map.items)[0];
  const room = map.facts.items.find(({ name }) => name === villain)?.room;
  return test && room ? { name: room, line: test.line } : undefined;
}

/** The room in which the story puts the villain. It is no guess if the win is in that same room. */
function storyVillain(story: readonly Line[], endings: Endings, map: GameMap, board: Storyboard) {
  const rooms = namesOf(map.rooms.length > 0 ? map.rooms : board.rooms);
  const [described] = board.villain.flatMap(({ text, at }) => {
    const value = onlyNameIn(text, rooms)?.name;
    return value ? { value, at, sure: false } : [];
  });
  const told = roomIn(story, map, VILLAIN_IN, VILLAIN_MARK) ?? described;
  const room = firstRoom([mainWin(endings)?.room], map);
  return told && (room && nameKey(room.value) === nameKey(told.value) ? room : { ...told, sure: false });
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
  const placed = itemsOutside(villain, map);
  const listed = itemsNamed(ending, map).length;
  const value = test.count?.needed ?? constantIn(test, steps) ?? (listed || (test.count ? placed : 0));
  return value > 0 ? { value, at: test.line.at, sure: !TANGLED.test(test.words) } : undefined;
}

function itemsOutside(lair: string | undefined, { rooms }: GameMap): number {
  return rooms.reduce((sum, room) => sum + (room.name === lair ? 0 : room.items.size), 0);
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
  const place = room && (map.placeCalled(room.name) ?? (isRoleName(room.name) || map.isDrawn ? undefined : room.name));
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

/** Words that start with capitals, such as "Cap Loft" or "Hall of Mirrors". */
const PROPER_NAME = /^\p{Lu}[\p{L}\d']*(?: (?:of (?:the )?)?\p{Lu}[\p{L}\d']*){0,4}/u;
const LONGEST_NAME = 5;

const STARTS_IN =
  /\b(?:(?:starts?|begins?|wakes? up|awakens?|spawns?)(?: \w+){0,2}? (?:in|at|inside)|start(?:ing)? (?:room|location)(?: is|:)) (?:the )?(.+)/i;
const START_MARK = /([\p{L}' ]{2,40}?) ?\(start(?:ing)?(?: room| location)?\b/iu;
const VILLAIN_IN =
  /\b(?:(?:villain|boss)\b.{0,60}?\b(?:in|inside)|(?:villain|boss)(?:'s)? (?:room|location)(?: is|:)|(?:lives|waits|lurks|hides|dwells|resides|sleeps) in) (?:the )?(.+)/i;
const VILLAIN_MARK = /([\p{L}' ]{2,40}?) ?\((?:the )?(?:villain|boss|final room)\b/iu;
const COLLECT = '\\b(?:collect|find|gather|get|retrieve|obtain|need|locate)\\w*';
const AMOUNT = new RegExp(`${COLLECT} (?:all |the |of ){0,3}(${NUMBER})\\b(?! of| rooms)`, 'i');
const EVERY_ITEM = new RegExp(`${COLLECT} (?:all|both|every|each)\\b`, 'i');

/** Whether a sentence speaks of collecting something. */
export function asksToCollect(text: string): boolean {
  return new RegExp(COLLECT, 'i').test(text);
}

/** How many items the story asks for. */
export function storyCount(story: readonly Line[]): Reading<number> | undefined {
  for (const { text, at } of story) {
    const amount = AMOUNT.exec(text)?.[1];
    if (amount && numberValue(amount) > 1) return { value: numberValue(amount), at, sure: false };
  }
  return undefined;
}

/** With a map, only one of its rooms will do. Without one, any proper name will. */
function roomIn(story: readonly Line[], map: GameMap, phrase: RegExp, mark: RegExp): Reading<string> | undefined {
  for (const { text, at } of story) {
    const marked = text.includes('(') ? mark.exec(text)?.[1]?.replace(/^.*\b(?:are|is|the|and) /, '') : undefined;
    const place = (marked ?? phrase.exec(text)?.[1])?.trim();
    if (!place) continue;
    const words = place.split(' ', LONGEST_NAME);
    const room = words.map((_, last) => map.placeCalled(words.slice(0, last + 1).join(' '))).findLast(Boolean);
    const value = map.rooms.length > 0 ? room : (marked?.trim() ?? PROPER_NAME.exec(place)?.[0]);
    if (value) return { value, at, sure: room !== undefined };
  }
  return undefined;
}

/** A step that ends the game one way or the other. */
interface Ending {
  readonly step: DesignStep;
  /** The tests that it depends on, innermost first. A loop that it comes after is one of them. */
  readonly tests: readonly DesignStep[];
  /** Where it happens. */
  readonly room: Mention | undefined;
}

/** The endings of a design. */
interface Endings {
  readonly wins: Ending[];
  readonly losses: Ending[];
}

/** A branch with more steps than this is a room like any other, not a sudden end. */
const LONGEST_ENDING = 10;

/** The wins and the losses. A line that is printed before any test or loop is the introduction, not an ending. */
function findEndings(steps: readonly DesignStep[], map: GameMap): Endings {
  const endings: Endings = { wins: [], losses: [] };
  let lastLoop: DesignStep | undefined;
  for (const step of steps) {
    const blocks = ancestors(step);
    const isOuterLoop = step.kind === 'loop' && !blocks.some(({ kind }) => kind === 'loop');
    if (isOuterLoop || (step.kind === 'end' && step.room)) lastLoop = step;
    if (step.kind !== 'action') continue;

    const tests = blocks.map(decidingTest).filter(isTest);
    // Where nothing shows the end of "WHILE room is not Lair", a count of the items comes after it.
    const seemsAfter = !lastLoop?.isFirm && lastLoop?.room?.isNegated && tests.some(({ count }) => count);
    if (lastLoop?.section === step.section && (seemsAfter || !blocks.includes(lastLoop))) tests.push(lastLoop);
    const ending = { step, tests, room: roomOfEnding(step, tests, map) };
    const outcome = ending.room || tests.length > 0 ? outcomeOf(ending, map) : undefined;
    if (outcome) endings[outcome].push(ending);
  }
  return endings;
}

/** Whether a test looks at what has been collected. */
function isTally(test: DesignStep): boolean {
  return test.count !== undefined || test.about.has('inventory');
}

/** Whether the room of an ending has exits. */
function canLeave({ room }: Ending, map: GameMap): boolean {
  return (map.roomCalled(room?.name ?? '')?.exits.size ?? 0) > 0;
}

/** Where the words do not say, the test does: meeting the villain with enough is a win, and with too little a loss. */
function outcomeOf(ending: Ending, map: GameMap): keyof Endings | undefined {
  const { step, tests, room } = ending;
  const hasEnough = step.parent && hasEnoughIn(step.parent);
  if (step.does.has('wins') && hasEnough !== false) return 'wins';
  if (doing('loses', 'resets')(step) && hasEnough !== true) return 'losses';

  const stops = step.does.has('stops');
  const prints = step.does.has('prints');
  const isShowdown = room !== undefined || tests.some(testing('villain'));
  if (hasEnough) return stops || (isShowdown && prints) ? 'wins' : undefined;
  if (!isShowdown) return undefined;
  if (hasEnough === undefined)
    return stops && !canLeave(ending, map) && endsOutright(step.parent) ? 'losses' : undefined;
  const isSentBack = step.does.has('moves') && !tests.some(testing('direction'));
  return stops || isSentBack || (prints && !canLeave(ending, map)) ? 'losses' : undefined;
}

/** Whether the player has enough items inside a branch. Undefined if the branch does not count them. */
function hasEnoughIn(branch: DesignStep): boolean | undefined {
  const count = branch.kind === 'loop' ? undefined : decidingTest(branch).count;
  return count && count.isShortfall === (branch.kind === 'else');
}

/** A room in which the game just stops, with no test and no win, is a loss. */
function endsOutright(block: DesignStep | undefined): boolean {
  if (!block?.room || isSentinel(block.room.name) || block.children.length > LONGEST_ENDING) return false;
  return !block.children.some((step) => isTest(step) || step.does.has('wins'));
}

function roomOfEnding(step: DesignStep, tests: readonly DesignStep[], map: GameMap): Mention | undefined {
  const block = roomBlockOf(step, map.blocks);
  const name = block && map.blocks.get(block);
  const branch = ancestors(step).find(({ directions }) => directions.length > 0);
  if (name && branch) {
    const to = map.roomCalled(name)?.exits.get(directionNamed(branch.directions[0] ?? ''))?.to;
    return to === undefined ? undefined : { name: to, line: branch.line };
  }
  if (block && name) return { name, line: block.line };
  // After "WHILE room is not Lair" the player is in the lair, as in the ELSE of "IF room is Lair and all is collected".
  const test = tests.find((each) => (isTest(each) ? each.room && each.count : each.room?.isNegated));
  return test?.room && { name: test.room.name, line: test.line };
}
