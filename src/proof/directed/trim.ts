/** Shortens a play by leaving out what it can do without. */
import type { Task } from './operators.js';
import { type Play, stepsOf, type Walker } from './tour.js';

/** The work after which a play is left as long as it is: about a third of a second. */
const MOST_WORK = 1_500_000;

/**
 * Takes the actions of `steps` from the one at `first` on, each only if it is at its own location and is not refused.
 * So leaving out a `get` leaves out its `drop`, and leaving out a walk leaves out all until the play comes back.
 */
export function follow(walker: Walker, from: Play, steps: readonly Play[], first: number): Play {
  let play = from;
  for (let at = first; at < steps.length && play.outcome === 'turn'; at++) {
    const { before, action } = steps[at] as Play;
    if (before && walker.locationOf(before) === walker.locationOf(play))
      play = walker.takeWhenDue(play, action) ?? play;
  }
  return play;
}

/** A win that is no longer than this one. */
export function* trim(walker: Walker, play: Play): Task<Play> {
  let steps = stepsOf(play);
  let spent = 0;
  for (let length = Infinity; steps.length < length; ) {
    length = steps.length;
    // From the end, where each try is short, and shortens all that come after it.
    for (let at = length - 1; at > 0 && spent < MOST_WORK; at--) {
      const from = steps[at - 1];
      const shorter = from && follow(walker, from, steps, at + 1);
      if (shorter?.outcome === 'won' && stepsOf(shorter).length <= steps.length) steps = stepsOf(shorter);
      const work = walker.takeWork() + steps.length / 20;
      spent += work;
      yield work;
    }
  }
  return steps.at(-1) as Play;
}
