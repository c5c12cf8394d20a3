/** The two commands that every game has: moving between rooms, and getting an item. */
import { isJoined } from '../../world/condition.js';
import { capitalised, theName } from '../../world/text.js';
import type { Exit, Room } from '../../world/world.js';
import { absentSteps, type Context, darkArms, sayAuthors } from './effects.js';
import { quoted, testText } from './phrases.js';
import { type Arm, act, branch, output, type Part, preventing, say, when } from './steps.js';

/** Checks the direction, then whatever may block that exit, and moves. */
export function movePart(context: Context): Part {
  const { world, arrival } = context;
  const walk = [
    preventing(
      act('SET current_room TO rooms[current_room][direction]'),
      'room-never-updated',
      'comparison-as-assignment',
    ),
    output('"You are in " + current_room'),
    ...arrival,
  ];
  const hasDoors = world.things.some(({ kind }) => kind === 'door');
  const openDoor = hasDoors ? branch([when('a closed door stands in that exit', act('SET that door TO "open"'))]) : [];
  const blocks = [
    ...guardArms(context),
    ...world.rooms.flatMap((room) => room.exits.flatMap((exit) => conditionArm(room, exit, context))),
    ...(hasDoors ? [when('a locked door stands in that exit', output('that door + " is locked."'))] : []),
  ];
  const valid = when('direction is an exit of current_room', ...branch(blocks, [...openDoor, ...walk]));
  const border = world.grid ? [when('direction leads off the edge of the grid', sayAuthors(world.grid.border))] : [];
  const invalid = preventing(output(`"You can't go " + direction + " from here."`), 'no-invalid-direction-branch');
  return {
    id: 'move',
    title: 'Move between rooms',
    parameters: ['direction'],
    answers: 'command is "go" and a direction',
    steps: branch([preventing(valid, 'prompt-without-branch', 'bad-direction-key'), ...border], [invalid]),
  };
}

function guardArms({ world, names }: Context): Arm[] {
  return world.things.flatMap(({ id, name, monster }) => {
    if (!monster?.bars.length) return [];
    const test = `${quoted(names.of(id))} is in current_room AND direction is ${monster.bars.map(quoted).join(' or ')}`;
    return [when(test, say(`${capitalised(theName(name))} bars the way.`))];
  });
}

function conditionArm(room: Room, { condition, direction, refusal }: Exit, context: Context): Arm[] {
  if (!condition) return [];
  const place = `current_room is ${quoted(context.names.room(room.id))} AND direction is ${quoted(direction)}`;
  const fails = testText(condition, context.names, false);
  const answer = sayAuthors(refusal ?? "You can't go that way now.");
  return [when(`${place} AND ${isJoined(condition, false) ? `(${fails})` : fails}`, answer)];
}

/** Checks that the item is here and can be carried, and takes it. */
export function getPart(context: Context): Part {
  const { things } = context.world;
  const take = [
    act('ADD item TO inventory'),
    preventing(
      act(`REMOVE item FROM ${things.some(({ holds }) => holds) ? 'where it was' : 'current_room'}`),
      'item-counted-twice',
    ),
    ...(things.some(({ bonus }) => bonus)
      ? branch([when('item has a bonus', act("APPLY it to the player's figures"))])
      : []),
    output('"You now have " + item + " with you."'),
  ];
  const isFixed = things.some(({ fixed, kind }) => fixed || kind !== 'item');
  const fixed = isFixed ? [when('item is scenery, a door or a character', output(`"You can't take " + item`))] : [];
  const lies = things.some(({ holds }) => holds) ? ', or in or on something open at hand' : '';
  const valid = when(`item is in current_room${lies}`, ...branch(fixed, take));
  const held = when('item is already in inventory', output('"You already have " + item'));
  return {
    id: 'get',
    title: 'Get an item',
    parameters: ['item'],
    answers: 'command is "get" and an item',
    steps: branch(
      [held, ...darkArms(context), preventing(valid, 'item-not-checked', 'crash-on-get', 'placeholder-item')],
      absentSteps('item', context),
    ),
  };
}
