/** What is known of a program from its text alone: its strings, and the tests around them. No verdict rests on this. */

import { absoluteName } from '../../python/machine/compile.js';
import { namesIn } from '../../python/machine/emitter.js';
import type { Location } from '../../python/machine/errors.js';
import type { Program } from '../../python/machine/machine.js';
import { parse } from '../../python/syntax/parse.js';
import { type Block, everyNode, PythonSyntaxError, type StatementOf, type TreeNode } from '../../python/syntax/tree.js';
import { addTo } from '../../world/lists.js';

/** Tried where a length is compared with something that is worked out, such as that of a secret word. */
const USUAL_LENGTHS = [2, 4, 6, 8, 10, 12];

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
  /** The whole numbers that are written out, in quotes or not. */
  readonly numbers: readonly string[];
  /** The numbers of words, above two, that a line which is split may be asked to have. */
  readonly wordCounts: readonly number[];
  readonly readsFloats: boolean;
  private readonly spellings = new Map<string, string[]>();
  /** By file and line: the numbers that a length, or a count or a place in a text, may be compared with. */
  private readonly measures = { len: new Map<string, number[]>(), search: new Map<string, number[]>() };

  constructor({ file, text, sibling }: Program) {
    const wanted = new Map([[file, text]]);
    for (const [name, own] of wanted) {
      const nodes = everyNode(parsed(own));
      this.files.push({ file: name, text: own, nodes });
      const docstrings = new Set(nodes.map((node) => node.kind === 'expression' && node.value));
      for (const node of nodes) {
        if (node.kind === 'constant' && typeof node.value === 'string' && !docstrings.has(node))
          this.literals.push({ file: name, line: node.line, text: node.value });
        for (const module of modulesNamedBy(node, name)) {
          const stem = module.replaceAll('.', '/');
          const [inner, own] = [sibling?.(`${module}.__init__`), sibling?.(module)];
          const path = inner === undefined ? `${stem}.py` : `${stem}/__init__.py`;
          if (own !== undefined && !wanted.has(path)) wanted.set(path, own);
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
    this.numbers = [...new Set([...numbersIn(nodes).map(String), ...this.texts.filter((each) => /^\d+$/.test(each))])];
    const anyLength = [...USUAL_LENGTHS, ...numbersIn(nodes)];
    for (const { file: name, nodes: own } of this.files) {
      for (const node of own) {
        const operands = node.kind === 'compare' ? node.operands : node.kind === 'assign' ? [node.value] : [];
        const numbers = numbersIn(operands);
        for (const each of everyNode(operands)) {
          if (each.kind !== 'call') continue;
          const isWritten = numbers.length > 0 && operands.includes(each);
          const isSearch = each.callee.kind === 'attribute' && /^(count|r?find|r?index)$/.test(each.callee.name);
          const measures = isSearch ? this.measures.search : isCallOf(each, 'len') ? this.measures.len : undefined;
          if (measures)
            for (const number of isWritten || isSearch ? numbers : anyLength)
              addTo(measures, `${name} ${each.line}`, number);
        }
      }
    }
    const isSplit = (node: TreeNode): boolean =>
      everyNode([node]).some((each) => each.kind === 'attribute' && each.name === 'split');
    const splits = new Set(
      nodes.flatMap((node) => (node.kind === 'assign' && isSplit(node.value) ? node.targets.flatMap(namesIn) : [])),
    );
    const isAboutWords = (node: TreeNode): boolean =>
      isSplit(node) || everyNode([node]).some((each) => each.kind === 'name' && splits.has(each.name));
    const isWords = (node: TreeNode | undefined): boolean =>
      node?.kind === 'name' ? splits.has(node.name) : node?.kind === 'call' && isSplit(node.callee);
    const counts = nodes.flatMap((node) => {
      if (node.kind === 'compare' && node.operands.some((each) => isCallOf(each, 'len') && isAboutWords(each)))
        return numbersIn(node.operands).flatMap((count) => [count, count + 1]);
      if (node.kind === 'compare' && node.operands.some(isAboutWords))
        return node.operands.flatMap((each) =>
          'items' in each && node.operands.some(isWords) ? each.items.length : [],
        );
      if (node.kind === 'and')
        return node.operands.filter((each) => each.kind === 'compare' && isWords(each.operands[1])).length;
      if (node.kind === 'sequence') return node.patterns.length;
      if (node.kind === 'assign' && isSplit(node.value)) return node.targets.map((target) => namesIn(target).length);
      return node.kind === 'subscript' && isAboutWords(node.base)
        ? numbersIn([node.key]).map((index) => index + 1)
        : [];
    });
    this.wordCounts = [...new Set(counts)].filter((count) => count > 2 && count < 10);
    this.readsFloats = nodes.some((node) => isCallOf(node, 'float'));
  }

  /** The lengths at which a test of `len(…)` on this line could change its answer. */
  lengthsTestedAt(at: Location | undefined): number[] {
    const lengths = this.measures.len.get(`${at?.file} ${at?.line}`) ?? [];
    return [...new Set([1, ...lengths.flatMap((length) => [length, length + 1])])].filter(
      (length) => length > 0 && length < 100,
    );
  }

  /** Whether this line asks more of a search in a text than whether it finds anything, or finds it first. */
  countsAt(at: Location | undefined): boolean {
    return this.measures.search.get(`${at?.file} ${at?.line}`)?.some((number) => number > 1) ?? false;
  }

  /** The program's strings that differ from this text only in case. */
  spellingsOf(text: string): readonly string[] {
    return this.spellings.get(text.toLowerCase()) ?? [];
  }

  /** The strings of each call that is followed by a way out of a loop or of the program, as an ending's message is. */
  get lastWords(): Literal[] {
    return this.files.flatMap(({ file, nodes }) =>
      nodes
        .flatMap((node) => (node.kind === 'if' ? [node.body, node.otherwise] : []))
        .flatMap((block) => block.slice(0, Math.max(0, block.findLastIndex(isWayOut))))
        .flatMap((statement) => (statement.kind === 'expression' ? everyNode([statement]) : []))
        .flatMap((node) =>
          node.kind === 'constant' && typeof node.value === 'string' ? { file, line: node.line, text: node.value } : [],
        ),
    );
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

/** Such as `break`, `sys.exit()` or `playing = False`. */
function isWayOut(statement: TreeNode): boolean {
  const hasName = (node: TreeNode | undefined, name: RegExp): boolean =>
    (node?.kind === 'name' || node?.kind === 'attribute') && name.test(node.name);
  if (statement.kind === 'assign') return hasName(statement.targets[0], /play|run|game|over$|done|won|win|finish|end/i);
  if (statement.kind === 'expression')
    return statement.value.kind === 'call' && hasName(statement.value.callee, /^(exit|quit)$/);
  return statement.kind === 'break';
}

/** The whole names of the modules that a statement of a file may import, with their packages. */
function modulesNamedBy(node: TreeNode, file: string): string[] {
  if (node.kind !== 'import' && node.kind !== 'import-from') return [];
  const from = node.kind === 'import' ? [] : [absoluteName(node.module, file.split('/').slice(0, -1).join('.'))];
  return node.names
    .map(({ name }) => [...from, name].join('.').split('.'))
    .flatMap((parts) => parts.map((_, at) => parts.slice(0, at + 1).join('.')))
    .filter((name) => /^\w+(?:\.\w+)*$/.test(name));
}

function parsed(text: string): Block {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof PythonSyntaxError) return [];
    throw error;
  }
}
