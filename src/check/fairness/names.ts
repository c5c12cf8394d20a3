/** Finds names that mislead: a misspelt or unfilled one in a command, and one name for two things that the player must tell apart. */
import type { Game } from '../../engine/game.js';
import { isNoun, vocabularyOf } from '../../engine/parser/vocabulary.js';
import { plainWords } from '../../world/command.js';
import { type Condition, testsIn } from '../../world/condition.js';
import { DIRECTIONS } from '../../world/directions.js';
import { nameKey } from '../../world/lexicon.js';
import { addTo, groupBy, intersection } from '../../world/lists.js';
import { isOneSlip } from '../../world/nearest.js';
import type { CommandRule, Rule } from '../../world/rule.js';
import { allRules, flatEffects } from '../../world/walk.js';
import type { Thing } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import type { Hole } from '../holes/hole.js';
import { everTrue } from '../survey.js';
import { EVERYTHING, looseWords, shownWords } from './texts.js';

/** In a shorter word, one letter changed makes another word as often as not. Longer ones are not typed. */
const SLIP_LENGTH = { least: 4, most: 40 };

/** How many pairs of things with one name are looked into. */
const MOST_PAIRS = 50;

/** The words of commands that are one slip from a thing's name, and that the game has no other use for. */
export function misspeltHoles({ game, searcher }: CheckContext): Hole[] {
  const { world, lexicon } = game;
  const loose = world.rules.flatMap((rule) =>
    rule.commands.flatMap((command) => {
      const [verb] = lexicon.words(command);
      const words =
        verb === 'go' ? [] : looseWords(lexicon, command).filter((word) => word !== verb && !/\d/.test(word));
      return words.map((word) => ({ rule, command, word }));
    }),
  );
  if (loose.length === 0) return [];
  const owners = new Map(world.things.flatMap((thing) => nameWords(thing).map((word) => [word, thing] as const)));
  const near = new Map<string, string[]>();
  for (const word of owners.keys()) for (const key of slipKeys(word)) addTo(near, key, word);
  const isShown = shownWords(game, EVERYTHING);
  const unknown = loose.filter(({ word }) => !owners.has(word) && !isShown(word));
  const holesFor = ({ rule, command, word }: (typeof loose)[number]): Hole[] => {
    const meant = slipKeys(word)
      .flatMap((key) => near.get(key) ?? [])
      .find((name) => isLikelySlip(word, name));
    const thing = meant === undefined ? undefined : owners.get(meant);
    if (meant === undefined || !thing || isSpeltRightToo(rule, meant)) return [];
    const subject = { at: rule.at, item: thing };
    return [{ code: 'unknown-word', subject, parts: [rule, thing], cause: `word ${word}`, command, word, meant }];
  };
  return searcher.map(unknown, holesFor).flat();
}

/** The words in braces that were left in a command, such as `{item}`, or `{thing}` in a topic. */
export function unfilledHoles({ game: { world } }: CheckContext): Hole[] {
  const names = new Set(world.things.flatMap(nameWords));
  return world.rules.flatMap((rule): Hole[] => {
    const { commands, wildcard, at } = rule;
    const [command, word] =
      [...commands, wildcard?.verb ?? '', ...(wildcard?.except ?? [])]
        .map((each) => [each, /\{([^{}]+)\}/.exec(each)?.[1] ?? ''] as const)
        .find(([, word]) => !plainWords(word).every((each) => names.has(each))) ?? [];
    return command && word
      ? [{ code: 'unknown-word', subject: { at }, parts: [rule], cause: `word ${word}`, command, word }]
      : [];
  });
}

/** The words that are given synonyms, and are only one slip from a word of the game. */
export function misspeltSynonymHoles({ game, searcher }: CheckContext): Hole[] {
  const { synonyms } = game.world;
  if (!synonyms) return [];
  const { own, verbs } = vocabularyOf(game);
  const [known, isShown] = [
    [...own, ...verbs, ...DIRECTIONS],
    shownWords({ ...game, world: { ...game.world, synonyms: [] } }, EVERYTHING),
  ];
  const isUnknown = (word: string): boolean => isNoun(word) && !verbs.has(word) && !own.has(word) && !isShown(word);
  const holesFor = ({ word: words, at }: (typeof synonyms)[number]): Hole[] =>
    game.lexicon.words(words).flatMap((word) => {
      const meant = isUnknown(word) ? known.find((each) => isLikelySlip(word, each)) : undefined;
      return meant ? [{ code: 'unknown-word', subject: { at }, cause: `word ${word}`, word, meant }] : [];
    });
  return searcher.map(synonyms, holesFor).flat();
}

function nameWords({ name, aliases, id }: Thing): string[] {
  return [name, ...aliases, id].flatMap(plainWords);
}

/** Two words that are one slip apart share one of these. */
function slipKeys(word: string): string[] {
  if (word.length > SLIP_LENGTH.most) return [];
  return [word, ...Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1))];
}

