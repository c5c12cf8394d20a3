/** Walks statements, narrowing the guard at each branch. */
import { type Expression, lastName, type Statement, type StatementOf } from '../syntax/tree.js';
import { constant, NEVER, OPAQUE, type Term } from './terms.js';
import { type Box, isBox, isRoutine, makeDict, type Routine } from './values.js';
import { assignTo } from './walk-expressions.js';
import { walkFor, walkWhile } from './walk-loops.js';
import { type Frame, Scope, type Walker } from './walker.js';

/** Walks a block, as far as any path leads into it. */
export function walkBlock(walker: Walker, block: readonly Statement[], frame: Frame): void {
  for (const statement of block) {
    if (walker.flow.guard === NEVER) return;
    walker.budget.spend(10);
    walkStatement(walker, statement, frame);
  }
}

function walkStatement(walker: Walker, statement: Statement, frame: Frame): void {
  const { flow } = walker;
  const { scope } = frame;
  const checked = (expression: Expression): Term => flow.check(walker.term(expression, frame), expression);
  switch (statement.kind) {
    case 'expression':
      checked(statement.value);
      break;
    case 'assign':
      walkAssign(walker, statement, frame);
      break;
    case 'update':
      walkUpdate(walker, statement, frame);
      break;
    case 'delete':
      for (const target of statement.targets) {
        const [box, key] = target.kind === 'index' ? checked(target).parts : [];
        if (target.kind === 'index' && !key)
          flow.write(checked(target.base), 'delete', [checked(target.key)], statement);
        if (box && key) flow.write(box, 'delete', [key], statement);
      }
      break;
    case 'return': {
      const value = statement.value ? checked(statement.value) : constant(null);
      if (flow.guard !== NEVER) frame.returns?.values.push(value);
      flow.jump(frame.returns?.landing);
      break;
    }
    case 'break':
    case 'continue':
      flow.jump(statement.kind === 'break' ? frame.loop?.breaks : frame.loop?.continues);
      break;
    case 'raise':
      flow.jump(flow.catchers[0]?.landing);
      break;
    case 'global':
    case 'nonlocal':
      for (const name of statement.names) {
        scope.cells.set(
          name,
          statement.kind === 'global' ? scope.module.own(name) : (scope.outer?.find(name) ?? { name }),
        );
      }
      break;
    case 'if':
      walkIf(walker, statement, frame);
      break;
    case 'while':
      walkWhile(walker, statement, frame);
      break;
    case 'for':
      walkFor(walker, statement, frame);
      break;
    case 'try':
      walkTry(walker, statement, frame);
      break;
    case 'def': {
      const routine: Routine = { kind: 'routine', definition: statement };
      walker.routines.set(routine, { scope });
      flow.assign(scope.own(statement.name), constant(routine), statement);
      break;
    }
    case 'class':
      walkClass(walker, statement, frame);
      break;
    case 'block':
      walkBlock(walker, statement.body, frame);
      break;
    case 'unread':
      flow.record({ kind: 'unfollowed' }, statement);
      break;
  }
}

function walkAssign(walker: Walker, statement: StatementOf<'assign'>, frame: Frame): void {
  const { targets, value } = statement;
  const [target] = targets;
  const [left, right] = value.kind === 'operation' && value.operator === '+' ? value.operands : [];
  if (target?.kind === 'name' && left?.kind === 'name' && left.name === target.name && right?.kind === 'row') {
    walkUpdate(walker, { ...statement, kind: 'update', target, operator: '+', value: right }, frame);
    return;
  }
  const term = walker.flow.check(walker.term(value, frame), value);
  for (const each of targets) assignTo(walker, each, term, frame, statement);
}

function walkUpdate(walker: Walker, statement: StatementOf<'update'>, frame: Frame): void {
  const { flow } = walker;
  const { target, operator } = statement;
  const [before, value] = [
    walker.term(target, frame),
    flow.check(walker.term(statement.value, frame), statement.value),
  ];
  if (['+', '|'].includes(operator) && isBox(flow.peek(before))) flow.write(before, 'extend', [value], statement);
  else
    assignTo(
      walker,
      target,
      flow.check(flow.operation(operator, [before, value], statement), statement),
      frame,
      statement,
    );
}

function walkIf(walker: Walker, { branches, otherwise }: StatementOf<'if'>, frame: Frame): void {
  const { flow } = walker;
  flow.fork(() => {
    const ends = branches.map(({ test, body }) => {
      if (flow.guard === NEVER) return NEVER;
      const term = flow.check(walker.term(test, frame), test);
      const passedOver = flow.narrowed(flow.guard, term, false, test);
      flow.guard = flow.narrowed(flow.guard, term, true, test);
      flow.testAt = test;
      walkBlock(walker, body, frame);
      const end = flow.guard;
      flow.guard = flow.isLive(passedOver) ? passedOver : NEVER;
      return end;
    });
    walkBlock(walker, otherwise, frame);
    return [...ends, flow.guard];
  });
}

function walkTry(walker: Walker, statement: StatementOf<'try'>, frame: Frame): void {
  const { flow } = walker;
  const outer = flow.catchers;
  const catchers = statement.handlers.map(({ names, body }) => {
    return { errors: names.some((name) => name.endsWith('Exception')) ? [] : names, landing: [] as Term[], body };
  });
  flow.fork(() => {
    const before = flow.guard;
    flow.catchers = [...catchers, ...outer].slice(0, 8);
    walkBlock(walker, statement.body, frame);
    flow.catchers = outer;
    walkBlock(walker, statement.otherwise, frame);
    const ends = [flow.guard];
    for (const { landing, body } of catchers) {
      flow.guard = flow.merged(before, flow.land(landing));
      walkBlock(walker, body, frame);
      ends.push(flow.guard);
    }
    return ends;
  });
  walkBlock(walker, statement.cleanup, frame);
}

function walkClass(walker: Walker, statement: StatementOf<'class'>, frame: Frame): void {
  const { flow } = walker;
  const scope = new Scope(frame.scope);
  walkBlock(walker, statement.body, { scope });
  const members = [...scope.cells].map(([key, cell]) => ({
    key,
    value: flow.peek(flow.read(cell) ?? OPAQUE),
    valueAt: statement,
  }));
  const baseCell = frame.scope.find(statement.bases[0] ?? '');
  const base = flow.peek((baseCell && flow.read(baseCell)) ?? OPAQUE);
  const box: Box = { ...makeDict(members, statement), type: 'class', parent: isBox(base, 'class') ? base : undefined };
  // A method does not see the names of its class's body.
  for (const { value } of members) if (isRoutine(value)) walker.routines.set(value, { scope: frame.scope, owner: box });
  const fields = statement.body.flatMap((member) => {
    if (member.kind === 'declare') return [member.name];
    return member.kind === 'assign' && statement.isData
      ? member.targets.flatMap((target) => lastName(target) ?? [])
      : [];
  });
  walker.fields.set(box, statement.isData ? fields : []);
  flow.assign(frame.scope.own(statement.name), constant(box), statement);
}
