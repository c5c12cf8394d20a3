/** Parses expressions, and words the mistakes in them as CPython does. */
import { TokenReader } from './reader.js';
import type { Token } from './tokens.js';
import type { BinaryOperator, Clause, CompareOperator, Expression, Keyword, Parameter, UnaryOperator } from './tree.js';

const LEVELS = ['or', 'and', '', '== != < <= > >= in not is', '|', '^', '&', '<< >>', '+ -', '* / // % @', '', '**'];
const PRECEDENCE = new Map(LEVELS.flatMap((level, index) => level.split(' ').map((type) => [type, index] as const)));
const [OR, NOT, COMPARISON, BIT_OR, SIGN, POWER] = [0, 2, 3, 4, 10, 11];
const PREFIXES = new Set(['+', '-', '~', 'not', 'await']);
const STARTS = new Set([...PREFIXES, ...'NAME NUMBER STRING F-START ( [ { None True False ... lambda'.split(' ')]);
const SOFT_KEYWORDS = new Set(['_', 'case', 'match', 'type']);
const ESCAPE = /\\(?:[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[\w -]+\}|.)/gs;
const ESCAPED = new Map([...'\\\'"abfnrtv\n'].map((letter, index) => [letter, '\\\'"\x07\b\f\n\r\t\v'.charAt(index)]));
const MAX_DIGITS = 4300;
const MEANT_EQUALS = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?";
const DESCRIPTIONS = new Map(
  Object.entries({
    call: 'function call',
    float: 'literal',
    joined: 'f-string expression',
    set: 'set display',
    dict: 'dict literal',
    compare: 'comparison',
    conditional: 'conditional expression',
    walrus: 'named expression',
    yield: 'yield expression',
    'yield-from': 'yield expression',
  }),
);

/** What CPython's messages call an expression. */
export function describe(node: Expression): string {
  if (node.kind === 'constant')
    return node.value === null ? 'None' : node.value === true ? 'True' : node.value === false ? 'False' : 'literal';
  if (node.kind === 'comprehension')
    return node.makes === 'generator' ? 'generator expression' : `${node.makes} comprehension`;
  if (node.kind === 'unsupported') return node.feature === 'await' ? 'await expression' : 'literal';
  return DESCRIPTIONS.get(node.kind) ?? (/^(unary|binary|and|or)$/.test(node.kind) ? 'expression' : node.kind);
}

export class ExpressionParser extends TokenReader {
  /** How many `\N{…}` escapes have been read. */
  private namedEscapes = 0;

  protected startsExpression(): boolean {
    return STARTS.has(this.token.type) || this.is('*');
  }

  /** One item, or a tuple without brackets. */
  protected tupleOf(item: () => Expression): Expression {
    const start = this.token;
    const first = item();
    if (!this.is(',')) return first;
    const items = [first];
    while (this.take(',') && this.startsExpression()) items.push(item());
    return this.node(start, { kind: 'tuple', items });
  }

  protected expressions(): Expression {
    return this.tupleOf(() => this.starred() ?? this.expression());
  }

  protected expressionsOrYield(): Expression {
    const start = this.take('yield');
    if (!start) return this.expressions();
    if (this.take('from')) return this.node(start, { kind: 'yield-from', value: this.expression() });
    return this.node(start, { kind: 'yield', value: this.startsExpression() ? this.expressions() : undefined });
  }

  /** `*value`, if it is next. In a call or a subscript, the value may be `any` expression. */
  protected starred(any = false): Expression | undefined {
    const start = this.take('*');
    return start && this.node(start, { kind: 'starred', value: any ? this.expression() : this.operand() });
  }

  /** An expression that binds tighter than a comparison. */
  protected operand(): Expression {
    return this.operation(BIT_OR);
  }

  /** An expression, or `name := value`. */
  protected named(isArgument = false): Expression {
    const start = this.token;
    if (start.type === 'NAME' && this.peek(1).type === ':=')
      return this.node(start, { kind: 'walrus', name: this.name(), value: this.next() && this.expression() });
    const value = this.expression();
    if (isArgument) return value;
    if (this.is(':=') && this.wouldRead(() => this.next() && this.expression()))
      this.fail(`cannot use assignment expressions with ${describe(value)}`, value);
    if (this.is('=')) this.refuseAsComparison(value);
    return value;
  }

