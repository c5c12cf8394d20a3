/** Compiles a file's statements. `expressions.ts` has the rest. */
import { parse } from '../syntax/parse.js';
import {
  type Block,
  type Expression,
  everyNode,
  type Pattern,
  type Statement,
  type StatementOf,
  type TreeNode,
} from '../syntax/tree.js';
import { Code, type Label, Op } from './code.js';
import { Emitter, namesBoundBy, type Unit } from './emitter.js';
import { assign, expression, functionOf, helper, placeOf } from './expressions.js';
import { isDelay, isTypewriter } from './shortcuts.js';

/** Compiles a module. Throws a `PythonSyntaxError`. `file` is absent for a module of the library. */
export function compile(text: string, name: string, file: string | undefined): Code {
  const body = parse(text);
  let nodes: readonly TreeNode[] | undefined;
  const unit: Unit = {
    text,
    package: file?.endsWith('/__init__.py') ? name : name.replace(/\.?\w+$/, ''),
    nodes: () => (nodes ??= everyNode(body)),
    skipsAnnotations: body.some((node) => node.kind === 'import-from' && node.module === '__future__'),
    isTyped: (operand) => isTyped(operand, unit.nodes()),
  };
  const out = new Emitter(new Code('module', name, file), unit, undefined, body);
  out.code.slotFor('__name__');
  out.code.starsSlot = out.code.slotFor('.stars');
  if (text.includes('__doc__')) {
    const first = body[0]?.kind === 'expression' ? body[0].value : undefined;
    out.emit(Op.Constant, 0, first?.kind === 'constant' && typeof first.value === 'string' ? first.value : null);
    out.variable(Op.Store, '__doc__');
  }
  block(out, body);
  return out.finish();
}

/** Whether an expression is `input()` or a piece of it, or a variable that is only ever given such text or an empty one. */
function isTyped(operand: Expression, nodes: readonly TreeNode[], followed: readonly string[] = []): boolean {
  if (operand.kind === 'tuple') return operand.items.every((item) => isTyped(item, nodes, followed));
  if (operand.kind === 'subscript') return isTyped(operand.base, nodes, followed);
  if (operand.kind === 'call') {
    const { callee } = operand;
    const isTextMethod =
      callee.kind === 'attribute' && /^(lower|upper|title|capitalize|casefold|[lr]?strip|split)$/.test(callee.name);
    return isTextMethod ? isTyped(callee.base, nodes, followed) : callee.kind === 'name' && callee.name === 'input';
  }
  if (operand.kind !== 'name') return followed.length > 0 && operand.kind === 'constant' && !operand.value;
  if (followed.includes(operand.name)) return true;
  const isParameter = (node: TreeNode): boolean =>
    'parameters' in node && node.parameters.some(({ name }) => name === operand.name);
  const bindings = nodes.filter((node) => namesBoundBy(node).includes(operand.name) || isParameter(node));
  return (
    bindings.length > 0 &&
    bindings.every((node) => node.kind === 'assign' && isTyped(node.value, nodes, [...followed, operand.name]))
  );
}

/** `a.b.c` is imported after `a` and `a.b`, and is left on the stack. */
function importWithPackages(out: Emitter, name: string): void {
  for (const { index } of name.matchAll(/(?<=\w)\./g))
    [Op.Import, Op.Pop].map((op) => out.emit(op, 0, name.slice(0, index)));
  out.emit(Op.Import, 0, name);
}

/** The whole name for one such as `..rooms`, which is relative to a package. Outside any, it names no module. */
export function absoluteName(module: string, within: string): string {
  const [, dots = '', rest] = /^(\.*)(.*)$/.exec(module) ?? [];
  const parts = within.split('.').filter(Boolean);
  if (dots === '' || dots.length > parts.length) return module;
  return [...parts.slice(0, parts.length + 1 - dots.length), rest].filter(Boolean).join('.');
}

export function block(out: Emitter, body: Block): void {
  for (const each of body) {
    out.line = each.line;
    statement(out, each);
  }
}

