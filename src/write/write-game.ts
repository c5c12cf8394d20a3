/** Writes a World as a game file. Reading that file gives the same World. */

import { Document, isNode, Pair, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import { type Condition, conditionText } from '../world/condition.js';
import type { DraftNote } from '../world/draft.js';
import type { Theme } from '../world/presentation.js';
import { type CommandRule, type Description, type Effect, type Rule, variantsOf, type Written } from '../world/rule.js';
import { escapeUnprintable, printable } from '../world/text.js';
import type { AdventureMonster, Exit, Menu, Room, Thing, Variable, World } from '../world/world.js';

const FIGURES = ['health', 'attack', 'speed'];

/** The keys that open the file. Every other one starts a section, after a blank line. */
const OPENING_KEYS = [
  'format',
  'title',
  'author',
  'markup',
  'theme',
  'buttons',
  'language',
  'intro',
  'start',
  'maxScore',
  'allowDrop',
  'carryLimit',
  'allow',
  'grid',
];

/** The YAML of a game whose ids a game file allows. Each note becomes a comment: above its part, or at the top. */
export function writeGame(world: World, notes: readonly DraftNote[] = []): string {
  const comments = new Map(notes.map(({ part, text }) => [part, commentOf(text)]));
  const root = gameNode(world, comments);
  for (const key of keysOf(root)) key.spaceBefore = !OPENING_KEYS.includes(String(key.value));
  const document = new Document(root);
  const general = notes.filter(({ part }) => part === undefined);
  if (general.length > 0) document.commentBefore = general.map(({ text }) => commentOf(text)).join('\n');
  return escapeUnprintable(
    document.toString({ lineWidth: 0, blockQuote: false, doubleQuotedMinMultiLineLength: Infinity }),
  );
}

type Comments = ReadonlyMap<Room | Rule | undefined, string>;

function gameNode(world: World, comments: Comments): YAMLMap {
  const { player, grid, variables } = world;
  const rules = world.rules.filter(({ forThing, template }) => forThing === undefined || template !== undefined);
  const variable = (id: string): Variable | undefined => variables.find((each) => each.id === id);
  const score = world.scored ? variable('score') : undefined;
  const ownVariables = variables.filter(
    (each) => each !== score && !each.walker && !(player && FIGURES.includes(each.id)),
  );
  const things = (kind: Thing['kind']): Thing[] => world.things.filter((thing) => thing.kind === kind);
  return block({
    format: 1,
    title: world.title,
    language: world.language,
    author: world.author,
    intro: world.intro,
    start: words(world.starts),
    maxScore: score?.kind === 'number' ? score.max : undefined,
    allowDrop: world.allowDrop || undefined,
    carryLimit: world.carryLimit,
    allow: words(world.allow),
    markup: world.markup,
    theme: world.theme && themeNode(world.theme),
    buttons: world.buttons,
    grid: grid && inline({ ...grid }),
    player:
      player &&
      keyed([
        ['name', player.name],
        ...FIGURES.map((id) => [id, figureValue(variable(id))] as const),
        ['death', player.death],
      ]),
    vars: byId(ownVariables, variableValue),
    rooms: roomsNode({ ...world, rules }, comments),
    items: byId(things('item'), thingNode),
    characters: byId(things('character'), thingNode),
    doors: byId(things('door'), thingNode),
    rules: list(rules.filter((rule) => !rule.topic && rule.room === undefined).map(commandRuleNode)),
    topics: list(rules.filter((rule) => rule.topic).map(commandRuleNode)),
    menus: byId(world.menus, menuNode),
    everyTurn: triggersNode(
      world.everyTurn.filter(({ walker }) => !walker),
      comments,
    ),
    messages: unlessEmpty(keyed(Object.entries(world.messages ?? {}))),
    synonyms: unlessEmpty(keyed((world.synonyms ?? []).map(({ word, others }) => [word, words(others)]))),
    words: unlessEmpty(keyed(Object.entries(world.words ?? {}).map(([key, forms]) => [key, bracketed(forms)]))),
  });
}

function themeNode({ colours, font, dark }: Theme): YAMLMap {
  return block({ ...colours, font, dark: dark && inline({ ...dark }) });
}

function byId<T extends { id: string }>(parts: readonly T[], write: (part: T) => YamlValue): YAMLMap | undefined {
  return unlessEmpty(keyed(parts.map((part) => [part.id, write(part)])));
}

function roomsNode({ rooms, rules }: World, comments: Comments): YAMLMap {
  const node = keyed(rooms.map((room) => [room.id, roomNode(room, rules, comments)]));
  for (const [index, key] of keysOf(node).entries()) key.commentBefore = comments.get(rooms[index]);
  return node;
}

function roomNode(room: Room, rules: readonly CommandRule[], comments: Comments): YAMLMap {
  return block({
    name: nameValue(room),
    description: descriptionValue(room.description),
    image: room.image?.path,
    alt: room.image?.alt,
    dark: room.dark === true || conditionValue(room.dark),
    allow: words(room.allow),
    exits: unlessEmpty(keyed(room.exits.map((exit) => [exit.direction, exitValue(exit)]))),
    enter: triggersNode(room.enter, comments),
    rules: list(rules.filter((rule) => rule.room === room.id).map((rule) => commandRuleNode(withoutItsRoom(rule)))),
  });
}

/** Under its room, a rule does not need the `at` that its condition opens with. */
function withoutItsRoom({ condition, ...rule }: CommandRule): CommandRule {
  const rest = condition?.kind === 'and' ? condition.operands[1] : undefined;
  return rest ? { ...rule, condition: rest } : rule;
}

function exitValue({ to, condition, refusal, door, hidden, oneWay, allow }: Exit): YamlValue {
  const node = inline({ to, door, if: conditionValue(condition), else: refusal, hidden, oneWay, allow: words(allow) });
  return node.items.length > 1 ? node : to;
}

function triggersNode(rules: readonly Rule[], comments: Comments): YamlValue | undefined {
  return list(rules.map((rule) => Object.assign(block(ruleFields(rule)), { commentBefore: comments.get(rule) })));
}

function keysOf(map: YAMLMap): Scalar[] {
  return map.items.map(({ key }) => key as Scalar);
}

/** A name in a note may hold a line break, which would end the comment. */
function commentOf(text: string): string {
  return ` ${printable(text.replace(/\s+/g, ' '))}`;
}

/** What follows `if:`, if there is a condition. */
function conditionValue(condition: Condition | undefined): string | undefined {
  return condition && conditionText(condition);
}

/** The keys that every rule has. */
function ruleFields({ id, once, condition, effects, allow }: Rule): Fields {
  return { id, once, if: conditionValue(condition), do: effectsNode(effects), allow: words(allow) };
}

/** An entry of `rules`, or of `topics` if the rule is one. */
function commandRuleNode(rule: CommandRule): YamlValue {
  const { commands, wildcard, topic, refusal, secret, template } = rule;
  if (template) return writtenValue(template);
  if (topic) {
    const opening = `ask ${topic.character} about `;
    const about = words(commands.map((command) => command.slice(opening.length)));
    return block({ ask: topic.character, about, secret, ...ruleFields(rule) });
  }
  const match = wildcard ? { any: wildcard.verb ?? 'action', except: words(wildcard.except) } : {};
  return block({ command: words(commands), ...match, secret, ...ruleFields(rule), else: refusal });
}

function writtenValue(written: Written): YamlValue {
  if (written === null || typeof written === 'string') return written ?? new Scalar(null);
  if ('pairs' in written) return keyed(written.pairs.map(([key, value]) => [key, writtenValue(value)]));
  return list(written.map(writtenValue)) ?? bracketed([]);
}

/** An entry of `menus`. */
function menuNode({ character, greeting, choices }: Menu): YAMLMap {
  return block({
    with: character,
    do: effectsNode(greeting),
    choices: list(choices.map((choice) => block({ text: choice.text, ...ruleFields(choice), ends: choice.ends }))),
  });
}

/** A list of effects. */
function effectsNode(effects: readonly Effect[]): YAMLSeq | undefined {
  return list(effects.map((effect) => block(effectFields(effect))));
}

function effectFields(effect: Effect): Fields {
  switch (effect.kind) {
    case 'give':
      return { give: effect.item };
    case 'remove':
      return { remove: effect.thing };
    case 'move':
      return { move: inline({ [effect.thing]: effect.place }) };
    case 'bring':
      return { move: inline({ [effect.thing]: 'here' }) };
    case 'swap':
      return { swap: bracketed(effect.things) };
    case 'set':
      return { set: inline({ [effect.variable]: effect.value }) };
    case 'add':
      return { add: inline({ [effect.variable]: effect.amount }) };
    case 'menu':
      return { menu: effect.menu };
    case 'if':
      return { if: conditionText(effect.condition), ...branchFields(effect.whenTrue, effect.whenFalse) };
    case 'chance':
      return effect.percent === undefined
        ? { oneOf: list(effect.branches.map((branch) => effectsNode(branch) ?? bracketed([]))) }
        : { chance: effect.percent, ...branchFields(...effect.branches) };
    case 'say':
      return { say: effect.text };
    default:
      return { [effect.kind]: effect.ending ? block({ say: effect.text, ending: effect.ending }) : effect.text };
  }
}

function branchFields(first: readonly Effect[] = [], second: readonly Effect[] = []): Fields {
  // biome-ignore lint/suspicious/noThenProperty: this is a key of the game format, and is never awaited
  return { then: effectsNode(first) ?? (second.length > 0 ? undefined : bracketed([])), else: effectsNode(second) };
}

/** A plain text, or a list where there are several parts or one with a condition. */
function descriptionValue(description: Description): YamlValue | undefined {
  const parts = description.map(({ text, condition, otherwise }) =>
    condition ? block({ if: conditionText(condition), text, else: otherwise }) : text,
  );
  return parts.length === 1 && typeof parts[0] === 'string' ? parts[0] : list(parts);
}

/** A thing with no more keys than this is written on one line. */
const MOST_INLINE_KEYS = 3;

/** The `name` of a room or a thing, unless its id already gives that name. */
function nameValue({ id, name }: { readonly id: string; readonly name: string }): string | undefined {
  return name === id.replaceAll('_', ' ') ? undefined : name;
}

/** An entry of `items`, `characters` or `doors`. */
function thingNode(thing: Thing): YAMLMap {
  const node = block({
    name: nameValue(thing),
    in: thing.worn ? undefined : (thing.place ?? (thing.route && new Scalar(null))),
    route: words(thing.route),
    aliases: words(thing.aliases),
    tags: words(thing.tags),
    description: descriptionValue(thing.description),
    image: thing.image?.path,
    alt: thing.image?.alt,
    absent: thing.absent,
    shrug: thing.shrug,
    ...(thing.kind === 'door' && { starts: thing.closure }),
    ...(thing.kind === 'item' && itemFields(thing)),
    ...(thing.monster && monsterFields(thing.monster)),
    allow: words(thing.allow),
  });
  node.flow = node.items.length <= MOST_INLINE_KEYS && thing.description.length === 0;
  return node;
}

function itemFields({ fixed, holds, closure, accepts, unlocks, wearable, worn, light, bonus }: Thing): Fields {
  return {
    fixed,
    container: holds === 'in' || undefined,
    supporter: holds === 'on' || undefined,
    lid: closure,
    accepts: accepts && bracketed(accepts),
    unlocks: words(unlocks),
    wearable,
    worn,
    light: light === 'always' || light,
    bonus:
      bonus &&
      inline({ health: bonus.health || undefined, attack: bonus.attack || undefined, speed: bonus.speed || undefined }),
  };
}

function monsterFields(monster: AdventureMonster): Fields {
  const { health, attack, speed, speedDamage, clonable, loot, bars, defeated } = monster;
  return {
    health,
    attack,
    speed,
    speedDamage: speedDamage || undefined,
    clonable: clonable || undefined,
    loot: words(loot),
    bars: words(bars),
    defeated: defeated && effectsNode(defeated.effects),
  };
}

/** An entry of `vars`. */
function variableValue(variable: Variable): YamlValue {
  const { start } = variable;
  const show = variable.show || undefined;
  const allow = words(variable.allow);
  if (variable.kind === 'number') return inline({ start, min: variable.min, max: variable.max, show, allow });
  if (variable.kind === 'word') return inline({ start, values: bracketed(variable.values), show, allow });
  return show || allow ? inline({ start, show, allow }) : start;
}

/** One of the player's figures. Both bounds are always written, as the reader would work out others. */
function figureValue(figure: Variable | undefined): YamlValue | undefined {
  if (figure?.kind !== 'number') return undefined;
  const { start, min, max, show, allow } = figure;
  return inline({ start, min, max, show: show ? undefined : false, allow: words(allow) });
}

/** Anything that can stand after a key. The builders below leave out whatever has no value. */
type YamlValue = string | number | boolean | Scalar | YAMLMap | YAMLSeq;

/** Keys with their values, in order. A key whose value is undefined is left out. */
type Fields = Readonly<Record<string, YamlValue | undefined>>;

/** A mapping with one key a line. */
function block(fields: Fields): YAMLMap {
  return keyed(Object.entries(fields));
}

/** A mapping on one line, in braces. */
function inline(fields: Fields): YAMLMap {
  return Object.assign(block(fields), { flow: true });
}

/** A mapping whose keys are the author's. It takes pairs, as an object would reorder keys that are numbers. */
function keyed(entries: readonly (readonly [key: string, value: YamlValue | undefined])[]): YAMLMap {
  const map = new YAMLMap();
  map.items = entries.flatMap(([key, value]) => (value === undefined ? [] : new Pair(nodeOf(key), nodeOf(value))));
  return map;
}

/** The mapping, or undefined if it is empty. */
function unlessEmpty(map: YAMLMap): YAMLMap | undefined {
  return map.items.length > 0 ? map : undefined;
}

/** A list with one entry a line, or undefined if it is empty. */
function list(values: readonly YamlValue[]): YAMLSeq | undefined {
  return values.length > 0 ? Object.assign(new YAMLSeq(), { items: values.map(nodeOf) }) : undefined;
}

/** A list on one line, in brackets. */
function bracketed(values: readonly string[]): YAMLSeq {
  return Object.assign(new YAMLSeq(), { items: values.map(nodeOf), flow: true });
}

/** Nothing for no words, the word itself for one, and a list in brackets for more or where there is a comma. */
function words(values: readonly string[] = []): YamlValue | undefined {
  return values.length > 1 || values[0]?.includes(',') ? bracketed(values) : values[0];
}

function nodeOf(value: YamlValue): Scalar | YAMLMap | YAMLSeq {
  if (isNode(value)) return value;
  const variants = typeof value === 'string' ? variantsOf(value) : [];
  if (variants.length > 1) return block({ cycle: list(variants) });
  const needsEscapes = typeof value === 'string' && printable(value) !== value;
  return Object.assign(new Scalar(value), needsEscapes && { type: Scalar.QUOTE_DOUBLE });
}
