/** Writes flowcharts as Mermaid. */
import { mermaidHeader, mermaidLabel } from '../graph-text.js';
import { type Chart, type Shape, withoutJunctions } from './chart.js';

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
    ...['direction TB', ...statements(withoutJunctions(chart))].map((line) => `  ${line}`),
    'end',
    // An invisible link puts each chart below the last.
    ...(index > 0 ? [`chart${index} ~~~ chart${index + 1}`] : []),
  ]);
  return [...mermaidHeader(title), ...frames.map((line) => `  ${line}`), ''].join('\n');
}

function statements({ nodes, arrows }: Chart): string[] {
  return [
    ...nodes.map(({ id, shape, lines }) => id + BRACKETS[shape].join(mermaidLabel(lines))),
    ...arrows.map(({ from, to, label }) => `${from.id} -->${label ? `|${label}|` : ''} ${to.id}`),
  ];
}