function statement(out: Emitter, node: Statement): unknown {
  switch (node.kind) {
    case 'expression':
      if (node.value.kind === 'constant') return;
      if (node.value.kind === 'yield-from') return yieldAll(out, node.value.value);
      expression(out, node.value);
      return out.emit(Op.Pop);
    case 'assign':
      expression(out, node.value);
      for (const [at, target] of node.targets.entries()) {
        if (at < node.targets.length - 1) out.emit(Op.Copy, 1);
        assign(out, target);
      }
      return;
    case 'augmented':
      return augmented(out, node);
    case 'annotated':
      return annotated(out, node);
    case 'delete':
      for (const target of node.targets) remove(out, target);
      return;
    case 'return':
      return leaveFunction(out, node.value);
    case 'raise':
      if (node.value) expression(out, node.value);
      else if (out.handling === undefined) out.emit(Op.Unsupported, 0, '"raise" alone, outside "except"');
      else out.emit(Op.Load, out.handling);
      if (node.cause) block(out, [{ ...node, kind: 'expression', value: node.cause }]);
      return out.emit(Op.Raise);
    case 'assert': {
      expression(out, node.test);
      const passed = out.jump(Op.JumpIfTrue);
      helper(out, 'assertion', ...(node.message ? [node.message] : []));
      out.emit(Op.Raise);
      return out.place(passed);
    }
    case 'import':
      for (const { name, as } of node.names) {
        const [top = name] = name.split('.');
        importWithPackages(out, name);
        if (as === undefined && top !== name) [Op.Pop, Op.Import].map((op) => out.emit(op, 0, top));
        out.variable(Op.Store, as ?? top);
      }
      return;
    case 'import-from':
      for (const { name, as } of node.names) {
        importWithPackages(out, absoluteName(node.module, out.unit.package));
        out.emit(name === '*' ? Op.ImportAll : Op.ImportName, 0, name);
        if (name !== '*') out.variable(Op.Store, as ?? name);
      }
      return;
    case 'if':
    case 'while':
      return conditional(out, node);
    case 'for': {
      if (isDelay(node)) helper(out, 'lastOfRange', node.source);
      else if (isTypewriter(node, out.unit)) helper(out, 'piecesOfText', node.source);
      else expression(out, node.source);
      out.line = node.line;
      const pass = (): void => {
        assign(out, node.target);
        block(out, node.body);
      };
      return out.loop(pass, undefined, () => block(out, node.otherwise));
    }
    case 'break':
    case 'continue': {
      const at = out.enclosures.findLastIndex(({ next }) => next);
      const { next, end } = out.enclosures[at] ?? {};
      return out.leaveTo(node.kind === 'break' ? at : at + 1, () =>
        out.jump(Op.Jump, node.kind === 'break' ? end : next),
      );
    }
    case 'try':
      if (node.cleanup.length === 0) return handled(out, node);
      return protect(
        out,
        () => handled(out, node),
        () => block(out, node.cleanup),
      );
    case 'with':
      return managed(out, node);
    case 'match':
      return matching(out, node);
    case 'def':
    case 'class':
      for (const decorator of node.decorators) expression(out, decorator);
      if (node.kind === 'class') classOf(out, node);
      else functionOf(out, node.name, node.parameters, node.body, (inner) => block(inner, node.body), node.returns);
      for (const _ of node.decorators) out.emit(Op.Call, 1);
      return out.variable(Op.Store, node.name);
    case 'unsupported':
      return out.emit(Op.Unsupported, 0, node.feature);
    default:
      return;
  }
}

function yieldAll(out: Emitter, source: Expression): void {
  expression(out, source);
  out.loop(() => [Op.Yield, Op.Pop].map((op) => out.emit(op)));
}

function augmented(out: Emitter, { target, operator, value, line }: StatementOf<'augmented'>): void {
  const place = placeOf(out, target);
  if (place.depth > 0) out.emit(Op.Copy, place.depth);
  place.emit('load');
  expression(out, value);
  out.line = line;
  out.emit(Op.Binary, 1, operator);
  if (place.depth > 0) out.emit(Op.Sink, place.depth);
  place.emit('store');
}

function annotated(out: Emitter, { target, annotation, value }: StatementOf<'annotated'>): void {
  if (value) {
    expression(out, value);
    assign(out, target);
  }
  if (out.code.kind === 'function') return;
  out.annotation(annotation);
  if (out.code.kind !== 'class' || target.kind !== 'name') return;
  out.emit(Op.Load, out.code.slotFor('__annotations__'));
  out.emit(Op.Constant, 0, out.mangled(target.name));
  out.emit(Op.Constant, 0, out.unit.text.slice(annotation.from, annotation.to));
  out.emit(Op.Build, 2, 'tuple');
  out.emit(Op.Extend);
  out.emit(Op.Pop);
}

