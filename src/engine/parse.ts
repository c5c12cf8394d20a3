/** Turns the player's words into an action, or into the event that says why they are not one. */
import { isJoiningWord, plainWords } from '../world/command.js';
import { nameKey, type Phrase, readingsOf } from '../world/lexicon.js';
import { memoised } from '../world/lists.js';
import { onOneLine } from '../world/text.js';
import type { Thing } from '../world/world.js';
import { isCarried } from './catalogue.js';
import { isAtHand, whereIs } from './conditions.js';
import type { GameEvent, Named, Refusal, RefusedEvent } from './events.js';
import { type Action, type Game, type Scene, thingAt } from './model.js';
import { PRONOUNS } from './parser/words.js';
import { step } from './step.js';
import { arrayStore, type Outcome } from './store.js';
import { GET } from './verbs/index.js';
import { fillIn, named, offeredChoices, thingsAtHand } from './view.js';

/** Words that came to one action. */
export interface ParsedAction {
  readonly kind: 'action';
  readonly action: Action;
  /** On a walk: the room that it should lead to. */
  readonly leadsTo?: number | undefined;
  /** Set where it is one of a list, which may have come to no more. */
  readonly isListed?: boolean;
  /** A command for its refusal to offer. */
  readonly suggestion?: string | undefined;
}

/** What some words came to. */
export type Parsed =
  | ParsedAction
  /** The words fit several actions, which differ in the things at `options`. */
  | { readonly kind: 'ambiguous'; readonly actions: readonly Action[]; readonly options: readonly number[] }
  | { readonly kind: 'refused'; readonly event: GameEvent }
  | { readonly kind: 'unknown' };

/** Gives the form in which words are compared. */
type Fold = (word: string) => string;

/** Anything longer is not a command, and is turned away without being read. */
export const LONGEST_COMMAND = 1000;

const MOST_KEPT_LINES = 5000;
const readingsByGame = new WeakMap<Game, Map<string, readonly Action[]>>();

const REPLY = /^reply\b/i;
const CHOOSING = /^(reply|say|choose)\W*? /i;

/** Reads one command. `recent` holds the things that a pronoun could mean, the latest first. */
export function parse(scene: Scene, typed: string, recent: readonly number[] = []): Parsed {
  const reply = replyMeant(scene, typed);
  if (reply) return { kind: 'action', action: reply };

  const { lexicon } = scene.game;
  const exact = exactReadings(scene.game, typed);
  if (exact.some((action) => isAnswerable(scene, action) && !isUnknownTopic(action))) return choose(scene, exact);

  const words = lexicon.words(typed);
  const guess = guesser(scene, recent);
  const guessed = actionsFor(scene.game, lexicon.phrases(words, guess));
  if (guessed.some((action) => isAnswerable(scene, action))) return choose(scene, guessed);
  if (exact.length + guessed.length > 0) return choose(scene, exact.length > 0 ? exact : guessed);
  const asking = askingMeant(scene, words);
  if (asking) return parse(scene, asking, recent);
  const pronoun = words.slice(1).find((word) => PRONOUNS.has(word));
  if (pronoun && recent.length === 0) {
    return refusal('no-pronoun', { word: pronoun });
  }
  return { kind: 'unknown' };
}

/** Reads a command whose names have been found. */
export function readPhrases(scene: Scene, phrases: readonly Phrase[]): Parsed {
  const actions = actionsFor(scene.game, phrases);
  return actions.length > 0 ? choose(scene, actions) : { kind: 'unknown' };
}

/** Words that are answered with no action. */
export function refusal(reason: Refusal, facts?: Partial<RefusedEvent>): Parsed {
  return { kind: 'refused', event: { kind: 'refused', reason, ...facts } };
}

/** Words that are answered by asking for the rest of `command`, or what to do with a thing. */
export function question(command: string, about?: { readonly thing?: Named }): Parsed {
  return { kind: 'refused', event: { kind: 'question', command, options: [], ...about } };
}

/** Whether a line of a script of commands is passed over. */
export function isComment(line: string): boolean {
  return line.startsWith('#');
}

