/**
 * Every key of a game file, as JSON Schema. Editors get this as `game.schema.json`, and the reader
 * takes its lists of known keys from it, so the two cannot drift apart.
 */

import { ALLOWABLE_CODES, CODES_OF_PARTS } from '../../world/finding.js';
import { WORDS as KNOWN_WORDS, MESSAGES } from '../../world/language/bundled.js';
import { BUNDLED_LANGUAGES } from '../../world/language/language.js';
import { BUTTONS, FONTS } from '../../world/presentation.js';
import { LIMITS } from './limits.js';

/** The part of JSON Schema that is used here. */
export interface Schema {
  readonly description?: string;
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | false;
  readonly items?: Schema;
  readonly anyOf?: readonly Schema[];
  readonly enum?: readonly (string | number | boolean)[];
  readonly pattern?: string;
  readonly required?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
}

type Key = Schema & { readonly isRequired?: true };

const WORDS: Schema = { type: ['string', 'number', 'boolean'] };
const EMPTY: Schema = { type: 'null' };

/**
 * The reader goes by the spelling, so it takes `yes` for a flag and `"5"` for a number. An editor sees
 * text in both.
 */
const FLAG: Schema = {
  anyOf: [
    { type: 'boolean' },
    { type: 'string', pattern: '^([Yy][Ee][Ss]|[Nn][Oo]|[Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee])$' },
  ],
};
const WHOLE: Schema = { type: ['integer', 'string'], pattern: '^[+-]?\\d+(\\.0+)?$' };

const ref = (name: string, description?: string): Schema => ({
  $ref: `#/definitions/${name}`,
  ...(description && { description }),
});
const text = (description: string): Schema => ({ ...WORDS, description });
const prose = (description: string): Schema => ({ description, anyOf: [WORDS, ref('cycle')] });
const flag = (description: string): Schema => ({ ...FLAG, description });
const whole = (description: string, minimum: number, maximum: number): Schema => ({
  ...WHOLE,
  description,
  minimum,
  maximum,
});
const figure = (description: string, minimum: number): Schema => whole(description, minimum, LIMITS.figure);
const bound = (description: string): Schema => whole(description, -LIMITS.number, LIMITS.number);
const oneOrMany = (item: Schema, description: string): Schema => ({
  description,
  anyOf: [item, { type: 'array', items: { anyOf: [item, EMPTY] } }],
});
const table = (entry: Schema, description: string): Schema => ({
  type: 'object',
  description,
  additionalProperties: entry,
});
const orEmpty = ({ description, ...schema }: Schema): Schema => ({ description, anyOf: [schema, EMPTY] });
const required = (schema: Schema): Key => ({ ...schema, isRequired: true });
const record = (keys: Record<string, Key>): Schema => {
  const needed = Object.keys(keys).filter((key) => keys[key]?.isRequired);
  const schemaOf = ({ isRequired, ...schema }: Key): Schema => (isRequired ? schema : orEmpty(schema));
  const properties = Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, schemaOf(key)]));
  if (needed.length === 0) return { type: ['object', 'null'], properties, additionalProperties: false };
  return { type: 'object', properties, additionalProperties: false, required: needed };
};
const playerFigure = (description: string): Schema => ({ description, anyOf: [WHOLE, ref('figure')] });

const CONDITION = text('A condition, such as "has lamp and not gate_open".');
const DESCRIPTION = oneOrMany(
  { anyOf: [WORDS, ref('part'), ref('cycle')] },
  'Text, or a list of parts that depend on conditions.',
);
const CLOSURE = { enum: ['open', 'closed', 'locked'] };
const ALLOW = oneOrMany({ enum: CODES_OF_PARTS }, 'Findings that it causes on purpose, and that become notes.');
const ending = (description: string): Schema => ({ description, anyOf: [WORDS, ref('ending'), ref('cycle')] });

