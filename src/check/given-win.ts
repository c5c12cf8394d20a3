/** Plays a walkthrough that the author gives, and turns it into actions that the proof can take as evidence. */
import { actionsIn } from '../engine/actions.js';
import type { GameEvent } from '../engine/events.js';
import type { Action, Game } from '../engine/game.js';
import { actionsOnAll, sceneOf } from '../engine/moment.js';
import { type Moment, Session } from '../engine/session.js';
import { step } from '../engine/step.js';
import { arrayStore, ROOM_SLOT } from '../engine/store.js';
import { inputError } from '../world/source.js';
import type { Trace } from './search.js';

/** A walkthrough does not say where it starts, so it is tried from so many of a game's starts. */
const MOST_STARTS = 100;

const TROUBLES: Partial<Record<GameEvent['kind'], string>> = {
  refused: 'is refused',
  'not-understood': 'is not understood',
};

/** The play that some lines make. Throws an `InputError` unless they win from one of the starts. */
export function givenWin(game: Game, lines: readonly string[]): Trace {
  let furthest = { turns: -1, trouble: '' };
  for (const [origin, start] of [...new Set(game.world.starts)].slice(0, MOST_STARTS).entries()) {
    const session = new Session(game.world, { start });
    const moments = [session.now];
    let trouble: string | undefined;
    for (const [at, line] of lines.entries()) {
      if (session.now.ending === 'won') break;
      const events = session.send(line);
      while (moments.length > 1 && (moments.at(-1) as Moment).turns >= session.now.turns) moments.pop();
      if (session.now.turns > 0) moments.push(session.now);
      const what =
        session.now.ending === 'lost' ? 'loses the game' : events.map(({ kind }) => TROUBLES[kind]).find(Boolean);
      if (what) trouble ??= `command ${at + 1}, "${line}", ${what}`;
    }
    const { ending, turns } = session.now;
    if (ending === 'won')
      return { origin, actions: moments.slice(1).flatMap((to, at) => between(game, moments[at] as Moment, to)) };
    if (turns > furthest.turns) furthest = { turns, trouble: trouble ?? 'the game goes on after its last command' };
  }
  throw inputError(`the walkthrough does not win: ${furthest.trouble}`, 'mend the walkthrough, or leave it out');
}

/** Actions that do what one line did. It may have said "it", "again" or "all". */
function between(game: Game, from: Moment, to: Moment): readonly Action[] {
  const scene = sceneOf(game, from);
  const singles = actionsIn(game, from.values[ROOM_SLOT] as number).map((action) => [action]);
  const doesTheSame = (actions: readonly Action[]): boolean => {
    const values = [...from.values];
    const outcomes = actions.map((action) => step(game, arrayStore(values), action));
    return outcomes.includes(to.ending ?? 'turn') && values.every((value, slot) => value === to.values[slot]);
  };
  return [...singles, actionsOnAll(scene, 'get'), actionsOnAll(scene, 'drop')].find(doesTheSame) ?? [];
}
