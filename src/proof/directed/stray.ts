/** Hunts at random for traps that lie several deeds off a win. */
import { randomNumbers } from './errands.js';
import type { Task } from './operators.js';
import { type Play, stepsOf } from './tour.js';
import { type TrapBook, WORK } from './traps.js';

/** So many times it strays from a win, by so many deeds, each chosen from so many actions at so many locations. Most do harm. */
const STRAYING = { times: 400, deeds: 4, actions: 60, locations: 40, harm: 0.8 };

/** Does a few things that put the win further off, such as leaving the lamp and locking a door, and looks for what is fatal then. */
export function* stray(book: TrapBook, win: Play): Task {
  const random = randomNumbers();
  const pick = <Item>(items: readonly Item[]): Item | undefined => items[Math.floor(random() * items.length)];
  const some = <Item>(items: readonly Item[], count: number): Item[] =>
    items.filter(() => random() * items.length < count);
  const steps = stepsOf(win).slice(0, -1);
  for (let time = 0; time < STRAYING.times; time++) {
    // Late states have the most to lose, and early ones the fewest things to choose from.
    let play = steps.at(-1 - Math.floor(random() ** (time % 2 === 0 ? 3 : 1) * steps.length));
    for (let deed = 0; play && deed < STRAYING.deeds; deed++) {
      const stops = some(book.means.walker.tourFrom(play), STRAYING.locations);
      const { safe, risky } = yield* tryAllAt(book, stops);
      const choices = some(safe, STRAYING.actions).flatMap((plays) => pick(plays) ?? []);
      const harmful: Play[] = [];
      for (const choice of choices) if (yield* isSetback(book, choice)) harmful.push(choice);
      for (const choice of risky.length > 0 ? harmful : []) yield* tryAgainAfter(book, choice, risky);
      play = pick(random() < STRAYING.harm ? harmful : []) ?? pick(choices);
    }
  }
}

/** Tries every action at some stops. Returns, by action, the plays that were not fatal, and those with no way straight back. */
function* tryAllAt(book: TrapBook, stops: readonly Play[]): Task<{ safe: Play[][]; risky: Play[][] }> {
  const { walker, relaxation } = book.means;
  const [safe, risky] = [new Map<unknown, Play[]>(), new Map<unknown, Play[]>()];
  for (const stop of stops) {
    for (const action of walker.actionsAt(walker.locationOf(stop))) {
      const next = walker.take(stop, action);
      if (next?.outcome !== 'turn' || walker.differences(stop.state, next.state) === 0) continue;
      const isRisky = book.isNewDeed(next) && !book.hasWayOut(next);
      if (isRisky && relaxation.isDead(next.state)) {
        if (!(yield* book.confirm(next, WORK.first))) break;
      } else {
        for (const lists of isRisky ? [safe, risky] : [safe]) lists.set(action, [...(lists.get(action) ?? []), next]);
      }
      yield 10 + walker.takeWork() + relaxation.takeWork();
    }
  }
  return { safe: [...safe.values()], risky: [...risky.values()] };
}

/** Takes each risky action again after a setback, at the first of its locations that is still in reach. */
function* tryAgainAfter(book: TrapBook, setback: Play, risky: readonly (readonly Play[])[]): Task {
  const { walker, relaxation } = book.means;
  const stops = new Map(walker.tourFrom(setback).map((stop) => [walker.placeOf(stop), stop]));
  for (const plays of risky) {
    const stop = plays.map(({ before }) => stops.get(walker.placeOf(before as Play))).find(Boolean);
    const next = stop && walker.take(stop, plays[0]?.action);
    if (next && book.isNewDeed(next) && relaxation.isDead(next.state)) yield* book.confirm(next, WORK.first);
    yield walker.takeWork() + relaxation.takeWork();
  }
}

/** Whether a play's last action leaves more to be done, but not so much that it cannot be. */
function* isSetback(book: TrapBook, play: Play): Task<boolean> {
  const { walker, relaxation } = book.means;
  const [before = Infinity, after = 0] = [play.before as Play, play].map(
    ({ state }) => relaxation.planFor(state)?.steps.filter((step) => walker.isDeed(step)).length,
  );
  yield relaxation.takeWork();
  return after > before;
}
