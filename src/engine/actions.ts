/**
 * Lists the actions that could take a turn in each room. The proof is only as good as this list, so
 * it may hold an action that is always refused, but for any command that changes the state it must
 * hold that command or one that does the same.
 */

import { fillPattern, type Term, thingsNeeded } from '../world/command.js';
import { roomsWhere } from '../world/condition.js';
import { intersection, memoised, union } from '../world/lists.js';
import { isCarried, known } from './catalogue.js';
import { placeSlot } from './layout.js';
import type { Action, Game } from './model.js';
import { canBeShadowed } from './spelling.js';
import { GET, VERBS, WAIT } from './verbs/index.js';
import { hasMeaning, type Verb } from './verbs/verb.js';
import { type Rooms, roomsAround } from './whereabouts.js';

/** A game with more commands to try than this is past proving, and listing them would take seconds. */
const MOST_COMMANDS = 100_000;

/** A room's list is kept if it is no longer than this. A longer one is quicker to make than to try. */
const LONGEST_KEPT_LIST = 200;

/** Stands in a command for any thing that no rule names there. */
const UNNAMED_THING = -1;

/** The actions of one game. */
export interface ActionList {
  /** False in a game with more than `MOST_COMMANDS`. Only its exits are listed then, and nothing can be proved of it. */
  readonly isComplete: boolean;
  /** Those that may have no words at some time. */
  readonly shadowable: ReadonlySet<Action>;
  in(room: number): readonly Action[];
}

/** A game's actions. */
export const actionsOf = memoised(listActions);

/** Every action that could be a turn in a room, given as an index into `world.rooms`. Exits come first. */
export function actionsIn(game: Game, room: number): readonly Action[] {
  return actionsOf(game).in(room);
}

function listActions(game: Game): ActionList {
  const { grammar } = game;
  const moves = actionsFor(game, builtInCommands(game));
  const others = moves && actionsFor(game, grammar.mentioned, wildcardCommands(game));
  const ownMoves = new Set(moves?.filter(({ verb }) => verb !== WAIT || game.world.everyTurn.length > 0));
  const standIns = actionsFor(game, standInCommands(game, [...ownMoves]));
  const isComplete = moves !== undefined && others !== undefined && standIns !== undefined;
  for (const action of standIns ?? []) ownMoves.add(action);
  const actions = isComplete
    ? [...withoutRepeats(game, new Set([...moves, ...others, ...standIns]), ownMoves), ...grammar.replies.values()]
    : [];

  const everywhere: number[] = [];
  const byRoom = game.world.rooms.map((): number[] => []);
  for (const [at, action] of actions.entries()) {
    const rooms = roomsFor(game, action, ownMoves.has(action));
    if (!rooms) everywhere.push(at);
    for (const room of rooms ?? []) byRoom[room]?.push(at);
  }
  const exits = game.exits.map((own) => [...own.keys()].flatMap((exit) => grammar.actionFor(['go', exit]) ?? []));
  const kept = new Map<number, readonly Action[]>();
  return {
    isComplete,
    shadowable: new Set([...new Set([...exits.flat(), ...actions])].filter((action) => canBeShadowed(game, action))),
    in(room) {
      let list = kept.get(room);
      if (list) return list;
      const here = [...everywhere, ...(byRoom[room] ?? [])].sort((a, b) => a - b).map((at) => actions[at] as Action);
      list = [...new Set([...(exits[room] ?? []), ...here])];
      if (list.length <= LONGEST_KEPT_LIST) kept.set(room, list);
      return list;
    },
  };
}

/** The actions that some commands mean, or undefined if the commands are too many. */
function actionsFor({ grammar }: Game, ...lists: Iterable<readonly Term[]>[]): Action[] | undefined {
  const commands: (readonly Term[])[] = [];
  for (const list of lists) for (const terms of list) if (commands.push(terms) > MOST_COMMANDS) return undefined;
  return commands.flatMap((terms) => grammar.actionFor(terms) ?? []);
}

function* builtInCommands(game: Game): Iterable<Term[]> {
  for (const verb of VERBS) if (!verb.addsNoMove) yield* commandsWith(game, verb);
}

/** The commands of a verb that mean something, for these first things or else for all. */
export function* commandsWith(
  { world }: Game,
  verb: Verb,
  firsts: Iterable<number> = world.things.keys(),
): Iterable<Term[]> {
  const gaps = verb.pattern.split('_').length - 1;
  if (gaps === 0) yield fillPattern(verb.pattern, []);
  let seconds: number[] | undefined;
  for (const first of gaps > 0 ? firsts : []) {
    if (!hasMeaning(verb, [first], world)) continue;
    seconds ??=
      gaps === 1 ? [first] : world.things.flatMap((other, at) => (verb.second?.takes(other) === false ? [] : [at]));
    for (const second of seconds)
      if (gaps === 1 || hasMeaning(verb, [first, second], world)) yield fillPattern(verb.pattern, [first, second]);
  }
}

/**
 * The other forms of built-in commands, where they can do what the usual form cannot. "get gem from
 * tray" takes the gem when a wildcard stops "get gem", or when an exit has taken those words.
 */
