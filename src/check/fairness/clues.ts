/**
 * Finds the commands that a player has no way to think of: those with a noun or a magic word that no
 * text shown before them contains. The game is then played without them, to see what depends on them.
 */
import { compileGame, type Game } from '../../engine/game.js';
import { usualWords } from '../../engine/spelling.js';
import { groupBy } from '../../world/lists.js';
import type { CommandRule } from '../../world/rule.js';
import { flatEffects } from '../../world/walk.js';
import type { World } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import type { Hole } from '../holes/hole.js';
import { replayOf } from '../luck/seeded.js';
import { Needs } from '../needs/needs.js';
import { playOne, roomIn, sameAction, startOf, stateAfter } from '../play-out.js';
import type { Trace } from '../search.js';
import type { Proof } from '../searcher.js';
import { looseWords, shownWords } from './texts.js';

/** A command of a rule, and the words of it that need a clue. */
export interface Secret {
  readonly rule: CommandRule;
  readonly command: string;
  readonly words: readonly string[];
}

/** One clue may lead to another. A longer trail than this is taken to reach every word that the game has a text for. */
const LONGEST_TRAIL = 12;

/** How many of the locks that only a secret undoes are traced. */
const MOST_RESCUES = 8;

/** The `unclued-command` or the `secret-rescue` holes of a game. */
export function secretHoles(context: CheckContext): Hole[] {
  const { game, found, searcher } = context;
  const wins = found.origins.flatMap(({ walkthrough }, origin) =>
    walkthrough ? [{ origin, actions: walkthrough }] : [],
  );
  if (wins.length === 0) return [];
  const { secrets, fair, mayWin } = withoutSecrets(context);
  // A rule that has a command with a clue, or that only talks, is no loss.
  const keys = secrets.filter(({ rule }) => isOnlyBySecret(game, fair, rule) && changesTheGame(rule));
  if (keys.length === 0) return [];
  const needed = (play: Trace): Secret[] => keys.filter(({ rule }) => rulesRunIn(context, play).has(rule));
  if (!mayWin) return uncluedHoles(context, needed(wins[0] as Trace), wins[0] as Trace);

  searcher.allow('fairness', 1);
  const proof = searcher.proveIfCheap('fairness', () => fair.world);
  if (!proof) return [];
  const lost = wins.find(({ origin }) => proof.found.origins[origin]?.winnable === false);
  return lost ? uncluedHoles(context, needed(lost), lost) : rescueHoles(context, proof, keys);
}

/** The game with only the commands that have clues, and whether the graph of needs sees a way to win that. */
function withoutSecrets({ game, origins, searcher }: CheckContext): { secrets: Secret[]; fair: Game; mayWin: boolean } {
  let secrets = game.world.rules.flatMap((rule) => rule.commands.flatMap((command) => secretIn(game, rule, command)));
  for (let round = 0; secrets.length > 0; round++) {
    const fair = compileGame(without(game.world, secrets));
    const needs = new Needs(fair, origins);
    const { rooms, things } = fair.world;
    const goals = new Map<object, { isMet: boolean }>([
      ...rooms.map((room) => [room, needs.visit(room)] as const),
      ...things.map((thing) => [thing, needs.meet(thing)] as const),
      ...[...needs.sources.rules.keys()].map((rule) => [rule, needs.run(rule)] as const),
    ]);
    const win = needs.win();
    needs.graph.settle();
    const isLast = round >= LONGEST_TRAIL || searcher.shouldStop();
    const sees = (part: object): boolean => isLast || goals.get(part)?.isMet === true;
    const isShown = shownWords(fair, { room: sees, thing: sees, rule: sees });
    const left = secrets.flatMap((secret) => {
      const words = secret.words.filter((word) => !isShown(word));
      return words.length > 0 ? [{ ...secret, words }] : [];
    });
    if (left.length === secrets.length) return { secrets: left, fair, mayWin: win.isMet };
    secrets = left;
  }
  return { secrets, fair: game, mayWin: true };
}

