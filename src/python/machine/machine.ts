/**
 * Runs a Python program a turn at a time. A turn ends at the next `input()`, with a `Paused` state that
 * can be gone on with any number of times. A state holds only what its turn changed, and its parent,
 * so going to another state undoes and redoes the few turns between them.
 */
import { BUILTINS } from '../library/builtins.js';
import { str } from '../library/format.js';
import { BUILTINS_IN_PYTHON, libraryModule } from '../library/modules.js';
import { PythonSyntaxError } from '../syntax/tree.js';
import { defineObjectTypes, getAttribute } from './attributes.js';
import type { Code, Instruction } from './code.js';
import { compile } from './compile.js';
import { isRaised, type Location, Raised } from './errors.js';
import { Concealed, Exhausted, heap, Reordered, showing, Unsupported, type Watcher } from './heap.js';
import { MadeTexts, mayAskIdentity } from './identity.js';
import { BACK, FRAME, type Frame, importModule, type LoopWatcher, type Pause, runOutermost } from './interpreter.js';
import { nativeSize } from './operators.js';
import { locationOf, outside, type Surroundings } from './outside.js';
import { Resumption } from './resumption.js';
import { type Fixed, type Guesses, type Keyed, KeyWriter } from './state-key.js';
import { attributeOf } from './tables.js';
import { HeapObject, PyDict, type PyValue, Scope, TYPES } from './values.js';

defineObjectTypes();

/** A program's files. */
export interface Program {
  readonly file: string;
  readonly text: string;
  /** The text of a module that lies beside it, by its name, or of a file that it opens, as in `./rooms.json`. */
  readonly sibling?: ((name: string) => string | undefined) | undefined;
}

/** A program that waits: for a line, or in a search, for more luck. */
export interface Paused extends Keyed {
  readonly waitsFor: Pause['waitsFor'];
  /** The instruction at which it waits. */
  readonly site: Instruction;
  readonly frame: Frame;
  readonly parent: Paused | undefined;
  readonly depth: number;
  readonly changes: readonly (readonly [object: HeapObject, before: HeapObject['data'], after: HeapObject['data']])[];
  readonly run: Run;
  /** The fixed objects that have been written to since the first pause, in the order in which they were made. */
  readonly written: readonly HeapObject[];
}

/** What the states that follow from one start share. */
interface Run {
  readonly modules: PyDict;
  readonly files: PyDict;
  fixed?: Fixed;
}

/** How a turn ended. `at` is absent where no line of the program's own is to blame. */
export type TurnEnd =
  | { readonly end: 'waiting'; readonly state: Paused }
  /** It ran to its end, or called `exit`. */
  | { readonly end: 'finished' }
  | {
      readonly end: 'crashed' | 'syntax-error';
      readonly exception: string;
      readonly message: string;
      readonly at: Location | undefined;
    }
  /** It came back to a state that it had been in, with nothing typed in between. */
  | { readonly end: 'endless'; readonly at: Location | undefined }
  /** The machine could not go on. That is not the program's fault. */
  | { readonly end: 'unsupported' | 'exhausted'; readonly what: string; readonly at: Location | undefined };

/** One turn, and all that it did. */
export type Turn = TurnEnd & Pick<typeof outside, 'output' | 'texts' | 'rolls' | 'inexact'>;

/** What a turn is given. */
export interface Move {
  /** Absent at the start, and after a pause for luck. */
  readonly line?: string | undefined;
  /** Picks the result of each roll, from those below `count`. The default is the first. */
  readonly roll?: ((count: number, nth: number) => number) | undefined;
  readonly watcher?: Watcher | undefined;
  /** With this, the turn is no part of a search, and leaves nothing out. */
  readonly probe?: Probe | undefined;
}

/** An experiment on a turn. */
export interface Probe {
  /** May change the state first, through `write()`. The paused state itself stays as it was. */
  readonly prepare?: ((top: Frame) => void) | undefined;
  /** Called before each instruction. */
  readonly observe?: Surroundings['observe'];
}

