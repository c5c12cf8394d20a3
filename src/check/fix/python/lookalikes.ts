/** Proposes edits to code that runs, and reads as if it were right, but means something else to Python. */

import type { TreeNode } from '../../../python/syntax/tree.js';
import { asks, type Code, type NodeOf, type Proposal, textOf } from './code.js';

/** One edit for each kind of lookalike in a file. */
export function lookalikes(code: Code): Proposal[] {
  return [uncalledMethod, bareChoices, impossibleDenials, typedNumbers, turnedSigns, idleTests].flatMap((propose) =>
    propose(code),
  );
}

/** `input().lower`, with no brackets. */
export function uncalledMethod(code: Code): Proposal[] {
  const uncalled = code.all('attribute').filter((node) => {
    const [outer] = code.around(node);
    return (
      /^(lower|upper|title|capitalize|strip|split)$/.test(node.name) &&
      !(outer?.kind === 'call' && outer.callee === node)
    );
  });
  return code.change(uncalled.slice(0, 1), (node) => `${code.quote(node)}()`);
}

/** `room == 'Hall'` as a statement: on one line, or else on all. */
export function idleTests(code: Code, line?: number): Proposal[] {
  const tests = code
    .all('expression')
    .flatMap(({ value }) => (isTest(value, '==') && value.line === (line ?? value.line) ? [value] : []));
  return code.change(tests, (test) => code.quote(test).replace(left(code, test), (target) => target.slice(0, -1)));
}

/** `way == 'n' or 'north'`, which always holds. */
function bareChoices(code: Code): Proposal[] {
  const wanted = new Map<TreeNode, string>();
  for (const { operands } of code.all('or')) {
    const [first] = operands;
    if (!isTest(first, '==') || asks(first)) continue;
    for (const each of operands.filter((node) => textOf(node) !== undefined))
      wanted.set(each, `${left(code, first)} ${code.quote(each)}`);
  }
  return code.change([...wanted.keys()], (node) => wanted.get(node) ?? '');
}

/** `way != 'n' or way != 's'`, which always holds too. */
function impossibleDenials(code: Code): Proposal[] {
  const gaps = code.all('or').flatMap(({ operands }) => {
    const sides = new Set(operands.map((node) => isTest(node, '!=') && left(code, node)));
    if (sides.size > 1 || sides.has(false)) return [];
    return operands.slice(0, -1).map(({ to, line }) => {
      const from = code.text.indexOf('or', to);
      return { from, to: from + 'or'.length, line };
    });
  });
  return code.change(gaps, () => 'and');
}

/** `choice == 1`, where `choice` is what `input()` gave, and `choice == '1'`, where that went through `int()`. */
function typedNumbers(code: Code): Proposal[] {
  const sources = (name: string): TreeNode[] =>
    code.all('assign').flatMap(({ targets: [target], value }) => (target && code.quote(target) === name ? value : []));
  const isNumber = (source: TreeNode): boolean => code.quote(source).startsWith('int(');
  const numbers = code.all('compare').flatMap((test) => {
    const [name, number] = test.operands;
    if (!name || number?.kind !== 'constant' || !/^\d+$/.test(String(number.value))) return [];
    const own = sources(code.quote(name)).filter(asks);
    const isUnlike = (source: TreeNode): boolean => isNumber(source) === (textOf(number) !== undefined);
    return isTest(test, '==') && own.length > 0 && own.every(isUnlike) ? [number] : [];
  });
  return code.change(numbers, (node) => textOf(node) ?? code.literal(code.quote(node)));
}

/** `gold =+ 5`. */
function turnedSigns(code: Code): Proposal[] {
  const signs = code
    .all('assign')
    .map(({ value: { from, line } }) => ({ from: from - 1, to: from + 1, line }))
    .filter(({ from, to }) => /^=[+-] $/.test(code.text.slice(from, to + 1)));
  return code.change(signs, (sign) => `${code.text[sign.to - 1]}=`);
}

function isTest(node: TreeNode | undefined, operator: string): node is NodeOf<'compare'> {
  return node?.kind === 'compare' && node.operators.join() === operator;
}

/** A test of two values, up to the end of its sign. */
function left(code: Code, { from, operands: [first], operators: [sign = '=='] }: NodeOf<'compare'>): string {
  return code.text.slice(from, code.text.indexOf(sign, first?.to) + sign.length);
}
