/** Puts a game's logic together: the main loop, the moving and getting that every game has, and the other parts. */

import { isJoined } from '../../world/condition.js';
import { capitalised, theName } from '../../world/text.js';
import { type Exit, PLAYER, type Room, type World } from '../../world/world.js';
import {
  absentSteps,
  type Context,
  contextOf,
  darkArms,
  endingSteps,
  firstVisitSteps,
  notAtHandPart,
  sayAuthors,
  startStep,
} from './effects.js';
import { commandParts, enterParts, everyTurnParts, menuParts, wildcardParts } from './rules.js';
import {
  type Arm,
  act,
  branch,
  call,
  type LogicStep,
  output,
  type Part,
  preventing,
  quoted,
  STOP_PLAYING,
  say,
  testText,
  valueText,
  when,
} from './steps.js';
import { verbParts } from './verbs.js';

/** How the main loop asks for a command. */
export const PROMPT: readonly LogicStep[] = [
  preventing(say('Enter your move: go and a direction, get and an item, or quit.'), 'no-prompt'),
  preventing<LogicStep>({ kind: 'input', text: 'INPUT command' }, 'input-outside-loop', 'item-cannot-be-typed'),
];

/** How the main loop answers a command that it does not know. */
export const INVALID_COMMAND = preventing(say("I don't understand that."), 'crash-on-empty-input');

/** Describes all that a world does. The main loop comes first. */
export function logicOf(world: World): Part[] {
  const context = contextOf(world);
  const verbs = verbParts(context);
  const builtIn = [movePart(context), getPart(context), ...verbs];
  const commands = withDistinctIds([...commandParts(context), ...wildcardParts(context)]);
  const menus = world.menus.flatMap((menu) => menuParts(menu, context));
  // A rule is tried before the built-in meaning of its command.
  const main = mainPart(context, [...menus, ...commands, ...builtIn]);
  const shared = verbs.length > 0 || world.rules.some(({ wildcard }) => wildcard) ? [notAtHandPart(context)] : [];
  return [main, ...builtIn, ...shared, ...commands, ...menus, ...enterParts(context), ...everyTurnParts(context)];
}

function withDistinctIds(parts: readonly Part[]): Part[] {
  const taken = new Set<string>();
  return parts.map((part) => {
    let id = part.id;
    for (let copy = 2; taken.has(id); copy++) id = `${part.id}_${copy}`;
    taken.add(id);
    return { ...part, id };
  });
}

function mainPart(context: Context, parts: readonly Part[]): Part {
  const { world } = context;
  const answers = parts.flatMap(({ id, answers: test, parameters = [] }) => {
    const arm = test && when(test, call(id, ...parameters));
    return arm ? [id === 'get' ? preventing(arm, 'no-get-command') : arm] : [];
  });
  const wait = world.everyTurn.length > 0 ? [when('command is "wait"', say('Time passes.'))] : [];
  const quit = preventing(when('command is "quit"', STOP_PLAYING), 'loop-never-ends');
  const shown = world.variables.filter(({ show }) => show).map(({ id }) => `, ${id}`);
  const turn = [
    output(`current_room, its items, its exits${shown.join('')} and inventory`),
    ...PROMPT,
    ...branch([quit, ...answers, ...wait], [INVALID_COMMAND]),
    ...afterTurn(context),
  ];
  const loop = preventing<LogicStep>({ kind: 'loop', test: 'playing is true', steps: turn }, 'no-outer-loop');
  return { id: 'main', title: 'Main loop', steps: [...setUp(context), loop] };
}

function setUp(context: Context): LogicStep[] {
  const { world, names } = context;
  const carried = world.things.filter(({ place }) => place === PLAYER).map(({ id }) => quoted(names.of(id)));
  return [
    ...(world.intro ? [sayAuthors(world.intro)] : []),
    startStep(context),
    ...firstVisitSteps(context),
    act(`SET inventory TO ${carried.length > 0 ? `[${carried.join(', ')}]` : 'an empty list'}`),
    ...world.variables.map(({ id, start }) => act(`SET ${id} TO ${valueText(start)}`)),
    ...(world.menus.length > 0 ? [act('SET open_menu TO none')] : []),
    act('SET playing TO true'),
  ];
}

function afterTurn(context: Context): LogicStep[] {
  const { player, everyTurn } = context.world;
  const ending = endingSteps('lose', player?.death ?? '').filter(({ kind }) => kind !== 'return');
  const death = player ? branch([when('playing is true AND health is 0', ...ending)]) : [];
  if (everyTurn.length === 0) return death;
  const isTurn = 'playing is true AND the command took a turn AND there was no reset';
  return [...death, ...branch([when(isTurn, call('every_turn'), ...death)])];
}

/** Checks the direction, then whatever may block that exit, and moves. */
function movePart(context: Context): Part {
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
  const conditionArms = (areHidden: boolean): Arm[] =>
    world.rooms.flatMap((room) =>
      room.exits.flatMap((exit) => (Boolean(exit.hidden) === areHidden ? conditionArm(room, exit, context) : [])),
    );
  const blocks = [
    ...conditionArms(true),
    ...guardArms(context),
    ...conditionArms(false),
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

function conditionArm(room: Room, { condition, direction, refusal, hidden }: Exit, context: Context): Arm[] {
  if (!condition) return [];
  const place = `current_room is ${quoted(context.names.room(room.id))} AND direction is ${quoted(direction)}`;
  const fails = testText(condition, context.names, false);
  const answer = sayAuthors(
    refusal ?? (hidden ? `You can't go ${direction} from here.` : "You can't go that way now."),
  );
  return [when(`${place} AND ${isJoined(condition, false) ? `(${fails})` : fails}`, answer)];
}

/** Checks that the item is here and can be carried, and takes it. */
function getPart(context: Context): Part {
  const { things, carryLimit } = context.world;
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
  const isFull = `the number of items in inventory is at least ${carryLimit}`;
  const full = carryLimit ? [when(isFull, say("You can't carry any more."))] : [];
  const lies = things.some(({ holds }) => holds) ? ', or in or on something open at hand' : '';
  const valid = when(`item is in current_room${lies}`, ...branch([...fixed, ...full], take));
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
