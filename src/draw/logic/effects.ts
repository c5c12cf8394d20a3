/** Describes what rules do, and what is said when a thing is not at hand, as steps. */
import { known } from '../../engine/catalogue.js';
import { compileGame, type Game } from '../../engine/game.js';
import { isVisitFlag, visitFlag } from '../../world/condition.js';
import { type Chance, type Effect, PLACEHOLDER, type Rule, variantsOf } from '../../world/rule.js';
import { flatEffects, isEnding } from '../../world/walk.js';
import { type Menu, PLAYER, type Room, type World } from '../../world/world.js';
import { type Names, namesOf } from '../names.js';
import {
  type Arm,
  act,
  branch,
  call,
  type LogicStep,
  output,
  type Part,
  placeText,
  preventing,
  quoted,
  STOP_PLAYING,
  say,
  testText,
  valueText,
  when,
} from './steps.js';

/** A world, with the look-ups that describing it needs. */
export interface Context {
  readonly world: World;
  readonly game: Game;
  readonly names: Names;
  /** The ids of things that are known to be at hand at this point. */
  readonly atHand?: readonly string[];
  /** What follows any move of the player: nothing, or a call of the rooms' `enter` rules. */
  readonly arrival: readonly LogicStep[];
}

/** The context for describing a world. */
export function contextOf(world: World): Context {
  const game = compileGame(world);
  return {
    world,
    game,
    names: namesOf(world),
    arrival: world.rooms.some((room) => entryRules(game, room).length > 0) ? [call('enter_room')] : [],
  };
}

/** A room's `enter` rules. Where the game asks whether it was visited, that is remembered whichever of them holds. */
export function entryRules({ catalogue }: Game, { id, enter }: Room): readonly Rule[] {
  if (!catalogue.variables.has(visitFlag(id))) return enter;
  const remember: Effect = { kind: 'set', variable: visitFlag(id), value: true };
  return [...enter, { effects: [] }].map((rule) => ({ ...rule, effects: [remember, ...rule.effects] }));
}

/** The name of the part for a conversation menu. */
export function menuPartId(menu: string): string {
  return `menu_${menu}`;
}

/** Prints an author's text, in which `{name}` shows a variable. */
export function sayAuthors(text: string): LogicStep {
  const texts = variantsOf(text).map((variant) =>
    quoted(variant)
      .replace(PLACEHOLDER, (_, shown?: string, id?: string) => shown ?? `" + ${id} + "`)
      .replace(/^"" \+ /, '')
      .replace(/ \+ ""(?= \+ |$)/g, ''),
  );
  return output(texts.length > 1 ? `the next of [${texts.join(', ')}]` : texts.join(''));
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
  const firstMove = effects.findIndex((effect) =>
    flatEffects([effect]).some(({ kind }) => ['move', 'remove', 'bring', 'swap'].includes(kind)),
  );
  const steps = effects.flatMap((effect, at) =>
    stepsOf(effect, firstMove === -1 || at < firstMove ? context : { ...context, atHand: [] }),
  );
  const last = steps.findIndex(({ kind }) => kind === 'return');
  return last === -1 ? steps : steps.slice(0, last + 1);
}

/** Prints an ending and stops the game. */
export function endingSteps(kind: 'win' | 'lose', text: string, name?: string): LogicStep[] {
  const naming = name === undefined ? [] : [act(`REMEMBER that this is the ending ${quoted(name)}`)];
  const banner =
    kind === 'win'
      ? preventing(say('*** You win ***'), 'no-win-condition')
      : preventing(say('*** Game over ***'), 'no-lose-condition');
  return [...naming, ...(text ? [sayAuthors(text)] : []), banner, STOP_PLAYING, { kind: 'return' }];
}

const REMEMBER_VISIT = act('REMEMBER that current_room has been visited');