function isLikelySlip(word: string, name: string): boolean {
  const isJumbled = [...word].sort().join() === [...name].sort().join();
  return isOneSlip(word, name) && (isJumbled || Math.max(word.length, name.length) >= SLIP_LENGTH.least);
}

/** A rule that also has the right spelling is being kind to players who cannot spell. */
function isSpeltRightToo({ commands }: CommandRule, meant: string): boolean {
  return commands.some((command) => plainWords(command).includes(meant));
}

/** Things with one name that act differently and can be at hand together. */
export function namesakeHoles(context: CheckContext): Hole[] {
  const { game, found, searcher } = context;
  const groups = groupBy(game.world.things, ({ name }) => nameKey(name)).filter(({ length }) => length > 1);
  const pairs = searcher.map(groups.slice(0, MOST_PAIRS), (namesakes) => unlikePairs(game, namesakes)).flat();
  const probes = new Map(
    pairs.slice(0, MOST_PAIRS).map((pair): [Condition, typeof pair] => {
      return [{ kind: 'and', operands: pair.map(({ id }) => ({ kind: 'here', thing: id })) }, pair];
    }),
  );
  const isPlain = ([one, other]: readonly [Thing, Thing]): boolean =>
    one.place === other.place && found.roomsEntered.has(game.catalogue.rooms.get(one.place ?? '') ?? -1);
  const doubtful = [...probes].flatMap(([probe, pair]) => (isPlain(pair) ? [] : [probe]));
  if (doubtful.length > 0) searcher.allow('fairness', 1);
  const seen = everTrue(game.world, doubtful, (probed) => searcher.proveIfCheap('fairness', probed));
  return [...probes].flatMap(([probe, pair]): Hole[] => {
    const [other, item] = pair;
    if (!isPlain(pair) && !seen?.has(probe)) return [];
    return [
      { code: 'same-name', subject: { at: item.at, item }, parts: pair, cause: `name ${nameKey(item.name)}`, other },
    ];
  });
}

function unlikePairs(game: Game, namesakes: readonly Thing[]): [Thing, Thing][] {
  const considered = namesakes.slice(0, MOST_PAIRS);
  const ids = new Set(namesakes.map(({ id }) => id));
  const conduct = new Map(considered.map((thing) => [thing, conductOf(game, thing, ids)]));
  const roomsOf = ({ id }: Thing) => game.possibleRooms[game.catalogue.things.get(id) as number];
  const pairs = considered.flatMap((later, at) =>
    considered
      .slice(0, at)
      .filter((one) => conduct.get(one) !== conduct.get(later) && intersection([one, later].map(roomsOf))?.size !== 0)
      .map((one): [Thing, Thing] => [one, later]),
  );
  if (pairs.length === 0) return [];
  // "A red key and a blue key lie here" tells two keys apart, if those are names that they answer to.
  const isShown = shownWords(game, EVERYTHING);
  const hasOwnName = (thing: Thing, other: Thing): boolean => {
    const own = (name: string): string[] => plainWords(name).filter((word) => !nameWords(other).includes(word));
    return [...thing.aliases, thing.id].map(own).some((words) => words.length > 0 && words.every(isShown));
  };
  return pairs.filter(([one, other]) => !hasOwnName(one, other) || !hasOwnName(other, one));
}

/** All that a thing is and does, written so that two things which could change places come out the same. */
function conductOf(game: Game, thing: Thing, namesakes: ReadonlySet<string>): string {
  const { world, grammar, catalogue } = game;
  const blind = (part: unknown): string =>
    JSON.stringify(part, (key, value: unknown) => {
      if (/^(at|conditionAt|id|commands|template|allow)$/.test(key)) return undefined;
      return typeof value === 'string' && namesakes.has(value) ? '' : value;
    });
  const names = (part: object): boolean => Object.entries(part).some(([key, id]) => key !== 'kind' && id === thing.id);
  const asksFor = (condition: Condition | undefined): boolean => !!condition && testsIn(condition).some(names);
  const tests = ({ condition, effects }: Rule): boolean =>
    asksFor(condition) || flatEffects(effects).some((effect) => effect.kind === 'if' && asksFor(effect.condition));
  const index = catalogue.things.get(thing.id) as number;
  const commands = grammar.named
    .filter(({ things }) => things.includes(index))
    .map(({ terms, rules }) => [terms.map((term) => (term === index ? '' : term)), rules]);
  const rules = allRules(world).flatMap(({ rule }) => (tests(rule) ? [rule] : []));
  const exits = world.rooms.flatMap(({ exits }) => exits.filter(({ condition }) => asksFor(condition)));
  // A built-in verb finds the door, the lid or the key that it works on, so those need no telling apart.
  const { kind, fixed, wearable, light, bonus, monster, tags } = thing;
  // Bonuses add up, so there is a choice between two only where one can be put down or left off.
  const chosenBonus = wearable || world.allowDrop ? bonus : undefined;
  const traits = [kind, fixed, wearable, light, chosenBonus, monster, tags];
  return [traits, ...commands, ...rules, ...exits].map(blind).sort().join();
}
