/** Reads the other ways to go somewhere: "go to the kitchen", "go back", "enter the shed", "climb the stairs". */
import { plainWords } from '../../world/command.js';
import { standardDirection } from '../../world/directions.js';
import type { Room } from '../../world/world.js';
import { holds, readVariable } from '../conditions.js';
import { type Action, currentRoom, type Scene } from '../model.js';
import { copyOf, isPartOfName, type Parsed, refusal } from '../parse.js';
import { ROOM_SLOT } from '../store.js';
import { exitsHere, thingsAtHand } from '../view.js';
import { hasWord, inUsualWords, isPreposition, textOf } from './vocabulary.js';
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
  const usual = GOING_VERBS.get(verb);
  if (!usual) return undefined;
  if (`${rest}` === BACK) {
    const room = travels.cameFrom();
    return routeTo(scene, travels, (each) => each === room) ?? [refusal('no-route')];
  }
  const here = currentRoom(scene);
  const listed = exitsHere(scene);
  const place = rest.filter((word) => word !== BACK && !isPreposition(word) && !standardDirection(word));
  const names = (text: string): boolean => place.length > 0 && place.every((word) => hasWord(plainWords(text), word));
  const things = thingsAtHand(scene).filter((thing) => isPartOfName(scene, thing, place));
  const take = (...directions: (string | undefined)[]): Parsed[] | undefined => {
    const direction = directions.find((each) => listed.includes(each as string));
    const [key] =
      [...(game.exits[scene.store.get(ROOM_SLOT)] ?? [])].find(([, exit]) => exit.direction === direction) ?? [];
    return key ? [{ kind: 'action', action: game.grammar.actionFor(['go', key]) as Action }] : undefined;
  };
  const toRoom = (isMeant: (room: Room) => boolean): Parsed[] | undefined =>
    isMeant(here)
      ? [refusal('right-here', { thing: { id: here.id, name: here.name } })]
      : routeTo(scene, travels, (room) => isMeant(game.world.rooms[room] as Room));

  if (verb === 'leave') {
    if (place.length > 0 && !names(`${here.name} ${textOf(scene, here)}`)) return undefined;
    return things.length > 0 ? undefined : (take('out', listed[1] ? undefined : listed[0]) ?? [WHERE]);
  }
  const named = here.exits.filter(
    ({ direction, door }) => names(direction) || things.includes(game.catalogue.things.get(door as string) as number),
  );
  const typed = rest.flatMap((word) => standardDirection(word) ?? []);
  const isStairs = place.some((word) => STAIRS.has(word) || hasWord(game.lexicon.language.forms('stairs'), word));
  // "A path leads north" says where "follow the path" goes.
  const told = textOf(scene, here)
    .split(/[.,;:]/)
    .filter(names)
    .map((clause) => game.lexicon.words(clause).filter((word) => !isPreposition(word) && listed.includes(word)))
    .flatMap((directions) => (directions[1] ? [] : directions));
  const [guessed, isPlain] = [typed.length > 0 ? typed : isStairs ? ['up', 'down'] : usual, isStairs || !place[0]];
  return (
    take(...named.map(({ direction }) => direction)) ??
    toRoom(({ name, id }) => [name, id].some((each) => names(each) && plainWords(each).length === place.length)) ??
    (isPlain ? take(...guessed) : undefined) ??
    (things.length > 0 && verb !== 'enter' && verb !== 'cross'
      ? undefined
      : (take(...told) ?? toRoom(({ name }) => names(name)))) ??
    (things.length === 0 && names(textOf(scene, here)) ? take(...guessed) : undefined) ??
    (place.length === 0 && guessed[0]
      ? [{ kind: 'action', action: game.grammar.actionFor(['go', guessed[0]]) as Action }]
      : undefined)
  );
}

const WHERE: Parsed = { kind: 'refused', event: { kind: 'question', command: 'go', options: [] } };

/**
 * The shortest walk to a room, through rooms that were seen. An unseen one must be next door. A way
 * that is open now comes first; otherwise the walk goes as far as what bars it.
 */
function routeTo(scene: Scene, { seen }: Travels, isGoal: (room: number) => boolean): Parsed[] | undefined {
  const { game } = scene;
  const there = copyOf(scene);
  const start = scene.store.get(ROOM_SLOT);
  const known = new Set(seen());
  for (const mustBeOpen of [true, false]) {
    const routes = new Map<number, Parsed[]>([[start, []]]);
    for (const [room, route] of routes) {
      there.store.set(ROOM_SLOT, room);
      const listed = exitsHere(there);
      for (const [key, { direction, to, condition, door }] of game.exits[room] ?? []) {
        const leadsTo = game.catalogue.rooms.get(to);
        if (leadsTo === undefined || routes.has(leadsTo) || !listed.includes(direction)) continue;
        if (mustBeOpen && (!holds(there, condition) || (door && readVariable(there, door) === 'locked'))) continue;
        const longer = [
          ...route,
          { kind: 'action', action: game.grammar.actionFor(['go', key]) as Action, leadsTo } as const,
        ];
        if (isGoal(leadsTo) && (room === start || known.has(to))) return longer;
        if (known.has(to)) routes.set(leadsTo, longer);
      }
    }
  }
  return undefined;
}
