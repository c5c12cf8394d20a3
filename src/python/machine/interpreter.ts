/**
 * Runs instructions. A call of Python code pushes a `Frame` and does not recurse, so the program can
 * pause at `input()` however deep it is. Only code that a native function calls, such as a sort's
 * key, runs nested, and cannot pause.
 */
import { ascii, format, repr, str } from '../library/format.js';
import type { BinaryOperator, CompareOperator, UnaryOperator } from '../syntax/tree.js';
import { deleteAttribute, getAttribute, makeClass, moduleVariable, setAttribute } from './attributes.js';
import { begin, call, native } from './calls.js';
import { type Code, type Instruction, type Loop, Op } from './code.js';
import { exceptionType, fail, isRaised, type Location, Raised } from './errors.js';
import { Concealed, type Cut, Exhausted, heap, loaded, revealed, showing, Unsupported } from './heap.js';
import { HELPERS, type HelperName, unpack } from './helpers.js';
import { concealedLetters, itemsOf, iterate, nextOf, unorderedItems } from './iteration.js';
import { binary, comparison, deleteItem, extend, getItem, isTrue, setItem, unary } from './operators.js';
import { locationOf, outside } from './outside.js';
import { attributeOf, dictSet, entriesOf, setAdd, setOf } from './tables.js';
import {
  type Advance,
  BoundMethod,
  Collection,
  HeapObject,
  isInstance,
  Native,
  PyClass,
  PyDict,
  PyFunction,
  PyIterator,
  PyList,
  PySet,
  PySlice,
  PyTuple,
  type PyValue,
  Scope,
  TYPES,
  typeName,
  typeOf,
} from './values.js';

/** Modules that every Python has, and that do nothing on import. Editors often add one that is never used. */
const STANDARD_MODULE =
  /^(readline|pickle|pathlib|io|csv|threading|traceback|inspect|argparse|unittest|ast|statistics|decimal|numbers|calendar|shlex|difflib|pprint|locale|codecs|gettext|types|token|tokenize|email|http|urllib|xml|html|asyncio|multiprocessing|ctypes|heapq|bisect|queue|signal|idlelib)(\.|$)/;

/** CPython's own limit. */
const DEEPEST_CALL = 1000;

/** The places in a frame's `data`. Its stack follows them. */
export const FRAME = { caller: 0, next: 1, result: 2, stack: 3 } as const;

/** A run of some code that is under way. */
export class Frame extends HeapObject {
  depth = 0;

  constructor(readonly scope: Scope) {
    super(TYPES.frame, [null, 0, undefined]);
  }

  /** Makes its call give this, as a class's call gives the instance and not what `__init__` returns. */
  giving(result: PyValue): Frame {
    this.data[FRAME.result] = result;
    return this;
  }
}

/** The outermost run has stopped at a frame that can be gone on with: to wait for a line, or between rolls. */
export class Pause {
  constructor(
    readonly frame: Frame,
    readonly waitsFor: 'line' | 'luck',
  ) {}
}

/** The turn is known to lead back to the pause that it went on from. */
export const BACK = new Pause(undefined as never, 'line');

/** What `input` gives in place of a line. */
const WAITING = new HeapObject(TYPES.object);

let inputFunction: Native | undefined;

/** It is made when it is first wanted, since `native` may not have loaded yet. */
function input(): Native {
  inputFunction ??= native(
    'input',
    'prompt? /',
    (prompt?: PyValue) => {
      if (prompt !== undefined) outside.write(str(prompt));
      return WAITING;
    },
    'prints',
  );
  return inputFunction;
}

/** Where each exception was first raised. */
const origins = new WeakMap<HeapObject, Location>();

/** How deep the running call is, and how many runs are nested. */
const calls = { depth: 0, nesting: 0 };

/** Asked at each backward jump of the outermost run, once a turn has gone on for long. */
export type LoopWatcher = (frame: Frame) => void;

/** Runs a frame, and then its callers, until the last returns. Or it pauses. Throws `Raised`, and what `heap.ts` defines. */
export function runOutermost(frame: Frame, watchLoop: LoopWatcher): Pause | undefined {
  calls.depth = frame.depth;
  calls.nesting = 0;
  const result = run(frame, watchLoop);
  return result instanceof Pause ? result : undefined;
}

