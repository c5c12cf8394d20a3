/** Turns a YAML document into a small tree of texts, lists and mappings, and catches what YAML misreads in silence. */
import { type Alias, isAlias, isMap, isScalar, type Pair, type ParsedNode, type Scalar, type YAMLMap } from 'yaml';
import { InputError, inputError, type Position, type Problem } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { LIMITS } from './limits.js';
import { type ParsedYaml, quotingRemedy, tooDeep } from './syntax.js';

/** One value of a game file. A `broken` one has been reported already. */
export type Node = { readonly at: Position } & (
  | {
      readonly kind: 'text';
      readonly text: string;
      readonly style: 'plain' | 'quoted' | 'block';
      /** YAML has joined its lines. */
      readonly isFolded?: boolean;
    }
  | { readonly kind: 'list'; readonly items: readonly Node[] }
  | { readonly kind: 'mapping'; readonly entries: readonly Entry[] }
  | { readonly kind: 'broken' }
);

/** A key and its value. */
export interface Entry {
  readonly key: string;
  /** Where the key is written. */
  readonly at: Position;
  readonly value: Node;
}

/** Whether nothing is written here. */
export function isEmpty(node: Node | undefined): boolean {
  return node === undefined || (node.kind === 'text' && node.style === 'plain' && /^(|~|null)$/.test(node.text));
}

/** Which of a game's files a tree is of. */
export type Origin = Pick<Position, 'file' | 'isInMain'>;

/** How often aliases have been used, and how many values they have copied in. */
type Aliases = { uses: number; values: number };

/** Builds the tree for `root`, adding to `problems` and to `aliases`. Throws an `InputError` past a limit. */
export function buildTree(
  root: ParsedNode,
  parsed: ParsedYaml,
  problems: Problem[],
  origin: Origin = {},
  aliases: Aliases = { uses: 0, values: 0 },
): Node {
  return new TreeBuilder(parsed, problems, origin, aliases).build(root);
}

/** A long text takes as much work to copy as several values, and a condition is parsed anew in each copy. */
const CHARACTERS_PER_VALUE = { text: 1000, condition: 100 };

class TreeBuilder {
  /** Each anchor's tree, which its aliases share, and the size and depth that it would have if copied. */
  private readonly anchors = new Map<string, { node: Node; size: number; depth: number }>();
  private readonly unusedTextAnchors = new Map<string, Position>();
  private size = 0;
  private deepest = 0;

  constructor(
    private readonly parsed: ParsedYaml,
    private readonly problems: Problem[],
    private readonly origin: Origin,
    private readonly aliases: Aliases,
  ) {}

  build(root: ParsedNode): Node {
    const tree = this.convert(root, 0);
    for (const at of this.unusedTextAnchors.values())
      this.trap('YAML reads "&" at the start of text as a label', at, '&');
    return tree;
  }

  private convert(source: ParsedNode, depth: number): Node {
    const at = this.positionOf(source);
    this.reach(depth, at);
    if (isAlias(source)) return this.follow(source, at, depth);
    if (source.tag && source.tag !== 'tag:yaml.org,2002:str') {
      return this.trap('YAML reads "!" at the start of text as a tag', at, '!');
    }
    const [sizeBefore, deepestBefore] = [this.size++, this.deepest];
    this.deepest = depth;
    const node = this.convertContent(source, at, depth);
    if (node.kind === 'text') this.size += Math.floor(node.text.length / CHARACTERS_PER_VALUE.text);
    if (source.anchor) {
      this.anchors.set(source.anchor, { node, size: this.size - sizeBefore, depth: this.deepest - depth });
      if (node.kind === 'text' && node.style === 'plain') this.unusedTextAnchors.set(source.anchor, at);
    }
    this.deepest = Math.max(this.deepest, deepestBefore);
    return node;
  }

  private convertContent(source: Exclude<ParsedNode, Alias>, at: Position, depth: number): Node {
    if (isScalar(source)) return this.convertText(source, at);
    if (isMap(source)) return this.convertMapping(source, at, depth);
    return { kind: 'list', at, items: source.items.map((item) => this.convert(item, depth + 1)) };
  }

  private convertText(source: Scalar.Parsed, at: Position): Node {
    const text = String(source.value ?? '');
    const end = this.parsed.positionOf(source.range[1]);
    const isFolded = end.line > at.line && source.type !== 'BLOCK_LITERAL';
    if (source.type !== 'PLAIN') {
      const style = source.type?.startsWith('BLOCK') ? 'block' : 'quoted';
      return { kind: 'text', at, style, text: text.trimEnd(), isFolded };
    }
    if (text !== '' && /^[ \t]+#\S/.test(this.lineAt(end).slice(end.column - 1))) {
      const remedy = quotingRemedy(this.lineAt(end), end.line === at.line ? at.column : undefined);
      this.problems.push({
        message: 'YAML reads "#" as the start of a comment, and would drop the rest of this line',
        remedy: `${remedy} (or, for a comment, put a space after the "#")`,
        at: { line: end.line, column: this.lineAt(end).indexOf('#', end.column - 1) + 1 },
      });
      return { kind: 'broken', at };
    }
    return { kind: 'text', at, style: 'plain', text, isFolded };
  }

