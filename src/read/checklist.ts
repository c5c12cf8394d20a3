/**
 * The questions that a design for moving and getting must answer. The Python reader and the
 * pseudocode reader each look for the answers in their own way, and report them in this one form.
 */
import type { ChecklistAnswer } from '../world/draft.js';

/** Each question, in the order of the report, with what is sought: it completes "I did not find…". */
const QUESTIONS = [
  ['move-input', 'What does the player type to move?', 'a line that reads a direction'],
  ['move-prompt', 'How is the player asked for it?', 'a prompt that asks which way to go'],
  ['move-check', 'How is the direction checked?', 'a test of the direction'],
  ['move-valid', 'What does a valid direction do?', 'a line that changes the current room'],
  ['move-valid-output', 'What does the player see after a move?', 'a line that shows the new room'],
  ['move-invalid', 'What does the player see after an invalid direction?', 'an answer to an invalid direction'],
  ['move-flow', 'Which loop lets the player keep moving?', 'a loop around the moves'],
  ['get-input', 'What does the player type to get an item?', 'a line that reads a request for an item'],
  ['get-prompt', 'How is the player asked for it?', 'a prompt that offers the item'],
  ['get-check', 'How is the item checked?', 'a test that the item is in the room'],
  ['get-valid', 'What does a valid item do?', 'a line that adds the item to the inventory'],
  ['get-valid-output', 'What does the player see after getting it?', 'a line that confirms the pickup'],
  ['get-invalid', 'What does the player see after an invalid item?', 'an answer to an item that is not in the room'],
  ['get-flow', 'Which branch or loop decides whether an item is taken?', 'a branch or loop around the pickup'],
] as const;

/** A word or two for each question, by the end of its key, for where the checklist is shown in brief. */
const TOPICS: Readonly<Record<string, string>> = {
  valid: 'result',
  'valid-output': 'output',
  invalid: 'bad input',
};

/** The name of one question. */
export type ChecklistKey = (typeof QUESTIONS)[number][0];

/** The line that answers a question, with a sentence on what it does; or else the lines that would answer it. */
export type ChecklistEvidence =
  { readonly line: number; readonly file?: string; readonly answer: string } | { readonly add: readonly string[] };

/** The whole checklist, in its fixed order, from the evidence for each question. */
export function buildChecklist(evidence: Readonly<Record<ChecklistKey, ChecklistEvidence>>): ChecklistAnswer[] {
  return QUESTIONS.map(([key, question, sought]) => {
    const part = key.startsWith('move') ? 'move' : 'get';
    const ending = key.slice(part.length + 1);
    const topic = TOPICS[ending] ?? ending;
    const found = evidence[key];
    return 'line' in found
      ? { part, topic, question, ...found }
      : { part, topic, question, answer: `I did not find ${sought}.`, add: found.add };
  });
}
