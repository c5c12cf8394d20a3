/** Looks for an ending that walking about and collecting never reaches, before a game is said to have no win. */
import { AT_START, type State } from '../logic/supposition.js';
import { type Step, termsWithin } from '../logic/terms.js';
import type { Span } from '../syntax/tree.js';
import type { Layout } from './layout.js';
import { saidIn } from './scenes.js';

const MOST_PLACES = 12;
const MOST_MESSAGES = 40;

/** Code that may end the game in a way that was not followed: by dice, a flag, the inventory or a special command. */
export function hiddenEnding(layout: Layout): Span | undefined {
  return byChance(layout) ?? byInventory(layout) ?? byFlag(layout) ?? byCommand(layout);
}

/** Whether the end of the game may hang on more than where the player is and what is held. */
export function endsOtherwise(layout: Layout): boolean {
  return (byChance(layout) ?? byFlag(layout) ?? byCommand(layout)) !== undefined;
}

function byChance(layout: Layout): Span | undefined {
  const { game, scenes, holdings } = layout;
  const mayEndIn = (room: string): boolean => scenes.arrival(room, holdings.all).outcomes.some((one) => one.mayEnd());
  return layout.rooms().some(mayEndIn) ? game.inquiry.turn.at : undefined;
}

/** A test of the inventory on which the end of the game depends, other than "is this item taken already?". */
function byInventory({ game: { inquiry }, collector }: Layout): Span | undefined {
  const bags = new Set(
    collector?.bag.pickups.flatMap(({ step }) => (step.kind === 'write' ? (inquiry.boxOf(step.target) ?? []) : [])),
  );
  for (const term of termsWithin([inquiry.turn.goesOn])) {
    if (term.kind !== 'operation' || term.isTyped) continue;
    const isAboutThisItem = term.operator.endsWith('in') && term.parts[0]?.kind !== 'constant';
    if (!isAboutThisItem && term.parts.some((part) => [...bags].some((bag) => bag === inquiry.atStart.value(part))))
      return term.at;
  }
  return undefined;
}

/** A variable that, set otherwise, changes what some room says. One that ends the game at once only marks the end. */
function byFlag(layout: Layout): Span | undefined {
  const { game, scenes, holdings } = layout;
  const heard = (room: string, state: State): Set<Step> => new Set(saidIn(scenes.arrival(room, state)).keys());
  for (const place of game.places.filter((one) => one !== game.room).slice(0, MOST_PLACES)) {
    const value = place.read(AT_START);
    if (typeof value !== 'boolean' && typeof value !== 'number') continue;
    const changed = place.with(holdings.all, typeof value === 'boolean' ? !value : value + 1000);
    if (typeof value === 'boolean' && game.inquiry.outcome(game.stateIn(game.start, changed)).ends()) continue;
    for (const room of layout.rooms()) {
      const usual = heard(room, holdings.all);
      const news = scenes.arrival(room, changed).ends && [...heard(room, changed)].find((step) => !usual.has(step));
      if (news) return news.at;
    }
  }
  return undefined;
}

/** A command, such as "escape", that ends the game in some rooms and not in others. */
function byCommand(layout: Layout): Span | undefined {
  const { game, holdings, scenes } = layout;
  const { inquiry, commands } = game;
  const rooms = layout.rooms().filter((room) => !layout.isDeadly(room));
  const known = new Set(layout.rooms().flatMap((room) => [...saidIn(scenes.arrival(room, AT_START)).keys()]));
  const says = inquiry.steps('say').filter((step) => !known.has(step));
  const possible = new Map(
    rooms.map((room) => [room, new Set(inquiry.possible(says, game.stateIn(room, holdings.all)))]),
  );
  const local = says.filter((step) => rooms.some((room) => !possible.get(room)?.has(step)));
  for (const step of local.slice(0, MOST_MESSAGES)) {
    const room = rooms.find((name) => possible.get(name)?.has(step));
    if (room === undefined) continue;
    const state = game.stateIn(room, holdings.all);
    const recipe = commands.solve({
      step,
      state,
      spellings: [],
      stake: 'guess',
      mustName: false,
      value: step.guard,
      accepts: () => true,
    });
    if (typeof recipe !== 'string' && inquiry.outcome(state, recipe.fixed).ends()) return step.at;
  }
  return undefined;
}
