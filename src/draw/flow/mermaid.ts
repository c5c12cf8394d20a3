/** Writes flowcharts as Mermaid. */
import { mermaidHeader, mermaidLabel } from '../graph-text.js';
import type { Chart, Node, Shape } from './chart.js';

const BRACKETS: Record<Exclude<Shape, 'junction'>, readonly [string, string]> = {
  terminal: ['([', '])'],
  io: ['[/', '/]'],
  process: ['[', ']'],
  call: ['[[', ']]'],
  decision: ['{', '}'],
};

/** The charts as one diagram, each in a titled frame. */
export function chartsMermaid(title: string, charts: readonly Chart[]): string {
  const frames = charts.flatMap((chart, index) => [
    `subgraph chart${index + 1}[${mermaidLabel([chart.title])}]`,
    ...['direction TB', ...statements(chart)].map((line) => `  ${line}`),
    'end',
    // An invisible link puts each chart below the last.
    ...(index > 0 ? [`chart${index} ~~~ chart${index + 1}`] : []),
  ]);
  return [...mermaidHeader(title), ...frames.map((line) => `  ${line}`), ''].join('\n');
}

/** Mermaid cannot keep junctions in line, so each arrow skips them and goes straight to the shape beyond. */
function statements({ nodes, arrows }: Chart): string[] {
  const next = new Map(arrows.map(({ from, to }) => [from, to]));
  const beyond = (node: Node): Node => (node.shape === 'junction' ? beyond(next.get(node) as Node) : node);
  return [
    ...nodes.flatMap(({ id, shape, lines }) =>
      shape === 'junction' ? [] : [id + BRACKETS[shape].join(mermaidLabel(lines))],
    ),
    ...arrows
      .filter(({ from }) => from.shape !== 'junction')
      .map(({ from, to, label }) => `${from.id} -->${label ? `|${label}|` : ''} ${beyond(to).id}`),
  ];
}
