/** Joins a storyboard's lists to a map: it places and confirms items, marks the start and the villain, and asks about differences. */
import { type DraftFault, fault } from '../../../world/draft.js';
import { nearest } from '../../../world/nearest.js';
import { VILLAIN } from '../../label.js';
import type { ItemFact, MapFacts, Mention } from '../map/map.js';
import type { Line } from '../parse/lines.js';
import { lineOf } from '../parse/steps.js';
import { type Names, nameKey, namesOf, onlyNameIn, someOf, wordCount } from '../parse/words.js';
import { asksToCollect } from '../rules/rules.js';
import type { Entry, Storyboard } from './lists.js';

/** "Found in the Shed" places an item. With more words around the room than this, it may only be mentioned. */
const MOST_FILLER = 3;
const WHY_AGREE = 'The program is written from the storyboard and the map together, so they must agree.';

/** Adds what the storyboard says of `rooms` to `facts`. Returns a question for each way in which the two differ. */
export function applyStoryboard(
  board: Storyboard,
  story: readonly Line[],
  rooms: Names,
  facts: MapFacts,
): DraftFault[] {
  const differences: DraftFault[] = [];
  const unmapped: Entry[] = [];
  const roomOf = matcher(rooms, namesOf(board.rooms));
  for (const entry of board.rooms) {
    const { line, isStart, isVillain } = entry;
    const name = roomOf(entry.name);
    if (name === undefined) unmapped.push(entry);
    else if (isStart || isVillain) (isStart ? facts.starts : facts.villains).push({ name, line });
  }
  unmaskVillain(board, story, facts);
  guessFromOrder(board, roomOf, facts);

  const onMap = [...facts.items];
  const itemOf = matcher(namesOf(onMap), namesOf(board.items));
  const unplaced: Entry[] = [];
  for (const { entry, place } of placesOf(board, rooms, roomOf)) {
    const name = itemOf(entry.name);
    const known = onMap.find((item) => item.name === name);
    const isSameRoom = known && place && nameKey(known.room) === nameKey(place.room);
    const isClash = known && place && !isSameRoom && !place.isGuess;
    const isConfirmed = known && ((isSameRoom && !place.isGuess) || !known.isItem);
    if (isClash) differences.push(twoRooms(entry, place.room, known));
    else if (isConfirmed) facts.items[facts.items.indexOf(known)] = { ...known, isItem: true, isGuess: false };
    if (known) continue;
    // Where the map has an item of its own, it is likely to be this one under another name.
    if (place && !onMap.some(({ room }) => nameKey(room) === nameKey(place.room))) {
      facts.items.push({ ...place, name: entry.name, line: entry.line, isItem: true });
    } else unplaced.push(entry);
  }
  // With no item in any room, the report says so once.
  return [...missing('room', unmapped), ...differences, ...(facts.items.length > 0 ? missing('item', unplaced) : [])];
}

type Matcher = (name: string) => string | undefined;

/** Finds the known name that a listed one means: the same, a slip away, or one word longer or shorter. */
function matcher(known: Names, listed: Names): Matcher {
  const spare = [...known.keys()].filter((key) => !listed.has(key)).slice(0, 200);
  return (name) => {
    const key = nameKey(name);
    if (known.has(key)) return known.get(key);
    const [overlapping, another] = spare.filter((each) => each.includes(key) || key.includes(each));
    return known.get((another ? undefined : overlapping) ?? nearest(key, spare) ?? '');
  };
}

type Place = Pick<ItemFact, 'room' | 'isGuess'>;

