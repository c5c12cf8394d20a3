/** The pane that holds the editor, and keeps its colours, completion and marks in step with the check. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { flatFindings } from '../../../world/finding.js';
import type { Check } from '../checker.js';
import { placeOf } from '../findings/places.js';
import { Holder, Pane } from '../pane.js';
import { sentence } from '../problems.js';
import type { GameFiles } from '../use-game-files.js';
import type { OpenWork } from '../use-open-work.js';
import { isGameFile, titleOf, type Work } from '../work.js';
import type { Analysis, Subject } from '../workers/analysis.js';
import type { Language, Mark } from './editor.js';
import { FileTabs } from './file-tabs.js';

interface Props {
  readonly opens: GameFiles['opens'];
  /** The path of the file to show, unless it is the main one. */
  readonly shown: string | undefined;
  readonly onShow: (path: string | undefined) => void;
  readonly check: Check;
}

/** The editor, with an undo button for those who have no keyboard. */
export function EditorPane({ opens, shown, onShow, check: { analysis, subject } }: Props): JSX.Element {
  const { editor, work } = opens.get(shown) as OpenWork;
  editor.otherTexts = [...opens].flatMap(([path, other]) => (path === shown ? [] : other.work.text));
  const names = new Map([...opens].map(([path, open]) => [path, titleOf(open.work)]));
  const marks = useMemo(() => marksOf(analysis), [analysis]);
  const language = languageOf(work, subject);
  useLayoutEffect(() => editor.setLanguage(language), [editor, language]);
  useLayoutEffect(() => editor.setMarks(marks.filter(({ at }) => at.file === shown)), [editor, marks]);
  const tools = (
    <>
      <p id="editor-keys">{language === 'game' && 'Tab completes. '}Esc, then Tab, leaves.</p>
      <button type="button" class="plain" aria-label="Undo edit" onClick={() => editor.undo()}>
        Undo
      </button>
    </>
  );
  return (
    <Pane title="Editor" tools={tools}>
      {opens.size > 1 && <FileTabs {...{ names, shown, marks, onShow }} />}
      <Holder element={editor.element} name="pane-body" />
    </Pane>
  );
}

function languageOf(work: Work, subject: Subject | undefined): Language {
  if (isGameFile(work)) return 'game';
  return subject?.kind === 'draft' && subject.notation === 'python' ? 'python' : 'plain';
}

function marksOf(analysis: Analysis | undefined): Mark[] {
  const problems = (analysis?.problems ?? []).flatMap(({ at, message, remedy }): Mark[] =>
    at ? [{ at, severity: 'error', message: `${sentence(message)} ${sentence(remedy)}` }] : [],
  );
  const findings = flatFindings(analysis?.report?.findings ?? []).flatMap((finding): Mark[] => {
    const at = placeOf(finding);
    return at ? [{ at, severity: finding.severity, message: sentence(finding.message) }] : [];
  });
  return [...problems, ...findings];
}
