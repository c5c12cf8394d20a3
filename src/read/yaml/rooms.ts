/** Reads the rooms, their exits, and the grid that can make them. */

import { plainWords } from '../../world/command.js';
import { type Condition, testsIn } from '../../world/condition.js';
import { DIRECTIONS, standardDirection } from '../../world/directions.js';
import { directionKey, type Language } from '../../world/language/language.js';
import { folded } from '../../world/language/small-words.js';
import { memoised } from '../../world/lists.js';
import type { CommandRule, Effect } from '../../world/rule.js';
import { withCommas } from '../../world/text.js';
import { type Exit, type Grid, PLAYER, type Room } from '../../world/world.js';
import { readCondition } from './condition.js';
import { LIMITS } from './limits.js';
import type { NameReader } from './names.js';
import { readImage } from './presentation.js';
import { readCommandRules, readDescription, readTriggers } from './rules.js';
import type { Entry, Node } from './tree.js';
import { defined, type Fields, flagNamed } from './values.js';

/** The `grid` key, if there is one that is within the limit. */
export function readGrid(names: NameReader, node: Node | undefined): Grid | undefined {
  if (!node) return undefined;
  const fields = names.fields(node, 'grid');
  const [width, height] = ['width', 'height'].map((key) => names.number(fields.get(key), 1, LIMITS.gridCells));
  if (width === undefined || height === undefined) return undefined;
  if (width * height > LIMITS.gridCells) {
    const message = `this grid has ${withCommas(width * height)} rooms, past the limit of ${withCommas(LIMITS.gridCells)}`;
    return names.report(message, 'make it smaller', node.at);
  }
  return {
    width,
    height,
    border: names.cycled(fields.get('border'), (text) => names.text(text)) ?? names.language.say('border'),
  };
}

/** The rooms that a grid makes, with their compass exits. */
export function gridRooms({ width, height }: Grid): Room[] {
  return Array.from({ length: width * height }, (_, cell) => {
    const neighbours: [direction: string, exists: boolean, cell: number][] = [
      ['north', cell >= width, cell - width],
      ['east', cell % width < width - 1, cell + 1],
      ['south', cell < width * (height - 1), cell + width],
      ['west', cell % width > 0, cell - 1],
    ];
    const exits = neighbours.flatMap(([direction, exists, to]) => (exists ? [{ direction, to: String(to) }] : []));
    return { id: String(cell), name: String(cell), description: [], exits, enter: [] };
  });
}

const directionsIn = memoised(
  ({ forms }: Language) =>
    new Map(DIRECTIONS.flatMap((each) => forms(directionKey(each)).map((form) => [folded(form), each]))),
);

/** A direction as exits are keyed: standard ones in English and in full, and all in lower case. */
export function directionNamed(word: string, language: Language): string {
  const plain = word.trim().toLowerCase();
  return directionsIn(language).get(folded(plain)) ?? standardDirection(plain) ?? plain.replace(/[\s_]+/g, ' ');
}

/** One room, and the rules written inside it. `cell` is the grid's room that it adds to. */
export function readRoom(
  names: NameReader,
  { key, at, value }: Entry,
  cell?: Room,
): { room: Room; rules: CommandRule[] } {
  const fields = names.fields(value, 'room');
  const written = new Map<string, Exit>();
  for (const entry of names.entries(fields.get('exits'), 'north: hall')) {
    const exit = readExit(names, entry);
    if (!exit) continue;
    const words = plainWords(exit.direction).join(' ');
    if (words === '') names.report(`"${entry.key}" has no word to type`, 'name the exit with a word', entry.at);
    if (written.has(words)) names.report(`this room has two ${exit.direction} exits`, 'remove or rename one', entry.at);
    written.set(words, exit);
  }
  const exits = new Map([...(cell?.exits ?? []).map((exit) => [exit.direction, exit] as const), ...written]);
  const room = defined({
    id: key,
    name: names.text(fields.get('name')) ?? key.replaceAll('_', ' '),
    description: readDescription(names, fields.get('description')),
    image: readImage(names, fields),
    exits: [...exits.values()],
    enter: readTriggers(names, fields.get('enter')),
    dark: readDark(names, fields.get('dark')),
    allow: names.allowed(fields),
    at,
  });
  return { room, rules: readCommandRules(names, fields.get('rules'), key) };
}

function readExit(names: NameReader, entry: Entry): Exit | undefined {
  const { key, at, value } = entry;
  const fields = value.kind === 'mapping' ? names.fields(value, 'exit', at) : undefined;
  const to = fields ? names.placed(fields.get('to')) : names.required(entry);
  const details = fields && {
    condition: readCondition(names, fields.get('if')),
    refusal: names.prose(fields.get('else')),
    door: names.thing(
      names.placed(fields.get('door')),
      'a door',
      ({ kind }) => kind === 'door',
      'add it under "doors"',
    ),
    hidden: readHidden(names, fields),
    oneWay: names.flag(fields.get('oneWay')),
    allow: names.allowed(fields),
  };
  return to && defined({ direction: directionNamed(key, names.language), to: to.text, ...details, at, toAt: to.at });
}

function readHidden(names: NameReader, fields: Fields): boolean | undefined {
  const node = fields.get('hidden');
  const hidden = names.flag(node);
  if (!node || !hidden || fields.has('if')) return hidden;
  return names.report('a hidden exit needs an "if" that reveals it', 'add one, as in "if: lever_pulled"', node.at);
}

function readDark(names: NameReader, node: Node | undefined): true | Condition | undefined {
  const always = node?.kind === 'text' ? flagNamed(node.text) : undefined;
  if (always !== undefined) return always || undefined;
  const condition = readCondition(names, node);
  if (node && condition && testsIn(condition).some(({ kind }) => kind === 'dark')) {
    return names.report(
      'a room’s darkness cannot depend on "dark"',
      'write "dark: true", or test something else',
      node.at,
    );
  }
  return condition;
}

/** Reports `enter` rules that are sure to pass the player round a ring of rooms for ever. */
export function checkEnterRings(names: NameReader, rooms: readonly Room[]): void {
  const sureMoves = new Map(rooms.flatMap((room) => sureMove(room).map((move) => [room.id, move] as const)));
  const firstReachedFrom = new Map<string, string>();
  for (const first of sureMoves.keys()) {
    let room = first;
    while (sureMoves.has(room) && !firstReachedFrom.has(room)) {
      firstReachedFrom.set(room, first);
      room = sureMoves.get(room)?.place ?? '';
    }
    const at = sureMoves.get(room)?.at;
    if (at && firstReachedFrom.get(room) === first) {
      const message = `entering "${room}" moves the player on, and back to "${room}", for ever`;
      names.report(message, 'give one of these "enter" rules an "if", or move the player elsewhere', at);
    }
  }
}

/** The move that a room's `enter` rules always end with, if there is one. */
function sureMove({ enter: [rule] }: Room): Extract<Effect, { kind: 'move' }>[] {
  const mayStop = ['if', 'chance', 'win', 'lose', 'reset', 'menu', 'add', 'set'];
  const stops = (effect: Effect): boolean =>
    mayStop.includes(effect.kind) && (!('variable' in effect) || effect.variable === 'health');
  if (!rule || rule.condition || rule.once || rule.effects.some(stops)) return [];
  return rule.effects
    .flatMap((effect) => (effect.kind === 'move' && effect.thing === PLAYER ? [effect] : []))
    .slice(-1);
}
