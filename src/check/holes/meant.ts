/** Tells which parts of a game stand behind a turn, and so whose `allow` covers a soft lock in it. */

import type { Action, Game } from '../../engine/game.js';
import { GO } from '../../engine/verbs/going.js';
import { testsIn } from '../../world/condition.js';
import type { Rule } from '../../world/rule.js';
import type { Exit } from '../../world/world.js';
import { sourcesOf } from '../needs/sources.js';
import { roomById, thingById } from '../words.js';
import type { Change, Drain } from './blame.js';
import type { Part } from './hole.js';

type Parts = (Part | undefined)[];

const MEANT: Part = { allow: ['soft-lock'] };

/** The rule that answered a command, or else the exit that it went through. */
export type Deed = { readonly rule: Rule | undefined; readonly exit: Exit | undefined };

/** Whether any of some parts allows soft locks. */
export function allowsLocks(parts: readonly (Part | undefined)[]): boolean {
  return parts.some((part) => part?.allow?.includes('soft-lock'));
}

/** What answered a command in a room. `first` is the first rule that ran in its turn. */
export function deedOf(game: Game, room: number, action: Action, first: Rule | undefined): Deed {
  const answers: readonly Rule[] = [...action.rules, ...action.choices.map(({ choice }) => choice)];
  const rule = answers.find((each) => each === first);
  return { rule, exit: action.verb === GO && !rule ? game.exits[room]?.get(String(action.terms[1])) : undefined };
}

/** A number that runs out, the rules that run it down, and the lamp or the door whose state sets those off. */
export function drainParts(game: Game, { variable, rules }: Drain): Parts {
  const tests = rules.flatMap(({ condition }) => (condition ? testsIn(condition) : []));
  const burners = tests.map((test) => test.kind === 'compare' && game.catalogue.things.get(test.variable));
  return [variable, ...rules, ...game.world.things.filter((_, thing) => burners.includes(thing))];
}

/** What was changed to `value`, the room in which it now is, the rules that changed it, and what those belong to. */
export function changeParts(game: Game, { kind, id, by }: Omit<Change, 'slots'>, value: number | undefined): Parts {
  const { world, catalogue } = game;
  const room = kind === 'room' || kind === 'place' ? world.rooms[value ?? -1] : undefined;
  const variable = kind === 'variable' ? world.variables.find((each) => each.id === id) : undefined;
  const isThing = kind !== 'once' && kind !== 'menu' && catalogue.things.has(id);
  const homes = by.map((rule) => {
    const placed = sourcesOf(game).rules.get(rule);
    if (placed?.on === 'command') return placed.rule.room === undefined ? undefined : roomById(game, placed.rule.room);
    return placed?.on === 'enter' ? placed.room : placed?.on === 'defeat' ? placed.monster : undefined;
  });
  // A room that is meant to have no way out is meant to trap whoever comes in, by any way.
  const trap = kind === 'room' && room?.allow?.includes('no-way-out') ? MEANT : undefined;
  return [room, trap, variable ?? (isThing ? thingById(game, id) : undefined), ...by, ...homes];
}