  /** Fails if the `=` that follows `left` looks like a slip for `==`. */
  protected refuseAsComparison(left: Expression): void {
    const what = describe(left);
    if (/^(list|tuple|gen.*|True|False|None|compar.*|cond.*|lambda|starred)$/.test(what)) return;
    if (left.kind === 'and' || left.kind === 'or' || (left.kind === 'unary' && left.operator === 'not')) return;
    if (!this.wouldRead(() => this.next() && this.operand() && !this.is('=') && !this.is(':='))) return;
    this.fail(
      what === 'name' ? MEANT_EQUALS : `cannot assign to ${what} here. Maybe you meant '==' instead of '='?`,
      left,
    );
  }

  protected expression(): Expression {
    const { token: start, at } = this;
    this.descend();
    let value: Expression;
    if (this.take('lambda')) {
      value = this.node(start, { kind: 'lambda', parameters: this.parameters(':'), body: this.expression() });
    } else {
      value = this.operation(OR);
      if (STARTS.has(this.token.type)) this.refuseNeighbour(value, at);
      if (this.take('if')) {
        const test = this.operation(OR);
        if (!this.is('else') && !this.is(':')) this.fail("expected 'else' after 'if' expression", value);
        const whenFalse = this.expect('else') && this.expression();
        value = this.node(start, { kind: 'conditional', test, whenTrue: value, whenFalse });
      }
    }
    this.recursion--;
    return value;
  }

  /** Explains, if it can, why the expression that starts at token `at` has another right after it. */
  private refuseNeighbour(left: Expression, at: number): void {
    const start = this.peek(at - this.at);
    const isPrint = left.kind === 'name' && (left.name === 'print' || left.name === 'exec');
    const isPrefix = start.type === 'NAME' && this.peek(at - this.at + 1).type === 'STRING';
    const beginning = () => {
      while (PREFIXES.has(this.token.type)) this.next();
      return this.atom();
    };
    if (!this.wouldRead(() => this.expression()) && !this.wouldRead(beginning)) return;
    if (isPrint) this.fail(`Missing parentheses in call to '${left.name}'. Did you mean ${left.name}(...)?`, left);
    if (this.peek(-1).depth && !isPrefix && !SOFT_KEYWORDS.has(start.text))
      this.fail('invalid syntax. Perhaps you forgot a comma?', left);
  }

  /** Reads operators whose precedence is at least `lowest`. */
  private operation(lowest: number): Expression {
    const start = this.token;
    this.descend();
    let left: Expression;
    if (start.type === 'not' ? lowest <= NOT : start.type === '-' || start.type === '+' || start.type === '~') {
      const operator = this.next().type as UnaryOperator;
      left = this.node(start, { kind: 'unary', operator, operand: this.operation(operator === 'not' ? NOT : SIGN) });
    } else if (this.take('await')) {
      left = this.node(start, { kind: 'unsupported', feature: 'await', inside: [this.primary()] });
    } else left = this.primary();
    for (;;) {
      const { type } = this.token;
      const level = PRECEDENCE.get(type) ?? -1;
      if (level < lowest) break;
      if (type === 'and' || type === 'or') {
        const operands: Expression[] = [left];
        while (this.take(type)) operands.push(this.operation(level + 1));
        left = this.node(start, { kind: type, operands });
      } else if (level === COMPARISON) {
        const operands: Expression[] = [left];
        const operators: CompareOperator[] = [];
        while (PRECEDENCE.get(this.token.type) === COMPARISON && (!this.is('not') || this.peek(1).type === 'in')) {
          const first = this.next().type;
          const second = first === 'not' ? this.next() : first === 'is' && this.take('not');
          operators.push((second ? `${first} ${second.type}` : first) as CompareOperator);
          operands.push(this.operand());
        }
        if (!operators.length) break;
        left = this.node(start, { kind: 'compare', operators, operands });
      } else {
        const operator = this.next().type as BinaryOperator;
        const right = this.operation(level === POWER ? SIGN : level + 1);
        left = this.node(start, { kind: 'binary', operator, left, right });
      }
    }
    this.recursion--;
    return left;
  }

