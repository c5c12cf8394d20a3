/** Walks loops. None is iterated to its end: each is summarised from one pass, or from one pass for each item. */
import { expressionsOf, lastName, type Statement, type StatementOf, statementsIn } from '../syntax/tree.js';
import type { Landing } from './flow.js';
import { constant, makeTerm, NEVER, OPAQUE, type Term } from './terms.js';
import { isBox, itemsOf } from './values.js';
import { assignTo } from './walk-expressions.js';
import type { Frame, Walker } from './walker.js';

/** A `for` in a turn is walked for this many items at least, as its length may differ from room to room. */
const FEWEST_PASSES = 7;
const MOST_PASSES = 40;

/** Walks a `while`, which may be the game's main loop. */
export function walkWhile(walker: Walker, loop: StatementOf<'while'>, frame: Frame): void {
  const { flow } = walker;
  const asks = walker.graph.asks([loop]);
  const isMain = asks && !flow.inTurn && walker.offerLoop();
  if (isMain) {
    walker.enclosing = [...walker.calls];
    flow.beginTurn();
  }
  /** Goes on where the test is true, and gives the guard under which it is false. */
  const test = (): Term => {
    const term = flow.check(walker.term(loop.test, frame), loop.test);
    const before = flow.guard;
    flow.guard = flow.narrowed(before, term, true, loop.test);
    return flow.narrowed(before, term, false, loop.test);
  };
  flow.fork(() => {
    const before = flow.guard;
    const finished = [test()];
    const breaks = walkPass(walker, loop.body, frame, []);
    finished.push(test());
    // A loop that asks again is as good as a new turn. One that counts leaves its variables unknown.
    if (asks) flow.jump(flow.inTurn ? walker.nextTurn : undefined);
    else finished.push(forget(walker, loop, frame));
    if (isMain) walker.endTurn(loop);
    flow.guard = flow.merged(before, finished);
    walker.block(loop.otherwise, frame);
    return [flow.guard, ...flow.land(breaks)];
  });
}

/** Walks a `for`, once for each item that it may go through. */
export function walkFor(walker: Walker, loop: StatementOf<'for'>, frame: Frame): void {
  const { flow } = walker;
  const source = flow.check(walker.term(loop.source, frame), loop.source);
  const known = flow.peek(source);
  const items = isBox(known) ? itemsOf(known, (box) => box.contents) : undefined;
  if (typeof known === 'string' || onlyShows(loop.body)) {
    // Printing a text letter by letter, or a list item by item, says the same as printing it whole.
    assignTo(walker, loop.target, loop.target.kind === 'name' && !items ? source : OPAQUE, frame, loop);
    const isEmpty = makeTerm({ kind: 'fails', errors: ['IndexError'] }, [
      flow.operation('index', [source, constant(0)], loop),
    ]);
    flow.fork(() => {
      const skipped = flow.narrowed(flow.guard, isEmpty, true, loop);
      flow.guard = flow.narrowed(flow.guard, isEmpty, false, loop);
      const breaks = walkPass(walker, loop.body, frame, []);
      return [skipped, flow.guard, ...flow.land(breaks)];
    });
    return;
  }
  const isExact = items && (source.kind === 'constant' || !flow.inTurn);
  const inTurnPasses = Math.min(MOST_PASSES, Math.max(FEWEST_PASSES, items?.length ?? 0));
  const passes = isExact ? items.length : flow.inTurn ? inTurnPasses : 1;
  const length = isExact ? constant(passes) : flow.operation('len()', [source], loop.source);
  flow.fork(() => {
    const before = flow.guard;
    const breaks: Landing = [];
    const finished: Term[] = [];
    for (let pass = 0; pass <= passes && flow.guard !== NEVER; pass++) {
      const hasMore = flow.operation('>', [length, constant(pass)], loop.source);
      finished.push(flow.narrowed(flow.guard, hasMore, false, loop.source));
      flow.guard = flow.narrowed(flow.guard, hasMore, true, loop.source);
      if (pass === passes) break;
      const item = isExact
        ? constant(items[pass] ?? null)
        : flow.operation('nth', [source, constant(pass)], loop.source);
      assignTo(walker, loop.target, item, frame, loop);
      walkPass(walker, loop.body, frame, breaks);
    }
    finished.push(forget(walker, loop, frame));
    flow.guard = flow.merged(before, finished);
    walker.block(loop.otherwise, frame);
    return [flow.guard, ...flow.land(breaks)];
  });
}

function walkPass(walker: Walker, body: readonly Statement[], frame: Frame, breaks: Landing): Landing {
  const { flow } = walker;
  const continues: Landing = [];
  flow.fork(() => {
    walker.block(body, { ...frame, loop: { breaks, continues } });
    return [flow.guard, ...flow.land(continues)];
  });
  return breaks;
}

/** On the path where a loop has passes left, what it assigns is unknown. Gives that path's guard. */
function forget({ flow }: Walker, loop: StatementOf<'while' | 'for'>, frame: Frame): Term {
  for (const statement of flow.guard === NEVER ? [] : statementsIn(loop.body, true)) {
    const targets =
      statement.kind === 'assign' ? statement.targets : statement.kind === 'update' ? [statement.target] : [];
    for (const target of targets)
      if (target.kind === 'name') flow.assign(frame.scope.own(target.name), OPAQUE, statement);
  }
  return flow.guard;
}

/** Whether a block does nothing but print and wait. */
function onlyShows(block: readonly Statement[]): boolean {
  return statementsIn(block).every(
    (statement) =>
      ['expression', 'pass', 'if', 'for'].includes(statement.kind) &&
      expressionsOf(statement).every(
        (part) =>
          part.kind !== 'call' ||
          /^(print|write|flush|sleep|format|range|len|title|capitalize)$/.test(lastName(part.callee) ?? ''),
      ),
  );
}
