/** Expands a command about several things, such as "drop all but the hat and rope", into a command for each. */
import type { Phrase } from '../../world/lexicon.js';
import { isCarried } from '../catalogue.js';
import { whereIs } from '../conditions.js';
import type { Scene } from '../model.js';
import { thingsToTake } from '../moment.js';
import { actionsFor, isPartOfName, outcomeOf } from '../parse.js';
import { thingsAtHand } from '../view.js';
import { isAnswered } from './rephrase.js';
import { inUsualWords, isPreposition, singularsOf } from './vocabulary.js';
import { ALL, AND, EXCEPT, PARTING_VERBS, THEM } from './words.js';

/** The commands that a list stands for, or undefined if there is no list. `group` is what "them" means. */
export function expandList(scene: Scene, phrases: readonly Phrase[], group: readonly number[]): Phrase[][] | undefined {
  const command = [...phrases];
  /** Takes out the list that starts at this place, up to the next preposition, and gives its entries. */
  const takeList = (from: number): Phrase[][] => {
    const entries: Phrase[][] = [[]];
    for (let part = command[from]; part && part !== EXCEPT; part = command[from]) {
      if (part === AND) entries.push([]);
      else if (part !== 'of' && isPreposition(part)) break;
      else if (part !== 'of') entries.at(-1)?.push(part);
      command.splice(from, 1);
    }
    return entries.filter((entry) => entry.length > 0);
  };
  const except = command.indexOf(EXCEPT);
  const exceptions = except > 0 && command.splice(except, 1) ? takeList(except) : [];
  const start = command.findIndex((part, at) => at > 0 && !isPreposition(part));
  const entries = takeList(start);
  const about = (entry: readonly Phrase[]): Phrase[] => command.toSpliced(start, 0, ...entry);

  const atHand = thingsAtHand(scene);
  const fits = (thing: number, part: Phrase): boolean => {
    if (typeof part !== 'string') return part.includes(thing);
    if (part === THEM) return group.includes(thing);
    return part === ALL || singularsOf(part).some((word) => isPartOfName(scene, thing, [word]));
  };
  const thingsOf = (entry: readonly Phrase[]): number[] =>
    atHand.filter((thing) => entry.every((part) => fits(thing, part)));
  const isPlural = (entry: readonly Phrase[]): boolean =>
    `${entry}` === ALL || (entry.some((part) => typeof part === 'string') && thingsOf(entry).length > 0);
  if (entries.length < 2 && !entries.some(isPlural)) return undefined;
  // A slip in "drop all but the hta" must not drop the hat.
  const slip = exceptions.find((entry) => thingsOf(entry).length === 0 && typeof entry[0] === 'string');
  if (slip) return [about(slip)];

  const [verb, ...rest] = inUsualWords(scene.game, command);
  const isParting = PARTING_VERBS.has(`${verb}`) && start === 1 && `${rest}` !== 'on';
  const isTaking = verb === 'get' && `${rest}` !== 'off';
  const inReach = isTaking
    ? thingsToTake(scene)
    : atHand.filter((thing) => !isParting || isCarried(whereIs(scene, thing)));
  const works = (thing: number): boolean =>
    actionsFor(scene.game, inUsualWords(scene.game, about([[thing]]))).some(
      (action) => isAnswered(scene, action) && (verb === 'examine' || outcomeOf(scene, action) !== 'free'),
    );
  const done = new Set(exceptions.flatMap(thingsOf));
  const each = (entry: readonly Phrase[]): Phrase[][] => {
    if (!isPlural(entry)) {
      const [thing, other] = thingsOf(entry);
      if (thing === undefined || other !== undefined) return [about(entry)];
      return done.has(thing) || !done.add(thing) ? [] : [about(entry)];
    }
    const named = thingsOf(entry).filter((thing) => !done.has(thing));
    const near = named.filter((thing) => inReach.includes(thing));
    const useful = (isTaking || isParting) && rest.length === 0 ? near : near.filter(works);
    // Where it works on none, the first says why.
    const things = useful.length > 0 ? useful : (`${entry}` === ALL ? near : named).slice(0, 1);
    return things.map((thing) => done.add(thing) && about([[thing]]));
  };
  return entries.flatMap(each);
}
