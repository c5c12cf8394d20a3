/** The holes of a game that cannot be won: that it cannot, what blocks the win, and whether it asks for too much. */
import type { StateVector } from '../../proof/model.js';
import type { Effect } from '../../world/rule.js';
import { flatEffects } from '../../world/walk.js';
import type { Thing } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import type { Offer } from '../mend.js';
import { type Blocker, Blockers } from '../needs/blocker.js';
import { type Explanation, explain } from '../needs/explain.js';
import { lastOf, type Need } from '../needs/graph.js';
import type { Needs } from '../needs/needs.js';
import { Reachability } from '../needs/reachability.js';
import { sourcesOf } from '../needs/sources.js';
import { roomIn } from '../play-out.js';
import { NOTHING, rewriteEffects } from '../survey.js';
import { theRule, theThing, thingById } from '../words.js';
import { type Hole, type HoleSubject, type MapHole, ROOT_CAUSE } from './hole.js';

/** Explaining an unwinnable game is worth this many more proofs, however large the game. */
const EXTRA_PROOFS = 2;

/** How many starts are explained one by one, when only some of them cannot win. */
const MOST_STARTS = 8;

/** How many holes of the map are tried as the cause of a win that is blocked for no clear reason. */
const MOST_SUSPECTS = 10;

/** How many harmful effects are tried after them. Each costs a proof. */
const MOST_EFFECTS = 12;

type Harm = Pick<Explanation, 'statement' | 'fix' | 'at'>;

/** The holes that stop a game from being won. */
export function unwinnableHoles(context: CheckContext): Hole[] {
  const { game, origins, found, searcher, mapHoles } = context;
  if (!sourcesOf(game).effects.has('win')) return noWinHoles(context);
  const lost = origins.filter((_, origin) => found.origins[origin]?.winnable === false);
  if (lost.length === 0) return [];
  searcher.allow('explaining', EXTRA_PROOFS);
  if (lost.length === origins.length) return blockedWin(context, context.blockers(), lost);

  const groups = [...lost.slice(0, MOST_STARTS).map((start) => [start]), lost.slice(MOST_STARTS)].filter(
    ({ length }) => length > 0,
  );
  const told = (starts: StateVector[]): Hole[] =>
    blockedWin(context, new Blockers(new Reachability(searcher, game, starts), mapHoles), starts);
  return searcher.map(groups, told).flat();
}

function noWinHoles({ game: { world } }: CheckContext): Hole[] {
  const cause = 'no win';
  const noWin: Hole = { code: 'no-win-condition', subject: {}, cause };
  // A game that is only to be wandered in may say so, and then has nothing to be unwinnable about.
  if (world.allow.includes('no-win-condition')) return [noWin];
  return [noWin, { code: 'unwinnable', subject: { start: world.starts[0] }, cause, isBare: true }];
}

function blockedWin(context: CheckContext, blockers: Blockers, starts: readonly StateVector[]): Hole[] {
  const { reachability } = blockers;
  const blocker = blockers.of(reachability.needs.win());
  const start = roomIn(context.game, starts[0] as StateVector).id;
  const offerOf = (hole?: MapHole): Offer | undefined =>
    context.mender.offer(hole?.edit, [{ code: 'unwinnable', about: start }]);

  // Where the graph can name no blocker, anything whose change brings the win back is the next best thing.
  const isUnclear =
    blocker.root.kind === 'no-play' && !['test', 'defeat', 'stay'].includes(blocker.chain.at(-1)?.goal.kind ?? '');
  const suspect = isUnclear
    ? context.mapHoles.slice(0, MOST_SUSPECTS).find((hole) => offerOf(hole)?.certainty.checked)
    : undefined;
  const harm = isUnclear && !suspect ? findHarm(context, start) : undefined;
  const explanation = { ...explain(reachability, blocker), ...harm };
  const { cause, at, hole = suspect } = explanation;

  const mismatch = countMismatch(reachability.needs, blocker, explanation, start);
  const unwinnable: Hole = {
    code: 'unwinnable',
    subject: { at, start, ...subjectOf(blocker) },
    cause,
    deeperCause: suspect?.cause,
    ...offerOf(hole),
    explanation,
    starts: starts.length < context.origins.length ? starts.map((each) => roomIn(context.game, each)) : undefined,
    isBare: !harm && (mismatch?.distance === ROOT_CAUSE || blocker.chain.length === 1),
  };
  return mismatch ? [mismatch, unwinnable] : [unwinnable];
}

