/** The arguments and help of the commands. Each one loads its own code only when it runs, which keeps start-up short. */
import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { printable } from '../world/text.js';
import { bundledGames, packagePath } from './bundled.js';
import { assignmentOption, defineClass } from './class/command.js';
import { addCorrectionOptions, winLineOption } from './corrections.js';
import { parseSeconds, parseSeed, timeLimitOption, walkthroughOption, wholeNumber } from './options.js';
import { definePlay } from './play/command.js';
import { defineStudio } from './studio/command.js';

/** The whole command line. It throws where commander would exit, so that `main` chooses the status. */
export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string };
  const program = new Command('roomwright')
    .description('Play text adventures, prove that they can be won, and find and mend their holes.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(printable(withRemedy(message))) })
    .showHelpAfterError('(add --help to see the usage)');
  definePlay(program);
  defineRun(program);
  defineBattle(program);
  defineCheck(program);
  defineClass(program);
  defineSolve(program);
  defineConvert(program);
  defineInit(program);
  defineLanguage(program);
  defineTest(program);
  defineMap(program);
  defineFlowchart(program);
  definePseudocode(program);
  defineExport(program);
  defineStudio(program);
  program.addHelpText('after', () => `${FIRST_STEPS}\nBundled games: ${[...bundledGames().keys()].join(', ')}`);
  return program;
}

const FIRST_STEPS = `
Examples:
  roomwright check game.py         find the holes in a program, a design or a game
  roomwright check game.py --fix   mend the plain ones
  roomwright class work.zip        a row for each student
  roomwright init game.yaml        start a game of your own
`;

/** Helps somebody who has named a file, or what they want done to it, in place of a command. */
function withRemedy(message: string): string {
  const word = /^error: unknown command '(.*)'\n$/.exec(message)?.[1] ?? '';
  if (word === 'fix') return `${message}  fix: type "roomwright check FILE --fix"\n`;
  return /\.\w+$/.test(word)
    ? `${message}  fix: put "${word.endsWith('.zip') ? 'class' : 'check'}" or another command before the file\n`
    : message;
}

/** An action that loads its code, and hands that the command's argument and options. */
function lazily<Given extends unknown[]>(load: () => Promise<(...given: Given) => Promise<void>>) {
  return async (...given: Given): Promise<void> => (await load())(...given);
}

const RUN_HELP = `
The program runs inside Roomwright, where it can change no file, and reach no network or other program.
Type :undo, :hint or :quit at any prompt. Every other line goes to the program.
Exit status: 1 if the program crashes, 3 if it needs something that Roomwright cannot run.

Examples:
  roomwright run game.py
  roomwright solve game.py --typed | roomwright run game.py`;

function defineRun(program: Command): void {
  program
    .command('run')
    .description('play a Python game itself, with its own messages')
    .argument('<program>', 'a Python file')
    .option('--seed <number>', 'fix the rolls of "random" (default: a new seed each time)', parseSeed)
    .addOption(winLineOption())
    .addHelpText('after', RUN_HELP)
    .action(lazily(async () => (await import('./run/run.js')).runRun));
}

const LONGEST_DELAY = 60_000;

const BATTLE_HELP = `
A maze file has a line for the hero, then a line for each room:
  name,health,attack,speed
  room,monster,health,attack,speed,speed damage,clonable[,item,health,attack,speed]

Examples:
  roomwright battle maze --delay 300   watch the bundled example unfold
  roomwright battle game.txt --summary`;

function defineBattle(program: Command): void {
  program
    .command('battle')
    .description('televise a hero’s fight through a maze of monsters')
    .argument('[file]', 'a maze file, or - for standard input (default: game.txt, or else the bundled example)')
    .addOption(new Option('--tv <style>', 'how to show it').choices(['console', 'classic', 'json']).default('console'))
    .option('--seed <number>', 'change the roars, and nothing else', parseSeed)
    .option('--delay <ms>', 'wait this many milliseconds between lines', wholeNumber(0, LONGEST_DELAY))
    .option('--summary', 'show one row for each room instead of every blow')
    .addHelpText('after', BATTLE_HELP)
    .action(lazily(async () => (await import('./battle/run.js')).runBattleCommand));
}

