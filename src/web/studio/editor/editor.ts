/** CodeMirror, behind the few things that the studio asks of an editor. */
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, undo } from '@codemirror/commands';
import { pythonLanguage } from '@codemirror/lang-python';
import { yaml } from '@codemirror/lang-yaml';
import { indentService, indentUnit } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Compartment, type Extension, Prec, Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { Severity } from '../../../world/finding.js';
import type { Position } from '../../../world/source.js';
import { changesBetween } from './changes.js';
import { contextAt, outlineOf } from './context.js';
import { HANGING_INDENT } from './hanging-indent.js';
import { indentAfter, indentStep } from './indent.js';
import { LOOK } from './look.js';
import { suggestions } from './suggestions.js';

/** How the text is coloured and completed. */
export type Language = 'game' | 'python' | 'plain';

/** Something to underline. */
export interface Mark {
  readonly at: Position;
  readonly severity: Severity;
  readonly message: string;
}

/** What the editor tells the studio. */
export interface EditorListener {
  /** Told of every change but those that the editor was asked to `follow`. */
  readonly onChange: (text: string) => void;
  /** Offered a text that is pasted in place of all of `old`. If it returns true, the editor keeps `old`. */
  readonly onPasteOverAll: (pasted: string, old: string) => boolean;
}

/** The editor of one piece of work. */
export class Editor {
  private readonly view: EditorView;
  private readonly languageSlot = new Compartment();
  private language: Language = 'plain';
  /** The texts of the game's other files, whose ids are suggested too. */
  otherTexts: readonly string[] = [];

  constructor(text: string, listener: EditorListener) {
    this.view = new EditorView({
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        UNDO_ONLY_WITH_FOCUS,
        highlightActiveLine(),
        placeholder('Write or paste a game, a maze, pseudocode or Python.'),
        keymap.of([{ key: 'Tab', run: acceptSuggestion }, indentWithTab]),
        // The work saves itself. Out of habit, this key would open the browser's dialog for saving the page.
        keymap.of([{ key: 'Mod-s', run: () => true }]),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.lineWrapping,
        HANGING_INDENT,
        EditorView.contentAttributes.of({ 'aria-label': 'Text', 'aria-describedby': 'editor-keys', tabindex: '0' }),
        this.languageSlot.of([]),
        LOOK,
        tell(listener),
      ],
    });
  }

  /** The editor's own element, for a pane to hold. */
  get element(): HTMLElement {
    return this.view.dom;
  }

  /** Changes the colours and the completion. */
  setLanguage(language: Language): void {
    if (language === this.language) return;
    this.language = language;
    const step = indentStep(this.view.state.doc.toString(), language === 'game' ? '  ' : '    ');
    const extensions = [indentUnit.of(step), { game: gameLanguage(this), python: pythonLanguage, plain: [] }[language]];
    this.view.dispatch({ effects: this.languageSlot.reconfigure(extensions) });
  }

  /** Underlines these places, and no others. */
  setMarks(marks: readonly Mark[]): void {
    const diagnostics = marks.map(({ at, severity, message }) => ({
      ...this.rangeOf(at),
      severity: severity === 'note' ? ('info' as const) : severity,
      message,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  /** Scrolls to a place and puts the cursor there. */
  reveal(at: Position): void {
    const { from, to } = this.rangeOf(at);
    this.view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
  }

  /** Takes the keyboard. */
  focus(): void {
    this.view.focus();
  }

  /** Changes the text, as one step for undo. Returns where the first change is. */
  replace(text: string): Position {
    const changes = changesBetween(this.view.state.doc.toString(), text);
    this.view.dispatch({ changes, annotations: isolateHistory.of('full') });
    const from = changes[0]?.from ?? 0;
    const line = this.view.state.doc.lineAt(from);
    return { line: line.number, column: from - line.from + 1 };
  }

  /** Takes in a text that was edited elsewhere. Undo passes over it, and takes back only what was done here. */
  follow(text: string): void {
    const changes = changesBetween(this.view.state.doc.toString(), text);
    this.view.dispatch({ changes, annotations: [Transaction.addToHistory.of(false), Transaction.remote.of(true)] });
  }

  /** Takes back the last change. */
  undo(): void {
    undo(this.view);
  }

  /** Frees the editor. */
  destroy(): void {
    this.view.destroy();
  }

  private rangeOf({ line: number, column, length = 1 }: Position): { from: number; to: number } {
    const { doc } = this.view.state;
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    const from = Math.min(line.from + column - 1, line.to);
    return { from, to: Math.min(from + length, line.to) };
  }
}

/** A browser has one undo history for the whole page. Ctrl+Z in any other field can run on into the editor's. */
const UNDO_ONLY_WITH_FOCUS = Prec.highest(
  EditorView.domEventHandlers({
    beforeinput: ({ inputType }, { hasFocus }) => inputType.startsWith('history') && !hasFocus,
  }),
);

const gameLanguage = (editor: Editor): Extension => [
  yaml(),
  // A word that is typed may be a new id. Enter must not change it, so it takes only what the arrows have picked.
  autocompletion({ override: [(typing) => complete(typing, editor.otherTexts)], icons: false, selectOnOpen: false }),
  indentService.of(({ state, unit }, at) => {
    const { from, text } = state.doc.lineAt(at);
    const margin = text.search(/\S|$/);
    return at <= from + margin ? margin : indentAfter(state.sliceDoc(0, at), unit);
  }),
];

function complete(typing: CompletionContext, otherTexts: readonly string[]): CompletionResult | null {
  const word = typing.matchBefore(/[\p{L}\p{N}_-]+/u);
  // A lone dash opens a list's entry, and is not the start of a word.
  if (word?.text === '-' || (!word && !typing.explicit)) return null;
  const from = word?.from ?? typing.pos;
  const context = contextAt(typing.state.sliceDoc(0, from));
  const options = context ? suggestions(context, () => outlineOf([typing.state.doc, ...otherTexts].join('\n'))) : [];
  // Once a value is typed in full, the list should give the arrow keys back.
  const isFinished = options.some(({ label, apply }) => label === word?.text && !apply);
  return isFinished && !typing.explicit ? null : { from, options };
}

/** Takes the suggestion that is picked, or else the first. */
function acceptSuggestion(view: EditorView): boolean {
  return acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
}

function tell({ onChange, onPasteOverAll }: EditorListener): Extension {
  /** The text that the last change deleted, if it left nothing. Clearing and then pasting is pasting over. */
  let cleared = '';
  return [
    EditorView.updateListener.of(({ docChanged, startState, state, transactions }) => {
      if (!docChanged) return;
      const text = state.doc.toString();
      const isRemote = transactions.every((each) => each.annotation(Transaction.remote));
      cleared = text === '' && !isRemote ? startState.doc.toString() : '';
      if (!isRemote) onChange(text);
    }),
    EditorView.domEventHandlers({
      paste({ clipboardData }, view) {
        const { from, to } = view.state.selection.main;
        const isOverAll = (view.state.sliceDoc(0, from) + view.state.sliceDoc(to)).trim() === '';
        if (!isOverAll || !onPasteOverAll(clipboardData?.getData('text') ?? '', cleared || view.state.doc.toString())) {
          return false;
        }
        if (cleared) view.dispatch({ changes: { from: 0, insert: cleared } });
        return true;
      },
      // A dropped file is opened by the page, instead of being typed into this text.
      drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
    }),
  ];
}
