/** The pane that draws the map, marks a finding's room and the player's, and leads from a room to its text. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { centreOn, roomShapes, showMap } from '../shared/map.js';
import { type MapRoom, roomsOf } from './findings/places.js';
import { Pane } from './pane.js';
import type { Subject } from './workers/analysis.js';

const RINGS = ['blue ring: where the play pane is', 'amber ring: the room or finding that you picked'];

interface Props {
  readonly subject: Subject | undefined;
  /** The text can no longer be read, so this is the map of an earlier one. */
  readonly isOld: boolean;
  /** The id of the room to point out. */
  readonly spotlight: string | undefined;
  /** The id of the room that the play pane is in. */
  readonly here: string | undefined;
  /** The map has the whole bench. */
  readonly isEnlarged: boolean;
  readonly onEnlarge: (isEnlarged: boolean) => void;
  readonly onBrowse: (room: MapRoom) => void;
  readonly onRoom: (room: MapRoom) => void;
}

/** The map. A room is picked with a click, or from a list by keyboard. */
export function MapPane({ subject, isOld, spotlight, here, isEnlarged, onEnlarge, ...picking }: Props): JSX.Element {
  const pane = useRef<HTMLDivElement>(null);
  const svg = subject?.map?.svg ?? '';
  const rooms = useMemo(() => (subject?.map ? roomsOf(subject) : []), [subject]);
  useMarkedMap(pane, svg, spotlight, here);
  const pick = (id: string | null | undefined): void => {
    const room = rooms.find((each) => each.id === id);
    if (room) picking.onRoom(room);
  };
  const tools = svg !== '' && (
    <>
      <RoomList rooms={rooms} {...picking} />
      <button type="button" class="plain" popovertarget="map-key">
        Key
      </button>
      <ul id="map-key" class="popover" popover="auto">
        {[...(subject?.map?.key ?? []), ...RINGS].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <button type="button" class="plain" aria-pressed={isEnlarged} onClick={() => onEnlarge(!isEnlarged)}>
        Enlarge
      </button>
    </>
  );
  return (
    <Pane title="Map" tools={tools}>
      {isOld && svg !== '' && <p class="old">From the last text that could be read</p>}
      {svg === '' && <p class="empty">{whyNoMap(subject)}</p>}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: the list above serves the keyboard */}
      <div
        class="pane-body map"
        hidden={svg === ''}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        ref={pane}
        onClick={({ target }) => pick((target as Element).closest('[data-room]')?.getAttribute('data-room'))}
      />
    </Pane>
  );
}

/**
 * A closed list changes at every letter and arrow. If that took the keyboard to the editor, the next letter would
 * be typed into the text. So keys only browse, until Enter.
 */
function RoomList({ rooms, onBrowse, onRoom }: Pick<Props, 'onBrowse' | 'onRoom'> & { rooms: MapRoom[] }): JSX.Element {
  const [browsed, setBrowsed] = useState('');
  const isByKeyboard = useRef(false);
  const choose = (id: string, isFinal: boolean): void => {
    const room = rooms.find((each) => each.id === id);
    setBrowsed(isFinal ? '' : id);
    if (room) (isFinal ? onRoom : onBrowse)(room);
  };
  // The options are many and change seldom, so they are not made again at each key. A letter finds the
  // name that starts with it, so the article is left off.
  const options = useMemo(
    () =>
      rooms.map(({ id, name }) => (
        <option key={id} value={id}>
          {name.replace(/^the +/i, '')}
        </option>
      )),
    [rooms],
  );
  return (
    <select
      aria-label="Go to a room"
      value={browsed}
      onPointerDown={() => {
        isByKeyboard.current = false;
      }}
      onKeyDown={(event) => {
        isByKeyboard.current = event.key !== 'Enter';
        if (event.key !== 'Enter' || event.currentTarget.value === '') return;
        event.preventDefault();
        choose(event.currentTarget.value, true);
      }}
      onChange={({ currentTarget }) => choose(currentTarget.value, !isByKeyboard.current)}
      onBlur={() => setBrowsed('')}
    >
      <option value="">Go to a room</option>
      {options}
    </select>
  );
}

function useMarkedMap(pane: { current: HTMLElement | null }, svg: string, spotlight?: string, here?: string): void {
  const centre = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    if (pane.current) showMap(pane.current, svg);
  }, [pane, svg]);
  useLayoutEffect(() => {
    for (const shape of pane.current ? roomShapes(pane.current) : []) {
      shape.classList.toggle('spotlight', shape.dataset.room === spotlight);
      shape.classList.toggle('here', shape.dataset.room === here);
    }
  }, [pane, svg, spotlight, here]);
  useLayoutEffect(() => {
    centre.current = spotlight ?? here;
    if (pane.current) centreOn(pane.current, centre.current);
  }, [pane, spotlight, here]);
  // A pane that was hidden behind a tab has no size, and could not be scrolled then.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => pane.current && centreOn(pane.current, centre.current));
    if (pane.current) observer.observe(pane.current);
    return () => observer.disconnect();
  }, [pane]);
}

function whyNoMap(subject: Subject | undefined): string {
  if (!subject) return 'The map appears here once the text can be read.';
  if (subject.kind === 'draft' && subject.endings && subject.rooms.length === 0)
    return 'I found no map of rooms to draw. The program is checked and played without one.';
  if (subject.kind !== 'maze' && subject.world.rooms.length === 0) {
    return 'I found no map. List each room with the rooms that its exits lead to, and it will be drawn here.';
  }
  return 'There are too many rooms to draw here.';
}
