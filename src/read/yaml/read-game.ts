/** Reads a game file into a `World`. */

import { ALLOWABLE_CODES } from '../../world/finding.js';
import { languageOf } from '../../world/language/language.js';
import { withRoutes } from '../../world/route.js';
import { byPlace, InputError, inputError, type Position, type Problem } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { allEffects } from '../../world/walk.js';
import { type Thing, thingStates, type Variable, type World } from '../../world/world.js';
import type { Parts, ReadFile } from './files.js';
import { FIRST_LINE, joinFiles } from './include.js';
import { LIMITS } from './limits.js';
import { NameReader } from './names.js';
import { readPresentation } from './presentation.js';
import { checkEnterRings, gridRooms, readGrid, readRoom } from './rooms.js';
import { checkDoneTests, readCommandRules, readMenu, readTopics, readTriggers } from './rules.js';
import { readSynonyms } from './synonyms.js';
import { checkDoors, checkNesting, completeThing, declareThing } from './things.js';
import { isEmpty, type Node } from './tree.js';
import { defined, type Fields, numberNamed } from './values.js';
import { type Figure, figureVariable, readFigures, readScore, readVariable } from './variables.js';
import { readWording } from './wording.js';

/** The newest version of the game format. Every older one must still be read. */
const GAME_FORMAT = 1;

/** How to read a game. */
export interface ReadOptions {
  /** Needed for a game with `include`. */
  readonly readFile?: ReadFile | undefined;
}

/** The texts of a game, and what they read as. */
export interface GameFile {
  readonly text: string;
  readonly world: World;
  /** Present if it includes other files. */
  readonly parts?: Parts;
}

/**
 * Reads the YAML of a game. Throws an `InputError` that lists all its problems. An exit to an
 * undefined room is not one of them: `check` reports that as a hole.
 */
export function readGame(text: string, options: ReadOptions = {}): World {
  return readGameFile(text, options.readFile).world;
}

/** The same, with the texts that were read. */
export function readGameFile(text: string, readFile?: ReadFile): GameFile {
  const { root, formats, parts, lines, problems } = joinFiles(text, readFile);
  const names = new NameReader(lines, problems);
  for (const format of formats) checkFormat(names, format);
  const world = root && readWorld(names, names.fields(root, 'game', FIRST_LINE));
  if (!world || problems.length > 0) throw allOf(problems);
  return { text, world, ...(Object.keys(parts).length > 0 && { parts }) };
}

/** The problems in file order, each once. An alias can bring the same one up many times. */
function allOf(problems: readonly Problem[]): InputError {
  const keyOf = ({ at, message }: Problem): string => `${at?.file}:${at?.line}:${at?.column}:${message}`;
  const sorted = [...new Map(problems.map((each) => [keyOf(each), each])).values()].sort(
    (a, b) => byPlace(a.at ?? {}, b.at ?? {}) || (a.at?.column ?? 0) - (b.at?.column ?? 0),
  );
  const more = { message: `there are more than ${LIMITS.problems} problems`, remedy: 'mend these first' };
  return new InputError(sorted.length > LIMITS.problems ? [...sorted.slice(0, LIMITS.problems), more] : sorted);
}

function checkFormat(names: NameReader, node: Node | undefined): void {
  const word = names.placed(node);
  const format = word && numberNamed(word.text);
  if (!word || format === GAME_FORMAT) return;
  if (format === undefined || format < GAME_FORMAT) {
    names.report(`"${word.text}" is not a game format`, `write "format: ${GAME_FORMAT}"`, word.at);
    return;
  }
  // The rest of a newer file would only give misleading errors.
  const message = `this game is in format ${format}, and this Roomwright reads only format ${GAME_FORMAT}`;
  throw inputError(message, `update Roomwright, or write "format: ${GAME_FORMAT}"`, word.at);
}