  private convertMapping(source: YAMLMap.Parsed, at: Position, depth: number): Node {
    const entries = new Map<string, Entry>();
    const merged: Entry[][] = [];
    let previous: ParsedNode | null = null;
    for (const pair of source.items) {
      const entry = this.convertPair(pair, previous, depth);
      if (!entry) return { kind: 'broken', at };
      const { key, at: keyAt, value } = entry;
      previous = pair.value;
      if (key === 'if' && value.kind === 'text')
        this.size += Math.floor(value.text.length / CHARACTERS_PER_VALUE.condition);
      const first = entries.get(key);
      if (key === '<<') {
        merged.push((value.kind === 'list' ? value.items : [value]).flatMap((each) => this.entriesToMerge(each)));
      } else if (first) {
        const remedy = `rename or remove one of them: the first is on line ${first.at.line}`;
        this.problems.push({ message: `"${key}" is written twice here`, remedy, at: keyAt });
      } else {
        entries.set(key, entry);
      }
    }
    for (const entry of merged.flat()) if (!entries.has(entry.key)) entries.set(entry.key, entry);
    return { kind: 'mapping', at, entries: [...entries.values()] };
  }

  private entriesToMerge(node: Node): readonly Entry[] {
    if (node.kind === 'mapping') return node.entries;
    if (node.kind === 'broken' || isEmpty(node)) return [];
    const label = node.kind === 'text' && /^\w+$/.test(node.text) ? node.text : 'label';
    this.problems.push({
      message: `"<<" copies keys and values, but this is ${node.kind === 'text' ? 'text' : 'a list'}`,
      remedy: `write "<<: *${label}", and put "&${label}" after the colon of the earlier entry to copy`,
      at: node.at,
    });
    return [];
  }

  /** Returns nothing, having reported it, for a "key" that is really the rest of the previous text. */
  private convertPair(
    pair: Pair<ParsedNode, ParsedNode | null>,
    previous: ParsedNode | null,
    depth: number,
  ): Entry | undefined {
    const [key, at] = [String(isScalar(pair.key) ? pair.key.value : ''), this.positionOf(pair.key)];
    if (pair.value) return { key, at, value: this.convert(pair.value, depth + 1) };
    // YAML takes `{coins:1}` for a key with no value, but it can mean only one thing.
    const [, name, text] = /^(\w+):(\S+)$/.exec(key) ?? [];
    if (name !== undefined && text !== undefined) {
      const textAt = { ...at, column: at.column + name.length + 1, length: text.length };
      return {
        key: name,
        at: { ...at, length: name.length },
        value: { kind: 'text', text, style: 'plain', at: textAt },
      };
    }
    if (!isScalar(previous) || previous.type !== 'PLAIN')
      return { key, at, value: { kind: 'text', text: '', style: 'plain', at } };
    const textAt = this.positionOf(previous);
    const remedy = quotingRemedy(this.lineAt(textAt), textAt.column);
    this.problems.push({ message: 'inside { }, YAML reads a comma as the end of the text', remedy, at: textAt });
    return undefined;
  }

  private follow(alias: Alias.Parsed, at: Position, depth: number): Node {
    const anchor = this.anchors.get(alias.source);
    if (!anchor) return this.trap('YAML reads "*" at the start of text as a reference to an earlier label', at, '*');
    this.unusedTextAnchors.delete(alias.source);
    this.size += anchor.size;
    this.aliases.values += anchor.size;
    if (++this.aliases.uses > LIMITS.aliasUses || this.aliases.values > LIMITS.aliasedValues) {
      const limit = `${withCommas(LIMITS.aliasUses)} uses and ${withCommas(LIMITS.aliasedValues)} copied values`;
      throw inputError(`the file's aliases pass the limit of ${limit}`, 'use fewer "*" aliases', at);
    }
    this.reach(depth + anchor.depth, at);
    return anchor.node;
  }

  private reach(depth: number, at: Position): void {
    if (depth > LIMITS.nesting) throw new InputError([tooDeep(at)]);
    this.deepest = Math.max(this.deepest, depth);
  }

  /** Reports text that starts with `mark`, which lies at or just before `near`. */
  private trap(message: string, near: Position, mark: string): Node {
    const line = this.lineAt(near);
    const found = line.lastIndexOf(` ${mark}`, near.column - 1);
    const at = { line: near.line, column: found === -1 ? near.column : found + 2 };
    this.problems.push({ message, remedy: quotingRemedy(line, at.column), at });
    return { kind: 'broken', at };
  }

  private lineAt({ line }: Position): string {
    return this.parsed.lines[line - 1] ?? '';
  }

  private positionOf({ range: [from, to] }: ParsedNode): Position {
    const at = this.parsed.positionOf(from);
    const length = Math.max(1, Math.min(to - from, this.lineAt(at).length - at.column + 1));
    return { line: at.line, column: at.column, length, ...this.origin };
  }
}
