/** Words a blocker: what is in the way, where in the file that is, and what would mend it. */
import type { Position } from '../../world/source.js';
import type { MapHole } from '../holes/map-holes.js';
import { theRoom } from '../words.js';
import type { Blocker } from './blocker.js';
import { type Goal, lastOf } from './graph.js';
import type { Reachability } from './reachability.js';
import {
  aimOf,
  circleWording,
  noPlayWording,
  noWayWording,
  reasonsFor,
  strandedWording,
  type Wording,
} from './wordings.js';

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
      const cause = `circle ${circle.map(causeOf).sort()[0]}`;
      return { ...worded(circleWording(circle), cause), at: circlePosition(circle) ?? common.at };
    }
    case 'no-way':
      return worded(noWayWording(reachability, last, goals), causeOf(last));
    case 'no-play':
      return worded(noPlayWording(reachability, last, goals), causeOf(last));
  }
}

function causeOf(goal: Goal): string {
  if (goal.kind === 'test' && goal.test.kind === 'compare') return `variable ${goal.test.variable}`;
  if (goal.kind === 'survive' || goal.kind === 'stay') return `deadly ${goal.room.id}`;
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

/** The thing that is in the wrong place, or else the rule or the exit that closes the circle. */
function circlePosition(circle: readonly Goal[]): Position | undefined {
  const thing = lastOf(circle, 'have') ?? lastOf(circle, 'reach');
  return thing?.thing.at ?? positionOf(circle.filter(({ kind }) => kind === 'run' || kind === 'exit'));
}
