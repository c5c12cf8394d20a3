/** The faults of a game in which no win was found. */
import type { DraftFault } from '../../../world/draft.js';
import { endsOtherwise } from '../game/hidden-endings.js';
import type { Layout } from '../game/layout.js';
import type { Rules } from '../game/rules.js';
import { saidIn } from '../game/scenes.js';
import type { Surface, Test } from '../guess/surface.js';
import { AT_START } from '../logic/supposition.js';
import { isBox } from '../logic/values.js';
import type { Source } from '../source.js';
import { meansQuitting, toneOf } from '../words.js';
import type { Identifiers } from './checklist.js';

/** A game with no win, and the lines that would give it one. */
export function noWinFault(
  { game, holdings }: Layout,
  villain: string | undefined,
  names: Identifiers,
  source: Source,
): DraftFault {
  const room = villain ?? [...(game.table?.rooms.keys() ?? [])].findLast((name) => !meansQuitting(name)) ?? game.start;
  const start = game.room.read(AT_START);
  const written = typeof start === 'number' ? room : source.literal(room);
  const isThere = `${names.room} == ${isBox(start) ? `${names.map}[${written}]` : written}`;
  const hasAll = `len(${names.bag}) == ${holdings.items.length}`;
  const test = holdings.items.length === 0 ? isThere : villain ? `${isThere} and ${hasAll}` : hasAll;
  return {
    code: 'no-win-condition',
    severity: 'error',
    message: 'nothing ever tells the player that they have won',
    ...source.position(game.inquiry.turn.at),
    fix: `inside this loop${villain ? ', before the game can be lost,' : ''} add: if ${test}: print('You win!'); break`,
    why: 'Reaching a room or collecting everything does not end a game by itself.',
    blocksEveryWin: true,
    consequences: [],
  };
}

/** A win that is written for the villain's room, where an earlier test has already ended the game in a loss. */
export function forestalledWinFaults(
  layout: Layout,
  { villain }: Rules,
  surface: Surface,
  source: Source,
): DraftFault[] {
  const { holdings, scenes } = layout;
  if (!villain || holdings.items.length === 0) return [];
  const isOfVillain = ({ parts }: Test): boolean => parts.some((part) => surface.textOf(part) === villain.value);
  const test = surface.tests.find((one) => isOfVillain(one) && surface.newsIn(one.body).wins)?.parts[0];
  const scene = scenes.arrival(villain.value, holdings.all);
  const [loss] = [...saidIn(scene)].findLast(([step, outcome]) => toneOf(outcome.wording(step.value)) < 0) ?? [];
  if (!test || !loss?.testAt || !scene.ends || loss.at.from > test.from || endsOtherwise(layout)) return [];
  const line = source.line(loss.testAt);
  return [
    {
      code: 'no-win-condition',
      severity: 'warning',
      message: `can this win ever happen? The test on line ${line} loses the game first, even with every item`,
      ...source.position(test),
      fix: `move this test above line ${line}, or make that line lose only when an item is missing`,
      why: 'Python takes the tests in order, and once one has ended the game the rest are never tried.',
      consequences: [],
    },
  ];
}
