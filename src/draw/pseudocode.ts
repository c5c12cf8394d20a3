/** Prints a game's logic as indented pseudocode, after tables of its rooms and of what else there is to know of things. */

import { testsIn } from '../world/condition.js';
import type { Mend } from '../world/draft.js';
import type { FindingCode } from '../world/finding.js';
import { addTo } from '../world/lists.js';
import { printable } from '../world/text.js';
import { allConditions, allEffects } from '../world/walk.js';
import { isPortable, PLAYER, type Thing, type World } from '../world/world.js';
import { logicOf } from './logic/logic.js';
import { type LogicStep, type Part, placeText, quoted, testText } from './logic/steps.js';
import { oneLine, wrap } from './measure.js';
import { type Names, namesOf } from './names.js';

interface Line {
  readonly depth: number;
  readonly text: string;
  readonly prevents?: readonly FindingCode[] | undefined;
  /** Set on a row of the room table. */
  readonly room?: string;
}

const INDENT = '    ';
const WIDEST_COMMENT = 96;
const BLANK: Line = { depth: 0, text: '' };

/**
 * The whole pseudocode. Each of `mends` is listed at the top, and its number is written beside the
 * lines that make it.
 */
export function writePseudocode(world: World, mends: readonly Mend[] = []): string {
  const names = namesOf(world);
  const notes = [...thingFacts(world, names), ...glossary(world, names)].flatMap(comment);
  const lines = [
    ...comment(world.title),
    ...(mends.length > 0
      ? [BLANK, ...mends.flatMap(({ text }, index) => comment(`Change ${index + 1}: ${text}`))]
      : []),
    BLANK,
    {
      depth: 0,
      text: 'SET rooms TO {',
      prevents: ['syntax-error', 'name-spelled-differently', 'duplicate-key'],
    } as const,
    ...roomRows(world, names),
    { depth: 0, text: '}' },
    ...(notes.length > 0 ? [BLANK, ...notes] : []),
    ...logicOf(world).flatMap(partLines),
  ];
  return printable(lines.map((line) => `${INDENT.repeat(line.depth)}${line.text}${marks(line, mends)}\n`).join(''));
}

function comment(text: string): Line[] {
  const lines = wrap(text, WIDEST_COMMENT, ({ length }) => length);
  return lines.map((line, index) => ({ depth: 0, text: `// ${index > 0 ? '  ' : ''}${line}`.trimEnd() }));
}

function marks({ room, prevents }: Line, mends: readonly Mend[]): string {
  const numbers = mends.flatMap(({ code, rooms }, index) => {
    const isMadeHere = (room !== undefined && rooms?.includes(room)) || (prevents?.includes(code) && !rooms?.length);
    return isMadeHere ? [index + 1] : [];
  });
  return numbers.length > 0 ? `  // <-- change ${numbers.join(', ')}` : '';
}

function partLines({ id, title, parameters = [], steps }: Part): Line[] {
  const heading = [BLANK, { depth: 0, text: `// ${oneLine(title)}` }];
  if (id === 'main') return [...heading, ...stepLines(steps, 0, true)];
  const opening = { depth: 0, text: `FUNCTION ${id}(${parameters.join(', ')})` };
  return [...heading, opening, ...stepLines(steps, 1, true), { depth: 0, text: 'END FUNCTION' }];
}

/** `isTail` says that nothing follows these steps in their function, which makes a closing RETURN needless. */
function stepLines(steps: readonly LogicStep[], depth: number, isTail: boolean): Line[] {
  const lines = steps.flatMap((step, index): Line[] => {
    const isLast = isTail && index === steps.length - 1;
    const line = (text: string, prevents = step.prevents): Line => ({ depth, text, prevents });
    switch (step.kind) {
      case 'return':
        return isLast ? [] : [line('RETURN')];
      case 'loop':
        return [line(`WHILE ${step.test}`), ...stepLines(step.steps, depth + 1, false), line('END WHILE', [])];
      case 'branch':
        return [
          ...step.arms.flatMap((arm, at) => [
            line(`${at > 0 ? 'ELSE ' : ''}IF ${arm.test} THEN`, arm.prevents),
            ...stepLines(arm.steps, depth + 1, isLast),
          ]),
          ...(step.otherwise.length > 0 ? [line('ELSE'), ...stepLines(step.otherwise, depth + 1, isLast)] : []),
          line('END IF'),
        ];
      default:
        return [line(step.text)];
    }
  });
  return lines.length > 0 ? lines : [{ depth, text: 'DO nothing' }];
}

