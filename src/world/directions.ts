/** The standard directions: their short forms and their opposites. */

const TABLE = [
  ['north', 'n', 'south'],
  ['south', 's', 'north'],
  ['east', 'e', 'west'],
  ['west', 'w', 'east'],
  ['northeast', 'ne', 'southwest'],
  ['northwest', 'nw', 'southeast'],
  ['southeast', 'se', 'northwest'],
  ['southwest', 'sw', 'northeast'],
  ['up', 'u', 'down'],
  ['down', 'd', 'up'],
  ['in', 'inside', 'out'],
  ['out', 'outside', 'in'],
] as const;

/** The compass points, up, down, in and out. An exit may also be any other word. */
export const DIRECTIONS: readonly string[] = TABLE.map(([name]) => name);

const OPPOSITES = new Map<string, string>(TABLE.map(([name, , opposite]) => [name, opposite]));
const SPELLINGS = new Map<string, string>(
  TABLE.flatMap(([name, short]) => [
    [name, name],
    [short, name],
  ]),
);

/** The standard direction that `word` spells ("N", "North-East"), or undefined for any other word. */
export function standardDirection(word: string): string | undefined {
  return SPELLINGS.get(word.toLowerCase().replace(/(?<=^(?:north|south))[-_ ](?=east|west)/, ''));
}

/** The direction that leads back, or undefined for a named exit such as "ladder". */
export function opposite(direction: string): string | undefined {
  return OPPOSITES.get(direction);
}
