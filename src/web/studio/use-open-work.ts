/** Holds one piece of work together: its editor, its keeper, and what the rest of the page sees of them. */
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { StudioFile } from '../studio-file.js';
import { Editor } from './editor/editor.js';
import { browserKeeper } from './saving/browser-keeper.js';
import { DiskKeeper } from './saving/disk-keeper.js';
import type { Announcement, Keeper, KeeperListener, Keeping } from './saving/keeper.js';
import { shelveNew } from './saving/shelf.js';
import { useStudio } from './studio.js';
import { pasteOver, titleOf, type Work } from './work.js';

/** A piece of work that is being edited. */
export interface OpenWork {
  readonly work: Work;
  readonly editor: Editor;
  readonly keeping: Keeping;
  /** The last change that was not typed here, until it is dismissed. */
  readonly announcement: Announcement | undefined;
  readonly dismiss: () => void;
  /** Changes anything but the text, which is the editor's to change. */
  readonly change: (changes: Partial<Omit<Work, 'text'>>) => void;
  /** Takes the new text of an included file that is kept with this work. */
  readonly changePart: (path: string, text: string) => void;
  /** Takes in a text that was edited elsewhere. */
  readonly follow: (text: string) => void;
}

/** Marks work as a file that a game includes. `keep` takes its text when it has no file on disk. */
interface AsPart {
  readonly keep: (text: string) => void;
}

/** Edits `opened`, and keeps it in `file`, or in the browser if there is none. */
export function useOpenWork(opened: Work, file: StudioFile | undefined, asPart?: AsPart): OpenWork {
  const studio = useStudio();
  const [work, setWork] = useState(opened);
  const [keeping, onKeeping] = useState<Keeping>({ kind: 'kept', label: '' });
  const [announcement, setAnnouncement] = useState<Announcement>();
  const [{ editor, keeper, ...changers }] = useState(() => {
    // The keeper hears of each key at once. After a render, an outside edit could have come in between.
    let current = opened;
    const change = (changes: Partial<Work>): void => {
      current = { ...current, ...changes };
      setWork(current);
      keeper.update(current);
    };
    const setAside = (text: string): void => {
      const copy = shelveNew(current.name, text, `${current.name} (set aside)`);
      studio.notify(`The text that this replaces is in your list of work, as “${titleOf(copy)}”.`);
    };
    const onPasteOverAll = (pasted: string, text: string): boolean => {
      const meaning = pasteOver({ ...current, text }, pasted);
      if (meaning === 'edit') return false;
      // A file on disk is there to be filled, and so is a part of a game, which does not look like a game.
      if (asPart || (file && meaning === 'replacement')) {
        if (text.trim() !== '') setAside(text);
        return false;
      }
      studio.openText('', pasted);
      studio.notify(`What you pasted is a new piece of work. “${titleOf(current)}” is unchanged, in your list.`);
      return true;
    };
    const editor = new Editor(opened.text, { onChange: (text) => change({ text }), onPasteOverAll });
    const listener: KeeperListener = {
      onKeeping,
      onReplaced: setAside,
      onOutsideEdit(changed) {
        current = changed;
        setWork(changed);
        editor.follow(changed.text);
      },
      // Changes that come one after another are announced as one, so that the author's own text stays within reach.
      onAnnounce: (next) =>
        setAnnouncement((last) => (last?.after === next.before ? { ...next, before: last.before } : next)),
    };
    const withTheGame: Keeper | undefined = asPart && {
      update: ({ text }) => asPart.keep(text),
      close: () => undefined,
    };
    const keeper = file ? new DiskKeeper(file, opened, listener) : (withTheGame ?? browserKeeper(opened, listener));
    return {
      editor,
      keeper,
      change,
      changePart: (path: string, text: string) => change({ parts: { ...current.parts, [path]: text } }),
      follow(text: string) {
        if (text !== current.text) listener.onOutsideEdit({ ...current, text });
      },
    };
  });
  useEffect(
    () => () => {
      keeper.close();
      editor.destroy();
    },
    [keeper, editor],
  );
  useLeavingGuard(keeping.kind !== 'kept');
  return { work, editor, keeping, announcement, dismiss: () => setAnnouncement(undefined), ...changers };
}

/** Has the browser ask before the page is closed or reloaded, while there is something to lose. */
export function useLeavingGuard(isAtRisk: boolean): void {
  useLayoutEffect(() => {
    const askFirst = (event: Event): void => event.preventDefault();
    if (isAtRisk) addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [isAtRisk]);
}
