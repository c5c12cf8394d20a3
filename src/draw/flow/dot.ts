/** Writes flowcharts as DOT. */
import { dotLabel } from '../graph-text.js';
import type { Arrow, Chart, Node, Shape } from './chart.js';

const SHAPES: Record<Shape, string> = {
  terminal: 'shape=box, style=rounded',
  io: 'shape=parallelogram, margin=0',
  process: 'shape=box',
  call: 'shape=box, peripheries=2',
  decision: 'shape=diamond, margin=0',
  junction: 'shape=point, width=0',
};

/** The charts as one graph, each in a titled frame, one below the other. */
export function chartsDot(charts: readonly Chart[]): string {
  const frames = charts.flatMap((chart, index) => [
    `subgraph cluster${index + 1} {`,
    `  label=${dotLabel([chart.title])};`,
    ...statements(chart, ({ shape, lines }) => `${SHAPES[shape]}, label=${dotLabel(lines)}`).map((line) => `  ${line}`),
    '}',
  ]);
  const body = [
    'graph [splines=polyline, fontname=Helvetica, pack=20, packmode="array_ul1"];',
    'node [fontname=Helvetica, fontsize=12];',
    'edge [fontname=Helvetica, fontsize=11];',
    ...frames,
  ];
  return ['digraph flowchart {', ...body.map((line) => `  ${line}`), '}', ''].join('\n');
}

/** A chart's nodes and edges, with the hints that keep its columns straight. `look` gives a node's own attributes. */
export function statements({ nodes, arrows, above }: Chart, look: (node: Node) => string): string[] {
  const level = arrows.filter(({ way }) => way === 'left' || way === 'right');
  return [
    ...nodes.map((node) => `${node.id} [${look(node)}, group=${node.column}];`),
    ...arrows.map((arrow) => `${edgeEnds(arrow).join(' -> ')} [${edgeAttributes(arrow)}];`),
    ...above.map(([high, low]) => `${high.id} -> ${low.id} [style=invis, weight=0];`),
    ...level.map(({ from, to }) => `{ rank=same; ${from.id}; ${to.id} }`),
  ];
}

/** Graphviz points edges down or to the right, so the other arrows are given backwards. They all end at junctions. */
function edgeEnds({ from, to, way }: Arrow): string[] {
  return way === 'left' || way === 'up' ? [to.id, from.id] : [from.id, to.id];
}

function edgeAttributes({ to, label, way }: Arrow): string {
  const weight = `weight=${way === 'down' || way === 'up' ? 100 : 1}`;
  return [weight, label && `taillabel=${label}`, to.shape === 'junction' && 'dir=none'].filter(Boolean).join(', ');
}
