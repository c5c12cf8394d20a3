/**
 * Parses one logical line with @lezer/python. A line at a time keeps a slip from spoiling the lines
 * after it. The parser sees only the line's shape, `a ( '' )` for any `print("…")`, so most lines are
 * answered from a cache.
 */
import { parser } from '@lezer/python';
import type { Token } from './tokens.js';

/** A node of the parser's tree. `first` and `last` count tokens, not characters. */
export interface Node {
  readonly type: string;
  readonly first: number;
  readonly last: number;
  readonly children: readonly Node[];
}

/** A tree deeper than this is not read, so that nothing that walks one can overflow the stack. */
const DEEPEST_TREE = 120;
const MOST_SHAPES = 5000;
const LONGEST_KEPT_SHAPE = 400;
const STAND_INS: Readonly<Record<string, string>> = { name: 'a', number: '1', string: "''" };

const strictParser = parser.configure({ strict: true });
const shapes = new Map<string, Node | undefined>();

/** The tree of one statement, or undefined when the parser cannot make one. */
export function parseTokens(tokens: readonly Token[]): Node | undefined {
  const words = tokens.map(({ kind, text }) => STAND_INS[kind] ?? text);
  const shape = words.join(' ');
  if (shapes.has(shape)) return shapes.get(shape);
  const node = parseWords(words, shape);
  if (shapes.size >= MOST_SHAPES) shapes.clear();
  if (shape.length <= LONGEST_KEPT_SHAPE) shapes.set(shape, node);
  return node;
}

function parseWords(words: readonly string[], shape: string): Node | undefined {
  const tokenAt: number[] = [];
  for (const [place, { length }] of words.entries()) for (let left = length; left >= 0; left--) tokenAt.push(place);
  try {
    const cursor = strictParser.parse(`${shape}\n`).cursor();
    const copy = (depth: number): Node => {
      if (depth > DEEPEST_TREE || cursor.type.isError) throw new SyntaxError('the line cannot be read');
      const { name, from, to } = cursor;
      const children: Node[] = [];
      if (cursor.firstChild()) {
        do children.push(copy(depth + 1));
        while (cursor.nextSibling());
        cursor.parent();
      }
      return { type: name, first: tokenAt[from] ?? 0, last: tokenAt[to - 1] ?? 0, children };
    };
    return copy(0).children[0];
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The runs of nodes between those of one type, such as a comma. */
export function splitAt(nodes: readonly Node[], type: string): Node[][] {
  const runs: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === type) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs;
}
