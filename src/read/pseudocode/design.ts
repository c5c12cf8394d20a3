/** Runs the passes in order, and gathers all that the analyses work from. */

import { findRoomBlocks, readBlocks } from './map/blocks.js';
import { doubtfulLines } from './map/doubts.js';
import { type MapFacts, noFacts } from './map/facts.js';
import { readLists } from './map/list.js';
import { buildMap, type GameMap } from './map/map.js';
import { readTables } from './map/table.js';
import { learnNotation, type Notation } from './notation.js';
import { readSteps } from './parse/blocks.js';
import { cleanLines, type Line } from './parse/lines.js';
import { isSentinel, roomRole } from './parse/names.js';
import { type Part, sortLines, unfoldRows } from './parse/sections.js';
import { ancestors, type DesignStep } from './parse/steps.js';
import { type Rules, readRules } from './rules/rules.js';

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
export function readDesign(text: string): Design {
  const lines = cleanLines(text);
  const facts = noFacts();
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
