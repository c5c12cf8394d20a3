/** Finds where a map is written when the main file keeps it in another. */
import { parse } from '../../python/syntax/parse.js';
import { everyNode, PythonSyntaxError, type TreeNode } from '../../python/syntax/tree.js';
import type { Position } from '../../world/source.js';
import type { Span } from './source.js';
import { Written } from './written.js';

/** A module, or a JSON file, which reads as a Python value. */
export interface OtherFile {
  readonly file: string;
  readonly text: string;
}

/** The main file with others after it, as one text. Positions name the file that they are in, and count its lines. */
export class WrittenAcrossFiles extends Written {
  private readonly starts: readonly { readonly file: string; readonly from: number }[];

  constructor(main: Written, others: readonly OtherFile[]) {
    let [text, nodes] = [main.text, main.nodes];
    const starts = others.map(({ file, text: own }) => {
      text += '\n\n';
      const from = text.length;
      // Blanks in place of what comes before give each node its place in the whole.
      nodes = [...nodes, ...nodesOf(text.replace(/[^\r\n]/g, ' ') + own)];
      text += own;
      return { file, from };
    });
    super(text, nodes);
    this.starts = starts;
  }

  override position(span: Span): Position {
    const at = super.position(span);
    const start = this.starts.findLast(({ from }) => from <= span.from);
    if (!start) return at;
    return { ...at, line: at.line - this.line({ from: start.from, to: start.from }) + 1, file: start.file };
  }
}

function nodesOf(text: string): TreeNode[] {
  try {
    return everyNode(parse(text));
  } catch (error) {
    if (error instanceof PythonSyntaxError) return [];
    throw error;
  }
}
