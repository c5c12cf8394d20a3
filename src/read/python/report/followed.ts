/** The draft of a game whose logic was followed. */
import type { Draft, DraftWin, Reading } from '../../../world/draft.js';
import type { Game } from '../game/game.js';
import { Guesses } from '../game/guess.js';
import { Layout } from '../game/layout.js';
import { type Rules, readRules } from '../game/rules.js';
import type { Summary } from '../logic/summary.js';
import { termsWithin } from '../logic/terms.js';
import type { Source } from '../source.js';
import type { Program } from '../syntax/parse.js';
import type { Span } from '../syntax/tree.js';
import { toneOf } from '../words.js';
import { checklistOf, examine } from './checklist.js';
import { arrivalFaults, emptyInputFaults, getFaults, placeholderFaults, uncheckedFaults } from './command-faults.js';
import { editDescriber } from './edits.js';
import { RoomReport } from './map-faults.js';
import { duplicateKeys, idleComparisons } from './text-faults.js';

/** All of a draft but what its syntax alone decides. `doubts` is the code that was not understood. */
export type Partly = Omit<Draft, 'notation' | 'linesNotUnderstood'> & { readonly doubts: readonly Span[] };

/** Reads the map, the rules and the faults of a game. */
export function followedDraft(game: Game, summary: Summary, program: Program, source: Source): Partly {
  const layout = new Layout(game);
  const rules = readRules(layout, source);
  const report = new RoomReport(layout, rules, source);
  const { findings, faults: silences } = examine(layout, source);
  const { collector, doubts, holdings } = layout;
  doubts.push(...summary.opening.filter(({ kind }) => kind === 'unfollowed').map(({ at }) => at));
  const placeholders = placeholderFaults(layout, source);
  if ((rules.needed?.value ?? 0) > holdings.items.length)
    doubts.push(...otherSourcesOfItems(layout, placeholders.length > 0));
  const faults = [
    ...duplicateKeys(program, game.table, source),
    ...idleComparisons(program, source, false),
    ...report.faults,
    ...emptyInputFaults(layout, source),
    ...arrivalFaults(layout, rules, source),
    ...getFaults(layout, source),
    ...placeholders,
    ...uncheckedFaults(layout, source),
    ...silences,
  ];
  const { villain, needed, win } = rules.victory ? rules : withoutVictory(layout, rules, summary, program, source);
  const [asItem] = villain ? layout.written(villain.value) : [];
  const names = {
    map: (game.table?.box && source.nameGivenTo(game.table.box.at)) ?? 'rooms',
    room: /^([\w.]+) *=/.exec(source.quote(game.room.at))?.[1] ?? 'current_room',
    bag: (collector && source.nameGivenTo(collector.bag.at)) ?? 'inventory',
  };
  return {
    rooms: report.rooms,
    mapIsComplete: doubts.length === 0,
    start: { value: report.spelt(game.start), at: source.position(game.room.at), sure: true },
    ...(villain && { villain }),
    ...(asItem && { villainAsItem: { name: asItem.name, at: source.position(asItem.at) } }),
    ...(needed && { needed }),
    ...(win && { win }),
    ...(rules.losingResets && { losingResets: true }),
    faults,
    checklist: checklistOf(findings, names, source),
    doubts,
    describeEdit: editDescriber(layout.survey.all(), game.table, source),
  };
}

/** Before a count is called too high: the code that might supply items in ways that the map does not show. */
function otherSourcesOfItems({ game, collector, holdings }: Layout, hasPlaceholder: boolean): Span[] {
  if (!collector) return [game.inquiry.turn.at];
  const seen = new Set([...collector.witnessed].map(({ at }) => at.from));
  const unexplained = collector.bag.pickups.filter(
    ({ step }) => !seen.has(step.at.from) || hasPlaceholder || collector.unchecked,
  );
  const restocks = game.inquiry.turn.writes.filter(
    ({ method, args: [key, value] }) =>
      method === 'store' &&
      key?.kind === 'constant' &&
      collector.fields.has(String(key.value)) &&
      value?.kind === 'constant' &&
      holdings.items.length > 0 &&
      !game.inquiry
        .outcome(game.stateIn(holdings.items[0]?.from ?? ''), holdings.items[0]?.answers)
        .steps('write')
        .some((step) => step.args[1] === value),
  );
  return [...unexplained.map(({ step }) => step.at), ...restocks.map(({ at }) => at)];
}

/** No win was reached. That proves that there is none only if nothing in the code even hints at one. */
function withoutVictory(
  layout: Layout,
  rules: Rules,
  summary: Summary,
  program: Program,
  source: Source,
): Pick<Rules, 'villain' | 'needed' | 'win'> {
  const { game } = layout;
  const guesses = new Guesses(program.body, source);
  const needed = guesses.needed();
  const idle = game.inquiry.outcome(game.inquiry.atStart.state);
  const everyday = [...summary.opening, ...idle.steps('say')].flatMap((step) =>
    step.kind === 'say' ? [step.at] : step.kind === 'ask' ? [step.at] : [],
  );
  const hints = guesses
    .winningTexts()
    .slice(0, 50)
    .filter((text) => !everyday.some(({ from, to }) => from <= text.from && text.to <= to));
  const saysWin = game.inquiry.turn.steps.some(
    (step) => step.kind === 'say' && !idle.happens(step) && toneOf(idle.wording(step.value)) > 0,
  );
  const villain = rules.villain ?? guesses.villain(new Set(layout.rooms()), game.start, game.table);
  const dependsOnBag = layout
    .rooms()
    .some((room) => layout.scenes.arrival(room, layout.holdings.all).outcomes.some((outcome) => outcome.mayEnd()));
  const isNever =
    !needed &&
    hints.length === 0 &&
    !saysWin &&
    !dependsOnBag &&
    layout.doubts.length === 0 &&
    program.unread.length === 0 &&
    !hasOtherEnding(layout);
  const at = source.position(hints[0] ?? game.inquiry.turn.at);
  const win: Reading<DraftWin> | undefined = isNever
    ? { value: { kind: 'never' }, at, sure: true }
    : villain && needed && { value: { kind: 'villain-room' }, at, sure: false };
  layout.doubts.push(...hints.slice(0, 1));
  return { villain, needed, win };
}

/** Whether anything is said only when the inventory is just so, which may be a win in other words. */
function hasOtherEnding({ game, collector }: Layout): boolean {
  const { turn, atStart } = game.inquiry;
  const bags = new Set(
    collector?.bag.pickups.flatMap(({ step }) => (step.kind === 'write' ? [atStart.value(step.target)] : [])),
  );
  return [...termsWithin([turn.goesOn])].some(
    (term) =>
      term.kind === 'operation' &&
      !term.isTyped &&
      term.parts.some((part) => bags.has(atStart.value(part))) &&
      ((term.operator !== 'in' && term.operator !== 'not in') || term.parts[0]?.kind === 'constant'),
  );
}
