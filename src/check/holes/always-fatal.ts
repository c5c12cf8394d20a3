/** Tells a command that always loses the win from one that only does so at the wrong moment. */

import type { Condition } from '../../world/condition.js';
import type { Effect, Rule } from '../../world/rule.js';
import { type Exit, PLAYER, type Room, type World } from '../../world/world.js';
import type { Inquiry } from '../inquiry.js';
import { LOSE, rewriteEffects, WIN } from '../probe.js';
import type { PointOfNoReturn } from '../search.js';

const FLAG = 'roomwright done';
const RAISE: Effect = { kind: 'set', variable: FLAG, value: true };
const IS_RAISED: Condition = { kind: 'compare', variable: FLAG, is: '=', value: true };

/**
 * Whether it is proved that no play wins after this command. The command is made to raise a flag,
 * and only a win with the flag raised counts: if that game cannot be won, the answer is yes.
 */
export function isAlwaysFatal({ game, searcher }: Inquiry, point: PointOfNoReturn, exit: Exit | undefined): boolean {
  const flagged = withFlag(game.world, point, exit);
  if (!flagged) return false;
  // A reset after the command would make a win possible again, and would lower the flag.
  const probed = rewriteEffects(flagged, (effect) =>
    effect.kind === 'win' || effect.kind === 'reset'
      ? { kind: 'if', condition: IS_RAISED, whenTrue: [WIN], whenFalse: [effect.kind === 'win' ? LOSE : effect] }
      : effect,
  );
  const variables = [...probed.variables, { id: FLAG, kind: 'flag', start: false, show: false } as const];
  const found = searcher.proveIfCheap('explaining', { ...probed, variables })?.found;
  return found?.origins.every(({ winnable }) => winnable === false) ?? false;
}

/** The world in which the command raises the flag, if it has just one meaning to add that to. */
function withFlag(world: World, { room, action }: PointOfNoReturn, exit: Exit | undefined): World | undefined {
  const [only, other] = action.rules;
  if (only && !other && !action.hasMeaning && !only.wildcard) {
    const raising = <Kind extends Rule>(rule: Kind): Kind => ({ ...rule, effects: [RAISE, ...rule.effects] });
    return { ...world, rules: world.rules.map((rule) => (rule === only ? raising(rule) : rule)) };
  }
  if (!exit || only || exit.door !== undefined) return undefined;
  const here: Condition = { kind: 'at', room: (world.rooms[room] as Room).id };
  const condition: Condition = exit.condition ? { kind: 'and', operands: [here, exit.condition] } : here;
  const effects: Effect[] = [RAISE, { kind: 'move', thing: PLAYER, place: exit.to }];
  return { ...world, rules: [{ commands: [action.text], condition, effects }, ...world.rules] };
}
