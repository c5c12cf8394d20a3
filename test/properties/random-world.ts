/** Generates small games for the property tests. Each uses a few of the format's features, drawn from all of them. */
import { Dice } from '../../bench/dice.js';
import { opposite } from '../../src/world/directions.js';
import type { CommandRule, Rule } from '../../src/world/rule.js';
import {
  EMPTY_WORLD,
  type Exit,
  type Menu,
  PLAYER,
  type Room,
  type Thing,
  thingStates,
  type Variable,
  type World,
} from '../../src/world/world.js';
import { withAdditions } from './random-additions.js';
import { RuleMaker } from './random-rules.js';

const COMPASS = ['north', 'east', 'south', 'west', 'up', 'down'];
const PLAIN = { aliases: [], tags: [], description: [] };

/** The game for a seed. It is valid, and may have any hole but an exit to an undefined room. */
export function randomWorld(seed: number): World {
  const dice = new Dice(seed);
  const roomIds = Array.from({ length: dice.roll(2, 6) }, (_, room) => `room${room}`);
  const fights = dice.chance(25);
  const scored = dice.chance(12);
  const things = randomThings(dice, roomIds, fights);
  const variables = randomVariables(dice, fights, scored);
  const speakers = things.filter(({ kind, monster }) => kind === 'character' && !monster);
  const menuIds = speakers.length > 0 && dice.chance(60) ? dice.sample(['chat', 'gossip'], dice.roll(1, 2)) : [];
  const maker = new RuleMaker(dice, { roomIds, things, menuIds, variables: [...variables, ...thingStates(things)] });

  const exits = randomExits(dice, roomIds, things, maker);
  const rooms = roomIds.map(
    (id): Room => ({
      id,
      name: id,
      description: [],
      exits: exits.get(id) ?? [],
      enter: dice.chance(20) ? maker.rules(1, 2) : [],
      ...(dice.chance(things.some(({ light }) => light) ? 40 : 4) && { dark: dice.chance(70) || maker.lightTest() }),
    }),
  );
  const world: World = {
    ...EMPTY_WORLD,
    title: `Game ${seed}`,
    starts: dice.sample(roomIds, dice.chance(25) ? 2 : 1),
    rooms,
    things: things.map((thing) => withDefeatRule(dice, thing, maker)),
    variables,
    rules: [...commandRules(dice, things, maker), ...speakers.flatMap((speaker) => topics(dice, speaker, maker))],
    everyTurn: dice.chance(30) ? maker.rules(1, 2) : [],
    menus: menuIds.map((id) => randomMenu(dice, id, dice.pick(speakers), maker)),
    allowDrop: dice.chance(20),
    scored,
    ...(fights && { player: { death: 'You die.' } }),
  };
  const whole = dice.chance(90) ? withWin(dice, world, maker) : world;
  const wild = dice.chance(25) ? withTwoNounWildcard(dice, whole, maker) : whole;
  return dice.chance(40) ? withAdditions(wild, dice) : wild;
}

/** Adds a wildcard whose words stop at some point in a command that takes two things. */
function withTwoNounWildcard(dice: Dice, world: World, maker: RuleMaker): World {
  const { things } = world;
  const pick = (fits: (thing: Thing) => unknown): string =>
    dice.pick(things.some(fits) && dice.chance(80) ? things.filter(fits) : things).id;
  const isInside = ({ place }: Thing): boolean => things.some(({ id }) => id === place);
  const words = dice.pick([
    ['get', pick(isInside), 'from', pick(({ holds }) => holds)],
    ['get', pick(isInside), 'from', pick(({ holds }) => holds)],
    ['put', pick(({ kind }) => kind === 'item'), dice.pick(['in', 'on']), pick(({ holds }) => holds)],
    ['unlock', pick(({ closure }) => closure), 'with', pick(({ unlocks }) => unlocks)],
    ['attack', pick(({ monster }) => monster), 'with', pick(Boolean)],
    ['give', pick(Boolean), 'to', pick(Boolean)],
  ]);
  const length = dice.pick([1, 1, 2, 3]);
  const opening = (count: number): string => words.slice(0, count).join(' ');
  const wildcard = {
    verb: opening(length),
    except: dice.chance(85) ? [opening(dice.roll(Math.max(3, length + 1), 4))] : [],
  };
  const rules = world.rules.toSpliced(dice.roll(0, world.rules.length), 0, { ...maker.rule(), commands: [], wildcard });
  return { ...world, rules };
}

