/** Turns the tokens of one line into a statement. The blocks of a compound statement are filled in later. */
import { ParsedLine, parseExpression } from './expressions.js';
import { type Node, splitAt } from './grammar.js';
import { outerPlaces, suppliedSign, type Token } from './tokens.js';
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

/** A `case` as the test of an `if`, and the assignments that its pattern makes. */
export function caseBranch(subject: Expression, header: readonly Token[]): { test: Expression; captures: Statement[] } {
  const span = spanOf(header);
  const captures: Statement[] = [];
  const literal = (value: number | boolean): Expression => ({ kind: 'literal', value, ...span });
  const operation = (operator: string, ...operands: Expression[]): Expression => {
    return { kind: 'operation', operator, operands, ...span };
  };
  const matches = (value: Expression, pattern: Expression | undefined): Expression => {
    if (pattern?.kind === 'literal' || pattern?.kind === 'attribute') return operation('==', value, pattern);
    if (pattern?.kind === 'name' || pattern?.kind === 'starred') return literal(true);
    if (pattern?.kind === 'operation' && pattern.operator === '|') {
      return operation('or', ...pattern.operands.map((option) => matches(value, option)));
    }
    if (pattern?.kind !== 'row' || pattern.items.length > 8) return { kind: 'opaque', ...span };
    const open = pattern.items.at(-1)?.kind === 'starred';
    const length: Expression = {
      kind: 'call',
      callee: { kind: 'name', name: 'len', ...span },
      args: [{ value }],
      ...span,
    };
    return pattern.items.reduce(
      (test, item, place) =>
        operation('and', test, matches({ kind: 'index', base: value, key: literal(place), ...span }, item)),
      operation(open ? '>=' : '==', length, literal(pattern.items.length - Number(open))),
    );
  };
  const [guardAt = header.length] = outerPlaces(header, 'if');
  const pattern = parseExpression(header.slice(1, guardAt));
  if (pattern?.kind === 'row' || pattern?.kind === 'name') {
    captures.push({ kind: 'assign', targets: [pattern], value: subject, ...span });
  }
  const test = matches(subject, pattern);
  // A guard may use what the pattern captures, which is assigned only after the test.
  const guard = captures.length > 0 ? undefined : parseExpression(header.slice(guardAt + 1));
  return {
    test: guardAt < header.length ? operation('and', test, guard ?? { kind: 'opaque', ...span }) : test,
    captures,
  };
}
