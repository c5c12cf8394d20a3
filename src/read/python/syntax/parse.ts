/** Builds the statements of a file from its logical lines, by their indentation. No slip stops it. */
import { inputError } from '../../../world/source.js';
import { withCommas } from '../../../world/text.js';
import { parseExpression } from './expressions.js';
import { type Line, logicalLines } from './lines.js';
import { BLOCK_WORDS, headerColon, mendLine } from './slips.js';
import { caseTest, defStatement, forStatement, namesIn, salvagedDict, simpleStatement, spanOf } from './statements.js';
import { outerPlaces, type Slip, splitTokens, type Token, tokenise } from './tokens.js';
import type { Expression, Span, Statement } from './tree.js';

/** A file, as far as it could be parsed. */
export interface Program {
  readonly body: readonly Statement[];
  /** What Python would refuse, in file order. `body` has these mended where that was possible. */
  readonly slips: readonly Slip[];
  /** The lines that could not be parsed. They may be valid Python all the same. */
  readonly unread: readonly Span[];
}

/** The longest file of ordinary code has fewer. */
const MOST_TOKENS = 300_000;
/** Python itself refuses a hundred levels. Deeper lines are left unread. */
const DEEPEST_BLOCK = 60;
/** Holds what a `match` looks at. No variable of a student's can have this name. */
const SUBJECT: Expression = { kind: 'name', name: '(match)', from: 0, to: 0 };
const WHY_INDENT = 'Python knows which lines belong together only by how far they are indented.';

/** Parses a whole file. Throws an `InputError` for a huge one. */
export function parsePython(text: string): Program {
  const slips: Slip[] = [];
  const all = tokenise(text);
  if (all.length > MOST_TOKENS) {
    const message = `this Python file has more than the limit of ${withCommas(MOST_TOKENS)} words and signs`;
    throw inputError(message, 'check only the file that holds the game');
  }
  const lines = logicalLines(all, slips).flatMap(({ indent, tokens }) => {
    const mended = mendLine(tokens[0]?.text === 'async' ? tokens.slice(1) : tokens, slips);
    return mended.length > 0 ? [{ indent, tokens: mended }] : [];
  });
  const parser = new BlockParser(lines, slips);
  const body = parser.block(-1, 0);
  return { body, slips: slips.sort((a, b) => a.from - b.from), unread: parser.unread };
}

class BlockParser {
  readonly unread: Span[] = [];
  private next = 0;
  private decorators: string[] = [];
  private readonly lines: readonly Line[];
  private readonly slips: Slip[];

  constructor(lines: readonly Line[], slips: Slip[]) {
    this.lines = lines;
    this.slips = slips;
  }

  /** The lines that follow, for as long as they are indented by more than `outer`. */
  block(outer: number, depth: number): Statement[] {
    const block: Statement[] = [];
    let indent = this.lines[this.next]?.indent;
    const usual = indent;
    for (let line = this.lines[this.next]; line && line.indent > outer; line = this.lines[this.next]) {
      this.next++;
      if (depth > DEEPEST_BLOCK) {
        this.unread.push(spanOf(line.tokens));
        continue;
      }
      if (line.indent !== usual && line.indent !== indent) {
        this.slip(line.tokens, 'this line is not lined up with the lines of its block', 'indent it as far as they are');
      }
      indent = line.indent;
      if (opensBlock(line.tokens)) this.compound(line, block, depth);
      else if (line.tokens[0]?.text === '@') this.decorators.push(...namesIn(line.tokens));
      else this.simple(line.tokens, block);
    }
    return block;
  }

  private simple(tokens: readonly Token[], block: Statement[]): Statement[] {
    for (const run of splitTokens(tokens, ';').filter(({ length }) => length > 0)) {
      const statement = simpleStatement(run);
      if (statement.kind === 'unread') this.unread.push(statement);
      block.push((statement.kind === 'unread' && salvagedDict(run)) || statement);
    }
    return block;
  }