/** Each item, with its room if either list gives one. */
function placesOf(board: Storyboard, rooms: Names, roomOf: Matcher) {
  const nameAmong = (remarks: readonly string[], names: Names) => {
    const found = remarks.flatMap((remark) => onlyNameIn(remark, names) ?? []);
    const isPlain = ({ before, after }: (typeof found)[number]): boolean =>
      wordCount(`${before}${after}`.trim()) <= MOST_FILLER;
    const best = found.find(isPlain) ?? found[0];
    return best && { name: best.name, isGuess: !isPlain(best) };
  };
  const places = new Map<string, Place>();
  const entries = new Map(board.items.map((entry) => [nameKey(entry.name), entry]));
  const [items, anyRoom] = [namesOf(board.items), new Map([...namesOf(board.rooms), ...rooms])];
  const put = (item: string, named: string, isGuess: boolean): void => {
    const room = roomOf(named);
    if (room && places.get(nameKey(item))?.isGuess !== false) places.set(nameKey(item), { room, isGuess });
  };
  for (const entry of board.rooms) {
    const mentioned = nameAmong(entry.remarks, items);
    if (mentioned) put(mentioned.name, entry.name, mentioned.isGuess);
    for (const name of entry.items) {
      put(name, entry.name, false);
      if (items.size === 0) entries.set(nameKey(name), { ...entry, name });
    }
  }
  for (const entry of board.items) {
    const mentioned = nameAmong([...entry.remarks, ...entry.items], anyRoom);
    if (mentioned) put(entry.name, mentioned.name, mentioned.isGuess);
  }
  return [...entries].map(([key, entry]) => ({ entry, place: places.get(key) }));
}

/** A name in a box that was taken for an item is the villain, if the story says so, or if it is the one that is left over. */
function unmaskVillain({ items, villain }: Storyboard, story: readonly Line[], facts: MapFacts): void {
  const listed = namesOf(items);
  const suspects = facts.items.filter(({ name, isGuess, isItem }) => isGuess && !isItem && !listed.has(nameKey(name)));
  const about = [...villain, ...story.filter(({ text }) => VILLAIN.test(text))];
  const names = namesOf(suspects);
  // A sentence that has several of the names, or that says what to collect, may tell what the villain is beaten with.
  const called = about.flatMap(({ text }) =>
    listed.size === 0 && asksToCollect(text) ? [] : (onlyNameIn(text, names)?.name ?? []),
  );
  const named = suspects.find(({ name }) => name === called[0]);
  const isOneTooMany = listed.size > 0 && suspects.length === 1 && facts.items.length === listed.size + 1;
  const found = named ?? (isOneTooMany ? suspects[0] : undefined);
  if (!found) return;
  facts.items.splice(facts.items.indexOf(found), 1);
  facts.villains.push({ name: found.room, line: found.line, isGuess: !named || listed.size === 0 });
}

/** With two rooms more than items, a list usually opens with the start and ends with the villain's room. */
function guessFromOrder({ rooms, items }: Storyboard, roomOf: Matcher, facts: MapFacts): void {
  const guess = (entry: Entry | undefined, marks: Mention[]): void => {
    const name = entry && roomOf(entry.name);
    if (entry && name) marks.push({ name, line: entry.line, isGuess: true });
  };
  if (items.length === 0 || rooms.length !== items.length + 2) return;
  guess(rooms[0], facts.starts);
  guess(rooms.at(-1), facts.villains);
}

function missing(kind: 'room' | 'item', entries: readonly Entry[]): DraftFault[] {
  const names = someOf(entries.map(({ name }) => name));
  const [where, which] = [kind === 'room' ? 'on the map' : 'in a room', entries.length > 1 ? 'each' : 'it'];
  return entries.slice(0, 1).map(({ line }) =>
    fault(`unreachable-${kind}`, line, {
      isSure: false,
      message: `the storyboard lists ${names}, which I did not find ${where}; where does ${which} lie?`,
      fix: `Put ${which} ${where}, under the same name as here`,
      why: WHY_AGREE,
    }),
  );
}

function twoRooms({ name, line }: Entry, room: string, known: ItemFact): DraftFault {
  return fault('unreachable-item', line, {
    isSure: false,
    message: `${name} is in ${room} here, and in ${known.room} on line ${lineOf(known)}; which is right?`,
    fix: `Put ${name} in the same room in both places`,
    why: WHY_AGREE,
  });
}
