/** Proposes tests that keep a short command, or a key that is not there, from the line that it crashes. */

import type { TreeNode } from '../../../python/syntax/tree.js';
import { asks, type Code, insertAt, type Proposal, replace, textOf } from './code.js';

const STATEMENTS = ['expression', 'assign', 'augmented', 'delete', 'return', 'if', 'while', 'for', 'match'];

/** When a value is fit to be used, when it is not, and what to tell the player then. */
type Guard = { readonly fits: string; readonly fails: string; readonly refusal: string };

/** For `words[1]` and `verb, noun = line.split()`. */
export function lengthGuards(code: Code, line: number): Proposal[] {
  const refusal = `print(${code.literal('Please type a whole command.')})`;
  const indexes = code.all('subscript').flatMap((node) => {
    const index = node.key.kind === 'unary' ? 0 : node.key.kind === 'constant' && node.key.value;
    if (node.line !== line || typeof index !== 'number' || asks(node)) return [];
    const length = `len(${code.quote(node.base)})`;
    return [{ node, index, fits: `${length} > ${index}`, fails: `${length} < ${index + 1}`, refusal }];
  });
  const unpacking = code.all('assign').flatMap((node): Proposal[] => {
    const [names] = node.targets;
    if (node.line !== line || names?.kind !== 'tuple') return [];
    const words = ['words', 'typed_words'].find((name) => !code.all('name').some((each) => each.name === name));
    const count = names.items.filter(({ kind }) => kind !== 'starred').length;
    const test = `if len(${words}) ${count < names.items.length ? '<' : '!='} ${count}:`;
    const lines = [`${words} = ${code.quote(node.value)}`, test, code.step + refusal, `${code.step}continue`];
    const summary = `before line ${line}, keep the words in a list, and ask again ${test.slice(0, -1)}`;
    return words ? [{ summary, patch: [code.above(node, lines), replace(node.value, words)], guard: 'refuses' }] : [];
  });
  return [...indexes.sort((a, b) => b.index - a.index).flatMap((each) => guarded(code, each.node, each)), ...unpacking];
}

/** For `room['item']` and `exits[way]`. A key that no dictionary has needs more than a guard, unless the player made it up. */
export function keyGuards(code: Code, line: number, missing: string, typed: readonly string[]): Proposal[] {
  const pairs = code.all('dict').flatMap((dict) => dict.pairs);
  const isKey = pairs.some(({ key }) => textOf(key) === missing);
  const isTyped = typed.some((each) => each.toLowerCase().includes(missing.toLowerCase()));
  if (!isKey && (!isTyped || code.strings(missing).length > 0)) return [];
  return code.all('subscript').flatMap((node) => {
    if (node.line !== line || asks(node) || (node.key.kind === 'constant' && textOf(node.key) !== missing)) return [];
    const [key, dict] = [code.quote(node.key), code.quote(node.base)];
    const refusal = `print(${code.literal('You cannot do that here.')})`;
    return guarded(code, node, { fits: `${key} in ${dict}`, fails: `${key} not in ${dict}`, refusal }, true);
  });
}

/** Each guard stands right at the use, so that it turns away only what would have crashed. */
function guarded(code: Code, use: TreeNode, { fits, fails, refusal }: Guard, isKey = false): Proposal[] {
  const around = code.around(use);
  const statement = around.find(({ kind }) => STATEMENTS.includes(kind));
  if (!statement) return [];
  const inner = around.slice(0, around.indexOf(statement));
  const proposals: Proposal[] = [];
  const offer = (guard: 'skips' | 'refuses', summary: string, ...patch: Proposal['patch']): void => {
    proposals.push({ summary, patch, guard });
  };
  const isSure = !inner.some(
    (node) => 'operands' in node && node.kind !== 'compare' && (node.operands[0]?.to ?? 0) < use.to,
  );
  const isFirst =
    isSure && !inner.some(({ kind }) => kind === 'conditional') && !/^(elif|while)\b/.test(code.quote(statement));
  const { line } = statement;
  const test = inner.find((node) => node.kind === 'compare');
  const isShown = statement.kind === 'expression' && code.quote(statement).startsWith('print') && isKey;
  if (isFirst && !isShown && !(isKey && test) && around.some(({ kind }) => kind === 'while')) {
    const lines = [`if ${fails}:`, code.step + refusal, `${code.step}continue`];
    offer('refuses', `before line ${line} add: if ${fails}: ${refusal}; continue`, code.above(statement, lines));
  }
  if (test) {
    const isDenial = test.operators.some((operator) => operator === '!=' || operator.includes('not'));
    const [outer] = code.around(test);
    const first = isDenial ? `${fails} or` : `${fits} and`;
    const both = `${first} ${code.quote(test)}`;
    const isTight = outer?.kind === 'unary' || (outer?.kind === 'and' && isDenial);
    offer(
      'skips',
      `on line ${test.line}, start the test that crashes with: ${first}`,
      replace(test, isTight ? `(${both})` : both),
    );
  }
  if (!isFirst) return proposals;
  if (statement.kind === 'expression' && !/[\r\n]/.test(code.quote(statement))) {
    const otherwise = isShown ? [] : [code.below(statement, ['else:', code.step + refusal])];
    const indented = [code.above(statement, [`if ${fits}:`]), insertAt(statement.from, code.step)];
    offer(isShown ? 'skips' : 'refuses', `put line ${line} under: if ${fits}:`, ...indented, ...otherwise);
  }
  const read = code
    .all('assign')
    .filter((node) => node.to < statement.from && code.scopeOf(node) === code.scopeOf(use) && asks(node))
    .sort((a, b) => b.from - a.from)[0];
  if (read && !isKey) {
    const lines = [`while ${fails}:`, code.step + refusal, code.step + code.quote(read)];
    if (code.around(read)[0] === code.around(statement)[0] && line - read.line <= 2)
      offer('refuses', `before line ${line}, ask again while ${fails}`, code.above(statement, lines));
  }
  return proposals;
}
