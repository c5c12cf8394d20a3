/** Turns the tokens of one line into a statement. The blocks of a compound statement are filled in later. */
import { ParsedLine, parseExpression } from './expressions.js';
import { type Node, splitAt } from './grammar.js';
import { outerPlaces, splitTokens, suppliedSign, type Token } from './tokens.js';
import type { Expression, Parameter, Span, Statement } from './tree.js';

/** The stretch of source that some tokens cover. */
export function spanOf(tokens: readonly Token[]): Span {
  return { from: tokens[0]?.from ?? 0, to: tokens.at(-1)?.to ?? 0 };
}

/** The names among some tokens. */
export function namesIn(tokens: readonly Token[]): string[] {
  return tokens.filter(({ kind }) => kind === 'name').map(({ text }) => text);
}

/** A statement with no block of its own. */
export function simpleStatement(tokens: readonly Token[]): Statement {
  const span = spanOf(tokens);
  const word = tokens[0]?.text;
  switch (word) {
    case 'break':
    case 'continue':
    case 'pass':
      return { kind: word, ...span };
    case 'assert':
      return { kind: 'pass', ...span };
    case 'global':
    case 'nonlocal':
      return { kind: word, names: namesIn(tokens), ...span };
    case 'import':
    case 'from':
      return { kind: 'import', names: namesIn(tokens), ...span };
    case 'return':
    case 'raise': {
      const value = parseExpression(tokens.slice(1));
      if (value) return { kind: word, value, ...span };
      return { kind: tokens.length === 1 || word === 'raise' ? word : 'unread', ...span };
    }
    default:
      return parsedStatement(new ParsedLine(tokens), span);
  }
}

function parsedStatement(line: ParsedLine, span: Span): Statement {
  const nodes = line.root?.children.filter(({ type }) => type !== 'TypeDef') ?? [];
  switch (line.root?.type) {
    case 'ExpressionStatement':
      return { kind: 'expression', value: line.row(nodes), ...span };
    case 'AssignStatement': {
      const targets = splitAt(nodes, 'AssignOp').map((run) => line.row(run));
      const value = targets.pop();
      if (value && targets.length > 0) return { kind: 'assign', targets, value, ...span };
      return { kind: 'declare', name: line.word(nodes[0]), ...span };
    }
    case 'UpdateStatement': {
      const operator = line.word(nodes[1]).slice(0, -1);
      return {
        kind: 'update',
        target: line.row(nodes.slice(0, 1)),
        operator,
        value: line.row(nodes.slice(2)),
        ...span,
      };
    }
    case 'DeleteStatement': {
      const targets = line.row(nodes.slice(1));
      return { kind: 'delete', targets: targets.kind === 'row' ? targets.items : [targets], ...span };
    }
    default:
      return { kind: 'unread', ...span };
  }
}

/** What can be saved of `name = {…}` when the parser cannot read it: the entries that it can read. */
export function salvagedDict(tokens: readonly Token[]): Statement | undefined {
  const [sign = 0] = outerPlaces(tokens, '=');
  const [target, value] = [parseExpression(tokens.slice(0, sign)), readableEntries(tokens.slice(sign + 1), 3)];
  return target && value && { kind: 'assign', targets: [target], value, ...spanOf(tokens) };
}

function readableEntries(tokens: readonly Token[], depth: number): Expression | undefined {
  if (depth === 0 || tokens[0]?.text !== '{' || tokens.at(-1)?.text !== '}') return undefined;
  const pairs = splitTokens(tokens.slice(1, -1), ',').flatMap((entry) => {
    const [left = [], right = []] = splitTokens(entry, ':');
    const [key, value] = [parseExpression(left), parseExpression(right) ?? readableEntries(right, depth - 1)];
    return key && value && value.kind !== 'starred' ? [{ key, value }] : [];
  });
  return { kind: 'dict', pairs, ...spanOf(tokens) };
}

/** A `for` line, from its tokens up to the colon. */
export function forStatement(header: readonly Token[], body: Statement[]): Statement | undefined {
  const [middle = 0] = outerPlaces(header, 'in');
  const [target, source] = [parseExpression(header.slice(1, middle)), parseExpression(header.slice(middle + 1))];
  return target && source && { kind: 'for', target, source, body, otherwise: [], ...spanOf(header) };
}

/** A `def` line, from its tokens up to the colon. */
export function defStatement(header: readonly Token[], decorators: string[], body: Statement[]): Statement | undefined {
  const span = spanOf(header);
  const line = new ParsedLine([...header, suppliedSign(':', span.to), suppliedSign('pass', span.to)]);
  const list = line.root?.children.find(({ type }) => type === 'ParamList');
  const parameter = (run: readonly Node[]): Parameter[] => {
    const [declared = [], fallback] = splitAt(run, 'AssignOp');
    if (declared[0]?.type !== 'VariableName') return [];
    const name = line.word(declared[0]);
    return [fallback ? { name, fallback: line.item(fallback) } : { name }];
  };
  const parameters = list && splitAt(list.children.slice(1, -1), ',').flatMap(parameter);
  return parameters && { kind: 'def', name: header[1]?.text ?? '', parameters, decorators, body, ...span };
}

/** A `case` as the test of an `if`, which also assigns what the pattern captures. */
export function caseTest(subject: Expression, header: readonly Token[]): Expression {
  const span = spanOf(header);
  const opaque: Expression = { kind: 'opaque', ...span };
  const literal = (value: number | boolean): Expression => ({ kind: 'literal', value, ...span });
  const operation = (operator: string, ...operands: Expression[]): Expression => ({
    kind: 'operation',
    operator,
    operands,
    ...span,
  });
  const matches = (value: Expression, pattern: Expression): Expression => {
    if (pattern.kind === 'literal' || pattern.kind === 'attribute') return operation('==', value, pattern);
    if (pattern.kind === 'name' || pattern.kind === 'starred') return literal(true);
    if (pattern.kind === 'operation' && pattern.operator === '|') {
      return operation('or', ...pattern.operands.map((option) => matches(value, option)));
    }
    if (pattern.kind !== 'row' || pattern.items.length > 8) return opaque;
    const isOpen = pattern.items.at(-1)?.kind === 'starred';
    const length = operation(
      isOpen ? '>=' : '==',
      operation('len()', value),
      literal(pattern.items.length - Number(isOpen)),
    );
    const itemTests = pattern.items.map((item, place) => matches(operation('nth', value, literal(place)), item));
    return itemTests.reduce((test, next) => operation('and', test, next), length);
  };
  const [written = [], guard] = splitTokens(header.slice(1), 'if');
  const pattern = parseExpression(written) ?? opaque;
  const captures: Expression = {
    kind: 'row',
    type: 'tuple',
    items: [{ kind: 'walrus', target: pattern, value: subject, ...span }],
    ...span,
  };
  const test = operation('and', matches(subject, pattern), captures);
  return guard ? operation('and', test, parseExpression(guard) ?? opaque) : test;
}