/** The room, exit and item nearest to the root, for a map to mark. */
function subjectOf({ chain, root }: Blocker): HoleSubject {
  const goals = chain.map(({ goal }) => goal);
  const place = lastOf(goals, 'enter', 'stay', 'survive', 'see', 'exit');
  const passage = place?.kind === 'exit' ? place : undefined;
  return { room: 'room' in root ? root.room : place?.room, passage, item: lastOf(goals, 'have')?.thing };
}

/** The hole of a win that asks for more items than can be had, if this one does. */
function countMismatch(needs: Needs, blocker: Blocker, explanation: Explanation, start: string): Hole | undefined {
  const { chain, root } = blocker;
  const winner = chain[1]?.goal;
  if (winner?.kind !== 'run') return undefined;
  const { rule } = winner.placed;
  const wanted = itemsWanted(needs.run(rule)) ?? itemsWanted(needs.win());
  if (!wanted) return undefined;
  const missing = wanted.items.filter((item) => !needs.have(item).isMet);
  const [count, total] = [wanted.count, wanted.items.length];
  const isRoot = root.kind !== 'circle' && chain.at(-1)?.goal.kind === 'count';
  const isSplit = root.kind === 'stranded' && chain.some(({ goal }) => goal.kind === 'count');
  if (total - missing.length >= count && !isRoot && !isSplit) return undefined;
  const room = winner.placed.on === 'enter' ? winner.placed.room : undefined;
  const subject = { at: rule.conditionAt ?? rule.at, room, item: missing[0], start };
  const parts = [rule];
  const distance = isRoot ? ROOT_CAUSE : undefined;
  return {
    code: 'count-mismatch',
    subject,
    parts,
    cause: explanation.cause,
    distance,
    explanation,
    count,
    total,
    missing,
  };
}

/** The items that a need asks for outright: by a count, or as two or more by name. */
function itemsWanted({ parts }: Need): { count: number; items: readonly Thing[] } | undefined {
  const demands = (need: Need): Need[] =>
    !need.goal && need.least === need.parts.length ? need.parts.flatMap(demands) : [need];
  const asked = parts.flatMap(demands);
  const counts = asked.filter(({ goal }) => goal?.kind === 'count');
  const { goal: count } = counts.find(({ isMet }) => !isMet) ?? counts[0] ?? {};
  if (count?.kind === 'count') return count;
  const named = [...new Set(asked.flatMap(({ goal }) => (goal?.kind === 'have' ? [goal.thing] : [])))];
  return named.length > 1 ? { count: named.length, items: named } : undefined;
}

/**
 * The last resort where everything needed can be had, and still no play wins: fuel that runs out, or one coin for two
 * slots. Each harmful effect is left out in turn, to see which one's absence makes the game winnable from `start`.
 */
function findHarm(context: CheckContext, start: string): Harm | undefined {
  const { game, found, searcher } = context;
  const suspects = [...sourcesOf(game).rules.values()]
    .filter(({ rule }) => found.rulesRun.has(rule))
    .flatMap((placed) =>
      flatEffects(placed.rule.effects).flatMap((effect) => {
        const harm = harmOf(context, effect, theRule(placed));
        return harm ? [{ effect, ...harm, at: effect.at ?? placed.rule.at }] : [];
      }),
    );
  return suspects.slice(0, MOST_EFFECTS).find(({ effect }) => {
    const spared = () =>
      rewriteEffects({ ...game.world, starts: [start] }, (each) => (each === effect ? NOTHING : each));
    return searcher.proveIfCheap('explaining', spared)?.found.origins[0]?.winnable;
  });
}

function harmOf({ game }: CheckContext, effect: Effect, rule: string): Harm | undefined {
  if (effect.kind === 'lose' || effect.kind === 'reset') {
    const statement = `${rule} always ${effect.kind === 'lose' ? 'ends' : 'resets'} the game before it can be won`;
    return { statement, fix: 'make that rule wait longer, or make the way to the win shorter' };
  }
  if (effect.kind === 'remove') {
    const thing = theThing(thingById(game, effect.thing));
    const statement = `${rule} removes ${thing} while it is still needed`;
    return { statement, fix: `do not remove ${thing} there, or add a way to get ${thing} back` };
  }
  if (effect.kind !== 'add' || effect.amount >= 0) return undefined;
  const statement = `${rule} takes ${-effect.amount} from ${effect.variable}, and there is never enough left to win`;
  return { statement, fix: `take less from ${effect.variable} there, start it higher, or add a way to raise it` };
}
