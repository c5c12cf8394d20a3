/** Random lines of the kinds that the parser reads loosely, made from its own words and from a game's. */
import type { Dice } from '../../bench/dice.js';
import { STOCK_ANSWERS, VERBS_ALIKE } from '../../src/engine/parser/words.js';
import type { World } from '../../src/world/world.js';

const VERBS = [...VERBS_ALIKE.keys(), ...STOCK_ANSWERS.flatMap(([, verbs]) => [...verbs])];
const BUILT_IN = [
  'get',
  'drop',
  'use',
  'put',
  'open',
  'close',
  'unlock',
  'wear',
  'turn on',
  'give',
  'attack',
  'talk to',
];
const PREPOSITIONS = ['on', 'in', 'with', 'to', 'from', 'under', 'about', 'and', ',', ''];

/** One command, or now and then a chain. `near` holds the names of the things at hand. */
export function looseLine(world: World, near: readonly string[], dice: Dice): string {
  const thing = (): string =>
    dice.pick(near.length > 0 && dice.chance(90) ? near : ['it', 'them', ...world.things.map(({ name }) => name)]);
  const rule = (): string => dice.pick(['wait', ...world.rules.flatMap(({ commands }) => commands)]);
  const verb = (): string => dice.pick([dice.pick(VERBS), dice.pick(BUILT_IN), rule().replace(/ .*/, '')]);
  const room = dice.pick(world.rooms);
  const command = (): string =>
    dice.pick([
      () => `${verb()} ${thing()}`,
      () => `${verb()} ${thing()} ${dice.pick(PREPOSITIONS)} ${thing()}`,
      () => `${dice.pick(BUILT_IN)} all ${dice.pick(['', `but ${thing()}`, `in ${thing()}`])}`,
      () => `get ${thing()} and ${thing()}`,
      () => `use ${thing()}`,
      () => rule().replace(/^\S+/, verb()),
      () => `${dice.pick(['go to', 'enter'])} ${room.name}`,
      () => dice.pick(['go back', 'climb', 'leave', 'again', '1', `oops ${thing()}`, thing(), verb()]),
      () => dice.pick(['n', 's', 'e', 'w', ...room.exits.map(({ direction }) => direction)]),
      rule,
    ])();
  return dice.chance(20) ? `${command()}${dice.pick(['. ', ' then ', ', '])}${command()}` : command();
}
