/**
 * Cuts a file that Python refuses into tokens, so that its slips can be mended. Unlike Python's own
 * tokenizer it never stops, and it reads the curly quotes of a word processor as they were meant.
 */
import type { Span } from '../source.js';

/** One word, number, string or sign. */
export interface Token extends Span {
  readonly kind: 'name' | 'keyword' | 'number' | 'string' | 'sign' | 'stray';
  /** As written, except that a string has straight quotes at both ends. */
  readonly text: string;
  /** The quote that a string lacks at its end. */
  readonly missingQuote?: string;
  /** The white space before the first token of a line. Absent on the others. */
  readonly indent?: string;
}

/** A mistake that Python is certain to refuse. */
export interface Slip extends Span {
  readonly message: string;
  readonly fix: string;
  readonly why: string;
}

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global
   if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);
const SPACE = /(?:[^\S\r\n]|[\u200b-\u200d\u2060])+/y;
const COMMENT = /#[^\r\n]*/y;
const OPENING_QUOTE = /([rRbBuUfFtT]{0,2})('''|"""|[“”]{3}|[‘’]{3}|['"‘’“”„])/y;
const NAME = /[\p{ID_Start}_]\p{ID_Continue}*/uy;
const NUMBER = /0[xXoObB][\da-fA-F_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?[jJ]?/y;
const SIGN = /\.\.\.|->|(?:\*\*|\/\/|<<|>>|[-+*/%&|^@<>=:])=?|!=|[~.,;()[\]{}]/y;
const ESCAPE = /\\(?:\r\n|.)?/sy;
/** A field of an f-string, which may hold the string's own quotes. */
const FIELD = /\{\{|\{(?:[^{}\r\n]|\{[^{}\r\n]*\}){0,200}\}/y;
const PLAIN_TEXT = /[^\\{}'"‘’“”\r\n]+/y;
/** The rest of `'North’:`. No straight quote follows on the line, unless it plainly opens the next string. */
const HALF_CURLY: Readonly<Record<string, { pattern: RegExp; twin: string }>> = {
  "'": { pattern: /[^'’\\\r\n]*’(?= *[:,)\]}\r\n])[^'\\\r\n]*(?:'\p{L}|[\r\n]|$)/uy, twin: '‘' },
  '"': { pattern: /[^"”\\\r\n]*”(?= *[:,)\]}\r\n])[^"\\\r\n]*(?:"\p{L}|[\r\n]|$)/uy, twin: '“' },
};

/** Every token of a text. It never fails: what fits nothing else is a `stray`. */
export function tokenise(text: string): Token[] {
  return new Scanner(text).all();
}

/** +1 for an opening bracket, -1 for a closing one, otherwise 0. */
export function bracketStep({ kind, text }: Token): number {
  if (kind !== 'sign') return 0;
  if (text === '(' || text === '[' || text === '{') return 1;
  return text === ')' || text === ']' || text === '}' ? -1 : 0;
}

/** The places of the tokens that stand outside all brackets and read `text`. */
export function outerPlaces(tokens: readonly Token[], text: string): number[] {
  const places: number[] = [];
  let depth = 0;
  tokens.forEach((token, place) => {
    if (depth === 0 && token.text === text) places.push(place);
    depth += bracketStep(token);
  });
  return places;
}

/** A sign that the student left out, placed at `offset`. */
export function suppliedSign(text: string, offset: number): Token {
  return { kind: 'sign', text, from: offset, to: offset };
}

class Scanner {
  private at = 0;
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  all(): Token[] {
    const tokens: Token[] = [];
    this.take(/\ufeff/y);
    let indent: string | undefined = this.take(SPACE);
    while (this.at < this.text.length) {
      const character = this.text[this.at];
      if (character === '\n' || character === '\r') {
        this.at++;
        indent = this.take(SPACE);
      } else if (character === '#') this.take(COMMENT);
      else if (!this.take(SPACE) && !(character === '\\' && this.take(/\\[ \t]*(?:\r\n?|\n)/y))) {
        const token = this.token();
        tokens.push(indent === undefined ? token : { ...token, indent });
        indent = undefined;
      }
    }
    return tokens;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return '';
    const taken = this.text.slice(this.at, pattern.lastIndex);
    this.at = pattern.lastIndex;
    return taken;
  }

  private token(): Token {
    const from = this.at;
    OPENING_QUOTE.lastIndex = from;
    const [opening, prefix = '', quote = ''] = OPENING_QUOTE.exec(this.text) ?? [];
    if (opening) {
      this.at += opening.length;
      return this.string(from, prefix, (!prefix && this.curlyTwin(quote)) || quote);
    }
    const name = this.take(NAME);
    if (name) return { kind: KEYWORDS.has(name) ? 'keyword' : 'name', text: name, from, to: this.at };
    const number = this.take(NUMBER);
    if (number) return { kind: 'number', text: number, from, to: this.at };
    const sign = this.take(SIGN);
    return { kind: sign ? 'sign' : 'stray', text: sign || this.take(/./suy), from, to: this.at };
  }

  /** The curly quote that stands for a straight one, if the string that begins here can only be meant to end in one. */
  private curlyTwin(quote: string): string | undefined {
    const { pattern, twin } = HALF_CURLY[quote] ?? {};
    if (!pattern) return undefined;
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? twin : undefined;
  }

  private string(from: number, prefix: string, quote: string): Token {
    const mark = quote.replace(/[‘’]/g, "'").replace(/[“”„]/g, '"');
    let words = '';
    for (;;) {
      words += this.take(PLAIN_TEXT).replaceAll('\u00a0', ' ');
      const character = this.text[this.at];
      const unclosed = character === undefined || (quote.length === 1 && (character === '\n' || character === '\r'));
      if (unclosed || this.closes(quote)) {
        // The brackets and commas at the end of the line were surely meant to be outside the string.
        while (unclosed && words && /[)\]},: ]/.test(words.slice(-1)) && this.text[this.at - 1] === words.at(-1)) {
          words = words.slice(0, -1);
          this.at--;
        }
        const token: Token = { kind: 'string', text: prefix + mark + words + mark, from, to: this.at };
        return unclosed ? { ...token, missingQuote: quote } : token;
      }
      const whole = this.take(ESCAPE) || (/f/i.test(prefix) && this.take(FIELD));
      words += whole ? whole.replace(/[‘’]/g, "'") : (character === mark ? '\\' : '') + this.text.charAt(this.at++);
    }
  }

  /** Steps over the closing quote, if it is next. In ‘Kraken’s Lair’ the second mark is an apostrophe. */
  private closes(quote: string): boolean {
    if (quote.startsWith("'") || quote.startsWith('"')) {
      const found = this.text.startsWith(quote, this.at);
      if (found) this.at += quote.length;
      return found;
    }
    if (quote.length === 3) return this.take(/[‘’]/.test(quote) ? /[‘’]{3}/y : /[“”]{3}/y) !== '';
    const pattern = /[‘’]/.test(quote) ? /[‘’'](?![\p{L}\d]| (?!(?:and|or|i[nfs]|not|else|for)\b)\p{L})/uy : /[“”"]/y;
    return this.take(pattern) !== '';
  }
}
