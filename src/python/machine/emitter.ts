/** Writes the instructions of one scope, and knows which scope each name belongs to. */
import { childrenOf, type Expression, type TreeNode } from '../syntax/tree.js';
import { type Code, type Instruction, type Label, type Loop, Op } from './code.js';
import { Unsupported } from './heap.js';

/** Each `finally` is written out again for every way out of it, so nested ones could grow without end. */
const MOST_INSTRUCTIONS = 500_000;

/** What must be done on the way out of a block by `break`, `continue` or `return`. */
export interface Enclosure {
  /** The handler outside the block. */
  readonly handler: Label | undefined;
  readonly leave: () => void;
  /** Set on a loop. */
  readonly next?: Label;
  readonly end?: Label;
}

/** The file that is being compiled. */
export interface Unit {
  readonly text: string;
  /** The dotted name of the package that it is in, or is. */
  readonly package: string;
  readonly nodes: () => readonly TreeNode[];
  readonly skipsAnnotations: boolean;
  /** Whether an expression is sure to be text that was typed, and so is not the very object that a literal is. */
  readonly isTyped: (expression: Expression) => boolean;
}

export class Emitter {
  line = 1;
  handler: Label | undefined;
  enclosures: Enclosure[] = [];
  /** The variable that holds the exception that is being handled. */
  handling: number | undefined;
  /** The variables of the comprehensions that are being written, by name. */
  comprehended = new Map<string, number>();
  readonly declared = new Map<string, 'global' | 'nonlocal'>();
  private readonly jumps: [Instruction, Label][] = [];

  constructor(
    readonly code: Code,
    readonly unit: Unit,
    readonly outer?: Emitter,
    body: readonly TreeNode[] = [],
  ) {
    for (const { name } of code.parameters) code.stored.add(code.slotFor(this.mangled(name)));
    const nodes = nodesOfScope(body);
    for (const node of nodes) {
      if (node.kind === 'global' || node.kind === 'nonlocal')
        for (const name of node.names) this.declared.set(this.mangled(name), node.kind);
      if (node.kind === 'yield' || node.kind === 'yield-from') code.isGenerator = true;
    }
    for (const name of nodes.flatMap(namesBoundBy))
      if (!this.declared.has(this.mangled(name))) code.slotFor(this.mangled(name));
  }

  emit(op: Op, a = 0, value?: unknown, b = 0): Instruction {
    const instruction = { op, a, b, value, line: this.line, handler: this.handler, code: this.code };
    if (this.code.instructions.push(instruction) > MOST_INSTRUCTIONS) throw new Unsupported('so long a program');
    return instruction;
  }

  jump(op: Op, label: Label = { at: -1 }, value?: unknown): Label {
    this.jumps.push([this.emit(op, 0, value), label]);
    return label;
  }

  /** Puts a label at the next instruction. */
  place(label: Label = { at: -1 }): Label {
    label.at = this.code.instructions.length;
    return label;
  }

  /** Returns `None` at the end, and points each jump at its label. */
  finish(): Code {
    this.emit(Op.Constant, 0, null);
    this.emit(Op.Return);
    for (const [instruction, { at }] of this.jumps) instruction.a = at;
    return this.code;
  }

  /** A variable of the compiler's own. */
  temporary(): number {
    const slot = this.code.slotFor(`.${this.code.names.length}`);
    this.code.stored.add(slot);
    return slot;
  }

  /** Inside a class, `__name` is short for `_Class__name`. */
  mangled(name: string): string {
    if (!name.startsWith('__') || name.endsWith('__')) return name;
    return this.code.kind === 'class'
      ? `_${this.code.name.replace(/^_+/, '')}${name}`
      : (this.outer?.mangled(name) ?? name);
  }

  /** Loads, stores or deletes a variable. */
  variable(op: Op.Load | Op.Store | Op.Delete, written: string): void {
    const name = this.mangled(written);
    const own = this.code.kind === 'class' && this.comprehended.size === 0 ? this.code.slots.get(name) : undefined;
    if (own !== undefined) this.emit(op === Op.Load ? Op.LoadIfSet : op, own);
    if (own !== undefined && op !== Op.Load) return;
    let isGlobal = false;
    let depth = 0;
    for (let scope: Emitter = this; ; scope = scope.outer as Emitter, depth++) {
      const { code, declared, comprehended } = scope;
      const local = isGlobal
        ? undefined
        : (comprehended.get(name) ?? (code.kind === 'function' ? code.slots.get(name) : undefined));
      isGlobal ||= declared.get(name) === 'global';
      if (local === undefined && code.kind !== 'module') continue;
      const { a } = this.emit(op, local ?? code.slotFor(name), undefined, depth);
      if (depth > 0) code.shared.add(a);
      if (op === Op.Store) code.stored.add(a);
      return;
    }
  }

  /** Looks up the names in an annotation, which is all that one can go wrong by in a beginner's program. */
  annotation(annotation: Expression): void {
    for (const node of this.unit.skipsAnnotations ? [] : nodesOfScope([annotation])) {
      if (node.kind !== 'name') continue;
      this.line = node.line;
      this.variable(Op.Load, node.name);
      this.emit(Op.Pop);
    }
  }

