/**
 * Turns one part of a game's logic into the shapes and arrows of a flowchart, each in a cell of a
 * grid. Steps nest, so every branch can be a ladder with its own rail, and no two lines cross:
 *
 *     ◇──► arm ──┐
 *     ◇──► arm ──┤
 *     otherwise  │
 *     ├──────────┘
 */
import { INVALID_COMMAND, PROMPT } from './logic/logic.js';
import { branch, type LogicStep, type Part, when } from './logic/steps.js';
import { pixelWidth, wrap } from './measure.js';

/** The standard shapes: an oval, a parallelogram, a rectangle, a barred rectangle, a diamond, and a dot where lines meet. */
export type Shape = 'terminal' | 'io' | 'process' | 'call' | 'decision' | 'junction';

/** One shape of a chart. */
export interface Node {
  /** Unique among all the charts of one file. */
  readonly id: string;
  readonly shape: Shape;
  readonly lines: readonly string[];
  readonly row: number;
  /** A rail's column is known only once its whole ladder is built. */
  column: number;
}

/** A straight arrow. A line that turns is several arrows, with a junction at each corner. */
export interface Arrow {
  readonly from: Node;
  readonly to: Node;
  readonly label?: 'yes' | 'no' | undefined;
}

/** A whole chart. */
export interface Chart {
  readonly id: string;
  readonly title: string;
  readonly nodes: readonly Node[];
  readonly arrows: readonly Arrow[];
}

/** An arrow that has left its shape and does not yet lead anywhere. */
type LooseEnd = Omit<Arrow, 'to'> & { readonly isAcross?: boolean };

const SHAPES = { output: 'io', input: 'io', do: 'process', call: 'call' } as const;
const WIDEST_TEXT = 230;
const WIDEST_TEST = 170;
const MOST_LINES = 12;

/** The chart of a part. One that answers a command opens with the main loop's prompt and its test of the command. */
export function chartOf({ id, title, answers, steps }: Part, index: number): Chart {
  const prefix = `c${index + 1}`;
  if (id === 'main') return { id, title, ...new ChartBuilder(prefix, 'End').build('Start', steps) };
  if (answers === undefined) return { id, title, ...new ChartBuilder(prefix, 'Return').build(`Start of ${id}`, steps) };
  const answering = branch([when(answers, ...steps), when('command is unknown', INVALID_COMMAND)]);
  const builder = new ChartBuilder(prefix, 'Back to the main loop');
  return { id, title, ...builder.build('From the main loop', [...PROMPT, ...answering]) };
}

/** The same chart with each line as a single arrow, for formats that lay lines out by themselves. */
export function withoutJunctions(chart: Chart): Chart {
  const isShape = ({ shape }: Node): boolean => shape !== 'junction';
  const next = new Map(chart.arrows.map(({ from, to }) => [from, to]));
  const beyond = (node: Node): Node => {
    let reached = node;
    while (!isShape(reached)) reached = next.get(reached) as Node;
    return reached;
  };
  const arrows = chart.arrows.filter(({ from }) => isShape(from)).map((arrow) => ({ ...arrow, to: beyond(arrow.to) }));
  return { ...chart, nodes: chart.nodes.filter(isShape), arrows };
}

class ChartBuilder {
  private readonly nodes: Node[] = [];
  private readonly arrows: Arrow[] = [];
  private lowestRow = 0;

  constructor(
    private readonly prefix: string,
    private readonly lastWords: string,
  ) {}

  build(firstWords: string, steps: readonly LogicStep[]): Pick<Chart, 'nodes' | 'arrows'> {
    // Column 0 is kept for the way back up a loop.
    const end = this.follow(steps, { from: this.add('terminal', firstWords, 1, 0) }, true);
    if (end) this.after(end, 'terminal', this.lastWords);
    return { nodes: this.nodes, arrows: this.arrows };
  }

