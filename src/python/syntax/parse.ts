/** Parses a file of Python 3.12. */
import { describe } from './expressions.js';
import { PatternParser } from './patterns.js';
import { TooDeep } from './reader.js';
import { enforceRules, tooDeep } from './rules.js';
import { type Token, tokenize } from './tokens.js';
import {
  type Alias,
  type BinaryOperator,
  type Block,
  type Expression,
  type Handler,
  PythonSyntaxError,
  type Statement,
  type TreeNode,
} from './tree.js';

const AUGMENTED = new Set('+= -= *= /= //= %= **= <<= >>= &= |= ^= @='.split(' '));
const SINGLE_TARGETS = new Set(['name', 'attribute', 'subscript']);
const CONTINUATIONS = new Set(['INDENT', 'elif', 'else', 'except', 'finally']);

/** Whether a target starts like `(a).b`, which CPython's grammar cannot annotate. */
function hasBracketedBase(target: Expression): boolean {
  let inner = target;
  while (inner.from === target.from && ('base' in inner || 'callee' in inner))
    inner = 'base' in inner ? inner.base : inner.callee;
  return inner.from !== target.from && SINGLE_TARGETS.has(inner.kind);
}

class StatementParser extends PatternParser {
  file(): Block {
    const statements: Statement[] = [];
    while (!this.is('END')) {
      const { at } = this;
      try {
        this.statement(statements);
      } catch (error) {
        if (!(error instanceof TooDeep)) throw error;
        this.moveTo(at);
        statements.push(this.skipStatement());
      }
    }
    return statements;
  }

  private skipStatement(): Statement {
    const start = this.token;
    this.recursion = 0;
    this.guessing = false;
    for (let indents = 0, first = start; ; ) {
      if (this.is('ERROR')) this.fail();
      const { type } = this.next();
      if (type === 'INDENT') indents++;
      if (type === 'DEDENT') indents--;
      if (type !== 'NEWLINE' && type !== 'DEDENT') continue;
      if (this.is('END') || (!indents && first.type !== '@' && !CONTINUATIONS.has(this.token.type)))
        return tooDeep(this.node(start, {}));
      first = this.token;
    }
  }

  private statement(into: Statement[]): void {
    const compound = this.compound();
    if (compound) into.push(compound);
    else this.simpleStatements(into);
  }

  private simpleStatements(into: Statement[]): void {
    do into.push(this.simple());
    while (this.take(';') && !this.is('NEWLINE'));
    this.expect('NEWLINE');
  }

  /** The colon after a heading, and the statements that belong to it. */
  private block(heading: Token): Block {
    const statements: Statement[] = [];
    if (this.indents(heading)) while (!this.take('DEDENT')) this.statement(statements);
    else this.simpleStatements(statements);
    return statements;
  }

  private indents({ text, line }: Token): boolean {
    this.expect(':', this.is('NEWLINE') || /^(else|try|finally|def)$/.test(text) ? "expected ':'" : undefined);
    if (!this.take('NEWLINE')) return false;
    if (this.take('INDENT')) return true;
    const what = text === 'def' ? 'function definition' : text === 'class' ? 'class definition' : `'${text}' statement`;
    throw new PythonSyntaxError(
      `expected an indented block after ${what} on line ${line}`,
      this.token,
      'IndentationError',
    );
  }

  private optionalBlock(keyword: string): Block {
    return this.is(keyword) ? this.block(this.next()) : [];
  }

  private unsupported(start: Token, feature: string, ...inside: TreeNode[]): Statement {
    return this.node(start, { kind: 'unsupported', feature, inside });
  }

  private compound(): Statement | undefined {
    const start = this.token;
    switch (start.type) {
      case 'if':
      case 'while':
        return this.tested(start.type);
      case 'for': {
        const [target, source, body] = [this.loopTarget(), this.expressions(), this.block(start)];
        return this.node(start, { kind: 'for', target, source, body, otherwise: this.optionalBlock('else') });
      }
      case 'try':
        return this.try();
      case 'with':
        return this.with();
      case '@':
      case 'def':
      case 'class':
        return this.definition();
      case 'async':
        this.next();
        if (!this.is('def') && !this.is('for') && !this.is('with')) this.fail();
        return this.unsupported(start, 'async', this.compound() as Statement);
      default:
        return start.text === 'match' && this.lineEndsInColon() ? this.match() : undefined;
    }
  }

  private lineEndsInColon(): boolean {
    let ahead = 1;
    while (this.peek(ahead).text) ahead++;
    return this.peek(ahead - 1).type === ':';
  }

