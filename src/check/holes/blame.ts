/**
 * Finds, by experiment, which change of a fatal turn takes the win away: each is undone in turn, to
 * see which brings it back. A turn also winds clocks, scores points and moves passers-by, and undoing
 * those brings back nothing.
 */

import { known } from '../../engine/catalogue.js';
import { relocate } from '../../engine/effects.js';
import type { Action, Game } from '../../engine/game.js';
import { step } from '../../engine/step.js';
import { arrayStore, type Slot } from '../../engine/store.js';
import type { StateVector } from '../../proof/model.js';
import { addTo, groupBy, memoised } from '../../world/lists.js';
import type { Effect, Rule } from '../../world/rule.js';
import { flatEffects } from '../../world/walk.js';
import type { Variable, World } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { Needs } from '../needs/needs.js';
import type { Proof } from '../searcher.js';
import { NOTHING, rewriteEffects } from '../survey.js';

/** What a turn did to one thing, variable or once-only rule, or to where the player is. */
export interface Change extends Pick<Slot, 'kind' | 'id'> {
  readonly slots: readonly number[];
  /** The rules that made it, in order. A built-in verb is none. */
  readonly by: readonly Rule[];
}

/** A number that runs one way as turns pass, such as the fuel of a lamp or the time to a deadline. */
export interface Drain {
  readonly variable: Variable;
  readonly rules: readonly Rule[];
  readonly effects: readonly Effect[];
  readonly falls: boolean;
}

/** A fatal turn, and what is to blame for it. */
export interface Blame {
  readonly after: StateVector;
  /** The rules that the command set off. */
  readonly rules: readonly Rule[];
  /** The changes that were not shown to be harmless. */
  readonly changes: readonly Change[];
  /** Set if the turn would have been safe but for this. */
  readonly drain?: Drain;
}

/** The experiments on a turn grow as the square of its changes. */
const MOST_CHANGES = 12;

/** Where undoing either of two changes brings the win back, the earlier kind is the better account. */
const SUSPICION: readonly Slot['kind'][] = ['place', 'room', 'monster', 'variable', 'once', 'bonus-taken', 'menu'];

/** What is to blame when a command loses the win. The drains in `cleared` are known not to be. */
export function blameFor(context: CheckContext, before: StateVector, action: Action, cleared: readonly Drain[]): Blame {
  const { game } = context;
  const { after, rules, changes } = watchTurn(game, before, action);
  const hasWin = winTester(context, after);
  const drain = drainsOf(game).find(
    (each) => !cleared.includes(each) && isEased(context, hasWin, before, action, each),
  );
  if (drain) return { after, rules, changes: [], drain };
  if (changes.length < 2 || changes.length > MOST_CHANGES) return { after, rules, changes };

  const isSavedBy = (undone: readonly Change[]): boolean => hasWin(withUndone(game, after, before, undone)) === true;
  const culprit = changes.find((change) => isSavedBy([change]));
  if (culprit) return { after, rules, changes: [culprit] };
  // No one change is enough. Undoing them all is, so each that need not be undone is let off.
  let suspects = changes;
  for (let count = Infinity; suspects.length < count; ) {
    count = suspects.length;
    for (const change of suspects.toReversed()) {
      const rest = suspects.filter((each) => each !== change);
      if (rest.length > 1 && isSavedBy(rest)) suspects = rest;
    }
  }
  const deeds = suspects.filter((change) => !isTick(game, change));
  return { after, rules, changes: deeds.length > 0 ? deeds : suspects };
}

/**
 * Tells whether a win is left in states that are like a lost one, or null if that cannot be learnt in time. Where the
 * graph of needs shows why that state is lost, and no search can be had, one in which it sees no obstacle counts as saved.
 */
