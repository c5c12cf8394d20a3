/** The flowcharts of a game: drawn as SVG, or written as DOT or Mermaid, which lay them out by themselves. */

import { addTo } from '../world/lists.js';
import { nearest } from '../world/nearest.js';
import { inputError } from '../world/source.js';
import { escapeMarkup } from '../world/text.js';
import type { World } from '../world/world.js';
import { type Arrow, type Chart, chartOf, type Node, type Shape, withoutJunctions } from './chart.js';
import { dotLabel, mermaidHeader, mermaidLabel } from './graph-text.js';
import { logicOf } from './logic/logic.js';
import { type Point, pixelWidth } from './measure.js';
import { arrowhead, BOLD, CENTRED, LINE_HEIGHT, paint, svgDocument, svgText } from './svg.js';

/** The formats in which a flowchart can be written. */
export type FlowchartFormat = 'svg' | 'mermaid' | 'dot';

/** Which charts to draw, and how. */
export interface FlowchartOptions {
  /** Default `svg`. */
  readonly format?: FlowchartFormat;
  /** The id of the one chart to draw. Without it, all are drawn. */
  readonly part?: string;
}

/** The charts that a game has, in order. Each id is also the name of a function in its pseudocode. */
export function flowchartParts(world: World): { readonly id: string; readonly title: string }[] {
  return logicOf(world).map(({ id, title }) => ({ id, title }));
}

/** Draws flowcharts. Throws an `InputError` for a part that the game lacks. */
export function drawFlowchart(world: World, { format = 'svg', part }: FlowchartOptions = {}): string {
  const all = logicOf(world);
  const charts = all.filter(({ id }) => part === undefined || id === part).map(chartOf);
  if (part !== undefined && charts.length === 0) {
    const ids = all.map(({ id }) => id);
    const meant = nearest(part, ids) ?? ids.find((id) => id.includes(part.toLowerCase().replaceAll(' ', '_')));
    throw inputError(
      `this game has no chart called "${part}"`,
      meant ? `did you mean "${meant}"?` : `choose one of ${ids.join(', ')}`,
    );
  }
  const title = `Flowchart of ${world.title}`;
  if (format === 'svg') return chartsSvg(title, charts);
  return format === 'dot' ? chartsDot(charts) : chartsMermaid(title, charts);
}

const GAPS: Point = [40, 26];
const HEADING_HEIGHT = 36;
const CHART_GAP = 44;
const SLANT = 12;

/** The charts as one picture, each below the last. Each row and column is as large as the largest shape in it. */
function chartsSvg(title: string, charts: readonly Chart[]): string {
  const body: string[] = [];
  let [width, top] = [0, 0];
  for (const chart of charts) {
    const { size, centres } = layOut(chart);
    body.push(
      svgText(0, top + 8, chart.title, 'ink', `${BOLD} font-size="16"`),
      `<g data-part="${escapeMarkup(chart.id)}" transform="translate(0 ${top + HEADING_HEIGHT})">`,
      ...chart.arrows.map((arrow) => drawArrow(arrow, centres)),
      ...chart.nodes.map((node) => drawNode(node, centres.get(node) as Point)),
      '</g>',
    );
    width = Math.max(width, size[0], Math.ceil((pixelWidth(chart.title) * 16) / 13));
    top += HEADING_HEIGHT + size[1] + CHART_GAP;
  }
  return svgDocument(title, charts.map(describe).join('\n'), width, top - CHART_GAP, body);
}

/** A chart in words, for a reader who cannot see it: each shape by number, and where it leads. */
function describe(chart: Chart): string {
  const { title, nodes, arrows } = withoutJunctions(chart);
  const numbers = new Map(nodes.map((node, index) => [node, index + 1]));
  const onward = new Map<Node, string[]>();
  for (const { from, to, label } of arrows)
    addTo(onward, from, `${label ? `if ${label}` : 'then'} go to ${numbers.get(to)}`);
  const sentence = (node: Node): string =>
    [node.lines.join(' '), ...(onward.get(node) ?? [])].filter(Boolean).join(', ');
  return [`${title}:`, ...nodes.map((node) => `${numbers.get(node)}. ${sentence(node)}.`)].join('\n');
}

function sizeOf({ shape, lines }: Node): Point {
  const [width, height] = [Math.max(0, ...lines.map(pixelWidth)), lines.length * LINE_HEIGHT];
  if (shape === 'junction') return [0, 0];
  // The text's corners touch the diamond when its shares of the width and the height add up to 1.
  if (shape === 'decision') return [Math.ceil(width / 0.6), Math.ceil(height / 0.4) + 4];
  return [width + (shape === 'process' ? 16 : 16 + 2 * SLANT), height + 16];
}

/** Where everything in one chart goes. */
function layOut({ nodes }: Chart): { size: Point; centres: Map<Node, Point> } {
  const tracks = (axis: 0 | 1): { middles: number[]; total: number } => {
    const sizes: number[] = [];
    for (const node of nodes) {
      const track = axis ? node.row : node.column;
      sizes[track] = Math.max(sizes[track] ?? 0, sizeOf(node)[axis]);
    }
    let total = 0;
    // Unlike a loop, this skips the tracks that nothing is in.
    const middles = sizes.map((size) => {
      const start = total;
      total += size + GAPS[axis];
      return start + Math.ceil(size / 2);
    });
    return { middles, total: total - GAPS[axis] };
  };
  const [columns, rows] = [tracks(0), tracks(1)];
  const centreOf = ({ column, row }: Node): Point => [columns.middles[column] as number, rows.middles[row] as number];
  return { size: [columns.total, rows.total], centres: new Map(nodes.map((node) => [node, centreOf(node)])) };
}

