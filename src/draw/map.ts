/** The map of a whole game, in any format. Mermaid and DOT are for an author who wants to restyle it or put it in a wiki. */
import type { Maze } from '../world/maze.js';
import { inputError } from '../world/source.js';
import { withCommas } from '../world/text.js';
import type { World } from '../world/world.js';
import { dotLabel, mermaidHeader, mermaidLabel } from './graph-text.js';
import { measurePlan } from './map/geometry.js';
import { mazePlan } from './map/maze-plan.js';
import { type Box, isOneWay, type Link, type Plan } from './map/plan.js';
import { drawLegend, planSvg, SVG_METRICS } from './map/svg.js';
import { planText, type TextOptions } from './map/text.js';
import { endNote } from './map/wires.js';
import { type Overlays, worldPlan } from './map/world-plan.js';
import { pixelWidth, wrap } from './measure.js';

/** `text` is box drawing for a terminal. */
export type MapFormat = 'text' | 'svg' | 'mermaid' | 'dot';

/** What to draw, and how. `width` and `paint` apply only to text, and findings and routes only to a world. */
export interface MapOptions extends Overlays, TextOptions {
  /** Default `text`. */
  readonly format?: MapFormat;
}

const WRITERS = { text: planText, svg: (plan: Plan) => planSvg(plan, drawLegend), mermaid: planMermaid, dot: planDot };
const MOST_ROOMS = 10_000;

/** Draws a map. The same game always gives the same bytes. Throws an `InputError` for a game too large to draw. */
export function drawMap(game: World | Maze, options: MapOptions = {}): string {
  refuseTooLarge(game);
  const plan = 'hero' in game ? mazePlan(game) : worldPlan(game, options);
  return WRITERS[options.format ?? 'text'](plan, options);
}

/** Throws an `InputError` if the game has more rooms than a map may hold. */
export function refuseTooLarge({ rooms }: World | Maze): void {
  let count = 0;
  for (const _ of rooms) {
    if (++count <= MOST_ROOMS) continue;
    throw inputError(
      `a map can hold at most ${withCommas(MOST_ROOMS)} rooms`,
      'draw a smaller game, or a part of this one',
    );
  }
}

const COLOURS = { start: '#1a56b8', hole: '#bd1c1c', undefined: '#bd1c1c', route: '#00707a' } as const;
const WIDEST_LEGEND = 600;

/** The SVG's layout is spread by this much, in points across and down, to leave Graphviz room for its labels. */
const DOT_SPREAD = [1.5, 1.6] as const;

/** The plan as a Mermaid flowchart. Mermaid chooses its own layout, so each link names its directions. */
function planMermaid(plan: Plan): string {
  const nodes = nodeNames(plan);
  const names = new Map(plan.boxes.map(({ id, name }) => [id, name]));
  const rooms = plan.boxes.map((box) => {
    const [open, close] = box.frame === 'hole' ? ['{{', '}}'] : box.frame === 'start' ? ['([', '])'] : ['[', ']'];
    return `${nodes.get(box.id)}${open}${mermaidLabel(boxLines(box))}${close}${box.frame ? `:::${box.frame}Room` : ''}`;
  });
  const links = plan.links.map((link) => {
    const arrow = link.byRule ? '-.->' : link.tone ? '==>' : '-->';
    const label = linkLines(link, names);
    const middle = `${isOneWay(link) ? '' : '<'}${arrow}${label.length > 0 ? `|${mermaidLabel(label)}|` : ''}`;
    return `${nodes.get(link.from.room)} ${middle} ${nodes.get(link.to?.room)}`;
  });
  const legend = legendLines(plan);
  const body = [
    ...rooms,
    ...links,
    ...plan.links.flatMap(({ tone }, index) => (tone ? [`linkStyle ${index} stroke:${COLOURS[tone]}`] : [])),
    ...(legend.length > 0
      ? [`legend[${mermaidLabel(legend)}]`, 'style legend fill:none,stroke:none,text-align:left']
      : []),
    `classDef startRoom stroke:${COLOURS.start},stroke-width:3px`,
    `classDef holeRoom stroke:${COLOURS.hole},stroke-width:3px`,
    `classDef undefinedRoom stroke:${COLOURS.undefined},stroke-width:2px,stroke-dasharray:6 4`,
  ];
  return [...mermaidHeader(`Map of ${plan.title}`), ...body.map((line) => `  ${line}`), ''].join('\n');
}

/** The plan as DOT. The rooms are pinned in place, so north stays up. */
function planDot(plan: Plan): string {
  const nodes = nodeNames(plan);
  const rooms = measurePlan(plan, SVG_METRICS).frames.map(({ box, topLeft, bottomRight }) => {
    const middle = (axis: 0 | 1): number => Math.round(((topLeft[axis] + bottomRight[axis]) / 2) * DOT_SPREAD[axis]);
    const look = { start: 'penwidth=3', hole: 'shape=octagon, penwidth=2', undefined: 'style=dashed' };
    const frame = box.frame ? `, ${look[box.frame]}, color="${COLOURS[box.frame]}"` : '';
    return `${nodes.get(box.id)} [label=${dotLabel(boxLines(box))}, pos="${middle(0)},${-middle(1)}!"${frame}];`;
  });
  const links = plan.links.map((link) => {
    const attributes = [
      `taillabel=${dotLabel([endNote(link.from).text])}`,
      link.to && !isOneWay(link) && `headlabel=${dotLabel([endNote(link.to).text])}, dir=none`,
      link.byRule && 'style=dotted',
      link.tone && `color="${COLOURS[link.tone]}", penwidth=3`,
    ];
    return `${nodes.get(link.from.room)} -> ${nodes.get(link.to?.room)} [${attributes.filter(Boolean).join(', ')}];`;
  });
  const body = [
    `graph [layout=neato, inputscale=72, splines=true, fontname=Helvetica, fontsize=12, label=${dotLabel([`Map of ${plan.title}`, ...legendLines(plan)])}];`,
    'node [shape=box, fontname=Helvetica, fontsize=12];',
    'edge [fontname=Helvetica, fontsize=10];',
    ...rooms,
    ...links,
  ];
  return ['digraph map {', ...body.map((line) => `  ${line}`), '}', ''].join('\n');
}

/** A room's id may be a keyword of either language, so nodes are numbered. */
function nodeNames({ boxes }: Plan): Map<string | undefined, string> {
  return new Map(boxes.map(({ id }, index) => [id, `room${index + 1}`]));
}

function boxLines({ name, notes }: Box): string[] {
  return [name, ...notes.map(({ text }) => text)].flatMap((text) => wrap(text, SVG_METRICS.widestText, pixelWidth));
}

/** A two-way link has one label for both directions, so each says which room it leads to. */
function linkLines(link: Link, names: ReadonlyMap<string, string>): string[] {
  const { from, to } = link;
  if (!to || isOneWay(link)) return [endNote(from).text].filter(Boolean);
  return [`${endNote(from).text} to ${names.get(to.room)}`, `${endNote(to).text} to ${names.get(from.room)}`];
}

function legendLines({ key, legend }: Plan): string[] {
  const lines = [key.map(({ text }) => text).join(', '), ...legend.map(({ text }) => text)];
  return lines.filter(Boolean).flatMap((line) => wrap(line, WIDEST_LEGEND, pixelWidth));
}
