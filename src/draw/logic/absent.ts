/** The answers to a command that names a thing which is not at hand. */
import { type Context, sayAuthors } from './effects.js';
import { quoted } from './phrases.js';
import { type Arm, branch, call, type LogicStep, output, type Part, preventing, say, when } from './steps.js';

/** The answer in the dark, for a game that has any darkness. */
export function darkArms({ world }: Context): Arm[] {
  return world.rooms.some(({ dark }) => dark) ? [when('it is dark', say("It's too dark to find that."))] : [];
}

/** The answer for whichever thing `subject` holds: in the thing's own words if it has any. */
export function absentSteps(subject: string, { world, names }: Context): LogicStep[] {
  const own = world.things.flatMap(({ id, absent }) =>
    absent ? [when(`${subject} is ${quoted(names.of(id))}`, sayAuthors(absent))] : [],
  );
  return branch(own, [preventing(output(`"You don't see " + ${subject} + " here."`), 'no-invalid-item-branch')]);
}

/** The part that gives those answers for all the commands that can take any thing. */
export function notAtHandPart(context: Context): Part {
  const steps = branch(darkArms(context), absentSteps('thing', context));
  return { id: 'not_at_hand', title: 'When a thing is not at hand', parameters: ['thing'], steps };
}

/** Hands over to that part. */
export const CALL_NOT_AT_HAND = call('not_at_hand', 'thing');