export function winTester(context: CheckContext, lost: StateVector): (state: StateVector) => boolean | null {
  const { game, found, searcher } = context;
  let isExplained: boolean | undefined;
  return (state) => {
    // After an unfinished proof each question may cost a search, so the graph is asked first.
    if (found.gaveUp && isHopeless(game, state)) return false;
    const proved = found.canWinFrom(state);
    if (proved !== null) return proved;
    if (!found.gaveUp && isHopeless(game, state)) return false;
    const searched = searcher.seekIfCheap('blaming', () => game.world, [state])?.found.origins[0]?.winnable;
    isExplained ??= isHopeless(game, lost);
    return searched ?? (isExplained || null);
  };
}

/** A state with some changes taken back to what they were in an earlier one. */
export function withUndone(game: Game, state: StateVector, earlier: StateVector, undone: readonly Change[]): number[] {
  const values = [...state];
  const scene = { game, store: arrayStore(values) };
  for (const { id, slots } of undone) {
    for (const slot of slots) {
      if (game.slots[slot]?.kind === 'place')
        relocate(scene, known(game.catalogue.things, id), earlier[slot] as number);
      else values[slot] = earlier[slot] as number;
    }
  }
  return values;
}

function isHopeless(game: Game, state: StateVector): boolean {
  const needs = new Needs(game, [state]);
  const ways = [needs.win(), needs.effectOn('reset')];
  needs.graph.settle();
  return !ways.some(({ isMet }) => isMet);
}

/** Plays a turn, and notes who changes what. The likeliest culprit comes first. */
export function watchTurn(game: Game, before: StateVector, action: Action): Blame {
  const after = [...before];
  const rules: Rule[] = [];
  const writers = new Map<number, Rule[]>();
  const set = (slot: number, value: number): void => {
    const rule = rules.at(-1);
    if (rule && after[slot] !== value) addTo(writers, slot, rule);
    after[slot] = value;
  };
  step(game, { ...arrayStore(after), set }, action, { ran: (rule) => rules.push(rule) });
  const slotAt = (slot: number): Slot => {
    const own = game.slots[slot] as Slot;
    // Which pass of its route a character is on is a part of where it is.
    const walker = own.kind === 'variable' && game.catalogue.variables.get(own.id)?.walker;
    return walker ? { ...own, kind: 'place', id: walker } : own;
  };
  const changed = [...after.keys()].filter((slot) => after[slot] !== before[slot] && slotAt(slot).kind !== 'tally');
  const changes = groupBy(changed, (slot) => `${slotAt(slot).kind} ${slotAt(slot).id}`).map((slots): Change => {
    const { kind, id } = slotAt(slots[0]);
    const by = slots.flatMap((slot) => writers.get(slot) ?? []);
    // A rule that spills the fuel does not share the blame with the one that burns it.
    const doers = by.filter((rule) => !isTick(game, { kind, id, by: [rule] }));
    return { kind, id, slots, by: doers.length > 0 ? doers : by };
  });
  const rank = (change: Change): number =>
    SUSPICION.indexOf(change.kind) + (isTick(game, change) ? SUSPICION.length : 0);
  return { after, rules, changes: changes.sort((a, b) => rank(a) - rank(b)) };
}

/** Whether the mere passing of a turn changed a number, or moved a passer-by. */
export function isTick({ world, catalogue }: Game, { kind, id, by }: Omit<Change, 'slots'>): boolean {
  const isNumber = kind === 'variable' && catalogue.variables.get(id)?.kind === 'number';
  const isPasserBy = kind === 'place' && world.things[known(catalogue.things, id)]?.kind === 'character';
  return (isNumber || isPasserBy) && by.length > 0 && by.every((rule) => world.everyTurn.includes(rule));
}

/** The `everyTurn` rule that made a change, if no other kind had the last word. */
export function passingRuleOf({ world }: Game, { by }: Change): Rule | undefined {
  return world.everyTurn.find((rule) => rule === by.at(-1));
}

