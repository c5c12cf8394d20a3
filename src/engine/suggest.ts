/** Helps with words: respells some, completes others, and lists the commands worth knowing. */
import { plainWords } from '../world/command.js';
import { DIRECTIONS } from '../world/directions.js';
import type { Lexicon } from '../world/lexicon.js';
import { memoised } from '../world/lists.js';
import { nearest } from '../world/nearest.js';
import type { World } from '../world/world.js';
import type { GameEvent } from './events.js';
import { type Game, type Scene, thingAt } from './model.js';
import { parse } from './parse.js';
import { isKnownWord } from './parser/explain.js';
import { understand } from './parser/understand.js';
import { VERB_HELP } from './verbs/index.js';
import { exitsHere, thingsAtHand } from './view.js';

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
  const { lexicon, world } = scene.game;
  const exits = exitsHere(scene).map(lexicon.language.exit);
  const names = thingsAtHand(scene).map((thing) => thingAt(scene.game, thing).name);
  const finish = (from: number, options: readonly string[]): string[] =>
    options
      .filter((option) => option.toLowerCase().startsWith(line.slice(from).toLowerCase()))
      .map((option) => line.slice(0, from) + option);
  const starts = [...line.matchAll(/(?<=^|\s)(?=\S|$)/g)].map((match) => match.index);
  for (const [word, from] of starts.entries()) {
    const afterVerb = /^(go|walk)$/.test(lexicon.words(line.slice(0, starts[1])).join()) ? exits : names;
    const found = finish(from, word === 0 ? [...openingsOf(lexicon, usefulCommands(world)), ...exits] : afterVerb);
    if (found.length > 0) return [...new Set(found)];
  }
  return [];
}

/** How each of some commands begins in the game's language. */
function openingsOf({ language }: Lexicon, commands: readonly string[]): string[] {
  return commands.map((command) => language.forms(command.replace('take off', 'remove'))[0]?.split(' _')[0] ?? command);
}

/** The words of what the player can see come first, so that they win a tie for the nearest word. */
function vocabulary(scene: Scene): Set<string> {
  const { game } = scene;
  const names = thingsAtHand(scene).flatMap((thing) => [thingAt(game, thing).name, ...thingAt(game, thing).aliases]);
  const { translated, commands } = commandWordsOf(game);
  const first = isTranslated(game) ? [names, translated] : [translated, exitsHere(scene), names];
  return new Set([...first.flat().flatMap(plainWords), ...commands]);
}

function isTranslated({ lexicon: { language } }: Game): boolean {
  return language.code !== 'en' && language.known.length > 0;
}

/** The words that may be suggested anywhere in a game: those of its `words` or language, and those of its commands. */
const commandWordsOf = memoised((game: Game): { translated: string[]; commands: string[] } => {
  const { world, grammar, lexicon } = game;
  const { known, forms } = lexicon.language;
  // The verbs are listed last, and should win a tie with a small word.
  const translated = known.flatMap((english) => forms(english).slice(0, 1)).reverse();
  const ownWords = world.rules.flatMap(({ commands, topic }) =>
    topic ? [] : commands.map((command) => command.split(' ')[0] as string),
  );
  const secret = secretWords(world);
  const told = (phrases: Iterable<string>): string[] =>
    [...new Set(phrases)].flatMap(plainWords).filter((word) => !secret.has(word));
  const builtIn = [...usefulCommands(world), 'take all pick up it'].flatMap(plainWords);
  return {
    translated,
    commands: isTranslated(game) ? told(ownWords) : [...builtIn, ...told(grammar.patterns), ...DIRECTIONS],
  };
});

/** The words that a secret rule has in its commands, and no other rule does. */
function secretWords({ rules }: World): Set<string> {
  const wordsOf = (isSecret: boolean): string[] =>
    rules.flatMap(({ secret = false, commands, wildcard }) =>
      secret === isSecret ? [...commands, wildcard?.verb ?? ''].flatMap(plainWords) : [],
    );
  const open = new Set(wordsOf(false));
  return new Set(wordsOf(true).filter((word) => !open.has(word)));
}

/** A refusal of some word, with the command that was probably meant: each unknown word replaced by the nearest known one. */
export function respell(scene: Scene, typed: string, event: GameEvent): GameEvent {
  const isAboutWord =
    event.kind === 'not-understood' || (event.kind === 'refused' && /absent|too-dark|no-exit/.test(event.reason));
  if (!isAboutWord) return event;
  const known = vocabulary(scene);
  const words = plainWords(typed);
  const line = words
    .map((word) =>
      known.has(word) || word.length < 2 || isKnownWord(scene, word) ? word : (nearest(word, known) ?? word),
    )
    .join(' ');
  if (line === words.join(' ')) return event;
  const parsed = parse(scene, line);
  const memory = { recent: [], group: [], seen: () => [], cameFrom: () => undefined };
  const isCommand =
    SESSION_COMMANDS.includes(scene.game.lexicon.words(line).join(' ')) ||
    parsed.kind !== 'unknown' ||
    understand(scene, line, parsed, memory).every((part) => part.kind === 'action');
  return isCommand ? { ...event, suggestion: line } : event;
}