const DEEDS = {
  say: prose('Text to show, before anything in "do".'),
  do: oneOrMany(ref('effect'), 'The effects, in order.'),
};
const RULE = {
  if: CONDITION,
  ...DEEDS,
  once: flag('Runs at most once. Needs an id.'),
  id: text('Names the rule in saves and in "done ID".'),
  allow: ALLOW,
};
const SECRET = flag('Keeps its commands off the buttons, and out of suggestions.');
const IMAGE = {
  image: text('A picture for the page, by its path from the main file’s folder: SVG, PNG, JPEG, GIF or WebP.'),
  alt: text('What the picture shows, for players who cannot see it.'),
};
const colour = (what: string): Schema => ({
  ...text(`${what}, such as "#8a3b12".`),
  pattern: '^#?([0-9a-fA-F]{3}){1,2}$',
});
const PALETTE = {
  background: colour('The colour of the page'),
  text: colour('The colour of the story'),
  accent: colour('The colour of commands and buttons'),
};
const THING = {
  name: text('What the player sees. Default: the id, with spaces for underscores.'),
  aliases: oneOrMany(WORDS, 'Other names that the player may type.'),
  description: DESCRIPTION,
  ...IMAGE,
  absent: prose('Answers a command that names it when it is not at hand.'),
  allow: ALLOW,
};
const TAGS = oneOrMany(WORDS, 'Groups for "has all TAG", "all TAG in PLACE", "carrying TAG" and {thing:TAG}.');

/** A tag such as `de` or `pt-BR`. */
export const LANGUAGE_TAG = '^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*$';

const keysOf = <Row>(
  rows: Readonly<Record<string, Row>>,
  schemaOf: (row: Row) => Schema,
  description: string,
): Schema => ({
  ...record(Object.fromEntries(Object.entries(rows).map(([key, row]) => [key, schemaOf(row)]))),
  description,
});

