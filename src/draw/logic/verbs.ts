/** The other built-in commands. A game gets the part for one only if it has a thing that the verb works on. */
import { isPortable, type Thing, type World } from '../../world/world.js';
import { CALL_NOT_AT_HAND } from './absent.js';
import { type Context, firstThatHolds, menuPartId } from './effects.js';
import { quoted } from './phrases.js';
import { type Arm, act, branch, call, type LogicStep, output, type Part, say, when } from './steps.js';

/** A built-in command that takes a thing. */
export interface Verb {
  /** Matches the patterns of the commands that mean it, as `Names.read` writes them. */
  readonly patterns: RegExp;
  worksOn(thing: Thing, world: World): boolean;
  readonly id: string;
  readonly title: string;
  readonly parameters: readonly string[];
  readonly answers: string;
  /** What happens once the things are known to be at hand. */
  steps(context: Context): LogicStep[];
}

const refuse = (test: string, text: string): Arm => when(test, say(text));
const NOT_HELD = refuse('thing is not in inventory', "You aren't holding that.");
const hasClosure = ({ closure }: Thing): boolean => closure !== undefined;
const done = (change: string, deed: string): LogicStep[] => [act(change), output(`"You ${deed} " + thing`)];

function verb(words: string, title: string, worksOn: Verb['worksOn'], steps: Verb['steps'], others = words): Verb {
  const id = words.replaceAll(' ', '_');
  const answers = `command is "${words}" and a thing`;
  return {
    id,
    title,
    patterns: new RegExp(`^(${others}) _( with _)?$`),
    worksOn,
    parameters: ['thing'],
    answers,
    steps,
  };
}

function keyVerb(deed: 'lock' | 'unlock'): Verb {
  const hasKey: Verb['worksOn'] = ({ id }, { things }) => things.some(({ unlocks }) => unlocks?.includes(id));
  return verb(deed, `${deed === 'lock' ? 'Lock' : 'Unlock'} a door or a lid`, hasKey, () =>
    branch(
      [
        refuse(`thing is ${deed === 'lock' ? '' : 'not '}"locked"`, `It is already ${deed}ed.`),
        refuse('no key to thing is in inventory', "You don't have the key."),
      ],
      done(`SET thing TO "${deed === 'lock' ? 'locked' : 'closed'}"`, deed),
    ),
  );
}

function switchVerb(state: 'on' | 'off', synonyms: string): Verb {
  const isLamp = ({ light }: Thing): boolean => light === 'on' || light === 'off';
  const already = refuse(`thing is "${state}"`, `It is already ${state}.`);
  const steps = (): LogicStep[] => branch([already], done(`SET thing TO "${state}"`, `turn ${state}`));
  return verb(`turn ${state}`, `Turn ${state} a lamp`, isLamp, steps, `(turn|switch) ${state}|${synonyms}`);
}

const PUT: Verb = {
  id: 'put',
  title: 'Put an item in or on something',
  patterns: /^(put|place|hang|insert) _ (in|into|on|onto) _$/,
  worksOn: (thing, { things }) => isPortable(thing) && things.some(({ holds }) => holds),
  parameters: ['thing', 'holder'],
  answers: 'command is "put", a thing, "in" or "on", and a holder',
  steps: () =>
    branch(
      [
        refuse('holder is not at hand, or does not accept thing', "That won't go there."),
        NOT_HELD,
        refuse('holder is "closed" or "locked"', 'It is closed.'),
      ],
      done('MOVE thing FROM inventory TO holder', 'put away'),
    ),
};

