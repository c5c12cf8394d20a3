import { describe, expect, test } from 'vitest';
import { readSource } from '../../../read/source.js';
import { flatFindings, patched } from '../../../world/finding.js';
import { holds } from './judge.js';
import { checkPython, mendPython } from './mend.js';

const GAME = `rooms = {
    'Porch': {'North': 'Study'},
    'Study': {'South': 'Porch', 'East': 'Pantry', 'North': 'Crypt', 'item': 'Candle'},
    'Pantry': {'West': 'Study', 'item': 'Old Garlic'},
    'Crypt': {'South': 'Study'},
}
room = 'Porch'
bag = []


def move(way):
    """Goes one way, if there is an exit."""
    global room
    if way in ['North', 'South', 'East', 'West'] and way in rooms[room]:
        room = rooms[room][way]
    else:
        print('A wall.')


print('Find 2 items.')
while room != 'Crypt':
    print('You are in the', room)
    words = input('> ').title().split()
    if len(words) < 2:
        print('Two words, please.')
        continue
    noun = ' '.join(words[1:])
    if words[0] == 'Go':
        move(words[1])
    elif words[0] == 'Get' and noun == rooms[room].get('item'):
        bag.append(rooms[room].pop('item'))
    else:
        print('Nothing happens.')
if len(bag) == 2:
    print('You win!')
else:
    print('You lose.')
`;
const GUARD = "    if len(words) < 2:\n        print('Two words, please.')\n        continue\n";

/** A text with each pair of old and new words changed. */
function changed(text, ...pairs) {
  for (let at = 0; at < pairs.length; at += 2) {
    expect(text).toContain(pairs[at]);
    text = text.replace(pairs[at], pairs[at + 1]);
  }
  return text;
}

const read = (text) => readSource(text, 'game.py');
const mend = async (text, corrections, options) => mendPython(await read(text), corrections, options);
const codesOf = ({ findings }) => flatFindings(findings).map(({ code }) => code);

