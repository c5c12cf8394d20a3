/** The ties between the panes: what a click in one of them does to the others. */
import { useState } from 'preact/hooks';
import { editGameTexts } from '../../check/fix/edit-text.js';
import type { Script } from '../../check/program/prove.js';
import type { Named } from '../../engine/events.js';
import { patched } from '../../world/finding.js';
import { inputError, type Position } from '../../world/source.js';
import { newPlaythrough, type Playthrough } from '../player/playthrough.js';
import type { Check } from './checker.js';
import type { FindingActions } from './findings/actions.js';
import { type MapRoom, placeOf, roomOf } from './findings/places.js';
import { converted, suppliedFor } from './products.js';
import { useStudio } from './studio.js';
import type { Tab } from './tabs.js';
import type { GameFiles } from './use-game-files.js';
import type { OpenWork } from './use-open-work.js';

/** What the ties act on. */
interface Bench extends Pick<GameFiles, 'work' | 'opens'> {
  readonly check: Check;
  readonly change: OpenWork['change'];
  readonly setTab: (tab: Tab) => void;
}

/** What the panes share, and the handlers that change it. */
export interface Ties {
  /** The path of the file that the editor pane shows, unless it is the main one. */
  readonly shown: string | undefined;
  readonly onShow: (path: string | undefined) => void;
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
export function useTies({ work, opens, check: { phase, subject }, change, setTab }: Bench): Ties {
  const studio = useStudio();
  const [spotlight, setSpotlight] = useState<string>();
  const [here, setHere] = useState<Named>();
  const [replay, setReplay] = useState<Playthrough | Script>();
  const [fixed, setFixed] = useState<{ readonly file: string | undefined; readonly text: string }>();
  const [chosen, onShow] = useState<string>();
  const fixedOpen = fixed && opens.get(fixed.file);

  const reveal = (at: Position): void => {
    onShow(at.file);
    // Another file's editor is not on the page until it has been drawn.
    if (at.file === chosen) opens.get(at.file)?.editor.reveal(at);
    else requestAnimationFrame(() => opens.get(at.file)?.editor.reveal(at));
  };
  const edit = (at: Position): void => {
    setTab('Write');
    onShow(at.file);
    // On a phone, the editor is not on the page until the tab has changed.
    requestAnimationFrame(() => {
      opens.get(at.file)?.editor.reveal(at);
      opens.get(at.file)?.editor.focus();
    });
  };
  const fix: FindingActions['fix'] = (mend) => {
    const after =
      'kind' in mend
        ? editGameTexts(work.text, work.parts, mend)
        : { text: patched(work.text, mend), parts: undefined };
    if (!after) throw inputError('this fix cannot be written into the text', 'make it by hand');
    const [file, text = after.text] =
      Object.entries(after.parts ?? {}).find(([path, own]) => own !== work.parts?.[path]) ?? [];
    reveal({ ...(opens.get(file) as OpenWork).editor.replace(text), file });
    setFixed({ file, text });
  };
  const convert = (): void => {
    if (!subject) return;
    const { name, text } = converted(work, subject);
    studio.openText(name, text);
    const supplied = suppliedFor(subject);
    if (supplied.length > 0) studio.notify([`${name} is made of your draft.`, ...supplied].join(' '));
  };
  return {
    shown: opens.has(chosen) ? chosen : undefined,
    onShow,
    spotlight,
    here,
    replay,
    undoFix: fixedOpen && fixedOpen.work.text === fixed.text ? () => fixedOpen.editor.undo() : undefined,
    actions: {
      edit,
      isBehind: phase === 'waiting',
      fix: (mend) => studio.attempt(() => fix(mend)),
      convert: () => studio.attempt(convert),
      corrections: work.corrections ?? {},
      correct: (changes) => change({ corrections: { ...work.corrections, ...changes } }),
      show(finding) {
        const at = placeOf(finding);
        if (at) reveal(at);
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
      if (at) reveal(at);
    },
    onRoom({ id, name, at }) {
      setSpotlight(id);
      if (at) edit(at);
      else studio.notify(`${name} has no text of its own yet. Add "${id}:" under rooms to give it some.`);
    },
    onEnter: (room) => setHere((before) => (before?.id === room?.id && before?.name === room?.name ? before : room)),
  };
}