/** How a machine runs. */
export interface MachineOptions {
  /** With these, states leave out what seems not to matter, and a turn throws `Needed` when it does. */
  readonly guesses?: Guesses;
  /** The most instructions in one turn. */
  readonly steps?: number;
}

/** The only files that are asked for: plain names, none hidden, in the program's folder or under it. */
const DATA_FILE = /^(?:\w[\w -]*\/)*\w[\w -]*\.(?:json|txt|dat)$/;
const MOST_DATA_FILES = 200;

const USUAL_STEPS = 20_000_000;

/** A turn is first watched for an endless loop after this many steps, and then for this many passes. */
const LOOP_WATCH = { after: 50_000, passes: 1500 };

const libraryCode = new Map<string, Code>();
const programCode = new WeakMap<Program, Map<string, Code>>();

/** Each play that is shown is first replayed on a machine of its own. */
function compiledOnce(program: Program, text: string, name: string, file: string): Code {
  const known = programCode.get(program) ?? new Map<string, Code>();
  const code = known.get(name) ?? compile(text, name, file);
  programCode.set(program, known.set(name, code));
  return code;
}

export class Machine {
  private readonly keys = new KeyWriter();
  private readonly compiled = new Map<string, Code>();
  private readonly dataFiles = new Map<string, string | undefined>();
  /** The state that the objects are in. */
  private current: Paused | undefined;
  private resumption: Resumption | undefined;
  private compiling = '';
  private readonly madeTexts: MadeTexts | undefined;

  constructor(
    private readonly program: Program,
    private readonly options: MachineOptions = {},
  ) {
    this.madeTexts = mayAskIdentity(program.text) ? new MadeTexts() : undefined;
  }

  /** Plays a turn: from a paused state, or with none, from the start. */
  play(from: Paused | undefined, move: Move = {}): Turn {
    if (heap.putLast.size > 0) heap.putLast.clear();
    for (;;) {
      try {
        return this.attempt(from, move);
      } catch (thrown) {
        if (!(thrown instanceof Reordered)) throw thrown;
      }
    }
  }

  private attempt(from: Paused | undefined, { line, roll, watcher, probe }: Move): Turn {
    const { steps = USUAL_STEPS } = this.options;
    const guesses = probe ? undefined : this.options.guesses;
    this.goTo(from);
    heap.begin(steps, watcher);
    const run = from?.run ?? { modules: new PyDict(), files: new PyDict() };
    const resumes = from !== undefined && guesses !== undefined && guesses.level !== 'exact';
    if (resumes && !this.resumption?.isFor(from)) this.resumption = new Resumption(from);
    const surroundings: Surroundings = {
      modules: run.modules,
      files: run.files,
      builtins: BUILTINS,
      homes: BUILTINS_IN_PYTHON,
      load: this.load,
      dataFile: this.dataFile,
      roll: (count) => roll?.(count, outside.rolls.length - 1) ?? 0,
      madeTexts: this.compiled.size < 2 ? this.madeTexts : undefined,
      setOrder: guesses?.setOrder,
      pausesAfterRolls: guesses !== undefined,
      resumption: resumes ? this.resumption : undefined,
      observe: probe?.observe,
    };
    outside.begin(surroundings);
    try {
      const end = this.runFrom(from, line, run, probe);
      const { output, texts, rolls, inexact } = outside;
      return end.end === 'waiting'
        ? { end: end.end, state: end.state, output, texts, rolls, inexact }
        : Object.assign(end, { output, texts, rolls, inexact });
    } finally {
      for (const entry of heap.journal) entry[0].data = entry[1];
      for (const each of heap.shuffled) each.shuffledBy = undefined;
      heap.watcher = undefined;
    }
  }

  /** The running frame of a state. It and all that it reaches stay in that state until the machine is next used. */
  visit(state: Paused): Frame {
    this.goTo(state);
    return state.frame;
  }

