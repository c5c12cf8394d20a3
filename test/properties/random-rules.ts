/** Generates the rules of a random game, from every kind of condition and effect. */
import type { Dice } from '../../bench/dice.js';
import type { Comparison, Condition, VariableValue } from '../../src/world/condition.js';
import type { Effect, Rule } from '../../src/world/rule.js';
import { isPortable, PLAYER, type Thing, type Variable } from '../../src/world/world.js';

/** What the rules may speak of. */
export interface Cast {
  readonly roomIds: readonly string[];
  readonly things: readonly Thing[];
  readonly variables: readonly Variable[];
  readonly menuIds: readonly string[];
}

const COMPARISONS: readonly Comparison[] = ['=', '!=', '<', '<=', '>', '>='];

/** Makes rules for one game. */
export class RuleMaker {
  private readonly onceIds: string[] = [];

  constructor(
    private readonly dice: Dice,
    private readonly cast: Cast,
  ) {}

  /** Between `fewest` and `most` rules. */
  rules(fewest: number, most: number): Rule[] {
    return Array.from({ length: this.dice.roll(fewest, most) }, () => this.rule());
  }

  /** A rule, which may be once-only. */
  rule(): Rule {
    const effects = this.effects(1);
    const rule = { effects, ...(this.dice.chance(70) && { condition: this.condition() }) };
    if (this.onceIds.length >= 2 || !this.dice.chance(20)) return rule;
    const id = `once${this.onceIds.length}`;
    this.onceIds.push(id);
    return { ...rule, id, once: true };
  }

  /** Any condition. */
  condition(depth = 2): Condition {
    const { dice } = this;
    if (depth === 0 || dice.chance(60)) return dice.chance(6) ? { kind: 'dark' } : this.lightTest();
    if (dice.chance(40)) return { kind: 'not', operand: this.condition(depth - 1) };
    return {
      kind: dice.pick(['and', 'or'] as const),
      operands: [this.condition(depth - 1), this.condition(depth - 1)],
    };
  }

  /** A simple test that does not ask whether it is dark, and so can decide that. */
  lightTest(): Condition {
    const { dice, cast } = this;
    const tag = dice.chance(50) ? { tag: 'shiny' } : {};
    const thing = this.movable();
    const tests: Condition[] = [
      { kind: 'has', item: this.item() },
      { kind: 'has-all', ...tag },
      { kind: 'carrying', ...tag, is: dice.pick(COMPARISONS), count: dice.roll(0, 2) },
      { kind: 'at', room: dice.pick(cast.roomIds) },
      { kind: 'here', thing: dice.pick(cast.things).id },
      { kind: 'in', thing: thing.id, place: this.placeFor(thing) },
      ...cast.things.filter(({ wearable }) => wearable).map(({ id }): Condition => ({ kind: 'wearing', item: id })),
      ...this.onceIds.map((rule): Condition => ({ kind: 'done', rule })),
      ...cast.variables.map(
        (variable): Condition => ({
          kind: 'compare',
          variable: variable.id,
          is: dice.pick(variable.kind === 'number' ? COMPARISONS : (['=', '!='] as const)),
          value: this.valueFor(variable),
        }),
      ),
    ];
    return dice.pick(tests);
  }

  /** Effects that open no menu, and so can greet the player in one. */
  plainEffects(): Effect[] {
    return this.effects(0).filter(({ kind }) => kind !== 'menu');
  }

  private effects(depth: number): Effect[] {
    return Array.from({ length: this.dice.roll(1, 2) }, () => this.effect(depth));
  }

  private effect(depth: number): Effect {
    const { dice, cast } = this;
    if (dice.chance(12)) {
      const kind = dice.pick(['win', 'lose', 'reset', 'reset'] as const);
      return { kind, text: 'The end.', ...(kind !== 'reset' && depth > 0 && { ending: `sudden_${kind}` }) };
    }
    if (depth > 0 && dice.chance(12)) {
      const whenFalse = dice.chance(70) ? this.effects(depth - 1) : [];
      return { kind: 'if', condition: this.condition(1), whenTrue: this.effects(depth - 1), whenFalse };
    }
    const thing = this.movable();
    const effects: Effect[] = [
      { kind: 'say', text: 'Something stirs.' },
      { kind: 'give', item: this.item() },
      { kind: 'remove', thing: thing.id },
      { kind: 'move', thing: thing.id, place: this.placeFor(thing) },
      { kind: 'move', thing: PLAYER, place: dice.pick(cast.roomIds) },
      ...cast.menuIds.map((menu): Effect => ({ kind: 'menu', menu })),
      ...cast.variables.map(
        (variable): Effect =>
          variable.kind === 'number' && dice.chance(75)
            ? { kind: 'add', variable: variable.id, amount: this.amountFor(variable.max - variable.min) }
            : { kind: 'set', variable: variable.id, value: this.valueFor(variable) },
      ),
    ];
    return dice.pick(effects);
  }

  /** A wide number only falls, or rises in large steps, which keeps its game small. */
  private amountFor(range: number): number {
    return this.dice.pick(range > 100 ? [-range / 4, range / 2] : [-2, -1, 1, 1, 2]);
  }

  private valueFor(variable: Variable): VariableValue {
    if (variable.kind === 'flag') return this.dice.chance(60);
    if (variable.kind === 'word') return this.dice.pick(variable.values);
    return Math.min(variable.max, Math.max(variable.min, variable.start + this.dice.roll(-3, 3)));
  }

  private item(): string {
    return this.dice.pick(this.cast.things.filter(isPortable)).id;
  }

  private movable(): Thing {
    return this.dice.pick(this.cast.things.filter(({ kind }) => kind !== 'door'));
  }

  private placeFor(thing: Thing): string {
    const holders = this.cast.things.filter((holder) => holder.holds && holder !== thing).map(({ id }) => id);
    return this.dice.pick([...this.cast.roomIds, ...(isPortable(thing) ? [PLAYER, ...holders] : [])]);
  }
}
