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
  const [player] = useState(
    () =>
      new Player(world, play.current, {
        onMap,
        onMove(playthrough, { status }) {
          play.current = playthrough;
          onEnter(status.room);
        },
      }),
  );
  useLayoutEffect(() => {
    if (replay) play.current = replay;
  }, [replay]);
  // The same commands, played in the edited game, bring the author back to the same place.
  useLayoutEffect(() => {
    const { start } = play.current;
    player.open(world, { ...play.current, start: world.starts.find((id) => id === start) });
  }, [player, world, replay]);
  return (
    <Pane title="Play" tools={<Holder element={player.toolbar} name="pane-tools" />}>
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
