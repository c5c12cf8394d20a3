/** Python's syntax as a tree. The names are those of CPython's `ast` module, where it has one. */

/** A stretch of the source: offsets into its text, and the line, counted from 1, on which it starts. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly line: number;
}

/** `null` is `None`. A whole number is a `bigint` only when it is too large for a `number`. */
export type Constant = null | boolean | number | bigint | string;

export type BinaryOperator = '+' | '-' | '*' | '/' | '//' | '%' | '**' | '<<' | '>>' | '&' | '|' | '^' | '@';
export type UnaryOperator = '+' | '-' | '~' | 'not';
export type CompareOperator = '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in' | 'is' | 'is not';

/** One `for … in … if …` of a comprehension. */
export interface Clause {
  readonly target: Expression;
  readonly source: Expression;
  readonly tests: readonly Expression[];
}

/** `name=value` in a call, or with no name, `**value`. */
export interface Keyword {
  readonly name?: string;
  readonly value: Expression;
  readonly at?: Span;
}

/** One parameter of a function. */
export interface Parameter {
  readonly name: string;
  readonly kind: 'positional-only' | 'ordinary' | 'rest' | 'keyword-only' | 'keywords';
  readonly fallback?: Expression;
  readonly annotation?: Expression;
  readonly at?: Span;
}

/** Something that has a value. */
export type Expression = Span &
  (
    | { readonly kind: 'constant'; readonly value: Constant }
    | { readonly kind: 'float'; readonly value: number }
    | { readonly kind: 'ellipsis' }
    | { readonly kind: 'name'; readonly name: string }
    /** An f-string. Each part is a `constant` or a `field`. */
    | { readonly kind: 'joined'; readonly parts: readonly Expression[] }
    | {
        readonly kind: 'field';
        readonly value: Expression;
        readonly conversion?: 's' | 'r' | 'a';
        readonly spec?: Expression;
      }
    | { readonly kind: 'list' | 'tuple' | 'set'; readonly items: readonly Expression[] }
    /** A pair with no key is `**value`. */
    | { readonly kind: 'dict'; readonly pairs: readonly { readonly key?: Expression; readonly value: Expression }[] }
    /** The element of a dict comprehension is a tuple of key and value. */
    | {
        readonly kind: 'comprehension';
        readonly makes: 'list' | 'set' | 'dict' | 'generator';
        readonly element: Expression;
        readonly clauses: readonly Clause[];
      }
    /** `nameLine` is the line of the name, to which Python puts down an error in a chain over several lines. */
    | { readonly kind: 'attribute'; readonly base: Expression; readonly name: string; readonly nameLine: number }
    | { readonly kind: 'subscript'; readonly base: Expression; readonly key: Expression }
    | { readonly kind: 'slice'; readonly lower?: Expression; readonly upper?: Expression; readonly step?: Expression }
    | {
        readonly kind: 'call';
        readonly callee: Expression;
        readonly args: readonly Expression[];
        readonly keywords: readonly Keyword[];
      }
    | { readonly kind: 'starred'; readonly value: Expression }
    | { readonly kind: 'unary'; readonly operator: UnaryOperator; readonly operand: Expression }
    | {
        readonly kind: 'binary';
        readonly operator: BinaryOperator;
        readonly left: Expression;
        readonly right: Expression;
      }
    | { readonly kind: 'and' | 'or'; readonly operands: readonly Expression[] }
    /** There is one operand more than there are operators. */
    | {
        readonly kind: 'compare';
        readonly operators: readonly CompareOperator[];
        readonly operands: readonly Expression[];
      }
    | {
        readonly kind: 'conditional';
        readonly test: Expression;
        readonly whenTrue: Expression;
        readonly whenFalse: Expression;
      }
    | { readonly kind: 'walrus'; readonly name: string; readonly value: Expression }
    | { readonly kind: 'lambda'; readonly parameters: readonly Parameter[]; readonly body: Expression }
    | { readonly kind: 'yield'; readonly value?: Expression }
    | { readonly kind: 'yield-from'; readonly value: Expression }
    /** Valid Python that the machine cannot run, such as "bytes", "complex numbers" or "await", with any code `inside` it. */
    | { readonly kind: 'unsupported'; readonly feature: string; readonly inside?: readonly TreeNode[] }
  );

