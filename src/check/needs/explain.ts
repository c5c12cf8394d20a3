/** Words a blocker: what is in the way, how one need leads to the next, where in the file that is, and what would mend it. */

import { type Condition, conditionText } from '../../world/condition.js';
import { lineName, type Position } from '../../world/source.js';
import { countOf, withCommas } from '../../world/text.js';
import { flatEffects } from '../../world/walk.js';
import { isPortable, type Room, type Thing } from '../../world/world.js';
import type { MapHole } from '../holes/hole.js';
import { quote, shortList, theRoom, theRule, theThing } from '../words.js';
import type { Blocker, ChainLink } from './blocker.js';
import { boundsOf, type Compare, targetOf } from './conditions.js';
import { type Goal, lastOf } from './graph.js';
import type { Reachability } from './reachability.js';
import { endsTheVisit } from './sources.js';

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

/** The `cause` of all that only the `carryLimit` blocks. */
export const HANDS_FULL = 'hands full';

/** Explains a blocker that was found in `reachability`. */
export function explain(reachability: Reachability, { chain, root }: Blocker): Explanation {
  const goals = chain.map(({ goal }) => goal);
  const last = goals.at(-1) as Goal;
  const common = { reasons: reasonsFor(chain), at: positionOf(goals) };
  const worded = ([statement, fix]: Wording, cause: string): Explanation => ({ ...common, statement, fix, cause });
  switch (root.kind) {
    case 'hole':
    case 'no-way-in': {
      const room = theRoom(root.room);
      const isIsolated = !reachability.needs.sources.exitsInto.has(root.room.id);
      const statement = `no exit leads to ${room}${isIsolated ? '' : ' from a room that the player can reach'}`;
      const explanation = worded([statement, `add an exit that leads to ${room}`], `island ${root.room.id}`);
      const blamed = root.kind === 'hole' && { cause: root.hole.cause, hole: root.hole };
      return { ...explanation, at: root.room.at, ...blamed };
    }
    case 'stranded': {
      const { room, target, hole } = root;
      const explanation = worded(strandedWording(room, target, root.errand), hole?.cause ?? `stranded ${room.id}`);
      return { ...explanation, at: room.at, ...(hole && { hole }) };
    }
    case 'circle': {
      const circle = goals.slice(root.from, -1);
      const stray = strayIn(reachability, circle);
      if (stray) {
        const until = goals.findIndex((goal) => isAboutRoute(goal, stray));
        const reasons = reasonsFor(chain.slice(0, until + 1));
        return { ...worded(strayWording(stray), `thing ${stray.id}`), reasons, at: stray.at };
      }
      const cause = `circle ${circle.map(causeOf).sort()[0]}`;
      return { ...worded(circleWording(circle), cause), at: circlePosition(circle) ?? common.at };
    }
    case 'no-way':
      return worded(noWayWording(reachability, last, goals), causeOf(last));
    case 'no-play': {
      const laden = limitWording(reachability, goals);
      return laden ? worded(laden, HANDS_FULL) : worded(noPlayWording(reachability, last, goals), causeOf(last));
    }
  }
}

