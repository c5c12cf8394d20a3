/** Plays one turn under watch, from a state that may be changed first, to learn which line does what. */
import { type Instruction, Op } from '../../../python/machine/code.js';
import { Exhausted } from '../../../python/machine/heap.js';
import type { Frame } from '../../../python/machine/interpreter.js';
import type { Machine, Turn } from '../../../python/machine/machine.js';
import { outside } from '../../../python/machine/outside.js';
import type { Move } from '../graph.js';
import { type Bag, namesOf } from './bag.js';
import type { Place } from './place.js';

/** Something that a line of the main file did. `room` and `held` are as it left them. */
export interface Step {
  readonly did: 'test' | 'print' | 'move' | 'take';
  readonly line: number;
  readonly room: string | undefined;
  readonly held: readonly string[];
  /** What it printed. */
  readonly text: string;
}

/** A turn, step by step. */
export interface Trace {
  readonly turn: Turn;
  readonly steps: readonly Step[];
}

/** What is done otherwise than in the move that is played again. */
export interface Change {
  readonly line?: string;
  readonly prepare?: (top: Frame) => void;
}

/** For one turn, and for all. A program that takes more is watched no further. */
const MOST_INSTRUCTIONS = { turn: 150_000, all: 2_000_000 };

/** What a turn prints after this is not noted. Each piece keeps a copy of all that came before it. */
const MOST_PRINTED = 20_000;
const CHANGING = new Set([Op.Store, Op.SetItem, Op.SetAttribute, Op.Call, Op.Binary, Op.Return]);
const TESTING = new Set([Op.JumpIfFalse, Op.JumpIfTrue]);

/** Experiments on the states of one search. */
export class Tracer {
  private left = MOST_INSTRUCTIONS.all;

  constructor(
    private readonly machine: Machine,
    private readonly file: string,
    private readonly place: Place,
    private readonly bag: Bag | undefined,
  ) {}

  /** The turn alone, which is quicker. */
  play({ from, line, rolls }: Move, prepare: Change['prepare']): Turn {
    const limit = Math.max(0, this.left - MOST_INSTRUCTIONS.turn);
    const observe = (): void => {
      if (--this.left < limit) throw new Exhausted('steps');
    };
    return this.machine.play(from.state, {
      line: line?.text,
      roll: (_, nth) => rolls[nth] ?? 0,
      probe: { prepare, observe },
    });
  }

  trace(
    { from, line: own, rolls }: Pick<Move, 'from' | 'line' | 'rolls'>,
    { line = own?.text, prepare }: Change = {},
  ): Trace {
    const { place, bag } = this;
    const steps: Step[] = [];
    const limit = Math.max(0, this.left - MOST_INSTRUCTIONS.turn);
    let [room, held, printed, at] = [undefined as string | undefined, [] as string[], 0, from.state?.site.line ?? 1];
    let last: Instruction | undefined;
    const note = (did: Step['did'], text = ''): unknown => steps.push({ did, line: at, room, held, text });
    const look = (top: Frame): void => {
      const [there = room, things] = [
        place.kind === 'prompt' ? undefined : place.read(top),
        namesOf(bag?.read(top) ?? []),
      ];
      const [hasMoved, hasTaken] = [there !== room, things.length > held.length];
      // A function that has no hold of the bag does not empty it.
      [room, held] = [there, things.length > 0 ? things : held];
      if (last && hasMoved) note('move');
      if (last && hasTaken) note('take');
    };
    const flush = (): void => {
      if (outside.output.length > printed && printed < MOST_PRINTED) note('print', outside.output.slice(printed));
      printed = outside.output.length;
    };
    const observe = (instruction: Instruction, frame: object): void => {
      if (--this.left < limit) throw new Exhausted('steps');
      if (instruction.code.file === undefined) return;
      flush();
      if (!last || CHANGING.has(last.op)) look(frame as Frame);
      last = instruction;
      if (instruction.code.file === this.file) at = instruction.line;
      if (TESTING.has(instruction.op)) note('test');
    };
    const turn = this.machine.play(from.state, {
      line,
      roll: (_, nth) => rolls[nth] ?? 0,
      probe: { prepare, observe },
    });
    flush();
    return { turn, steps };
  }
}

/** The first step that moved the player to a room or took something, with the last test before it. */
export function deedIn(
  { steps }: Trace,
  isIt: (step: Step) => boolean,
): { line: number; test: number | undefined; after: Step[] } | undefined {
  const at = steps.findIndex(isIt);
  const test = steps.slice(0, at).findLast(({ did }) => did === 'test')?.line;
  return at === -1 ? undefined : { line: (steps[at] as Step).line, test, after: steps.slice(at) };
}
