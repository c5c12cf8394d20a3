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
  /** `across` keeps both ends level, and `back` goes up to the top of a loop. */
  readonly way: 'down' | 'across' | 'back';
}

/** A whole chart. */
export interface Chart {
  readonly id: string;
  readonly title: string;
  readonly nodes: readonly Node[];
  readonly arrows: readonly Arrow[];
}

/** An arrow that has left its shape and does not yet lead anywhere. */
type LooseEnd = Omit<Arrow, 'to'>;

const SHAPES = { output: 'io', input: 'io', do: 'process', call: 'call' } as const;
const WIDEST_TEXT = 230;
const WIDEST_TEST = 170;
const MOST_LINES = 12;

/** The chart of a part. One that answers a command opens with the main loop's prompt and its test of the command. */
export function chartOf(part: Part, index: number): Chart {
  const { id, title, answers, steps } = part;
  const builder = new ChartBuilder(`c${index + 1}`);
  if (id === 'main') builder.build('Start', steps, 'End');
  else if (answers === undefined) builder.build(`Start of ${id}`, steps, 'Return');
  else {
    const others = [when('command is not any other known command', INVALID_COMMAND)];
    const opening = [...PROMPT, ...branch([when(answers, ...steps), ...others])];
    builder.build('From the main loop', opening, 'Back to the main loop');
  }
  return { id, title, nodes: builder.nodes, arrows: builder.arrows };
}

class ChartBuilder {
  readonly nodes: Node[] = [];
  readonly arrows: Arrow[] = [];
  private readonly prefix: string;
  private readonly returns: LooseEnd[] = [];

  constructor(prefix: string) {
    this.prefix = prefix;
  }

  build(first: string, steps: readonly Step[], last: string): void {
    const start = this.add('terminal', first, this.prefix, []);
    const ends = this.follow(steps, [{ from: start, way: 'down' }], this.prefix, true);
    this.add('terminal', last, this.prefix, [...ends, ...this.returns]);
  }

  private add(shape: Shape, text: string, column: string, incoming: readonly LooseEnd[]): Node {
    const lines = text ? wrap(text, shape === 'decision' ? WIDEST_TEST : WIDEST_TEXT, pixelWidth, MOST_LINES) : [];
    const node = { id: `${this.prefix}n${this.nodes.length + 1}`, shape, lines, column };
    this.nodes.push(node);
    for (const end of incoming) this.arrows.push({ ...end, to: node });
    return node;
  }

  /** Adds the steps below `incoming`, and gives the ends that are left loose. `isTail` says that the chart ends there. */
  private follow(steps: readonly Step[], incoming: readonly LooseEnd[], column: string, isTail: boolean): LooseEnd[] {
    let ends = [...incoming];
    for (const [index, step] of steps.entries()) {
      const isLast = isTail && index === steps.length - 1;
      if (step.kind === 'return') {
        if (!isLast) this.returns.push(...ends.splice(0).map((end) => ({ ...end, way: 'down' as const })));
      } else if (step.kind === 'branch') ends = this.branch(step, ends, column, isLast);
      else if (step.kind === 'loop') ends = this.loop(step, ends, column);
      else ends = [{ from: this.add(SHAPES[step.kind], step.text, column, ends), way: 'down' }];
    }
    return ends;
  }

  /** A ladder: the tests run down one column, each arm goes off to the right, and the arms join a rail that leads on. */
  private branch(step: Step & { kind: 'branch' }, incoming: LooseEnd[], column: string, isTail: boolean): LooseEnd[] {
    const ladder = `${this.prefix}n${this.nodes.length}`;
    let untested = incoming;
    let rail: LooseEnd[] = [];
    for (const { test, steps } of step.arms) {
      const from = this.add('decision', `${test}?`, column, untested);
      untested = [{ from, label: 'no', way: 'down' }];
      const ends = this.follow(steps, [{ from, label: 'yes', way: 'across' }], `${ladder}arms`, isTail);
      if (ends.length === 0) continue;
      const isOneStep = ends.length === 1 && ends[0]?.from.shape !== 'decision';
      const joining = isOneStep ? ends.map((end) => ({ ...end, way: 'across' as const })) : ends;
      rail = [{ from: this.add('junction', '', `${ladder}rail`, [...rail, ...joining]), way: 'down' }];
    }
    return [...this.follow(step.otherwise, untested, column, isTail), ...rail];
  }

  private loop({ test, steps }: Step & { kind: 'loop' }, incoming: LooseEnd[], column: string): LooseEnd[] {
    const top = this.add('decision', `${test}?`, column, incoming);
    const ends = this.follow(steps, [{ from: top, label: 'yes', way: 'down' }], column, false);
    this.arrows.push({ from: this.add('junction', '', column, ends), to: top, way: 'back' });
    return [{ from: top, label: 'no', way: 'across' }];
  }
}
