/** Proposes ways to write a change to the map into the code, each modelled on an exit that the code already has. */

import type { TreeNode } from '../../../python/syntax/tree.js';
import { everyNode } from '../../../python/syntax/tree.js';
import { directionIn, keyLike } from '../../../read/python/words.js';
import { type Finding, flatFindings, type MapEdit, patched } from '../../../world/finding.js';
import { type Code, insertAt, type NodeOf, type Proposal, replace, textOf } from './code.js';

type Pair = NodeOf<'dict'>['pairs'][number];
type Addition = MapEdit & { readonly kind: 'add-exit' };

/** The name of a room as a string, a number or a variable gives it. */
function nameOf(node: TreeNode | undefined): string | undefined {
  return node?.kind === 'constant' ? String(node.value) : node?.kind === 'name' ? node.name : undefined;
}

const isExit = ({ key }: Pair): boolean => directionIn(textOf(key)) !== undefined;

/** The edits that might make `edit`, which is the fix of `finding`. */
export function exitProposals(code: Code, edit: MapEdit, finding: Finding): Proposal[] {
  const places = placesOf(code, edit.room);
  if (edit.kind === 'add-exit') {
    // An exit that the game opens as it goes is not missing, though the map may lack it.
    const isOpenedLater = code.all('assign').some(({ targets, value }) => {
      const words = everyNode([...targets, value]).flatMap((node) => textOf(node) ?? []);
      return (
        targets[0]?.kind === 'subscript' &&
        value.kind !== 'dict' &&
        words.includes(edit.to) &&
        words.some((word) => directionIn(word) === edit.direction)
      );
    });
    if (isOpenedLater) return [];
    return [...inDict(code, edit, places), ...asBranch(code, edit, places), ...asMirror(code, edit, finding)];
  }
  const [inside, onLine] = [everyNode(places), code.strings().filter(({ line }) => line === finding.line)];
  if (edit.kind === 'turn-exit') {
    const key = [...inside, ...onLine].filter((node) => directionIn(textOf(node)) === edit.direction).slice(0, 1);
    return code.respell(key, (old) => keyLike(edit.newDirection, old));
  }
  const pairs = inside.flatMap((node) => (node.kind === 'dict' ? node.pairs : []));
  const exit = pairs.find(({ key }) => directionIn(textOf(key)) === edit.direction);
  return code.respell(exit && textOf(exit.value) !== undefined ? [exit.value] : [], () => edit.to);
}

/** The parts of the code that may describe a room. */
function placesOf(code: Code, room: string): TreeNode[] {
  const isIt = (node: TreeNode | undefined): boolean => nameOf(node) === room;
  return code.nodes.flatMap((node): TreeNode[] => {
    if (node.kind === 'dict') {
      const isOwn = node.pairs.some(({ key, value }) => /name/i.test(textOf(key) ?? '') && isIt(value));
      return isOwn ? [node] : node.pairs.flatMap(({ key, value }) => (isIt(key) ? [value] : []));
    }
    if (node.kind === 'list') return node.items.filter((_, at) => String(at) === room);
    if (node.kind === 'assign') return isIt(node.targets[0]) ? [node.value] : [];
    if (node.kind === 'call') return isIt(node.args[0]) ? [node] : [];
    if (node.kind === 'if') return node.test.kind === 'compare' && node.test.operands.some(isIt) ? [...node.body] : [];
    return node.kind === 'def' && node.name === room ? [node] : [];
  });
}

