/** What a teacher asks for, and its file. */
import { parseYaml } from '../read/yaml/syntax.js';
import { buildTree, type Entry, type Node } from '../read/yaml/tree.js';
import { Values } from '../read/yaml/values.js';
import { InputError, inputError, splitLines } from '../world/source.js';

/** The requirements that count something. */
const COUNTS = ['rooms', 'items'] as const;

/** The requirements that are only asked for or not. */
const FLAGS = [
  'startRoomEmpty',
  'villainRoomEmpty',
  'canMove',
  'canWin',
  'canLose',
  'canQuit',
  'noSoftLock',
  'noCrash',
  'answersBadInput',
] as const;

export type RequirementKey = (typeof COUNTS)[number] | (typeof FLAGS)[number];

/** One thing that is asked for. Only a count has bounds. */
export interface Requirement {
  readonly key: RequirementKey;
  readonly points: number;
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}

/** An assignment, as plain data. */
export interface Assignment {
  readonly title: string;
  /** With `move`, there is nothing to win, and so no hole in not being able to. */
  readonly goal: 'win' | 'move';
  /** Which is judged, when a student hands in both. */
  readonly judge: 'program' | 'design';
  readonly requirements: readonly Requirement[];
}

/** For a class that is checked without one. */
export const NO_ASSIGNMENT: Assignment = { title: '', goal: 'win', judge: 'program', requirements: [] };

/** A real one is about a thousandth of this. */
export const LARGEST_ASSIGNMENT = 1024 * 1024;

const KEYS = ['title', 'goal', 'judge', 'require', 'points'];
const NEED_A_WIN: readonly string[] = ['canWin', 'noSoftLock'];
const LARGEST_NUMBER = 10_000;

/** Throws an `InputError` that lists all the file's problems. */
export function readAssignment(text: string): Assignment {
  const parsed = parseYaml(splitLines(text.replace(/^\ufeff/, '')));
  const values = new Values(parsed.lines, [...parsed.problems]);
  const root = parsed.document?.contents && buildTree(parsed.document.contents, parsed, values.problems);
  const isAssignment = root?.kind === 'mapping' && !root.entries.some(({ key }) => key === 'format');
  if (parsed.document && !isAssignment) {
    const remedy = 'an assignment has "title:", "goal:" and "require:", with a requirement on each line under that';
    throw inputError(root ? 'this is not an assignment' : 'the file is empty', remedy, { line: 1, column: 1 });
  }
  const fields = new Map(
    known(values, root ?? undefined, KEYS, 'a key of an assignment').map((each) => [each.key, each.value]),
  );
  const goal = values.oneOf(fields.get('goal'), ['win', 'move'], 'a goal') ?? 'win';
  const asked = known(values, fields.get('require'), [...COUNTS, ...FLAGS], 'a requirement');
  const required = asked.flatMap((entry) => requirementOf(values, entry, goal));
  const points = new Map(
    known(values, fields.get('points'), [...COUNTS, ...FLAGS], 'a requirement').map((entry) => {
      const isRequired = required.some(({ key }) => key === entry.key);
      if (!isRequired && values.problems.length === 0) {
        values.report(
          `"${entry.key}" has points, but is not required`,
          'add it under "require:", or remove its points',
          entry.at,
        );
      }
      return [entry.key, pointsOf(values, entry)];
    }),
  );
  const assignment = {
    title: values.text(fields.get('title')) ?? '',
    goal,
    judge: values.oneOf(fields.get('judge'), ['program', 'design'], 'something to judge') ?? 'program',
    requirements: required.map((each) => ({ ...each, points: points.size === 0 ? 1 : (points.get(each.key) ?? 0) })),
  };
  if (values.problems.length === 0) return assignment;
  throw new InputError(values.problems.toSorted((a, b) => (a.at?.line ?? 0) - (b.at?.line ?? 0)));
}

/** The entries of a mapping that have one of these keys. The others are reported. */
function known(values: Values, node: Node | undefined, keys: readonly string[], what: string): Entry[] {
  return values
    .entries(node, `${keys[0]}: …`)
    .filter(({ key, at }) => keys.includes(key) || values.unknown({ text: key, at }, what, keys));
}

function requirementOf(values: Values, entry: Entry, goal: Assignment['goal']): Omit<Requirement, 'points'>[] {
  const { at, value } = entry;
  const key = entry.key as RequirementKey;
  if (!COUNTS.some((each) => each === key)) {
    const isAsked = values.required(entry) && values.flag(value);
    if (isAsked && goal === 'move' && NEED_A_WIN.includes(key)) {
      values.report(`"${key}" needs something to win, and the goal is "move"`, 'remove it, or write "goal: win"', at);
    }
    return isAsked ? [{ key }] : [];
  }
  if (value.kind !== 'mapping' || value.entries.length === 0) {
    const count = value.kind === 'text' && /^\d+$/.test(value.text) ? value.text : 8;
    values.report(`"${key}" needs a "min", a "max" or both`, `write: ${key}: { min: ${count} }`, at);
    return [];
  }
  const bounds = known(values, value, ['min', 'max'], 'a bound');
  const [min, max] = ['min', 'max'].map((name) => {
    const bound = bounds.find((each) => each.key === name);
    return bound && values.required(bound) && values.number(bound.value, 0, LARGEST_NUMBER);
  });
  if (min !== undefined && max !== undefined && min > max) values.report('"min" is more than "max"', 'swap them', at);
  return [{ key, min, max }];
}

function pointsOf(values: Values, entry: Entry): number {
  const word = values.required(entry);
  if (!word) return 0;
  if (/^\d{1,4}(?:\.\d{1,2})?$/.test(word.text)) return Number(word.text);
  return values.report(`"${word.text}" is not a number of points`, 'use a number such as 5 or 2.5', word.at) ?? 0;
}
