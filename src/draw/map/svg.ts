/** Draws a plan as SVG. Each room is a group with a `data-room` attribute, so that a page can find it. */
import { ENGLISH } from '../../world/language/language.js';
import { escapeMarkup } from '../../world/text.js';
import { type Point, pixelWidth, wrap } from '../measure.js';
import { arrowhead, BOLD, CENTRED, type Colour, LINE_HEIGHT, paint, svgDocument, svgText } from '../svg.js';
import { type Frame, listLinks, type Metrics, measurePlan } from './geometry.js';
import { isOneWay, type Plan, type Tone } from './plan.js';
import type { Label, Wire } from './wires.js';

/** The sizes of an SVG map, in pixels. */
export const SVG_METRICS: Metrics = {
  measure: pixelWidth,
  lineHeight: LINE_HEIGHT,
  widestText: 150,
  narrowestText: 64,
  boxPadding: [20, 18],
  labelPadding: [24, 14],
  wall: 0,
  wire: [16, 14],
  gap: [32, 26],
};

/** Shapes that go under a map, and the size of the whole picture with them, less its margins. */
export interface Footer {
  readonly shapes: readonly string[];
  readonly size: Point;
}

/** The plan as a whole SVG picture. The legend is handed in, so that a page with no use for one does not bundle it. */
export function planSvg(plan: Plan, drawFooter?: (plan: Plan, mapSize: Point) => Footer): string {
  const { size, frames, wires, labels } = measurePlan(plan, SVG_METRICS);
  const footer = drawFooter?.(plan, size);
  const [width, height] = footer?.size ?? size;
  return svgDocument(
    (plan.language ?? ENGLISH).say('map-title', { title: plan.title }),
    describe(plan),
    width,
    height,
    [
      `<g transform="translate(${Math.floor((width - size[0]) / 2)})">`,
      ...wires.map(drawWire),
      ...frames.map(drawFrame),
      ...labels.map(drawLabel),
      '</g>',
      ...(footer?.shapes ?? []),
    ],
  );
}

/** The map in words, for a reader who cannot see it. */
function describe({ boxes, links, legend }: Plan): string {
  const exits = listLinks(links, boxes);
  const rooms = boxes.map(({ id, name, notes }) =>
    [name, ...[...notes, ...(exits.get(id) ?? [])].map(({ text }) => text)].join('; '),
  );
  return [...rooms, ...legend.map(({ text }) => text)].join('.\n');
}

/** The colour in which a tone is drawn. */
function colourOf(tone: Tone): Colour {
  return tone === 'name' || tone === 'plain' ? 'ink' : tone;
}

function drawWire({ link, points }: Wire): string {
  const colour = link.tone ?? 'quiet';
  const path = `<path d="M${points.join('L')}" stroke-linejoin="round"`;
  const dashes = link.byRule ? ' stroke-dasharray="2 4"' : link.tone === 'hole' ? ' stroke-dasharray="7 3"' : '';
  const thickness = link.tone === 'route' ? 4 : link.tone ? 2.5 : 1.5;
  // A wider line in the paper's colour leaves a gap in any wire that this one crosses.
  const casing = `${path} ${paint(undefined, 'paper')} stroke-width="7"/>`;
  const line = `${path} ${paint(undefined, colour)} stroke-width="${thickness}"${dashes}/>`;
  return casing + line + (isOneWay(link) ? arrowhead(points, colour) : '');
}

function drawFrame({ box, lines, topLeft: [left, top], bottomRight: [right, bottom] }: Frame): string {
  const [width, height] = [right - left, bottom - top];
  const rectangle = `<rect x="${left}" y="${top}" width="${width}" height="${height}" rx="7"`;
  const octagon = `<path d="M${left + 10} ${top}H${right - 10}l10 10V${bottom - 10}l-10 10H${left + 10}l-10-10V${top + 10}z"`;
  const outline = {
    plain: `${rectangle} ${paint('room', 'quiet')}/>`,
    start: `${rectangle} ${paint('room', 'start')} stroke-width="3"/>`,
    hole: `${octagon} ${paint('alarm', 'hole')} stroke-width="2.5"/>`,
    undefined: `${rectangle} ${paint('paper', 'hole')} stroke-width="2" stroke-dasharray="6 4"/>`,
  }[box.frame ?? 'plain'];
  const firstLine = top + (height - (lines.length - 1) * LINE_HEIGHT) / 2;
  const texts = lines.map(({ text, tone }, index) =>
    svgText(left + width / 2, firstLine + index * LINE_HEIGHT, text, colourOf(tone), CENTRED + weightOf(tone)),
  );
  return `<g data-room="${escapeMarkup(box.id)}">${outline}${texts.join('')}</g>`;
}

function weightOf(tone: Tone): string {
  return tone === 'name' || tone === 'hole' ? BOLD : '';
}

function drawLabel({ at: [x, y], text, tone }: Label): string {
  const width = pixelWidth(text) + 8;
  const colour = colourOf(tone);
  const look = tone === 'hole' ? paint('alarm', colour) : paint('paper', tone === 'quiet' ? undefined : colour);
  const plate = `<rect x="${x - width / 2}" y="${y - 9}" width="${width}" height="18" rx="4" ${look}/>`;
  return plate + svgText(x, y, text, colour, CENTRED + weightOf(tone));
}

const NARROWEST_LEGEND = 400;
const ROOMY_LEGEND = 720;
const WIDEST_LEGEND = 1000;
const LEGEND_INDENT = 15;

/** The key flows across the page, and each sentence of the legend starts a line of its own. */
export function drawLegend({ key, legend }: Plan, mapSize: Point): Footer {
  if (key.length + legend.length === 0) return { shapes: [], size: mapSize };
  const longest = legend.reduce((most, { text }) => Math.max(most, pixelWidth(text) + LEGEND_INDENT), NARROWEST_LEGEND);
  const width = Math.max(mapSize[0], Math.min(longest, ROOMY_LEGEND));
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
    for (const [index, line] of wrap(text, Math.min(width, WIDEST_LEGEND) - LEGEND_INDENT, pixelWidth).entries()) {
      y += LINE_HEIGHT;
      shapes.push(svgText(index > 0 || isIndented ? LEGEND_INDENT : 0, y, line, colourOf(tone)));
    }
  }
  return { shapes, size: [width, y] };
}
