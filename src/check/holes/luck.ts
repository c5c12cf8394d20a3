/** What luck can do to a game: take the win away while play goes on, lose it for a careful player, or be needed. */
import type { Die } from '../../engine/dice.js';
import type { Action, Game } from '../../engine/game.js';
import { usualWords } from '../../engine/spelling.js';
import type { Gamble } from '../../proof/model.js';
import { allRules, flatEffects } from '../../world/walk.js';
import type { Room } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { hasLuck } from '../luck/rolls.js';
import { replayOf } from '../luck/seeded.js';
import { roomIn, stateAfter } from '../play-out.js';
import type { Trace } from '../search.js';
import { thingById } from '../words.js';
import { blameFor } from './blame.js';
import type { Hole, Part } from './hole.js';
import { lossOf } from './loss.js';

/** What was learnt of a game's luck. */
export interface Luck {
  readonly holes: readonly Hole[];
  /** Null if that is not known, and absent from a game in which luck decides nothing. */
  readonly needsLuck?: boolean | null;
}

/** A hole for each die that can do harm, and one for each on which a win hangs. */
export function findLuck(context: CheckContext): Luck {
  const { game, found, origins, searcher } = context;
  if (!hasLuck(game)) return { holes: [] };
  const risks = found.risks?.();
  const forced = risks?.forced ?? [];
  const avoidable = found.gambles.filter(
    ({ die }) => !forced.some((each) => each.die === die && each.outcome === 'turn'),
  );
  const bad = searcher.map([...forced, ...avoidable], (gamble) => badLuck(context, gamble, forced.includes(gamble)));
  const needed = [...new Set(risks?.needed)].flatMap((die): Hole[] => {
    if (die === undefined) return [];
    const starts = origins.flatMap((state, origin) => (risks?.needed[origin] === die ? [roomIn(game, state)] : []));
    const { at, ...about } = aboutDie(game, die);
    return [{ code: 'needs-luck', subject: { at }, ...about, ...(starts.length < origins.length && { starts }) }];
  });
  return { holes: [...bad, ...needed], needsLuck: risks ? needed.length > 0 : null };
}

function badLuck(
  context: CheckContext,
  { die, location, action, outcome, replay }: Gamble<Action>,
  isForced: boolean,
): Hole {
  const { game } = context;
  const { at, ...about } = aboutDie(game, die);
  const play = replay();
  const loss = play && outcome === 'turn' ? lossIn(context, play) : undefined;
  return {
    code: 'bad-luck',
    subject: { at, room: game.world.rooms[location] as Room, ...(play && replayOf(context, play, outcome)) },
    ...about,
    isMinor: outcome === 'lost',
    isForced,
    command: game.world.everyTurn.some((rule) => rule === about.parts[0]) ? undefined : usualWords(game, action),
    explanation: loss,
    endsIn: loss && roomIn(game, loss.after),
  };
}

function lossIn(context: CheckContext, play: Trace) {
  const before = stateAfter(context, play, -1);
  return lossOf(context, before, blameFor(context, before, play.actions.at(-1) as Action, []));
}

/** A die is allowed for by its rule or, where that has no `allow`, by the character that it belongs to. */
function aboutDie(game: Game, die: number) {
  const { chance } = game.dice[die] as Die;
  const placed = allRules(game.world).find(({ rule }) => flatEffects(rule.effects).includes(chance));
  const menu = game.world.menus.find(({ greeting }) => flatEffects(greeting).includes(chance));
  const character = placed?.on === 'defeat' ? placed.monster : menu && thingById(game, menu.character);
  const parts: (Part | undefined)[] = [placed?.rule, character];
  return {
    at: chance.at,
    cause: `luck ${chance.at ? JSON.stringify(chance.at) : die}`,
    parts,
    owner: character ?? ('rule' as const),
  };
}
