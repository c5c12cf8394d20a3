/** Calling: how arguments reach parameters, for functions written in Python and in TypeScript. */
import type { Parameter } from '../syntax/tree.js';
import { memberOf, newInstance, special } from './attributes.js';
import { exceptionType, fail } from './errors.js';
import { Concealed, heap, showing, Unsupported } from './heap.js';
import { Frame, generatorOf, runToEnd } from './interpreter.js';
import { outside } from './outside.js';
import { dictOf } from './tables.js';
import {
  BoundMethod,
  type Discretion,
  HeapObject,
  isInstance,
  type Keywords,
  Native,
  PyClass,
  PyFunction,
  PyTuple,
  type PyValue,
  Scope,
  TYPES,
  typeName,
  typeOf,
  WrappedMethod,
} from './values.js';

/** A parameter, as far as matching arguments to it goes. */
type Slot = Pick<Parameter, 'name' | 'kind'>;

/** What each parameter gets: a value, an array for `*rest`, keywords for `**rest`, or nothing. */
type Matched = (PyValue | PyValue[] | Keywords | undefined)[];

const isPositional = ({ kind }: Slot): boolean => kind === 'ordinary' || kind === 'positional-only';

function matchArguments(
  name: string,
  parameters: readonly Slot[],
  isOptional: (at: number) => boolean,
  args: readonly PyValue[],
  keywords: Keywords | undefined,
): Matched {
  const spare = parameters.at(-1)?.kind === 'keywords' ? new Map<string, PyValue>() : undefined;
  let taken = 0;
  const matched = parameters.map(({ kind }): Matched[number] => {
    if (kind === 'rest') return args.slice(taken);
    return kind === 'keywords' ? spare : kind === 'keyword-only' ? undefined : args[taken++];
  });
  if (args.length > taken && parameters[taken]?.kind !== 'rest') {
    const least = parameters.filter((each, at) => isPositional(each) && !isOptional(at)).length;
    const takes =
      least === taken
        ? `${taken} positional argument${taken === 1 ? '' : 's'}`
        : `from ${least} to ${taken} positional arguments`;
    fail('TypeError', `${name}() takes ${takes} but ${args.length} ${args.length === 1 ? 'was' : 'were'} given`);
  }
  for (const [key, value] of keywords ?? []) {
    const at = parameters.findIndex(
      (each) => each.name === key && (each.kind === 'ordinary' || each.kind === 'keyword-only'),
    );
    if (at === -1)
      (spare ?? fail('TypeError', `${name}() got an unexpected keyword argument '${key}'`)).set(key, value);
    else
      matched[at] =
        matched[at] === undefined ? value : fail('TypeError', `${name}() got multiple values for argument '${key}'`);
  }
  if (matched.every((value, at) => value !== undefined || isOptional(at))) return matched;
  const missing = parameters.filter((_, at) => matched[at] === undefined && !isOptional(at));
  const names = missing.map((each) => `'${each.name}'`);
  const list = names.length < 3 ? names.join(' and ') : `${names.slice(0, -1).join(', ')}, and ${names.at(-1)}`;
  return fail(
    'TypeError',
    `${name}() missing ${names.length} required ${missing.some(isPositional) ? 'positional' : 'keyword-only'} argument${names.length > 1 ? 's' : ''}: ${list}`,
  );
}

/**
 * A function written in TypeScript. In its signature, as in `self / sep? *rest`, `?` marks what may be
 * left out, `/` ends what cannot be named, and `*` starts what must be. `body` gets them in that order.
 */
export function native(
  name: string,
  signature: string,
  body: (...args: never[]) => PyValue,
  discretion?: Discretion,
): Native {
  const words = signature.split(' ').filter(Boolean);
  const parameters = words.flatMap((word, at) => {
    const isNamed = words.slice(0, at).some((each) => each.startsWith('*'));
    const kind = word.startsWith('**')
      ? 'keywords'
      : word.startsWith('*')
        ? 'rest'
        : isNamed
          ? 'keyword-only'
          : at < words.indexOf('/')
            ? 'positional-only'
            : 'ordinary';
    return word === '/' || word === '*'
      ? []
      : [{ name: word.replace(/[*?]/g, ''), kind, isOptional: word.endsWith('?') } as const];
  });
  const isOptional = (at: number): boolean => parameters[at]?.isOptional === true;
  // Most calls name nothing, and then need no matching.
  const least = parameters.filter((each) => !each.isOptional && each.kind !== 'rest').length;
  const most = parameters.every(isPositional) ? parameters.length : -1;
  const takesAll = parameters[0]?.kind === 'rest' && least === 0;
  const run: Native['run'] = (args, keywords) => {
    if (!keywords && takesAll) return body(args as never);
    const isPlain = !keywords && args.length >= least && args.length <= most;
    if (isPlain && args.length < 3) return body(args[0] as never, args[1] as never);
    return body(...((isPlain ? args : matchArguments(name, parameters, isOptional, args, keywords)) as never[]));
  };
  return new Native(name, run, discretion);
}

