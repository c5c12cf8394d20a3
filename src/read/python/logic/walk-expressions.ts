/** Turns expressions into terms, and assigns terms to targets. */
import type { Expression, ExpressionOf, Span } from '../syntax/tree.js';
import { constant, makeTerm, OPAQUE, type Term } from './terms.js';
import { isBox, isRoutine } from './values.js';
import { callRoutine, callTerm } from './walk-calls.js';
import { type Frame, Scope, type Walker } from './walker.js';

/** The term for an expression on the current path. Calls within it are walked. */
export function termOf(walker: Walker, expression: Expression, frame: Frame, isNested = false): Term {
  const { flow } = walker;
  const of = (part: Expression): Term => termOf(walker, part, frame);
  switch (expression.kind) {
    case 'literal':
      return constant(expression.value);
    case 'name': {
      const cell = frame.scope.find(expression.name);
      return (cell && flow.read(cell)) ?? (expression.name === '__name__' ? constant('__main__') : OPAQUE);
    }
    case 'format':
      return flow.operation('format', expression.parts.map(of), expression);
    case 'row':
    case 'dict':
      return boxTerm(walker, expression, frame, isNested);
    case 'attribute':
      return attributeTerm(walker, of(expression.base), expression);
    case 'index':
      return flow.operation('index', [of(expression.base), of(expression.key)], expression);
    case 'call':
      return callTerm(walker, expression, frame);
    case 'operation':
      return operationTerm(walker, expression, frame);
    case 'comprehension':
      return comprehensionTerm(walker, expression, 0, { ...frame, scope: new Scope(frame.scope) });
    case 'walrus': {
      const value = of(expression.value);
      assignTo(walker, expression.target, value, frame, expression);
      return value;
    }
    default:
      return OPAQUE;
  }
}

/** Assigns a term to a name, an entry, an attribute or a row of those. */
export function assignTo(walker: Walker, target: Expression, value: Term, frame: Frame, at: Span): void {
  const { flow } = walker;
  const of = (part: Expression): Term => flow.check(termOf(walker, part, frame), at);
  if (target.kind === 'name') flow.assign(frame.scope.own(target.name), value, at);
  else if (target.kind === 'index') flow.write(of(target.base), 'store', [of(target.key), value], at);
  else if (target.kind === 'attribute') flow.write(of(target.base), 'store', [constant(target.name), value], at);
  else if (target.kind === 'row') unpack(walker, target.items, value, frame, at);
  else if (target.kind === 'operation' && target.operator === 'slice' && target.operands[0]) {
    // `row[len(row):] = more` is how some courses teach appending.
    const [row, from] = target.operands;
    if (from?.kind !== 'call') flow.record({ kind: 'unfollowed' }, at);
    else flow.write(of(row), 'extend', [value], at);
  }
  // Any other target is a part of a `case` that captures nothing.
}

function unpack(walker: Walker, targets: readonly Expression[], value: Term, frame: Frame, at: Span): void {
  const { flow } = walker;
  const star = targets.findIndex(({ kind }) => kind === 'starred');
  const count = constant(targets.length - Number(star >= 0));
  const row = flow.check(flow.operation('unpack', [value, count, constant(star >= 0)], at), at);
  targets.forEach((target, place) => {
    const after = place + 1 - targets.length;
    if (target.kind === 'starred') {
      assignTo(
        walker,
        target.value,
        flow.operation('slice', [row, constant(place), constant(after || null)], at),
        frame,
        at,
      );
    } else {
      assignTo(
        walker,
        target,
        flow.operation('nth', [row, constant(star >= 0 && place > star ? after - 1 : place)], at),
        frame,
        at,
      );
    }
  });
}

function boxTerm(walker: Walker, expression: ExpressionOf<'row' | 'dict'>, frame: Frame, isNested: boolean): Term {
  const places =
    expression.kind === 'row' ? expression.items : expression.pairs.flatMap(({ key, value }) => [key, value]);
  if (places.some(({ kind }) => kind === 'starred')) return OPAQUE;
  const form = {
    kind: 'box',
    type: expression.kind === 'row' ? expression.type : 'dict',
    at: expression,
    places,
  } as const;
  // An empty box made in a turn is there to be filled, so each turn needs a new one.
  if (places.length === 0 && walker.flow.inTurn && !isNested) return makeTerm(form);
  const parts = places.map((part) => termOf(walker, part, frame, true));
  // Before the main loop a box is always built, even if some of its entries are unknown.
  return walker.flow.term(
    form,
    walker.flow.inTurn ? parts : parts.map((part) => (part.kind === 'constant' ? part : OPAQUE)),
  );
}

function attributeTerm(walker: Walker, base: Term, expression: ExpressionOf<'attribute'>): Term {
  const term = walker.flow.operation('attribute', [base, constant(expression.name)], expression);
  const found = walker.routines.size > 0 ? walker.flow.peek(term) : null;
  if (!isRoutine(found) || !walker.routines.get(found)?.owner || !isBox(walker.flow.peek(base), 'object')) return term;
  if (found.definition.decorators.includes('property')) return callRoutine(walker, found, [{ term: base }], expression);
  const method = { ...found };
  walker.boundMethods.set(method, { routine: found, self: base });
  return constant(method);
}

function operationTerm(walker: Walker, expression: ExpressionOf<'operation'>, frame: Frame): Term {
  const { flow } = walker;
  const { operator, operands } = expression;
  const [first, second, third] = operands;
  if (!first || !second || !['and', 'or', 'if'].includes(operator)) {
    return flow.operation(
      operator,
      operands.map((operand) => termOf(walker, operand, frame)),
      expression,
    );
  }
  const test = termOf(walker, first, frame);
  const values: Term[] = [];
  // The other operands are reached only if the first allows it, which matters to the calls in them.
  flow.fork(() => {
    const before = flow.guard;
    return [second, third].map((operand, place) => {
      flow.guard = flow.narrowed(before, test, (place === 0) === (operator !== 'or'), first);
      if (operand) values.push(termOf(walker, operand, frame));
      return flow.guard;
    });
  });
  if (operator === 'if') return flow.choice(test, values[0] ?? OPAQUE, values[1] ?? OPAQUE);
  return flow.term({ kind: operator === 'or' ? 'or' : 'and', time: flow.writes.length }, [test, ...values]);
}

function comprehensionTerm(walker: Walker, whole: ExpressionOf<'comprehension'>, level: number, frame: Frame): Term {
  const { flow } = walker;
  const row = (...parts: Term[]): Term => makeTerm({ kind: 'box', type: 'list', at: whole }, parts);
  const clause = whole.clauses[level];
  if (!clause) return row(termOf(walker, whole.element, frame));
  const source = termOf(walker, clause.source, frame);
  const variable = makeTerm({ kind: 'bound', level: flow.variablesBound++ });
  assignTo(walker, clause.target, variable, frame, clause.target);
  const tests = clause.tests.map((test) => termOf(walker, test, frame));
  const inner = comprehensionTerm(walker, whole, level + 1, frame);
  const yielded = tests.reduceRight((then, test) => flow.choice(test, then, row()), inner);
  const form = { kind: 'each', type: level === 0 ? whole.type : 'list', time: flow.writes.length, at: whole } as const;
  const term = makeTerm(form, [source, variable, yielded]);
  return term.loose === Infinity ? flow.term(form, term.parts) : term;
}