  /** The number, or the count of items, that a dotted name has in a state. */
  measure(state: Paused, name: string): number | undefined {
    this.goTo(state);
    const [first = '', ...attributes] = name.split('.');
    let value: PyValue | undefined;
    for (
      let frame: Frame | null = state.frame;
      frame && value === undefined;
      frame = frame.data[FRAME.caller] as Frame | null
    ) {
      value = frame.scope.data[frame.scope.code.slots.get(first) ?? -1];
    }
    for (const each of attributes)
      value = value instanceof HeapObject && value.attributes ? attributeOf(value.attributes, each) : undefined;
    return typeof value === 'number' ? value : value instanceof HeapObject ? nativeSize(value) : undefined;
  }

  private runFrom(from: Paused | undefined, line: string | undefined, run: Run, probe?: Probe): TurnEnd {
    try {
      const frame = from?.frame ?? (importModule('__main__') as Frame);
      const { resumption } = outside.surroundings;
      resumption?.begin();
      probe?.prepare?.(frame);
      this.madeTexts?.note(line);
      if (from?.waitsFor === 'line') frame.write().push(line ?? '');
      const pause = runOutermost(frame, this.loopWatcher(run));
      if (!pause) return { end: 'finished' };
      if (pause === BACK) return { end: 'waiting', state: from as Paused };
      const state = this.stateAt(pause, from, run, probe);
      if (state.key === from?.key) resumption?.cameBack();
      return { end: 'waiting', state };
    } catch (thrown) {
      const at = locationOf(outside.caller);
      if (thrown instanceof Raised) return crashOf(thrown);
      if (thrown instanceof Endless) return { end: 'endless', at: thrown.at ?? at };
      if (thrown instanceof Unsupported) return { end: 'unsupported', what: thrown.feature, at };
      if (thrown instanceof Exhausted) return { end: 'exhausted', what: thrown.resource, at };
      // JavaScript's own stack can run out first, on values or calls that are nested very deeply.
      if (thrown instanceof RangeError) return { end: 'exhausted', what: 'memory', at };
      if (!(thrown instanceof PythonSyntaxError)) throw thrown;
      return {
        end: 'syntax-error',
        exception: thrown.exception,
        message: thrown.message,
        at: { file: this.compiling, line: thrown.at.line },
      };
    }
  }

  /** The program's own modules come before the library's, as in Python. */
  private readonly load: Surroundings['load'] = (name) => {
    const isMain = name === '__main__';
    const text = this.compiled.has(name)
      ? ''
      : isMain
        ? this.program.text
        : outside.caller?.code.file && this.program.sibling?.(name);
    if (text !== undefined) {
      // A folder with no `__init__.py` comes as an empty text.
      const isPackage =
        !isMain &&
        !this.compiled.has(name) &&
        (text === '' || this.program.sibling?.(`${name}.__init__`) !== undefined);
      this.compiling = isMain ? this.program.file : `${name.replaceAll('.', '/')}${isPackage ? '/__init__' : ''}.py`;
      const code = this.compiled.get(name) ?? compiledOnce(this.program, text, name, this.compiling);
      this.compiled.set(name, code);
      // Two files that write one text need not share it.
      if (!isMain) Object.assign(outside.surroundings, { madeTexts: undefined });
      return { code };
    }
    const module = libraryModule(name);
    if (!module) return undefined;
    const code = libraryCode.get(name) ?? compile(module.source, name, undefined);
    libraryCode.set(name, code);
    return { code, natives: module.natives };
  };

  private readonly dataFile: Surroundings['dataFile'] = (path) => {
    if (!DATA_FILE.test(path)) return undefined;
    if (!this.dataFiles.has(path) && this.dataFiles.size < MOST_DATA_FILES)
      this.dataFiles.set(path, this.program.sibling?.(`./${path}`));
    return this.dataFiles.get(path);
  };

