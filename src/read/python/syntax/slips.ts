/**
 * Finds and mends the slips that beginners make within one line. Each pattern here is invalid in
 * every version of Python 3, so a line that the parser merely stumbles on is never called wrong.
 */
import { bracketStep, outerPlaces, type Slip, suppliedSign, type Token } from './tokens.js';

/** The words that open a block. */
export const BLOCK_WORDS = new Set('if elif else while for def class try except finally with'.split(' '));
/** Ordinary names, except at the start of a line. */
const SOFT_KEYWORDS = new Set(['match', 'case', 'type']);
/** Each of these needs a value on both sides. */
const BINARY = new Set('= == != < > <= >= += -= and or'.split(' '));
const CONSTANTS = new Set(['True', 'False', 'None']);
const RESPELT: Readonly<Record<string, string>> = {
  '=>': '>=',
  '=<': '<=',
  '<>': '!=',
  '===': '==',
  '&&': 'and',
  '||': 'or',
};

type ReportSlip = (at: Token, message: string, fix: string, why: string) => void;

/** The tokens of a line as they were probably meant. What had to be mended is added to `slips`. */
export function mendLine(line: readonly Token[], slips: Slip[]): Token[] {
  const found: Slip[] = [];
  const report: ReportSlip = ({ from, to }, message, fix, why) => found.push({ from, to, message, fix, why });
  const tokens = [mendSigns, mendOpening, mendHeader, mendColons, mendCommas].reduce(
    (now, mend) => mend(now, report),
    [...line],
  );
  reportGaps(tokens, report);
  // After an open string, the rest of the line is nonsense that says nothing more.
  if (!line.some((token) => token.missingQuote)) slips.push(...found.slice(0, 3));
  return tokens;
}

/** The place of the colon that ends the first line of a block, or -1. */
export function headerColon(tokens: readonly Token[]): number {
  const colons = outerPlaces(tokens, ':');
  const lambdas = outerPlaces(tokens, 'lambda');
  return colons.find((colon, passed) => (lambdas[passed] ?? Infinity) > colon) ?? -1;
}

function mendSigns(tokens: Token[], report: ReportSlip): Token[] {
  const mended: Token[] = [];
  for (const token of tokens) {
    const previous = mended.at(-1);
    const written = previous?.kind === 'sign' && previous.to === token.from ? previous.text + token.text : '';
    const meant = token.kind === 'sign' ? RESPELT[written] : undefined;
    if (previous && meant) {
      const whole: Token = { ...previous, text: meant, to: token.to };
      report(whole, `Python has no ${written}`, `write ${meant}`, `In Python this sign is spelt ${meant}.`);
      mended[mended.length - 1] = whole;
    } else if (token.kind === 'stray') {
      const why = 'Outside strings and comments, Python accepts only names, numbers and its own signs.';
      report(
        token,
        `Python cannot read "${token.text}" here`,
        'remove it, or put the text in quotes or after a #',
        why,
      );
    } else mended.push(token);
  }
  return mended;
}

function mendOpening(tokens: Token[], report: ReportSlip): Token[] {
  const [first, second] = tokens;
  if (!first || !second) return tokens;
  if (first.text === 'else' && second.text === 'if') {
    report(
      { ...first, to: second.to },
      'Python has no "else if"',
      'write elif',
      'Python joins the two words into one.',
    );
    return [{ ...first, text: 'elif' }, ...tokens.slice(2)];
  }
  if (first.text === 'else' && second.text !== ':' && headerColon(tokens) > 0) {
    report(first, 'else cannot have a test', 'write elif, or remove the test', 'else takes every case that is left.');
    return [{ ...first, text: 'elif' }, ...tokens.slice(1)];
  }
  const lower = first.text.toLowerCase();
  if (first.kind === 'name' && BLOCK_WORDS.has(lower) && tokens.at(-1)?.text === ':') {
    report(first, `Python does not know "${first.text}"`, `write ${lower}`, "Python's keywords are in lower case.");
    return [{ ...first, kind: 'keyword', text: lower }, ...tokens.slice(1)];
  }
  if (first.text === 'print' && startsValue(second)) {
    report(first, 'print needs brackets', 'write print(…) around what is printed', 'In Python 3, print is a function.');
    const end = tokens.at(-1)?.to ?? second.to;
    return [first, suppliedSign('(', first.to), ...tokens.slice(1), suppliedSign(')', end)];
  }
  return tokens;
}

function mendHeader(tokens: Token[], report: ReportSlip): Token[] {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last || !BLOCK_WORDS.has(first.text)) return tokens;
  if (headerColon(tokens) < 0) {
    const why = 'The colon tells Python that the indented lines below belong to this one.';
    report(last, `this ${first.text} has no colon at its end`, 'add : at the end of the line', why);
    if (last.text === ';') tokens.pop();
    tokens.push(suppliedSign(':', last.to));
  }
  if (!['if', 'elif', 'while'].includes(first.text) || tokens.some(({ text }) => text === 'lambda')) return tokens;
  const colon = headerColon(tokens);
  const signs = new Set(outerPlaces(tokens, '=').filter((place) => place < colon));
  return tokens.map((token, place) => {
    if (!signs.has(place)) return token;
    report(token, 'a test cannot use a single =', 'write ==', 'One = stores a value. Two compare values.');
    return { ...token, text: '==' };
  });
}

