/** Splits a line such as "s. d. s" or "e then take all" into its commands. */
import { nameKey } from '../../world/lexicon.js';
import type { GameEvent } from '../events.js';
import type { Game, Scene } from '../model.js';
import type { Parsed } from '../parse.js';
import { isDeclined, isSettled } from './answers.js';
import { isKnownVerb, vocabularyOf } from './vocabulary.js';
import { AND, BACK, REQUESTS, SENSING, THEN } from './words.js';

/** A word of a line, in the normal form, and where it stands. */
interface Token {
  readonly word: string;
  readonly start: number;
  readonly end: number;
}

/**
 * The commands of a line, as they were typed. A full stop or "then" ends one. So do a comma and "and", but only
 * between two verbs, since they also make lists. Nothing ends one in the midst of an author's words, as in "Mr. Smith".
 */
export function splitChain(game: Game, line: string): string[] {
  const tokens = tokensOf(game, line);
  const commands: string[] = [];
  let [from, opening] = [0, tokens[0]?.word ?? ''];
  for (const [at, next] of tokens.entries()) {
    const last = tokens[at - 1];
    const gap = line.slice(last?.end, next.start);
    if (!last || gap.trim() === '') continue;
    const pair = line.slice(last.start, next.end);
    // The name of a save is free text, such as "../my.map". One to be loaded may have any word in it.
    const isSave = REQUESTS.has(opening);
    const canEndName = REQUESTS.get(opening) === 'load' ? /^[.,;!?]+\s+$/ : /\s$/;
    if (isAuthors(game, pair) || (isSave && !canEndName.test(gap))) continue;
    const isStop = /[.;!?]/.test(gap) || game.lexicon.words(gap).includes(THEN);
    // In "take the key and light", a lone "light" is the thing of that name. So is the cook in "cook, go north".
    const isThing = isName(game, line.slice(next.start, next.end)) && !/^ +[^\s,.]/.test(line.slice(next.end));
    const isAddress = line.slice(from, last.start).trim() === '' && isName(game, line.slice(from, last.end));
    const isEnd = opensCommand(game, next.word)
      ? isStop || (opensCommand(game, opening) && !isThing && !isAddress)
      : isStop && !isSave && !isAuthors(game, nameKey(pair));
    if (!isEnd) continue;
    commands.push(line.slice(from, last.end));
    [from, opening] = [next.start, next.word];
  }
  return [...commands, line.slice(from)];
}

/** An "and" or a "then" is left to the gap between two words, unless it is the author's, as in the reply "Go, then." */
function tokensOf(game: Game, line: string): Token[] {
  const tokens = [...line.matchAll(/[^\s.,;!?]+/g)].map(({ 0: text, index }) => ({
    word: game.lexicon.words(text).join(' '),
    start: index,
    end: index + text.length,
  }));
  return tokens.filter(({ word, end }, at) => {
    if (word !== AND && word !== THEN) return true;
    const after = /[.!?]/.test(line.charAt(end)) ? end + 1 : tokens[at + 1]?.end;
    return at > 0 && isAuthors(game, line.slice(tokens[at - 1]?.start, after));
  });
}

function isAuthors(game: Game, words: string): boolean {
  return vocabularyOf(game).text.includes(` ${words.toLowerCase()}`);
}

function opensCommand(game: Game, words: string): boolean {
  const [word = ''] = words.split(' ');
  // The German "mach" opens a command, though which is known only at its end.
  if (game.lexicon.translator?.knows(word, true)) return true;
  return word === BACK || isKnownVerb(game, word) || game.lexicon.exitNamed([word]) !== undefined;
}

function isName({ lexicon }: Game, word: string): boolean {
  return typeof lexicon.phrases(['examine', nameKey(word)])[1] === 'object';
}

/** Whether a line that could be split is one command all the same, since the game answers it as it stands. */
export function isWhole(scene: Scene, parsed: Parsed): boolean {
  return isSettled(scene, parsed) || (parsed.kind === 'action' && isDeclined(scene.game, parsed.action));
}

/** Whether the commands after this event are dropped. They were typed with something else in mind. */
export function endsChain(event: GameEvent): boolean {
  if (event.kind === 'request') return event.command === 'quit' || event.command === 'load';
  if (event.kind === 'refused') return !SENSING.has(event.reason);
  return event.kind === 'not-understood' || event.kind === 'question' || event.kind === 'ending';
}
