/** The whole studio: the first screen or an open piece of work, and the ways to bring work in. */

import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { chooseFiles } from '../shared/browser.js';
import type { StudioFile } from '../studio-file.js';
import { Banner } from './banner.js';
import { type Dropped, isSubmissions, listDropped } from './class/check-class.js';
import { ClassView } from './class/class-view.js';
import { refuseLongText } from './limits.js';
import { describeError } from './problems.js';
import { readFile } from './read-file.js';
import { shelveNew, unkeptWork, watchShelf } from './saving/shelf.js';
import { type Studio, StudioContext } from './studio.js';
import { useDroppedFile } from './use-dropped-file.js';
import { useLeavingGuard } from './use-open-work.js';
import { addressOf, findWork, givenWork, SUBMISSIONS, useRoute } from './use-route.js';
import { Welcome } from './welcome.js';
import type { Work } from './work.js';
import { UnkeptWarnings } from './work-list.js';
import { Workbench } from './workbench.js';

/** `file` is the one that the command was given, if any. */
export function App({ file }: { file: StudioFile | undefined }): JSX.Element {
  const [notice, setNotice] = useState('');
  const [dropped, setDropped] = useState<Dropped>();
  const studio = useMemo(() => createStudio(setNotice, setDropped), []);
  const isDragging = useDroppedFile(studio.openFiles);
  const id = useRoute(file);
  const work = useMemo(() => findWork(id, file), [id, file]);
  const given = useMemo(() => file && givenWork(file), [file]);
  const onDisk = useMemo(() => (given && file?.isWritable ? findWork(given.id, file) : undefined), [given, file]);
  const isOnDisk = id === onDisk?.id;
  const [unkept, setUnkept] = useState(unkeptWork);
  useLayoutEffect(() => watchShelf(() => setUnkept(unkeptWork())), []);
  // The open work has a warning of its own.
  const unkeptElsewhere = unkept.filter((each) => each.id !== id);
  useLeavingGuard(unkeptElsewhere.length > 0);
  return (
    <StudioContext.Provider value={studio}>
      {unkeptElsewhere.length > 0 && <UnkeptWarnings works={unkeptElsewhere} />}
      {/* The file's bench stays alive behind other screens, so that a save or a conflict is never dropped. */}
      {onDisk && <Workbench opened={onDisk} file={file} isHidden={!isOnDisk} />}
      {work && !isOnDisk && <Workbench key={id} opened={work} given={file} />}
      {!work &&
        (dropped && addressOf({ id }) === SUBMISSIONS ? <ClassView dropped={dropped} /> : <Welcome given={given} />)}
      <aside class="toast" aria-label="Messages" aria-live="polite">
        {notice && <Banner text={notice} actions={[['Close', () => setNotice('')]]} />}
      </aside>
      {isDragging && (
        <div class="drop-veil" aria-hidden="true">
          Drop the file to check it
        </div>
      )}
    </StudioContext.Provider>
  );
}

function createStudio(notify: (text: string) => void, showSubmissions: (dropped: Dropped) => void): Studio {
  const openText = (name: string, text: string, rest: Pick<Work, 'doubts' | 'parts'>): void => {
    refuseLongText(text);
    location.hash = addressOf(shelveNew(name, text.replace(/\r\n?/g, '\n'), undefined, rest));
  };
  const attempt = async (act: () => void | Promise<void>, lead = ''): Promise<void> => {
    try {
      notify('');
      await act();
    } catch (error) {
      notify(lead + describeError(error));
    }
  };
  const openFile = (chosen: File): Promise<void> =>
    attempt(async () => {
      notify(`Reading ${chosen.name}…`);
      const { text, doubts } = await readFile(chosen);
      openText(chosen.name, text, doubts.length > 0 ? { doubts } : {});
      notify('');
    }, `${chosen.name} was not opened. `);
  const openFiles = (files: readonly File[]): Promise<void> => {
    const first = files[0] as File;
    if (!isSubmissions(files)) return openFile(first);
    return attempt(async () => {
      showSubmissions(await listDropped(files));
      location.hash = SUBMISSIONS;
    }, `${first.name} was not opened. `);
  };
  return {
    notify,
    attempt,
    openFiles,
    openText: (name, text, parts) => attempt(() => openText(name, text, { parts })),
    chooseFile: () => chooseFiles(openFiles),
  };
}
