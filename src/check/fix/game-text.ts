/** The text of a game file beside its YAML nodes, so that a node can be found and its characters replaced. */
import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  stringify,
  visit,
  type YAMLMap,
} from 'yaml';
import { type ParsedYaml, parseYaml } from '../../read/yaml/syntax.js';
import { type Position, splitLines } from '../../world/source.js';

/** A key and its value. */
export type YamlPair = Pair<ParsedNode, ParsedNode | null>;

/** Replaces the characters from one offset of `GameText.plain` up to another. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** A game file that is known to be valid YAML. */
export class GameText {
  readonly document: Document.Parsed;
  /** The text as it was parsed, with line feeds for line ends and no byte-order mark. Nodes count offsets in this. */
  readonly plain: string;
  private readonly original: string;
  private readonly positionOf: ParsedYaml['positionOf'];

  constructor(original: string) {
    const { document, lines, positionOf } = parseYaml(splitLines(original.replace(/^\ufeff/, '')));
    this.document = document as Document.Parsed;
    this.plain = lines.join('\n');
    this.original = original;
    this.positionOf = positionOf;
  }

  /** The node itself or, for an alias, the node that it stands for. */
  resolve(node: ParsedNode | null | undefined): ParsedNode | undefined {
    return isAlias(node) ? (node.resolve(this.document) as ParsedNode | undefined) : (node ?? undefined);
  }

  /** A mapping's own entries, and then those that `<<` brings in. Anything else has none. */
  entriesOf(node: ParsedNode | null | undefined): YamlPair[] {
    const mapping = this.resolve(node);
    if (!isMap(mapping)) return [];
    return [...mapping.items, ...this.mergedInto(mapping).flatMap((merged) => this.entriesOf(merged))];
  }

  /** The nodes that a mapping takes in with `<<`. */
  mergedInto(node: ParsedNode | undefined): ParsedNode[] {
    const merged = isMap(node) ? node.items.find((entry) => keyOf(entry) === '<<')?.value : undefined;
    if (!merged) return [];
    return isSeq<ParsedNode>(merged) ? merged.items : [merged];
  }

  /** The entry for each key of a path, as far as the file has them. */
  follow(path: readonly string[]): YamlPair[] {
    const entries: YamlPair[] = [];
    for (const key of path) {
      const parent = entries.length === 0 ? this.document.contents : entries.at(-1)?.value;
      const entry = this.entriesOf(parent).find((each) => keyOf(each) === key);
      if (!entry) break;
      entries.push(entry);
    }
    return entries;
  }

  /** The mapping that begins at a place. */
  mappingAt({ line, column }: Position): YAMLMap.Parsed | undefined {
    let found: YAMLMap.Parsed | undefined;
    visit(this.document, {
      Map: (_key, node) => {
        const at = this.positionOf(node.range?.[0] ?? 0);
        if (at.line === line && at.column === column) found = node as YAMLMap.Parsed;
      },
    });
    return found;
  }

  /** How many characters stand before an offset on its line. */
  indentAt(offset: number): number {
    return this.positionOf(offset).column - 1;
  }

  /** The offset at which the line with this offset ends. */
  endOfLine(offset: number): number {
    const end = this.plain.indexOf('\n', offset);
    return end === -1 ? this.plain.length : end;
  }

  /** The original text with some splices, which must not overlap. A new line ends as the one before it does. */
  spliced(splices: readonly Splice[]): string {
    const lineEnds = [...this.original.matchAll(/\r\n?|\n/g)];
    const starts = [this.original.startsWith('\ufeff') ? 1 : 0, ...lineEnds.map((end) => end.index + end[0].length)];
    const inOriginal = (offset: number): number =>
      (starts[this.positionOf(offset).line - 1] ?? 0) + this.indentAt(offset);
    return splices
      .toSorted((a, b) => a.from - b.from)
      .reduceRight((text, { from, to, insert }) => {
        const [lineEnd = '\n'] = lineEnds[this.positionOf(from).line - 1] ?? lineEnds.at(-1) ?? [];
        return text.slice(0, inOriginal(from)) + insert.replaceAll('\n', lineEnd) + text.slice(inOriginal(to));
      }, this.original);
  }
}

/** An entry's key as text. */
export function keyOf({ key }: YamlPair): string {
  return isScalar(key) ? String(key.value) : '';
}

const ON_ONE_LINE = {
  schema: 'failsafe',
  collectionStyle: 'flow',
  lineWidth: 0,
  blockQuote: false,
  doubleQuotedMinMultiLineLength: Infinity,
  aliasDuplicateObjects: false,
} as const;

/**
 * Gives one part of a file a copy of its own, by writing out some aliases: the first one on `path` if there is one, and
 * otherwise those that copy a mapping on it. Undefined when nothing on the path is shared.
 */
export function unshare(source: GameText, path: readonly string[]): GameText | undefined {
  const withMerged = (node: ParsedNode): ParsedNode[] => [node, ...source.mergedInto(node).flatMap(withMerged)];
  const nodes = source.follow(path).flatMap(({ value }) => (value ? withMerged(value) : []));
  const onPath = nodes.find((node) => isAlias(node));
  const aliases = onPath ? [onPath] : aliasesOf(source, nodes);
  if (aliases.length === 0) return undefined;
  const splices = aliases.map((alias) => {
    const copy: unknown = source.resolve(alias)?.toJS(source.document, { mapAsMap: true, maxAliasCount: -1 });
    return { from: alias.range[0], to: alias.range[1], insert: stringify(copy, ON_ONE_LINE).trimEnd() };
  });
  return new GameText(source.spliced(splices));
}

function aliasesOf(source: GameText, nodes: readonly ParsedNode[]): Alias.Parsed[] {
  const aliases: Alias.Parsed[] = [];
  visit(source.document, {
    Alias(_key, alias) {
      if (nodes.includes(alias.resolve(source.document) as ParsedNode)) aliases.push(alias as Alias.Parsed);
    },
  });
  return aliases;
}
