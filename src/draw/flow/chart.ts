/** Turns one part of a game's logic into the shapes and arrows of a flowchart. */
import { INVALID_COMMAND, PROMPT } from '../logic/logic.js';
import { branch, type Part, type Step, when } from '../logic/steps.js';
import { pixelWidth, wrap } from '../measure.js';

/** The standard shapes: an oval, a parallelogram, a rectangle, a barred rectangle, a diamond, and a dot where lines meet. */
export type Shape = 'terminal' | 'io' | 'process' | 'call' | 'decision' | 'junction';

/** One shape of a chart. */
export interface Node {
  /** Unique among all the charts of one file. */
  readonly id: string;
  readonly shape: Shape;
  readonly lines: readonly string[];
  /** Steps that follow one another straight down share a column. */
  readonly column: string;
}

/** One arrow of a chart. */
export interface Arrow {
  readonly from: Node;
  readonly to: Node;
  readonly label?: 'yes' | 'no' | undefined;
  /** Every arrow is straight. A line that turns is several arrows, with a junction at each corner. */
  readonly way: 'down' | 'right' | 'left' | 'up';
}

/** A whole chart. */
export interface Chart {
  readonly id: string;
  readonly title: string;
  readonly nodes: readonly Node[];
  readonly arrows: readonly Arrow[];
  /** Pairs that no arrow joins, of which the first must lie higher on the page. */
  readonly above: readonly (readonly [Node, Node])[];
}

/** An arrow that has left its shape and does not yet lead anywhere. */
type LooseEnd = Omit<Arrow, 'to'>;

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
  return { ...chart, nodes: chart.nodes.filter(isShape), arrows, above: [] };
}

class ChartBuilder {
  private readonly nodes: Node[] = [];
  private readonly arrows: Arrow[] = [];
  private readonly above: [Node, Node][] = [];
  private readonly prefix: string;
  private readonly lastWords: string;

  constructor(prefix: string, lastWords: string) {
    this.prefix = prefix;
    this.lastWords = lastWords;
  }

  build(firstWords: string, steps: readonly Step[]): Omit<Chart, 'id' | 'title'> {
    const end = this.follow(steps, down(this.add('terminal', firstWords, this.prefix)), this.prefix, true);
    if (end) this.add('terminal', this.lastWords, end.way === 'down' ? this.prefix : this.newColumn(), end);
    return { nodes: this.nodes, arrows: this.arrows, above: this.above };
  }

  private newColumn(): string {
    return `${this.prefix}g${this.nodes.length}`;
  }

  private add(shape: Shape, text: string, column: string, ...incoming: (LooseEnd | undefined)[]): Node {
    const lines = text ? wrap(text, shape === 'decision' ? WIDEST_TEST : WIDEST_TEXT, pixelWidth, MOST_LINES) : [];
    const node = { id: `${this.prefix}n${this.nodes.length + 1}`, shape, lines, column };
    this.nodes.push(node);
    for (const end of incoming) if (end) this.arrows.push({ ...end, to: node });
    return node;
  }

  private corner(column: string, ...incoming: (LooseEnd | undefined)[]): Node {
    return this.add('junction', '', column, ...incoming);
  }

  /** Adds steps after `first`, and gives the end left loose, if any. `isTail` says that the chart ends after them. */
  private follow(steps: readonly Step[], first: LooseEnd, column: string, isTail: boolean): LooseEnd | undefined {
    let end: LooseEnd | undefined = first;
    for (const [index, step] of steps.entries()) {
      const isLast = isTail && index === steps.length - 1;
      if (!end || (step.kind === 'return' && isLast)) break;
      if (step.kind === 'return') {
        this.add('terminal', this.lastWords, column, end);
        return undefined;
      }
      if (step.kind === 'branch') end = this.branch(step, end, column, isLast);
      else if (step.kind === 'loop') end = this.loop(step, end, column);
      else end = down(this.add(SHAPES[step.kind], step.text, column, end));
    }
    return end;
  }

  /** A ladder: the tests run down one column, each arm goes off to the right, and a rail gathers the arms' ends. */
  private branch(
    step: Step & { kind: 'branch' },
    first: LooseEnd,
    column: string,
    isTail: boolean,
  ): LooseEnd | undefined {
    const armColumn = this.newColumn();
    const railColumn = step.arms.length > 1 ? `${armColumn}rail` : armColumn;
    let untested = first;
    let rail: LooseEnd | undefined;
    for (const [index, { test, steps }] of step.arms.entries()) {
      const lowest = this.nodes.at(-1) as Node;
      const from = this.add('decision', `${test}?`, column, untested);
      if (index > 0) this.above.push([lowest, from]);
      untested = { from, label: 'no', way: 'down' };
      const end = this.follow(steps, { from, label: 'yes', way: 'right' }, armColumn, isTail);
      if (end?.way === 'down' && railColumn === armColumn) rail = end;
      else if (end) {
        // An inner ladder's rail comes in from the right, so this one leaves a step lower.
        const last = end.from.shape === 'junction' ? down(this.corner(armColumn, end)) : end;
        rail = down(this.corner(railColumn, rail, { ...last, way: 'right' }));
      }
    }
    const lowest = this.nodes.at(-1) as Node;
    const end = this.follow(step.otherwise, untested, column, isTail);
    if (!rail && !end) return undefined;
    const lowestOnSpine = this.nodes.at(-1) as Node;
    const joined = this.corner(column, end, rail && { from: this.corner(railColumn, rail), way: 'left' });
    if (lowest !== rail?.from) this.above.push([lowest, joined]);
    if (!end) this.above.push([lowestOnSpine, joined]);
    return down(joined);
  }

  private loop({ test, steps }: Step & { kind: 'loop' }, first: LooseEnd, column: string): LooseEnd {
    const top = this.add('decision', `${test}?`, column, first);
    const end = this.follow(steps, { from: top, label: 'yes', way: 'down' }, column, false);
    const bottom = end?.from.shape === 'junction' ? end.from : this.corner(column, end);
    const side = this.newColumn();
    const climb = this.corner(side, { from: this.corner(side, { from: bottom, way: 'left' }), way: 'up' });
    this.arrows.push({ from: climb, to: top, way: 'right' });
    return { from: top, label: 'no', way: 'right' };
  }
}

function down(from: Node): LooseEnd {
  return { from, way: 'down' };
}
