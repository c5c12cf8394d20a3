/** The small syntax tree that the rest of the reader works on. It keeps only what a text game needs. */

/** A stretch of the source, as offsets. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** What a literal can be. `null` is `None`. */
export type Scalar = string | number | boolean | null;

/** One `key: value` of a dict. */
export interface Pair {
  readonly key: Expression;
  readonly value: Expression;
}

/** One argument of a call. */
export interface Argument {
  readonly name?: string;
  readonly value: Expression;
}

/** One `for … in … if …` of a comprehension. */
export interface Clause {
  readonly target: Expression;
  readonly source: Expression;
  readonly tests: readonly Expression[];
}

/** The collections that are written as a row of items. */
export type RowType = 'list' | 'tuple' | 'set';

/** Something that has a value. What the tree has no form for is `opaque`. */
export type Expression = Span &
  (
    | { readonly kind: 'literal'; readonly value: Scalar }
    | { readonly kind: 'name'; readonly name: string }
    | { readonly kind: 'format'; readonly parts: readonly Expression[] }
    | { readonly kind: 'row'; readonly type: RowType; readonly items: readonly Expression[] }
    | { readonly kind: 'dict'; readonly pairs: readonly Pair[] }
    | { readonly kind: 'attribute'; readonly base: Expression; readonly name: string }
    | { readonly kind: 'index'; readonly base: Expression; readonly key: Expression }
    | { readonly kind: 'call'; readonly callee: Expression; readonly args: readonly Argument[] }
    /** `operator` is written as in Python, or is `slice`, `negate`, or `if` with the test first. */
    | { readonly kind: 'operation'; readonly operator: string; readonly operands: readonly Expression[] }
    /** A dict comprehension has a pair, as a tuple, for its element. */
    | {
        readonly kind: 'comprehension';
        readonly type: RowType | 'dict';
        readonly element: Expression;
        readonly clauses: readonly Clause[];
      }
    | { readonly kind: 'walrus'; readonly target: Expression; readonly value: Expression }
    | { readonly kind: 'starred'; readonly value: Expression }
    | { readonly kind: 'opaque' }
  );

/** An expression of one kind. */
export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

/** One parameter of a function. */
export interface Parameter {
  readonly name: string;
  readonly fallback?: Expression;
}

/** One `if` or `elif`. */
export interface Branch {
  readonly test: Expression;
  readonly body: readonly Statement[];
}

/** One `except`. With no names, it catches everything. */
export interface Handler {
  readonly names: readonly string[];
  readonly body: readonly Statement[];
}

/** One statement. The span of a compound statement is its first line. */
export type Statement = Span &
  (
    | { readonly kind: 'expression'; readonly value: Expression }
    | { readonly kind: 'assign'; readonly targets: readonly Expression[]; readonly value: Expression }
    | { readonly kind: 'update'; readonly target: Expression; readonly operator: string; readonly value: Expression }
    | { readonly kind: 'delete'; readonly targets: readonly Expression[] }
    | { readonly kind: 'return'; readonly value?: Expression }
    | { readonly kind: 'global' | 'nonlocal' | 'import'; readonly names: readonly string[] }
    | { readonly kind: 'if'; readonly branches: Branch[]; readonly otherwise: Statement[] }
    | { readonly kind: 'while'; readonly test: Expression; readonly body: Statement[]; readonly otherwise: Statement[] }
    | {
        readonly kind: 'for';
        readonly target: Expression;
        readonly source: Expression;
        readonly body: Statement[];
        readonly otherwise: Statement[];
      }
    | {
        readonly kind: 'try';
        readonly body: Statement[];
        readonly handlers: Handler[];
        readonly otherwise: Statement[];
        readonly cleanup: Statement[];
      }
    | {
        readonly kind: 'def';
        readonly name: string;
        readonly parameters: readonly Parameter[];
        readonly decorators: readonly string[];
        readonly body: Statement[];
      }
    | {
        readonly kind: 'class';
        readonly name: string;
        readonly bases: readonly string[];
        /** A data class or named tuple: its fields are its constructor's parameters. */
        readonly isData: boolean;
        readonly body: Statement[];
      }
    /** A `with`, or the body of a line that was not understood. */
    | { readonly kind: 'block'; readonly body: Statement[] }
    /** A name with a type and no value, as in a data class. */
    | { readonly kind: 'declare'; readonly name: string }
    | { readonly kind: 'raise'; readonly value?: Expression }
    | { readonly kind: 'break' | 'continue' | 'pass' | 'unread' }
  );

/** A statement of one kind. */
export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

/** The blocks directly inside a statement. */
function blocksOf(statement: Statement): (readonly Statement[])[] {
  switch (statement.kind) {
    case 'if':
      return [...statement.branches.map(({ body }) => body), statement.otherwise];
    case 'while':
    case 'for':
      return [statement.body, statement.otherwise];
    case 'try':
      return [statement.body, ...statement.handlers.map(({ body }) => body), statement.otherwise, statement.cleanup];
    default:
      return 'body' in statement ? [statement.body] : [];
  }
}

/** Every statement of a block, in order. With `ownScope`, the bodies of functions and classes are left out. */
export function statementsIn(block: readonly Statement[], ownScope = false, found: Statement[] = []): Statement[] {
  for (const statement of block) {
    found.push(statement);
    if (ownScope && (statement.kind === 'def' || statement.kind === 'class')) continue;
    for (const inner of blocksOf(statement)) statementsIn(inner, ownScope, found);
  }
  return found;
}

/** Every expression of a statement, nested ones included, but not those of its blocks. */
export function expressionsOf(statement: Statement): Expression[] {
  return allExpressions([statement]);
}

/** The same for many statements. */
export function allExpressions(statements: readonly Statement[]): Expression[] {
  const found: Expression[] = [];
  const visit = (expression: Expression): unknown => expressionsIn(expression, found);
  for (const statement of statements) visitExpressions(statement, visit);
  return found;
}

function visitExpressions(statement: Statement, visit: (expression: Expression) => void): void {
  if (statement.kind === 'if') for (const { test } of statement.branches) visit(test);
  if ('test' in statement) visit(statement.test);
  if ('source' in statement) visit(statement.source);
  if ('target' in statement) visit(statement.target);
  if ('targets' in statement) statement.targets.forEach(visit);
  if ('value' in statement && statement.value) visit(statement.value);
}

/** An expression and every expression within it. */
export function expressionsIn(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  if (expression.kind === 'literal' || expression.kind === 'name') return found;
  for (const part of partsOf(expression)) expressionsIn(part, found);
  return found;
}

/** The expressions directly inside an expression. */
function partsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'format':
      return expression.parts;
    case 'row':
      return expression.items;
    case 'dict':
      return expression.pairs.flatMap(({ key, value }) => [key, value]);
    case 'attribute':
      return [expression.base];
    case 'index':
      return [expression.base, expression.key];
    case 'call':
      return [expression.callee, ...expression.args.map(({ value }) => value)];
    case 'operation':
      return expression.operands;
    case 'comprehension':
      return [expression.element, ...expression.clauses.flatMap(({ source, tests }) => [source, ...tests])];
    case 'walrus':
    case 'starred':
      return [expression.value];
    default:
      return [];
  }
}

/** The last name of `f`, `module.f` or `thing.method`. */
export function lastName(expression: Expression): string | undefined {
  return expression.kind === 'name' || expression.kind === 'attribute' ? expression.name : undefined;
}
