/** Turns a draft into a World just as it is written, holes and all, so that the proof can find them. */

import { allOf, CONDITION_WORDS, type Condition } from '../../world/condition.js';
import type { Draft, DraftExit, DraftRoom } from '../../world/draft.js';
import type { CommandRule, Effect, Rule } from '../../world/rule.js';
import type { Position } from '../../world/source.js';
import { capitalised, listOf, unaccented } from '../../world/text.js';
import { EMPTY_WORLD, type Exit, PLAYER, type Room, type Thing, type World } from '../../world/world.js';
import { type DraftGoal, exitsOf, goalOf, itemsOf } from './goal.js';

/** The room behind every exit that just ends the game. */
export const GAME_OVER = 'Game Over';

/** Counts pickups where an item can be collected again and again. */
const TALLY = 'collected';

/** How to build the World. */
export interface WorldOptions {
  /** By default an id is the student's own name, so that findings speak in the student's words. */
  readonly ids?: IdStyle;
  /** Lets a repeatable item count each time. By default each item counts once, as the student meant. */
  readonly repeats?: boolean;
}

/** The World that a draft describes. The draft has been through `correctDraft`, so a map has a start. */
export function draftToWorld(draft: Draft, { ids: style = 'names', repeats = false }: WorldOptions = {}): World {
  const goal = goalOf(draft);
  const ids = new DraftIds(style);
  const places = [...draft.rooms, ...impliedRooms(draft, goal)];
  // Rooms choose their ids first, so that it is an item that gives way when the two share a name.
  for (const { name } of places) ids.room(name);
  for (const { to } of exitsOf(draft)) if (to !== undefined) ids.room(to);
  const things = thingsOf(draft, goal, ids);
  const tallied = repeats && goal?.count !== undefined ? goal.count : undefined;
  const win = goal && winRule(draft, goal, ids, tallied !== undefined);
  const rooms = places.map((room) => ({ ...roomOf(room, ids), enter: enterRules(draft, room, goal, win) }));
  const start = places.find((room) => room.name === draft.start?.value) ?? places[0];
  return {
    ...EMPTY_WORLD,
    title: draft.title ?? 'Untitled',
    starts: start ? [ids.room(start.name)] : [],
    rooms,
    things,
    rules: [...refusalRules(draft, things, ids), ...(tallied === undefined ? [] : pickupRules(draft, things))],
    everyTurn: win && goal.room === undefined ? [win] : [],
    ...(tallied !== undefined && {
      variables: [{ id: TALLY, show: false, kind: 'number', start: 0, min: 0, max: tallied + 1 }],
    }),
  };
}

/** Rooms that need no definition, since the game ends on entering them. */
function impliedRooms(draft: Draft, goal: DraftGoal | undefined): DraftRoom[] {
  const [first] = draft.rooms;
  if (!first) return [];
  const ending = exitsOf(draft).find((exit) => exit.to === undefined);
  const implied = new Map<string, Position | undefined>();
  if (ending) implied.set(GAME_OVER, ending.at);
  if (goal?.room !== undefined) implied.set(goal.room, draft.win?.at);
  if (draft.villain) implied.set(draft.villain.value, draft.villain.at);
  for (const { name } of draft.rooms) implied.delete(name);
  return [...implied].map(([name, at = first.at]) => ({ name, at, exits: [], items: [] }));
}

function roomOf({ name, at, exits }: DraftRoom, ids: DraftIds): Omit<Room, 'enter'> {
  return { id: ids.room(name), name, description: [], exits: exits.map((exit) => exitOf(exit, ids)), at };
}

function exitOf({ direction, to = GAME_OVER, needs = [], at, toAt = at }: DraftExit, ids: DraftIds): Exit {
  const condition = holding(needs, ids);
  const refusal = refusalText(needs, 'go that way');
  return { direction, to: ids.room(to), ...(condition && { condition, refusal }), at, toAt };
}

/** The items in the rooms, in order, and then any that a lock or the win asks for and no room holds. */
function thingsOf(draft: Draft, goal: DraftGoal | undefined, ids: DraftIds): Thing[] {
  const plain = { kind: 'item', aliases: [], tags: [], description: [] } as const;
  const placed = draft.rooms.flatMap((room) =>
    room.items.map(({ name, at, unobtainable }): Thing => {
      return { ...plain, id: ids.newItem(name), name, ...(!unobtainable && { place: ids.room(room.name) }), at };
    }),
  );
  const asked = [
    ...[...exitsOf(draft), ...itemsOf(draft)].flatMap(({ needs = [], at }) => needs.map((name) => ({ name, at }))),
    ...(goal?.items ?? []).map((name) => ({ name, at: draft.win?.at })),
  ];
  const missing = asked.flatMap(({ name, at }): Thing[] =>
    ids.hasItem(name) ? [] : [{ ...plain, id: ids.newItem(name), name, ...(at && { at }) }],
  );
  return [...placed, ...missing];
}

