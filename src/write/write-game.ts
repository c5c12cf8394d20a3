/** Writes a World as a game file. Reading that file gives the same World. */
import { Document, type Scalar, type YAMLMap } from 'yaml';
import type { DraftNote } from '../world/draft.js';
import type { CommandRule, Rule } from '../world/rule.js';
import { escapeUnprintable, printable } from '../world/text.js';
import type { Exit, Room, Thing, Variable, World } from '../world/world.js';
import { block, inline, keyed, list, unlessEmpty, words, type YamlValue } from './nodes.js';
import {
  commandRuleNode,
  conditionValue,
  descriptionValue,
  figureValue,
  menuNode,
  nameValue,
  ruleFields,
  thingNode,
  variableValue,
} from './parts.js';

const FIGURES = ['health', 'attack', 'speed'];

/** The keys that open the file. Every other one starts a section, after a blank line. */
const OPENING_KEYS = ['format', 'title', 'intro', 'start', 'maxScore', 'allowDrop', 'allow', 'grid'];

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
  const variable = (id: string): Variable | undefined => variables.find((each) => each.id === id);
  const score = world.scored ? variable('score') : undefined;
  const ownVariables = variables.filter((each) => each !== score && !(player && FIGURES.includes(each.id)));
  const things = (kind: Thing['kind']): YAMLMap | undefined =>
    byId(
      world.things.filter((thing) => thing.kind === kind),
      thingNode,
    );
  return block({
    format: 1,
    title: world.title,
    intro: world.intro,
    start: words(world.starts),
    maxScore: score?.kind === 'number' ? score.max : undefined,
    allowDrop: world.allowDrop || undefined,
    allow: words(world.allow),
    grid: grid && inline({ ...grid }),
    player:
      player &&
      keyed([
        ['name', player.name],
        ...FIGURES.map((id) => [id, figureValue(variable(id))] as const),
        ['death', player.death],
      ]),
    vars: byId(ownVariables, variableValue),
    rooms: roomsNode(world, comments),
    items: things('item'),
    characters: things('character'),
    doors: things('door'),
    rules: list(world.rules.filter((rule) => !rule.topic && rule.room === undefined).map(commandRuleNode)),
    topics: list(world.rules.filter((rule) => rule.topic).map(commandRuleNode)),
    menus: byId(world.menus, menuNode),
    everyTurn: triggersNode(world.everyTurn, comments),
  });
}

function byId<T extends { readonly id: string }>(
  parts: readonly T[],
  write: (part: T) => YamlValue,
): YAMLMap | undefined {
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
    dark: room.dark === true || conditionValue(room.dark),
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

function exitValue({ to, condition, refusal, door, oneWay }: Exit): YamlValue {
  const node = inline({ to, door, if: conditionValue(condition), else: refusal, oneWay });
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
