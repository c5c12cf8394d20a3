import { describe, expect, test } from 'vitest';
import { playThrough } from '../../python/machine/run.js';
import { isWinnable, programFindings } from './findings.js';
import { proveProgram } from './prove.js';

const WIN = 'print("You win the game!")';
const LOSE = 'print("You lose the game.")';
const proofOf = (...lines) => proveProgram({ file: 'game.py', text: lines.join('\n') });
const asking = (condition, ...before) =>
  proofOf('a = input("> ")', ...before, `if ${condition}: ${WIN}`, `else: ${LOSE}`);

describe('the line that wins', () => {
  test.each([
    'len(a) > 2 * 3 and len(a) < 2 * 4 and " " not in a',
    'a.isdigit() and len(a) == 4 and int(a) == 4271',
    'len(a) == 1 and a.isdigit() and a == "7"',
    'a.split() == ["put", "the", "red", "key", "in"]',
    'a.split(",") == ["1", "2", "3"]',
    'len(a) == 1 and a in "python" and a not in "pytho"',
    'a[1:2].isdigit() and int(a[1]) == 7',
    'a.startswith("use ") and " on " in a and a[4:].split(" on ", 1)[::-1] == ["door", "old key"]',
    '"key" in a and not a.startswith("key") and not a.endswith("key")',
    'a.find("key") > 0',
    'a in "open the old red door" and a.startswith("old") and a.endswith("door")',
    'a in "open the old red door" and "the old" in a and "open" not in a',
    'a.lower() == "open" and a.isupper()',
    'a.lower() == "open" and "P" in a and a.startswith("o")',
    'a.lower() == "go" and a.endswith("O")',
    'a + "\\n" == "open\\n"',
    'a + " " + input("> ") == "open door"',
  ])('is found for %s', (condition) => {
    expect(isWinnable(asking(condition))).toBe(true);
  });

  test.each([
    're.match(r"(?:go|walk) +(\\w+)$", a) and a.split()[1] == "north"',
    're.sub("[^a-z ]", "", a.lower()).strip() == "go north"',
  ])('is found through a pattern for %s', (condition) => {
    expect(isWinnable(asking(condition, 'import re'))).toBe(true);
  });

  test.each([
    ['a[::-1] == "drows"'],
    ['a.count("a") == 3'],
    ['a[20:23] == "key"'],
    ['len(a) > 3 and a[3] == "x"'],
    ['re.sub("[^a-z]", "", a) == "ab" and a != "ab"', 'import re'],
    ['a.find("key") == 9'],
    ['a and b and a + b == "redblue"', 'b = input("> ")'],
    ['a.isdigit() and b.isdigit() and int(a) > int(b) + 10 and int(b) > 2', 'b = input("> ")'],
    ['n <= 5 and 10 - n > 500', 'try: n = int(a)', 'except ValueError: n = 0'],
  ])('is not said to be missing for %s', (...lines) => {
    expect(isWinnable(asking(...lines))).not.toBe(false);
  });
});

describe('a win', () => {
  test.each([
    "You won't get away.",
    'You win nothing.',
    'Congratulations, you fell in a pit and died.',
    'There is no victory today.',
    'Times you won:',
    'You thought you won.',
    'It says that you won, but the floor gives way.',
    'The computer is the winner!',
    'You won the fight! But the door stays shut.',
    'Find the key, open the door and you win!',
  ])('is not read into "%s"', (words) => {
    expect(proofOf(`if input("> ") == "left": print("${words}")`, `elif False: ${WIN}`).win).toBeUndefined();
  });

  test('is not told by a message that only starts like the one that is printed', () => {
    const messages = ['text = "You have won the game!"', 'text = "You have been eaten."'];
    expect(isWinnable(proofOf('input("> ")', ...messages, 'print(text)'))).toBe(false);
  });

  test('is not had by typing "quit"', () => {
    expect(proofOf('while input("> ") != "quit": pass', WIN).win).toBeUndefined();
  });

  test('is read through colour codes', () => {
    expect(proofOf('if input("> ") == "left": print("\\033[92mYou win!\\033[0m")').win?.typed).toEqual(['left']);
  });

  test('is played up to its message, when that waits in a variable', () => {
    const choice = ['text = "You lose it."', 'if input("> ") == "left": text = "You win it!"'];
    expect(proofOf(...choice, 'input("Press Enter.")', 'print(text)').win?.typed).toEqual(['left', '']);
  });

  test('leaves no trap when it changes nothing', () => {
    const proof = proofOf('while True:', '    a = input("> ")', `    if a == "open": ${WIN}`);
    expect([proof.win?.typed, proof.traps]).toEqual([['open'], []]);
  });

  test('that ends in a crash is an error', () => {
    const findings = programFindings(proofOf('if input("> ") == "left":', `    ${WIN}`, '    print(score)'));
    expect(findings[0]).toMatchObject({ code: 'crash', severity: 'error', line: 3 });
  });
});

