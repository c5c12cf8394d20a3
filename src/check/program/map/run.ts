/** Runs a program only as far as its map needs, for the commands that give no verdict and for a file that will not compile. */
import type { Program } from '../../../python/machine/machine.js';
import { asMeant } from '../../../read/python/syntax/meant.js';
import { refuseHugeMap, type SourceFile } from '../../../read/source.js';
import type { Draft } from '../../../world/draft.js';
import { type ProgramOptions, type ProgramProof, proveProgram } from '../prove.js';
import { mapOf, type ProgramMap } from './index.js';

/** It is counted in turns, and not in time, so that a map is the same on any machine. */
const MOST_TURNS = 20_000;

/** Why Python would not compile a program's main file, if it would not. */
export function refusalOf({
  graph,
  program,
}: ProgramProof): { exception: string; message: string; line: number } | undefined {
  const [{ end } = {}] = graph.stops[0]?.moves ?? [];
  return end?.end === 'syntax-error' && end.at?.file === program.file ? { ...end, line: end.at.line } : undefined;
}

/** The map of a program, or if it will not compile, of the one that was probably meant, whose slips are among its faults. */
export function runForMap(
  program: Program,
  options: ProgramOptions = {},
): ProgramMap & { readonly proof: ProgramProof } {
  let turns = 0;
  const brief = { winLine: options.winLine, shouldStop: () => ++turns > MOST_TURNS || options.shouldStop?.() === true };
  const first = proveProgram(program, brief);
  if (!refusalOf(first)) return { ...mapOf(first), proof: first };
  const { text, faults, unread } = asMeant(program.text);
  const proof = proveProgram({ ...program, text }, brief);
  const map = mapOf(proof);
  const { draft } = map;
  // With a line left out, what the run did not come to may be the fault of that.
  const doubted: Partial<Draft> =
    unread.length > 0
      ? { mapIsComplete: false, faults, linesNotUnderstood: [...new Set(unread)].sort((a, b) => a - b) }
      : {};
  return { ...map, draft: { ...draft, faults: [...faults, ...draft.faults], ...doubted }, proof };
}

/** A source whose draft, if it is a program's, has been run for its map. With `isToDraw`, a sketch will do for one. */
export function withMap<Source extends SourceFile>(
  source: Source,
  { winLine, isToDraw }: { winLine?: number | undefined; isToDraw?: boolean } = {},
): Source {
  if (source.kind !== 'draft' || !source.program) return source;
  const { draft, sketch = draft } = runForMap(source.program, { winLine });
  refuseHugeMap(sketch);
  return { ...source, draft: { ...source.draft, ...(isToDraw ? sketch : draft) } };
}
