/** Notes what a game's transcripts reach, and lists the rooms, rules and texts that they do not. */
import { writtenCommand } from '../../check/words.js';
import type { SessionOptions } from '../../engine/session.js';
import { languageOf } from '../../world/language/language.js';
import { groupBy } from '../../world/lists.js';
import { withoutSigns } from '../../world/prose.js';
import { type Rule, variantsOf } from '../../world/rule.js';
import { byPlace, type Position, pathBeside } from '../../world/source.js';
import { allEffects, flatEffects, type PlacedRule, rulesNeverRun } from '../../world/walk.js';
import type { World } from '../../world/world.js';

/** A part of a game that a transcript can reach. */
interface Part {
  readonly label: string;
  readonly at: Position | undefined;
  readonly isReached: boolean;
}

const LONGEST_QUOTE = 60;

/** What the transcripts of one world have reached so far. */
export class Coverage {
  private readonly rooms = new Set<string | undefined>();
  private readonly rules = new Set<Rule>();
  private readonly texts = new Set<string>();

  /** Hand these to a session. */
  readonly watchers: Pick<SessionOptions, 'tracer' | 'quoted'> = {
    tracer: { entered: (room) => this.rooms.add(this.world.rooms[room]?.id), ran: (rule) => this.rules.add(rule) },
    quoted: (text) => this.texts.add(text),
  };

  constructor(private readonly world: World) {}

  /** A line of totals, and then a line for each part not reached. `file` names the game. */
  report(file: string): string[] {
    const { world } = this;
    const missedRules = new Set(rulesNeverRun(world, this.rules).map(({ rule }) => rule));
    const groups: Record<string, Part[]> = {
      room: world.rooms.map(({ id, name, at }) => ({ label: name, at, isReached: this.rooms.has(id) })),
      rule: rulesNeverRun(world, new Set()).map((each) => ({
        label: ruleLabel(each),
        at: each.rule.at,
        isReached: !missedRules.has(each.rule),
      })),
      text: textsOf(world).map(({ texts, at }) => ({
        label: quote(texts[0] ?? ''),
        at,
        isReached: texts.some((text) => this.texts.has(text)),
      })),
    };
    const totals = Object.entries(groups).map(
      ([kind, parts]) => `${parts.filter((part) => part.isReached).length} of ${parts.length} ${kind}s`,
    );
    const missed = Object.entries(groups).flatMap(([kind, parts]) =>
      parts
        .filter((part) => !part.isReached)
        .sort((a, b) => byPlace(a.at ?? {}, b.at ?? {}))
        .map(
          ({ label, at }) =>
            `  ${pathBeside(file, at?.file)}${at ? `:${at.line}` : ''}: ${kind} not reached: ${withoutSigns(label)}`,
        ),
    );
    return [`Coverage of ${file}: ${totals.join(', ')}`, ...missed];
  }
}

function ruleLabel(placed: PlacedRule): string {
  switch (placed.on) {
    case 'command':
      return writtenCommand(placed.rule) ?? `any ${placed.rule.wildcard?.verb ?? 'action'}`;
    case 'enter':
      return `entering ${placed.room.name}`;
    case 'every-turn':
      return placed.rule.walker ? `the route of ${placed.rule.walker}` : 'every turn';
    case 'choice':
      return `the choice ${quote(placed.rule.text)}`;
    case 'defeat':
      return `defeating ${placed.monster.name}`;
  }
}

function quote(text: string): string {
  const flat = variantsOf(text).join(' / ').replace(/\s+/g, ' ');
  return `"${flat.length > LONGEST_QUOTE ? `${flat.slice(0, LONGEST_QUOTE).trimEnd()}…` : flat}"`;
}

/** Every distinct text of the author's that a player could be shown, with where it is first written. A text with `{thing}` has several forms. */
function textsOf(world: World): { texts: string[]; at: Position | undefined }[] {
  const texts = new Map<string, Position | undefined>();
  const add = (at: Position | undefined, ...found: (string | undefined)[]): void => {
    for (const text of found) if (text && !texts.has(text)) texts.set(text, at);
  };
  add(undefined, world.intro, world.grid?.border);
  if (world.player?.death !== languageOf(world).say('death')) add(undefined, world.player?.death);
  for (const { description } of [...world.rooms, ...world.things]) {
    for (const { at, text, otherwise } of description) add(at, text, otherwise);
  }
  for (const { at, refusal } of [...world.rooms.flatMap((room) => room.exits), ...world.rules]) add(at, refusal);
  for (const { at, absent, shrug } of world.things) add(at, absent, shrug);
  for (const { at, text } of world.menus.flatMap((menu) => menu.choices)) add(at, text);
  for (const effect of allEffects(world)) if ('text' in effect) add(effect.at, effect.text);
  const ofThingRules = new Set(
    world.rules.flatMap(({ forThing, at, effects }) =>
      forThing ? [at, ...flatEffects(effects).map((each) => each.at)] : [],
    ),
  );
  return groupBy([...texts], ([text, at]) => (at && ofThingRules.has(at) ? at : text)).map((forms) => ({
    texts: forms.map(([text]) => text),
    at: forms[0][1],
  }));
}
