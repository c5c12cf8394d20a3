/**
 * Gathers a design from its files. Each text goes through the four passes in parse/ (lines, sections, statements,
 * blocks) and becomes steps of one tree. Its map is put together from drawings, tables, lists, blocks and the storyboard.
 */
import type { DraftFault } from '../../world/draft.js';
import { LOCK } from '../label.js';
import { doubtfulLines, findRoomBlocks, readBlocks } from './map/blocks.js';
import { readDrawn, settleWithDrawing } from './map/drawn.js';
import { readLists, readTables } from './map/listing.js';
import { buildMap, copyOf, type GameMap, type ItemFact, type MapFacts, noFacts } from './map/map.js';
import { type Candidate, readPlacings } from './map/placing.js';
import { learnNotation, type Notation } from './notation.js';
import { readSteps } from './parse/blocks.js';
import { cleanLines, type Line } from './parse/lines.js';
import { halfOf, isPicture, type Part, type Section, sortLines, unfoldRows } from './parse/sections.js';
import { ancestors, type DesignStep, doing, isTest } from './parse/steps.js';
import { isSentinel, itemsMentioned, namesOf, onlyNameIn, roomRole } from './parse/words.js';
import { type Rules, readRules } from './rules/rules.js';
import { applyStoryboard } from './storyboard/apply.js';
import { readStoryboard, type Storyboard } from './storyboard/lists.js';

/** A student's design, understood as far as it can be. */
export interface Design {
  readonly steps: readonly DesignStep[];
  readonly story: readonly Line[];
  readonly storyboard: Storyboard;
  /** Questions about what the storyboard lists and the map lacks. */
  readonly differences: readonly DraftFault[];
  /** A question about exits that the drawing has and the steps lack. It puts nothing else in doubt. */
  readonly unwritten: readonly DraftFault[];
  /** The first line of each run of pictures and shapes, which cannot be read. */
  readonly pictures: readonly Line[];
  readonly map: GameMap;
  readonly rules: Rules;
  readonly notation: Notation;
  /** Moves that are written `room == "Hall"` by a student who elsewhere writes `=`, and so never happen. */
  readonly slips: readonly DesignStep[];
  /** Whether a flowchart, which cannot be read, may hold some of that half of the design. */
  readonly isDrawn: (part: Part) => boolean;
}

/** One text of a design. */
export interface Page {
  readonly text: string;
  /** Given where a design has several. */
  readonly file?: string | undefined;
  /** It holds no steps, whatever some of its sentences look like. */
  readonly isProse?: boolean;
}

/** The design in some texts. Texts that hold none give a design with no steps. */
export function readDesign(pages: readonly Page[]): Design {
  const written = noFacts();
  const sorted = pages.map((page) => sortPage(page, written));
  const [lines, story] = [sorted.flatMap((page) => page.lines), sorted.flatMap((page) => page.story)];
  const sections = sorted.flatMap((page) => page.sections);
  let survey = surveyOf(sections, written, lines);

  // Only now that the rooms are known can a line be seen to name one.
  const listed = readStoryboard(
    sorted.flatMap((page) => page.undrawn).filter((line) => !isPicture(line)),
    // What prose or loose shapes suggest is shown where there is nothing better, and never set against a map.
    survey.map.rooms.length > 0 ? [] : story,
  );
  const rooms = namesOf(survey.map.rooms.length > 0 ? survey.map.rooms : listed.rooms);
  const candidates = candidatesIn(story, survey);
  const placed = readPlacings(candidates, rooms);
  const storyboard = withItems(listed, placed.items, placed.lines);
  const added = survey.map.facts.items.filter(({ step }) => step);
  const items = [...written.items, ...placed.items, ...added];
  const facts = { ...copyOf(written), items, unclear: [...written.unclear, ...placed.unclear] };
  const differences = applyStoryboard(storyboard, story, rooms, facts);
  // A drawing cannot show a lock, so the story may be the only place that tells of one.
  const locks = survey.map.isDrawn ? story.filter(({ text }) => LOCK.test(text) && itemsMentioned(text, rooms)[0]) : [];
  for (const line of locks) facts.unclear.push(line);
  if (survey.map.hasDrawing || placed.items.length + storyboard.rooms.length + storyboard.items.length > 0) {
    const rest = sections.map((each) => ({ ...each, lines: each.lines.filter((line) => !placed.lines.has(line)) }));
    survey = surveyOf(rest, { ...facts, items: facts.items.filter(({ step }) => !step) }, lines);
  }

  const { steps, slips, unwritten } = survey;
  const rules = readRules(steps, story, survey.map, storyboard);
  const others = placed.items[0] ? candidates.flatMap((it) => (it && !placed.lines.has(it.line) ? it.line : [])) : [];
  const map = doubtingShortage(survey.map, rules, others);
  return {
    steps,
    map,
    story,
    storyboard,
    differences: map.isComplete ? differences : [],
    unwritten,
    pictures: lines.filter((line, at) => isPicture(line) && !isPicture(lines[at - 1])),
    rules,
    notation: learnNotation(steps),
    slips,
    isDrawn: (part) => sections.some((each) => each.hasDrawing && (each.part ?? part) === part),
  };
}

