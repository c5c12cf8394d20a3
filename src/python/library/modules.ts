/** The parts of Python's standard library that text games use. A module that is not here is unsupported. */
import { makeClass } from '../machine/attributes.js';
import { native } from '../machine/calls.js';
import { Unsupported } from '../machine/heap.js';
import { type HeapObject, type Native, type PyClass, PyDict, type PyValue } from '../machine/values.js';
import { DATA_MODULES } from './data-modules.js';
import { RANDOM } from './random.js';
import { REGEX } from './regex.js';
import { STAND_INS } from './stand-ins.js';
import { TEXT_MODULES } from './text-modules.js';

/** How a module is written down. */
export interface ModuleDefinition {
  /** Python, whose private names start with `_` so that `import *` leaves them out. */
  readonly source?: string;
  readonly natives?: readonly Native[];
  readonly constants?: Readonly<Record<string, PyValue>>;
}

/** Source to run on import, and the globals to set before that. */
export interface LibraryModule {
  readonly source: string;
  readonly natives?: Map<string, PyValue>;
}

function unsupported(feature: string): never {
  throw new Unsupported(feature);
}

/** What the source of any module may call. */
const HELPERS = [
  native('_unsupported', 'feature', unsupported),
  native('_refuse', 'name options', (name: string, options: PyDict) =>
    options.data.length > 0 ? unsupported(`${name}(${options.data[0]}=...)`) : null,
  ),
  native('_namespace', 'owner', (owner: HeapObject) => new PyDict(owner.attributes?.data.slice())),
  native('_derive', 'name base members', (name: string, base: PyClass, members: PyDict) =>
    makeClass(name, [base], members),
  ),
];

function assemble({ source = '', natives = [], constants = {} }: ModuleDefinition): LibraryModule {
  const functions = [...HELPERS.filter((helper) => source.includes(helper.name)), ...natives];
  return {
    source,
    natives: new Map([...functions.map((each) => [each.name, each] as const), ...Object.entries(constants)]),
  };
}

const DEFINITIONS = { random: RANDOM, re: REGEX, ...STAND_INS, ...TEXT_MODULES, ...DATA_MODULES };
const MODULES = new Map(Object.entries(DEFINITIONS).map(([name, definition]) => [name, assemble(definition)]));

/** A module of the library, by its whole dotted name. */
export function libraryModule(name: string): LibraryModule | undefined {
  return MODULES.get(name);
}

/** Each builtin that is written in Python, with the module that defines it. */
export const BUILTINS_IN_PYTHON: ReadonlyMap<string, string> = new Map([['open', 'io']]);