/** For `{'North': 'Attic'}`. */
function inDict(code: Code, { room, direction, to }: Addition, places: readonly TreeNode[]): Proposal[] {
  const exits = code.all('dict').flatMap(({ pairs }) => pairs.filter(isExit));
  const dicts = everyNode(places).filter((node) => node.kind === 'dict');
  const likely = dicts.filter(({ pairs }) => pairs.some(isExit) || pairs.length === 0);
  return [...new Set([...likely, ...dicts])].slice(0, 2).flatMap((dict) => {
    const own = dict.pairs.findLast(isExit);
    const model = [...dict.pairs.filter(isExit), ...exits].find(({ value }) => nameOf(value) !== 'null');
    if (!model?.key) return [];
    const there = textOf(model.value) === undefined ? to : code.literal(to, model.value);
    const key = code.literal(keyLike(direction, textOf(model.key)), model.key);
    const entry = key + (/^ *: */.exec(code.quote({ from: model.key.to, to: model.value.from }))?.[0] ?? ': ') + there;
    const [blank, first] = [dict.pairs.find((pair) => directionIn(textOf(pair.key)) === direction), dict.pairs[0]?.key];
    const indent = first && code.indentOf(first);
    const gap = indent === undefined ? ' ' : code.newline + indent;
    // After the last exit, unless that would part it from a comment on its line.
    const isAfter = own && !/^[^\r\n}]*#/.test(code.text.slice(own.value.to));
    const splice = blank
      ? replace(blank.value, there)
      : isAfter
        ? insertAt(own.value.to, `,${gap}${entry}`)
        : insertAt(first?.from ?? dict.from + 1, first ? `${entry},${gap}` : entry);
    return { summary: `add ${entry} to the exits of ${room} on line ${dict.line}`, patch: [splice] };
  });
}

/** For `if way == 'north': attic()`, and `if way == 'north': room = 'Attic'`. */
function asBranch(code: Code, { direction, to }: Addition, places: readonly TreeNode[]): Proposal[] {
  const branches = everyNode(places).flatMap((node): Proposal[] => {
    if (node.kind !== 'if') return [];
    const words = everyNode([node.test]).filter((each) => directionIn(textOf(each)));
    const last = node.body.at(-1) as TreeNode;
    const value = 'value' in last && typeof last.value === 'object' ? last.value : undefined;
    const there = value?.kind === 'call' ? value.callee : value;
    if (words.length === 0 || !there) return [];
    const keys = words.map((word) => replace(word, code.literal(keyLike(direction, textOf(word)), word)));
    const test = copy(code, node.test, keys);
    const move = copy(code, last, [replace(there, textOf(there) === undefined ? to : code.literal(to, there))]);
    const indent = code.indentOf(node) ?? '';
    const branch = `if ${test}:${code.newline}${code.indentOf(last) ?? indent + code.step}${move}${code.newline}${indent}el`;
    const at = code.text.indexOf('if', node.from);
    return [
      { summary: `beside line ${node.line}, add the branch: if ${test}: ${move}`, patch: [insertAt(at, branch)] },
    ];
  });
  return branches.slice(0, 2);
}

/** For `hall.link('north', attic)` and `hall.north = attic`: the same statement, the other way round. */
function asMirror(code: Code, { direction }: Addition, finding: Finding): Proposal[] {
  const { line } = flatFindings([finding]).find((each) => each.code === 'one-way-exit') ?? finding;
  const statement = code.all('expression', 'assign').find((node) => node.line === line);
  if (!statement) return [];
  const parts = everyNode([statement]);
  const word = parts.find((node) => directionIn(node.kind === 'attribute' ? node.name : textOf(node)));
  const { value } = statement;
  const there = statement.kind === 'assign' ? value : value.kind === 'call' && value.args.find((arg) => arg !== word);
  const here = parts.findLast((node) => node.from === statement.from && node.kind === 'attribute');
  if (!word || !there || here?.kind !== 'attribute') return [];
  const turned =
    word.kind === 'attribute'
      ? replace({ from: word.to - word.name.length, to: word.to }, keyLike(direction, word.name))
      : replace(word, code.literal(keyLike(direction, textOf(word)), word));
  const swaps = [replace(here.base, code.quote(there)), turned, replace(there, code.quote(here.base))];
  const mirrored = copy(code, statement, swaps);
  return [{ summary: `after line ${line} add: ${mirrored}`, patch: [code.below(statement, [mirrored])] }];
}

/** What a node would say with some of its parts changed. */
function copy(code: Code, node: TreeNode, changes: Proposal['patch']): string {
  return patched(code.text.slice(0, node.to), changes).slice(node.from);
}