  private primary(): Expression {
    const start = this.token;
    let base = this.atom();
    for (;;) {
      if (this.is('.')) base = this.attribute(start, base);
      else if (this.take('(')) base = this.node(start, { kind: 'call', callee: base, ...this.arguments(true) });
      else if (this.take('[')) base = this.node(start, { kind: 'subscript', base, key: this.key() });
      else return base;
    }
  }

  protected attribute(start: Token, base: Expression): Expression {
    this.next();
    return this.node(start, { kind: 'attribute', base, nameLine: this.token.line, name: this.name() });
  }

  private key(): Expression {
    const start = this.token;
    const first = this.slice();
    const items = [first];
    const isTuple = this.is(',') || first.kind === 'starred';
    while (this.take(',') && !this.is(']')) items.push(this.slice());
    const key = isTuple ? this.node(start, { kind: 'tuple', items }) : first;
    this.expect(']');
    return key;
  }

  private slice(): Expression {
    const start = this.token;
    const isWalrus = this.peek(1).type === ':=';
    const lower = this.is(':') ? undefined : (this.starred(true) ?? this.named());
    if (lower && (isWalrus || lower.kind === 'starred' || !this.is(':'))) return lower;
    const bound = () => (this.take(':') && this.startsExpression() ? this.expression() : undefined);
    return this.node(start, { kind: 'slice', lower, upper: bound(), step: bound() });
  }

  /** What follows the `(` of a call or a class. */
  protected arguments(isCall: boolean): { args: Expression[]; keywords: Keyword[] } {
    const open = this.peek(-1);
    const args: Expression[] = [];
    const keywords: Keyword[] = [];
    let unpacks = false;
    let misplaced: string | undefined;
    this.listUntil(')', () => {
      const start = this.token;
      if (this.take('**')) {
        unpacks = true;
        keywords.push({ value: this.expression() });
      } else if (start.type === 'NAME' && this.peek(1).type === '=') {
        const name = this.name();
        this.next();
        if (this.is(',') || this.is(')')) this.fail('expected argument value expression', start);
        keywords.push({ name, value: this.expression(), at: start });
        if (this.is('for') && this.wouldRead(() => this.clauses())) this.fail(MEANT_EQUALS, start);
      } else {
        if (unpacks && this.is('*')) this.fail('iterable argument unpacking follows keyword argument unpacking');
        let value = this.starred(true) ?? this.named(true);
        if (this.is('=')) this.fail('expression cannot contain assignment, perhaps you meant "=="?', value);
        if (this.is('for') || this.is('async')) {
          const element = value;
          const isFirst = !args.length && !keywords.length;
          value = this.comprehension(open, 'generator', element);
          if (!isFirst || this.is(',')) this.fail('Generator expression must be parenthesized', element);
          if (!isCall) this.fail();
          value = { ...value, to: this.token.to };
        }
        if (keywords.length && value.kind !== 'starred')
          misplaced ??= `positional argument follows keyword argument${unpacks ? ' unpacking' : ''}`;
        args.push(value);
      }
    });
    return misplaced ? this.fail(misplaced, this.peek(-1)) : { args, keywords };
  }

