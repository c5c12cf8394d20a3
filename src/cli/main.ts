/** The `roomwright` command: runs the program, and turns whatever stops it into a message and an exit status. */
import { CommanderError } from 'commander';
import { InputError } from '../world/source.js';
import { BAD_INPUT, describeFailure, errorCode } from './failure.js';
import { createProgram } from './program.js';

process.stdout.on('error', (error) => {
  // A reader that has seen enough, such as `head`, closes the pipe. That is no fault.
  if (errorCode(error) === 'EPIPE') process.exit();
  process.stderr.write(`error: the output cannot be written (${errorCode(error)})\n`);
  process.exit(BAD_INPUT);
});

async function main(): Promise<void> {
  try {
    const program = createProgram();
    if (process.argv.length > 2) await program.parseAsync();
    else await (await import('./welcome.js')).welcome(program.helpInformation());
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
    } else if (error instanceof InputError) {
      process.stderr.write(`${await describeFailure(error)}\n`);
      process.exitCode = BAD_INPUT;
    } else {
      throw error;
    }
  }
}

void main();
