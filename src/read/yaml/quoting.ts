/** Shows a line again with quotes around its text, which is the remedy for most of YAML's traps. */

/** The keys whose value is free text, and so may hold what YAML takes for syntax. */
const TEXT_KEY =
  /(?<=^|[\s{,[])(?:say|else|if|text|name|title|intro|description|absent|border|win|lose|reset|command|about|shrug|death|dark):[ \t]+(?=\S)/;

/** Where a value inside braces ends: at the next key, or at the closing brackets. */
const END_IN_BRACES = /,\s*(?:[a-z][A-Za-z]*):\s|\s*\}(?:\s*[\]}])*\s*,?\s*$|\s*\},\s*\{|\s*\]\s*$/;

/** Longer lines are not worth showing again. */
const LONGEST_LINE = 2000;

/**
 * The line with quotes around the text that starts at `column`, or else around the value of its
 * first text key or its list entry. Undefined if it has no such text.
 */
export function withQuotes(line: string, column?: number): string | undefined {
  const key = TEXT_KEY.exec(line) ?? /^\s*- +(?=\S)/.exec(line);
  const from = column === undefined ? key && key.index + key[0].length : column - 1;
  if (from === null || line.length > LONGEST_LINE) return undefined;
  const rest = line
    .slice(from)
    .replace(/\s+# .*$/, '')
    .trimEnd();
  const isInBraces = /[{[]/.test(line.slice(0, from));
  const value = rest.slice(0, (isInBraces ? END_IN_BRACES.exec(rest)?.index : undefined) ?? rest.length);
  // Text that is in double quotes already can be wrong only by a backslash, which single quotes leave alone.
  const text = /^"[^"]*\\[^"]*"$/.test(value) ? value.slice(1, -1) : value;
  const quoted = /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
  return line.slice(0, from) + quoted + line.slice(from + value.length);
}

/** The remedy that shows a line with quotes added. */
export function quotingRemedy(line: string, column?: number): string {
  const quoted = withQuotes(line, column);
  return quoted === undefined ? 'put quotes around the text' : `put the text in quotes: ${quoted.trim()}`;
}
