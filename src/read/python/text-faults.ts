/** The faults that show in the text of the code, and leave no trace in its values. */
import { everyNode, type TreeNode } from '../../python/syntax/tree.js';
import { type DraftFault, fault } from '../../world/draft.js';
import type { Table } from './table.js';
import { directionIn, suggestsItems } from './words.js';
import type { Written } from './written.js';

type Pair = { readonly key: TreeNode; readonly value: TreeNode };

/** Keys written twice in one dict of the map. Only with different values is that an error. */
export function duplicateKeys(written: Written, { rooms }: Table): DraftFault[] {
  return written.all('dict').flatMap((dict) => {
    const seen = new Map<string, Pair>();
    return dict.pairs.flatMap(({ key, value }) => {
      if (key?.kind !== 'constant' || typeof key.value !== 'string') return [];
      const first = seen.get(key.value);
      seen.set(key.value, { key, value });
      if (!first) return [];
      const room = [...rooms.keys()].find((name) => everyNode(written.room(name)?.body ?? []).includes(dict));
      const isInMap = room !== undefined || written.room(key.value)?.at === key;
      return isInMap || rooms.has(key.value) ? duplicate(written, key.value, first, { key, value }, room, isInMap) : [];
    });
  });
}

function duplicate(
  written: Written,
  key: string,
  first: Pair,
  second: Pair,
  room: string | undefined,
  isInMap: boolean,
): DraftFault {
  const [lost, kept, quoted] = [first.value, second.value, second.key].map((node) => written.quote(node));
  const isHarmless = lost === kept;
  const direction = directionIn(key);
  const item = suggestsItems(key) ? written.textOf(first.value) : undefined;
  const fix = item
    ? `keep one ${quoted} here, and move ${lost} to a room that has none`
    : direction
      ? 'give one of the two exits another direction, or remove it'
      : `rename one of the two, or merge them into one ${quoted}`;
  return fault(
    'duplicate-key',
    { at: written.position(second.key) },
    {
      message: `${quoted} is written twice${room ? ` in ${room}` : ''}${isHarmless ? '' : `, so ${lost} is lost`}`,
      label: `this replaces the ${quoted} on line ${written.lineName(first.key)}`,
      fix: isHarmless ? 'remove one of the two' : fix,
      why: 'A dict holds one value for each key, and Python keeps the last one without a word.',
      isSure: isInMap && !isHarmless,
      ...(room !== undefined && { room }),
      ...(item && !isHarmless && { item }),
      ...(room !== undefined && direction && !isHarmless && { exit: { room, direction } }),
    },
  );
}

/** Lines such as `room == 'Hall'`, which compare where they were meant to assign. */
export function idleComparisons(written: Written, nobodyMoves: boolean): DraftFault[] {
  return written.all('expression').flatMap(({ value }) => {
    const [target, given] = value.kind === 'compare' && value.operators.join() === '==' ? value.operands : [];
    if (!target || !given || !['name', 'subscript', 'attribute'].includes(target.kind)) return [];
    const isMove = nobodyMoves && given.kind === 'subscript';
    return fault(
      'comparison-as-assignment',
      { at: written.position(value) },
      {
        message: isMove
          ? 'this line only compares, so the move never happens'
          : `did you mean to change ${written.quote(target)} here? This line only compares`,
        fix: `write ${written.quote(target)} = ${written.quote(given)}`,
        why: 'Two equals signs ask whether values are equal. One stores a value.',
        isSure: isMove,
      },
    );
  });
}

/** Why a player who has a map cannot move. It is put as a question. */
export function standstill(written: Written, map: string, isAskedAgain: boolean): DraftFault[] {
  const loop = written.all('while').at(-1);
  const input = written.all('call').findLast(({ callee }) => written.quote(callee) === 'input');
  const move = written
    .all('assign')
    .find(
      ({ value }) => value.kind === 'subscript' && value.base.kind === 'subscript' && value.key.kind !== 'constant',
    );
  if (!input) return [];
  if (!isAskedAgain) {
    return [
      fault(
        'input-outside-loop',
        { at: written.position(input) },
        {
          message: 'is the player asked more than once? This input() is in no loop',
          fix: loop
            ? `move it inside the loop on line ${written.lineName(loop)}`
            : 'put it, and the code that answers it, inside "while True:"',
          why: 'Only the lines inside a loop happen on every turn.',
          isSure: false,
        },
      ),
    ].filter(() => !written.around(input).some(({ kind }) => kind === 'while'));
  }
  return [
    fault(
      'room-never-updated',
      { at: written.position(move ?? loop ?? input) },
      {
        message: 'does the player ever move? I found no command that changes the current room',
        fix: move
          ? 'check that a command can reach this line, and that its result is kept: a function must return the new room, or declare it global'
          : `once the direction is checked, add: current_room = ${map}[current_room][direction]`,
        why: 'The player moves only when the variable that the loop reads is given the new room.',
        isSure: false,
      },
    ),
  ];
}
