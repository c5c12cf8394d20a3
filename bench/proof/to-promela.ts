/**
 * Writes a generated game as a model for the SPIN model checker. A turn is one indivisible step and
 * an ending is no step at all, so SPIN stores exactly the states that `check` counts.
 */
import { type Barrier, type Design, FULL_HEALTH, MEAL, type Way } from './families.js';

/** The model's text. */
export function toPromela(design: Design): string {
  const { size, ways, treasures, keys, coins, meals } = design;
  const items = [...named('treasure', treasures), ...named('key', keys), ...named('meal', meals)];
  const flags = ['coin', 'paid', 'eaten', 'slain'].flatMap((kind) => named(kind, coins).map(([name]) => name));
  const turns = [
    ...ways.map((way) => move(design, way)),
    ...items.flatMap(([item, room]) =>
      size.allowDrop ? getAndDrop(item) : [`room == ${room} && !${item}_held -> ${item}_held = 1`],
    ),
    ...perilTurns(design),
  ];
  return [
    `${size.rooms > 255 ? 'short' : 'byte'} room = ${design.start};`,
    ...items.map(([item]) => `bit ${item}_held;`),
    ...(size.allowDrop ? items.map(([item, room]) => `short ${item}_in = ${room};`) : []),
    ...(size.perils ? [`byte health = ${FULL_HEALTH};`, 'byte coins;', ...flags.map((flag) => `bit ${flag};`)] : []),
    'active proctype player() {',
    'end: do',
    ...turns.map((turn) => `  :: d_step { ${turn} }`),
    '  od',
    '}',
    '',
  ].join('\n');
}

function named(kind: string, rooms: readonly number[]): [name: string, room: number][] {
  return rooms.map((room, number) => [`${kind}${number}`, room]);
}

function move({ goal, treasures }: Design, { from, to, barrier }: Way): string {
  const hasAll = named('treasure', treasures).map(([item]) => `${item}_held`);
  const tests = [`room == ${from}`, barrier && isOpen(barrier), to === goal && `!(${hasAll.join(' && ')})`];
  return `${tests.filter(Boolean).join(' && ')} -> room = ${to}`;
}

function isOpen({ kind, number }: Barrier): string {
  return { key: `key${number}_held`, toll: `paid${number}`, monster: `slain${number}` }[kind];
}

function getAndDrop(item: string): string[] {
  return [
    `!${item}_held && ${item}_in == room -> ${item}_held = 1; ${item}_in = 0`,
    `${item}_held -> ${item}_held = 0; ${item}_in = room`,
  ];
}

function perilTurns({ coins, tolls, meals, monsters }: Design): string[] {
  const healed = `(health + ${MEAL} > ${FULL_HEALTH} -> ${FULL_HEALTH} : health + ${MEAL})`;
  return [
    ...coins.map((room, n) => `room == ${room} && !coin${n} -> coin${n} = 1; coins++`),
    ...tolls.map((room, n) => `room == ${room} && coins >= 1 && !paid${n} -> paid${n} = 1; coins--`),
    ...meals.map((_, n) => `meal${n}_held && !eaten${n} -> eaten${n} = 1; health = ${healed}`),
    ...monsters.map(
      ({ room, damage }, n) =>
        `room == ${room} && !slain${n} && health > ${damage} -> slain${n} = 1; health = health - ${damage}`,
    ),
  ];
}
