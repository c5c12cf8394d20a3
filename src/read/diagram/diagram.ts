/** Turns a map that was drawn, in draw.io or with a document's shapes, into a listing of its rooms. */
import { InputError, inputError } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { elements } from '../documents/archive.js';
import { directionsIn } from './links.js';
import { writeListing } from './listing.js';
import { type DrawnMap, mapOf } from './rooms.js';
import { type Drawing, drawingOf } from './shapes.js';
import { diagramPages, pastLimit } from './unpack.js';

/** Each shape is compared with each other one. */
const MAX_CELLS = 2000;
const MAX_EMBEDDED_CELLS = 400;

/** The listing of the map in a diagram, or undefined if the bytes are no diagram. Throws an `InputError` if it has none. */
export function diagramText(bytes: Uint8Array): string | undefined {
  const roots = diagramPages(bytes);
  if (!roots) return undefined;
  if (roots.reduce((sum, root) => sum + elements(root).length, 0) > MAX_CELLS) {
    throw pastLimit(`has more than the limit of ${withCommas(MAX_CELLS)} shapes and arrows`);
  }
  const pages = roots.map(drawingOf);
  const maps = pages.filter((page) => !isFlowchart(page)).map((page) => mapOf(page));
  const map = maps.find(isJoined) ?? maps.find(({ rooms }) => rooms.length > 1);
  if (map) {
    const others = maps.filter((each) => each !== map && isJoined(each));
    const unread = others.map(({ rooms }) => `the map on another page, with ${rooms[0]?.name}`);
    return writeListing(map.rooms, [...map.unplaced, ...unread]);
  }
  if (pages.some(isFlowchart)) {
    throw inputError('this diagram is a flowchart, which cannot be read', 'type its steps as pseudocode, one a line');
  }
  throw inputError('I found no map in this diagram', 'draw a box with a name for each room, and join them with arrows');
}

function isJoined({ rooms }: DrawnMap): boolean {
  return rooms.some(({ exits }) => exits.length > 0);
}

/**
 * The listing of a document's shapes, if they are plainly a map: they name directions or items, and most rooms are
 * joined. Unless `isExact`, the shapes may not lie quite as they do on the page.
 */
export function embeddedMap(drawing: Drawing, isExact: boolean): string | undefined {
  const { shapes, arrows } = drawing;
  if (arrows.length < 2 || shapes.length + arrows.length > MAX_EMBEDDED_CELLS || isFlowchart(drawing)) return undefined;
  try {
    const { rooms, unplaced } = mapOf(drawing, isExact);
    const signs = [...shapes.map(({ lines }) => lines), ...arrows.map(({ labels }) => labels)].filter(
      (lines) => directionsIn(`${lines}`).length > 0,
    );
    const [joined, stocked] = [rooms.filter(({ exits }) => exits[0]), rooms.filter(({ items }) => items[0])];
    const isMap =
      joined.length > Math.max(2, rooms.length / 2) && (signs.length > 1 || stocked.length >= rooms.length / 2);
    // Shapes that were laid out wrongly leave arrows that lead nowhere.
    const isAdrift = !isExact && unplaced.some((what) => what.startsWith('an arrow'));
    return isMap && !isAdrift ? writeListing(rooms, unplaced) : undefined;
  } catch (error) {
    // The rest of the document is still worth reading.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A flowchart has a Start and a Stop, or decisions: arrows that say yes or no, or a diamond that asks or has answers. */
function isFlowchart({ shapes, arrows }: Drawing): boolean {
  const texts = [...arrows.flatMap(({ labels }) => labels), ...shapes.flatMap(({ lines }) => lines)];
  const isAnswer = (label: string): boolean => directionsIn(label).length === 0;
  const hasBox = (words: RegExp): boolean => shapes.some(({ lines }) => words.test(`${lines}`));
  const speaksOfMap = texts.some((text) => !isAnswer(text) || /^items? ?:/i.test(text));
  return (
    (hasBox(/^(?:start|begin)$/i) && hasBox(/^(?:end|stop)$/i) && !speaksOfMap) ||
    arrows.some(({ from, labels }) => from.shape?.kind === 'diamond' && labels.some(isAnswer)) ||
    texts.filter((text) => /^(?:yes|no|true|false)$/i.test(text)).length > 1 ||
    shapes.some(({ kind, lines }) => kind === 'diamond' && /\?|=|^(?:if|is|while)\b|valid/i.test(lines.join(' ')))
  );
}
