/** The draft of a game whose logic was followed. */
import type { Draft, DraftFault } from '../../../world/draft.js';
import type { Game } from '../game/game.js';
import { hiddenEnding } from '../game/hidden-endings.js';
import { Layout } from '../game/layout.js';
import { type Rules, readRules } from '../game/rules.js';
import { findTable } from '../game/tables.js';
import { guessCount } from '../guess/count.js';
import { Surface } from '../guess/surface.js';
import { guessVillain } from '../guess/villain.js';
import type { Summary } from '../logic/summary.js';
import { AT_START } from '../logic/supposition.js';
import { isBox } from '../logic/values.js';
import type { Source } from '../source.js';
import type { Program } from '../syntax/parse.js';
import type { Span } from '../syntax/tree.js';
import { meansQuitting } from '../words.js';
import { checklistOf, examine, type Names } from './checklist.js';
import { arrivalFaults, emptyInputFaults, getFaults } from './crashes.js';
import { editDescriber } from './edits.js';
import {
  deadPickupFaults,
  misnamedItemFaults,
  missingGetFaults,
  placeholderFaults,
  uncheckedFaults,
} from './item-faults.js';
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
    ...(report.faults.some(({ code }) => code === 'item-cannot-be-typed') ? [] : deadPickupFaults(layout, source)),
    ...emptyInputFaults(layout, source),
    ...arrivalFaults(layout, rules, source),
    ...getFaults(layout, source),
    ...misnamedItemFaults(layout, source),
    ...missingGetFaults(layout, source),
    ...placeholders,
    ...uncheckedFaults(layout, source),
    ...silences,
  ];
  const { villain, needed, win } = (rules.victory ? withGuesses : withoutVictory)(
    layout,
    rules,
    summary,
    program,
    source,
  );
  const [asItem] = villain ? layout.written(villain.value) : [];
  const names = {
    map: (game.table?.box && source.nameGivenTo(game.table.box.at)) ?? 'rooms',
    room: /^([\w.]+) *=/.exec(source.quote(game.room.at))?.[1] ?? 'current_room',
    bag: (collector && source.nameGivenTo(collector.bag.at)) ?? 'inventory',
  };
  return {
    rooms: report.rooms,
    mapIsComplete: doubts.length === 0,
    start: { value: game.start, at: source.position(game.room.at), sure: true },
    ...(villain && { villain }),
    ...(asItem && { villainAsItem: { name: asItem.name, at: source.position(asItem.at) } }),
    ...(needed && { needed }),
    ...(win && { win }),
    ...(rules.losingResets && { losingResets: true }),
    faults: win?.value.kind === 'never' ? [...faults, noWinFault(layout, villain?.value, names, source)] : faults,
    checklist: checklistOf(findings, names, source),
    doubts,
    describeEdit: editDescriber(layout.survey.all(), game.table, source),
  };
}

/** A game with no win, and the lines that would give it one. */
function noWinFault({ game, holdings }: Layout, villain: string | undefined, names: Names, source: Source): DraftFault {
  const room = villain ?? [...(game.table?.rooms.keys() ?? [])].findLast((name) => !meansQuitting(name)) ?? game.start;
  const isThere = `${names.room} == ${isBox(game.room.read(AT_START)) ? `${names.map}[${source.literal(room)}]` : source.literal(room)}`;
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

/** Before a count is called too high: the code that might supply items in ways that the map does not show. */
function otherSourcesOfItems({ game, collector, holdings }: Layout, hasPlaceholder: boolean): Span[] {
  if (!collector) return [game.inquiry.turn.at];
  const seen = new Set([...collector.witnessed].map(({ at }) => at.from));
  const isLeaky = hasPlaceholder || collector.unchecked !== undefined;
  const unexplained = collector.bag.pickups.map(({ step }) => step).filter(({ at }) => isLeaky || !seen.has(at.from));
  const pickups = holdings.items.map(({ from, answers }) => game.inquiry.outcome(game.stateIn(from), answers));
  const restocks = game.inquiry.turn.writes.filter((step) => {
    const [key, value] = step.args;
    const isOfItems = key?.kind === 'constant' && collector.fields.has(String(key.value));
    return (
      step.method === 'store' && isOfItems && value?.kind === 'constant' && !pickups.some((one) => one.happens(step))
    );
  });
  return [...unexplained, ...restocks].map(({ at }) => at);
}

/** A win was reached. Where the reading is in doubt anyway, a villain or a count that it did not meet is guessed. */
function withGuesses(layout: Layout, rules: Rules, summary: Summary, program: Program, source: Source): Rules {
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
function withoutVictory(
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
