/** Indents the wrapped part of a long line. In YAML and Python, text at the margin would look like a new block. */
import type { Extension, Range } from '@codemirror/state';
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view';

/** Deeper than this, a phone would have no room left for the text. */
const DEEPEST = 16;

function indents({ state: { doc }, viewport }: EditorView): DecorationSet {
  const lines: Range<Decoration>[] = [];
  for (let at = viewport.from; at <= viewport.to; ) {
    const { from, to, text } = doc.lineAt(at);
    const depth = Math.min(DEEPEST, text.search(/[^ ]|$/) + 2);
    const style = `padding-left: calc(${depth}ch + 4px); text-indent: -${depth}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(from));
    at = to + 1;
  }
  return Decoration.set(lines);
}

/** Hangs each wrapped line two columns inside its own start. */
export const HANGING_INDENT: Extension = ViewPlugin.fromClass(
  class {
    decorations: DecorationSet;

    constructor(view: EditorView) {
      this.decorations = indents(view);
    }

    update({ docChanged, viewportChanged, view }: ViewUpdate): void {
      if (docChanged || viewportChanged) this.decorations = indents(view);
    }
  },
  { decorations: ({ decorations }) => decorations },
);
