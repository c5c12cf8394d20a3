/** `re`. JavaScript's own expressions cannot be stopped, so they test only single characters, and the backtracking here counts its steps. */
import { native } from '../machine/calls.js';
import { heap, Unsupported } from '../machine/heap.js';
import { characters } from '../machine/operators.js';
import { PyList, type PyValue } from '../machine/values.js';
import type { ModuleDefinition } from './modules.js';
import { textOf } from './strings.js';

/** Matches a part of a pattern from `at`, and then whatever follows it. */
type Matcher = (at: number, rest: (at: number) => boolean) => boolean;

const FLAGS = { I: 2, M: 8, S: 16, U: 32 };
const CLASSES = new Map(Object.entries({ d: '\\p{Nd}', w: '\\p{L}\\p{N}_', s: '\\p{White_Space}\\x1c-\\x1f' }));
const WORD = new RegExp(`[${CLASSES.get('w')}]`, 'u');
const TOKEN = /\[\^?\]?(?:\\.|[^\]\\])*\]|\\x\w\w|\\.|\((?:\?(?:P<\w+>|.))?|(?:[*+?]|\{(?:\d+|\d*,\d*)\})\??|./gsu;
const REPEAT = /^(?:([*+?])|\{(\d*)(,?)(\d*)\})(\??)$/;

/** The spans of the first match from `from` on, two numbers for each group. `mode` is the name of the function that asks. */
function find(pattern: string, flags: number, given: PyValue, from: number, mode: string, isEmptyTaken = false) {
  const whole = textOf(given, 'expected string or bytes-like object');
  const text = characters(whole);
  const tokens = [...(pattern.match(TOKEN) ?? [])];
  const spans = [-1, -1];
  const refuse = (): never => {
    throw new Unsupported(`the pattern ${pattern.slice(0, 40)}`);
  };
  heap.spend(10 * tokens.length);
  if (flags & ~(FLAGS.I | FLAGS.M | FLAGS.S | FLAGS.U)) refuse();
  const isWord = (at: number): boolean => WORD.test(text[at] ?? '');
  const anchors = new Map<string, (at: number) => boolean>([
    ['^', (at) => at === 0 || ((flags & FLAGS.M) > 0 && text[at - 1] === '\n')],
    ['$', (at) => at === text.length || (text[at] === '\n' && ((flags & FLAGS.M) > 0 || at === text.length - 1))],
    ['\\A', (at) => at === 0],
    ['\\Z', (at) => at === text.length],
    ['\\b', (at) => isWord(at - 1) !== isWord(at)],
  ]);

  const character = (token: string): Matcher => {
    const [, not = '', inner = token] = /^\[(\^?)(.+)\]$/s.exec(token) ?? [];
    const isNegated = /^\\[DWS]$/.test(token);
    const members = (isNegated ? inner.toLowerCase() : inner).replace(/\\x\w\w|\\?./gsu, (part) => {
      const own = [...part].at(-1) as string;
      if (/^\\(x\w\w|[ntrfv])$/.test(part) || (part === '-' && inner !== token)) return part;
      if (/^\\[a-z\d]$/i.test(part)) return CLASSES.get(own) ?? refuse();
      return `\\u{${own.codePointAt(0)?.toString(16)}}`;
    });
    const source = token !== '.' ? `[${isNegated ? '^' : not}${members}]` : flags & FLAGS.S ? '[^]' : '[^\\n]';
    try {
      const test = new RegExp(source, flags & FLAGS.I ? 'iu' : 'u');
      return (at, rest) => at < text.length && test.test(text[at] as string) && rest(at + 1);
    } catch {
      return refuse();
    }
  };

  const atom = (token: string): Matcher => {
    const anchor = anchors.get(token);
    if (anchor) return (at, rest) => anchor(at) && rest(at);
    if (REPEAT.test(token) || token === '[' || token === '\\') refuse();
    if (token[0] !== '(') return character(token);
    const slot = /^\((\?P<\w+>)?$/.test(token) ? spans.push(-1, -1) - 2 : undefined;
    const inner = alternatives();
    if (tokens.shift() !== ')') refuse();
    if (token === '(?=' || token === '(?!')
      return (at, rest) => inner(at, () => true) === (token === '(?=') && rest(at);
    if (slot === undefined) return token === '(?:' ? inner : refuse();
    return (at, rest) =>
      inner(at, (end) => {
        const before = spans.splice(slot, 2, at, end);
        return rest(end) || !spans.splice(slot, 2, ...before);
      });
  };

  const repeated = (one: Matcher): Matcher => {
    const [token, sign, low, comma, high, isLazy] = REPEAT.exec(tokens[0] ?? '') ?? [];
    if (!token) return one;
    tokens.shift();
    const least = sign ? Number(sign === '+') : Number(low);
    const most = sign === '?' ? 1 : sign || comma ? Number(high || Infinity) : least;
    const after = (count: number, at: number, rest: (at: number) => boolean): boolean => {
      heap.spend(2);
      const more = (): boolean =>
        count < most && one(at, (end) => (end === at && count >= least ? rest(end) : after(count + 1, end, rest)));
      return count < least ? more() : isLazy ? rest(at) || more() : more() || rest(at);
    };
    return least > most ? refuse() : (at, rest) => after(0, at, rest);
  };

  const sequence = (): Matcher => {
    if (/^[|)]?$/.test(tokens[0] ?? '')) return (at, rest) => rest(at);
    const [first, others] = [repeated(atom(tokens.shift() as string)), sequence()];
    return (at, rest) => {
      heap.spend(1);
      return first(at, (end) => others(end, rest));
    };
  };

  const alternatives = (): Matcher => {
    const options = [sequence()];
    while (tokens[0] === '|' && tokens.shift()) options.push(sequence());
    return (at, rest) => options.some((option) => option(at, rest));
  };

  const matcher = alternatives();
  if (tokens.length > 0) refuse();
  heap.watcher?.examined(whole, 'other');
  for (let start = from; start <= (mode === 'search' ? text.length : from); start++) {
    const accepts = (end: number): boolean =>
      (mode !== 'fullmatch' || end === text.length) &&
      !(isEmptyTaken && end === from) &&
      !!spans.splice(0, 2, start, end);
    if (matcher(start, accepts)) return new PyList(spans);
  }
  for (const word of pattern.replace(/\\.|\[.*?\]|\?P<\w+>/g, ' ').match(/\p{L}+/gu) ?? [])
    heap.watcher?.compared(whole, word, 'contains');
  return null;
}

const SOURCE = String.raw`
IGNORECASE, MULTILINE, DOTALL, UNICODE = I, M, S, U
class error(Exception): pass
class Match:
    def __init__(self, names, string, spans): self._names, self.string, self._spans = names, string, spans
    def span(self, group=0):
        if group and group in self._names: group = self._names.index(group)
        if group not in range(len(self._names)): raise IndexError('no such group')
        return tuple(self._spans[2 * group:2 * group + 2])
    def start(self, group=0): return self.span(group)[0]
    def end(self, group=0): return self.span(group)[1]
    def _part(self, group, default=None):
        start, end = self.span(group)
        return default if start < 0 else self.string[start:end]
    def __getitem__(self, group): return self._part(group)
    def group(self, first=0, *others): return tuple([self[each] for each in (first, *others)]) if others else self[first]
    def groups(self, default=None): return tuple([self._part(at, default) for at in range(1, len(self._names))])
    def groupdict(self, default=None): return {name: self._part(name, default) for name in self._names if name}
    def expand(self, template):
        def filled(found):
            name = found[1] or found[2]
            if name: return self._part(int(name) if name.isdigit() else name, '')
            return {'n': '\n', 't': '\t', '\\': '\\'}.get(found[3]) or _unsupported('this replacement')
        return sub(r'\\(?:([1-9]\d?)|g<(\w+)>|(.?))', filled, template) if '\\' in template else template
    def __repr__(self): return f'<re.Match object; span={self.span()}, match={self[0]!r}>'
    def __getattr__(self, name): _unsupported('Match.' + name)
class Pattern:
    def __init__(self, pattern, flags): self.pattern, self._flags = pattern, flags
    def _first(self, mode, string, at=0, is_empty_taken=False):
        spans = _find(self.pattern, self._flags, string, at, mode, is_empty_taken)
        return spans and Match(_names(self.pattern), string, spans)
    def match(self, string, pos=0): return self._first('match', string, pos)
    def fullmatch(self, string, pos=0): return self._first('fullmatch', string, pos)
    def search(self, string, pos=0): return self._first('search', string, pos)
    def _all(self, string, most=0):
        matches, found = [], self.search(string)
        while found and not 0 < most <= len(matches):
            matches.append(found)
            found = self._first('search', string, found.end(), found[0] == '')
        return matches
    def finditer(self, string): return iter(self._all(string))
    def findall(self, string):
        rows = [found.groups('') or (found[0],) for found in self._all(string)]
        return [row if len(row) > 1 else row[0] for row in rows]
    def _cut(self, string, most, between):
        parts, at = [], 0
        for found in self._all(string, most):
            parts += [string[at:found.start()], *between(found)]
            at = found.end()
        return parts + [string[at:]]
    def split(self, string, maxsplit=0): return self._cut(string, maxsplit, Match.groups)
    def sub(self, repl, string, count=0):
        return ''.join(self._cut(string, count, lambda found: [repl(found) or '' if callable(repl) else found.expand(repl)]))
    def __getattr__(self, name): _unsupported('Pattern.' + name)
def compile(pattern, flags=0):
    if isinstance(pattern, str): return Pattern(pattern, flags)
    if isinstance(pattern, Pattern): return pattern
    raise TypeError('first argument must be string or compiled pattern')
def match(pattern, string, flags=0): return compile(pattern, flags).match(string)
def fullmatch(pattern, string, flags=0): return compile(pattern, flags).fullmatch(string)
def search(pattern, string, flags=0): return compile(pattern, flags).search(string)
def findall(pattern, string, flags=0): return compile(pattern, flags).findall(string)
def finditer(pattern, string, flags=0): return compile(pattern, flags).finditer(string)
def split(pattern, string, maxsplit=0, flags=0): return compile(pattern, flags).split(string, maxsplit)
def sub(pattern, repl, string, count=0, flags=0): return compile(pattern, flags).sub(repl, string, count)
def escape(pattern): return ''.join(['\\' + each if _is_special(each) else each for each in pattern])
`;

/** The name of each group, the whole match being the first. Most have none. */
function namesOf(pattern: string): PyList {
  const groups = (pattern.match(TOKEN) ?? []).filter((token) => /^\((\?P<\w+>)?$/.test(token));
  return new PyList(['', ...groups.map((token) => token.slice(4, -1))]);
}

export const REGEX: ModuleDefinition = {
  source: SOURCE,
  constants: FLAGS,
  natives: [
    native('_find', 'pattern flags text from mode isEmptyTaken', find),
    native('_names', 'pattern', namesOf),
    native('_is_special', 'letter', (letter: string) => '()[]{}?*+-|^$\\.&~# \t\n\r\v\f'.includes(letter)),
  ],
};