/** Each room's row of the table: `"Hall": {"north": "Attic", "item": "lamp"},`. */
function roomRows({ rooms, things }: World, names: Names): Line[] {
  const items = new Map<string | undefined, string[]>();
  for (const { id, place } of things.filter(isPortable)) addTo(items, place, quoted(names.of(id)));
  return rooms.map(({ id, exits }, index) => {
    const here = items.get(id) ?? [];
    const entries = [
      ...exits.map(({ direction, to }) => `${quoted(direction)}: ${quoted(names.room(to))}`),
      ...(here.length > 1 ? [`"items": [${here.join(', ')}]`] : here.map((item) => `"item": ${item}`)),
    ];
    const comma = index < rooms.length - 1 ? ',' : '';
    return { depth: 1, room: id, text: `${quoted(names.room(id))}: {${entries.join(', ')}}${comma}` };
  });
}

/** A sentence for each thing of which the room table does not say everything. */
function thingFacts(world: World, names: Names): string[] {
  return world.things.flatMap((thing) => {
    const isInTable =
      isPortable(thing) && thing.place !== undefined && thing.place !== PLAYER && !names.thing(thing.place);
    const facts = [...(isInTable ? [] : [whereabouts(thing, world, names)]), ...traits(thing, names)];
    return facts.length > 0 ? [`${quoted(names.of(thing.id))}: ${facts.join('; ')}.`] : [];
  });
}

function whereabouts({ id, kind, place, fixed, monster }: Thing, { rooms }: World, names: Names): string {
  if (kind === 'door') {
    const exits = rooms.flatMap((room) =>
      room.exits
        .filter(({ door }) => door === id)
        .map(({ direction }) => `${direction} of ${quoted(names.room(room.id))}`),
    );
    return `a door, ${exits.join(' and ')}`;
  }
  const what = monster ? 'a monster' : kind === 'character' ? 'a character' : fixed ? 'scenery' : 'an item';
  return `${what}, ${place === undefined ? 'nowhere yet' : placeText(place, names)}`;
}

function traits(thing: Thing, names: Names): string[] {
  const { closure, light, holds, accepts, unlocks, wearable, worn, bonus, monster } = thing;
  const list = (ids: readonly string[]): string => ids.map((id) => quoted(names.of(id))).join(', ');
  return [
    closure && `starts "${closure}"`,
    light && (light === 'always' ? 'gives light' : `a lamp that starts "${light}"`),
    holds && `${accepts ? list(accepts) : 'things'} can go ${holds} it`,
    unlocks?.length && `the key to ${list(unlocks)}`,
    wearable && (worn ? 'starts being worn' : 'can be worn'),
    bonus && `bonus of ${bonus.health} health, ${bonus.attack} attack, ${bonus.speed} speed`,
    monster &&
      `health ${monster.health}, attack ${monster.attack}, speed ${monster.speed}, speed damage ${monster.speedDamage}`,
    monster?.clonable && 'clonable',
    monster?.loot.length && `loot ${list(monster.loot)}`,
  ].filter((fact) => typeof fact === 'string');
}

/** What the words of the pseudocode mean, for those words that this game needs. */
function glossary(world: World, names: Names): string[] {
  const darkRooms = world.rooms.flatMap(({ id, dark }) =>
    dark ? [`${quoted(names.room(id))}${dark === true ? '' : ` while ${testText(dark, names)}`}`] : [],
  );
  const tags = new Map<string, string[]>();
  for (const { id, tags: own } of world.things.filter(isPortable)) {
    for (const tag of own) addTo(tags, tag, quoted(names.of(id)));
  }
  const hasHolders = world.things.some(({ holds }) => holds);
  return [
    ...[...tags].flatMap(([tag, items]) =>
      items.length < names.countItems() ? [`The ${tag} items are ${items.join(', ')}.`] : [],
    ),
    (world.rules.length > 0 || world.things.some((thing) => traits(thing, names).length > 0)) &&
      `A thing is at hand in inventory or in current_room${hasHolders ? ', or in or on something open that is' : ''}.`,
    darkRooms.length > 0 &&
      `Without a light it is dark in ${darkRooms.join(', and in ')}. Then only what is carried is at hand.`,
    allConditions(world)
      .flatMap(testsIn)
      .some(({ kind }) => kind === 'busy') &&
      'A character is busy with the player while it is at hand, and its menu is open or it is wounded.',
    world.things.some(({ route }) => route) && 'The player is told when a character walks into sight, or out of it.',
    allEffects(world).some(({ kind }) => kind === 'swap') &&
      'SWAP does nothing if one is in the other. A character that would be carried or in a holder goes to current_room.',
    ...world.rooms.flatMap(({ id, exits }) =>
      exits.map(
        ({ hidden, direction, condition, door }) =>
          hidden &&
          condition &&
          `The exit ${quoted(direction)} of ${quoted(names.room(id))}${door ? ', and its door,' : ''} is there only while ${testText(condition, names)}.`,
      ),
    ),
    world.everyTurn.length > 0 && 'A command takes a turn unless it is refused, is invalid or only looks.',
  ].filter((line) => typeof line === 'string');
}
