/** A place in a list of tokens, and the ways of moving on from it or failing at it. */
import type { Token } from './tokens.js';
import { PythonSyntaxError, type Span } from './tree.js';

/** Thrown inside a statement that nests too deeply to be walked by recursion. */
export class TooDeep extends Error {}

const MAX_RECURSION = 1000;

export class TokenReader {
  protected at = 0;
  protected token: Token;
  protected recursion = 0;
  /** Whether a guess is being tried, in which no further guess is made. */
  protected guessing = false;
  /** Where the last token that was read, other than layout, ends. */
  protected end = 0;
  private furthestGuess = 0;

  constructor(
    protected readonly text: string,
    protected readonly tokens: readonly Token[],
  ) {
    this.token = this.peek(0);
  }

  /** The last token that was looked at, to which CPython puts down some errors. */
  get furthest(): Token {
    return this.peek(Math.max(0, this.furthestGuess - this.at));
  }

  protected peek(ahead: number): Token {
    return this.tokens[Math.min(this.at + ahead, this.tokens.length - 1)] as Token;
  }

  protected moveTo(at: number): void {
    this.at = at;
    this.token = this.peek(0);
  }

  protected next(): Token {
    const { token } = this;
    if (token.text) this.end = token.to;
    this.token = this.tokens[++this.at] ?? token;
    return token;
  }

  protected is(type: string): boolean {
    return this.token.type === type;
  }

  protected take(type: string): Token | undefined {
    return this.token.type === type ? this.next() : undefined;
  }

  protected expect(type: string, message?: string): Token {
    return this.token.type === type ? this.next() : this.fail(message);
  }

  protected name(): string {
    return this.expect('NAME').text.normalize('NFKC');
  }

  protected fail(message?: string, at: Span = this.token): never {
    if (!message && (this.is('INDENT') || this.is('DEDENT')))
      throw new PythonSyntaxError(`unexpected ${this.is('INDENT') ? 'indent' : 'unindent'}`, at, 'IndentationError');
    throw new PythonSyntaxError(message ?? 'invalid syntax', { from: at.from, to: at.to, line: at.line });
  }

  /** Gives a node the span from `start` to the last token that was read. */
  protected node<const Fields extends object>(start: Span, fields: Fields): Fields & Span {
    const node = fields as Fields & { from: number; to: number; line: number };
    node.from = start.from;
    node.to = this.end;
    node.line = start.line;
    return node;
  }

  /** Reads items with commas between them, and perhaps after them, up to and with a closing token. */
  protected listUntil(close: string, item: () => unknown): void {
    while (!this.is(close)) {
      item();
      if (!this.take(',')) break;
    }
    this.expect(close);
  }

  protected separated<Item>(separator: string, item: () => Item): Item[] {
    const items = [item()];
    while (this.take(separator)) items.push(item());
    return items;
  }

  /** Counts a level of recursion. The caller takes it off again. */
  protected descend(): void {
    if (++this.recursion > MAX_RECURSION) throw new TooDeep();
  }

  /** Whether `read` would succeed here and give something true. Nothing is consumed. */
  protected wouldRead(read: () => unknown): boolean {
    if (this.guessing) return false;
    const { at, end, recursion } = this;
    this.guessing = true;
    try {
      return Boolean(read());
    } catch (error) {
      if (error instanceof PythonSyntaxError) return false;
      throw error;
    } finally {
      this.furthestGuess = Math.max(this.furthestGuess, this.at);
      this.moveTo(at);
      this.end = end;
      this.recursion = recursion;
      this.guessing = false;
    }
  }
}