/** Runs a frame that a native function has called, until it returns or yields. */
export function runToEnd(frame: Frame): PyValue {
  const { depth } = calls;
  const { shown, site } = heap;
  enter(frame, null);
  calls.nesting++;
  heap.shown = undefined;
  try {
    return run(frame) as PyValue;
  } finally {
    calls.nesting--;
    [calls.depth, heap.shown, heap.site] = [depth, shown, site];
  }
}

function enter(frame: Frame, caller: Frame | null): void {
  if (calls.depth >= DEEPEST_CALL) fail('RecursionError', 'maximum recursion depth exceeded');
  frame.depth = ++calls.depth;
  if (caller) frame.data[FRAME.caller] = caller;
}

/** A generator's `data` is its frame: `None` once it has ended, and `False` while it runs. */
const resumeGenerator: Advance = (generator) => {
  const [frame] = generator.data;
  if (!(frame instanceof Frame)) return frame === null ? undefined : fail('ValueError', 'generator already executing');
  const isOwnLoop = heap.loops.some(({ own }) => own.includes(frame));
  const setFrame = (value: PyValue): unknown => isOwnLoop || generator.write().fill(value);
  let isYield = false;
  setFrame(false);
  try {
    if (frame.data[FRAME.next] !== 0) frame.write().push(null);
    const item = runToEnd(frame);
    isYield = frame.scope.code.instructions[(frame.data[FRAME.next] as number) - 1]?.op === Op.Yield;
    return isYield ? item : undefined;
  } catch (thrown) {
    throw isRaised(thrown, 'StopIteration') ? fail('RuntimeError', 'generator raised StopIteration') : thrown;
  } finally {
    const loop = heap.loops.find(({ own }) => own.includes(frame));
    if (loop) heap.shuffle(generator, loop.source);
    // A pass of an unordered loop may not write, and the generator is only ever resumed from here.
    if (loop && !isOwnLoop) generator.data.fill(frame);
    else if (!loop) generator.write().fill(isYield ? frame : null);
  }
};

export function generatorOf(frame: Frame): PyIterator {
  return new PyIterator(resumeGenerator, [frame], TYPES.generator);
}

function run(first: Frame, watchLoop?: LoopWatcher): PyValue | Pause {
  let frame = first;
  let instruction: Instruction | undefined;
  const { observe } = outside.surroundings;
  for (;;) {
    try {
      // This loop is entered again for each change of frame.
      const { scope } = frame;
      const { instructions } = scope.code;
      const stack = frame.write() as PyValue[];
      let next = stack[FRAME.next] as number;
      let callee: Frame | undefined;
      while (!callee) {
        if (--heap.steps < 0) throw new Exhausted('steps');
        instruction = instructions[next++] as Instruction;
        if (observe) observe(instruction, frame);
        const { a, value } = instruction;
        let result: PyValue | undefined;
        switch (instruction.op) {
          case Op.Constant:
            stack.push(value as PyValue);
            continue;
          case Op.Text:
            outside.loaded(instruction);
            stack.push(value as PyValue);
            continue;
          case Op.Load: {
            const owner = outerScope(scope, instruction.b);
            const found = owner.data[a];
            if (found === undefined) stack.push(unsetVariable(owner, instruction));
            else stack.push(typeof found === 'object' ? loaded(found) : found);
            continue;
          }
          case Op.LoadIfSet:
            if (scope.data[a] === undefined) continue;
            stack.push(scope.data[a]);
            next++;
            continue;
          case Op.Store:
            outerScope(scope, instruction.b).write()[a] = stack.pop() as PyValue;
            continue;
          case Op.Pop:
            stack.pop();
            continue;
          case Op.Jump:
            if (a < next && watchLoop) {
              stack[FRAME.next] = a;
              if (outside.rolls.length > 0 && outside.surroundings.pausesAfterRolls && heap.loops.length === 0)
                return new Pause(frame, 'luck');
              watchLoop(frame);
            }
            next = a;
            continue;
          case Op.Pass:
            if (watchLoop && outside.surroundings.resumption?.endsAt(frame, next)) return BACK;
            continue;
          case Op.JumpIfFalse:
          case Op.JumpIfTrue:
            if (isTrue(stack.pop() as PyValue) === (instruction.op === Op.JumpIfTrue)) next = a;
            continue;
          case Op.And:
          case Op.Or:
            if (isTrue(stack.at(-1) as PyValue) === (instruction.op === Op.Or)) next = a;
            else stack.pop();
            continue;
          case Op.Compare: {
            const right = stack.pop() as PyValue;
            stack.push(comparison(value as CompareOperator, stack.pop() as PyValue, right, a === 1));
            continue;
          }
          case Op.NextPass:
            result = nextPass(scope, value as Loop);
            if (result === undefined) next = a;
            else stack.push(result);
            continue;
          case Op.Return:
          case Op.Yield: {
            stack[FRAME.next] = next;
            const given = stack[FRAME.result] as PyValue | undefined;
            result = stack.pop() as PyValue;
            const caller = stack[FRAME.caller] as Frame | null;
            if (caller === heap.cut?.frame) heap.needs(heap.cut.source, 'exact');
            if (given !== undefined && result !== null) {
              // It is the call of the class that fails.
              if (caller) [frame, instruction] = [caller, callOf(caller)];
              fail('TypeError', `__init__() should return None, not '${typeName(result)}'`);
            }
            if (!caller) return given ?? result;
            caller.write().push(given ?? result);
            calls.depth = caller.depth;
            callee = caller;
            continue;
          }
          default:
            heap.site = instruction;
            if (instruction.code.file !== undefined) outside.caller = instruction;
            result = (COMMON[instruction.op] ?? perform)(instruction, stack, frame);
        }
        if (result === undefined) continue;
        if (typeof result !== 'object' || !(result === WAITING || result instanceof Frame)) {
          stack.push(result);
          continue;
        }
        stack[FRAME.next] = next;
        if (result === WAITING) {
          heap.needsOrder();
          if (watchLoop) return new Pause(frame, 'line');
          throw new Unsupported('input() inside a generator, or a function that a built-in calls');
        }
        callee = result as Frame;
        enter(callee, frame);
      }
      frame = callee;
    } catch (thrown) {
      if (!(thrown instanceof Raised)) throw thrown;
      frame = handlerFor(thrown, frame, instruction as Instruction);
    }
  }
}

