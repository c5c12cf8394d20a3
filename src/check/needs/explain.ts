/** Words a blocker: what is in the way, where in the file that is, and what would mend it. */
import { readVariable } from '../../engine/conditions.js';
import type { Condition } from '../../world/rule.js';
import type { Position } from '../../world/source.js';
import { countOf, withCommas } from '../../world/text.js';
import { isPortable, type Room, type Thing } from '../../world/world.js';
import type { MapHole } from '../holes/map-holes.js';
import { shortList, theRoom, theRule, theThing } from '../words.js';
import { aimOf, quoteTest, reasonsFor } from './aims.js';
import type { Blocker } from './blocker.js';
import type { Goal } from './graph.js';
import type { Outlook } from './outlook.js';
import { boundsOf, type Compare, targetOf } from './tests.js';

/** A blocker in words. */
export interface Explanation {
  /** What is in the way, as a clause: "the key lies behind the door that it opens". */
  readonly statement: string;
  readonly fix: string;
  readonly reasons: readonly string[];
  /** The same for all that this blocker blocks. */
  readonly cause: string;
  readonly at?: Position | undefined;
  /** The hole in the map that is to blame, if one is. */
  readonly hole?: MapHole;
}

type Wording = readonly [statement: string, fix: string];

/** The most values that are tried to learn how far a number gets. */
const MOST_VALUES = 40;

/** Explains a blocker that was found in `outlook`. */
export function explain(outlook: Outlook, { chain, root }: Blocker): Explanation {
  const goals = chain.map(({ goal }) => goal);
  const last = goals.at(-1) as Goal;
  const common = { reasons: reasonsFor(chain), at: positionOf(goals) };
  const worded = ([statement, fix]: Wording, cause: string): Explanation => ({ ...common, statement, fix, cause });
  switch (root.kind) {
    case 'hole':
    case 'no-way-in': {
      const room = theRoom(root.room);
      const isIsolated = !outlook.needs.sources.exitsInto.has(root.room.id);
      const statement = `no exit leads to ${room}${isIsolated ? '' : ' from a room that the player can reach'}`;
      const explanation = worded([statement, `add an exit that leads to ${room}`], `island ${root.room.id}`);
      const blamed = root.kind === 'hole' && { cause: root.hole.cause, hole: root.hole };
      return { ...explanation, at: root.room.at, ...blamed };
    }
    case 'circle': {
      const circle = goals.slice(root.from, -1);
      const cause = `circle ${circle.map(causeOf).sort()[0]}`;
      return { ...worded(circleWording(circle), cause), at: circlePosition(circle) ?? common.at };
    }
    case 'no-way':
      return worded(noWayWording(outlook, last, goals), causeOf(last));
    case 'no-play':
      return worded(noPlayWording(outlook, last, goals), causeOf(last));
  }
}

/** The last of the goals that is of one of these kinds. */
export function lastOf<Kind extends Goal['kind']>(
  goals: readonly Goal[],
  ...kinds: Kind[]
): (Goal & { kind: Kind }) | undefined {
  return goals.findLast((goal): goal is Goal & { kind: Kind } => (kinds as string[]).includes(goal.kind));
}

function causeOf(goal: Goal): string {
  if (goal.kind === 'test' && goal.test.kind === 'compare') return `variable ${goal.test.variable}`;
  if (goal.kind === 'have' || goal.kind === 'reach' || goal.kind === 'meet') return `thing ${goal.thing.id}`;
  return `${goal.kind} ${aimOf(goal)} ${goal.kind === 'run' ? goal.placed.rule.at?.line : ''}`;
}

/** A test has no place of its own in the file, so the rule or the exit that asks for it stands in. */
function positionOf(goals: readonly Goal[]): Position | undefined {
  return goals
    .map((goal) => {
      if (goal.kind === 'exit') return goal.exit.at ?? goal.room.at;
      if (goal.kind === 'run') return goal.placed.rule.conditionAt ?? goal.placed.rule.at;
      if ('rule' in goal) return goal.rule.at;
      if ('thing' in goal) return goal.thing.at;
      return 'room' in goal ? goal.room.at : undefined;
    })
    .findLast((at) => at !== undefined);
}

