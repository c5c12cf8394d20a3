/** Loops that games use to take up time. Each can be run in a few passes, with just the same effect. */
import {
  type Block,
  type Expression,
  everyNode,
  type Statement,
  type StatementOf,
  type TreeNode,
} from '../syntax/tree.js';
import { namesBoundBy, type Unit } from './emitter.js';

/** `for i in range(50000000): pass` */
export function isDelay({ target, body }: StatementOf<'for'>): boolean {
  return target.kind === 'name' && body.every(({ kind }) => kind === 'pass' || kind === 'continue');
}

/** A loop that prints a text letter by letter, and does nothing else but wait. */
export function isTypewriter({ target, body }: StatementOf<'for'>, unit: Unit): boolean {
  if (target.kind !== 'name') return false;
  const calls = body.flatMap((each) => (each.kind === 'expression' && each.value.kind === 'call' ? [each.value] : []));
  const isLetter = (node: TreeNode | undefined): boolean => node?.kind === 'name' && node.name === target.name;
  const isNamed = ({ from, to }: Expression, name: RegExp): boolean => name.test(unit.text.slice(from, to));
  const writes = calls.filter(({ callee, args, keywords }) => {
    const isBare =
      keywords.every(({ name, value }) => name !== 'file' && value.kind === 'constant') &&
      keywords.some(({ name, value }) => name === 'end' && value.kind === 'constant' && value.value === '');
    return args.length === 1 && isLetter(args[0]) && isNamed(callee, isBare ? /^print$/ : /^(sys\.)?stdout\.write$/);
  });
  const isIdle = (node: TreeNode): boolean =>
    node.kind === 'call'
      ? isNamed(node.callee, /^((time\.)?sleep|(sys\.)?stdout\.flush|random\.(random|uniform))$/)
      : ['name', 'attribute', 'constant', 'float', 'binary'].includes(node.kind) && !isLetter(node);
  // A longer wait after a full stop, which cannot fail unless the other wait does.
  const waitIn = ([only, other]: Block): string | undefined =>
    !other && only?.kind === 'expression' ? WAIT.exec(unit.text.slice(only.from, only.to))?.[1] : undefined;
  const isPause = (node: Statement): boolean =>
    node.kind === 'if' &&
    node.test.kind === 'compare' &&
    node.test.operators.every((operator) => operator === '==' || operator === 'in') &&
    node.test.operands.every((each, at) =>
      at === 0 ? isLetter(each) : each.kind === 'constant' && typeof each.value === 'string',
    ) &&
    waitIn(node.body) !== undefined &&
    waitIn(node.body) === waitIn(node.otherwise);
  if (calls.length + body.filter(isPause).length < body.length) return false;
  if (writes.length !== 1 || !everyNode(calls.filter((each) => each !== writes[0])).every(isIdle)) return false;
  return unit.nodes().every((node) => !rebindsLibrary(node));
}

const WAIT = /^((?:time\.)?sleep)\([\d.]{1,6}\)$/;
const LIBRARY = ['print', 'sys', 'stdout', 'time', 'sleep', 'random'];

/** Whether a node may make one of the library's names mean something else. */
function rebindsLibrary(node: TreeNode): boolean {
  if (node.kind === 'import') return node.names.some((alias) => LIBRARY.includes(alias.as ?? ''));
  if (node.kind === 'import-from')
    return (
      !LIBRARY.includes(node.module) && node.names.some(({ name, as = name }) => as === '*' || LIBRARY.includes(as))
    );
  const names = [...namesBoundBy(node), ...('parameters' in node ? node.parameters.map(({ name }) => name) : [])];
  return names.some((name) => LIBRARY.includes(name));
}