  private add(shape: Shape, text: string, column: number, row: number, ...incoming: (LooseEnd | undefined)[]): Node {
    const lines = text ? wrap(text, shape === 'decision' ? WIDEST_TEST : WIDEST_TEXT, pixelWidth, MOST_LINES) : [];
    const node = { id: `${this.prefix}n${this.nodes.length + 1}`, shape, lines, column, row };
    this.nodes.push(node);
    this.lowestRow = Math.max(this.lowestRow, row);
    for (const end of incoming) if (end) this.arrows.push({ from: end.from, to: node, label: end.label });
    return node;
  }

  /** Adds a shape where a loose end points. A decision goes below everything, to leave room for its arm. */
  private after(end: LooseEnd, shape: Shape, text = ''): Node {
    const { column, row } = end.from;
    if (end.isAcross) return this.add(shape, text, column + 1, row, end);
    return this.add(shape, text, column, (shape === 'decision' ? this.lowestRow : row) + 1, end);
  }

  /** Adds steps after `first`, and gives the end left loose, if any. `isTail` says that the chart ends after them. */
  private follow(steps: readonly LogicStep[], first: LooseEnd, isTail: boolean): LooseEnd | undefined {
    let end: LooseEnd | undefined = first;
    for (const [index, step] of steps.entries()) {
      const isLast = isTail && index === steps.length - 1;
      if (!end || (step.kind === 'return' && isLast)) break;
      if (step.kind === 'return') {
        this.after(end, 'terminal', this.lastWords);
        return undefined;
      }
      if (step.kind === 'branch') end = this.ladder(step, end, isLast);
      else if (step.kind === 'loop') end = this.loop(step, end);
      else end = { from: this.after(end, SHAPES[step.kind], step.text) };
    }
    return end;
  }

  private ladder(
    { arms, otherwise }: LogicStep & { kind: 'branch' },
    first: LooseEnd,
    isTail: boolean,
  ): LooseEnd | undefined {
    const firstNode = this.nodes.length;
    // A lone arm can drop straight down, unless another ladder is in its way.
    const needsRail = arms.length > 1 || otherwise.some(({ kind }) => kind === 'branch');
    const rail: Node[] = [];
    let [untested, gathered]: [LooseEnd, LooseEnd?] = [first];
    for (const { test, steps } of arms) {
      const from = this.after(untested, 'decision', `${test}?`);
      untested = { from, label: 'no' };
      const end = this.follow(steps, { from, label: 'yes', isAcross: true }, isTail);
      if (!end) continue;
      if (needsRail || end.isAcross) {
        const last = this.clearToTheRight(end);
        rail.push(this.add('junction', '', 0, last.from.row, last, gathered));
      }
      gathered = rail.length > 0 ? { from: rail.at(-1) as Node } : end;
    }
    const end = this.follow(otherwise, untested, isTail);
    if (!gathered) return end;

    const railColumn = this.nodes.slice(firstNode).reduce((most, { column }) => Math.max(most, column + 1), 0);
    for (const junction of rail) junction.column = railColumn;
    const corner = this.add('junction', '', gathered.from.column, this.lowestRow + 1, gathered);
    return { from: this.add('junction', '', untested.from.column, corner.row, end, { from: corner }) };
  }

  /** The same end, or one further down if an inner ladder lies between it and the rail. */
  private clearToTheRight(end: LooseEnd): LooseEnd {
    const { column, row } = end.from;
    const isBlocked = this.nodes.some((node) => node.row >= row && node.column > column);
    return isBlocked ? { from: this.add('junction', '', column, this.lowestRow + 1, end) } : end;
  }

  private loop({ test, steps }: LogicStep & { kind: 'loop' }, first: LooseEnd): LooseEnd {
    const top = this.after(first, 'decision', `${test}?`);
    const end = this.follow(steps, { from: top, label: 'yes' }, false);
    const bottom = this.add('junction', '', top.column, this.lowestRow + 1, end);
    const corner = this.add('junction', '', 0, bottom.row, { from: bottom });
    this.arrows.push({ from: this.add('junction', '', 0, top.row, { from: corner }), to: top });
    return { from: top, label: 'no', isAcross: true };
  }
}
