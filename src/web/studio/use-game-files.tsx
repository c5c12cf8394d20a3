/** The other files of an open game. Each included one has an editor and a keeper of its own. */
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Pictures } from '../../read/pictures.js';
import { FOLDER_PATH, type StudioFile, type StudioFolder } from '../studio-file.js';
import { asset } from './assets.js';
import { PAUSE_BETWEEN_LOOKS, request } from './saving/disk-keeper.js';
import { findShelved } from './saving/shelf.js';
import { type OpenWork, useOpenWork } from './use-open-work.js';
import { givenWork } from './use-route.js';
import { isGameFile, type Work } from './work.js';

/** A game as a whole. Any other work is a game of one file. */
export interface GameFiles {
  /** The main file's work, with the present text of every other file. */
  readonly work: Work;
  /** Each file by its path, where the main one has none. */
  readonly opens: ReadonlyMap<string | undefined, OpenWork>;
  readonly pictures: Pictures;
  /** Shows nothing, and must be on the page for the included files to stay open. */
  readonly holders: readonly JSX.Element[];
}

/** `file` is the one that `main` is saved to, and `given` the one that the page came with. */
export function useGameFiles(main: OpenWork, file: StudioFile | undefined, given: StudioFile | undefined): GameFiles {
  const [opened, setOpened] = useState<Readonly<Record<string, OpenWork | undefined>>>({});
  const isSaved = [main, ...Object.values(opened)].every((each) => each?.keeping.kind !== 'saving');
  const folder = useFolder(file, isSaved && isGameFile(main.work));
  const onOpen = (path: string, open?: OpenWork): void => setOpened((before) => ({ ...before, [path]: open }));

  const texts = folder
    ? folder.parts.map(({ name, text }) => [name, text] as const)
    : Object.entries(main.work.parts ?? {});
  const holders = texts.map(([path, text], at) => (
    <OpenPart key={path} file={folder?.parts[at]} {...{ main, path, text, onOpen }} />
  ));
  const parts = useSame(Object.fromEntries(texts.map(([path, text]) => [path, opened[path]?.work.text ?? text])));
  const unreadable = useMemo(() => folder?.unreadable, [JSON.stringify(folder?.unreadable)]);
  const keptPictures = useMemo(() => picturesOfCopy(main.work, given), [main.work.id]);
  return {
    work: useMemo(() => ({ ...main.work, parts, unreadable }), [main.work, parts, unreadable]),
    opens: new Map([
      [undefined, main],
      ...texts.flatMap(([path]) => (opened[path] ? [[path, opened[path]] as const] : [])),
    ]),
    pictures: folder?.pictures ?? keptPictures,
    holders,
  };
}

/** Pictures would fill the browser's storage, so a copy takes them from what it is a copy of. */
function picturesOfCopy(work: Work, given: StudioFile | undefined): Pictures {
  const own = given && givenWork(given).id === work.id ? given.folder?.pictures : undefined;
  return own ?? asset('examples').find(({ name }) => name === work.name)?.pictures ?? {};
}

/** What the server says of the game's folder. It is asked again after each save, and then from time to time. */
function useFolder(file: StudioFile | undefined, isDue: boolean): StudioFolder | undefined {
  const [folder, setFolder] = useState(file?.folder);
  const last = useRef(folder);
  useEffect(() => {
    if (!file || !isDue) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isStopped = false;
    const look = async (): Promise<void> => {
      // The main file's keeper says so when the server has gone.
      const next = await request(FOLDER_PATH, { pictures: last.current?.picturesVersion })
        .then((response) => response.json() as Promise<StudioFolder>)
        .catch(() => undefined);
      if (isStopped) return;
      if (next) last.current = followed(last.current, next);
      setFolder(last.current);
      timer = setTimeout(look, PAUSE_BETWEEN_LOOKS);
    };
    look();
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }, [file, isDue]);
  return folder;
}

/** An included file that can no longer be read stays open, since the page may hold its only copy. */
function followed(before: StudioFolder | undefined, next: StudioFolder): StudioFolder {
  const known = [...next.parts, ...(before?.parts ?? [])];
  const parts = next.included.flatMap((path) => known.find(({ name }) => name === path) ?? []);
  return { ...next, parts, pictures: next.pictures ?? before?.pictures };
}

/** The object that was given last time, if this one holds the same. */
function useSame(texts: Record<string, string>): Record<string, string> {
  const last = useRef(texts);
  if ([...Object.keys(texts), ...Object.keys(last.current)].some((key) => texts[key] !== last.current[key]))
    last.current = texts;
  return last.current;
}

interface PartProps {
  readonly main: OpenWork;
  readonly path: string;
  readonly text: string;
  /** The file on disk. Without one, the text is kept with the main file's work. */
  readonly file: StudioFile | undefined;
  readonly onOpen: (path: string, open?: OpenWork) => void;
}

function OpenPart({ main, path, text, file, onOpen }: PartProps): null {
  const [first] = useState((): Work => {
    const given = file ? givenWork(file) : { id: path, name: path, text };
    return (file && findShelved(given.id)) || given;
  });
  const open = useOpenWork(first, file, { keep: (edited) => main.changePart(path, edited) });
  useLayoutEffect(() => {
    if (!file) open.follow(text);
  }, [text]);
  useLayoutEffect(() => onOpen(path, open), [open.work, open.keeping, open.announcement]);
  useLayoutEffect(() => () => onOpen(path), []);
  return null;
}
