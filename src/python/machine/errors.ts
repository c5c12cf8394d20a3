/** Python's exceptions: their types, and how TypeScript code raises one. */
import { HeapObject, PyClass, PyDict, PyTuple, type PyValue, TYPES } from './values.js';

const FAMILIES = {
  BaseException: ['Exception', 'SystemExit', 'KeyboardInterrupt', 'GeneratorExit'],
  Exception: [
    ...['ArithmeticError', 'AssertionError', 'AttributeError', 'EOFError', 'ImportError', 'LookupError', 'MemoryError'],
    ...[
      'NameError',
      'OSError',
      'RuntimeError',
      'StopIteration',
      'SyntaxError',
      'SystemError',
      'TypeError',
      'ValueError',
      'Warning',
    ],
  ],
  ArithmeticError: ['OverflowError', 'ZeroDivisionError'],
  ImportError: ['ModuleNotFoundError'],
  LookupError: ['IndexError', 'KeyError'],
  NameError: ['UnboundLocalError'],
  OSError: ['FileExistsError', 'FileNotFoundError', 'PermissionError', 'TimeoutError'],
  RuntimeError: ['NotImplementedError', 'RecursionError'],
  SyntaxError: ['IndentationError'],
  IndentationError: ['TabError'],
  ValueError: ['UnicodeError'],
  UnicodeError: ['UnicodeDecodeError', 'UnicodeEncodeError'],
} as const;

export type ExceptionName = 'BaseException' | (typeof FAMILIES)[keyof typeof FAMILIES][number];

/** The built-in exception types, by name. */
export const EXCEPTIONS = new Map<string, PyClass>([['BaseException', new PyClass('BaseException', [TYPES.object])]]);
for (const [base, names] of Object.entries(FAMILIES)) {
  for (const name of names) EXCEPTIONS.set(name, new PyClass(name, [EXCEPTIONS.get(base) as PyClass]));
}

/** A built-in exception type. */
export function exceptionType(name: ExceptionName): PyClass {
  return EXCEPTIONS.get(name) as PyClass;
}

/** A place in the program's own files. */
export interface Location {
  readonly file: string;
  readonly line: number;
}

/** Thrown to raise a Python exception. It is no `Error`, since a JavaScript stack trace is slow to make. */
export class Raised {
  /** Where it was first raised, in the program's own code. */
  at: Location | undefined;

  constructor(readonly exception: HeapObject) {}
}

/** An exception object. Its arguments are its attribute `args`. */
export function newException(type: PyClass, args: readonly PyValue[]): HeapObject {
  const exception = new HeapObject(type);
  exception.attributes = new PyDict(['args', new PyTuple([...args])]);
  return exception;
}

/** Raises a built-in exception, with CPython's own message where that is known. */
export function fail(name: ExceptionName, ...args: PyValue[]): never {
  throw new Raised(newException(exceptionType(name), args));
}

/** Whether what was thrown is a Python exception of this type. */
export function isRaised(thrown: unknown, name: ExceptionName): thrown is Raised {
  return thrown instanceof Raised && thrown.exception.type.mro.includes(exceptionType(name));
}
