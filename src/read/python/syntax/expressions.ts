/** Turns the parser's nodes into expressions of the small tree. */
import { type Node, parseTokens, splitAt } from './grammar.js';
import type { Token } from './tokens.js';
import type { Argument, Clause, Expression, RowType, Span } from './tree.js';

const COLLECTIONS: Readonly<Record<string, RowType | 'dict'>> = {
  TupleExpression: 'tuple',
  ArrayExpression: 'list',
  SetExpression: 'set',
  DictionaryExpression: 'dict',
  ComprehensionExpression: 'list',
  ArrayComprehensionExpression: 'list',
  SetComprehensionExpression: 'set',
  DictionaryComprehensionExpression: 'dict',
};
const LOGIC_WORDS = new Set(['and', 'or', 'not', 'if', 'else']);

/** The expression that some tokens spell, or undefined when they spell none. */
export function parseExpression(tokens: readonly Token[]): Expression | undefined {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last) return undefined;
  // Inside brackets, `:=` and a bare generator are allowed.
  const line = new ParsedLine([{ ...first, kind: 'sign', text: '(' }, ...tokens, { ...last, kind: 'sign', text: ')' }]);
  return line.root && line.row(line.root.children);
}

/** One line's tokens with their tree. */
export class ParsedLine {
  readonly root: Node | undefined;
  private readonly tokens: readonly Token[];

  constructor(tokens: readonly Token[]) {
    this.tokens = joinStrings(tokens);
    this.root = parseTokens(this.tokens);
  }

  /** The word or sign that a node begins with. */
  word(node: Node | undefined): string {
    return (node && this.tokens[node.first]?.text) ?? '';
  }

  /** Nodes with commas between them are a tuple. One node alone is itself. */
  row(nodes: readonly Node[]): Expression {
    const runs = splitAt(nodes, ',');
    if (runs.length === 1) return this.item(nodes);
    return { kind: 'row', type: 'tuple', items: this.items(nodes), ...this.span(nodes) };
  }

  /** One item of a row: a value, or `*` and a value. */
  item(nodes: readonly Node[]): Expression {
    const [first, second] = nodes;
    if (first && !second) return this.expression(first);
    if (first?.type === '*' && second) return { kind: 'starred', value: this.expression(second), ...this.span(nodes) };
    return { kind: 'opaque', ...this.span(nodes) };
  }

  private items(nodes: readonly Node[]): Expression[] {
    return splitAt(nodes, ',').flatMap((run) => (run.length > 0 ? [this.item(run)] : []));
  }

  private span(nodes: readonly Node[]): Span {
    return { from: this.tokens[nodes[0]?.first ?? 0]?.from ?? 0, to: this.tokens[nodes.at(-1)?.last ?? 0]?.to ?? 0 };
  }

  private expression(node: Node): Expression {
    const { type, children } = node;
    const span = this.span([node]);
    const collection = COLLECTIONS[type];
    if (collection) return this.collection(collection, children.slice(1, -1), span);
    if (isLogic(node)) return this.logic(flattenLogic(node).reverse());
    switch (type) {
      case 'VariableName':
        return { kind: 'name', name: this.word(node), ...span };
      case 'Number':
        return { kind: 'literal', value: Number(this.word(node).replaceAll('_', '')), ...span };
      case 'Boolean':
      case 'None':
        return { kind: 'literal', value: type === 'None' ? null : this.word(node) === 'True', ...span };
      case 'String':
        return stringExpression(this.tokens[node.first]?.parts ?? [], span);
      case 'ParenthesizedExpression':
        return this.item(children.slice(1, -1));
      case 'NamedExpression':
        return {
          kind: 'walrus',
          target: this.item(children.slice(0, 1)),
          value: this.item(children.slice(2)),
          ...span,
        };
      case 'UnaryExpression': {
        const operator = this.word(node) === '-' ? 'negate' : 'unknown';
        return { kind: 'operation', operator, operands: [this.item(children.slice(1))], ...span };
      }
      case 'BinaryExpression':
        return this.binary(node, span);
      case 'MemberExpression':
        return this.member(children, span);
      case 'CallExpression': {
        const args = this.args(children[1]?.children.slice(1, -1) ?? []);
        return { kind: 'call', callee: this.item(children.slice(0, 1)), args, ...span };
      }
      default:
        return { kind: 'opaque', ...span };
    }
  }

  private collection(type: RowType | 'dict', nodes: readonly Node[], span: Span): Expression {
    const [head = [], ...clauses] = splitAt(nodes, 'for');
    const pairOf = (run: readonly Node[]): [Expression, Expression] => {
      const [key = [], value = []] = splitAt(run, ':');
      return [this.item(key), this.item(value)];
    };
    if (clauses.length > 0) {
      const element: Expression =
        type === 'dict' ? { kind: 'row', type: 'tuple', items: pairOf(head), ...span } : this.item(head);
      return { kind: 'comprehension', type, element, clauses: clauses.map((run) => this.clause(run)), ...span };
    }
    if (type !== 'dict') return { kind: 'row', type, items: this.items(nodes), ...span };
    if (nodes.some((node) => node.type === '**')) return { kind: 'opaque', ...span };
    const runs = splitAt(nodes, ',').filter((run) => run.length > 0);
    return { kind: 'dict', pairs: runs.map(pairOf).map(([key, value]) => ({ key, value })), ...span };
  }

