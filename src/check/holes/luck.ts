/** What luck can do to a game: take the win away while play goes on, lose it for a careful player, or be needed. */
import type { Die } from '../../engine/dice.js';
import type { Action, Game } from '../../engine/game.js';
import { usualWords } from '../../engine/spelling.js';
import type { Gamble, StateVector } from '../../proof/model.js';
import type { Effect } from '../../world/rule.js';
import { allRules, branchesOf, flatEffects, isEnding } from '../../world/walk.js';
import type { Room } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { hasLuck, playAll } from '../luck/rolls.js';
import { replayOf } from '../luck/seeded.js';
import { roomIn, stateAfter } from '../play-out.js';
import type { Trace } from '../search.js';
import { LOSE, rewriteEffects } from '../survey.js';
import { thingById } from '../words.js';
import { blameFor } from './blame.js';
import { type Hole, isAllowed, type Part } from './hole.js';
import { lossOf } from './loss.js';

/** What was learnt of a game's luck. */
export interface Luck {
  readonly holes: readonly Hole[];
  /** Null if that is not known, and absent from a game in which luck decides nothing. */
  readonly needsLuck?: boolean | null;
}

/** To accept the bad luck of a die is to accept that good luck is needed. */
const MEANT: Part = { allow: ['needs-luck'] };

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
  const dice = risks?.needed ?? deadlyDiceNeeded(context);
  const needed = [...new Set(dice)].flatMap((die): Hole[] => {
    if (die === undefined) return [];
    const starts = origins.flatMap((state, origin) => (dice[origin] === die ? [roomIn(game, state)] : []));
    const { at, parts, ...about } = aboutDie(game, die);
    const isMeant = isAllowed({ code: 'bad-luck', parts }, game.world);
    const from = starts.length < origins.length && { starts };
    return [{ code: 'needs-luck', subject: { at }, parts: isMeant ? [MEANT] : parts, ...about, ...from }];
  });
  return { holes: [...bad, ...needed], needsLuck: needed.length > 0 || (risks ? false : null) };
}

/**
 * What can be shown of a game too large to weigh. A die is deadly if one of its branches is sure to lose, and a start
 * needs luck if it can be won, but not without rolling one. For each such start, this gives the first on its win.
 */
function deadlyDiceNeeded({ game, found, origins, searcher }: CheckContext): (number | undefined)[] {
  const decides = (effect: Effect): boolean =>
    isEnding(effect) || effect.kind === 'menu' || branchesOf(effect).length > 0;
  const isDeadly = (effect: Effect | undefined): boolean =>
    effect?.kind === 'chance' && effect.branches.some((branch) => branch.find(decides)?.kind === 'lose');
  const firsts = found.origins.map(({ walkthrough = [] }, origin) => {
    const turns = playAll(game, origins[origin] as StateVector, walkthrough);
    const rolled = turns.flatMap(({ action }) => action.luck?.rolls.map(([die]) => die) ?? []);
    return rolled.find((die) => isDeadly(game.dice[die]?.chance));
  });
  if (firsts.every((die) => die === undefined)) return firsts;
  searcher.allow('luck', 1);
  const careful = searcher.seekIfCheap('luck', () =>
    rewriteEffects(game.world, (each) => (isDeadly(each) ? LOSE : each)),
  );
  return firsts.map((die, origin) => (careful?.found.origins[origin]?.winnable === false ? die : undefined));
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
    leftBehind: (!isForced && loss?.leftBehind) || [],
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
