/** Working games, each with one slip put in. Whatever `check` says of a mutant, CPython must bear out. */
import { describe, expect, test } from 'vitest';
import { checkProgram } from '../../src/check/program/report.js';
import { readSource } from '../../src/read/source.js';
import { flatFindings } from '../../src/world/finding.js';
import { hasCPython, inMachine, playedInCPython } from './cpython.js';

/** Every game prints this when it is won, and no slip touches it. */
const WON = 'You win';
/** One mutant in this many is checked. */
const STRIDE = Number(process.env.STRIDE ?? 4);
const MOST_TURNS = 6000;

const GAMES = {
  'a table of rooms': `rooms = {
    'Hall': {'North': 'Attic', 'East': 'Shed'},
    'Attic': {'South': 'Hall', 'item': 'Lamp'},
    'Shed': {'West': 'Hall', 'North': 'Lair', 'item': 'Rope'},
    'Lair': {'South': 'Shed'},
}
room = 'Hall'
bag = []
while True:
    print('You are in the ' + room)
    if room == 'Lair':
        if len(bag) == 2:
            print('You win! The troll is tied up.')
        else:
            print('The troll eats you. Game over.')
        break
    words = input('> ').title().split()
    if len(words) < 2:
        print('Type go or get, and a word.')
        continue
    if words[0] == 'Go' and words[1] in rooms[room] and words[1] != 'Item':
        room = rooms[room][words[1]]
    elif words[0] == 'Get' and words[1] == rooms[room].get('item'):
        bag.append(words[1])
        del rooms[room]['item']
`,
  'a function for each room': `has_key = False
def yard():
    answer = input('You are in a yard. Well or gate? ').lower()
    if answer == 'well':
        well()
    elif answer == 'gate':
        gate()
    else:
        yard()
def well():
    global has_key
    answer = input('Dive or back? ').strip().lower()
    if answer.startswith('dive') and not has_key:
        has_key = True
        print('You come up with a key.')
    yard()
def gate():
    if has_key:
        print('You win! The gate swings open.')
    else:
        print('The guard catches you. You lose.')
yard()
`,
  'numbered menus, and another game': `def choose(options):
    while True:
        for at, option in enumerate(options):
            print(str(at + 1) + '. ' + option)
        answer = input('Which door? ')
        if answer.isdigit() and int(answer) >= 1 and int(answer) <= len(options):
            return options[int(answer) - 1]
def play():
    coins = 0
    for day in range(3):
        job = choose(['fish', 'dig', 'sail'])
        if job == 'fish':
            coins += 1
        elif job == 'dig':
            coins += 2
        elif coins >= 4:
            return True
    return False
while True:
    message = 'You are stranded. You lose.'
    if play():
        message = 'You win! The ferry takes you home.'
    input('Press Enter.')
    print(message)
    if input('Play again? (y/n) ').lower() != 'y':
        break
`,
  'classes, and slices of a command': `class Room:
    def __init__(self, name, things):
        self.name = name
        self.things = things
        self.exits = {}
class Player:
    def __init__(self, room):
        self.room = room
        self.bag = []
    def take(self, name):
        for thing in self.room.things:
            if thing == name:
                self.room.things.remove(thing)
                self.bag.append(thing)
                return
cell = Room('cell', ['spoon', 'map'])
tunnel = Room('tunnel', [])
cell.exits['down'] = tunnel
tunnel.exits['up'] = cell
player = Player(cell)
playing = True
while playing:
    command = input('You are in the ' + player.room.name + '. ').lower()
    if command[:3] == 'go ' and command[3:] in player.room.exits:
        player.room = player.room.exits[command[3:]]
    elif command[:5] == 'take ':
        player.take(command[5:])
    elif 'dig' in command and player.room == tunnel and 'spoon' in player.bag:
        print('You win! There is daylight.')
        playing = False
`,
};

const SLIPS: [RegExp, (found: string) => string][] = [
  [/==/g, () => '!='],
  [/[<>]=/g, (found) => found[0] as string],
  [/ and /g, () => ' or '],
  [/\bnot /g, () => ''],
  [/\+=/g, () => '='],
  [/(?<=\w) = (?=True|False|[\w.]+\[)/g, () => ' == '],
  [/\b\d\b/g, (found) => String(Number(found) + 1)],
  [/\b\d\b/g, (found) => `'${found}'`],
  [/\b(?:True|False)\b/g, (found) => (found === 'True' ? 'False' : 'True')],
  [/'\w+ ?'/g, (found) => (found === found.toLowerCase() ? found.toUpperCase() : found.toLowerCase())],
  [/'\w{3,}'/g, (found) => `${found.slice(0, -2)}'`],
  [/(?<=\.(?:lower|title|split|strip|isdigit))\(\)/g, () => ''],
  [/\.(?:lower|title)\(\)/g, () => ''],
  [/\b(?:int|str)(?=\()/g, () => ''],
  [/(?<=^ *)(?:break|continue|global .*|del .*|return.*|[\w.]+\(\w*\)|[\w.]+\.append.*)$/gm, () => 'pass'],
];

function mutantsOf(text) {
  return SLIPS.flatMap(([pattern, slip]) =>
    [...text.matchAll(pattern)].map(
      ({ 0: found, index }) => text.slice(0, index) + slip(found) + text.slice(index + found.length),
    ),
  );
}

async function reportOn(text) {
  const source = await readSource(text, 'game.py');
  if (source.kind !== 'draft' || !source.program) throw new Error(`This is not read as a program:\n${text}`);
  let turns = 0;
  return checkProgram(source, {}, { shouldStop: () => turns++ > MOST_TURNS });
}

describe.skipIf(!hasCPython).each(Object.entries(GAMES))('a game with %s', (_, original) => {
  test('is sound, and CPython bears out what is said of each mutant', async () => {
    const { verdict, walkthroughs } = await reportOn(original);
    expect(verdict).toBe('sound');
    const way = walkthroughs[0].typed;

    const claims = [];
    const counts = { won: 0, unwinnable: 0, crashes: 0 };
    const isWon = ({ output }) => output.includes(WON);
    for (const text of [original, ...mutantsOf(original).filter((_, at) => at % STRIDE === 0)]) {
      const report = await reportOn(text);
      const claim = (kind, typed, holds) => {
        counts[kind]++;
        claims.push({ kind, text, typed, holds });
      };
      // A play that never ends would hold CPython up.
      const ends = (typed) => !['endless', 'exhausted'].includes(inMachine(text, typed).end);
      if (report.verdict === 'sound') {
        expect(report.winnable, text).toBe(true);
        claim('won', report.walkthroughs[0].typed, (run) => isWon(run) && run.end !== 'crashed');
      } else if (report.winnable && ends(report.walkthroughs[0].typed))
        claim('won', report.walkthroughs[0].typed, isWon);
      if (report.winnable === false && ends(way)) claim('unwinnable', way, (run) => !isWon(run));
      for (const { exception, line, typed } of flatFindings(report.findings))
        if (exception) claim('crashes', typed, (run) => run.exception === exception && run.line === line);
    }
    const runs = playedInCPython(claims.map(({ text, typed }) => [text, typed]));
    expect(claims.map((each, at) => ({ ...each, run: runs[at] })).filter(({ holds, run }) => !holds(run))).toEqual([]);
    expect(Math.min(...Object.values(counts)), JSON.stringify(counts)).toBeGreaterThan(0);
  }, 120_000);
});
