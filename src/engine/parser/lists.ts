/** Expands a command about several things, such as "drop all but the hat and rope", into a command for each. */
import type { Phrase } from '../../world/lexicon.js';
import { isCarried } from '../catalogue.js';
import { whereIs } from '../conditions.js';
import type { Scene } from '../model.js';
import { thingsToTake } from '../moment.js';
import { actionsFor, isPartOfName, outcomeOf } from '../parse.js';
import { thingsAtHand } from '../view.js';
import { isAnswered } from './answers.js';
import { inUsualWords, isPreposition, singularsOf } from './vocabulary.js';
import { ALL, AND, EXCEPT, PARTING_VERBS, THEM } from './words.js';

/** One entry of a list: "the hat", "all", "both red balls". */
type Entry = readonly Phrase[];

/** The commands that a list stands for, or undefined if there is no list. `group` is what "them" means. */
export function expandList(scene: Scene, command: readonly Phrase[], group: readonly number[]): Phrase[][] | undefined {
  const frame = [...command];
  const except = frame.indexOf(EXCEPT);
  const exceptions = except > 0 ? cutList(frame.fill(AND, except, except + 1), except) : [];
  const start = frame.findIndex((part, at) => at > 0 && !isPreposition(part));
  const entries = cutList(frame, start);
  const about = (entry: Entry): Phrase[] => frame.toSpliced(start, 0, ...entry);

  const fits = (thing: number, part: Phrase): boolean => {
    if (typeof part !== 'string') return part.includes(thing);
    if (part === THEM) return group.includes(thing);
    return part === ALL || singularsOf(part).some((word) => isPartOfName(scene, thing, [word]));
  };
  const atHand = thingsAtHand(scene);
  const thingsOf = (entry: Entry): number[] => atHand.filter((thing) => entry.every((part) => fits(thing, part)));
  const isPlural = (entry: Entry): boolean =>
    `${entry}` === ALL || (entry.some((part) => typeof part === 'string') && thingsOf(entry).length > 0);
  if (entries.length < 2 && !entries.some(isPlural)) return undefined;
  // A slip in "drop all but the hta" must not drop the hat.
  const slip = exceptions.find(
    (entry) => thingsOf(entry).length === 0 && entry.some((part) => typeof part === 'string'),
  );
  if (slip) return [about(slip)];

  const done = new Set(exceptions.flatMap(thingsOf));
  return entries.flatMap((entry) => {
    const named = thingsOf(entry);
    if (!isPlural(entry) && named.length !== 1) return [about(entry)];
    const left = named.filter((thing) => !done.has(thing));
    const things = isPlural(entry) ? worthTrying(scene, left, (thing) => about([[thing]])) : left;
    // Where it suits none of those named, the first says why.
    if (things.length === 0 && `${entry}` !== ALL) things.push(...left.slice(0, 1));
    for (const thing of things) done.add(thing);
    return things.map((thing) => about([[thing]]));
  });
}

/** Takes out of a command the list that starts at this place and ends at a preposition. */
function cutList(command: Phrase[], from: number): Entry[] {
  const entries: Phrase[][] = [[]];
  for (let part = command[from]; part; part = command[from]) {
    if (part === AND) entries.push([]);
    else if (!isPreposition(part)) entries.at(-1)?.push(part);
    else if (part !== 'of') break;
    command.splice(from, 1);
  }
  return entries.filter((entry) => entry.length > 0);
}

/** Of some things, those that a command about all of them is meant for. If it works on none, one is left to say why. */
function worthTrying(scene: Scene, things: readonly number[], about: (thing: number) => Phrase[]): number[] {
  const usual = (thing: number): Phrase[] => inUsualWords(scene.game, about(thing));
  const [verb, ...rest] = usual(0);
  // "take off" and "put on" are about clothes.
  const particle = `${rest.filter((part) => typeof part === 'string')}`;
  const isTaking = verb === 'get' && (particle !== 'off' || rest.length > 2);
  const isParting = PARTING_VERBS.has(`${verb}`);
  const takeable = thingsToTake(scene);
  const near = things.filter((thing) =>
    isTaking ? takeable.includes(thing) : !isParting || isCarried(whereIs(scene, thing)),
  );
  if ((isTaking || isParting) && rest.length === 1) return near;
  const working = near.filter((thing) =>
    actionsFor(scene.game, usual(thing)).some(
      (action) => isAnswered(scene, action) && (verb === 'examine' || outcomeOf(scene, action) !== 'free'),
    ),
  );
  return working.length > 0 || isTaking ? working : near.slice(0, 1);
}