function secretIn({ lexicon }: Game, rule: CommandRule, command: string): Secret[] {
  const words = looseWords(lexicon, command);
  return words.length > 0 ? [{ rule, command, words }] : [];
}

/** Each rule stays, so that a state keeps its slots. */
function without(world: World, secrets: readonly Secret[]): World {
  const hidden = new Map(groupBy(secrets, ({ rule }) => rule).map((same) => [same[0].rule, same]));
  const rules = world.rules.map((rule) => {
    const commands = rule.commands.filter((command) => !hidden.get(rule)?.some((each) => each.command === command));
    return hidden.has(rule) ? { ...rule, commands } : rule;
  });
  return { ...world, rules };
}

function isOnlyBySecret({ world }: Game, fair: Game, rule: CommandRule): boolean {
  return fair.world.rules[world.rules.indexOf(rule)]?.commands.length === 0;
}

function changesTheGame({ once, effects }: CommandRule): boolean {
  return once === true || flatEffects(effects).some(({ kind }) => !['say', 'if', 'chance', 'lose'].includes(kind));
}

function rulesRunIn({ game, origins }: Proof, { origin, actions }: Trace): Set<unknown> {
  const rules = new Set<unknown>();
  actions.reduce(
    (state, action) => playOne(game, state, action, { ran: (rule) => rules.add(rule) }).state,
    origins[origin] ?? [],
  );
  return rules;
}

/** Told by the secrets that one win uses. Other wins may use others. */
function uncluedHoles(context: CheckContext, used: readonly Secret[], win: Trace): Hole[] {
  return groupBy(used, ({ rule }) => rule).map(([secret]) => {
    const subject = { at: secret.rule.at, start: startOf(context, win) };
    return { code: 'unclued-command', subject, parts: [secret.rule], cause: `clue ${secret.words}`, secret };
  });
}

/** The points of no return of a player who knows no secret, which are none for a player who does. */
function rescueHoles(context: CheckContext, fair: Proof, keys: readonly Secret[]): Hole[] {
  const { game, found, searcher } = context;
  const known = new Set(found.pointsOfNoReturn.map(({ room, action }) => `${room} ${action.text}`));
  const points = fair.found.pointsOfNoReturn.filter(({ room, action }) => !known.has(`${room} ${action.text}`));
  const firsts = groupBy(points, ({ action }) => action).map(([first]) => first);
  const holes = searcher.map(firsts.slice(0, MOST_RESCUES), ({ replay, action }): Hole[] => {
    const play = replay();
    const after = play && stateAfter(fair, play);
    if (!after || !found.canWinFrom(after) || !sameAction(game, action)) return [];
    const secrets = rescuers(context, after, keys);
    const [secret] = secrets;
    if (!secret) return [];
    const room = roomIn(game, stateAfter(fair, play, -1));
    const shown = replayOf({ ...fair, searcher }, play);
    const command = usualWords(fair.game, action);
    const parts = [...secrets.map(({ rule }) => rule), ...action.rules];
    const subject = { at: secret.rule.at, room, ...shown };
    return [{ code: 'secret-rescue', subject, parts, cause: `rescue ${secret.command}`, command, secrets }];
  });
  return holes.flat();
}

/** The secrets, one for each rule, that save the game from a state. */
function rescuers(
  { game, found, searcher }: CheckContext,
  state: readonly number[],
  keys: readonly Secret[],
): Secret[] {
  const live = groupBy(keys, ({ rule }) => rule).flatMap(([first]) => (found.rulesRun.has(first.rule) ? [first] : []));
  if (live.length < 2) return live;
  const proof = searcher.seekIfCheap('fairness', () => game.world, [state]);
  const actions = proof?.found.origins[0]?.walkthrough;
  const used = proof && actions && rulesRunIn(proof, { origin: 0, actions });
  return used ? live.filter(({ rule }) => used.has(rule)) : live;
}
