/** Works out what a point of no return takes away, by comparing the game just before it with the game just after. */
import { readVariable } from '../../engine/conditions.js';
import type { Action } from '../../engine/game.js';
import { currentRoom } from '../../engine/model.js';
import { NOWHERE } from '../../engine/places.js';
import type { Condition, Rule, Value } from '../../world/rule.js';
import type { Thing } from '../../world/world.js';
import type { Inquiry } from '../inquiry.js';
import { Blockers, type Root } from '../needs/blocker.js';
import { type Explanation, explain } from '../needs/explain.js';
import { type Goal, lastOf, type Need } from '../needs/graph.js';
import { Needs } from '../needs/needs.js';
import { Outlook } from '../needs/outlook.js';
import { playOne } from '../play-out.js';
import type { State } from '../searcher.js';
import { shortList, theRoom, theThing } from '../words.js';
import type { MapHole } from './map-holes.js';

/** What one command took away. */
export interface Loss {
  readonly after: State;
  /** The rules that the command set off. */
  readonly rules: readonly Rule[];
  /** In a few words: "the key is gone for good". */
  readonly label: string;
  readonly reasons: readonly string[];
  /** Set when a part of the map is cut off. */
  readonly isCutOff: boolean;
  /** The items that the win needs and that are left behind there. */
  readonly leftBehind: readonly Thing[];
  /** Something else that had to be done there first. */
  readonly leftUndone?: Condition | undefined;
  /** The hole in the map that is to blame, if one is. */
  readonly hole?: MapHole | undefined;
  /** How to make the loss good. */
  readonly remedy: string;
  readonly cause: string;
}

/** The game just before and just after, and what blocks the win afterwards. */
interface Evidence {
  readonly earlier: Needs;
  readonly later: Needs;
  readonly goals: readonly Goal[];
  readonly root: Root;
  readonly explanation: Explanation;
}

/** A variable whose value the command changed. */
interface Change {
  readonly variable: string;
  readonly from: Value;
  readonly to: Value;
}

/** What is lost by giving a command in a state that still had a win. */
export function lossOf({ game, searcher, mapHoles }: Inquiry, before: State, action: Action): Loss {
  const rules: Rule[] = [];
  const after = playOne(game, before, action, { ran: (rule) => rules.push(rule) }).state;
  const outlook = new Outlook(searcher, game, [after]);
  const blocker = new Blockers(outlook, mapHoles).of(outlook.needs.win());
  const explanation = explain(outlook, blocker);
  const goals = blocker.chain.map(({ goal }) => goal);
  const evidence = { earlier: new Needs(game, [before]), later: outlook.needs, root: blocker.root, goals, explanation };
  const { reasons, cause, hole, statement, fix } = explanation;
  const plain = { after, rules, reasons, cause, hole, isCutOff: false, leftBehind: [] };
  const account = cutOff(evidence) ?? thingGone(evidence) ?? variablesSpoilt(evidence);
  return { ...plain, label: `from then on, ${statement}`, remedy: fix, ...(account ?? leftBehind(evidence)) };
}

function cutOff(evidence: Evidence): Partial<Loss> | undefined {
  const { earlier, later, root, goals } = evidence;
  if (root.kind !== 'hole' && root.kind !== 'no-way-in') return undefined;
  const room = lastOf(goals, 'enter')?.room ?? root.room;
  const thing = lastOf(goals, 'have', 'reach', 'meet')?.thing;
  const liesThere = thing && later.game.world.rooms[later.placeNow(thing)] === room;
  const isBack = liesThere || currentRoom(earlier.scene) === room;
  const where = liesThere ? `, where ${theThing(thing)} is` : '';
  return {
    ...leftBehind(evidence),
    label: isBack ? `nothing leads back to ${theRoom(room)}${where}` : `from there, nothing leads to ${theRoom(room)}`,
    reasons: [],
    isCutOff: true,
    remedy: `add a way back to ${theRoom(currentRoom(earlier.scene))}`,
  };
}

function leftBehind({ earlier, later, goals }: Evidence): Partial<Loss> {
  if (currentRoom(earlier.scene) === currentRoom(later.scene)) return {};
  return { leftBehind: lastOf(goals, 'have') ? itemsLost(later.win()) : [], leftUndone: lastOf(goals, 'test')?.test };
}

function thingGone({ earlier, later, goals }: Evidence): Partial<Loss> | undefined {
  const gone = goals
    .flatMap((goal) => ('thing' in goal ? [goal.thing] : []))
    .find((thing) => later.placeNow(thing) === NOWHERE && earlier.placeNow(thing) !== NOWHERE);
  if (!gone) return undefined;
  const name = theThing(gone);
  return { label: `${name} is gone for good`, remedy: `add a way to get ${name} back`, cause: `thing ${gone.id}` };
}

function variablesSpoilt({ earlier, later, root, goals, explanation }: Evidence): Partial<Loss> | undefined {
  const changes = changesBetween(earlier, later);
  const blamed = changes.filter(({ variable }) => goals.some((goal) => isAbout(goal, variable)));
  // Where the graph cannot tell why no play wins, a variable that has just changed is the best lead.
  const told = blamed.length === 0 && root.kind === 'no-play' ? changes : blamed;
  if (told.length === 0) return undefined;
  const variables = told.map(({ variable }) => variable);
  const what = shortList(told.map(describeChange));
  const cause = `variable ${variables.join(' ')}`;
  const remedy = `add a way to change ${shortList(variables, 'or')} back`;
  const { statement, fix } = explanation;
  if (goals.at(-1)?.kind === 'defeat') return { label: `${what}, and then ${statement}`, remedy: fix, cause };
  if (blamed.length === 0) return { label: `${what}, which leaves no way to win`, reasons: [], remedy, cause };
  return { label: `${what}, and ${root.kind === 'no-way' ? '' : 'from then on '}${statement}`, remedy, cause };
}

/** The items that the win asks for, at any remove, and that can no longer be had. */
function itemsLost(win: Need): Thing[] {
  const unmet = new Set([win]);
  const items: Thing[] = [];
  for (const { goal, parts } of unmet) {
    if (goal?.kind === 'have') items.push(goal.thing);
    else for (const part of parts) if (!part.isMet) unmet.add(part);
  }
  return items;
}

function changesBetween(earlier: Needs, later: Needs): Change[] {
  return [...earlier.game.catalogue.variables.keys()]
    .map((id) => ({ variable: id, from: readVariable(earlier.scene, id), to: readVariable(later.scene, id) }))
    .filter(({ from, to }) => from !== to);
}

function isAbout(goal: Goal, variable: string): boolean {
  if (goal.kind === 'unlock') return goal.thing.id === variable;
  return goal.kind === 'test' && goal.test.kind === 'compare' && goal.test.variable === variable;
}

function describeChange({ variable, from, to }: Change): string {
  if (typeof to !== 'number') return `${variable} becomes ${to}`;
  return `${variable} ${to > Number(from) ? 'rises' : 'falls'} from ${from} to ${to}`;
}
