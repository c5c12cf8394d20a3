/** The pane in which the work is played: an adventure by its player, and a maze by its broadcast. */
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Named } from '../../engine/events.js';
import type { World } from '../../world/world.js';
import { Broadcast } from '../broadcast/broadcast.js';
import type { ListedMaze } from '../page.js';
import { Player } from '../player/player.js';
import { newPlaythrough, type Playthrough } from '../player/playthrough.js';
import { Holder, Pane } from './pane.js';
import type { Subject } from './workers/analysis.js';

interface Props {
  readonly subject: Subject | undefined;
  /** A play to change to. Each new object is played once. */
  readonly replay: Playthrough | undefined;
  readonly onEnter: (room: Named) => void;
  readonly onMap: () => void;
}

/** The pane for whatever the work is. */
export function PlayPane({ subject, ...props }: Props): JSX.Element {
  if (subject?.kind === 'maze') return <BroadcastPane maze={subject.maze} />;
  if (subject && subject.world.starts.length > 0) return <AdventurePane world={subject.world} {...props} />;
  return (
    <Pane title="Play">
      <p class="empty">You can play here once there is a room to start in.</p>
    </Pane>
  );
}

function AdventurePane({ world, replay, onEnter, onMap }: Omit<Props, 'subject'> & { world: World }): JSX.Element {
  const play = useRef(newPlaythrough());
  /** The room that the author played to, and the one to which the same commands lead now. */
  const [rooms, setRooms] = useState<{ readonly played: Named; readonly now: Named }>();
  const isAfterEdit = useRef(false);
  const shownReplay = useRef(replay);
  const [player] = useState(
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
  return (
    <Pane title="Play" tools={<Holder element={player.toolbar} name="pane-tools" />}>
      <div role="status">
        {rooms && rooms.played.id !== rooms.now.id && rooms.played.name !== rooms.now.name && (
          <p class="banner">
            An edit has moved the player from {rooms.played.name} to {rooms.now.name}.
          </p>
        )}
      </div>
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
