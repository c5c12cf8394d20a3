/**
 * Works out where in a game file the cursor is, and what the file declares. A file that is being typed is rarely
 * valid YAML, so this goes by indentation and brackets instead of a parse, and a slip spoils only its own line.
 */

/** A place in a game file. */
export interface Context {
  /** The keys that lead to it. Lists add nothing to a path. */
  readonly path: readonly string[];
  /** Whether a key may be typed here. */
  readonly takesKey: boolean;
  /** Whether a value may be typed here. After a list's dash, both may. */
  readonly takesValue: boolean;
  /** The word before an `=`, a `!=` or an `is` that has just been typed. */
  readonly compared?: string | undefined;
}

/** A key of a game file: the keys under it, and the words of its value. */
export interface Outline {
  readonly keys: Map<string, Outline>;
  readonly words: string[];
}

/** The line itself, or one `{` or `[` that is open in it. */
interface Level {
  readonly bracket?: string;
  key?: string | undefined;
}

/** A list's dashes count as indentation, which puts its keys under the list's own. */
export const INDENT = /^(?: |-(?= ))*/;

const TOKEN = /"(?:\\.|[^"\\])*"|'[^']*'|[{}[\],]|:(?= |$)|[^\s{}[\],:]+/g;

const FIRST_KEY = /^["']?([^#:{["']+)["']?:(?: |$)/;

/** The end of a line after which indented lines are one text. */
const BLOCK_TEXT = /: [>|][-+\d]{0,2}\s?$/;

/** No game nests this deep in one line. */
const MOST_BRACKETS = 30;

const COMPARISON = /([\p{L}\p{N}_-]+)(?: *!?= *| +is +(?:not +)?)$/u;

/** The context at the end of `before`, the text up to the word being typed. Undefined in a comment or in quotes. */
export function contextAt(before: string): Context | undefined {
  const { path, levels, isInBlock } = walk(before);
  const top = levels?.at(-1);
  if (!levels || !top) return undefined;
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const hasKey = top.key !== undefined;
  return {
    path,
    takesKey: !isInBlock && !hasKey && top.bracket !== '[' && /(?:^[ -]*|[{,] *)$/.test(line),
    takesValue: hasKey || top.bracket === '[' || (levels.length === 1 && /^ *- /.test(line)),
    compared: COMPARISON.exec(line.slice(-200))?.[1],
  };
}

/** All the keys of a text, whatever is wrong with it. */
export function outlineOf(text: string): Outline {
  const root: Outline = { keys: new Map(), words: [] };
  walk(text, (path, word) => {
    let node = root;
    for (const key of path) {
      const child = node.keys.get(key) ?? { keys: new Map(), words: [] };
      node.keys.set(key, child);
      node = child;
    }
    if (word !== undefined) node.words.push(word);
  });
  return root;
}

/** Told of each key, and of each word of a value. */
type Visitor = (path: readonly string[], word?: string) => void;

/** Visits the text, and returns what is open at its end. */
function walk(text: string, visit?: Visitor): { path: string[]; levels: Level[] | undefined; isInBlock: boolean } {
  const parents: { readonly column: number; readonly key: string; readonly opensBlock: boolean }[] = [];
  const pathOf = (levels: readonly Level[]): string[] => [...parents, ...levels].flatMap(({ key }) => key ?? []);
  const lines = text.split('\n');
  let levels: Level[] | undefined;
  for (const [at, line] of lines.entries()) {
    const isLast = at === lines.length - 1;
    if (!isLast && /^\s*(?:#|$)/.test(line)) continue;
    const column = INDENT.exec(line)?.[0].length ?? 0;
    const content = line.slice(column);
    while ((parents.at(-1)?.column ?? -1) >= column) parents.pop();
    if (visit || isLast) levels = openLevels(content, (open, word) => visit?.(pathOf(open), word));
    const key = FIRST_KEY.exec(content)?.[1];
    if (key !== undefined && !isLast) parents.push({ column, key, opensBlock: BLOCK_TEXT.test(content) });
  }
  return { path: pathOf(levels ?? []), levels, isInBlock: parents.some(({ opensBlock }) => opensBlock) };
}

/** What is open at the end of a line. Undefined if it ends in a comment or in quotes. */
function openLevels(line: string, visit: (levels: readonly Level[], word?: string) => void): Level[] | undefined {
  const levels: Level[] = [{}];
  const tokens = line.match(TOKEN) ?? [];
  for (const [at, token] of tokens.entries()) {
    const top = levels.at(-1) as Level;
    const startsValue = ':,[{'.includes(tokens[at - 1] ?? ':');
    const quoted = /^(["'])(.*)\1$/.exec(token)?.[2];
    if (
      levels.length > MOST_BRACKETS ||
      token.startsWith('#') ||
      (startsValue && /^["']/.test(token) && quoted === undefined)
    ) {
      return undefined;
    }
    if (startsValue && '{['.includes(token)) levels.push({ bracket: token });
    else if (top.bracket && '}]'.includes(token)) levels.pop();
    else if (top.bracket && token === ',') top.key = undefined;
    else if (tokens[at + 1] === ':' && top.key === undefined) top.key = quoted ?? token;
    else visit(levels, token === ':' ? undefined : (quoted ?? token));
  }
  return levels;
}
