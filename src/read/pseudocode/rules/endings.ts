/** Finds the steps that win or lose the game, and what leads to each. */

import { roomBlockOf } from '../map/blocks.js';
import type { Mention } from '../map/facts.js';
import type { GameMap } from '../map/map.js';
import { directionNamed, isSentinel } from '../parse/names.js';
import { ancestors, type DesignStep, decidingTest, doing, isTest, testing } from '../parse/steps.js';

/** A step that ends the game one way or the other. */
export interface Ending {
  readonly step: DesignStep;
  /** The tests that it depends on, innermost first. A loop that it comes after is one of them. */
  readonly tests: readonly DesignStep[];
  /** Where it happens. */
  readonly room: Mention | undefined;
}

/** The endings of a design. */
export interface Endings {
  readonly wins: Ending[];
  readonly losses: Ending[];
}

/** A branch with more steps than this is a room like any other, not a sudden end. */
const LONGEST_ENDING = 10;

/** The wins and the losses. A line that is printed before any test or loop is the introduction, not an ending. */
export function findEndings(steps: readonly DesignStep[], map: GameMap): Endings {
  const endings: Endings = { wins: [], losses: [] };
  let lastLoop: DesignStep | undefined;
  for (const step of steps) {
    const blocks = ancestors(step);
    const isOuterLoop = step.kind === 'loop' && !blocks.some(({ kind }) => kind === 'loop');
    if (isOuterLoop || (step.kind === 'end' && step.room)) lastLoop = step;
    if (step.kind !== 'action') continue;

    const tests = blocks.map(decidingTest).filter(isTest);
    // Where nothing shows the end of "WHILE room is not Lair", a count of the items comes after it.
    const seemsAfter = !lastLoop?.isFirm && lastLoop?.room?.isNegated && tests.some(({ count }) => count);
    if (lastLoop?.section === step.section && (seemsAfter || !blocks.includes(lastLoop))) tests.push(lastLoop);
    const ending = { step, tests, room: roomOfEnding(step, tests, map) };
    const outcome = ending.room || tests.length > 0 ? outcomeOf(ending, map) : undefined;
    if (outcome) endings[outcome].push(ending);
  }
  return endings;
}

/** Whether a test looks at what has been collected. */
export function isTally(test: DesignStep): boolean {
  return test.count !== undefined || test.about.has('inventory');
}

/** Whether the room of an ending has exits. */
export function canLeave({ room }: Ending, map: GameMap): boolean {
  return (map.roomCalled(room?.name ?? '')?.exits.size ?? 0) > 0;
}

/** Where the words do not say, the test does: meeting the villain with enough is a win, and with too little a loss. */
function outcomeOf(ending: Ending, map: GameMap): keyof Endings | undefined {
  const { step, tests, room } = ending;
  const hasEnough = step.parent && hasEnoughIn(step.parent);
  if (step.does.has('wins') && hasEnough !== false) return 'wins';
  if (doing('loses', 'resets')(step) && hasEnough !== true) return 'losses';

  const stops = step.does.has('stops');
  const prints = step.does.has('prints');
  const isShowdown = room !== undefined || tests.some(testing('villain'));
  if (hasEnough) return stops || (isShowdown && prints) ? 'wins' : undefined;
  if (!isShowdown) return undefined;
  if (hasEnough === undefined)
    return stops && !canLeave(ending, map) && endsOutright(step.parent) ? 'losses' : undefined;
  const isSentBack = step.does.has('moves') && !tests.some(testing('direction'));
  return stops || isSentBack || (prints && !canLeave(ending, map)) ? 'losses' : undefined;
}

/** Whether the player has enough items inside a branch. Undefined if the branch does not count them. */
function hasEnoughIn(branch: DesignStep): boolean | undefined {
  const count = branch.kind === 'loop' ? undefined : decidingTest(branch).count;
  return count && count.isShortfall === (branch.kind === 'else');
}

/** A room in which the game just stops, with no test and no win, is a loss. */
function endsOutright(block: DesignStep | undefined): boolean {
  if (!block?.room || isSentinel(block.room.name) || block.children.length > LONGEST_ENDING) return false;
  return !block.children.some((step) => isTest(step) || step.does.has('wins'));
}

function roomOfEnding(step: DesignStep, tests: readonly DesignStep[], map: GameMap): Mention | undefined {
  const block = roomBlockOf(step, map.blocks);
  const name = block && map.blocks.get(block);
  const branch = ancestors(step).find(({ directions }) => directions.length > 0);
  if (name && branch) {
    const to = map.roomCalled(name)?.exits.get(directionNamed(branch.directions[0] ?? ''))?.to;
    return to === undefined ? undefined : { name: to, line: branch.line };
  }
  if (block && name) return { name, line: block.line };
  // After "WHILE room is not Lair" the player is in the lair, as in the ELSE of "IF room is Lair and all is collected".
  const test = tests.find((each) => (isTest(each) ? each.room && each.count : each.room?.isNegated));
  return test?.room && { name: test.room.name, line: test.line };
}