  /** The parameters of a `def`, up to `)`, or of a lambda, up to `:`. */
  protected parameters(close: ')' | ':'): Parameter[] {
    let parameters: Parameter[] = [];
    let star: Token | undefined;
    let slash = false;
    let needsDefault = false;
    this.listUntil(close, () => {
      if (parameters.at(-1)?.kind === 'keywords') this.fail('arguments cannot follow var-keyword argument');
      if (this.is('/')) {
        if (star || slash) this.fail(star ? '/ must be ahead of *' : '/ may appear only once');
        if (!parameters.length) this.fail('at least one argument must precede /');
        parameters = parameters.map((parameter) => ({ ...parameter, kind: 'positional-only' }));
        slash = true;
        return this.next();
      }
      if (star && this.is('*')) this.fail('* argument may appear only once');
      const kind = this.take('**') ? 'keywords' : this.take('*') ? 'rest' : star ? 'keyword-only' : 'ordinary';
      if (kind === 'rest') {
        star = this.peek(-1);
        if (this.is(close) || (this.is(',') && [close, '**'].includes(this.peek(1).type)))
          this.fail('named arguments must follow bare *', star);
        if (this.is(',')) return star;
      }
      const start = this.token;
      const name = this.name();
      const annotation =
        close === ')' && this.take(':') ? (kind === 'rest' && this.starred()) || this.expression() : undefined;
      if (this.is('=') && (kind === 'rest' || kind === 'keywords'))
        this.fail(`var-${kind === 'rest' ? 'positional' : 'keyword'} argument cannot have default value`);
      if (this.is('=') && [',', ')'].includes(this.peek(1).type)) this.fail('expected default value expression');
      const fallback = this.take('=') && this.expression();
      if (kind === 'ordinary' && needsDefault && !fallback && (this.is(',') || this.is(close)))
        this.fail('parameter without a default follows parameter with a default', start);
      if (fallback) needsDefault = true;
      return parameters.push({ name, kind, fallback, annotation, at: start });
    });
    return parameters;
  }

  /** Returns what is to be assigned to or deleted, having checked that it can be. */
  protected target(node: Expression, verb: 'assign to' | 'delete' = 'assign to'): Expression {
    if (node.kind === 'tuple' || node.kind === 'list') for (const item of node.items) this.target(item, verb);
    else if (node.kind === 'starred' && verb !== 'delete') this.target(node.value);
    else if (node.kind !== 'name' && node.kind !== 'attribute' && node.kind !== 'subscript')
      this.fail(`cannot ${verb} ${describe(node)}`, node);
    return node;
  }

  /** What follows `for` or `as`, or one item of it. */
  protected targetItem(): Expression {
    const { at } = this;
    const item = this.starred() ?? this.operand();
    if (STARTS.has(this.token.type)) this.refuseNeighbour(item, at);
    return item;
  }

  /** `for targets in`. */
  protected loopTarget(): Expression {
    this.expect('for');
    const target = this.target(this.tupleOf(() => this.targetItem()));
    this.expect('in');
    return target;
  }

  private clauses(): Clause[] {
    const clauses: Clause[] = [];
    while (this.take('async') || this.is('for')) {
      const target = this.loopTarget();
      const source = this.operation(OR);
      const tests: Expression[] = [];
      while (this.take('if')) tests.push(this.operation(OR));
      clauses.push({ target, source, tests });
    }
    return clauses;
  }

  private comprehension(open: Token, makes: 'list' | 'set' | 'dict' | 'generator', element: Expression): Expression {
    const { at } = this;
    const clauses = this.clauses();
    if (element.kind === 'starred') this.fail('iterable unpacking cannot be used in comprehension', element);
    const isAsync = this.tokens.slice(at, this.at).some(({ type, depth }) => type === 'async' && depth === open.depth);
    const node = this.node(open, { kind: 'comprehension', makes, element, clauses });
    return isAsync ? this.node(open, { kind: 'unsupported', feature: 'async', inside: [node] }) : node;
  }

  protected atom(): Expression {
    const start = this.token;
    switch (start.type) {
      case 'NAME':
        return this.node(start, { kind: 'name', name: this.name() });
      case 'STRING':
      case 'F-START':
        return this.strings();
      case 'NUMBER':
        return this.number();
      case 'None':
      case 'True':
      case 'False':
        return this.node(this.next(), {
          kind: 'constant',
          value: start.type === 'None' ? null : start.type === 'True',
        });
      case '...':
        return this.node(this.next(), { kind: 'ellipsis' });
      case '(':
        return this.display('tuple', ')');
      case '[':
        return this.display('list', ']');
      case '{':
        return this.display('set', '}');
      default:
        return this.fail();
    }
  }