/** The game for a seed, with the gem on a shelf at the start, and a wildcard that lets only "get gem from" through. */
export function shelvedWorld(seed: number): World {
  const dice = new Dice(-seed);
  const world = randomWorld(seed);
  const shelf: Thing = {
    ...PLAIN,
    id: 'shelf',
    name: 'shelf',
    kind: 'item',
    fixed: true,
    holds: 'on',
    place: world.starts[0],
  };
  const wildcard = { verb: dice.pick(['get', 'get gem']), except: [dice.pick(['get gem from', 'get gem from shelf'])] };
  return {
    ...world,
    things: [...world.things.map((thing) => (thing.id === 'gem' ? { ...thing, place: shelf.id } : thing)), shelf],
    rules: [{ commands: [], wildcard, effects: [{ kind: 'say', text: 'No.' }] }, ...world.rules],
  };
}

/** A game in which some of the rules, exits, rooms, things and variables allow the soft locks that they cause. */
export function withMeantParts(world: World, dice: Dice): World {
  const maybe = <Part>(part: Part): Part => (dice.chance(25) ? { ...part, allow: ['soft-lock'] } : part);
  return {
    ...world,
    rooms: world.rooms.map((room) => maybe({ ...room, exits: room.exits.map(maybe), enter: room.enter.map(maybe) })),
    things: world.things.map(maybe),
    variables: world.variables.map((variable) => (variable.id === 'score' ? variable : maybe(variable))),
    rules: world.rules.map(maybe),
    everyTurn: world.everyTurn.map(maybe),
    menus: world.menus.map((menu) => ({ ...menu, choices: menu.choices.map(maybe) })),
  };
}

/** Replaces the rules with a win by a command that a menu can take, and that works only once that menu has been opened. */
function withWinBehindMenu(dice: Dice, world: World): World {
  const porter: Thing = { ...PLAIN, id: 'porter', name: 'porter', kind: 'character', place: world.starts[0] };
  const win: CommandRule = {
    commands: [dice.pick(['1', 'say 1', 'reply hello'])],
    condition: { kind: 'compare', variable: 'told', is: '=', value: true },
    effects: [{ kind: 'win', text: 'You win.' }],
  };
  const menu: Menu = {
    id: 'lift',
    character: porter.id,
    greeting: [{ kind: 'set', variable: 'told', value: true }],
    choices: [{ text: 'Hello.', effects: [], ends: dice.chance(50) }],
  };
  return {
    ...world,
    things: [...world.things, porter],
    variables: [...world.variables, { id: 'told', show: false, kind: 'flag', start: false }],
    rooms: world.rooms.map((room) => ({ ...room, enter: [] })),
    rules: [win],
    everyTurn: [],
    menus: [...world.menus, menu],
  };
}

/** The game for a seed, with names, exits and commands that take each other's words. */
export function clashingWorld(seed: number): World {
  const dice = new Dice(-seed);
  const world = seed % 25 === 0 ? withWinBehindMenu(dice, randomWorld(seed)) : randomWorld(seed);
  const thing = (): string => dice.pick(world.things).id;
  const command = (): string =>
    dice.pick(['get gem', 'get gem', 'open box', 'wear cloak', 'talk to sage', `get ${thing()}`]);
  const name = (): string =>
    dice.pick(['gem', 'gem from box', 'gem in box', 'on lamp', 'gate with key', 'north', 'A', 'it']);
  const words = (): string => dice.pick(['1', '2', 'say 1', 'reply hello', '#31#', 'undo', 'quit']);
  const renamed = (room: Room): readonly Exit[] => {
    const direction = command();
    return room.exits.map((exit, at) => (at === 0 && dice.chance(25) ? { ...exit, direction } : exit));
  };
  const isFree = (text: string): boolean => ['cheer', 'pray', 'sing'].includes(text);
  return {
    ...world,
    rooms: world.rooms.map((room) => ({ ...room, exits: renamed(room) })),
    things: world.things.map((each) => (dice.chance(20) ? { ...each, name: name() } : each)),
    rules: world.rules.map((rule) => ({
      ...rule,
      commands: rule.commands.map((text) => (isFree(text) ? words() : text)),
    })),
    menus: world.menus.map((menu) => ({
      ...menu,
      choices: menu.choices.map((choice) =>
        dice.chance(20) ? { ...choice, text: `${choice.text} `.repeat(200) } : choice,
      ),
    })),
  };
}