/** Each kind of mapping in a game file. */
export const SHAPES = {
  game: record({
    format: required({
      anyOf: [{ enum: [1] }, { type: 'string', pattern: '^\\+?0*1(\\.0+)?$' }],
      description: 'The version of the file format.',
    }),
    title: text('The name of the game.'),
    author: text('Shown under the title.'),
    intro: prose('Shown before the first room.'),
    language: {
      description: 'The language that the game is played in. English, German and Spanish are bundled.',
      anyOf: [{ enum: BUNDLED_LANGUAGES }, { type: 'string', pattern: LANGUAGE_TAG }],
    },
    messages: keysOf(MESSAGES, ([english]) => text(english), 'Texts in place of the engine’s own, by key.'),
    words: keysOf(
      KNOWN_WORDS,
      ([german]) => oneOrMany(WORDS, `In German: ${german}`),
      'The ways to type the words that the engine knows. The first of each is the one that is shown.',
    ),
    start: required(oneOrMany(WORDS, 'The first room, or a list from which one is drawn at random.')),
    include: oneOrMany(WORDS, 'Other files of the game, by their paths from the main file’s folder.'),
    grid: ref('grid', 'Makes numbered rooms joined by compass exits.'),
    rooms: table(ref('room'), 'The rooms, by id.'),
    items: table(ref('item'), 'Things that can be carried, and scenery, by id.'),
    characters: table(ref('character'), 'People, animals and monsters, by id.'),
    doors: table(ref('door'), 'Doors, by id. An exit names its door.'),
    vars: table({ anyOf: [FLAG, ref('variable')] }, 'Flags, bounded numbers and words, by id.'),
    player: ref('player', 'Gives the player health, attack and speed.'),
    maxScore: whole('Keeps a score, from 0 up to this.', 1, LIMITS.number),
    rules: oneOrMany(ref('rule'), 'Answers to commands. The first that holds runs.'),
    everyTurn: oneOrMany(ref('trigger'), 'Rules that run after each turn.'),
    topics: oneOrMany(ref('topic'), 'Answers to "ask CHARACTER about TOPIC".'),
    menus: table(ref('menu'), 'Numbered conversations, by id.'),
    carryLimit: whole('The most items that the player can hold or wear.', 1, LIMITS.things),
    synonyms: table(
      oneOrMany(WORDS, 'Other words for it.'),
      'Other words that the player may type for a verb, a thing or a command.',
    ),
    allowDrop: flag('Lets the player drop items. Default: false.'),
    allow: oneOrMany({ enum: ALLOWABLE_CODES }, 'Findings that are meant, and become notes.'),
    markup: flag('Reads *emphasis*, **strong** and blank lines in the game’s prose. Default: false.'),
    theme: ref('theme', 'The colours and the font of the page.'),
    buttons: { enum: BUTTONS, description: 'What the page offers to tap. "plain" gives no puzzle away. Default: all.' },
  }),
  theme: record({
    ...PALETTE,
    font: { enum: FONTS, description: 'The font of the story. Default: serif.' },
    dark: ref('palette', 'Other colours, for a player who prefers dark pages.'),
  }),
  palette: record(PALETTE),
  grid: record({
    width: required(whole('Rooms from west to east.', 1, LIMITS.gridCells)),
    height: required(whole('Rooms from north to south.', 1, LIMITS.gridCells)),
    border: prose('Said when the player walks into an edge.'),
  }),
  room: record({
    name: THING.name,
    description: DESCRIPTION,
    ...IMAGE,
    exits: table({ anyOf: [WORDS, ref('exit')] }, 'The ways out, by direction. Write the way back in the other room.'),
    enter: oneOrMany(ref('trigger'), 'The first of these that holds runs when the player comes in.'),
    rules: oneOrMany(ref('rule'), 'Rules for this room alone, tried before the others.'),
    dark: text('true, or a condition. Without a light, nothing in the room can be seen.'),
    allow: ALLOW,
  }),
  exit: record({
    to: required(text('The room that it leads to.')),
    if: CONDITION,
    else: prose('Said when the condition does not hold.'),
    door: text('The door that stands in it.'),
    hidden: flag('The player is not shown it while its "if" does not hold.'),
    oneWay: flag('No way back is meant.'),
    allow: ALLOW,
  }),
  item: record({
    ...THING,
    in: text('A room, a container, a supporter or "player". Without it, the item is nowhere yet.'),
    tags: TAGS,
    fixed: flag('Scenery, which cannot be taken.'),
    container: flag('Things go in it.'),
    supporter: flag('Things go on it.'),
    lid: { ...CLOSURE, description: 'Makes it a container that opens and closes, and says how it starts.' },
    accepts: oneOrMany(WORDS, 'The only items, or tags, that the player may put in or on it.'),
    unlocks: oneOrMany(WORDS, 'The doors and containers to which it is a key.'),
    wearable: flag('It can be worn.'),
    worn: flag('The player starts out wearing it.'),
    light: {
      anyOf: [{ enum: ['always', 'on', 'off'] }, FLAG],
      description: 'Always lit, or a lamp that starts on or off.',
    },
    bonus: ref('bonus', 'What it adds to the player’s figures.'),
  }),
  bonus: record({
    health: figure('Added once, when the item is first taken.', -LIMITS.figure),
    attack: figure('Counts while it is held, or worn if it is wearable.', -LIMITS.figure),
    speed: figure('Counts while it is held, or worn if it is wearable.', -LIMITS.figure),
  }),
  character: record({
    ...THING,
    in: text('A room. Without it, the character is nowhere yet.'),
    tags: TAGS,
    route: oneOrMany(
      WORDS,
      'Rooms that it walks through in a loop, one each turn. Without "in", it starts in the first.',
    ),
    shrug: prose('The answer to a question that is not a topic.'),
    health: figure('Makes it a monster that can be fought.', 1),
    attack: figure('The health that each of its blows takes.', 0),
    speed: figure('The faster side strikes first. The player wins a tie.', 0),
    speedDamage: figure('The speed that each of its blows takes.', 0),
    clonable: flag('It splits in two, once, below a quarter of its health.'),
    loot: oneOrMany(WORDS, 'Items that the player takes when it is dead.'),
    bars: oneOrMany(WORDS, 'Exits that cannot be taken while it is in the room.'),
    defeated: oneOrMany(ref('effect'), 'Effects that run when it is dead.'),
  }),
  door: record({ ...THING, starts: { ...CLOSURE, description: 'How the door starts. Default: closed.' } }),
  variable: record({
    start: required(text('Its first value.')),
    min: bound('The least that a number can be. Default: 0.'),
    max: bound('The most that a number can be.'),
    values: oneOrMany(WORDS, 'The words that it can be.'),
    show: flag('Lists it in the status line.'),
    allow: ALLOW,
  }),
  player: record({
    name: text('With a name, fights are told as in the televised battle.'),
    health: required(playerFigure('The game is lost at 0.')),
    attack: playerFigure('The health that each of the player’s blows takes. Default: 1.'),
    speed: playerFigure('The faster side strikes first. Default: 0.'),
    death: prose('The ending text when health reaches 0.'),
  }),
  figure: record({
    start: required({ ...WHOLE, description: 'Its first value.' }),
    min: { ...WHOLE, description: 'The least that it can be.' },
    max: { ...WHOLE, description: 'The most that it can be.' },
    show: flag('Lists it in the status line. Default: true.'),
    allow: ALLOW,
  }),
  rule: record({
    command: oneOrMany(
      WORDS,
      'The words that it answers, or a list of them. {thing} or {thing:TAG} stands for any thing.',
    ),
    any: text('In place of "command": "action", or the first words of the commands to answer.'),
    secret: SECRET,
    except: oneOrMany(WORDS, 'Verbs or commands that "any" leaves alone.'),
    ...RULE,
    else: prose('Said when no rule for the command holds.'),
  }),
  trigger: record(RULE),
  topic: record({
    ask: required(text('The character.')),
    about: required(oneOrMany(WORDS, 'The topic, or several words for it.')),
    secret: SECRET,
    ...RULE,
  }),
  menu: record({
    with: required(text('The character.')),
    ...DEEDS,
    choices: required(oneOrMany(ref('choice'), 'What the player can say.')),
  }),
  choice: record({ text: required(text('What the player says.')), ...RULE, ends: flag('Closes the menu.') }),
  effect: record({
    say: prose('Shows text. {name} shows a variable.'),
    give: oneOrMany(WORDS, 'Puts an item in the inventory.'),
    remove: oneOrMany(WORDS, 'Takes a thing out of the world.'),
    move: table(WORDS, 'Moves things, or "player", to places. "here" is the player’s room.'),
    swap: { type: 'array', items: WORDS, description: 'Two things that change places.' },
    set: table(WORDS, 'Sets variables, doors, lids and lamps.'),
    add: table(WHOLE, 'Adds to numbers, within their bounds.'),
    score: bound('Adds to the score.'),
    menu: text('Opens a conversation menu.'),
    win: ending('Ends the game with a win.'),
    lose: ending('Ends the game with a loss.'),
    reset: prose('Puts everything back as it was when this play began.'),
    oneOf: {
      type: 'array',
      items: orEmpty(oneOrMany(ref('effect'), 'An effect, or a list of them.')),
      description: 'Runs one of its entries, drawn at random.',
    },
    chance: {
      ...whole('In place of "if": how many times in 100 "then" runs.', 1, 99),
      pattern: '^\\+?0*[1-9]\\d?(\\.0+)?$',
    },
    if: CONDITION,
    // biome-ignore lint/suspicious/noThenProperty: it is a key of the game file, and this object is never awaited
    then: oneOrMany(ref('effect'), 'The effects if the condition holds, or the chance comes up.'),
    else: oneOrMany(ref('effect'), 'The effects if it does not.'),
  }),
  ending: record({
    say: prose('Text to show.'),
    ending: text('Names this ending, for "check --ending" and "solve --ending".'),
  }),
  cycle: record({ cycle: required({ type: 'array', items: WORDS, description: 'Texts that are shown in turn.' }) }),
  part: record({
    if: CONDITION,
    text: required(prose('Shown if the condition holds.')),
    else: prose('Shown if it does not.'),
  }),
} satisfies Record<string, Schema>;

/** The name of a kind of mapping. */
export type Shape = keyof typeof SHAPES;

/** The JSON Schema of a game file. */
export const GAME_SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Roomwright game',
  ...SHAPES.game,
  definitions: SHAPES,
};
