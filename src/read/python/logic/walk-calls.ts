/** Follows calls: into the draft's own functions and classes, and to the built-in ones that matter to a game. */
import { type Expression, type ExpressionOf, lastName, type Span } from '../syntax/tree.js';
import { BUILTINS, CHANGES } from './collections.js';
import { ALWAYS, constant, makeTerm, NEVER, OPAQUE, type Term } from './terms.js';
import { type Box, entriesOf, isBox, isRoutine, type Routine, UNKNOWN, type Value } from './values.js';
import { type Frame, Scope, type Stations, type Walker } from './walker.js';

/** One argument of a call. */
interface Given {
  readonly name?: string | undefined;
  readonly term: Term;
}

const DEEPEST_CALL = 12;
const NONE = constant(null);
const EXITS = new Set(['exit', 'quit', '_exit']);
/** Python's own functions that change nothing that they are given. */
const HARMLESS = new Set(
  'map filter type repr format round min max abs float sleep pprint open field choice randint'.split(' '),
);
const STRING_OR_BOX_METHODS = /^(get|keys|values|items|copy|split|join|format|lower|upper|title|strip|index|count)$/;

/** The term for a call's result. What the call does is added to the steps. */
export function callTerm(walker: Walker, call: ExpressionOf<'call'>, frame: Frame): Term {
  const { flow } = walker;
  const { callee } = call;
  const name = lastName(callee) ?? '';
  const given = (): Given[] =>
    call.args.map((arg) => ({ name: arg.name, term: flow.check(walker.term(arg.value, frame), arg.value) }));
  if (callee.kind === 'name' && !frame.scope.find(name)) return libraryCall(walker, call, frame, given);
  if (callee.kind !== 'attribute') return valueCall(walker, walker.term(callee, frame), given(), call);
  if (callee.base.kind === 'name' && !frame.scope.find(callee.base.name))
    return libraryCall(walker, call, frame, given);
  if (callee.base.kind === 'call' && lastName(callee.base.callee) === 'super')
    return superCall(walker, name, given(), frame, call);
  return methodCall(walker, walker.term(callee.base, frame), name, given(), call);
}

/** A call of something that the file does not define. */
function libraryCall(walker: Walker, call: ExpressionOf<'call'>, frame: Frame, given: () => Given[]): Term {
  const { flow } = walker;
  const name = lastName(call.callee) ?? '';
  const [first, second] = call.args.map(({ value }) => value);
  if (
    name === 'isinstance' &&
    first &&
    second?.kind === 'name' &&
    /^(str|list|dict|tuple|set|int)$/.test(second.name)
  ) {
    return flow.operation('isinstance()', [walker.term(first, frame), constant(second.name)], call);
  }
  if (name === 'map' && first && second) return walker.term(mapped(first, second, call), frame);
  if (name === 'field' && first?.kind === 'name') return flow.operation(`${first.name}()`, [], call);
  const args = given();
  const terms = args.filter(({ name }) => !name).map(({ term }) => term);
  if (name === 'input' || name === 'raw_input') {
    const input = { at: call, prompt: terms[0] ?? constant('') };
    flow.record({ kind: 'ask', input }, call);
    return makeTerm({ kind: 'typed', input });
  }
  if (name === 'dict' && terms.length === 0 && args.length > 0) {
    const places = call.args.flatMap(({ value }) => [value, value]);
    return flow.term(
      { kind: 'box', type: 'dict', at: call, places },
      args.flatMap((arg) => [constant(arg.name ?? ''), arg.term]),
    );
  }
  if (name === 'getattr' || name === 'hasattr') return flow.operation(name, terms, call);
  if (name === 'setattr' && terms[0]) {
    flow.write(terms[0], 'store', terms.slice(1), call);
    return NONE;
  }
  const isOfStr = call.callee.kind === 'attribute' && lastName(call.callee.base) === 'str';
  if (isOfStr) return flow.operation(`.${name}`, terms, call);
  if (BUILTINS.has(name) && name !== 'isinstance') return flow.operation(`${name}()`, terms, call);
  if (name === 'capwords') return flow.operation('.title', terms, call);
  if (terms.length > 0 && name !== 'sleep')
    flow.record({ kind: 'say', value: makeTerm({ kind: 'box', type: 'list', at: call }, terms) }, call);
  if (EXITS.has(name)) flow.jump();
  else if (name === 'shuffle' && terms[0]) flow.write(terms[0], 'extend', [OPAQUE], call);
  else if (name !== 'print' && call.callee.kind === 'name' && !HARMLESS.has(name)) doubtIfGivenBox(walker, terms, call);
  return OPAQUE;
}