/** Every verb but `go` and `get`. */
export const VERBS: readonly Verb[] = [
  verb(
    'drop',
    'Drop an item',
    (thing, { allowDrop }) => allowDrop && isPortable(thing),
    () => branch([NOT_HELD], done('MOVE thing FROM inventory TO current_room', 'drop')),
  ),
  PUT,
  verb(
    'wear',
    'Put on a garment',
    ({ wearable }) => wearable === true,
    () =>
      branch([refuse('thing is being worn', 'You are already wearing that.'), NOT_HELD], done('WEAR thing', 'put on')),
    'wear|put on|don',
  ),
  verb(
    'remove',
    'Take off a garment',
    ({ wearable }) => wearable === true,
    () => branch([refuse('thing is not being worn', "You aren't wearing that.")], done('HOLD thing', 'take off')),
    'remove|get off',
  ),
  verb('open', 'Open a door or a lid', hasClosure, () =>
    branch(
      [refuse('thing is "open"', 'It is already open.'), refuse('thing is "locked"', 'It is locked.')],
      done('SET thing TO "open"', 'open'),
    ),
  ),
  verb(
    'close',
    'Close a door or a lid',
    hasClosure,
    () => branch([refuse('thing is not "open"', 'It is already closed.')], done('SET thing TO "closed"', 'close')),
    'close|shut',
  ),
  keyVerb('unlock'),
  keyVerb('lock'),
  switchVerb('on', 'light'),
  switchVerb('off', 'extinguish|put out|blow out'),
  verb('attack', 'Attack a monster', ({ monster }) => monster !== undefined, attackSteps),
  verb(
    'talk to',
    'Talk to a character',
    ({ id }, { menus }) => menus.some(({ character }) => character === id),
    talkSteps,
  ),
];

/** The part for a verb: the at-hand test, whether the verb suits the thing, and then the verb's own steps. */
export function verbPart({ id, title, parameters, answers, steps, worksOn }: Verb, context: Context): Part {
  const { world, names } = context;
  const suited = world.things.filter((thing) => worksOn(thing, world));
  const isAnyItem = suited.length === names.countItems() && suited.every(isPortable) && suited.length > 1;
  const kinds = isAnyItem ? 'an item' : suited.map((thing) => quoted(names.of(thing.id))).join(' or ');
  const checks = [
    when('thing is not at hand', CALL_NOT_AT_HAND),
    refuse(`thing is not ${kinds}`, 'That would do no good.'),
  ];
  return { id, title, parameters, answers, steps: branch(checks, steps(context)) };
}

function attackSteps(context: Context): LogicStep[] {
  const { things } = context.world;
  const canClone = things.some(({ monster }) => monster?.clonable);
  const foe = canClone ? 'the foe in front' : 'thing';
  const hero = act(`SUBTRACT attack FROM the health of ${foe}`);
  const cloning = 'thing is clonable, has not cloned, and has under a quarter of its health but at least 2';
  const monster = [
    ...(canClone ? branch([when(cloning, act('MAKE a clone of thing, with half its health'))]) : []),
    act(`SUBTRACT its attack FROM health, and its speed damage FROM speed`),
  ];
  const defeats = things.flatMap(({ id, monster: figures }) =>
    figures?.defeated
      ? [when(`thing is ${quoted(context.names.of(id))}`, ...firstThatHolds([figures.defeated], context))]
      : [],
  );
  const victory = [act('REMOVE thing FROM the game'), act('MOVE its loot to inventory'), ...branch(defeats)];
  const exchange = [
    ...branch(
      [when('speed is at least the speed of thing', hero, ...branch([when(`${foe} is alive`, ...monster)]))],
      [...monster, ...branch([when('health is more than 0', hero)])],
    ),
    output("each blow, with the monster's roar"),
    ...(canClone ? branch([when('another foe is waiting', act('BRING it to the front'))]) : []),
    ...branch([when(`thing ${canClone ? 'and any clone are' : 'is'} dead`, ...victory)]),
  ];
  return branch([refuse('neither side can hurt the other', 'Neither of you can hurt the other.')], exchange);
}

function talkSteps({ world, names }: Context): LogicStep[] {
  const firsts = world.menus.filter(
    (menu) => world.menus.find(({ character }) => character === menu.character) === menu,
  );
  const arms = firsts.map(({ id, character }) => when(`thing is ${quoted(names.of(character))}`, call(menuPartId(id))));
  return branch(arms.slice(0, -1), arms.at(-1)?.steps);
}
