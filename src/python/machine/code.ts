/** What a file is compiled to: instructions for a stack machine. Between statements, its stack is empty. */
import type { Parameter } from '../syntax/tree.js';

/** `a` and `b` are an instruction's numbers, and `value` is whatever else it needs. A jump goes to `a`. */
export enum Op {
  Constant,
  /** A string of the program's own, which is noted so that what is printed can be traced to its line. */
  Text,
  /** Variable `a` of the scope `b` levels out. */
  Load,
  /** In a class body: variable `a`, and past the next instruction, if it is set. */
  LoadIfSet,
  Store,
  Delete,
  /** Unsets variable `a`, whether or not it is set. */
  Clear,
  Pop,
  /** Copies the top `a` values. */
  Copy,
  /** Moves the top value under the next `a`. */
  Sink,
  GetAttribute,
  SetAttribute,
  DeleteAttribute,
  GetItem,
  SetItem,
  DeleteItem,
  Unary,
  /** With `a`, in place. */
  Binary,
  /** With `a`, an operand is known to be text that was typed. */
  Compare,
  Jump,
  JumpIfFalse,
  JumpIfTrue,
  /** A `while` loop starts a pass. */
  Pass,
  /** These two keep the value if they jump. */
  And,
  Or,
  /** Makes a `value` of the top `a` values. */
  Build,
  /** Adds the top value to the collection under it: as one item, or with `a`, as all of its own. */
  Extend,
  /** Splits a value into `a`. The one at `b`, unless that is -1, takes a list of the spare ones. */
  Unpack,
  /** Formats a value by a spec, after the conversion in `value`. */
  Format,
  Join,
  /** `a` arguments, of which the last are named by `value`. */
  Call,
  /** The arguments are in a list and a dict. */
  CallSpread,
  Return,
  Yield,
  /** `value` is a `Loop`, for these three. */
  StartLoop,
  NextPass,
  LeaveLoop,
  /** With `a` defaults. With `b`, it may be given attributes. */
  Function,
  /** Runs a class body, whose scope `Class` then makes into a class with `a` bases. */
  ClassBody,
  Class,
  Import,
  ImportName,
  ImportAll,
  Raise,
  /** One of the interpreter's helpers, on the top `a` values. */
  Helper,
  Unsupported,
}

/** One step of the machine. */
export interface Instruction {
  readonly op: Op;
  a: number;
  readonly b: number;
  readonly value: unknown;
  readonly line: number;
  /** Where an exception raised here is handled, if in this code. */
  readonly handler: Label | undefined;
  readonly code: Code;
}

/** A place in the code that may not have been reached yet. */
export interface Label {
  at: number;
}

/** What the machine must know of a `for` loop to run it over items whose order is left out. */
export interface Loop {
  /** The variable that holds the iterator. */
  readonly iterator: number;
  /** In a comprehension, the variable that holds the result. */
  readonly result?: number | undefined;
  /** The variables that a pass may set, each with what can be known of it afterwards in any order. */
  readonly assigned: Map<number, 'nothing' | 'type' | 'value'>;
}

/** A module, a class body or a function, compiled. */
export class Code {
  readonly instructions: Instruction[] = [];
  /** By variable. The first is the enclosing scope, and the parameters follow. The compiler's own start with a dot. */
  readonly names: string[] = ['.outer'];
  readonly slots = new Map<string, number>();
  /** A scope with no variable set. */
  readonly emptyScope: undefined[] = [undefined];
  /** The variables that an inner scope uses. */
  readonly shared = new Set<number>();
  /** The variables that some statement sets. */
  readonly stored = new Set<number>();
  /** Where each `while` starts and ends, outer ones first. */
  readonly whiles: { readonly from: Label; readonly to: Label }[] = [];
  isGenerator = false;
  /** In a module: the variable that holds what it has imported with `*`. */
  starsSlot = 0;

  constructor(
    readonly kind: 'module' | 'class' | 'function',
    readonly name: string,
    /** Absent for a module of the library. */
    readonly file: string | undefined,
    readonly parameters: readonly Parameter[] = [],
  ) {}

  /** The variable with this name, which is added if it is new. */
  slotFor(name: string): number {
    let slot = this.slots.get(name);
    if (slot === undefined) {
      slot = this.names.push(name) - 1;
      this.slots.set(name, slot);
      this.emptyScope.push(undefined);
    }
    return slot;
  }
}
