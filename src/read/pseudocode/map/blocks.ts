/**
 * Reads a map that is written as logic: a block for each room, in it a branch for each direction, and
 * the tests that keep the player out of a room until they hold an item.
 */
import { functionName } from '../parse/actions.js';
import type { Line } from '../parse/lines.js';
import {
  ancestors,
  type DesignStep,
  decidingTest,
  doing,
  inside,
  isTest,
  isUnknown,
  openingSteps,
  testing,
} from '../parse/steps.js';
import {
  compassPoints,
  isRoleName,
  itemsMentioned,
  literalName,
  nameKey,
  plainWords,
  quotations,
  roomRole,
} from '../parse/words.js';
import { type MapFacts, placeBeyond, type RoomBlocks } from './map.js';

/** Finds each block that tests for one room, and each function or label that is a room. */
export function findRoomBlocks(steps: readonly DesignStep[]): RoomBlocks {
  const blocks = new Map<DesignStep, string>();
  for (const step of steps) {
    if (step.kind !== 'action' && step.room && !step.room.isNegated) blocks.set(step, step.room.name);
  }
  // A function is a room if directions lead out of it, or into it.
  const leaving = steps.filter((step) => leadsSomewhere(step) && !ancestors(step).some((each) => blocks.has(each)));
  const destinations = new Set(leaving.map(({ name }) => nameKey(name ?? '')));
  const origins = new Set(leaving.map((step) => ancestors(step).find(isNamedBlock)));
  for (const step of steps.filter((each) => isNamedBlock(each) && !each.room)) {
    const name = functionName(step.text);
    if (origins.has(step) || destinations.has(nameKey(name))) blocks.set(step, name);
  }
  return blocks;
}

function isNamedBlock({ kind }: DesignStep): boolean {
  return kind === 'function' || kind === 'label';
}

function leadsSomewhere(step: DesignStep): boolean {
  const isNamed = step.name !== undefined && !step.does.has('adds') && !/^(?:move|go)/i.test(step.name);
  return isNamed && ancestors(step).some(({ directions }) => directions.length > 0);
}

/** The room block that a step is in, or is. */
export function roomBlockOf(step: DesignStep, blocks: RoomBlocks): DesignStep | undefined {
  return [step, ...ancestors(step)].find((each) => blocks.has(each));
}

/** Adds the rooms, items and exits that the blocks hold to `facts`. */
export function readBlocks(steps: readonly DesignStep[], blocks: RoomBlocks, facts: MapFacts): void {
  for (const [{ line }, name] of blocks) facts.rooms.push({ name, line });
  const roomOf = (step: DesignStep): string | undefined => blocks.get(roomBlockOf(step, blocks) ?? step);
  for (const step of steps.filter(doing('adds'))) readItem(step, roomOf(step), facts);

  const rooms = new Set([...blocks.values()].map(nameKey));
  const items = new Map(facts.items.map(({ name }) => [nameKey(name), name]));
  let offered: readonly string[] = [];
  for (const step of steps) {
    const room = roomOf(step);
    if (blocks.has(step)) offered = [];
    if (doing('reads', 'prints')(step) && !step.does.has('rejects')) offered = compassPoints(step.text);
    if (isMove(step, rooms)) readMove(step, room, offered, items, facts);
    else if (room && isTest(step) && step.directions.length > 0) {
      const item = itemLacked(step, items);
      if (item) facts.locks.push({ room, item, branch: step });
      else readDeadEnd(step, room, rooms, facts);
    }
  }
}

function readItem(step: DesignStep, room: string | undefined, facts: MapFacts): void {
  if (!room) return;
  const guards = ancestors(step).filter(isTest);
  const asked = guards.flatMap(({ text }) => quotations(text)).find((command) => /^(?:get|take) /i.test(command));
  const name = step.name ?? literalName(asked?.replace(/^\w+ /, '') ?? '');
  if (name) facts.items.push({ room, name, line: step.line, step });
  // An item that is given only in return for others is more than a map can hold.
  const isEarned = guards.some(({ about, isNegative }) => about.has('inventory') && !isNegative);
  if (!name || isEarned) facts.unclear.push(step.line);
}