const CHECK_HELP = `
Exit status: 2 for bad usage or an unreadable file, 1 for an error (with --strict,
a warning too) or a requirement that is not met, 3 for a proof that ran out of time
or memory, and otherwise 0.

Examples:
  roomwright check game.yaml                   find the holes in a game
  roomwright check game.yaml --fix --dry-run   see how its map would be mended
  roomwright check homework.py                 play a student’s program in every way
  roomwright check class/ --format csv         a row for each student’s file
  roomwright check --together map.drawio *.txt one student’s files as one design
  roomwright check . --assignment project-two  see what is met before handing in`;

const ONLY_FOR_A_FILE = ['fix', 'fixRules', 'dryRun', 'walkthrough', 'seed', 'ending'];

function defineCheck(program: Command): void {
  const command = program
    .command('check')
    .description('prove that a game can be won, and find its holes')
    .argument('<file...>', 'games, drafts, mazes, folders or bundled names; - reads standard input')
    .addOption(
      new Option('--format <format>', 'how to report')
        .choices(['text', 'json', 'csv', 'gradescope', 'junit'])
        .default('text'),
    )
    .addOption(new Option('--together', 'take the files as one student’s submission').conflicts(ONLY_FOR_A_FILE))
    .addOption(assignmentOption().implies({ together: true }).conflicts(ONLY_FOR_A_FILE))
    .option('--strict', 'let warnings fail the check too')
    .addOption(timeLimitOption())
    .addOption(walkthroughOption())
    .option('--seed <number>', 'the luck with which --walkthrough is played (default: its own, or 0)', parseSeed)
    .addOption(winLineOption())
    .option('--ending <name>', 'count only this ending of a game file as a win: its name, or its line')
    .option('--fix', 'mend the plain holes of a game file or a .py file, and show the changes')
    .addOption(new Option('--fix-rules', 'also add the conditions that remove soft locks').implies({ fix: true }))
    .addOption(new Option('--dry-run', 'show what --fix would change, and write nothing').implies({ fix: true }))
    .addOption(
      new Option('--watch', 'check again each time that a file is saved').conflicts(['fix', 'fixRules', 'dryRun']),
    );
  addCorrectionOptions(command)
    .addHelpText('after', CHECK_HELP)
    .action(lazily(async () => (await import('./check/run.js')).runCheck));
}

const SOLVE_HELP = `
In a game with several starts, --start chooses one; the default is the first.
A Python game is solved on its map. With --typed, or with no map, the program itself is.
Exit status: 1 if the game cannot be won, 3 if the search could not tell.

Examples:
  roomwright solve timeline
  roomwright solve dragon --start 9 | roomwright play dragon --start 9
  roomwright solve game.py --typed | python3 game.py`;

function defineSolve(program: Command): void {
  const command = program
    .command('solve')
    .description('print the commands that win a game, one to a line')
    .argument('<game>', 'a game, a draft, a maze or a bundled name; - reads standard input')
    .option('--ending <name>', 'aim for this ending of a game file: its name, or its line')
    .option('--typed', 'for Python: print the lines to give the program itself')
    .addOption(winLineOption().implies({ typed: true }))
    .addOption(walkthroughOption())
    .option('--seed <number>', 'win with the luck of this seed (default: one is chosen, and named)', parseSeed)
    .addOption(timeLimitOption());
  addCorrectionOptions(command)
    .addHelpText('after', SOLVE_HELP)
    .action(lazily(async () => (await import('./solve/run.js')).runSolve));
}

const CONVERT_HELP = `
A draft is a Python program, a draw.io map, or pseudocode in a text, Word or PDF file. Its map is read,
and the file is not changed. A missing room or win is supplied, and marked with a comment.

Examples:
  roomwright convert game.py -o game.yaml
  roomwright convert design.docx --villain "Throne Room" --needed 6`;

function defineConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('turn a draft or a maze into a game file')
    .argument('<file>', 'a draft or a maze file, or - for standard input')
    .option('-o, --output <file>', 'write the game here instead of printing it')
    .option('--force', 'replace that file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', CONVERT_HELP)
    .action(lazily(async () => (await import('./convert/run.js')).runConvert));
}

function defineInit(program: Command): void {
  program
    .command('init')
    .description('write a small, commented game to start from')
    .argument('<file>', 'the file to write, such as game.yaml, or a folder/ for it')
    .option('--from <game>', 'copy a bundled game instead')
    .option('--force', 'replace the file if it exists')
    .action(lazily(async () => (await import('./init/run.js')).runInit));
}

