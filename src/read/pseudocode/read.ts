/** Reads a game that a student has designed, and asks the analyses of its loops, moving, getting and rules about it. */
import type { Draft, DraftFault, DraftItem, DraftRoom } from '../../world/draft.js';
import { addTo } from '../../world/lists.js';
import { byPlace, type Position } from '../../world/source.js';
import { answerChecklist } from './answers.js';
import { type Design, type Page, readDesign } from './design.js';
import { findPickups, gettingFaults, type Pickup } from './getting.js';
import { loopFaults } from './loops.js';
import type { ItemFact, Room } from './map/map.js';
import { findMoving, type Moving, mentionsItem, mentionsMoving, movingFaults } from './moving.js';
import { describeEdit } from './notation.js';
import { positionOf } from './parse/lines.js';
import { halfOf } from './parse/sections.js';
import { type DesignStep, doing, isTest, isUnknown } from './parse/steps.js';
import { nameKey, namesOf } from './parse/words.js';
import { ruleFaults } from './rules/faults.js';

/** What a file may add to a design. A map that is written as a branch for each exit counts as pseudocode. */
export type DesignPart = 'map' | 'storyboard' | 'pseudocode';

/** A file of a design. `text` is what its line numbers count. */
export interface DesignText {
  readonly name: string;
  readonly text: string;
}

/** With a larger share of its actions not understood, a text is prose that happens to hold an IF. */
const MOST_UNKNOWN = 0.45;