  private stateAt({ frame, waitsFor }: Pause, parent: Paused | undefined, run: Run, probe?: Probe): Paused {
    const guesses = probe ? undefined : this.options.guesses;
    // With luck at the start there are several first pauses, whose states could never be joined if each fixed its own objects.
    if (!parent && outside.rolls.length === 0) run.fixed = { before: heap.made, originals: new Map() };
    let written = parent?.written ?? [];
    for (const entry of heap.journal) {
      const object = entry[0];
      if (!run.fixed || object.serial >= run.fixed.before) continue;
      const isCall =
        object.type === TYPES.frame && !(object instanceof Scope) && !(object as Frame).scope.code.isGenerator;
      if (isCall || written.includes(object)) continue;
      if (!run.fixed.originals.has(object)) run.fixed.originals.set(object, entry[1]);
      written = [...written, object].sort((a, b) => a.serial - b.serial);
    }
    const { key, values, orders, cut } = guesses
      ? this.keys.keyOf(frame, [run.modules, run.files], run.fixed, written, guesses)
      : NO_KEY;
    const site = frame.scope.code.instructions[
      (frame.data[FRAME.next] as number) - Number(waitsFor === 'line')
    ] as Instruction;
    const changes = heap.journal.map((entry) => [entry[0], entry[1], entry[0].data] as const);
    return {
      key,
      values,
      orders,
      cut,
      waitsFor,
      site,
      frame,
      parent,
      depth: (parent?.depth ?? 0) + 1,
      changes,
      run,
      written,
    };
  }

  private goTo(target: Paused | undefined): void {
    if (this.current === target) return;
    const redone: Paused[] = [];
    for (let from = this.current, to = target; from !== to; ) {
      if (from && from.depth >= (to?.depth ?? 0)) {
        for (const change of from.changes) change[0].data = change[1];
        from = from.parent;
      } else if (to) {
        redone.push(to);
        to = to.parent;
      }
    }
    for (const { changes } of redone.reverse()) for (const change of changes) change[0].data = change[2];
    this.current = target;
  }

  /** Now and then it notes the whole state at a backward jump, and watches for that to come round again. */
  private loopWatcher({ modules, files }: Run): LoopWatcher {
    let gap = LOOP_WATCH.after;
    let due = heap.steps - gap;
    let passes = 0;
    let noted: { key: string; frame: Frame; next: PyValue | undefined; rolls: number } | undefined;
    return (frame) => {
      const isDue = heap.steps < due;
      const next = frame.data[FRAME.next];
      if (
        !isDue &&
        (noted?.frame.scope.code !== frame.scope.code || noted.next !== next || passes++ > LOOP_WATCH.passes)
      )
        return;
      const { key } = this.keys.keyOf(frame, [modules, files]);
      heap.spend(key.length >> 2);
      // A large state is slow to note, so it is watched for fewer passes.
      passes += key.length >> 9;
      const rolls = outside.rolls.length;
      if (noted?.key === key && noted.rolls === rolls) throw new Endless(nearestWhile(frame));
      if (!isDue) return;
      gap *= 8;
      [noted, due, passes] = [{ key, frame, next, rolls }, heap.steps - gap, 0];
    };
  }
}

const NO_KEY: Keyed = { key: '', values: [], orders: [], cut: undefined };

class Endless {
  constructor(readonly at: Location | undefined) {}
}

/** The nearest `while` around where the program is, since a `for` always ends. */
function nearestWhile(top: Frame): Location | undefined {
  for (let frame: Frame | null = top; frame; frame = frame.data[FRAME.caller] as Frame | null) {
    const at = frame.data[FRAME.next] as number;
    const { instructions, whiles } = frame.scope.code;
    const loop = whiles.findLast(({ from, to }) => from.at <= at && at <= to.at);
    if (loop) return locationOf(instructions[loop.from.at]);
  }
  return undefined;
}

function crashOf(raised: Raised): TurnEnd {
  const { exception, at } = raised;
  const message = (): string => {
    try {
      const text = showing(() => str(exception));
      return (text instanceof Concealed ? text.value : text) as string;
    } catch (thrown) {
      if (thrown instanceof Raised || thrown instanceof Unsupported || thrown instanceof Exhausted) return '';
      throw thrown;
    }
  };
  if (!isRaised(raised, 'SystemExit'))
    return { end: 'crashed', exception: exception.type.name, message: message(), at };
  // `exit("Goodbye")` prints its words, to standard error.
  const [words] = (getAttribute(exception, 'args') as HeapObject).data;
  if (words !== undefined && words !== null && typeof words !== 'number' && typeof words !== 'boolean')
    outside.output += `${message()}\n`;
  return { end: 'finished' };
}
