/** Names rooms, things and rules as they read inside a finding's sentence. */
import type { Game } from '../engine/game.js';
import { type CommandRule, type Effect, type Rule, variantsOf } from '../world/rule.js';
import { listOf, onOneLine, theName, withCommas } from '../world/text.js';
import { flatEffects, type PlacedRule } from '../world/walk.js';
import type { Room, Thing } from '../world/world.js';

/** How many names a sentence lists before it only counts the rest. */
const MOST_LISTED = 4;

/** How much of an author's text is quoted. */
const LONGEST_QUOTE = 50;

/** "the Stairwell", "the Quay" for "The Quay", "room 5", "Mara's Flat". */
export function theRoom({ name }: Pick<Room, 'name'>): string {
  if (/^(\d+|\p{L})$/u.test(name)) return `room ${name}`;
  if (/^(the|an?|your|my) /i.test(name)) return name.replace(/^\S+/, (article) => article.toLowerCase());
  return /['’]s\b|\d$|^(in|on|at|by|near|inside|outside|under|behind) /i.test(name) ? name : `the ${name}`;
}

/** "the lamp", "Mara". */
export function theThing({ name }: Thing): string {
  return theName(name);
}

/** "the lamp is", "the keys are". */
export function thingIs(thing: Thing): string {
  return `${theThing(thing)} ${/^\p{Ll}(?!.* of ).*[^aisu]s$/u.test(thing.name) ? 'are' : 'is'}`;
}

/** The room with this id, which must be defined. */
export function roomById({ world, catalogue }: Game, id: string): Room {
  return world.rooms[catalogue.rooms.get(id) as number] as Room;
}

/** The thing with this id, which must be defined. */
export function thingById({ world, catalogue }: Game, id: string): Thing {
  return world.things[catalogue.things.get(id) as number] as Thing;
}

/** "a, b and c", or "a, b, c and 12 more". */
export function shortList(names: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  if (names.length <= MOST_LISTED) return listOf(names, conjunction);
  const listed = names.slice(0, MOST_LISTED - 1);
  return listOf([...listed, `${withCommas(names.length - listed.length)} more`], conjunction);
}

/** The first `most` letters of a text, and an ellipsis if it has more. */
export function shortened(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most).join('')}…` : text;
}

/** An author's text in quotes, on one line and cut short if it is long. */
export function quote(text: string): string {
  return `"${shortened(onOneLine(variantsOf(text)[0] ?? ''), LONGEST_QUOTE)}"`;
}

/** `the rule for "eat bread"`, `the rule for entering the Lair`. */
export function theRule(placed: PlacedRule): string {
  switch (placed.on) {
    case 'command': {
      const command = writtenCommand(placed.rule) ?? placed.rule.wildcard?.verb;
      return `the rule for ${command === undefined ? 'any command' : quote(command)}`;
    }
    case 'enter':
      return `the rule for entering ${theRoom(placed.room)}`;
    case 'every-turn':
      return placed.rule.walker ? `the route of ${placed.rule.walker}` : 'the every-turn rule';
    case 'choice':
      return `the choice ${quote(placed.rule.text)}`;
    case 'defeat':
      return `the rule for beating ${theThing(placed.monster)}`;
  }
}

/** A rule's first command. The first copy of a `{thing}` rule speaks for them all. */
export function writtenCommand({ commands, template }: CommandRule): string | undefined {
  const written = template && typeof template === 'object' && 'pairs' in template ? template.pairs : [];
  const [first] = [written.find(([key]) => key === 'command')?.[1]].flat(1);
  return typeof first === 'string' ? first : commands[0];
}

/** The first thing that a rule says, by which its author will know it. */
export function firstText(rule: Rule): string | undefined {
  return flatEffects(rule.effects).find((effect): effect is Effect & { text: string } => 'text' in effect)?.text;
}
