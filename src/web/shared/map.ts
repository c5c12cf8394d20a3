/** Finds and shows rooms in a map that is already on the page. */

/** Below this scale the names of rooms are too small to read, so the map scrolls instead. */
const SMALLEST_SCALE = 0.72;

/** Puts an SVG map in a pane, to shrink with it as far as it can still be read. */
export function showMap(pane: HTMLElement, svg: string): void {
  // The map's own writer escapes every text in it.
  pane.innerHTML = svg;
  const picture = pane.querySelector('svg');
  if (!picture) return;
  pane.style.setProperty('--narrowest', `${picture.width.baseVal.value * SMALLEST_SCALE}px`);
  pane.style.setProperty('--lowest', `${picture.height.baseVal.value * SMALLEST_SCALE}px`);
}

/** The shapes of the rooms in a pane's map. Each has its room's id as `dataset.room`. */
export function roomShapes(pane: HTMLElement): SVGGElement[] {
  return [...pane.querySelectorAll<SVGGElement>('[data-room]')];
}

/** Scrolls the pane, and nothing around it, until a room is in its middle. */
export function centreOn(pane: HTMLElement, room: string | undefined): void {
  const shape = roomShapes(pane).find(({ dataset }) => dataset.room === room);
  if (!shape) return;
  const [inner, outer] = [shape.getBoundingClientRect(), pane.getBoundingClientRect()];
  pane.scrollBy(
    (inner.left + inner.right - outer.left - outer.right) / 2,
    (inner.top + inner.bottom - outer.top - outer.bottom) / 2,
  );
}
