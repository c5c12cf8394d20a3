/** Makes sure that output which does not arrive whole ends the command with an error. */
import { fstatSync, writeFileSync } from 'node:fs';
import { BAD_INPUT, errorCode } from './failure.js';

/** Call it once, before anything is printed. */
export function guardStandardStreams(): void {
  for (const stream of [process.stdout, process.stderr]) {
    if (fstatSync(stream.fd).isFile()) finishShortWrites(stream);
    stream.on('error', (error) => {
      const code = errorCode(error);
      // The terminal's window has closed. Its hang-up ends the command, which may first have a recording to write.
      if (code === 'EIO' && stream.isTTY) return;
      // A reader that has seen enough, such as `head`, closes the pipe. That is no fault.
      if (code === 'EPIPE') {
        if (stream === process.stdout) process.exit();
        return;
      }
      process.stderr.write(`error: the output cannot be written (${code})\n  fix: check the disk’s free space\n`);
      process.exit(BAD_INPUT);
    });
  }
}

/** Node writes each chunk to a file once, and does not look at how much of it a nearly full disk took. */
function finishShortWrites(stream: NodeJS.WriteStream & { fd: number }): void {
  stream._write = (chunk: Buffer, _encoding, done) => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  };
}