/** `map(f, row)` as the comprehension `[f(item) for item in row]`. */
function mapped(callee: Expression, source: Expression, { from, to }: Span): Expression {
  const target: Expression = { kind: 'name', name: '(item)', from, to };
  const element: Expression = { kind: 'call', callee, args: [{ value: target }], from, to };
  return { kind: 'comprehension', type: 'list', element, clauses: [{ target, source, tests: [] }], from, to };
}

function doubtIfGivenBox({ flow }: Walker, terms: readonly Term[], at: Span): void {
  if (terms.some((term) => isBox(flow.peek(term)))) flow.record({ kind: 'unfollowed' }, at);
}

/** A call of whatever a term holds. If that depends on what is typed, each function in reach is a branch. */
function valueCall(walker: Walker, callee: Term, args: readonly Given[], at: Span): Term {
  const { flow } = walker;
  const target = flow.peek(callee);
  const table = callee.kind === 'operation' && callee.parts[0] ? flow.peek(callee.parts[0]) : null;
  const options = new Set(entriesOf(table).flatMap(({ value }) => (isRoutine(value) ? [value] : [])));
  if (isBox(target, 'class')) return construct(walker, target, args, at);
  if (isRoutine(target) && callee.kind === 'constant') return callRoutine(walker, target, args, at);
  if (options.size === 0) {
    flow.record({ kind: 'unfollowed' }, at);
    return OPAQUE;
  }
  let result = OPAQUE;
  flow.fork(() => {
    const before = flow.guard;
    return [...options].map((option) => {
      const guard = flow.narrowed(before, flow.operation('is', [callee, constant(option)], at), true, at);
      flow.guard = guard;
      result = flow.choice(guard, callRoutine(walker, option, args, at), result);
      return flow.guard;
    });
  });
  return result;
}

function methodCall(walker: Walker, receiver: Term, name: string, args: readonly Given[], at: Span): Term {
  const { flow } = walker;
  const known = walker.routines.size > 0 ? flow.peek(receiver) : null;
  const method = isBox(known, 'object', 'class') ? memberOf(known, name) : methodByName(walker, known, name);
  if (isBox(method, 'class')) return construct(walker, method, args, at);
  if (isRoutine(method)) {
    const { decorators } = method.definition;
    const bound =
      !decorators.includes('staticmethod') && (!isBox(known, 'class') || decorators.includes('classmethod'));
    return callRoutine(walker, method, bound ? [{ term: receiver }, ...args] : args, at);
  }
  const terms = args.map(({ term }) => term);
  if (name === 'split' && args[0]?.name === 'maxsplit') terms.unshift(NONE);
  const result = flow.operation(`.${name}`, [receiver, ...terms], at);
  if (CHANGES.has(name)) {
    flow.check(result, at);
    flow.write(receiver, name, terms, at);
  } else if (isBox(known, 'object')) flow.record({ kind: 'unfollowed' }, at);
  return result;
}

function memberOf(box: Box | undefined, name: string): Value | undefined {
  for (let owner = box; owner; owner = owner.parent) {
    const entry = owner.contents?.get(name);
    if (entry) return entry.value;
  }
  return undefined;
}

/** Where the receiver is not known, a method that only one class has must be that one. */
function methodByName(walker: Walker, receiver: Value, name: string): Routine | undefined {
  if (typeof receiver === 'string' || isBox(receiver) || CHANGES.has(name) || STRING_OR_BOX_METHODS.test(name))
    return undefined;
  walker.budget.spend(walker.routines.size);
  const methods = [...walker.routines].filter(([{ definition }, { owner }]) => owner && definition.name === name);
  return methods.length === 1 ? methods[0]?.[0] : undefined;
}

function superCall(walker: Walker, name: string, args: readonly Given[], frame: Frame, at: Span): Term {
  const current = walker.calls.at(-1);
  const method = current && memberOf(walker.routines.get(current)?.owner?.parent, name);
  const self = frame.scope.find(current?.definition.parameters[0]?.name ?? '');
  const term = self && walker.flow.read(self);
  return isRoutine(method) && term ? callRoutine(walker, method, [{ term }, ...args], at) : OPAQUE;
}

function construct(walker: Walker, parent: Box, args: readonly Given[], at: Span): Term {
  const { flow } = walker;
  const form = { kind: 'box', type: 'object', parent, at } as const;
  const object = flow.inTurn ? makeTerm(form) : flow.term(form, []);
  const initialiser = memberOf(parent, '__init__');
  if (isRoutine(initialiser)) {
    callRoutine(walker, initialiser, [{ term: object }, ...args], at);
    return object;
  }
  const fields = walker.fields.get(parent) ?? [];
  if (fields.length === 0 && args.length > 0) return OPAQUE;
  fields.forEach((field, place) => {
    const fallback = flow.operation('copy()', [constant(memberOf(parent, field) ?? null)], at);
    flow.write(object, 'store', [constant(field), argumentFor(args, field, place) ?? fallback], at);
  });
  return object;
}

