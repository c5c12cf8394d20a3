/** Reads the rules of the game from its steps: where it starts, where the villain is, and how it is won and lost. */
import type { DraftWin, Reading } from '../../world/draft.js';
import type { Line } from './lines.js';
import type { GameMap } from './map.js';
import { itemsMentioned, roomBlockOf } from './map-blocks.js';
import type { Mention } from './map-facts.js';
import { directionNamed, isRoleName, roomRole } from './names.js';
import { ancestors, doing, inside, isTest, type Step, testing } from './steps.js';
import { storyCount, storyStart, storyVillain } from './story.js';
import { plainWords } from './words.js';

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

/** A step that ends the game one way or the other, with what leads to it. */
interface Ending {
  readonly step: Step;
  /** The tests that it depends on. */
  readonly tests: readonly Step[];
  readonly room: Mention | undefined;
}

/** The rules of a design. */
export function readRules(steps: readonly Step[], story: readonly Line[], map: GameMap): Rules {
  const start =
    readStart(steps, map) ?? storyStart([...steps.map(({ line }) => line), ...story], map) ?? guessStart(map);
  const [wins, losses] = findEndings(steps, map);
  const win = wins.find(({ tests }) => tests.some(isTally)) ?? wins[0];
  const loss = losses.find(({ room, tests }) => room && (tests.some(isTally) || !hasExits(room.name, map)));

  const named = steps.find(({ assignment, name }) => name && roomRole(assignment?.target ?? '') === 'villain');
  const villain =
    reading(loss?.room ?? lairByItem(losses, map), map) ??
    reading(named && { name: named.name ?? '', line: named.line }, map) ??
    reading(
      map.facts.villains.find(({ name }) => map.rooms.length > 0 && name),
      map,
    ) ??
    confirmed(storyVillain(story, map), win, map);
  const items = win?.tests.filter(isTally).flatMap(({ text }) => itemsMentioned(text, map.items)) ?? [];
  const needed = readNeeded(win ?? loss, steps, items, map, villain?.value) ?? storyCount(story);

  const isTested = (pattern: RegExp): boolean => steps.some((step) => isTest(step) && pattern.test(step.words));
  return {
    start,
    villain,
    needed,
    win: win && describeWin(win, [...new Set(items)], villain?.value, losses.length > 0, map),
    hasWin: wins.length > 0 || isTested(/\b(?:wins?|won|victory)\b/),
    hasLoss:
      losses.length > 0 ||
      isTested(/\b(?:loses?|lost|loss)\b/) ||
      steps.some((step) => step.about.has('villain') && !step.count),
    losingResets: loss !== undefined && sendsBack(loss.step, start?.value, map),
  };
}

/** Whether a test looks at what has been collected. */
function isTally(test: Step): boolean {
  return test.count !== undefined || test.about.has('inventory');
}

function hasExits(room: string, map: GameMap): boolean {
  return (map.roomCalled(room)?.exits.size ?? 0) > 0;
}

function reading(mention: Mention | undefined, map: GameMap): Reading<string> | undefined {
  const room = mention && map.roomCalled(mention.name);
  if (!mention || (!room && isRoleName(mention.name))) return undefined;
  return { value: room?.name ?? mention.name, at: mention.line.at, sure: true };
}

/** A table may list the villain as an item, and the design then loses the game with `IF item is "Dragon"`. */
function lairByItem(losses: readonly Ending[], map: GameMap): Mention | undefined {
  const test = losses.flatMap(({ tests }) => tests).find(({ about, isNegative }) => about.has('item') && !isNegative);
  const villain = test && !isTally(test) && itemsMentioned(test.text, map.items)[0];
  const room = map.facts.items.find(({ name }) => name === villain)?.room;
  return test && room ? { name: room, line: test.line } : undefined;
}

/** The story's villain is no guess if the win is in that same room. */
function confirmed(villain: Reading<string> | undefined, win: Ending | undefined, map: GameMap) {
  const room = reading(win?.room, map);
  return room && room.value.toLowerCase() === villain?.value.toLowerCase() ? room : villain;
}

function readStart(steps: readonly Step[], map: GameMap): Reading<string> | undefined {
  const isStart = (step: Step): boolean => {
    const role = step.assignment && roomRole(step.assignment.target);
    const enters = step.does.has('calls') ? map.roomCalled(step.name ?? '') : step.does.has('moves') && role;
    const isGuarded = ancestors(step).some((block) => block.kind !== 'loop' && block.branches[0]?.kind === 'if');
    return (
      step.name !== undefined && (role === 'start' || Boolean(enters)) && !isGuarded && !roomBlockOf(step, map.blocks)
    );
  };
  const mentions = steps.filter(isStart).map(({ name = '', line }) => ({ name, line }));
  return [...mentions, ...map.facts.starts].map((mention) => reading(mention, map)).find(Boolean);
}

function guessStart({ rooms }: GameMap): Reading<string> | undefined {
  const named = rooms.find(({ name }) => /^start/i.test(name));
  const room = named ?? rooms[0];
  return room && { value: room.name, at: room.line.at, sure: room === named };
}

