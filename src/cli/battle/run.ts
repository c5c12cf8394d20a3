/** Runs `roomwright battle`: reads the whole maze, then streams its battle to standard output. */

import { existsSync } from 'node:fs';
import { battleSteps } from '../../battle/battle.js';
import type { BattleEvent } from '../../battle/events.js';
import { decodeText } from '../../read/decode.js';
import { readMaze } from '../../read/maze/index.js';
import { LARGEST_MAZE_FILE } from '../../read/maze/limits.js';
import { classicTelevision } from '../../television/battle-classic.js';
import { consoleTelevision, terminalTelevision, type WriteLine } from '../../television/battle-console.js';
import { jsonTelevision } from '../../television/json.js';
import type { Television } from '../../television/television.js';
import type { Maze } from '../../world/maze.js';
import { packagePath, resolveGame } from '../bundled.js';
import { paintFor } from '../colour.js';
import { aboutFile, fileError } from '../failure.js';
import { inputName, readInput } from '../input.js';
import { LineWriter } from './line-writer.js';

const DEFAULT_FILE = 'game.txt';

/** The flags of `roomwright battle`. */
export interface BattleCommandOptions {
  readonly tv?: 'console' | 'classic' | 'json';
  readonly seed?: number;
  /** Milliseconds between lines. */
  readonly delay?: number;
  readonly summary?: boolean;
}

/** Televises `file`: a path, a bundled name or `-`. With none it takes `game.txt`, or else the bundled example. */
export async function runBattleCommand(file: string | undefined, options: BattleCommandOptions = {}): Promise<void> {
  const maze = await loadMaze(file === undefined ? defaultFile() : resolveGame(file));
  const output = new LineWriter(process.stdout, options.delay);
  if (options.summary) {
    const { summaryJson, summaryTable } = await import('../../television/battle-summary.js');
    for (const line of options.tv === 'json' ? summaryJson(maze) : summaryTable(maze)) {
      output.add(line);
      if (output.isFull) await output.flush();
    }
  } else {
    const television = chooseTelevision(output.add, options);
    const steps = battleSteps(maze, (event) => television.show(event), options);
    while (!steps.next().done) {
      if (output.isFull) await output.flush();
    }
  }
  await output.flush();
}

function defaultFile(): string {
  if (existsSync(DEFAULT_FILE)) return DEFAULT_FILE;
  process.stderr.write(`There is no ${DEFAULT_FILE} here, so this is the bundled example maze.\n`);
  return packagePath('games', 'maze.txt');
}

async function loadMaze(path: string): Promise<Maze> {
  const name = inputName(path);
  const bytes = await readInput(path, LARGEST_MAZE_FILE);
  const text = aboutFile(name, undefined, () => decodeText(bytes));
  if (/^format: *\d/m.test(text.slice(0, 4096))) {
    throw fileError(name, 'this is an adventure, not a maze', 'use "roomwright play" for it');
  }
  return aboutFile(name, text, () => readMaze(text));
}

function chooseTelevision(writeLine: WriteLine, options: BattleCommandOptions): Television<BattleEvent> {
  if (options.tv === 'json') return jsonTelevision(writeLine);
  if (options.tv === 'classic') return classicTelevision(writeLine, options);
  return process.stdout.isTTY ? terminalTelevision(writeLine, paintFor(process.stdout)) : consoleTelevision(writeLine);
}
