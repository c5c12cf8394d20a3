import { describe, expect, it } from 'vitest';
import { everyTurn } from '../../../test/every-turn.js';
import { Needed } from '../machine/heap.js';
import { Machine } from '../machine/machine.js';
import { runProgram } from '../machine/run.js';
import { Guesses } from '../machine/state-key.js';

const outputs = (text) => everyTurn(text).map(({ output }) => output.trim());
const guesses = (text) => [...new Set(everyTurn(text).flatMap(({ inexact }) => inexact.map(({ what }) => what)))];

describe('random', () => {
  it.each([
    ['randint(1, 120)', 120],
    ['shuffle([1, 2, 3, 4, 5])', 120],
    ['shuffle([0] * 50 + [1])', 51],
    ["choice(['rat'] * 200 + ['bat'])", 2],
    ['sample(range(11), 2)', 110],
    ['seed()', 1],
  ])('tries every result of %s', (call, count) => {
    expect(everyTurn(`import random\nrandom.${call}`)).toHaveLength(count);
    expect(guesses(`import random\nrandom.${call}`)).toEqual([]);
  });

  it.each([
    'randint(1, 121)',
    'shuffle(list(range(52)))',
    'sample(range(12), 2)',
    "choices('ab', k=7)",
    'random()',
    'seed(4)',
  ])('only samples %s, and says so', (call) => {
    expect(everyTurn(`import random\nrandom.${call}`).length).toBeLessThan(15);
    expect(guesses(`import random\nrandom.${call}`)).toHaveLength(1);
  });

  it('samples both ends of a range', () => {
    expect(outputs('import random\nprint(random.randint(1, 1000))')).toEqual(expect.arrayContaining(['1', '1000']));
    expect(outputs('import random\nprint(round(random.uniform(2, 5), 6))')).toEqual(
      expect.arrayContaining(['2.0', '5.0']),
    );
  });

  it('keeps every item in a sampled shuffle', () => {
    const text = 'import random\ndeck = list(range(52))\nrandom.shuffle(deck)\nprint(sorted(deck) == list(range(52)))';
    expect(new Set(outputs(text))).toEqual(new Set(['True']));
  });
});

describe('the stand-ins', () => {
  it('do nothing, and leave the search exact', () => {
    const text = `
from __future__ import annotations
import colorama, os, platform, shutil, subprocess, sys, termcolor, time, winsound
from playsound import playsound
colorama.init(autoreset=True)
os.system('cls' if os.name == 'nt' else 'clear')
subprocess.run('clear', shell=True)
winsound.PlaySound('win.wav', winsound.SND_ASYNC)
playsound('win.mp3')
time.sleep(3600)
termcolor.cprint(platform.system(), 'red', end=' ')
print(shutil.get_terminal_size().columns, os.get_terminal_size()[1], colorama.Fore.RED + colorama.Style.RESET_ALL, file=sys.stderr)
sys.exit()
print('after')`;
    expect(everyTurn(text)).toMatchObject([{ end: 'finished', output: 'Linux 80 24 \x1b[31m\x1b[0m\n', inexact: [] }]);
  });

  it('say when the clock is read', () => {
    expect(everyTurn('import time\ntime.time()')[0].inexact).toMatchObject([{ what: 'the clock', at: { line: 2 } }]);
  });
});

describe('files', () => {
  it('says that a missing file may be there for its author', () => {
    expect(everyTurn("\nopen('story.txt')")).toMatchObject([
      { exception: 'FileNotFoundError', at: { line: 2 }, inexact: [{ at: { line: 2 } }] },
    ]);
    expect(guesses("open('a', 'w').close()\nopen('a').read()")).toEqual([]);
  });

  it('are part of the state', () => {
    const text =
      "open('log', 'w').close()\nwhile True:\n  with open('log', 'a') as f: f.write(input())\n  print(open('log').read())";
    const machine = new Machine({ file: 'game.py', text });
    const { state } = machine.play(undefined);
    const first = machine.play(state, { line: 'a' });
    expect(machine.play(state, { line: 'b' }).output).toBe('b\n');
    expect(machine.play(first.state, { line: 'c' }).output).toBe('ac\n');
  });
});