function sortPage({ text, file, isProse }: Page, facts: MapFacts) {
  const lines = cleanLines(text, file);
  const undrawn = readDrawn(lines, facts);
  const { sections, story } = sortLines(unfoldRows(readLists(readTables(undrawn, facts), facts)));
  if (isProse) return { lines, undrawn, sections: [], story: [...story, ...sections.flatMap((each) => each.lines)] };
  const part = halfOf(file ?? '');
  return { lines, undrawn, story, sections: sections.map((each) => ({ ...each, part: each.part ?? part })) };
}

type Survey = Pick<Design, 'steps' | 'map' | 'slips' | 'unwritten'>;

/** The steps of some sections, and the map that they make with what is written out. */
function surveyOf(sections: readonly Section[], written: MapFacts, lines: readonly Line[]): Survey {
  const facts = copyOf(written);
  const steps = readSteps(sections);
  const blocks = findRoomBlocks(steps);
  readBlocks(steps, blocks, facts);
  dropSentinel(steps, facts);
  const unwritten = settleWithDrawing(facts);
  for (const line of doubtfulLines(steps, facts)) facts.unclear.push(line);
  const slips = findSlips(steps);
  return { steps, slips, unwritten, map: buildMap(facts, blocks, lines, new Set(slips.map(({ line }) => line))) };
}

/** The story's lines, and the steps that depend on no test and do nothing that the player sees. */
function candidatesIn(story: readonly Line[], { steps, map }: Survey): (Candidate | undefined)[] {
  const isSetUp = (step: DesignStep): boolean =>
    !step.isInline &&
    (step.kind === 'action' || step.kind === 'label') &&
    !doing('prints', 'reads', 'moves')(step) &&
    !ancestors(step).some((block) => isTest(block) || block.kind === 'else' || map.blocks.has(block));
  return [
    ...story.map((line) => ({ line, isAboutItems: false })),
    undefined,
    ...steps.map((step) =>
      isSetUp(step) ? { line: step.line, isAboutItems: step.section.part === 'get' } : undefined,
    ),
  ];
}

/** Where too few items were placed, any of `lines` that names an empty room may place one more in other words. */
function doubtingShortage(map: GameMap, { start, villain, needed }: Rules, lines: readonly Line[]): GameMap {
  if (!needed || needed.value <= map.facts.items.length) return map;
  const empty = map.rooms.filter(
    ({ name, items }) => items.size === 0 && name !== start?.value && name !== villain?.value,
  );
  const names = namesOf(empty);
  const unclear = lines.filter(({ text }) => onlyNameIn(text, names));
  return unclear[0] ? { ...map, unclear: [...map.unclear, ...unclear], isComplete: false } : map;
}

/** Where an entry of the list of items is a sentence that places one, the item is its name. */
function withItems(board: Storyboard, placed: readonly ItemFact[], lines: ReadonlySet<Line>): Storyboard {
  const names = new Map(placed.map(({ line, name }) => [line, name]));
  const items = board.items.filter(({ line }) => names.has(line) || !lines.has(line));
  return { ...board, items: items.map((entry) => ({ ...entry, name: names.get(entry.line) ?? entry.name })) };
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