/** The `everyTurn` rule that is to blame whatever was typed: waiting would have made the same changes. */
export function ruleBehindAnyTurn(game: Game, before: StateVector, { after, changes }: Blame): Rule | undefined {
  const [rules, wait] = [changes.map((change) => passingRuleOf(game, change)), game.grammar.actionFor(['wait'])];
  if (!wait || rules.length === 0 || rules.includes(undefined)) return undefined;
  const waited = watchTurn(game, before, wait).after;
  return changes.every(({ slots }) => slots.every((slot) => waited[slot] === after[slot])) ? rules[0] : undefined;
}

/** The drains of a game. A clock that goes round is set as well as added to, and is no drain. */
export const drainsOf = memoised(({ world, catalogue }: Game): Drain[] => {
  const ticks = world.everyTurn.flatMap((rule) =>
    flatEffects(rule.effects).flatMap((effect) => ('variable' in effect ? [{ rule, effect }] : [])),
  );
  return groupBy(ticks, ({ effect }) => effect.variable).flatMap((group) => {
    const [sign, other] = new Set(group.map(({ effect }) => (effect.kind === 'add' ? Math.sign(effect.amount) : 0)));
    if (!sign || other !== undefined) return [];
    const variable = known(catalogue.variables, group[0].effect.variable);
    const [rules, effects] = [group.map(({ rule }) => rule), group.map(({ effect }) => effect)];
    return [{ variable, rules, effects, falls: sign < 0 }];
  });
});

/** Whether winding a drain back, after a turn, brings back the win. A step may not be enough, since a wrong turning costs two. */
export function isEased(
  context: CheckContext,
  hasWin: (state: StateVector) => boolean | null,
  before: StateVector,
  action: Action,
  drain: Drain,
): boolean {
  const [{ game, found }, { variable, falls }] = [context, drain];
  const slot = known(game.layout.variables, variable.id);
  const { after, changes } = watchTurn(game, before, action);
  const [now, start] = [after[slot] as number, Number(variable.start)];
  const own = changes.find(({ slots }) => slots.includes(slot));
  if (own && !isTick(game, own) && now < (before[slot] as number) === falls) return false;
  // What `everyTurn` does only because the number has run so far, such as putting the lamp out, is wound back with it.
  const anyway = new Set(watchTurn(game, before.with(slot, start), action).rules);
  const isKnockOn = (rule: Rule): boolean => game.world.everyTurn.includes(rule) && !anyway.has(rule);
  const knockOns = changes.filter((change) => change !== own && change.by.length > 0 && change.by.every(isKnockOn));
  const lost = withUndone(game, after, before, knockOns);
  const gone = falls ? start - now : now - start;
  // A play can have reached the nearer values, so the proof may know of them already.
  for (let back = 1; back < gone && !found.gaveUp; back *= 2) {
    if (found.canWinFrom(lost.with(slot, now + (falls ? back : -back)))) return true;
  }
  const full = lost.with(slot, start);
  if (gone <= 0 || isHopeless(game, full)) return false;
  const unhurried = found.gaveUp ? null : proofWithout(context, [drain]).found.canWinFrom(full);
  // With no time to find out, a turn in which nothing happened but that the number ran out is still its doing.
  const isAllItsDoing = knockOns.length > 0 && changes.every((each) => knockOns.includes(each) || isTick(game, each));
  return unhurried ?? hasWin(full) ?? isAllItsDoing;
}

/** The world in which some drains never move. */
export function worldWithout(world: World, drains: readonly Drain[]): World {
  const stopped = new Set(drains.flatMap(({ effects }) => effects));
  return rewriteEffects(world, (effect) => (stopped.has(effect) ? NOTHING : effect));
}

const proofsOf = memoised((_: CheckContext) => new Map<string, Proof>());

/** The proof of that world. One answers for every state in which the drain is to blame. */
export function proofWithout(context: CheckContext, drains: readonly Drain[]): Proof {
  const key = drains.map(({ variable }) => variable.id).join();
  const proof = proofsOf(context).get(key) ?? context.searcher.prove(worldWithout(context.game.world, drains));
  proofsOf(context).set(key, proof);
  return proof;
}
