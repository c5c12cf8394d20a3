/** Describes what rules do, as steps. */
import { type Effect, PLACEHOLDER, type Rule } from '../../world/rule.js';
import { flatEffects } from '../../world/walk.js';
import { PLAYER, type Variable, type World } from '../../world/world.js';
import { type Names, namesOf } from '../names.js';
import { placeText, quoted, testText, valueText } from './phrases.js';
import { type Arm, act, branch, call, type LogicStep, output, preventing, STOP_PLAYING, say, when } from './steps.js';

/** A world, with the look-ups that describing it needs. */
export interface Context {
  readonly world: World;
  readonly names: Names;
  readonly variables: ReadonlyMap<string, Variable>;
  /** What follows any move of the player: nothing, or a call of the rooms' `enter` rules. */
  readonly arrival: readonly LogicStep[];
}

/** The context for describing a world. */
export function contextOf(world: World): Context {
  return {
    world,
    names: namesOf(world),
    variables: new Map(world.variables.map((variable) => [variable.id, variable])),
    arrival: world.rooms.some(({ enter }) => enter.length > 0) ? [call('enter_room')] : [],
  };
}

/** The name of the part for a conversation menu. */
export function menuPartId(menu: string): string {
  return `menu_${menu}`;
}

/** Prints an author's text, in which `{name}` shows a variable. */
export function sayAuthors(text: string): LogicStep {
  const pieces = quoted(text).replace(PLACEHOLDER, (_, shown?: string, id?: string) => shown ?? `" + ${id} + "`);
  return output(pieces.replace(/^"" \+ /, '').replace(/ \+ ""(?= \+ |$)/g, ''));
}

/** What must hold for a rule to run, or undefined if it always does. */
export function ruleTest({ condition, once, id }: Rule, { names }: Context): string | undefined {
  const operands = condition?.kind === 'and' ? [...condition.operands] : condition ? [condition] : [];
  if (once && id !== undefined) operands.push({ kind: 'not', operand: { kind: 'done', rule: id } });
  return operands.length > 1 ? testText({ kind: 'and', operands }, names) : operands[0] && testText(operands[0], names);
}

/** Runs the first of the rules that holds, or else `otherwise`. Rules after one that always holds are left out. */
export function firstThatHolds(
  rules: readonly Rule[],
  context: Context,
  otherwise: readonly LogicStep[] = [],
): LogicStep[] {
  const arms: Arm[] = [];
  for (const rule of rules) {
    const test = ruleTest(rule, context);
    if (test === undefined) return branch(arms, ruleSteps(rule, context));
    const arm = when(test, ...ruleSteps(rule, context));
    arms.push(
      rule.effects.some(({ kind }) => kind === 'win') ? preventing(arm, 'no-win-condition', 'count-mismatch') : arm,
    );
  }
  return branch(arms, otherwise);
}

/** A rule's effects, and then the arrival in any room that they moved the player to. */
export function ruleSteps({ once, id, effects }: Rule, context: Context): LogicStep[] {
  const steps = [...(once ? [act(`REMEMBER that ${id} has happened`)] : []), ...effectSteps(effects, context)];
  const movesPlayer = (effect: Effect): boolean => effect.kind === 'move' && effect.thing === PLAYER;
  if (steps.at(-1)?.kind === 'return' || context.arrival.length === 0) return steps;
  if (effects.some(movesPlayer)) return [...steps, ...context.arrival];
  if (!flatEffects(effects).some(movesPlayer)) return steps;
  return [...steps, ...branch([when('that moved the player', ...context.arrival)])];
}

/** The steps of some effects, up to the first that cuts the turn short. */
export function effectSteps(effects: readonly Effect[], context: Context): LogicStep[] {
  const steps = effects.flatMap((effect) => stepsOf(effect, context));
  const last = steps.findIndex(({ kind }) => kind === 'return');
  return last === -1 ? steps : steps.slice(0, last + 1);
}

/** Prints an ending and stops the game. */
export function endingSteps(kind: 'win' | 'lose', text: string): LogicStep[] {
  const banner =
    kind === 'win'
      ? preventing(say('*** You win ***'), 'no-win-condition')
      : preventing(say('*** Game over ***'), 'no-lose-condition');
  return [...(text ? [sayAuthors(text)] : []), banner, STOP_PLAYING, { kind: 'return' }];
}

/** Puts the player in a start room. */
export function startStep({ world: { starts }, names }: Context): LogicStep {
  const rooms = starts.map((id) => quoted(names.room(id)));
  return act(`SET current_room TO ${rooms.length > 1 ? `a random one of ${rooms.join(', ')}` : rooms.join('')}`);
}

function stepsOf(effect: Effect, context: Context): LogicStep[] {
  const { names } = context;
  const thing = (id: string): string => quoted(names.of(id));
  switch (effect.kind) {
    case 'say':
      return [sayAuthors(effect.text)];
    case 'give':
      return [act(`MOVE ${thing(effect.item)} to inventory`)];
    case 'remove':
      return [act(`REMOVE ${thing(effect.thing)} FROM the game`)];
    case 'move':
      if (effect.thing === PLAYER) return [act(`SET current_room TO ${quoted(names.room(effect.place))}`)];
      return [act(`PUT ${thing(effect.thing)} ${placeText(effect.place, names)}`)];
    case 'set': {
      const subject = names.thing(effect.variable) ? thing(effect.variable) : effect.variable;
      return [act(`SET ${subject} TO ${valueText(effect.value)}`)];
    }
    case 'add':
      return [addStep(effect.variable, effect.amount, context)];
    case 'win':
    case 'lose':
      return endingSteps(effect.kind, effect.text);
    case 'reset':
      return resetSteps(effect.text, context);
    case 'menu':
      return [call(menuPartId(effect.menu))];
    case 'if': {
      const arm = when(testText(effect.condition, names), ...effectSteps(effect.whenTrue, context));
      return branch([arm], effectSteps(effect.whenFalse, context));
    }
  }
}

function addStep(id: string, amount: number, { variables }: Context): LogicStep {
  const variable = variables.get(id);
  const sum = `SET ${id} TO ${id} ${amount < 0 ? '-' : '+'} ${Math.abs(amount)}`;
  if (variable?.kind !== 'number') return act(sum);
  return act(`${sum}, but ${amount < 0 ? `at least ${variable.min}` : `at most ${variable.max}`}`);
}

function resetSteps(text: string, context: Context): LogicStep[] {
  const { starts, variables } = context.world;
  return [
    ...(text ? [sayAuthors(text)] : []),
    act(`RESET inventory and every item${variables.length > 0 ? ' and variable' : ''} to how they began`),
    starts.length > 1 ? act('SET current_room TO the room where this play began') : startStep(context),
    { kind: 'return' },
  ];
}