function readWorld(names: NameReader, top: Fields): World {
  const wording = readWording(names, top);
  names.language = languageOf(wording);
  // Every id is made known first, because anything may refer to anything.
  const grid = readGrid(names, top.get('grid'));
  if (top.has('grid') && !grid) throw allOf(names.problems);
  const rooms = new Map((grid ? gridRooms(grid) : []).map((room) => [room.id, room]));
  const roomEntries = names.entries(top.get('rooms'), 'hall: { exits: … }');
  const menuEntries = names.entries(top.get('menus'), 'greeting: { with: … }');
  for (const entry of [...roomEntries, ...menuEntries]) names.checkId(entry);
  for (const id of [...rooms.keys(), ...roomEntries.map(({ key }) => key)]) names.rooms.add(id);
  for (const { key } of menuEntries) names.menus.add(key);
  const declared = (['item', 'character', 'door'] as const).flatMap((kind) =>
    names.entries(top.get(`${kind}s`), 'lamp: { in: hall }').map((entry) => declareThing(names, kind, entry)),
  );
  const allowDrop = names.flag(top.get('allowDrop')) ?? false;
  refuseHugeWorld(names, allowDrop);
  const presentation = readPresentation(names, top);
  names.hasMarkup = presentation.markup === true;
  const { variables, figures, player } = declareVariables(names, top);

  const roomRules = roomEntries.flatMap((entry) => {
    const { room, rules } = readRoom(names, entry, rooms.get(entry.key));
    rooms.set(room.id, room);
    return rules;
  });
  const directions = new Set([...rooms.values()].flatMap(({ exits }) => exits.map(({ direction }) => direction)));
  const world: World = defined({
    title: names.text(top.get('title')) ?? names.language.say('untitled'),
    ...wording,
    intro: names.prose(top.get('intro')),
    ...presentation,
    starts: readStarts(names, top.get('start')),
    rooms: [...rooms.values()],
    things: declared.map((each) => completeThing(names, each, directions)),
    variables,
    rules: [...roomRules, ...readCommandRules(names, top.get('rules')), ...readTopics(names, top.get('topics'))],
    everyTurn: readTriggers(names, top.get('everyTurn')),
    menus: menuEntries.map((entry) => readMenu(names, entry)),
    player:
      player &&
      defined({
        name: names.text(player.get('name')),
        death: names.prose(player.get('death')) ?? names.language.say('death'),
      }),
    scored: names.scored || undefined,
    allowDrop,
    synonyms: readSynonyms(names, top.get('synonyms')),
    carryLimit: isEmpty(top.get('carryLimit')) ? undefined : names.number(top.get('carryLimit'), 1, LIMITS.things),
    allow: names
      .list(top.get('allow'))
      .flatMap((code) => names.oneOf(code, ALLOWABLE_CODES, 'a finding that can be allowed') ?? []),
    grid,
  });

  checkDoneTests(names);
  checkEnterRings(names, world.rooms);
  checkNesting(names, world.things);
  checkDoors(names, world.things, world.rooms);
  if (!player) requireNoFighting(names, world.things);
  const effects = allEffects(world);
  return withRoutes({
    ...world,
    variables: [...figures.map((figure) => figureVariable(figure, world.things, effects)), ...variables],
  });
}

function declareVariables(
  names: NameReader,
  top: Fields,
): { variables: Variable[]; figures: Figure[]; player: Fields | undefined } {
  const playerNode = top.get('player');
  const player = playerNode && names.fields(playerNode, 'player');
  const figures = playerNode && player ? readFigures(names, player, playerNode.at) : [];
  const score = readScore(names, top.get('maxScore'));
  names.scored = score !== undefined;
  const builtIn = [...figures.map((figure) => figureVariable(figure, [], [])), ...(score ? [score] : [])];
  for (const variable of builtIn) names.variables.set(variable.id, variable);
  const declare = (variable: Variable, at: Position | undefined): void => {
    if (names.variables.has(variable.id) && at) {
      const message = `"${variable.id}" is already a variable: the score, a figure of the player, or a door, lid or lamp`;
      names.report(message, 'choose another id', at);
    }
    names.variables.set(variable.id, variable);
  };
  for (const state of thingStates([...names.things.values()])) declare(state, names.things.get(state.id)?.at);

  const own = names.entries(top.get('vars'), 'gate_open: false').flatMap((entry) => {
    const variable = readVariable(names, entry);
    if (variable) declare(variable, entry.at);
    else names.brokenVariables.add(entry.key);
    return variable ?? [];
  });
  return { variables: score ? [...own, score] : own, figures, player };
}

function readStarts(names: NameReader, node: Node | undefined): string[] {
  if (node?.kind === 'list' && node.items.length === 0) names.report('"start" names no room', 'name one', node.at);
  return [...new Set(names.texts(node).flatMap((word) => names.room(word) ?? []))];
}

function refuseHugeWorld({ rooms, things }: NameReader, allowDrop: boolean): void {
  const sizes: [size: number, limit: number, what: string][] = [
    [rooms.size, LIMITS.rooms, 'rooms'],
    [things.size, LIMITS.things, 'items, characters and doors'],
    [allowDrop ? rooms.size * things.size : 0, LIMITS.droppingPlaces, 'ways to drop a thing in a room'],
  ];
  for (const [size, limit, what] of sizes) {
    if (size <= limit) continue;
    throw inputError(
      `the game has ${withCommas(size)} ${what}, past the limit of ${withCommas(limit)}`,
      'make it smaller',
    );
  }
}

function requireNoFighting(names: NameReader, things: readonly Thing[]): void {
  const fighter = things.find(({ monster, bonus }) => monster ?? bonus);
  if (!fighter?.at) return;
  const message = `"${fighter.id}" ${fighter.monster ? 'is a monster' : 'has a bonus'}, but the player has no figures`;
  names.report(message, 'add "player: { health: 10, attack: 2, speed: 5 }" at the top of the file', fighter.at);
}
