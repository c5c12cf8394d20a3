/**
 * What every SVG shares: its frame, its colours and its text.
 *
 * Each shape carries a plain light colour as an attribute, which any renderer can draw. A browser
 * also applies the style sheet, where `--rw-NAME` overrides a colour, and a page whose
 * `color-scheme` is dark gets the dark one.
 */
import { escapeMarkup } from '../world/text.js';
import { FONT_FAMILY, FONT_SIZE, type Point } from './measure.js';

const COLOURS = {
  paper: ['#fff', '#15181e'],
  room: ['#f5f3ee', '#232833'],
  ink: ['#1f2430', '#e8eaf0'],
  quiet: ['#5c6473', '#a5adbd'],
  start: ['#1a56b8', '#86b4ff'],
  win: ['#19692f', '#74d68f'],
  danger: ['#85309b', '#dda0f0'],
  lock: ['#8a5300', '#eebb62'],
  hole: ['#bd1c1c', '#ff9089'],
  alarm: ['#fdecea', '#3a2024'],
  route: ['#00707a', '#5ad1da'],
} as const;

/** The name of a colour. */
export type Colour = keyof typeof COLOURS;

const MARGIN = 20;

/** The height of a line of text, in pixels. */
export const LINE_HEIGHT = 17;

/** Attributes that fill a shape, and perhaps outline it. */
export function paint(fill: Colour | undefined, stroke?: Colour): string {
  const classes = [fill && `f-${fill}`, stroke && `s-${stroke}`].filter(Boolean).join(' ');
  return `class="${classes}" fill="${fill ? COLOURS[fill][0] : 'none'}"${stroke ? ` stroke="${COLOURS[stroke][0]}"` : ''}`;
}

/** An attribute for `svgText` that centres the text on `x`. */
export const CENTRED = ' text-anchor="middle"';

/** An attribute for `svgText` that makes it bold. */
export const BOLD = ' font-weight="bold"';

/** One line of text, with its middle at height `y`. */
export function svgText(x: number, y: number, text: string, colour: Colour, attributes = ''): string {
  return `<text x="${x}" y="${y + 4.5}" ${paint(colour)}${attributes}>${escapeMarkup(text)}</text>`;
}

/** An arrowhead whose tip is the last of the points. */
export function arrowhead(points: readonly Point[], colour: Colour): string {
  const [[fromX, fromY], [x, y]] = points.slice(-2) as [Point, Point];
  const angle = Math.round((Math.atan2(y - fromY, x - fromX) * 180) / Math.PI);
  return `<path d="M0 0l-11-5v10z" transform="translate(${x} ${y}) rotate(${angle})" ${paint(colour)}/>`;
}

/** A whole picture on its own paper, with a margin, so that it reads on any background. */
export function svgDocument(title: string, description: string, width: number, height: number, body: string[]): string {
  const styles = Object.entries(COLOURS).map(([name, pair]) => {
    const colour = `var(--rw-${name},light-dark(${pair}))`;
    return `.rw .f-${name}{fill:${colour}}.rw .s-${name}{stroke:${colour}}`;
  });
  const [across, down] = [width + 2 * MARGIN, height + 2 * MARGIN];
  const size = `width="${across}" height="${down}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" class="rw" role="img" ${size} viewBox="0 0 ${across} ${down}" font-family="${FONT_FAMILY}" font-size="${FONT_SIZE}">`,
    `<title>${escapeMarkup(title)}</title>`,
    `<desc>${escapeMarkup(description)}</desc>`,
    `<style>@supports (color:light-dark(red,red)){${styles.join('')}}</style>`,
    `<rect ${size} rx="8" ${paint('paper')}/>`,
    `<g transform="translate(${MARGIN} ${MARGIN})">`,
    ...body,
    '</g></svg>\n',
  ].join('\n');
}
