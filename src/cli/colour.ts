/** Decides whether a stream gets colour, and applies it. */
import { styleText } from 'node:util';
import type { Paint } from '../world/paint.js';

/** Colours text on a terminal that wants colour. Elsewhere, and under `NO_COLOR`, it changes nothing. */
export function paintFor(stream: NodeJS.WriteStream): Paint {
  const wantsColour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return (style, text) => (wantsColour ? styleText(style, text, { validateStream: false }) : text);
}
