/** Puts a game's logic together: the main loop, and the parts that it calls. */
import { PLAYER, type World } from '../../world/world.js';
import { type Context, contextOf, endingSteps, notAtHandPart, sayAuthors, startStep } from './effects.js';
import { getPart, movePart } from './move-and-get.js';
import { quoted, valueText } from './phrases.js';
import { commandParts, enterParts, everyTurnParts, menuParts, wildcardParts } from './rules.js';
import { act, branch, call, type LogicStep, output, type Part, preventing, STOP_PLAYING, say, when } from './steps.js';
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
