/** Puts the exits and the items together as the rooms of a draft. */
import { everyNode, type TreeNode } from '../../../python/syntax/tree.js';
import { guessStart } from '../../../read/python/guess.js';
import { UNMAPPED } from '../../../read/python/index.js';
import type { Span } from '../../../read/python/source.js';
import { directionIn } from '../../../read/python/words.js';
import type { Written } from '../../../read/python/written.js';
import { opposite } from '../../../world/directions.js';
import type { Draft, DraftExit, DraftRoom, Reading } from '../../../world/draft.js';
import { addTo, groupBy } from '../../../world/lists.js';
import { onOneLine } from '../../../world/text.js';
import { shortened } from '../../words.js';
import type { Exits, Way } from './exits.js';
import type { Item } from './items.js';
import type { Survey } from './survey.js';

const LONGEST_SCENE = 30;
const COMPASS = /^(north|south|east|west|up$|down$)/;

/** Whether the exits that were walked make a map: most are directions, or some lead there and back by opposite ones. */
export function goesByDirections(ways: readonly Way[]): boolean {
  const compass = ways.filter(({ direction }) => COMPASS.test(direction));
  const taken = new Set(compass.map(({ from, direction, to }) => `${from}\n${direction}\n${to}`));
  const returning = compass.filter(({ from, direction, to }) => taken.has(`${to}\n${opposite(direction)}\n${from}`));
  return (
    returning.length >= 4 ||
    (compass.length >= 2 && ways.filter(({ direction }) => directionIn(direction)).length >= ways.length * 0.7)
  );
}

/** Leaves out a screen such as the inventory, which many rooms lead to and no direction does. */
export function withoutAsides(ways: readonly Way[]): Way[] {
  const isAside = (entries: readonly Way[]): boolean =>
    entries.length > 2 && !entries.some(({ direction }) => directionIn(direction));
  const asides = new Set(
    groupBy(ways, ({ to }) => to)
      .filter(isAside)
      .flat(),
  );
  return ways.filter((way) => !asides.has(way));
}

/** The first room that a play is in. On a compass map, a menu or a question that comes before it is no room. */
export function startOf(
  { visits, table, followsTable, written, place }: Survey,
  { ways }: Exits,
  isCompass: boolean,
): Reading<string> | undefined {
  const isRoom = (room: string): boolean =>
    followsTable
      ? table?.rooms.has(room) === true
      : !isCompass || ways.some(({ from, direction }) => from === room && directionIn(direction));
  const room = [...visits.values()].find((visit) => visit.room !== undefined && isRoom(visit.room))?.room;
  if (room === undefined) return guessStart(written, table);
  const name = String(place.path?.keys.at(-1));
  const isIt = (node: TreeNode): boolean => everyNode([node]).some((each) => written.textOf(each) === room);
  const pairs = written
    .all('dict')
    .flatMap((dict) => dict.pairs.map(({ key = dict, value }) => ({ target: key, value })));
  const given = [...written.assignments(), ...pairs]
    .filter(({ target }) => written.quote(target).split(/\W+/).findLast(Boolean) === name)
    .sort((a, b) => Number(isIt(b.value)) - Number(isIt(a.value)))[0];
  const call = written.all('call').findLast(({ callee }) => written.quote(callee) === room);
  return {
    value: room,
    at: written.position(given?.value ?? call ?? written.room(room)?.at ?? written.spanOf(1)),
    sure: true,
  };
}

/** The exits that a play can come to from the start. */
export function onwardFrom(start: string | undefined, ways: readonly Way[]): Way[] {
  const byRoom = new Map(groupBy(ways, ({ from }) => from).map((own) => [own[0].from, own]));
  const rooms = new Set([start]);
  for (const room of rooms) for (const { to } of byRoom.get(room ?? '') ?? []) rooms.add(to);
  return ways.filter(({ from }) => rooms.has(from));
}

/** In the order of the file. An exit to a room that `isEnding` just ends the game. */
export function roomsOf(
  { table, followsTable, written }: Survey,
  ways: readonly Way[],
  items: readonly Item[],
  isEnding: (room?: string) => boolean,
): DraftRoom[] {
  const names = followsTable ? (table?.rooms.keys() ?? []) : new Set(ways.flatMap(({ from, to = from }) => [from, to]));
  const nameOf = (held: string): string => items.find((item) => item.held === held)?.name ?? held;
  const [exitsIn, itemsIn] = [new Map<string, Way[]>(), new Map<string, Item[]>()];
  for (const way of ways) addTo(exitsIn, way.from, way);
  for (const item of items) addTo(itemsIn, item.room, item);
  const rooms = [...names]
    .filter((name) => !isEnding(name))
    .map((name): DraftRoom => {
      const own = exitsIn.get(name) ?? [];
      const here: Span =
        written.room(name)?.at ?? own[0]?.at ?? written.spanOf(Number(/^line (\d+)$/.exec(name)?.[1] ?? 1));
      const exits = own.map(({ direction, to, needs, at = here, toAt }): DraftExit => {
        const exit = { direction, at: written.position(at) };
        return isEnding(to)
          ? exit
          : {
              ...exit,
              to: to as string,
              ...(toAt && { toAt: written.position(toAt) }),
              ...(needs && { needs: needs.map(nameOf) }),
            };
      });
      return {
        name,
        at: written.position(here),
        exits: [...new Map(exits.map((exit) => [exit.direction, exit])).values()],
        items: (itemsIn.get(name) ?? []).map(({ room: _room, held: _held, deeds: _deeds, needs, ...item }) => ({
          ...item,
          ...(needs && { needs: needs.map(nameOf) }),
        })),
      };
    });
  return rooms.sort((a, b) => a.at.line - b.at.line || a.at.column - b.at.column);
}

/** Scenes that are known only by their lines are named by the first words there. */
export function withWords({ rooms, start }: Draft, written: Written): Draft {
  const nameOf = (scene: string): string => {
    const line = Number(scene.replace('line ', ''));
    const words = written
      .all('constant')
      .findLast((node) => node.line <= line && /\p{L}+ \p{L}/u.test(String(node.value)));
    return words ? `${shortened(onOneLine(String(words.value)).trim(), LONGEST_SCENE)} (${line})` : scene;
  };
  const names = new Map(rooms.map(({ name }) => [name, nameOf(name)]));
  return {
    ...UNMAPPED,
    rooms: rooms.map(({ name, at, exits }) => ({
      name: names.get(name) as string,
      at,
      items: [],
      exits: exits.map(({ direction, at, to }) => ({ direction, at, to: names.get(to ?? '') })),
    })),
    start: start && { ...start, value: names.get(start.value) ?? start.value },
  };
}