function defineLanguage(program: Command): void {
  program
    .command('language')
    .description('list the engine’s texts and words, for a game to replace')
    .argument('[tag]', 'en, de or es', 'en')
    .action(lazily(async () => (await import('./language/run.js')).runLanguage));
}

const TEST_HELP = `
Exit status: 0 if every transcript matches, 1 if one differs, 2 if one cannot be read.

Examples:
  roomwright play game.yaml --record winning.transcript
  roomwright test                       every .transcript under this folder
  roomwright test game.yaml --coverage`;

function defineTest(program: Command): void {
  program
    .command('test')
    .description('replay recorded transcripts, and show what has changed')
    .argument('[paths...]', 'transcripts, folders of them, or the game whose transcripts to run')
    .option('--update', 'accept the changes, and rewrite the transcripts')
    .option('--coverage', 'list the rooms, rules and texts that no transcript reaches')
    .addHelpText('after', TEST_HELP)
    .action(lazily(async () => (await import('./test/run.js')).runTest));
}

const MAP_HELP = `
For a game with several start rooms, --start picks the one that --route begins in.

Examples:
  roomwright map timeline --route
  roomwright map my-game.py -o map.svg`;

function defineMap(program: Command): void {
  const format = new Option('--format <format>', 'default: by the extension given to -o, or else text');
  const command = program
    .command('map')
    .description('draw a game’s map, with its holes marked')
    .argument('<game>', 'a game file, a maze file, a draft that has a map, or a bundled name')
    .addOption(format.choices(['text', 'svg', 'mermaid', 'dot']))
    .addOption(new Option('--route', 'draw a walkthrough that wins').conflicts('check'))
    .option('--no-check', 'skip the proof, and so mark no holes')
    .option('--time-limit <seconds>', 'how long the proof may take', parseSeconds, 10)
    .addOption(winLineOption())
    .option('--width <columns>', 'fit text to this width (default: the terminal’s)', wholeNumber(40, 1000))
    .option('-o, --output <file>', 'write to a file')
    .option('--force', 'replace the file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', MAP_HELP)
    .action(lazily(async () => (await import('./map/run.js')).runMap));
}

const FLOWCHART_HELP = `
Examples:
  roomwright flowchart timeline -o timeline.svg
  roomwright flowchart timeline --part move --format mermaid
  roomwright flowchart dragon --list`;

function defineFlowchart(program: Command): void {
  const format = new Option('--format <format>', 'default: by the extension given to -o, or else mermaid');
  const command = program
    .command('flowchart')
    .description('draw a game’s logic as flowcharts')
    .argument('<game>', 'a game file, a draft that has a map, or a bundled name')
    .addOption(format.choices(['svg', 'mermaid', 'dot']))
    .option('--part <name>', 'draw one chart, such as main, move or get (default: all)')
    .addOption(new Option('--list', 'list the game’s charts').conflicts(['part', 'format', 'output']))
    .option('-o, --output <file>', 'write to a file')
    .option('--force', 'replace the file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', FLOWCHART_HELP)
    .action(lazily(async () => (await import('./flowchart/run.js')).runFlowchart));
}

const PSEUDOCODE_HELP = `
Examples:
  roomwright pseudocode timeline
  roomwright pseudocode design.docx --mended -o mended.txt`;

function definePseudocode(program: Command): void {
  const command = program
    .command('pseudocode')
    .description('print a game’s rooms and logic as pseudocode')
    .argument('<game>', 'a game file, a draft that has a map, or a bundled name')
    .option('--mended', 'for a draft: print it as it should be, with each change marked')
    .option('-o, --output <file>', 'write to a file')
    .option('--force', 'replace the file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', PSEUDOCODE_HELP)
    .action(lazily(async () => (await import('./pseudocode/run.js')).runPseudocode));
}

const EXPORT_HELP = `
The page is one file that needs no server and no network. An adventure can be played
by typing or by tapping. A maze is shown as a broadcast of its battle.

Examples:
  roomwright export game.yaml -o index.html
  roomwright export maze                      writes maze.html`;

function defineExport(program: Command): void {
  const command = program
    .command('export')
    .description('write a game as a web page, to send to a friend or put online')
    .argument('<game>', 'a game, a maze or a draft, a bundled name, or - for standard input')
    .option('-o, --output <file>', 'write the page here, or - to print it (default: the game’s name, with .html)')
    .option('--force', 'replace that file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', EXPORT_HELP)
    .action(lazily(async () => (await import('./export/run.js')).runExport));
}
