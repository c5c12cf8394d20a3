/** Parses what follows `case`. */
import { ExpressionParser } from './expressions.js';
import type { Expression, Pattern } from './tree.js';

export class PatternParser extends ExpressionParser {
  /** One pattern, or a sequence without brackets. */
  protected patterns(): Pattern {
    const start = this.token;
    const first = this.starOrPattern();
    if (!this.is(',')) return first.kind === 'star' ? this.fail() : first;
    const patterns = [first];
    while (this.take(',') && this.startsExpression()) patterns.push(this.starOrPattern());
    return this.node(start, { kind: 'sequence', patterns });
  }

  private starOrPattern(): Pattern {
    const start = this.take('*');
    return start ? this.node(start, { kind: 'star', name: this.captured() }) : this.pattern();
  }

  private captured(): string | undefined {
    const name = this.name();
    return name === '_' ? undefined : name;
  }

  private requiredName(): string {
    return this.captured() ?? this.fail("cannot use '_' as a target", this.peek(-1));
  }

  private pattern(): Pattern {
    const start = this.token;
    const patterns = this.separated('|', () => this.closedPattern());
    const pattern =
      patterns.length > 1 ? this.node(start, { kind: 'alternatives', patterns }) : (patterns[0] as Pattern);
    return this.take('as') ? this.node(start, { kind: 'capture', pattern, name: this.requiredName() }) : pattern;
  }

  private closedPattern(): Pattern {
    const start = this.token;
    const patterns: Pattern[] = [];
    if (this.take('(') || this.take('[')) {
      this.listUntil(start.type === '(' ? ')' : ']', () => patterns.push(this.starOrPattern()));
      const only = start.type === '(' && patterns.length === 1 && this.peek(-2).type !== ',' && patterns[0];
      if (only && only.kind === 'star') this.fail(undefined, this.peek(-1));
      return only || this.node(start, { kind: 'sequence', patterns });
    }
    if (this.take('{')) {
      const keys: Expression[] = [];
      let rest: string | undefined;
      this.listUntil('}', () => {
        if (rest) this.fail();
        if (this.take('**')) rest = this.requiredName();
        else {
          const key = this.patternValue();
          if (key.kind === 'name') this.fail();
          keys.push(key);
          patterns.push(this.expect(':') && this.pattern());
        }
      });
      return this.node(start, { kind: 'mapping', keys, patterns, rest });
    }
    if (start.type === 'NAME' && (start.text === '_' || !['.', '('].includes(this.peek(1).type)))
      return this.node(start, { kind: 'capture', name: this.captured() });
    const value = this.patternValue();
    if (start.type !== 'NAME' || !this.take('(')) return this.node(start, { kind: 'value', value });
    const names: string[] = [];
    this.listUntil(')', () => {
      const isKeyword = this.is('NAME') && this.peek(1).type === '=';
      if (isKeyword && names.push(this.name())) this.next();
      patterns.push(this.pattern());
      if (names.length && !isKeyword) this.fail('positional patterns follow keyword patterns', patterns.at(-1));
    });
    return this.node(start, { kind: 'instance', type: value, patterns, names });
  }

  /** A literal, or a name that may have dots. */
  private patternValue(): Expression {
    const start = this.token;
    if (['NAME', 'STRING', 'F-START', 'None', 'True', 'False'].includes(start.type)) {
      let value = this.atom();
      while (start.type === 'NAME' && this.is('.')) value = this.attribute(start, value);
      return value;
    }
    const number = () => (this.is('NUMBER') ? this.atom() : this.fail());
    const sign = this.take('-');
    const operand = number();
    if (!this.take('+') && !this.take('-'))
      return sign ? this.node(start, { kind: 'unary', operator: '-', operand }) : operand;
    if (operand.kind === 'unsupported') this.fail('real number required in complex literal', operand);
    const imaginary = number();
    if (imaginary.kind !== 'unsupported') this.fail('imaginary number required in complex literal', imaginary);
    return this.node(start, imaginary);
  }
}
