/**
 * Decides between what a command says and what it may loosely mean. The game's own answer to the
 * words always stands. A loose reading only picks among the game's actions, or answers without a
 * turn, so nothing that can be typed is beyond the proof.
 */
import type { Scene } from '../model.js';
import { type Parsed, refusal } from '../parse.js';
import { isShadowed } from '../spelling.js';
import { isDeclined, isMissingExit, isSettled } from './answers.js';
import { stockAnswer } from './explain.js';
import { stepsMeant } from './going.js';
import { type Memory, readLoosely } from './loose.js';
import { inUsualWords, tidyWords } from './vocabulary.js';
import { THEM, USE } from './words.js';

/** What a typed command comes to, in order. `strict` is what `parse` made of it. */
export function understand(scene: Scene, typed: string, strict: Parsed, memory: Memory): Parsed[] {
  const { game } = scene;
  const action = strict.kind === 'action' ? strict.action : undefined;
  const isAboutGroup =
    memory.group.length > 1 &&
    game.lexicon.words(typed).includes(THEM) &&
    !action?.terms.includes(THEM) &&
    !action?.choices.length;
  if (isSettled(scene, strict) && !isAboutGroup) return [strict];

  const words = tidyWords(game, typed);
  // The proof counts an action with no words of its own as impossible. Released games let `get all` take one.
  const isReleased = /^(get|drop),all$/.test(`${words}`);
  const provable = (parts: readonly Parsed[]): Parsed[] =>
    parts.map((part) =>
      part.kind === 'action' && !isReleased && isShadowed(scene, part.action) ? refusal('not-now') : part,
    );
  // An exit of another room is still the author's word, but "go to" asks for a place.
  if (action && isMissingExit(scene, action)) {
    const steps = words[1] === 'to' && stepsMeant(scene, words, memory);
    return steps ? provable(steps) : [strict];
  }

  const parts = provable(readLoosely(scene, words, memory));
  const [first = strict] = parts;
  if (isAboutGroup || strict.kind === 'unknown') return parts;
  if (action && isDeclined(game, action))
    return [{ kind: 'action', action, suggestion: first.kind === 'action' ? first.suggestion : undefined }];
  const [verb] = inUsualWords(game, words);
  // Words that the author has a rule for in another room take no turn here, unless they are as vague as `use`.
  const isReserved = verb !== USE && action?.rules.some(({ wildcard }) => !wildcard);
  const isBetter =
    first.kind === 'refused'
      ? action && (verb === USE || (stockAnswer(verb) ?? 'no-use') !== 'no-use')
      : !isReserved && isSettled(scene, first);
  return isBetter ? parts : [strict];
}
