/**
 * Reads a student's Python game into a draft, by its shape, so that its rooms and items have names.
 * `syntax` parses it, `logic` summarises one turn of its main loop as formulas, `game` asks those
 * formulas where each direction leads and what ends the game, `guess` skims for what they leave
 * open, and `report` words the answers. The verdict comes from running it: see `check/program`.
 */
import type { Draft } from '../../world/draft.js';
import { inputError } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { findGame } from './game/game.js';
import { Inquiry } from './game/inquiry.js';
import { findTable } from './game/tables.js';
import { isGame } from './is-game.js';
import { Budget, OverBudget } from './logic/budget.js';
import { CallGraph } from './logic/call-graph.js';
import { type Summary, summarise } from './logic/summary.js';
import { fault } from './report/fault.js';
import { followedDraft, type Partly } from './report/followed.js';
import { syntaxFaults } from './report/text-faults.js';
import { unfollowedDraft } from './report/unfollowed.js';
import { Source } from './source.js';
import { looksLikePython } from './syntax/looks-like.js';
import { type Program, parsePython } from './syntax/parse.js';
import { statementsIn } from './syntax/tree.js';

export { looksLikePython };

/** The longest file that is read, in characters. */
export const LONGEST_FILE = 1_000_000;
/** How many of a file's loops are tried as its main loop. */
const MOST_LOOPS = 12;
const BUDGET = { base: 600_000, perCharacter: 25, most: 6_000_000 };

/** The draft of a Python game, or undefined when the file holds no game. Throws an `InputError` for a huge file. */
export function readPython(text: string): Draft | undefined {
  if (text.length > LONGEST_FILE) {
    throw inputError(
      `this Python file is longer than ${withCommas(LONGEST_FILE)} characters`,
      'check only the file that holds the game',
    );
  }
  const source = new Source(text);
  const program = parsePython(text);
  const budget = (): Budget => new Budget(Math.min(BUDGET.most, BUDGET.base + BUDGET.perCharacter * text.length));
  const partly =
    withinBudget(() => follow(program, source, budget())) ?? withinBudget(() => skim(program, source, budget()));
  if (!partly) return undefined;
  const { doubts, ...draft } = partly;
  const lines = new Set([...doubts, ...program.unread].map((span) => source.line(span)));
  return {
    ...draft,
    notation: 'python',
    mapIsComplete: draft.mapIsComplete && program.unread.length === 0,
    faults: [...syntaxFaults(program, source), ...draft.faults].sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    linesNotUnderstood: [...lines].sort((a, b) => a - b),
  };
}

function withinBudget(read: () => Partly | undefined): Partly | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}

/** Tries each loop that asks for input, until one turns out to move the player. */
function follow(program: Program, source: Source, budget: Budget): Partly | undefined {
  const graph = new CallGraph(program.body, budget);
  let isClear = true;
  for (let skipped = 0; skipped < MOST_LOOPS; skipped++) {
    const summary = summarise(program.body, graph, skipped, budget);
    const inquiry = summary.turn && new Inquiry(summary.turn, budget);
    const game = inquiry && findGame(inquiry);
    if (game) return withStartNoted(followedDraft(game, summary, program, source), summary, source);
    isClear &&=
      !inquiry?.isMurky &&
      ![...summary.opening, ...(summary.turn?.steps ?? [])].some(({ kind }) => kind === 'unfollowed');
    if (inquiry) continue;
    const table = findTable(summary.boxes);
    return table && unfollowedDraft(table, summary.boxes, { asksInLoop: skipped > 0, isClear }, program, source);
  }
  return undefined;
}

/** Reads the dicts that are written out in the file, wherever they stand, and none of its logic. */
function skim(program: Program, source: Source, budget: Budget): Partly | undefined {
  const dicts = statementsIn(program.body).flatMap((statement) =>
    (statement.kind === 'assign' || statement.kind === 'return') &&
    statement.value &&
    ['dict', 'literal'].includes(statement.value.kind)
      ? [
          statement.kind === 'assign'
            ? statement
            : { ...statement, kind: 'expression' as const, value: statement.value },
        ]
      : [],
  );
  const { boxes } = summarise(dicts, new CallGraph([], budget), 0, budget);
  return unfollowedDraft(findTable(boxes), boxes, { asksInLoop: true, isClear: false }, program, source);
}

function withStartNoted(draft: Partly, { uncalled }: Summary, source: Source): Partly {
  if (!uncalled) return draft;
  const neverStarted = fault(source, 'no-prompt', uncalled.at, {
    severity: 'warning',
    message: `what starts the game? Nothing in this file calls ${uncalled.name}()`,
    fix: `add ${uncalled.name}() as the last line, with no indentation`,
    why: 'def only describes a function. Nothing in it happens until it is called.',
  });
  return { ...draft, faults: [...draft.faults, neverStarted] };
}

/**
 * The draft of a game in which no map was found, such as a tree of choices. Undefined if the file asks
 * nothing, or if neither it nor the `modules` that it imports tell a story.
 */
export function mapless(text: string, modules: readonly string[] = []): Draft | undefined {
  const inPython3 = text.replace(/^([ \t]*print) +(["'].*)/gm, '$1($2)');
  if (!isGame(text, modules) || (modules.length === 0 && !looksLikePython(inPython3))) return undefined;
  const faults = syntaxFaults(parsePython(text), new Source(text));
  return {
    notation: 'python',
    rooms: [],
    mapIsComplete: false,
    faults,
    checklist: [],
    linesNotUnderstood: [],
    describeEdit: () => '',
  };
}
