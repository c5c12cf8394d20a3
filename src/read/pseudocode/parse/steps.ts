/** A design as a tree of steps, and the questions that every analysis asks of that tree. */
import type { Deed } from './actions.js';
import type { Topic } from './conditions.js';
import type { Meant } from './meanings.js';
import type { Section } from './sections.js';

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

/** The number of the last line of a block. */
export function lastLine(block: DesignStep): number {
  const last = block.children.at(-1);
  return last ? lastLine(last) : block.line.at.line;
}

/** The number of the line that a step is on. */
export function lineOf(step: DesignStep): number {
  return step.line.at.line;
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
