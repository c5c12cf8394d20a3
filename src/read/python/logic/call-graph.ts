/** Which functions of a file call which, by name alone. It tells which loops ask for input, and which functions are rooms. */

import {
  allExpressions,
  type Expression,
  expressionsIn,
  expressionsOf,
  lastName,
  type Statement,
  type StatementOf,
  statementsIn,
} from '../syntax/tree.js';
import { directionIn } from '../words.js';
import type { Budget } from './budget.js';
import { CHANGES } from './collections.js';

/** The calls of one file. */
export class CallGraph {
  /** The functions that stand for rooms: a test of a direction in one leads to a call of another. */
  readonly roomFunctions = new Set<string>();
  /** The module's variables that hold a direction, or a list of ways to spell one. */
  private readonly directionNames = new Set<string>();
  private readonly callees = new Map<string, Set<string>>();
  private readonly reached = new Map<string, Set<string>>();
  /** A function is walked at each of its calls, so the same questions about it come again and again. */
  private readonly drawers = new Map<Statement, boolean>();
  private readonly calledIn = new Map<readonly Statement[], Set<string>>();
  private readonly budget: Budget;

  constructor(body: readonly Statement[], budget: Budget) {
    this.budget = budget;
    for (const statement of body) {
      const [target] = statement.kind === 'assign' ? statement.targets : [];
      if (target?.kind === 'name' && expressionsOf(statement).some(namesDirection))
        this.directionNames.add(target.name);
    }
    const definitions = statementsIn(body).filter((statement) => statement.kind === 'def');
    for (const { name, body } of definitions) {
      this.callees.set(name, new Set([...(this.callees.get(name) ?? []), ...this.namesCalled(body)]));
    }
    this.findRooms(definitions);
  }

  /** Whether a block asks for input, itself or through a function. */
  asks(block: readonly Statement[]): boolean {
    return [...this.namesCalled(block)].some((name) => name === 'input' || this.reachedFrom(name).has('input'));
  }

  /** Whether a function only draws a picture, such as a map, in loops within loops. Following those costs much and tells nothing. */
  onlyDraws(definition: StatementOf<'def'>): boolean {
    const draws = this.drawers.get(definition) ?? this.drawsGrid(definition);
    this.drawers.set(definition, draws);
    return draws;
  }

  private drawsGrid({ name, body }: StatementOf<'def'>): boolean {
    const statements = statementsIn(body, true);
    const hasGrid = statements.some(
      (one) => one.kind === 'for' && statementsIn(one.body).some(({ kind }) => kind === 'for'),
    );
    if (!hasGrid || ['input', 'exit', 'quit'].some((call) => this.reachedFrom(name).has(call))) return false;
    const targets = statements.flatMap((one) => ('targets' in one ? one.targets : 'target' in one ? [one.target] : []));
    const fresh = new Set(
      statements.flatMap((one) =>
        one.kind === 'assign' && ['row', 'comprehension'].includes(one.value.kind) ? one.targets.map(lastName) : [],
      ),
    );
    const changed = statements
      .flatMap(expressionsOf)
      .flatMap((part) =>
        part.kind === 'call' && part.callee.kind === 'attribute' && CHANGES.has(part.callee.name)
          ? [part.callee.base]
          : [],
      );
    const rootOf = (part: Expression): string | undefined => ('base' in part ? rootOf(part.base) : lastName(part));
    const escapes = statements.some(
      (one) => one.kind === 'global' || one.kind === 'nonlocal' || (one.kind === 'return' && one.value),
    );
    return (
      !escapes && [...targets.filter((target) => 'base' in target), ...changed].every((part) => fresh.has(rootOf(part)))
    );
  }

  /** Whether a function asks for input and can come to call itself. */
  loops(name: string): boolean {
    return this.reachedFrom(name).has(name) && this.reachedFrom(name).has('input');
  }

  private namesCalled(block: readonly Statement[]): Set<string> {
    const known = this.calledIn.get(block);
    if (known) return known;
    const calls = allExpressions(statementsIn(block, true)).filter((part) => part.kind === 'call');
    const names = calls.map(({ callee }) => lastName(callee) ?? '');
    const found = new Set(names.map((name) => (name === 'raw_input' ? 'input' : name)));
    this.calledIn.set(block, found);
    return found;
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
      const tested = expressionsIn(test);
      if (!tested.some((part) => namesDirection(part) || (part.kind === 'name' && this.directionNames.has(part.name))))
        return [];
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

function namesDirection(part: Expression): boolean {
  return part.kind === 'literal' && directionIn(part.value) !== undefined;
}