/** The actions that a line names in full, with no guessing. They are the same in every state. */
export function exactReadings(game: Game, typed: string): readonly Action[] {
  // A long walkthrough is a few lines, typed again and again.
  const known = readingsByGame.get(game) ?? new Map<string, readonly Action[]>();
  const readings = known.get(typed) ?? actionsFor(game, game.lexicon.phrases(game.lexicon.words(typed)));
  if (known.size < MOST_KEPT_LINES) readingsByGame.set(game, known.set(typed, readings));
  return readings;
}

/** Whether an open menu could take a line that is also a command. */
export function couldPickChoice(game: Game, typed: string): boolean {
  const line = asChoosing(game, typed);
  return REPLY.test(line) || /^\d+$/.test(nameKey(line.replace(CHOOSING, '')));
}

/** The line with its first word in English, if that is one for picking a choice. The rest is a choice's own text. */
function asChoosing({ lexicon: { translator } }: Game, typed: string): string {
  return onOneLine(typed).replace(/^\S+/, (verb) => translator?.toEnglish(verb).match(/^(reply|say)$/)?.[0] ?? verb);
}

/** The option that an answer to "Which do you mean?" picks out, by its number or by words from its name. */
export function optionMeant(scene: Scene, options: readonly number[], typed: string): number | undefined {
  const words = (scene.game.lexicon.translator?.bare(typed) ?? plainWords(typed)).filter(
    (word, at) => word !== 'one' || at === 0,
  );
  const byName = options.filter((thing) => isPartOfName(scene, thing, words));
  const exactly = byName.filter((thing) => nameKey(thingAt(scene.game, thing).name) === words.join(' '));
  if (byName.length === 1 || exactly.length === 1) return exactly[0] ?? byName[0];
  return /^\d+$/.test(typed.trim()) ? options[Number(typed) - 1] : undefined;
}

/** The event that asks which thing was meant. */
export function whichEvent(scene: Scene, command: string, options: readonly number[]): GameEvent {
  return { kind: 'question', command, options: options.map((thing) => named(scene, thing)) };
}

/** The `ask` command that "talk to X about Y" means, or "ask about Y" when only one character is here. */
function askingMeant(scene: Scene, words: readonly string[]): string | undefined {
  const line = words.join(' ');
  if (/^(talk to|tell) .+ about /.test(line)) return line.replace(/^(talk to|tell)/, 'ask');
  if (!/^(ask|talk to) about /.test(line)) return undefined;
  const characters = thingsAtHand(scene).filter((thing) => thingAt(scene.game, thing).kind === 'character');
  const [only] = characters;
  if (only === undefined || characters.length > 1) return undefined;
  const asking = `ask ${scene.game.lexicon.handle(only)} ${line.slice(line.indexOf('about'))}`;
  return asking.startsWith('ask about ') ? undefined : asking;
}

/** A menu's choice, picked by its number, by its text, or by "reply" and its text. */
function replyMeant(scene: Scene, typed: string): Action | undefined {
  const offered = offeredChoices(scene);
  if (offered.length === 0) return undefined;
  const line = asChoosing(scene.game, typed);
  const said = line.replace(CHOOSING, '');
  const byNumber = /^\d+$/.test(nameKey(said)) ? offered[Number(nameKey(said)) - 1] : undefined;
  const byText = choiceWorded(scene, offered, said) ?? choiceWorded(scene, offered, onOneLine(typed));
  // After "reply" the text comes first. Otherwise a number does, and a rule for these very words keeps them.
  const choice = REPLY.test(line)
    ? (byText ?? byNumber)
    : (byNumber ?? (byText === undefined || exactReadings(scene.game, typed).length > 0 ? undefined : byText));
  return choice === undefined ? undefined : scene.game.grammar.replies.get(onOneLine(choice));
}

/** An exact match comes first, since "Yes." and "Yes?" differ only in punctuation, and "..." has nothing else. */
function choiceWorded(scene: Scene, offered: readonly string[], said: string): string | undefined {
  const key = nameKey(said);
  const hasSameWords = (text: string): boolean => key !== '' && [text, fillIn(scene, text)].map(nameKey).includes(key);
  return offered.find((text) => onOneLine(text) === said) ?? offered.find(hasSameWords);
}

