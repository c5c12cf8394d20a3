/**
 * Finds the words to type for an action. Its usual words can be shadowed: an exit called "open hatch"
 * takes that command from the hatch, and an open menu takes "2" from a rule. So words are only
 * given out once the parser has read them back as the action that they were made for.
 */

import { fillPattern, patternOf, type Term } from '../world/command.js';
import { readingsOf } from '../world/lexicon.js';
import { onOneLine, printable } from '../world/text.js';
import { isAtHand } from './conditions.js';
import { type Action, type Game, type Scene, thingAt } from './model.js';
import { couldPickChoice, exactReadings, isComment, isUnknownTopic, LONGEST_COMMAND, parse } from './parse.js';
import { offeredChoices } from './view.js';

const spellingsByAction = new WeakMap<Action, readonly string[]>();

/**
 * The lines that name this action and no other, best first, but for what a menu may make of them.
 * The list ends at the first line that is sure to work.
 */
export function spellingsOf(game: Game, action: Action): readonly string[] {
  const known = spellingsByAction.get(action);
  if (known) return known;
  const spellings: string[] = [];
  for (const line of wordings(game, action)) {
    if (!canBePiped(line) || spellings.includes(line)) continue;
    const [reading, other] = action.choices.length > 0 ? [action] : exactReadings(game, line);
    if (reading !== action || other) continue;
    spellings.push(line);
    if (isSure(game, action, line)) break;
  }
  spellingsByAction.set(action, spellings);
  return spellings;
}

/** The words by which to speak of an action. */
export function usualWords(game: Game, action: Action): string {
  return spellingsOf(game, action)[0] ?? action.text;
}

/** Whether there may be a state in which no words give this action. A reply always has its number. */
export function canBeShadowed(game: Game, action: Action): boolean {
  return action.choices.length === 0 && !spellingsOf(game, action).some((line) => isSure(game, action, line));
}

/** A line that the parser reads as this action now, if there is one. */
export function wordsFor(scene: Scene, action: Action): string | undefined {
  const numbers = action.choices.length > 0 ? offeredChoices(scene).map((_, at) => String(at + 1)) : [];
  return [...spellingsOf(scene.game, action), ...numbers].find((line) => {
    const parsed = parse(scene, line);
    return parsed.kind === 'action' && parsed.action === action;
  });
}

/** Whether an action has its things at hand, and yet no words give it. */
export function isShadowed(scene: Scene, action: Action): boolean {
  return action.things.every((thing) => isAtHand(scene, thing)) && wordsFor(scene, action) === undefined;
}

/** Whether a line is still the same command once it is printed and read back. Half a character is not. */
function canBePiped(line: string): boolean {
  return line.length <= LONGEST_COMMAND && !isComment(line) && printable(line) === line && !/\p{Cs}/u.test(line);
}

/** Whether a line that names the action is read the same in every state. An unknown topic sets the parser guessing. */
function isSure(game: Game, action: Action, line: string): boolean {
  return !isUnknownTopic(action) && !(game.world.menus.length > 0 && couldPickChoice(game, line));
}

/** The usual words, and then each way to put the verb, with each name of each thing. Those are English, which every game reads. */
function* wordings(game: Game, { text, terms, things, verb, hasMeaning, choices }: Action): Iterable<string> {
  yield text;
  if (choices.length > 0) return;
  yield game.lexicon.spell(terms);
  const namesOf = (term: Term): readonly string[] => {
    if (typeof term === 'string') return [term];
    const { name, aliases, id } = thingAt(game, term);
    return [name, ...aliases, id, game.lexicon.handle(term)].map(onOneLine);
  };
  const synonyms = hasMeaning && verb?.pattern === patternOf(terms) ? (verb.synonyms ?? []) : [];
  for (const form of [terms, ...synonyms.map((synonym) => fillPattern(synonym, things))]) {
    for (const words of readingsOf(form.map(namesOf))) yield words.join(' ');
  }
}
