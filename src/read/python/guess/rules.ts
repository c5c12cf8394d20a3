/** Fills in with guesses the rules that following a game's logic did not settle. */
import { hiddenEnding } from '../game/hidden-endings.js';
import type { Layout } from '../game/layout.js';
import type { Rules } from '../game/rules.js';
import { findTable } from '../game/tables.js';
import type { Summary } from '../logic/summary.js';
import { AT_START } from '../logic/supposition.js';
import type { Source } from '../source.js';
import type { Program } from '../syntax/parse.js';
import type { Span } from '../syntax/tree.js';
import { guessCount } from './count.js';
import { Surface } from './surface.js';
import { guessVillain } from './villain.js';

/** A win was reached. Where the reading is in doubt anyway, a villain or a count that it did not meet is guessed. */
export function withGuesses(layout: Layout, rules: Rules, summary: Summary, program: Program, source: Source): Rules {
  const isClear = rules.win?.sure && layout.doubts.length === 0;
  const lacksCount = rules.victory?.count === 0;
  if (isClear || (rules.villain && !lacksCount)) return rules;
  const surface = new Surface(program.body, source);
  return {
    ...rules,
    villain: rules.villain ?? likelyVillain(layout, summary, surface),
    needed: (lacksCount && guessCount(surface)) || rules.needed,
  };
}

/** A map that is only for show still names the rooms that no move was found to. */
function likelyVillain(layout: Layout, { boxes }: Summary, surface: Surface): Rules['villain'] {
  const { start, table } = layout.game;
  const guess = guessVillain(surface, layout.rooms(), start, table ?? findTable(boxes));
  // The room that such a map calls "Troll Den" may be the function troll_den.
  const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  const walked = guess && layout.rooms().find((room) => lettersOf(room) === lettersOf(guess.value));
  return guess && !layout.rooms().includes(guess.value) && walked ? { ...guess, value: walked } : guess;
}

/** No win was reached. That proves that there is none only if nothing in the code even hints at one. */
export function withoutVictory(
  layout: Layout,
  rules: Rules,
  summary: Summary,
  program: Program,
  source: Source,
): Pick<Rules, 'villain' | 'needed' | 'win'> {
  const { game, doubts } = layout;
  const surface = new Surface(program.body, source);
  const needed = guessCount(surface);
  const villain = rules.villain?.sure ? rules.villain : (likelyVillain(layout, summary, surface) ?? rules.villain);
  const idle = game.inquiry.outcome(AT_START);
  const instructions = [...summary.opening, ...idle.steps('say'), ...idle.steps('ask')].map(({ at }) => at);
  const isInstruction = (text: Span): boolean =>
    instructions.some(({ from, to }) => from <= text.from && text.to <= to);
  const hint =
    surface
      .winningTexts()
      .slice(0, 50)
      .find((text) => !isInstruction(text)) ?? hiddenEnding(layout);
  if (hint) doubts.push(hint);
  const at = source.position(hint ?? game.inquiry.turn.at);
  if (!needed && doubts.length === 0 && program.unread.length === 0)
    return { villain, win: { value: { kind: 'never' }, at, sure: true } };
  return { villain, needed, win: villain && needed && { value: { kind: 'villain-room' }, at, sure: false } };
}
