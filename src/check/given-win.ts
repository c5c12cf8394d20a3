/** Plays a walkthrough that the author gives, and turns it into actions that the proof can take as evidence. */
import { actionsIn } from '../engine/actions.js';
import type { GameEvent, RequestEvent } from '../engine/events.js';
import type { Action, Game } from '../engine/game.js';
import { actionsOnAll, sceneOf } from '../engine/moment.js';
import { putSave } from '../engine/save.js';
import { type Moment, Session } from '../engine/session.js';
import { step } from '../engine/step.js';
import { arrayStore, ROOM_SLOT } from '../engine/store.js';
import { inputError } from '../world/source.js';
import { wordsIn } from './play-out.js';
import type { Trace } from './search.js';

/** A walkthrough does not say where it starts, so it is tried from so many of a game's starts. */
const MOST_STARTS = 100;

const TROUBLES: Partial<Record<GameEvent['kind'], string>> = {
  refused: 'is refused',
  'not-understood': 'is not understood',
};

/** By state: the moments before and after the line that first led to it. The start has none. */
type Arrivals = Map<string, readonly [from: Moment, to: Moment] | undefined>;

/**
 * The play that some lines make, without the detours that came back to a state, as `undo`, `restart` and `load` do.
 * Throws an `InputError` unless they win from one of the starts.
 */
export function givenWin(game: Game, lines: readonly string[]): Trace {
  let furthest = { turns: -1, trouble: '' };
  for (const [origin, start] of [...new Set(game.world.starts)].slice(0, MOST_STARTS).entries()) {
    const session = new Session(game.world, { start });
    const arrivals: Arrivals = new Map([[session.now.values.join(), undefined]]);
    const saves = new Map<string, string>();
    let [slip, end] = ['', ''];
    for (const [at, line] of lines.entries()) {
      const from = session.now;
      const events = session.send(line);
      for (const event of events) if (event.kind === 'request') saveOrLoad(session, saves, event);
      const { now } = session;
      if (now.ending === 'won') return { origin, actions: actionsUpTo(game, arrivals, [from, now]) };
      if (!now.ending && !arrivals.has(now.values.join())) arrivals.set(now.values.join(), [from, now]);
      const what = from.ending ? undefined : events.map(({ kind }) => TROUBLES[kind]).find(Boolean);
      if (what) slip ||= `command ${at + 1}, "${line}", ${what}`;
      end = now.ending ? end || `command ${at + 1}, "${line}", loses the game` : '';
    }
    const trouble = [slip, end].filter(Boolean).join('; ') || 'the game goes on after its last command';
    if (session.now.turns > furthest.turns) furthest = { turns: session.now.turns, trouble };
  }
  throw inputError(`the walkthrough does not win: ${furthest.trouble}`, 'mend the walkthrough, or leave it out');
}

/** Like a transcript, a walkthrough can load only what it has saved itself. */
function saveOrLoad(session: Session, saves: Map<string, string>, { command, argument }: RequestEvent): void {
  const name = argument.replace(/^["']|["']$/g, '').toLowerCase() || 'default';
  const saved = saves.get(name);
  if (command === 'save' && !session.now.ending) putSave(saves, name, session.save());
  if (command === 'load' && saved !== undefined) session.load(saved);
}

function actionsUpTo(game: Game, arrivals: Arrivals, last: readonly [Moment, Moment]): Action[] {
  const turns: (readonly Action[])[] = [];
  for (let pair: typeof last | undefined = last; pair; pair = arrivals.get(pair[0].values.join()))
    turns.push(between(game, ...pair));
  return turns.reverse().flat();
}

/** Actions that do what one line did. It may have said "it", "again" or "all", which stops at a move or an ending. */
function between(game: Game, from: Moment, to: Moment): readonly Action[] {
  const doesTheSame = (actions: readonly Action[]): boolean => {
    const values = [...from.values];
    const outcomes = actions.map((action) => step(game, arrayStore(values), action));
    return outcomes.at(-1) === (to.ending ?? 'turn') && values.every((value, slot) => value === to.values[slot]);
  };
  const isTheOne = (action: Action): boolean => doesTheSame([action]) && !!wordsIn(game, from.values, action);
  const actions = actionsIn(game, from.values[ROOM_SLOT] as number);
  const single = actions.find((action) => action.text === to.command && isTheOne(action)) ?? actions.find(isTheOne);
  if (single) return [single];
  const lists = (['get', 'drop'] as const).map((verb) => actionsOnAll(sceneOf(game, from), verb));
  return lists.flatMap((list) => list.map((_, at) => list.slice(0, at + 1))).find(doesTheSame) ?? [];
}
