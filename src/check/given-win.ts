/** Plays a walkthrough that the author gives, and turns it into actions that the proof can take as evidence. */
import { actionsIn } from '../engine/actions.js';
import type { GameEvent, RequestEvent } from '../engine/events.js';
import type { Action, Game } from '../engine/game.js';
import { putSave } from '../engine/save.js';
import { type Moment, Session } from '../engine/session.js';
import { ROOM_SLOT } from '../engine/store.js';
import { inputError } from '../world/source.js';
import { hasLuck, playRolled } from './luck/rolls.js';
import { sameAction, wordsIn } from './play-out.js';
import type { Trace } from './search.js';

/** A walkthrough does not say where it starts, so it is tried from so many of a game's starts. */
const MOST_STARTS = 100;

const TROUBLES: Partial<Record<GameEvent['kind'], string>> = {
  refused: 'is refused',
  'not-understood': 'is not understood',
};

/** A command, as the moment before it and the actions that it came to. */
type Leg = readonly [from: Moment, actions: readonly Action[]];

/** By state: the command that first led to it. The start has none. */
type Arrivals = Map<string, Leg | undefined>;

/**
 * The play that some lines make, without the detours that came back to a state, as `undo`, `restart` and `load` do.
 * Throws an `InputError` unless they win from one of the starts.
 */
export function givenWin(game: Game, lines: readonly string[], seed = 0): Trace {
  let furthest = { turns: -1, trouble: '' };
  for (const [origin, start] of [...new Set(game.world.starts)].slice(0, MOST_STARTS).entries()) {
    const acted: Action[] = [];
    const session = new Session(game.world, { start, seed, acted: (action) => acted.push(action) });
    const arrivals: Arrivals = new Map([[keyOf(game, session.now), undefined]]);
    const saves = new Map<string, string>();
    let [slip, end] = ['', ''];
    for (const [at, line] of commandsOf(session, lines)) {
      const from = session.now;
      const events = session.send(line);
      for (const event of events) if (event.kind === 'request') saveOrLoad(session, saves, event);
      const { now } = session;
      const leg: Leg = [from, acted.splice(0)];
      if (now.ending === 'won') return { origin, actions: actionsUpTo(game, arrivals, leg) };
      if (!now.ending && !arrivals.has(keyOf(game, now))) arrivals.set(keyOf(game, now), leg);
      const what = from.ending ? undefined : events.map(({ kind }) => TROUBLES[kind]).find(Boolean);
      if (what) slip ||= `command ${at + 1}, "${line}", ${what}`;
      end = now.ending ? end || `command ${at + 1}, "${line}", loses the game` : '';
    }
    const trouble = [slip, end].filter(Boolean).join('; ') || 'the game goes on after its last command';
    if (session.now.turns > furthest.turns) furthest = { turns: session.now.turns, trouble };
  }
  const [how, remedy] = hasLuck(game) ? [` with seed ${seed}`, 'give the --seed that it was played with, '] : ['', ''];
  throw inputError(
    `the walkthrough does not win${how}: ${furthest.trouble}`,
    `${remedy}mend the walkthrough, or leave it out`,
  );
}

/** Each turn has its own luck, so where that counts, a play that comes back to a state has made no detour. */
function keyOf(game: Game, { values, turns }: Moment): string {
  return `${values} ${hasLuck(game) && turns}`;
}

/** Each command of some lines, with the index of its line. */
function* commandsOf(session: Session, lines: readonly string[]): Iterable<[number, string]> {
  for (const [at, line] of lines.entries()) for (const command of session.commandsIn(line)) yield [at, command];
}

/** Like a transcript, a walkthrough can load only what it has saved itself. */
function saveOrLoad(session: Session, saves: Map<string, string>, { command, argument }: RequestEvent): void {
  const name = argument.replace(/^["']|["']$/g, '').toLowerCase() || 'default';
  const saved = saves.get(name);
  if (command === 'save' && !session.now.ending) putSave(saves, name, session.save());
  if (command === 'load' && saved !== undefined) session.load(saved);
}

function actionsUpTo(game: Game, arrivals: Arrivals, last: Leg): Action[] {
  const turns: (readonly Action[])[] = [];
  for (let leg: Leg | undefined = last; leg; leg = arrivals.get(keyOf(game, leg[0]))) turns.push(asListed(game, leg));
  return turns.reverse().flat();
}

/** For each action that a session played, one that the proof lists and that does the same. */
function asListed(game: Game, [from, actions]: Leg): Action[] {
  let { values } = from;
  return actions.flatMap((own, at) => {
    const played = sameAction(game, own) as Action;
    const [before, fortune] = [values, { seed: from.seed ?? 0, turns: from.turns + at }];
    const turn = playRolled(game, before, played, fortune);
    values = turn.state;
    const doesTheSame = (action: Action): boolean => {
      const { outcome, state } = playRolled(game, before, action, fortune);
      return outcome === turn.outcome && `${state}` === `${values}` && !!wordsIn(game, before, action);
    };
    const listed = actionsIn(game, before[ROOM_SLOT] as number);
    const same = [...listed.filter((action) => action === played), ...listed].find(doesTheSame);
    if (same) return playRolled(game, before, same, fortune).action;
    // A turn that does nothing still moves the luck on.
    return listed.includes(played) || hasLuck(game) ? turn.action : [];
  });
}
