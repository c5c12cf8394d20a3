/**
 * Finds the next line toward a win. The proof tells which lines are worth typing and which words are a
 * win. The search then starts from the play as it stands, with its own name for the hero and its own luck.
 */
import type { Instruction } from '../../python/machine/code.js';
import { Needed } from '../../python/machine/heap.js';
import { Machine, type Turn } from '../../python/machine/machine.js';
import { Guesses } from '../../python/machine/state-key.js';
import { groupBy } from '../../world/lists.js';
import { countOf } from '../../world/text.js';
import { proveProgram } from './prove.js';
import type { ProgramSession, Step } from './session.js';

const HINT_MS = 10_000;
/** A loop that rolls may never ask again. */
const MOST_PAUSES = 1000;

const placeOf = ({ code, line }: Instruction): string => `${code.file} ${line}`;
const oneSpaced = (text: string): string => text.trim().replace(/\s+/g, ' ');

/** Gives the hints of one play, and keeps what it has learnt of the program between them. */
export class ProgramAdviser {
  private readonly machine: Machine;
  /** By the place of a prompt, the most natural first. */
  private readonly lines = new Map<string, Set<string>>();
  private readonly wins: readonly { place: string; text: string }[];
  /** The last win that was found, from the start. A player who keeps to it needs no search. */
  private plan: readonly string[];

  constructor(
    private readonly session: ProgramSession,
    winLine?: number,
  ) {
    const { program } = session;
    const { graph, endings, win } = proveProgram(program, { winLine, shouldStop: after(HINT_MS / 2) });
    this.plan = win && !win.rolls ? win.typed : [];
    this.machine = new Machine(program, { guesses: new Guesses() });
    this.wins = endings.flatMap(({ kind, file = program.file, line, text }) =>
      kind === 'win' ? { place: `${file} ${line}`, text } : [],
    );
    const tried = graph.stops
      .flatMap(({ state, moves = [] }) =>
        moves.flatMap(({ line }) => (state && line ? { ...line, place: placeOf(state.site) } : [])),
      )
      .sort((a, b) => a.oddness - b.oddness);
    for (const own of groupBy(tried, ({ place }) => place))
      this.lines.set(own[0].place, new Set(graph.vocabulary.plainly([...new Set(own.map(({ text }) => text))])));
  }

  /** The answer to a request for a hint. */
  hint(shouldStop = after(HINT_MS / 2)): string {
    if (this.wins.length === 0) return 'I found no ending that says that the player has won, so I have no hint.';
    if (this.session.steps.some(({ turn }) => this.isWin(turn))) return 'You have won already.';
    const { typed } = this.session;
    const planned = typed.every((line, at) => line === this.plan[at]) ? this.plan[typed.length] : undefined;
    if (planned !== undefined) return wording(planned, 0);
    while (!shouldStop()) {
      try {
        const answer = this.search(shouldStop);
        if (answer) return answer;
      } catch (thrown) {
        // A value that the states left out turned out to matter. They keep it from here on.
        if (!(thrown instanceof Needed)) throw thrown;
      }
    }
    return 'I found no hint in the time allowed.';
  }

  /** Breadth first from the last step, and then from each before it. Gives nothing once the time is up. */
  private search(shouldStop: () => boolean): string | undefined {
    const played = [this.next()];
    for (const line of this.session.typed) played.push(this.next(played.at(-1), line));
    const seen = new Set<string>();
    for (const [undos, start] of played.reverse().entries()) {
      const queue: [step: Step, lines: string[]][] = [[start, []]];
      for (const [step, lines] of queue) {
        const { turn, rolled } = step;
        if (turn.end !== 'waiting' || seen.has(`${rolled} ${turn.state.key}`)) continue;
        seen.add(`${rolled} ${turn.state.key}`);
        for (const line of this.lines.get(placeOf(turn.state.site)) ?? []) {
          if (shouldStop()) return undefined;
          const next = this.next(step, line);
          if (this.isWin(next.turn)) {
            this.plan = [...this.session.typed.slice(0, played.length - 1 - undos), ...lines, line];
            return wording(lines[0] ?? line, undos);
          }
          if (next.turn.end === 'waiting' && !seen.has(`${next.rolled} ${next.turn.state.key}`))
            queue.push([next, [...lines, line]]);
        }
      }
    }
    return 'I found no way to win from here, and none by going back.';
  }

  /** A whole turn. A machine that leaves values out also pauses between rolls. */
  private next(from?: Step, line?: string): Step {
    let step = this.session.stepOn(this.machine, from, line);
    for (let pauses = 0; pauses < MOST_PAUSES && !this.isWin(step.turn); pauses++) {
      if (step.turn.end !== 'waiting' || step.turn.state.waitsFor === 'line') break;
      step = this.session.stepOn(this.machine, step);
    }
    return step;
  }

  private isWin({ texts, output }: Turn): boolean {
    return this.wins.some(
      ({ place, text }) =>
        texts.some((each) => placeOf(each) === place && oneSpaced(each.value as string).startsWith(text)) &&
        oneSpaced(output.toLowerCase()).includes(text.toLowerCase().replace(/[{%].*/, '')),
    );
  }
}

function wording(line: string, undos: number): string {
  if (undos > 0) return `I found no way to win from here. Undo ${countOf(undos, 'line')} to get one back.`;
  return line.trim() === '' ? `Try: ${line === '' ? 'only Enter' : 'a space'}` : `Try: ${line}`;
}

function after(milliseconds: number): () => boolean {
  const deadline = performance.now() + milliseconds;
  return () => performance.now() > deadline;
}
