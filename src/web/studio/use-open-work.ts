/** Holds one piece of work together: its editor, its keeper, and what the rest of the page sees of them. */
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { StudioFile } from '../studio-file.js';
import { Editor } from './editor/editor.js';
import { browserKeeper } from './saving/browser-keeper.js';
import { DiskKeeper } from './saving/disk-keeper.js';
import type { Announcement, KeeperListener, Keeping } from './saving/keeper.js';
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
}

/** Edits `opened`, and keeps it in `file`, or in the browser if there is none. */
export function useOpenWork(opened: Work, file: StudioFile | undefined): OpenWork {
  const studio = useStudio();
  const [work, setWork] = useState(opened);
  const [keeping, onKeeping] = useState<Keeping>({ kind: 'kept', label: '' });
  const [announcement, setAnnouncement] = useState<Announcement>();
  const [{ editor, keeper, change }] = useState(() => {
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
      // A file on disk is there to be filled.
      if (file && meaning === 'replacement') {
        setAside(text);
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
    const keeper = file ? new DiskKeeper(file, opened, listener) : browserKeeper(opened, listener);
    return { editor, keeper, change };
  });
  useEffect(
    () => () => {
      keeper.close();
      editor.destroy();
    },
    [keeper, editor],
  );
  useLeavingGuard(keeping.kind !== 'kept');
  return { work, editor, keeping, announcement, dismiss: () => setAnnouncement(undefined), change };
}

/** Has the browser ask before the page is closed or reloaded, while there is something to lose. */
export function useLeavingGuard(isAtRisk: boolean): void {
  useLayoutEffect(() => {
    const askFirst = (event: Event): void => event.preventDefault();
    if (isAtRisk) addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [isAtRisk]);
}