  private compound({ tokens, indent }: Line, block: Statement[], depth: number): void {
    const colon = headerColon(tokens);
    const header = tokens.slice(0, colon);
    const { decorators } = this;
    this.decorators = [];

    const body = colon < tokens.length - 1 ? this.simple(tokens.slice(colon + 1), []) : this.block(indent, depth + 1);

    if (body.length === 0 && depth < DEEPEST_BLOCK) {
      this.slip(header, 'nothing is indented under this line', 'indent the lines that belong to it, or add "pass"');
    }
    if (this.attach(header, body, block.at(-1))) return;
    const statement = this.opening(header, decorators, body);
    if (!statement) this.unread.push(spanOf(header));
    block.push(statement ?? { kind: 'block', body, ...spanOf(header) });
  }

  /** Adds an `elif`, `else`, `except`, `finally` or `case` to the statement before it. */
  private attach(header: readonly Token[], body: Statement[], previous: Statement | undefined): boolean {
    const word = header[0]?.text;
    const open = previous && 'otherwise' in previous && previous.otherwise.length === 0 ? previous : undefined;
    if (word === 'elif' && open?.kind === 'if') open.branches.push({ test: this.test(header), body });
    else if (word === 'case' && open?.kind === 'if') open.branches.push({ test: caseTest(SUBJECT, header), body });
    else if (word === 'else' && open) for (const statement of body) open.otherwise.push(statement);
    else if (word === 'finally' && previous?.kind === 'try') for (const one of body) previous.cleanup.push(one);
    else if (word === 'except' && open?.kind === 'try') {
      open.handlers.push({ names: namesIn(header.slice(0, outerPlaces(header, 'as')[0])), body });
    } else return false;
    return true;
  }

  private opening(header: readonly Token[], decorators: string[], body: Statement[]): Statement | undefined {
    const span = spanOf(header);
    const word = header[0]?.text ?? '';
    if (['elif', 'else', 'except', 'finally'].includes(word)) {
      const owner = word.startsWith('el') ? 'if' : 'try';
      this.slip(
        header,
        `this ${word} has no ${owner} before it`,
        `line it up with its ${owner}, with no other line between`,
      );
    }
    switch (word) {
      case 'if':
      case 'elif':
        return { kind: 'if', branches: [{ test: this.test(header), body }], otherwise: [], ...span };
      case 'case':
        return { kind: 'if', branches: [{ test: caseTest(SUBJECT, header), body }], otherwise: [], ...span };
      case 'while':
        return { kind: 'while', test: this.test(header), body, otherwise: [], ...span };
      case 'for':
        return forStatement(header, body);
      case 'try':
        return { kind: 'try', body, handlers: [], otherwise: [], cleanup: [], ...span };
      case 'def':
        return defStatement(header, decorators, body);
      case 'class': {
        const bases = namesIn(header.slice(2));
        const isData = decorators.includes('dataclass') || bases.includes('NamedTuple');
        return { kind: 'class', name: header[1]?.text ?? '', bases, isData, body, ...span };
      }
      case 'with':
        return { kind: 'block', body, ...span };
      case 'match':
        return {
          kind: 'block',
          body: [{ kind: 'assign', targets: [SUBJECT], value: this.test(header), ...span }, ...body],
          ...span,
        };
      default:
        return undefined;
    }
  }

  private test(header: readonly Token[]): Expression {
    const test = parseExpression(header.slice(1));
    if (!test) this.unread.push(spanOf(header));
    return test ?? { kind: 'opaque', ...spanOf(header) };
  }

  private slip(tokens: readonly Token[], message: string, fix: string): void {
    this.slips.push({ ...spanOf(tokens.slice(0, 1)), message, fix, why: WHY_INDENT });
  }
}

function opensBlock(tokens: readonly Token[]): boolean {
  const [first, second] = tokens;
  if (BLOCK_WORDS.has(first?.text ?? '')) return true;
  if (first?.text === 'match') return tokens.at(-1)?.text === ':';
  return first?.text === 'case' && !/^[=.:]$/.test(second?.text ?? '') && headerColon(tokens) > 0;
}