function causeOf(goal: Goal): string {
  if (goal.kind === 'test' && goal.test.kind === 'compare') return `variable ${goal.test.variable}`;
  if (goal.kind === 'survive' || goal.kind === 'stay') return `deadly ${goal.room.id}`;
  if (goal.kind === 'have' || goal.kind === 'reach' || goal.kind === 'meet') return `thing ${goal.thing.id}`;
  if ('thing' in goal) return `${goal.kind} ${goal.thing.id}`;
  if ('room' in goal) return `${goal.kind} ${goal.room.id} ${'exit' in goal ? goal.exit.direction : ''}`;
  if ('test' in goal) return `${goal.kind} ${conditionText(goal.test)}`;
  if (goal.kind === 'run') return `run ${JSON.stringify(goal.placed.rule.at ?? goal.placed.rule)}`;
  return `${goal.kind} ${goal.kind === 'get-past' ? lineName(goal.rule.at ?? {}) : ''}`;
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

/** The thing that is in the wrong place, or else the rule or the exit that closes the circle. */
function circlePosition(circle: readonly Goal[]): Position | undefined {
  const thing = lastOf(circle, 'have') ?? lastOf(circle, 'reach');
  return thing?.thing.at ?? positionOf(circle.filter(({ kind }) => kind === 'run' || kind === 'exit'));
}

/** What is in the way, as a clause, and how to mend it. */
export type Wording = readonly [statement: string, fix: string];

const NOTHING_FIRST = 'look for a rule that ends the game, or uses something up, before the player gets that far';

/** For goals that each need the next, and the last the first. */
function circleWording(circle: readonly Goal[]): Wording {
  const things = [...new Set(circle.flatMap((goal) => (goal.kind === 'have' ? [theThing(goal.thing)] : [])))];
  if (things.length > 1) {
    const each = things.length === 2 ? 'the other' : 'another of them';
    return [
      `${shortList(things)} each need ${each} first`,
      'put one of them where the player can get it without the rest',
    ];
  }
  const key = lastOf(circle, 'have') ?? lastOf(circle, 'reach');
  // Only an item that lies somewhere can be put somewhere else.
  const isPlain = key?.thing.kind === 'item' && key.thing.place !== undefined && !lastOf(circle, 'defeat');
  const plain = key && isPlain ? misplacedKeyWording(key.thing, circle) : undefined;
  if (plain) return plain;
  const aim = aimOf(lastOf(circle, 'have') ?? lastOf(circle, 'test') ?? (circle[0] as Goal));
  const other = circle.map(aimOf).findLast((each) => each !== aim);
  const fix = `add another way to ${aim}`;
  if (other === undefined) return [`to ${aim}, you must have done so already`, fix];
  return [`to ${aim} you must first ${other}, and to do that you must first ${aim}`, fix];
}

/** The character who is off its route, where a circle is only that each stop is reached from the one before. */
function strayIn({ game, needs }: Reachability, circle: readonly Goal[]): Thing | undefined {
  return game.world.things.find(
    (thing) =>
      thing.route?.includes(game.world.rooms[needs.placeNow(thing)]?.id ?? '') === false &&
      circle.every((goal) => isAboutRoute(goal, thing)),
  );
}

function isAboutRoute(goal: Goal, { id }: Thing): boolean {
  if (goal.kind === 'run') return goal.placed.rule.walker === id;
  return goal.kind === 'test' && goal.test.kind === 'in' && goal.test.thing === id;
}

function strayWording(stray: Thing): Wording {
  return [
    `nothing puts ${theThing(stray)} on the route, off which a character stands still`,
    `move ${stray.id} to a room of the route, with "in:" or in a rule`,
  ];
}

/** For goals that no play achieves, if the `carryLimit` is why. */
function limitWording(reachability: Reachability, goals: readonly Goal[]): Wording | undefined {
  const { carryLimit = Infinity, allowDrop } = reachability.game.world;
  const last = goals.at(-1);
  if (last?.kind === 'count' && last.count > carryLimit) {
    return [
      `${quoteTest(last.test)} takes ${countOf(last.count, 'item')}, and the player can carry only ${carryLimit}`,
      `raise "carryLimit" to ${last.count}, or ask for the items to be left somewhere, with "all TAG in PLACE"`,
    ];
  }
  if (!reachability.isStoppedByLimit(goals)) return undefined;
  return [
    `the player can carry only ${countOf(carryLimit, 'item')}, which is too few`,
    `raise "carryLimit", or ${allowDrop ? 'ask for fewer items at once' : 'add "allowDrop: true"'}`,
  ];
}

/** For an errand to `room`, from which the player cannot get on to `target`. */
function strandedWording(room: Room, target: Room, errand: readonly Goal[]): Wording {
  const thing = lastOf(errand, 'have', 'reach', 'meet')?.thing;
  const why = thing?.place === room.id ? `${theThing(thing)} is in` : 'the player has to visit';
  return [
    `${why} ${theRoom(room)}, and nothing leads from there to ${theRoom(target)}`,
    `add an exit that leads back from ${theRoom(room)}`,
  ];
}

/** For the last of `goals`, to which the game offers no way. */
function noWayWording(reachability: Reachability, goal: Goal, goals: readonly Goal[]): Wording {
  switch (goal.kind) {
    case 'survive':
      return deadlyRoomWording(goal.room, goals);
    case 'have':
    case 'reach':
    case 'meet':
      return missingThingWording(goal.kind, goal.thing);
    case 'see':
      return [`${theRoom(goal.room)} is dark, and no light can be brought there`, 'add an item with "light: always"'];
    case 'unlock':
      return [
        `${theThing(goal.thing)} is locked, and nothing unlocks it`,
        `add "unlocks: ${goal.thing.id}" to an item`,
      ];
    case 'get-past': {
      const earlier = goal.rule.at ? `the rule on line ${lineName(goal.rule.at)}` : 'an earlier rule';
      return [
        `${earlier} always answers first`,
        'give that rule a condition that can be false, or move it further down',
      ];
    }
    case 'unspent':
      return ['the rule that is needed runs only once', 'let that rule run more than once'];
    case 'count': {
      const { count, items } = goal;
      const there = items.length === 0 ? 'none' : `only ${items.length}`;
      const fix = `ask for ${countOf(items.length, 'item')}, or add ${count - items.length} more`;
      return [`${quoteTest(goal.test)} takes ${countOf(count, 'item')}, and the game has ${there}`, fix];
    }
    case 'test':
      if (goal.test.kind === 'compare') return fixedVariableWording(reachability, goal.test);
      if (goal.test.kind === 'not' && goal.test.operand.kind === 'visited') {
        const fix = 'change that test: a visit is never forgotten, and the start room counts as visited at once';
        return [`${quoteTest(goal.test)} never comes true`, fix];
      }
      return [`nothing ever makes ${quoteTest(goal.test)} true`, 'add a rule that does, or change that test'];
    case 'exit':
      return elsewhereWording(goal.exit.condition, goal.room);
    default:
      if (goal.kind === 'run' && goal.placed.on === 'enter')
        return elsewhereWording(goal.placed.rule.condition, goal.placed.room);
      return [`there is no way to ${aimOf(goal)}`, `add a way to ${aimOf(goal)}`];
  }
}

/** For the last of `goals`, which no play achieves although all that it needs can be had. */
function noPlayWording(reachability: Reachability, goal: Goal, goals: readonly Goal[]): Wording {
  const never = `the player never manages to ${aimOf(goal)}`;
  switch (goal.kind) {
    case 'stay':
      return deadlyRoomWording(goal.room, goals);
    case 'defeat': {
      const foe = theThing(goal.thing);
      return [`${foe} cannot be beaten`, `weaken ${foe}, or give the player more health or attack before the fight`];
    }
    case 'count':
      return [
        `${quoteTest(goal.test)} is never true, though the game has items enough`,
        'make sure that getting one item does not use up another, or shut it away',
      ];
    case 'test':
      return shortfallWording(reachability, goal.test) ?? [`${quoteTest(goal.test)} is never true`, 'change that test'];
    case 'exit': {
      const { condition } = goal.exit;
      if (!condition) return [never, NOTHING_FIRST];
      return [never, `check that ${quoteTest(condition)} can be true while the player is in ${theRoom(goal.room)}`];
    }
    case 'run': {
      const { condition } = goal.placed.rule;
      const rule = theRule(goal.placed);
      if (condition) return [`${quoteTest(condition)} is never true when ${rule} is tried`, 'loosen that condition'];
      return [`${rule} never gets its turn`, 'check the rules before it, and what its command needs at hand'];
    }
    default:
      return [never, NOTHING_FIRST];
  }
}

/** For a circle that one thing's place would break. */
function misplacedKeyWording(thing: Thing, circle: readonly Goal[]): Wording | undefined {
  const key = theThing(thing);
  const [exit, lock] = [lastOf(circle, 'exit'), lastOf(circle, 'unlock')];
  const [dark, deadly] = [lastOf(circle, 'see'), lastOf(circle, 'survive')];
  if (dark)
    return [`${key} cannot be found in the dark that it is meant to light`, `put ${key} in a room that has light`];
  if (deadly) {
    const room = theRoom(deadly.room);
    return [
      `${key} is needed to enter ${room} safely, but cannot be had before`,
      `put ${key} on the near side of ${room}`,
    ];
  }
  if (lock?.thing.holds)
    return [`${key} is locked in ${theThing(lock.thing)} that it opens`, `put ${key} somewhere else`];
  if (!exit) return undefined;
  return [
    `${key} lies behind the door that it opens`,
    `put ${key} in ${theRoom(exit.room)}, or in another room on that side`,
  ];
}

function deadlyRoomWording(deadly: Room, goals: readonly Goal[]): Wording {
  const room = theRoom(deadly);
  const effects = flatEffects(
    deadly.enter.filter((rule) => endsTheVisit(rule, deadly)).flatMap((rule) => rule.effects),
  );
  const has = (...kinds: string[]): boolean => effects.some(({ kind }) => kinds.includes(kind));
  const ending = has('reset') ? 'ends or resets the game' : 'ends the game';
  const fate = has('win', 'lose', 'reset') && !has('move') ? ending : 'ends the game or sends the player away';
  const wanted = lastOf(goals, 'have', 'reach')?.thing;
  if (!wanted) return [`entering ${room} always ${fate}`, `add a way that does not lead through ${room}`];
  const where = wanted.place === deadly.id ? `in ${room}, and entering it` : `beyond ${room}, and entering that room`;
  return [`${theThing(wanted)} lies ${where} always ${fate}`, `put ${theThing(wanted)} on the near side of ${room}`];
}

function elsewhereWording(condition: Condition | undefined, room: Room): Wording {
  const test = condition ? quoteTest(condition) : 'the condition';
  return [`${test} can never be true in ${theRoom(room)}`, 'change that condition'];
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

function fixedVariableWording(reachability: Reachability, test: Compare): Wording {
  const { variable, value, is } = test;
  const { min, max } = boundsOf(reachability.needs, variable);
  if (is === '!=') return [`nothing ever changes ${variable}`, `change ${variable} in a rule`];
  if (typeof value !== 'number') {
    return [`nothing ever sets ${variable} to ${value}`, `add "set: { ${variable}: ${value} }" to a rule`];
  }
  const { sign, value: target } = targetOf(reachability.needs, test);
  if (target > max || target < min) {
    return [
      `${quoteTest(test)} can never be true, since ${variable} stays between ${withCommas(min)} and ${withCommas(max)}`,
      `change that test, or the "${target > max ? 'max' : 'min'}" of ${variable}`,
    ];
  }
  const change = `${sign > 0 ? 'raises' : 'lowers'} ${variable} to ${withCommas(target)}`;
  return [`nothing ever ${change}`, `add "add: { ${variable}: ${sign} }" to a rule`];
}

/** For a number that never gets far enough: how far it does get. */
function shortfallWording(reachability: Reachability, test: Condition): Wording | undefined {
  if (test.kind !== 'compare' || typeof test.value !== 'number' || test.is === '!=') return undefined;
  const { sign, value: target } = targetOf(reachability.needs, test);
  const furthest = reachability.furthest(test.variable, target);
  if (furthest === undefined || furthest === target) return undefined;
  return [
    `${test.variable} never gets ${sign > 0 ? 'above' : 'below'} ${withCommas(furthest)}, so ${quoteTest(test)} is never true`,
    `change that test, or add a way to ${sign > 0 ? 'raise' : 'lower'} ${test.variable} by ${Math.abs(target - furthest)} more`,
  ];
}

/** A longer chain is shown by its two ends. */
const MOST_REASONS = 7;

/** A goal as it reads after "you must". */
function aimOf(goal: Goal): string {
  switch (goal.kind) {
    case 'win':
      return 'win';
    case 'enter':
    case 'move-to':
    case 'stay':
      return `reach ${theRoom(goal.room)}`;
    case 'survive':
      return `come safely into ${theRoom(goal.room)}`;
    case 'see':
      return `have light in ${theRoom(goal.room)}`;
    case 'exit':
      return `go ${goal.exit.direction} from ${theRoom(goal.room)}`;
    case 'have':
      return `get ${theThing(goal.thing)}`;
    case 'reach':
    case 'meet':
      return `get to ${theThing(goal.thing)}`;
    case 'unlock':
      return `unlock ${theThing(goal.thing)}`;
    case 'defeat':
      return `beat ${theThing(goal.thing)}`;
    case 'run':
      if (goal.placed.on === 'command' && goal.placed.rule.commands[0])
        return `type ${quote(goal.placed.rule.commands[0])}`;
      return `set off ${theRule(goal.placed)}`;
    case 'unspent':
      return 'run it a second time';
    case 'get-past':
      return `get past the earlier rule${goal.rule.at ? ` on line ${lineName(goal.rule.at)}` : ''}`;
    case 'test':
      return `make ${quoteTest(goal.test)} true`;
    case 'count':
      return `carry ${goal.count === goal.items.length && goal.count > 1 ? 'all ' : ''}${countOf(goal.count, 'item')}`;
  }
}

/** A test as its author wrote it, in quotes. */
function quoteTest(test: Condition): string {
  const isLoweredFlag = test.kind === 'compare' && test.value === false && test.is === '=';
  return quote(isLoweredFlag ? `not ${test.variable}` : conditionText(test));
}

/** "to win, you must get the key", "to get the key, you must reach the Vault", and so on. */
function reasonsFor(chain: readonly ChainLink[]): string[] {
  const reasons: string[] = [];
  let aim: string | undefined;
  let isOnlyWay = true;
  for (const [index, link] of chain.entries()) {
    isOnlyWay &&= link.isOnlyWay;
    const next = aimOf(link.goal);
    if (next === aim || isImplied(link.goal, chain[index - 1]?.goal, chain[index + 1]?.goal)) continue;
    if (aim !== undefined) reasons.push(`to ${aim}, you ${isOnlyWay ? 'must' : 'could'} ${next}`);
    [aim, isOnlyWay] = [next, true];
  }
  if (reasons.length <= MOST_REASONS) return reasons;
  const skipped = reasons.length - (MOST_REASONS - 1);
  return reasons.toSpliced(2, skipped, `(${skipped} more steps)`);
}

/** Whether a goal in the middle of a chain says nothing that its neighbours do not. */
function isImplied(goal: Goal, before: Goal | undefined, after: Goal | undefined): boolean {
  if (!before) return false;
  if (goal.kind === 'reach') return 'thing' in before && before.thing === goal.thing;
  if (goal.kind === 'test') return after?.kind === 'defeat';
  if (goal.kind === 'get-past') return after !== undefined;
  if (goal.kind === 'survive') return after === undefined;
  if (goal.kind === 'stay') return before.kind === 'exit' && after?.kind !== 'enter';
  return goal.kind === 'run' && goal.placed.on !== 'command' && after !== undefined && after.kind !== 'unspent';
}
