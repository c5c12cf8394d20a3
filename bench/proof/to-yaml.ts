/** Writes a generated game as a game file. */
import { stringify } from 'yaml';
import { type Barrier, type Design, FULL_HEALTH, MEAL } from './families.js';

/** The game file's text. */
export function toYaml(design: Design): string {
  const { size, treasures, keys, coins, tolls, meals, monsters } = design;
  const placed = (kind: string, rooms: readonly number[], more = {}) =>
    Object.fromEntries(rooms.map((room, number) => [`${kind}${number}`, { in: `room${room}`, ...more }]));
  const perils = {
    vars: {
      health: { start: FULL_HEALTH, min: 0, max: FULL_HEALTH },
      coins: { start: 0, min: 0, max: coins.length },
      ...Object.fromEntries(tolls.map((_, number) => [`paid${number}`, false])),
    },
    characters: {
      ...placed('keeper', tolls),
      ...placed(
        'monster',
        monsters.map(({ room }) => room),
      ),
    },
    rules: rulesOf(design),
  };
  const game = {
    format: 1,
    title: 'A generated game',
    start: `room${design.start}`,
    allowDrop: size.allowDrop,
    rooms: Object.fromEntries(Array.from({ length: size.rooms }, (_, room) => [`room${room}`, roomOf(design, room)])),
    items: {
      ...placed('treasure', treasures, { tags: ['treasure'] }),
      ...placed('key', keys),
      ...placed('coin', coins),
      ...placed('meal', meals),
    },
    ...(size.perils && perils),
  };
  return stringify(game, { aliasDuplicateObjects: false });
}

function roomOf(design: Design, room: number): object {
  const exits = design.ways
    .filter(({ from }) => from === room)
    .map(({ direction, to, barrier, oneWay }) => [
      direction,
      barrier || oneWay ? { to: `room${to}`, if: barrier && isOpen(design, barrier), oneWay } : `room${to}`,
    ]);
  const win = [{ if: 'has all treasure', do: [{ win: 'You have them all.' }] }];
  return { exits: Object.fromEntries(exits), enter: room === design.goal ? win : undefined };
}

function isOpen({ monsters }: Design, { kind, number }: Barrier): string {
  if (kind === 'key') return `has key${number}`;
  return kind === 'toll' ? `paid${number}` : `not monster${number} in room${monsters[number]?.room}`;
}

function rulesOf({ coins, tolls, meals, monsters }: Design): object[] {
  return [
    ...coins.map((_, number) => ({
      command: `get coin${number}`,
      do: [{ remove: `coin${number}` }, { add: { coins: 1 } }],
    })),
    ...tolls.map((_, number) => ({
      command: `pay keeper${number}`,
      if: `coins >= 1 and not paid${number}`,
      do: [{ add: { coins: -1 } }, { set: { [`paid${number}`]: true } }],
    })),
    ...meals.map((_, number) => ({
      command: `eat meal${number}`,
      if: `has meal${number}`,
      do: [{ remove: `meal${number}` }, { add: { health: MEAL } }],
    })),
    ...monsters.flatMap(({ damage }, number) => [
      {
        command: `attack monster${number}`,
        if: `health > ${damage}`,
        do: [{ remove: `monster${number}` }, { add: { health: -damage } }],
      },
      { command: `attack monster${number}`, do: [{ lose: 'It is too strong for you.' }] },
    ]),
  ];
}
