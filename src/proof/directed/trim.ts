/** Shortens a play by leaving out what it can do without. */
import type { Task } from './operators.js';
import { type Play, stepsOf, type Walker } from './tour.js';

/** The work after which a play is left as long as it is: about a third of a second. */
const MOST_WORK = 1_500_000;

const LONGEST_DETOUR = 100;

/**
 * Takes the actions of `steps` from the one at `first` on, each only if it is at its own location and is not refused.
 * So leaving out a `get` leaves out its `drop`, and leaving out a walk leaves out all until the play comes back.
 */
export function follow(walker: Walker, from: Play, steps: readonly Play[], first: number): Play {
  let play = from;
  for (let at = first; at < steps.length && play.outcome === 'turn'; at++) {
    const step = steps[at] as Play;
    if (step.before && walker.locationOf(step.before) === walker.locationOf(play))
      play = walker.takeWhenDue(play, step) ?? play;
  }
  return play;
}

/** A win that is no longer than this one. Detours go first, since leaving out a deed is cheaper in a shorter play. */
export function* trim(walker: Walker, play: Play): Task<Play> {
  let steps = stepsOf(play);
  let spent = 0;
  for (let length = Infinity; steps.length < length; ) {
    length = steps.length;
    for (const shorten of [withoutDetour, withoutStep]) {
      // From the end, where each try is short, and shortens all that come after it.
      for (let at = steps.length - 2; at >= 0 && spent < MOST_WORK; at--) {
        const shorter = shorten(walker, steps, at);
        if (shorter?.outcome === 'won' && stepsOf(shorter).length <= steps.length) steps = stepsOf(shorter);
        const work = walker.takeWork() + steps.length / 20;
        spent += work;
        yield work;
      }
    }
  }
  return steps.at(-1) as Play;
}

function withoutStep(walker: Walker, steps: readonly Play[], at: number): Play {
  return follow(walker, steps[at] as Play, steps, at + 2);
}

/** Replaces the steps that follow one, as far as they only walk or undo each other, by the straight way. */
function withoutDetour(walker: Walker, steps: readonly Play[], at: number): Play | undefined {
  const from = steps[at] as Play;
  const isLike = ({ state }: Play): boolean => walker.differences(from.state, state) === 0;
  const end = at + steps.slice(at, Math.min(at + LONGEST_DETOUR, steps.length - 1)).findLastIndex(isLike);
  const place = walker.placeOf(steps[end] as Play);
  if (place === walker.placeOf(from)) return end > at ? follow(walker, from, steps, end + 1) : undefined;
  if (end < at + 2 || (from.before && isLike(from.before))) return undefined;
  const stop = walker.tourFrom(from, place).at(-1) as Play;
  const isShorter = walker.placeOf(stop) === place && stepsOf(stop).length <= end;
  return isShorter ? follow(walker, stop, steps, end + 1) : undefined;
}
