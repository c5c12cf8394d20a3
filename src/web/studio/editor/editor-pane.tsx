/** The pane that holds the editor, and keeps its colours, completion and marks in step with the check. */
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { flatFindings } from '../../../world/finding.js';
import type { Check } from '../checker.js';
import { placeOf } from '../findings/places.js';
import { Holder, Pane } from '../pane.js';
import { sentence } from '../problems.js';
import { isGameFile, type Work } from '../work.js';
import type { Analysis, Subject } from '../workers/analysis.js';
import type { Editor, Language, Mark } from './editor.js';

interface Props {
  readonly editor: Editor;
  readonly work: Work;
  readonly check: Check;
}

/** The editor, with an undo button for those who have no keyboard. */
export function EditorPane({ editor, work, check: { analysis, subject } }: Props): JSX.Element {
  const language = languageOf(work, subject);
  useLayoutEffect(() => editor.setLanguage(language), [editor, language]);
  useLayoutEffect(() => editor.setMarks(marksOf(analysis)), [editor, analysis]);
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