  /** Writes a loop over the value on the stack. `pass` stores the item and does the rest, and `otherwise` follows a full run. */
  loop(pass: () => void, result?: number, otherwise?: () => void): void {
    const loop: Loop = { iterator: this.temporary(), result, assigned: new Map() };
    const [done, end] = [{ at: -1 }, { at: -1 }];
    this.emit(Op.StartLoop, 0, loop);
    const next = this.place();
    this.jump(Op.NextPass, done, loop);
    this.within({ leave: () => this.emit(Op.LeaveLoop, 0, loop), next, end }, pass);
    this.jump(Op.Jump, next);
    noteAssignments(loop, this.code.instructions.slice(next.at));
    this.place(done);
    otherwise?.();
    this.place(end);
  }

  /** Writes a block that must be left in good order, and whose exceptions go to `handler`. */
  within(enclosure: Omit<Enclosure, 'handler'>, write: () => void, handler = this.handler): void {
    const outer = this.handler;
    this.enclosures.push({ ...enclosure, handler: outer });
    this.handler = handler;
    write();
    this.handler = outer;
    this.enclosures.pop();
  }

  /** Leaves all but the first `kept` enclosures, and then does `last`. */
  leaveTo(kept: number, last: () => void): void {
    const { enclosures, handler } = this;
    for (let at = enclosures.length - 1; at >= kept; at--) {
      const enclosure = enclosures[at] as Enclosure;
      [this.enclosures, this.handler] = [enclosures.slice(0, at), enclosure.handler];
      enclosure.leave();
    }
    last();
    [this.enclosures, this.handler] = [enclosures, handler];
  }
}

/**
 * A variable that a loop only raises a flag in, or only adds a fixed whole number to, ends the same in
 * any order. One that it only adds to keeps its type.
 */
function noteAssignments({ assigned }: Loop, body: readonly Instruction[]): void {
  const stores = new Map<number, number[]>();
  const loads = new Map<number, number>();
  for (const [at, { op, a, b, value }] of body.entries()) {
    if (op === Op.StartLoop) assigned.set((value as Loop).iterator, 'value');
    if (b === 0 && (op === Op.Load || op === Op.LoadIfSet)) loads.set(a, (loads.get(a) ?? 0) + 1);
    if (b === 0 && op === Op.Store) stores.set(a, [...(stores.get(a) ?? []), at]);
  }
  for (const [slot, places] of stores) {
    const isAddition = (at: number): boolean =>
      body[at - 1]?.op === Op.Binary && body[at - 1]?.value === '+' && body[at - 1]?.a === 1;
    const isCount = (at: number): boolean =>
      isAddition(at) &&
      Number.isInteger(body[at - 2]?.value) &&
      body[at - 3]?.op === Op.Load &&
      body[at - 3]?.a === slot;
    const [first = 0] = places;
    const isFlag = places.length === 1 && !loads.has(slot) && body[first - 1]?.op === Op.Constant;
    // In `x = 1 if a else 2`, the constant before the store is not the only value that gets there.
    const hasOtherValue = places.some((at) =>
      [2, 3].some((back) => [Op.And, Op.Or, Op.Jump].includes(body[at - back]?.op as Op)),
    );
    const isSame = !hasOtherValue && (isFlag || (places.every(isCount) && loads.get(slot) === places.length));
    assigned.set(slot, isSame ? 'value' : places.every(isAddition) ? 'type' : 'nothing');
  }
}

/** The nodes that run in one scope: a nested function or class is listed, and its body is not. */
export function nodesOfScope(body: readonly TreeNode[], found: TreeNode[] = []): TreeNode[] {
  for (const node of body) {
    found.push(node);
    const isScope = node.kind === 'def' || node.kind === 'lambda' || node.kind === 'class';
    nodesOfScope(childrenOf(isScope ? { ...node, body: null } : node), found);
  }
  return found;
}

/** The names in what is assigned to. */
export function namesIn(target: Expression | undefined): string[] {
  if (target?.kind === 'name') return [target.name];
  if (target?.kind === 'starred') return namesIn(target.value);
  return target?.kind === 'tuple' || target?.kind === 'list' ? target.items.flatMap(namesIn) : [];
}

/** The names that a node makes local to its scope. */
export function namesBoundBy(node: TreeNode): string[] {
  if ('targets' in node) return node.targets.flatMap(namesIn);
  if ('target' in node) return namesIn(node.target);
  switch (node.kind) {
    case 'def':
    case 'class':
    case 'walrus':
    case 'capture':
    case 'star':
      return node.name === undefined ? [] : [node.name];
    case 'mapping':
      return node.rest === undefined ? [] : [node.rest];
    case 'try':
      return node.handlers.flatMap(({ name }) => name ?? []);
    case 'import':
    case 'import-from':
      return node.names.map(({ name, as }) => as ?? (name.split('.')[0] as string));
    default:
      return [];
  }
}
