/** CodeMirror, behind the few things that the studio asks of an editor. */
import { acceptCompletion, autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, undo } from '@codemirror/commands';
import { pythonLanguage } from '@codemirror/lang-python';
import { yaml } from '@codemirror/lang-yaml';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Compartment, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { Severity } from '../../../world/finding.js';
import type { Position } from '../../../world/source.js';
import { EMPTY_WORLD, type World } from '../../../world/world.js';
import { contextAt } from './context.js';
import { HANGING_INDENT } from './hanging-indent.js';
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
  readonly onChange: (text: string) => void;
  /** Offered a text that is pasted over everything. If it returns true, the editor stays as it is. */
  readonly onPasteOverAll: (text: string) => boolean;
}

/** The editor of one piece of work. */
export class Editor {
  /** The game from which ids are completed. */
  world: World = EMPTY_WORLD;
  private readonly view: EditorView;
  private readonly languageSlot = new Compartment();
  private language: Language = 'plain';

  constructor(text: string, listener: EditorListener) {
    this.view = new EditorView({
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        highlightActiveLine(),
        placeholder('Write or paste a game, a maze, pseudocode or Python.'),
        keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab]),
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
    const game = [yaml(), autocompletion({ override: [this.complete], icons: false })];
    this.view.dispatch({
      effects: this.languageSlot.reconfigure({ game, python: pythonLanguage, plain: [] }[language]),
    });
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

  /** Changes the text, as one step for undo. Only the part that differs is touched, and its start is returned. */
  replace(text: string): Position {
    const old = this.view.state.doc.toString();
    const shorter = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    this.view.dispatch({ changes, annotations: isolateHistory.of('full') });
    const line = this.view.state.doc.lineAt(from);
    return { line: line.number, column: from - line.from + 1 };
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

  private readonly complete: CompletionSource = (typing) => {
    const word = typing.matchBefore(/[\p{L}\p{N}_-]+/u);
    // A lone dash opens a list's entry, and is not the start of a word.
    if (word?.text === '-' || (!word && !typing.explicit)) return null;
    const from = word?.from ?? typing.pos;
    const context = contextAt(typing.state.sliceDoc(0, from));
    const options = context ? suggestions(context, this.world) : [];
    // Once a value is typed in full, Enter should start a new line and not pick it again.
    const isFinished = options.some(({ label, apply }) => label === word?.text && !apply);
    return isFinished && !typing.explicit ? null : { from, options };
  };
}

function tell({ onChange, onPasteOverAll }: EditorListener): Extension {
  return [
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    EditorView.domEventHandlers({
      paste({ clipboardData }, { state }) {
        const { from, to } = state.selection.main;
        return to - from === state.doc.length && onPasteOverAll(clipboardData?.getData('text') ?? '');
      },
      // A dropped file is opened by the page, instead of being typed into this text.
      drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
    }),
  ];
}
