/** All that a program can reach beyond its own values. Nothing here is real: output is kept, and rolls are handed in. */
import type { Code, Instruction } from './code.js';
import type { Location } from './errors.js';
import { heap, type Source } from './heap.js';
import type { MadeTexts } from './identity.js';
import type { Resumption } from './resumption.js';
import type { HeapObject, PyDict, PyValue } from './values.js';

/** More strings than this are not noted in one turn, since a loop may load them without end. */
const MOST_TEXTS = 2000;

/** What a program is run in. The machine makes one for each turn. */
export interface Surroundings {
  /** The modules that have been imported, by name. */
  readonly modules: PyDict;
  readonly files: PyDict;
  readonly builtins: ReadonlyMap<string, PyValue>;
  /** For each built-in that is written in Python: the module that has it. */
  readonly homes: ReadonlyMap<string, string>;
  /** A module's code, and the values that it starts with. */
  readonly load: (name: string) => { code: Code; natives?: ReadonlyMap<string, PyValue> | undefined } | undefined;
  /** The text of a file that was handed in with the program. */
  readonly dataFile: (path: string) => string | undefined;
  /** Picks one of `count` results. */
  readonly roll: (count: number) => number;
  /** Set for a program of one file that may use `is` on a text. */
  readonly madeTexts?: MadeTexts | undefined;
  /** Set in a search, which leaves out the order of sets for as long as it can. */
  readonly setOrder?: Source | undefined;
  /** Set in a search, which may know how the turn ends from here. */
  readonly resumption?: Resumption | undefined;
  /** Set in a search: a loop that has rolled pauses, so that runs of luck with the same result are joined. */
  readonly pausesAfterRolls?: boolean | undefined;
  /** Set in an experiment: called before each instruction, with the frame that runs it. */
  readonly observe?: ((instruction: Instruction, frame: HeapObject) => void) | undefined;
}

class Outside {
  surroundings = undefined as unknown as Surroundings;
  output = '';
  /** The strings of the program's own that were loaded, in order. */
  texts: Instruction[] = [];
  /** How many results each roll had. */
  rolls: number[] = [];
  inexact: { what: string; at: Location | undefined }[] = [];
  /** The last instruction of the program's own that made a call. */
  caller: Instruction | undefined;

  begin(surroundings: Surroundings): void {
    this.surroundings = surroundings;
    this.output = '';
    this.texts = [];
    this.rolls = [];
    this.inexact = [];
  }

  write(text: string): void {
    heap.reserve(this.output.length + text.length, text.length);
    this.output += text;
  }

  loaded(instruction: Instruction): void {
    if (this.texts.push(instruction) > 2 * MOST_TEXTS) this.texts = this.texts.slice(-MOST_TEXTS);
  }

  /** One of the numbers below `count`. Each is a branch of a search. */
  roll(count: number): number {
    if (count === 1) return 0;
    heap.needsOrder();
    heap.spend(100);
    this.rolls.push(count);
    return this.surroundings.roll(count);
  }

  /** The text of each file, by its name. */
  files(): PyDict {
    return this.surroundings.files;
  }

  /** Notes that a real run could go some way that this one cannot. */
  markInexact(what: string): void {
    if (!this.inexact.some((each) => each.what === what)) this.inexact.push({ what, at: locationOf(this.caller) });
  }

  /** Python orders a set of strings anew on each run. */
  orderOfSets(): Source | undefined {
    const { setOrder } = this.surroundings;
    if (setOrder?.level !== 'exact') return setOrder;
    this.markInexact('it depends on the order of a set');
    return undefined;
  }
}

export const outside = new Outside();

/** Where an instruction is, if it is in one of the program's own files. */
export function locationOf(instruction: Instruction | undefined): Location | undefined {
  return instruction?.code.file === undefined ? undefined : { file: instruction.code.file, line: instruction.line };
}
