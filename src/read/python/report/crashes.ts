/** The commands and the rooms that make a game crash. */
import type { DraftFault } from '../../../world/draft.js';
import { listOf } from '../../../world/text.js';
import { answersFor, itemSpellings } from '../game/commands.js';
import type { Answers } from '../game/inquiry.js';
import type { Layout } from '../game/layout.js';
import type { Rules } from '../game/rules.js';
import { crashIn } from '../game/scenes.js';
import { AT_START, type State } from '../logic/supposition.js';
import { type Crash, textOf } from '../logic/values.js';
import type { Source } from '../source.js';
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
  const report = (crash: Crash, when: string, room: string, isInTheWay: boolean): void => {
    // A missing key is plain to see in the map. Any other crash rests on more of the reading, so it is not a verdict.
    const blocksEveryWin = isInTheWay && crash.error === 'KeyError';
    if (isInTheWay && !blocksEveryWin) layout.doubts.push(crash.at);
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
