/** The draft of a game whose logic was followed. */
import type { Draft } from '../../../world/draft.js';
import type { Game } from '../game/game.js';
import { Layout } from '../game/layout.js';
import { readRules } from '../game/rules.js';
import { withGuesses, withoutVictory } from '../guess/rules.js';
import { Surface } from '../guess/surface.js';
import type { Summary } from '../logic/summary.js';
import type { Source } from '../source.js';
import type { Program } from '../syntax/parse.js';
import type { Span } from '../syntax/tree.js';
import { checklistOf, examine } from './checklist.js';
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
import { forestalledWinFaults, noWinFault } from './win-faults.js';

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
  const isAccountedFor = doubts.length === 0 && program.unread.length === 0;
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
  if (win?.value.kind === 'never') faults.push(noWinFault(layout, villain?.value, names, source));
  else if (isAccountedFor && !rules.victory)
    faults.push(...forestalledWinFaults(layout, rules, new Surface(program.body, source), source));
  return {
    rooms: report.rooms,
    mapIsComplete: doubts.length === 0,
    start: { value: game.start, at: source.position(game.room.at), sure: true },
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
