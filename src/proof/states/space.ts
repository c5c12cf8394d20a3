/**
 * Numbers a model's states in the order in which they are met. Each is kept whole, so two can never be
 * confused. Any model's states can be kept by their keys. Those of a model with slots are packed instead:
 * a slot with two values takes one bit, so a whole state often fits into a word or two.
 */
import { type Budget, WORK_PER_ACCESS } from '../budget.js';
import { hashOf, IntList, Numbering } from '../collections.js';
import { Roller } from '../luck.js';
import { type MarkListener, type Model, type Outcome, type SlotModel, type StateVector, sizeOf } from '../model.js';

/** The states met so far. One is open, and actions are taken in that one. All but `find` draw on the budget. */
export interface StateSpace<State, Action, Mark> {
  /** The number of a state, which is added if it is new. */
  numberOf(state: State): number;
  find(state: State): number | undefined;
  open(number: number): { location: number; actions: readonly Action[] };
  /** The number of the state that an action leads to, or else how it ended. The open state stays as it was. */
  take(action: Action, note?: MarkListener<Mark>): number | Outcome;
  /** In a model with luck: gives `take` its rolls. An action is taken again for as long as this can advance. */
  readonly roller?: Roller | undefined;
}

/** The work of an ordinary action. Copying and hashing 200 slots, or characters of a key, takes as long again. */
function workOfStep(length: number): number {
  return (25 / 6) * (1 + length / 200);
}

/** An empty space, of the kind that suits the model. */
export function spaceFor<State, Action, Mark>(
  model: Model<State, Action, Mark>,
  budget: Budget,
): StateSpace<State, Action, Mark> {
  if (!('slots' in model)) return new KeyedSpace(model, budget);
  // Only a `SlotModel` has slots, so `State` is `StateVector` here.
  return new PackedSpace(model as unknown as SlotModel<Action, Mark>, budget) as StateSpace<unknown, Action, Mark>;
}

/** A state's own size cannot be seen, so it is guessed from the length of its key. */
const KEYED_BYTES = { state: 150, character: 6 };

class KeyedSpace<State, Action, Mark> implements StateSpace<State, Action, Mark> {
  private readonly keys = new Numbering<string>();
  private readonly states: State[] = [];
  private current!: State;

  constructor(
    private readonly model: Model<State, Action, Mark>,
    private readonly budget: Budget,
  ) {}

  numberOf(state: State): number {
    const key = this.model.key(state);
    this.budget.spend(workOfStep(key.length));
    if (!this.keys.numbers.has(key)) {
      this.budget.allocate(KEYED_BYTES.state + KEYED_BYTES.character * key.length);
      this.states.push(state);
    }
    return this.keys.numberOf(key);
  }

  find(state: State): number | undefined {
    return this.keys.numbers.get(this.model.key(state));
  }

  open(number: number) {
    this.budget.spend(workOfStep(0));
    this.current = this.states[number] as State;
    return { location: this.model.location?.(this.current) ?? 0, actions: this.model.actions(this.current) };
  }

  take(action: Action, note?: MarkListener<Mark>): number | Outcome {
    this.budget.spend(workOfStep(0));
    const { outcome, state } = this.model.next(this.current, action, note);
    return outcome === 'turn' ? this.numberOf(state) : outcome;
  }
}

const WORD_BITS = 31;
/** What a word of a state takes, with the spare capacity of its list, and what a value of a slot takes. */
const PACKED_BYTES = { word: 6, code: 50 };
const FREE = -1;

/** Where a slot's value is kept. A value is stored as its code: the order in which it was first met. */
interface Field {
  readonly word: number;
  readonly shift: number;
  readonly mask: number;
  readonly codes: Numbering<number>;
}

/** A hash table of packed states. It is also the `Store` of the open state, which it holds both packed and not. */
class PackedSpace<Action, Mark> implements StateSpace<StateVector, Action, Mark> {
  readonly roller: Roller | undefined;
  private readonly stepWork: number;
  private accesses = 0;
  private listener: MarkListener<Mark> | undefined;
  private readonly fields: Field[] = [];
  private readonly values: number[];
  private readonly words: Int32Array;
  /** Pairs of a slot and the value that it had, for each write of the action under way. */
  private readonly journal: number[] = [];
  private size = 0;
  private readonly allWords = new IntList();
  /** Open addressing: a state's number sits in the first free bucket from its hash on. */
  private buckets = new Int32Array(512).fill(FREE);

