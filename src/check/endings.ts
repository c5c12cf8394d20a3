/** The ways in which a game ends: listing them for a report, and making one of them the only win. */
import { actionsIn } from '../engine/actions.js';
import type { Action } from '../engine/game.js';
import { type Finish, ROOM_SLOT } from '../engine/store.js';
import { type MarkListener, type Outcome, type SlotModel, type StateVector, slotModel } from '../proof/model.js';
import { groupBy } from '../world/lists.js';
import { nearest } from '../world/nearest.js';
import { type Effect, variantsOf } from '../world/rule.js';
import { byPlace, inputError, type Position } from '../world/source.js';
import { allEffects, copiesOf, flatEffects } from '../world/walk.js';
import type { World } from '../world/world.js';
import { hasLuck } from './luck/rolls.js';
import { seededWin, type Typed, typedPlay } from './luck/seeded.js';
import { playOne, sameAction, wordsIn } from './play-out.js';
import type { Trace } from './search.js';
import type { Proof, Searcher } from './searcher.js';
import { rewriteEffects } from './survey.js';
import { shortList } from './words.js';

/** One way in which a game ends. */
export interface Ending {
  /** In a game file, the author's name for it. */
  readonly name?: string;
  /** Of the message that tells it. Absent if it has none. */
  readonly line?: number;
  /** Set when that is not in the main file. */
  readonly file?: string;
  readonly text: string;
  readonly kind: 'win' | 'loss' | 'quit' | 'unclear';
  /** Null when the search could not finish. */
  readonly reachable: boolean | null;
  /** In a game file: commands that end the game this way, if they were found in time, and the room that they start in. */
  readonly commands?: readonly string[];
  readonly start?: string;
  /** The seed with which they do, if luck is involved. */
  readonly seed?: number;
}

/** How many slots may be copied in trying other commands along a walkthrough. */
const MOST_WORK = 20_000_000;

type EndingEffect = Extract<Finish, Effect>;

function endingsIn(world: World): EndingEffect[] {
  return allEffects(world).filter((effect): effect is EndingEffect => effect.kind === 'win' || effect.kind === 'lose');
}

/**
 * The world in which only the endings with this name, or else on this line, win. Every other one loses.
 * Throws an `InputError` if there is none.
 */
export function aimedAt(world: World, wanted: string | undefined): World {
  if (wanted === undefined) return world;
  const endings = endingsIn(world);
  const named = endings.filter(({ ending }) => ending === wanted);
  const meant = new Set<Effect>(named.length > 0 ? named : endings.filter(({ at }) => at && lineOf(at) === wanted));
  if (meant.size > 0) return wonBy(world, meant);
  const names = [...new Set(endings.flatMap(({ ending }) => ending ?? []))];
  const lines = [
    ...new Set(
      endings
        .flatMap(({ at }) => at ?? [])
        .sort(byPlace)
        .map(lineOf),
    ),
  ];
  const guess = nearest(wanted, names);
  const ways = [
    ...(names.length > 0
      ? [`use ${shortList(names, 'or')}`]
      : ['name one, as in "win: { say: Well done., ending: best }"']),
    ...(lines.length > 0 ? [`give the line of one: ${shortList(lines, 'or')}`] : []),
  ];
  throw inputError(`this game has no ending "${wanted}"`, guess ? `did you mean "${guess}"?` : ways.join(', or '));
}

/** "12", or in an included file "caves.yaml:12". */
function lineOf({ line, file }: Position): string {
  return file === undefined ? `${line}` : `${file}:${line}`;
}

/** `the ending "best"`, `the ending on line 12`. */
export function theEnding(world: World, wanted = ''): string {
  const isName = endingsIn(world).some(({ ending }) => ending === wanted);
  return isName ? `the ending "${wanted}"` : `the ending on line ${wanted}`;
}

/** The effect that the author wrote, for each that `wonBy` has put in the place of one. */
const WRITTEN = new WeakMap<Effect, Effect>();

function wonBy(world: World, winners: ReadonlySet<Effect>): World {
  return rewriteEffects(world, (effect) => {
    if (effect.kind !== 'win' && effect.kind !== 'lose') return effect;
    const aimed: Effect = { ...effect, kind: winners.has(effect) ? 'win' : 'lose' };
    if (aimed.kind !== effect.kind) WRITTEN.set(aimed, effect);
    return aimed;
  });
}

/** A world with its endings as the author wrote them, or undefined if they are so already. */
export function unaimed(world: World): World | undefined {
  if (!endingsIn(world).some((effect) => WRITTEN.has(effect))) return undefined;
  return rewriteEffects(world, (effect) => WRITTEN.get(effect) ?? effect);
}

