/** Tells what a point of no return takes away: the change that is to blame, and the need that it leaves unmet. */

import { HELD, holderOf, isCarried, known, NOWHERE } from '../../engine/catalogue.js';
import { holds, readVariable } from '../../engine/conditions.js';
import { relocate } from '../../engine/effects.js';
import { currentRoom } from '../../engine/model.js';
import { arrayStore } from '../../engine/store.js';
import type { StateVector } from '../../proof/model.js';
import { type Condition, isVisitFlag, testsIn, type VariableValue, variablesIn } from '../../world/condition.js';
import { isPortable, type Thing } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { Blockers, type Root } from '../needs/blocker.js';
import { type Explanation, explain, HANDS_FULL } from '../needs/explain.js';
import { type Goal, lastOf } from '../needs/graph.js';
import { Needs } from '../needs/needs.js';
import { Reachability } from '../needs/reachability.js';
import { shortList, theRoom, theThing, thingById, thingIs } from '../words.js';
import { type Blame, type Change, type Drain, winTester } from './blame.js';

/** What one command took away. Its statement is a few words: "the key is gone for good". */
export interface Loss extends Explanation, Blame {
  /** Of the changes that are to blame, those that the statement tells of. */
  readonly changes: readonly Change[];
  /** Whether the harm lies in where the player now is, and not in anything that was changed. */
  readonly isPlace: boolean;
  /** The items that the win needs and that are left behind. */
  readonly leftBehind: readonly Thing[];
  /** Set if those are only items that would have saved this one play. */
  readonly isGuess: boolean;
  /** What the win still needs, with what lies nearest to the loss first. */
  readonly stillToDo: readonly Condition[];
}

/** The game just before and just after, what is to blame, and what blocks the win afterwards. */
interface BeforeAndAfter {
  readonly context: CheckContext;
  readonly blame: Blame;
  readonly earlier: Needs;
  readonly later: Needs;
  readonly goals: readonly Goal[];
  readonly root: Root;
  readonly explanation: Explanation;
}

/** One way to tell of a loss. */
type LossAccount = Pick<Loss, 'statement' | 'fix' | 'changes'> & Partial<Loss>;

/** More items than this are not what the player forgot, but all that lies beyond the one thing that was. */
const MOST_LEFT_BEHIND = 12;

/** What a player can see to beforehand. */
const PREPARATIONS: readonly Goal['kind'][] = ['have', 'test', 'unlock', 'defeat', 'unspent'];

/** What is lost by a turn that began in a state with a win left. */
export function lossOf(context: CheckContext, before: StateVector, blame: Blame): Loss {
  const { game, searcher, mapHoles } = context;
  const plain = { ...blame, isPlace: false, leftBehind: [], isGuess: false };
  if (blame.drain) return { ...plain, ...drained(context, before, blame.after, blame.drain), stillToDo: [] };

  const earlier = new Needs(game, [before]);
  earlier.win();
  earlier.graph.settle();
  const reachability = new Reachability(searcher, game, [blame.after]);
  const blocker = new Blockers(reachability, mapHoles, earlier.graph).of(reachability.needs.win());
  const explanation = explain(reachability, blocker);
  const goals = blocker.chain.map(({ goal }) => goal);
  const evidence = { context, blame, earlier, later: reachability.needs, root: blocker.root, goals, explanation };
  const stillToDo = goals.toReversed().flatMap((goal) => unmetSign(earlier, goal));
  // Of several changes that are to blame together, the one that the chain of needs runs into is told.
  const inChain = blame.changes.filter((change) => goals.some((goal) => isAbout(goal, change)));
  const isMoved = blame.changes.some(({ kind }) => kind === 'room');
  const account =
    (isMoved ? cutOff(evidence) : undefined) ??
    usedUp(evidence, inChain, true) ??
    (inChain.length > 0 || (isMoved && blocker.root.kind !== 'no-play')
      ? undefined
      : usedUp(evidence, blame.changes, false)) ??
    misplaced(evidence);
  return { ...explanation, ...plain, stillToDo, ...account };
}

