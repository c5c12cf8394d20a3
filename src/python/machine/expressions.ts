/** Compiles expressions. Each leaves its value on the stack. */
import { type Expression, type ExpressionOf, everyNode, type Parameter, type TreeNode } from '../syntax/tree.js';
import { Code, Op } from './code.js';
import { Emitter, namesIn } from './emitter.js';
import type { HelperName } from './helpers.js';
import { ELLIPSIS, PyFloat } from './values.js';

/** A shorter string, such as a direction's letter, is no message. */
const SHORTEST_TEXT = 3;

export function expression(out: Emitter, node: Expression): unknown {
  const emit = (op: Op, operands: readonly (Expression | undefined)[], a = 0, value?: unknown): void => {
    for (const operand of operands) expression(out, operand ?? { ...node, kind: 'constant', value: null });
    out.line = node.line;
    out.emit(op, a, value);
  };
  switch (node.kind) {
    case 'constant': {
      const isText =
        typeof node.value === 'string' && node.value.length >= SHORTEST_TEXT && out.code.file !== undefined;
      return emit(isText ? Op.Text : Op.Constant, [], 0, node.value);
    }
    case 'float':
      return emit(Op.Constant, [], 0, new PyFloat(node.value));
    case 'ellipsis':
      return emit(Op.Constant, [], 0, ELLIPSIS);
    case 'name':
    case 'attribute':
    case 'subscript':
      return placeOf(out, node).emit('load');
    case 'joined':
      return emit(Op.Join, node.parts, node.parts.length);
    case 'field':
      return emit(Op.Format, [node.value, node.spec ?? { ...node, kind: 'constant', value: '' }], 0, node.conversion);
    case 'list':
    case 'tuple':
    case 'set':
      if (!node.items.some(isStarred)) return emit(Op.Build, node.items, node.items.length, node.kind);
      spread(out, node.items);
      return emit(Op.Helper, [], 1, node.kind);
    case 'dict':
      emit(Op.Build, [], 0, 'dict');
      for (const { key, value } of node.pairs)
        emit(Op.Extend, [key ? { ...key, kind: 'tuple', items: [key, value] } : value], Number(!key));
      return undefined;
    case 'comprehension':
      return comprehension(out, node);
    case 'slice':
      return emit(Op.Build, [node.lower, node.upper, node.step], 3, 'slice');
    case 'call':
      return call(out, node);
    case 'unary':
      return emit(Op.Unary, [node.operand], 0, node.operator);
    case 'binary':
      return emit(Op.Binary, [node.left, node.right], 0, node.operator);
    case 'and':
    case 'or': {
      const end = { at: -1 };
      for (const [at, operand] of node.operands.entries()) {
        if (at > 0) out.jump(node.kind === 'and' ? Op.And : Op.Or, end);
        expression(out, operand);
      }
      return void out.place(end);
    }
    case 'compare':
      return comparison(out, node);
    case 'conditional': {
      expression(out, node.test);
      const failed = out.jump(Op.JumpIfFalse);
      expression(out, node.whenTrue);
      const end = out.jump(Op.Jump);
      out.place(failed);
      expression(out, node.whenFalse);
      return void out.place(end);
    }
    case 'walrus':
      emit(Op.Copy, [node.value], 1);
      return out.variable(Op.Store, node.name);
    case 'lambda':
      return functionOf(out, '<lambda>', node.parameters, [node.body], (inner) => {
        expression(inner, node.body);
        inner.emit(Op.Return);
      });
    case 'yield':
      return emit(Op.Yield, [node.value]);
    default:
      return emit(Op.Unsupported, [], 0, 'feature' in node ? node.feature : `a "${node.kind}" here`);
  }
}

/** A string that is only compared or looked up is no message. */
function operand(out: Emitter, node: Expression): void {
  if (node.kind === 'constant') out.emit(Op.Constant, 0, node.value);
  else expression(out, node);
}