/** The wins and the losses. A line that is printed before any test or loop is the introduction, not an ending. */
function findEndings(steps: readonly Step[], map: GameMap): [Ending[], Ending[]] {
  const wins: Ending[] = [];
  const losses: Ending[] = [];
  let lastLoop: Step | undefined;
  for (const step of steps) {
    if (step.kind === 'loop' && !ancestors(step).some(({ kind }) => kind === 'loop')) lastLoop = step;
    if (step.kind === 'end' && step.room) lastLoop = step;
    if (step.kind !== 'action') continue;
    const blocks = ancestors(step);
    const finished = lastLoop && !blocks.includes(lastLoop) && lastLoop.section === step.section ? [lastLoop] : [];
    const guards = blocks.flatMap((block) => (block.kind === 'else' ? block.branches.slice(-2, -1) : block));
    const tests = [...guards.filter(isTest), ...finished];
    const room = endingRoom(step, tests, map);
    if (!room && tests.length === 0) continue;
    const outcome = outcomeOf(
      step,
      room !== undefined || tests.some(testing('villain')),
      hasExits(room?.name ?? '', map),
    );
    if (outcome) (outcome === 'wins' ? wins : losses).push({ step, tests, room });
  }
  return [wins, losses];
}

/** Where the words do not say, the test does: meeting the villain with enough is a win, and with too little a loss. */
function outcomeOf(step: Step, isShowdown: boolean, canLeave: boolean): 'wins' | 'loses' | undefined {
  const { parent, does } = step;
  const count = parent?.kind === 'else' ? parent.branches.at(-2)?.count : parent?.count;
  const hasEnough = count && count.isShortfall === (parent?.kind === 'else');
  if (does.has('wins') && hasEnough !== false) return 'wins';
  if (doing('loses', 'resets')(step) && !hasEnough) return 'loses';
  if (isShowdown && hasEnough === false && does.has('moves') && !ancestors(step).some(testing('direction')))
    return 'loses';
  if (isShowdown && !canLeave && does.has('stops') && parent?.room && endsOutright(parent)) return 'loses';
  if (!count || parent?.kind === 'loop' || !doing('prints', 'stops')(step)) return undefined;
  if (hasEnough) return isShowdown || does.has('stops') ? 'wins' : undefined;
  return isShowdown && (does.has('stops') || !canLeave) ? 'loses' : undefined;
}

/** A room in which the game just stops, with no test and no win, is a loss. */
function endsOutright({ children, count }: Step): boolean {
  return !count && children.length < 10 && !children.some((step) => isTest(step) || step.does.has('wins'));
}

function endingRoom(step: Step, tests: readonly Step[], map: GameMap): Mention | undefined {
  const block = roomBlockOf(step, map.blocks);
  const name = block && map.blocks.get(block);
  const branch = ancestors(step).find(({ directions }) => directions.length > 0);
  const direction = branch?.directions[0];
  if (name && branch && direction) {
    const to = map.roomCalled(name)?.exits.get(directionNamed(direction))?.to;
    return to === undefined ? undefined : { name: to, line: branch.line };
  }
  if (block && name) return { name, line: block.line };
  // After "WHILE room is not Lair" the player is in the lair, as in the ELSE of "IF room is Lair and all is collected".
  const test = tests.find(({ kind, room, count }) =>
    kind === 'loop' || kind === 'end' ? room?.isNegated : room && count,
  );
  return test?.room && { name: test.room.name, line: test.line };
}

function readNeeded(
  ending: Ending | undefined,
  steps: readonly Step[],
  items: readonly string[],
  map: GameMap,
  villain: string | undefined,
) {
  const test = ending?.tests.find(({ count }) => count) ?? ending?.tests.find(isTally);
  if (!test) return undefined;
  const placed = map.rooms.reduce((sum, room) => sum + (room.name === villain ? 0 : room.items.size), 0);
  const words = test.words;
  const constant = steps.find(
    ({ assignment: it }) => it && /^[1-9]\d{0,3}$/.test(it.value) && words.endsWith(plainWords(it.target)),
  );
  const value =
    test.count?.needed ?? (Number(constant?.assignment?.value) || new Set(items).size || (test.count ? placed : 0));
  return value > 0 ? { value, at: test.line.at, sure: true } : undefined;
}

function describeWin(
  { step, tests, room }: Ending,
  named: readonly string[],
  villain: string | undefined,
  canLose: boolean,
  map: GameMap,
): Reading<DraftWin> | undefined {
  const { at } = step.line;
  const tally = tests.find(isTally);
  const isCounted = tests.some(({ count }) => count);
  const items = named.length > 0 && !isCounted ? { items: named } : tally ? {} : { items: [] };
  const isPlain = (test: Step): boolean =>
    isTally(test) ||
    test.room !== undefined ||
    test.kind === 'loop' ||
    testing('villain', 'direction', 'item', 'command')(test);
  // With no indentation, an ending written after the last room's block looks like a part of it.
  const block = roomBlockOf(step, map.blocks);
  const isPlaced = !block || block.isFirm || !hasExits(room?.name ?? '', map);
  const sure = isPlaced && tests.every(isPlain) && (isCounted || named.length > 0 || !tally);
  const place = reading(room, map)?.value;
  const meetsVillain = place === undefined ? room !== undefined || tests.some(testing('villain')) : place === villain;
  if (meetsVillain && (canLose || !place)) return { value: { kind: 'villain-room', ...items }, at, sure };
  if (place) return { value: { kind: 'room', room: place, ...items }, at, sure };
  return tally && { value: { kind: 'last-pickup', ...items }, at, sure };
}

function sendsBack(loss: Step, start: string | undefined, map: GameMap): boolean {
  const isReturn = (step: Step): boolean =>
    step.does.has('resets') || (step.does.has('moves') && map.roomCalled(step.name ?? '')?.name === start);
  const body = loss.parent ? inside(loss.parent) : [loss];
  return body.some(isReturn) && !body.some(doing('stops'));
}
