/** The faults in how a game answers commands: crashes, placeholders that can be collected, and silence. */
import type { DraftFault } from '../../../world/draft.js';
import { listOf } from '../../../world/text.js';
import { answersFor, directionSpellings, itemSpellings, type Recipe } from '../game/commands.js';
import { type Answers, NONSENSE } from '../game/inquiry.js';
import type { Layout } from '../game/layout.js';
import type { Rules } from '../game/rules.js';
import { crashIn } from '../game/scenes.js';
import { AT_START, type State } from '../logic/supposition.js';
import { type Crash, textOf } from '../logic/values.js';
import type { Source } from '../source.js';
import { isPlaceholder } from '../words.js';
import { fault } from './fault.js';

/** A crash, and the rooms in which it happens. */
interface Sighting {
  readonly crash: Crash;
  readonly rooms: string[];
}

const MOST_ROOMS_NAMED = 3;

/** Crashes on a command with too few words. */
export function emptyInputFaults({ game, collector }: Layout, source: Source): DraftFault[] {
  const found = new Map<number, DraftFault>();
  const rooms = [game.start, ...(collector?.items.slice(0, 1).map(({ from }) => from) ?? [])];
  for (const { fixed, slot } of [...game.moveRecipes.slice(0, 2), ...(collector?.recipes.slice(0, 2) ?? [])]) {
    if (!slot) continue;
    for (const typed of ['', slot.prefix.trim(), 'help']) {
      const answers = new Map(fixed).set(slot.input, typed);
      const crash = rooms
        .map((room) => game.inquiry.outcome(game.stateIn(room), answers).crash())
        .find(isForWantOfWords);
      if (!crash || found.has(source.line(crash.at))) continue;
      const [, row, place] = /^(.+)\[(-?\d+)\]$/.exec(source.quote(crash.at)) ?? [];
      const wanted = Math.max(1, Number(place) + 1);
      const test = row ? `if len(${row}) < ${wanted}:` : undefined;
      found.set(
        source.line(crash.at),
        fault(source, 'crash-on-empty-input', crash.at, {
          message: `the game crashes if the player ${typed ? `types just "${typed}"` : 'only presses Enter'}`,
          label: `${crash.error}: there are too few words`,
          fix: test
            ? `test "${test}" before this, and answer with a message instead`
            : 'keep the words in one list, and test its len() before you take them out',
          why: 'split() gives one piece for each word typed, so a short command has no piece at this place.',
        }),
      );
    }
  }
  return [...found.values()];
}

function isForWantOfWords(crash: Crash | undefined): boolean {
  return crash?.error === 'IndexError' || (crash?.error === 'ValueError' && typeof crash.key === 'number');
}

/** Crashes on asking for an item where there is none, or none any more. */
export function getFaults(layout: Layout, source: Source): DraftFault[] {
  const { game, collector, holdings } = layout;
  const [sample] = holdings.items;
  const [recipe] = collector?.recipes ?? [];
  if (!sample || !recipe) return [];
  const sightings = new Map<number, Sighting>();
  const note = (where: string, state: State, answers: Answers): void => {
    const crash = game.inquiry.outcome(state, answers).crash();
    if (!crash || game.inquiry.outcome(state).crash()?.at === crash.at) return;
    const sighting = sightings.get(source.line(crash.at)) ?? { crash, rooms: [] };
    sightings.set(source.line(crash.at), sighting);
    if (!sighting.rooms.includes(where)) sighting.rooms.push(where);
  };
  const asking = answersFor(recipe, itemSpellings(sample.name));
  const stocked = new Set(holdings.items.map(({ room }) => room));
  for (const room of game.table?.rooms.keys() ?? []) {
    if (!stocked.has(room) && !layout.isDeadly(room)) note(`in ${room}`, game.stateIn(room), asking);
  }
  for (const { from, answers, name, room } of holdings.items.filter((item) => item.from === item.room).slice(0, 2)) {
    const outcome = game.inquiry.outcome(game.stateIn(from), answers);
    note(`in ${room}`, game.stateIn(from), answers);
    if (!outcome.ends() && name === sample.name) note('in a room whose item is already taken', outcome.next(), answers);
  }
  return [...sightings.values()].map(({ crash, rooms }) =>
    fault(source, 'crash-on-get', crash.at, {
      message: `the game crashes if the player asks for an item ${listOf(rooms.slice(0, MOST_ROOMS_NAMED), 'or')}`,
      ...lookupAdvice(crash, source),
    }),
  );
}

