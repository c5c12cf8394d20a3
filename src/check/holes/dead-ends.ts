/** The plainest soft lock: a room that can be entered, is never left, and is not won in. */

import { actionsIn } from '../../engine/actions.js';
import { known } from '../../engine/catalogue.js';
import type { Action } from '../../engine/game.js';
import { ROOM_SLOT } from '../../engine/store.js';
import type { StateVector } from '../../proof/model.js';
import { addTo, groupBy } from '../../world/lists.js';
import type { Effect, Rule } from '../../world/rule.js';
import { flatEffects } from '../../world/walk.js';
import { PLAYER, type Room } from '../../world/world.js';
import type { CheckContext } from '../check-world.js';
import { plain } from '../luck/rolls.js';
import { replayOf } from '../luck/seeded.js';
import { sourcesOf } from '../needs/sources.js';
import { playOne, roomIn, sameAction, stateAfter } from '../play-out.js';
import type { Trace } from '../search.js';
import { roomsThatEndPlay, wonOnlyBy, wonWhen } from '../survey.js';
import type { Hole, MapHole } from './hole.js';
import type { SoftLock } from './soft-locks.js';

/** A replay into a room can take a search of its own. This many are paid for, however large the game. */
const SURE_REPLAYS = 3;

/** The `no-way-out` holes of a game whose proof was finished. */
export function deadEndHoles(context: CheckContext, softLocks: readonly SoftLock[], unlucky: readonly Hole[]): Hole[] {
  // Where only a roll leads into the room, the roll is the better account.
  const reached = reachedDeadEnds(context, softLocks).map((hole) => {
    const roll = unlucky.find((each) => 'endsIn' in each && each.endsIn === hole.subject.room);
    return roll && !softLocks.some(({ cause }) => cause === hole.cause) ? { ...hole, cause: roll.cause } : hole;
  });
  return [...reached, ...deadEndsInWaiting(context)];
}

/** Rooms that nobody reaches yet, and whose exits all lead nowhere. Each stands under the first such exit. */
function deadEndsInWaiting({ game, found, mapHoles }: CheckContext): Hole[] {
  const broken = groupBy(
    mapHoles.filter(({ code }) => code === 'undefined-room'),
    ({ subject }) => subject.room,
  );
  return broken.flatMap((holes): Hole[] => {
    const [{ subject, cause }] = holes;
    const { room } = subject;
    const isEntered = found.roomsEntered.has(known(game.catalogue.rooms, room.id));
    if (isEntered || room.enter.length > 0 || room.exits.length > holes.length) return [];
    return [{ code: 'no-way-out', subject: { at: room.at, room }, parts: [room], cause, isReached: false }];
  });
}

function reachedDeadEnds(context: CheckContext, softLocks: readonly SoftLock[]): Hole[] {
  const { game, found, searcher } = context;
  // Where every state has a win left, every room is left or won in.
  if (found.pointsOfNoReturn.length + found.gambles.length === 0 && found.origins.every(({ winnable }) => winnable))
    return [];
  const { needs } = context.blockers().reachability;
  const shut = game.world.rooms.filter(
    (room) =>
      needs.enter(room).isMet &&
      needs.stay(room).isMet &&
      !room.exits.some(
        (exit) => exit.to !== room.id && game.catalogue.rooms.has(exit.to) && needs.exit(room, exit).isMet,
      ),
  );
  searcher.allow('explaining', Math.min(shut.length, SURE_REPLAYS));
  const final = roomsThatEndPlay(searcher, context, shut);
  const [mayLeadOut, blamed] = [rulesThatMayLeadOut(context), blamedHoles(context.mapHoles)];
  const holesIn = (room: Room): Hole[] =>
    mayLeadOut(room) && ruleLeadsOut(context, room) ? [] : [deadEnd(context, room, softLocks, blamed.get(room.id))];
  return searcher
    .map(
      shut.filter((room) => !final.has(room)),
      holesIn,
    )
    .flat();
}

/** By room id: its first exit to nowhere, or else the first way back that it lacks. */
function blamedHoles(mapHoles: readonly MapHole[]): Map<string, MapHole> {
  const lacking = mapHoles.flatMap((hole) => (hole.edit?.kind === 'add-exit' ? [[hole.edit.room, hole] as const] : []));
  const misspelt = mapHoles
    .filter(({ code }) => code === 'undefined-room')
    .map((hole) => [hole.subject.room.id, hole] as const);
  return new Map([...misspelt, ...lacking].reverse());
}

