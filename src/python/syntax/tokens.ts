/** Cuts Python source into tokens. */
import { PythonSyntaxError, type Span } from './tree.js';

/**
 * The `type` of a keyword or an operator is its text. The others are NAME, NUMBER, STRING, NEWLINE, INDENT, DEDENT,
 * END, ERROR, and for an f-string F-START, F-TEXT and F-END. `depth` counts the brackets that are open after it.
 */
export interface Token extends Span {
  readonly type: string;
  readonly text: string;
  readonly depth: number;
}

/** What stopped the tokenizer. CPython reads on after a fault of grammar, and may report this in its place. */
export interface Stop {
  readonly error: PythonSyntaxError;
  /** Whether it is reported in place of any earlier fault of grammar. */
  readonly prevails: boolean;
  /** The bracket left open, which is reported in place of a fault on a later line. */
  readonly unclosed?: PythonSyntaxError;
}

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);
const WORD = /[\w\x80-\uffff]+/y;
const OPERATOR = /\.\.\.|->|<>|(?:\*\*|\/\/|<<|>>|[-+*/%&|^@<>=!:])=?|[ -~]/y;
const NUMBER =
  /0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|(?:\d(?:_?\d)*(?:\.(?:\d(?:_?\d)*)?)?|\.\d(?:_?\d)*)(?:e[-+]?\d(?:_?\d)*)?j?/iy;