function argumentFor(args: readonly Given[], name: string, place: number): Term | undefined {
  return (args.find((arg) => arg.name === name) ?? (args[place]?.name ? undefined : args[place]))?.term;
}

/** Walks a function's body in place of its call, and gives the term for what it returns. */
export function callRoutine(walker: Walker, routine: Routine, args: readonly Given[], at: Span): Term {
  const { flow, calls, stations } = walker;
  if (flow.guard === NEVER) return OPAQUE;
  const bound = walker.boundMethods.get(routine);
  if (bound) return callRoutine(walker, bound.routine, [{ term: bound.self }, ...args], at);
  if (flow.inTurn && walker.graph.onlyDraws(routine.definition)) return NONE;
  if (stations?.routines.has(routine)) {
    enterStation(walker, stations, routine, args, at);
    flow.jump(walker.nextTurn);
  } else if (walker.enclosing.includes(routine)) flow.jump();
  else if (calls.includes(routine)) flow.jump(flow.inTurn ? walker.nextTurn : undefined);
  else if (calls.length >= DEEPEST_CALL) flow.record({ kind: 'unfollowed' }, at);
  else if (!flow.inTurn && standsForLoop(walker, routine) && walker.offerLoop())
    walkStations(walker, routine, args, at);
  else {
    const scope = new Scope(walker.routines.get(routine)?.scope);
    bindParameters(walker, routine, args, scope, at);
    const { callAt } = flow;
    if (args.some(({ term }) => term.kind === 'constant' && typeof term.value === 'string')) flow.callAt = at;
    const result = walkBody(walker, routine, scope);
    flow.callAt = callAt;
    return result;
  }
  return OPAQUE;
}

function bindParameters(walker: Walker, routine: Routine, args: readonly Given[], scope: Scope, at: Span): void {
  const home = { scope: walker.routines.get(routine)?.scope ?? scope };
  routine.definition.parameters.forEach(({ name, fallback }, place) => {
    const term = argumentFor(args, name, place) ?? (fallback ? walker.term(fallback, home) : constant(UNKNOWN));
    walker.flow.assign(scope.own(name), term, at);
  });
}

function walkBody(walker: Walker, routine: Routine, scope: Scope): Term {
  const { flow } = walker;
  const returns = { landing: [] as Term[], values: [] as Term[] };
  let result = NONE;
  walker.calls.push(routine);
  flow.fork(() => {
    walker.block(routine.definition.body, { scope, returns });
    if (flow.guard === NEVER) result = returns.values.pop() ?? OPAQUE;
    result = returns.values.reduceRight(
      (rest, value, place) => flow.choice(returns.landing[place] ?? ALWAYS, value, rest),
      result,
    );
    return [flow.guard, ...flow.land(returns.landing)];
  });
  walker.calls.pop();
  return result;
}

function standsForLoop({ graph }: Walker, { definition }: Routine): boolean {
  return graph.roomFunctions.has(definition.name) || graph.loops(definition.name);
}

function enterStation(walker: Walker, stations: Stations, routine: Routine, args: readonly Given[], at: Span): void {
  bindParameters(walker, routine, args, stations.parameters, at);
  walker.flow.assign(stations.cell, constant(routine.definition.name), at);
}

/** Summarises functions that call each other as if they were the branches of one loop. */
function walkStations(walker: Walker, first: Routine, args: readonly Given[], at: Span): void {
  const { flow, graph } = walker;
  const isRoom = ({ definition }: Routine): boolean => graph.roomFunctions.has(definition.name);
  const routines = new Set(isRoom(first) ? [...walker.routines.keys()].filter(isRoom) : [first]);
  const stations = { routines, cell: { name: 'room' }, parameters: new Scope() };
  enterStation(walker, stations, first, args, at);
  walker.stations = stations;
  walker.enclosing = [...walker.calls];
  flow.beginTurn();
  const current = flow.read(stations.cell) ?? OPAQUE;
  const before = flow.guard;
  const ends = [...routines].map((routine) => {
    const { name, parameters } = routine.definition;
    const scope = new Scope(walker.routines.get(routine)?.scope);
    for (const parameter of parameters) scope.cells.set(parameter.name, stations.parameters.own(parameter.name));
    flow.guard = flow.narrowed(before, flow.operation('==', [current, constant(name)], routine.definition), true, at);
    walkBody(walker, routine, scope);
    return flow.guard;
  });
  walker.endTurn(first.definition);
  flow.guard = flow.merged(before, ends);
}