/** Whether an effect wins, resets the game or moves the player out of a room. */
function leadsOut(effect: Effect, room: Room | undefined): boolean {
  const isMove = effect.kind === 'move' && effect.thing === PLAYER && effect.place !== room?.id;
  return isMove || effect.kind === 'win' || effect.kind === 'reset';
}

/** Tells, without a search, whether a rule that runs in some play could lead out of a room. */
function rulesThatMayLeadOut({ game, found }: CheckContext): (room: Room) => boolean {
  const waysOut = (effects: readonly Effect[]): Effect[] =>
    flatEffects(effects).filter((effect) => leadsOut(effect, undefined));
  const anywhere = game.world.menus.flatMap(({ greeting }) => waysOut(greeting));
  const inPlace = new Map<Rule, Effect[]>();
  for (const { rule, on } of sourcesOf(game).rules.values()) {
    for (const effect of found.rulesRun.has(rule) ? waysOut(rule.effects) : []) {
      if (on === 'command' || on === 'enter') addTo(inPlace, rule, effect);
      else anywhere.push(effect);
    }
  }
  return (room) => {
    const anyLeadsOut = (effects: readonly Effect[] = []): boolean => effects.some((effect) => leadsOut(effect, room));
    const anyRule = (rules: readonly Rule[]): boolean => rules.some((rule) => anyLeadsOut(inPlace.get(rule)));
    if (anyLeadsOut(anywhere) || anyRule(room.enter)) return true;
    return (
      inPlace.size > 0 && actionsIn(game, known(game.catalogue.rooms, room.id)).some(({ rules }) => anyRule(rules))
    );
  };
}

/** Whether, with the player in this room, a rule ever does lead out. */
function ruleLeadsOut({ game, searcher }: CheckContext, room: Room): boolean {
  // Make leaving this room the only way to win, and see whether that game can be won.
  const escapeWins = wonOnlyBy(game.world, (effect) => leadsOut(effect, room), { kind: 'at', room: room.id });
  return searcher.prove(escapeWins).found.origins.some(({ winnable }) => winnable !== false);
}

function deadEnd(context: CheckContext, room: Room, softLocks: readonly SoftLock[], blamed: MapHole | undefined): Hole {
  const { game, mender } = context;
  const direct = softLocks.find(({ loss }) => roomIn(game, loss.after) === room);
  const play = direct?.play ?? playInto(context, room);
  const softLock = direct ?? softLocks.find((each) => play && endTogether(context, each, play));
  const isDirectFix = direct?.hole.edit !== undefined && direct.hole.edit === blamed?.edit;
  const { edit, certainty } = (isDirectFix ? direct.hole : blamed && mender.offerOwn(blamed)) ?? {};
  const shown = play && replayOf(context, play);
  const cause = blamed?.cause ?? softLock?.hole.cause ?? `dead end ${room.id}`;
  const subject = { at: room.at, room, ...shown };
  const parts = direct?.isMeant ? [room, direct.exit, direct.rule] : [room];
  return { code: 'no-way-out', subject, parts, cause, certainty, edit, isReached: true };
}

function endTogether(context: CheckContext, { point }: SoftLock, play: Trace): boolean {
  return point.action === play.actions.map(plain).at(-1) && stateAfter(context, play, -1)[ROOM_SLOT] === point.room;
}

/** A play that ends in the room or, if the win is lost on the way there, at that point. */
function playInto({ game, origins, found, searcher }: CheckContext, room: Room): Trace | undefined {
  const ways =
    searcher.proveIfCheap('explaining', () => wonWhen(game.world, { kind: 'at', room: room.id }))?.found.origins ?? [];
  const reaching = [...ways.keys()].filter((origin) => ways[origin]?.walkthrough);
  const origin = reaching.find((each) => found.origins[each]?.winnable) ?? reaching[0];
  if (origin === undefined) return undefined;
  const actions = (ways[origin]?.walkthrough ?? []).slice(0, -1).map((action) => sameAction(game, action) as Action);
  if (!found.origins[origin]?.winnable) return { origin, actions };
  let state = origins[origin] as StateVector;
  const lostAt = actions.findIndex((action) => {
    state = playOne(game, state, action).state;
    return found.canWinFrom(state) === false;
  });
  return { origin, actions: actions.slice(0, lostAt + 1) };
}
