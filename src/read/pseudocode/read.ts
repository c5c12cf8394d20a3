/**
 * Reads a game that a student has designed in pseudocode. The text goes through the four passes in
 * parse/ (lines, sections, statements, blocks) and becomes a tree of steps. The analyses of its map, rules,
 * loops, moving and getting then ask their questions of that tree.
 */
import type { Draft, DraftFault, DraftRoom } from '../../world/draft.js';
import { answerChecklist } from './answers.js';
import { findPickups, gettingFaults, type Pickup } from './getting.js';
import { loopFaults } from './loops.js';
import { doubtfulLines, findRoomBlocks, readBlocks } from './map/blocks.js';
import { readLists, readTables } from './map/listing.js';
import { buildMap, type GameMap, type MapFacts } from './map/map.js';
import { findMoving, type Moving, mentionsItem, mentionsMoving, movingFaults } from './moving.js';
import { describeEdit, learnNotation, type Notation } from './notation.js';
import { readSteps } from './parse/blocks.js';
import { cleanLines, type Line, positionOf } from './parse/lines.js';
import { type Part, sortLines, unfoldRows } from './parse/sections.js';
import { ancestors, type DesignStep, doing, isTest, isUnknown, lineOf } from './parse/steps.js';
import { isSentinel, roomRole } from './parse/words.js';
import { ruleFaults } from './rules/faults.js';
import { type Rules, readRules } from './rules/rules.js';

/** With a larger share of its actions not understood, a text is prose that happens to hold an IF. */
const MOST_UNKNOWN = 0.45;

const COMMENTED_STEP = /^[ \t]{0,40}(?:#|\/\/)(?=[ \t]{0,40}(?!TODO|NOTE|HINT)[A-Z]{2,}\b)/gm;

/** What a text says of its game, or undefined if it holds no design for moving between rooms or getting items. */
export function readPseudocode(text: string): Draft | undefined {
  const draft = readGame(text);
  if (draft) return draft;
  // Some students type the whole design as comments. A hint of a template does not start with a keyword in capitals.
  const uncommented = text.replace(COMMENTED_STEP, (mark) => mark.replace(/[#/]/g, ' '));
  return uncommented === text ? undefined : readGame(uncommented);
}

function readGame(text: string): Draft | undefined {
  const design = readDesign(text);
  const moving = findMoving(design);
  const pickups = findPickups(design);
  if (!isGame(design, moving, pickups)) return undefined;

  const { map, rules, notation } = design;
  const faults = [
    ...loopFaults(design, moving),
    ...movingFaults(design, moving),
    ...gettingFaults(design, pickups),
    ...ruleFaults(design, moving.loop),
  ].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const win = rules.win ?? neverWon(faults);
  return {
    notation: 'pseudocode',
    ...draftRooms(design, pickups),
    mapIsComplete: map.isComplete,
    ...(rules.start && { start: rules.start }),
    ...(rules.villain && { villain: rules.villain }),
    ...(rules.needed && { needed: rules.needed }),
    ...(win && { win }),
    ...(rules.losingResets && { losingResets: true }),
    faults,
    checklist: answerChecklist(design, moving, pickups),
    linesNotUnderstood: linesNotUnderstood(design),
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

function draftRooms({ map, rules }: Design, pickups: readonly Pickup[]): Pick<Draft, 'rooms' | 'villainAsItem'> {
  const repeatable = new Set(pickups.filter(({ isOnce }) => !isOnce).map(({ add }) => add));
  const isTableRepeatable = pickups.length > 0 && pickups.every(({ isOnce }) => !isOnce);
  const lair = map.roomCalled(rules.villain?.value ?? '');
  // A dictionary often lists the villain as its room's item.
  const villain = [...(lair?.items.values() ?? [])].find(({ step }) => !step);
  const rooms = map.rooms.map(
    (room): DraftRoom => ({
      name: room.name,
      at: room.line.at,
      exits: [...room.exits].map(([direction, { to, needs, line }]) => ({
        direction,
        ...(to !== undefined && { to: map.roomCalled(to)?.name ?? to, toAt: positionOf(to, line) }),
        ...(needs && { needs }),
        at: line.at,
      })),
      items: [...room.items.values()]
        .filter((item) => item !== villain)
        .map(({ name, line, step }) => ({
          name,
          at: line.at,
          ...((step ? repeatable.has(step) : isTableRepeatable) && { repeatable: true }),
        })),
    }),
  );
  return { rooms, ...(villain && { villainAsItem: { name: villain.name, at: villain.line.at } }) };
}

function linesNotUnderstood({ steps, map }: Design): number[] {
  const looksLikeGame = (step: DesignStep): boolean =>
    step.parent !== undefined || mentionsMoving(step) || mentionsItem(step) || /\broom\b/.test(step.words);
  const unknown = steps.filter((step) => isUnknown(step) && looksLikeGame(step)).map(lineOf);
  return [...new Set([...unknown, ...map.unclear.map(({ at }) => at.line)])].sort((a, b) => a - b);
}

/** A student's design, understood as far as it can be. */
export interface Design {
  readonly steps: readonly DesignStep[];
  readonly story: readonly Line[];
  readonly map: GameMap;
  readonly rules: Rules;
  readonly notation: Notation;
  /** Moves that are written `room == "Hall"` by a student who elsewhere writes `=`, and so never happen. */
  readonly slips: readonly DesignStep[];
  /** Whether a flowchart, which cannot be read, may hold some of that half of the design. */
  readonly isDrawn: (part: Part) => boolean;
}

/** The design in a text. A text that holds none gives a design with no steps. */
function readDesign(text: string): Design {
  const lines = cleanLines(text);
  const facts: MapFacts = { rooms: [], exits: [], items: [], locks: [], starts: [], villains: [], unclear: [] };
  const { sections, story } = sortLines(unfoldRows(readLists(readTables(lines, facts), facts)));
  const steps = readSteps(sections);
  const blocks = findRoomBlocks(steps);
  readBlocks(steps, blocks, facts);
  dropSentinel(steps, facts);
  for (const line of doubtfulLines(steps, facts)) facts.unclear.push(line);

  const slips = findSlips(steps);
  const map = buildMap(facts, blocks, lines, new Set(slips.map(({ line }) => line)));
  const isDrawn = (part: Part): boolean => sections.some((each) => each.hasDrawing && (each.part ?? part) === part);
  return { steps, story, map, rules: readRules(steps, story, map), notation: learnNotation(steps), slips, isDrawn };
}

/** "Exit" is no room, unless it has exits of its own or the game is won there. */
function dropSentinel(steps: readonly DesignStep[], facts: MapFacts): void {
  const winsThere = steps.some(
    (step) => step.does.has('wins') && ancestors(step).some(({ room }) => isSentinel(room?.name)),
  );
  if (winsThere || facts.exits.some(({ room }) => isSentinel(room))) return;
  facts.exits = facts.exits.filter(({ to }) => !isSentinel(to));
}

function findSlips(steps: readonly DesignStep[]): DesignStep[] {
  const compares = steps.filter(({ assignment }) => assignment?.isComparison && roomRole(assignment.target));
  const knowsBetter = steps.some(({ assignment }) => assignment && !assignment.isComparison);
  return knowsBetter ? compares.filter(({ parent, assignment }) => parent && !/==/.test(assignment?.value ?? '')) : [];
}
