/** Works out what a point of no return takes away, by comparing the game just before it with the game just after. */

import { holderOf, isCarried, NOWHERE } from '../../engine/catalogue.js';
import { holds, readVariable } from '../../engine/conditions.js';
import type { Action } from '../../engine/game.js';
import { currentRoom } from '../../engine/model.js';
import type { StateVector } from '../../proof/model.js';
import type { Condition, VariableValue } from '../../world/condition.js';
import type { Rule } from '../../world/rule.js';
import type { Thing } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { Blockers, type Root } from '../needs/blocker.js';
import { type Explanation, explain } from '../needs/explain.js';
import { type Goal, lastOf } from '../needs/graph.js';
import { Needs } from '../needs/needs.js';
import { Reachability } from '../needs/reachability.js';
import { playOne } from '../play-out.js';
import { shortList, theRoom, theThing } from '../words.js';

/** What one command took away. Its statement is a few words: "the key is gone for good". */
export interface Loss extends Explanation {
  readonly after: StateVector;
  /** The rules that the command set off. */
  readonly rules: readonly Rule[];
  /** Whether the harm lies in where the player now is, and not in anything that was changed. */
  readonly isPlace: boolean;
  /** The items that the win needs and that are left behind. */
  readonly leftBehind: readonly Thing[];
  /** What the win still needs, with what lies nearest to the loss first. */
  readonly stillToDo: readonly Condition[];
}

/** The game just before and just after, and what blocks the win afterwards. */
interface BeforeAndAfter {
  readonly earlier: Needs;
  readonly later: Needs;
  readonly goals: readonly Goal[];
  readonly root: Root;
  readonly explanation: Explanation;
}

/** One way to tell of a loss. */
type LossAccount = Pick<Loss, 'statement' | 'fix'> & Partial<Loss>;

/** A variable whose value the command changed. */
interface VariableChange {
  readonly variable: string;
  readonly from: VariableValue;
  readonly to: VariableValue;
}

/** What is lost by giving a command in a state that still had a win. */
export function lossOf({ game, searcher, mapHoles }: CheckContext, before: StateVector, action: Action): Loss {
  const rules: Rule[] = [];
  const after = playOne(game, before, action, { ran: (rule) => rules.push(rule) }).state;
  const reachability = new Reachability(searcher, game, [after]);
  const blocker = new Blockers(reachability, mapHoles).of(reachability.needs.win());
  const explanation = explain(reachability, blocker);
  const goals = blocker.chain.map(({ goal }) => goal);
  const earlier = new Needs(game, [before]);
  const evidence = { earlier, later: reachability.needs, root: blocker.root, goals, explanation };
  const stillToDo = goals.toReversed().flatMap((goal) => unmetSign(earlier, goal));
  const account = cutOff(evidence) ?? thingGone(evidence) ?? variablesSpoilt(evidence) ?? otherwise(evidence);
  return { ...explanation, after, rules, stillToDo, isPlace: false, leftBehind: [], ...account };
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
  const where = liesThere ? `, where ${theThing(thing)} is` : '';
  const statement = isBack
    ? `nothing leads back to ${theRoom(room)}${where}`
    : `from there, nothing leads to ${theRoom(room)}`;
  return { ...otherwise(evidence), statement, reasons: [] };
}

function thingGone({ earlier, later, root, goals }: BeforeAndAfter): LossAccount | undefined {
  // Where the graph cannot tell why no play wins, what has just changed is the best lead.
  const suspects = goals.flatMap((goal) => ('thing' in goal ? [goal.thing] : []));
  const gone = [...suspects, ...(root.kind === 'no-play' ? later.game.world.things : [])].find(
    (thing) => later.placeNow(thing) === NOWHERE && earlier.placeNow(thing) !== NOWHERE,
  );
  if (!gone || (gone.monster && !suspects.includes(gone))) return undefined;
  const name = theThing(gone);
  const told = { fix: `do not remove ${name} here, or add a way to get ${name} back`, cause: `thing ${gone.id}` };
  if (suspects.includes(gone)) return { statement: `${name} is gone for good`, ...told };
  return { statement: `${name} is removed, which leaves no way to win`, reasons: [], ...told };
}

