/** The parts of Python's standard library that text games use. A module that is not here is unsupported. */
import { native } from '../machine/calls.js';
import { Unsupported } from '../machine/heap.js';
import { type HeapObject, Native, PyDict, type PyValue } from '../machine/values.js';
import { DATA_MODULES } from './data-modules.js';
import { RANDOM } from './random.js';
import { STAND_INS } from './stand-ins.js';
import { TEXT_MODULES } from './text-modules.js';

/** How a module is written down. */
export interface ModuleDefinition {
  /** Python, whose private names start with `_` so that `import *` leaves them out. */
  readonly source?: string;
  readonly natives?: readonly Native[];
  readonly constants?: Readonly<Record<string, PyValue>>;
  /** Functions that it lacks. After `import *`, a call of one must be unsupported, and not a `NameError`. */
  readonly lacks?: string;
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
];

function assemble(name: string, { source = '', natives = [], constants = {}, lacks }: ModuleDefinition): LibraryModule {
  const lacking = (lacks?.match(/\w+/g) ?? []).map((each) => new Native(each, () => unsupported(`${name}.${each}`)));
  const functions = [...HELPERS.filter((helper) => source.includes(helper.name)), ...natives, ...lacking];
  return {
    source,
    natives: new Map([...functions.map((each) => [each.name, each] as const), ...Object.entries(constants)]),
  };
}

const MODULES = new Map(
  Object.entries({ random: RANDOM, ...STAND_INS, ...TEXT_MODULES, ...DATA_MODULES }).map(([name, definition]) => [
    name,
    assemble(name, definition),
  ]),
);

/** A module of the library, by its whole dotted name. */
export function libraryModule(name: string): LibraryModule | undefined {
  return MODULES.get(name);
}

/** Each builtin that is written in Python, with the module that defines it. */
export const BUILTINS_IN_PYTHON: ReadonlyMap<string, string> = new Map([['open', 'io']]);
