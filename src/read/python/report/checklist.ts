/** Answers the assignment's questions about moving and getting, each with the line that meets it. */
import type { ChecklistAnswer, DraftFault } from '../../../world/draft.js';
import { buildChecklist, type ChecklistEvidence, type ChecklistKey } from '../../checklist.js';
import type { Answers, Outcome } from '../game/inquiry.js';
import type { Layout } from '../game/layout.js';
import { saidIn } from '../game/scenes.js';
import type { Input, Step } from '../logic/terms.js';
import { UNKNOWN } from '../logic/values.js';
import type { Source } from '../source.js';
import type { Span } from '../syntax/tree.js';
import { fault } from './fault.js';
import { type Mistake, wrongDirection, wrongItem } from './mistakes.js';

/** The names to use in suggested lines. */
export interface Identifiers {
  readonly map: string;
  readonly room: string;
  readonly bag: string;
}

/** What has been found for each question: where, and a sentence on it. */
export type Findings = Partial<Record<ChecklistKey, readonly [at: Span | undefined, answer: string]>>;

/** The whole checklist. A question with no finding gets lines to add. */
export function checklistOf(findings: Findings, { map, room, bag }: Identifiers, source: Source): ChecklistAnswer[] {
  const here = `${map}[${room}]`;
  const evidence = (key: ChecklistKey, ...add: string[]): ChecklistEvidence => {
    const [at, answer] = findings[key] ?? [];
    return at && answer ? { line: source.line(at), answer } : { add };
  };
  return buildChecklist({
    'move-input': evidence('move-input', "verb, _, noun = input('> ').title().partition(' ')"),
    'move-prompt': evidence('move-prompt', "print('Which way? Type go and a direction.')"),
    'move-check': evidence('move-check', `if verb == 'Go' and noun in ${here}:`),
    'move-valid': evidence('move-valid', `${room} = ${here}[noun]`),
    'move-valid-output': evidence('move-valid-output', `print('You are in', ${room})`),
    'move-invalid': evidence('move-invalid', 'else:', "    print('You cannot go that way.')"),
    'move-flow': evidence('move-flow', 'while True:'),
    'get-input': evidence('get-input', "elif verb == 'Get':"),
    'get-prompt': evidence('get-prompt', `if 'item' in ${here}:`, `    print('You see', ${here}['item'])`),
    'get-check': evidence('get-check', `if noun == ${here}.get('item'):`),
    'get-valid': evidence('get-valid', `${bag}.append(${here}.pop('item'))`),
    'get-valid-output': evidence('get-valid-output', `print('You are carrying', ${bag})`),
    'get-invalid': evidence('get-invalid', 'else:', "    print('That is not here.')"),
    'get-flow': evidence('get-flow', `if verb == 'Get' and noun == ${here}.get('item'):`),
  });
}

/** The findings for a game whose logic was followed, and a fault for each mistake that gets no answer. */
export function examine(layout: Layout, source: Source): { findings: Findings; faults: DraftFault[] } {
  const { game, survey, holdings, collector, scenes } = layout;
  const way = survey.all().find(({ step, to, needs }) => step && to && !needs && !layout.isDeadly(to));
  const [item] = holdings.items;
  const findings: Findings = { 'move-flow': [game.inquiry.turn.at, 'Each pass of this loop is one turn.'] };
  const faults: DraftFault[] = [];
  const describe = (
    part: 'move' | 'get',
    room: string,
    answers: Answers,
    step: Step,
    subject: string,
    mistake: Mistake | undefined,
  ): void => {
    const [input, typed = ''] = [...answers].at(-1) ?? [];
    const state = game.stateIn(room);
    const outcome = game.inquiry.outcome(state, answers);
    const before = game.inquiry.outcome(state);
    const scene = scenes.after(state, answers, subject);
    const heard = [...saidIn(scene)].map(([said, turn]) => [said, turn.wording(said.value)] as const);
    const news = heard.filter(([said, words]) => !before.happens(said) || before.wording(said.value) !== words);
    const shown =
      news.find(([, words]) => words.toLowerCase().includes(subject.toLowerCase())) ??
      news[0] ??
      heard.find(([said]) => said.value.parts.some((part) => part.kind !== 'constant'));
    const reply = mistake && replyTo(layout, mistake, outcome);
    findings[`${part}-input`] = input
      ? [input.at, `A command such as "${typed}".`]
      : [step.at, 'Nothing: coming into the room collects it.'];
    findings[`${part}-prompt`] = promptOf(input, before, part === 'get' ? subject : undefined);
    findings[`${part}-valid-output`] = [
      shown?.[0].at,
      part === 'move' ? 'This line shows where the player is now.' : 'This line shows what was collected.',
    ];
    findings[`${part}-invalid`] = [reply?.at, 'This line answers it.'];
    if (mistake && !reply) faults.push(...unanswered(layout, part, mistake, step, source));
  };
  if (way?.step && way.answers) {
    const mistake = wrongDirection(layout);
    describe('move', way.from, way.answers, way.step, way.to ?? '', mistake);
    const isChecked = !mistake || !game.inquiry.outcome(mistake.state, mistake.answers).crash();
    if (isChecked)
      findings['move-check'] = [way.step.testAt ?? way.step.at, 'The move is made only if the room has such an exit.'];
    findings['move-valid'] = [way.step.at, 'It changes the current room.'];
  }
  if (item) {
    describe('get', item.from, item.answers, item.step, item.name, wrongItem(layout));
    if (!collector?.unchecked)
      findings['get-check'] = [item.step.testAt ?? item.step.at, "Only the room's own item is taken."];
    findings['get-valid'] = [item.step.at, 'It adds the item to the inventory.'];
    findings['get-flow'] = [item.step.testAt ?? game.inquiry.turn.at, 'This test decides.'];
  }
  return { findings, faults };
}