function drained({ game }: CheckContext, before: StateVector, after: StateVector, drain: Drain): Explanation {
  const { id } = drain.variable;
  const [from, to] = [before, after].map((state) => state[known(game.layout.variables, id)] as number) as [
    number,
    number,
  ];
  const what = from === to ? `${id} is ${drain.falls ? 'down' : 'up'} to ${to}` : describeChange(id, from, to);
  return {
    statement: `${what}, which leaves no way to win`,
    fix: `add a way to ${drain.falls ? 'raise' : 'lower'} ${id} again, or end the game with "lose" once it is too late`,
    reasons: [],
    cause: `variable ${id}`,
  };
}

/** The condition that shows a goal to be achieved, unless it was already. */
function unmetSign({ scene }: Needs, goal: Goal): Condition[] {
  const had: Condition[] = goal.kind === 'have' ? [{ kind: 'has', item: goal.thing.id }] : [];
  const done: Condition[] =
    goal.kind === 'unlock' ? [{ kind: 'compare', variable: goal.thing.id, is: '!=', value: 'locked' }] : [];
  return ('test' in goal ? [goal.test] : [...had, ...done]).filter((condition) => !holds(scene, condition));
}

function cutOff(evidence: BeforeAndAfter): LossAccount | undefined {
  const { earlier, later, root, goals } = evidence;
  if (root.kind !== 'hole' && root.kind !== 'no-way-in') return undefined;
  const room = lastOf(goals, 'enter')?.room ?? root.room;
  const thing = lastOf(goals, 'have', 'reach', 'meet')?.thing;
  const liesThere = thing && later.game.world.rooms[later.placeNow(thing)] === room;
  const isBack = liesThere || currentRoom(earlier.scene) === room;
  const account = misplaced(evidence);
  const isSpared = account.isGuess && thing && !account.leftBehind?.includes(thing);
  const where = liesThere && !isSpared ? `, where ${thingIs(thing)}` : '';
  const statement = isBack
    ? `nothing leads back to ${theRoom(room)}${where}`
    : `from there, nothing leads to ${theRoom(room)}`;
  return { ...account, statement, reasons: [] };
}

/** Tells of a thing that is gone, a variable that is spoilt or a rule that is spent, if one is among `changes`. */
function usedUp(evidence: BeforeAndAfter, changes: readonly Change[], isInChain: boolean): LossAccount | undefined {
  const account =
    thingGone(evidence, changes, isInChain) ?? variablesSpoilt(evidence, changes, isInChain) ?? ruleSpent(changes);
  const isChainApt = isInChain || evidence.goals.at(-1)?.kind === 'defeat';
  return account && !isChainApt ? { ...account, reasons: [] } : account;
}

function thingGone({ later }: BeforeAndAfter, changes: readonly Change[], isInChain: boolean): LossAccount | undefined {
  const change = changes.find(({ kind, id }) => {
    const thing = kind === 'place' && thingById(later.game, id);
    return thing && later.placeNow(thing) === NOWHERE && (isInChain || !thing.monster || changes.length === 1);
  });
  if (!change) return undefined;
  const gone = thingById(later.game, change.id);
  const name = theThing(gone);
  return {
    statement: `${thingIs(gone)} ${isInChain ? 'gone for good' : 'removed, which leaves no way to win'}`,
    fix: `do not remove ${name} here, or add a way to get ${name} back`,
    cause: `thing ${gone.id}`,
    changes: [change],
  };
}

