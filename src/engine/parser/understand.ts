/**
 * Reads a command that `parse` found no answer to. Each pass here only picks among the game's own
 * actions, or answers without a turn, so nothing that can be typed is beyond the proof.
 */
import type { Phrase } from '../../world/lexicon.js';
import { type Action, currentRoom, type Scene } from '../model.js';
import { guesser, isUnknownTopic, outcomeOf, type Parsed, parse, readPhrases, refusal } from '../parse.js';
import { isShadowed, usualWords } from '../spelling.js';
import { ROOM_SLOT } from '../store.js';
import { explain, mentions, ownerOf, stockAnswer } from './explain.js';
import { stepsMeant, type Travels } from './going.js';
import { expandList } from './lists.js';
import { actionLike, isAnswered } from './rephrase.js';
import { isPerson, speechMeant, withReceiver } from './talking.js';
import { folded, inUsualWords, isPreposition, tidyWords, vocabularyOf } from './vocabulary.js';
import { ALL, THEM, USE } from './words.js';

/** What the session remembers for the parser. */
export interface Memory extends Travels {
  /** The things that a pronoun could mean, the latest first. */
  readonly recent: readonly number[];
  /** The things of the last list, unless another has been named since. */
  readonly group: readonly number[];
}

/** Whether the game answers what `parse` read, so that no other reading is looked for. */
export function isSettled(scene: Scene, parsed: Parsed): boolean {
  if (parsed.kind !== 'action') return parsed.kind === 'ambiguous';
  return isAnswered(scene, parsed.action) && !isMissingExit(scene, parsed.action);
}

function isMissingExit({ game, store }: Scene, { terms: [verb, exit], rules }: Action): boolean {
  return verb === 'go' && rules.length === 0 && !game.exits[store.get(ROOM_SLOT)]?.has(`${exit}`);
}

/** What a typed command comes to, in order. `strict` is what `parse` made of it. */
export function understand(scene: Scene, typed: string, strict: Parsed, memory: Memory): Parsed[] {
  const { game } = scene;
  const action = strict.kind === 'action' ? strict.action : undefined;
  const isAboutGroup =
    memory.group.length > 1 &&
    game.lexicon.words(typed).includes(THEM) &&
    !action?.terms.includes(THEM) &&
    !action?.choices[0];
  if (isSettled(scene, strict) && !isAboutGroup) return [strict];
  const words = tidyWords(game, typed);
  // An exit of another room is still the author's word, but "go to" asks for a place.
  if (action && isMissingExit(scene, action))
    return (words[1] === 'to' && stepsMeant(scene, words, memory)) || [strict];

  const parts = readLoosely(scene, words, memory).map((part) =>
    // The proof counts an action that has no words of its own as impossible. `get all` has always been let off.
    part.kind === 'action' && `${words.slice(1)}` !== ALL && isShadowed(scene, part.action) ? refusal('not-now') : part,
  );
  const [first] = parts;
  if (isAboutGroup || strict.kind === 'unknown') return parts;
  const isBetter = first !== undefined && isSettled(scene, first);
  if (!action) return isBetter ? parts : [strict];
  // A built-in verb keeps its refusal, and at most points to the rule that was probably meant.
  const isRefusal =
    action.verb?.decline &&
    !isUnknownTopic(action) &&
    !game.world.synonyms?.some(({ word }) => game.lexicon.words(word)[0] === words[0]);
  if (isRefusal)
    return [
      {
        kind: 'action',
        action,
        suggestion:
          isBetter && first.kind === 'action' && !first.action.hasMeaning && outcomeOf(scene, first.action) !== 'free'
            ? usualWords(game, first.action)
            : undefined,
      },
    ];
  const isStock =
    first?.kind === 'refused' &&
    ((first.event.kind === 'question' && first.event.thing) ||
      (first.event.kind === 'refused' && first.event.reason !== 'no-use' && stockAnswer(inUsualWords(game, words)[0])));
  return isBetter || isStock ? parts : [strict];
}

function readLoosely(scene: Scene, words: readonly string[], memory: Memory): Parsed[] {
  const { game } = scene;
  const guess = guesser(scene, memory.recent, folded);
  const phrasesOf = (command: readonly string[]): Phrase[] =>
    withoutAdjectives(
      scene,
      game.lexicon.phrases(command, (name) => (memory.group[1] !== undefined && `${name}` === THEM ? [] : guess(name))),
    );
  let phrases = phrasesOf(words);
  if (!vocabularyOf(game).verbs.has(`${phrases[0]}`)) {
    // With no verb, a person is spoken to, a thing is used, a place is gone to, and a password is said.
    const rest = phrasesOf([USE, ...words]).slice(1);
    if (typeof rest[0] === 'object') phrases = [isPerson(scene, rest[0]) ? 'ask' : rest[1] ? USE : '', ...rest];
    if (phrases[0] === '') return [explain(scene, [USE, ...rest])];
    const said = parse(scene, `say ${words.join(' ')}`);
    if (said.kind === 'action' && said.action.rules.some(({ wildcard }) => !wildcard)) return [said];
  }

  const read = (command: readonly Phrase[]): Parsed | undefined => {
    const usual = withReceiver(scene, inUsualWords(game, command));
    const readings = [command, usual, usual.filter((part) => part !== 'up' && part !== 'down')]
      .slice(0, usual.some((part) => typeof part === 'object') ? 3 : 2)
      .map((each) => readPhrases(scene, each));
    return (
      readings.find((each) => isSettled(scene, each)) ??
      actionLike(scene, usual) ??
      actionLike(scene, withOwners(scene, usual)) ??
      speechMeant(scene, usual, words) ??
      (usual[0] === 'examine' ? [readPhrases(scene, withOwners(scene, usual))] : readings).find(
        (each) => each.kind === 'action' && (each.action.verb?.decline || each.action.hasMeaning),
      )
    );
  };
  const whole = read(phrases);
  if (whole) return [whole];
  const steps =
    stepsMeant(scene, words, memory) ??
    (vocabularyOf(game).verbs.has(`${phrases[0]}`) ? undefined : stepsMeant(scene, ['go', ...words], memory));
  if (steps) return steps;
  const commands = expandList(scene, withReceiver(scene, phrases), memory.group);
  if (commands?.length === 0) return [refusal('nothing-to-get', { word: words[0] })];
  return (
    commands?.map((command) => ({ ...(read(command) ?? explain(scene, command)), isListed: true })) ?? [
      explain(scene, phrases),
    ]
  );
}

/** Drops "rusty" from "take the rusty key", where the key or the room is described so. */
function withoutAdjectives(scene: Scene, phrases: readonly Phrase[]): Phrase[] {
  const isAdjective = (at: number): boolean => {
    const [word, next] = [phrases[at], phrases[at + 1]];
    if (at === 0 || typeof word !== 'string' || isPreposition(word) || word === ALL || word === 'except') return false;
    const { world } = scene.game;
    return typeof next === 'object'
      ? [currentRoom(scene), ...next.flatMap((thing) => world.things[thing] ?? [])].some((part) =>
          mentions(scene, part, [word]),
        )
      : false;
  };
  return phrases.filter((_, at) => !isAdjective(at));
}

/** Puts the door for "lock", where only the door's description has that word. */
function withOwners(scene: Scene, command: readonly Phrase[]): Phrase[] {
  return command.map((part, at) => {
    const isDetail =
      at > 0 && typeof part === 'string' && !isPreposition(part) && !mentions(scene, currentRoom(scene), [part]);
    const owner = isDetail ? ownerOf(scene, [part]) : undefined;
    return owner === undefined ? part : [owner];
  });
}