function drawArrow({ from, to, label }: Arrow, centres: ReadonlyMap<Node, Point>): string {
  const isLevel = from.row === to.row;
  const edgeOf = (node: Node, facing: Node): Point => {
    const [[x, y], [width, height]] = [centres.get(node) as Point, sizeOf(node)];
    const reach = width / 2 - (node.shape === 'io' ? SLANT / 2 : 0);
    return [x + Math.sign(facing.column - node.column) * reach, y + (Math.sign(facing.row - node.row) * height) / 2];
  };
  const points = [edgeOf(from, to), edgeOf(to, from)] as const;
  const [[x, y]] = points;
  return [
    `<path d="M${points.join('L')}" ${paint(undefined, 'quiet')} stroke-width="1.5" stroke-linecap="square"/>`,
    to.shape === 'junction' ? '' : arrowhead(points, 'quiet'),
    label ? svgText(x + (isLevel ? 2 : 8), y + (isLevel ? -11 : 7), label, label === 'yes' ? 'win' : 'hole') : '',
  ].join('');
}

function drawNode(node: Node, [x, y]: Point): string {
  if (node.shape === 'junction') return '';
  const [width, height] = sizeOf(node);
  const [left, top] = [x - width / 2, y - height / 2];
  const box = `M${left} ${top}h${width}v${height}h${-width}z`;
  const outline = {
    terminal: `<rect x="${left}" y="${top}" width="${width}" height="${height}" rx="${height / 2}" ${paint('room', 'ink')} stroke-width="2"/>`,
    io: `<path d="M${left + SLANT} ${top}h${width - SLANT}l${-SLANT} ${height}H${left}z" ${paint('room', 'start')}/>`,
    process: `<path d="${box}" ${paint('room', 'quiet')}/>`,
    call: `<path d="${box}m8 0v${height}m${width - 16} 0v${-height}" ${paint('room', 'quiet')}/>`,
    decision: `<path d="M${left} ${y}L${x} ${top}L${left + width} ${y}L${x} ${top + height}z" ${paint('room', 'lock')}/>`,
  }[node.shape];
  const firstLine = y - ((node.lines.length - 1) * LINE_HEIGHT) / 2;
  return `<g>${outline}${node.lines.map((line, index) => svgText(x, firstLine + index * LINE_HEIGHT, line, 'ink', CENTRED)).join('')}</g>`;
}

const SHAPES: Record<Shape, string> = {
  terminal: 'shape=box, style=rounded',
  io: 'shape=parallelogram, margin=0',
  process: 'shape=box',
  call: 'shape=box, peripheries=2',
  decision: 'shape=diamond, margin=0',
  junction: 'shape=point',
};

/** The charts as one graph, each in a titled frame, one below the other. */
function chartsDot(charts: readonly Chart[]): string {
  const frames = charts.flatMap((chart, index) => [
    `subgraph cluster${index + 1} {`,
    `  label=${dotLabel([chart.title])};`,
    ...dotStatements(withoutJunctions(chart)).map((line) => `  ${line}`),
    '}',
  ]);
  const body = [
    'graph [fontname=Helvetica, pack=20, packmode="array_ul1"];',
    'node [fontname=Helvetica, fontsize=12];',
    'edge [fontname=Helvetica, fontsize=11];',
    ...frames,
  ];
  return ['digraph flowchart {', ...body.map((line) => `  ${line}`), '}', ''].join('\n');
}

/** Nodes of one `group` are kept in line, one below the other. */
function dotStatements({ nodes, arrows }: Chart): string[] {
  return [
    ...nodes.map(
      ({ id, shape, lines, column }) => `${id} [${SHAPES[shape]}, label=${dotLabel(lines)}, group=${column}];`,
    ),
    ...arrows.map(({ from, to, label }) => `${from.id} -> ${to.id}${label ? ` [label=" ${label}"]` : ''};`),
  ];
}

const BRACKETS: Record<Shape, readonly [string, string]> = {
  terminal: ['([', '])'],
  io: ['[/', '/]'],
  process: ['[', ']'],
  call: ['[[', ']]'],
  decision: ['{', '}'],
  junction: ['((', '))'],
};

/** The charts as one diagram, each in a titled frame. */
function chartsMermaid(title: string, charts: readonly Chart[]): string {
  const frames = charts.flatMap((chart, index) => [
    `subgraph chart${index + 1}[${mermaidLabel([chart.title])}]`,
    ...['direction TB', ...mermaidStatements(withoutJunctions(chart))].map((line) => `  ${line}`),
    'end',
    // An invisible link puts each chart below the last.
    ...(index > 0 ? [`chart${index} ~~~ chart${index + 1}`] : []),
  ]);
  return [...mermaidHeader(title), ...frames.map((line) => `  ${line}`), ''].join('\n');
}

function mermaidStatements({ nodes, arrows }: Chart): string[] {
  return [
    ...nodes.map(({ id, shape, lines }) => id + BRACKETS[shape].join(mermaidLabel(lines))),
    ...arrows.map(({ from, to, label }) => `${from.id} -->${label ? `|${label}|` : ''} ${to.id}`),
  ];
}