function variablesSpoilt(
  evidence: BeforeAndAfter,
  suspects: readonly Change[],
  isInChain: boolean,
): LossAccount | undefined {
  const { earlier, later, root, goals, explanation } = evidence;
  const changes = suspects.filter(({ kind }) => kind === 'variable');
  if (changes.length === 0) return undefined;
  const variables = changes.map(({ id }) => id);
  const what = shortList(
    variables.map((id) => describeChange(id, readVariable(earlier.scene, id), readVariable(later.scene, id))),
  );
  const told = { cause: `variable ${variables.join(' ')}`, changes };
  const undo = variables.some(isVisitFlag)
    ? 'keep the player out until it is safe'
    : `add a way to change ${shortList(variables, 'or')} back`;
  const fix = `${undo}, or end the game with "lose" once it is too late`;
  const { statement } = explanation;
  if (goals.at(-1)?.kind === 'defeat')
    return { statement: `${what}, and then ${statement}`, fix: explanation.fix, ...told };
  if (!isInChain) return { statement: `${what}, which leaves no way to win`, fix, ...told };
  return { statement: `${what}, and ${root.kind === 'no-way' ? '' : 'from then on '}${statement}`, fix, ...told };
}

function ruleSpent(changes: readonly Change[]): LossAccount | undefined {
  const change = changes.find(({ kind }) => kind === 'once');
  return (
    change && {
      statement: 'this rule runs only once, and is spent before it has done what the win needs',
      fix: 'give the rule an "if" that holds only when it can do its work, or remove "once"',
      cause: `spent ${change.id}`,
      changes: [change],
    }
  );
}

/** Nothing was used up, so the harm must lie in where the player, or something else, has been put. */
function misplaced(evidence: BeforeAndAfter): LossAccount {
  const { blame, earlier, later, root, goals, explanation } = evidence;
  const [from, to] = [currentRoom(earlier.scene), currentRoom(later.scene)];
  const isPlace = blame.changes.some(({ kind }) => kind === 'room');
  const changes = blame.changes.filter(({ kind }) => kind === (isPlace ? 'room' : 'place'));
  const what = isPlace
    ? [`the player is then in ${theRoom(to)}`]
    : changes.map(({ id }) => describeMove(later, thingById(later.game, id)));
  const moved = `moved ${changes.map(({ id }) => id).join(' ')}`;
  const isLaden = explanation.cause === HANDS_FULL;
  const isExplained = isLaden || root.kind !== 'no-play' || goals.at(-1)?.kind === 'defeat';
  const told = isExplained
    ? {
        statement: `${isPlace || what.length === 0 ? 'from then on,' : `${shortList(what)}, and`} ${explanation.statement}`,
      }
    : {
        statement: `${shortList(what) || 'this changes the game'}, which leaves no way to win`,
        reasons: [],
        cause: isPlace ? `arrival ${to.id}` : moved,
      };
  if (!isPlace) {
    const fix = isLaden ? explanation.fix : 'add a way to undo this, or a rule that refuses it until it is safe';
    // The chain of needs runs through the room in which the thing lies, but the mistake is the same in every room.
    const isPutDown = changes.some(({ id }) => !isCarried(later.placeNow(thingById(later.game, id))));
    const cause = isPutDown && !explanation.hole && { cause: moved };
    return { ...told, ...cause, fix, changes: changes.length > 0 ? changes : blame.changes };
  }
  const left = root.kind === 'stranded' ? { leftBehind: [] } : leftBehindIn(evidence);
  const otherFix =
    left.leftBehind.length > 0
      ? `a condition here that asks for ${left.leftBehind.length > 1 ? 'all that is left behind' : theThing(left.leftBehind[0] as Thing)}`
      : `a "lose" in ${theRoom(to)} for when it is too late`;
  const isOneWay = root.kind === 'circle' && !later.stay(from).isMet;
  return {
    ...told,
    ...(isOneWay && { statement: `the player can never get back to ${theRoom(from)}` }),
    ...left,
    changes,
    isPlace,
    fix: `add a way back to ${theRoom(from)}, or ${otherFix}`,
  };
}

