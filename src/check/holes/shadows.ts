/**
 * Finds commands whose words do something else. The proof tries only what can be typed. Where that
 * may leave something out, the game is proved again as if every command had words, and what the two
 * proofs disagree on is put down to the commands that have none.
 */

import { actionsIn, actionsOf } from '../../engine/actions.js';
import { type Action, type Game, thingAt } from '../../engine/model.js';
import { exactReadings } from '../../engine/parse.js';
import { spellingsOf, usualWords } from '../../engine/spelling.js';
import { GO } from '../../engine/verbs/going.js';
import type { StateVector } from '../../proof/model.js';
import type { Thing } from '../../world/world.js';
import { hasLuck, plain } from '../luck/rolls.js';
import { playOne, roomIn, startOf, stateAfter, wordsIn } from '../play-out.js';
import type { Exploration, Trace } from '../search.js';
import type { Proof, Searcher } from '../searcher.js';
import type { Hole, HoleSubject } from './hole.js';

/** What takes a command's words, and what that costs. */
export interface Shadow {
  readonly command: string;
  /** The exit or the thing whose name it is, or a menu. Absent if the words are not read at all. */
  readonly takenBy: { readonly exit: string } | { readonly thing: Thing } | 'menu' | undefined;
  /** A win needs the command; or it can throw the win away, and "it" may still reach it; or only extras lie behind it. */
  readonly stake: 'win' | 'trap' | 'extras';
  /** Other words that do give the command. */
  readonly instead?: string;
}

type ShadowHole = Hole & Shadow;

/** So many states with no win left are looked into. Each costs a search. */
const MOST_SEARCHES = 20;

/** The holes, and a proof for the other finders, in which nothing is out of reach for want of words. */
export function findShadows(searcher: Searcher, typed: Proof): { holes: ShadowHole[]; forOthers: Proof } {
  const { game, origins, found } = typed;
  if (found.gaveUp || actionsOf(game).shadowable.size === 0) return { holes: [], forOthers: typed };
  const untyped = searcher.proveUntyped(game, origins);
  const holes = new Map<Action, ShadowHole>();
  const blame = (play: Trace, stake: Shadow['stake']): void => {
    const { action, subject } = firstShadowed(typed, play) ?? {};
    if (action && !holes.has(action)) holes.set(action, holeFor(game, action, stake, subject));
  };

  let searches = 0;
  searcher.map(playsWithNoWinLeft(found), (replay) => {
    const play = searches < MOST_SEARCHES && replay();
    const state = play && stateAfter(typed, play);
    if (!state || !untyped.canWinFrom(state)) return;
    const [{ walkthrough = [] } = {}] = searcher.proveUntyped(game, [state]).origins;
    blame({ ...play, actions: [...play.actions, ...walkthrough] }, 'win');
    searches++;
  });
  if (found.pointsOfNoReturn.length === 0 && !game.world.allow.includes('soft-lock')) {
    // A player can say "it" for a thing. A command that names none cannot be given at all.
    const namesThing = ({ things }: Action): boolean => things.length > 0;
    const byPronoun = [...untyped.shadowed].every(namesThing)
      ? untyped
      : searcher.proveUntyped(game, origins, namesThing);
    searcher.map([...byPronoun.pointsOfNoReturn, ...byPronoun.gambles], ({ replay }) => {
      const play = replay();
      if (play) blame(play, 'trap');
    });
  }
  const isLess = (['roomsEntered', 'thingsGained', 'rulesRun'] as const).some(
    (key) => found[key].size < untyped[key].size,
  );
  if (holes.size === 0 && isLess)
    for (const action of untyped.shadowed) holes.set(action, holeFor(game, action, 'extras'));
  const { roomsEntered, thingsGained, rulesRun, gaveUp } = untyped;
  const reach = gaveUp ? { gaveUp } : { roomsEntered, thingsGained, rulesRun };
  return { holes: [...holes.values()], forOthers: { ...typed, found: { ...found, ...reach } } };
}

/** The commands that other words give, but whose usual ones an exit or a name has taken. */
export function roundaboutHoles(searcher: Searcher, { game, found }: Proof): Hole[] {
  const seen = new Set<Action>();
  const holesIn = (room: number): Hole[] =>
    actionsIn(game, room).flatMap((action) => {
      if (seen.has(action) || action.choices.length > 0) return [];
      seen.add(action);
      const [instead = action.text] = spellingsOf(game, action);
      const isTaken = instead !== action.text && !exactReadings(game, action.text).includes(action);
      const takenBy = isTaken ? rivalOf(game, action) : undefined;
      return takenBy ? [{ ...holeFor(game, action, 'extras'), command: action.text, takenBy, instead }] : [];
    });
  return searcher.map([...found.roomsEntered], holesIn).flat();
}

function playsWithNoWinLeft({ origins, pointsOfNoReturn, gambles }: Exploration): (() => Trace | undefined)[] {
  const lost = [...origins.keys()].filter((origin) => origins[origin]?.winnable === false);
  return [
    ...lost.map((origin) => () => ({ origin, actions: [] })),
    ...[...pointsOfNoReturn, ...gambles].map(({ replay }) => replay),
  ];
}

/** The first step of a play that has no words, unless other commands lead to the same dead end anyway. */
function firstShadowed(typed: Proof, play: Trace): { action: Action; subject: HoleSubject } | undefined {
  const { game, origins, found } = typed;
  const words: (string | undefined)[] = [];
  let state = origins[play.origin] as StateVector;
  for (const action of play.actions) {
    const [line, after] = [wordsIn(game, state, action), playOne(game, state, action)];
    if (line === undefined && (after.outcome !== 'turn' || found.canWinFrom(after.state) !== false)) {
      const replay = [...words, usualWords(game, plain(action))];
      // With luck, these words might not lead there.
      const shown = !hasLuck(game) &&
        replay.every((each) => each !== undefined) && { start: startOf(typed, play), replay };
      return { action: plain(action), subject: { room: roomIn(game, state), ...shown } };
    }
    words.push(line);
    state = after.state;
  }
  return undefined;
}

function holeFor(game: Game, action: Action, stake: Shadow['stake'], subject: HoleSubject = {}): ShadowHole {
  const command = usualWords(game, action);
  const rule = action.rules.find(({ wildcard }) => !wildcard);
  const at = rule?.at ?? game.world.things[action.things[0] ?? -1]?.at ?? subject.room?.at;
  return {
    code: 'command-shadowed',
    subject: { ...subject, ...(at && { at }) },
    cause: `shadowed ${command}`,
    isMinor: stake === 'extras',
    ...{ command, stake, takenBy: takerOf(game, action) },
  };
}

function takerOf(game: Game, action: Action): Shadow['takenBy'] {
  if (spellingsOf(game, action).length > 0) return game.world.menus.length > 0 ? 'menu' : undefined;
  return rivalOf(game, action);
}

function rivalOf(game: Game, action: Action): Shadow['takenBy'] {
  const rival = exactReadings(game, action.text).find((reading) => reading !== action);
  if (rival?.verb === GO) return { exit: game.lexicon.exits.get(String(rival.terms[1])) as string };
  const thing = rival?.things.find((each) => !action.things.includes(each));
  return thing === undefined ? undefined : { thing: thingAt(game, thing) };
}