describe('a slip is put right, and nothing else is touched', () => {
  test.each([
    ['a missing way back', "'West': 'Study', ", ''],
    ['a way back that points wrong', "'West': 'Study'", "'East': 'Study'"],
    ['a misspelt room', "'East': 'Pantry'", "'East': 'Pantyr'"],
    ['a misspelt first room', "room = 'Porch'", "room = 'porch'"],
    ['a misspelt room in a test', "room != 'Crypt'", "room != 'Cript'"],
    ['a misspelt direction', "'East': 'Pantry'", "'Eats': 'Pantry'"],
    ['a misspelt key', ".pop('item')", ".pop('itme')"],
    ['a misspelt variable', 'len(bag)', 'len(bags)'],
    ['a wrong count', 'len(bag) == 2', 'len(bag) == 3', 'Find 2', 'Find 3'],
    ['a count in quotes', 'len(bag) == 2', "len(bag) == '2'"],
    ['a missing global', '    global room\n', ''],
    ['a verb in the wrong case', "== 'Get'", "== 'get'"],
    ['an item in the wrong case', 'Old Garlic', 'Old garlic'],
    ['a method that is not called', '.title()', '.title'],
    ['two slips, one behind the other', '    global room\n', '', "'East': 'Pantry'", "'East': 'Pantyr'"],
  ])('%s', async (_, ...slips) => {
    const { program, first, report } = await mend(changed(GAME, ...slips));
    expect(first.findings).not.toEqual([]);
    expect(program.text).toBe(GAME);
    expect(report).toMatchObject({ verdict: 'sound', findings: [] });
  });

  test('a name of two words is joined where it is collected, and in an f-string with the other quotes', async () => {
    const game = (noun, shown) =>
      changed(
        GAME,
        "    noun = ' '.join(words[1:])\n",
        '',
        'and noun',
        `and ${noun}`,
        ".pop('item'))\n",
        `.pop('item'))\n        print(f'Got {${shown}}')\n`,
      );
    const { program, report } = await mend(game('words[1]', 'words[1]'));
    expect(program.text).toBe(game("' '.join(words[1:])", '" ".join(words[1:])'));
    expect(report).toMatchObject({ verdict: 'sound', findings: [] });
  });

  test('a name of two words is joined where it is read, if that is outside any branch', async () => {
    const { program, report } = await mend(changed(GAME, "' '.join(words[1:])", 'words[1]'));
    expect(program.text).toContain("noun = ' '.join(words[1:])");
    expect(report).toMatchObject({ verdict: 'sound', findings: [] });
  });

  test('an exit that is None is filled in', async () => {
    const game = changed(GAME, 'and way in rooms[room]', 'and rooms[room].get(way)');
    expect((await mend(changed(game, "'West': 'Study'", "'West': None"))).program.text).toBe(game);
  });

  test('tabs, double quotes and CRLF are followed', async () => {
    const styled = (text) => text.replaceAll('    ', '\t').replaceAll("'", '"').replaceAll('\n', '\r\n');
    const { program } = await mend(styled(changed(GAME, '    global room\n', '', "'West': 'Study', ", '', GUARD, '')));
    expect(program.text).toMatch(
      /\r\n\tif len\(words\) < 1:\r\n\t\tprint\("Please type a whole command."\)\r\n\t\tcontinue\r\n/,
    );
    expect(program.text.startsWith(styled(GAME.slice(0, GAME.indexOf('while'))))).toBe(true);
    expect(program.text).not.toMatch(/'| {2}|[^\r]\n/);
  });

  test('an exit gets a line of its own where the others have one, and a comment stays with its line', async () => {
    const pantry = (exit) => `{\n${exit}        'item': 'Old Garlic',  # for the count\n    }`;
    const spread = (exit) => changed(GAME, "{'West': 'Study', 'item': 'Old Garlic'}", pantry(exit));
    expect((await mend(spread(''))).program.text).toBe(spread("        'West': 'Study',\n"));
  });
});

describe('code that only looks right', () => {
  const SHOP = `gold = 0
has_lamp = False
place = 'street'
pace = input('You are at a door. Run or walk? ').lower()
while pace != 'run' and pace != 'walk':
    pace = input('Run or walk? ').lower()
while True:
    choice = input('1 beg, 2 buy, 3 go down: ')
    if choice == 'quit' or choice == 'q':
        break
    elif choice == '1' and gold < 4:
        gold += 2
    elif choice == '2' and gold == 4:
        has_lamp = True
    elif choice == '3':
        place = 'cellar'
    if place == 'cellar' and has_lamp:
        print('You win!')
        break
`;

  test.each([
    ['or with a bare text', "or choice == 'q'", "or 'q'"],
    ['or between two denials', "and pace != 'walk'", "or pace != 'walk'"],
    ['a number for what is typed', "== '1'", '== 1'],
    ['a sign turned round', '+= 2', '=+ 2'],
    ['a test for an assignment', 'has_lamp = True', 'has_lamp == True'],
    ['a variable that is never read', 'has_lamp = True', 'has_lamb = True'],
    ['a text that is never looked for', "place = 'cellar'", "place = 'celar'"],
  ])('is mended: %s', async (_, ...slip) => {
    expect((await mend(changed(SHOP, ...slip))).program.text).toBe(SHOP);
  });

  test('a room that a function forgot to return is not hidden by a guard', async () => {
    const text = changed(GAME, "print('A wall.')", 'room = None');
    expect((await mend(text)).program.text).toBe(text);
  });
});

describe('a missing way back, in other styles', () => {
  const NUMBERED = `doors = [{}, {'N': 2, 'E': 3}, {'S': 1, 'N': 0}, {'N': 4}, {'S': 3}]
place = 1
while place != 0:
    print('Room', place)
    way = input('Which way? ').upper()
    if way in doors[place]:
        place = doors[place][way]
    else:
        print('No door.')
print('You win!')
`;
  const LINKED = `class Room:
    def __init__(self, name):
        self.name = name
        self.exits = {}

    def link(self, way, other):
        self.exits[way] = other

hut = Room('Hut')
well = Room('Well')
gate = Room('Gate')
hut.link('north', gate)
gate.link('south', hut)
hut.link('east', well)  # a long walk
here = hut
while here is not gate:
    way = input(here.name + '? ')
    if way in here.exits:
        here = here.exits[way]
    else:
        print('No path.')
print('You win!')
`;
  const CALLED = `def hut():
    way = input('Hut? ')
    if way == 'east':
        well()
    elif way == 'north':
        gate()
    else:
        hut()

def well():
    way = input('Well? ')
    if way == 'down':
        shaft()
    else:
        well()

def shaft():
    way = input('Shaft? ')
    if way == 'up':
        well()
    else:
        shaft()

def gate():
    print('You win!')

hut()
`;

  test.each([
    ['numbered rooms', NUMBERED, "{'N': 4}", "{'N': 4, 'W': 1}"],
    ['linked objects', LINKED, '# a long walk\n', "# a long walk\nwell.link('west', hut)\n"],
    [
      'a function for each room',
      CALLED,
      "if way == 'down'",
      "if way == 'west':\n        hut()\n    elif way == 'down'",
    ],
  ])('%s', async (_, text, ...edit) => {
    const { program, report } = await mend(text);
    expect(program.text).toBe(changed(text, ...edit));
    expect(report.verdict).toBe('sound');
  });

  test('a numbered room is suggested as a number', async () => {
    expect(checkPython(await read(NUMBERED), {}, {}, 0).findings[0].fix).toContain("add 'W': 1 to");
  });
});

describe('a short command', () => {
  test('is turned away where it would crash, so that a command of one word still works', async () => {
    const quit = "    if words == ['Quit']:\n        print('Goodbye.')\n        break\n";
    const { program, report } = await mend(changed(GAME, GUARD, quit));
    expect(program.text).toContain(quit);
    expect(program.text).toMatch(/ {8}if len\(words\) < 2:\n.*\n {12}continue\n {8}move\(words\[1\]\)/);
    expect(report.findings).toEqual([]);
  });

  test('is counted before it is unpacked', async () => {
    const text = changed(GAME, GUARD, '', 'words = input', 'verb, noun = input', 'Old Garlic', 'Garlic');
    const plain = changed(text, "    noun = ' '.join(words[1:])\n", '', 'words[1]', 'noun').replaceAll(
      'words[0]',
      'verb',
    );
    const { program, report } = await mend(plain);
    expect(program.text).toMatch(
      / {4}words = input.*\n {4}if len\(words\) != 2:\n.*\n {8}continue\n {4}verb, noun = words\n/,
    );
    expect(report.findings).toEqual([]);
  });

  test('is tested for in place, where there is no loop to go round', async () => {
    const { program } = await mend(
      "words = input('Say? ').split()\nif words[0] == 'open':\n    print('You win!')\nelse:\n    print('You lose.')\n",
    );
    expect(program.text).toContain("if len(words) > 0 and words[0] == 'open':");
  });
});

describe('what is left alone', () => {
  test.each([
    ['a sound game', GAME],
    [
      'a count that is right, when an item is out of reach',
      changed(GAME, "'East': 'Pantry', ", '', "'West': 'Study', ", ''),
    ],
    ['a room that is still to be written', changed(GAME, "{'North': 'Study'}", "{'North': 'Study', 'West': 'Garden'}")],
    ['a file that will not compile', changed(GAME, "'West': 'Study', ", '', 'def move(way):', 'def move(way)')],
    [
      'an exit that the game opens later',
      changed(
        GAME,
        "'North': 'Crypt', ",
        '',
        "pop('item'))\n",
        "pop('item'))\n        rooms['Study']['North'] = 'Crypt'\n",
      ),
    ],
    ['a variable that is set nowhere outside', changed(GAME, '    global room\n', '    global room\n    steps += 1\n')],
  ])('%s', async (_, text) => {
    expect(await mend(text)).toMatchObject({ edits: [], program: { text } });
  });

  test('everything, once the time is up', async () => {
    const text = changed(GAME, "'West': 'Study', ", '');
    let asked = 0;
    await mend(text, {}, { shouldStop: () => ++asked < 0 });
    // Most of the way through, the check of the edited text is under way.
    let left = Math.floor(asked * 0.8);
    expect(await mend(text, {}, { shouldStop: () => left-- < 0 })).toMatchObject({ edits: [], gaveUp: 'time' });
  });
});

describe('the trial of an edit', () => {
  /** Whether an edit of `old` to `insert` holds as the fix of the first finding. */
  async function isKept(text, old, insert, guard) {
    const from = text.indexOf(old);
    const patch = [{ from, to: from + old.length, insert }];
    const [before, after] = await Promise.all(
      [text, patched(text, patch)].map(read).map(async (reading) => {
        const source = await reading;
        return { program: source.program, report: checkPython(source, {}, {}, 0), corrections: {} };
      }),
    );
    return holds(before.report.findings[0], { summary: '', patch, guard }, before, after);
  }
  const SHORT = changed(GAME, 'len(words) < 2', 'len(words) < 1');

  test('keeps a guard that mends the crash', async () => {
    expect(await isKept(SHORT, 'len(words) < 1', 'len(words) < 2', 'refuses')).toBe(true);
  });

  test.each([
    ['leaves the hole', 'len(words) < 1', 'len(words) == 0'],
    ['trades the win away', 'len(words) < 1', 'len(words) != 2'],
    ['brings another crash', 'len(words) < 1', 'len(words) < 2 or 1 // len(words[2:] or [0]) < bag[0]'],
    ['hangs', 'if len(words) < 1', 'while len(words) < 2'],
    ['does not compile', 'len(words) < 1', 'len(words < 2'],
  ])('refuses one that %s', async (_, old, insert) => {
    expect(await isKept(SHORT, old, insert, 'refuses')).toBe(false);
  });

  test('a hole that was hidden behind the mended one is not held against it', async () => {
    const { edits, report } = await mend(
      changed(GAME, '    global room\n', '', "print('A wall.')", "print('A wall.' + 1)"),
    );
    expect(edits.map(({ summary }) => summary)).toEqual(['add "global room" as the first line of move()']);
    expect(report.findings).toMatchObject([{ exception: 'TypeError' }]);
  });

  test('the line of the win moves with the edit', async () => {
    const text = changed(GAME, '    global room\n', '', 'You win!', 'Dawn.', 'You lose.', 'Dusk.');
    const { report, corrections } = await mend(text, { winLine: 34 });
    expect([report.winnable, corrections.winLine]).toEqual([true, 35]);
  });
});

describe('a plain check', () => {
  const ONE_WAY = changed(GAME, "'West': 'Study', ", '');

  test('calls a fix checked, and gives its patch, once the edited program has been run', async () => {
    const [finding] = checkPython(await read(ONE_WAY), {}, {}).findings;
    expect(finding).toMatchObject({
      checked: true,
      fix: expect.stringMatching(/^add 'West': 'Study' to .*\n\(checked: /),
    });
    expect(patched(ONE_WAY, finding.patch)).toBe(GAME);
  });

  test('never does so on the strength of the map alone', async () => {
    const report = checkPython(await read(ONE_WAY), {}, {}, 0);
    expect(codesOf(report)).toContain('one-way-exit');
    expect(JSON.stringify(report.findings)).not.toMatch(/checked|patch/);
  });
});