/** The fewest items that would have saved the player, where that can be shown, and otherwise all that are out of reach. */
function leftBehindIn({ context, blame, later, root, goals }: BeforeAndAfter): Pick<Loss, 'leftBehind' | 'isGuess'> {
  const items = lastOf(goals, 'have') ? itemsLost(later) : [];
  const hasWin = winTester(context, blame.after);
  const saves = (...things: Thing[]): boolean => {
    const state = [...blame.after];
    const scene = { game: later.game, store: arrayStore(state) };
    for (const { id } of things) relocate(scene, known(later.game.catalogue.things, id), HELD);
    return hasWin(state) === true;
  };
  const asked = goals.flatMap((goal) => ('thing' in goal && isPortable(goal.thing) ? [goal.thing] : []));
  const key = items.length > 1 ? asked.findLast((thing) => saves(thing)) : undefined;
  if (key) return { leftBehind: [key], isGuess: true };
  // The items come from every way to win, and one way is enough.
  let needed = items;
  for (const item of items.length > 1 && items.length <= MOST_LEFT_BEHIND ? items : []) {
    const others = needed.filter((each) => each !== item);
    if (others.length > 0 && saves(...others)) needed = others;
  }
  if (needed !== items) return { leftBehind: needed, isGuess: true };
  const isEverything = items.length === later.game.collections.get('')?.length;
  // A way back that asks for anything else, such as a rope or an open hatch, may be there in another play.
  const isOwn = (goal: Goal): boolean => goal.kind === 'have' && items.includes(goal.thing);
  const wayBack = root.kind === 'hole' || root.kind === 'no-way-in' ? [] : goals.slice(goals.findIndex(isOwn) + 1);
  const isGuess = items.length > 0 && wayBack.some((goal) => PREPARATIONS.includes(goal.kind) && !isOwn(goal));
  return { leftBehind: items.length <= MOST_LEFT_BEHIND || isEverything ? items : [], isGuess };
}

function describeMove(later: Needs, thing: Thing): string {
  const place = later.placeNow(thing);
  const { rooms, things } = later.game.world;
  const [room, holder] = [rooms[place], things[holderOf(place) ?? -1]];
  if (room && thing.route?.includes(room.id))
    return `${thingIs(thing)} then at another stop of the route, in ${theRoom(room)}`;
  if (room) return `${thingIs(thing)} then in ${theRoom(room)}`;
  if (holder) return `${thingIs(thing)} then ${holder.holds} ${theThing(holder)}`;
  return `${thingIs(thing)} then ${isCarried(place) ? 'carried' : 'gone'}`;
}

/** The items that the win asks for, at any remove, and that the player can no longer get to. */
function itemsLost(needs: Needs): Thing[] {
  const unmet = new Set([needs.win()]);
  const items: Thing[] = [];
  for (const { goal, parts } of unmet) {
    // A gem in a dark cave is not what was left behind. The lamp is.
    if (goal?.kind === 'have' && !liesWithinReach(needs, goal.thing)) items.push(goal.thing);
    else for (const part of parts) if (!part.isMet) unmet.add(part);
  }
  return items;
}

function liesWithinReach(needs: Needs, thing: Thing): boolean {
  const { rooms, things } = needs.game.world;
  const place = needs.placeNow(thing);
  const [room, holder] = [rooms[place], things[holderOf(place) ?? -1]];
  if (holder) return liesWithinReach(needs, holder);
  return room ? needs.stay(room).isMet : isCarried(place);
}

function isAbout(goal: Goal, { kind, id }: Change): boolean {
  if (kind === 'once') return goal.kind === 'unspent' && goal.rule.id === id;
  if (kind === 'place') return 'thing' in goal ? goal.thing.id === id : 'test' in goal && namesThing(goal.test, id);
  if (goal.kind === 'unlock') return kind === 'variable' && goal.thing.id === id;
  return kind === 'variable' && goal.kind === 'test' && testsIn(goal.test).flatMap(variablesIn).includes(id);
}

function namesThing(condition: Condition, id: string): boolean {
  return testsIn(condition).some((test) => ('item' in test ? test.item : 'thing' in test && test.thing) === id);
}

function describeChange(variable: string, from: VariableValue, to: VariableValue): string {
  if (isVisitFlag(variable)) return `"${variable}" becomes ${to}`;
  if (typeof to !== 'number') return `${variable} becomes ${to}`;
  return `${variable} ${to > Number(from) ? 'rises' : 'falls'} from ${from} to ${to}`;
}
