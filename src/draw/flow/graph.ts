/** Writes flowcharts as DOT or as Mermaid, which lay them out by themselves. */
import { dotLabel, mermaidHeader, mermaidLabel } from '../graph-text.js';
import { type Chart, type Shape, withoutJunctions } from './chart.js';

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
export function chartsMermaid(title: string, charts: readonly Chart[]): string {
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
