/** Guesses from the surface of the code, for when its logic could not be followed. No guess is marked as sure. */
import type { Reading } from '../../../world/draft.js';
import { entriesOf } from '../logic/values.js';
import type { Source } from '../source.js';
import { type Expression, expressionsOf, lastName, type Span, type Statement, statementsIn } from '../syntax/tree.js';
import { isPlaceholder, meansQuitting, suggestsVillain, toneOf } from '../words.js';
import type { Table } from './tables.js';

/** The guesses about one file. */
export class Guesses {
  private readonly statements: readonly Statement[];
  private readonly source: Source;
  /** The first plain value that each name is given. */
  private readonly constants = new Map<string, Expression>();

  constructor(body: readonly Statement[], source: Source) {
    this.statements = statementsIn(body);
    this.source = source;
    for (const statement of this.statements) {
      const name = statement.kind === 'assign' && statement.targets[0] && lastName(statement.targets[0]);
      if (name && statement.kind === 'assign' && !this.constants.has(name)) this.constants.set(name, statement.value);
    }
  }

  /** The first room whose name is assigned to something, or else the first room. */
  start(table: Table | undefined): Reading<string> | undefined {
    for (const [name, value] of this.constants) {
      const room = this.textOf(value.kind === 'index' ? value.key : value);
      if (
        room &&
        (table ? table.rooms.has(room) : value.kind === 'literal' && /room|location/i.test(name)) &&
        !suggestsVillain(name) &&
        !/final|end|win|last|goal/i.test(name)
      )
        return this.guess(room, value);
    }
    const [first] = table?.rooms.values() ?? [];
    return first && this.guess(first.name, first.at);
  }

  /** The room that is tested where the game is lost, or else one that is marked as the villain's. */
  villain(
    rooms: ReadonlySet<string>,
    start: string | undefined,
    table: Table | undefined,
  ): Reading<string> | undefined {
    const isRoom = (name: string | undefined): name is string =>
      name !== undefined && name !== start && rooms.has(name) && !meansQuitting(name);
    for (const [name, value] of this.constants) {
      const room = this.textOf(value);
      if ((suggestsVillain(name) || /final/i.test(name)) && isRoom(room)) return this.guess(room, value);
    }
    const marked = [...(table?.rooms.values() ?? [])].find(
      ({ name, record }) =>
        isRoom(name) &&
        (suggestsVillain(name) ||
          entriesOf(record).some(
            ({ key, value }) =>
              value &&
              !(typeof value === 'string' && isPlaceholder(value)) &&
              [key, value].some((text) => typeof text === 'string' && text.length < 20 && suggestsVillain(text)),
          )),
    );
    if (marked) return this.guess(marked.name, marked.at);
    let best: { room: string; at: Expression; size: number } | undefined;
    for (const statement of this.statements) {
      for (const { test, body } of statement.kind === 'if'
        ? statement.branches
        : statement.kind === 'while'
          ? [{ ...statement, body: [] }]
          : []) {
        const parts = expressionsOf({ kind: 'expression', value: test, from: test.from, to: test.to });
        const at = parts.find((part) => isRoom(this.textOf(part)));
        const inner = at ? statementsIn(body) : [];
        const words = inner.flatMap(expressionsOf).map((part) => (part.kind === 'literal' ? String(part.value) : ''));
        const size =
          statement.kind === 'while'
            ? 1
            : Number(words.some((text) => toneOf(text) < 0 && !/try again/i.test(text))) +
              Number(words.some((text) => toneOf(text) > 0));
        if (at && size > (best?.size ?? 0)) best = { room: this.textOf(at) ?? '', at, size };
      }
    }
    return best && this.guess(best.room, best.at);
  }

  /** The largest number that a length or a count is compared with. Two words in a command are not a count. */
  needed(): Reading<number> | undefined {
    let best: Reading<number> | undefined;
    for (const test of this.statements.flatMap(expressionsOf)) {
      const [left, right] = test.kind === 'operation' && /^[=!<>]=?$/.test(test.operator) ? test.operands : [];
      if (!left || !right || test.kind !== 'operation') continue;
      const counted = left.kind === 'call' ? left.args[0]?.value : left;
      const name = (counted && (counted.kind === 'index' ? this.textOf(counted.key) : lastName(counted))) ?? '';
      const size = this.sizeOf(right, 2);
      const isCount = /inv|item|bag|pack|collect/i.test(name) && size !== undefined && size > 1;
      const value = (size ?? 0) + Number(test.operator === '>' || test.operator === '<=');
      if (isCount && value > (best?.value ?? 0)) best = this.guess(value, right);
    }
    const [, list] =
      [...this.constants].find(([name, { kind }]) => kind === 'row' && /required|needed/i.test(name)) ?? [];
    return best ?? (list?.kind === 'row' && list.items.length > 1 ? this.guess(list.items.length, list) : undefined);
  }

  /** The texts that announce a win. */
  winningTexts(): Expression[] {
    return this.statements
      .flatMap(expressionsOf)
      .filter((part) => part.kind === 'literal' && toneOf(String(part.value)) > 0);
  }

  private sizeOf(expression: Expression, depth: number): number | undefined {
    if (expression.kind === 'literal') return Number.isInteger(expression.value) ? Number(expression.value) : undefined;
    if (expression.kind === 'row') return expression.items.length;
    const inner =
      expression.kind === 'call' ? expression.args[0]?.value : this.constants.get(lastName(expression) ?? '');
    return inner && depth > 0 ? this.sizeOf(inner, depth - 1) : undefined;
  }

  private textOf(expression: Expression): string | undefined {
    const plain =
      expression.kind === 'name' && /^[A-Z_]+$|room/.test(expression.name) && !/cur/i.test(expression.name)
        ? this.constants.get(expression.name)
        : expression;
    return plain?.kind === 'literal' && typeof plain.value === 'string' ? plain.value : undefined;
  }

  private guess<T>(value: T, at: Span): Reading<T> {
    return { value, at: this.source.position(at), sure: false };
  }
}