function* standInCommands(game: Game, moves: readonly Action[]): Iterable<Term[]> {
  for (const action of moves) {
    const { verb, things, rules } = action;
    const isShadowable = canBeShadowed(game, action);
    const wildcards = rules.filter(({ wildcard }) => wildcard);
    if (isShadowable && verb?.shortFor) yield fillPattern(verb.shortFor, things);
    for (const longer of VERBS.filter(({ shortFor }) => shortFor !== undefined && shortFor === verb?.pattern)) {
      if (!isShadowable && wildcards.length === 0) continue;
      for (const terms of commandsWith(game, longer, things)) {
        const caught = game.grammar.wildcardsFor(terms);
        if (isShadowable || wildcards.some((rule) => !caught.includes(rule))) yield terms;
      }
    }
  }
}

/**
 * A wildcard also answers commands that mean nothing otherwise, so this gives a command for each
 * mix of wildcards that can catch one. Things that no rule names at a gap are all treated alike
 * there. At the first gap each is tried, since any may be the only one at hand. At a later gap the
 * last thing is named again, since that needs nothing more at hand.
 */
function* wildcardCommands(game: Game): Iterable<Term[]> {
  const { world, grammar, lexicon } = game;
  if (!world.rules.some((rule) => rule.wildcard)) return;
  for (const exit of lexicon.exits.keys()) yield ['go', exit];
  const bare = [...grammar.patterns].filter((pattern) => !pattern.includes('_'));
  const alwaysOpen = bare
    .flatMap((pattern) => grammar.actionFor(pattern.split(' ')) ?? [])
    .filter((action) => !canBeShadowed(game, action));
  // A mix that catches a command with no thing in it needs no other.
  const covered = new Set(['', ...alwaysOpen.map(({ rules }) => grammar.keyOfRules(rules))]);

  function* fill(opening: readonly Term[], words: readonly string[]): Iterable<Term[]> {
    const gap = words.indexOf('_');
    const terms = [...opening, ...(gap === -1 ? words : words.slice(0, gap))];
    if (gap === -1) return yield terms;
    const last = thingsNeeded(terms).at(-1);
    const things = new Set(grammar.thingsNamedAfter(terms));
    const isCovered = covered.has(grammar.keyOfRules(grammar.wildcardsFor([...terms, UNNAMED_THING])));
    const again =
      last === undefined
        ? undefined
        : grammar.actionFor([...terms, ...fillPattern(words.slice(gap).join(' '), [last])]);
    // Naming the last thing again stands for the rest only while that command is as ordinary as they are.
    const standsForAll = again && !things.has(last as number) && !again.hasMeaning && !canBeShadowed(game, again);
    const unnamed = isCovered ? [] : standsForAll ? [last as number] : world.things.keys();
    for (const thing of [...new Set([...things, ...unnamed])].sort((a, b) => a - b))
      yield* fill([...terms, thing], words.slice(gap + 1));
  }
  for (const pattern of grammar.patterns) yield* fill([], pattern.split(' '));
}

/** Of the actions that only rules answer, keeps one for each list of rules, with the least needed at hand. */
function withoutRepeats(game: Game, candidates: Iterable<Action>, ownMoves: ReadonlySet<Action>): Action[] {
  const cost = (action: Action): number =>
    action.rules.length > 0 && canBeShadowed(game, action)
      ? Number.MAX_SAFE_INTEGER
      : Number(isWildOnly(action) && action.things.length);
  const seen = new Set<string>();
  return [...candidates]
    .sort((a, b) => cost(a) - cost(b))
    .filter((action) => {
      if (action.rules.length === 0) return ownMoves.has(action);
      const rules = game.grammar.keyOfRules(action.rules);
      const signature = (things: readonly number[]): string => `${rules}/${[...new Set(things)].sort()}`;
      const lesserNeeds = [action.things, [], ...action.things.map((thing) => [thing])];
      const isRepeat = lesserNeeds.some((things) => seen.has(signature(things)));
      // An action that may have no words cannot stand for another.
      if (!canBeShadowed(game, action)) seen.add(signature(action.things));
      return ownMoves.has(action) || !isRepeat;
    });
}

function isWildOnly(action: Action): boolean {
  return action.rules.length > 0 && action.rules.every((rule) => rule.wildcard);
}

/** The rooms in which an action could be a turn. `isOwnMove` says that its built-in meaning counts. */
function roomsFor(game: Game, action: Action, isOwnMove: boolean): Rooms {
  const { world, catalogue, possibleRooms } = game;
  if (action.choices.length > 0) {
    return union(
      action.choices.map(({ menu }) => possibleRooms[known(catalogue.things, world.menus[menu]?.character)]),
    );
  }
  const byRules = action.rules.map(({ condition }) =>
    roomsWhere(condition, (test) => (test.kind === 'at' ? new Set([known(catalogue.rooms, test.room)]) : undefined)),
  );
  const byMeaning = isOwnMove ? roomsOfUse(game, action) : new Set<number>();
  return intersection([...action.things.map((thing) => possibleRooms[thing]), union([...byRules, byMeaning])]);
}

/** `get` is of no use where its item cannot lie. */
function roomsOfUse({ slots, layout }: Game, { verb, things: [item = 0] }: Action): Rooms {
  return verb === GET
    ? roomsAround(
        layout,
        slots[placeSlot(item)]?.values?.filter((place) => !isCarried(place)),
      )
    : undefined;
}