function promptOf(input: Input | undefined, before: Outcome, item: string | undefined): Findings['move-prompt'] {
  const says = before.steps('say');
  const offer = item && says.find((step) => before.wording(step.value).toLowerCase().includes(item.toLowerCase()));
  if (offer) return [offer.at, 'This line shows the item that can be taken.'];
  const prompt = input && before.wording(input.prompt).replace(/\s+/g, ' ').trim();
  if (input && prompt) return [input.at, `The prompt is "${prompt.length > 60 ? `${prompt.slice(0, 60)}…` : prompt}".`];
  return [
    says.findLast(({ at }) => input && at.from < input.at.from)?.at ?? says[0]?.at,
    'This line is shown before the command is read.',
  ];
}

/** What a mistake is answered with: something said, or kept to be said, that a good command does not get. */
function replyTo({ game }: Layout, { state, answers }: Mistake, good: Outcome): Step | undefined {
  const outcome = game.inquiry.outcome(state, answers);
  const isText = (step: Step): boolean =>
    step.kind === 'assign' && /\S \S/.test(outcome.wording(step.value)) && step.value.kind !== 'typed';
  const steps = [...outcome.steps('say'), ...outcome.steps('assign').filter(isText), ...outcome.steps('ask')];

  const unasked = game.inquiry.suppose(state, () => UNKNOWN);
  const differs = (step: Step): boolean =>
    !good.happens(step) ||
    (step.kind === 'say' && step.value.kind === 'box' && step.value.parts.some(({ kind }) => kind === 'choice'));
  return outcome.crash()
    ? undefined
    : steps.find((step) => differs(step) && (unasked.holds(step.guard) !== true || good.happens(step)));
}

function unanswered(
  { game }: Layout,
  part: 'move' | 'get',
  { state, answers }: Mistake,
  step: Step,
  source: Source,
): DraftFault[] {
  const outcome = game.inquiry.outcome(state, answers);
  const crash = outcome.crash();
  const isAsked = outcome.steps('ask').some(({ input }) => input === [...answers.keys()].at(-1));
  if (!isAsked || outcome.mayEnd() || outcome.steps('unfollowed').length > 0 || (crash && part === 'get')) return [];
  const what = part === 'move' ? 'a direction that has no exit' : 'an item that is not in the room';
  return [
    fault(
      source,
      part === 'move' ? 'no-invalid-direction-branch' : 'no-invalid-item-branch',
      crash?.at ?? step.testAt ?? step.at,
      {
        message: crash
          ? `the game crashes on ${what}`
          : `what does the player see after naming ${what}? I found no answer`,
        fix: crash
          ? 'test with "in" that the room has this exit, and print a message if it has not'
          : `print ${part === 'move' ? "'You cannot go that way.'" : "'That is not here.'"} in the else of this test`,
        why: 'Players make mistakes, and need to be told what went wrong before they are asked again.',
      },
    ),
  ];
}
