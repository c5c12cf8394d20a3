/**
 * Finds a win where one search is not enough. A relaxed plan can be blind: it sends the player through a crack
 * with a load that will not fit, and sees no use in the door. So a search that is stuck is followed by errands,
 * each a short search for one thing that has not happened yet, and then begins again from there.
 */
import { bestFirst, type Means, type Try } from './best-first.js';
import type { Operator, Task } from './operators.js';
import { type Play, stepsOf } from './tour.js';

/** How many states a search for the win may look at in vain, and one for an errand. Each round allows more. */
const FIRST_TRY = { win: 80, errand: 45 };
const GROWTH = 1.4;
const ROUNDS = 12;

/** A search that gets this far asks whether there is a win at all. */
const DOUBTING_ROUND = 2;

/** A slot with more facts than this is where something lies, and each of those is not worth an errand. */
const MOST_FACTS = 6;

/** After the first round, this share of the errands that the plan does not ask for is left out: some do harm. */
const SKIPPED = 0.25;

/** Gives numbers from 0 up to 1 that look random. They are always the same, and so is every answer. */
export function randomNumbers(): () => number {
  let seed = 1;
  return () => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    return seed / 2 ** 32;
  };
}

/** Carries a play on to a win. In a large model with no win, that can take minutes. */
export function* findWin(means: Means, first: Play): Task<Play | undefined> {
  const random = randomNumbers();
  for (let round = 0; round < ROUNDS; round++) {
    const [roll, scale] = [round > 0 ? random : undefined, GROWTH ** round];
    const isSkipped = (): boolean => round > 0 && random() < SKIPPED;
    for (let [base, last]: (Play | undefined)[] = [first]; base && base !== last; ) {
      const won = yield* bestFirst(means, base, { most: scale * FIRST_TRY.win, roll });
      if (won !== 'unfinished' && (won || base === first)) return won;
      if (round === DOUBTING_ROUND && base === first && (yield* means.isDeadByPairs(first.state))) return undefined;
      last = base;
      base = won && (yield* runErrands(means, base, { most: scale * FIRST_TRY.errand, roll, isSkipped }));
    }
  }
  return undefined;
}

/** Raises each asset as far as it seems to go. */
function* strengthen(means: Means, first: Play, limits: Try): Task<Play> {
  const { relaxation, walker } = means;
  let base = first;
  for (const slot of walker.model.slots.keys()) {
    if (!walker.model.isAsset?.(slot)) continue;
    const costs = relaxation.costsFrom(base.state);
    const aim = relaxation.facts.among(slot).filter((fact) => costs[fact] !== Infinity);
    base = (yield* reach(means, base, aim.slice(-1), limits)) ?? base;
  }
  return base;
}

/** Tries each errand once, the nearest first. */
function* runErrands(
  means: Means,
  first: Play,
  { isSkipped, ...limits }: Try & { readonly isSkipped: () => boolean },
): Task<Play> {
  const { relaxation, walker } = means;
  const { slots, locationSlot } = walker.model;
  const {
    facts,
    operators: { all },
  } = relaxation;
  let errands = [...slots.keys()].flatMap((slot) => {
    const own = facts.among(slot);
    return slot === locationSlot || walker.isSwitch(slot) || walker.model.isFigure?.(slot) || own.length > MOST_FACTS
      ? []
      : own;
  });
  const failed: number[] = [];
  let base = first;
  for (let looked = 0; ; ) {
    const steps = stepsOf(base).slice(looked);
    looked += steps.length;
    const costs = relaxation.costsFrom(base.state);
    errands = errands.filter(
      (fact) => costs[fact] !== Infinity && !steps.some(({ state }) => relaxation.facts.holds(fact, state)),
    );
    yield relaxation.takeWork() + (errands.length * (1 + steps.length)) / 8;
    const aim = errands.sort((a, b) => (costs[b] as number) - (costs[a] as number)).pop();
    if (aim === undefined) break;
    const { wanted } = relaxation.planFor(base.state, [aim]) ?? {};
    if (failed.some((fact) => wanted?.has(fact))) continue;
    if (isSkipped() && !relaxation.planFor(base.state)?.wanted.has(aim)) continue;
    let done = yield* reach(means, base, [aim], limits);
    if (!done) {
      const isWay = ({ sets }: Operator): boolean => sets.some(({ slot, value }) => facts.of(slot, value) === aim);
      const ready = yield* prepare(means, base, all.filter(isWay), limits);
      done = ready === base ? undefined : yield* reach(means, ready, [aim], limits);
    }
    if (done) base = done;
    else failed.push(aim);
  }
  const wins = failed.length > 0 ? [] : all.filter(({ outcome }) => outcome === 'won');
  return yield* strengthen(means, yield* prepare(means, base, wins, limits), limits);
}

function* reach(means: Means, base: Play, aim: readonly number[], limits: Try): Task<Play | undefined> {
  const done = yield* bestFirst(means, base, { ...limits, aim });
  return done === 'unfinished' ? undefined : done;
}

/**
 * Meets the needs of one of some operators, one need at a time, as far as that goes. A load is what raises a total,
 * as what is carried does. Totals have limits, so it picks the operator with the fewest loads, and meets those last.
 */
function* prepare(means: Means, first: Play, ways: readonly Operator[], limits: Try): Task<Play> {
  const { relaxation, walker } = means;
  const { facts, operators } = relaxation;
  const loads = new Set<number>();
  for (const { sets, adds } of operators.all) {
    const isLoad = sets.length === 1 && adds.some(({ slot, value }) => value > 0 && walker.model.isDerived?.(slot));
    for (const { slot, value } of isLoad ? sets : []) loads.add(facts.of(slot, value));
  }
  const costs = relaxation.costsFrom(first.state);
  const byCost = (a: number, b: number): number => (costs[a] as number) - (costs[b] as number) || 0;
  const options = ways.map(({ needs }) =>
    needs
      .filter(
        ({ slot }) => slot !== walker.model.locationSlot && !walker.isSwitch(slot) && !walker.model.isFigure?.(slot),
      )
      .map(({ slot, values }) => facts.among(slot, values).sort(byCost)[0] as number),
  );
  const loadsIn = (needed: readonly number[]): number => needed.filter((fact) => loads.has(fact)).length;
  const [needed = []] = options
    .filter((each) => each.every((fact) => costs[fact] !== Infinity))
    .sort((a, b) => loadsIn(a) - loadsIn(b));
  yield relaxation.takeWork() + operators.all.length / 4 + 20 * ways.length;
  const way = ways[options.indexOf(needed)];
  const met: number[] = [];
  let base = first;
  function* meet(wanted: readonly number[]): Task {
    for (const fact of wanted.toSorted(byCost)) {
      const done = yield* reach(means, base, [...met, fact], limits);
      if (done) met.push(fact);
      base = done ?? base;
    }
  }
  yield* meet(needed.filter((fact) => !loads.has(fact)));
  yield* meet(needed.filter((fact) => loads.has(fact)));
  // The way there may call for more, as the sea does for something that floats.
  const { wanted = [] } = (way && relaxation.planFor(base.state, way)) ?? {};
  yield* meet([...wanted].filter((fact) => loads.has(fact) && !needed.includes(fact)));
  return base;
}
