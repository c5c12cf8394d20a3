/** A program being played, at a terminal or in the studio. The same lines and the same luck always give the same play. */
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { Machine, type Program, type Turn } from '../../python/machine/machine.js';
import { printable } from '../../world/text.js';
import { accountOfCrash } from './crashes.js';
import { ProgramText } from './text.js';

/** The first rolls fall as `rolls` says, and the seed draws the rest. */
export interface Luck {
  readonly seed: number;
  readonly rolls?: readonly number[] | undefined;
}

/** A turn, with the line that led to it, and the count of rolls by its end. */
export interface Step {
  readonly line: string | undefined;
  readonly turn: Turn;
  readonly rolled: number;
}

/** Why a program stopped before its end. */
export interface Mishap {
  /** If not, it is the machine that could not go on. */
  readonly isProgramsFault: boolean;
  readonly message: string;
  /** Python's own words. */
  readonly label?: string;
  readonly fix: string;
  /** `file` is set when that is not the main one, and `text` is the whole of it. */
  readonly at?: { readonly file: string | undefined; readonly line: number; readonly text: string };
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is dropped
const SCREEN_CODES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|c)|\f|\r(?=\n)/g;

/** What a program printed, without its colours and screen clears, and with nothing that a terminal would obey. */
export function plainOutput({ output }: Turn): string {
  return printable(output.replace(SCREEN_CODES, ''));
}

export class ProgramSession {
  /** The start, and then one for each line. */
  readonly steps: Step[];
  private readonly machine: Machine;
  private readonly random: ReturnType<typeof xoroshiro128plus>;
  private readonly draws: number[];

  constructor(
    readonly program: Program,
    { seed, rolls = [] }: Luck,
  ) {
    this.machine = new Machine(program);
    this.draws = [...rolls];
    this.random = xoroshiro128plus(seed);
    // Without the jump, neighbouring seeds give neighbouring first rolls.
    this.random.jump();
    this.steps = [this.stepOn(this.machine)];
  }

  get now(): Step {
    return this.steps.at(-1) as Step;
  }

  /** The lines that have been played. */
  get typed(): string[] {
    return this.steps.flatMap(({ line }) => line ?? []);
  }

  /** Plays a line, unless the program has stopped. */
  send(line: string): void {
    if (this.now.turn.end === 'waiting') this.steps.push(this.stepOn(this.machine, this.now, line));
  }

  /** Whether there was a line to take back. */
  undo(): boolean {
    return this.steps.length > 1 && this.steps.pop() !== undefined;
  }

  /** Goes on from a step of any machine, or starts it, with the luck of this play. */
  stepOn(machine: Machine, from?: Step, line?: string): Step {
    let rolled = from?.rolled ?? 0;
    const roll = (count: number): number => {
      while (this.draws.length <= rolled) this.draws.push(uniformInt(this.random, 0, 2 ** 31 - 1));
      return (this.draws[rolled++] as number) % count;
    };
    const turn = machine.play(from?.turn.end === 'waiting' ? from.turn.state : undefined, { line, roll });
    return { line, turn, rolled };
  }

  /** What has gone wrong, if anything has, in a beginner's words. */
  mishap(): Mishap | undefined {
    const { turn } = this.now;
    if (!('at' in turn)) return undefined;
    const { files, texts } = new ProgramText(this.program);
    const source = files.find(({ file }) => file === turn.at?.file);
    const file = source === files[0] ? undefined : source?.file;
    const at = turn.at && source && { file, line: turn.at.line, text: source.text };
    const own = { isProgramsFault: true, ...(at && { at }) };
    if (turn.end === 'endless') {
      const fix = 'ask with input() inside the loop, or leave it with "break"';
      return { ...own, message: 'the game goes round this loop for ever without asking again', fix };
    }
    if ('what' in turn) {
      const isLacked = turn.end === 'unsupported';
      const message = isLacked ? `I cannot run ${turn.what}` : 'this turn does more work than I allow';
      const fix = `${isLacked ? '' : 'if this is no loop that never ends, '}play the game in Python itself`;
      return { ...own, isProgramsFault: false, message, fix };
    }
    const label = `${turn.exception}: ${turn.message}`;
    if (turn.end === 'syntax-error')
      return { ...own, message: 'Python cannot read this file', label, fix: 'mend this line, or the one before it' };
    const names = files.flatMap(({ nodes }) =>
      nodes.flatMap((node) => (node.kind === 'name' || node.kind === 'def' ? node.name : [])),
    );
    const [what, fix] = accountOfCrash(turn.exception, turn.message, turn.exception === 'KeyError' ? texts : names);
    return { ...own, message: `the game crashed: ${what}`, label, fix };
  }
}
