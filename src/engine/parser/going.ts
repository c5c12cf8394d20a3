/** Reads the other ways to go somewhere: "go to the kitchen", "go back", "enter the shed", "climb the stairs". */
import { plainWords } from '../../world/command.js';
import { standardDirection } from '../../world/directions.js';
import { nameKey } from '../../world/lexicon.js';
import type { Room } from '../../world/world.js';
import { holds, readVariable } from '../conditions.js';
import { type Action, currentRoom, type Game, type Scene, thingAt } from '../model.js';
import { copyOf, isPartOfName, type Parsed, type ParsedAction, question, refusal } from '../parse.js';
import { ROOM_SLOT } from '../store.js';
import { exitsHere, thingsAtHand } from '../view.js';
import { textOf } from './descriptions.js';
import { hasWord, inUsualWords, isNoun, isPreposition, vocabularyOf } from './vocabulary.js';
import { BACK, GOING_VERBS, STAIRS } from './words.js';

/** Where the player has been. */
export interface Travels {
  /** Ids of rooms. */
  seen(): readonly string[];
  /** The room before this one. */
  cameFrom(): number | undefined;
}

/** The steps that some words mean, or undefined if they are not about going, or name no way. */
export function stepsMeant(scene: Scene, words: readonly string[], travels: Travels): Parsed[] | undefined {
  const { game } = scene;
  const [verb = '', ...rest] = inUsualWords(game, words);
  const typed = rest.flatMap((word) => standardDirection(word) ?? []);
  const usual = GOING_VERBS.get(verb);
  if (!usual || typed.length > 1) return undefined;
  const place = rest.filter(isNoun);
  // A large map is not searched for a word that no room has.
  const couldBeRoom = place.every((word) => vocabularyOf(game).own.has(word));
  const walkTo = (isGoal: (room: Room) => boolean): Parsed[] | undefined =>
    couldBeRoom ? routeTo(scene, travels.seen(), isGoal) : undefined;
  if (`${rest}` === BACK) {
    const before = game.world.rooms[travels.cameFrom() ?? -1];
    return walkTo((room) => room === before) ?? [refusal('no-route')];
  }

  const here = currentRoom(scene);
  const listed = exitsHere(scene);
  const isIn = (text: string): boolean => place.length > 0 && place.every((word) => hasWord(plainWords(text), word));
  const things = thingsAtHand(scene).filter((thing) => isPartOfName(scene, thing, place));
  const take = (directions: readonly string[]): Parsed[] | undefined => {
    const direction = directions.find((each) => listed.includes(each));
    return direction ? [stepTo(game, direction)] : undefined;
  };
  if (verb === 'leave') {
    const isRoom = place.length === 0 || (things.length === 0 && isIn(`${here.name} ${textOf(scene)}`));
    return isRoom ? (take(listed.length === 1 ? listed : usual) ?? [question('go')]) : undefined;
  }

  const isStairs = place.some((word) => hasWord([...STAIRS, ...game.lexicon.language.forms('stairs')], word));
  const likely = typed.length > 0 ? typed : isStairs ? ['up', 'down'] : usual;
  if (place.length === 0) return take(likely) ?? (likely[0] ? [stepTo(game, likely[0])] : undefined);

  const isNamed = ({ name, id }: Room): boolean =>
    [name, id].some((each) => isIn(each) && plainWords(each).length === place.length);
  // A room may be called "Stairs", and still be climbed.
  if (isNamed(here) && (!isStairs || rest[0] === 'to'))
    return [refusal('right-here', { thing: { id: here.id, name: here.name } })];
  const named = here.exits.filter(
    ({ direction, door }) => isIn(direction) || things.some((thing) => thingAt(game, thing).id === door),
  );
  // One climbs a tree, or goes to a table, without leaving the room.
  const isWay = things.length === 0 || isStairs || verb === 'enter' || verb === 'cross';
  return (
    take(named.map(({ direction }) => direction)) ??
    walkTo(isNamed) ??
    (isWay
      ? (take(isStairs ? typed : []) ?? take(directionsTold(scene, isIn)) ?? walkTo(({ name }) => isIn(name)))
      : undefined) ??
    take(
      things.length > 0 && !isStairs
        ? typed.filter((each) => each !== 'in')
        : isStairs || isIn(textOf(scene))
          ? likely
          : [],
    )
  );
}

/** "A path leads north" says where "follow the path" goes. A clause with two directions says nothing. */
function directionsTold(scene: Scene, isAbout: (clause: string) => boolean): string[] {
  const { lexicon } = scene.game;
  const listed = exitsHere(scene);
  // In another language a direction is known only where it stands alone. The Spanish "o" and "se" are too short to tell.
  const wordsOf = (clause: string): string[] =>
    lexicon.translator
      ? (clause.match(/\p{L}{3,}/gu) ?? []).flatMap((word) => lexicon.words(word))
      : lexicon.words(clause);
  return textOf(scene)
    .split(/[.,;:]/)
    .filter(isAbout)
    .map((clause) => wordsOf(clause).filter((word) => !isPreposition(word) && listed.includes(word)))
    .flatMap((directions) => (directions.length > 1 ? [] : directions));
}

function stepTo({ grammar, lexicon }: Game, direction: string, leadsTo?: number): ParsedAction {
  const action = grammar.actionFor(['go', lexicon.exits.has(direction) ? direction : nameKey(direction)]) as Action;
  return { kind: 'action', action, leadsTo };
}

/**
 * The shortest walk to a room, through rooms that were seen. An unseen one must be next door. A way
 * that is open now comes first; otherwise the walk goes as far as what bars it.
 */
function routeTo(scene: Scene, seen: readonly string[], isGoal: (room: Room) => boolean): Parsed[] | undefined {
  const { game } = scene;
  const there = copyOf(scene);
  const start = scene.store.get(ROOM_SLOT);
  const known = new Set(seen);
  for (const mustBeOpen of [true, false]) {
    const routes = new Map<number, Parsed[]>([[start, []]]);
    for (const [room, route] of routes) {
      there.store.set(ROOM_SLOT, room);
      const listed = exitsHere(there);
      for (const { direction, to, condition, door } of currentRoom(there).exits) {
        const next = game.catalogue.rooms.get(to);
        if (next === undefined || routes.has(next) || !listed.includes(direction)) continue;
        if (mustBeOpen && (!holds(there, condition) || (door && readVariable(there, door) === 'locked'))) continue;
        const longer = [...route, stepTo(game, direction, next)];
        if ((room === start || known.has(to)) && isGoal(game.world.rooms[next] as Room)) return longer;
        if (known.has(to)) routes.set(next, longer);
      }
    }
  }
  return undefined;
}
