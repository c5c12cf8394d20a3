/** Games that are within the limits of a file, and each huge in one way. A proof of one may give up, but only on time. */

function times(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join('\n');
}

function game(...parts: string[]): string {
  const start = parts.some((part) => part.startsWith('start:')) ? '' : 'start: r0\n';
  return `format: 1\n${start}${parts.join('\n')}\n`;
}

/** A row of rooms. The last one wins. */
function corridor(count: number, extra: (index: number) => string = () => ''): string {
  const exits = (index: number): string =>
    [index < count - 1 && `east: r${index + 1}`, index > 0 && `west: r${index - 1}`].filter(Boolean).join(', ');
  const win = (index: number): string => (index === count - 1 ? ', enter: [{ do: { win: Done. } }]' : '');
  return `rooms:\n${times(count, (index) => `  r${index}: { exits: { ${exits(index)} }${win(index)}${extra(index)} }`)}`;
}

const list = (key: string, count: number, entry: (index: number) => string): string =>
  `${key}:\n${times(count, (index) => `  ${entry(index)}`)}`;
const starts = (count: number): string => `start: [${Array.from({ length: count }, (_, index) => `r${index}`)}]`;
const items = (count: number, keys = ''): string => list('items', count, (at) => `i${at}: { in: r0${keys} }`);
const WIN = 'rules: [{ command: finish, do: { win: Done. } }]';

/** The text of each game, by what is huge in it. */
export const OVERSIZED_GAMES: Readonly<Record<string, () => string>> = {
  '1,500 containers with an item each': () =>
    game(
      corridor(3),
      list('items', 1500, (at) => `b${at}: { in: r0, container: true }\n  i${at}: { in: b${at} }`),
    ),
  '10,000 containers with an item each': () =>
    game(
      corridor(3),
      list('items', 10_000, (at) => `b${at}: { in: r0, container: true }\n  i${at}: { in: b${at} }`),
    ),
  '6,000 rooms with 6,000 rules': () =>
    game(
      corridor(6000),
      list('rules', 6000, (at) => `- { command: w${at}, say: Hm. }`),
    ),
  '10,000 start rooms': () => game(starts(10_000), corridor(10_000)),
  '10,000 start rooms and 10,000 items': () => game(starts(10_000), corridor(10_000), items(10_000)),
  '10,000 start rooms with no exits': () =>
    game(
      starts(10_000),
      list('rooms', 10_000, (at) => `r${at}: {}`),
      'rules: [{ command: finish, if: at r0, do: { win: Done. } }]',
    ),
  '20,000 items': () => game(corridor(3), items(20_000)),
  '20,000 rooms and 20,000 items': () =>
    game(
      corridor(20_000),
      list('items', 20_000, (at) => `i${at}: { in: r${at} }`),
    ),
  '10,000 garments in 10,000 rooms': () => game(corridor(10_000), items(10_000, ', wearable: true')),
  '1,400 items to drop in 1,400 rooms': () => game('allowDrop: true', corridor(1400), items(1400)),
  '10,000 items of one name': () =>
    game(
      corridor(3),
      items(10_000, ', name: coin'),
      list('rules', 2000, (at) => `- { command: w${at} coin on coin, say: Hm. }`),
    ),
  '2,000 wildcards and 5,000 items': () =>
    game(
      corridor(3),
      items(5000),
      list('rules', 2000, (at) => `- { any: w${at}, say: Hm. }`),
    ),
  '20,000 rooms that nothing leads to': () =>
    game(
      list('rooms', 20_000, (at) => `r${at}: {}`),
      WIN,
    ),
  '20,000 exits with no way back': () =>
    game(
      list('rooms', 20_000, (at) => `r${at}: { exits: { east: r${(at + 1) % 20_000} } }`),
      WIN,
    ),
  '20,000 exits to nowhere': () =>
    game(
      list('rooms', 20_000, (at) => `r${at}: { exits: { east: x${at} } }`),
      WIN,
    ),
  '10,000 dead ends': () =>
    game(
      `rooms:\n  r0:\n    exits:\n${times(10_000, (at) => `      w${at}: d${at}`)}\n${times(10_000, (at) => `  d${at}: {}`)}`,
      'rules: [{ command: finish, if: at r0, do: { win: Done. } }]',
    ),
  '10,000 rules that never run': () =>
    game(
      corridor(3),
      list('vars', 10_000, (at) => `v${at}: false`),
      list('rules', 10_000, (at) => `- { command: w${at}, if: v${at}, do: { set: { v${(at + 1) % 10_000}: true } } }`),
    ),
  '10,000 rules for one command': () =>
    game(
      corridor(3),
      list(
        'rules',
        10_000,
        (at) => `- { command: jump, once: true, id: j${at}${at > 0 ? `, if: done j${at - 1}` : ''}, say: Hm. }`,
      ),
    ),
  '10,000 rules for every turn': () =>
    game(
      corridor(10_000),
      list('everyTurn', 10_000, (at) => `- { if: at r${at}, say: Hm. }`),
    ),
  '5,000 menus': () =>
    game(
      corridor(5000),
      list('characters', 5000, (at) => `c${at}: { in: r${at} }`),
      list('menus', 5000, (at) => `m${at}: { with: c${at}, choices: [{ text: Bye ${at}., ends: true }] }`),
    ),
  '5,000 lamps in 5,000 dark rooms': () =>
    game(
      corridor(5000, () => ', dark: true'),
      items(5000, ', light: off'),
    ),
  '5,000 chests with a key each': () =>
    game(
      corridor(3),
      list(
        'items',
        5000,
        (at) => `b${at}: { in: r0, fixed: true, lid: locked, accepts: k${at} }\n  k${at}: { in: r0, unlocks: b${at} }`,
      ),
    ),
  '5,000 tags that are counted': () =>
    game(
      corridor(3),
      list('items', 5000, (at) => `i${at}: { in: r0, tags: t${at} }`),
      list('rules', 5000, (at) => `- { command: w${at}, if: carrying t${at} > 0, say: Hm. }`),
    ),
  '5,000 monsters': () =>
    game(
      'player: { health: 9 }',
      corridor(5000),
      list('characters', 5000, (at) => `c${at}: { in: r${at}, health: 1, bars: east }`),
    ),
};
