/** The ties between the panes: what a click in one of them does to the others. */
import { useState } from 'preact/hooks';
import { editGameText } from '../../check/fix/edit-text.js';
import type { Script } from '../../check/program/prove.js';
import type { Named } from '../../engine/events.js';
import { patched } from '../../world/finding.js';
import { inputError, type Position } from '../../world/source.js';
import { newPlaythrough, type Playthrough } from '../player/playthrough.js';
import type { Check } from './checker.js';
import type { Editor } from './editor/editor.js';
import type { FindingActions } from './findings/actions.js';
import { type MapRoom, placeOf, roomOf } from './findings/places.js';
import { converted, suppliedFor } from './products.js';
import { useStudio } from './studio.js';
import type { Tab } from './tabs.js';
import type { OpenWork } from './use-open-work.js';
import type { Work } from './work.js';

/** What the ties act on. */
interface Bench {
  readonly work: Work;
  readonly editor: Editor;
  readonly check: Check;
  readonly change: OpenWork['change'];
  readonly setTab: (tab: Tab) => void;
}

/** What the panes share, and the handlers that change it. */
export interface Ties {
  /** The id of the room that the map points out. */
  readonly spotlight: string | undefined;
  /** The room that the play pane is in. */
  readonly here: Named | undefined;
  /** The last play that the play pane was asked to show. */
  readonly replay: Playthrough | Script | undefined;
  /** Set while the last change to the text is a fix. */
  readonly undoFix: (() => void) | undefined;
  readonly actions: FindingActions;
  /** Points at a room, and leaves the keyboard where it is. */
  readonly onBrowse: (room: MapRoom) => void;
  /** Takes the author to a room's text. */
  readonly onRoom: (room: MapRoom) => void;
  readonly onEnter: (room: Named | undefined) => void;
}

/** The ties of one bench. */
export function useTies({ work, editor, check: { phase, subject }, change, setTab }: Bench): Ties {
  const studio = useStudio();
  const [spotlight, setSpotlight] = useState<string>();
  const [here, setHere] = useState<Named>();
  const [replay, setReplay] = useState<Playthrough | Script>();
  const [fixedText, setFixedText] = useState<string>();

  const edit = (at: Position): void => {
    setTab('Write');
    // On a phone, the editor is not on the page until the tab has changed.
    requestAnimationFrame(() => {
      editor.reveal(at);
      editor.focus();
    });
  };
  const fix: FindingActions['fix'] = (mend) => {
    const text = 'kind' in mend ? editGameText(work.text, mend) : patched(work.text, mend);
    if (text === undefined) throw inputError('this fix cannot be written into the text', 'make it by hand');
    editor.reveal(editor.replace(text));
    setFixedText(text);
  };
  const convert = (): void => {
    if (!subject) return;
    const { name, text } = converted(work, subject);
    studio.openText(name, text);
    const supplied = suppliedFor(subject);
    if (supplied.length > 0) studio.notify([`${name} is made of your draft.`, ...supplied].join(' '));
  };
  return {
    spotlight,
    here,
    replay,
    undoFix: fixedText === work.text ? () => editor.undo() : undefined,
    actions: {
      edit,
      isBehind: phase === 'waiting',
      fix: (mend) => studio.attempt(() => fix(mend)),
      convert: () => studio.attempt(convert),
      corrections: work.corrections ?? {},
      correct: (changes) => change({ corrections: { ...work.corrections, ...changes } }),
      show(finding) {
        const at = placeOf(finding);
        if (at) editor.reveal(at);
        setSpotlight(subject && roomOf(finding, subject));
      },
      run: setReplay,
      replay(start, moves, seed = newPlaythrough().seed) {
        setSpotlight(undefined);
        setReplay({ seed, start, moves });
      },
    },
    onBrowse({ id, at }) {
      setSpotlight(id);
      if (at) editor.reveal(at);
    },
    onRoom({ id, name, at }) {
      setSpotlight(id);
      if (at) edit(at);
      else studio.notify(`${name} has no text of its own yet. Add "${id}:" under rooms to give it some.`);
    },
    onEnter: (room) => setHere((before) => (before?.id === room?.id && before?.name === room?.name ? before : room)),
  };
}
