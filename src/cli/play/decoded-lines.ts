/** Reads lines from a pipe, in any of the encodings in which a file is read. */
import { decodeNarrow, wideEncoding } from '../../read/decode.js';

/**
 * Yields each line as soon as it ends, since a program at the other end may wait for the answer.
 * CR, LF and CRLF each end a line.
 */
export async function* decodedLines(input: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let opening: Buffer | undefined = Buffer.alloc(0);
  let wide: InstanceType<typeof TextDecoder> | undefined;
  let unfinished = '';
  let isAfterReturn = false;
  // Narrow text is split as Latin-1, which keeps every byte, and each line then shows its own encoding.
  const split = (bytes: Buffer): string[] => {
    const text = wide ? wide.decode(bytes, { stream: true }) : bytes.toString('latin1');
    const fresh = isAfterReturn ? text.replace(/^\n/, '') : text;
    if (text !== '') isAfterReturn = text.endsWith('\r');
    return fresh.split(/\r\n?|\n/);
  };
  const decoded = (line: string): string => (wide ? line : decodeNarrow(Buffer.from(line, 'latin1')).text);

  for await (let chunk of input) {
    if (opening) {
      chunk = Buffer.concat([opening, chunk]);
      // One byte cannot tell UTF-16 from the rest, and is no whole command.
      opening = chunk.length < 2 ? chunk : undefined;
      if (opening) continue;
      const encoding = wideEncoding(chunk);
      wide = encoding && new TextDecoder(encoding);
    }
    const lines = split(chunk);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) yield decoded(line);
  }
  const last = opening?.toString('latin1') ?? unfinished;
  if (last !== '') yield decoded(last.replace(/[\r\n]/, ''));
}
