/** Makes a Draft from a few words, so that what follows the readers can be tested without them. */
import fc from 'fast-check';

const at = (line) => ({ line, column: 1 });

/** A fact that the reader is sure of. */
export const sure = (value) => ({ value, at: at(90), sure: true });

/** A fact that the reader guessed. */
export const guess = (value) => ({ value, at: at(90), sure: false });

/**
 * Each room is a list of `direction>Room` for an exit, `direction>Room+key` for a locked one,
 * `direction>` for one that ends the game, `cake+egg` for an item that takes another, and any other
 * word for an item. It starts in the first room, and is won in `Lair` with every item,
 * unless `facts` say otherwise.
 */
export function sketch(map, facts = {}) {
  const rooms = Object.entries(map).map(([name, text], index) => {
    const parts = text.split(', ').filter(Boolean);
    const exits = parts.filter((part) => part.includes('>')).map((part) => part.split(/[>+]/));
    return {
      name,
      at: at(index + 1),
      exits: exits.map(([direction, to, ...needs]) => ({ direction, ...(to && { to }), needs, at: at(index + 1) })),
      items: parts
        .filter((part) => !part.includes('>'))
        .map((item) => item.split('+'))
        .map(([item, ...needs]) => ({ name: item, needs, at: at(index + 1) })),
    };
  });
  return {
    notation: 'python',
    rooms,
    mapIsComplete: true,
    start: rooms[0] && sure(rooms[0].name),
    villain: sure('Lair'),
    needed: sure(rooms.flatMap((room) => room.items).length),
    win: sure({ kind: 'villain-room' }),
    faults: [],
    checklist: [],
    linesNotUnderstood: [],
    describeEdit: ({ kind, room, direction, to, newDirection }) => `${kind} ${room} ${direction} ${to ?? newDirection}`,
    ...facts,
  };
}

/** The draft with `flags`, such as `{ repeatable: true }`, set on every item. */
export function withItems(draft, flags) {
  const rooms = draft.rooms.map((room) => ({ ...room, items: room.items.map((item) => ({ ...item, ...flags })) }));
  return { ...draft, rooms };
}

/** Small drafts with every kind of hole, and with names that a game file cannot use as they are. */
export function anyDraft() {
  const room = fc.constantFrom('Hall', 'hall', 'Lair', 'player', 'not', '7', '大厅', '???', 'A: {b} #1');
  const item = fc.constantFrom('key', 'Key', 'all', 'Hall', '{gem}', '$');
  const direction = fc.constantFrom('north', 'south', 'east', 'west', 'North!', '?', 'look');
  const ending = fc.oneof({ weight: 8, arbitrary: room }, { weight: 1, arbitrary: fc.constant('') });
  const exit = fc.tuple(direction, ending, fc.array(item, { maxLength: 1, size: 'xsmall' }));
  const contents = fc
    .tuple(fc.uniqueArray(exit, { maxLength: 3, selector: ([way]) => way }), fc.array(item, { maxLength: 1 }))
    .map(([exits, items]) =>
      [...exits.map(([way, to, needs]) => [`${way}>${to}`, ...needs].join('+')), ...items].join(', '),
    );
  const fact = (values) =>
    fc.option(fc.oneof(values.map(sure), values.map(sure), values.map(guess)), { nil: undefined });
  const win = fc.record({
    kind: fc.constantFrom('villain-room', 'last-pickup', 'room', 'never'),
    room,
    exactly: fc.boolean(),
    items: fc.array(item, { maxLength: 1 }),
  });
  const facts = fc.record({ villain: fact(room), needed: fact(fc.nat(3)), win: fact(win) });
  const flags = fc.constantFrom({}, {}, { repeatable: true }, { unobtainable: true }, { needs: ['key', '{gem}'] });
  return fc
    .tuple(fc.dictionary(room, contents, { minKeys: 1, maxKeys: 5 }), facts, flags)
    .map(([map, known, flagged]) => withItems(sketch(map, known), flagged));
}
