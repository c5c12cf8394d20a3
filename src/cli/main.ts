/** The `roomwright` command: runs the program, and turns whatever stops it into a message and an exit status. */

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { CommanderError } from 'commander';
import { InputError } from '../world/source.js';
import { describeFailure } from './describe-failure.js';
import { BAD_INPUT } from './failure.js';
import { createProgram } from './program.js';
import { guardStandardStreams } from './streams.js';
import { type JobName, serveJob } from './threads.js';

/** What a thread does for each job. */
const JOBS: Record<JobName, () => Promise<Parameters<typeof serveJob>[1]>> = {
  check: async () => (await import('./check/threads.js')).answerCheck,
  class: async () => (await import('./class/student.js')).answerStudent,
};

async function main(): Promise<void> {
  guardStandardStreams();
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

if (parentPort) void JOBS[workerData as JobName]().then((answer) => serveJob(parentPort as MessagePort, answer));
else void main();
