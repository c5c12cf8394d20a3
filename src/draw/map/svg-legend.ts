/** The legend under an SVG map. */
import { type Point, pixelWidth, wrap } from '../measure.js';
import { LINE_HEIGHT, paint, svgText } from '../svg.js';
import type { Plan } from './plan.js';
import { colourOf, type Footer } from './svg.js';

const NARROWEST = 400;
const ROOMY = 720;
const WIDEST = 1000;
const INDENT = 15;

/** The key flows across the page, and each sentence of the legend starts a line of its own. */
export function drawLegend({ key, legend }: Plan, mapSize: Point): Footer {
  if (key.length + legend.length === 0) return { shapes: [], size: mapSize };
  const longest = legend.reduce((most, { text }) => Math.max(most, pixelWidth(text) + INDENT), NARROWEST);
  const width = Math.max(mapSize[0], Math.min(longest, ROOMY));
  const top = mapSize[1] + 20;
  const shapes = [`<path d="M0 ${top}h${width}" ${paint(undefined, 'quiet')} stroke-width=".5"/>`];
  let [x, y] = [Infinity, top];
  for (const { text, tone } of key) {
    if (x + pixelWidth(text) > width) [x, y] = [0, y + LINE_HEIGHT];
    shapes.push(svgText(x, y, text, colourOf(tone)));
    x += pixelWidth(text) + 10;
  }
  for (const { text, tone, isIndented } of legend) {
    if (!isIndented) y += 6;
    for (const [index, line] of wrap(text, Math.min(width, WIDEST) - INDENT, pixelWidth).entries()) {
      y += LINE_HEIGHT;
      shapes.push(svgText(index > 0 || isIndented ? INDENT : 0, y, line, colourOf(tone)));
    }
  }
  return { shapes, size: [width, y] };
}