/** Calls a helper on variables, given by their slots, and expressions. */
export function helper(out: Emitter, name: HelperName, ...operands: readonly (Expression | number)[]): void {
  for (const operand of operands) {
    if (typeof operand === 'number') out.emit(Op.Load, operand);
    else expression(out, operand);
  }
  out.emit(Op.Helper, operands.length, name);
}

/** A variable, an attribute or an item, whose `depth` operands are on the stack. */
interface Place {
  readonly depth: number;
  emit(access: 'load' | 'store' | 'delete'): void;
}

/** Writes the operands of a place. */
export function placeOf(out: Emitter, node: Expression): Place {
  const operands = node.kind === 'attribute' ? [node.base] : node.kind === 'subscript' ? [node.base, node.key] : [];
  // Unlike a key, a base may be a message, as in `'You win, {}!'.format(name)`.
  for (const [at, each] of operands.entries()) (at === 0 ? expression : operand)(out, each);
  return {
    depth: operands.length,
    emit(access) {
      const pick = <Each>(load: Each, store: Each, remove: Each): Each => ({ load, store, delete: remove })[access];
      out.line = node.kind === 'attribute' ? node.nameLine : node.line;
      if (node.kind === 'name') out.variable(pick(Op.Load, Op.Store, Op.Delete), node.name);
      else if (node.kind === 'attribute')
        out.emit(pick(Op.GetAttribute, Op.SetAttribute, Op.DeleteAttribute), 0, out.mangled(node.name));
      else out.emit(pick(Op.GetItem, Op.SetItem, Op.DeleteItem));
    },
  };
}

/** Stores the value on the stack. */
export function assign(out: Emitter, target: Expression): void {
  if (target.kind !== 'tuple' && target.kind !== 'list') return void placeOf(out, target).emit('store');
  out.line = target.line;
  out.emit(Op.Unpack, target.items.length, undefined, target.items.findIndex(isStarred));
  for (const item of target.items) assign(out, isStarred(item) ? item.value : item);
}

function isStarred(node: Expression): node is ExpressionOf<'starred'> {
  return node.kind === 'starred';
}

/** Makes a list of items, of which some are starred. */
function spread(out: Emitter, items: readonly Expression[]): void {
  out.emit(Op.Build, 0, 'list');
  for (const item of items) {
    expression(out, isStarred(item) ? item.value : item);
    out.emit(Op.Extend, Number(isStarred(item)));
  }
}

function call(out: Emitter, node: ExpressionOf<'call'>): void {
  const { callee, args, keywords } = node;
  expression(out, callee);
  const line = callee.kind === 'attribute' ? callee.nameLine : node.line;
  if (
    callee.kind === 'name' &&
    callee.name === 'super' &&
    args.length === 0 &&
    out.outer?.code.kind === 'class' &&
    out.code.parameters.length > 0
  ) {
    out.emit(Op.Load, out.outer.code.slotFor('.class'), undefined, 1);
    out.emit(Op.Load, 1);
    out.emit(Op.Call, 2);
  } else if (args.some(isStarred) || keywords.some(({ name }) => name === undefined)) {
    spread(out, args);
    for (const { name, value } of keywords) {
      expression(
        out,
        name === undefined
          ? value
          : { ...value, kind: 'dict', pairs: [{ key: { ...value, kind: 'constant', value: name }, value }] },
      );
    }
    out.line = line;
    out.emit(Op.CallSpread, keywords.length);
  } else {
    for (const operand of [...args, ...keywords.map(({ value }) => value)]) expression(out, operand);
    out.line = line;
    out.emit(
      Op.Call,
      args.length + keywords.length,
      keywords.length > 0 ? keywords.map(({ name }) => name) : undefined,
    );
  }
}