/** In a dict, a key and its value may have `=`, a comma or nothing between them, where a colon belongs. */
function mendColons(tokens: Token[], report: ReportSlip): Token[] {
  if (!tokens.some(({ text }) => text === '{')) return tokens;
  const dicts = bracesWithColons(tokens);
  const open: Token[] = [];
  return tokens.flatMap((token, place) => {
    if (bracketStep(token) > 0) open.push(token);
    if (bracketStep(token) < 0) open.pop();
    const [before, key] = [tokens[place - 2], tokens[place - 1]];
    const inside = open.at(bracketStep(token) > 0 ? -2 : -1);
    if (key?.kind !== 'string' || !inside || (before !== inside && before?.text !== ',')) return [token];
    const isValue = (at: number): boolean =>
      tokens[at]?.text === '{' || (tokens[at]?.kind === 'string' && /^[,}]$/.test(tokens[at + 1]?.text ?? ''));
    const isWrongSign =
      (token.text === '=' && inside.text === '{') || (token.text === ',' && dicts.has(inside) && isValue(place + 1));
    if (!isWrongSign && !(dicts.has(inside) && isValue(place))) return [token];
    const fix = isWrongSign ? `change ${token.text} to a colon` : 'add a colon after this key';
    report(
      isWrongSign ? token : key,
      'a colon is missing after this key',
      fix,
      'Each entry of a dict is a key, a colon and a value.',
    );
    return isWrongSign ? [{ ...token, text: ':' }] : [suppliedSign(':', key.to), token];
  });
}

/** The opening braces that hold a `key: value`, and so are dicts and not sets. */
function bracesWithColons(tokens: readonly Token[]): Set<Token> {
  const [open, found]: [Token[], Set<Token>] = [[], new Set()];
  for (const token of tokens) {
    const inside = open.at(-1);
    if (token.text === 'lambda') return new Set();
    if (token.text === ':' && inside?.text === '{') found.add(inside);
    if (bracketStep(token) > 0) open.push(token);
    if (bracketStep(token) < 0) open.pop();
  }
  return found;
}

/** Two values in a row lack a comma between them. So does a dict's entry that has two colons. */
function mendCommas(tokens: Token[], report: ReportSlip): Token[] {
  const mended: Token[] = [];
  const open: { sign: string; colons: number }[] = [];
  const hasLambda = tokens.some(({ text }) => text === 'lambda');
  tokens.forEach((token, place) => {
    const [previous, inside] = [tokens[place - 1], open.at(-1)];
    const joinsStrings = previous?.kind === 'string' && token.kind === 'string';
    const isNextKey = inside?.sign === '{' && inside.colons > 0 && tokens[place + 1]?.text === ':' && !hasLambda;
    const isSoft = place === 1 && SOFT_KEYWORDS.has(previous?.text ?? '');
    if (previous && endsValue(previous) && startsValue(token) && (!joinsStrings || isNextKey) && !isSoft) {
      if (inside) {
        const why = 'Python needs a comma between the entries of a dict or list, and between arguments.';
        report({ ...previous, from: previous.to - 1 }, 'a comma is missing here', 'add a comma after this', why);
        mended.push(suppliedSign(',', previous.to));
        inside.colons = 0;
      } else {
        const fix = 'add the missing sign, such as = or +; or, if this line is a note, start it with #';
        report(token, 'two values stand side by side here', fix, 'Python needs a sign between any two values.');
      }
    }
    if (inside && token.text === ':') inside.colons++;
    if (inside && token.text === ',') inside.colons = 0;
    if (bracketStep(token) > 0) open.push({ sign: token.text, colons: 0 });
    if (bracketStep(token) < 0) open.pop();
    mended.push(token);
  });
  return mended;
}

function reportGaps(tokens: readonly Token[], report: ReportSlip): void {
  tokens.forEach((token, place) => {
    const next = tokens[place + 1];
    const needsValue = BINARY.has(token.text) || ['if', 'elif', 'while', '+', 'in', 'not'].includes(token.text);
    if (needsValue && (!next || BINARY.has(next.text) || bracketStep(next) < 0 || /^[:,]$/.test(next.text))) {
      report(
        token,
        `a value is missing after ${token.text}`,
        'finish the line',
        `${token.text} needs a value after it.`,
      );
    } else if (token.text === ',' && next?.text === ',') {
      report(next, 'this comma has nothing before it', 'remove it', 'One comma stands between two entries.');
    }
  });
}

function startsValue({ kind, text }: Token): boolean {
  return kind === 'name' || kind === 'number' || kind === 'string' || text === '{' || CONSTANTS.has(text);
}

function endsValue(token: Token): boolean {
  return (startsValue(token) && token.text !== '{') || bracketStep(token) < 0;
}