function randomThings(dice: Dice, rooms: readonly string[], fights: boolean): Thing[] {
  const things: Thing[] = [];
  const add = (id: string, kind: Thing['kind'], more: Partial<Thing> = {}): void => {
    const holders = things.filter(({ holds }) => holds).map((holder) => holder.id);
    const oddPlaces = kind === 'item' && !more.fixed ? [PLAYER, undefined, ...holders, ...holders] : [undefined];
    const place = kind === 'door' ? undefined : dice.pick(dice.chance(75) ? rooms : oddPlaces);
    const tags = kind === 'item' && !more.fixed && dice.chance(50) ? ['shiny'] : [];
    things.push({ id, kind, name: id, aliases: [], tags, description: [], ...(place && { place }), ...more });
  };
  const closure = () => dice.pick(['open', 'closed', 'locked'] as const);
  const bonus = () => ({ health: dice.roll(-1, 3), attack: dice.roll(-1, 2), speed: dice.roll(-1, 1) });

  if (dice.chance(25))
    add('box', 'item', { holds: 'in', fixed: dice.chance(50), ...(dice.chance(70) && { closure: closure() }) });
  if (dice.chance(15))
    add('tray', 'item', { holds: 'on', fixed: dice.chance(50), ...(dice.chance(50) && { accepts: ['gem'] }) });
  if (dice.chance(25)) add('gate', 'door', { closure: closure() });
  const locks = things.filter((thing) => thing.closure).map(({ id }) => id);
  if (locks.length > 0 && dice.chance(80)) add('key', 'item', { unlocks: locks });
  if (dice.chance(20)) add('lamp', 'item', { light: dice.pick(['always', 'on', 'off'] as const) });
  if (dice.chance(20)) {
    add('cloak', 'item', {
      wearable: true,
      ...(dice.chance(30) && { place: PLAYER, worn: true }),
      ...(fights && { bonus: bonus() }),
    });
  }
  add('gem', 'item', { tags: ['shiny'], ...(fights && dice.chance(60) && { bonus: bonus() }) });
  if (things.length < 4 && dice.chance(60)) add('coin', 'item');
  if (dice.chance(30)) add('sage', 'character');
  if (fights) add('troll', 'character', { monster: randomMonster(dice) });
  return things;
}

function randomMonster(dice: Dice): Thing['monster'] {
  const clonable = dice.chance(50);
  return {
    // A monster clones with 2 health or more, and less than a quarter.
    health: clonable ? dice.roll(9, 14) : dice.roll(1, 5),
    attack: dice.roll(0, 2),
    speed: dice.roll(0, 3),
    speedDamage: dice.roll(0, 1),
    clonable,
    loot: dice.chance(50) ? ['gem'] : [],
    bars: dice.sample(COMPASS, dice.roll(0, 4)),
  };
}

function withDefeatRule(dice: Dice, thing: Thing, maker: RuleMaker): Thing {
  return thing.monster && dice.chance(40) ? { ...thing, monster: { ...thing.monster, defeated: maker.rule() } } : thing;
}

function randomVariables(dice: Dice, fights: boolean, scored: boolean): Variable[] {
  const number = (id: string, start: number, min: number, max: number): Variable => ({
    ...{ id, show: false, kind: 'number' },
    ...{ start, min, max },
  });
  const widest = dice.chance(30) ? 1_000_000_000 : 8;
  const maybe = (percent: number, variable: Variable): Variable[] => (dice.chance(percent) ? [variable] : []);
  return [
    ...maybe(50, { id: 'flag', show: false, kind: 'flag', start: dice.chance(30) }),
    ...maybe(35, number('count', dice.roll(-1, 1), -1, dice.roll(1, 4))),
    ...maybe(6, number('gold', 999_999_998, 999_999_800, 1_000_000_000)),
    ...maybe(20, { id: 'mood', show: false, kind: 'word', start: 'calm', values: ['calm', 'glad', 'cross'] }),
    ...(scored ? [number('score', 0, 0, 3)] : []),
    ...(fights ? [number('health', dice.roll(3, 8), 0, widest), number('attack', dice.roll(1, 4), 0, 4)] : []),
    ...(fights ? [number('speed', 2, 0, 2)] : []),
  ];
}