  /** Whatever stands in brackets. */
  private display(kind: 'tuple' | 'list' | 'set', close: string): Expression {
    const open = this.next();
    if (kind === 'set' && (this.is('}') || this.is('**'))) return this.dict(open);
    if (this.take(close)) return this.node(open, { kind, items: [] });
    const isYield = kind === 'tuple' && this.is('yield');
    const canBeKey = kind === 'set' && !this.is('*') && this.peek(1).type !== ':=';
    const start = this.token;
    const first = isYield ? this.expressionsOrYield() : (this.starred() ?? this.named());
    if (canBeKey && this.is(':')) return this.dict(open, start, first);
    if (isYield || (kind === 'tuple' && this.is(')'))) {
      if (first.kind === 'starred') this.fail('cannot use starred expression here', first);
      return this.expect(')') && first;
    }
    if (this.is('for') || this.is('async'))
      return this.closed(this.comprehension(open, kind === 'tuple' ? 'generator' : kind, first), close);
    const items = [first];
    while (this.take(',') && !this.is(close) && !this.is('for')) items.push(this.starred() ?? this.named());
    if (kind !== 'tuple' && this.is('for') && this.wouldRead(() => this.clauses()))
      this.fail('did you forget parentheses around the comprehension target?', first);
    return this.closed(this.node(open, { kind, items }), close);
  }

  private closed(node: Expression, close: string): Expression {
    return Object.assign(node, { to: this.expect(close).to });
  }

  private dict(open: Token, start?: Token, firstKey?: Expression): Expression {
    const pairs: { key?: Expression; value: Expression }[] = [];
    const valueFor = (key: Expression) => {
      const colon = this.take(':') ?? this.fail("':' expected after dictionary key", key);
      if (this.is('}') || this.is(',')) this.fail("expression expected after dictionary key and ':'", colon);
      return this.expression();
    };
    if (start && firstKey) {
      const value = valueFor(firstKey);
      if (this.is('for') || this.is('async'))
        return this.closed(
          this.comprehension(open, 'dict', this.node(start, { kind: 'tuple', items: [firstKey, value] })),
          '}',
        );
      pairs.push({ key: firstKey, value });
    }
    while ((!pairs.length || this.take(',')) && !this.is('}')) {
      const key = this.take('**') ? undefined : this.laterKey();
      pairs.push({ key, value: key ? valueFor(key) : this.operand() });
    }
    return this.closed(this.node(open, { kind: 'dict', pairs }), '}');
  }

  /** After its first pair, CPython looks for no better reason why a dict lacks a colon. */
  private laterKey(): Expression {
    const { guessing } = this;
    this.guessing = true;
    const key = this.expression();
    this.guessing = guessing;
    return key;
  }

  private number(): Expression {
    const start = this.next();
    const digits = start.text.replaceAll('_', '').toLowerCase();
    if (digits.endsWith('j')) return this.node(start, { kind: 'unsupported', feature: 'complex numbers' });
    const value = Number(digits);
    if (/^\d*[.e]/.test(digits)) return this.node(start, { kind: 'float', value });
    if (digits[0] !== '0' && digits.length > MAX_DIGITS)
      this.fail(`Exceeds the limit (${MAX_DIGITS} digits) for integer string conversion`, start);
    return this.node(start, { kind: 'constant', value: Number.isSafeInteger(value) ? value : BigInt(digits) });
  }