/** The instruction at which a caller waits. */
export function callOf({ scope, data }: Frame): Instruction {
  return scope.code.instructions[(data[FRAME.next] as number) - 1] as Instruction;
}

/** The frame that handles an exception, made ready to. Throws it on if there is none. */
function handlerFor(raised: Raised, from: Frame, failed: Instruction): Frame {
  heap.needsOrder();
  let [frame, instruction] = [from, failed];
  let passed: Cut | undefined;
  for (;;) {
    raised.at ??= origins.get(raised.exception) ?? locationOf(instruction);
    if (instruction.handler) break;
    const caller = frame.data[FRAME.caller] as Frame | null;
    if (!caller) throw raised;
    frame = caller;
    instruction = callOf(frame);
    if (frame === heap.cut?.frame) passed = heap.cut;
  }
  if (passed) heap.needs(passed.source, 'exact');
  if (raised.at) origins.set(raised.exception, raised.at);
  const stack = frame.write();
  stack.splice(FRAME.stack, Infinity, raised.exception);
  stack[FRAME.next] = instruction.handler.at;
  calls.depth = frame.depth;
  return frame;
}

function taken(stack: PyValue[], count: number): PyValue[] {
  const values: PyValue[] = new Array(count);
  for (let at = count - 1; at >= 0; at--) values[at] = stack.pop() as PyValue;
  return values;
}

/** The commonest cases of `perform`, by their `Op`. A short run is mostly over before so large a function is optimised. */
const COMMON: (typeof perform | undefined)[] = [];
COMMON[Op.Call] = ({ a, value }, stack) => {
  const names = value as readonly string[] | undefined;
  const callee = stack[stack.length - 1 - a];
  if (!names && callee instanceof BoundMethod) {
    stack[stack.length - 1 - a] = callee.data[1] as PyValue;
    return begin(callee.data[0] as PyValue, taken(stack, a + 1));
  }
  const named = names && taken(stack, names.length);
  const args = taken(stack, a - (names?.length ?? 0));
  return begin(stack.pop() as PyValue, args, named && new Map(named.map((each, at) => [names[at] as string, each])));
};
COMMON[Op.GetAttribute] = ({ value }, stack) => {
  const owner = stack.pop() as PyValue;
  const isHidden = owner instanceof Concealed;
  const method = typeof (isHidden ? owner.value : owner) === 'string' && TYPES.str.members.get(value as string);
  return method instanceof Native && (!isHidden || method.discretion === 'shows')
    ? new BoundMethod(TYPES.method, method, owner)
    : getAttribute(owner, value as string);
};
COMMON[Op.GetItem] = (_, stack) => {
  const key = stack.pop() as PyValue;
  const owner = stack.pop() as PyValue;
  if (typeof owner !== 'string') return getItem(owner, key);
  let part = '';
  try {
    part = getItem(owner, key) as string;
    return made(part);
  } finally {
    heap.watcher?.sliced(owner, part);
  }
};
COMMON[Op.Binary] = ({ a, value }, stack) => {
  const right = stack.pop() as PyValue;
  return made(binary(value as BinaryOperator, stack.pop() as PyValue, right, a === 1));
};

