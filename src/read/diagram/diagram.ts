/** Turns a map that was drawn in draw.io into a listing of its rooms. The kind of file is told by its content. */
import { inputError } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { elements } from '../documents/archive.js';
import { directionsIn } from './links.js';
import { writeListing } from './listing.js';
import { type DrawnMap, mapOf } from './rooms.js';
import { type Drawing, drawingOf } from './shapes.js';
import { diagramPages, pastLimit } from './unpack.js';

/** Each shape is compared with each other one. */
const MAX_CELLS = 2000;

/** The listing of the map in a diagram, or undefined if the bytes are no diagram. Throws an `InputError` if it has none. */
export function diagramText(bytes: Uint8Array): string | undefined {
  const roots = diagramPages(bytes);
  if (!roots) return undefined;
  if (roots.reduce((sum, root) => sum + elements(root).length, 0) > MAX_CELLS) {
    throw pastLimit(`has more than the limit of ${withCommas(MAX_CELLS)} shapes and arrows`);
  }
  const pages = roots.map(drawingOf);
  const maps = pages.filter((page) => !isFlowchart(page)).map(mapOf);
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

/** A flowchart has decisions: arrows that say yes or no, or a diamond that puts a question or has answers on its arrows. */
function isFlowchart({ shapes, arrows }: Drawing): boolean {
  const texts = [...arrows.flatMap(({ labels }) => labels), ...shapes.flatMap(({ lines }) => lines)];
  const isAnswer = (label: string): boolean => directionsIn(label).length === 0;
  return (
    arrows.some(({ from, labels }) => from.shape?.kind === 'diamond' && labels.some(isAnswer)) ||
    texts.filter((text) => /^(?:yes|no|true|false)$/i.test(text)).length > 1 ||
    shapes.some(({ kind, lines }) => kind === 'diamond' && /\?|=|^(?:if|is|while)\b|valid/i.test(lines.join(' ')))
  );
}