/** Every ending of a game, with the player's death last. `written` is the game before it was aimed at one of them. */
export function endingsOf(searcher: Searcher, proof: Proof, written: World, win: Trace | undefined): Ending[] {
  const { game, found } = proof;
  const authors = finishesOf(written);
  const nearby = playsNearTheWin(proof, win);
  // In a small game a search finds the shortest play. In a large one it is slow, and finds none shorter.
  const isSmall = found.method === 'states' && !found.gaveUp;
  // An author who names endings wants the way to each, and a finished proof shows which searches will not be in vain.
  if (!found.gaveUp && endingsIn(written).some(({ ending }) => ending !== undefined)) searcher.allow('ending', 1);

  const describe = (
    finish: Finish,
    outcome: 'won' | 'lost',
  ): Pick<Ending, 'reachable' | 'commands' | 'start' | 'seed'> => {
    const isMet = found.endingsMet.has(finish);
    const isSought = (isMet || found.gaveUp) && (isSmall || !nearby.has(finish));
    const [sought, near] = [isSought ? playTo(searcher, proof, finish, outcome) : undefined, nearby.get(finish)];
    if (!sought && !near) return { reachable: isMet || (found.gaveUp ? null : false) };
    const typed = sought?.typed ?? (near && typedPlay(proof, near, outcome));
    if (!typed) return { reachable: true };
    const { commands, ...from } = typed;
    return { reachable: true, commands: searcher.keep(commands), ...from };
  };
  const finishes = finishesOf(game.world);
  return sameEndings(written).map((same) => {
    const isMet = (at: number): boolean => found.endingsMet.has(finishes[at] as Finish);
    const at = same.find((each) => nearby.has(finishes[each] as Finish)) ?? same.find(isMet) ?? same[0];
    const [own, finish] = [authors[same[0]] as Finish, finishes[at] as Finish];
    return { ...wordsOf(own), kind: isWin(own) ? 'win' : 'loss', ...describe(finish, isWin(finish) ? 'won' : 'lost') };
  });
}

/** The endings of a report, for a world that differs from that report's only in its prose and its layout. */
export function restated(endings: readonly Ending[], world: World): Ending[] {
  const finishes = finishesOf(world);
  return sameEndings(world).map(([first], at) => {
    const { file: _file, ...ending } = endings[at] as Ending;
    return { ...ending, ...wordsOf(finishes[first] as Finish) };
  });
}

/** For each ending that the author wrote, its indices in `finishesOf`. One in a `{thing}` rule has one for each copy. */
function sameEndings(world: World): [number, ...number[]][] {
  const firsts = new Map<unknown, Effect | undefined>();
  for (const [rule, [first]] of copiesOf(world)) {
    const written = flatEffects(first?.effects ?? []);
    for (const [at, effect] of flatEffects(rule.effects).entries()) firsts.set(effect, written[at]);
  }
  const finishes = finishesOf(world);
  return groupBy([...finishes.keys()], (at) => firsts.get(finishes[at]) ?? at);
}

function finishesOf(world: World): Finish[] {
  return [...endingsIn(world), ...(world.player ? [world.player] : [])];
}

function wordsOf(finish: Finish): Pick<Ending, 'name' | 'line' | 'file' | 'text'> {
  const [text = ''] = variantsOf('death' in finish ? finish.death : finish.text);
  if ('death' in finish) return { text };
  const { ending, at } = finish;
  return {
    ...(ending !== undefined && { name: ending }),
    ...(at && { line: at.line }),
    ...(at?.file && { file: at.file }),
    text,
  };
}

function isWin(finish: Finish): boolean {
  return 'kind' in finish && finish.kind === 'win';
}

/** The plays that follow a walkthrough for a while, and then end the game with one command. */
function playsNearTheWin({ game, origins }: Proof, win: Trace | undefined): Map<Finish, Trace> {
  const plays = new Map<Finish, Trace>();
  const { origin = 0, actions = [] } = win ?? {};
  let state = origins[origin] as StateVector;
  let work = 0;
  for (const [at, next] of actions.entries()) {
    const others = work < MOST_WORK ? actionsIn(game, state[ROOM_SLOT] as number) : [];
    work += others.length * state.length;
    for (const action of [...others, next]) {
      let finish: Finish | undefined;
      playOne(game, state, action, { ended: (by) => (finish = by) });
      if (finish && !plays.has(finish) && wordsIn(game, state, action) !== undefined)
        plays.set(finish, { origin, actions: [...actions.slice(0, at), action] });
    }
    state = playOne(game, state, next).state;
  }
  return plays;
}

/** Whether a search in which nothing else wins comes to an ending, and what to type for that, unless no seed is found. */
function playTo(searcher: Searcher, proof: Proof, finish: Finish, outcome: Outcome): { typed?: Typed } | undefined {
  const { game } = proof;
  const aimed = () => wonBy(game.world, new Set('death' in finish ? [] : [finish]));
  const remodel = 'death' in finish ? wonByDying : undefined;
  const own = searcher.seekIfCheap('ending', aimed, undefined, remodel);
  const ways = own?.found.origins ?? [];
  const origin = ways.findIndex(({ walkthrough }) => walkthrough);
  const actions = ways[origin]?.walkthrough;
  if (!own || !actions) return undefined;
  // Only its own search can make a new plan where luck upsets this one.
  const steered = hasLuck(game) && !remodel ? seededWin(own, { origin, actions }) : undefined;
  const same = (steered?.play.actions ?? actions).map((action) => sameAction(game, action) as Action);
  return { typed: typedPlay({ ...proof, seed: steered?.typed.seed }, { origin, actions: same }, outcome) };
}

/** No effect stands for the player's death, so it is the model that is told to take it for a win. */
function wonByDying<Mark>(model: SlotModel<Action, Mark>): SlotModel<Action, Mark> {
  const turned = (note: MarkListener<Mark> | undefined, play: (note: MarkListener<Mark>) => Outcome): Outcome => {
    let isDead = false;
    const outcome = play((mark) => {
      isDead ||= typeof mark === 'object' && mark !== null && 'death' in mark;
      note?.(mark);
    });
    return isDead ? 'won' : outcome;
  };
  const { stages } = model;
  return slotModel({
    ...model,
    step: (store, action, note) => turned(note, (own) => model.step(store, action, own)),
    stages: stages && {
      first: (store, action, note) => turned(note, (own) => stages.first(store, action, own)),
      later: stages.later.map((stage) => (store, note) => turned(note, (own) => stage(store, own))),
    },
  });
}