  private tested(kind: 'if' | 'while'): Statement {
    this.descend();
    const start = this.next();
    const [test, body] = [this.named(), this.block(start)];
    const otherwise = kind === 'if' && this.is('elif') ? [this.tested(kind)] : this.optionalBlock('else');
    this.recursion--;
    return this.node(start, { kind, test, body, otherwise });
  }

  private try(): Statement {
    const start = this.next();
    const body = this.block(start);
    const handlers: Handler[] = [];
    const isGroup = this.is('except') && this.peek(1).type === '*';
    if (!this.is('except') && !this.is('finally')) this.fail("expected 'except' or 'finally' block");
    while (this.is('except')) {
      const heading = this.next();
      if (Boolean(this.take('*')) !== isGroup) this.fail("cannot have both 'except' and 'except*' on the same 'try'");
      const type = isGroup || this.startsExpression() ? this.expression() : undefined;
      if (type && this.is(',')) this.fail('multiple exception types must be parenthesized', type);
      const name = type && this.take('as') && this.name();
      handlers.push(this.node(heading, { type, name, body: this.block(heading) }));
    }
    const [otherwise, cleanup] = [this.optionalBlock('else'), this.optionalBlock('finally')];
    const node = this.node(start, { kind: 'try', body, handlers, otherwise, cleanup });
    return isGroup ? this.unsupported(start, 'except*', node) : node;
  }

  private with(): Statement {
    const start = this.next();
    const items: { manager: Expression; target?: Expression }[] = [];
    const item = () =>
      items.push({
        manager: this.expression(),
        target: this.take('as') && this.target(this.targetItem()),
      });
    let hasAs = false;
    const bracketed = () => {
      this.expect('(');
      this.listUntil(')', () => {
        item();
        hasAs ||= items.at(-1)?.target !== undefined;
      });
      return items.length && this.is(':');
    };
    const isBracketed = this.is('(') && (this.wouldRead(bracketed) || hasAs);
    items.length = 0;
    if (isBracketed) bracketed();
    else this.separated(',', item);
    const nest = (body: Block, each: (typeof items)[number]): Block => [
      this.node(start, { kind: 'with', ...each, body }),
    ];
    return items.reduceRight(nest, this.block(start))[0] as Statement;
  }

  private match(): Statement {
    const start = this.next();
    const subject = this.tupleOf(() => this.starred() ?? this.named());
    if (subject.kind === 'starred' || !this.indents(start)) this.fail();
    const cases = [];
    while (!this.take('DEDENT')) {
      const heading = this.token.text === 'case' ? this.next() : this.fail();
      cases.push({ pattern: this.patterns(), guard: this.take('if') && this.named(), body: this.block(heading) });
    }
    return this.node(start, { kind: 'match', subject, cases });
  }

  private definition(): Statement {
    const decorators: Expression[] = [];
    while (this.take('@')) {
      decorators.push(this.named());
      this.expect('NEWLINE');
    }
    const async = this.take('async');
    const start = (!async && this.take('class')) || this.expect('def');
    const name = this.name();
    const generics = this.typeParameters();
    let node: Statement;
    if (start.type === 'class') {
      const { args: bases, keywords } = this.take('(') ? this.arguments(false) : { args: [], keywords: [] };
      node = this.node(start, { kind: 'class', name, decorators, bases, keywords, body: this.block(start) });
    } else {
      this.expect('(', "expected '('");
      const [parameters, returns] = [this.parameters(')'), this.take('->') && this.expression()];
      node = this.node(start, { kind: 'def', name, decorators, parameters, returns, body: this.block(start) });
    }
    if (generics.length) node = this.unsupported(start, 'type parameters', node, ...generics);
    return async ? this.unsupported(async, 'async', node) : node;
  }

  /** `[T: bound, *Ts, **P]`, if it is next, each as a tuple of its name and any bound. */
  private typeParameters(): Expression[] {
    const parameters: Expression[] = [];
    if (!this.take('[')) return parameters;
    if (this.is(']')) this.fail();
    this.listUntil(']', () => {
      const start = this.token;
      const star = this.take('*') ?? this.take('**');
      const items: Expression[] = [this.node(start, { kind: 'name', name: this.name() })];
      if (!star && this.take(':')) items.push(this.expression());
      parameters.push(this.node(start, { kind: 'tuple', items }));
    });
    return parameters;
  }