/** Every action that a command could be. */
export function actionsFor(game: Game, phrases: readonly Phrase[]): Action[] {
  return [...new Set(readingsOf(phrases).flatMap((terms) => game.grammar.actionFor(terms) ?? []))];
}

function isAnswerable(scene: Scene, action: Action): boolean {
  return action.things.every((thing) => isAtHand(scene, thing));
}

/** Whether an action asks about something that no rule knows. */
export function isUnknownTopic(action: Action): boolean {
  return action.terms.at(-1) === 'about';
}

/** Guesses a thing from a pronoun or from part of its name. Only things at hand, so that nothing is given away. */
export function guesser(scene: Scene, recent: readonly number[], fold?: Fold): (words: readonly string[]) => number[] {
  let atHand: number[] | undefined;
  return (words) => {
    if (words.length === 1 && PRONOUNS.has(words[0] as string))
      return pronounMeaning(scene, words[0] as string, recent);
    if (isJoiningWord(words[0] as string) || isJoiningWord(words.at(-1) as string)) return [];
    atHand ??= thingsAtHand(scene);
    return atHand.filter((thing) => isPartOfName(scene, thing, words, fold));
  };
}

function pronounMeaning({ game }: Scene, pronoun: string, recent: readonly number[]): number[] {
  const character = recent.find((thing) => thingAt(game, thing).kind === 'character');
  return character !== undefined && (pronoun === 'him' || pronoun === 'her') ? [character] : recent.slice(0, 1);
}

const wordsOfNames = memoised(({ name, aliases, id }: Thing) => [name, ...aliases, id].map(plainWords));

/** Whether all these words are in one of a thing's names. */
export function isPartOfName({ game }: Scene, thing: number, words: readonly string[], fold: Fold = String): boolean {
  const plain: Fold = (word) => game.lexicon.translator?.stem(word) ?? fold(word);
  const wanted = words.map(plain);
  const hasAll = (own: readonly string[]): boolean => wanted.every((word) => own.some((each) => plain(each) === word));
  return words.length > 0 && wordsOfNames(thingAt(game, thing)).some(hasAll);
}

/** Narrows several readings to those that make the most sense now, and asks if more than one is left. */
function choose(scene: Scene, readings: readonly Action[]): Parsed {
  if (readings.length === 1) return { kind: 'action', action: readings[0] as Action };
  const preferences = [
    (action: Action): boolean => isAnswerable(scene, action),
    (action: Action): boolean => !isUnknownTopic(action),
    (action: Action): boolean => action.things.length < 2 || action.hasMeaning || action.rules.length > 0,
    (action: Action): boolean => suitsTheHands(scene, action),
  ];
  let actions = readings;
  for (const isPreferred of preferences) {
    if (actions.some(isPreferred)) actions = actions.filter(isPreferred);
  }
  const first = actions.find((action) => action.hasMeaning || action.rules.length > 0) ?? (actions[0] as Action);
  const at = first.terms.findIndex((term, index) => actions.some((other) => other.terms[index] !== term));
  const options = [...new Set(actions.map(({ terms }) => terms[at]))].filter((term) => typeof term === 'number');
  const names = new Set(options.map((thing) => thingAt(scene.game, thing).name));
  if (actions.length === 1 || !isAnswerable(scene, first)) return { kind: 'action', action: first };
  if (names.size > 1) return { kind: 'ambiguous', actions, options };
  // No question could tell two doors that are both called "door" apart, so take one that it works on.
  return { kind: 'action', action: actions.find((action) => outcomeOf(scene, action) !== 'free') ?? first };
}

/** What an action would come to. It is only tried. */
export function outcomeOf(scene: Scene, action: Action): Outcome {
  return step(scene.game, copyOf(scene).store, action);
}

/** A scene that can be changed without changing this one. */
export function copyOf({ game, store }: Scene): Scene {
  return { game, store: arrayStore(game.slots.map((_, slot) => store.get(slot))) };
}

/** `get` means a thing that is not held yet, and `drop` one that is. */
function suitsTheHands(scene: Scene, { verb, things: [thing] }: Action): boolean {
  if (thing === undefined || (verb !== GET && verb?.pattern !== 'drop _')) return true;
  return isCarried(whereIs(scene, thing)) === (verb !== GET);
}
