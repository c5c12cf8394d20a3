/** Takes a program out of Markdown's code fences, as a page of notes or a chat has it. */
import { splitLines } from '../../world/source.js';
import type { TextDoubt } from '../documents/doubt.js';
import { looksLikePython } from './syntax/looks-like.js';

/** A text in two halves, each with blank lines where the other has its own, so that line numbers hold. */
export interface Fenced {
  readonly code: string;
  readonly prose: string;
  /** The lines of every block but the longest, since such a block may be only an example. */
  readonly doubts: readonly TextDoubt[];
}

/** The lines between two fences, without the fence's indent. `first` is the index of the first. */
interface Block {
  readonly first: number;
  readonly tag: string;
  readonly lines: string[];
}

const FENCE = /^([ \t]*)(`{3,}|~{3,})[ \t]*([^\s`~]*)[^`~]*$/;
const PYTHON_TAG = /^\W*(?:py(?:thon)?3?\b|$)/i;
const DEFINED = /^(?:(?:def|class) +(\w+)|(\w+) *=(?!=))/;
const MOST_BLOCKS = 100;

/** The Python between the fences of a text, if it asks the player anything. A table alone is a part of a design. */
export function fencedProgram(text: string): Fenced | undefined {
  const lines = splitLines(text);
  const blocks = blocksOf(lines)
    .filter(({ tag }) => PYTHON_TAG.test(tag))
    .sort((a, b) => b.lines.length - a.lines.length)
    .slice(0, MOST_BLOCKS);
  const kept = withoutRepeats(blocks.filter(isCode));
  const code = new Map(kept.flatMap((block) => block.lines.map((line, at) => [block.first + at, line] as const)));
  const program = lines.map((_, at) => code.get(at) ?? '').join('\n');
  if (!/\b(?:raw_)?input\s*\(/.test(program) || !looksLikePython(program)) return undefined;
  const asides = kept.slice(1).flatMap((block) => block.lines.map((_, at) => block.first + at));
  return {
    code: program,
    prose: lines.map((line, at) => (code.has(at) ? '' : line)).join('\n'),
    doubts: asides.map((at) => ({ line: at + 1, text: lines[at] as string, kind: 'aside', isGuess: false })),
  };
}

/** A block that is not called Python may be a command, or what the game prints. */
function isCode({ tag, lines }: Block): boolean {
  return tag !== '' || looksLikePython(lines.join('\n'));
}

function blocksOf(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  let open: { block: Block; indent: number; fence: string } | undefined;
  for (const [at, line] of lines.entries()) {
    const [, indent = '', fence, tag = ''] = FENCE.exec(line.slice(0, 200)) ?? [];
    if (open && fence?.startsWith(open.fence) && tag === '') open = undefined;
    else if (open) open.block.lines.push(line.slice(Math.min(open.indent, line.search(/\S|$/))));
    else if (fence) {
      open = { block: { first: at + 1, tag, lines: [] }, indent: indent.length, fence };
      blocks.push(open.block);
    }
  }
  // A lone fence may close a block whose opening was not copied.
  const lone = blocks.length === 1 && open?.block.tag === '' ? open.block : undefined;
  return lone ? [{ first: 0, tag: '', lines: lines.slice(0, lone.first - 1) }, lone] : blocks;
}

/** A program may come in parts. A block with mostly the lines or the names of longer ones quotes or varies them. */
function withoutRepeats(blocks: readonly Block[]): Block[] {
  const [names, seen] = [new Set<string>(), new Set<string>()];
  return blocks.filter(({ lines }) => {
    const own = lines.flatMap((line) => DEFINED.exec(line)?.slice(1).find(Boolean) ?? []);
    const written = lines.flatMap((line) => line.trim() || []);
    if (isMostlyIn(written, seen) || isMostlyIn(own, names)) return false;
    for (const name of own) names.add(name);
    for (const line of written) seen.add(line);
    return true;
  });
}

function isMostlyIn(texts: readonly string[], known: ReadonlySet<string>): boolean {
  return texts.filter((text) => known.has(text)).length > texts.length / 2;
}