/** Whether a step takes the player to a room that it names. */
function isMove(step: DesignStep, rooms: ReadonlySet<string>): boolean {
  const { name, does, assignment } = step;
  if (name === undefined || does.has('adds')) return false;
  if (assignment) return roomRole(assignment.target) === 'current' || roomRole(assignment.target) === 'next';
  const isCallOfRoom = rooms.has(nameKey(name)) || /^go ?to/i.test(step.text);
  return does.has('calls') ? isCallOfRoom : rooms.has(nameKey(name)) || !isRoleName(name);
}

function readMove(
  step: DesignStep,
  room: string | undefined,
  offered: readonly string[],
  items: Items,
  facts: MapFacts,
): void {
  const guards = ancestors(step).filter((each) => isTest(each) || each.kind === 'else');
  const branch = guards.find((guard) => directionsOf(guard).length > 0);
  if (room && nameKey(room) === nameKey(step.name ?? '')) return;
  if (!branch && isPenalty(step)) return;
  if (!room) {
    if (guards.length > 0) facts.unclear.push(step.line);
    return;
  }
  // "Ask the player to go west. Set room to Hall." needs no branch to be an exit.
  const directions = branch ? directionsOf(branch) : [...new Set(offered.map((each) => each.toLowerCase()))];
  if (!branch && directions.length !== 1) {
    facts.unclear.push(step.line);
    return;
  }
  const needs = itemsNeeded(guards, items);
  if (!needs || (branch?.isNegative && needs.length === 0)) facts.unclear.push(step.line);
  const exit = { room, to: step.name, line: step.line, branch, needs: needs?.[0] ? needs : undefined };
  for (const direction of directions) facts.exits.push({ ...exit, direction });
}

/** A move that follows a count of the items, or a loss, sends the player back. It is not an exit. */
function isPenalty({ parent }: DesignStep): boolean {
  if (!parent) return false;
  return decidingTest(parent).count !== undefined || openingSteps(parent).some(doing('loses', 'resets'));
}

/** The directions that a branch tests for. `"go ladder"` names one too. */
function directionsOf(branch: DesignStep): readonly string[] {
  if (branch.directions.length > 0) return branch.directions;
  return quotations(branch.text).flatMap((command) => /^go (\p{L}+)$/iu.exec(command)?.[1] ?? []);
}

/** A direction's branch that moves nobody either ends the game, refuses, or was not understood. */
function readDeadEnd(branch: DesignStep, room: string, rooms: ReadonlySet<string>, facts: MapFacts): void {
  const body = inside(branch);
  if (branch.isNegative && !branch.count && !branch.about.has('inventory')) return;
  if (body.some((step) => isMove(step, rooms) || step.directions.length > 0)) return;
  const isDecided = body.some(doing('wins')) || [branch, ...body].some(({ count }) => count);
  if (isDecided || body.some(doing('loses', 'stops', 'resets'))) {
    for (const direction of branch.directions) {
      const to = isDecided ? placeBeyond(room, direction) : undefined;
      facts.exits.push({ room, direction, to, line: branch.line, branch });
    }
  } else if (!body.some(doing('rejects')) || body.some(isUnknown) || body.some(testing('inventory'))) {
    facts.unclear.push(branch.line);
  }
}

