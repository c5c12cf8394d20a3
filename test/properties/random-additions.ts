/**
 * Adds the short forms of the format to a random game: a carry limit, a route, hidden exits, a rule
 * for any thing, and the conditions and effects that came with them.
 */
import type { Dice } from '../../bench/dice.js';
import { type Condition, not } from '../../src/world/condition.js';
import { withRoutes } from '../../src/world/route.js';
import type { CommandRule, Effect } from '../../src/world/rule.js';
import { type Exit, isPortable, PLAYER, type Thing, thingStates, type World } from '../../src/world/world.js';

/** The game with some of them. */
export function withAdditions(plain: World, dice: Dice): World {
  const rooms = plain.rooms.map(({ id }) => id);
  const walking = (thing: Thing): Thing =>
    thing.kind === 'character' && dice.chance(60)
      ? { ...thing, route: [...dice.sample(rooms, 2), ...dice.sample(rooms, dice.roll(0, 2))] }
      : thing;
  const hiding = (exit: Exit): Exit =>
    dice.chance(exit.condition ? 60 : 10)
      ? { ...exit, condition: exit.condition ?? test(plain, dice), hidden: true }
      : exit;
  const commands = ['hum', 'clap', 'bow'].map(
    (command): CommandRule => ({
      commands: [command],
      ...(dice.chance(80) && { condition: test(plain, dice) }),
      effects: [effect(plain, dice)],
    }),
  );
  return withRoutes({
    ...plain,
    ...(dice.chance(50) && { carryLimit: dice.pick([1, 1, 2]), allowDrop: plain.allowDrop || dice.chance(50) }),
    things: plain.things.map(walking),
    rooms: plain.rooms.map((room) => ({ ...room, exits: room.exits.map(hiding) })),
    rules: [
      ...dice.sample(commands, dice.roll(1, 3)),
      ...(dice.chance(30) ? forAnyItem(plain, dice) : []),
      ...plain.rules,
    ],
  });
}

function test({ rooms, things, variables }: World, dice: Dice): Condition {
  const all = [...variables, ...thingStates(things)].filter((each) => each.kind !== 'number' || each.max < 100);
  const pairs = all.flatMap((one) =>
    all.flatMap((other) => (one !== other && one.kind === other.kind ? [{ one, other }] : [])),
  );
  const place = dice.pick([PLAYER, ...rooms.map(({ id }) => id)]);
  const shiny = things.filter(({ tags }) => tags.includes('shiny'));
  const tests: Condition[] = [
    { kind: 'visited', room: dice.pick(rooms).id },
    {
      kind: 'and',
      operands: shiny.map(({ id }) => ({ kind: 'in', thing: id, place })),
      written: `all shiny in ${place}`,
    },
    ...dice.sample(pairs, Math.min(2, pairs.length)).map(({ one, other }): Condition => {
      const is = dice.pick(
        one.kind === 'number' ? (['=', '!=', '<', '<=', '>', '>='] as const) : (['=', '!='] as const),
      );
      return { kind: 'versus', variable: one.id, is, other: other.id };
    }),
  ];
  return dice.chance(30) ? not(dice.pick(tests)) : dice.pick(tests);
}

function effect({ things }: World, dice: Dice): Effect {
  const movable = things.filter(({ kind }) => kind !== 'door').map(({ id }) => id);
  const [thing = 'gem', other] = dice.sample(movable, Math.min(2, movable.length));
  if (dice.chance(15)) return { kind: 'win', text: 'You win.' };
  return other !== undefined && dice.chance(60) ? { kind: 'swap', things: [thing, other] } : { kind: 'bring', thing };
}

/** The copies of `{ command: burn {thing}, if: has {thing}, do: { remove: {thing} } }`, which may share a `once`. */
function forAnyItem({ things }: World, dice: Dice): CommandRule[] {
  const once = dice.chance(50) && { once: true, id: 'burnt' };
  return things.filter(isPortable).map(({ id }, index) => ({
    commands: [`burn ${id}`],
    condition: { kind: 'has', item: id },
    effects: [{ kind: 'remove', thing: id }],
    forThing: id,
    ...once,
    ...(index === 0 && { template: { pairs: [['command', 'burn {thing}']] } }),
  }));
}
