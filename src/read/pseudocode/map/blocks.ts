/** Reads a map that is written as logic: a block for each room, and in it a branch for each direction. */
import { functionName } from '../parse/actions.js';
import { compassPoints, isRoleName, literalName, roomRole } from '../parse/names.js';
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
import { nameKey, quotations } from '../parse/words.js';
import { itemLacked, itemsNeeded } from './doubts.js';
import type { MapFacts } from './facts.js';

/** The blocks that stand for rooms, each with its room's name. */
export type RoomBlocks = ReadonlyMap<DesignStep, string>;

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
  for (const step of steps.filter(isNamedBlock)) {
    const name = functionName(step.text).replace(/^room:? /i, '');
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

/** The name given to the place beyond an exit that decides the game without naming a room. */
export function placeBeyond(room: string, direction: string): string {
  return `the ending ${direction.toLowerCase()} of ${room}`;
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
  items: ReadonlyMap<string, string>,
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
  for (const direction of directions) {
    facts.exits.push({
      room,
      direction,
      to: step.name,
      line: step.line,
      branch,
      needs: needs?.[0] ? needs : undefined,
    });
  }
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