/** Joins each room to an earlier one, mostly both ways, and then adds an exit or two. */
function randomExits(dice: Dice, rooms: readonly string[], things: readonly Thing[], maker: RuleMaker) {
  const exits = new Map(rooms.map((room): [string, Exit[]] => [room, []]));
  const isFree = (room: string, direction?: string) => !exits.get(room)?.some((exit) => exit.direction === direction);
  const doors = things.filter(({ kind }) => kind === 'door').map(({ id }) => id);
  const pairs = [
    ...rooms.slice(1).map((room, at) => [dice.pick(rooms.slice(0, at + 1)), room]),
    ...Array.from({ length: dice.roll(0, 2) }, () => [dice.pick(rooms), dice.pick(rooms)]),
  ] as [string, string][];
  for (const [from, to] of pairs) {
    const free = COMPASS.filter((direction) => isFree(from, direction) && isFree(to, opposite(direction)));
    if (free.length === 0) continue;
    const direction = dice.pick(free);
    const door = doors.pop();
    const extras = () => ({ ...(door && { door }), ...(dice.chance(15) && { condition: maker.condition() }) });
    exits.get(from)?.push({ direction, to, ...extras() });
    if (dice.chance(85)) exits.get(to)?.push({ direction: opposite(direction) as string, to: from, ...extras() });
  }
  return exits;
}

function commandRules(dice: Dice, things: readonly Thing[], maker: RuleMaker): CommandRule[] {
  const thing = (): string => dice.pick(things).id;
  const commands = [
    () => dice.pick(['pray', 'sing', 'wait', `go ${dice.pick(COMPASS)}`]),
    () => `${dice.pick(['rub', 'get', 'drop', 'open', 'attack', 'examine', 'unlock', 'talk to'])} ${thing()}`,
    () => `${dice.pick(['rub', 'push'])} ${thing()}`,
    () => dice.pick([`give ${thing()} to ${thing()}`, `show ${thing()} to ${thing()}`, `put ${thing()} in ${thing()}`]),
  ];
  const wildcard = () => ({
    ...(dice.chance(50) && { verb: dice.pick(['get', 'go', 'rub', 'put', 'attack', 'give']) }),
    except: dice.sample(['go', 'get', 'wait', 'pray', `go ${dice.pick(COMPASS)}`, `get ${thing()}`], dice.roll(0, 3)),
  });
  return maker
    .rules(0, 4)
    .map((rule) =>
      dice.chance(12)
        ? { ...rule, commands: [], wildcard: wildcard(), condition: rule.condition ?? maker.condition() }
        : { ...rule, commands: [dice.pick(commands)()] },
    );
}

function topics(dice: Dice, { id }: Thing, maker: RuleMaker): CommandRule[] {
  return maker.rules(0, 2).map((rule) => {
    const about = dice.pick(['weather', 'gem']);
    return { ...rule, commands: [`ask ${id} about ${about}`], topic: { character: id, about } };
  });
}

function randomMenu(dice: Dice, id: string, { id: character }: Thing, maker: RuleMaker): Menu {
  const texts = dice.sample(['Hello.', 'Who are you?', 'Help me.'], 3);
  return {
    id,
    character,
    greeting: dice.chance(30) ? maker.plainEffects() : [],
    choices: maker.rules(1, 3).map((rule, at) => ({ ...rule, text: texts[at] as string, ends: dice.chance(30) })),
  };
}

/** Puts a win where authors put one: on entering a room, on a command, or on any turn. */
function withWin(dice: Dice, world: World, maker: RuleMaker): World {
  const condition = dice.chance(40) ? { kind: 'has' as const, item: 'gem' } : maker.condition();
  const win: Rule = { condition, effects: [{ kind: 'win', text: 'You win.' }] };
  const goal = dice.pick(world.rooms);
  const inGoal: Rule = { ...win, condition: { kind: 'and', operands: [{ kind: 'at', room: goal.id }, condition] } };
  return dice.pick([
    { ...world, rooms: world.rooms.map((room) => (room === goal ? { ...room, enter: [win, ...room.enter] } : room)) },
    { ...world, rules: [{ ...inGoal, commands: ['cheer'] }, ...world.rules] },
    { ...world, everyTurn: [...world.everyTurn, dice.pick([win, inGoal])] },
  ]);
}