  constructor(
    private readonly model: SlotModel<Action, Mark>,
    private readonly budget: Budget,
  ) {
    let [word, shift] = [0, 0];
    for (const domain of model.slots) {
      // No search meets 2^30 states, so it cannot meet more values of one slot either.
      const bits = Math.min(WORD_BITS - 1, Math.ceil(Math.log2(sizeOf(domain))));
      if (shift + bits > WORD_BITS) [word, shift] = [word + 1, 0];
      this.fields.push({ word, shift, mask: 2 ** bits - 1, codes: new Numbering() });
      shift += bits;
    }
    this.words = new Int32Array(word + 1);
    this.values = model.slots.map(() => 0);
    this.stepWork = workOfStep(model.slots.length);
    this.roller = model.luck && new Roller();
  }

  numberOf(state: StateVector): number {
    for (const [slot, value] of state.entries()) this.write(slot, value);
    return this.addWords();
  }

  find(state: StateVector): number | undefined {
    // Writing a value that was never met would hand out a code for it.
    if (!this.fields.every(({ codes }, slot) => codes.numbers.has(state[slot] as number))) return undefined;
    for (const [slot, value] of state.entries()) this.write(slot, value);
    const number = this.buckets[this.bucketOf(this.words)];
    return number === FREE ? undefined : number;
  }

  open(number: number) {
    this.budget.spend(this.stepWork);
    // An action that was cut short has left its writes behind.
    if (this.journal.length > 0) this.journal.length = 0;
    this.roller?.reset();
    this.read(number, this.words);
    for (let slot = 0; slot < this.fields.length; slot++) {
      const { word, shift, mask, codes } = this.fields[slot] as Field;
      this.values[slot] = codes.values[((this.words[word] as number) >> shift) & mask] as number;
    }
    const location = this.get(this.model.locationSlot);
    return { location, actions: this.model.actionsAt(location) };
  }

  take(action: Action, note?: MarkListener<Mark>): number | Outcome {
    this.accesses = 0;
    this.listener = note;
    const outcome = this.model.step(this, action, this.note);
    this.budget.spend(Math.max(this.stepWork, this.accesses * WORK_PER_ACCESS));
    const result = outcome === 'turn' && this.journal.length > 0 ? this.addWords() : outcome;
    // Taking back each write is quicker than opening the state again.
    while (this.journal.length > 0) {
      const value = this.journal.pop() as number;
      this.write(this.journal.pop() as number, value);
    }
    return result;
  }

  get(slot: number): number {
    this.accesses++;
    return this.values[slot] as number;
  }

  set(slot: number, value: number): void {
    if (value === this.values[slot]) return;
    this.journal.push(slot, this.get(slot));
    this.write(slot, value);
  }

  roll(die: number, results: readonly number[]): number {
    return (this.roller as Roller).roll(die, results);
  }

  private readonly note = (mark: Mark): void => {
    this.accesses++;
    this.listener?.(mark);
  };

  private write(slot: number, value: number): void {
    const { word, shift, mask, codes } = this.fields[slot] as Field;
    let code = codes.numbers.get(value);
    if (code === undefined) {
      this.budget.allocate(PACKED_BYTES.code);
      code = codes.numberOf(value);
    }
    if (code > mask) throw new Error(`Slot ${slot} has taken more values than its domain has.`);
    this.values[slot] = value;
    this.words[word] = ((this.words[word] as number) & ~(mask << shift)) | (code << shift);
  }

  private addWords(): number {
    const { words } = this;
    const bucket = this.bucketOf(words);
    if (this.buckets[bucket] !== FREE) return this.buckets[bucket] as number;
    this.budget.allocate(PACKED_BYTES.word * words.length);
    for (let word = 0; word < words.length; word++) this.allWords.push(words[word] as number);
    this.buckets[bucket] = this.size++;
    if (this.size * 2 > this.buckets.length) this.grow();
    return this.size - 1;
  }

  private read(number: number, words: Int32Array): void {
    for (let word = 0; word < words.length; word++) words[word] = this.allWords.at(number * words.length + word);
  }

  /** The bucket that holds a state, or the free one in which it belongs. */
  private bucketOf(words: Int32Array): number {
    const last = this.buckets.length - 1;
    for (let bucket = hashOf(words, 0, words.length) & last; ; bucket = (bucket + 1) & last) {
      const number = this.buckets[bucket] as number;
      if (number === FREE) return bucket;
      let word = 0;
      while (word < words.length && words[word] === this.allWords.at(number * words.length + word)) word++;
      if (word === words.length) return bucket;
    }
  }

  private grow(): void {
    this.buckets = new Int32Array(this.buckets.length * 2).fill(FREE);
    const words = new Int32Array(this.words.length);
    for (let number = 0; number < this.size; number++) {
      this.read(number, words);
      this.buckets[this.bucketOf(words)] = number;
    }
  }
}
