/** The editor's colours and type. They come from the page's variables, so they follow its theme. */
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const FRAME = EditorView.theme({
  '&': { height: '100%', fontSize: '0.8125rem' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
  '.cm-content': { padding: '0.5rem 0 4rem', caretColor: 'var(--ink)' },
  '.cm-gutters': { border: 'none', backgroundColor: 'var(--paper)', color: 'var(--quiet)' },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 0 0 0.75rem' },
  '.cm-activeLine': { backgroundColor: 'color-mix(in srgb, var(--accent) 7%, transparent)' },
  '.cm-placeholder': { color: 'var(--quiet)' },
  '.cm-tooltip': {
    maxWidth: 'min(28rem, 90vw)',
    border: '1px solid var(--edge)',
    borderRadius: '0.375rem',
    backgroundColor: 'var(--paper)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)', borderRadius: '0.375rem' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '0.2rem 0.6rem' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    backgroundColor: 'var(--accent)',
    color: 'var(--paper)',
  },
  '.cm-completionInfo': { width: 'max-content' },
  '.cm-diagnostic': { padding: '0.4rem 0.6rem' },
  '.cm-panels': { borderColor: 'var(--line)', backgroundColor: 'var(--panel)', color: 'var(--ink)' },
  '.cm-textfield, .cm-button': { border: '1px solid var(--edge)', background: 'var(--paper)', fontSize: 'inherit' },
  '.cm-panel button': { minHeight: '1.75rem' },
});

const SYNTAX = HighlightStyle.define([
  { tag: [tags.definition(tags.propertyName), tags.keyword], color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: [tags.number, tags.bool], color: 'var(--warn)' },
  { tag: tags.comment, color: 'var(--quiet)', fontStyle: 'italic' },
  { tag: tags.punctuation, color: 'var(--quiet)' },
]);

/** The editor's look. */
export const LOOK: Extension = [FRAME, syntaxHighlighting(SYNTAX)];
