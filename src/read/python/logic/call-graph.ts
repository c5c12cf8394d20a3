/** Which functions of a file call which, by name alone. It tells which loops ask for input, and which functions are rooms. */

import { expressionsOf, lastName, type Statement, type StatementOf, statementsIn } from '../syntax/tree.js';
import { directionIn } from '../words.js';
import type { Budget } from './budget.js';

/** The calls of one file. */
export class CallGraph {
  /** The functions that stand for rooms: a test of a direction in one leads to a call of another. */
  readonly roomFunctions = new Set<string>();
  private readonly callees = new Map<string, Set<string>>();
  private readonly reached = new Map<string, Set<string>>();
  private readonly budget: Budget;

  constructor(body: readonly Statement[], budget: Budget) {
    this.budget = budget;
    const definitions = statementsIn(body).filter((statement) => statement.kind === 'def');
    for (const { name, body } of definitions) {
      this.callees.set(name, new Set([...(this.callees.get(name) ?? []), ...namesCalled(body)]));
    }
    this.findRooms(definitions);
  }

  /** Whether a block asks for input, itself or through a function. */
  asks(block: readonly Statement[]): boolean {
    return [...namesCalled(block)].some((name) => name === 'input' || this.reachedFrom(name).has('input'));
  }

  /** Whether a function asks for input and can come to call itself. */
  loops(name: string): boolean {
    return this.reachedFrom(name).has(name) && this.reachedFrom(name).has('input');
  }

  private reachedFrom(name: string): Set<string> {
    const known = this.reached.get(name);
    if (known) return known;
    const found = new Set(this.callees.get(name));
    for (const callee of found) {
      this.budget.spend(1 + (this.callees.get(callee)?.size ?? 0));
      for (const next of this.callees.get(callee) ?? []) found.add(next);
    }
    this.reached.set(name, found);
    return found;
  }

  private findRooms(definitions: readonly StatementOf<'def'>[]): void {
    const links = definitions.flatMap(({ name, body }) =>
      this.calledOnDirection(body).map((target) => [name, target] as const),
    );
    const sources = new Set(links.map(([source]) => source));
    if (!links.some(([source, target]) => source !== target && sources.has(target))) return;
    for (const name of links.flat()) this.roomFunctions.add(name);
  }

  /** The last function of the file that each branch on a direction calls. */
  private calledOnDirection(body: readonly Statement[]): string[] {
    const branches = statementsIn(body, true).flatMap((statement) =>
      statement.kind === 'if' ? statement.branches : [],
    );
    return branches.flatMap(({ test, body: branch }) => {
      const tested = expressionsOf({ kind: 'expression', value: test, from: test.from, to: test.to });
      if (!tested.some((part) => part.kind === 'literal' && directionIn(part.value))) return [];
      const blocks = [
        branch,
        ...branch.flatMap((one) =>
          one.kind === 'if' ? [...one.branches.map((inner) => inner.body), one.otherwise] : [],
        ),
      ];
      return blocks.flatMap((block) => block.flatMap((statement) => this.plainCall(statement)).slice(-1));
    });
  }

  /** The function that a statement does nothing but call, unless it is given a text, as one that prints is. */
  private plainCall(statement: Statement): string[] {
    const call = statement.kind === 'expression' || statement.kind === 'return' ? statement.value : undefined;
    if (call?.kind !== 'call' || call.args.some(({ value }) => value.kind !== 'name')) return [];
    const name = lastName(call.callee) ?? '';
    return this.callees.has(name) ? [name] : [];
  }
}

function namesCalled(block: readonly Statement[]): Set<string> {
  const calls = statementsIn(block, true).flatMap(expressionsOf);
  const names = calls.flatMap((call) => (call.kind === 'call' ? [lastName(call.callee) ?? ''] : []));
  return new Set(names.map((name) => (name === 'raw_input' ? 'input' : name)));
}
