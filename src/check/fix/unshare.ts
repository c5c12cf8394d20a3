/** Gives one part of a file a copy of its own, where it shares its text with others through YAML's anchors. */
import { type Alias, isAlias, type ParsedNode, stringify, visit } from 'yaml';
import { GameText } from './game-text.js';

const ON_ONE_LINE = {
  schema: 'failsafe',
  collectionStyle: 'flow',
  lineWidth: 0,
  blockQuote: false,
  doubleQuotedMinMultiLineLength: Infinity,
  aliasDuplicateObjects: false,
} as const;

/**
 * The same game with some aliases written out: the first one on `path` if there is one, and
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
