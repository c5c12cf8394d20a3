/**
 * Spells a character's route out as an ordinary `everyTurn` rule, so that the engine, the proof and
 * the explanations need know nothing of routes. `[hall, library]` becomes:
 *
 *     if butler in hall, walk to library; else if butler in library, walk to hall
 *
 * So a character who is off the route stays put, and walks on from whichever stop a rule moves it to.
 */
import { allOf, type Condition, not } from './condition.js';
import type { Effect, Rule } from './rule.js';
import type { Thing, Variable, World } from './world.js';

/** The world with a rule for each route, and a variable for each route that passes a room more than once. */
export function withRoutes(world: World): World {
  const taken = new Set([...world.variables, ...world.things].map(({ id }) => id));
  const speakers = new Set(world.menus.map(({ character }) => character));
  const walks = world.things.flatMap((thing) =>
    thing.route ? walkOf(thing, thing.route, speakers.has(thing.id), taken) : [],
  );
  return {
    ...world,
    variables: [...world.variables, ...walks.flatMap(({ counter }) => counter ?? [])],
    everyTurn: [...walks.map(({ rule }) => rule), ...world.everyTurn],
  };
}

function walkOf(
  { id, monster, allow, at }: Thing,
  route: readonly string[],
  hasMenu: boolean,
  taken: Set<string>,
): { rule: Rule; counter: Variable | undefined } {
  // A room tells which stop comes next, unless the route passes it again. Then the variable says which pass this is.
  const stops = route.map((room, index) => ({ room, pass: route.slice(0, index).filter((it) => it === room).length }));
  const max = Math.max(...stops.map(({ pass }) => pass));
  let variable = `${id}_pass`;
  while (taken.has(variable)) variable += '_';
  taken.add(variable);

  const steps = stops.map((stop, index) => ({ ...stop, next: stops[(index + 1) % stops.length] ?? stop }));
  let effects: Effect[] = [];
  // The chain is built from its end, where the first passes go: they test the room alone.
  for (const { room, pass, next } of steps.toSorted((a, b) => b.pass - a.pass).reverse()) {
    const isThere: Condition = { kind: 'in', thing: id, place: room };
    const condition = allOf([isThere, pass > 0 ? { kind: 'compare', variable, is: '=', value: pass } : undefined]);
    const whenTrue: Effect[] = [{ kind: 'move', thing: id, place: next.room, isWalk: true }];
    if (max > 0) whenTrue.push({ kind: 'set', variable, value: next.pass });
    effects = [{ kind: 'if', condition: condition ?? isThere, whenTrue, whenFalse: effects }];
  }
  const waits = (hasMenu || monster) && { condition: not({ kind: 'busy', thing: id }) };
  return {
    rule: { walker: id, ...waits, effects, ...(allow && { allow }), ...(at && { at }) },
    counter: max > 0 ? { id: variable, walker: id, show: false, kind: 'number', start: 0, min: 0, max } : undefined,
  };
}
