/** Gives each statement its meaning: what it does if it is an action, and what it tests if it has a condition. */
import { type Action, readAction } from './actions.js';
import { type Condition, readCondition } from './conditions.js';
import type { Kind, Statement } from './statements.js';
import { plainWords } from './words.js';

/** A statement with its meaning. A plain action has an empty condition, and a branch does nothing. */
export interface Meant extends Statement, Action, Condition {
  /** Its text as plain lower-case words. */
  readonly words: string;
}

const NO_ACTION: Action = { does: new Set() };
const NO_CONDITION: Condition = { about: new Set(), directions: [], isNegative: false };

const QUESTION = /^(?:check|determine|verify|see|test|validate)(?: to see)? (?:if|whether|that) (.+?)[.:]?$/i;
/** "If it does" and "if so" stand for the question that was just put. */
const REFERS_BACK = /^(?:so|yes|true|valid|(?:it|they|there|that) (?:is|does|do|are)(?: valid| one)?)$/i;
/** "If it is not valid" is the other side of the last question or test. */
const DENIES = /^(?:(?:it|that|this)(?: is|'s) )?(?:not valid|invalid)$|^(?:it|that|this) isn't valid$/i;

/** The statements of a section, each with its meaning. */
export function withMeanings(statements: readonly Statement[]): Meant[] {
  let lastQuestion: string | undefined;
  let lastTopics = NO_CONDITION.about;
  return statements.map((statement, at) => {
    const { kind, text, line } = statement;
    if (kind !== 'action') {
      const hasCondition = kind === 'if' || kind === 'elif' || kind === 'loop' || /^until\b/i.test(text);
      const meant = REFERS_BACK.test(text) ? (lastQuestion ?? text) : text;
      const condition = hasCondition ? readCondition(meant) : NO_CONDITION;
      if (DENIES.test(text)) return combine(statement, kind, NO_ACTION, { ...condition, about: lastTopics });
      if (kind === 'if' || kind === 'elif') lastTopics = condition.about;
      return combine(statement, kind, NO_ACTION, condition);
    }
    const question = QUESTION.exec(text)?.[1];
    lastQuestion = question ?? lastQuestion;
    if (question) lastTopics = readCondition(question).about;
    const next = statements[at + 1];
    // "Check if the door is there", with actions indented under it, is an IF.
    if (question && next?.kind === 'action' && next.line.indent > line.indent) {
      return combine(statement, 'if', NO_ACTION, readCondition(question));
    }
    // "GET item" may mean picking it up. Just before a test of the item, it means reading its name.
    const isItemRead = /^get (?:the |an )?item$/i.test(text) && next?.kind === 'if' && /item/i.test(next.text);
    const action = readAction(isItemRead ? 'input item' : text);
    return combine(statement, kind, action, action.does.has('checks') ? readCondition(question ?? text) : NO_CONDITION);
  });
}

/** Every field is named, so that all steps have one shape. Objects of many shapes are several times slower to read. */
function combine(statement: Statement, kind: Kind, action: Action, condition: Condition): Meant {
  const { line, text, keyword, isInline } = statement;
  const { does, assignment, name } = action;
  const { about, room, directions, count, isNegative } = condition;
  const words = plainWords(text);
  return {
    kind,
    line,
    text,
    words,
    keyword,
    isInline,
    does,
    assignment,
    name,
    about,
    room,
    directions,
    count,
    isNegative,
  };
}