/** The lines that may change how the map plays: a teleport, a gift. No verdict may rest on it while there is any. */
export function doubtfulLines(steps: readonly DesignStep[], facts: MapFacts): Line[] {
  const items = new Map(facts.items.map(({ name }) => [nameKey(name), name]));
  const names = new Map([...items, ...facts.rooms.map(({ name }) => [nameKey(name), name] as const)]);
  const placed = new Set(facts.items.map(({ step }) => step));
  const understood = new Set([...facts.exits.filter(({ needs }) => needs), ...facts.locks].map(({ branch }) => branch));

  const isDoubtful = (step: DesignStep): boolean => {
    const { words } = step;
    if (isTest(step)) return mayBeLock(step) && ![step, ...ancestors(step)].some((each) => understood.has(each));
    if (step.kind !== 'action' || doing('prints', 'reads')(step)) return false;
    if (!step.name && /\b(?:random|teleport|unlock)/.test(words)) return true;
    if (step.does.has('adds')) return step.name !== undefined && (!placed.has(step) || needsAnother(step, items));
    if (step.does.has('removes')) return /\bfrom (?:the )?inventory|\bdrop/.test(words);
    return isUnknown(step) && step.parent !== undefined && itemsMentioned(step.text, names).length > 0;
  };
  return steps.filter(isDoubtful).map(({ line }) => line);
}

/** Whether getting an item depends on having some other one. */
function needsAnother({ name = '', parent }: DesignStep, items: Items): boolean {
  const decision = parent?.kind === 'else' ? parent.branches.slice(-3) : parent ? [parent] : [];
  const others = decision.filter(testing('inventory')).flatMap(({ text }) => itemsMentioned(text, items));
  return others.some((other) => !nameKey(name).includes(nameKey(other)));
}

/** A test of what the player holds is a lock unless it guards a pickup or decides the game. */
function mayBeLock(test: DesignStep): boolean {
  if (speaksOfLock(test)) return true;
  if (!test.about.has('inventory') && !test.count) return false;
  const decision = test.branches.slice(0, 4).flatMap(openingSteps);
  if ([...decision, ...inside(test)].some(doing('adds', 'wins', 'loses', 'resets', 'stops'))) return false;
  return [test, ...ancestors(test)].some(({ about }) => about.has('direction'));
}

/** The names of the items of a map, by key. */
type Items = ReadonlyMap<string, string>;

/** Any test that is not about the room, the direction or the command may keep the player out. */
function isLock(test: DesignStep): boolean {
  const isUsual = test.room !== undefined || testing('direction', 'command', 'exit')(test);
  const isAboutHolding = test.about.has('inventory') || test.count !== undefined;
  return !isUsual || isAboutHolding || /\bkey\b| and .{1,30} in \w+$/.test(apartFromRoom(test)) || speaksOfLock(test);
}

/** Whether a test says "locked" or the like, other than in the name of a room such as "Lock Side". */
function speaksOfLock(test: DesignStep): boolean {
  return /\b(?:un)?lock(?:ed|s)?\b/.test(apartFromRoom(test));
}

function apartFromRoom({ words, room }: DesignStep): string {
  return room ? words.replace(plainWords(room.name), '') : words;
}

/** The items that the branches around a move ask for. Undefined if they ask for something that was not understood. */
function itemsNeeded(guards: readonly DesignStep[], items: Items): string[] | undefined {
  const needs: string[] = [];
  for (const guard of guards.filter((each) => isLock(decidingTest(each)))) {
    const { text, words, isNegative } = decidingTest(guard);
    const named = itemsMentioned(text, items);
    // "IF the key is held" and the ELSE of "IF the key is not held" say the same.
    const asksToHold = isNegative === (guard.kind === 'else');
    if (named.length === 0 || !asksToHold || / or /.test(words)) return undefined;
    needs.push(...named);
  }
  return needs;
}

/** The item in `IF room is Hall AND direction is north AND key is not in inventory`, whose branch only refuses. */
function itemLacked(branch: DesignStep, items: Items): string | undefined {
  const [item, another] = branch.isNegative && branch.about.has('inventory') ? itemsMentioned(branch.text, items) : [];
  const onlyRefuses = branch.children.every((step) => doing('prints')(step) && !doing('loses', 'wins')(step));
  return onlyRefuses && !another && !/ or /.test(branch.words) ? item : undefined;
}
