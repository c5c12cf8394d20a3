/**
 * The draft of a Python game, from running it. `survey` tells the room and the bag in each state that was met,
 * and `exits`, `items` and `rules` what the moves do to them. It names things and draws them. No verdict rests on it.
 */
import { everyNode, type TreeNode } from '../../../python/syntax/tree.js';
import { editDescriber } from '../../../read/python/edits.js';
import { guessCount, guessStart, guessVillain } from '../../../read/python/guess.js';
import { UNMAPPED } from '../../../read/python/index.js';
import type { Span } from '../../../read/python/source.js';
import { duplicateKeys, idleComparisons, standstill } from '../../../read/python/text-faults.js';
import { directionIn, meansQuitting } from '../../../read/python/words.js';
import { Written } from '../../../read/python/written.js';
import {
  type Draft,
  type DraftExit,
  type DraftFault,
  type DraftRoom,
  fault,
  type Reading,
} from '../../../world/draft.js';
import type { Finding } from '../../../world/finding.js';
import { addTo, groupBy } from '../../../world/lists.js';
import { onOneLine } from '../../../world/text.js';
import { shortened } from '../../words.js';
import type { FoundEnding } from '../endings.js';
import type { ProgramProof } from '../prove.js';
import { Checklist, type Identifiers } from './checklist.js';
import { namedCrash } from './crashes.js';
import { Exits, type Way } from './exits.js';
import { type Item, Items } from './items.js';
import type { Doubts } from './locks.js';
import { Rules } from './rules.js';
import { Survey } from './survey.js';

/** What running a program shows of its map. */
export interface ProgramMap {
  /** It has no rooms unless the game is one of rooms and exits, which can be checked, converted and played as such. */
  readonly draft: Draft;
  /** The scenes of any other game, and the answers that join them. It is only fit to be drawn. */
  readonly sketch?: Draft;
  /** A finding of the run, under the name that it has in a game with a map. */
  readonly named: (finding: Finding) => Finding;
}

const LONGEST_SCENE = 30;
const COMPASS = /^(north|south|east|west|up$|down$)/;

/** The map of a program that has been run. */
export function mapOf(proof: ProgramProof): ProgramMap {
  const written = new Written(proof.program.text, proof.text.files[0]?.nodes ?? []);
  const survey = new Survey(proof, written);
  const table = survey.followsTable ? survey.table : undefined;
  const doubts: Doubts = new Set();
  for (const { what, at } of proof.graph.gaps)
    if (at?.file === proof.program.file && what.startsWith('I cannot run')) doubts.add(written.spanOf(at.line));
  const exits = new Exits(survey, doubts);
  const compass = exits.ways.filter(({ direction }) => COMPASS.test(direction));
  const isCompass =
    compass.length >= 2 &&
    exits.ways.filter(({ direction }) => directionIn(direction)).length >= exits.ways.length * 0.7;
  const start = startOf(survey, exits, !table && isCompass);
  const ways = table ? exits.ways : onwardFrom(start?.value, exits.ways);
  if (!table && ways.length < 2)
    return { draft: { ...UNMAPPED, faults: idleComparisons(written, false) }, named: (finding) => finding };

  const rules = new Rules(survey, exits, start?.value ?? '');
  const items = new Items(survey, doubts);
  const hasMoved = ways.some(({ deeds }) => deeds.length > 0);
  const villain = rules.villain ?? unmet(table && guessVillain(written, table, start?.value), survey);
  items.addUncollected((room) => room === villain?.value || rules.deadly.has(room));
  rules.findWin(items);
  const lair = rules.villain ?? villain;
  const checklist = new Checklist(survey, ways, items.all);
  const names = {
    map: table?.name ?? 'rooms',
    room: survey.place.path?.keys.length === 1 ? String(survey.place.path.keys[0]) : 'current_room',
    bag: survey.bag?.name ?? 'inventory',
  };
  const won = rules.win?.value.kind === 'room' ? rules.win.value.room : undefined;
  const isEnding = (room = ''): boolean =>
    room !== lair?.value &&
    room !== won &&
    survey.place.kind !== 'prompt' &&
    (rules.deadly.has(room) || (meansQuitting(room) && !ways.some(({ from }) => from === room)));
  const rooms = roomsOf(
    survey,
    ways,
    items.all.filter(({ room }) => room !== lair?.value),
    isEnding,
  );
  const asItem = items.all.find(({ room }) => room === lair?.value);
  const isNeverWon = proof.isComplete && hasMoved && proof.endings.every((ending) => isNoWin(ending, survey));
  const needed = rules.win || isNeverWon ? rules.needed : guessCount(written);
  const guessed: Draft['win'] = lair && needed?.at && { value: { kind: 'villain-room' }, at: needed.at, sure: false };
  const win: Draft['win'] = rules.win ?? (isNeverWon ? { value: { kind: 'never' }, sure: true } : guessed);
  const isStill =
    !ways.some(({ deeds }) => deeds.some(({ move }) => move.to)) &&
    proof.isComplete &&
    exits.faults.length === 0 &&
    !survey.crashes;
  const comparisons = idleComparisons(written, isStill);
  const draft: Draft = {
    notation: 'python',
    rooms,
    mapIsComplete:
      doubts.size === 0 && (table ? hasMoved || exits.faults.length > 0 : survey.isWhole && !survey.crashes),
    ...(start && { start }),
    ...(lair && { villain: lair }),
    ...(asItem && { villainAsItem: { name: asItem.name, at: asItem.at } }),
    ...(needed && { needed }),
    ...(win && { win }),
    ...(rules.losingResets && { losingResets: true }),
    faults: [
      ...(table ? duplicateKeys(written, table) : []),
      ...comparisons,
      ...(isStill && comparisons.length === 0
        ? standstill(
            written,
            names.map,
            proof.graph.stops.some(({ canStay }) => canStay),
          )
        : []),
      ...exits.faults,
      ...items.faults,
      ...checklist.faults,
      ...(isNeverWon ? [noWin(written, rooms, lair?.value, names, checklist.loop)] : []),
    ].sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    checklist: checklist.answers(names),
    linesNotUnderstood: [...new Set([...doubts].map((span) => written.line(span)))].sort((a, b) => a - b),
    describeEdit: editDescriber(ways, table, written),
  };
  const isWrittenHere = rooms.filter(({ name }) => written.room(name)).length > rooms.length / 2;
  const isMap =
    isWrittenHere &&
    (table
      ? exits.faults.length > 0 || ways.some(({ at }) => at)
      : isCompass && survey.place.kind !== 'prompt' && survey.place.kind !== 'coordinates');
  return isMap
    ? { draft, named: (finding) => namedCrash(finding, survey, items.fields) }
    : {
        draft: { ...UNMAPPED, ...(table && { start, villain: lair, needed }), faults: idleComparisons(written, false) },
        sketch: survey.place.kind === 'prompt' ? withWords(draft, written) : draft,
        named: (finding) => finding,
      };
}

