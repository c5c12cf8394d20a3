/** Works out what a point of no return takes away, by comparing the game just before it with the game just after. */
import { readVariable } from '../../engine/conditions.js';
import type { Action } from '../../engine/game.js';
import { NOWHERE } from '../../engine/places.js';
import { arrayStore } from '../../engine/store.js';
import type { Condition, Rule, Value } from '../../world/rule.js';
import type { Thing } from '../../world/world.js';
import type { Inquiry } from '../inquiry.js';
import { Blockers } from '../needs/blocker.js';
import { explain, lastOf } from '../needs/explain.js';
import type { Goal, Need } from '../needs/graph.js';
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
  const { statement, reasons, cause, hole, fix } = explain(outlook, blocker);
  const goals = blocker.chain.map(({ goal }) => goal);
  const common = { after, rules, reasons, cause, isCutOff: false, leftBehind: [] };

  if (blocker.root.kind === 'hole' || blocker.root.kind === 'no-way-in') {
    const room = lastOf(goals, 'enter')?.room ?? blocker.root.room;
    const thing = lastOf(goals, 'have', 'reach', 'meet')?.thing;
    const liesThere = thing && game.world.rooms[outlook.needs.placeNow(thing)] === room;
    return {
      ...common,
      label: `nothing leads back to ${theRoom(room)}${liesThere ? `, where ${theThing(thing)} is` : ''}`,
      isCutOff: true,
      leftBehind: lastOf(goals, 'have') ? itemsLost(outlook.needs.win()) : [],
      leftUndone: lastOf(goals, 'test')?.test,
      hole,
      remedy: `add a way back to ${theRoom(room)}`,
    };
  }

  const earlier = new Needs(game, [before]);
  const gone = goals
    .flatMap((goal) => ('thing' in goal ? [goal.thing] : []))
    .find((thing) => outlook.needs.placeNow(thing) === NOWHERE && earlier.placeNow(thing) !== NOWHERE);
  if (gone) {
    const name = theThing(gone);
    return {
      ...common,
      label: `${name} is gone for good`,
      remedy: `add a way to get ${name} back`,
      cause: `thing ${gone.id}`,
    };
  }

  const changes = changesBetween(earlier, after);
  const blamed = changes.filter(({ variable }) => goals.some((goal) => isAbout(goal, variable)));
  // Where the graph cannot tell why no play wins, a variable that has just changed is the best lead.
  const told = blamed.length > 0 || blocker.root.kind !== 'no-play' ? blamed : changes;
  if (told.length === 0) return { ...common, label: `from then on, ${statement}`, remedy: fix };
  const variables = told.map(({ variable }) => variable);
  return {
    ...common,
    label: `${shortList(told.map(describeChange))}, and from then on ${statement}`,
    remedy: `add a way to change ${shortList(variables, 'or')} back`,
    cause: `variable ${variables.join(' ')}`,
  };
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

function changesBetween({ game, scene }: Needs, after: State): Change[] {
  const later = { game, store: arrayStore([...after]) };
  return [...game.catalogue.variables.keys()]
    .map((variable) => ({ variable, from: readVariable(scene, variable), to: readVariable(later, variable) }))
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