  private clause(nodes: readonly Node[]): Clause {
    const [target = [], rest = []] = splitAt(nodes, 'in');
    const [source = [], ...tests] = splitAt(rest, 'if');
    return { target: this.row(target), source: this.item(source), tests: tests.map((test) => this.item(test)) };
  }

  private args(nodes: readonly Node[]): Argument[] {
    if (nodes.some(({ type }) => type === 'for')) return [{ value: this.collection('list', nodes, this.span(nodes)) }];
    return splitAt(nodes, ',')
      .filter((run) => run.length > 0)
      .map((run) =>
        run[1]?.type === 'AssignOp'
          ? { name: this.word(run[0]), value: this.item(run.slice(2)) }
          : { value: this.item(run) },
      );
  }

  private member(children: readonly Node[], span: Span): Expression {
    const base = this.item(children.slice(0, 1));
    if (children[1]?.type === '.') return { kind: 'attribute', base, name: this.word(children[2]), ...span };
    const inside = children[1]?.children.slice(1, -1) ?? [];
    if (inside[0]?.type !== 'Slice') return { kind: 'index', base, key: this.row(inside), ...span };
    const bounds = splitAt(inside[0].children, ':').map(
      (run): Expression => (run.length > 0 ? this.item(run) : { kind: 'literal', value: null, ...span }),
    );
    return { kind: 'operation', operator: 'slice', operands: [base, ...bounds], ...span };
  }

  private binary({ children }: Node, span: Span): Expression {
    const operator = children.slice(1, -1).map((node) => this.word(node));
    const [left, right] = [this.item(children.slice(0, 1)), this.item(children.slice(-1))];
    const operation = (name: string, ...operands: Expression[]): Expression => ({
      kind: 'operation',
      operator: name,
      operands,
      ...span,
    });
    const inner = children[0];
    if (inner && isComparison(inner.children) && isComparison(children) && left.kind === 'operation') {
      // `a < b < c` means `a < b and b < c`.
      return operation('and', left, operation(operator.join(' '), this.item(inner.children.slice(-1)), right));
    }
    return operation(operator.join(' '), left, right);
  }

  /** The parser reads `not a and b` as `not (a and b)`, so logic is regrouped here. `rest` is in reverse order. */
  private logic(rest: Node[]): Expression {
    const skip = (word: string): Node | undefined => (rest.at(-1)?.type === word ? rest.pop() : undefined);
    const join = (operator: string, operands: Expression[], from = operands[0]?.from ?? 0): Expression => {
      return { kind: 'operation', operator, operands, from, to: operands.at(-1)?.to ?? from };
    };
    const negation = (): Expression => {
      const not = skip('not');
      return not ? join('not', [negation()], this.span([not]).from) : this.item(rest.splice(-1));
    };
    const chain = (word: string, operand: () => Expression): Expression => {
      let whole = operand();
      while (skip(word)) whole = join(word, [whole, operand()]);
      return whole;
    };
    const either = (): Expression => chain('or', () => chain('and', negation));
    const value = either();
    if (!skip('if')) return value;
    const test = either();
    skip('else');
    return join('if', [test, value, this.logic(rest)], value.from);
  }
}

function isComparison(children: readonly Node[]): boolean {
  return ['CompareOp', 'in', 'is', 'not'].includes(children[1]?.type ?? '');
}

function isLogic({ type, children }: Node): boolean {
  if (type === 'UnaryExpression') return children[0]?.type === 'not';
  if (type === 'BinaryExpression') return children[1]?.type === 'and' || children[1]?.type === 'or';
  return type === 'ConditionalExpression';
}

function flattenLogic(node: Node): Node[] {
  return node.children.flatMap((child) =>
    !LOGIC_WORDS.has(child.type) && isLogic(child) ? flattenLogic(child) : [child],
  );
}

/** Strings side by side are one string. */
function joinStrings(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  let parts: (string | readonly Token[])[] = [];
  for (const token of tokens) {
    const previous = joined.at(-1);
    if (token.kind !== 'string') joined.push(token);
    else if (previous?.kind === 'string') {
      for (const part of token.parts ?? []) parts.push(part);
      joined[joined.length - 1] = { ...previous, to: token.to };
    } else {
      parts = [...(token.parts ?? [])];
      joined.push({ ...token, parts });
    }
  }
  return joined;
}

function stringExpression(parts: readonly (string | readonly Token[])[], span: Span): Expression {
  if (parts.every((part) => typeof part === 'string')) return { kind: 'literal', value: parts.join(''), ...span };
  const read = (part: string | readonly Token[]): Expression =>
    typeof part === 'string'
      ? { kind: 'literal', value: part, ...span }
      : (parseExpression(part) ?? { kind: 'opaque', ...span });
  return { kind: 'format', parts: parts.map(read), ...span };
}
