/** Walks a file from its first line, and summarises one of its loops as the game's turn. */
import type { Span, Statement } from '../syntax/tree.js';
import type { Budget } from './budget.js';
import type { CallGraph } from './call-graph.js';
import { Flow } from './flow.js';
import { ALWAYS, makeTerm, NEVER, type Step, type Turn } from './terms.js';
import type { Box } from './values.js';
import { callRoutine } from './walk-calls.js';
import { termOf } from './walk-expressions.js';
import { walkBlock } from './walk-statements.js';
import { Scope, type Walker } from './walker.js';

/** What one walk found. */
export interface Summary {
  /** Absent when the file has too few loops that ask for input. */
  readonly turn: Turn | undefined;
  /** The steps before the turn, or all of them if there is no turn. */
  readonly opening: readonly Step[];
  readonly boxes: ReadonlySet<Box>;
  /** The function that holds the game, when nothing in the file calls it. */
  readonly uncalled?: { readonly name: string; readonly at: Span } | undefined;
}

/**
 * Summarises a file, taking for its turn the loop that asks for input after `skipped` others. A
 * game's loop often lies within one that asks "Play again?", or after one that asks for a name.
 */
export function summarise(body: readonly Statement[], graph: CallGraph, skipped: number, budget: Budget): Summary {
  const flow = new Flow(budget);
  let offers = 0;
  let ended: Pick<Turn, 'at' | 'carried' | 'stepsInLoop' | 'writesInLoop'> | undefined;
  const walker: Walker = {
    flow,
    budget,
    graph,
    routines: new Map(),
    boundMethods: new Map(),
    fields: new Map(),
    calls: [],
    enclosing: [],
    nextTurn: [],
    offerLoop: () => offers++ === skipped,
    endTurn(at) {
      ended = { at, carried: flow.carried(), stepsInLoop: flow.steps.length, writesInLoop: flow.writes.length };
      goesOn = makeTerm({ kind: 'any' }, [...walker.nextTurn]);
    },
    block: (statements, frame) => walkBlock(walker, statements, frame),
    term: (expression, frame) => termOf(walker, expression, frame),
  };
  let goesOn = NEVER;
  walkBlock(walker, body, { scope: new Scope() });
  const uncalled = offers === 0 && !flow.steps.some(({ kind }) => kind === 'ask') ? callEntry(walker) : undefined;
  const stations = new Map(
    [...(walker.stations?.routines ?? [])].map(({ definition }) => [definition.name, definition]),
  );
  const turn = ended && { ...ended, steps: flow.steps, writes: flow.writes, goesOn, stations };
  return { turn, opening: turn ? flow.opening : flow.steps, boxes: flow.boxes, uncalled };
}

/** Walks the function that most looks like the game, in a file that never starts it. */
function callEntry(walker: Walker): Summary['uncalled'] {
  const entries = [...walker.routines].flatMap(([routine, { owner }]) =>
    !owner && routine.definition.parameters.length === 0 && walker.graph.asks(routine.definition.body) ? [routine] : [],
  );
  const entry = entries.find(({ definition }) => definition.name === 'main') ?? entries.at(-1);
  if (!entry) return undefined;
  walker.flow.guard = ALWAYS;
  callRoutine(walker, entry, [], entry.definition);
  return { name: entry.definition.name, at: entry.definition };
}