function winRule(draft: Draft, { items, count, exactly }: DraftGoal, ids: DraftIds, isTallied: boolean): Rule {
  const tests = items.map((name): Condition => ({ kind: 'has', item: ids.item(name) }));
  const is = exactly ? '=' : '>=';
  if (count === undefined) {
    if (items.length === 0 && itemsOf(draft).length > 0) tests.push({ kind: 'has-all' });
  } else if (count > 0 || exactly) {
    tests.push(isTallied ? { kind: 'compare', variable: TALLY, is, value: count } : { kind: 'carrying', is, count });
  }
  const condition = allOf(tests);
  const at = draft.win?.at ?? draft.needed?.at;
  const conditionAt = draft.needed?.at ?? at;
  return {
    ...(condition && { condition }),
    effects: [{ kind: 'win', text: condition ? 'You have all that you need. You win!' : 'You made it. You win!' }],
    ...(at && { at }),
    ...(condition && conditionAt && { conditionAt }),
  };
}

function enterRules(draft: Draft, room: DraftRoom, goal: DraftGoal | undefined, win: Rule | undefined): Rule[] {
  const wins = win && goal?.room === room.name ? [win] : [];
  const isLast = wins.length > 0 && room.exits.length === 0;
  const endsGame = room.name === draft.villain?.value || (room.name === GAME_OVER && room.exits.length === 0) || isLast;
  if (!endsGame || wins.some((rule) => !rule.condition)) return wins;
  const cause = wins.length > 0 ? 'You came too soon.' : 'You should not have come here.';
  const loss: Effect = draft.losingResets
    ? { kind: 'reset', text: `${cause} You are sent back to the start.` }
    : { kind: 'lose', text: `${cause} You lose.` };
  return [...wins, { effects: [loss], at: room.at }];
}

/** A rule for each item that takes others first, which answers `get` in place of the engine until they are held. */
function refusalRules(draft: Draft, things: readonly Thing[], ids: DraftIds): CommandRule[] {
  return itemsOf(draft).flatMap(({ needs = [], at }, index): CommandRule[] => {
    const operand = holding(needs, ids);
    if (!operand) return [];
    const effects: Effect[] = [{ kind: 'say', text: refusalText(needs, 'get that') }];
    return [{ commands: [`get ${things[index]?.id}`], condition: { kind: 'not', operand }, effects, at }];
  });
}

/** One rule for each item, to add it to the tally: the first time only, unless it is repeatable. */
function pickupRules(draft: Draft, things: readonly Thing[]): CommandRule[] {
  return itemsOf(draft).flatMap(({ repeatable }, index): CommandRule[] => {
    const { id, place } = things[index] as Thing;
    if (place === undefined) return [];
    return [
      {
        commands: [`get ${id}`],
        condition: repeatable ? { kind: 'at', room: place } : { kind: 'in', thing: id, place },
        effects: [
          { kind: 'give', item: id },
          { kind: 'add', variable: TALLY, amount: 1 },
        ],
      },
    ];
  });
}

function holding(names: readonly string[], ids: DraftIds): Condition | undefined {
  return allOf(names.map((name) => ({ kind: 'has', item: ids.item(name) })));
}

/** Braces in a text would be taken for a variable. */
function refusalText(needs: readonly string[], deed: string): string {
  return `You need ${listOf(needs)} to ${deed}.`.replace(/[{}]/g, '');
}

/** `names` keeps the student's own spelling. `file` makes ids that a game file allows, such as `great_hall`. */
export type IdStyle = 'names' | 'file';

const LONGEST_STEM = 40;

/** Words that mean something of their own in a game file's conditions, or to YAML. */
const RESERVED = [...CONDITION_WORDS, 'false', 'null', 'true'];

/** The ids of one World's rooms and items, no two alike. */
class DraftIds {
  private readonly style: IdStyle;
  private readonly rooms = new Map<string, string>();
  private readonly items = new Map<string, string>();
  /** Each id in use, with the last number that was put after it. */
  private readonly taken: Map<string, number>;

  constructor(style: IdStyle) {
    this.style = style;
    this.taken = new Map([PLAYER, ...(style === 'file' ? RESERVED : [])].map((id) => [id, 1]));
  }

  /** The id of the room with this name, whether or not it is defined. */
  room(name: string): string {
    const id = this.rooms.get(name) ?? this.fresh(name, 'room');
    this.rooms.set(name, id);
    return id;
  }

  /** The id of one more item. Two items may share a name. */
  newItem(name: string): string {
    const id = this.fresh(name, 'item');
    if (!this.hasItem(name)) this.items.set(name, id);
    return id;
  }

  /** Whether an item has this name. */
  hasItem(name: string): boolean {
    return this.items.has(name);
  }

  /** The id of the first item with this name. */
  item(name: string): string {
    return this.items.get(name) ?? this.newItem(name);
  }

  private fresh(name: string, role: 'room' | 'item'): string {
    const spelt = name === PLAYER ? capitalised(name) : name;
    const stem = this.style === 'names' ? spelt : stemOf(name, role);
    let id = stem;
    let number = this.taken.get(stem) ?? 1;
    while (this.taken.has(id)) id = `${stem}_${++number}`;
    this.taken.set(id, 1).set(stem, number);
    return id;
  }
}

/** "Kraken’s Café" becomes `krakens_cafe`. A name in another script, or a bare number, leans on its role. */
function stemOf(name: string, role: string): string {
  const words =
    unaccented(name)
      .slice(0, LONGEST_STEM)
      .match(/[a-z0-9]+/g) ?? [];
  return (/^[a-z]/.test(words[0] ?? '') ? words : [role, ...words]).join('_');
}