/** Crashes that need no wrong command: on coming into a room, or just after a pickup. */
export function arrivalFaults(layout: Layout, { villain, victory }: Rules, source: Source): DraftFault[] {
  const { game, scenes, holdings } = layout;
  const found = new Map<number, DraftFault>();
  const report = (crash: Crash, when: string, room: string, blocksEveryWin: boolean): void => {
    if (found.has(crash.at.from) && !blocksEveryWin) return;
    const details = { message: `the game crashes ${when}`, ...lookupAdvice(crash, source), room };
    found.set(
      crash.at.from,
      fault(
        source,
        'crash-on-get',
        crash.at,
        blocksEveryWin ? { ...details, severity: 'error', blocksEveryWin } : details,
      ),
    );
  };
  const isSure = layout.doubts.length === 0 && victory?.sure === true;
  const needsAll = victory?.count === holdings.items.length;
  for (const room of layout.rooms().filter((name) => game.table?.rooms.has(name) || name === villain?.value)) {
    const isWin = room === victory?.room;
    const crash = crashIn(isWin ? victory.scene : scenes.arrival(room, AT_START));
    if (!crash) continue;
    const spoilsWin = isWin && victory.step !== undefined && !crash.follows(victory.step);
    const isOnTheWay = room === game.start || (needsAll && holdings.items.some((item) => item.room === room));
    report(
      crash,
      room === game.start ? 'as it starts' : `when the player comes into ${room}`,
      room,
      isSure && (spoilsWin || isOnTheWay),
    );
    if (!isWin && room !== villain?.value && !(isSure && isOnTheWay)) layout.doubts.push(crash.at);
  }
  const onReturn = holdings.items.length > 0 ? crashIn(scenes.arrival(game.start, holdings.count(1))) : undefined;
  if (onReturn) report(onReturn, `when the player comes back to ${game.start}`, game.start, false);
  for (const { from, answers, room, name } of holdings.items.slice(0, 1)) {
    const crash = crashIn(scenes.after(game.stateIn(from), answers, room));
    if (crash)
      report(crash, `once the player has taken ${name}`, room, isSure && (victory?.count ?? 0) > 1 && needsAll);
  }
  return [...found.values()];
}

function lookupAdvice({ error, key, at }: Crash, source: Source): Pick<DraftFault, 'label' | 'fix' | 'why'> {
  const [, base, written] = /^(.+)\[([^[\]]+)\]$/.exec(source.quote(at).replace(/^del /, '')) ?? [];
  if (error !== 'KeyError') {
    return {
      label: `${error}: there is nothing here to look at`,
      fix: 'test that the room has an item before this line',
      why: 'None and an empty list have nothing inside them, and looking there stops the program.',
    };
  }
  return {
    label: `KeyError: ${source.literal(textOf(key ?? null) ?? '')}`,
    fix: base ? `test "${written} in ${base}" first` : 'test with "in" that the key is there first',
    why: 'Asking a dict for a key that it does not have stops the program.',
  };
}

/** A text such as "none" that goes into the inventory like an item. */
export function placeholderFaults({ game, collector, holdings }: Layout, source: Source): DraftFault[] {
  const [sample] = holdings.items;
  if (!collector || !sample) return [];
  const emptied = game.inquiry.outcome(game.stateIn(sample.from), sample.answers).next();
  const leftBehind =
    sample.candidate && emptied.boxes.get(sample.candidate.holder)?.get(sample.candidate.entry.key)?.value;
  const left =
    leftBehind === undefined || leftBehind === sample.candidate?.entry.value ? undefined : textOf(leftBehind);
  const [written] = collector.placeholders;
  const takesLeft = (recipe: Recipe): boolean =>
    collector
      .gains(emptied, answersFor(recipe, itemSpellings(left ?? '')))
      .some((value) => isPlaceholder(textOf(value) ?? 'x') || value === left);
  const name =
    written?.name ?? (left !== undefined && collector.recipes.slice(0, 1).some(takesLeft) ? left : undefined);
  if (name === undefined) return [];
  const literal = source.literal(name, written?.at);
  return [
    fault(source, 'placeholder-item', written?.at ?? sample.step.at, {
      message: `${name ? literal : 'the empty text'} only marks that a room has no item, but it can be collected, and counts`,
      fix: `before line ${source.line((written ?? sample).step.at)}, test that the room's item is not ${literal}`,
      why: 'To Python a placeholder is a value like any other, so the inventory grows by one.',
      ...(written && { room: written.room }),
    }),
  ];
}