const STUCK_TO_NUMBER = /(?!i[fns]|(?:and|else|for|or|not)(?![\w\x80-\uffff]))\w/y;
/** The four characters named here are allowed in names only from Unicode 15.1, which is later than Python 3.12. */
const NOT_IN_NAME = /^[^_\p{XID_Start}]|[^\p{XID_Continue}]|\u200c|\u200d|\u30fb|\uff65/u;
const PREFIX = /^(?:[rubf]|r[bf]|[bf]r)$/i;
const COMMENT = /[^\r\n]*/y;
const PLAIN_TEXT = /[^\\'"{}\r\n]*/y;
const NAMED_ESCAPE = /\\N\{[^'"{}\r\n]*\}/y;
const BASES = new Map(Object.entries({ '0x': 'hexadecimal', '0o': 'octal', '0b': 'binary' }));
const MAX_BRACKETS = 200;
const MAX_INDENTS = 100;
const MAX_F_STRINGS = 150;
const MAX_FIELDS = 3;

class Tokenizer {
  readonly tokens: Token[] = [];
  stop?: Stop;
  private at = 0;
  private line = 1;
  private readonly brackets: Token[] = [];
  /** Each indent is measured twice, with a tab as up to eight columns and as one. The two must agree. */
  private readonly indents = [{ wide: 0, narrow: 0 }];
  /** The quotes of the f-strings that are open. */
  private readonly quotes: string[] = [];

  constructor(private readonly text: string) {
    try {
      const nul = text.indexOf('\0');
      if (nul >= 0) this.fail('source code cannot contain null bytes', text.slice(0, nul).split(/\r\n?|\n/).length);
      if (text[0] === '\ufeff') this.at++;
      while (this.at < text.length) if (this.indentation()) this.code();
      while (this.indents.length > 1 && this.indents.pop()) this.push('DEDENT', this.at);
      this.push('END', this.at);
    } catch (error) {
      if (error !== this.stop?.error) throw error;
      this.push('ERROR', this.at);
    }
  }

  private push(type: string, from: number, line = this.line): Token {
    const token = { type, text: this.text.slice(from, this.at), from, to: this.at, line, depth: this.brackets.length };
    this.tokens.push(token);
    return token;
  }

  private fail(message: string, line = this.line, prevails = true, exception?: PythonSyntaxError['exception']): never {
    const from = Math.min(this.at, this.text.length);
    const error = new PythonSyntaxError(message, { from, to: from, line }, exception);
    this.stop = this.quotes.length ? { error, prevails: false } : { error, prevails, unclosed: this.unclosed() };
    throw error;
  }

  private unclosed(): PythonSyntaxError | undefined {
    const open = this.brackets.at(-1);
    return open && new PythonSyntaxError(`'${open.text}' was never closed`, open);
  }

  private failAtEnd(): never {
    this.stop = {
      error: this.unclosed() ?? this.fail('unexpected EOF while parsing', this.line, false),
      prevails: false,
    };
    if (!this.quotes.length) this.stop = { ...this.stop, unclosed: this.stop.error };
    throw this.stop.error;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  /** Passes a line break, if there is one. The last of a file starts no line. */
  private lineBreak(): boolean {
    const char = this.text[this.at];
    if (char !== '\n' && char !== '\r') return false;
    this.at += char === '\r' && this.text[this.at + 1] === '\n' ? 2 : 1;
    if (this.at < this.text.length) this.line++;
    return true;
  }

  private continuation(): void {
    if (++this.at < this.text.length && !this.lineBreak())
      this.fail('unexpected character after line continuation character', this.line, false);
    if (this.at >= this.text.length) this.failAtEnd();
  }

  /** Reads the start of a line, and says whether code follows. */
  private indentation(): boolean {
    let wide = 0;
    let narrow = 0;
    let continued = 0;
    for (;;) {
      const char = this.text[this.at];
      if (char === '\\') {
        continued ||= wide;
        this.continuation();
        continue;
      }
      if (char === ' ' || char === '\t') {
        wide += char === ' ' ? 1 : 8 - (wide % 8);
        narrow++;
      } else if (char === '\f') wide = narrow = 0;
      else break;
      this.at++;
    }
    if (this.text[this.at] === '#') this.skip(COMMENT);
    if (this.lineBreak() || this.at >= this.text.length) return false;
    if (continued) wide = narrow = continued;
    const { indents } = this;
    const outer = indents.findLast((indent) => indent.wide <= wide) ?? { wide, narrow };
    const deeper = outer.wide < wide;
    if (deeper && outer !== indents.at(-1))
      this.fail('unindent does not match any outer indentation level', this.line, false, 'IndentationError');
    if (deeper && indents.length >= MAX_INDENTS)
      this.fail('too many levels of indentation', this.line, false, 'IndentationError');
    if (deeper ? narrow <= outer.narrow : narrow !== outer.narrow)
      this.fail('inconsistent use of tabs and spaces in indentation', this.line, false, 'TabError');
    while (indents.at(-1) !== outer && indents.pop()) this.push('DEDENT', this.at);
    if (deeper && indents.push({ wide, narrow })) this.push('INDENT', this.at);
    return true;
  }

  /** Reads to the end of a logical line or, given the depth of an f-string's field, to its own `:` or `}`. */
  private code(field = -1): void {
    const { text, brackets } = this;
    for (;;) {
      const from = this.at;
      const char = text[from];
      if (char === ' ' || char === '\t' || char === '\f') this.at++;
      else if (char === '#') this.skip(COMMENT);
      else if (char === '\\') this.continuation();
      else if (char === undefined || char === '\n' || char === '\r') {
        if (!brackets.length) this.push('NEWLINE', from);
        if (!this.lineBreak() && brackets.length) this.failAtEnd();
        if (!brackets.length) return;
      } else if (char === '"' || char === "'") this.string(from, '');
      else if (char === '(' || char === '[' || char === '{') this.open(char);
      else if (char === ')' || char === ']' || char === '}') {
        this.close(char, brackets.length === field);
        if (brackets.length < field) return;
      } else if (char === ':' && brackets.length === field) {
        this.push(':', this.at++);
        return;
      } else if (char <= '9' && this.skip(NUMBER)) this.number(from);
      else if (this.skip(WORD)) this.word(from);
      else if (this.skip(OPERATOR)) this.push(text.slice(from, this.at), from);
      else this.badCharacter(char);
    }
  }

  private open(char: string): void {
    if (this.brackets.length >= MAX_BRACKETS) this.fail('too many nested parentheses');
    const from = this.at++;
    const token = { type: char, text: char, from, to: this.at, line: this.line, depth: this.brackets.length + 1 };
    this.brackets.push(token);
    this.tokens.push(token);
  }

  private close(char: string, endsField: boolean): void {
    const open = this.brackets.pop() ?? this.fail(`unmatched '${char}'`);
    if (!'()[]{}'.includes(open.text + char)) {
      if (endsField) this.fail(`f-string: unmatched '${char}'`);
      const where = open.line === this.line ? '' : ` on line ${open.line}`;
      this.fail(`closing parenthesis '${char}' does not match opening parenthesis '${open.text}'${where}`);
    }
    this.push(char, this.at++);
  }

  private number(from: number): void {
    const text = this.text.slice(from, this.at);
    if (/^0[\d_]*$/.test(text) && /[1-9]/.test(text))
      this.fail('leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers');
    if (this.skip(STUCK_TO_NUMBER) || (text === '0' && this.text[this.at] === 'o'))
      this.fail(`invalid ${BASES.get(this.text.slice(from, from + 2).toLowerCase()) ?? 'decimal'} literal`);
    this.push('NUMBER', from);
  }

  private word(from: number): void {
    const word = this.text.slice(from, this.at);
    const next = this.text[this.at];
    const bad = /\W/.test(word) && NOT_IN_NAME.exec(word);
    if (bad) this.badCharacter(bad[0]);
    if ((next === '"' || next === "'") && PREFIX.test(word)) this.string(from, word.toLowerCase());
    else this.push(KEYWORDS.has(word) ? word : 'NAME', from);
  }

  private badCharacter(char: string): never {
    const code = `U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
    this.fail(
      /[\p{C}\p{Z}]/u.test(char) ? `invalid non-printable character ${code}` : `invalid character '${char}' (${code})`,
    );
  }

  private string(from: number, prefix: string): void {
    const { text, line } = this;
    const mark = text.charAt(this.at);
    const quote = text.startsWith(mark.repeat(3), this.at) ? mark.repeat(3) : mark;
    this.at += quote.length;
    if (prefix.includes('f')) {
      if (this.quotes.length + 1 >= MAX_F_STRINGS) this.fail('too many nested f-strings');
      this.quotes.push(quote);
      this.template(this.push('F-START', from), quote, 0);
      this.quotes.pop();
      this.at += quote.length;
      this.push('F-END', this.at - quote.length);
      return;
    }
    while (this.skip(PLAIN_TEXT) && !text.startsWith(quote, this.at))
      if (!this.character(quote)) {
        if (this.quotes.at(-1) === quote) this.fail("f-string: expecting '}'", line);
        this.unterminated('string', quote, line);
      }
    this.at += quote.length;
    this.push('STRING', from, line);
  }

  /** Passes one character of a string, or an escaped one, unless the string cannot go on. */
  private character(quote: string): boolean {
    const char = this.text[this.at];
    if (char === undefined || (quote.length === 1 && (char === '\n' || char === '\r'))) return false;
    if (char === '\\') this.at++;
    if (!this.lineBreak() && this.at < this.text.length) this.at++;
    return true;
  }

  private unterminated(what: string, quote: string, line: number): never {
    const triple = quote.length > 1 ? 'triple-quoted ' : '';
    this.fail(`unterminated ${triple}${what} literal (detected at line ${this.line})`, line);
  }

  /** Reads the text and fields of an f-string up to its quote or, inside some `fields`, of a format spec. */
  private template(start: Token, quote: string, fields: number): void {
    const { text } = this;
    const raw = /r/i.test(start.text);
    for (;;) {
      const { at: from, line } = this;
      while (this.skip(PLAIN_TEXT) && !text.startsWith(quote, this.at)) {
        const char = text[this.at];
        const next = text[this.at + 1];
        if (char === '{' || char === '}') {
          if (fields || next !== char) break;
          this.at += 2;
        } else if (char === '\\' && (next === '{' || next === '}')) this.at++;
        else if ((raw || !this.skip(NAMED_ESCAPE)) && !this.character(quote)) {
          if (fields && char) break;
          this.unterminated('f-string', quote, start.line);
        }
      }
      if (this.at > from) this.push('F-TEXT', from, line);
      if (text[this.at] !== '{') break;
      if (fields >= MAX_FIELDS) this.fail('f-string: expressions nested too deeply');
      this.open('{');
      const depth = this.brackets.length;
      this.code(depth);
      while (this.brackets.length === depth) {
        this.template(start, quote, fields + 1);
        this.code(depth);
      }
    }
    if (fields && text.startsWith(quote, this.at)) this.fail("f-string: expecting '}'");
    if (!fields && text[this.at] === '}') this.fail("f-string: single '}' is not allowed");
  }
}

/** The tokens of a file. The last is END, or else ERROR, which `stop` explains. */
export function tokenize(text: string): { readonly tokens: readonly Token[]; readonly stop?: Stop } {
  return new Tokenizer(text);
}