test('a proof is not complete while an unclear ending is all that keeps a player from being stuck', () => {
  const proof = proofOf(
    'lamp = broken = False',
    'while True:',
    '    a = input("> ").lower()',
    '    if a == "lamp": lamp = not lamp',
    '    if a == "smash": broken = True',
    '    if a == "open" and not broken:',
    `        ${WIN}`,
    '        break',
    '    if a == "jump" and broken and lamp:',
    '        print("Down goes the hero.")',
    '        break',
  );
  expect([proof.isComplete, proof.traps, isWinnable(proof)]).toEqual([false, [], true]);
});

describe('an ending with no telling words', () => {
  const told = (proof) => proof.endings.filter(({ kind }) => kind === 'win').map(({ text }) => text);

  test('is the win if it takes much more gathering than the others', () => {
    const proof = proofOf(
      'bag, at = [], "wood"',
      'while True:',
      '    a = input("> ").lower()',
      '    if a in ("rope", "lamp", "key") and a not in bag: bag.append(a)',
      '    if a in ("wood", "hill"): at = a',
      '    if a == "cave" and at == "hill": break',
      'def tell(ready):',
      '    if ready: print("The bear slinks off into the trees.")',
      '    else: print("The bear is on you at once.")',
      'tell(len(bag) == 3)',
    );
    expect(told(proof)).toEqual(['The bear slinks off into the trees.']);
  });

  test('is no win if it only says goodbye', () => {
    const proof = proofOf(
      'bag, at = [], "wood"',
      'while True:',
      '    a = input("> ").lower()',
      '    if a in ("rope", "lamp", "key") and a not in bag: bag.append(a)',
      '    if a in ("wood", "hill"): at = a',
      '    if a == "cave" and at == "hill": break',
      'if len(bag) < 3: print("The bear is on you at once.")',
      'print("Thanks for playing.")',
    );
    expect(told(proof)).toEqual([]);
  });
});

describe('an ending that only the code explains', () => {
  const kindsOf = (...lines) =>
    proofOf(
      'hp, lit, game_won = 1, False, False',
      'while True:',
      '    a = input("> ").lower()',
      '    if a == "light": lit = True',
      '    if a == "dig" and lit: game_won, hp = True, 0',
      ...lines.map((line) => `    ${line}`),
    ).endings.map(({ kind }) => kind);

  test.each([
    ['game_won', 'win'],
    ['hp <= 0', 'loss'],
    ['lit and a == "climb"', 'win'],
    ['a == "climb"', 'unclear'],
  ])('under "if %s" is: %s', (condition, kind) => {
    expect(kindsOf(`if ${condition}:`, '    print("The sun comes up.")', '    break')).toEqual([kind]);
  });

  test('is not a win while its test has a side that no play shows', () => {
    const sides = ['    if hp > 5: print("The bear slinks away.")', '    elif lit: print("The bear is on you.")'];
    expect(kindsOf('if lit and a == "cave":', ...sides, '    break')).toEqual(['unclear']);
  });
});

test('"Good job!" from a function called dead is no win', () => {
  const dead = ['def dead(why):', '    print(why, "Good job!")', '    exit()'];
  const proof = proofOf(...dead, 'if input("> ").lower() != "Left": dead("The bear sits on you.")', WIN);
  expect(isWinnable(proof)).toBe(false);
});

