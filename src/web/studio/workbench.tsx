/** One open piece of work, with its editor, map, findings and play pane, and the ties between them. */
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { editGameText } from '../../check/fix/edit-text.js';
import type { Named } from '../../engine/events.js';
import { looksLikeGame } from '../../read/source.js';
import { inputError, type Position } from '../../world/source.js';
import { newPlaythrough, type Playthrough } from '../player/playthrough.js';
import type { StudioFile } from '../studio-file.js';
import { Editor } from './editor/editor.js';
import { EditorPane } from './editor/editor-pane.js';
import type { FindingActions } from './findings/actions.js';
import { FindingsPane } from './findings/findings-pane.js';
import { type MapRoom, placeOf, roomOf } from './findings/places.js';
import { MapPane } from './map-pane.js';
import { PlayPane } from './play-pane.js';
import { converted } from './products.js';
import { useKeeping } from './saving/use-keeping.js';
import { useStudio } from './studio.js';
import { type Tab, Tabs } from './tabs.js';
import { TopBar } from './top-bar.js';
import { useCheck } from './use-check.js';
import { titleOf, type Work } from './work.js';

interface Props {
  readonly opened: Work;
  /** The file that the work is saved to. Without one, it is kept in the browser. */
  readonly file?: StudioFile | undefined;
  /** Shows nothing, and goes on saving. */
  readonly isHidden?: boolean;
}

/** The bench for `opened`. Give it a new key to open other work. */
export function Workbench({ opened, file, isHidden }: Props): JSX.Element | null {
  const studio = useStudio();
  const [work, setWork] = useState(opened);
  const editor = useEditor(opened, (text) => setWork((before) => ({ ...before, text })));
  const keeping = useKeeping(work, file, (text) => editor.replace(text));
  const check = useCheck(work);
  const { subject, analysis } = check;
  const [tab, setTab] = useState<Tab>(opened.text.trim() === '' ? 'Write' : 'Check');
  const [spotlight, setSpotlight] = useState<string>();
  const [here, setHere] = useState<Named>();
  const [replay, setReplay] = useState<Playthrough>();
  const [fixedText, setFixedText] = useState<string>();
  useLayoutEffect(() => {
    if (!isHidden) document.title = `${titleOf(opened)} · Roomwright studio`;
  }, [opened, isHidden]);
  if (isHidden) return null;

  const edit = (at: Position): void => {
    setTab('Write');
    // On a phone, the editor is not on the page until the tab has changed.
    requestAnimationFrame(() => {
      editor.reveal(at);
      editor.focus();
    });
  };
  const onRoom = ({ id, name, at }: MapRoom): void => {
    setSpotlight(id);
    if (at) edit(at);
    else studio.notify(`${name} has no text of its own yet. Add "${id}:" under rooms to give it some.`);
  };
  const onEnter = (room: Named): void => setHere((before) => (before?.id === room.id ? before : room));
  const actions: FindingActions = {
    edit,
    show(finding) {
      const at = placeOf(finding);
      if (at) editor.reveal(at);
      setSpotlight(subject && roomOf(finding, subject));
    },
    replay(start, moves) {
      setSpotlight(undefined);
      setReplay({ ...newPlaythrough(), start, moves });
    },
    fix: (change) =>
      studio.attempt(() => {
        const text = check.phase === 'done' ? editGameText(work.text, change) : undefined;
        if (text === undefined) throw inputError('this fix does not fit the text as it now is', 'make it by hand');
        editor.reveal(editor.replace(text));
        setFixedText(text);
      }),
    convert: () =>
      studio.attempt(() => {
        if (!subject || check.phase !== 'done') return;
        const game = converted(work, subject);
        studio.openText(game.name, game.text);
      }),
    correct: (changes) => setWork({ ...work, corrections: { ...work.corrections, ...changes } }),
  };
  const undoFix = fixedText === work.text ? () => editor.undo() : undefined;
  const isOld = analysis?.problems !== undefined;
  return (
    <>
      <TopBar work={work} check={check} keeping={keeping} />
      <Tabs tab={tab} analysis={analysis} onTab={setTab} />
      <main class="bench" data-tab={tab}>
        <EditorPane editor={editor} work={work} check={check} />
        <MapPane
          subject={subject}
          isOld={isOld}
          spotlight={spotlight}
          here={here?.id}
          isEnlarged={tab === 'Map'}
          onEnlarge={(isEnlarged) => setTab(isEnlarged ? 'Map' : 'Check')}
          onRoom={onRoom}
        />
        <FindingsPane check={check} actions={actions} here={here?.name} undoFix={undoFix} />
        <PlayPane subject={subject} replay={replay} onEnter={onEnter} onMap={() => setTab('Check')} />
      </main>
    </>
  );
}

function useEditor({ name, text }: Work, onChange: (text: string) => void): Editor {
  const studio = useStudio();
  // A draft pasted over a game file is new work. As an edit, it would replace the game and be read as bad YAML.
  const onPasteOverAll = (pasted: string): boolean => {
    const isOtherWork = /\.ya?ml$/i.test(name) && pasted.includes('\n') && !looksLikeGame(pasted);
    if (isOtherWork) studio.openText('', pasted);
    return isOtherWork;
  };
  const [editor] = useState(() => new Editor(text, { onChange, onPasteOverAll }));
  useEffect(() => () => editor.destroy(), [editor]);
  return editor;
}