function remove(out: Emitter, target: Expression): void {
  if (target.kind !== 'tuple' && target.kind !== 'list') placeOf(out, target).emit('delete');
  else for (const item of target.items) remove(out, item);
}

function leaveFunction(out: Emitter, value: Expression | undefined): void {
  if (value) expression(out, value);
  else out.emit(Op.Constant, 0, null);
  const kept = out.enclosures.every(({ next }) => next) ? undefined : out.temporary();
  if (kept) out.emit(Op.Store, kept);
  out.leaveTo(0, () => {
    if (kept) out.emit(Op.Load, kept);
    out.emit(Op.Return);
  });
}

function conditional(out: Emitter, { kind, test, body, otherwise, line }: StatementOf<'if' | 'while'>): void {
  const [next, end] = [out.place(), { at: -1 }];
  if (kind === 'while') out.code.whiles.push({ from: next, to: end });
  expression(out, test);
  const failed = out.jump(Op.JumpIfFalse);
  if (kind === 'while') out.emit(Op.Pass);
  if (kind === 'if') block(out, body);
  else out.within({ leave: () => undefined, next, end }, () => block(out, body));
  out.line = line;
  if (kind === 'while' || otherwise.length > 0) out.jump(Op.Jump, kind === 'while' ? next : end);
  out.place(failed);
  block(out, otherwise);
  out.place(end);
}

/** Writes a block, and `cleanup` on every way out of it. `onException` may end by jumping to its label, to drop the exception. */
function protect(
  out: Emitter,
  write: () => void,
  cleanup: () => void,
  onException: (slot: number, end: Label) => void = cleanup,
): void {
  const [handler, slot] = [{ at: -1 }, out.temporary()];
  out.within({ leave: cleanup }, write, handler);
  cleanup();
  const end = out.jump(Op.Jump);
  out.place(handler);
  out.emit(Op.Store, slot);
  onException(slot, end);
  out.emit(Op.Load, slot);
  out.emit(Op.Raise);
  out.place(end);
}

function handled(out: Emitter, { body, handlers, otherwise }: StatementOf<'try'>): void {
  const [handler, slot, outer] = [{ at: -1 }, out.temporary(), out.handling];
  out.within({ leave: () => undefined }, () => block(out, body), handler);
  block(out, otherwise);
  const end = out.jump(Op.Jump);
  out.place(handler);
  out.emit(Op.Store, slot);
  out.handling = slot;
  for (const { type, name, body, line } of handlers) {
    const next = { at: -1 };
    out.line = line;
    if (type) {
      helper(out, 'catches', slot, type);
      out.jump(Op.JumpIfFalse, next);
    }
    if (name === undefined) block(out, body);
    else {
      out.emit(Op.Load, slot);
      out.variable(Op.Store, name);
      const forget = (): void => {
        out.emit(Op.Constant, 0, null);
        for (const op of [Op.Store, Op.Delete] as const) out.variable(op, name);
      };
      protect(out, () => block(out, body), forget);
    }
    out.emit(Op.Clear, slot);
    out.jump(Op.Jump, end);
    out.place(next);
  }
  out.handling = outer;
  out.emit(Op.Load, slot);
  out.emit(Op.Raise);
  out.place(end);
}

function managed(out: Emitter, { manager, target, body }: StatementOf<'with'>): void {
  const slot = out.temporary();
  expression(out, manager);
  out.emit(Op.Store, slot);
  helper(out, 'enter', slot);
  if (target) assign(out, target);
  else out.emit(Op.Pop);
  const exit = (): void => {
    out.line = manager.line;
    helper(out, 'exit', slot);
    out.emit(Op.Pop);
  };
  const exitWith = (exception: number, end: Label): void => {
    out.line = manager.line;
    helper(out, 'exit', slot, exception);
    out.jump(Op.JumpIfTrue, end);
  };
  protect(out, () => block(out, body), exit, exitWith);
}

function matching(out: Emitter, { subject, cases }: StatementOf<'match'>): void {
  const end = { at: -1 };
  expression(out, subject);
  const slot = out.emit(Op.Store, out.temporary()).a;
  for (const each of cases) {
    const failed = { at: -1 };
    match(out, each.pattern, slot, failed);
    if (each.guard) {
      expression(out, each.guard);
      out.jump(Op.JumpIfFalse, failed);
    }
    block(out, each.body);
    out.jump(Op.Jump, end);
    out.place(failed);
  }
  out.place(end);
}