/** A pickup that no command was found to reach, in any room. */
export function deadPickupFaults(layout: Layout, source: Source): DraftFault[] {
  const { collector, game } = layout;
  const room = layout.rooms().find((name) => !layout.isDeadly(name) && layout.uncollected(name).length > 0);
  const [item] = room === undefined ? [] : layout.uncollected(room);
  const step = collector?.bag.pickups[0]?.step;
  if (!collector || !step || !item || room === undefined || collector.items.length > 0) return [];
  if (collector.solve(game.stateIn(room), item.name, 'finding') !== 'none') return [];
  return [
    fault(source, 'item-cannot-be-typed', step.testAt ?? step.at, {
      severity: 'warning',
      message: `can any item be collected? I found no command that gets ${item.name} past this test`,
      fix: 'print both sides of the test just before it, and see where they differ',
      why: 'Two texts are equal only if every character is, capitals and spaces included.',
    }),
  ];
}

/** Items that are collected only by some other words than their names, in a game that otherwise asks for names. */
export function misnamedItemFaults({ game, collector, holdings }: Layout, source: Source): DraftFault[] {
  const isNamedBy = (answers: Answers, name: string): boolean =>
    [...answers.values()].some((typed) => typed.toLowerCase().includes(name.toLowerCase()));
  const recipe = collector?.recipes.find(({ slot }) => slot);
  if (!collector || !recipe || !holdings.items.some(({ answers, name }) => isNamedBy(answers, name))) return [];
  return holdings.items.flatMap(({ name, room, from, answers, at, candidate }) => {
    const collects = (spelling: number): boolean =>
      collector.gains(game.stateIn(room), answersFor(recipe, itemSpellings(name), spelling)).length > 0;
    const isAlike = recipe.slot && answers.has(recipe.slot.input) && from === room && candidate?.name === name;
    if (!isAlike || isNamedBy(answers, name) || [0, 1, 2, 3].some(collects)) return [];
    return fault(source, 'item-cannot-be-typed', at, {
      severity: 'warning',
      message: `typing the name of ${name} does not collect it, though "${[...answers.values()].at(-1)}" does`,
      fix: 'put .lower() on both sides where the whole name is compared with the command',
      why: 'A player will type the name as it is shown, so that is what the test has to accept.',
    });
  });
}

/** A pickup that takes whatever is typed. */
export function uncheckedFaults({ collector }: Layout, source: Source): DraftFault[] {
  if (!collector?.unchecked) return [];
  return [
    fault(source, 'item-not-checked', collector.unchecked.at, {
      message: 'whatever the player names goes into the inventory, whether or not it is in the room',
      fix: `before line ${source.line(collector.unchecked.at)}, test that the name is that of the room's item`,
      why: 'Without that test, the game can be won from the first room with made-up items.',
    }),
  ];
}

/** A command that is well formed and cannot be carried out, and the state in which to give it. */
export interface Mistake {
  readonly state: State;
  readonly answers: Answers;
}

/** A direction in which some room has no exit. */
export function wrongDirection(layout: Layout): Mistake | undefined {
  const { game, survey } = layout;
  const [recipe] = game.moveRecipes;
  const known = new Map(survey.all().map(({ direction, written }) => [direction, written?.key]));
  for (const [room, ways] of survey.ways) {
    const missing = [...known].find(
      ([direction]) =>
        ![...ways, ...(game.table?.rooms.get(room)?.exits ?? [])].some((way) => way.direction === direction),
    );
    const isAsked = recipe && ways.some(({ answers }) => recipe.slot && answers?.has(recipe.slot.input));
    if (missing && isAsked && !layout.isDeadly(room)) {
      return { state: game.stateIn(room), answers: answersFor(recipe, directionSpellings(...missing)) };
    }
  }
  return undefined;
}

/** An item that is not in the room. Where the name makes no difference, it is one already taken. */
export function wrongItem({ game, collector, holdings }: Layout): Mistake | undefined {
  const item = holdings.items.find(({ from, room }) => from === room);
  const [recipe] = collector?.recipes ?? [];
  if (!item || !recipe) return undefined;
  const state = game.stateIn(item.from);
  const answers = answersFor(recipe, [NONSENSE.slice(0, 3)], 0);
  if (collector?.gains(state, answers).length === 0) return { state, answers };
  return { state: game.inquiry.outcome(state, item.answers).next(), answers: item.answers };
}
