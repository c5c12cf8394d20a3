/** A design as a tree of steps, what each step does or tests, and the questions that every analysis asks of that tree. */
import { lineName } from '../../../world/source.js';
import { type Action, type Deed, readAction } from './actions.js';
import { type Condition, readCondition, type Topic } from './conditions.js';
import type { Section } from './sections.js';
import type { Kind, Statement } from './statements.js';
import { plainWords } from './words.js';

/** A statement with its meaning and its place in the tree. */
export interface DesignStep extends Meant {
  /** Its place among all the steps of the file. */
  readonly index: number;
  readonly section: Section;
  readonly parent: DesignStep | undefined;
  readonly children: DesignStep[];
  /** The IF, ELSE IFs and ELSE of the decision that it is a branch of. They all share this one list. */
  readonly branches: DesignStep[];
  /** An END or the indentation shows where its block stops. Otherwise that was a guess. */
  readonly isFirm: boolean;
}

/** The blocks that hold a step, innermost first. */
export function ancestors(step: DesignStep): DesignStep[] {
  const blocks: DesignStep[] = [];
  for (let block = step.parent; block; block = block.parent) blocks.push(block);
  return blocks;
}

/** Every step inside a block, in order. */
export function inside(block: DesignStep): DesignStep[] {
  return block.children.flatMap((child) => [child, ...inside(child)]);
}

/** The last step of a block. */
export function lastStep(block: DesignStep): DesignStep {
  const last = block.children.at(-1);
  return last ? lastStep(last) : block;
}

/** What to call the last line of a block, after the word "line". */
export function lastLine(block: DesignStep): string {
  return lineOf(lastStep(block));
}

/** What to call the line that a step or a name is on. */
export function lineOf({ line }: Pick<DesignStep, 'line'>): string {
  return lineName(line.at);
}

/** Whether a step is an IF or an ELSE IF. */
export function isTest(step: DesignStep): boolean {
  return step.kind === 'if' || step.kind === 'elif';
}

/** The ELSE of the decision that a branch belongs to. */
export function elseOf(branch: DesignStep): DesignStep | undefined {
  const last = branch.branches.at(-1);
  return last?.kind === 'else' ? last : undefined;
}

/** The test that decides whether a block runs. For an ELSE, it is the one that has just failed. */
export function decidingTest(block: DesignStep): DesignStep {
  return (block.kind === 'else' && block.branches.at(-2)) || block;
}

const OPENING_STEPS = 20;

/** The first steps of a block. They say what it is for, and looking no further keeps a huge file quick to read. */
export function openingSteps(block: DesignStep): DesignStep[] {
  return block.children.slice(0, OPENING_STEPS);
}

/** A test, for `find` and its kin, of whether a step does any of `deeds`. */
export function doing(...deeds: readonly Deed[]): (step: DesignStep) => boolean {
  return (step) => deeds.some((deed) => step.does.has(deed));
}

/** A test, for `find` and its kin, of whether a step's condition is about any of `topics`. */
export function testing(...topics: readonly Topic[]): (step: DesignStep) => boolean {
  return (step) => topics.some((topic) => step.about.has(topic));
}

/** Whether a step is an action that was not understood. */
export function isUnknown(step: DesignStep): boolean {
  return step.kind === 'action' && step.does.size === 0;
}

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
