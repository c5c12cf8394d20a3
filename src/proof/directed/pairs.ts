/**
 * A sharper relaxation, Haslum and Geffner's h²: it keeps the pairs of facts that can hold together. An operator
 * runs once each two of its needs can. So it sees that the sails are of no use in the cave if they cannot be
 * carried through the crack, where single facts see only "in the cave" and "outside". It costs far more.
 *
 * There is a table of pairs for the time between turns, and one for the end of each stage of a turn.
 */
import type { SlotModel, StateVector } from '../model.js';
import type { Facts } from './facts.js';
import type { Need, Operator, Operators, Task } from './operators.js';

/** A model whose tables would take more than this is left to the single facts. */
const MOST_BYTES = 48 * 1024 * 1024;

/** The work of going through one word of a row. */
const WORK_PER_WORD = 1 / 100;

/** Some facts, a bit for each. */
type Row = Int32Array;

/** The facts that meet a need, and all that can hold together with one of them. */
interface Choice {
  readonly facts: readonly number[];
  readonly beside: Row;
  hasGrown: boolean;
}

/** The operators of one stage. */
interface Stage {
  readonly choices: readonly Choice[];
  readonly operators: readonly (readonly [Operator, readonly Choice[]])[];
  /** The facts that it may overturn. A pair of any others outlasts it. */
  readonly threatened: Row;
}

/** By fact: the facts that can hold together with it, which include itself once it is reached. */
class Table {
  readonly rows: Row[];
  readonly hasGrown: Uint8Array;
  private readonly words: Int32Array;

  constructor(facts: number) {
    const width = widthFor(facts);
    this.words = new Int32Array(facts * width);
    this.rows = Array.from({ length: facts }, (_, fact) => this.words.subarray(fact * width, (fact + 1) * width));
    this.hasGrown = new Uint8Array(facts);
  }

  clear(): void {
    this.words.fill(0);
    this.hasGrown.fill(0);
  }

  /** Pairs a fact with each that is in both rows. */
  pair(fact: number, others: Row, allowed: Row): void {
    const { words, hasGrown } = this;
    const { length } = others;
    for (let word = 0; word < length; word++) {
      const at = fact * length + word;
      let added = (others[word] as number) & (allowed[word] as number) & ~(words[at] as number);
      if (added === 0) continue;
      (words[at] as number) |= added;
      hasGrown[fact] = 1;
      for (; added !== 0; added &= added - 1) {
        const other = 32 * word + 31 - Math.clz32(added & -added);
        (words[other * length + (fact >> 5)] as number) |= 1 << fact;
        hasGrown[other] = 1;
      }
    }
  }

  /** Takes the new pairs of another table, but for those with a fact that is `left`. Returns how many rows it read. */
  inherit(from: Table, left: Row): number {
    let read = 0;
    for (let fact = 0; fact < this.rows.length; fact++) {
      if (!from.hasGrown[fact] || has(left, fact)) continue;
      const [own, other] = [this.rows[fact] as Row, from.rows[fact] as Row];
      read++;
      for (let word = 0; word < own.length; word++) {
        const added = (other[word] as number) & ~(left[word] as number) & ~(own[word] as number);
        (own[word] as number) |= added;
        if (added !== 0) this.hasGrown[fact] = 1;
      }
    }
    return read;
  }
}

/** The relaxation by pairs, unless the model is too large for it. */
export function pairsFor(model: SlotModel, facts: Facts, operators: Operators): Pairs | undefined {
  const tables = 3 + (model.stages?.later.length ?? 0);
  const bytes = tables * facts.count * widthFor(facts.count) * Int32Array.BYTES_PER_ELEMENT;
  return bytes > MOST_BYTES ? undefined : new Pairs(model, facts, operators);
}

/** Answers for one state at a time. A question that is paused for another starts again. */
export class Pairs {
  private readonly stages: Stage[];
  /** The first is for between turns, and each other for after a stage. */
  private readonly tables: Table[];
  private readonly slotRows: Row[];
  /** By fact: all but the other facts of its slot, and the totals that it rules out. */
  private readonly allowed: Row[];
  private readonly nothing: Row;
  private readonly before: Row;
  private readonly made: Row;
  private readonly after: Row;
  private rowsRead = 0;
  private questions = 0;