/** Gives a native type methods, which refuse to be called on another type. */
export function defineMembers(type: PyClass, methods: readonly Native[]): void {
  for (const { name, run, discretion } of methods) {
    const checked: Native['run'] = (args, keywords) => {
      const self = args[0] instanceof Concealed ? args[0].value : args[0];
      if (self === undefined || (typeOf(self) !== type && !isInstance(self, type)))
        fail(
          'TypeError',
          `descriptor '${name}' for '${type.name}' objects doesn't apply to a '${typeName(self ?? null)}' object`,
        );
      return run(args, keywords);
    };
    type.members.set(name, new Native(name, checked, discretion));
  }
}

/** Runs anything callable to its end. */
export function call(callee: PyValue, args: readonly PyValue[], keywords?: Keywords): PyValue {
  const result = begin(callee, args, keywords);
  return result instanceof Frame ? runToEnd(result) : result;
}

/** Starts a call. It gives the result, or the frame of the Python code that must run first. */
export function begin(callee: PyValue, args: readonly PyValue[], keywords?: Keywords): PyValue {
  if (callee instanceof BoundMethod) {
    const all: PyValue[] = new Array(args.length + 1);
    all[0] = callee.parts[1];
    for (let at = 0; at < args.length; at++) all[at + 1] = args[at] as PyValue;
    return begin(callee.parts[0], all, keywords);
  }
  if (callee instanceof Native) {
    const result = runNative(callee, args, keywords);
    // A method of a list or a dict only hands out what it holds.
    const { madeTexts } = outside.surroundings;
    if (madeTexts && (callee.discretion === 'shows' || !(args[0] instanceof HeapObject))) madeTexts.note(result);
    return result;
  }
  if (callee instanceof PyClass) return construct(callee, args, keywords);
  if (!(callee instanceof PyFunction))
    return begin(
      special(callee, '__call__') ?? fail('TypeError', `'${typeName(callee)}' object is not callable`),
      args,
      keywords,
    );

  const { code, data: defaults } = callee;
  const scope = new Scope(code, defaults[0] as Scope);
  const isPlain = !keywords && args.length === code.parameters.length && code.parameters.every(isPositional);
  const matched = isPlain
    ? args
    : matchArguments(code.name, code.parameters, (at) => defaults[at + 1] !== undefined, args, keywords);
  for (let at = 0; at < matched.length; at++) {
    const value = matched[at];
    scope.data[at + 1] = Array.isArray(value)
      ? new PyTuple(value)
      : value instanceof Map
        ? dictOf(value)
        : value === undefined
          ? defaults[at + 1]
          : (value as PyValue);
  }
  return code.isGenerator ? generatorOf(new Frame(scope)) : new Frame(scope);
}

const isPlainValue = (value: PyValue): boolean => typeof value !== 'object';

function runNative({ run, discretion }: Native, args: readonly PyValue[], keywords: Keywords | undefined): PyValue {
  heap.spend(2);
  if (!keywords && args.every(isPlainValue)) return run(args, undefined);
  if (discretion === 'shows' || discretion === 'prints') {
    const text = showing(() => run(args, keywords));
    return discretion === 'prints' && text instanceof Concealed ? text.value : text;
  }
  const needed = discretion === 'stores' ? args.slice(0, 1) : keywords ? [...args, ...keywords.values()] : args;
  for (let at = 0; at < needed.length; at++) {
    const value = needed[at];
    if (value instanceof Concealed) value.isNeeded();
  }
  return run(args, keywords);
}

function construct(type: PyClass, args: readonly PyValue[], keywords: Keywords | undefined): PyValue {
  const isException = type.mro.includes(exceptionType('BaseException'));
  if (type.isNative && !isException) {
    if (!type.construct) throw new Unsupported(`making a ${type.name}`);
    return begin(type.construct, args, keywords);
  }
  const own = special(type, '__class_call__');
  if (own !== undefined) return begin(own, args, keywords);
  const maker = memberOf(type.mro, '__new__', true);
  const instance =
    maker === undefined
      ? newInstance(type, args)
      : call(maker instanceof WrappedMethod ? maker.parts[0] : maker, [type, ...args], keywords);
  const initialiser = memberOf(type.mro, '__init__') as PyValue;
  if (!isInstance(instance, type)) return instance;
  if (initialiser === TYPES.object.members.get('__init__')) {
    const takesArguments = maker !== undefined || instance instanceof PyTuple;
    return takesArguments || (args.length === 0 && !keywords?.size)
      ? instance
      : fail('TypeError', `${type.name}() takes no arguments`);
  }
  const started = begin(initialiser, [instance, ...args], keywords);
  return started instanceof Frame ? started.giving(instance) : instance;
}
