/** The words that a game shows its player, and those that any player would try unprompted. */
import type { Game } from '../../engine/game.js';
import { plainWords } from '../../world/command.js';
import { folded } from '../../world/language/small-words.js';
import { Lexicon, nameKey } from '../../world/lexicon.js';
import { groupBy } from '../../world/lists.js';
import { type Description, type Effect, PLACEHOLDER, type Rule } from '../../world/rule.js';
import { unaccented } from '../../world/text.js';
import { allRules, flatEffects } from '../../world/walk.js';
import type { Room, Thing, World } from '../../world/world.js';
import { isEveryday } from './everyday.js';

/** Which parts of a game a player may have come across. */
export interface Sight {
  room(room: Room): boolean;
  thing(thing: Thing): boolean;
  rule(rule: Rule): boolean;
}

/** Sees all of a game. */
export const EVERYTHING: Sight = { room: () => true, thing: () => true, rule: () => true };

/** Tells whether any text in sight has a word, in that or a like form. In doubt a text counts as shown. */
export function shownWords({ world, catalogue, lexicon }: Game, sight: Sight): (word: string) => boolean {
  const texts = [
    world.title,
    world.intro,
    world.grid?.border,
    ...world.rooms.filter(sight.room).flatMap(roomTexts),
    ...world.things.flatMap((thing) => [thing.absent, ...(sight.thing(thing) ? thingTexts(thing) : [])]),
    ...world.rules.flatMap(({ refusal, topic }) => [refusal, topic?.about]),
    ...world.menus.flatMap(({ greeting, choices }) => [...effectTexts(greeting), ...choices.map(({ text }) => text)]),
    ...allRules(world).flatMap(({ rule }) => (sight.rule(rule) ? effectTexts(rule.effects) : [])),
  ].filter((text) => text !== undefined);
  const filledIn = new Set(texts.flatMap((text) => [...text.matchAll(PLACEHOLDER)].map((match) => match[2])));
  const variables = [...catalogue.variables.values()].filter(({ id, show }) => show || filledIn.has(id));
  const values = variables.flatMap((variable) => [variable.id, ...(variable.kind === 'word' ? variable.values : [])]);
  const isIn = wordsIn(lexicon, [...texts, ...values]);
  const showsNumbers = variables.some(({ id, kind }) => kind === 'number' && filledIn.has(id));
  // A word needs no clue where one of its synonyms would come to mind.
  const comesToMind = (other: string): boolean =>
    plainWords(other).every((word) => isIn(word) || isEveryday(lexicon, word));
  const standIns = new Set(
    world.synonyms?.flatMap(({ word, others }) => (others.some(comesToMind) ? lexicon.words(word) : [])),
  );
  return (word) => isIn(word) || standIns.has(word) || (showsNumbers && /^\d+$/.test(word));
}

function wordsIn({ language, translator }: Lexicon, texts: readonly string[]): (word: string) => boolean {
  // "4-7-1" is a clue to 471.
  const numbers = texts.flatMap((text) => text.match(/\d[-,. \d]*/g) ?? []).map((run) => run.replace(/\D/g, ''));
  const words = new Set([...texts.flatMap(plainWords).flatMap(formsOf), ...numbers]);
  // Other languages inflect more, and German joins words up: "Standuhren" shows "Uhr", and "luces" shows "luz".
  const foreign = language.code === 'en' ? '' : folded(texts.join(' '));
  const isInflected = (word: string): boolean => {
    const root = translator?.stem(word).replace(/(?<=...)(es|[aeo]s?|[ns])$/, '') ?? word;
    return (
      root.length >= 3 && !/\d/.test(root) && [root, root.replace(/z$/, 'c')].some((each) => foreign.includes(each))
    );
  };
  return (word) =>
    formsOf(word).some((form) => words.has(form)) ||
    (UNSPACED.test(word) && texts.some((text) => text.includes(word))) ||
    (foreign !== '' && isInflected(word));
}

/** The words of a command that need a clue. A thing's name is in view when the thing is, and a verb is the player's to think of. */
export function looseWords(lexicon: Lexicon, command: string): string[] {
  const [verb, ...rest] = lexicon.phrases(lexicon.words(command));
  const loose = (rest.length === 0 ? [verb] : rest).filter((phrase) => typeof phrase === 'string');
  return loose.flatMap((phrase) => phrase.split(' ')).filter((word) => !isEveryday(lexicon, word));
}

/** Reduces a text to all that a check of this world makes of it: the clues that it gives, and the variables that it shows. */
export function cluesOf(world: World): (text: string) => string[] {
  const lexicon = new Lexicon(world);
  const namesakes = groupBy(world.things, ({ name }) => nameKey(name)).filter(({ length }) => length > 1);
  const sought = new Set([
    ...world.rules.flatMap(({ commands }) => commands.flatMap((command) => looseWords(lexicon, command))),
    ...(world.synonyms ?? []).flatMap(({ others }) => others.flatMap(plainWords)),
    ...namesakes.flat().flatMap(({ id, aliases }) => [id, ...aliases].flatMap(plainWords)),
  ]);
  return (text) => [...[...sought].filter(wordsIn(lexicon, [text])), ...(text.match(PLACEHOLDER) ?? [])];
}

/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** A word, and what it might be without its ending. */
function formsOf(word: string): string[] {
  const plain = unaccented(word);
  const stems = [/s$/, /es$/, /e?d$/, /d$/, /ing$/, /e$/].map((ending) => plain.replace(ending, ''));
  return [
    plain,
    ...stems,
    plain.replace(/ie[sd]$/, 'y'),
    plain.replace(/ves$/, 'f'),
    plain.replace(/(.)\1(ed|ing)$/, '$1'),
  ];
}

function roomTexts({ name, description, exits }: Room): (string | undefined)[] {
  return [name, ...descriptionTexts(description), ...exits.flatMap(({ direction, refusal }) => [direction, refusal])];
}

function thingTexts({ name, description, shrug }: Thing): (string | undefined)[] {
  return [name, shrug, ...descriptionTexts(description)];
}

function descriptionTexts(description: Description): (string | undefined)[] {
  return description.flatMap(({ text, otherwise }) => [text, otherwise]);
}

/** What an ending says comes too late to be a clue. */
function effectTexts(effects: readonly Effect[]): string[] {
  return flatEffects(effects).flatMap((effect) =>
    effect.kind === 'say' || effect.kind === 'reset' ? [effect.text] : [],
  );
}
