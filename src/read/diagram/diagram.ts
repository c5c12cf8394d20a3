/** Turns a map that was drawn in draw.io into a listing of its rooms. The kind of file is told by its content. */
import { inputError } from '../../world/source.js';
import { writeListing } from './listing.js';
import { type DrawnMap, mapOf } from './rooms.js';
import { type Drawing, drawingOf } from './shapes.js';
import { diagramPages } from './unpack.js';

/** The listing of the map in a diagram, or undefined if the bytes are no diagram. Throws an `InputError` if it has none. */
export function diagramText(bytes: Uint8Array): string | undefined {
  const pages = diagramPages(bytes)?.map(drawingOf);
  if (!pages) return undefined;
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

/** A flowchart has decisions: arrows that say yes or no, or a diamond that puts a question. */
function isFlowchart({ shapes, arrows }: Drawing): boolean {
  const texts = [...arrows.flatMap(({ labels }) => labels), ...shapes.flatMap(({ lines }) => lines)];
  return (
    texts.filter((text) => /^(?:yes|no|true|false)$/i.test(text)).length > 1 ||
    shapes.some(({ kind, lines }) => kind === 'diamond' && /\?|=|^(?:if|is|while)\b|valid/i.test(lines.join(' ')))
  );
}