  constructor(
    private readonly model: SlotModel,
    private readonly facts: Facts,
    private readonly operators: Operators,
  ) {
    [this.nothing, this.before, this.made, this.after] = [
      this.rowOf([]),
      this.rowOf([]),
      this.rowOf([]),
      this.rowOf([]),
    ];
    this.slotRows = model.slots.map((_, slot) => this.rowOf(facts.among(slot)));
    this.stages = Array.from({ length: 1 + (model.stages?.later.length ?? 0) }, (_, stage) => this.stageOf(stage));
    this.tables = Array.from({ length: 1 + this.stages.length }, () => new Table(facts.count));
    this.allowed = new Table(facts.count).rows;
    for (const [slot, own] of this.slotRows.entries()) {
      const others = own.map((word) => ~word);
      for (const fact of facts.among(slot)) {
        this.allowed[fact]?.set(others);
        include(this.allowed[fact] as Row, fact);
      }
    }
    for (const slot of model.slots.keys()) for (const fact of facts.among(slot)) this.ruleOutTotals(slot, fact);
  }

  /** Whether it is proved that no win is left. */
  *isDead(state: StateVector): Task<boolean> {
    const { stages, tables, allowed } = this;
    const [between, last] = [tables[0] as Table, tables.at(-1) as Table];
    const holding = state.map((value, slot) => this.facts.of(slot, value));
    if (!this.operators.covers(state)) return false;
    const question = ++this.questions;
    for (const table of tables) table.clear();
    for (const { choices } of stages) for (const { beside } of choices) beside.fill(0);
    const all = this.rowOf(holding);
    if (holding.some((fact) => all.some((word, at) => word & ~((allowed[fact] as Row)[at] as number)))) return false;
    for (const fact of holding) between.pair(fact, all, all);
    this.rowsRead = tables.length * this.facts.count;
    while (between.hasGrown.includes(1)) {
      for (const [at, stage] of stages.entries()) {
        if (this.runStage(stage, tables[at] as Table, tables[at + 1] as Table)) return false;
        yield this.rowsRead * (1 / 8 + all.length * WORK_PER_WORD);
        if (this.questions !== question) return yield* this.isDead(state);
        this.rowsRead = 0;
      }
      this.rowsRead += between.inherit(last, this.nothing);
      last.hasGrown.fill(0);
    }
    return true;
  }

  /** Carries what is new in one table on to the next. Returns whether that may win. */
  private runStage({ choices, operators, threatened }: Stage, from: Table, to: Table): boolean {
    for (const choice of choices) {
      choice.hasGrown = false;
      for (const fact of choice.facts) {
        if (!from.hasGrown[fact]) continue;
        choice.hasGrown = true;
        unite(choice.beside, from.rows[fact] as Row);
        this.rowsRead++;
      }
    }
    const kept = threatened === this.nothing ? [] : factsIn(threatened);
    const isAnyNew = kept.some((fact) => from.hasGrown[fact]);
    for (const [operator, needs] of operators) {
      if (!(isAnyNew || needs.some(hasGrown)) || !this.canRun(needs)) continue;
      // What follows a restart, or an outcome that was not learnt, is taken to be a win.
      if (operator.outcome !== 'turn' || operator.isRestart) return true;
      this.apply(operator, kept, from, to);
    }
    this.rowsRead += to.inherit(from, threatened) + operators.length / 16;
    from.hasGrown.fill(0);
    return false;
  }

  /** Leaves in `before` the facts that can hold beside every need. */
  private canRun(needs: readonly Choice[]): boolean {
    const { before } = this;
    before.fill(-1);
    for (const { facts, beside } of needs) {
      this.rowsRead++;
      for (let word = 0; word < before.length; word++) (before[word] as number) &= beside[word] as number;
      if (!hasAny(before, facts)) return false;
    }
    return needs.every(({ facts }) => hasAny(before, facts));
  }

