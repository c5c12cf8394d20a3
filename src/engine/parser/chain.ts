/** Splits a line such as "s. d. s" or "e then take all" into its commands. */
import { nameKey } from '../../world/lexicon.js';
import type { GameEvent } from '../events.js';
import type { Game, Scene } from '../model.js';
import { isUnknownTopic, type Parsed } from '../parse.js';
import { isSettled } from './understand.js';
import { vocabularyOf } from './vocabulary.js';
import { AND, BACK, REQUESTS, SENSING, THEN } from './words.js';

/**
 * The commands of a line, as they were typed. A full stop or "then" ends one. So do a comma and "and", but only
 * between two verbs, since they also make lists. Nothing ends one in the midst of an author's words, as in "Mr. Smith".
 */
export function splitChain(game: Game, line: string): string[] {
  const tokens = [...line.matchAll(/[^\s.,;!?]+/g)].map(({ 0: text, index }) => ({
    start: index,
    end: index + text.length,
    word: game.lexicon.words(text).join(' '),
  }));
  const isAuthors = (words: string): boolean => vocabularyOf(game).text.includes(` ${words.toLowerCase()}`);
  // An "and" or a "then" belongs to the gap between two words, unless the author put it after the first.
  const words = tokens.filter(
    ({ word, end }, at) =>
      (word !== AND && word !== THEN) ||
      (at > 0 &&
        isAuthors(
          line.slice(
            tokens[at - 1]?.start,
            tokens[at + 1]?.end && !/[.!?]/.test(line.charAt(end)) ? tokens[at + 1]?.end : end + 1,
          ),
        )),
  );
  const commands: string[] = [];
  let [from, opening] = [0, words[0]?.word ?? ''];
  for (const [at, next] of words.entries()) {
    const last = words[at - 1];
    const gap = line.slice(last?.end, next.start);
    if (!last || gap.trim() === '') continue;
    const pair = line.slice(last.start, next.end);
    // The name of a save is free text, such as "my.map".
    const isSave = REQUESTS.has(opening);
    if (isAuthors(pair) || (isSave && !/\s/.test(gap))) continue;
    const isStop = /[.;!?]/.test(gap) || game.lexicon.words(gap).includes(THEN);
    const isNoun = isName(game, line.slice(next.start, next.end)) && !/^ +[^\s,.]/.test(line.slice(next.end));
    const isEnd = opensCommand(game, next.word)
      ? isStop || (opensCommand(game, opening) && !isNoun)
      : isStop && !isSave && !isAuthors(nameKey(pair));
    if (!isEnd) continue;
    commands.push(line.slice(from, last.end));
    [from, opening] = [next.start, next.word];
  }
  return [...commands, line.slice(from)];
}

function opensCommand(game: Game, words: string): boolean {
  const [word = ''] = words.split(' ');
  // The German "mach" opens a command, though which is known only at its end.
  if (game.lexicon.translator?.knows(word, true)) return true;
  return word === BACK || vocabularyOf(game).verbs.has(word) || game.lexicon.exitNamed([word]) !== undefined;
}

function isName({ lexicon }: Game, word: string): boolean {
  return typeof lexicon.phrases(['examine', nameKey(word)])[1] === 'object';
}

/** Whether a line that could be split is one command all the same, as "give salt, then pepper" may be. */
export function isWhole(scene: Scene, parsed: Parsed): boolean {
  const isDeclined =
    parsed.kind === 'action' &&
    parsed.action.verb?.decline &&
    !isUnknownTopic(parsed.action) &&
    !parsed.action.hasMeaning;
  return isSettled(scene, parsed) || Boolean(isDeclined);
}

/** Whether the commands after this event are dropped. They were typed with something else in mind. */
export function endsChain(event: GameEvent): boolean {
  if (event.kind === 'request') return event.command === 'quit' || event.command === 'load';
  if (event.kind === 'refused') return !SENSING.has(event.reason);
  return event.kind === 'not-understood' || event.kind === 'question' || event.kind === 'ending';
}