COMMON[Op.Format] = (instruction, stack, frame) => {
  const isPlain = stack.at(-1) === '' && typeof stack.at(-2) === 'string' && instruction.value === undefined;
  return isPlain ? void stack.pop() : perform(instruction, stack, frame);
};
COMMON[Op.Join] = ({ a }, stack) => {
  const parts = taken(stack, a);
  const text = parts.every(isString) ? parts.reduce(together, '') : showing(() => parts.map(revealed).join(''));
  heap.reserve(typeof text === 'string' ? text.length : ((text as Concealed).value as string).length);
  return made(text);
};
COMMON[Op.Build] = ({ a, value }, stack) => {
  const items = taken(stack, a);
  if (value === 'list') return new PyList(items);
  if (value === 'tuple') return new PyTuple(items);
  if (value === 'slice') return new PySlice(TYPES.slice, ...(items as [PyValue, PyValue, PyValue]));
  return value === 'set' ? setOf(items) : new PyDict();
};

const isString = (value: PyValue): value is string => typeof value === 'string';
const together = (a: string, b: string): string => a + b;

function made(value: PyValue): PyValue {
  const { madeTexts } = outside.surroundings;
  if (madeTexts && !(value instanceof HeapObject)) madeTexts.note(value);
  return value;
}

/** The instructions that neither jump nor are run most often. The result, if any, goes on the stack, unless it is a frame to run. */
function perform(instruction: Instruction, stack: PyValue[], frame: Frame): PyValue | undefined {
  const { op, a, b, value } = instruction;
  const { scope } = frame;
  const pop = (): PyValue => stack.pop() as PyValue;
  const take = (count: number): PyValue[] => taken(stack, count);
  switch (op) {
    case Op.CallSpread: {
      const keywords = new Map<string, PyValue>();
      for (const [key, each] of take(a).flatMap(mappingEntries)) {
        if (typeof key !== 'string' || keywords.has(key))
          fail('TypeError', `got multiple values for keyword argument ${repr(key)}`);
        keywords.set(key, each);
      }
      const args = itemsOf(pop());
      return begin(pop(), args, keywords.size > 0 ? keywords : undefined);
    }
    case Op.SetAttribute:
      return void setAttribute(pop(), value as string, pop());
    case Op.DeleteAttribute:
      return void deleteAttribute(pop(), value as string);
    case Op.SetItem:
      return void setItem(...(take(2) as [PyValue, PyValue]), pop());
    case Op.DeleteItem:
      return void deleteItem(...(take(2) as [PyValue, PyValue]));
    case Op.Unary:
      return unary(value as UnaryOperator, pop());
    case Op.Format: {
      const [item, spec] = take(2) as [PyValue, PyValue];
      const convert = value === 'r' ? repr : value === 'a' ? ascii : value === 's' ? str : (each: PyValue) => each;
      return made(showing(() => format(convert(item), spec instanceof Concealed ? spec.isNeeded() : (spec as string))));
    }
    case Op.Extend: {
      const [item, target] = [pop(), stack.at(-1)];
      if (target instanceof PyDict)
        for (const [key, each] of a ? mappingEntries(item) : [(item as PyTuple).data])
          dictSet(target, key as PyValue, each as PyValue);
      else if (target instanceof PySet) setAdd(target, item);
      else if (a) extend(target as PyList, item);
      else heap.reserve((target as PyList).write().push(item), 0);
      return undefined;
    }
    case Op.Unpack:
      return void stack.push(...unpack(pop(), a, b).reverse());
    case Op.Copy:
      return void stack.push(...stack.slice(-a));
    case Op.Sink:
      return void stack.splice(stack.length - 1 - a, 0, pop());
    case Op.Delete:
    case Op.Clear: {
      const owner = outerScope(scope, b);
      if (op === Op.Delete && loaded(owner.data[a]) === undefined)
        fail(
          owner.code.kind === 'function' ? 'UnboundLocalError' : 'NameError',
          `name '${owner.code.names[a]}' is not defined`,
        );
      owner.write()[a] = undefined;
      return undefined;
    }
    case Op.StartLoop:
      return void startLoop(frame, pop(), value as Loop);
    case Op.LeaveLoop:
      if (heap.loops.at(-1)?.iterator === scope.data[(value as Loop).iterator]) heap.needsOrder();
      scope.write()[(value as Loop).iterator] = undefined;
      return undefined;
    case Op.Function: {
      const defaults = take(a);
      const defined = new PyFunction(value as Code, [
        scope,
        ...(value as Code).parameters.map(({ fallback }) => fallback && defaults.shift()),
      ]);
      if (b) defined.attributes = new PyDict();
      return defined;
    }
    case Op.ClassBody: {
      const body = new Scope(value as Code, scope);
      return new Frame(body).giving(body);
    }
    case Op.Class: {
      const body = pop() as Scope;
      const bases = take(a).map((base) =>
        typeOf(base) === TYPES.type ? (base as PyClass) : fail('TypeError', 'bases must be types'),
      );
      const members = body.code.names.flatMap((name, slot) =>
        name.startsWith('.') || body.data[slot] === undefined ? [] : [name, body.data[slot]],
      );
      const type = makeClass(body.code.name, bases, new PyDict(members));
      // The methods keep this scope only for `super()`, so it need not hold the members twice.
      body.write().fill(undefined, 1)[body.code.slotFor('.class')] = type;
      return type;
    }
    case Op.Import:
      return importModule(value as string);
    case Op.ImportName: {
      const module = pop() as Scope;
      const found = module instanceof Scope ? moduleVariable(module, value as string) : module;
      if (found !== undefined) return found;
      const inner = `${module.code.name}.${value}`;
      if (module.code.file?.endsWith('/__init__.py')) return importModule(inner);
      return module.code.file === undefined
        ? getAttribute(module, value as string)
        : fail('ImportError', `cannot import name '${value}' from '${module.code.name}'`);
    }
    case Op.ImportAll:
      return void importAll(scope, pop() as Scope);
    case Op.Raise: {
      const raised = pop();
      const exception =
        raised instanceof PyClass && raised.mro.includes(exceptionType('BaseException')) ? call(raised, []) : raised;
      throw isInstance(exception, exceptionType('BaseException'))
        ? new Raised(exception as HeapObject)
        : fail('TypeError', 'exceptions must derive from BaseException');
    }
    case Op.Helper:
      return (HELPERS[value as HelperName] as (...values: PyValue[]) => PyValue)(...take(a));
    default:
      throw new Unsupported(value as string);
  }
}

