/** Tells real Python, even with a slip in it, from pseudocode that merely looks like code. */
import { parse } from '../../../python/syntax/parse.js';
import { type Block, everyNode, PythonSyntaxError } from '../../../python/syntax/tree.js';
import { Source } from '../source.js';
import { asMeant, mendedLines } from './meant.js';

/** The start of a file is enough to tell by. */
const SAMPLE_LENGTH = 40_000;
const DEEDS = new Set(
  'assign augmented return if while for try def class import import-from break continue'.split(' '),
);

/** Whether a text with no telling file name is Python: nearly all of it parses, and some of it does something. */
export function looksLikePython(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  try {
    return isMostlyCode(parse(sample), 0);
  } catch (error) {
    if (!(error instanceof PythonSyntaxError)) throw error;
  }
  const [source, mended] = [new Source(sample), mendedLines(sample)];
  const flawed = new Set(mended.slips.map((slip) => source.line(slip)));
  if (flawed.size > 1 + mended.lines.length / 5) return false;
  const { body, unread } = asMeant(sample, mended);
  return isMostlyCode(body, new Set([...flawed, ...unread]).size);
}

function isMostlyCode(body: Block, flawed: number): boolean {
  const nodes = everyNode(body);
  const stated = nodes.flatMap((node) => (node.kind === 'expression' ? node.value.kind : []));
  const code = nodes.filter(({ kind }) => DEEDS.has(kind)).length + stated.filter((kind) => kind === 'call').length;
  const idle =
    nodes.filter((node) => node.kind === 'annotated' && !node.value).length +
    stated.filter((kind) => kind === 'name').length;
  const hasDict = nodes.some((node) => node.kind === 'dict' && node.pairs.length > 1);
  return code > 0 && flawed + idle <= Math.max(Number(hasDict), (code + 1) / 5);
}
