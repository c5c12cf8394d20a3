/** A student's Python as something to edit: its tree, and how it lays out lines and quotes text. */

import { parse } from '../../../python/syntax/parse.js';
import { childrenOf, everyNode, type Span, type TreeNode } from '../../../python/syntax/tree.js';
import type { Splice } from '../../../world/finding.js';
import { listOf } from '../../../world/text.js';

/** One way in which a hole might be mended. */
export interface Proposal {
  /** What to do, in the file's own names. */
  readonly summary: string;
  readonly patch: readonly Splice[];
  /** Set if it only deals with what would have crashed: by passing over a line, or by refusing the command. */
  readonly guard?: 'skips' | 'refuses';
}

export type NodeOf<Kind extends TreeNode['kind']> = TreeNode & { readonly kind: Kind };

/** The value of a string that is written out. */
export function textOf(node: TreeNode | undefined): string | undefined {
  return node?.kind === 'constant' && typeof node.value === 'string' ? node.value : undefined;
}

/** Whether some code has an `input` in it. */
export function asks(node: TreeNode): boolean {
  return everyNode([node]).some((each) => each.kind === 'name' && each.name === 'input');
}

/** Puts `insert` in place of a span. */
export function replace({ from, to }: Pick<Span, 'from' | 'to'>, insert: string): Splice {
  return { from, to, insert };
}

/** Puts `insert` at an offset. */
export function insertAt(at: number, insert: string): Splice {
  return { from: at, to: at, insert };
}

/** A file that Python compiles. */
export class Code {
  /** Outer nodes come before those inside them. */
  readonly nodes: readonly TreeNode[];
  readonly newline: string;
  /** One level of indentation. */
  readonly step: string;
  private readonly parents = new Map<TreeNode, TreeNode>();

  constructor(readonly text: string) {
    this.nodes = everyNode(parse(text));
    for (const node of this.nodes) for (const child of childrenOf(node)) this.parents.set(child, node);
    this.newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
    const bodies = this.all('def', 'while', 'if').flatMap(({ body }) => body);
    this.step = bodies.map((statement) => this.indentOf(statement)).find(Boolean) ?? '    ';
  }

  all<Kind extends TreeNode['kind']>(...kinds: Kind[]): NodeOf<Kind>[] {
    return this.nodes.filter((node): node is NodeOf<Kind> => kinds.includes(node.kind as Kind));
  }

  /** The nodes that hold a node, the innermost first. */
  around(node: TreeNode): TreeNode[] {
    const parent = this.parents.get(node);
    return parent ? [parent, ...this.around(parent)] : [];
  }

  /** The function that a node is in. */
  scopeOf(node: TreeNode): NodeOf<'def'> | undefined {
    return this.around(node).find((each) => each.kind === 'def');
  }

  quote({ from, to }: Pick<Span, 'from' | 'to'>): string {
    return this.text.slice(from, to);
  }

  /** The strings that have quotes of their own, as the pieces of an f-string do not. */
  strings(value?: string): TreeNode[] {
    const isWanted = (node: TreeNode): boolean =>
      textOf(node) !== undefined && (value ?? textOf(node)) === textOf(node);
    return this.nodes.filter((node) => isWanted(node) && this.parents.get(node)?.kind !== 'joined');
  }

  /** A text as a string, in the quotes of `like`, or else in the file's usual ones. */
  literal(value: string, like?: Span): string {
    const marks = (like ? [like] : this.strings()).map(({ from }) => this.text[from]);
    const mark = 2 * marks.filter((each) => each === '"').length > marks.length ? '"' : "'";
    return mark + JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"').replaceAll(mark, `\\${mark}`) + mark;
  }

  startOfLine(at: number): number {
    return at && 1 + Math.max(this.text.lastIndexOf('\n', at - 1), this.text.lastIndexOf('\r', at - 1));
  }

  /** What stands before a node on its line, if that is only indentation. */
  indentOf({ from }: Pick<Span, 'from'>): string | undefined {
    return /^[ \t]*$/.exec(this.text.slice(this.startOfLine(from), from))?.[0];
  }

  /** Adds lines above a statement. */
  above(statement: Span, lines: readonly string[]): Splice {
    const indented = lines.map((line) => (this.indentOf(statement) ?? '') + line + this.newline);
    return insertAt(this.startOfLine(statement.from), indented.join(''));
  }

  /** Adds lines below a statement, and below any comment that ends its line. */
  below(statement: Span, lines: readonly string[]): Splice {
    const indented = lines.map((line) => this.newline + (line && (this.indentOf(statement) ?? '') + line));
    return insertAt(statement.to + this.text.slice(statement.to).search(/[\r\n]|$/), indented.join(''));
  }

  /** Writes other words in place of some nodes. Nothing is proposed if there are none. */
  change<Each extends Span>(nodes: readonly Each[], wordsFor: (node: Each) => string): Proposal[] {
    const patch = nodes.map((node) => replace(node, wordsFor(node)));
    const changes = new Set(patch.map((splice) => `${this.quote(splice)} to ${splice.insert}`));
    const lines = [...new Set(nodes.map(({ line }) => line))].sort((a, b) => a - b);
    const summary = `change ${listOf([...changes])} on line${lines.length > 1 ? 's' : ''} ${listOf(lines.map(String))}`;
    return nodes.length > 0 ? [{ summary, patch }] : [];
  }

  /** Gives some strings another value. */
  respell(nodes: readonly TreeNode[], spelling: (old: string) => string): Proposal[] {
    const wrong = nodes.filter((node) => spelling(textOf(node) ?? '') !== textOf(node));
    return this.change(wrong, (node) => this.literal(spelling(textOf(node) ?? ''), node));
  }
}
