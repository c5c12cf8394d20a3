/**
 * What a file shows on its face, as a teacher would skim it: the values that names are given, and
 * what is said under each test. Guesses are made from this when the logic could not be followed.
 */
import type { Reading } from '../../../world/draft.js';
import type { Source } from '../source.js';
import {
  allExpressions,
  type Expression,
  expressionsIn,
  expressionsOf,
  lastName,
  type Span,
  type Statement,
  statementsIn,
} from '../syntax/tree.js';
import { toneOf } from '../words.js';

/** A name, an attribute, a key or a function, and a value that it is given. */
export interface Binding {
  readonly name: string;
  readonly value: Expression;
}

/** The test of an `if`, `elif` or `while`. */
export interface Test {
  /** The test and every expression within it. */
  readonly parts: readonly Expression[];
  /** What happens when it holds. Empty for a `while`, which is a test for the end of the game. */
  readonly body: readonly Statement[];
  /** The `else` that follows it directly. */
  readonly otherwise: readonly Statement[];
  readonly isLoop: boolean;
}

/** Which ends of the game some code announces. */
export interface News {
  readonly wins: boolean;
  readonly loses: boolean;
}

const NO_NEWS: News = { wins: false, loses: false };
/** A text that is named many times is read many times, so only this much of it is. */
const LONGEST_MESSAGE = 600;

/** The face of one file. */
export class Surface {
  readonly statements: readonly Statement[];
  readonly expressions: readonly Expression[];
  /** In the order of the file, with those of dicts and calls last. */
  readonly bindings: readonly Binding[];
  readonly tests: readonly Test[];
  private readonly source: Source;
  private readonly firstValues = new Map<string, Expression>();
  private readonly variables = new Set<string>();
  private readonly functions = new Map<string, News>();
  private readonly announced = new Map<Statement, News>();

  constructor(body: readonly Statement[], source: Source) {
    this.source = source;
    this.statements = statementsIn(body);
    this.expressions = allExpressions(this.statements);
    this.tests = this.statements.flatMap(testsOf);
    const assigned = this.statements.flatMap(assignedBy);
    this.bindings = [...assigned, ...this.expressions.flatMap(keyedIn)];
    for (const { name, value } of assigned) {
      if (this.firstValues.has(name)) this.variables.add(name);
      else this.firstValues.set(name, value);
    }
    for (const statement of this.statements) {
      if (statement.kind !== 'def') continue;
      this.functions.set(statement.name, together(statementsIn(statement.body).map((one) => this.saidBy(one))));
    }
  }

  /** The first value that a name is given. */
  firstValue(expression: Expression): Expression | undefined {
    return this.firstValues.get(lastName(expression) ?? '');
  }

  /** Whether a name is that of a variable or an attribute, and not only of a key. */
  isAssigned(name: string): boolean {
    return this.firstValues.has(name);
  }

  /** The text that an expression is, or that a name is given once and for all. */
  textOf(expression: Expression): string | undefined {
    const isVariable = this.variables.has(lastName(expression) ?? '');
    const plain = isVariable ? expression : (this.firstValue(expression) ?? expression);
    return plain.kind === 'literal' && typeof plain.value === 'string' ? plain.value : undefined;
  }

  /** What a block announces, itself or through a function that it calls. */
  newsIn(block: readonly Statement[]): News {
    return together(statementsIn(block).map((statement) => this.announcedBy(statement)));
  }

  /** What a function announces in its own words. */
  newsOf(name: string): News {
    return this.functions.get(name) ?? NO_NEWS;
  }

  /** The texts that announce a win. */
  winningTexts(): Expression[] {
    return this.expressions.filter((part) => part.kind === 'literal' && toneOf(String(part.value)) > 0);
  }

  /** A fact that is never marked as sure. */
  guess<T>(value: T, at: Span): Reading<T> {
    return { value, at: this.source.position(at), sure: false };
  }

  private announcedBy(statement: Statement): News {
    let news = this.announced.get(statement);
    if (!news) {
      const called = expressionsOf(statement).flatMap((part) =>
        part.kind === 'call' ? [this.newsOf(lastName(part.callee) ?? '')] : [],
      );
      news = together([this.saidBy(statement), ...called]);
      this.announced.set(statement, news);
    }
    return news;
  }

  private saidBy(statement: Statement): News {
    if (statement.kind === 'if' || statement.kind === 'while') return NO_NEWS;
    const texts = expressionsOf(statement).flatMap((part) => this.textOf(part)?.slice(0, LONGEST_MESSAGE) ?? []);
    // "Try again" answers a mistyped command more often than it ends a game.
    const tones = texts.map((text) => toneOf(text.replace(/try again/gi, '')));
    return { wins: tones.some((tone) => tone > 0), loses: tones.some((tone) => tone < 0) };
  }
}

function together(news: readonly News[]): News {
  return { wins: news.some(({ wins }) => wins), loses: news.some(({ loses }) => loses) };
}

function testsOf(statement: Statement): Test[] {
  if (statement.kind === 'while') {
    return [{ parts: expressionsIn(statement.test), body: [], otherwise: statement.otherwise, isLoop: true }];
  }
  if (statement.kind !== 'if') return [];
  return statement.branches.map(({ test, body }, place) => ({
    parts: expressionsIn(test),
    body,
    otherwise: place === statement.branches.length - 1 ? statement.otherwise : [],
    isLoop: false,
  }));
}

function assignedBy(statement: Statement): Binding[] {
  if (statement.kind !== 'assign') return [];
  return statement.targets.flatMap((target) => {
    const name = lastName(target);
    return name ? [{ name, value: statement.value }] : [];
  });
}

function keyedIn(expression: Expression): Binding[] {
  if (expression.kind === 'call') {
    const callee = lastName(expression.callee) ?? '';
    return expression.args.map(({ name = callee, value }) => ({ name, value }));
  }
  if (expression.kind !== 'dict') return [];
  return expression.pairs.flatMap(({ key, value }) =>
    key.kind === 'literal' ? [{ name: String(key.value), value }] : [],
  );
}