  private apply({ sets, adds }: Operator, kept: readonly number[], from: Table, to: Table): void {
    const { facts, before, made, after, allowed } = this;
    const results = sets.map(({ slot, value }) => facts.of(slot, value));
    for (const { slot, value } of adds) {
      const onward = value > 0 ? facts.among(slot) : facts.among(slot).reverse();
      const first = onward.findIndex((fact) => has(before, fact));
      if (first !== -1) results.push(...onward.slice(first));
    }
    for (const { slot } of sets) remove(before, this.slotRows[slot] as Row);
    for (const { slot } of adds) remove(before, this.slotRows[slot] as Row);
    made.fill(0);
    for (const fact of results) include(made, fact);
    for (const fact of kept) {
      if (!has(before, fact)) continue;
      const beside = from.rows[fact] as Row;
      for (let word = 0; word < after.length; word++)
        after[word] = ((beside[word] as number) & (before[word] as number)) | (made[word] as number);
      to.pair(fact, after, allowed[fact] as Row);
      this.rowsRead += 2;
    }
    unite(made, before);
    for (const fact of results) to.pair(fact, made, allowed[fact] as Row);
    this.rowsRead += 3 + 2 * results.length;
  }

  private stageOf(stage: number): Stage {
    const { facts, model } = this;
    const choices = new Map<string, Choice>();
    const choiceOf = ({ slot, values }: Need): Choice => {
      const key = `${slot} ${values}`;
      if (!choices.has(key))
        choices.set(key, { facts: facts.among(slot, values), beside: this.rowOf([]), hasGrown: false });
      return choices.get(key) as Choice;
    };
    const anywhere: Need = { slot: model.locationSlot, values: [-Infinity, Infinity] };
    const own = this.operators.all.filter((operator) => operator.stage === stage);
    const operators = own
      .filter(({ outcome }) => outcome !== 'lost' && outcome !== 'endless')
      .map((operator) => [operator, (operator.needs.length > 0 ? operator.needs : [anywhere]).map(choiceOf)] as const);
    const slots = own.flatMap(({ outcome, needs, sets, adds }) =>
      (outcome === 'lost' ? needs : [...sets, ...adds]).map(({ slot }) => slot),
    );
    const threatened =
      stage === 0 ? this.nothing : this.rowOf([...new Set(slots)].flatMap((slot) => facts.among(slot)));
    return { choices: [...choices.values()], operators, threatened };
  }

  private ruleOutTotals(slot: number, fact: number): void {
    const { facts, allowed } = this;
    const value = facts.valueIn(fact);
    const isSole = value === this.model.slots[slot]?.max || facts.of(slot, value + 1) !== fact;
    for (const [total, least] of (isSole && this.model.leastTotals?.(slot, value)) || []) {
      for (const tooLow of facts.among(total).filter((each) => each < facts.of(total, least))) {
        remove(allowed[fact] as Row, this.rowOf([tooLow]));
        remove(allowed[tooLow] as Row, this.rowOf([fact]));
      }
    }
  }

  private rowOf(facts: readonly number[]): Row {
    const row = new Int32Array(widthFor(this.facts.count));
    for (const fact of facts) include(row, fact);
    return row;
  }
}

const hasGrown = (choice: Choice): boolean => choice.hasGrown;

function widthFor(facts: number): number {
  return Math.ceil(facts / 32);
}

function has(row: Row, fact: number): boolean {
  return ((row[fact >> 5] as number) & (1 << fact)) !== 0;
}

function hasAny(row: Row, facts: readonly number[]): boolean {
  for (const fact of facts) if (has(row, fact)) return true;
  return false;
}

function factsIn(row: Row): number[] {
  const facts: number[] = [];
  for (let fact = 0; fact < 32 * row.length; fact++) if (has(row, fact)) facts.push(fact);
  return facts;
}

function include(row: Row, fact: number): void {
  (row[fact >> 5] as number) |= 1 << fact;
}

function unite(row: Row, other: Row): void {
  for (let word = 0; word < row.length; word++) (row[word] as number) |= other[word] as number;
}

function remove(row: Row, other: Row): void {
  for (let word = 0; word < row.length; word++) (row[word] as number) &= ~(other[word] as number);
}
