/** The arguments and help of `roomwright class`. */
import { type Command, Option } from 'commander';
import { parseSeconds } from '../options.js';

const HELP = `
It reads the download of Canvas, Brightspace, Moodle, Blackboard or GitHub Classroom, or
a folder or a file for each student. Every student gets one row. Nothing is unpacked to disk.
Exit status: 2 if the download or the assignment cannot be read, and otherwise 0.

Examples:
  roomwright class submissions.zip --assignment project-two -o feedback/
  roomwright class submissions/ --assignment rubric.yaml --format csv > grades.csv`;

/** `--assignment`. */
export function assignmentOption(): Option {
  return new Option('--assignment <file>', 'judge by this file, or by design, milestone or project-two');
}

/** Adds the command. */
export function defineClass(program: Command): void {
  program
    .command('class')
    .description('check a class’s submissions, and write a page of feedback for each student')
    .argument('<download>', 'a zip or a folder')
    .addOption(assignmentOption())
    .option('-o, --output <folder>', 'write index.html there, and a page for each student')
    .option('--force', 'write there even if the folder has files in it')
    .addOption(
      new Option('--format <format>', 'how to print the table').choices(['text', 'json', 'csv']).default('text'),
    )
    .option(
      '--time-limit <seconds>',
      'give each proof this long (default: up to 5, by the size of the class)',
      parseSeconds,
    )
    .addHelpText('after', HELP)
    .action(async (download, options) => (await import('./run.js')).runClass(download, options));
}