describe('in a search', () => {
  /** Whether two names lead to the same state, once the guesses have settled. */
  function forgetsName(use) {
    const text = `import copy, random, sys, textwrap\nname = input()\nwhile True:\n  input()\n  ${use}`;
    const machine = new Machine({ file: 'game.py', text }, { guesses: new Guesses() });
    for (let tries = 0; tries < 20; tries++) {
      try {
        const start = machine.play(undefined).state;
        const [a, b] = ['a', 'b'].map((line) => machine.play(machine.play(start, { line }).state, { line: '' }).state);
        return a.key === b.key;
      } catch (thrown) {
        if (!(thrown instanceof Needed)) throw thrown;
      }
    }
  }

  it.each([
    ['sys.stdout.write(textwrap.fill(textwrap.dedent(f"  Hello {name}"), width=20))', true],
    ['print(random.choice([f"Hi {name}", "Hello"]))', true],
    ['print(copy.deepcopy([name]))', true],
    ['print(random.choice([name, "a"]))', false],
    ['if sys.stdout.write(name) > 1: break', false],
  ])('leaves out only a name that is just shown: %s', (use, isForgotten) => {
    expect(forgetsName(use)).toBe(isForgotten);
  });
});

describe('what the library lacks', () => {
  it.each([
    'import pickle; pickle.dumps(1)',
    'from random import *; gauss(0, 1)',
    'import random; random.sample([1], 1, counts=[2])',
    'import textwrap; textwrap.fill("a", max_lines=1)',
    'import json; json.dumps(1, cls=None)',
    'import json; json.loads("1", object_hook=dict)',
    'import dataclasses; dataclasses.dataclass(slots=True)',
    'import subprocess; subprocess.run("ls", capture_output=True)',
    'import sys; sys.stdout.buffer',
    'import typing; isinstance([], typing.Iterable)',
    'from enum import IntEnum',
    'open("save", "wb")',
  ])('is unsupported, and no crash: %s', (text) => {
    expect(runProgram(text, [])).toMatchObject({ end: 'unsupported', line: 1 });
  });

  it.each([
    'import random; random.choices("ab", k=10 ** 9)',
    'import copy\na = []\nfor _ in range(5000): a = [a]\ncopy.deepcopy(a)',
    'import json; json.loads("[" * 100000)',
  ])('stops at what is too large: %s', (text) => {
    const { end, exception } = runProgram(text, []);
    expect(['exhausted', 'RecursionError']).toContain(exception ?? end);
  });
});

describe('what lies beside a program', () => {
  const FILES = {
    world: 'print("world")',
    'world.__init__': 'print("world")',
    'world.rooms': '',
    'world.rooms.hall': 'from ..things import lamp\nfrom . import cave\nname = lamp + cave.name',
    'world.rooms.cave': 'name = "cave"',
    'world.things': 'lamp = "lamp"',
    './data/map.json': '{"hall": 1}',
    './marks.csv': 'secret',
    './../map.json': 'secret',
  };
  const play = (text) => new Machine({ file: 'game.py', text, sibling: (name) => FILES[name] }).play(undefined);

  it.each([
    'from world.rooms import hall\nprint(hall.name)',
    'import world.rooms.hall\nprint(world.rooms.hall.name)',
    'from world.rooms.hall import name\nprint(name)',
  ])('has packages: %s', (text) => {
    expect(play(text)).toMatchObject({ end: 'finished', output: 'world\nlampcave\n', inexact: [] });
  });

  it('does not blame a program for a module of a package that was not handed in', () => {
    const { end, inexact } = play('from world import dragon');
    expect([end, inexact[0].what]).toEqual(['finished', 'I do not have the module world.dragon']);
  });

  it('reads a data file, and writes only to its copy', () => {
    const text = 'open("data/map.json", "a").write("!")\nprint(open("./data/map.json").read())';
    expect(play(text)).toMatchObject({ output: '{"hall": 1}!\n', inexact: [] });
  });

  it.each(['marks.csv', '../map.json', '/game/../map.json'])('does not ask for %s', (path) => {
    expect(play(`print(open("${path}").read())`)).toMatchObject({ exception: 'FileNotFoundError' });
  });
});

it('stands in for sound, logs and large letters, and not for a window', () => {
  const start =
    'import logging, pyfiglet\nfrom pygame import mixer\nmixer.init()\nmixer.Sound("a.wav").play()\nmixer.music.play(-1)\n';
  expect(outputs(`${start}logging.getLogger().info("x")\nprint(pyfiglet.figlet_format("Cave"))`)).toEqual(['Cave']);
  expect(runProgram('import pygame\npygame.display.flip()', []).end).toBe('unsupported');
});