function mappingEntries(mapping: PyValue): [PyValue, PyValue][] {
  return mapping instanceof PyDict
    ? entriesOf(mapping)
    : fail('TypeError', `'${typeName(mapping)}' object is not a mapping`);
}

function outerScope(scope: Scope, depth: number): Scope {
  let found = scope;
  for (let left = depth; left > 0; left--) found = found.data[0] as Scope;
  return found;
}

/** A module's variable that is not set is a built-in, or else an error. */
function unsetVariable(owner: Scope, { a, b }: Instruction): PyValue {
  const name = owner.code.names[a] as string;
  if (owner.code.kind === 'function' && b === 0)
    fail('UnboundLocalError', `cannot access local variable '${name}' where it is not associated with a value`);
  if (owner.code.kind === 'module') {
    const found =
      (owner.data[owner.code.starsSlot] && moduleVariable(owner, name)) ?? outside.surroundings.builtins.get(name);
    if (name === 'input' && !(found instanceof PyFunction)) return input();
    if (found !== undefined) return found;
    const home = outside.surroundings.homes.get(name);
    if (home !== undefined) return getAttribute(importNow(home), name);
    const stars = itemsOf(owner.data[owner.code.starsSlot] ?? '') as Scope[];
    if (name === '__file__' && owner.code.file !== undefined) return owner.code.file;
    const isPythons =
      /^__(annotations|build_class|builtins|cached|class|loader|module|package|path|qualname|spec)__$/.test(name);
    if (isPythons || stars.some(({ code }) => code.file === undefined)) throw new Unsupported(name);
  }
  return fail('NameError', `name '${name}' is not defined`);
}

