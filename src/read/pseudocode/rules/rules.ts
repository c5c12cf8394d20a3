/** Reads the rules of the game from its steps: where it starts, where the villain is, and how it is won and lost. */
import type { DraftWin, Reading } from '../../../world/draft.js';
import { roomBlockOf } from '../map/blocks.js';
import type { Mention } from '../map/facts.js';
import type { GameMap } from '../map/map.js';
import type { Line } from '../parse/lines.js';
import { isRoleName, itemsMentioned, roomRole } from '../parse/names.js';
import { ancestors, type DesignStep, doing, inside, isTest } from '../parse/steps.js';
import { nameKey } from '../parse/words.js';
import { canLeave, type Ending, type Endings, findEndings, isTally } from './endings.js';
import { storyCount, storyStart, storyVillain } from './story.js';
import { mainWin, readNeeded, readWin } from './win.js';

/** The rules, as far as the design gives them. */
export interface Rules {
  readonly start: Reading<string> | undefined;
  readonly villain: Reading<string> | undefined;
  readonly needed: Reading<number> | undefined;
  /** Absent when no win was found, and when one was found but not understood. */
  readonly win: Reading<DraftWin> | undefined;
  /** Something in the design declares a win, or at least tests for one. */
  readonly hasWin: boolean;
  readonly hasLoss: boolean;
  readonly losingResets: boolean;
}

/** The rules of a design. What its logic says comes before what its story says. */
export function readRules(steps: readonly DesignStep[], story: readonly Line[], map: GameMap): Rules {
  const sentences = [...steps.map(({ line }) => line), ...story];
  const start = readStart(steps, map) ?? storyStart(sentences, map) ?? guessStart(map);
  const endings = findEndings(steps, map);
  const defeat = endings.losses.find((loss) => loss.room && (loss.tests.some(isTally) || !canLeave(loss, map)));
  const villain = readVillain(defeat, endings, steps, map) ?? confirmed(storyVillain(story, map), endings, map);
  const counted = mainWin(endings) ?? defeat;

  const isTested = (words: RegExp): boolean => steps.some((step) => isTest(step) && words.test(step.words));
  const meetsVillain = steps.some(({ about, count }) => about.has('villain') && !count);
  return {
    start,
    villain,
    needed: (counted && readNeeded(counted, steps, villain?.value, map)) ?? storyCount(story),
    win: readWin(endings, villain?.value, map),
    hasWin: endings.wins.length > 0 || isTested(/\b(?:wins?|won|victory)\b/),
    hasLoss: endings.losses.length > 0 || isTested(/\b(?:loses?|lost|loss)\b/) || meetsVillain,
    losingResets: defeat !== undefined && sendsBack(defeat.step, start?.value, map),
  };
}

/** The first of the mentions that names a room, spelt as the map spells it. */
function firstRoom(mentions: readonly (Mention | undefined)[], map: GameMap): Reading<string> | undefined {
  const found = mentions.find((each) => each && (map.roomCalled(each.name) || !isRoleName(each.name)));
  return found && { value: map.roomCalled(found.name)?.name ?? found.name, at: found.line.at, sure: true };
}

function mentionIn({ name, line }: DesignStep): Mention | undefined {
  return name === undefined ? undefined : { name, line };
}

function readStart(steps: readonly DesignStep[], map: GameMap): Reading<string> | undefined {
  const isStart = (step: DesignStep): boolean => {
    const role = step.assignment && roomRole(step.assignment.target);
    const isCallOfRoom = step.does.has('calls') && map.roomCalled(step.name ?? '') !== undefined;
    const isGuarded = ancestors(step).some((block) => isTest(block) || block.kind === 'else');
    if (isCallOfRoom && /^(?:start|begin)\b/.test(step.words)) return true;
    return (role === 'start' || role === 'current' || isCallOfRoom) && !isGuarded && !roomBlockOf(step, map.blocks);
  };
  return firstRoom([...steps.filter(isStart).map(mentionIn), ...map.facts.starts], map);
}

function guessStart({ rooms }: GameMap): Reading<string> | undefined {
  const named = rooms.find(({ name }) => /^start/i.test(name));
  const room = named ?? rooms[0];
  return room && { value: room.name, at: room.line.at, sure: room === named };
}

function readVillain(defeat: Ending | undefined, { losses }: Endings, steps: readonly DesignStep[], map: GameMap) {
  const declared = steps.filter(({ assignment }) => assignment && roomRole(assignment.target) === 'villain');
  const marked = map.rooms.length > 0 ? map.facts.villains : [];
  return firstRoom([defeat?.room, lairByItem(losses, map), ...declared.map(mentionIn), ...marked], map);
}

/** A table may list the villain as an item, and the design then loses the game with `IF item is "Dragon"`. */
function lairByItem(losses: readonly Ending[], map: GameMap): Mention | undefined {
  const test = losses.flatMap(({ tests }) => tests).find(({ about, isNegative }) => about.has('item') && !isNegative);
  const villain = test && !isTally(test) && itemsMentioned(test.text, map.items)[0];
  const room = map.facts.items.find(({ name }) => name === villain)?.room;
  return test && room ? { name: room, line: test.line } : undefined;
}

/** The story's villain is no guess if the win is in that same room. */
function confirmed(villain: Reading<string> | undefined, endings: Endings, map: GameMap): Reading<string> | undefined {
  const room = firstRoom([mainWin(endings)?.room], map);
  return room && villain && nameKey(room.value) === nameKey(villain.value) ? room : villain;
}

function sendsBack(loss: DesignStep, start: string | undefined, map: GameMap): boolean {
  const isReturn = (step: DesignStep): boolean =>
    step.does.has('resets') || (step.does.has('moves') && map.roomCalled(step.name ?? '')?.name === start);
  const body = loss.parent ? inside(loss.parent) : [loss];
  return body.some(isReturn) && !body.some(doing('stops'));
}
