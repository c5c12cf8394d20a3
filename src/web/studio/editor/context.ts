/**
 * Works out where in a game file the cursor is. The line being typed is rarely valid YAML, so this
 * goes by indentation and brackets instead of a parse.
 */

/** A place in a game file. */
export interface Context {
  /** The keys that lead to it. Lists add nothing to a path. */
  readonly path: readonly string[];
  /** Whether a key may be typed here. */
  readonly takesKey: boolean;
  /** Whether a value may be typed here. After a list's dash, both may. */
  readonly takesValue: boolean;
}

/** The line itself, or one `{` or `[` that is open in it. */
interface Level {
  readonly bracket?: string;
  key?: string | undefined;
}

/** A list's dashes count as indentation, which puts its keys under the list's own. */
const INDENT = /^(?: |-(?= ))*/;

const TOKEN = /"(?:\\.|[^"\\])*"|'[^']*'|[{}[\],]|:(?= |$)|[^\s{}[\],:]+/g;

/** The context at the end of `before`, the text up to the word being typed. Undefined in a comment or in quotes. */
export function contextAt(before: string): Context | undefined {
  const lines = before.split('\n');
  const line = lines.pop() ?? '';
  const indent = INDENT.exec(line)?.[0] ?? '';
  const levels = openLevels(line.slice(indent.length));
  const top = levels?.at(-1);
  if (!levels || !top) return undefined;
  const hasKey = top.key !== undefined;
  return {
    path: [...parentKeys(lines, indent.length), ...levels.flatMap(({ key }) => key ?? [])],
    takesKey: !hasKey && top.bracket !== '[' && /(?:^[ -]*|[{,] *)$/.test(line),
    takesValue: hasKey || top.bracket === '[' || (levels.length === 1 && indent.includes('-')),
  };
}

function parentKeys(lines: readonly string[], column: number): string[] {
  const keys: string[] = [];
  for (let at = lines.length - 1, inner = column; at >= 0 && inner > 0; at--) {
    const line = lines[at] ?? '';
    const indent = INDENT.exec(line)?.[0].length ?? 0;
    const key = /^["']?([^#:{"']+)["']?:(?: |$)/.exec(line.slice(indent))?.[1];
    if (key === undefined || indent >= inner) continue;
    keys.unshift(key);
    inner = indent;
  }
  return keys;
}

function openLevels(line: string): Level[] | undefined {
  const levels: Level[] = [{}];
  let previous = ':';
  for (const [token] of line.matchAll(TOKEN)) {
    const top = levels.at(-1) as Level;
    const startsValue = ':,[{'.includes(previous);
    const isOpenQuote = startsValue && /^["']/.test(token) && !/^(["']).*\1$/.test(token);
    if (token.startsWith('#') || isOpenQuote) return undefined;
    if (startsValue && '{['.includes(token)) levels.push({ bracket: token });
    else if (top.bracket && '}]'.includes(token)) levels.pop();
    else if (top.bracket && token === ',') top.key = undefined;
    else if (token === ':') top.key ??= previous;
    previous = token;
  }
  return levels;
}