const COMMENTED_STEP = /^[ \t]{0,40}(?:#|\/\/)(?=[ \t]{0,40}(?!TODO|NOTE|HINT)[A-Z]{2,}\b)/gm;

/** A README may list a game's rooms too, and is no draft of it. */
const STORYBOARD = /story ?(?:board|line)|^[^\n]*design/i;

/** What a text says of its game, or undefined if it holds no map, no storyboard and no steps for moving or getting. */
export function readPseudocode(text: string): Draft | undefined {
  const { design, parts } = examine({ name: '', text });
  return parts.length > 0 ? draftOf(design) : undefined;
}

/** The parts of a design that a file holds. */
export function partsOf(file: DesignText): DesignPart[] {
  return examine(file).parts;
}

/** The one draft that some files make, each of which holds a part of it. */
export function readDesignFiles(files: readonly DesignText[]): Draft | undefined {
  const [only, another] = files;
  if (!another) return only && draftOf(examine(only).design);
  // Moving comes before getting, as it does in a single document.
  const isGetting = ({ name }: DesignText): number => Number(halfOf(name) === 'get');
  const ordered = files.toSorted((a, b) => isGetting(a) - isGetting(b));
  const design = readDesign(ordered.map((file) => ({ ...examine(file).page, file: file.name })));
  const unknown = notUnderstood(design);
  const linesIn = (name: string): number[] => numbersOf(unknown.filter(({ file }) => file === name));
  const named = files.map(({ name, text }) => ({ name, text, linesNotUnderstood: linesIn(name) }));
  return { ...draftOf(design), linesNotUnderstood: [], files: named };
}

/** How to read a file, what that gives, and which parts of a design are in it. */
function examine({ name, text }: DesignText): { page: Page; design: Design; parts: DesignPart[] } {
  const attempt = (page: Page) => {
    const design = readDesign([page]);
    const { steps, map, storyboard } = design;
    const isDesign = isGame(design, findMoving(design), findPickups(design));
    // A file that is named for a half of the design is that half, however little of it is understood.
    const isHalf = halfOf(name) !== undefined && steps.some(isTest);
    const lists = [storyboard.rooms, storyboard.items].filter((list) => list.length > 1);
    const parts: (DesignPart | false)[] = [
      (map.facts.rooms.some(({ isDrawn }) => isDrawn) || (isDesign && map.rooms.length > 0 && map.blocks.size < 2)) &&
        'map',
      lists.length > 0 && STORYBOARD.test(`${name.replace(/.*\//, '')} ${text.trimStart()}`) && 'storyboard',
      ((isDesign && steps.length > 0) || isHalf) && 'pseudocode',
    ];
    return { page, design, parts: parts.filter((part) => part !== false) };
  };
  const plain = attempt({ text });
  if (plain.parts.includes('pseudocode')) return plain;
  if (plain.parts.length > 0) return attempt({ text, isProse: true });
  // Some students type the whole design as comments. A hint of a template does not start with a keyword in capitals.
  const uncommented = text.replace(COMMENTED_STEP, (mark) => mark.replace(/[#/]/g, ' '));
  return uncommented === text ? plain : attempt({ text: uncommented });
}

function draftOf(design: Design): Draft {
  const { map, rules, notation, steps, differences, pictures } = design;
  const [moving, pickups] = [findMoving(design), findPickups(design)];
  const faults = [
    ...loopFaults(design, moving),
    ...movingFaults(design, moving),
    ...gettingFaults(design, pickups),
    ...ruleFaults(design, moving.loop),
    ...differences,
    ...design.unwritten,
  ].sort(byPlace);
  const win = rules.win ?? neverWon(faults);
  const listed = listsOf(design);
  return {
    notation: 'pseudocode',
    ...draftRooms(design, pickups),
    ...(listed && { listed }),
    ...(pictures.length > 0 && { pictures: pictures.map(({ at }) => at) }),
    mapIsComplete: map.isComplete && differences.length === 0,
    ...(rules.start && { start: rules.start }),
    ...(rules.villain && { villain: rules.villain }),
    ...(rules.needed && { needed: rules.needed }),
    ...(win && { win }),
    ...(rules.losingResets && { losingResets: true }),
    faults,
    // The questions are about the pseudocode, so a drawing or a storyboard alone is not asked them.
    checklist: steps.length === 0 && (map.isDrawn || listed) ? [] : answerChecklist(design, moving, pickups),
    linesNotUnderstood: numbersOf(notUnderstood(design)),
    describeEdit: (edit) => describeEdit(edit, map, notation),
  };
}

/** An essay about a game has its words but not its logic. Another exercise has logic, but no rooms. */
function isGame({ steps, map }: Design, { tests, input, move }: Moving, pickups: readonly Pickup[]): boolean {
  const actions = steps.filter(({ kind }) => kind === 'action');
  const isMostlyProse = actions.filter(isUnknown).length > actions.length * MOST_UNKNOWN;
  if (map.rooms.length > 0)
    return !isMostlyProse || actions.length < 3 || (move?.parent !== undefined && isTest(move.parent));

  const speaksOf = (pattern: RegExp): boolean => steps.some((step) => pattern.test(step.words));
  const hasRooms =
    speaksOf(/\brooms?\b/) || (speaksOf(/\b(?:player|user)\b/) && speaksOf(/\b(?:north|direction|inventory)\b/));
  const hasLogic = steps.some((step) => isTest(step) || step.kind === 'loop');
  const moves =
    speaksOf(/\b(?:north|direction|way|move|movement|exit|door)s?\b/) &&
    [tests[0], input, move].filter(Boolean).length >= 2;
  const gets = pickups.some(({ check, input }) => check ?? input) && speaksOf(/\b(?:items?|inventory)\b/);
  const isBare = !hasLogic && !(steps.some(doing('reads')) && (move ?? pickups[0]));
  return hasRooms && !isMostlyProse && !isBare && (moves || gets);
}

function neverWon(faults: readonly DraftFault[]): Draft['win'] {
  const missing = faults.find(({ code, blocksEveryWin }) => code === 'no-win-condition' && blocksEveryWin);
  return (
    missing && { value: { kind: 'never' }, at: { line: missing.line ?? 1, column: missing.column ?? 1 }, sure: true }
  );
}

function draftRooms(
  { map, rules, storyboard }: Design,
  pickups: readonly Pickup[],
): Pick<Draft, 'rooms' | 'villainAsItem'> {
  const repeatable = new Set(pickups.filter(({ isOnce }) => !isOnce).map(({ add }) => add));
  const isTableRepeatable = pickups.length > 0 && pickups.every(({ isOnce }) => !isOnce);
  const lair = map.roomCalled(rules.villain?.value ?? '');
  // A dictionary often lists the villain as its room's item.
  const villain = [...(lair?.items.values() ?? [])].find(({ step, isItem }) => !step && !isItem);
  const listed = namesOf(storyboard.items);
  // So may a drawing, unless the storyboard agrees that it is an item.
  const mayBeVillain = (room: Room, { name, isDrawn }: ItemFact): boolean =>
    room === lair && !!isDrawn && !listed.has(nameKey(name));
  const rooms = map.rooms.map(
    (room): DraftRoom => ({
      name: room.name,
      at: room.line.at,
      exits: [...room.exits].map(([direction, { to, needs, line, guessed }]) => ({
        direction,
        ...(to !== undefined && { to: map.roomCalled(to)?.name ?? to, toAt: positionOf(to, line) }),
        ...(needs && { needs }),
        ...(guessed?.[0] && { guessed }),
        at: line.at,
      })),
      items: [...room.items.values()]
        .filter((item) => item !== villain)
        .map((item) => ({
          ...draftItem(mayBeVillain(room, item) ? { ...item, isGuess: true } : item),
          ...((item.step ? repeatable.has(item.step) : isTableRepeatable) && { repeatable: true }),
        })),
    }),
  );
  return { rooms, ...(villain && { villainAsItem: { name: villain.name, at: villain.line.at } }) };
}

function draftItem({ name, line, isGuess }: ItemFact): DraftItem {
  return { name, at: line.at, ...(isGuess && { guessed: true }) };
}

/** The rooms and items that are listed, whether or not anything says how the rooms are joined. */
function listsOf({ storyboard, map: { facts } }: Design): Draft['listed'] {
  const held = new Map<string, DraftItem[]>();
  for (const item of facts.items) addTo(held, nameKey(item.room), draftItem(item));
  const drawn = facts.rooms.filter(({ isDrawn }) => isDrawn);
  const rooms = (drawn.length > storyboard.rooms.length ? drawn : storyboard.rooms).map(({ name, line }) => {
    return { name, at: line.at, exits: [], items: held.get(nameKey(name)) ?? [] };
  });
  const named = storyboard.items.map(({ name, line }) => ({ name, at: line.at }));
  const items = named.length > 0 ? named : rooms.flatMap((room) => room.items);
  return rooms.length + items.length > 0 ? { rooms, items } : undefined;
}

function notUnderstood({ steps, map }: Design): Position[] {
  const looksLikeGame = (step: DesignStep): boolean =>
    step.parent !== undefined || mentionsMoving(step) || mentionsItem(step) || /\broom\b/.test(step.words);
  const unknown = steps.filter((step) => isUnknown(step) && looksLikeGame(step)).map(({ line }) => line);
  return [...unknown, ...map.unclear].map(({ at }) => at);
}

function numbersOf(places: readonly Position[]): number[] {
  return [...new Set(places.map(({ line }) => line))].sort((a, b) => a - b);
}