test('a fight that calls itself after each miss is not blamed for a thousand misses', () => {
  const fight = ['import random', 'def fight():', '    if random.randint(0, 1) == 0: fight()'];
  const proof = proofOf(...fight, 'input("> ")', 'fight()', WIN);
  expect([isWinnable(proof), programFindings(proof)]).toEqual([true, []]);
});

describe('a game with no win in it', () => {
  const walk = (...lines) =>
    proofOf(
      'at, bag = "hall", []',
      'while at != "exit":',
      '    a = input("> ").lower()',
      '    if a in ("hall", "cave", "well", "loft", "exit") and a != at: at = a',
      ...lines.map((line) => `    ${line}`),
    );
  const GET = 'if a == "get" and at not in bag and at == "cave": bag.append(at)';

  test.each([
    [false, [GET]],
    [false, ['if at == "well": exit("You drowned.")']],
    [null, [GET, 'if at == "well": exit("The dragon is dead.")']],
    [null, [GET, 'if bag and at == "well": print("You have defeated the dragon.")']],
    [null, ['print(at)']],
    [
      null,
      [
        'if a == "hall": floor = 0',
        'if a == "loft": floor = 1',
        'if at in ("hall", "loft") and a == at: print("ab"[floor])',
      ],
    ],
  ])('has winnable %s with %j', (winnable, lines) => {
    expect(isWinnable(walk(...lines))).toBe(winnable);
  });
});

test('a long fight is won by playing on alone, and the win is a real play', () => {
  const text = [
    'from random import randint',
    'hero = troll = 600',
    'while hero > 0 and troll > 0:',
    '    if input("> ") == "hit": troll -= randint(1, 20)',
    '    hero -= randint(8, 30)',
    `if hero > 0: ${WIN}`,
    `else: ${LOSE}`,
  ].join('\n');
  let turns = 0;
  const { win } = proveProgram({ file: 'game.py', text }, { shouldStop: () => ++turns > 25_000 });
  expect(playThrough({ file: 'game.py', text }, win.typed, win.rolls).at(-1).output).toContain('You win');
});

test('endings whose messages come from one table are told apart', () => {
  const proof = proofOf(
    'def tell(which):',
    '    print({"bad": "You lose the game.", "good": "You win the game!"}[which])',
    'tell("good" if input("> ") == "left" else "bad")',
  );
  expect(proof.win?.typed).toEqual(['left']);
});

test('rooms that call each other inside loops have an end of states', () => {
  const room = (name, other) => [
    `def ${name}():`,
    '    while True:',
    '        a = input("> ")',
    `        if a == "on": ${other}()`,
  ];
  const proof = proofOf(
    ...room('hall', 'cave'),
    ...room('cave', 'hall'),
    `        if a == "dig": exit("You win the game!")`,
    'hall()',
  );
  expect([proof.isComplete, proof.win?.typed]).toEqual([true, ['on', 'dig']]);
});

test('a game with far too many states is still played to its end', () => {
  const text = [
    'rooms = [{"gem": "gem" + str(n)} for n in range(18)]',
    'at = 0',
    'while any(rooms):',
    '    a = input("> ").lower()',
    '    if a == "on": at = (at + 1) % 18',
    '    if a == "take" and rooms[at]: del rooms[at]["gem"]',
    WIN,
  ].join('\n');
  let turns = 0;
  const proof = proveProgram({ file: 'game.py', text }, { shouldStop: () => ++turns > 15_000 });
  expect([proof.isComplete, isWinnable(proof)]).toEqual([false, true]);
});

test('a game in which one item can be taken again and again is still proved to have no win', () => {
  const commands = ['    a = input("> ")', '    if a in ("rope", "lamp"): bag.append(a)', '    print(bag)'];
  expect(isWinnable(proofOf('bag = []', 'while len(bag) < 3 or "key" not in bag:', ...commands, WIN))).toBe(false);
});

test('a game that keeps more with each round is left, with the reason', () => {
  const { graph } = proofOf('log = []', 'while len(log) != -1:', '    if input("> ") == "sing": log.append(1)');
  expect([graph.gaveUp, graph.gaps[0].what]).toEqual([undefined, expect.stringContaining('each "sing" adds')]);
});