function variablesSpoilt({ earlier, later, root, goals, explanation }: BeforeAndAfter): LossAccount | undefined {
  const changes = changesBetween(earlier, later);
  const blamed = changes.filter(({ variable }) => goals.some((goal) => isAbout(goal, variable)));
  const told = blamed.length === 0 && root.kind === 'no-play' ? changes : blamed;
  if (told.length === 0) return undefined;
  const variables = told.map(({ variable }) => variable);
  const what = shortList(told.map(describeChange));
  const cause = `variable ${variables.join(' ')}`;
  const fix = `add a way to change ${shortList(variables, 'or')} back, or end the game with "lose" once it is too late`;
  const { statement } = explanation;
  if (goals.at(-1)?.kind === 'defeat')
    return { statement: `${what}, and then ${statement}`, fix: explanation.fix, cause };
  if (blamed.length === 0) return { statement: `${what}, which leaves no way to win`, reasons: [], fix, cause };
  return { statement: `${what}, and ${root.kind === 'no-way' ? '' : 'from then on '}${statement}`, fix, cause };
}

/** Nothing was used up, so the harm must lie in where the player, or something else, has been put. */
function otherwise({ earlier, later, root, goals, explanation }: BeforeAndAfter): LossAccount {
  const [from, to] = [currentRoom(earlier.scene), currentRoom(later.scene)];
  const moved = later.game.world.things.filter((thing) => earlier.placeNow(thing) !== later.placeNow(thing));
  const what =
    from === to ? moved.map((thing) => describeMove(later, thing)) : [`the player is then in ${theRoom(to)}`];
  const isExplained = root.kind !== 'no-play' || goals.at(-1)?.kind === 'defeat';
  const told = isExplained
    ? { statement: `from then on, ${explanation.statement}` }
    : { statement: `${shortList(what) || 'this changes the game'}, which leaves no way to win`, reasons: [] };
  if (from === to) return { ...told, fix: 'add a way to undo this, or a rule that refuses it until it is safe' };
  const leftBehind = lastOf(goals, 'have') && root.kind !== 'stranded' ? itemsLost(later) : [];
  const otherFix =
    leftBehind.length > 0
      ? 'a condition here that asks for all that is left behind'
      : `a "lose" in ${theRoom(to)} for when it is too late`;
  const isOneWay = root.kind === 'circle' && !later.stay(from).isMet;
  return {
    ...told,
    ...(isOneWay && { statement: `the player can never get back to ${theRoom(from)}` }),
    isPlace: true,
    leftBehind,
    fix: `add a way back to ${theRoom(from)}, or ${otherFix}`,
  };
}

function describeMove(later: Needs, thing: Thing): string {
  const place = later.placeNow(thing);
  const { rooms, things } = later.game.world;
  const [room, holder] = [rooms[place], things[holderOf(place) ?? -1]];
  if (room) return `${theThing(thing)} is then in ${theRoom(room)}`;
  if (holder) return `${theThing(thing)} is then ${holder.holds} ${theThing(holder)}`;
  return `${theThing(thing)} is then ${isCarried(place) ? 'carried' : 'gone'}`;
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

function changesBetween(earlier: Needs, later: Needs): VariableChange[] {
  return [...earlier.game.catalogue.variables.keys()]
    .map((id) => ({ variable: id, from: readVariable(earlier.scene, id), to: readVariable(later.scene, id) }))
    .filter(({ from, to }) => from !== to);
}

function isAbout(goal: Goal, variable: string): boolean {
  if (goal.kind === 'unlock') return goal.thing.id === variable;
  return goal.kind === 'test' && goal.test.kind === 'compare' && goal.test.variable === variable;
}

function describeChange({ variable, from, to }: VariableChange): string {
  if (typeof to !== 'number') return `${variable} becomes ${to}`;
  return `${variable} ${to > Number(from) ? 'rises' : 'falls'} from ${from} to ${to}`;
}