/** A module that has been imported, or else the frame that runs it. */
export function importModule(name: string): HeapObject {
  const { modules, load } = outside.surroundings;
  const known = attributeOf(modules, name);
  if (known) return known as Scope;
  const { code, natives = [] } = load(name) ?? {};
  if (!code) {
    if (!STANDARD_MODULE.test(name)) outside.markInexact(`I do not have the module ${name}`);
    return new HeapObject(TYPES.absent, [name]);
  }
  for (const [key] of natives) code.slotFor(key);
  const module = new Scope(code, null);
  for (const [key, value] of [...natives, ['__name__', name] as const]) module.data[code.slotFor(key)] = value;
  dictSet(modules, name, module);
  return new Frame(module).giving(module);
}

/** A module, which is first run to its end if it has not been imported yet. */
export function importNow(name: string): PyValue {
  const module = importModule(name);
  return module instanceof Frame ? runToEnd(module) : module;
}

/** Sets each variable that this module uses. The other is also kept, for a module that imports this one in turn. */
function importAll(scope: Scope, module: Scope): void {
  typeOf(module);
  for (const [name, slot] of scope.code.slots) {
    const value = /^[._]/.test(name) ? undefined : moduleVariable(module, name);
    if (value !== undefined) scope.write()[slot] = value;
  }
  const slot = scope.code.starsSlot;
  const imports = (from: Scope): Scope[] => itemsOf(from.data[from.code.starsSlot] ?? '') as Scope[];
  const leadsBack = (from: Scope): boolean => from === scope || imports(from).some(leadsBack);
  if (!leadsBack(module)) scope.write()[slot] = new PyTuple([...imports(scope), module]);
}

function startLoop(frame: Frame, items: PyValue, loop: Loop): void {
  const { scope } = frame;
  const isText = items instanceof Concealed && typeof items.value === 'string' && items.level === 'shown';
  let iterator = isText ? concealedLetters(items) : iterate(items);
  const source = iterator.type === TYPES.generator ? undefined : iterator.shuffledBy;
  const ordinal = source && items instanceof Collection && heap.loops.length === 0 ? heap.loopsStarted++ : undefined;
  const last = heap.putLast.get(ordinal);
  if (source && last !== undefined) {
    const all = unorderedItems(items).items;
    iterator = iterate(new PyList([...all.toSpliced(last, 1), all[last] as PyValue], source));
  }
  scope.write()[loop.iterator] = iterator;
  if (!source) return;
  if (loop.result !== undefined || scope.code.isGenerator) heap.needsRepeats(source);
  const result = scope.data[loop.result ?? -1];
  if (result instanceof PyList) heap.shuffle(result, source);
  const own = [
    frame,
    scope,
    iterator,
    isText ? undefined : result,
    ...iterator.data.filter((each) => each instanceof PyIterator),
  ];
  const leavesAt = last === undefined ? undefined : (items as Collection).data.length - 1;
  heap.loops.push({
    source,
    since: heap.made,
    own,
    iterator,
    variables: [...scope.data],
    ordinal,
    pass: -1,
    leavesAt,
    isUncounted: isText || source.length !== undefined,
  });
}

/** In a loop whose order is left out, what one pass has set is concealed from the next, and from what follows. */
function nextPass(scope: Scope, { iterator: slot, assigned }: Loop): PyValue | undefined {
  const iterator = iterate(scope.data[slot] as PyValue);
  const loop = heap.loops.at(-1);
  const isUnordered = loop?.iterator === iterator;
  if (isUnordered) {
    const variables = scope.write();
    for (let at = 1; at < variables.length; at++) {
      const [value, known] = [variables[at], assigned.get(at)];
      if (known === undefined && value !== loop.variables[at]) heap.needsOrder();
      if (known === undefined || value === undefined) continue;
      if (known === 'value' && !scope.code.shared.has(at) && !loop.isUncounted && loop.leavesAt === undefined) continue;
      const hidden =
        value instanceof Concealed ? value : new Concealed(value, [], value instanceof HeapObject ? 'unused' : 'shown');
      const level = known === 'nothing' || hidden.level === 'unused' ? 'unused' : 'shown';
      variables[at] = new Concealed(hidden.value, [...new Set([...hidden.sources, loop.source])], level);
    }
    loop.since = heap.made;
    // This pass may do anything, but it must leave the loop: to ask the iterator again is to need the order.
    if (++loop.pass === loop.leavesAt) heap.loops.pop();
  }
  const item = isUnordered ? iterator.advance(iterator) : nextOf(iterator);
  if (item !== undefined) return item;
  if (isUnordered) heap.loops.pop();
  scope.write()[slot] = undefined;
  return undefined;
}