  private simple(): Statement {
    const start = this.token;
    const kind = start.type;
    switch (kind) {
      case 'pass':
      case 'break':
      case 'continue':
        return this.node(this.next(), { kind });
      case 'return':
        return this.node(this.next(), { kind, value: this.startsExpression() ? this.expressions() : undefined });
      case 'raise': {
        const value = this.next() && this.startsExpression() ? this.expression() : undefined;
        return this.node(start, { kind, value, cause: value && this.take('from') && this.expression() });
      }
      case 'assert':
        return this.node(this.next(), { kind, test: this.expression(), message: this.take(',') && this.expression() });
      case 'global':
      case 'nonlocal':
        return this.node(this.next(), { kind, names: this.separated(',', () => this.name()) });
      case 'del': {
        const targets: Expression[] = [];
        this.next();
        do targets.push(this.target(this.starred() ?? this.expression(), 'delete'));
        while (this.take(',') && this.startsExpression());
        return this.node(start, { kind: 'delete', targets });
      }
      case 'import': {
        const names = this.next() && this.separated(',', () => this.alias(this.dottedName()));
        if (this.is('from')) this.fail("Did you mean to use 'from ... import ...' instead?", start);
        return this.node(start, { kind, names });
      }
      case 'from':
        return this.importFrom();
      default:
        return start.text === 'type' && this.peek(1).type === 'NAME' ? this.typeAlias() : this.assignment();
    }
  }

  private dottedName(): string {
    return this.separated('.', () => this.name()).join('.');
  }

  private alias(name: string): Alias {
    return this.take('as') ? { name, as: this.name() } : { name };
  }

  private importFrom(): Statement {
    const start = this.next();
    let module = '';
    while (this.is('.') || this.is('...')) module += this.next().text;
    if (!module || !this.is('import')) module += this.dottedName();
    this.expect('import');
    const names: Alias[] = [];
    const add = () => names.push(this.alias(this.name()));
    if (this.take('*')) names.push({ name: '*' });
    else if (this.take('(') && !this.is(')')) this.listUntil(')', add);
    else this.separated(',', add);
    return this.node(start, { kind: 'import-from', module, names });
  }

  private typeAlias(): Statement {
    const start = this.next();
    const target = this.atom();
    const generics = this.typeParameters();
    const value = this.expect('=') && this.expression();
    const assignment = this.node(start, { kind: 'assign', targets: [target], value });
    return this.unsupported(start, 'type parameters', assignment, ...generics);
  }

  /** An assignment of any sort, or an expression alone. */
  private assignment(): Statement {
    const start = this.token;
    let value = this.expressionsOrYield();
    const target = value;
    if (this.take(':')) {
      const annotation = this.expression();
      if (target.kind === 'tuple' || target.kind === 'list')
        this.fail(`only single target (not ${target.kind}) can be annotated`, target);
      if (!SINGLE_TARGETS.has(target.kind) || hasBracketedBase(target))
        this.fail('illegal target for annotation', target);
      return this.node(start, {
        kind: 'annotated',
        target,
        annotation,
        value: this.take('=') && this.expressionsOrYield(),
      });
    }
    if (AUGMENTED.has(this.token.type)) {
      const operator = this.next().type.slice(0, -1) as BinaryOperator;
      value = this.expressionsOrYield();
      if (!SINGLE_TARGETS.has(target.kind))
        this.fail(`'${describe(target)}' is an illegal expression for augmented assignment`, target);
      return this.node(start, { kind: 'augmented', target, operator, value });
    }
    if (!this.is('=')) return this.node(start, { kind: 'expression', value });
    if (!SINGLE_TARGETS.has(target.kind)) this.refuseAsComparison(target);
    const targets: Expression[] = [];
    while (this.take('=')) {
      targets.push(this.target(value));
      value = this.expressionsOrYield();
    }
    return this.node(start, { kind: 'assign', targets, value });
  }
}

/**
 * The statements of a file, or a `PythonSyntaxError` if CPython would not compile it. A top-level statement that
 * nests too deeply to be walked by recursion is left unchecked, and becomes an `unsupported` one.
 */
export function parse(text: string): Block {
  const { tokens, stop } = tokenize(text);
  const parser = new StatementParser(text, tokens);
  let statements: Block;
  try {
    statements = parser.file();
  } catch (error) {
    if (!stop || !(error instanceof PythonSyntaxError)) throw error;
    const { furthest } = parser;
    if (furthest.type === 'ERROR') throw stop.error;
    if (/^unexpected (un)?indent/.test(error.message)) throw error;
    if (stop.prevails) throw stop.error;
    throw stop.unclosed && stop.unclosed.at.line < furthest.line ? stop.unclosed : error;
  }
  return enforceRules(statements);
}
