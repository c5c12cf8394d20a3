/** Assembles the commands. Each one loads its own code only when it runs, which keeps start-up short. */
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { printable } from '../world/text.js';
import { defineBattle } from './battle/command.js';
import { bundledGames, packagePath } from './bundled.js';
import { defineCheck } from './check/command.js';
import { defineConvert } from './convert/command.js';
import { defineExport } from './export/command.js';
import { defineFlowchart } from './flowchart/command.js';
import { defineInit } from './init/command.js';
import { defineMap } from './map/command.js';
import { definePlay } from './play/command.js';
import { definePseudocode } from './pseudocode/command.js';
import { defineRun } from './run/command.js';
import { defineSolve } from './solve/command.js';
import { defineStudio } from './studio/command.js';
import { defineTest } from './test/command.js';

const COMMANDS = [
  definePlay,
  defineRun,
  defineBattle,
  defineCheck,
  defineSolve,
  defineConvert,
  defineInit,
  defineTest,
  defineMap,
  defineFlowchart,
  definePseudocode,
  defineExport,
  defineStudio,
];

/** The whole command line. It throws where commander would exit, so that `main` chooses the status. */
export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string };
  const program = new Command('roomwright')
    .description('Play text adventures, prove that they can be won, and find and mend their holes.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(printable(message)) })
    .showHelpAfterError('(add --help to see the usage)');
  for (const define of COMMANDS) define(program);
  program.addHelpText('after', () => `\nBundled games: ${[...bundledGames().keys()].join(', ')}`);
  return program;
}
