/** Writes flowcharts as DOT. */
import { dotLabel } from '../graph-text.js';
import type { Arrow, Chart, Node, Shape } from './chart.js';

const SHAPES: Record<Shape, string> = {
  terminal: 'shape=box, style=rounded',
  io: 'shape=parallelogram, margin=0',
  process: 'shape=box',
  call: 'shape=box, peripheries=2',
  decision: 'shape=diamond, margin=0',
  junction: 'shape=point',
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
export function statements({ nodes, arrows }: Chart, look: (node: Node) => string): string[] {
  return [
    ...nodes.map((node) => `${node.id} [${look(node)}, group=${node.column}];`),
    ...arrows.map((arrow) => `${arrow.from.id} -> ${arrow.to.id} [${edgeAttributes(arrow)}];`),
    ...arrows.filter(({ way }) => way === 'across').map(({ from, to }) => `{ rank=same; ${from.id}; ${to.id} }`),
  ];
}

function edgeAttributes({ from, to, label, way }: Arrow): string {
  return [
    label && `taillabel=${label}`,
    to.shape === 'junction' && 'arrowhead=none',
    way === 'back' && 'constraint=false, headport=w',
    way === 'down' && from.column === to.column && 'weight=10',
  ]
    .filter(Boolean)
    .join(', ');
}