function circlePosition(circle: readonly Goal[]): Position | undefined {
  return lastOf(circle, 'have')?.thing.at ?? positionOf(circle.filter(({ kind }) => kind === 'run' || kind === 'exit'));
}

function circleWording(circle: readonly Goal[]): Wording {
  const things = circle.flatMap((goal) => (goal.kind === 'have' ? [goal.thing] : []));
  const exits = circle.filter((goal) => goal.kind === 'exit');
  const [key, ...others] = things.map(theThing);
  const isPlain = !circle.some(({ kind }) => kind === 'run' || kind === 'defeat');
  const dark = lastOf(circle, 'see');
  const locked = lastOf(circle, 'unlock');
  if (key && others.length > 0) {
    const statement = `${shortList([key, ...others])} ${others.length === 1 ? 'each need the other' : 'all need one another'}`;
    return [`${statement} first`, 'put one of them where the player can get it without the rest'];
  }
  if (key && isPlain && dark && exits.length === 0) {
    return [`${key} lies in the dark that it should light`, `put ${key} in a room that has light`];
  }
  if (key && isPlain && locked?.thing.holds && exits.length === 0) {
    return [`${key} is locked in ${theThing(locked.thing)} that it opens`, `put ${key} somewhere else`];
  }
  if (key && isPlain && exits[0]) {
    const fix = `put ${key} in ${theRoom(exits[0].room)}, or in another room on that side`;
    return [`${key} lies behind the door that it opens`, fix];
  }
  const first = aimOf(lastOf(circle, 'have') ?? lastOf(circle, 'test') ?? (circle[0] as Goal));
  return [`to ${first}, you must have done so already`, `add another way to ${first}`];
}

function noWayWording(outlook: Outlook, goal: Goal, goals: readonly Goal[]): Wording {
  switch (goal.kind) {
    case 'stay':
      return deadlyRoomWording(goal.room, goals);
    case 'have':
    case 'reach':
    case 'meet':
      return missingThingWording(goal.kind, goal.thing);
    case 'see':
      return [`${theRoom(goal.room)} is dark, and no light can be brought there`, 'add an item that has "light"'];
    case 'unlock':
      return [
        `${theThing(goal.thing)} is locked, and nothing unlocks it`,
        `add "unlocks: ${goal.thing.id}" to an item`,
      ];
    case 'get-past':
      return [
        `an earlier rule${goal.rule.at ? `, on line ${goal.rule.at.line},` : ''} has no condition and always answers first`,
        'put the rule that has no condition last',
      ];
    case 'unspent':
      return ['the rule that is needed runs only once', 'let that rule run more than once'];
    case 'count':
      return [
        `${countOf(goal.count, 'item')} must be collected, but there ${goal.items.length === 1 ? 'is' : 'are'} only ${goal.items.length}`,
        `ask for ${countOf(goal.items.length, 'item')}, or add ${goal.count - goal.items.length} more`,
      ];
    case 'test':
      return goal.test.kind === 'compare' ? fixedVariableWording(outlook, goal.test) : fixedTestWording(goal.test);
    default:
      return [`there is no way to ${aimOf(goal)}`, `add a way to ${aimOf(goal)}`];
  }
}

function deadlyRoomWording(deadly: Room, goals: readonly Goal[]): Wording {
  const room = theRoom(deadly);
  const wanted = lastOf(goals, 'have', 'reach');
  const statement = `nobody who enters ${room} gets to stay there`;
  if (!wanted) return [statement, `add a way that does not lead through ${room}`];
  const where = wanted.thing.place === deadly.id ? 'in' : 'beyond';
  return [
    `${theThing(wanted.thing)} lies ${where} ${room}, and nobody who enters it gets to play on there`,
    `put ${theThing(wanted.thing)} on the near side of ${room}`,
  ];
}

function missingThingWording(kind: Goal['kind'], thing: Thing): Wording {
  const name = theThing(thing);
  if (kind === 'have' && !isPortable(thing)) {
    return [
      `${name} cannot be picked up, and no rule gives it`,
      `remove "fixed" from ${thing.id}, or give it in a rule`,
    ];
  }
  return [`${name} is in no room, and no rule brings it into play`, `add "in:" and a room to ${thing.id}`];
}