/** In `a < b < c`, a copy of `b` waits under the first result. */
function comparison(out: Emitter, { operands, operators, line }: ExpressionOf<'compare'>): void {
  const failed = { at: -1 };
  operand(out, operands[0] as Expression);
  for (const [at, operator] of operators.entries()) {
    const isLast = at === operators.length - 1;
    operand(out, operands[at + 1] as Expression);
    out.line = line;
    if (!isLast) {
      out.emit(Op.Copy, 1);
      out.emit(Op.Sink, 2);
    }
    const pair = operands.slice(at, at + 2);
    const isTyped =
      operator.startsWith('is') &&
      pair.some((each) => each.kind === 'constant' && typeof each.value === 'string') &&
      pair.some(out.unit.isTyped);
    out.emit(Op.Compare, Number(isTyped), operator);
    if (!isLast) out.jump(Op.And, failed);
  }
  if (operators.length === 1) return;
  const end = out.jump(Op.Jump);
  out.place(failed);
  out.emit(Op.Sink, 1);
  out.emit(Op.Pop);
  out.place(end);
}

/** A generator is a function of its first source, as is one that makes closures. The others run in the scope that they stand in, with variables of their own. */
function comprehension(out: Emitter, { makes, element, clauses }: ExpressionOf<'comprehension'>): void {
  const loops = (scope: Emitter, emitItem: () => void, result?: number): void => {
    const outer = scope.comprehended;
    const names = clauses.flatMap(({ target }) => namesIn(target));
    scope.comprehended = new Map([...outer, ...names.map((name) => [scope.mangled(name), scope.temporary()] as const)]);
    const from = (at: number): void => {
      const clause = clauses[at];
      if (!clause) return void emitItem();
      if (at > 0) expression(scope, clause.source);
      scope.loop(() => {
        const skipped = { at: -1 };
        assign(scope, clause.target);
        for (const test of clause.tests) {
          expression(scope, test);
          scope.jump(Op.JumpIfFalse, skipped);
        }
        from(at + 1);
        scope.place(skipped);
      }, result);
    };
    from(0);
    scope.comprehended = outer;
  };

  const source = clauses[0]?.source as Expression;
  const makesClosures =
    (element.kind === 'comprehension' && element.makes === 'generator') ||
    everyNode([element]).some(({ kind }) => kind === 'lambda');
  if (makes === 'generator' || makesClosures) {
    functionOf(out, '<genexpr>', [{ name: '.source', kind: 'ordinary' }], [], (inner) => {
      inner.code.isGenerator = true;
      inner.line = source.line;
      inner.emit(Op.Load, 1);
      loops(inner, () => {
        expression(inner, element);
        for (const op of [Op.Yield, Op.Pop]) inner.emit(op);
      });
    });
    helper(out, 'iterate', source);
    out.emit(Op.Call, 1);
    if (makes !== 'generator') out.emit(Op.Helper, 1, makes);
    return;
  }
  expression(out, source);
  out.emit(Op.Build, 0, makes);
  const result = out.emit(Op.Store, out.temporary()).a;
  const add = (): void => {
    out.emit(Op.Load, result);
    expression(out, element);
    for (const op of [Op.Extend, Op.Pop]) out.emit(op);
  };
  loops(out, add, makes === 'dict' ? undefined : result);
  out.emit(Op.Load, result);
  out.emit(Op.Clear, result);
}

/** Makes a function, whose body `write` writes. */
export function functionOf(
  out: Emitter,
  name: string,
  parameters: readonly Parameter[],
  body: readonly TreeNode[],
  write: (inner: Emitter) => void,
  returns?: Expression,
): void {
  const { line } = out;
  for (const { fallback } of parameters) if (fallback) expression(out, fallback);
  for (const annotation of [...parameters.map((each) => each.annotation), returns])
    if (annotation) out.annotation(annotation);
  const inner = new Emitter(new Code('function', name, out.code.file, parameters), out.unit, out, body);
  inner.line = line;
  write(inner);
  out.line = line;
  const hasAttributes = out.code.file !== undefined && out.unit.text.includes(`${name}.`);
  out.emit(Op.Function, parameters.filter(({ fallback }) => fallback).length, inner.finish(), Number(hasAttributes));
}
