/** What is known of a program from its text alone: its strings, and the tests around them. No verdict rests on this. */
import { everyNode } from '../../python/machine/compile.js';
import { namesIn } from '../../python/machine/emitter.js';
import type { Location } from '../../python/machine/errors.js';
import type { Program } from '../../python/machine/machine.js';
import { parse } from '../../python/syntax/parse.js';
import { type Block, PythonSyntaxError, type StatementOf, type TreeNode } from '../../python/syntax/tree.js';
import { addTo } from '../../world/lists.js';

/** A string that is written out in one of the program's files. */
export interface Literal extends Location {
  readonly text: string;
}

/** One of the program's files. */
export interface ParsedFile {
  readonly file: string;
  readonly text: string;
  readonly nodes: readonly TreeNode[];
}

/** A program's files, as far as they can be parsed. The main one is first. */
export class ProgramText {
  readonly files: ParsedFile[] = [];
  readonly literals: Literal[] = [];
  readonly texts: readonly string[];
  /** The lengths at which a test of `len(…)` could change its answer. */
  readonly lengthsTested: readonly number[];
  /** The numbers of words, above three, that a line which is split may be asked to have. */
  readonly wordCounts: readonly number[];
  readonly readsFloats: boolean;
  private readonly spellings = new Map<string, string[]>();

  constructor({ file, text, sibling }: Program) {
    const wanted = new Map([[file, text]]);
    for (const [name, own] of wanted) {
      const nodes = everyNode(parsed(own));
      this.files.push({ file: name, text: own, nodes });
      const docstrings = new Set(nodes.map((node) => node.kind === 'expression' && node.value));
      for (const node of nodes) {
        if (node.kind === 'constant' && typeof node.value === 'string' && !docstrings.has(node))
          this.literals.push({ file: name, line: node.line, text: node.value });
        const modules =
          node.kind === 'import'
            ? node.names.map((alias) => alias.name)
            : node.kind === 'import-from'
              ? [node.module]
              : [];
        for (const module of modules) {
          const [path, found] = [`${module.replaceAll('.', '/')}.py`, sibling?.(module)];
          if (found !== undefined && !wanted.has(path)) wanted.set(path, found);
        }
      }
    }
    this.texts = [...new Set(this.literals.map((literal) => literal.text))];
    for (const each of this.texts) addTo(this.spellings, each.toLowerCase(), each);

    const nodes = this.files.flatMap((each) => each.nodes);
    const isCallOf = (node: TreeNode, name: string): boolean =>
      node.kind === 'call' && node.callee.kind === 'name' && node.callee.name === name;
    const numbersIn = (operands: readonly TreeNode[]): number[] =>
      operands.flatMap((each) => (each.kind === 'constant' && typeof each.value === 'number' ? [each.value] : []));
    const lengths = nodes.flatMap((node) =>
      node.kind === 'compare' && node.operands.some((each) => isCallOf(each, 'len')) ? numbersIn(node.operands) : [],
    );
    this.lengthsTested = [...new Set([1, ...lengths.flatMap((length) => [length, length + 1])])].filter(
      (length) => length > 0 && length < 100,
    );
    const isSplit = (node: TreeNode): boolean =>
      everyNode([node]).some((each) => each.kind === 'attribute' && each.name === 'split');
    const splits = new Set(
      nodes.flatMap((node) => (node.kind === 'assign' && isSplit(node.value) ? node.targets.flatMap(namesIn) : [])),
    );
    const isAboutWords = (node: TreeNode): boolean =>
      isSplit(node) || everyNode([node]).some((each) => each.kind === 'name' && splits.has(each.name));
    const counts = nodes.flatMap((node) => {
      if (node.kind === 'compare' && node.operands.some((each) => isCallOf(each, 'len') && isAboutWords(each)))
        return numbersIn(node.operands).flatMap((count) => [count, count + 1]);
      if (node.kind === 'assign' && isSplit(node.value)) return node.targets.map((target) => namesIn(target).length);
      return node.kind === 'subscript' && isAboutWords(node.base)
        ? numbersIn([node.key]).map((index) => index + 1)
        : [];
    });
    this.wordCounts = [...new Set(counts)].filter((count) => count > 3 && count < 10);
    this.readsFloats = nodes.some((node) => isCallOf(node, 'float'));
  }

  /** The program's strings that differ from this text only in case. */
  spellingsOf(text: string): readonly string[] {
    return this.spellings.get(text.toLowerCase()) ?? [];
  }

  /** The `if` statements whose first block holds a line, or whose `else` does, the innermost first. */
  testsAround({ file, line }: Location): { test: StatementOf<'if'>; holds: boolean; text: string }[] {
    const { nodes = [], text = '' } = this.files.find((each) => each.file === file) ?? {};
    const has = (block: Block): boolean => everyNode(block).some((node) => node.line === line);
    const tests = nodes.filter(
      (node): node is StatementOf<'if'> =>
        node.kind === 'if' && node.line <= line && (has(node.body) || has(node.otherwise)),
    );
    return tests
      .map((test) => ({ test, holds: has(test.body), text: text.slice(test.test.from, test.test.to) }))
      .sort((a, b) => b.test.from - a.test.from);
  }
}

function parsed(text: string): Block {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof PythonSyntaxError) return [];
    throw error;
  }
}
