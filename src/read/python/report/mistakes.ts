/** Finds commands that a player could get wrong, so that the program's answer to them can be worked out. */
import { answersFor, directionSpellings } from '../game/commands.js';
import { type Answers, NONSENSE } from '../game/inquiry.js';
import type { Layout } from '../game/layout.js';
import type { State } from '../logic/supposition.js';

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