/** Tests the variable at `slot` against a pattern. Names are bound only once the whole of it has matched. */
function match(out: Emitter, whole: Pattern, subject: number, failure: Label): void {
  const kept = new Map<string, number>();
  const bind = (name: string | undefined, slot: number): void => {
    if (name === undefined) return;
    kept.set(name, kept.get(name) ?? out.temporary());
    out.emit(Op.Load, slot);
    out.emit(Op.Store, kept.get(name));
  };
  /** A helper has left a tuple of the parts, or `False`. */
  const matchParts = (patterns: readonly Pattern[], failed: Label): void => {
    const parts = out.emit(Op.Store, out.temporary()).a;
    out.emit(Op.Load, parts);
    out.emit(Op.Constant, 0, false);
    out.emit(Op.Compare, 0, 'is');
    out.jump(Op.JumpIfTrue, failed);
    out.emit(Op.Load, parts);
    out.emit(Op.Unpack, patterns.length, undefined, -1);
    const slots = patterns.map(() => out.emit(Op.Store, out.temporary()).a);
    for (const [at, part] of patterns.entries()) test(part, slots[at] as number, failed);
  };
  const test = (pattern: Pattern, slot: number, failed: Label): void => {
    out.line = pattern.line;
    const constant = (value: number | string): Expression => ({ ...pattern, kind: 'constant', value });
    const row = (items: readonly Expression[]): Expression => ({ ...pattern, kind: 'tuple', items });
    if (pattern.kind === 'value') {
      const { value } = pattern;
      out.emit(Op.Load, slot);
      expression(out, value);
      out.emit(
        Op.Compare,
        0,
        value.kind === 'constant' && (value.value === null || typeof value.value === 'boolean') ? 'is' : '==',
      );
      out.jump(Op.JumpIfFalse, failed);
    } else if (pattern.kind === 'capture' || pattern.kind === 'star') {
      if (pattern.kind === 'capture' && pattern.pattern) test(pattern.pattern, slot, failed);
      bind(pattern.name, slot);
    } else if (pattern.kind === 'alternatives') {
      const matched = { at: -1 };
      for (const each of pattern.patterns) {
        const next = { at: -1 };
        test(each, slot, next);
        out.jump(Op.Jump, matched);
        out.place(next);
      }
      out.jump(Op.Jump, failed);
      out.place(matched);
    } else if (pattern.kind === 'mapping') {
      helper(out, 'matchMapping', slot, row(pattern.keys));
      matchParts(
        [...pattern.patterns, { ...pattern, kind: 'star', ...(pattern.rest && { name: pattern.rest }) }],
        failed,
      );
    } else {
      const { patterns } = pattern;
      const star = patterns.findIndex(({ kind }) => kind === 'star');
      if (pattern.kind === 'instance')
        helper(out, 'matchInstance', slot, pattern.type, constant(patterns.length), row(pattern.names.map(constant)));
      else helper(out, 'matchSequence', slot, constant(patterns.length), constant(star));
      matchParts(patterns, failed);
    }
  };
  test(whole, subject, failure);
  for (const [name, slot] of kept) {
    out.emit(Op.Load, slot);
    out.variable(Op.Store, name);
  }
}

function classOf(out: Emitter, { name, bases, keywords, body, line }: StatementOf<'class'>): void {
  const isPlain = ({ name, value }: (typeof keywords)[number]): boolean =>
    name === 'metaclass' && out.unit.text.slice(value.from, value.to).endsWith('ABCMeta');
  if (!keywords.every(isPlain)) out.emit(Op.Unsupported, 0, 'keywords in a class statement');
  for (const base of bases) expression(out, base);
  const inner = new Emitter(new Code('class', name, out.code.file), out.unit, out, body);
  inner.code.slotFor('.class');
  if (body.some(({ kind }) => kind === 'annotated')) {
    inner.emit(Op.Build, 0, 'dict');
    inner.emit(Op.Store, inner.code.slotFor('__annotations__'));
  }
  block(inner, body);
  out.line = line;
  out.emit(Op.ClassBody, 0, inner.finish());
  out.emit(Op.Class, bases.length);
}
