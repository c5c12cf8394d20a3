/**
 * Reads a rule whose command has `{thing}` as ordinary rules: a copy for each thing, with that thing's
 * id or name written in. So the engine, the proof and the saves know nothing of `{thing}`.
 */
import { nameKey } from '../../world/lexicon.js';
import { memoised } from '../../world/lists.js';
import { type CommandRule, PLACEHOLDER, type Written } from '../../world/rule.js';
import type { Thing } from '../../world/world.js';
import { type NameReader, positionWithin } from './names.js';
import { isEmpty, type Node } from './tree.js';
import type { Placed } from './values.js';

/** `{thing}` or `{thing:TAG}`. `{{thing}}` is matched too, so that it can be left alone. */
const ANY_THING = /\{\{thing\}\}|\{thing(?::\s*([^{}]*?)\s*)?\}/gu;

/** The keys whose text is shown to the player. An `else` beside `then` holds effects, whose own keys decide. */
const PROSE_KEYS = new Set(['say', 'else', 'win', 'lose', 'reset', 'cycle']);

/** A copy costs as much as another value for each of this many characters. */
const CHARACTERS_PER_VALUE = 100;

type TextNode = Extract<Node, { kind: 'text' }>;

/** The copies that a rule stands for, or undefined if it is an ordinary rule. `read` reads one of those. */
export function readForEachThing(
  names: NameReader,
  entry: Node,
  read: (entry: Node) => CommandRule,
): CommandRule[] | undefined {
  const command = entry.kind === 'mapping' ? entry.entries.find(({ key }) => key === 'command') : undefined;
  const commands = names.list(command?.value).filter((node) => node.kind === 'text');
  const gaps = commands.map((node) => gapsIn(names, node));
  const [gap] = gaps.flat();
  if (!command || !gap) return undefined;
  if (gaps.some((each) => each.length !== 1 || each[0]?.text !== gap.text)) {
    const message = 'each command of this rule must have {thing} once, and with the same tag';
    return names.report(message, 'write a rule for each kind of command', command.value.at) ?? [];
  }

  const others = commands.map(({ text }) => ` ${nameKey(text.replace(ANY_THING, ' ')).replace(/^\S+/, '')} `);
  const isNamedToo = (thing: Thing): boolean =>
    keysOf(thing).some((key) => others.some((words) => words.includes(` ${key} `)));
  const candidates = gap.text ? names.thingsTagged(gap) : [...names.things.values()];
  names.spellOut(candidates.length * sizeOf(entry), entry.at);
  const copies = candidates
    .filter((thing) => !isNamedToo(thing))
    .map((thing) => {
      const node = filled(entry, thing, typedName(names, thing));
      // With no tag, a thing that the rule makes no sense for is left out, as a door is by `has {thing}`.
      return { thing, node, ...(gap.text ? { problems: 0, doubts: 0 } : names.onTrial(() => read(node))) };
    });
  const [nearest] = copies.toSorted((a, b) => a.problems - b.problems || a.doubts - b.doubts);
  // `done ate_{thing}` leaves out what an earlier rule has no such id for.
  const fitting = copies.filter(({ problems, doubts }) => problems === 0 && doubts === nearest?.doubts);
  if (!nearest && (candidates.length > 0 || !gap.text))
    names.report('there is no thing for {thing} to stand for', 'add one under "items"', gap.at);
  if (nearest && fitting.length === 0) return [read(nearest.node)];

  let firstId: string | undefined;
  return fitting.map(({ thing, node }, index) => {
    // An id with no `{thing}` in it is shared, so that a once-only rule runs once in all.
    const id = node.kind === 'mapping' ? node.entries.find(({ key }) => key === 'id')?.value : undefined;
    if (id?.kind === 'text' && id.text === firstId) names.ruleIds.delete(firstId);
    const rule = read(node);
    firstId ??= rule.id;
    return { ...rule, forThing: thing.id, ...(index === 0 && { template: asWritten(entry) }) };
  });
}

/** Each `{thing}` of a command, as its tag. An author's own thing or variable called `thing` wins over a bare one. */
function gapsIn(names: NameReader, node: TextNode): Placed[] {
  const isOwn = names.things.has('thing') || names.variables.has('thing');
  return [...node.text.matchAll(ANY_THING)].flatMap(({ 0: whole, 1: text = '', index }) =>
    whole.startsWith('{{') || (isOwn && !text) ? [] : { text, at: positionWithin(node, index, whole.length) },
  );
}

function keysOf({ id, name, aliases }: Thing): string[] {
  return [...new Set([id, name, ...aliases].map(nameKey))];
}

const keyCounts = memoised(({ things }: NameReader) => {
  const counts = new Map<string, number>();
  for (const key of [...things.values()].flatMap(keysOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
});

/** A command is shown on buttons and in walkthroughs, so it has the thing's name where that means no other. */
function typedName(names: NameReader, { id, name }: Thing): string {
  return /^[\p{L}\p{M}\p{N} ]+$/u.test(name) && keyCounts(names).get(nameKey(name)) === 1 ? name : id;
}

/** A part of the rule, with one thing written in. `key` is the key that it stands under. */
function filled(node: Node, thing: Thing, typed: string, key = ''): Node {
  const fill = (text: string, word: string): string =>
    text.replace(ANY_THING, (whole) => (whole.startsWith('{{') ? whole : word));
  if (node.kind === 'list') return { ...node, items: node.items.map((item) => filled(item, thing, typed, key)) };
  const text = textOf(node);
  if (text?.text.includes('{thing')) {
    const shown = thing.name.replace(PLACEHOLDER, '{$&}');
    const word = key === 'command' ? typed : PROSE_KEYS.has(key) ? shown : thing.id;
    // Its columns are no longer the file's, so as in a block, a problem is placed at the whole text.
    return { ...text, text: fill(text.text, word), style: 'block' };
  }
  if (node.kind !== 'mapping') return node;
  const entries = node.entries.map((entry) => ({
    ...entry,
    key: fill(entry.key, thing.id),
    // The keys under `move` and `set` are ids, which may be spelt like any key.
    value: filled(entry.value, thing, typed, key === 'move' || key === 'set' ? '' : entry.key),
  }));
  return { ...node, entries };
}

/** YAML reads `remove: {thing}` as a mapping, but it can mean only that text. */
function textOf(node: Node): TextNode | undefined {
  if (node.kind !== 'mapping') return node.kind === 'text' ? node : undefined;
  const [only, other] = node.entries;
  const isBare = only?.key === 'thing' && !other && isEmpty(only.value);
  return isBare ? { kind: 'text', text: '{thing}', style: 'quoted', at: node.at } : undefined;
}

function sizeOf(node: Node): number {
  if (node.kind === 'text') return 1 + Math.floor(node.text.length / CHARACTERS_PER_VALUE);
  const parts =
    node.kind === 'list' ? node.items : node.kind === 'mapping' ? node.entries.map(({ value }) => value) : [];
  return parts.reduce((sum, part) => sum + sizeOf(part), 1);
}

function asWritten(node: Node): Written {
  if (node.kind === 'list') return node.items.map(asWritten);
  const text = textOf(node);
  if (node.kind === 'mapping' && !text) return { pairs: node.entries.map(({ key, value }) => [key, asWritten(value)]) };
  return text && !isEmpty(text) ? text.text : null;
}
