/** A tiny Python game for tests to vary, and short ways to look at what was read from one. */
import { runForMap } from '../src/check/program/map/run.js';

/** A sound game: two items, and a villain in the Den. */
export const GAME = `rooms = {
    'Hall': {'North': 'Attic', 'East': 'Shed'},
    'Attic': {'South': 'Hall', 'item': 'Old Lamp'},
    'Shed': {'West': 'Hall', 'East': 'Den', 'item': 'Rope'},
    'Den': {'West': 'Shed', 'item': 'Troll'},
}
room = 'Hall'
bag = []
while True:
    print('You are in the', room, rooms[room].get('item'), bag)
    if room == 'Den':
        if len(bag) == 2:
            print('You win!')
        else:
            print('You lose.')
        break
    verb, _, noun = input('> ').title().partition(' ')
    if verb == 'Go' and noun in rooms[room]:
        room = rooms[room][noun]
    elif verb == 'Get' and noun == rooms[room].get('item'):
        bag.append(rooms[room].pop('item'))
    else:
        print('No.')
`;

/** The map of `GAME`, as `mapOf` writes it. */
export const MAP = [
  'Hall: north Attic, east Shed',
  'Attic: south Hall + Old Lamp',
  'Shed: west Hall, east Den + Rope',
  'Den: west Shed',
];

/** `GAME` with each text replaced by the one after it. A text that is not there is a mistake in the test. */
export function varied(...swaps: string[]): string {
  let text = GAME;
  for (let place = 0; place < swaps.length; place += 2) {
    const [old = '', replacement = ''] = swaps.slice(place);
    if (!text.includes(old)) throw new Error(`the game has no ${old}`);
    text = text.replaceAll(old, replacement);
  }
  return text;
}

/** The draft that running a text gives. */
export function draftOf(text: string, mostTurns = 4000) {
  let turns = 0;
  return runForMap({ file: 'game.py', text }, { shouldStop: () => ++turns > mostTurns }).draft;
}

/** One line for each room: its exits, with what they need in brackets, and its items after a plus. */
export function mapOf(text: string): string[] {
  return draftOf(text).rooms.map(({ name, exits, items }) => {
    const ways = exits.map(({ direction, to, needs }) => `${direction} ${to ?? '(ends)'}${needs ? ` [${needs}]` : ''}`);
    return `${name}: ${ways.join(', ')}${items.map((item) => ` + ${item.name}`).join('')}`.trim();
  });
}

/** Start, villain, count and win in one line. A guess has a question mark, as has a map that may be incomplete. */
export function rulesOf(text: string): string {
  const { start, villain, needed, win, mapIsComplete } = draftOf(text);
  const kind = win && { ...win, value: win.value.kind };
  const facts = [start, villain, needed, kind].map((fact) => (fact ? `${fact.value}${fact.sure ? '' : '?'}` : '-'));
  return facts.join(', ') + (mapIsComplete ? '' : ', map?');
}

/** Each fault as "code:line". */
export function faultsOf(text: string): string[] {
  return draftOf(text).faults.map(({ code, line }) => `${code}:${line}`);
}