/** Notes the start room, if the game asks whether that was visited. */
export function firstVisitSteps({ world, game }: Context): LogicStep[] {
  return world.starts.some((id) => game.catalogue.variables.has(visitFlag(id))) ? [REMEMBER_VISIT] : [];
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
    case 'bring':
      return [act(`PUT ${thing(effect.thing)} in current_room`)];
    case 'swap':
      return [act(`SWAP the places of ${effect.things.map(thing).join(' and ')}`)];
    case 'set': {
      if (isVisitFlag(effect.variable)) return [REMEMBER_VISIT];
      const subject = names.thing(effect.variable) ? thing(effect.variable) : effect.variable;
      return [act(`SET ${subject} TO ${valueText(effect.value)}`)];
    }
    case 'add':
      return [addStep(effect.variable, effect.amount, context)];
    case 'win':
    case 'lose':
      return endingSteps(effect.kind, effect.text, effect.ending);
    case 'reset':
      return resetSteps(effect.text, context);
    case 'menu': {
      const { character, greeting } = context.world.menus[known(context.game.catalogue.menus, effect.menu)] as Menu;
      const stop = flatEffects(greeting).some(isEnding)
        ? [when('that ended or reset the game', { kind: 'return' })]
        : [];
      const open = [call(menuPartId(effect.menu)), ...branch(stop)];
      return context.atHand?.includes(character) ? open : branch([when(`${thing(character)} is at hand`, ...open)]);
    }
    case 'if': {
      const { condition } = effect;
      const inner = condition.kind === 'here' ? { ...context, atHand: [condition.thing] } : context;
      const arm = when(testText(condition, names), ...effectSteps(effect.whenTrue, inner));
      return branch([arm], effectSteps(effect.whenFalse, context));
    }
    case 'chance':
      return chanceSteps(effect, context);
  }
}

function chanceSteps({ percent, branches }: Chance, context: Context): LogicStep[] {
  const steps = branches.map((effects) => effectSteps(effects, context));
  const arms = steps.flatMap((own, at) => {
    const test = percent === undefined ? `is ${at + 1}` : `is ${at === 0 ? 'at most' : 'more than'} ${percent}`;
    return own.length > 0 ? [when(`roll ${test}`, ...own)] : [];
  });
  const otherwise = arms.length === steps.length ? arms.pop()?.steps : [];
  const roll = act(`SET roll TO a random number from 1 to ${percent === undefined ? steps.length : 100}`);
  return arms.length > 0 ? [roll, ...branch(arms, otherwise)] : [];
}

function addStep(id: string, amount: number, { game }: Context): LogicStep {
  const variable = game.catalogue.variables.get(id);
  const sum = `SET ${id} TO ${id} ${amount < 0 ? '-' : '+'} ${Math.abs(amount)}`;
  if (variable?.kind !== 'number') return act(sum);
  return act(`${sum}, but ${amount < 0 ? `at least ${variable.min}` : `at most ${variable.max}`}`);
}

function resetSteps(text: string, context: Context): LogicStep[] {
  const { starts, variables } = context.world;
  const hasVisits = [...context.game.catalogue.variables.keys()].some(isVisitFlag);
  return [
    ...(text ? [sayAuthors(text)] : []),
    act(
      `RESET inventory and every item${variables.length > 0 ? ' and variable' : ''}${hasVisits ? ' and visit' : ''} to how they began`,
    ),
    starts.length > 1 ? act('SET current_room TO the room where this play began') : startStep(context),
    { kind: 'return' },
  ];
}

/** The answer in the dark, for a game that has any darkness. */
export function darkArms({ world }: Context): Arm[] {
  return world.rooms.some(({ dark }) => dark) ? [when('it is dark', say("It's too dark to find that."))] : [];
}

/** The answer for whichever thing `subject` holds: in the thing's own words if it has any. */
export function absentSteps(subject: string, { world, names }: Context): LogicStep[] {
  const own = world.things.flatMap(({ id, absent }) =>
    absent ? [when(`${subject} is ${quoted(names.of(id))}`, sayAuthors(absent))] : [],
  );
  return branch(own, [preventing(output(`"You don't see " + ${subject} + " here."`), 'no-invalid-item-branch')]);
}

/** The part that gives those answers for all the commands that can take any thing. */
export function notAtHandPart(context: Context): Part {
  const steps = branch(darkArms(context), absentSteps('thing', context));
  return { id: 'not_at_hand', title: 'When a thing is not at hand', parameters: ['thing'], steps };
}

/** Hands over to that part. */
export const CALL_NOT_AT_HAND = call('not_at_hand', 'thing');