/** What follows `case`. */
export type Pattern = Span &
  /** `None`, `True` and `False` match by identity, and any other value by `==`. */
  (
    | { readonly kind: 'value'; readonly value: Expression }
    /** `name`, `pattern as name`, or with neither, `_`. */
    | { readonly kind: 'capture'; readonly name?: string; readonly pattern?: Pattern }
    | { readonly kind: 'star'; readonly name?: string }
    | { readonly kind: 'sequence' | 'alternatives'; readonly patterns: readonly Pattern[] }
    | {
        readonly kind: 'mapping';
        readonly keys: readonly Expression[];
        readonly patterns: readonly Pattern[];
        readonly rest?: string;
      }
    /** The last patterns belong to `names`, and those before them are positional. */
    | {
        readonly kind: 'instance';
        readonly type: Expression;
        readonly patterns: readonly Pattern[];
        readonly names: readonly string[];
      }
  );

export type Block = readonly Statement[];

/** One `except`. With no type, it catches everything. */
export interface Handler extends Span {
  readonly type?: Expression;
  readonly name?: string;
  readonly body: Block;
}

/** One name of an import. `name` may have dots, or be `*`. */
export interface Alias {
  readonly name: string;
  readonly as?: string;
}

/** One statement. The span of a compound statement takes in its blocks. An `elif` is an `if` alone in `otherwise`. */
export type Statement = Span &
  (
    | { readonly kind: 'expression'; readonly value: Expression }
    | { readonly kind: 'assign'; readonly targets: readonly Expression[]; readonly value: Expression }
    | {
        readonly kind: 'augmented';
        readonly target: Expression;
        readonly operator: BinaryOperator;
        readonly value: Expression;
      }
    | {
        readonly kind: 'annotated';
        readonly target: Expression;
        readonly annotation: Expression;
        readonly value?: Expression;
      }
    | { readonly kind: 'delete'; readonly targets: readonly Expression[] }
    | { readonly kind: 'return'; readonly value?: Expression }
    | { readonly kind: 'raise'; readonly value?: Expression; readonly cause?: Expression }
    | { readonly kind: 'assert'; readonly test: Expression; readonly message?: Expression }
    | { readonly kind: 'global' | 'nonlocal'; readonly names: readonly string[] }
    | { readonly kind: 'import'; readonly names: readonly Alias[] }
    /** A relative import keeps its leading dots in `module`. */
    | { readonly kind: 'import-from'; readonly module: string; readonly names: readonly Alias[] }
    | { readonly kind: 'if' | 'while'; readonly test: Expression; readonly body: Block; readonly otherwise: Block }
    | {
        readonly kind: 'for';
        readonly target: Expression;
        readonly source: Expression;
        readonly body: Block;
        readonly otherwise: Block;
      }
    | {
        readonly kind: 'try';
        readonly body: Block;
        readonly handlers: readonly Handler[];
        readonly otherwise: Block;
        readonly cleanup: Block;
      }
    /** Several managers are several statements, one inside the other. */
    | { readonly kind: 'with'; readonly manager: Expression; readonly target?: Expression; readonly body: Block }
    | {
        readonly kind: 'match';
        readonly subject: Expression;
        readonly cases: readonly { readonly pattern: Pattern; readonly guard?: Expression; readonly body: Block }[];
      }
    | {
        readonly kind: 'def';
        readonly name: string;
        readonly parameters: readonly Parameter[];
        readonly returns?: Expression;
        readonly decorators: readonly Expression[];
        readonly body: Block;
      }
    | {
        readonly kind: 'class';
        readonly name: string;
        readonly bases: readonly Expression[];
        readonly keywords: readonly Keyword[];
        readonly decorators: readonly Expression[];
        readonly body: Block;
      }
    | { readonly kind: 'break' | 'continue' | 'pass' }
    /** Likewise, such as "async" or "except*". */
    | { readonly kind: 'unsupported'; readonly feature: string; readonly inside?: readonly TreeNode[] }
  );

export type ExpressionOf<Kind extends Expression['kind']> = Expression & { readonly kind: Kind };
export type StatementOf<Kind extends Statement['kind']> = Statement & { readonly kind: Kind };

/** Why CPython would not compile a file. */
export class PythonSyntaxError extends Error {
  constructor(
    message: string,
    readonly at: Span,
    readonly exception: 'SyntaxError' | 'IndentationError' | 'TabError' = 'SyntaxError',
  ) {
    super(message);
  }
}

/** Any part of the tree. */
export type TreeNode = Expression | Statement | Pattern;

/** The nodes right inside a node, whatever records and lists hold them. */
export function childrenOf(node: object, found: TreeNode[] = []): TreeNode[] {
  for (const part of Array.isArray(node) ? node : Object.values(node)) {
    if (typeof part !== 'object' || part === null) continue;
    if (part.kind !== undefined && part.line !== undefined) found.push(part);
    else childrenOf(part, found);
  }
  return found;
}

/** Every node of a tree. */
export function everyNode(body: readonly TreeNode[]): TreeNode[] {
  const nodes = [...body];
  for (const node of nodes) childrenOf(node, nodes);
  return nodes;
}