  /** Strings side by side, which make one. */
  private strings(): Expression {
    const { token: start, namedEscapes } = this;
    const parts: Expression[] = [];
    let [hasBytes, hasText, isJoined] = [false, false, false];
    while (this.is('STRING') || this.is('F-START')) {
      const token = this.next();
      const opening = token.text.search(/['"]/);
      const prefix = token.text.slice(0, opening).toLowerCase();
      if (prefix.includes('b')) hasBytes = true;
      else hasText = true;
      if (token.type === 'F-START') {
        isJoined = true;
        this.template(parts, prefix, false);
        this.expect('F-END');
      } else {
        const quote = token.text.startsWith(token.text.charAt(opening).repeat(3), opening) ? 3 : 1;
        this.addText(parts, token, this.decode(token.text.slice(opening + quote, -quote), prefix, token));
      }
    }
    if (hasBytes && hasText) this.fail('cannot mix bytes and nonbytes literals');
    if (hasBytes) return this.node(start, { kind: 'unsupported', feature: 'bytes' });
    const node = this.node(start, isJoined ? { kind: 'joined', parts } : (parts[0] ?? { kind: 'constant', value: '' }));
    if (this.namedEscapes === namedEscapes) return node;
    return this.node(start, { kind: 'unsupported', feature: '\\N{...} escapes', inside: [node] });
  }

  private addText(parts: Expression[], start: Token, value: string): void {
    const last = parts.at(-1);
    if (last?.kind === 'constant')
      parts[parts.length - 1] = this.node(last, { kind: 'constant', value: last.value + value });
    else if (value) parts.push(this.node(start, { kind: 'constant', value }));
  }

  private decode(source: string, prefix: string, token: Token): string {
    const text = source.includes('\r') ? source.replace(/\r\n?/g, '\n') : source;
    const isBytes = prefix.includes('b');
    if (isBytes && /[\x80-\uffff]/.test(text)) this.fail('bytes can only contain ASCII literal characters', token);
    if (prefix.includes('r') || !text.includes('\\')) return text;
    return text.replace(ESCAPE, (written) => {
      const letter = written.charAt(1);
      if (letter >= '0' && letter <= '7') return String.fromCharCode(Number.parseInt(written.slice(1), 8));
      if (!(isBytes ? 'x' : 'xuUN').includes(letter)) return ESCAPED.get(letter) ?? written;
      const code = letter === 'N' ? 0 : Number.parseInt(written.slice(2), 16);
      if (written.length === 2 || code > 0x10ffff)
        this.fail(
          `(unicode error) 'unicodeescape' codec can't decode bytes: malformed \\${letter} escape`,
          token.type === 'STRING' ? token : this.tokens.find(({ type, to }) => type === 'F-END' && to > token.to),
        );
      if (letter === 'N') this.namedEscapes++;
      return String.fromCodePoint(code);
    });
  }

  /** Adds the text and the fields of an f-string, or of a format spec, to `parts`. */
  private template(parts: Expression[], prefix: string, isSpec: boolean): Expression[] {
    for (;;) {
      const start = this.take('F-TEXT') ?? this.take('{');
      if (!start) return parts;
      if (start.type === 'F-TEXT') {
        const text = isSpec ? start.text : start.text.replace(/\{\{|\}\}/g, (pair) => pair.charAt(0));
        this.addText(parts, start, this.decode(text, prefix, start));
        continue;
      }
      if (['=', '!', ':', '}'].includes(this.token.type))
        this.fail(`f-string: valid expression required before '${this.token.type}'`);
      const { at } = this;
      const value = this.expressionsOrYield();
      const shows = this.take('=');
      if (shows) this.addText(parts, start, this.sourceOfField(at));
      const bang = this.take('!');
      if (bang && this.is('NAME') && this.token.from > bang.to)
        this.fail('f-string: conversion type must come right after the exclamation mark');
      const letter = bang ? this.name() : shows && !this.is(':') ? 'r' : undefined;
      if (letter !== undefined && letter !== 's' && letter !== 'r' && letter !== 'a')
        this.fail(`f-string: invalid conversion character '${letter}': expected 's', 'r', or 'a'`, bang);
      const colon = this.take(':');
      const spec = colon && this.node(colon, { kind: 'joined', parts: this.template([], prefix, true) });
      this.expect('}', "f-string: expecting '}'");
      parts.push(this.node(start, { kind: 'field', value, conversion: letter, spec }));
    }
  }

  /** What `{value = }` shows before the value: its source from token `at`, with spaces but without comments. */
  private sourceOfField(at: number): string {
    let source = '';
    for (let back = at - this.at; back <= 0; back++) {
      const gap = this.text.slice(this.peek(back - 1).to, this.peek(back).from);
      source += gap.replace(/#[^\r\n]*/g, '') + (back ? this.peek(back).text : '');
    }
    return source.replace(/\r\n?/g, '\n');
  }
}