function fixedVariableWording(outlook: Outlook, test: Compare): Wording {
  const { variable, value, is } = test;
  if (typeof value !== 'number') {
    const change = is === '=' ? `sets ${variable} to ${value}` : `changes ${variable}`;
    return [
      `nothing ever ${change}`,
      is === '=' ? `add "set: { ${variable}: ${value} }" to a rule` : `set ${variable} in a rule`,
    ];
  }
  const { min, max } = boundsOf(outlook.needs, variable);
  const { sign, value: target } = targetOf(outlook.needs, test);
  if (is !== '!=' && (target > max || target < min)) {
    return [
      `${quoteTest(test)} can never be true, since ${variable} stays between ${withCommas(min)} and ${withCommas(max)}`,
      `change that test, or the "${target > max ? 'max' : 'min'}" of ${variable}`,
    ];
  }
  const change =
    is === '!=' ? `changes ${variable}` : `${sign > 0 ? 'raises' : 'lowers'} ${variable} to ${withCommas(target)}`;
  return [`nothing ever ${change}`, `add "add: { ${variable}: ${sign} }" to a rule`];
}

function fixedTestWording(test: Condition): Wording {
  return [`nothing ever makes ${quoteTest(test)} true`, 'add a rule that does, or change that test'];
}

function noPlayWording(outlook: Outlook, goal: Goal, goals: readonly Goal[]): Wording {
  switch (goal.kind) {
    case 'stay':
      return deadlyRoomWording(goal.room, goals);
    case 'defeat': {
      const foe = theThing(goal.thing);
      return [`${foe} cannot be beaten`, `weaken ${foe}, or give the player more health or attack before the fight`];
    }
    case 'count':
      return [
        `no single play meets ${quoteTest(goal.test)}, though there are items enough`,
        'make sure that getting one item does not use up another or shut it away',
      ];
    case 'test':
      return shortfallWording(outlook, goal.test) ?? [`${quoteTest(goal.test)} is never true`, 'change that test'];
    case 'exit': {
      const { condition } = goal.exit;
      const fix = condition
        ? `check that ${quoteTest(condition)} can be true while the player is in ${theRoom(goal.room)}`
        : 'check that no rule stops the player, or ends the game, first';
      return [`no play manages to ${aimOf(goal)}`, fix];
    }
    case 'run': {
      const { condition } = goal.placed.rule;
      return condition
        ? [`${quoteTest(condition)} is never true when ${theRule(goal.placed)} is tried`, 'loosen that condition']
        : [
            `${theRule(goal.placed)} never gets its turn`,
            'check the rules before it, and what its command needs at hand',
          ];
    }
    default:
      return [`no play manages to ${aimOf(goal)}`, 'check that all that this needs can be true at the same moment'];
  }
}

/** For a number that never gets far enough: how far it does get. */
function shortfallWording(outlook: Outlook, test: Condition): Wording | undefined {
  if (test.kind !== 'compare' || typeof test.value !== 'number' || test.is === '!=') return undefined;
  const now = Number(readVariable(outlook.needs.scene, test.variable));
  const { sign, value: target } = targetOf(outlook.needs, test);
  const distance = Math.abs(target - now);
  if (distance > MOST_VALUES) return undefined;
  const steps = Array.from(
    { length: distance },
    (_, step): Condition => ({ ...test, is: sign > 0 ? '>=' : '<=', value: now + sign * (step + 1) }),
  );
  const reached = outlook.everTrue(steps)?.size;
  if (reached === undefined || reached === distance) return undefined;
  const furthest = `${sign > 0 ? 'above' : 'below'} ${withCommas(now + sign * reached)}`;
  return [
    `${test.variable} never gets ${furthest}, so ${quoteTest(test)} is never true`,
    `change that test, or add a way to ${sign > 0 ? 'raise' : 'lower'} ${test.variable} by ${distance - reached} more`,
  ];
}
