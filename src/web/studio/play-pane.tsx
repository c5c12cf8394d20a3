/** The pane in which the work is played: an adventure by its player, a maze by its broadcast, and Python as itself. */

import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Script } from '../../check/program/prove.js';
import type { Named } from '../../engine/events.js';
import type { Pictures } from '../../read/pictures.js';
import { PROGRAM_NAME } from '../../read/source.js';
import type { World } from '../../world/world.js';
import { Broadcast } from '../broadcast/broadcast.js';
import type { ListedMaze } from '../page.js';
import { Player } from '../player/player.js';
import { newPlaythrough, type Playthrough } from '../player/playthrough.js';
import { shownWorld } from '../player-page.js';
import { themeCss } from '../theme.js';
import { Holder, Pane } from './pane.js';
import { missingPictures } from './pictures.js';
import { sentence } from './problems.js';
import { ProgramPane } from './program-pane.js';
import type { Work } from './work.js';
import type { Subject } from './workers/analysis.js';

interface Props {
  readonly work: Work;
  readonly pictures: Pictures;
  readonly subject: Subject | undefined;
  /** A play to change to. Each new object is played once. */
  readonly replay: Playthrough | Script | undefined;
  readonly onEnter: (room: Named | undefined) => void;
  readonly onMap: () => void;
}

interface AdventureProps extends Pick<Props, 'work' | 'pictures' | 'onEnter' | 'onMap'> {
  readonly world: World;
  readonly replay: Playthrough | undefined;
  readonly tools: ComponentChildren;
}

/** The pane for whatever the work is. A Python game with a map can also be played on that. */
export function PlayPane({ work, subject, replay, ...props }: Props): JSX.Element {
  const [script, playthrough] = replay && 'typed' in replay ? [replay] : [undefined, replay];
  const [choice, setChoice] = useState<{ readonly isOnMap: boolean; readonly since: Props['replay'] }>();
  const isOnMap = choice && choice.since === replay ? choice.isOnMap : playthrough !== undefined;
  if (subject?.kind === 'maze') return <BroadcastPane maze={subject.maze} />;
  // A program can be played before its check is done.
  const isProgram = subject ? subject.kind === 'draft' && subject.notation === 'python' : PROGRAM_NAME.test(work.name);
  const world = subject && subject.world.starts.length > 0 ? subject.world : undefined;
  const tools = isProgram && world && (
    <button
      type="button"
      class="plain"
      aria-pressed={isOnMap}
      onClick={() => setChoice({ isOnMap: !isOnMap, since: replay })}
    >
      On the map
    </button>
  );
  if (isProgram && !(world && isOnMap)) return <ProgramPane work={work} replay={script} tools={tools} />;
  if (world) return <AdventurePane work={work} world={world} replay={playthrough} tools={tools} {...props} />;
  return (
    <Pane title="Play">
      <p class="empty">You can play here once there is a room to start in.</p>
    </Pane>
  );
}

function AdventurePane({ work, world: written, pictures, replay, tools, onEnter, onMap }: AdventureProps): JSX.Element {
  const world = useMemo(() => shownWorld(written, pictures), [written, pictures]);
  const [missing] = missingPictures(written, { work, pictures });
  const play = useRef(newPlaythrough());
  /** The room that the author played to, and the one to which the same commands lead now. */
  const [rooms, setRooms] = useState<{ readonly played: Named; readonly now: Named }>();
  const isAfterEdit = useRef(false);
  const shownReplay = useRef(replay);
  // A player's labels are made once, so another language needs another player.
  const player = useMemo(
    () =>
      new Player(world, play.current, {
        onMap,
        onMove(playthrough, { status }) {
          play.current = playthrough;
          const [now, isEdit] = [status.room, isAfterEdit.current];
          setRooms((before) => ({ played: isEdit && before ? before.played : now, now }));
          onEnter(now);
        },
      }),
    [JSON.stringify([world.language, world.messages, world.words])],
  );
  useLayoutEffect(() => {
    if (replay) play.current = replay;
  }, [replay]);
  // The same commands, played in the edited game, bring the author back to the same place.
  useLayoutEffect(() => {
    const { start } = play.current;
    isAfterEdit.current = replay === shownReplay.current;
    shownReplay.current = replay;
    player.open(world, { ...play.current, start: world.starts.find((id) => id === start) });
    isAfterEdit.current = false;
  }, [player, world, replay]);
  useEffect(() => () => onEnter(undefined), []);
  return (
    <Pane
      title="Play"
      tools={
        <>
          {tools}
          <Holder element={player.toolbar} name="pane-tools" />
        </>
      }
    >
      <div role="status">
        {rooms && rooms.played.id !== rooms.now.id && rooms.played.name !== rooms.now.name && (
          <p class="banner">
            An edit has moved the player from {rooms.played.name} to {rooms.now.name}.
          </p>
        )}
        {missing && <p class="banner">{`${sentence(missing.message)} ${sentence(missing.remedy)}`}</p>}
      </div>
      <style>{themeCss(world.theme, '.play-pane .player')}</style>
      <Holder element={player.element} name="pane-body" />
    </Pane>
  );
}

function BroadcastPane({ maze }: { maze: ListedMaze }): JSX.Element {
  const broadcast = useMemo(() => new Broadcast(maze), [maze]);
  useEffect(() => () => broadcast.pause(), [broadcast]);
  return (
    <Pane title="Play">
      <Holder element={broadcast.element} name="pane-body" />
    </Pane>
  );
}
