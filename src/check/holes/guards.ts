/** Where no way back can be added, a soft lock is mended by a condition that keeps the player from acting too soon. */
import { type Condition, conditionText } from '../../world/condition.js';
import type { CommandRule } from '../../world/rule.js';
import type { Exit, Room, World } from '../../world/world.js';
import { changeExit } from '../edit.js';
import type { Inquiry } from '../inquiry.js';
import { pointMark } from '../mend.js';
import type { PointOfNoReturn } from '../search.js';
import { quote } from '../words.js';
import type { Hole } from './hole.js';
import type { Loss } from './loss.js';

/** How many of the things still to be done are tried as the condition. */
const MOST_TRIES = 3;

/** Nobody wants to write a condition that names more items than this. */
const MOST_ITEMS = 12;

/** Something that can be given a condition. */
interface Guardable {
  readonly name: string;
  readonly condition: Condition | undefined;
  readonly guarded: (condition: Condition) => World;
}

/** A condition for the exit or the rule behind some points of no return. A mere guess is offered only once it is checked. */
export function guardFix(
  inquiry: Inquiry,
  [point, ...others]: readonly [PointOfNoReturn, ...PointOfNoReturn[]],
  culprit: Exit | CommandRule,
  loss: Loss,
): Pick<Hole, 'fix' | 'checked'> | undefined {
  const { game, mender } = inquiry;
  const target = guardable(game.world, point, culprit);
  const items = loss.leftBehind.map(({ id }): Condition => ({ kind: 'has', item: id }));
  const isEverything = items.length > 2 && items.length === game.collections.get('')?.length;
  const likely: Condition[][] = [isEverything ? [{ kind: 'has-all' } as const] : items].filter(
    ({ length }) => length > 0 && length <= MOST_ITEMS,
  );
  for (const tests of [...likely, ...loss.stillToDo.slice(0, MOST_TRIES).map((test) => [test])]) {
    const operands = [...conjunctsOf(target.condition), ...tests];
    const condition: Condition = operands.length === 1 ? (operands[0] as Condition) : { kind: 'and', operands };
    const added = tests.map(conditionText).join(' and ');
    const fix = target.condition
      ? `add "and ${added}" to the condition of ${target.name}${target.condition.kind === 'or' ? ', with brackets round the rest' : ''}`
      : `add "if: ${added}" to ${target.name}`;
    const trial = mender.tryWorld(fix, () => target.guarded(condition));
    const offer = mender.wordFix(
      fix,
      trial,
      pointMark(inquiry, point),
      others.map((other) => pointMark(inquiry, other)),
    );
    if (offer && (offer.checked || likely.includes(tests))) return offer;
  }
  return undefined;
}

function guardable(world: World, point: PointOfNoReturn, culprit: Exit | CommandRule): Guardable {
  const { id } = world.rooms[point.room] as Room;
  if ('direction' in culprit) {
    return {
      name: `the ${culprit.direction} exit of ${id}`,
      condition: culprit.condition,
      guarded: (condition) => changeExit(world, id, culprit.direction, { condition }),
    };
  }
  return {
    name: `the rule for ${quote(point.action.text)}${culprit.at ? ` on line ${culprit.at.line}` : ''}`,
    condition: culprit.condition,
    guarded: (condition) => ({
      ...world,
      rules: world.rules.map((rule) => (rule === culprit ? { ...rule, condition } : rule)),
    }),
  };
}

function conjunctsOf(condition: Condition | undefined): readonly Condition[] {
  if (condition === undefined) return [];
  return condition.kind === 'and' ? condition.operands : [condition];
}
