/** Guesses the start, the villain and the count from the text, for a program that does not run far enough to show them. */
import { everyNode, type TreeNode } from '../../python/syntax/tree.js';
import type { Reading } from '../../world/draft.js';
import type { Span } from './source.js';
import type { Table } from './table.js';
import { meansQuitting, suggestsPlace, suggestsVillain } from './words.js';
import type { Written } from './written.js';

const ENDS = /\byou(?:'ve| have)? (?:win|won|lose|lost|died?)\b|game over|congrat/i;

function guess<T>(written: Written, value: T, at: Span): Reading<T> {
  return { value, at: written.position(at), sure: false };
}

/** The names that are given a room, as in `current_room = 'Hall'` or `{'location': rooms['Hall']}`. */
function namedRooms(written: Written): { name: string; room: string; at: TreeNode }[] {
  const pairs = written
    .all('dict')
    .flatMap((dict) => dict.pairs.map(({ key = dict, value }) => ({ target: key, value })));
  return [...written.assignments(), ...pairs].flatMap(({ target, value }) => {
    const named = value.kind === 'subscript' ? value.key : value;
    const room = written.textOf(named);
    return room ? { name: written.quote(target), room, at: named } : [];
  });
}

/** The room that is first given to something such as `current_room`. It need not be a room of the table. */
export function guessStart(written: Written, table: Table | undefined): Reading<string> | undefined {
  const given = namedRooms(written).filter(({ name, room }) => !suggestsVillain(name) && !meansQuitting(room));
  const isRoom = ({ room }: { room: string }): boolean => table?.rooms.has(room) === true;
  const isCurrent = ({ name }: { name: string }): boolean => /^[^[]*(?:cur|start|loc|pos)|^room$/i.test(name);
  const found =
    given.find((each) => isRoom(each) && isCurrent(each)) ??
    given.find(
      (each) => isCurrent(each) && /room|location/i.test(each.name) && /^\p{L}[^.!:]{2,40}$/u.test(each.room),
    ) ??
    given.find((each) => isRoom(each) && suggestsPlace(each.name) && !/['"]/.test(each.name));
  return found && guess(written, found.room, found.at);
}

/** A room that is named as the villain's, or whose test leads to the words of an ending or stops the loop. */
export function guessVillain(
  written: Written,
  { rooms }: Table,
  start: string | undefined,
): Reading<string> | undefined {
  const places = new Set([...rooms.values()].flatMap(({ name, exits }) => [name, ...exits.map(({ to }) => to)]));
  const roomOf = (text = ''): string | undefined => {
    const holders = [...rooms.values()].filter(({ beside }) =>
      beside.some(({ name, field }) => name === text || field === text),
    );
    const room = places.has(text) ? text : holders.length === 1 ? holders[0]?.name : undefined;
    return room === start || meansQuitting(room ?? '') ? undefined : room;
  };
  const named = namedRooms(written).find(
    ({ name, room }) => (suggestsVillain(name) || /final|end_room/i.test(name)) && places.has(room),
  );
  if (named) return guess(written, named.room, named.at);
  const says = (body: readonly TreeNode[], words: RegExp): boolean =>
    everyNode(body).some((node) => words.test(written.textOf(node) ?? ''));
  const tests = written.all('if', 'while').flatMap(({ kind, test, body }) => {
    const ends = kind === 'while' || says(body, ENDS);
    return (ends ? everyNode([test]) : []).flatMap((node) => {
      const isItemHeld = node.kind === 'compare' && /\bin (?:\w+\.)?\w*(?:inv|bag)/i.test(written.quote(node));
      const room =
        node.kind === 'compare' &&
        !isItemHeld &&
        node.operands.map((each) => roomOf(written.textOf(each))).find(Boolean);
      return room ? { room, node, loses: says(body, /lose|lost|die|game over/i) } : [];
    });
  });
  const tested = tests.find(({ loses }) => loses) ?? tests[0];
  if (tested) return guess(written, tested.room, tested.node);
  const marked = [...rooms.values()].filter(({ name, beside }) =>
    [name, ...beside.flatMap((each) => [each.field, each.name.length < 25 ? each.name : ''])].some(suggestsVillain),
  );
  const at = marked.length === 1 && marked[0] && written.room(marked[0].name)?.at;
  return at ? guess(written, marked[0]?.name as string, at) : undefined;
}

/** The tests of how many things are held, such as `len(bag) > 5`, each with what it is compared to and the count that it takes. */
export function countTests(written: Written, bag = /inv|bag|item|pack|collect/i): { at: TreeNode; count: number }[] {
  return written.all('compare').flatMap(({ operands: [left, right], operators: [operator] }) => {
    const isCount = (node: TreeNode | undefined): boolean =>
      node !== undefined && !written.textOf(node)?.match(/^[1-9]/) && bag.test(written.quote(node));
    const [at, more] = isCount(left) ? [right, /^(>|<=)$/] : isCount(right) ? [left, /^(<|>=)$/] : [];
    if (!at || !/^[<>=!]/.test(operator ?? '')) return [];
    return { at, count: Number(written.textOf(at)) + Number(more?.test(operator ?? '')) };
  });
}

/** The count that an ending is tested for, or the largest that anything is, or else the one that the instructions give. */
export function guessCount(written: Written): Reading<number> | undefined {
  const decides = (test: TreeNode): boolean =>
    everyNode(written.branchAround(test)?.body ?? []).some((node) => ENDS.test(written.textOf(node) ?? ''));
  const [tested] = countTests(written)
    .filter(({ count }) => count > 1)
    .sort((a, b) => Number(decides(b.at)) - Number(decides(a.at)) || b.count - a.count);
  if (tested) return guess(written, tested.count, tested.at);
  const wanted = written
    .assignments()
    .find(
      ({ target, value }) =>
        /win|requir|need/i.test(written.quote(target)) && 'items' in value && value.items.length > 1,
    )?.value;
  if (wanted && 'items' in wanted) return guess(written, wanted.items.length, wanted);
  const told = /\b(?:collect|find|gather) (?:all )?(\d+) (?:\w+ )?items/i.exec(written.text);
  return told ? guess(written, Number(told[1]), { from: told.index, to: told.index + told[0].length }) : undefined;
}
