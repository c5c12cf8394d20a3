/** The words that the player has been shown, and so may type: those of the room's description, and of the things at hand. */
import { plainWords } from '../../world/command.js';
import type { Phrase } from '../../world/lexicon.js';
import type { Room, Thing } from '../../world/world.js';
import { currentRoom, type Scene, thingAt } from '../model.js';
import { describe, thingsAtHand } from '../view.js';
import { hasWord, isNoun, vocabularyOf } from './vocabulary.js';

/** A description as it reads now. Nobody is told that it was used. */
export function textOf(scene: Scene, { description }: Room | Thing = currentRoom(scene)): string {
  return describe({ ...scene, narrator: undefined }, description);
}

/** Whether the description of a thing, or else of the room, has all these words. */
export function mentions(scene: Scene, words: readonly string[], thing?: number): boolean {
  const described = plainWords(textOf(scene, thing === undefined ? thing : thingAt(scene.game, thing)));
  const { translator } = scene.game.lexicon;
  const stems = described.map((word) => translator?.stem(word));
  return words.every((word) => hasWord(described, word) || (translator && stems.includes(translator.stem(word))));
}

/** The thing at hand whose description has these words, as a door's has "lock". */
export function ownerOf(scene: Scene, words: readonly string[]): number | undefined {
  return thingsAtHand(scene).find((thing) => mentions(scene, words, thing));
}

/** Drops "rusty" from "take the rusty key", where the key or the room is described so. The key may be only a rule's word. */
export function withoutAdjectives(scene: Scene, command: readonly Phrase[]): Phrase[] {
  const { own } = vocabularyOf(scene.game);
  return command.filter((word, at) => {
    const next = command[at + 1];
    if (at === 0 || !next || !isNoun(word)) return true;
    if (typeof next === 'object') return ![undefined, ...next].some((thing) => mentions(scene, [word], thing));
    return !(isNoun(next) && own.has(next) && !own.has(word) && mentions(scene, [word, next]));
  });
}

/** Puts the door for "lock", where only the door's description has that word. */
export function withOwners(scene: Scene, command: readonly Phrase[]): Phrase[] {
  return command.map((part, at) => {
    const owner = at > 0 && isNoun(part) && !mentions(scene, [part]) ? ownerOf(scene, [part]) : undefined;
    return owner === undefined ? part : [owner];
  });
}