/** The first room that a play is in. On a compass map, a menu or a question that comes before it is no room. */
function startOf(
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

/** A guess at the villain stands only while no play has won, or has walked out of that room. */
function unmet(guess: Reading<string> | undefined, { deeds, wins }: Survey): Reading<string> | undefined {
  return deeds.some(({ from, to, ending }) => wins.has(ending) || (from === guess?.value && to !== from))
    ? undefined
    : guess;
}

/** A word such as "leave" that ends the game in one room only may be the way to win it. */
function isNoWin({ kind, text, moves }: FoundEnding, { visits }: Survey): boolean {
  const rooms = new Set(moves.map(({ from }) => visits.get(from)?.room));
  return (
    kind === 'loss' ||
    text === '' ||
    (kind === 'quit' && (rooms.size > 1 || rooms.has(undefined) || /bye|thank/i.test(text)))
  );
}

/** Scenes that are known only by their lines are named by the first words there. */
function withWords({ rooms, start }: Draft, written: Written): Draft {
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

/** The exits that a play can come to from the start. */
function onwardFrom(start: string | undefined, ways: readonly Way[]): Way[] {
  const byRoom = new Map(groupBy(ways, ({ from }) => from).map((own) => [own[0].from, own]));
  const rooms = new Set([start]);
  for (const room of rooms) for (const { to } of byRoom.get(room ?? '') ?? []) rooms.add(to);
  return ways.filter(({ from }) => rooms.has(from));
}

function roomsOf(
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

/** A game with no win, and the lines that would give it one. */
function noWin(
  written: Written,
  rooms: readonly DraftRoom[],
  villain: string | undefined,
  names: Identifiers,
  loop = 1,
): DraftFault {
  const room = villain ?? rooms.at(-1)?.name ?? '';
  const count = rooms.flatMap(({ items }) => items).length;
  const isThere = `${names.room} == ${/^\d+$/.test(room) ? room : written.literal(room)}`;
  const hasAll = `len(${names.bag}) == ${count}`;
  const test = count === 0 ? isThere : villain ? `${isThere} and ${hasAll}` : hasAll;
  return fault(
    'no-win-condition',
    { at: written.position(written.spanOf(loop)) },
    {
      message: 'nothing ever tells the player that they have won',
      fix: `inside this loop${villain ? ', before the game can be lost,' : ''} add: if ${test}: print('You win!'); break`,
      why: 'Reaching a room or collecting everything does not end a game by itself.',
      blocksEveryWin: true,
    },
  );
}
