/** What a search leaves out of a Python game's states must change nothing that it finds. */
import { describe, expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { isWinnable } from '../../src/check/program/findings.js';
import { proveProgram } from '../../src/check/program/prove.js';
import { Guesses } from '../../src/python/machine/state-key.js';

const GAMES = Number(process.env.GAMES ?? 16);
const THINGS = ['key', 'map', 'gem'];
const WIN = 'print("You win the game!")';
const LOSE = 'print("You lose the game.")';

/** A game of one prompt. Each command is its word and the lines that it runs. A trap needs room to wander, which the lamp gives. */
function loopOf(start, commands) {
  const branches = commands.flatMap(([word, ...body]) => [
    `if line == "${word}":`,
    ...body.map((each) => `    ${each}`),
  ]);
  const pass = ['line = input("> ").lower()', ...branches, 'if line == "lamp": lamp = not lamp', 'line = None'];
  return [...start, 'lamp = False', 'while True:', ...pass.map((each) => `    ${each}`)].join('\n');
}

const ending = (test) => [`if ${test}: ${WIN}`, `else: ${LOSE}`, 'break'];
const winIf = (test) => [`if ${test}:`, `    ${WIN}`, '    break'];

/** For each reduction: games in which it often applies, and sometimes must be given up. */
const MAKERS = {
  'dead variables': (dice) => {
    const name = () => dice.pick(['a', 'b', 'c']);
    const step = () =>
      dice.pick([
        `${name()} = ${dice.roll(0, 2)}`,
        `${name()} = ${dice.roll(0, 2)}`,
        `${name()} = ${name()}`,
        `${name()} = 2 // (${name()} + 1)`,
        `${name()} = min(2, 2 // ${name()})`,
        `del ${name()}`,
      ]);
    const commands = ['push', 'pull', 'turn'].map((word) => [word, step(), step()]);
    return loopOf(
      ['a = b = c = 1'],
      [...commands, ['open', ...dice.pick([ending, winIf])(`${name()} == ${dice.roll(0, 2)}`)]],
    );
  },

  'values that are only printed': (dice) => {
    const value = () => dice.pick(['"a dim hall"', '"a wet cave"', '"an old well"', '1', '2', 'None']);
    const use = dice.pick([
      'print(note)',
      'print(f"It is {note}")',
      'print("It is " + note)',
      'print("It is %d" % note)',
      'print(str(note).upper())',
      'other = note',
      'other = str(note) + "!"',
    ]);
    const commands = [
      ...['push', 'pull', 'turn'].map((word) => [word, `note = ${value()}`]),
      ['look', use, 'print(other)'],
      ['pray', `fate = ${dice.pick(['"You win the game!"', '"You lose it all."'])}`],
      ['open', dice.pick(['print(fate)', `print(fate if other != ${value()} else "You lose your way.")`]), 'break'],
    ];
    return loopOf(['note = other = "a bare room"', 'fate = "You lose the game."'], commands);
  },

  'the order of a list': (dice) => {
    const thing = () => `"${dice.pick(THINGS)}"`;
    const uses = () => [
      ['print(bag)'],
      ['print(", ".join(bag))'],
      ['for each in bag: print(each)'],
      ['for at, each in enumerate(bag): print(at, each)'],
      ['for each in bag:', `    if each == ${thing()}:`, '        held = each', '        break'],
      ['for each in bag:', `    if each != ${thing()}:`, '        held = each', '        break'],
      ['for each in bag:', `    if each == ${thing()}:`, '        bag.remove(each)', '        break'],
      ['for each in bag:', `    if each != ${thing()}: bag.remove(each)`],
      ['for each in bag:', `    if each == ${thing()}: break`, `    if each == ${thing()}: print(1 // 0)`],
      ['for each in bag:', `    if each == ${thing()}: break`, 'else: held = "map"'],
      ['for each in bag: held = each'],
      ['held = find(bag)'],
      [`held = next((each for each in bag if each != ${thing()}), "")`],
      [`bag = [each for each in bag if each != ${thing()}]`],
      ['held = max(bag, key=len, default="")'],
      ['held = (sorted(bag) + [""])[0]'],
      ['held = bag.pop()'],
    ];
    const start = [
      'def find(things):',
      '    for each in things:',
      `        if each ${dice.pick(['==', '!='])} ${thing()}: return each`,
    ];
    const goal = dice.pick([
      `held == ${thing()}`,
      `bag == [${thing()}, ${thing()}]`,
      `any(each == ${thing()} for each in bag)`,
      `held == ${thing()}`,
    ]);
    return loopOf(
      [...start, 'bag = []', 'held = ""'],
      [
        ...THINGS.map((each) => [each, `if "${each}" not in bag: bag.append("${each}")`]),
        ['use', `if len(bag) > ${dice.roll(1, 2)}:`, ...dice.pick(uses()).map((each) => `    ${each}`)],
        ['open', ...dice.pick([ending, winIf])(`len(bag) > 1 and ${goal}`)],
      ],
    );
  },

  'the repeats in a list': (dice) => {
    const thing = () => `"${dice.pick(THINGS.slice(1))}"`;
    const count = () => `${dice.pick(['==', '>', '<', '!='])} ${dice.roll(1, 4)}`;
    const uses = [
      ['print(bag, len(bag), ", ".join(bag))'],
      ['for at, each in enumerate(bag): print(at, each)'],
      [`lit = len(bag) ${count()}`],
      [`lit = len(bag) ${count()}`],
      [`lit = len(bag) - 1 ${count()}`],
      [`lit = len(set(bag)) ${count()}`],
      [`lit = len(list(bag)) ${count()}`],
      [`lit = len(bag + bag) // 2 ${count()}`],
      [`lit = bag.count(${thing()}) ${count()}`],
      [`lit = len([each for each in bag if each == ${thing()}]) ${count()}`],
      [`lit = sum(1 for each in bag if each == ${thing()}) ${count()}`],
      [`lit = sorted(bag) == ["gem", "gem", "map"]`],
      [`lit = bag == [${thing()}] * 3`],
      ['held = 0', 'for each in bag:', `    if each == ${thing()}: held += 1`, `lit = held ${count()}`],
      ['for each in bag:', `    if each == ${thing()}:`, '        lit = True', '        break'],
      ['if "map" in bag: bag.remove("map")', 'lit = "map" in bag'],
      ['box = list(bag)'],
      ['bag.clear()'],
    ];
    // Taking needs a supply, or the search that leaves nothing out would never end. Wasting it hides how much was taken.
    const take = (each) => [each, 'if left > 0:', '    left -= 1', `    bag.append("${each}")`];
    const goal = dice.pick(['lit', 'lit and "map" in bag', `lit or len(box) ${count()} and box`]);
    return loopOf(
      ['bag, box, left, lit = [], [], 4, False'],
      [
        ...THINGS.slice(1).map(take),
        ['waste', 'left = 0'],
        ['use', 'if left == 0:', ...dice.pick(uses).map((each) => `    ${each}`)],
        ['open', ...dice.pick([ending, winIf])(goal)],
      ],
    );
  },

  'counts above a cap': (dice) => {
    const count = dice.pick(['moves', 'hero["moves"]']);
    const test = () => `${count} ${dice.pick(['==', '!=', '<', '>', '>=', '% 4 =='])} ${dice.roll(0, 7)}`;
    // A count that had a bound of its own would be compared with that, so it is the supply of steps that runs out.
    const step = (by) => ['if left > 0:', '    left -= 1', `    ${count} += ${by}`];
    return loopOf(
      ['moves = 0', 'hero = {"moves": 0}', 'left = 4', 'lit = False'],
      [
        ['walk', ...step(dice.roll(1, 2))],
        ['run', ...step(dice.pick([3, 4, 5, -1]))],
        ['look', dice.pick([`print(${count})`, `lit = ${test()}`, `if ${test()}: print(1 // 0)`])],
        ['open', ...dice.pick([ending, winIf])(`lit or ${test()} and ${test()}`)],
      ],
    );
  },

  'the rest of a turn that changes nothing': (dice) => {
    const word = () => `"${dice.pick(['push', 'pull', 'turn', 'open'])}"`;
    const shown = () =>
      dice.pick([
        'print(note)',
        `if note == ${dice.roll(0, 2)}: lamp = True`,
        `if note == ${dice.roll(0, 2)} and lamp: exit("You win the game!")`,
        `if line == ${word()}: lamp = not lamp`,
        `if words == [${word()}] and lamp: print(1 // 0)`,
        'note = 0',
      ]);
    const heard = () => `if line == ${word()}: ${dice.pick([`note = ${dice.roll(0, 2)}`, 'print("No.")', 'continue'])}`;
    const pass = [
      shown(),
      shown(),
      shown(),
      'line = ask()',
      'words = line.split()',
      'note = 0',
      heard(),
      heard(),
      heard(),
    ];
    return [
      'def ask():',
      '    answer = input("> ").lower()',
      '    return answer if answer in ("push", "pull", "turn", "open") else "wait"',
      'line, words, note, lamp = "", [], 0, False',
      `while ${dice.pick(['True', `line != ${word()} or not lamp`])}:`,
      ...pass.map((each) => `    ${each}`),
      dice.pick([WIN, LOSE]),
    ].join('\n');
  },

  'the frames of callers': (dice) => {
    const rooms = ['hall', 'cave', 'well'];
    const call = () => {
      const room = `${dice.pick(rooms)}()`;
      return dice.pick([
        [room],
        [room],
        [`return ${room}`],
        [`return ${room}`],
        [`if ${room}: return 1 // 0`],
        ['try:', `    return ${room}`, 'except ZeroDivisionError: return True'],
      ]);
    };
    const end = () => [dice.pick(['return True', 'return False', 'return 1 // 0'])];
    const room = (name) => [
      `def ${name}():`,
      '    global left',
      '    left -= 1',
      '    if left < 0: return',
      '    if input("> ").lower() == "on":',
      ...call().map((each) => `        ${each}`),
      '    else:',
      ...dice
        .pick([call, call, end])()
        .map((each) => `        ${each}`),
    ];
    return ['left = 5', ...rooms.flatMap(room), `if hall(): ${WIN}`, `else: ${LOSE}`].join('\n');
  },

  'callers that are never returned to': (dice) => {
    const rooms = ['hall', 'cave', 'well'];
    const call = () => {
      const room = `${dice.pick(rooms)}()`;
      return dice.pick([
        [room, 'print(1 // 0)'],
        [room, WIN, 'exit()'],
        [room, 'gems += 1'],
        ['try:', `    ${room}`, 'except ZeroDivisionError:', `    ${WIN}`, '    exit()'],
      ]);
    };
    const end = () => dice.pick([[LOSE, 'exit()'], [LOSE, 'exit()'], ['return'], ['print(1 // 0)']]);
    const room = (name) => [
      `def ${name}():`,
      '    global left, gems',
      '    left -= 1',
      '    if left < 0:',
      ...end().map((each) => `        ${each}`),
      '    if input("> ").lower() == "on":',
      ...call().map((each) => `        ${each}`),
      '    else:',
      ...call().map((each) => `        ${each}`),
    ];
    return ['left, gems = 6, 0', ...rooms.flatMap(room), 'hall()', `if gems > 4: ${WIN}`].join('\n');
  },
};

function findingsOf(proof) {
  const ends = proof.graph.stops.flatMap(({ moves = [] }) => moves.map(({ end }) => end));
  const crashes = ends.flatMap((end) => (end?.end === 'crashed' ? `${end.exception} ${end.at.line}` : []));
  return {
    isComplete: proof.isComplete,
    winnable: isWinnable(proof),
    hasTraps: proof.traps.length > 0,
    endings: [...new Set(proof.endings.map(({ kind, reachable }) => `${kind} ${reachable}`))].sort(),
    crashes: [...new Set(crashes)].sort(),
  };
}

describe.each(Object.entries(MAKERS))('leaving out %s', (_, make) => {
  test('merges states, and changes no ending, crash, win or trap', () => {
    let merged = 0;
    const verdicts = new Set();
    for (let seed = 0; seed < GAMES; seed++) {
      const program = { file: 'game.py', text: make(new Dice(seed)) };
      const [reduced, exact] = [proveProgram(program), proveProgram(program, {}, new Guesses('exact'))];
      expect(exact.isComplete, program.text).toBe(true);
      expect(findingsOf(reduced), program.text).toEqual(findingsOf(exact));
      merged += Number(reduced.graph.stops.length < exact.graph.stops.length);
      verdicts.add(isWinnable(exact));
    }
    expect(merged).toBeGreaterThan(GAMES / 5);
    expect(verdicts.size).toBeGreaterThan(1);
  });
});
