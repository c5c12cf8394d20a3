/** Helps with words: says why some were not understood, completes others, and lists the commands worth knowing. */
import { isJoiningWord, plainWords } from '../world/command.js';
import { DIRECTIONS } from '../world/directions.js';
import { nearest } from '../world/nearest.js';
import type { World } from '../world/world.js';
import { isDark } from './conditions.js';
import type { GameEvent } from './events.js';
import { currentRoom, type Scene, thingAt } from './model.js';
import { parse } from './parse.js';
import { VERB_HELP } from './verbs/index.js';
import { describe, exitsHere, thingsAtHand } from './view.js';

/** The commands that are about the session and not the game. */
const SESSION_COMMANDS = ['again', 'undo', 'restart', 'save', 'load', 'hint', 'map', 'help', 'quit'];

/** The built-in commands that this game has a use for, by their first words. */
export function usefulCommands(world: World): string[] {
  const verbs = VERB_HELP.flatMap(([, commands, isUseful]) => (isUseful?.(world) === false ? [] : commands));
  return [...verbs, ...(world.scored ? ['score'] : []), ...SESSION_COMMANDS];
}

/**
 * The ways to finish a partly typed line. They come only from the built-in commands and from what
 * the player can see, so they give away no rule and no thing that is still to be found.
 */
export function completions(scene: Scene, line: string): string[] {
  const names = thingsAtHand(scene).map((thing) => thingAt(scene.game, thing).name);
  const finish = (from: number, options: readonly string[]): string[] =>
    options
      .filter((option) => option.toLowerCase().startsWith(line.slice(from).toLowerCase()))
      .map((option) => line.slice(0, from) + option);
  const starts = [...line.matchAll(/(?<=^|\s)(?=\S|$)/g)].map((match) => match.index);
  for (const [word, from] of starts.entries()) {
    const afterVerb = /^\s*(go|walk)\s/i.test(line) ? exitsHere(scene) : names;
    const found = finish(from, word === 0 ? [...usefulCommands(scene.game.world), ...exitsHere(scene)] : afterVerb);
    if (found.length > 0) return [...new Set(found)];
  }
  return [];
}

/** Says what is wrong with words that are no command, and what was probably meant. */
export function explainUnknown(scene: Scene, typed: string): GameEvent {
  const words = scene.game.lexicon.words(typed);
  const [verb = '', ...rest] = words;
  const { patterns } = scene.game.grammar;
  if (verb === 'go' && rest.length === 0) return { kind: 'question', command: 'go', options: [] };
  if ([...patterns].some((pattern) => pattern.startsWith(`${words.join(' ')} _`))) {
    return { kind: 'question', command: words.join(' '), options: [] };
  }

  const known = vocabulary(scene);
  const suggestion = respell(scene, typed, known);
  if (verb === 'go')
    return { kind: 'refused', reason: 'no-exit', word: rest.join(' '), exits: exitsHere(scene), suggestion };
  const unknown = words.filter((word) => !known.has(word));
  const [first] = unknown;
  if (first !== undefined && !isJoiningWord(first) && couldNameAThing(scene, words, first)) {
    const noun = words.slice(words.indexOf(first), words.lastIndexOf(unknown.at(-1) as string) + 1);
    return explainNoun(scene, noun, suggestion);
  }
  return { kind: 'not-understood', word: first, suggestion };
}

/** It would be a lie to say that the player does not see what the room's description has just shown. */
function explainNoun(scene: Scene, noun: readonly string[], suggestion: string | undefined): GameEvent {
  const word = noun.join(' ');
  if (isDark(scene)) return { kind: 'refused', reason: 'too-dark', suggestion };
  const described = plainWords(describe({ ...scene, narrator: undefined }, currentRoom(scene).description));
  const isAThing = scene.game.lexicon.phrases(['examine', ...noun]).some((phrase) => typeof phrase !== 'string');
  const isScenery = !isAThing && noun.every((each) => described.includes(each));
  return isScenery
    ? { kind: 'refused', reason: 'scenery', word }
    : { kind: 'refused', reason: 'absent', word, suggestion };
}

function couldNameAThing({ game }: Scene, words: readonly string[], unknown: string): boolean {
  const opening = words.slice(0, words.indexOf(unknown));
  const patterns = [...game.grammar.patterns];
  return (
    opening.length > 0 && patterns.some((pattern) => pattern.startsWith(`${opening[0]} `) && pattern.includes('_'))
  );
}

/** The words of what the player can see come first, so that they win a tie for the nearest word. */
function vocabulary(scene: Scene): Set<string> {
  const { world, grammar } = scene.game;
  const names = thingsAtHand(scene).flatMap((thing) => [
    thingAt(scene.game, thing).name,
    ...thingAt(scene.game, thing).aliases,
  ]);
  const phrases = [...exitsHere(scene), ...names, ...usefulCommands(world), 'take all pick up it', ...grammar.patterns];
  return new Set([...phrases.flatMap(plainWords), ...DIRECTIONS]);
}

/** The line with each unknown word replaced by the nearest known one, if that makes it a command. */
function respell(scene: Scene, typed: string, known: ReadonlySet<string>): string | undefined {
  const words = plainWords(typed);
  const line = words
    .map((word) => (known.has(word) || word.length < 2 ? word : (nearest(word, known) ?? word)))
    .join(' ');
  if (line === words.join(' ')) return undefined;
  const isSessionCommand = SESSION_COMMANDS.includes(line) || /^(get|take|drop) all$/.test(line);
  return isSessionCommand || parse(scene, line).kind !== 'unknown' ? line : undefined;
}
