/** One open piece of work, with its editor, map, findings and play pane. */

import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { StudioFile } from '../studio-file.js';
import { EditorPane } from './editor/editor-pane.js';
import { FindingsPane } from './findings/findings-pane.js';
import { MapPane } from './map-pane.js';
import { PlayPane } from './play-pane.js';
import { type Tab, Tabs } from './tabs.js';
import { TopBar } from './top-bar.js';
import { useCheck } from './use-check.js';
import { useGameFiles } from './use-game-files.js';
import { useOpenWork } from './use-open-work.js';
import { useTies } from './use-ties.js';
import { titleOf, type Work } from './work.js';

interface Props {
  readonly opened: Work;
  /** The file that the work is saved to. Without one, it is kept in the browser. */
  readonly file?: StudioFile | undefined;
  /** The file that the page came with, of which the work may be a copy. */
  readonly given?: StudioFile | undefined;
  /** Shows nothing, and goes on saving. */
  readonly isHidden?: boolean;
}

/** The bench for `opened`. Give it a new key to open other work. */
export function Workbench({ opened, file, given, isHidden }: Props): JSX.Element {
  const open = useOpenWork(opened, file);
  const files = useGameFiles(open, file, given);
  const { work, opens } = files;
  const check = useCheck(work);
  const { subject, analysis } = check;
  const [tab, setTab] = useState<Tab>(opened.text.trim() === '' ? 'Write' : 'Check');
  const ties = useTies({ work, opens, check, change: open.change, setTab });
  const { shown, onShow, spotlight, here, replay, undoFix, actions, onBrowse, onRoom, onEnter } = ties;
  const title = titleOf(work);
  useLayoutEffect(() => {
    if (!isHidden) document.title = `${title} · Roomwright studio`;
  }, [title, isHidden]);

  const panes = !isHidden && (
    <>
      <TopBar files={files} shown={shown} check={check} />
      <Tabs tab={tab} analysis={analysis} onTab={setTab} />
      <main class="bench" data-tab={tab}>
        <EditorPane opens={opens} shown={shown} onShow={onShow} check={check} />
        <MapPane
          subject={subject}
          isOld={analysis?.problems !== undefined}
          spotlight={spotlight}
          here={here?.id}
          isEnlarged={tab === 'Map'}
          onEnlarge={(isEnlarged) => setTab(isEnlarged ? 'Map' : 'Check')}
          onBrowse={onBrowse}
          onRoom={onRoom}
        />
        <FindingsPane check={check} actions={actions} here={here?.name} undoFix={undoFix} />
        <PlayPane
          work={work}
          pictures={files.pictures}
          subject={subject}
          replay={replay}
          onEnter={onEnter}
          onMap={() => setTab('Check')}
        />
      </main>
    </>
  );
  return (
    <>
      {files.holders}
      {panes}
    </>
  );
}
